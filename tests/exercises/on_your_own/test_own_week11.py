"""Week 11's task needs badly framed windows in training, and non-maximum suppression."""

from functools import partial

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from coursekit import datasets
from coursekit.exercises.tasks import week11
from coursekit.models import features, logistic, network, windows
from tools.support.own_tasks import objection, praise, solved

NAME = "find_the_sevens"
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def done():
    return solved(NAME)


def test_the_solution_passes_and_so_do_finds_that_are_a_little_off(done):
    assert len(done["seven_columns"]) > 35
    praise(NAME, done["seven_columns"])
    praise(NAME, (done["seven_columns"] + 3.0)[::-1].tolist())


def test_slips_after_the_scan_are_named(done):
    def classify(X):
        return network.forward(done["spotter"], X)[-1][:, 0]

    find = partial(done["find_sevens"], classify)
    for threshold in (0.3, 0.5):
        assert "Non-maximum suppression" in objection(NAME, find(threshold, limit=1))
    for threshold in (0.7, 0.8, 0.9):
        objection(NAME, find(threshold, limit=1))
    assert "too strict" in objection(NAME, find(0.99))
    assert "too strict" in objection(NAME, [])
    assert "times the stride" in objection(NAME, find() / 2)
    assert "where the windows are" in objection(NAME, np.linspace(0, 1, 5000))
    assert "left edge" in objection(NAME, find() + 14)
    objection(NAME, np.arange(0, done["long_line"].shape[1], 13))


def test_nearest_neighbors_pass_too(done):
    X = windows.sliding_windows(done["practice_line"], (28, 28), 3)
    y = np.abs(3 * np.arange(len(X))[:, None] - done["practice_sevens"]).min(axis=1) <= 2
    model = KNeighborsClassifier(3).fit(X.astype(np.float32), y)
    found = done["find_sevens"](lambda X: model.predict_proba(X.astype(np.float32))[:, 1])
    praise(NAME, found)


def test_false_alarms_on_other_digits_are_named_and_a_score_shown_as_enough_passes():
    _, lefts, labels = week11._line(week11._SEARCHED)
    sevens, others = lefts[labels == 7], lefts[labels != 7]
    assert "F₁ is 0.80" in praise(NAME, [*sevens[-41:], *others[:14]])  # 82 / 103 is 0.796
    assert "other digits" in objection(NAME, [*sevens[-41:], *others[:15]])


def test_a_classifier_that_knows_only_well_framed_digits_falls_short(done):
    digits = datasets.load("digits")
    X = features.add_ones(digits["pixels"][:1500] / 255)
    theta = logistic.fit(X, digits["labels"][:1500] == 7, lam=1)
    found = done["find_sevens"](lambda X: logistic.sigmoid(features.add_ones(X) @ theta))
    assert "between two digits" in objection(NAME, found)
