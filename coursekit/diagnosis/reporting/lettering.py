"""The learner's names in a picture, where room is short and the font lacks many scripts."""

from collections.abc import Sequence
from string import ascii_uppercase
from unicodedata import bidirectional

from matplotlib.font_manager import findfont, get_font

from coursekit.tables.table import told_apart


def can_draw(text: str) -> bool:
    """Not every Matplotlib joins and turns the scripts that run from right to left."""
    font = get_font(findfont("DejaVu Sans"))
    return all(font.get_char_index(ord(c)) and bidirectional(c) not in ("R", "AL") for c in text)


class Lettering:
    """Gives short names that differ, or else letters, which `key` explains for the caption."""

    def __init__(self) -> None:
        self._letters: dict[str, str] = {}

    def __call__(self, names: Sequence[str], room: int) -> list[str]:
        short = told_apart(names, room)
        return [
            form if len(form) <= room and can_draw(form) else self._letter(name)
            for name, form in zip(names, short, strict=True)
        ]

    def _letter(self, name: str) -> str:
        lap, place = divmod(len(self._letters), len(ascii_uppercase))
        return self._letters.setdefault(name, f"[{ascii_uppercase[place]}{lap or ''}]")

    @property
    def key(self) -> str:
        pairs = ", ".join(f"{letter} is '{name}'" for name, letter in self._letters.items())
        return pairs and f" {pairs}."
