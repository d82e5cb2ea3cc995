"""Ceiling analysis: what each stage would gain by being perfect."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Lab, Reading, Slider, Switch, on_top
from coursekit.live.code import Code
from coursekit.models.types import Array
from coursekit.ocr import scenes
from coursekit.ocr.scoring import STAGES, Exam
from coursekit.plots.parts import key, sticks
from coursekit.plots.style import COLORS, GRAY, INK, RED, SKY, styled
from coursekit.plots.week11 import bare, gray, outlines

_SCENES = 12

Steps = list[tuple[Array, Array, str]]
"""For each word found in a scene, its box, its cuts and its text."""


def _steps(exam: Exam, scene: int, perfect: tuple[str, ...]) -> Steps:
    return [(s.box, s.in_picture(cuts), text) for s, cuts, text in exam.trace(scene, perfect)]


def _frame(view: Axes, bars: Axes, unaided: float, count: int) -> None:
    bare(view, scenes.SIZE, "One of the scenes")
    lowest = np.floor(100 * unaided) - 2
    bars.set(xlim=(-0.6, 2.6), ylim=(lowest, 100.5), ylabel="letters right (%)")
    bars.set_title(f"All {count} scenes", size=10)
    bars.set_xticks(range(3), STAGES, size=9)
    on_top(bars.axhline(100 * unaided, color=GRAY, linewidth=1, label="the real pipeline"))
    bars.plot([], [], "--", color=INK, linewidth=1, label="with the ground truth given")
    outlines(view, [], SKY, label="boxes")
    outlines(view, [], RED, linewidth=1.2, label="cuts")


def _draw_gains(ax: Axes, chosen: tuple[str, ...], ladder: Array, gains: Array) -> None:
    for stage, start, gain in zip(chosen, ladder, gains, strict=False):
        k = STAGES.index(stage)
        sticks(ax, np.array([k]), start, start + gain, color=COLORS[k], linewidth=48)
    ax.axhline(ladder[-1], color=INK, linewidth=1, linestyle="--")


def _draw_scene(ax: Axes, picture: Array, steps: Steps) -> None:
    gray(ax, picture)
    outlines(ax, [box for box, *_ in steps], SKY)
    for (top, _, bottom, _), cuts, _ in steps:
        sticks(ax, cuts, top, bottom, color=RED, lw=1.2)


@styled
def ceiling(exam: Exam, ceiling_gains: Function | None = None) -> Lab:
    """Give the ground truth to any of the stages, and score the whole pipeline again."""
    if not isinstance(exam, Exam):
        raise CourseError("This lab needs an Exam, made from a reader and some scenes.")
    accuracy = cache(exam.accuracy)
    shown = [(scene.picture.copy(), scene.text) for scene in exam.scenes[:_SCENES]]
    lab = Lab(
        "One scene with its boxes, cuts and letters, and the accuracy gained by each true stage.",
        panels=(3, 2),
        code=lab_code(ceiling_gains=ceiling_gains),
    )
    view, bars = lab.axes
    _frame(view, bars, accuracy(()), len(exam.scenes))
    key(lab.figure)

    @lab.draws(
        detection=Switch("true boxes", start=True),
        segmentation=Switch("true cuts", start=True),
        recognition=Switch("true letters", start=True),
        scene=Slider("scene", range(len(shown))),
    )
    def draw(scene: int, code: Code, **switches: bool) -> Reading:
        chosen = tuple(stage for stage in STAGES if switches[stage])
        ladder = 100 * np.array([accuracy(chosen[:k]) for k in range(len(chosen) + 1)])
        gains, steps = code.ceiling_gains(ladder), _steps(exam, scene, chosen)
        (picture, truth), read = shown[scene], " ".join(text for *_, text in steps if text)
        _draw_gains(bars, chosen, ladder, gains)
        _draw_scene(view, picture, steps)
        added = ", ".join(f"{s} {g:+.1f}" for s, g in zip(chosen, gains, strict=True))
        measured = f"Points gained: {added}." if chosen else ""
        return Reading(
            f"{ladder[-1]:.1f}% of the letters are right"
            + (f". {measured} " if chosen else " with no help. ")
            + f"This scene says {truth or 'nothing'}, and is read as {read or 'nothing'}.",
            measured=measured,
            accuracy=ladder[-1] / 100,
            gains=gains,
        )

    return lab
