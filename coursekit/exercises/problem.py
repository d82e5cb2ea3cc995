"""A problem to work out by hand. `live/page/numbers.js` judges what is typed."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from coursekit.markup import Fold, as_text, folds_html, inline_html, note_html
from coursekit.plots.style import BLUE, GREEN, RED


def _answer(value: float) -> dict[str, Any]:
    return {"value": float(value), "isCount": isinstance(value, int)}


@dataclass(frozen=True)
class Blank:
    """One number to find. An `int` is a count, and must be exact. A `float` may be rounded."""

    label: str
    answer: float
    slips: Mapping[str, float] = field(default_factory=dict)
    """What to tell the learner, and the number that this slip gives."""

    def for_page(self) -> dict[str, Any]:
        slips = [_answer(v) | {"message": inline_html(said)} for said, v in self.slips.items()]
        return _answer(self.answer) | {"label": as_text(self.label), "slips": slips}


@dataclass(frozen=True)
class Problem:
    name: str
    question: str
    """It holds all that is needed, because the review asks it away from its lesson."""
    blanks: tuple[Blank, ...]
    steps: tuple[str, ...]

    @property
    def labels(self) -> list[str]:
        return [blank.label for blank in self.blanks]

    def question_html(self) -> str:
        return note_html(f"✎ By hand. {self.question}", BLUE)

    def folded_html(self) -> str:
        """For a reader whose page runs no script."""
        find = note_html(f"Find: {', '.join(self.labels)}", BLUE, [self._steps()])
        return self.question_html() + find

    def form_html(self) -> str:
        """For `live/page/problem.js`."""
        blanks = json.dumps([blank.for_page() for blank in self.blanks], ensure_ascii=False)
        boxes = "".join(
            f'<label>{as_text(label)} <input type="text" autocomplete="off"></label>'
            for label in self.labels
        )
        return (
            f'<div class="coursekit-problem" data-blanks="{escape(blanks)}" '
            f'style="--right:{GREEN};--wrong:{RED}">{self.question_html()}'
            f'<fieldset>{boxes}<button type="button">Check</button></fieldset>'
            '<div class="coursekit-verdict"><div role="status"></div>'
            f"{folds_html([self._steps()])}</div></div>"
        )

    def _steps(self) -> Fold:
        return "Show the steps", "\n".join(f"{n}. {step}" for n, step in enumerate(self.steps, 1))
