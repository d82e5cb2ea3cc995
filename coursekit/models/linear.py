"""Linear regression. X is (m, n + 1) with a first column of ones, y is (m,), θ is (n + 1,)."""

import numpy as np

from coursekit.models.types import Array


def predict(theta: Array, X: Array) -> Array:
    """h(x) = θ₀x₀ + θ₁x₁ + … for every row x of X."""
    return X @ theta


def squared_error(theta: Array, X: Array, y: Array) -> float:
    """J(θ) = 1/2m · Σ (h(x) − y)²"""
    m = len(y)
    errors = X @ theta - y
    return np.sum(errors**2) / (2 * m)


def squared_error_gradient(theta: Array, X: Array, y: Array) -> Array:
    """∂J/∂θⱼ = 1/m · Σ (h(x) − y) xⱼ, for every j at once."""
    m = len(y)
    errors = X @ theta - y
    return X.T @ errors / m


def train(X: Array, y: Array, alpha: float, steps: int) -> tuple[Array, Array]:
    """Gradient descent from θ = 0. Gives the last θ, and J at the start and after each step."""
    m = len(y)
    theta = np.zeros(X.shape[1])
    errors = X @ theta - y
    costs = [np.mean(errors**2) / 2]
    for _ in range(steps):
        gradient = X.T @ errors / m
        theta = theta - alpha * gradient
        errors = X @ theta - y
        costs.append(np.mean(errors**2) / 2)
    return theta, np.array(costs)


def cost(theta: Array, X: Array, y: Array, lam: float = 0) -> float:
    """The squared error plus λ/2m · Σ θⱼ², with θ₀ left out of the sum."""
    m = len(y)
    return squared_error(theta, X, y) + lam / (2 * m) * np.sum(theta[1:] ** 2)


def gradient(theta: Array, X: Array, y: Array, lam: float = 0) -> Array:
    """The gradient of `cost`: every entry but the first gains λ/m · θⱼ."""
    m = len(y)
    slopes = squared_error_gradient(theta, X, y)
    slopes[1:] += lam / m * theta[1:]
    return slopes


def least_squares(X: Array, y: Array) -> Array:
    """θ = (XᵀX)⁺ Xᵀy"""
    return np.linalg.pinv(X.T @ X) @ X.T @ y


def normal_equation(X: Array, y: Array, lam: float = 0) -> Array:
    """θ = (XᵀX + λL)⁺ Xᵀy, where L is the identity matrix with a 0 in its first corner."""
    L = np.eye(X.shape[1])
    L[0, 0] = 0
    return _solve_by_qr(X, y, np.sqrt(lam) * L)


def hessian(X: Array) -> Array:
    """The second derivatives of the squared error, XᵀX/m."""
    return X.T @ X / len(X)


def _solve_by_qr(X: Array, y: Array, P: Array) -> Array:
    """pinv(XᵀX + PᵀP) @ Xᵀy, with more care over rounding. No lesson depends on how."""
    # With [X y] = QR, the few rows of R stand in for all the examples: RᵀR holds XᵀX and Xᵀy.
    table = np.column_stack([X, y]).astype(float, copy=False)
    R = np.asarray(np.linalg.qr(table, mode="r"))
    # Forming XᵀX loses twice as many digits as need be. With these extra rows under R,
    # AᵀA = XᵀX + PᵀP and Aᵀb = Xᵀy, and lstsq solves that equation without forming it.
    A = np.vstack([R[:, :-1], P])
    b = np.concatenate([R[:, -1], np.zeros(len(P))])
    rounding = np.finfo(float).eps * sum(X.shape)  # anything smaller counts as 0
    lengths = np.linalg.norm(A, axis=0)
    lengths[lengths == 0] = 1
    theta, _, rank, _ = np.linalg.lstsq(A / lengths, b, rounding)  # no column drowns out another
    if rank < len(theta):  # many θ fit equally well: take the shortest, in the original units
        return np.linalg.lstsq(A, b, rounding)[0]
    return theta / lengths
