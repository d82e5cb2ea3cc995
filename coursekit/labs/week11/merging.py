"""From the hits of a scan to one box for each word."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week11 import networks
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models.types import Array
from coursekit.ocr import pipeline
from coursekit.ocr.pipeline import Weights
from coursekit.plots.style import RED, styled
from coursekit.plots.week11 import bare, gray, outlines
from coursekit.words import counted


@styled
def suppression(
    detector: Weights,
    picture: ArrayLike,
    non_maximum_suppression: Function | None = None,
    merge_hits: Function | None = None,
) -> Lab:
    """The hits that non-maximum suppression keeps, and the boxes that are merged from them."""
    detector, image = networks.checked("detector", detector), pipeline.gray_picture(picture)
    boxes, scores = pipeline.scan(detector, image)
    hits = scores >= pipeline.THRESHOLD
    if not hits.any():
        raise CourseError("The detector finds no text in this picture, so there is none to merge.")
    boxes, scores = boxes[hits], scores[hits]
    lab = Lab(
        "The hits that non-maximum suppression keeps, and the boxes that are merged from them.",
        panels=2,
        height=2.8,
        code=lab_code(non_maximum_suppression=non_maximum_suppression, merge_hits=merge_hits),
    )
    for ax, title in zip(lab.axes, ("After suppression", "After merging"), strict=True):
        gray(ax, image)
        bare(ax, image.shape, title)

    @cache
    def steps(limit: float, code: Code) -> tuple[Array, Array]:
        kept = code.non_maximum_suppression(boxes, scores, limit)
        words = code.merge_hits(boxes[kept], scores[kept], pipeline.FEWEST_HITS)
        return boxes[kept], np.reshape(words, (-1, 4))

    @lab.draws(limit=Slider.linear("IoU limit", 0, 0.7, 0.1, start=pipeline.IOU_LIMIT))
    def draw(limit: float, code: Code) -> Reading:
        kept, words = steps(limit, code)
        outlines(lab.axes[0], kept, RED, linewidth=1)
        outlines(lab.axes[1], words, RED, linewidth=2)
        measured = (
            f"Suppression keeps {len(kept)} of {counted(len(boxes), 'hit')}. "
            f"Merging gives {counted(len(words), 'box', 'boxes')}."
        )
        return Reading(measured, measured=measured, kept=len(kept), words=words)

    return lab
