"""The course's linear, logistic and softmax regression, fitted for a whole ladder of λ."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from coursekit.diagnosis.preparing.examples import Goal
from coursekit.models import logistic, softmax
from coursekit.models.features import add_ones, scale_features
from coursekit.models.network import one_hot
from coursekit.models.optimize import minimize_jointly
from coursekit.models.types import Array

_STEPS = 25


@dataclass(frozen=True)
class Model:
    """θ applies to unscaled terms. With more than two classes it has a column for each."""

    task: Goal
    theta: Array

    def predict(self, X: Array) -> Array:
        """h: an amount, the probability of class 1, or a row of probabilities."""
        z = self.theta[0] + X @ self.theta[1:]
        return TO_H[self.task](z)


def _softmax(Theta: Array, X: Array, Y: Array, lam: float) -> tuple[float, Array]:
    """X comes in single precision, in which these two products take under half the time."""
    m, Z = len(X), np.asfortranarray(X @ Theta.astype(X.dtype), float)
    # Rounding keeps out numbers so tiny that single precision is many times slower with them.
    errors = (softmax.softmax(Z) - Y).round(12).astype(X.dtype)
    slopes = (X.T @ errors).astype(float) / m
    slopes[1:] += lam / m * Theta[1:]
    return softmax.cross_entropy(Z, Y) + lam / (2 * m) * np.sum(Theta[1:] ** 2), slopes


TO_H: dict[Goal, Callable[[Array], Array]] = {
    Goal.REGRESSION: np.asarray,
    Goal.BINARY: logistic.sigmoid,
    Goal.MULTICLASS: softmax.softmax,
}


def fit(task: Goal, X: Array, y: Array, lambdas: Sequence[float], classes: int) -> list[Model]:
    """A model for each λ, from the largest down. Each starts where the one before it ended.

    The terms are scaled, and then turned to their principal components. That changes neither
    the cost nor the penalty, but lets each direction have a step of its own size.
    """
    scaled, mu, sigma = scale_features(X)
    U, variances = _components(scaled)
    Z = add_ones(scaled @ U).astype(np.float32 if task is Goal.MULTICLASS else float, copy=False)
    del scaled
    level, spread = (y.mean(), y.std() or 1) if task is Goal.REGRESSION else (0, 1)
    Y = one_hot(y, classes) if task is Goal.MULTICLASS else (y - level) / spread
    theta, models = np.zeros((Z.shape[1], *Y.shape[1:])), {}
    for lam in sorted(lambdas, reverse=True):
        if task is Goal.REGRESSION:  # along the components, the normal equation is a division
            theta = Z.T @ Y / (len(Z) * np.append(1, variances + lam / len(Z)))
        else:
            # A lone λ has no neighbor to start from, and so gets more steps where they are cheap.
            for _ in range(1 if len(lambdas) > 1 else np.clip(25_000 // len(Z), 1, 3)):
                theta = _descend(task, theta, Z, Y, lam, variances)
        weights = (U / sigma[:, None]) @ theta[1:] * spread
        bias = theta[:1] * spread + level - mu @ weights
        models[lam] = Model(task, np.concatenate([bias, weights]))
    return [models[lam] for lam in lambdas]


def _components(X: Array) -> tuple[Array, Array]:
    """PCA, from whichever of XᵀX and XXᵀ is smaller, without the directions that never vary."""
    m, n = X.shape
    variances, U = np.linalg.eigh((X.T @ X if m >= n else X @ X.T) / m)
    kept = variances > 1e-10 * variances.max(initial=1e-10)
    variances, U = variances[kept], U[:, kept]
    return U if m >= n else X.T @ U / np.sqrt(m * variances), variances


def _descend(task: Goal, theta: Array, Z: Array, Y: Array, lam: float, variances: Array) -> Array:
    """L-BFGS, in units that make the cost curve about equally in every direction."""
    cost_and_slopes = logistic.cost_and_gradient if task is Goal.BINARY else _softmax
    h = TO_H[task](Z @ theta.astype(Z.dtype))
    bend = max(np.mean(h * (1 - h)), 1e-4)
    unit = 1 / np.sqrt(np.append(bend, bend * variances + lam / len(Z)))
    unit = unit[:, None] if theta.ndim == 2 else unit

    def moved(step: Array) -> Array:
        return theta + unit * step.reshape(theta.shape)

    def after(step: Array) -> tuple[float, Array]:
        J, slopes = cost_and_slopes(moved(step), Z, Y, lam)
        return J, (unit * slopes).ravel()

    return moved(minimize_jointly(after, np.zeros(theta.size), steps=_STEPS))
