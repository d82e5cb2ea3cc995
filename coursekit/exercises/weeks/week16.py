"""Automatic differentiation, convolution, pooling and dropout."""

from collections.abc import Iterator, Sequence
from numbers import Real
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.inspection import Function
from coursekit.models.activations import relu
from coursekit.models.convolution import convolve, max_pool
from coursekit.models.deep import dropout, matmul_backward
from coursekit.models.scalar import Value, add, backward, multiply, topological_order
from coursekit.models.types import Array

_NO_VALUE = "Return a `Value`, made as `Value(number, inputs)`."


def _pairs(rng: np.random.Generator) -> Iterator[Case]:
    yield Value(3), Value(5)
    yield Value(int(rng.integers(1, 99)) / 8), add(Value(-4), Value(0.5))
    yield Value(0), Value(-2)
    yield (Value(4),) * 2


def _records_as(operation: Function, advice: str) -> Function:
    def objection(answer: Any, a: Value, b: Value) -> str | None:
        right = operation(a, b)
        if not isinstance(answer, Value):
            return _NO_VALUE
        if not (isinstance(answer.number, Real) and np.isclose(answer.number, right.number)):
            return f"The number should be {right.number}. Use `a.number` and `b.number`."
        match answer.inputs:
            case [[Value(), Real()], [Value(), Real()]]:
                pairs = [tuple(pair) for pair in answer.inputs]
            case _:
                return "`inputs` must be a list of two pairs. Each is a `Value` and a plain number."
        if {source for source, _ in pairs} != {a, b}:
            return "Record `a` and `b` themselves. A new `Value` is not part of their graph."
        return None if set(pairs) == set(right.inputs) else advice

    return objection


def _graphs(rng: np.random.Generator) -> Iterator[Case]:
    """First with one path to each weight, and then with several."""
    a, b = Value(3), Value(2)
    c = multiply(a, b)
    yield c, (a, b)
    yield multiply(c, Value(0.5)), (b, a)
    yield multiply(a, a), (a,)
    yield multiply(add(c, a), c), (a, b)
    yield multiply(c, add(a, add(b, c))), (a, b, c)
    values = [Value(number) for number in rng.integers(1, 9, 3) / 4]
    for operation in (multiply, add, add) * 3:
        values.append(operation(values[rng.integers(len(values))], values[-1]))
    yield values[-1], (values[2], values[3])
    twin = Value(3)
    yield add(multiply(a, b), twin), (twin, a)
    yield a, (a,)


def _order_objection(answer: Any, loss: Value) -> str | None:
    if not isinstance(answer, list | tuple) or not all(isinstance(v, Value) for v in answer):
        return "Return a list of the Values themselves, not their numbers or their pairs."
    if len(set(answer)) < len(answer):
        return "A Value is in your list twice. Skip one that is already there."
    if set(answer) != set(topological_order(loss)):
        return "List every Value of this graph and no other: the loss, its inputs, and so on."
    for place, value in enumerate(answer):
        if any(source in answer[place:] for source, _ in value.inputs):
            return "A Value comes before one of its inputs. Append it only after visiting them."
    return None


def _backward_with(update: Function, direction: int = -1) -> Function:
    """`update` takes the source's slope so far, the value's slope, and the local derivative."""

    def walk(loss: Value, weights: Sequence[Value]) -> Array:
        slopes = {loss: 1.0}
        for value in topological_order(loss)[::direction]:
            for source, local in value.inputs:
                slopes[source] = update(slopes.get(source, 0), slopes.get(value, 0), local)
        return np.array([slopes[weight] for weight in weights])

    return walk


def _products(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[1.0, 2], [3, 4]]), np.array([[0.5, 1], [0, 2]]), np.array([[1.0, 0], [2, -1]])
    yield rng.normal(size=(3, 2)).round(1), np.arange(8.0).reshape(2, 4), rng.normal(size=(3, 4))
    yield rng.normal(size=(1, 3)).round(1), rng.normal(size=(3, 1)).round(1), np.array([[0.5]])


