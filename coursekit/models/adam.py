"""Adam: descent in which every weight's step is scaled by the usual size of its own slopes."""

from collections.abc import Callable

import numpy as np

from coursekit.models.large_scale import mini_batches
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


class Adam:
    """Adam's memory of one training run: the count of steps, and each matrix's two averages."""

    def __init__(self, weights: list[Array], alpha: float) -> None:
        self.alpha, self.t = alpha, 0
        self.averages = [(np.zeros(Theta.shape), np.zeros(Theta.shape)) for Theta in weights]

    def step(self, weights: list[Array], slopes: list[Array]) -> list[Array]:
        """New weights, one step on from these."""
        self.t += 1
        results = [
            adam_step(Theta, D, mean, square, self.t, self.alpha)
            for Theta, D, (mean, square) in zip(weights, slopes, self.averages, strict=True)
        ]
        self.averages = [(mean, square) for _, mean, square in results]
        return [Theta for Theta, _, _ in results]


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
    for _ in range(epochs):
        for X_batch, Y_batch in mini_batches(X, Y, batch_size, rng):
            weights = adam.step(weights, gradient(weights, X_batch, Y_batch))
    return weights
