"""New examples of letters, made by warping and by noise."""

import numpy as np

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import distortion
from coursekit.models.types import Array
from coursekit.ocr import examples, fonts
from coursekit.ocr.pipeline import HEIGHT, WIDTH, WINDOW
from coursekit.plots.parts import exact
from coursekit.plots.style import styled
from coursekit.plots.week11 import bare, gray, tiled


def _describe(warps: Array, noise: float) -> str:
    moved = np.hypot(warps[:, 0], warps[:, 1]).mean()
    shapes = (
        f"The average offset is {moved:.1f} pixels, and each copy has its own shape."
        if moved
        else "With no warp, every copy has exactly the shape of its original."
    )
    return shapes + (f" The noise has a standard deviation of {exact(noise)}." if noise else "")


@styled
def synthesis(distort_image: Function | None = None) -> Lab:
    """Three clean letters, and new examples made from each by warping and by noise."""
    lab = Lab(
        "Three clean letters, and six altered copies of each.",
        panels=(1, 6),
        height=3.3,
        code=lab_code(distort_image=distort_image),
    )
    originals, copies = lab.axes
    shown, count = [fonts.ALPHABET.index(letter) for letter in "AGR"], 6
    clean = {font: examples.clean_letters([font])[0][shown] for font in fonts.DEJAVU}
    rng = np.random.default_rng(4)
    warps = np.array([distortion.random_warp(WINDOW, 1, rng) for _ in range(3 * count)])
    grain = rng.normal(size=(3 * count, *WINDOW))
    bare(originals, (3 * (HEIGHT + 1), WIDTH + 1), "Clean")
    bare(copies, (3 * (HEIGHT + 1), count * (WIDTH + 1)), "New examples")

    @lab.draws(
        warp=Slider.linear("warp", 0, 2, 0.1, start=0.8),
        noise=Slider.linear("noise", 0, 0.5, 0.025),
        font=Choice("font", fonts.DEJAVU),
    )
    def draw(warp: float, noise: float, font: str, code: Code) -> Reading:
        letters = np.repeat(clean[font], count, axis=0)
        bent = [code.distort_image(a, *(warp * w)) for a, w in zip(letters, warps, strict=True)]
        made = np.array(bent) + noise * grain
        gray(originals, tiled(0.1 + 0.8 * clean[font], 1))
        gray(copies, tiled(0.1 + 0.8 * made, count))
        change = (
            f"The average pixel differs from its original by {np.abs(made - letters).mean():.3f}."
        )
        return Reading(
            f"{_describe(warp * warps, noise)} {change}", measured=change, made=made, clean=letters
        )

    return lab
