"""Support vector machines. y is (m,) of 0s and 1s. The solver is LIBSVM, through scikit-learn."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from coursekit.models.types import Array


def cost(theta: Array, X: Array, y: Array, C: float) -> float:
    """C · Σ hinge loss + ½ Σ θⱼ², with θ₀ left out of the sum. X has its column of ones."""
    z = X @ theta
    losses = y * np.maximum(0, 1 - z) + (1 - y) * np.maximum(0, 1 + z)
    return C * np.sum(losses) + np.sum(theta[1:] ** 2) / 2


def fit_linear(X: Array, y: Array, C: float) -> Array:
    """The θ that minimizes `cost`. X has its column of ones."""
    model = _solver(kernel="linear", C=C, tol=1e-5).fit(X[:, 1:], y)
    return np.append(model.intercept_, model.coef_)


def gaussian_kernel(a: Array, b: Array, sigma: float) -> Array:
    """exp(−‖a − b‖² / 2σ²), for one point a or for every row of a."""
    squared_distance = np.sum((a - b) ** 2, axis=-1)
    return np.exp(-squared_distance / (2 * sigma**2))


def landmark_features(X: Array, landmarks: Array, sigma: float) -> Array:
    """Entry [i, j] is the similarity of example i to landmark j."""
    return np.column_stack([gaussian_kernel(X, landmark, sigma) for landmark in landmarks])


def fit_gaussian_svm(X: Array, y: Array, C: float, sigma: float) -> Any:
    """A trained SVM with the Gaussian kernel. X has no column of ones."""
    return _solver(kernel="rbf", C=C, gamma=1 / (2 * sigma**2)).fit(X, y)


def choose_c_and_sigma(
    X: Array, y: Array, X_val: Array, y_val: Array, Cs: Sequence[float], sigmas: Sequence[float]
) -> tuple[float, float]:
    """The pair with the lowest validation error; of several such pairs, the first."""
    errors = {}
    for C in Cs:
        for sigma in sigmas:
            model = fit_gaussian_svm(X, y, C, sigma)
            errors[C, sigma] = np.mean(model.predict(X_val) != y_val)
    return min(errors, key=lambda pair: errors[pair])


def _solver(**settings: object) -> Any:
    from sklearn.svm import SVC

    return SVC(**settings)
