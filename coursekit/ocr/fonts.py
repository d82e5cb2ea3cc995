"""Capital letters from the fonts that come with Matplotlib, as arrays of ink from 0 to 1."""

from functools import cache, lru_cache
from pathlib import Path
from string import ascii_uppercase

import matplotlib
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from coursekit.errors import unknown
from coursekit.models.types import Array
from coursekit.models.windows import resize

ALPHABET = ascii_uppercase
LINE = 32
"""The height of a line of ink. A capital fills the middle three quarters."""

DEJAVU = {
    "DejaVu Sans": "DejaVuSans",
    "DejaVu Sans Bold": "DejaVuSans-Bold",
    "DejaVu Serif": "DejaVuSerif",
    "DejaVu Serif Bold": "DejaVuSerif-Bold",
    "DejaVu Mono": "DejaVuSansMono",
    "DejaVu Mono Bold": "DejaVuSansMono-Bold",
}
STIX = {"STIX": "STIXGeneral", "STIX Bold": "STIXGeneralBol"}
COMPUTER_MODERN = {
    "CM Sans": "cmss10",
    "CM Roman": "cmr10",
    "CM Bold": "cmb10",
    "CM Typewriter": "cmtt10",
}
FILES = DEJAVU | STIX | COMPUTER_MODERN


@cache
def _face(font: str) -> ImageFont.FreeTypeFont:
    if font not in FILES:
        raise unknown("font", font, FILES)
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", f"{FILES[font]}.ttf")
    # Drawn large and then shrunk, so that the shapes hardly depend on the font renderer.
    return ImageFont.truetype(path, 200, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(letter: str, font: str, squeezed: bool) -> Array:
    face = _face(font)
    line = round(-face.getbbox("H", anchor="ls")[1] * 4 / 3)
    page = Image.new("L", (3 * line, 2 * line))
    ImageDraw.Draw(page).text((line, line * 7 / 8), letter, fill=255, font=face, anchor="ls")
    depth = face.getbbox(letter, anchor="ls")[3] if squeezed else 0
    large = np.array(page.crop((0, 0, 3 * line, line + depth))) / 255
    inked = np.flatnonzero(large.any(axis=0))
    large = large[:, inked[0] : inked[-1] + 1]
    return resize(large, (LINE, round(large.shape[1] * LINE / line)))


@lru_cache(maxsize=3000)
def _stretched(letter: str, font: str, squeezed: bool, width: int) -> Array:
    return resize(_glyph(letter, font, squeezed), (LINE, width)).astype(np.float32)


def glyphs(font: str) -> dict[str, Array]:
    """Each capital, one line high and as wide as its ink."""
    return {letter: _glyph(letter, font, False) for letter in ALPHABET}


def typeset(
    text: str, font: str, gap: int, stretch: Array | float = 1, tails: bool = True
) -> tuple[Array, Array]:
    """A line of ink with `gap` pixels around each letter, and the middle of every gap.

    `stretch` multiplies the letters' widths: one number for all, or one for each. Without
    `tails`, a J that hangs below the line is squeezed to stand on it.
    """
    space, parts, cuts = np.zeros((LINE, gap)), [], [gap / 2]
    for letter, factor in zip(text, np.broadcast_to(stretch, len(text)), strict=True):
        squeezed = letter == "J" and not tails
        width = round(_glyph(letter, font, squeezed).shape[1] * factor)
        parts += [space, _stretched(letter, font, squeezed, width)]
        cuts.append(cuts[-1] + width + gap)
    return np.hstack([*parts, space]), np.array(cuts)
