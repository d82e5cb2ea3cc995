"""A photo repainted in K colors."""

import os
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from scipy.spatial import KDTree

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.week08 import photos
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import color, kmeans
from coursekit.models.types import Array
from coursekit.plots.style import styled
from coursekit.plots.week08 import Picture, picture_frame

_KS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 64)
_SAMPLE = 4000
_RESTARTS = 2
_CUBE = 8  # the side, in RGB, of the cubes in which a photo's colors are counted


class _Search:
    """Finds a photo's K colors from a sample of its pixels, without losing a small mark.

    The sample may hold none of the mark's pixels, so there is a second try with the missed colors
    added. That gives them too much weight, so the whole photo decides which of the two
    palettes is better.
    """

    def __init__(self, pixels: Array, is_plain: bool) -> None:
        rng = np.random.default_rng(0)
        sample = rng.choice(pixels, min(_SAMPLE, len(pixels)), replace=False)
        self._colors, places = _mean_colors(pixels, 1 if is_plain else _CUBE)
        self._counts = np.bincount(places)
        gaps, _ = KDTree(sample).query(self._colors)
        missed = self._colors[gaps > (0 if is_plain else 3 * _CUBE)]
        self._tries = [_with_starts(sample, _RESTARTS, rng)]
        if len(missed):
            self._tries.append(_with_starts(np.vstack([sample, missed]), 1, rng))

    def centroids(self, K: int, code: Code) -> Array:
        found = [code.best_of_restarts(X, starts[:, :K]) for X, starts in self._tries]
        return min(found, key=lambda palette: self._counts @ kmeans.misfit(self._colors, palette))


def _mean_colors(pixels: Array, side: int) -> tuple[Array, Array]:
    """The mean color in each occupied cube of this side, and the cube that each pixel lies in."""
    _, places = np.unique(pixels.astype(int) // side @ [256**2, 256, 1], return_inverse=True)
    totals = np.array([np.bincount(places, weights=channel) for channel in pixels.T])
    return (totals / np.bincount(places)).T, places.astype(np.int32)


def _with_starts(X: Array, restarts: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """X, and rows of different colors from it, whose first K are a k-means++ start."""
    X, most = np.asfortranarray(X), min(max(_KS), len(np.unique(X, axis=0)))
    return X, np.array([kmeans.plus_plus_start(X, most, rng) for _ in range(restarts)])


def _repainted(colors: Array, places: Array, centroids: Array) -> tuple[Array, Array, float]:
    """Each pixel's place in the palette, the palette from light to dark, and the quality."""
    palette = centroids.round().clip(0, 255).astype(np.uint8)
    palette = palette[np.argsort(-color.to_cielab(palette)[:, 0])]
    batches = np.array_split(colors, len(colors) // 8000 + 1)  # to keep the distances' table small
    nearest = np.concatenate([kmeans.assign(np.asfortranarray(b), palette) for b in batches])
    chosen = nearest.astype(np.uint8)[places]
    return chosen, palette, color.psnr(colors.take(places, axis=0), palette.take(chosen, axis=0))


def _swatches(palette: Array, K: int) -> Picture:
    """A stripe for each of the K places. Those that no color needs are checkered."""
    checks = np.where(np.indices((K, 4, 1)).sum(axis=0) % 2, 255, 200).astype(np.uint8)
    stripes = np.repeat(checks, 3, axis=2)
    stripes[: len(palette)] = palette[:, None]
    return Picture(stripes)


@styled
def compression(
    photo: ArrayLike | os.PathLike[str], best_of_restarts: Function | None = None
) -> Lab:
    """`photo` is the path of a JPEG or PNG file, or an array (height, width, 3) from 0 to 255."""
    loaded = photos.read(photo) if isinstance(photo, str | os.PathLike) else _from_array(photo)
    original = loaded.pixels
    pixels = original.reshape(-1, 3).astype(float)
    colors, places = _mean_colors(pixels, 1)
    search = _Search(pixels, is_plain=len(colors) <= max(_KS))
    choice = lab_code(best_of_restarts=best_of_restarts)

    @cache
    def repainted(K: int, code: Code) -> tuple[Array, Array, float]:
        return _repainted(colors, places, search.centroids(K, code))

    lab = Lab("A photo, the same photo in K colors, and those colors.", (10, 10, 1), 3.2, choice)
    before, after, swatches = lab.axes
    picture_frame(before, original.shape, "Original")
    picture_frame(after, original.shape, "In K colors")
    picture_frame(swatches, (20, 3), "Palette")
    before.add_artist(Picture(original))

    @lab.draws(K=Slider("K", _KS, start=4))
    def draw(K: int, code: Code) -> Reading:
        nearest, palette, psnr = repainted(K, code)
        copy = palette.take(nearest, axis=0).reshape(original.shape)
        after.add_artist(Picture(copy))
        swatches.add_artist(_swatches(palette, K))
        bits, is_exact = color.palette_bits(len(places), len(palette)), np.isinf(psnr)
        quality = "The copy is exact." if is_exact else f"Quality {psnr:.1f} dB."
        said = [
            f"{bits:,} bits in place of {24 * len(places):,}, or {bits / 24 / len(places):.1%}.",
            quality,
            f"Fewer than K colors were found: {len(palette)}." if len(palette) < K else "",
            loaded.note,
        ]
        return Reading(
            " ".join(filter(None, said)),
            measured=quality,
            psnr=None if is_exact else psnr,
            bits=bits,
            copy=copy,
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
