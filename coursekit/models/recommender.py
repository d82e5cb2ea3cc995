"""Collaborative filtering. Y and R are (films, users), X is (films, n), Θ is (users, n).

R is true, or 1, where a rating exists. What Y holds elsewhere is ignored.
"""

from collections.abc import Callable

import numpy as np

from coursekit.errors import CourseError
from coursekit.models import metrics
from coursekit.models.optimize import minimize
from coursekit.models.types import Array, Cost


def cost(X: Array, Theta: Array, Y: Array, R: Array, lam: float = 0) -> float:
    """J = ½ Σ (θᵀx − y)² over the ratings that exist, plus λ/2 · (Σ x² + Σ θ²)."""
    errors = np.where(R, X @ Theta.T - Y, 0)
    return np.sum(errors**2) / 2 + lam / 2 * (np.sum(X**2) + np.sum(Theta**2))


def gradients(X: Array, Theta: Array, Y: Array, R: Array, lam: float = 0) -> tuple[Array, Array]:
    """The slopes of `cost` for every entry of X, and for every entry of Θ."""
    errors = np.where(R, X @ Theta.T - Y, 0)
    return errors @ Theta + lam * X, errors.T @ X + lam * Theta


def descend(
    gradients: Callable[..., tuple[Array, Array]],
    X: Array,
    Theta: Array,
    Y: Array,
    R: Array,
    lam: float,
    alpha: float,
    steps: int,
) -> tuple[Array, Array]:
    """X and Θ after this many steps of gradient descent on both."""
    for _ in range(steps):
        X_slopes, Theta_slopes = gradients(X, Theta, Y, R, lam)
        X = X - alpha * X_slopes
        Theta = Theta - alpha * Theta_slopes
    return X, Theta


def normalize_ratings(Y: Array, R: Array) -> tuple[Array, Array]:
    """Each rating minus its film's mean, and those means. A film with no ratings has mean 0."""
    counts = R.sum(axis=1)
    mu = np.where(R, Y, 0).sum(axis=1) / np.maximum(counts, 1)
    return np.where(R, Y - mu[:, None], 0), mu


def rmse(predictions: Array, Y: Array, R: Array) -> float:
    """The root of the mean squared error, over the ratings that R picks out."""
    return metrics.rmse(np.broadcast_to(predictions, Y.shape)[R == 1], Y[R == 1])


def fit_users(X: Array, Y: Array, R: Array, lam: float) -> Array:
    """The best Θ for a fixed X: one ridge regression per user, on the films that they rated."""
    require_penalty(lam)
    users, n = Y.shape[1], X.shape[1]
    Theta = np.zeros((users, n))
    for j in range(users):
        rated = R[:, j] == 1
        X_j, y_j = X[rated], Y[rated, j]
        Theta[j] = np.linalg.solve(X_j.T @ X_j + lam * np.eye(n), X_j.T @ y_j)
    return Theta


def alternate(Y: Array, R: Array, n: int, lam: float, rounds: int = 12) -> tuple[Array, Array]:
    """Alternating least squares: find the best Θ for X and the best X for Θ, in turn."""
    best_Theta, best_X = batched(Y, R, lam), batched(Y.T, R.T, lam)
    X = np.random.default_rng(0).normal(0, 0.1, (len(Y), n))
    for _ in range(rounds):
        X = best_X(best_Theta(X))
    return X, best_Theta(X)


def fit(
    Y: Array,
    R: Array,
    n: int,
    lam: float,
    cost: Cost = cost,
    gradients: Callable[..., tuple[Array, Array]] = gradients,
) -> tuple[Array, Array]:
    """Learn X and Θ together, by 60 steps of L-BFGS from a small random start."""
    films, users = Y.shape

    def unstack(flat: Array) -> tuple[Array, Array]:
        both = flat.reshape(films + users, n)
        return both[:films], both[films:]

    found = minimize(
        lambda flat: cost(*unstack(flat), Y, R, lam),
        lambda flat: np.vstack(gradients(*unstack(flat), Y, R, lam)).ravel(),
        np.random.default_rng(0).normal(0, 0.1, (films + users) * n),
        steps=60,
    )
    return unstack(found)


def predict_for_newcomer(X: Array, mu: Array, stars: dict[int, float], lam: float) -> Array:
    """A rating for every film, for someone who gave these stars to the films in these rows."""
    y, rated = np.zeros((len(X), 1)), np.zeros((len(X), 1), dtype=bool)
    for film, rating in stars.items():
        y[film], rated[film] = rating - mu[film], True
    (theta,) = fit_users(X, y, rated, lam)
    return X @ theta + mu


def require_penalty(lam: float) -> None:
    """Refuse a λ that leaves some of the regressions without a single best answer."""
    if not lam > 0:
        raise CourseError("λ must be above 0, or anyone with few ratings has no single best θ.")


# Below is only speed: the answers of `fit_users`, without its loop.


def batched(Y: Array, R: Array, lam: float) -> Callable[[Array], Array]:
    """`fit_users` as a function of X alone, which solves all the regressions in one call."""
    from scipy.sparse import csr_array

    require_penalty(lam)
    films, users = np.nonzero(R)
    rated = csr_array((np.ones(len(films)), (users, films)), shape=R.T.shape)
    ratings = csr_array((Y[films, users], (users, films)), shape=R.T.shape)

    def solve(X: Array) -> Array:
        n = X.shape[1]
        outer_products = (X[:, :, None] * X[:, None, :]).reshape(len(X), n * n)
        XtX = (rated @ outer_products).reshape(-1, n, n)
        return np.linalg.solve(XtX + lam * np.eye(n), (ratings @ X)[:, :, None])[:, :, 0]

    return solve
