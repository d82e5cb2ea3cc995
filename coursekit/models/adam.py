"""The training loop, and Adam, which scales each weight's step by the usual size of its slopes."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from coursekit.models.types import Array


def adam_step(
    theta: Array,
    slope: Array,
    mean: Array,
    square: Array,
    t: int,
    alpha: float,
    beta1: float = 0.9,
    beta2: float = 0.999,
) -> tuple[Array, Array, Array]:
    """θ after step t = 1, 2, …, and the new running averages of the slope and of its square."""
    mean = beta1 * mean + (1 - beta1) * slope
    square = beta2 * square + (1 - beta2) * slope**2
    direction = mean / (1 - beta1**t)  # both averages began at 0, so at first they are too small
    size = np.sqrt(square / (1 - beta2**t))
    return theta - alpha * direction / (size + 1e-8), mean, square


class Optimizer(Protocol):
    def step(self, weights: list[Array], slopes: list[Array]) -> list[Array]: ...


class Adam:
    """Adam's memory of one training run: the count of steps, and each matrix's two averages."""

    def __init__(self, weights: list[Array], alpha: float) -> None:
        self.alpha, self.t = alpha, 0
        self.averages = [(np.zeros(Theta.shape), np.zeros(Theta.shape)) for Theta in weights]

    def __repr__(self) -> str:
        return f"Adam(weights, alpha={self.alpha})"

    def step(self, weights: list[Array], slopes: list[Array]) -> list[Array]:
        """New weights, one step on from these."""
        self.t += 1
        results = [
            adam_step(Theta, D, mean, square, self.t, self.alpha)
            for Theta, D, (mean, square) in zip(weights, slopes, self.averages, strict=True)
        ]
        self.averages = [(mean, square) for _, mean, square in results]
        return [Theta for Theta, _, _ in results]


def train_in_batches(
    gradient: Callable[[list[Array], Array, Array], list[Array]],
    optimizer: Optimizer,
    weights: list[Array],
    X: Array,
    Y: Array,
    epochs: int,
    batch_size: int,
    rng: np.random.Generator,
) -> list[list[Array]]:
    """The starting weights, and then the weights after each epoch."""
    history = [weights]
    for _ in range(epochs):
        order = rng.permutation(len(X))
        for first in range(0, len(X), batch_size):
            rows = order[first : first + batch_size]
            slopes = gradient(weights, X[rows], Y[rows])
            weights = optimizer.step(weights, slopes)
        history.append(weights)
    return history


def fit(
    gradient: Callable[[list[Array], Array, Array], list[Array]],
    weights: list[Array],
    X: Array,
    Y: Array,
    alpha: float,
    epochs: int,
    batch_size: int = 50,
) -> list[Array]:
    """The weights after Adam has gone through the mini-batches, with a fixed shuffle."""
    adam, rng = Adam(weights, alpha), np.random.default_rng(0)
    return train_in_batches(gradient, adam, weights, X, Y, epochs, batch_size, rng)[-1]
