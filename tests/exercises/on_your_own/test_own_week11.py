"""Week 11's task needs near misses in training, and merged hits."""

import numpy as np
import pytest

from coursekit import datasets
from coursekit.exercises.tasks import week11
from coursekit.models import features, logistic, network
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
    h = network.forward(done["train_spotter"](), done["scanned"])[-1][:, 0]
    assert "Merge them" in objection(NAME, 2 * np.flatnonzero(h >= 0.3))
    assert "too strict" in objection(NAME, 2 * done["peaks"](h, 0.99))
    assert "too strict" in objection(NAME, [])
    assert "times the stride" in objection(NAME, done["peaks"](h, 0.5))
    assert "where the windows are" in objection(NAME, h)
    assert "left edge" in objection(NAME, done["seven_columns"] + 14)


def test_false_alarms_on_other_digits_are_named_and_a_score_shown_as_enough_passes():
    _, lefts, labels = week11._line(week11._SEARCHED)
    sevens, others = lefts[labels == 7], lefts[labels != 7]
    assert "F₁ is 0.80" in praise(NAME, [*sevens[-41:], *others[:14]])  # 82 / 103 is 0.796
    assert "other digits" in objection(NAME, [*sevens[-41:], *others[:15]])


def test_a_classifier_that_knows_only_well_framed_digits_falls_short(done):
    digits = datasets.load("digits")
    X = features.add_ones(digits["pixels"][:1500] / 255)
    theta = logistic.fit(X, digits["labels"][:1500] == 7, lam=1)
    h = logistic.sigmoid(features.add_ones(done["scanned"]) @ theta)
    assert "between two digits" in objection(NAME, 2 * done["peaks"](h, 0.5))
