"""Week 6's task needs a chosen λ, and a promise that was measured on unseen rows."""

import re
from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import BayesianRidge, Lasso, LinearRegression, Ridge, RidgeCV
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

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


def with_cross_validation(model):
    scores = cross_val_score(model, X, kg, scoring="neg_mean_squared_error")
    return model.fit(X, kg).predict(others), -scores.mean() / 2


@pytest.mark.parametrize("model", [make_pipeline(StandardScaler(), RidgeCV()), BayesianRidge()])
def test_other_ways_to_choose_the_penalty_pass(model):
    praise(NAME, with_cross_validation(model))


@pytest.mark.parametrize(
    "model", [LinearRegression(), Ridge(), make_pipeline(StandardScaler(), Ridge())]
)
def test_a_default_lambda_fails_even_with_a_fair_promise(model):
    assert "is possible" in objection(NAME, with_cross_validation(model))


def test_a_lucky_default_fails_on_its_training_error():
    model = Lasso().fit(X, kg)
    on_training = np.mean((model.predict(X) - kg) ** 2) / 2
    assert "too low" in objection(NAME, (model.predict(others), on_training))


@pytest.mark.parametrize(("lam", "expected"), [(0, "high variance"), (160, "high bias")])
def test_the_limits_in_the_feedback_give_the_lessons_verdict(lam, expected):
    said = objection(NAME, (guesses(lam), 4))
    error, best, above, below = map(float, re.findall(r"\d+\.\d", said))
    train = ridge.error(ridge.fit(X, kg, lam), X, kg)
    assert (above, below) == pytest.approx((1.25 * best, error / 1.25), abs=0.12)
    assert selection.verdict(train, error, best) in (expected, "both")
    assert train > above if expected == "high bias" else train < below


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ((guesses(10) - 60, 4), "θ₀"),
        ((guesses(10), ridge.error(ridge.fit(X, kg, 10), X, kg)), "too low"),
        ((guesses(10), 8.2), "too high"),
        (guesses(10), "Hand in 2 things"),
    ],
)
def test_a_slip_is_named(result, said):
    assert said in objection(NAME, result)
