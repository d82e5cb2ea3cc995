"""Open-ended practice, which is judged by what comes of the work and not against a reference."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coursekit.exercises.judge import Result, Status
from coursekit.exercises.replaced_names import Outcome, blame_replaced_names


class NotYet(Exception):
    """What is wrong with the learner's result, in words that say what to try."""


class NotStarted(Exception):
    """The learner's cell is still as the lesson gave it. The message says how to begin."""


@dataclass(frozen=True, eq=False)
class Task:
    name: str
    notebook: str
    """The stem of the notebook that sets it."""
    assess: Callable[[Any], str]
    """Gives the praise for a result that will do, or raises `NotYet` or `NotStarted`."""
    hints: tuple[str, ...]

    @property
    def solution(self) -> str:
        """A cell that solves it. These are files, so that they are linted like the lessons."""
        path = Path(__file__).with_name("solutions") / f"{self.name}.py"
        return path.read_text(encoding="utf-8")

    def judge(self, result: Any) -> Result:
        if result is None:
            return Result(Status.NOT_ATTEMPTED, "Put your result in place of `None`.")
        try:
            return Result(Status.CORRECT, self.assess(result))
        except NotYet as objection:
            failure = Outcome(False, objection.__cause__)
            replaced = callable(result) and blame_replaced_names(
                result, self.notebook, failure, lambda: self._outcome(result)
            )
            return Result(Status.INCORRECT, replaced or str(objection))
        except NotStarted as advice:
            return Result(Status.NOT_ATTEMPTED, str(advice))

    def _outcome(self, result: Any) -> Outcome:
        try:
            self.assess(result)
        except (NotYet, NotStarted) as objection:
            return Outcome(False, objection.__cause__)
        return Outcome(True, None)
