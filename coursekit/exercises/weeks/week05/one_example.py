"""Backpropagation for one example: on single numbers, and then on vectors."""

from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    ONLY_TWO_MATRICES,
    random_network,
    use_sigmoid,
)
from coursekit.inspection import Function
from coursekit.models import network
from coursekit.models.logistic import sigmoid
from coursekit.models.network import forward
from coursekit.models.types import Array

_NO_SECOND_SLOPE = "The output δ is a − y and no more. It already includes the output's g′."
_FLIPPED = "Every sign is flipped. The output δ is the prediction minus the label, a − y."
_TAKES_Z = "You gave `sigmoid_gradient` an activation, but it takes z. From a, g′ is `a * (1 - a)`."


def _weighted_inputs(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([-2.0, 0.0, 2.0]),)
    yield (0.5,)
    yield (rng.normal(0, 3, (3, 4)).round(2),)
    yield (-3,)
    yield (np.array([-1000.0, 1000.0]),)


def _tiny_networks(rng: np.random.Generator) -> Iterator[Case]:
    yield -1.0, 0.5, -2.9, 3.0, 2.0, 1
    for y in (0, 1, 0):
        yield *(rng.uniform(0.3, 1.9, 5) * rng.choice([-1, 1], 5)).round(2).tolist(), y
    yield 1, 2, -1, 3, 0, 0
    yield 0.0, -500.0, 1.0, 2.0, 2.0, 1


def _tiny(
    output: Function = lambda a3, y: a3 - y,
    back: Function = lambda w1, w2, a2, a3: w2 * a2 * (1 - a2),
    slopes: Function = lambda d2, d3, x, a2: [d2, d2 * x, d3, d3 * a2],
) -> Function:
    """The tiny network's backpropagation with one of its steps replaced."""

    def run(b1: float, w1: float, b2: float, w2: float, x: float, y: float) -> Array:
        a2 = sigmoid(b1 + w1 * x)
        a3 = sigmoid(b2 + w2 * a2)
        delta3 = output(a3, y)
        return np.array(slopes(delta3 * back(w1, w2, a2, a3), delta3, x, a2))

    return run


def _examples(rng: np.random.Generator) -> Iterator[Case]:
    first, second = np.array([[-2.0, 1.0]]), np.array([[-1.0, 2.0], [1.0, 2.0]])
    yield [first, second], np.array([2.0]), np.array([1.0, 0.0])
    for sizes in ([2, 2, 2], [3, 4, 2], [3, 4], [4, 5, 3, 4, 3]):
        weights, (x,) = random_network(rng, sizes, 1)
        yield weights, x, np.eye(sizes[-1])[rng.integers(sizes[-1])]
    yield [first, 1000 * second], np.array([0.0]), np.array([1.0, 0.0])


def _vectors(
    output: Function = lambda h, y: h - y,
    back: Function = lambda Theta, delta, a: Theta[:, 1:].T @ delta * a * (1 - a),
    slopes: Function = lambda delta, a: np.outer(delta, np.append(1, a)),
) -> Function:
    """One example's backpropagation with one of its steps replaced."""

    def run(weights: list[Array], x: Array, y: Array) -> list[Array]:
        *layers, h = (A[0] for A in forward(weights, x[None]))
        delta, found = output(h, y), []
        for Theta, a in zip(weights[::-1], layers[::-1], strict=True):
            found.append(slopes(delta, a))
            if len(found) < len(weights):
                delta = back(Theta, delta, a)
        return found[::-1]

    return run


