"""One window, and the scan that it is part of."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week11 import networks
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import windows
from coursekit.models.types import Array
from coursekit.ocr import pipeline
from coursekit.ocr.pipeline import HEIGHT, WINDOW, Weights
from coursekit.plots.parts import dots, key
from coursekit.plots.style import ORANGE, RED, SKY, styled
from coursekit.plots.week11 import bare, gray, outlines
from coursekit.words import counted

_STRIDES = (2, 3, 4, 6, 8, 12)
_THRESHOLDS = (0.05, 0.1, 0.3, 0.5, 0.8, 0.9, 0.95, 0.98, 0.99)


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
            readout=lambda k: f"{pipeline.FACTOR**k:.3g}",
        ),
        "threshold": Slider("threshold", _THRESHOLDS, start=pipeline.THRESHOLD),
    }


def _frame(scene: Axes, patch: Axes, image: Array) -> None:
    gray(scene, image)
    bare(scene, image.shape)
    dots(scene, [], [], SKY, label="center of a hit at this scale")
    dots(scene, [], [], ORANGE, "^", label="at another scale")
    outlines(scene, [], RED, label="the window")
    bare(patch, WINDOW, "What the detector sees:\n16 × 20 pixels")


def _reading(h: float, threshold: float, scores: Array) -> Reading:
    hits = int(np.sum(scores >= threshold))
    shown = np.floor(1000 * h) / 1000  # rounded up, a miss could seem to reach the threshold
    measured = (
        f"This window scores {shown:.3f}: {'a' if h >= threshold else 'no'} hit. "
        f"Over all {pipeline.LEVELS} scales, the scan tries {len(scores):,} windows "
        f"and has {counted(hits, 'hit')}."
    )
    return Reading(measured, measured=measured, h=h, windows=len(scores), hits=hits)


@styled
def window(
    detector: Weights,
    picture: ArrayLike,
    sliding_windows: Function | None = None,
    image_pyramid: Function | None = None,
    scan_picture: Function | None = None,
) -> Lab:
    """Move one window over a picture, among the hits of a whole scan."""
    detector, image = networks.checked("detector", detector), pipeline.gray_picture(picture)
    levels = windows.image_pyramid(image, pipeline.FACTOR, pipeline.LEVELS)
    if not windows.count_windows(levels[-1].shape, WINDOW, 1):
        raise CourseError("This lab needs a picture at least 32 pixels high and 40 wide.")
    choice = lab_code(
        sliding_windows=sliding_windows, image_pyramid=image_pyramid, scan_picture=scan_picture
    )

    @cache
    def scanned(stride: int, code: Code) -> tuple[Array, Array]:
        return pipeline.scan(detector, image, stride, code.image_pyramid, code.scan_picture)

    for ahead in _STRIDES:
        scanned(ahead, choice.trusted)
    lab = Lab(
        "A window on a scene, among the hits of a scan, and the pixels inside that window.",
        panels=(10, 3),
        code=choice,
    )
    scene, patch = lab.axes
    _frame(scene, patch, image)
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
        others = np.delete(boxes, own, axis=0)[np.delete(scores, own) >= threshold]
        rows, columns = (others[:, :2] + others[:, 2:]).T / 2
        dots(scene, columns, rows, ORANGE, "^", markersize=4)
        rows, columns = middles[scores[own] >= threshold].T
        dots(scene, columns, rows, SKY, markersize=5)
        outlines(scene, boxes[own][nearest], RED, linewidth=2.5)
        dots(scene, across, down, RED, "P", markersize=8)
        row, column = windows.window_boxes(levels[scale].shape, WINDOW, stride)[nearest, :2]
        pixels = code.sliding_windows(levels[scale][row : row + HEIGHT], WINDOW, stride)
        gray(patch, pixels[column // stride].reshape(WINDOW))
        return _reading(scores[own][nearest], threshold, scores)

    return lab
