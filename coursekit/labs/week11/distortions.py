"""New examples of letters, made by warping and by noise."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import distortion
from coursekit.models.types import Array
from coursekit.ocr import examples, fonts
from coursekit.ocr.pipeline import HEIGHT, WIDTH, WINDOW
from coursekit.plots.parts import exact, strokes
from coursekit.plots.style import BLUE, FAINT, styled
from coursekit.plots.week11 import bare, gray, outlines, tiled


def _draw_mesh(ax: Axes, warp: Array) -> None:
    sources = np.indices(WINDOW) + warp
    for y, x in (sources[:, ::3], sources.transpose(0, 2, 1)[:, np.r_[0:17:4, WIDTH - 1]]):
        strokes(ax, x, y, color=BLUE, linewidth=1)


def _describe(warps: Array, noise: float) -> str:
    moved = np.hypot(warps[:, 0], warps[:, 1]).mean()
    shapes = (
        f"The warp reaches {moved:.1f} pixels on average, and each copy has its own shape."
        if moved
        else "With no warp, every copy has exactly the shape of its original."
    )
    return shapes + (f" The noise has a standard deviation of {exact(noise)}." if noise else "")


@styled
def synthesis(distort_image: Function | None = None) -> Lab:
    """Three clean letters, and new examples made from each by warping and by noise."""
    lab = Lab(
        "Three clean letters, six altered copies of each, and the bent grid behind the first.",
        panels=(1, 6, 2.4),
        height=2.9,
        code=lab_code(distort_image=distort_image),
    )
    originals, copies, mesh = lab.axes
    shown, count = [fonts.ALPHABET.index(letter) for letter in "AGR"], 6
    clean = {font: examples.clean_letters([font])[0][shown] for font in fonts.DEJAVU}
    rng = np.random.default_rng(4)
    warps = np.array([distortion.random_warp(WINDOW, 1, rng) for _ in range(3 * count)])
    grain = rng.normal(size=(3 * count, *WINDOW))
    bare(originals, (3 * (HEIGHT + 1), WIDTH + 1), "Clean")
    bare(copies, (3 * (HEIGHT + 1), count * (WIDTH + 1)), "New examples")
    bare(mesh, WINDOW, "Where the first copy\ntook its pixels from")
    mesh.set(xlim=(-6, WIDTH + 6), ylim=(HEIGHT + 6, -6))
    outlines(mesh, [0, 0, HEIGHT - 1, WIDTH - 1], FAINT)

    @lab.draws(
        warp=Slider.linear("warp", 0, 2, 0.1),
        noise=Slider.linear("noise", 0, 0.5, 0.025),
        font=Choice("font", fonts.DEJAVU),
    )
    def draw(warp: float, noise: float, font: str, code: Code) -> Reading:
        letters = np.repeat(clean[font], count, axis=0)
        bent = [code.distort_image(a, *(warp * w)) for a, w in zip(letters, warps, strict=True)]
        made = np.array(bent) + noise * grain
        gray(originals, tiled(0.1 + 0.8 * clean[font], 1))
        gray(copies, tiled(0.1 + 0.8 * made, count))
        _draw_mesh(mesh, warp * warps[0])
        change = (
            f"The average pixel differs from its original by {np.abs(made - letters).mean():.3f}."
        )
        return Reading(
            f"{_describe(warp * warps, noise)} {change}", measured=change, made=made, clean=letters
        )

    return lab
