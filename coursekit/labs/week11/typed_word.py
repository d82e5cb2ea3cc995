"""A typed word, on its way through the three stages."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week11 import networks
from coursekit.live import Choice, Lab, Reading, Text
from coursekit.live.code import Code
from coursekit.models.ceiling import edit_distance
from coursekit.ocr import fonts, pipeline, scenes, signs
from coursekit.ocr.pipeline import Reader, Strip
from coursekit.plots.parts import sticks
from coursekit.plots.style import BLUE, FAINT, RED, SKY, styled
from coursekit.plots.week11 import bare, gray, letters_at, outlines
from coursekit.words import counted

_FLOOR, _RISE = 76, 24  # where the segmenter's curve has its 0, and how far above that its 1


def _frame(ax: Axes) -> None:
    ax.set_position((0.11, 0.02, 0.88, 0.96))
    bare(ax, (100, signs.SIZE[1]))
    ax.set_yticks(
        [22, 64, 89], ["1. detect", "2. segment\n(probability\nof a gap)", "3. recognize"]
    )
    ax.tick_params(length=0)
    ax.axhline(_FLOOR, color=FAINT, linewidth=1)
    ax.axhline(_FLOOR - _RISE * pipeline.GAP_THRESHOLD, color=FAINT, linewidth=1, linestyle="--")


def _draw_word(ax: Axes, strip: Strip, reader: Reader, size: int) -> str:
    """Cut and read one box, drawing both stages. Gives what was read."""
    cuts, gaps = pipeline.segment(reader.segmenter, strip)
    letters, x = pipeline.recognize(reader.recognizer, strip, cuts), strip.in_picture(cuts)
    ax.plot(strip.in_picture(np.arange(len(gaps))), _FLOOR - _RISE * gaps, color=BLUE, lw=1.5)
    sticks(ax, x[1:-1], strip.box[0], 97, color=RED, linewidth=1)
    letters_at(ax, letters, (x[:-1] + x[1:]) / 2, 94, size=min(13, size))
    return "".join(letters)


def _verdict(sign: signs.Sign, read: str, boxes: int, capitals: int) -> str:
    if not sign.text:
        seen = f"wrongly read {read}" if read else "rightly read nothing"
        return f"There is nothing to paint, so the wall is bare. The pipeline {seen}."
    edits = edit_distance(read.replace(" ", ""), sign.text)
    if not boxes:
        result = f"Painted {sign.text}, but the detector found no text."
    else:
        score = f"{counted(edits, 'edit')} from the truth" if edits else "every letter right"
        result = f"Painted {sign.text} and read {read or 'nothing'}: {score}."
    if not scenes.LINE_HEIGHTS[0] <= round(capitals * 4 / 3) <= scenes.LINE_HEIGHTS[1]:
        result += " No training scene had letters of this size."
    if len(sign.text) < 3 and not boxes:
        result += " So short a word gives few hits."
    return result


@styled
def type_a_word(
    reader: Reader,
    sliding_windows: Function | None = None,
    image_pyramid: Function | None = None,
    scan_picture: Function | None = None,
    non_maximum_suppression: Function | None = None,
    merge_hits: Function | None = None,
) -> Lab:
    """Paint a word on a wall, and show each stage at work on it."""
    if not isinstance(reader, Reader):
        raise CourseError("This lab needs a Reader, made from the three trained networks.")
    checked = Reader(
        networks.checked("detector", reader.detector),
        networks.checked("segmenter", reader.segmenter),
        networks.checked("recognizer", reader.recognizer, len(pipeline.SYMBOLS)),
    )
    lab = Lab(
        "A painted word with its detected box, the cuts between its letters, and the letters read.",
        code=lab_code(
            sliding_windows=sliding_windows,
            image_pyramid=image_pyramid,
            scan_picture=scan_picture,
            non_maximum_suppression=non_maximum_suppression,
            merge_hits=merge_hits,
        ),
    )
    lab.figure.set_size_inches(9, 3.8)
    # The layout misjudges the margin beside axes of a fixed shape, so place them by hand.
    lab.figure.set_layout_engine("none")
    (ax,) = lab.axes
    _frame(ax)

    @lab.draws(
        word=Text("word", ["PIPELINE", "", "café 24", "Привет 你好 $x$", "W" * 500]),
        font=Choice("font", [*fonts.STIX, *fonts.DEJAVU], start="STIX Bold"),
        wall=Choice("wall", scenes.SOURCES["validation"].textures),
        size=Choice("height in pixels", (6, 12, 15, 18, 22, 32), start=18),
    )
    def draw(word: str, font: str, wall: str, size: int, code: Code) -> Reading:
        sign = signs.make(word, font, wall, size)
        gray(ax, sign.picture)
        functions = code.image_pyramid, code.scan_picture
        scan = pipeline.scan(checked.detector, sign.picture, pipeline.STRIDE, *functions)
        boxes = pipeline.merge(*scan, code.non_maximum_suppression, code.merge_hits)
        outlines(ax, boxes, SKY)
        strips = [Strip(sign.picture, box, code.sliding_windows) for box in boxes]
        words = [_draw_word(ax, strip, checked, size) for strip in strips]
        read = " ".join(filter(None, words))
        caption = " ".join([*sign.notes, _verdict(sign, read, len(boxes), size)])
        measured = f"It finds {counted(len(boxes), 'box', 'boxes')} and reads {read or 'nothing'}."
        return Reading(caption, measured=measured, painted=sign.text, read=read)

    return lab
