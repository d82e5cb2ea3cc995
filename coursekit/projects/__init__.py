"""The three projects: their files, feedback as often as you like, and one final score."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from typing import Any

from coursekit.errors import CourseError, unknown
from coursekit.exercises import progress
from coursekit.exercises.judge import Result, Status
from coursekit.exercises.task import NotYet
from coursekit.live.notes import show_note
from coursekit.models.types import Array
from coursekit.plots.style import BLUE, GRAY, GREEN, RED
from coursekit.projects import remarks
from coursekit.projects.briefs import BRIEFS, LOANS, Brief
from coursekit.projects.conditions import judge
from coursekit.projects.files import deliver
from coursekit.projects.scoring import Score
from coursekit.projects.slips import read_estimate, read_folds, read_predictions
from coursekit.storage import Record, learner_folder, notebook_folder
from coursekit.words import counted

__all__ = ["Project", "Verdict", "start"]

Scorer = Callable[[str], Score]
"""Scores one submission on the "feedback" rows or the "final" ones."""


@dataclass(frozen=True)
class Verdict(Result):
    score: Score | None = None


def start(name: str, *, rehearsal: bool = False) -> "Project":
    """Put a project's files beside the notebook, and say how far you have come with it.

    A rehearsal, such as a worked solution, neither reads nor changes your results.
    """
    if name not in BRIEFS:
        raise unknown("project", name, BRIEFS)
    project = Project(BRIEFS[name], rehearsal)
    lines = deliver(BRIEFS[name], notebook_folder())
    show_note("\n".join([*lines, project.status()]), GRAY, kind="project files")
    return project


class Project:
    def __init__(self, brief: Brief, is_rehearsal: bool) -> None:
        self._brief, self._is_rehearsal = brief, is_rehearsal
        self._unsaved: dict[str, str] = {}
        self._final = f"{brief.name} final"

    def __repr__(self) -> str:
        return f"<the {self._brief.name} project>"

    def status(self) -> str:
        if self._is_rehearsal:
            return "This is a rehearsal: your own results are not touched."
        with self._entries() as entries:
            if self._final in entries:
                return f"You have finished this project. Your final score: {entries[self._final]}."
            if not (tries := self._tries(entries)):
                return "You have not submitted anything yet."
        best = self._brief.written(min(tries))
        return f"You have made {counted(len(tries), 'submission')}, with a best score of {best}."

    def submit(
        self, predictions: Any, estimate: Any = None, *, folds: Any = None, final: bool = False
    ) -> Verdict:
        """Score a prediction for each new row, in the file's order. Lower is better.

        estimate: the score that you expect, from your own validation. The top level needs it.
        folds:    for concrete, your past rows with the column `fold`. The top level needs it.
        final:    use the rows that feedback never touches. Only the first such score counts.
        """
        if predictions is None:
            advice = "Put your predictions in place of `None`."
            show_note(f"○ Not attempted. {advice}", GRAY, kind=Status.NOT_ATTEMPTED)
            return Verdict(Status.NOT_ATTEMPTED, advice)
        try:
            if not isinstance(final, bool):
                raise NotYet("`final` must be `True` or `False`, without quotes.")
            h, expected = read_predictions(self._brief, predictions), read_estimate(estimate)
            folds = read_folds(self._brief, folds)
        except NotYet as slip:
            show_note(f"✗ Not scored. {slip}", RED)
            return Verdict(Status.INCORRECT, str(slip))
        with self._entries() as entries:
            score_on = partial(judge, self._brief, h, expected, folds=folds)
            result, message = (self._finish if final else self._try)(entries, h, score_on)
            status = Status.CORRECT if self._final in entries else Status.INCORRECT
        show_note(message, GREEN if final else BLUE)
        if not self._is_rehearsal and (trouble := progress.save(self._brief.notebook, status)):
            show_note(trouble, GRAY)
        return Verdict(Status.CORRECT, message, result)

    def _try(self, entries: dict[str, str], h: Array, score_on: Scorer) -> tuple[Score, str]:
        brief, result = self._brief, self._note_try(entries, h, score_on)
        if self._final not in entries:
            entries[brief.notebook] = f"feedback {remarks.summary(brief, result)}"
        count = len(self._tries(entries))
        caution = (
            f"You have tried {count} different submissions on these rows. The more you choose by "
            "these rows, the more the best score understates the error on new ones."
        )
        return result, remarks.report(
            f"Feedback, as {brief.measure}: {remarks.summary(brief, result)}.",
            brief,
            result,
            "feedback",
            remarks.next_step(brief, result),
            caution if count > 1 else "",
        )

    def _finish(self, entries: dict[str, str], h: Array, score_on: Scorer) -> tuple[Score, str]:
        """The first report is kept whole, so that Run All cannot improve on it with hindsight."""
        brief, result = self._brief, score_on("final")
        summary, key = remarks.summary(brief, result), f"{self._final} report {_digest(h)}"
        if self._final not in entries:
            feedback = self._note_try(entries, h, score_on)
            entries[self._final], entries[brief.notebook] = summary, f"final {summary}"
            entries[key] = remarks.report(
                f"✓ Final score, as {brief.measure}: {summary}.",
                brief,
                result,
                "final",
                remarks.on_feedback_gap(brief, feedback, result, self._tries(entries)),
                remarks.audit(h) if brief is LOANS else "",
            )
        practice = (
            f"Your final score is still {entries[self._final]}. These are other predictions, so "
            "their score on the final rows is only practice."
        )
        return result, entries.get(key) or remarks.report(practice, brief, result, "final")

    def _note_try(self, entries: dict[str, str], h: Array, score_on: Scorer) -> Score:
        """The same predictions again, as from Run All, are the same submission."""
        result = score_on("feedback")
        entries[f"{self._brief.name} feedback {_digest(h)}"] = repr(result.value)
        return result

    def _tries(self, entries: dict[str, str]) -> list[float]:
        prefix = f"{self._brief.name} feedback "
        return [float(value) for key, value in entries.items() if key.startswith(prefix)]

    @contextmanager
    def _entries(self) -> Iterator[dict[str, str]]:
        if self._is_rehearsal:
            yield self._unsaved
            return
        record = Record(learner_folder(), progress.PROJECTS)
        try:
            with record.edit() as entries:
                yield entries
        except OSError as error:
            raise CourseError(f"Cannot keep results in {record.path}: {error.strerror}.") from error
        if record.set_aside:
            show_note(f"Your results file was damaged. It is kept as {record.set_aside}.", GRAY)


def _digest(predictions: Array) -> str:
    """Rounded, since the last digits of a fit vary with the number of threads."""
    return sha256(predictions.round(2).tobytes()).hexdigest()[:12]
