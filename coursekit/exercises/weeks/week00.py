"""The practice exercise."""

from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.models.metrics import accuracy


def _labels(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1, 0, 1, 1]), np.array([1, 0, 0, 1])
    yield np.array([0, 0]), np.array([1, 1])
    for m in (1, 9, 50):
        yield rng.integers(0, 2, m), rng.integers(0, 2, m)
    yield np.array([True, False, False]), np.array([1, 1, 0])
    yield np.zeros(3, int), np.zeros(3, int)


EXERCISES = (
    Exercise(
        "accuracy",
        accuracy,
        _labels,
        hints=(
            "`predictions == y` compares entry by entry, and gives True or False for each.",
            "In a sum True counts as 1 and False as 0. Divide it by `len(y)`, or use `np.mean`.",
        ),
        mistakes=(
            Mistake(
                "That is the number of right predictions. Divide by the number of examples.",
                lambda predictions, y: np.sum(predictions == y),
            ),
            Mistake(
                "That is the share of wrong predictions. Count the ones that are equal.",
                lambda predictions, y: np.mean(predictions != y),
            ),
            Mistake(
                "That is a percentage. Return a share between 0 and 1.",
                lambda predictions, y: 100 * np.mean(predictions == y),
            ),
        ),
    ),
)
