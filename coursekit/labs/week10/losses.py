"""The log loss, as several of this week's labs measure it."""

import numpy as np

from coursekit.models import logistic
from coursekit.models.optimize import newton
from coursekit.models.types import Array


def costs_at(thetas: Array, X: Array, y: Array) -> Array:
    """The log loss over all the examples, for each row of thetas."""
    signed = X * np.where(y == 1, -1, 1)[:, None]
    return np.array([np.logaddexp(0, signed @ theta).mean() for theta in thetas])


def minimum(X: Array, y: Array) -> tuple[Array, float]:
    """The bottom of the log loss. The trace of λ is for columns that depend on each other."""
    start = np.zeros(X.shape[1])
    best = newton(logistic.cost, logistic.gradient, logistic.hessian, start, X, y, 1e-6)
    return best, logistic.log_loss(best, X, y)
