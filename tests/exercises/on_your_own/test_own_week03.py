"""Week 3's task needs a λ that was chosen, and says which way it is off."""

import numpy as np
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from coursekit.exercises.tasks import week03
from coursekit.models import features, logistic
from tools.support.own_tasks import objection, praise, solved

NAME = "expert_witness"
bones, is_man, trial, trial_is_man, found = week03.load()
scaled, mu, sigma = features.scale_features(bones)
POOLED = np.vstack([bones, trial]), np.concatenate([is_man, trial_is_man])


def logits(lam):
    theta = logistic.fit(features.add_ones(scaled), is_man, lam)
    return features.add_ones((found - mu) / sigma) @ theta


def test_the_solution_and_neighboring_lambdas_pass():
    praise(NAME, solved(NAME)["p_man"])
    for lam in (10, 100):
        praise(NAME, logistic.sigmoid(logits(lam)).tolist())


def test_another_regularized_model_passes():
    shrunk = LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto").fit(*POOLED)
    praise(NAME, shrunk.predict_proba(found)[:, 1])


@pytest.mark.parametrize("rows", [(bones, is_man), POOLED], ids=["training", "pooled"])
@pytest.mark.parametrize("steps", [[], [StandardScaler()]], ids=["raw", "standardized"])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_librarys_defaults_fail(rows, steps):
    model = make_pipeline(*steps, LogisticRegression()).fit(*rows)
    assert "too confident" in objection(NAME, model.predict_proba(found)[:, 1])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_default_lambda_would_fail_on_other_draws_too(seed):
    rows, male = week03._skeletons(seed)
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(rows[:100], male[:100])
    loss = logistic.plain_log_loss(model.predict_proba(rows[200:])[:, 1], male[200:])
    assert loss > week03.CLOSE_ENOUGH * week03._reachable_cost(rows, male)


@pytest.mark.parametrize(
    ("h", "said"),
    [
        (logistic.sigmoid(logits(0)), "too confident"),
        (logistic.sigmoid(logits(3)), "too confident"),
        (logistic.sigmoid(logits(300)), "not confident enough"),
        (logistic.sigmoid(-logits(30)), "probability of a man"),
        (logits(30), "apply the sigmoid"),
        (logits(30) > 0, "decisions"),
        (np.full(len(found), 0.5), "same class"),
    ],
)
def test_a_slip_is_named(h, said):
    assert said in objection(NAME, h)


def test_skeletons_left_unscaled_are_named():
    theta = logistic.fit(features.add_ones(scaled), is_man, lam=30)
    raw = logistic.sigmoid(features.add_ones(found) @ theta)
    assert "standardize these too" in objection(NAME, raw)
