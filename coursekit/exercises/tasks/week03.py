"""Week 3 on your own: probabilities from many noisy features, which need a well-chosen λ."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import features, logistic, metrics
from coursekit.models.types import Array

CLOSE_ENOUGH = 1.15
_TRAINING, _KNOWN = 100, 200
_READINGS, _NOISE = 8, 4  # of each real measurement; in its standard deviations


def _skeletons(seed: int = 0) -> tuple[Array, Array]:
    bodies = datasets.load("bodies").sample(frac=1, random_state=seed)
    real = np.tile(bodies.filter(regex="_d[ie]$").to_numpy(), _READINGS)
    noise = np.random.default_rng(seed).normal(0, _NOISE * real.std(axis=0), real.shape)
    return (real + noise).clip(0.1).round(1), bodies["male"].to_numpy()


def load() -> tuple[Array, Array, Array, Array, Array]:
    """Bones and labels to train on, bones and labels to try settings on, and bones alone."""
    bones, male = _skeletons()
    training, trial, unknown = np.split(bones, [_TRAINING, _KNOWN])
    return training, male[:_TRAINING], trial, male[_TRAINING:_KNOWN], unknown


def _reachable_cost(bones: Array, male: Array) -> float:
    _, mu, sigma = features.scale_features(bones[:_TRAINING])
    X = features.add_ones((bones - mu) / sigma)
    thetas = (logistic.fit(X[:_TRAINING], male[:_TRAINING], lam) for lam in (3, 10, 30, 100))
    return min(logistic.cost(theta, X[_KNOWN:], male[_KNOWN:]) for theta in thetas)


def _assess(result: Any) -> str:
    bones, male = _skeletons()
    y = male[_KNOWN:]
    h = results.numbers(result, len(y), "skeletons")
    if h.min() < 0 or h.max() > 1:
        raise NotYet("A probability lies between 0 and 1. If these are logits, apply the sigmoid.")
    if h.min() >= 0.5 or h.max() < 0.5:
        raise NotYet(
            "Every skeleton gets the same class. If you trained on standardized features, "
            "standardize these too, with the training set's μ and σ. A huge λ can also cause this."
        )
    if np.isin(h, (0, 1)).all():
        raise NotYet("These are decisions, all 0 or 1. Hand in h itself, before any threshold.")

    loss = logistic.plain_log_loss(h.clip(1e-15, 1 - 1e-15), y)
    needed = CLOSE_ENOUGH * _reachable_cost(bones, male)
    sure, right = np.maximum(h, 1 - h).mean(), metrics.accuracy(h >= 0.5, y)
    found = f"On average you are {sure:.0%} sure, and you are right {right:.0%} of the time."
    if loss <= needed:
        return f"Your log loss is {loss:.3f}, and {needed:.3f} was needed. {found}"
    if right < 0.5:
        advice = "Is h the probability of a man, and are the rows in their original order?"
    elif sure > right:
        advice = "So you are too confident. Standardized features and a larger λ reduce that."
    else:
        advice = "So you are not confident enough. In logistic regression, try a smaller λ."
    raise NotYet(f"Your log loss is {loss:.3f}, and {needed:.3f} is needed. {found} {advice}")


TASKS = (
    Task(
        "expert_witness",
        "week03_logistic_regression",
        _assess,
        hints=(
            "Standardize all three sets with the μ and σ of `bones`, and add the ones. Then "
            "`logistic.fit(X, y, lam)` trains a model.",
            "With 72 features and 100 examples, it is easy to overfit. Your `logistic_cost` is "
            "the log loss with no penalty. On which skeletons should you measure it?",
            "Try λ = 0.01, 0.03, 0.1 and so on, up to 1000. Keep the θ with the lowest log loss "
            "on `trial_bones`, and hand in the sigmoid of its logits for `found_bones`.",
        ),
    ),
)
