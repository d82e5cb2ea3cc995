"""Stochastic and mini-batch descent, monitoring, and map-reduce."""

from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    logistic_examples,
    use_sigmoid,
)
from coursekit.inspection import Function
from coursekit.models import large_scale, logistic
from coursekit.models.features import add_ones
from coursekit.models.large_scale import Examples, map_gradient, stochastic_epoch
from coursekit.models.logistic import sigmoid
from coursekit.models.optimize import gradient_descent
from coursekit.models.types import Array


def _examples(rng: np.random.Generator) -> Iterator[Case]:
    yield np.zeros(2), add_ones(np.array([2.0, -1.0, 0.0])), np.array([1.0, 0.0, 1.0])
    yield from logistic_examples(rng)


def _epochs(rng: np.random.Generator) -> Iterator[Case]:
    for case, alpha in zip(_examples(rng), (1.0, 0.5, 0.3, 0.05, 1, 0.1), strict=True):
        yield *case, alpha


def _batchings(rng: np.random.Generator) -> Iterator[Case]:
    yield add_ones(np.arange(5.0)), np.array([0.0, 1, 1, 0, 1]), 2, np.random.default_rng(1)
    for m, n, b in ((40, 2, 10), (53, 3, 7), (3, 1, 1), (30, 2, 100), (8, 1, 8)):
        X = add_ones(rng.normal(size=(m, n)).round(4))
        yield X, rng.permutation(m) % 2.0, b, np.random.default_rng(m)


def _cost_series(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, 3.0, 2.0, 6.0, 0.0, 1.0]), 2
    yield np.array([1.0, 2.0, 6.0, 4.0, 4.0, 1.0, 9.0]), 3
    for m, window in ((4, 1), (5, 5), (230, 20), (2, 3)):
        yield rng.exponential(size=m).round(2), window


def _results(rng: np.random.Generator) -> Iterator[Case]:
    yield ([(np.array([1.0, 2.0]), 1), (np.array([6.0, -6.0]), 3)],)
    for counts, n in (((5,), 2), ((100, 100, 100, 100), 4), ((1, 30, 700), 6)):
        yield ([(rng.normal(size=n).round(2) * count, count) for count in counts],)


def _epoch_with(slope: Function) -> Function:
    """An epoch in which the step for (x, label) is α · slope(θ now, θ at the start, x, label)."""

    def epoch(theta: Array, X: Array, y: Array, alpha: float) -> Array:
        path = [theta]
        for x, label in zip(X, y, strict=True):
            path.append(path[-1] - alpha * slope(path[-1], theta, x, label))
        return np.array(path)

    return epoch


def _batch_objection(
    batches: list[Examples], X: Array, y: Array, b: int, rng: np.random.Generator
) -> str | None:
    rows, labels = (np.concatenate(part) for part in zip(*batches, strict=True))
    if sorted(map(tuple, rows)) != sorted(map(tuple, X)):
        return "Every example must be in exactly one batch. Shuffle once, and then cut."
    if sorted(map(tuple, np.c_[rows, labels])) != sorted(map(tuple, np.c_[X, y])):
        return "Some rows have lost their labels. Put X and y in the same shuffled order."
    first = batches[0][0]
    neighbors = np.flatnonzero((X[:, None] == first).all(axis=2).any(axis=1))
    if len(y) >= 20 and np.array_equal(rows, X):
        return "The examples are still in their original order. Shuffle them with `rng`."
    if 5 <= len(first) <= len(y) / 4 and np.ptp(neighbors) < len(first):
        return "Each batch still holds neighbors. Shuffle all the examples before you cut."
    return None


def _windows(costs: Array, window: int) -> list[Array]:
    return [costs[start : start + window] for start in range(0, len(costs), window)]


