"""Regularized linear regression that scales its own features.

X has no column of ones here. θ is (n + 1,) and applies to X in its original units.
"""

import numpy as np

from coursekit.models.features import scale_features
from coursekit.models.types import Array


def fit(X: Array, y: Array, lam: float = 0) -> Array:
    """Scale the features by these examples alone, solve, and fold the scaling back into θ."""
    scaled, mu, sigma = scale_features(X)
    centered = y - y.mean()
    if lam > 0:
        weights = np.linalg.solve(scaled.T @ scaled + lam * np.eye(len(mu)), scaled.T @ centered)
    else:
        weights = np.linalg.lstsq(scaled, centered)[0]
    return np.append(y.mean() - mu @ (weights / sigma), weights / sigma)


def predict(theta: Array, X: Array) -> Array:
    """h(x) for every row of X."""
    return theta[0] + X @ theta[1:]


def error(theta: Array, X: Array, y: Array) -> float:
    """1/2m · Σ (h(x) − y)², with no penalty."""
    misses = predict(theta, X) - y
    return misses @ misses / (2 * len(y))
