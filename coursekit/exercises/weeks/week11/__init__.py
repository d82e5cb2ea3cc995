"""Sliding windows, pyramids, distortion, finding boxes, and ceiling analysis."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.week11.boxes import BOX_EXERCISES
from coursekit.inspection import Function
from coursekit.models.ceiling import ceiling_gains
from coursekit.models.distortion import distort
from coursekit.models.types import Array
from coursekit.models.windows import Shape, image_pyramid, resize, sliding_windows


def _searches(rng: np.random.Generator) -> Iterator[Case]:
    yield np.arange(12.0).reshape(3, 4), (2, 2), 1
    for size, shape, stride in (((6, 9), (2, 3), 2), ((20, 15), (5, 4), 3), ((4, 7), (4, 7), 5)):
        yield rng.random(size).round(2), shape, stride
    yield rng.random((7, 8)).astype(np.float32), (1, 2), 3  # the stride leaves gaps
    yield np.zeros((3, 3)), (2, 2), 1


def _pyramids(rng: np.random.Generator) -> Iterator[Case]:
    yield np.arange(32.0).reshape(4, 8), 2.0, 3
    for size, factor, levels in (((21, 34), 1.25, 4), ((40, 17), 1.5, 3), ((5, 6), 3.0, 1)):
        yield rng.random(size).round(2), factor, levels
    yield rng.random((12, 20)).astype(np.float32), 2, 2


def _warps(rng: np.random.Generator) -> Iterator[Case]:
    yield np.arange(1.0, 7.0).reshape(2, 3), np.zeros((2, 3)), np.ones((2, 3))
    for size, reach in (((4, 4), 0.6), ((9, 14), 2), ((3, 5), 0), ((5, 2), 50)):
        yield rng.random(size).round(2), *rng.normal(0, reach, (2, *size)).round(2)


def _accuracies(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([72.0, 89.0, 90.0, 100.0]),)
    yield (np.sort(rng.random(7)).round(3),)
    yield (np.array([0.4, 1.0]),)
    yield (np.array([80.0, 85.0, 84.5, 84.5, 100.0]),)
    yield (np.array([0.0, 0.0, 0.0004]),)


def _cutter(beyond: int = 1, by_column: bool = False, flatten: bool = True) -> Function:
    def cut(image: Array, shape: Shape, stride: int) -> Array:
        tops, lefts = (range(0, image.shape[k] - shape[k] + beyond, stride) for k in (0, 1))
        corners = [(top, left) for top in tops for left in lefts]
        if by_column:
            corners.sort(key=lambda corner: corner[1])
        patches = [image[top : top + shape[0], left : left + shape[1]] for top, left in corners]
        return np.array([patch.ravel() if flatten else patch for patch in patches])

    return cut


def _overhanging(image: Array, shape: Shape, stride: int) -> Array:
    tops, lefts = (range(0, side, stride) for side in image.shape)
    return np.array(
        [image[r : r + shape[0], c : c + shape[1]].ravel() for r in tops for c in lefts]
    )


def _one_pixel_apart(image: Array, shape: Shape, stride: int) -> Array:
    height, width = ((image.shape[k] - shape[k]) // stride + shape[k] for k in (0, 1))
    return sliding_windows(image[:height, :width], shape, 1)


def _read_at(image: Array, places: Any, **options: Any) -> Array:
    from scipy.ndimage import map_coordinates

    return map_coordinates(image, places, **options)


def _added_in_place(image: Array, down: Array, right: Array) -> Array:
    places = np.indices(image.shape)
    places += np.array([down, right])
    return _read_at(image, places, order=1, mode="nearest")


def _shrunk(image: Array, scale: float, whole: Function = round) -> Array:
    return resize(image, tuple(whole(side / scale) for side in image.shape))


def _sampler(**options: Any) -> Function:
    return lambda image, down, right: _read_at(
        image, np.indices(image.shape) + [down, right], **options
    )


EXERCISES = (
    Exercise(
        "sliding_windows",
        sliding_windows,
        _searches,
        hints=(
            "Use two loops: the outer over the window's top row, the inner over its left column.",
            "The last top that fits is `image.shape[0] - height`. `range` stops before its end, "
            "so the tops are `range(0, image.shape[0] - height + 1, stride)`.",
            "Append `image[top:top + height, left:left + width].ravel()` to a list, "
            "and return `np.array` of the list.",
        ),
        mistakes=(
            Mistake(
                "The windows that touch the bottom or the right edge are missing. "
                "`range` stops before its end, so add 1.",
                _cutter(beyond=0),
            ),
            Mistake(
                "Your windows run down the columns. Make the loop over the tops the outer one.",
                _cutter(by_column=True),
            ),
            Mistake(
                "Each window must be flattened into one row, with `.ravel()`.",
                _cutter(flatten=False),
            ),
            Mistake(
                "The window's height and width are swapped. `shape` gives the height first.",
                lambda image, shape, stride: _cutter()(image, shape[::-1], stride),
            ),
            Mistake(
                "The stride is ignored. It is the third argument of `range`, in both loops.",
                lambda image, shape, stride: sliding_windows(image, shape, 1),
            ),
            Mistake(
                "Some windows hang over the edge, so their slices come out short. The last top "
                "that fits is the picture's height minus the window's, and likewise across.",
                _overhanging,
            ),
            Mistake(
                "You have the right number of windows, but they are one pixel apart. "
                "Multiply each step's number by the stride.",
                _one_pixel_apart,
            ),
        ),
    ),
    Exercise(
        "image_pyramid",
        image_pyramid,
        _pyramids,
        needs="Pillow",
        hints=(
            "Level k is `factor**k` times smaller than the picture, and k starts at 0.",
            "Its size is `(round(height / factor**k), round(width / factor**k))`. "
            "Hand that to `resize` together with the original picture.",
        ),
        tolerance=1e-5,
        mistakes=(
            Mistake(
                "The full-size picture is missing: the first level has k = 0.",
                lambda image, f, n: [_shrunk(image, f**k) for k in range(1, n + 1)],
                lambda image, f, n: [_shrunk(image, f**k) for k in range(1, n)],
            ),
            Mistake(
                "There is one picture too many: `levels` counts the full-size one.",
                lambda image, f, n: image_pyramid(image, f, n + 1),
            ),
            Mistake(
                "`resize` needs integers. Python's `round` gives one, but `/` and `np.round` "
                "give floats, even when the value is whole.",
                lambda image, f, n: [_shrunk(image, f**k, float) for k in range(n)],
                lambda image, f, n: [_shrunk(image, f**k, np.round) for k in range(n)],
            ),
            Mistake(
                "The scale is a power, `factor**k`, and not `factor * k`.",
                lambda image, f, n: [_shrunk(image, f * k or 1) for k in range(n)],
            ),
            Mistake(
                "Your pictures grow. Divide the sides by `factor**k`.",
                lambda image, f, n: [_shrunk(image, f**-k) for k in range(n)],
            ),
            Mistake(
                "`int` and `//` always round down. Use `round` for the nearest whole size.",
                lambda image, f, n: [_shrunk(image, f**k, int) for k in range(n)],
            ),
            Mistake(
                "You shrink each level from the one before, so blur and rounding errors add up. "
                "Resize the original every time.",
                lambda image, f, n: list(accumulate([f] * (n - 1), _shrunk, initial=image)),
                lambda image, f, n: list(
                    accumulate([p.shape for p in image_pyramid(image, f, n)], resize, initial=image)
                )[1:],
            ),
        ),
    ),
    Exercise(
        "distort_image",
        distort,
        _warps,
        needs="SciPy",
        hints=(
            "`rows, columns = np.indices(image.shape)` says where each pixel is now.",
            "The places to read from are `[rows + down, columns + right]`. Give them to "
            '`map_coordinates`, with `order=1` and `mode="nearest"`.',
        ),
        mistakes=(
            Mistake(
                "The offsets are subtracted. They say where to read from, so add them.",
                lambda image, down, right: distort(image, -down, -right),
            ),
            Mistake(
                "The offsets are swapped: `down` goes with the rows, and `right` with the columns.",
                lambda image, down, right: distort(image, right, down),
            ),
            Mistake(
                'Places beyond the edge come out black, like ink. Pass `mode="nearest"`.',
                _sampler(order=1),
                _sampler(),
            ),
            Mistake(
                "Pass `order=1`, which blends the four nearest pixels.",
                _sampler(mode="nearest"),
                _sampler(mode="nearest", order=0),
            ),
            Mistake(
                "The offsets are not places yet. Add each pixel's own row and column to them.",
                lambda image, *offsets: _read_at(image, offsets, order=1, mode="nearest"),
            ),
            Mistake(
                "`np.indices` gives arrays of integers, and `+=` cannot put fractions into them. "
                "Write `rows + down`, which makes a new array.",
                _added_in_place,
            ),
        ),
    ),
    *BOX_EXERCISES,
    Exercise(
        "ceiling_gains",
        ceiling_gains,
        _accuracies,
        hints=(
            "Each stage's gain is its own accuracy minus the one just before it in the list.",
            "`accuracies[1:]` leaves out the first, and `accuracies[:-1]` leaves out the last.",
        ),
        mistakes=(
            Mistake(
                "You measured every stage from the first accuracy, which credits it with the "
                "gains of the stages before it. Subtract the previous accuracy.",
                lambda accuracies: accuracies[1:] - accuracies[0],
            ),
            Mistake(
                "The first accuracy has none before it, and index -1 wraps around to the last. "
                "Start from k = 1.",
                lambda accuracies: accuracies - np.roll(accuracies, 1),
            ),
            Mistake(
                "The sign is flipped: a gain is after minus before.",
                lambda accuracies: -ceiling_gains(accuracies),
            ),
            Mistake(
                "That is the distance from each accuracy to the last. Subtract neighbors instead.",
                lambda accuracies: accuracies[-1] - accuracies[:-1],
                lambda accuracies: accuracies[-1] - accuracies[1:],
            ),
            Mistake(
                "Keep the sign. A true stage can lower a measured score, which is worth knowing.",
                lambda accuracies: np.abs(ceiling_gains(accuracies)),
            ),
        ),
    ),
)
