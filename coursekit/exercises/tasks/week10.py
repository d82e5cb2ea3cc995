"""Week 10 on your own: training from a sorted file, of which only a part may be read."""

import gc
import inspect
import weakref
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.running import run
from coursekit.models import features, logistic, optimize
from coursekit.models.types import Array

MOST_ROWS, MOST_AT_ONCE = 10_000, 100
CLOSE_ENOUGH = 1.04


def load() -> tuple[Array, Array]:
    """X, scaled and with its ones, and y, both from the youngest person to the oldest."""
    census = datasets.load("census").sort_values("age", kind="stable")
    amounts = census[["age", "education_num", "hours_per_week"]].to_numpy(float)
    categories = pd.get_dummies(census[["occupation", "marital_status"]], dtype=float)
    X = np.column_stack([features.scale_features(amounts)[0], categories])
    return features.add_ones(X), census["high_income"].to_numpy(float)


def _rows_in(value: Any, width: int, depth: int) -> Iterator[bytes]:
    """Whatever looks like a row of X in a variable: it has the width, and begins with 1."""
    if isinstance(value, pd.DataFrame):
        value = value.to_numpy()
    if isinstance(value, list) and len(value) == width and isinstance(value[0], float):
        value = np.array(value, dtype=object)
    if isinstance(value, np.ndarray):
        if value.ndim and value.shape[-1] in (width, width + 1):  # y may be a last column
            rows = value.reshape(-1, value.shape[-1])[:, :width]
            yield from (row.astype(np.float32).tobytes() for row in rows[rows[:, 0] == 1])
    elif depth and isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _rows_in(item, width, depth - 1)


def _rows_copied(given: Array) -> int:
    """How many of these rows are in the variables of the functions that are calling `read`."""
    rows: set[bytes] = set()
    frame = inspect.currentframe()
    while frame and frame.f_globals is globals():
        frame = frame.f_back
    while frame and not frame.f_globals.get("__name__", "").startswith("coursekit."):
        rows.update(_rows_in(dict(frame.f_locals), given.shape[1], depth=4))
        frame = frame.f_back
    return len(rows & {row.tobytes() for row in given.astype(np.float32)})


def _run(learn: Any, X: Array, y: Array) -> tuple[Any, list[int]]:
    """What the learner's function returns, and the rows that it read, in order."""
    asked: list[int] = []
    alive: weakref.WeakValueDictionary[int, Array] = weakref.WeakValueDictionary()

    def rows_alive() -> int:
        return int(sum(batch.size for batch in alive.values()) // X.shape[1])

    def read(rows: Any) -> tuple[Array, Array]:
        numbers = np.arange(len(y))[rows] if isinstance(rows, slice) else np.asarray(rows)
        if numbers.size > MOST_AT_ONCE:
            raise NotYet(f"You asked for {numbers.size:,} rows at once, and {MOST_AT_ONCE} fit.")
        if rows_alive() > MOST_AT_ONCE:
            gc.collect()  # a discarded batch may be waiting in a reference cycle
        held = rows_alive()
        if (len(asked) + numbers.size) // 1000 > len(asked) // 1000:  # this search is slow
            held = max(held, _rows_copied(X[asked]))
            alive.clear()  # reading a frame's variables can keep their old values alive
        if held > MOST_AT_ONCE:
            raise NotYet(
                f"You still held at least {held:,} rows when you asked for more, and "
                f"{MOST_AT_ONCE} fit. Learn from each batch as you read it, and do not keep it."
            )
        asked.extend(numbers.ravel().tolist())
        if len(asked) > MOST_ROWS:
            raise NotYet(f"You asked for more than {MOST_ROWS:,} rows in all. Stop there.")
        batch = alive[len(asked)] = X[numbers].copy()
        return batch, y[numbers]

    return run(learn, read, len(y)), asked


def _diagnosis(asked: list[int], m: int, length: float) -> str:
    """`length` is that of the learner's θ, as a share of the best one's."""
    if len(asked) < MOST_ROWS / 2:
        return f"You read only {len(asked):,} rows, and may read {MOST_ROWS:,}."
    if np.ptp(asked) < 0.9 * m:
        return (
            f"You read only from rows {min(asked):,} to {max(asked):,}. The file is sorted, so "
            "those people are not a fair sample."
        )
    if abs(np.corrcoef(asked, np.arange(len(asked)))[0, 1]) > 0.5:
        return "You read the rows mostly in order. The file is sorted, and late steps count most."
    if length < 0.6:
        return "Your θ is much shorter than the best one. If your steps were small, raise α."
    return (
        "Plot the windowed cost. If it is still falling at the end, use a larger α. "
        "If it is flat, lower α or let it decay."
    )


def _assess(learn: Any) -> str:
    X, y = load()
    answer, asked = _run(learn, X, y)
    if not asked:
        raise NotYet("Your function never called `read`, which is its only way to the data.")
    theta = results.numbers(answer, X.shape[1], "columns of X, as the last θ")
    start = np.zeros(X.shape[1])
    best = optimize.newton(logistic.cost, logistic.gradient, logistic.hessian, start, X, y, 1)
    J, lowest = logistic.cost(theta, X, y), logistic.cost(best, X, y)
    found = f"On the whole file J is {J:.3f}, which is {J / lowest - 1:.1%} above the minimum."
    if J / lowest > CLOSE_ENOUGH:
        length = float(np.linalg.norm(theta) / np.linalg.norm(best))
        raise NotYet(f"{found} {_diagnosis(asked, len(y), length)}")
    return f"{found} You read {len(asked) / len(y):.0%} of what one step of batch descent would."


TASKS = (
    Task(
        "slow_archive",
        "week10_learning_at_scale",
        _assess,
        hints=(
            "Decide first which 10,000 rows to ask for, and in what order. The file is sorted.",
            "Take the first 10,000 of `rng.permutation(m)`, and cut them into batches. For each, "
            "call `read` and take one step along `logistic.gradient`. There are 25 parameters.",
            "Note each batch's cost before its step, and look at the windowed cost. If it is still "
            "falling at the end, raise α. With batches of 10, somewhere near 0.1 will do.",
        ),
    ),
)
