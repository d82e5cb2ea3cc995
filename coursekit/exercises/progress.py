"""A learner's solved exercises and quiz answers, kept in the folder that holds their notebooks."""

from pathlib import Path

from coursekit.errors import CourseError
from coursekit.exercises import catalog
from coursekit.exercises.judge import Status
from coursekit.storage import Record, learner_folder

PROJECTS = "projects"
"""The record of the projects' scores. It sums up each one under the name of its notebook."""


def save(name: str, status: Status) -> str | None:
    """Record an attempt; a solved exercise stays solved. Returns a sentence if there is trouble."""
    if status is Status.NOT_ATTEMPTED:
        return None
    return _store("progress", name, status.value, final=Status.CORRECT.value)


def quiz_answers(week: str, folder: Path | None = None) -> dict[str, str]:
    """Question → the option last picked at a first try, where both are still in the quiz."""
    try:
        entries = Record(folder or learner_folder(), "quiz_answers").read()
        questions = catalog.questions(week)
    except (OSError, CourseError):
        return {}
    return {
        question.text: option.text
        for question in questions
        for option in question.options
        if entries.get(f"{week}: {question.text}") == option.text
    }


def save_quiz_answer(week: str, question: str, option: str) -> str | None:
    """Record the option picked at a first try. Returns a sentence if there is trouble."""
    return _store("quiz_answers", f"{week}: {question}", option)


def _store(name: str, key: str, value: str, final: str | None = None) -> str | None:
    """Set one entry of a record, unless it already has its final value."""
    try:
        record = Record(learner_folder(), name)
        with record.edit() as entries:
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
