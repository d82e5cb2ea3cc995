"""Multiple-choice questions that mark themselves and explain the answer picked."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import ipywidgets

from coursekit.live.cells import Link, how_to_run, show_widget
from coursekit.markup import as_text, inline_html, note_html
from coursekit.plots.style import GRAY, GREEN, RED


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    right: bool = False

    def feedback(self) -> str:
        if self.right:
            return note_html(f"✓ Yes. {self.why}", GREEN)
        return note_html(f"✗ No. {self.why}", RED)


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[Option, ...]

    def shuffled(self, seed: str | None = None) -> list[Option]:
        return random.Random(seed).sample(self.options, len(self.options))


class Quiz:
    """`earlier` has the option picked last time. A right one stands; a wrong one is asked again.

    `save` gets the first pick at each question that is asked, and may answer with a complaint.
    """

    def __init__(
        self,
        questions: Sequence[Question],
        earlier: Mapping[Question, Option],
        save: Callable[[Question, Option], str | None],
    ) -> None:
        self.questions, self._save = questions, save
        self._first_tries = {q: option for q, option in earlier.items() if option.right}
        self.pickers: list[ipywidgets.RadioButtons] = []
        self.feedback: list[ipywidgets.HTML] = []
        self.score = ipywidgets.HTML()
        rows = []
        for number, question in enumerate(questions):
            standing = self._first_tries.get(question)
            picker = ipywidgets.RadioButtons(
                options=[(option.text, option) for option in question.shuffled()],
                value=standing,
                layout={"width": "auto", "max_width": "860px"},
            )
            picker.observe(partial(self._mark, number), "value")
            again = note_html("You missed this one last time. Have another go.", GRAY)
            said = standing.feedback() if standing else again if question in earlier else ""
            self.pickers.append(picker)
            self.feedback.append(ipywidgets.HTML(said))
            rows += [ipywidgets.HTML(self._heading(number)), picker, self.feedback[-1]]
        self._count()
        self._link = Link(shown={"still": self._as_answered()})
        self._box = ipywidgets.VBox([*rows, self.score]).add_class("coursekit-quiz")

    def show(self) -> None:
        still = {"text/html": self._folded(), "text/plain": "A quiz."}
        show_widget(self._box, still, link=self._link)

    def _mark(self, number: int, change: Any) -> None:
        question, option = self.questions[number], change.new
        self.feedback[number].value = option.feedback()
        if question not in self._first_tries:
            self._first_tries[question] = option
            self._count(self._save(question, option))
        self._link.shown = {"still": self._as_answered()}

    def _count(self, trouble: str | None = None) -> None:
        if answered := len(self._first_tries):
            right = sum(option.right for option in self._first_tries.values())
            self.score.value = (
                f"<b>{answered} of {len(self.questions)} answered, {right} right.</b> "
                f"Only your first pick counts. {as_text(trouble or '')}"
            )

    def _heading(self, number: int) -> str:
        text = inline_html(self.questions[number].text)
        style = "margin-top:12px;max-width:860px;line-height:1.5"
        return f'<div style="{style}"><b>{number + 1}. {text}</b></div>'

    def _as_answered(self) -> dict[str, str]:
        """The quiz for the learner's saved notebook, with the verdicts on their picks only."""
        parts = [how_to_run("Run this cell to answer the questions.")]
        for number, picker in enumerate(self.pickers):
            parts.append(self._heading(number))
            for text, option in picker.options:
                mark = "●" if option == picker.value else "○"
                parts.append(f"<div>{mark} {inline_html(text)}</div>")
            parts.append(self.feedback[number].value)
        return {"text/html": "".join(parts) + self.score.value, "text/plain": "A quiz."}

    def _folded(self) -> str:
        """The same quiz for a reader with no kernel: each answer unfolds to its verdict."""
        parts = []
        for number, question in enumerate(self.questions):
            parts.append(self._heading(number))
            parts += [
                f"<details><summary>{inline_html(o.text)}</summary>{o.feedback()}</details>"
                for o in question.shuffled(seed=question.text)
            ]
        return "".join(parts)
