"""Synthetic scenes: words painted on photographs of textures, with the truth about each."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter

from coursekit import datasets
from coursekit.errors import unknown
from coursekit.models.distortion import distort, wobble
from coursekit.models.types import Array
from coursekit.models.windows import Shape, resize
from coursekit.ocr import fonts

SIZE = (108, 200)
LINE_HEIGHTS = (16, 30)
"""In pixels. The capitals themselves are from 12 to 22 pixels tall."""


@dataclass(frozen=True, eq=False)
class Word:
    text: str
    top: float
    bottom: float
    cuts: Array
    """The columns before, between and after the letters."""

    @property
    def box(self) -> Array:
        """The line that the word is on, with a margin at each end."""
        margin = (self.bottom - self.top) / 2
        return np.array([self.top, self.cuts[0] - margin, self.bottom, self.cuts[-1] + margin])


@dataclass(frozen=True, eq=False)
class Scene:
    picture: Array
    """Gray, from 0 for black to 1 for white."""
    words: tuple[Word, ...]

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)


@dataclass(frozen=True)
class Source:
    """What one part of the data is made from."""

    fonts: tuple[str, ...]
    textures: tuple[str, ...]
    rows: tuple[int, int]
    """The rows of each texture that it may use."""
    reshape: bool = False
    """Whether to imitate other fonts and walls by altering these ones."""


SOURCES = {
    "train": Source(tuple(fonts.DEJAVU), ("brick", "grass"), (0, 320), reshape=True),
    "validation": Source(tuple(fonts.STIX), ("brick", "grass"), (320, 512)),
    "test": Source(tuple(fonts.COMPUTER_MODERN), ("gravel",), (0, 512)),
}


@cache
def _textures() -> dict[str, Array]:
    photos = datasets.load("backgrounds")
    return {name: ((p - p.mean()) / p.std()).astype(np.float32) for name, p in photos.items()}


def wall(texture: str, rows: tuple[int, int], size: Shape, rng: np.random.Generator) -> Array:
    """A random patch of a texture, from a random distance and under a random light."""
    pattern = _textures()[texture][slice(*rows)]
    extent = np.array(size) * rng.uniform(0.5, min(1.5, *np.divide(pattern.shape, size)))
    corner = rng.uniform(0, pattern.shape - extent)
    patch = resize(pattern, size, np.append(corner, corner + extent))
    return rng.uniform(0.55, 0.75) + rng.uniform(0.05, 0.11) * patch


def lettering(
    text: str, font: str, height: int, rng: np.random.Generator, reshape: bool = False
) -> tuple[Array, Array]:
    """A slightly slanted and bent line of ink of this height, and its cuts."""
    stretch = rng.uniform(0.85, 1.2) * rng.uniform(0.85, 1.25, len(text)) if reshape else 1
    tails = not reshape or rng.random() < 0.4
    ink, cuts = fonts.typeset(text, font, int(rng.integers(2, 6)), stretch, tails)
    ink, cuts = np.pad(ink, ((0, 0), (4, 4))), cuts + 4
    if reshape:
        # Darkening or fading the edges of a blurred stroke makes it thicker or thinner.
        blurred = gaussian_filter(ink, rng.uniform(0.4, 1.4, 2))
        ink = np.clip(blurred * rng.uniform(1, 1.3), 0, 1) ** rng.uniform(0.8, 3)
    bend = 1.1 if reshape else 0.6
    slant = rng.normal(0, 1) * np.linspace(-1, 1, fonts.LINE)[:, None]
    right = wobble(ink.shape, bend, rng) + slant
    ink = distort(ink, wobble(ink.shape, bend, rng), right)
    cuts = cuts - right.mean(axis=0)[cuts.astype(int)]
    width = round(ink.shape[1] * height / fonts.LINE)
    return resize(ink, (height, width)), cuts * width / ink.shape[1]


def paint(picture: Array, ink: Array, top: int, left: int, rng: np.random.Generator) -> None:
    """Darken the picture in place where the ink is. The texture shows through."""
    picture[top : top + len(ink), left : left + ink.shape[1]] *= 1 - rng.uniform(0.65, 0.95) * ink


def photograph(picture: Array, rng: np.random.Generator) -> Array:
    """What a cheap camera would make of it: a little blurred, and a little grainy."""
    blurred = gaussian_filter(picture, rng.uniform(0.2, 0.6))
    return np.clip(blurred + rng.normal(0, 0.015, picture.shape), 0, 1).astype(np.float32)


def _scene(source: Source, rng: np.random.Generator) -> Scene:
    picture, words = wall(rng.choice(source.textures), source.rows, SIZE, rng), []
    if source.reshape:
        # A second wall, turned on its side and as a negative, makes patterns that neither has.
        other = wall(rng.choice(source.textures), source.rows, SIZE[::-1], rng).T
        mix = rng.uniform(0, 2 * np.pi)
        light, turned = picture.mean(), np.sin(mix) * (other - other.mean())
        picture = light + 1.2 * (np.cos(mix) * (picture - light) + turned)
    band = SIZE[0] // 3
    for start in np.flatnonzero(rng.random(3) < 0.8) * band:
        text = "".join(rng.choice(list(fonts.ALPHABET), rng.integers(3, 9)))
        height = int(rng.integers(*LINE_HEIGHTS, endpoint=True))
        ink, cuts = lettering(text, rng.choice(source.fonts), height, rng, source.reshape)
        cuts = cuts[cuts < SIZE[1] - 24]  # the letters that fit
        ink = ink[:, : round(cuts[-1]) + 1]
        top = int(start + rng.integers(2, band - height - 1))
        left = rng.integers(10, SIZE[1] - 10 - ink.shape[1])
        paint(picture, ink, top, left, rng)
        words.append(Word(text[: len(cuts) - 1], top, top + height, left + cuts))
    return Scene(photograph(picture, rng), tuple(words))


def make(part: str, count: int, font: str | None = None, seed: int = 0) -> list[Scene]:
    """Scenes for "train", "validation" or "test", each with up to three words of random letters.

    They mix all of that part's fonts, unless one of those is named.
    """
    if part not in SOURCES:
        raise unknown("part of the data", part, SOURCES)
    source, key = SOURCES[part], [seed, list(SOURCES).index(part)]
    if font is not None:
        if font not in source.fonts:
            raise unknown(f"{part} font", font, source.fonts)
        source, key = replace(source, fonts=(font,)), [*key, 1 + source.fonts.index(font)]
    rng = np.random.default_rng(key)
    return [_scene(source, rng) for _ in range(count)]
