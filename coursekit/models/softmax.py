"""A network whose outputs share one unit of probability among the classes.

With a single matrix in `weights` there is no hidden layer, and this is softmax regression.
"""

from functools import partial

import numpy as np

from coursekit.models import network
from coursekit.models.activations import RELU, Activation
from coursekit.models.types import Array


def softmax(Z: Array) -> Array:
    """eᶻ / Σ eᶻ along each row."""
    powers = np.exp(Z - Z.max(axis=1, keepdims=True))  # at most 1, so they cannot overflow
    return powers / powers.sum(axis=1, keepdims=True)


def cross_entropy(Z: Array, Y: Array) -> float:
    """The mean of −log(the probability of the true class), straight from the logits."""
    shifted = Z - Z.max(axis=1, keepdims=True)
    log_P = shifted - np.log(np.exp(shifted).sum(axis=1, keepdims=True))
    return np.sum(Y * -log_P) / len(Z)


def gradient(
    weights: list[Array], X: Array, Y: Array, lam: float = 0, hidden: Activation = RELU
) -> list[Array]:
    """Backpropagation, from the output δ = P − Y."""
    layers = network.forward_pass(weights, X, hidden)
    return network.backward_pass(weights, layers, softmax(layers[-1]) - Y, hidden, lam)


def predict(weights: list[Array], X: Array, hidden: Activation = RELU) -> Array:
    """For every row of X, the class with the largest logit."""
    return np.argmax(network.forward_pass(weights, X, hidden)[-1], axis=1)


def fit(
    weights: list[Array],
    X: Array,
    y: Array,
    alpha: float,
    epochs: int,
    hidden: Activation = RELU,
    batch_size: int = 50,
) -> list[Array]:
    """The weights after mini-batch descent from these, with no penalty and a fixed shuffle."""
    Y, rng = network.one_hot(y, classes=len(weights[-1])), np.random.default_rng(0)
    slopes = partial(gradient, hidden=hidden)
    for latest in network.descend(slopes, weights, X, Y, 0, alpha, epochs, batch_size, rng):
        weights = latest
    return weights
