"""Short messages with a colored edge: verdicts, hints and quiz answers."""

import re
from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent

from IPython.display import display

from coursekit.plots.output import as_text

Fold = tuple[str, str]
"""A title to click, and the text that it opens."""


def note_html(text: str, color: str, folds: Sequence[Fold] = ()) -> str:
    """Each fold lies inside the one before it, so that they open one step at a time."""
    folded = ""
    for title, inside in reversed(folds):
        summary = f'<summary style="cursor:pointer;opacity:0.8">{as_text(title)}</summary>'
        folded = f'<details style="margin-top:4px">{summary}{_blocks(inside)}{folded}</details>'
    style = f"border-left:4px solid {color};padding:4px 10px;max-width:860px;line-height:1.5"
    return f'<div style="{style}">{_blocks(text)}{folded}</div>'


def _blocks(text: str) -> str:
    """Lines indented by four spaces become a block of code; `backticks` mark code in a line."""
    blocks = []
    for is_code, lines in groupby(text.splitlines(), key=lambda line: line.startswith("    ")):
        if is_code:
            code = as_text(dedent("\n".join(lines)))
            blocks.append(f'<pre style="margin:4px 0 4px 16px">{code}</pre>')
        else:
            blocks += [f"<div>{inline_html(line)}</div>" for line in lines]
    return "".join(blocks)


def inline_html(line: str) -> str:
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", as_text(line))


class _Note:
    def __init__(self, text: str, color: str, folds: Sequence[Fold], kind: str) -> None:
        self._text, self._color, self._folds, self._kind = text, color, folds, kind

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return note_html(self._text, self._color, self._folds)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, str]]:
        """Adds no form of the note, only the output's metadata."""
        return {}, {"kind": self._kind} if self._kind else {}


def show_note(text: str, color: str, folds: Sequence[Fold] = (), kind: str = "") -> None:
    """Show a note in the notebook, or print it anywhere else, without its folds.

    `kind` is saved with the output, for the web edition, which replaces some kinds of note.
    """
    display(_Note(text, color, folds, kind))
