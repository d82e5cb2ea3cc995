"""Week 6's task needs a chosen λ, and a promise that was measured on unseen rows."""

from functools import partial

import numpy as np
import pytest

from coursekit.exercises.tasks import week06
from coursekit.models import ridge, selection
from tools.support.own_tasks import objection, praise, solved

NAME = "tape_measure"
X, kg, others = week06.load()


def guesses(lam):
    return ridge.predict(ridge.fit(X, kg, lam), others)


def test_the_solution_passes():
    done = solved(NAME)
    praise(NAME, (done["guessed_kg"], done["promised_error"]))


@pytest.mark.parametrize("k", [5, 10, 35])
@pytest.mark.parametrize("seed", range(5))
def test_cross_validation_passes_however_the_folds_fall(seed, k):
    rows = np.random.default_rng(seed).permutation(len(kg))
    error = partial(selection.cross_validation_error, error=ridge.error, X=X[rows], y=kg[rows], k=k)
    errors = {lam: error(partial(ridge.fit, lam=lam)) for lam in 0.01 * 2.0 ** np.arange(15)}
    lam = min(errors, key=errors.get)
    praise(NAME, [list(guesses(lam)), errors[lam]])


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ((guesses(0), 4), "high variance"),
        ((guesses(160), 4), "huddle"),
        ((guesses(10) - 60, 4), "θ₀"),
        ((guesses(10), ridge.error(ridge.fit(X, kg, 10), X, kg)), "too rosy"),
        ((guesses(10), 8.2), "better than you say"),
        (guesses(10), "Hand in 2 things"),
    ],
)
def test_a_slip_is_named(result, said):
    assert said in objection(NAME, result)
