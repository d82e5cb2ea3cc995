"""Choosing between models, and diagnosing one, by errors on examples that it did not train on.

`fit(X, y)` gives a trained model, such as θ, and `error(model, X, y)` says how badly it does.
"""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any

import numpy as np

from coursekit.models.types import Array, Cost

Fit = Callable[..., Any]
Comparison = Callable[[float, float], bool]

TOLERANCE = 0.25


class Verdict(StrEnum):
    GOOD_FIT = "good fit"
    HIGH_BIAS = "high bias"
    HIGH_VARIANCE = "high variance"
    BOTH = "both"


def split(m: int, rng: np.random.Generator) -> tuple[Array, Array, Array]:
    """The row numbers 0 … m − 1, shuffled and dealt 60/20/20 to training, validation and test."""
    rows = rng.permutation(m)
    first, second = round(0.6 * m), round(0.8 * m)
    return rows[:first], rows[first:second], rows[second:]


def choose_lambda(
    fit: Fit, error: Cost, X: Array, y: Array, X_val: Array, y_val: Array, lambdas: Sequence[float]
) -> float:
    """The λ for which fit(X, y, λ) has the lowest validation error."""
    errors = [error(fit(X, y, lam), X_val, y_val) for lam in lambdas]
    return lambdas[int(np.argmin(errors))]


def cross_validation_error(fit: Fit, error: Cost, X: Array, y: Array, k: int) -> float:
    """Cut the rows, in order, into k folds, and average the error on each when it is left out."""
    rows = np.arange(len(y))
    errors = []
    for fold in np.array_split(rows, k):
        rest = np.delete(rows, fold)
        theta = fit(X[rest], y[rest])
        errors.append(error(theta, X[fold], y[fold]))
    return float(np.mean(errors))


def learning_curve(
    fit: Fit, error: Cost, X: Array, y: Array, X_val: Array, y_val: Array, sizes: Sequence[int]
) -> tuple[Array, Array]:
    """The training and validation errors of models trained on the first m examples, for each m."""
    train_errors, val_errors = [], []
    for m in sizes:
        theta = fit(X[:m], y[:m])
        train_errors.append(error(theta, X[:m], y[:m]))
        val_errors.append(error(theta, X_val, y_val))
    return np.array(train_errors), np.array(val_errors)


def well_above(error: float, level: float) -> bool:
    """More than 1.25 times as large."""
    return error > (1 + TOLERANCE) * level


def verdict(
    train: float, val: float, baseline: float, well_above: Comparison = well_above
) -> Verdict:
    """Bias is a training error well above the baseline, which is an error within reach.

    Variance is a validation error well above the training error.
    """
    bias, variance = well_above(train, baseline), well_above(val, train)
    if bias:
        return Verdict.BOTH if variance else Verdict.HIGH_BIAS
    return Verdict.HIGH_VARIANCE if variance else Verdict.GOOD_FIT
