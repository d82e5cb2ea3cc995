"""Searching a gray picture with a window. Shapes are (height, width), and row 0 is at the top.

A box is (top, left, bottom, right), in pixels from the picture's top left corner.
"""

from collections.abc import Callable, Sequence

import numpy as np

from coursekit.models.types import Array

Shape = tuple[int, ...]


def count_windows(size: Shape, shape: Shape, stride: int) -> int:
    """How many windows of this shape fit in a picture of this size."""
    down = max(0, (size[0] - shape[0]) // stride + 1)
    across = max(0, (size[1] - shape[1]) // stride + 1)
    return down * across


def sliding_windows(image: Array, shape: Shape, stride: int) -> Array:
    """One row of pixels for each window that fits, in the order in which you read a page."""
    height, width = shape
    every = np.lib.stride_tricks.sliding_window_view(image, shape)  # [top, left] is one window
    return every[::stride, ::stride].reshape(-1, height * width)


def window_boxes(size: Shape, shape: Shape, stride: int) -> Array:
    """The box of each row of `sliding_windows`, for a picture of this size."""
    tops, lefts = np.mgrid[: size[0] - shape[0] + 1 : stride, : size[1] - shape[1] + 1 : stride]
    corners = np.column_stack([tops.ravel(), lefts.ravel()])
    return np.hstack([corners, corners + shape])


def resize(image: Array, size: Shape, box: Array | None = None) -> Array:
    """The picture, or a box inside it, at a new size. Shrinking averages neighboring pixels."""
    from PIL import Image

    part = None if box is None else (box[1], box[0], box[3], box[2])
    picture = Image.fromarray(np.asarray(image, dtype=np.float32))
    return np.array(picture.resize((size[1], size[0]), Image.Resampling.BILINEAR, part), float)


def image_pyramid(image: Array, factor: float, levels: int) -> list[Array]:
    """The picture at 1, 1/factor, 1/factor², … times its size."""
    height, width = image.shape
    scales = [factor**k for k in range(levels)]
    return [resize(image, (round(height / s), round(width / s))) for s in scales]


def scan_picture(
    classify: Callable[[Array], Array],
    pyramid: list[Array],
    factor: float,
    shape: Shape,
    stride: int,
) -> tuple[Array, Array]:
    """The box of every window of every level, in the full-size picture, and its probability."""
    height, width = shape
    boxes, scores = [], []
    for k, level in enumerate(pyramid):
        scores.append(classify(sliding_windows(level, shape, stride)))
        tops = np.arange(0, level.shape[0] - height + 1, stride)
        lefts = np.arange(0, level.shape[1] - width + 1, stride)
        top, left = np.repeat(tops, len(lefts)), np.tile(lefts, len(tops))  # one for each window
        boxes.append(np.column_stack([top, left, top + height, left + width]) * factor**k)
    return np.vstack(boxes), np.concatenate(scores)


def intersection_over_union(a: Sequence[float], b: Sequence[float]) -> float:
    """The area that two boxes share, divided by the area that they cover together."""
    height = min([a[2], b[2]]) - max([a[0], b[0]])
    width = min([a[3], b[3]]) - max([a[1], b[1]])
    if height < 0 or width < 0:
        return 0.0
    shared = height * width
    area_a = (a[2] - a[0]) * (a[3] - a[1])
    area_b = (b[2] - b[0]) * (b[3] - b[1])
    return shared / (area_a + area_b - shared)


def non_maximum_suppression(boxes: Array, scores: Array, limit: float) -> Array:
    """The row numbers of the boxes that are kept, the highest score first."""
    corners = boxes.tolist()  # in a loop, lists are quicker than arrays
    kept: list[int] = []
    for i in np.argsort(-scores):
        for j in kept:
            if intersection_over_union(corners[i], corners[j]) > limit:
                break
        else:  # no box that is kept overlaps this one too much
            kept.append(i)
    return np.array(kept, dtype=int)


def merge_hits(boxes: Array, scores: Array, fewest: int) -> Array:
    """One box for each group of at least `fewest` linked boxes, from the top down."""
    corners = boxes.tolist()
    waiting, words = list(range(len(boxes))), []
    while waiting:
        group = [waiting.pop()]
        for i in group:  # this loop also visits the boxes that join the group on the way
            for j in waiting.copy():
                if intersection_over_union(corners[i], corners[j]) > 0.1:
                    waiting.remove(j)
                    group.append(j)
        if len(group) >= fewest:
            top, _, bottom, _ = np.average(boxes[group], axis=0, weights=scores[group])
            words.append((top, boxes[group, 1].min(), bottom, boxes[group, 3].max()))
    return np.array(sorted(words)).reshape(-1, 4)
