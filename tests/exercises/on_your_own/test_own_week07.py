"""Week 7's task needs scaled features and a tuned kernel."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from coursekit.exercises.tasks import week07
from coursekit.models import features, svm
from tools.support.own_tasks import objection, praise, solved

NAME = "ideal_cut"
raw, is_ideal = week07.load()
scaled = features.scale_features(raw)[0]


def called(X, C, sigma):
    return svm.fit_gaussian_svm(X[:1000], is_ideal, C, sigma).predict(X)


def test_the_solution_passes():
    praise(NAME, solved(NAME)["called_ideal"])


@pytest.mark.parametrize("seed", range(3))
def test_a_grid_search_passes_on_any_split(seed):
    train, val = np.split(np.random.default_rng(seed).permutation(1000), [700])
    sets = scaled[train], is_ideal[train], scaled[val], is_ideal[val]
    praise(
        NAME, called(scaled, *svm.choose_c_and_sigma(*sets, [1, 10, 100, 1000], [0.1, 0.3, 1])) == 1
    )


def test_features_made_from_the_proportions_pass_too():
    width, height, carats, _ = raw.T
    X = features.scale_features(np.column_stack([height / width, carats / width**3]))[0]
    praise(NAME, called(X, 1, 1))


@pytest.mark.parametrize("X", [raw, scaled, scaled[:, :2]])
def test_the_librarys_defaults_fail(X):
    objection(NAME, SVC().fit(X[:1000], is_ideal).predict(X))


def test_a_straight_boundary_fails():
    for model in (LogisticRegression(), SVC(kernel="linear", C=10)):
        objection(NAME, model.fit(scaled[:1000], is_ideal).predict(scaled))


def test_always_saying_no_scores_62_percent():
    assert "would get 62%" in praise(NAME, called(scaled, 1000, 1))


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        (lambda: called(raw, 10, 1), "features are scaled"),
        (lambda: called(raw, 0.1, 1000), "No stone is called Ideal"),
        (lambda: called(scaled, 10, 0.01), "high variance"),
        (lambda: called(scaled, 1, 1), "high bias"),
        (lambda: called(scaled, 1, 1)[1000:], "graded or not"),
    ],
)
def test_a_slip_is_named(attempt, said):
    assert said in objection(NAME, attempt())
