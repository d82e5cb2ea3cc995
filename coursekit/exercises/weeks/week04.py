"""Neural networks: their shapes, and forward propagation."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    ONLY_THREE_SIZES,
    ONLY_TWO_MATRICES,
    not_a_best_choice,
    random_network,
    use_sigmoid,
)
from coursekit.inspection import Function
from coursekit.models import network
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.network import forward, network_output
from coursekit.models.types import Array


def _xnor_objection(weights: list[Array]) -> str | None:
    corners, wanted = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([1, 0, 0, 1])
    h = forward(weights, corners)[-1][:, 0]
    if np.all(np.abs(h - wanted) <= 0.1):
        return None
    table = f"For (0, 0), (0, 1), (1, 0) and (1, 1) it gives {', '.join(f'{v:.2f}' for v in h)}."
    if np.all(np.sign(h - 0.5) == 2 * wanted - 1):
        return f"The logic is right, but not within 0.1: use larger weights. {table}"
    if np.all(np.sign(h - 0.5) == 1 - 2 * wanted):
        return f"That is XOR, the opposite of XNOR. Reverse the output unit's signs. {table}"
    return f"The network should give 1, 0, 0, 1. Each row starts with its bias. {table}"


def _sizes(rng: np.random.Generator) -> Iterator[Case]:
    for sizes in ([2, 4, 1], [3, 1], [784, 25, 10], [5, 5, 7, 2, 3]):
        yield (sizes,)


def _networks(rng: np.random.Generator) -> Iterator[Case]:
    first = np.array([[1.0, -1.0], [-2.0, 2.0]])
    second = np.array([[-1.0, 4.0, 0.0], [0.0, -1.0, 3.0]])
    yield [first, second], np.array([[1.0], [0.0], [3.0]])
    for sizes, m in (([2, 3, 4], 1), ([3, 4], 6), ([4, 6, 5, 3], 30), ([5, 9, 6], 30)):
        yield random_network(rng, sizes, m)
    yield [1000 * first, second], np.array([[-1.0], [2.0]])
    yield random_network(rng, [2, 3, 1], 1)[0], np.array([[0.0, 0.0], [255.0, 1.0]])
    yield [first, np.zeros((2, 3))], np.array([[0.5]])  # the outputs tie


def _single_examples(rng: np.random.Generator) -> Iterator[Case]:
    yield [np.array([[-5.0, 2, 3], [1, -3, 4]]), np.array([[-1.0, 3, -2]])], np.array([2.0, 1.0])
    for weights, X in _networks(rng):
        yield weights, X[-1]


def _output_with(layer: Function) -> Function:
    return lambda weights, x: _forward_with(layer)(weights, x)[-1]


def _forward_with(layer: Function) -> Function:
    def run(weights: list[Array], X: Array) -> list[Array]:
        activations = [X]
        for Theta in weights:
            activations.append(layer(activations[-1], Theta))
        return activations

    return run


EXERCISES = (
    Exercise(
        "xnor_weights",
        network.xnor_weights,
        lambda rng: [()],
        hints=(
            "The inputs are equal when both are 1, or when neither is. Give each of those two "
            "cases a hidden unit.",
            "The rows of `Theta1` are the weights of AND and of NOR from section 2.",
            "The output unit should be on if either hidden unit is, so `Theta2` is OR. "
            "It is a matrix of one row, which takes two pairs of brackets.",
        ),
        objection=_xnor_objection,
    ),
    Exercise(
        "network_output",
        network_output,
        _single_examples,
        hints=(
            "Start with `a = x`. Loop with `for Theta in weights:`, and replace `a` each time.",
            "Inside the loop, the weighted inputs are `Theta @ np.append(1, a)`.",
            "The new `a` is the sigmoid of those. Return `a` after the loop has ended.",
        ),
        on_overflow=use_sigmoid(),
        mistakes=(
            Mistake(
                "Those are the logits. The output layer applies the sigmoid too.",
                lambda w, x: w[-1] @ np.append(1, network_output(w[:-1], x)),
            ),
            Mistake(
                "The sigmoid is missing. Apply it in every layer, inside the loop.",
                _output_with(lambda a, Theta: Theta @ np.append(1, a)),
                lambda w, x: sigmoid(_output_with(lambda a, T: T @ np.append(1, a))(w, x)),
            ),
            Mistake(
                "You stopped after the first matrix. Put `return` after the loop, not inside it.",
                lambda w, x: network_output(w[:1], x),
            ),
            Mistake(
                "Every layer reads x. Only the first should: each reads the layer before it.",
                lambda w, x: [network_output([Theta], x) for Theta in w][-1],
            ),
            Mistake(
                "The bias unit's 1 is missing. Put it in front of the activations in every layer.",
                _output_with(lambda a, Theta: sigmoid(Theta[:, 1:] @ a)),
                _output_with(lambda a, Theta: sigmoid(Theta @ a)),
            ),
            Mistake(
                "The 1 is on the wrong side. The bias is column 0 of Θ, so the 1 goes in front.",
                _output_with(lambda a, Theta: sigmoid(Theta @ np.append(a, 1))),
            ),
            ONLY_TWO_MATRICES,
        ),
    ),
    Exercise(
        "weight_shapes",
        network.weight_shapes,
        _sizes,
        hints=(
            "There is one matrix for each pair of neighboring layers, `sizes[j]` and "
            "`sizes[j + 1]`.",
            "A row for each unit that receives; a column for each unit that sends, plus one.",
        ),
        mistakes=(
            Mistake(
                "The bias column is missing: each unit has one more weight than it has inputs.",
                lambda sizes: [(after, before) for before, after in pairwise(sizes)],
            ),
            Mistake(
                "Rows and columns are swapped. Each unit of the later layer gets a row.",
                lambda sizes: [(before + 1, after) for before, after in pairwise(sizes)],
                lambda sizes: [(before, after + 1) for before, after in pairwise(sizes)],
            ),
            Mistake(
                "A bias unit gets no row, because nothing flows into it. Only the columns gain 1.",
                lambda sizes: [(after + 1, before + 1) for before, after in pairwise(sizes)],
                lambda sizes: [(after + 1, before) for before, after in pairwise(sizes)],
            ),
            ONLY_THREE_SIZES,
        ),
    ),
    Exercise(
        "forward_propagate",
        forward,
        _networks,
        hints=(
            "Start with the list `[X]`, and append one array for each `Theta` in `weights`.",
            "Each layer reads the one before it, which is `activations[-1]`.",
            "The new layer is `sigmoid(add_ones(activations[-1]) @ Theta.T)`.",
        ),
        on_overflow=use_sigmoid(),
        mistakes=(
            Mistake(
                "That is only the output. Return a list of every layer, starting with X.",
                lambda weights, X: forward(weights, X)[-1],
            ),
            Mistake(
                "The input layer is missing: the list starts with X itself.",
                lambda weights, X: forward(weights, X)[1:],
            ),
            Mistake(
                "The ones are in your list. Add them for the product, but store each layer "
                "without them.",
                lambda w, X: [*map(add_ones, forward(w, X)[:-1]), forward(w, X)[-1]],
                lambda w, X: [X, *map(add_ones, forward(w, X)[1:-1]), forward(w, X)[-1]],
            ),
            Mistake(
                "Every layer reads X. Only the first should: each reads the layer before it.",
                lambda weights, X: [X, *(sigmoid(add_ones(X) @ Theta.T) for Theta in weights)],
            ),
            Mistake(
                "`np.append` flattens a matrix into one long vector. `add_ones` gives each row "
                "its own 1.",
                _forward_with(lambda A, Theta: sigmoid(np.append(1, A) @ Theta.T)),
                _forward_with(lambda A, Theta: sigmoid(Theta @ np.append(1, A))),
            ),
            Mistake(
                "The sigmoid is missing: every layer passes its weighted inputs through g.",
                _forward_with(lambda A, Theta: add_ones(A) @ Theta.T),
            ),
            Mistake(
                "The bias does nothing in your network. A bias unit outputs 1, not 0.",
                _forward_with(lambda A, Theta: sigmoid(A @ Theta[:, 1:].T)),
            ),
            Mistake(
                "The ones are on the wrong side. The bias is column 0 of Θ, so they go in front.",
                _forward_with(lambda A, T: sigmoid(A @ T[:, :-1].T + T[:, -1])),
            ),
            ONLY_TWO_MATRICES,
        ),
    ),
    Exercise(
        "network_predict",
        network.predict,
        _networks,
        objection=lambda classes, weights, X: not_a_best_choice(
            classes, forward(weights, X)[-1], "class", "has a larger output"
        ),
        hints=(
            "The output layer is the last item of what `forward_propagate` returns.",
            "It has a row for each example. `np.argmax` with `axis=1` finds each row's largest.",
        ),
        on_overflow=use_sigmoid(),
        mistakes=(
            Mistake(
                "`forward_propagate` gives a list of all the layers. The output is its last item, "
                "`[-1]`, however many there are.",
                lambda weights, X: np.argmax(forward(weights, X), axis=1),
                lambda weights, X: np.argmax(forward(weights, X)[2], axis=1),
            ),
            Mistake(
                "You picked the best example for each class. Use the other axis.",
                lambda weights, X: np.argmax(forward(weights, X)[-1], axis=0),
            ),
            Mistake(
                "Without an `axis`, `argmax` searches the whole table and gives one position.",
                lambda weights, X: np.argmax(forward(weights, X)[-1]),
            ),
            Mistake(
                "That is the largest output. The class is its position: `argmax`, not `max`.",
                lambda weights, X: np.max(forward(weights, X)[-1], axis=1),
            ),
            Mistake(
                "Several outputs may be above one half, or none. Compare them with no threshold.",
                lambda weights, X: np.argmax(forward(weights, X)[-1] >= 0.5, axis=1),
                lambda weights, X: np.argmax(forward(weights, X)[-1] > 0.5, axis=1),
            ),
            ONLY_TWO_MATRICES,
        ),
    ),
)
