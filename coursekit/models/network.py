"""A neural network.

`weights` is a list with one matrix Θ per layer after the input: a row for each of that layer's
units, and a column for each of its inputs, the bias first. X has no column of ones. Y is one-hot.

`forward_pass` and `backward_pass` take any hidden activation and leave the loss to the caller.
`forward`, `cost` and `gradient` spell out the case of sigmoid units throughout, as weeks 4 and 5
teach it.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from coursekit.models.activations import Activation
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array


def weight_shapes(sizes: Sequence[int]) -> list[tuple[int, int]]:
    """The shape of each Θ, for layers of these sizes from the input to the output."""
    return [(units, inputs + 1) for inputs, units in pairwise(sizes)]


def initialize(sizes: Sequence[int], epsilon: float, rng: np.random.Generator) -> list[Array]:
    """Weights drawn evenly from [−ε, ε], so that no two units start out alike."""
    return [rng.uniform(-epsilon, epsilon, shape) for shape in weight_shapes(sizes)]


def initialize_scaled(sizes: Sequence[int], rng: np.random.Generator) -> list[Array]:
    """Each layer gets its own ε = √(6 / inputs), so that ReLU activations keep their size."""
    return [initialize(pair, np.sqrt(6 / pair[0]), rng)[0] for pair in pairwise(sizes)]


def unroll(weights: list[Array]) -> Array:
    """Every weight in one long vector, matrix after matrix and row after row."""
    return np.concatenate([Theta.ravel() for Theta in weights])


def roll(theta: Array, sizes: Sequence[int]) -> list[Array]:
    """The matrices that `unroll` made this vector from."""
    shapes = weight_shapes(sizes)
    ends = np.cumsum([rows * columns for rows, columns in shapes])
    pieces = np.split(theta, ends[:-1])
    return [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=True)]


def one_hot(y: Array, classes: int) -> Array:
    """A row for each label, with a 1 in that label's column and 0 in the others."""
    return (y[:, None] == np.arange(classes)).astype(float)


def xnor_weights() -> list[Array]:
    """A network that says 1 when its two inputs are equal: (both) OR (neither)."""
    both = [-30.0, 20.0, 20.0]
    neither = [10.0, -20.0, -20.0]
    either = [-10.0, 20.0, 20.0]
    return [np.array([both, neither]), np.array([either])]


def network_output(weights: list[Array], x: Array) -> Array:
    """The activations of the output layer, for the one example x."""
    a = x
    for Theta in weights:
        z = Theta @ np.append(1, a)
        a = sigmoid(z)
    return a


def forward(weights: list[Array], X: Array) -> list[Array]:
    """The activations of every layer, from X itself to the output, without the bias units."""
    activations = [X]
    for Theta in weights:
        activations.append(sigmoid(add_ones(activations[-1]) @ Theta.T))
    return activations


def predict(weights: list[Array], X: Array) -> Array:
    """For every row of X, the output unit that is the most active."""
    return np.argmax(forward(weights, X)[-1], axis=1)


def cost(weights: list[Array], X: Array, Y: Array, lam: float = 0) -> float:
    """The cross-entropy summed over the outputs, plus λ/2m · Σ Θ² without the bias columns."""
    m = len(X)
    Z = add_ones(forward(weights[:-1], X)[-1]) @ weights[-1].T
    losses = Y * np.logaddexp(0, -Z) + (1 - Y) * np.logaddexp(0, Z)
    penalty = sum(np.sum(Theta[:, 1:] ** 2) for Theta in weights)
    return np.sum(losses) / m + lam / (2 * m) * penalty


def sigmoid_gradient(z: Array | float) -> Array:
    """g′(z) = g(z) · (1 − g(z)), the slope of the sigmoid."""
    a = sigmoid(z)
    return a * (1 - a)


def tiny_gradient(b1: float, w1: float, b2: float, w2: float, x: float, y: float) -> Array:
    """Backpropagation with one unit in each layer: the slopes for b1, w1, b2 and w2."""
    z2 = b1 + w1 * x
    a2 = sigmoid(z2)
    z3 = b2 + w2 * a2
    a3 = sigmoid(z3)

    delta3 = a3 - y
    delta2 = delta3 * w2 * sigmoid_gradient(z2)
    return np.array([delta2, delta2 * x, delta3, delta3 * a2])


