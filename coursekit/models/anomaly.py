"""Anomaly detection with Gaussians. X is (m, n) with no column of ones; y is 1 for an anomaly.

Densities are kept as logarithms throughout, because a product of many of them underflows.
"""

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array


def fit_gaussian(X: Array) -> tuple[Array, Array]:
    """The mean μ and the variance σ² of every feature."""
    require_variation(X)
    mu = X.mean(axis=0)
    var = np.mean((X - mu) ** 2, axis=0)
    return mu, var


def log_density(X: Array, mu: Array, var: Array) -> Array:
    """log p(x) = Σⱼ [−½ log(2πσⱼ²) − (xⱼ − μⱼ)² / 2σⱼ²], for every row x of X."""
    require_positive(var)
    distances = (X - mu) ** 2 @ (1 / var)  # the product does the sum over the features
    return -np.sum(np.log(2 * np.pi * var)) / 2 - distances / 2


def fit_multivariate(X: Array) -> tuple[Array, Array]:
    """The mean μ and the covariance matrix Σ."""
    require_variation(X)
    m, n = X.shape
    if m <= n:
        raise CourseError(
            f"Σ is singular, because {m} examples are too few for {n} features: get more "
            "examples than features, or use the independent model."
        )
    mu = X.mean(axis=0)
    Sigma = (X - mu).T @ (X - mu) / m
    require_invertible(Sigma)
    return mu, Sigma


def multivariate_log_density(X: Array, mu: Array, Sigma: Array) -> Array:
    """log p(x) = −½ [n log 2π + log |Σ| + (x − μ)ᵀ Σ⁻¹ (x − μ)], for every row x of X."""
    require_invertible(Sigma)
    D = X - mu
    distances = np.sum((D @ np.linalg.inv(Sigma)) * D, axis=1)
    _, log_determinant = np.linalg.slogdet(Sigma)
    return -(len(mu) * np.log(2 * np.pi) + log_determinant + distances) / 2


def select_epsilon(log_p: Array, y: Array) -> tuple[float, float]:
    """The log ε for which flagging log p < log ε has the highest F₁, and that F₁."""
    require_anomalies(log_p, y)
    values = np.unique(log_p)
    candidates = np.append((values[:-1] + values[1:]) / 2, values[-1] + 1)
    # In a sorted array, searchsorted counts the entries below each candidate.
    flagged = np.searchsorted(np.sort(log_p), candidates)
    caught = np.searchsorted(np.sort(log_p[y == 1]), candidates)
    f1 = 2 * caught / (flagged + np.sum(y))  # 2PR / (P + R), with the fractions cleared
    best = np.argmax(f1)
    return candidates[best], f1[best]


def split(normal: Array, flawed: Array, seed: int = 0) -> tuple[Array, Array, Array, Array, Array]:
    """Share out the normal rows 60/20/20, and the flawed rows 0/50/50."""
    rng = np.random.default_rng(seed)
    m = len(normal)
    X_train, normal_val, normal_test = np.split(rng.permutation(normal), [m * 3 // 5, m * 4 // 5])
    flawed_val, flawed_test = np.array_split(rng.permutation(flawed), 2)
    X_val, X_test = np.vstack([normal_val, flawed_val]), np.vstack([normal_test, flawed_test])
    y_val = np.repeat([0, 1], [len(normal_val), len(flawed_val)])
    y_test = np.repeat([0, 1], [len(normal_test), len(flawed_test)])
    return X_train, X_val, y_val, X_test, y_test


def gaussian_gap(x: Array) -> float:
    """The Kolmogorov–Smirnov distance between the data and its fitted Gaussian."""
    from scipy.special import ndtr

    m = len(x)
    model = ndtr((np.sort(x) - x.mean()) / x.std())  # the Gaussian's share below each value
    below, up_to = np.arange(m) / m, np.arange(1, m + 1) / m  # the data's, without it and with it
    return max(np.max(model - below), np.max(up_to - model))


def require_variation(X: Array) -> None:
    """Refuse data to which no Gaussian can be fitted."""
    if X.ndim != 2 or len(X) < 2:
        raise CourseError(f"X must have shape (m, n) with m ≥ 2, but it has shape {X.shape}.")
    if not np.isfinite(X).all():
        raise CourseError("X has NaN or infinite values; drop or fill those rows.")
    require_positive(X.max(axis=0) > X.min(axis=0))  # rounding can give a constant some variance


def require_positive(var: Array) -> None:
    """Refuse a variance of zero, which the density would divide by."""
    if (constant := np.flatnonzero(var <= 0)).size:
        raise CourseError(
            f"The feature in column {constant[0]} is constant, so its variance is 0 and no "
            "Gaussian fits it: drop that column."
        )


def require_invertible(Sigma: Array) -> None:
    """Refuse a singular Σ, whatever units the features are in."""
    require_positive(np.diag(Sigma))
    spread = np.sqrt(np.diag(Sigma))
    variances = np.linalg.eigvalsh(Sigma / np.outer(spread, spread))
    if variances[0] < 1e-12 * variances[-1]:
        raise CourseError(
            "Σ is singular, because some feature is a copy or a weighted sum of others: "
            "drop it, or use the independent model."
        )


def require_anomalies(log_p: Array, y: Array) -> None:
    """Refuse scores and labels from which no threshold can be chosen."""
    if log_p.ndim != 1 or log_p.shape != y.shape:
        raise CourseError(f"log_p and y must both be (m,), but are {log_p.shape} and {y.shape}.")
    if not np.isfinite(log_p).all():
        raise CourseError("log_p has NaN or infinite values; add up logs, and never form p itself.")
    if not np.isin(y, (0, 1)).all() or not y.any():
        raise CourseError("Choosing ε needs labels of 0 and 1, with at least one anomaly (y = 1).")
