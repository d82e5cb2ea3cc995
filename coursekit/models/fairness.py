"""Auditing yes-or-no decisions by group. Groups are numbered from 0; y holds 0s and 1s."""

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array

SELECTION, TRUE_POSITIVE = 0, 1


def rates_by_group(predictions: Array, y: Array, groups: Array) -> Array:
    """A row per group: its selection, true positive and false positive rates; 0 if of nobody."""
    table = np.zeros((groups.max() + 1, 3))
    for group in range(len(table)):
        members = groups == group
        for column, among in enumerate([members, members & (y == 1), members & (y == 0)]):
            if among.any():
                table[group, column] = predictions[among].mean()
    return table


def calibration(h: Array, y: Array, slices: int = 5) -> tuple[Array, Array, Array]:
    """For each equal slice of 0 to 1 that holds anyone: mean h, share with y = 1, and count."""
    which = np.searchsorted(np.arange(1, slices) / slices, h)
    _, which, people = np.unique(which, return_inverse=True, return_counts=True)
    return np.bincount(which, weights=h) / people, np.bincount(which, weights=y) / people, people


def thresholds_for_tpr(h: Array, y: Array, groups: Array, target: float) -> Array:
    """For each group, the highest threshold at which its true positive rate reaches the target."""
    thresholds = []
    for group in np.unique(groups):
        scores = np.sort(h[(groups == group) & (y == 1)])[::-1]
        tpr = np.arange(1, len(scores) + 1) / len(scores)  # with each score as the threshold
        thresholds.append(scores[tpr >= target][0])
    return np.array(thresholds)


def decide(h: Array, groups: Array, thresholds: Array) -> Array:
    """Say yes wherever h reaches the threshold of that person's group."""
    return h >= np.asarray(thresholds)[groups]


def equalize(h: Array, y: Array, groups: Array, rate: int, tolerance: float = 0.02) -> Array:
    """Of the pairs of thresholds that bring two groups' rates this close, the most accurate."""
    if set(groups) != {0, 1}:
        raise CourseError("groups must hold both of the labels 0 and 1, and no others.")
    grid = np.arange(1, 50) / 50
    rates = np.array([rates_by_group(h >= t, y, groups)[:, rate] for t in grid])
    right = np.array([np.bincount(groups, weights=(h >= t) == y) for t in grid])

    # Entry [a, b] is for group 0 at grid[a] and group 1 at grid[b].
    close = np.abs(rates[:, 0, None] - rates[:, 1]) <= tolerance
    if not close.any():
        raise CourseError("No pair of thresholds brings the rates that close: raise the tolerance.")
    total_right = np.where(close, right[:, 0, None] + right[:, 1], -1)
    a, b = np.unravel_index(np.argmax(total_right), close.shape)
    return grid[[a, b]]
