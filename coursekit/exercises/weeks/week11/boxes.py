"""The scan, and the steps that turn its hits into one box for each word."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from coursekit.exercises.answers import agree
from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.inspection import Function
from coursekit.models import windows
from coursekit.models.types import Array
from coursekit.models.windows import (
    Shape,
    intersection_over_union,
    merge_hits,
    non_maximum_suppression,
    scan_picture,
)


def mean_of_each_row(X: Array) -> Array:
    return np.mean(X, axis=1)


def first_of_each_row(X: Array) -> Array:
    return np.asarray(X)[:, 0] / 2


def _scans(rng: np.random.Generator) -> Iterator[Case]:
    yield mean_of_each_row, [np.array([[0.0, 0, 1, 1], [0, 1, 1, 1]])], 2.0, (2, 2), 2
    yield mean_of_each_row, [np.eye(4), np.eye(2)], 2.0, (2, 2), 2
    for size, factor, shape, stride in (((14, 21), 1.25, (3, 5), 2), ((20, 16), 1.5, (4, 2), 3)):
        pyramid = [rng.random([round(n / factor**k) for n in size]).round(2) for k in range(4)]
        yield first_of_each_row, pyramid, factor, shape, stride


def _scanner(
    scale: Function = pow, box: Function | None = None, by_column: bool = False
) -> Function:
    def scan(
        classify: Function, pyramid: list[Array], factor: float, shape: Shape, stride: int
    ) -> tuple[Array, Array]:
        boxes = []
        for k, level in enumerate(pyramid):
            own = windows.window_boxes(level.shape, shape, stride)
            if by_column:
                own = own[np.argsort(own[:, 1], kind="stable")]
            boxes.append(box(own, factor**k) if box else own * scale(factor, k))
        return np.vstack(boxes), scan_picture(classify, pyramid, factor, shape, stride)[1]

    return scan


def _random_boxes(rng: np.random.Generator, count: int, spread: Shape) -> Array:
    corners = rng.uniform(0, spread, (count, 2))
    return np.hstack([corners, corners + rng.uniform(12, 22, (count, 2))]).round(3)


def _pairs(rng: np.random.Generator) -> Iterator[Case]:
    a = np.array([0.0, 0, 4, 5])
    # Overlapping; equal; inside; beside; below; apart both ways; touching.
    for b in (
        (2, 1, 6, 6),
        a,
        (1, 1, 3, 2),
        (1, 7, 3, 9),
        (6, 1, 8, 3),
        (6, 7, 9, 9),
        (0, 5, 4, 8),
    ):
        yield a, np.array(b, dtype=float)
    for top, left in ((3.5, 4.5), (4.5, 1), (1, 5.5)):
        yield a, np.array([top, left, 8, 8])
    for _ in range(6):
        yield tuple(_random_boxes(rng, 2, (10, 10)))


def _ratio(sides: Function, union: Function, a: Array, b: Array) -> float:
    shared = np.prod(sides(np.minimum(a[2:], b[2:]) - np.maximum(a[:2], b[:2])))
    return float(shared / union(np.prod(a[2:] - a[:2]) + np.prod(b[2:] - b[:2]), shared))


def _not_negative(sides: Array) -> Array:
    return np.maximum(sides, 0)


def _row_of_boxes(*lefts: float, top: float = 0) -> Array:
    return np.array([(top, left, top + 10, left + 10) for left in lefts], dtype=float)


def _hits(rng: np.random.Generator) -> Iterator[Case]:
    yield _row_of_boxes(0, 1, 30), np.array([0.6, 0.9, 0.7]), 0.5
    yield _row_of_boxes(0, 3, 6), np.array([0.9, 0.8, 0.7]), 0.5  # the middle one is removed
    yield _row_of_boxes(0, 10, 19), np.array([0.7, 0.9, 0.8]), 0.0  # an IoU equal to the limit
    yield _row_of_boxes(5), np.array([0.2]), 0.3
    for count, limit in ((12, 0.3), (30, 0.6), (20, 0.1)):
        yield _random_boxes(rng, count, (8, 40)), rng.permutation(count) / count, limit


def _suppressor(rivals: Function, too_much: Function = np.greater) -> Function:
    def suppress(boxes: Array, scores: Array, limit: float) -> Array:
        order, kept = list(np.argsort(-scores)), list[int]()
        for place, i in enumerate(order):
            overlaps = [
                intersection_over_union(boxes[i], boxes[j]) for j in rivals(order[:place], kept)
            ]
            if not np.any(too_much(overlaps, limit)):
                kept.append(i)
        return np.array(kept)

    return suppress


def _lines(rng: np.random.Generator) -> Iterator[Case]:
    yield _row_of_boxes(0, 5, 40), np.ones(3), 2
    yield _row_of_boxes(0, 14, 28, 7, 21), np.ones(5), 2  # a chain, out of order
    yield np.array([[0.0, 0, 10, 10], [2, 2, 12, 12]]), np.array([0.9, 0.3]), 2
    yield np.vstack([_row_of_boxes(0, 9), _row_of_boxes(30, 38, top=1)]), np.ones(4), 2
    yield np.array([[0.0, 0, 10, 10], [0, 0, 10, 1]]), np.ones(2), 2  # an IoU of exactly 0.1
    yield np.array([[0.0, 0, 10, 10], [1, 3, 11, 13]]), np.ones(2), 1
    yield _row_of_boxes(0, 50), np.ones(2), 2
    for count, fewest in ((10, 1), (25, 2), (40, 3)):
        yield _random_boxes(rng, count, (70, 90)), rng.uniform(0.3, 1, count).round(2), fewest


def _wrong_words(answer: Any, boxes: Array, scores: Array, fewest: int) -> str | None:
    right = merge_hits(boxes, scores, fewest)
    try:
        words = np.asarray(answer, dtype=float)
    except (TypeError, ValueError):
        words = np.zeros(1)
    if words.size and words.shape[1:] != (4,):
        return "Return one row for each word: its top, left, bottom and right."
    words = words.reshape(-1, 4)
    if len(words) != len(right):
        return f"The number of merged boxes should be {len(right)}, and yours is {len(words)}."
    if agree(words, right, 1e-6):
        return None
    if agree(sorted(words.tolist()), right, 1e-6):
        return "The boxes are right. Now sort them from the top down."
    return "The number of merged boxes is right, but their sides are not."


def _merger(box: Function) -> Function:
    def merge(boxes: Array, scores: Array, fewest: int) -> Array:
        linked = np.array([[intersection_over_union(a, b) > 0.1 for b in boxes] for a in boxes])
        linked = np.linalg.matrix_power(linked, len(boxes))
        groups = np.unique(linked, axis=0)
        return np.array(sorted(box(boxes[g], scores[g]) for g in groups if g.sum() >= fewest))

    return merge


def _around(boxes: Array, scores: Array | None) -> tuple[float, ...]:
    top, _, bottom, _ = np.average(boxes, axis=0, weights=scores)
    return top, boxes[:, 1].min(), bottom, boxes[:, 3].max()


def _first_links_only(boxes: Array, scores: Array, fewest: int, first: int) -> Array:
    waiting, words = list(range(len(boxes))), []
    while waiting:
        i = waiting.pop(first)
        group = [i, *(j for j in waiting if intersection_over_union(boxes[i], boxes[j]) > 0.1)]
        waiting = [j for j in waiting if j not in group]
        if len(group) >= fewest:
            words.append(_around(boxes[group], scores[group]))
    return np.array(sorted(words))


BOX_EXERCISES = (
    Exercise(
        "scan_picture",
        scan_picture,
        _scans,
        hints=(
            "Begin with two empty lists, and `for k, level in enumerate(pyramid):`.",
            "`classify(sliding_windows(level, shape, stride))` gives the scores of one level. "
            "`scores.extend(...)` adds them all to your list.",
            "For the boxes, copy the two loops of your `sliding_windows`. Inside them, append "
            "`[top * scale, left * scale, (top + height) * scale, (left + width) * scale]`, "
            "where `scale = factor**k`.",
        ),
        mistakes=(
            Mistake(
                "The boxes are still in the pixels of their own level. Multiply by `factor**k`.",
                _scanner(lambda factor, k: 1),
            ),
            Mistake(
                "The level is smaller than the picture, so multiply by the scale. Do not divide.",
                _scanner(lambda factor, k: factor**-k),
            ),
            Mistake(
                "The scale of level k is `factor**k`, and k starts at 0.",
                _scanner(lambda factor, k: factor ** (k + 1)),
                _scanner(lambda factor, k: factor * k),
                _scanner(lambda factor, k: factor),
            ),
            Mistake(
                "The box must grow as well as move. Add the height and width first, and then "
                "multiply all four numbers by the scale.",
                _scanner(box=lambda own, scale: own + np.tile(own[:, :2], 2) * (scale - 1)),
            ),
            Mistake(
                "A box ends with its bottom and right, not with its height and width.",
                _scanner(
                    box=lambda own, scale: (own - own[:, [0, 1, 0, 1]] * [0, 0, 1, 1]) * scale
                ),
            ),
            Mistake(
                "The boxes are not in the order of the scores. Loop over the tops on the outside.",
                _scanner(by_column=True),
            ),
            Mistake(
                "Only one level is in your answer. Collect them all, and return after the loop.",
                lambda classify, pyramid, *rest: scan_picture(classify, pyramid[:1], *rest),
            ),
        ),
    ),
    Exercise(
        "intersection_over_union",
        intersection_over_union,
        _pairs,
        hints=(
            "The intersection runs from the larger of the two tops to the smaller of the two "
            "bottoms, and from the larger left to the smaller right.",
            "Its height is `min(a[2], b[2]) - max(a[0], b[0])`. Its width is the same with "
            "positions 3 and 1. If either is negative, return 0.",
            "The union is the area of a, plus the area of b, minus the intersection.",
        ),
        mistakes=(
            Mistake(
                "The sum of the two areas counts the intersection twice. Subtract it once.",
                partial(_ratio, _not_negative, lambda both, shared: both),
            ),
            Mistake(
                "These boxes do not overlap. If the height or the width of the intersection is "
                "negative, return 0.",
                partial(_ratio, np.asarray, np.subtract),
                partial(_ratio, np.abs, np.subtract),
            ),
            Mistake(
                "A negative height times a negative width is positive. Test each by itself, "
                "before you multiply.",
                partial(_ratio, lambda sides: max(0, np.prod(sides)), np.subtract),
            ),
        ),
    ),
    Exercise(
        "non_maximum_suppression",
        non_maximum_suppression,
        _hits,
        hints=(
            "Begin with `kept = []`, and loop with `for i in np.argsort(-scores):`.",
            "For box i, make a list of `intersection_over_union(boxes[i], boxes[j])` for each j "
            "in `kept`.",
            "Append i to `kept` unless one of those is above the limit. The first list is empty, "
            "so the first box is always kept.",
        ),
        also_right=(lambda *case: np.sort(non_maximum_suppression(*case)),),
        mistakes=(
            Mistake(
                "You begin with the lowest score. `np.argsort(-scores)` begins with the highest.",
                lambda boxes, scores, limit: non_maximum_suppression(boxes, -scores, limit),
            ),
            Mistake(
                "You visit the boxes in the order given. Visit them by score, the highest first.",
                lambda boxes, _, limit: non_maximum_suppression(
                    boxes, -np.arange(len(boxes)), limit
                ),
            ),
            Mistake(
                "A box that was removed cannot remove another. Compare only with the kept boxes.",
                _suppressor(lambda visited, kept: visited),
            ),
            Mistake(
                "Compare each box with every box that you have kept, not only with one of them.",
                _suppressor(lambda visited, kept: kept[-1:]),
                _suppressor(lambda visited, kept: kept[:1]),
            ),
            Mistake(
                "An IoU that equals the limit is allowed. Remove a box only above the limit.",
                _suppressor(lambda visited, kept: kept, np.greater_equal),
            ),
            Mistake(
                "Return the row numbers of the boxes, not the boxes themselves.",
                lambda boxes, *rest: boxes[non_maximum_suppression(boxes, *rest)],
            ),
        ),
    ),
    Exercise(
        "merge_hits",
        merge_hits,
        _lines,
        hints=(
            "Work with row numbers: `waiting = list(range(len(boxes)))`. Inside "
            "`while waiting:`, start a group with `group = [waiting.pop()]`.",
            "Write `for i in group:` and, inside it, `for j in waiting.copy():`. If boxes i and "
            "j are linked, do `waiting.remove(j)` and `group.append(j)`.",
            "A group's top is `np.average(boxes[group, 0], weights=scores[group])`, and its "
            "left is `boxes[group, 1].min()`. Append the four sides to a list `words`, and "
            "return `np.array(sorted(words))`.",
        ),
        objection=_wrong_words,
        any_form=True,
        mistakes=(
            Mistake(
                "Your groups hold only the first box and its neighbors. Each box that joins must "
                "bring in its own neighbors too.",
                partial(_first_links_only, first=0),
                partial(_first_links_only, first=-1),
            ),
            Mistake(
                "Small groups are still in your answer. Leave out those with under `fewest` boxes.",
                lambda boxes, scores, fewest: merge_hits(boxes, scores, 1),
            ),
            Mistake(
                "A group of exactly `fewest` boxes is large enough. Test with `>=`.",
                lambda boxes, scores, fewest: merge_hits(boxes, scores, fewest + 1),
                lambda boxes, scores, fewest: _merger(_around)(boxes, scores, fewest + 1),
            ),
            Mistake(
                "Weight the average top and bottom by the scores: `np.average(..., weights=...)`.",
                _merger(lambda boxes, scores: _around(boxes, None)),
            ),
            Mistake(
                "Do not average the left and right. Take the smallest left and the largest right.",
                _merger(lambda boxes, scores: tuple(np.average(boxes, axis=0, weights=scores))),
            ),
            Mistake(
                "Average the tops and the bottoms. Their extremes make the box too tall.",
                _merger(lambda boxes, _: (*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0))),
            ),
        ),
    ),
)
