"""Turning whatever is typed into a picture for the pipeline to read."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from coursekit.models.types import Array
from coursekit.ocr import scenes
from coursekit.words import counted

SIZE = (44, 220)
_MARGIN, _MOST_LETTERS = 10, 12


@dataclass(frozen=True, eq=False)
class Sign:
    picture: Array
    text: str
    notes: tuple[str, ...]
    """A sentence for each way in which the text differs from what was typed."""


def paintable(typed: str) -> tuple[str, list[str]]:
    """The capitals A to Z that stand for this text, and what had to be changed."""
    letters, dropped, accents, lower = "", 0, False, False
    for character in unicodedata.normalize("NFC", typed):
        base = unicodedata.normalize("NFD", character)[0]
        if base.isascii() and base.isalpha():
            letters += base.upper()
            accents |= base != character
            lower |= base.islower()
        else:
            dropped += 1
    changes = {
        "Changed to capitals.": lower,
        "Took off the accents.": accents,
        f"Left out {counted(dropped, 'character')} outside A to Z.": dropped,
    }
    return letters, [note for note, applies in changes.items() if applies]


def make(typed: str, font: str, texture: str, capitals: int) -> Sign:
    """As much of the text as fits, in capitals of this height, on a validation wall."""
    letters, notes = paintable(typed)
    rng, height = np.random.default_rng(0), round(capitals * 4 / 3)
    picture = scenes.wall(texture, scenes.SOURCES["validation"].rows, SIZE, rng)
    text = letters[:_MOST_LETTERS]
    if text:
        ink, cuts = scenes.lettering(text, font, height, rng)
        cuts = cuts[cuts < SIZE[1] - 2 * _MARGIN]
        text, ink = text[: len(cuts) - 1], ink[:, : round(cuts[-1]) + 1]
        scenes.paint(picture, ink, (SIZE[0] - height) // 2, (SIZE[1] - ink.shape[1]) // 2, rng)
    if text != letters:
        notes.append(f"Painted only the first {len(text)} of {len(letters):,} letters.")
    return Sign(scenes.photograph(picture, rng), text, tuple(notes))
