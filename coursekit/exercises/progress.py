"""A learner's solved exercises and quiz answers, kept in the folder that holds their notebooks."""

from pathlib import Path

from coursekit.errors import CourseError
from coursekit.exercises import catalog
from coursekit.exercises.judge import Status
from coursekit.storage import Record, course_folder, learner_folder

_MARKS = {Status.CORRECT.value: "[x]", Status.INCORRECT.value: "[~]"}


def save(name: str, status: Status) -> str | None:
    """Record an attempt; a solved exercise stays solved. Returns a sentence if there is trouble."""
    if status is Status.NOT_ATTEMPTED:
        return None
    return _store("progress", name, status.value, final=Status.CORRECT.value)


def quiz_answers(week: str) -> dict[str, str]:
    """Question → the option last picked at a first try; nothing if the record cannot be read."""
    try:
        return _of_week(week, Record(learner_folder(), "quiz_answers").read())
    except (OSError, CourseError):
        return {}


def save_quiz_answer(week: str, question: str, option: str) -> str | None:
    """Record the option picked at a first try. Returns a sentence if there is trouble."""
    return _store("quiz_answers", f"{week}: {question}", option)


def _of_week(week: str, entries: dict[str, str]) -> dict[str, str]:
    """The stored answers that still name one of the week's questions and one of its options."""
    return {
        question.text: picked
        for question in catalog.questions(week)
        if (picked := entries.get(f"{week}: {question.text}"))
        and any(option.text == picked for option in question.options)
    }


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


def report(folder: Path) -> str:
    if not folder.is_dir():
        raise CourseError(
            f"There is no course in {folder}; name your folder, or run coursekit start."
        )
    try:
        entries = Record(course_folder(folder) or folder, "progress").read()
    except OSError as error:
        raise CourseError(f"Cannot read the progress in {folder}: {error.strerror}.") from error
    solved = {name for name in catalog.by_name() if entries.get(name) == Status.CORRECT}
    lines = []
    for week, exercises in catalog.by_week().items():
        names = [exercise.name for exercise in exercises]
        title = f"Week {int(week[4:])}" if week != "week00" else "Start here"
        lines.append(f"{title}: {len(solved.intersection(names))} of {len(names)}")
        lines += [f"  {_MARKS.get(entries.get(name, ''), '[ ]')} {name}" for name in names]
    total = f"{len(solved)} of {len(catalog.by_name())} solved.  [x] solved  [~] tried  [ ] to do"
    return "\n".join([*lines, "", total])