def _filtered(rng: np.random.Generator) -> Iterator[Case]:
    yield np.arange(9.0).reshape(3, 3) ** 2, np.array([[1.0, 2], [0, -1]])
    yield rng.integers(0, 9, (4, 6)).astype(float), rng.normal(size=(3, 3)).round(1)
    yield rng.random((5, 4)).round(1), np.array([[-1.0, 0, 1]])
    yield rng.random((3, 2)).round(1), rng.normal(size=(3, 2)).round(1)


def _each_window(score: Function) -> Function:
    """Convolution with another way to score a window."""

    def slide(image: Array, weights: Array) -> Array:
        windows = np.lib.stride_tricks.sliding_window_view(image, weights.shape)
        return np.array([[score(window, weights) for window in row] for row in windows])

    return slide


def _maps(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[1.0, 5, 2, 0], [3, 4, 8, 6]]), 2
    yield rng.normal(size=(6, 4)).round(1), 2
    yield -1 - rng.random((3, 6)).round(1), 3
    yield rng.random((4, 4)).round(1), 4


def _activations(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[1.0, 2, 3, 4], [5, 6, 7, 8]]), 0.2, rng
    yield rng.uniform(1, 2, (100, 40)), 0.25, rng
    yield rng.uniform(-2, -1, (60, 70)), 0.8, rng
    yield np.array([[0.0, 1.5]]), 0.0, rng


def _dropout_objection(answer: Array, A: Array, rate: float, _: object) -> str | None:
    kept = answer != 0
    if not np.allclose(answer[kept], A[kept] / (1 - rate)) or (rate == 0 and np.any(answer != A)):
        return "Each entry must become 0, or be divided by `1 - rate`."
    if A.size > 1000 and ((kept == kept[0]).all() or (kept[:, 0] == kept.T).all()):
        return "Each entry needs its own random number. Use `rng.random(A.shape)`."
    if A.size > 1000 and abs(1 - kept.mean() - rate) > 0.05:
        return f"You drop {1 - kept.mean():.0%} of the entries. `rate` is the share to drop."
    return None


