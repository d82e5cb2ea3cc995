"""A photo repainted in K colors."""

import os
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.week08 import photos
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import color, kmeans
from coursekit.models.types import Array
from coursekit.plots.style import styled
from coursekit.plots.week08 import Picture, picture_frame

_KS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 64)
_SAMPLE = 4000
_RESTARTS = 2


@styled
def compression(
    photo: ArrayLike | os.PathLike[str], best_of_restarts: Function | None = None
) -> Lab:
    """`photo` is the path of a JPEG or PNG file, or an array (height, width, 3) from 0 to 255."""
    loaded = photos.read(photo) if isinstance(photo, str | os.PathLike) else _from_array(photo)
    original = loaded.pixels
    pixels = original.reshape(-1, 3).astype(float)
    sample = np.random.default_rng(0).choice(pixels, min(_SAMPLE, len(pixels)), replace=False)
    sample, colors = np.asfortranarray(sample), np.unique(sample, axis=0)
    # Painting in batches keeps the table of distances small.
    batches = [np.asfortranarray(part) for part in np.array_split(pixels, len(pixels) // 8000 + 1)]

    choice = lab_code(best_of_restarts=best_of_restarts)
    lab = Lab("A photo, the same photo in K colors, and those colors.", (10, 10, 1), 3.2, choice)
    before, after, swatches = lab.axes
    picture_frame(before, original.shape, "Original")
    picture_frame(after, original.shape, "In K colors")
    picture_frame(swatches, (20, 3), "Palette")
    before.add_artist(Picture(original))

    @cache
    def repainted(K: int, code: Code) -> tuple[Array, Array, float]:
        """Each pixel's place in the palette, which takes a third of the memory of its color."""
        rng, k = np.random.default_rng(0), min(K, len(colors))
        starts = np.array([kmeans.random_start(colors, k, rng) for _ in range(_RESTARTS)])
        palette = code.best_of_restarts(sample, starts).round().clip(0, 255).astype(np.uint8)
        palette = palette[np.argsort(-color.to_cielab(palette)[:, 0])]
        nearest = np.concatenate([kmeans.assign(batch, palette) for batch in batches])
        return nearest.astype(np.uint8), palette, color.psnr(pixels, palette[nearest])

    for K in progress_bar(_KS, "Choosing colors"):
        repainted(K, choice.trusted)

    @lab.draws(K=Slider("K", _KS, start=4))
    def draw(K: int, code: Code) -> Reading:
        nearest, palette, psnr = repainted(K, code)
        copy = palette.take(nearest, axis=0).reshape(original.shape)
        after.add_artist(Picture(copy))
        swatches.add_artist(Picture(palette[:, None]))
        bits, exact = color.palette_bits(len(pixels), len(palette)), np.isinf(psnr)
        said = [
            f"{bits:,} bits in place of {24 * len(pixels):,}, or {bits / 24 / len(pixels):.1%}.",
            "The copy is exact." if exact else f"Quality {psnr:.1f} dB.",
            f"Fewer than K colors were found: {len(palette)}." if len(palette) < K else "",
            loaded.note,
        ]
        return Reading(
            " ".join(filter(None, said)), psnr=None if exact else psnr, bits=bits, copy=copy
        )

    return lab


def _from_array(photo: ArrayLike) -> photos.Photo:
    values = inputs.numbers("The photo", photo)
    if not (values.size and values.ndim >= 2 and values.shape[2:] in ((), (3,), (4,))):
        raise CourseError(f"A photo must have shape (height, width, 3), not {values.shape}.")
    fractions = values.max() <= 1 and np.any(values % 1)
    if fractions or values.min() < 0 or values.max() > 255:
        raise CourseError(
            f"A photo's values must run from 0 to 255, and these run from {values.min():g} "
            f"to {values.max():g}."
        )
    return photos.prepare(Image.fromarray(values.round().astype(np.uint8)))
