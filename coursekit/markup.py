"""Plain text as HTML."""

import html
import re
from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent

Fold = tuple[str, str]
"""A title to click, and the text that it opens."""


def as_text(text: str) -> str:
    """HTML that shows exactly this text. MathJax does not match delimiters across elements."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", html.escape(text))


def note_html(text: str, color: str, folds: Sequence[Fold] = ()) -> str:
    style = f"border-left:4px solid {color};padding:4px 10px;max-width:860px;line-height:1.5"
    return f'<div style="{style}">{_blocks(text)}{folds_html(folds)}</div>'


def folds_html(folds: Sequence[Fold]) -> str:
    """Each fold lies inside the one before it, so that they open one step at a time."""
    folded = ""
    for title, inside in reversed(folds):
        summary = f'<summary style="cursor:pointer;opacity:0.8">{as_text(title)}</summary>'
        folded = f'<details style="margin-top:4px">{summary}{_blocks(inside)}{folded}</details>'
    return folded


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
