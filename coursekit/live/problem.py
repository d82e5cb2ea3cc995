"""A question with a box for each number, and a button that checks them."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import ipywidgets

from coursekit.live.cells import Link, how_to_run, show_widget
from coursekit.markup import Fold, as_text, note_html
from coursekit.plots.style import BLUE, GRAY, GREEN, RED

_IN_PLAIN_TEXT = "A problem to work out by hand."
_LOOKS = {True: ("✓ Correct.", GREEN), False: ("✗ Not yet.", RED), None: ("", GRAY)}


class Verdict(NamedTuple):
    right: bool | None
    """None if what was typed cannot be judged. That does not count as a try."""
    message: str


class ProblemForm:
    """`earlier` is what was typed last time. `save` gets each try, and may give a complaint."""

    def __init__(
        self,
        question: str,
        labels: Sequence[str],
        steps: Sequence[str],
        earlier: Sequence[str],
        judge: Callable[[Sequence[str]], Verdict],
        save: Callable[[Sequence[str], bool], str | None],
    ) -> None:
        self._question = note_html(f"✎ By hand. {question}", BLUE)
        self._steps = "Show the steps", "\n".join(f"{n}. {s}" for n, s in enumerate(steps, 1))
        self._judge, self._save = judge, save
        self.boxes = [
            ipywidgets.Text(
                typed,
                description=label,
                continuous_update=False,  # or the last key could arrive after the click
                style={"description_width": "auto"},
                layout={"width": "auto"},
            )
            for label, typed in zip(labels, earlier, strict=True)
        ]
        self.button = ipywidgets.Button(description="Check")
        self.feedback = ipywidgets.HTML(_said(judge(earlier), self._steps) if all(earlier) else "")
        self.button.on_click(self._check)
        self._link = Link(shown={"still": self._as_answered()})

    def show(self) -> None:
        row = ipywidgets.HBox([*self.boxes, self.button])
        form = ipywidgets.VBox([ipywidgets.HTML(self._question), row, self.feedback])
        find = ", ".join(box.description for box in self.boxes)
        folded = self._question + note_html(f"Find: {find}", BLUE, [self._steps])
        still = {"text/html": folded, "text/plain": _IN_PLAIN_TEXT}
        show_widget(form.add_class("coursekit-problem"), still, link=self._link)

    def _check(self, *_: Any) -> None:
        typed = [box.value for box in self.boxes]
        verdict = self._judge(typed)
        trouble = None if verdict.right is None else self._save(typed, verdict.right)
        self.feedback.value = _said(verdict, self._steps) + as_text(trouble or "")
        self._link.shown = {"still": self._as_answered()}

    def _as_answered(self) -> dict[str, str]:
        """For the learner's saved notebook. It has no fold, which an export would spell out."""
        parts = [how_to_run("Run this cell to answer."), self._question]
        parts += [f"<div>{as_text(f'{b.description}: {b.value}')}</div>" for b in self.boxes]
        if (verdict := self._judge([box.value for box in self.boxes])).right is not None:
            parts.append(_said(verdict))
        return {"text/html": "".join(parts), "text/plain": _IN_PLAIN_TEXT}


def _said(verdict: Verdict, *folds: Fold) -> str:
    heading, color = _LOOKS[verdict.right]
    return note_html(f"{heading} {verdict.message}", color, () if verdict.right is None else folds)
