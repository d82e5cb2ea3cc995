"""Week 3 on your own: probabilities from few examples, which are honest only with a fitting λ."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import features, logistic, metrics
from coursekit.models.types import Array

CLOSE_ENOUGH = 1.2
_TAUGHT, _KNOWN = 40, 140


def _skeletons() -> tuple[Array, Array]:
    bodies = datasets.load("bodies").sample(frac=1, random_state=0)
    return bodies.filter(regex="_d[ie]$").to_numpy(), bodies["male"].to_numpy()


def load() -> tuple[Array, Array, Array, Array, Array]:
    """Bones and labels to train on, bones and labels to try settings on, and bones alone."""
    bones, male = _skeletons()
    taught, tried, unknown = np.split(bones, [_TAUGHT, _KNOWN])
    return taught, male[:_TAUGHT], tried, male[_TAUGHT:_KNOWN], unknown


def _reachable_cost(bones: Array, male: Array) -> float:
    _, mu, sigma = features.scale_features(bones[:_TAUGHT])
    X = features.add_ones((bones - mu) / sigma)
    thetas = (logistic.fit(X[:_TAUGHT], male[:_TAUGHT], lam) for lam in (0.1, 0.3, 1))
    return min(logistic.cost(theta, X[_KNOWN:], male[_KNOWN:]) for theta in thetas)


def _assess(result: Any) -> str:
    bones, male = _skeletons()
    y = male[_KNOWN:]
    if np.allclose(results.numbers(result, len(y), "skeletons"), 1):
        raise NotYet(
            "Every skeleton is called a man, and for certain. Raw centimeters do that to a model "
            "that was trained on scaled ones. Scale these with the training set's μ and σ."
        )
    h = results.predictions(result, len(y), "skeletons")
    if h.min() < 0 or h.max() > 1:
        raise NotYet("A probability lies between 0 and 1. If these are scores, apply the sigmoid.")
    if np.isin(h, (0, 1)).all():
        raise NotYet("These are verdicts, all 0 or 1. Hand in h itself, before any threshold.")

    loss = logistic.plain_log_loss(h.clip(1e-15, 1 - 1e-15), y)
    best = _reachable_cost(bones, male)
    sure, right = np.maximum(h, 1 - h).mean(), metrics.accuracy(h >= 0.5, y)
    found = f"On average you are {sure:.0%} sure, and you are right {right:.0%} of the time."
    if loss <= CLOSE_ENOUGH * best:
        return f"Your log loss is {loss:.2f}. {found} Your word can be taken at face value."
    if right < 0.8:
        advice = (
            "Is h the probability of a man, and were these skeletons scaled with the training "
            "set's μ and σ? If so, λ may have pressed every weight to nothing."
        )
    elif sure > right:
        advice = (
            "That is overconfidence. Forty skeletons are easy to separate, and then θ grows until "
            "something holds it back."
        )
    else:
        advice = "The model knows more than it dares to say: its weights are held too small."
    raise NotYet(f"Your log loss is {loss:.2f}, and {best:.2f} is within reach. {found} {advice}")


TASKS = (
    Task(
        "expert_witness",
        "week03_logistic_regression",
        _assess,
        hints=(
            "Scale all three sets with the μ and σ of the forty, and add the ones. Then "
            "`logistic.fit(X, y, lam)` trains a model.",
            "Accuracy hardly notices λ here, and the log loss does. `logistic.cost(theta, X, y)`, "
            "with no λ, is the log loss. On which skeletons should you measure it?",
            "Climb a ladder of λ from 0.001 to 100, about three times higher at each rung. Keep "
            "the θ with the lowest log loss on the hundred, and hand in the sigmoid of its scores.",
        ),
    ),
)
