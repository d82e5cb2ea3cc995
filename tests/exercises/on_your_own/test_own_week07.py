"""Week 7's task needs scaled features and a kernel of a sensible width."""

import numpy as np
import pytest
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
    praise(NAME, called(scaled, *svm.choose_c_and_sigma(*sets, [1, 10], [0.3, 1, 3])) == 1)


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        (lambda: called(raw, 10, 1), "not scaled"),
        (lambda: called(raw, 0.1, 1000), "Did you scale"),
        (lambda: called(scaled, 10, 0.1), "high variance"),
        (lambda: SVC(kernel="linear").fit(scaled[:1000], is_ideal).predict(scaled), "high bias"),
        (lambda: called(scaled, 1, 1)[1000:], "graded or not"),
    ],
)
def test_a_slip_is_named(attempt, said):
    assert said in objection(NAME, attempt())
