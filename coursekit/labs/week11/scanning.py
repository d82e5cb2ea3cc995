"""One window, and the scan that it is part of."""

from functools import cache
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.special import logit

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week11 import networks
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import windows
from coursekit.models.types import Array
from coursekit.ocr import pipeline
from coursekit.ocr.pipeline import HEIGHT, WIDTH, WINDOW, Weights
from coursekit.plots.parts import dots, exact, key, sticks
from coursekit.plots.style import GRAY, INK, ORANGE, RED, SKY, styled
from coursekit.plots.week11 import bare, gray, outlines
from coursekit.words import counted

_STRIDES = (2, 3, 4, 5, 6, 8, 10, 12)
_THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.997, 0.999)
_METER = (0.005, 0.9998)


def _controls(levels: list[Array], box: Array) -> dict[str, Slider]:
    """The sliders, starting with the window on this box."""
    (height, width), (top, left, bottom, right) = levels[0].shape, box
    sizes = np.array([height / len(level) * HEIGHT for level in levels])

    def position(label: str, length: int, start: float) -> Slider:
        places = np.arange(8, length - 7, 2)
        return Slider(label, places, places[np.argmin(np.abs(places - start))])

    return {
        "across": position("position across", width, (left + right) / 2),
        "down": position("position down", height, (top + bottom) / 2),
        "stride": Slider("stride", _STRIDES),
        "scale": Slider(
            "scale",
            range(len(levels)),
            start=np.argmin(np.abs(sizes - (bottom - top))),
            readout=lambda k: exact(pipeline.FACTOR**k),
        ),
        "threshold": Slider("threshold", _THRESHOLDS, start=pipeline.THRESHOLD),
    }


def _frame(scene: Axes, patch: Axes, meter: Axes, image: Array) -> None:
    gray(scene, image)
    bare(scene, image.shape)
    dots(scene, [], [], ORANGE, label="middle of a hit at this scale")
    outlines(scene, [], SKY, label="merged from the hits at all scales")
    outlines(scene, [], RED, label="the window")
    bare(patch, WINDOW, "The window's\n16 × 20 pixels")
    ticks = (0.01, 0.1, 0.5, 0.9, 0.99, 0.999)
    meter.set_yticks(logit(ticks), map(exact, ticks))
    meter.set(xlim=(-1, 1), ylim=logit(_METER), xticks=[])
    meter.set_ylabel("probability of text (stretched at the ends)")
    meter.plot([], [], color=INK, linewidth=1.5, label="threshold")


def _draw_meter(ax: Axes, h: float, threshold: float) -> None:
    bottom, top, line = logit([_METER[0], np.clip(h, *_METER), threshold])
    sticks(ax, np.zeros(1), bottom, top, color=ORANGE if h >= threshold else GRAY, linewidth=14)
    ax.plot([-1, 1], [line, line], color=INK, linewidth=1.5)


def _reading(h: float, threshold: float, scores: Array, boxes: int) -> Reading:
    hits = int(np.sum(scores >= threshold))
    shown = np.floor(1000 * h) / 1000  # rounded up, a miss could seem to reach the threshold
    measured = (
        f"The window nearest to the cross gets {shown:.3f}: {'a' if h >= threshold else 'no'} hit. "
        f"The scan tries {len(scores):,} windows at {pipeline.LEVELS} scales, and its "
        f"{counted(hits, 'hit')} merged into {counted(boxes, 'box', 'boxes')}."
    )
    return Reading(measured, measured=measured, h=h, windows=len(scores), hits=hits, boxes=boxes)


@styled
def window(
    detector: Weights,
    picture: ArrayLike,
    sliding_windows: Function | None = None,
    image_pyramid: Function | None = None,
) -> Lab:
    """Move one window over a picture, among the hits and merged boxes of a whole scan."""
    detector, image = networks.checked("detector", detector), pipeline.gray_picture(picture)
    levels = windows.image_pyramid(image, pipeline.FACTOR, pipeline.LEVELS)
    if not windows.count_windows(levels[-1].shape, WINDOW, 1):
        raise CourseError("This lab needs a picture at least 32 pixels high and 40 wide.")
    choice = lab_code(sliding_windows=sliding_windows, image_pyramid=image_pyramid)

    @cache
    def scanned(stride: int, code: Code) -> tuple[Array, Array]:
        return pipeline.scan(detector, image, stride, code.sliding_windows, code.image_pyramid)

    @cache
    def merged(stride: int, threshold: float, code: Code) -> Array:
        return pipeline.merge(*scanned(stride, code), threshold)

    for ahead in product(_STRIDES, _THRESHOLDS):
        merged(*ahead, choice.trusted)
    lab = Lab(
        "A window on a scene, the windows that were called text, and the boxes merged from them.",
        panels=(10, 2.6, 0.5),
        code=choice,
    )
    scene, patch, meter = lab.axes
    _frame(scene, patch, meter, image)
    key(lab.figure)
    every, likelihoods = scanned(pipeline.STRIDE, choice.trusted)

    @lab.draws(**_controls(levels, every[np.argmax(likelihoods)]))
    def draw(
        across: int, down: int, stride: int, scale: int, threshold: float, code: Code
    ) -> Reading:
        boxes, scores = scanned(stride, code)
        counts = [windows.count_windows(level.shape, WINDOW, stride) for level in levels]
        own = slice(sum(counts[:scale]), sum(counts[: scale + 1]))
        middles = (boxes[own, :2] + boxes[own, 2:]) / 2
        nearest = np.argmin(np.sum((middles - (down, across)) ** 2, axis=1))
        h, words = scores[own][nearest], merged(stride, threshold, code)
        rows, columns = middles[scores[own] >= threshold].T
        dots(scene, columns, rows, ORANGE, markersize=3.5)
        outlines(scene, words, SKY)
        outlines(scene, boxes[own][nearest], RED, linewidth=2.5)
        dots(scene, across, down, RED, "P", markersize=8)
        row, column = windows.window_boxes(levels[scale].shape, WINDOW, stride)[nearest, :2]
        gray(patch, levels[scale][row : row + HEIGHT, column : column + WIDTH])
        _draw_meter(meter, h, threshold)
        return _reading(h, threshold, scores, len(words))

    return lab
