"""A problem's form in a notebook. The page judges each try, and the kernel stores it."""

from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import traitlets

from coursekit.live.cells import Link, how_to_run, page_file, show_widget
from coursekit.markup import as_text, note_html
from coursekit.plots.style import GREEN, RED

_IN_PLAIN_TEXT = "A problem to work out by hand."
_LOOKS = {True: ("✓ Correct.", GREEN), False: ("✗ Not yet.", RED)}


class ProblemForm(anywidget.AnyWidget):
    """`typed` is what was typed last time. `save` gets each try, and may give a complaint."""

    _esm, _css = page_file("problem_widget.js"), page_file("problem.css")
    html = traitlets.Unicode().tag(sync=True)
    typed = traitlets.List(traitlets.Unicode()).tag(sync=True)
    trouble = traitlets.Unicode().tag(sync=True)
    disabled = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self,
        html: str,
        question: str,
        labels: Sequence[str],
        typed: Sequence[str],
        save: Callable[[Sequence[str], bool], str | None],
    ) -> None:
        super().__init__(html=html, typed=list(typed))
        self._question, self._labels, self._save = question, labels, save
        self._link = Link(shown={"still": self._as_answered(None)})
        self.on_msg(lambda _, tried, buffers: self.hear(tried))

    def show(self, folded: str) -> None:
        show_widget(self, {"text/html": folded, "text/plain": _IN_PLAIN_TEXT}, link=self._link)

    def hear(self, tried: dict[str, Any]) -> None:
        if tried["isNew"]:
            self.typed = tried["typed"]
            self.trouble = self._save(tried["typed"], tried["right"]) or ""
        self._link.shown = {"still": self._as_answered(tried["right"])}

    def _as_answered(self, right: bool | None) -> dict[str, str]:
        """For the learner's saved notebook. It has no fold, which an export would spell out."""
        parts = [how_to_run("Run this cell to answer."), self._question]
        for label, typed in zip(self._labels, self.typed, strict=True):
            parts.append(f"<div>{as_text(f'{label}: {typed}')}</div>")
        if right is not None:
            parts.append(note_html(*_LOOKS[right]))
        return {"text/html": "".join(parts), "text/plain": _IN_PLAIN_TEXT}
