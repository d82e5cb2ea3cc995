"""Logistic regression. X is (m, n + 1) with a first column of ones, y is (m,) of 0s and 1s."""

import numpy as np

from coursekit.models.optimize import minimize_jointly
from coursekit.models.types import Array


def sigmoid(z: Array | float) -> Array:
    """g(z) = 1 / (1 + e⁻ᶻ), which for negative z is safer written as eᶻ / (1 + eᶻ)."""
    small = np.exp(-np.abs(z))  # at most 1, so it cannot overflow
    return np.where(z >= 0, 1, small) / (1 + small)


def plain_log_loss(h: Array, y: Array) -> float:
    """1/m · Σ [−y log h − (1 − y) log(1 − h)], for probabilities h strictly between 0 and 1."""
    return np.mean(-y * np.log(h) - (1 - y) * np.log(1 - h))


def log_loss(theta: Array, X: Array, y: Array) -> float:
    """J(θ) = 1/m · Σ [−y log h(x) − (1 − y) log(1 − h(x))]"""
    z = X @ theta
    loss_if_1 = np.logaddexp(0, -z)  # −log h
    loss_if_0 = np.logaddexp(0, z)  # −log(1 − h)
    return np.mean(y * loss_if_1 + (1 - y) * loss_if_0)


def log_loss_gradient(theta: Array, X: Array, y: Array) -> Array:
    """∂J/∂θⱼ = 1/m · Σ (h(x) − y) xⱼ, for every j at once."""
    m = len(y)
    errors = sigmoid(X @ theta) - y
    return X.T @ errors / m


def cost(theta: Array, X: Array, y: Array, lam: float = 0) -> float:
    """The log loss plus λ/2m · Σ θⱼ², with θ₀ left out of the sum."""
    m = len(y)
    return log_loss(theta, X, y) + lam / (2 * m) * np.sum(theta[1:] ** 2)


def gradient(theta: Array, X: Array, y: Array, lam: float = 0) -> Array:
    """The gradient of the penalized cost: every entry but the first gains λ/m · θⱼ."""
    m = len(y)
    slopes = log_loss_gradient(theta, X, y)
    slopes[1:] += lam / m * theta[1:]
    return slopes


def fit(X: Array, y: Array, lam: float = 0) -> Array:
    """The θ that minimizes `cost`."""
    return minimize_jointly(cost_and_gradient, np.zeros(X.shape[1]), X, y, lam)


def fit_one_vs_all(X: Array, y: Array, classes: int, lam: float = 0) -> Array:
    """One row of Θ per class k = 0, 1, …, trained to answer "is y equal to k?"."""
    return np.array([fit(X, (y == k).astype(float), lam) for k in range(classes)])


def predict_one_vs_all(Theta: Array, X: Array) -> Array:
    """For every row of X, the class whose classifier is the most confident."""
    logits = X @ Theta.T  # the sigmoid keeps the order, so the largest z has the largest h
    return np.argmax(logits, axis=1)


# The rest is for speed: the same cost in fewer passes, and the curvature for Newton's method.


def hessian(theta: Array, X: Array, y: Array, lam: float = 0) -> Array:
    """The second derivatives of `cost`: (Xᵀ diag(h(1 − h)) X + λL) / m."""
    h = sigmoid(X @ theta)
    L = np.eye(len(theta))
    L[0, 0] = 0
    return (X.T * (h * (1 - h)) @ X + lam * L) / len(y)


def losses(z: Array, y: Array) -> Array:
    """Each example's log loss, from its logit: only the branch that its label picks."""
    return np.logaddexp(0, np.where(y == 1, -z, z))


def cost_and_gradient(theta: Array, X: Array, y: Array, lam: float = 0) -> tuple[float, Array]:
    """`cost` and `gradient` together, which is quicker because they share the logits."""
    m, z = len(y), X @ theta
    slopes = X.T @ (sigmoid(z) - y) / m
    slopes[1:] += lam / m * theta[1:]
    return np.mean(losses(z, y)) + lam / (2 * m) * np.sum(theta[1:] ** 2), slopes
