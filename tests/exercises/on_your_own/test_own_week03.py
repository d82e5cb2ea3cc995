"""Week 3's task needs a λ that was chosen, and says which way it is off."""

import pytest
from sklearn.linear_model import LogisticRegression

from coursekit.exercises.tasks import week03
from coursekit.models import features, logistic
from tools.support.own_tasks import objection, praise, solved

NAME = "expert_witness"
bones, is_man, trial, trial_is_man, found = week03.load()
scaled, mu, sigma = features.scale_features(bones)


def scores(lam):
    theta = logistic.fit(features.add_ones(scaled), is_man, lam)
    return features.add_ones((found - mu) / sigma) @ theta


def test_the_solution_a_coarser_ladder_and_more_rows_pass():
    praise(NAME, solved(NAME)["p_man"])
    praise(NAME, logistic.sigmoid(scores(0.1)).tolist())
    model = LogisticRegression(max_iter=1000).fit([*bones, *trial], [*is_man, *trial_is_man])
    praise(NAME, model.predict_proba(found)[:, 1])


@pytest.mark.parametrize(
    ("h", "said"),
    [
        (logistic.sigmoid(scores(0.01)), "overconfidence"),
        (logistic.sigmoid(scores(0)), "overconfidence"),
        (logistic.sigmoid(scores(3)), "held too small"),
        (logistic.sigmoid(-scores(0.3)), "probability of a man"),
        (scores(0.3), "apply the sigmoid"),
        (scores(0.3) > 0, "verdicts"),
    ],
)
def test_a_slip_is_named(h, said):
    assert said in objection(NAME, h)


def test_skeletons_left_unscaled_are_named():
    taught, labels, _, _, unknown = week03.load()
    theta = logistic.fit(features.add_ones(features.scale_features(taught)[0]), labels, lam=1)
    raw = logistic.sigmoid(features.add_ones(unknown) @ theta)
    assert "Raw centimeters" in objection(NAME, raw)
