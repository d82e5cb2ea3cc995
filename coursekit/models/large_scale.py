"""Logistic regression for many examples: a few at a time, or shared out in partitions."""

import numpy as np

from coursekit.models import logistic
from coursekit.models.types import Array

Examples = tuple[Array, Array]
"""Some rows of X, and their labels."""


def stochastic_epoch(theta: Array, X: Array, y: Array, alpha: float) -> Array:
    """One step for each example, in the order given. Returns every θ, the starting one included."""
    path = [theta]
    for x, label in zip(X, y, strict=True):
        error = logistic.sigmoid(x @ theta) - label
        theta = theta - alpha * error * x
        path.append(theta)
    return np.array(path)


def decaying_epoch(theta: Array, X: Array, y: Array, c1: float, c2: float) -> Array:
    """A stochastic epoch in which step t = 0, 1, … has α = c₁ / (t + c₂)."""
    path = [theta]
    for t, (x, label) in enumerate(zip(X, y, strict=True)):
        error = logistic.sigmoid(x @ theta) - label
        theta = theta - c1 / (t + c2) * error * x
        path.append(theta)
    return np.array(path)


def mini_batches(X: Array, y: Array, b: int, rng: np.random.Generator) -> list[Examples]:
    """Shuffle the examples and split them up b at a time. The last batch takes what is left."""
    order = rng.permutation(len(y))
    groups = [order[start : start + b] for start in range(0, len(y), b)]
    return [(X[rows], y[rows]) for rows in groups]


def mini_batch_epoch(theta: Array, batches: list[Examples], alpha: float) -> Array:
    """One step for each batch. Returns every θ, the starting one included."""
    path = [theta]
    for X_batch, y_batch in batches:
        theta = theta - alpha * logistic.log_loss_gradient(theta, X_batch, y_batch)
        path.append(theta)
    return np.array(path)


def example_costs(thetas: Array, X: Array, y: Array) -> Array:
    """The log loss of each example, when row i of X is judged by row i of thetas."""
    return logistic.losses(np.sum(thetas * X, axis=1), y)


def windowed_cost(costs: Array, window: int) -> Array:
    """The mean of each complete run of `window` costs."""
    complete = len(costs) // window
    return costs[: complete * window].reshape(complete, window).mean(axis=1)


def map_gradient(theta: Array, X: Array, y: Array) -> tuple[Array, int]:
    """One partition's share of the work: Σ (h(x) − y) x over its rows, and how many they are."""
    errors = logistic.sigmoid(X @ theta) - y
    return X.T @ errors, len(y)


def reduce_gradient(results: list[tuple[Array, int]]) -> Array:
    """The batch gradient, from what `map_gradient` returned for each partition."""
    total = np.sum([partial for partial, _ in results], axis=0)
    m = sum(count for _, count in results)
    return total / m


# Below is only speed: the answers of many stochastic epochs, from one pass over X.


def stochastic_race(X: Array, y: Array, alphas: Array) -> tuple[Array, Array]:
    """Many stochastic epochs from θ = 0 at once; run r takes step t with α = alphas[t, r].

    Returns each run's last θ as a row, and its costs before each update as a row.
    """
    Theta, scores = np.zeros((alphas.shape[1], X.shape[1])), np.empty(alphas.shape)
    for t, (x, label) in enumerate(zip(X, y, strict=True)):
        scores[t] = Theta @ x
        Theta -= (alphas[t] * (logistic.sigmoid(scores[t]) - label))[:, None] * x
    return Theta, logistic.losses(scores.T, y)