def example_gradient(weights: list[Array], x: Array, y: Array) -> list[Array]:
    """Backpropagation for one example: the slope of its loss for every weight."""
    activations = [x]
    for Theta in weights:
        activations.append(sigmoid(Theta @ np.append(1, activations[-1])))

    delta = activations[-1] - y
    slopes = []
    for layer in reversed(range(len(weights))):
        Theta, a = weights[layer], activations[layer]
        slopes.append(np.outer(delta, np.append(1, a)))
        if layer > 0:
            delta = (Theta[:, 1:].T @ delta) * a * (1 - a)
    return slopes[::-1]


def gradient_by_example(weights: list[Array], X: Array, Y: Array, lam: float = 0) -> list[Array]:
    """The same as `gradient`, slowly: add up the examples' slopes, then the penalty's."""
    totals = [np.zeros(Theta.shape) for Theta in weights]
    for x, y in zip(X, Y, strict=True):
        for total, slopes in zip(totals, example_gradient(weights, x, y), strict=True):
            total += slopes
    for total, Theta in zip(totals, weights, strict=True):
        total[:, 1:] += lam * Theta[:, 1:]
    return [total / len(X) for total in totals]


def gradient(weights: list[Array], X: Array, Y: Array, lam: float = 0) -> list[Array]:
    """Backpropagation: the slope of the cost for every weight, in the shapes of `weights`."""
    m = len(X)
    activations = forward(weights, X)
    delta = activations[-1] - Y
    slopes = []
    for layer in reversed(range(len(weights))):
        Theta, A = weights[layer], activations[layer]
        D = delta.T @ add_ones(A) / m
        D[:, 1:] += lam / m * Theta[:, 1:]
        slopes.append(D)
        if layer > 0:
            delta = (delta @ Theta[:, 1:]) * A * (1 - A)
    return slopes[::-1]


def forward_pass(weights: list[Array], X: Array, hidden: Activation) -> list[Array]:
    """X, the activations of each hidden layer, and last the logits Z, left as they are."""
    layers = [X]
    for Theta in weights[:-1]:
        layers.append(hidden.g(add_ones(layers[-1]) @ Theta.T))
    return [*layers, add_ones(layers[-1]) @ weights[-1].T]


def backward_pass(
    weights: list[Array], layers: list[Array], delta: Array, hidden: Activation, lam: float = 0
) -> list[Array]:
    """The slopes of the mean loss plus the penalty, from each example's δ = ∂loss/∂Z."""
    m = len(delta)
    slopes = []
    for layer in reversed(range(len(weights))):
        Theta, A = weights[layer], layers[layer]
        D = delta.T @ add_ones(A) / m
        if lam != 0:
            D[:, 1:] += lam / m * Theta[:, 1:]
        slopes.append(D)
        if layer > 0:
            delta = (delta @ Theta[:, 1:]) * hidden.slope(A)
    return slopes[::-1]


def penalty(weights: list[Array], lam: float, m: int) -> float:
    """λ/2m · Σ Θ² without the bias columns."""
    return lam / (2 * m) * sum(np.sum(Theta[:, 1:] ** 2) for Theta in weights)


def descend(
    gradient: Callable[[list[Array], Array, Array, float], list[Array]],
    weights: list[Array],
    X: Array,
    Y: Array,
    lam: float,
    alpha: float,
    epochs: int,
    batch_size: int,
    rng: np.random.Generator,
) -> Iterator[list[Array]]:
    """Descend on a few examples at a time, and yield the weights after each pass through X."""
    m = len(X)
    for _ in range(epochs):
        for batch in np.array_split(rng.permutation(m), max(1, m // batch_size)):
            share = lam * len(batch) / m  # so that the penalty's slope is still λ/m · Θ
            slopes = gradient(weights, X[batch], Y[batch], share)
            weights = [Theta - alpha * D for Theta, D in zip(weights, slopes, strict=True)]
        yield weights


def train(
    weights: list[Array],
    X: Array,
    Y: Array,
    lam: float,
    alpha: float,
    epochs: int,
    batch_size: int,
    rng: np.random.Generator,
) -> Iterator[list[Array]]:
    """`descend`, with the slopes from backpropagation."""
    return descend(gradient, weights, X, Y, lam, alpha, epochs, batch_size, rng)
