"""A learner's solved exercises and other answers, kept in the folder that holds their notebooks."""

from collections.abc import Sequence
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.exercises import lookup
from coursekit.exercises.judge import Status
from coursekit.exercises.problem import Problem
from coursekit.storage import Record, learner_folder

PROJECTS = "projects"
"""The record of the projects' scores. It sums up each one under the name of its notebook."""


def save(name: str, status: Status) -> str | None:
    """Record an attempt; a solved exercise stays solved. Returns a sentence if there is trouble."""
    if status is Status.NOT_ATTEMPTED:
        return None
    return _store("progress", {name: status.value}, final=Status.CORRECT.value)


def quiz_answers(week: str, folder: Path | None = None) -> dict[str, str]:
    """Question → the option last picked at a first try, where both are still in the quiz."""
    entries = _read("quiz_answers", folder)
    return {
        question.text: option.text
        for question in lookup.questions(week)
        for option in question.options
        if entries.get(f"{week}: {question.text}") == option.text
    }


def save_quiz_answer(week: str, question: str, option: str) -> str | None:
    """Record the option picked at a first try. Returns a sentence if there is trouble."""
    return _store("quiz_answers", {f"{week}: {question}": option})


def problem_results(folder: Path | None = None) -> dict[str, bool]:
    """Name → whether the first try was right, in the lesson or at the latest review."""
    entries = _read("problems", folder)
    return {name: status == Status.CORRECT for name, status in entries.items() if ": " not in name}


def typed_answers(problem: Problem) -> list[str]:
    entries = _read("problems")
    return [entries.get(f"{problem.name}: {blank.label}", "") for blank in problem.blanks]


def save_problem(problem: Problem, typed: Sequence[str], right: bool | None) -> str | None:
    """`right` is None after the first try. Returns a sentence if there is trouble."""
    labels = (f"{problem.name}: {blank.label}" for blank in problem.blanks)
    entries = dict(zip(labels, typed, strict=True))
    if right is not None:
        entries[problem.name] = (Status.CORRECT if right else Status.INCORRECT).value
    return _store("problems", entries)


def _read(name: str, folder: Path | None = None) -> dict[str, str]:
    """Trouble with a record is reported when it is written, so that a question is still asked."""
    try:
        return Record(folder or learner_folder(), name).read()
    except (OSError, CourseError):
        return {}


def _store(name: str, changes: dict[str, str], final: str | None = None) -> str | None:
    """Set entries of a record, except those that already have their final value."""
    try:
        record = Record(learner_folder(), name)
        with record.edit() as entries:
            for key, value in changes.items():
                if key not in entries or entries[key] != final:
                    entries[key] = value
    except OSError as error:
        return f"Your progress was not saved: {error}."
    except CourseError as error:
        return f"Your progress was not saved: {error}"
    if record.set_aside:
        return (
            f"Your progress file was damaged. It is kept as {record.set_aside}, beside a new one."
        )
    return None