EXERCISES = (
    Exercise(
        "sigmoid_gradient",
        network.sigmoid_gradient,
        _weighted_inputs,
        hints=(
            "The argument is z. Compute the activation, `a = sigmoid(z)`, first.",
            "The slope is a times (1 − a). At z = 0 that should give 0.25.",
        ),
        on_overflow=use_sigmoid(),
        mistakes=(
            Mistake(
                "That is z(1 − z). The formula needs the activation g(z) in both places.",
                lambda z: z * (1 - z),
            ),
            Mistake(
                "`1 - g(z)` needs parentheses, or the product comes first.",
                lambda z: 0 * sigmoid(z),
            ),
            Mistake(
                "The second factor is 1 − g(z), not g(1 − z).",
                lambda z: sigmoid(z) * sigmoid(1 - z),
            ),
        ),
    ),
    Exercise(
        "tiny_gradient",
        network.tiny_gradient,
        _tiny_networks,
        hints=(
            "Forward, in four lines: `z2 = b1 + w1 * x`, `a2 = sigmoid(z2)`, and then `z3` and "
            "`a3` in the same way from `a2`.",
            "Backward: `delta3` is `a3 - y`. To get `delta2`, multiply it by `w2`, and by the "
            "slope of the sigmoid at `z2`.",
            "A bias's slope is its unit's δ. A weight's slope is that δ times the weight's input: "
            "`x` for `w1`, and `a2` for `w2`.",
        ),
        on_overflow=use_sigmoid(),
        mistakes=(
            Mistake(_FLIPPED, _tiny(output=lambda a3, y: y - a3)),
            Mistake(_NO_SECOND_SLOPE, _tiny(output=lambda a3, y: (a3 - y) * a3 * (1 - a3))),
            Mistake(
                "The hidden δ is missing the slope of the sigmoid, `a2 * (1 - a2)`.",
                _tiny(back=lambda w1, w2, a2, a3: w2),
            ),
            Mistake(
                "The hidden δ needs the factor `w2`, the weight between the two units.",
                _tiny(back=lambda w1, w2, a2, a3: a2 * (1 - a2)),
                _tiny(back=lambda w1, w2, a2, a3: w1 * a2 * (1 - a2)),
            ),
            Mistake(
                "The hidden δ needs the hidden unit's own g′. You used the output unit's.",
                _tiny(back=lambda w1, w2, a2, a3: w2 * a3 * (1 - a3)),
            ),
            Mistake(_TAKES_Z, _tiny(back=lambda w1, w2, a2, a3: w2 * network.sigmoid_gradient(a2))),
            Mistake(
                "A weight's slope is δ times that weight's own input: `x` for `w1`, `a2` for `w2`.",
                _tiny(slopes=lambda d2, d3, x, a2: [d2, d2 * x, d3, d3 * x]),
                _tiny(slopes=lambda d2, d3, x, a2: [d2, d2 * a2, d3, d3 * a2]),
            ),
            Mistake(
                "The four slopes are right, but their order must be b1, w1, b2, w2.",
                _tiny(slopes=lambda d2, d3, x, a2: [d2 * x, d2, d3 * a2, d3]),
                _tiny(slopes=lambda d2, d3, x, a2: [d3, d3 * a2, d2, d2 * x]),
            ),
        ),
    ),
    Exercise(
        "example_gradient",
        network.example_gradient,
        _examples,
        hints=(
            "Forward: start with `activations = [x]`. For each `Theta`, append "
            "`sigmoid(Theta @ np.append(1, activations[-1]))`.",
            "Set `delta = activations[-1] - y`, and loop with `for layer in "
            "reversed(range(len(weights)))`. Use `weights[layer]` and `activations[layer]`.",
            "In the loop, first append `np.outer(delta, np.append(1, a))` to your list. Then step "
            "back: `delta = (Theta[:, 1:].T @ delta) * a * (1 - a)`. Return the list reversed.",
        ),
        on_overflow=use_sigmoid(),
        mistakes=(
            Mistake(_FLIPPED, _vectors(output=lambda h, y: y - h)),
            Mistake(_NO_SECOND_SLOPE, _vectors(output=lambda h, y: (h - y) * h * (1 - h))),
            Mistake(
                "The hidden δ is missing its factor g′, which is `a * (1 - a)`.",
                _vectors(back=lambda Theta, delta, a: Theta[:, 1:].T @ delta),
            ),
            Mistake(
                _TAKES_Z,
                _vectors(back=lambda T, delta, a: T[:, 1:].T @ delta * network.sigmoid_gradient(a)),
            ),
            Mistake(
                "Column 0 of Θ is still there when you step back. It belongs to the bias unit, "
                "which has no δ, so use `Theta[:, 1:]`.",
                _vectors(back=lambda Theta, delta, a: Theta.T @ delta * a * (1 - a)),
            ),
            Mistake(
                "The biases get no slopes, so each matrix lacks a column. In `np.outer`, put a 1 "
                "in front of the activations with `np.append(1, a)`.",
                _vectors(slopes=np.outer),
            ),
            Mistake(
                "Each matrix is transposed. δ gives the rows, so it comes first in `np.outer`.",
                _vectors(slopes=lambda delta, a: np.outer(np.append(1, a), delta)),
            ),
            Mistake(
                "Your list is backward. The slopes for `weights[0]` come first.",
                lambda *example: network.example_gradient(*example)[::-1],
            ),
            ONLY_TWO_MATRICES,
        ),
    ),
)