EXERCISES = (
    Exercise(
        "add",
        add,
        _pairs,
        hints=(
            "The new number is `a.number + b.number`. Both local derivatives are 1.",
            "Return `Value(the sum, [(a, 1), (b, 1)])`.",
        ),
        mistakes=(Mistake(_NO_VALUE, lambda a, b: a.number + b.number),),
        objection=_records_as(add, "Both local derivatives of a sum are 1."),
        any_form=True,
    ),
    Exercise(
        "multiply",
        multiply,
        _pairs,
        hints=(
            "If a rises by 0.01, then a × b rises by 0.01 × b.",
            "So the pair for `a` is `(a, b.number)`. The pair for `b` is made in the same way.",
        ),
        mistakes=(Mistake(_NO_VALUE, lambda a, b: a.number * b.number),),
        objection=_records_as(multiply, "Each input's local derivative is the other's number."),
        any_form=True,
    ),
    Exercise(
        "topological_order",
        topological_order,
        lambda rng: ((loss,) for loss, _ in _graphs(rng)),
        hints=(
            "Start with `order = []`. Below it, still inside the function, define `visit(value)`.",
            "`visit` acts only `if value not in order`. It loops `for source, _ in value.inputs` "
            "and calls `visit(source)`. After that loop, it appends `value`.",
            "Finish with `visit(loss)` and `return order`.",
        ),
        objection=_order_objection,
        any_form=True,
    ),
    Exercise(
        "backward",
        backward,
        _graphs,
        hints=(
            "Let `order = topological_order(loss)` and `slopes = {value: 0 for value in order}`. "
            "Then set `slopes[loss] = 1`.",
            "Loop `for value in reversed(order)`, and inside that "
            "`for source, local_derivative in value.inputs`.",
            "Add `slopes[value] * local_derivative` to `slopes[source]`. At the end, make an array "
            "of `slopes[weight]` for each weight.",
        ),
        mistakes=(
            Mistake(
                "A Value that is used twice must receive both slopes. Use `+=`, not `=`.",
                _backward_with(lambda old, slope, local: slope * local),
            ),
            Mistake(
                "Multiply the local derivative by the slope of the Value that you are at.",
                _backward_with(lambda old, slope, local: old + local),
            ),
            Mistake(
                "You go through the list from its start. Begin at the loss, with `reversed`.",
                _backward_with(lambda old, slope, local: old + slope * local, direction=1),
            ),
            Mistake(
                "All your slopes are 0. The slope of the loss for itself must start at 1.",
                lambda loss, weights: np.zeros(len(weights)),
            ),
        ),
    ),
    Exercise(
        "matmul_backward",
        matmul_backward,
        _products,
        hints=(
            "The slopes for A must have A's shape, (m, n). S is (m, k), and `B.T` is (k, n).",
            "The slopes for B must be (n, k), which is the shape of `A.T @ S`. Return both.",
        ),
        mistakes=(
            Mistake(
                "A `.T` is missing. Each slope must have the shape of its own matrix.",
                lambda A, B, S: (S @ B, A.T @ S),
                lambda A, B, S: (S @ B.T, A @ S),
                lambda A, B, S: (S @ B, A @ S),
            ),
        ),
    ),
    Exercise(
        "convolve",
        convolve,
        _filtered,
        hints=(
            "A filter of `height` rows fits in `H - height + 1` places going down, and likewise "
            "across. Start from `np.zeros` of that shape.",
            "Loop over `top` and `left`. The window there is "
            "`image[top:top + height, left:left + width]`.",
            "Its score is `np.sum(weights * window)`.",
        ),
        mistakes=(
            Mistake(
                "Your filter is turned upside down and back to front, as SciPy's `convolve2d` "
                "turns it. Networks lay it on the window just as it is.",
                lambda image, weights: convolve(image, weights[::-1, ::-1]),
            ),
            Mistake(
                "The last row and column of positions are missing. A filter of 3 fits into 14 "
                "pixels in 14 − 3 + 1 places.",
                lambda image, weights: convolve(image, weights)[:-1, :-1],
            ),
            Mistake(
                "The scores are right, but in one long row. Lay them out as the windows are.",
                lambda image, weights: convolve(image, weights).ravel(),
            ),
            Mistake(
                "Add up the products in a window, and do not average them.",
                _each_window(lambda window, weights: np.mean(window * weights)),
            ),
            Mistake(
                "That is a matrix product. Each pixel meets only the weight that lies on it, so "
                "use `*`.",
                _each_window(lambda window, weights: np.sum(window @ weights)),
                _each_window(lambda window, weights: np.sum(weights @ window)),
            ),
            Mistake(
                "Keep the negative scores. ReLU is a step of its own, which comes afterward.",
                lambda image, weights: relu(convolve(image, weights)),
            ),
        ),
    ),
    Exercise(
        "max_pool",
        max_pool,
        _maps,
        hints=(
            "The result has `H // size` rows and `W // size` columns. Loop over both.",
            "The block for row r and column c is "
            "`image[r * size:(r + 1) * size, c * size:(c + 1) * size]`. Take its `np.max`.",
        ),
        mistakes=(
            Mistake(
                "Your blocks start one pixel apart. Block r starts at row `r * size`, and "
                "likewise across.",
                lambda image, size: _each_window(lambda window, _: window.max())(
                    image, np.ones((size, size))
                )[: len(image) // size, : image.shape[1] // size],
            ),
            Mistake(
                "If all of a block is negative, so is its maximum. Do not start from 0.",
                lambda image, size: relu(max_pool(image, size)),
            ),
        ),
    ),
    Exercise(
        "dropout",
        dropout,
        _activations,
        hints=(
            "`kept = rng.random(A.shape) >= rate` is True for each entry that stays.",
            "True counts as 1 and False as 0. So multiply `A` by `kept`, and divide by `1 - rate`.",
        ),
        objection=_dropout_objection,
    ),
)
