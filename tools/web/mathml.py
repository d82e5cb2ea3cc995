"""A Sphinx extension that writes formulas as MathML, which browsers draw with no script."""

import re
from importlib.metadata import distribution
from pathlib import Path

from docutils import nodes
from fontTools import subset
from fontTools.ttLib import TTFont
from math_core import LatexToMathML
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"
_INLINE = '<span class="math">{}</span>'
# With the second class, the theme lets the keyboard scroll a formula that is too wide.
_BLOCK = '<div class="math pst-scrollable-table-container">{}</div>'
# Browsers put these in place of lone letters, and draw the root sign, though no page spells them.
_IMPLIED = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), *map(ord, "ℎ√")]


def setup(app: Sphinx) -> None:
    converter = LatexToMathML()
    characters = set(_IMPLIED)

    def write(translator: HTML5Translator, node: nodes.Element) -> None:
        is_block = isinstance(node, nodes.math_block)
        mathml = "".join(
            converter.convert_with_local_state(part, displaystyle=is_block)
            for part in (side_by_side(node.astext()) if is_block else [node.astext()])
        )
        characters.update(map(ord, mathml))
        translator.body.append((_BLOCK if is_block else _INLINE).format(mathml))
        raise nodes.SkipNode

    def finish(app: Sphinx, error: Exception | None) -> None:
        if not error:
            _write_font(characters, Path(app.outdir, "_static", "math.woff"))

    app.add_html_math_renderer("mathml", (write, None), (write, None))
    app.connect("doctree-read", _keep_punctuation)
    app.connect("build-finished", finish)


def _keep_punctuation(_: Sphinx, page: nodes.document) -> None:
    """A browser would break the line between a formula and the comma after it."""
    for formula in list(page.findall(nodes.math)):
        siblings, place = formula.parent, formula.parent.index(formula)
        after = siblings[place + 1 : place + 2]
        if after and isinstance(after[0], nodes.Text) and (tail := re.match(r"\S+", after[0])):
            joined = nodes.inline("", "", formula, nodes.Text(tail[0]), classes=["unbroken"])
            siblings[place : place + 2] = [joined, nodes.Text(after[0][tail.end() :])]


def side_by_side(latex: str) -> list[str]:
    """The formulas that a `\\qquad` sets apart, so that a narrow screen can stack them."""
    parts, depth = [""], 0
    for token in re.findall(r"\\[a-zA-Z]+|\\.|.", latex, re.DOTALL):
        depth += (token in ("{", r"\begin", r"\left")) - (token in ("}", r"\end", r"\right"))
        if token == r"\qquad" and not depth:
            parts.append("")
        else:
            parts[-1] += token
    return [part for part in parts if part.strip()]


def _write_font(characters: set[int], path: Path) -> None:
    """Many phones have no font whose brackets stretch. This one keeps its copyright notice."""
    font = TTFont(distribution("ziamath").locate_file(_FONT))
    subsetter = subset.Subsetter(subset.Options(layout_features=["*"], name_IDs=["*"]))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(path)