EXERCISES = (
    Exercise(
        "stochastic_epoch",
        stochastic_epoch,
        _epochs,
        hints=(
            "Start with `path = [theta]`, and loop with `for x, label in zip(X, y)`.",
            "One example's error is a single number: `logistic.sigmoid(x @ theta) - label`.",
            "Set `theta = theta - alpha * error * x` and append it. Return `np.array(path)`.",
        ),
        on_overflow=use_sigmoid("`logistic.sigmoid`"),
        mistakes=(
            Mistake(
                "There is no 1/m here: each step uses one example's gradient as it is.",
                lambda theta, X, y, alpha: stochastic_epoch(theta, X, y, alpha / len(y)),
            ),
            Mistake(
                "The sign is flipped: subtract α (h − y) x.",
                lambda theta, X, y, alpha: stochastic_epoch(theta, X, y, -alpha),
            ),
            Mistake(
                "Every error comes from the starting θ. Each example must use the newest θ.",
                _epoch_with(lambda now, first, x, label: (sigmoid(x @ first) - label) * x),
            ),
            Mistake(
                "The sigmoid is missing: h is g(θᵀx).",
                _epoch_with(lambda now, first, x, label: (x @ now - label) * x),
            ),
            Mistake(
                "`x * theta` keeps the products apart. θᵀx is their sum, `x @ theta`.",
                _epoch_with(lambda now, first, x, label: (sigmoid(x * now) - label) * x),
            ),
            Mistake(
                "The error must be multiplied by the example's x.",
                _epoch_with(lambda now, first, x, label: sigmoid(x @ now) - label),
            ),
            Mistake(
                "Every step reads all the examples, which is batch descent. Use one row a step.",
                lambda theta, X, y, alpha: gradient_descent(
                    logistic.gradient, theta, X, y, alpha, len(y)
                ),
            ),
            Mistake(
                "That is the last θ alone. Collect every θ in a list, and return them all.",
                lambda *case: stochastic_epoch(*case)[-1],
            ),
            Mistake(
                "The starting θ is missing: it is row 0 of the path.",
                lambda *case: stochastic_epoch(*case)[1:],
            ),
            Mistake(
                "Your path repeats the last θ. `-=` changes `theta` in place, and your list holds "
                "that very array. Write `theta = theta - ...`, which makes a new one.",
                lambda *case: stochastic_epoch(*case)[[-1] * (len(case[2]) + 1)],
                lambda *case: stochastic_epoch(*case)[[0] + [-1] * len(case[2])],
            ),
            Mistake(
                "The path has only two rows. Check the indentation: `append` belongs inside the "
                "loop, and `return` after it.",
                lambda *case: stochastic_epoch(*case)[:2],
                lambda *case: stochastic_epoch(*case)[[0, -1]],
            ),
        ),
    ),
    Exercise(
        "mini_batches",
        large_scale.mini_batches,
        _batchings,
        hints=(
            "`order = rng.permutation(len(y))` is the row numbers, shuffled. Call it once.",
            "`range(0, len(y), b)` gives the place in `order` at which each batch starts.",
            "With `rows = order[start : start + b]`, the batch is `(X[rows], y[rows])`.",
        ),
        objection=_batch_objection,
        mistakes=(
            Mistake(
                "The leftover examples are dropped. They make a last, shorter batch.",
                lambda X, y, b, rng: large_scale.mini_batches(X, y, b, rng)[: len(y) // b],
            ),
        ),
    ),
    Exercise(
        "windowed_cost",
        large_scale.windowed_cost,
        _cost_series,
        hints=(
            "There are `len(costs) // window` complete windows.",
            "Window k is `costs[k * window : (k + 1) * window]`. Take the mean of each.",
            "To use `reshape`, first slice off the costs that do not fill a window.",
        ),
        mistakes=(
            Mistake(
                "The incomplete window at the end is included. Leave it out.",
                lambda costs, window: np.array([w.mean() for w in _windows(costs, window)]),
            ),
            Mistake(
                "The last window is missing. It counts when it is complete.",
                lambda c, w: np.array([part.mean() for part in _windows(c, w)[:-1]]),
            ),
            Mistake(
                "`reshape` must use every entry. First slice off the costs that do not fill a "
                "window.",
                lambda c, w: c.reshape(-1, w).mean(axis=1),
                lambda c, w: c.reshape(len(c) // w, w).mean(axis=1),
            ),
            Mistake(
                "Those are the windows' sums. Take their means.",
                lambda costs, window: large_scale.windowed_cost(costs, window) * window,
            ),
            Mistake(
                "Your windows overlap. Each one starts where the last one ended.",
                lambda costs, window: np.convolve(costs, np.ones(window) / window, "valid"),
                lambda c, w: np.array([c[k : k + w].mean() for k in range(len(c) // w)]),
            ),
            Mistake(
                "Each window must hold neighbors: reshape to one row per window, and use `axis=1`.",
                lambda c, w: c[: len(c) // w * w].reshape(w, -1).mean(axis=0),
                lambda c, w: c[: len(c) // w * w].reshape(-1, w).mean(axis=0),
            ),
        ),
    ),
    Exercise(
        "map_gradient",
        map_gradient,
        _examples,
        hints=(
            "It is week 3's gradient, stopped just before the division by m.",
            "With `errors = logistic.sigmoid(X @ theta) - y`, return `X.T @ errors, len(y)`.",
        ),
        on_overflow=use_sigmoid("`logistic.sigmoid`"),
        mistakes=(
            Mistake(
                "That is the partition's mean. Return its sum: the reduce step does the dividing.",
                lambda theta, X, y: (logistic.gradient(theta, X, y), len(y)),
            ),
            Mistake(
                "`errors * X` lines the errors up with the columns of X, and each belongs to a "
                "row. `X.T @ errors` multiplies and adds up in one operation.",
                lambda theta, X, y: (np.sum((sigmoid(X @ theta) - y) * X, axis=0), len(y)),
            ),
            Mistake(
                "The count is missing. Return a pair: the sum, and the number of rows.",
                lambda theta, X, y: map_gradient(theta, X, y)[0],
            ),
            Mistake(
                "The sigmoid is missing: h is g(θᵀx).",
                lambda theta, X, y: (X.T @ (X @ theta - y), len(y)),
            ),
            Mistake(
                "The sign is flipped. The error is prediction minus truth, h − y.",
                lambda theta, X, y: (-map_gradient(theta, X, y)[0], len(y)),
            ),
        ),
    ),
    Exercise(
        "reduce_gradient",
        large_scale.reduce_gradient,
        _results,
        hints=(
            "Loop with `for partial, count in results`, and keep two totals that start at 0.",
            "Divide the total of the sums by the total of the counts, once, at the end.",
        ),
        mistakes=(
            Mistake(
                "That is the mean of the partitions' means, which counts a small partition as "
                "much as a large one. Add up first, and divide once.",
                lambda results: np.mean([total / count for total, count in results], axis=0),
            ),
            Mistake(
                "You divided by the number of partitions. Divide by the number of examples.",
                lambda results: np.mean([total for total, _ in results], axis=0),
            ),
            Mistake(
                "400 was only the example's m. Divide by the total of the counts.",
                lambda results: np.sum([total for total, _ in results], axis=0) / 400,
            ),
            Mistake(
                "The 1/m is missing: divide by the total of the counts.",
                lambda results: np.sum([total for total, _ in results], axis=0),
            ),
            Mistake(
                "You added up over the features too. `np.sum` needs `axis=0` here.",
                lambda results: large_scale.reduce_gradient(results).sum(),
            ),
        ),
    ),
)
