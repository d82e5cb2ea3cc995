"""A filter on its way over a picture, and the feature map that it leaves."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models.distortion import distort
from coursekit.models.types import Array
from coursekit.plots.networks import ink_tiles, paste, picture_frame
from coursekit.plots.parts import number
from coursekit.plots.style import styled
from coursekit.plots.week16 import mark_window, signed_tile, write_numbers

_FILTERS = {
    "vertical edges": np.array([[-1.0, 0, 1], [-1, 0, 1], [-1, 0, 1]]),
    "horizontal edges": np.array([[-1.0, -1, -1], [0, 0, 0], [1, 1, 1]]),
    "slanted stroke": np.array([[-1.0, -1, 2], [-1, 2, -1], [2, -1, -1]]),
    "blur": np.ones((3, 3)),
}


def _picture(image: ArrayLike) -> Array:
    """In tenths, so that the numbers on show add up to the score."""
    picture = inputs.matrix("image", image)
    if picture.shape[0] != picture.shape[1] or not 4 <= len(picture) <= 32:
        raise CourseError(f"image must be a square of 4 to 32 pixels a side, not {picture.shape}.")
    if picture.min() < 0 or picture.max() > 1:
        raise CourseError("image must hold grays from 0 to 1. If they run to 255, divide by that.")
    return picture.round(1)


@styled
def sliding_filter(image: ArrayLike, convolve: Function | None = None) -> Lab:
    """Slide a 3 × 3 filter over a square picture, whose grays run from 0 for paper to 1 for ink."""
    original = _picture(image)
    side, places = len(original), len(original) - 2
    lab = Lab(
        "A picture with a window on it, the window's nine pixels, the filter's nine weights, and "
        "the feature map, with that window's score marked.",
        panels=(2, 1, 1, 2),
        height=3.4,
        code=lab_code(convolve=convolve),
    )
    for ax, title in zip(lab.axes, ("Picture", "Window", "× Filter", "Feature map"), strict=True):
        picture_frame(ax)
        ax.set_title(title)
    whole, patch, grid, result = lab.axes

    @cache
    def filtered(name: str, shift: int, code: Code) -> tuple[Array, Array]:
        picture = distort(original, np.array(0), np.array(-shift))
        return picture, code.convolve(picture, _FILTERS[name])

    @lab.draws(
        name=Choice("filter", _FILTERS),
        top=Slider("position down", range(places), places // 2),
        left=Slider("position across", range(places), 3 * places // 5),
        shift=Slider("move the picture", range(-2, 3), start=0),
    )
    def draw(name: str, top: int, left: int, shift: int, code: Code) -> Reading:
        (picture, scores), weights = filtered(name, shift, code), _FILTERS[name]
        window = picture[top : top + 3, left : left + 3]
        paste(whole, ink_tiles(picture.reshape(1, -1)))
        mark_window(whole, top, left, 3, side)
        paste(patch, ink_tiles(window.reshape(1, -1)))
        write_numbers(patch, window, lightest=0.5)
        paste(grid, signed_tile(weights / 3))
        write_numbers(grid, weights)
        paste(result, signed_tile(scores / (np.abs(scores).max() or 1)))
        mark_window(result, top, left, 1, places)
        said = (
            f"The window at row {top}, column {left} scores {number(scores[top, left], 1)}. "
            f"The whole map runs from {number(scores.min(), 1)} to {number(scores.max(), 1)}."
        )
        return Reading(said, measured=said, score=scores[top, left], scores=scores, window=window)

    return lab
