"""Finding an exercise or a quiz, the course's or a teacher's. A file `NAME.toml` is a quiz."""

from pathlib import Path

from coursekit.errors import CourseError, unknown
from coursekit.exercises import extras
from coursekit.exercises.catalog import WEEKS, by_name
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.quiz_file import read_quiz
from coursekit.inspection import Function, callers_names
from coursekit.live.quiz import Question


def find(function: object, folder: Path | None = None) -> Exercise:
    """The exercise with this name, or with the name that the notebook has for this function."""
    if not (isinstance(function, str) or callable(function)):
        raise CourseError("Pass the function itself and do not call it: sigmoid, not sigmoid(z).")
    name = function if isinstance(function, str) else _name_of(function)
    if name in by_name():
        return by_name()[name]
    teachers = extras.load(folder)
    if name not in teachers.exercises:
        missing = unknown("exercise", name, by_name() | teachers.exercises)
        faults = "\n".join([f"No exercise called {name!r} could be loaded.", *teachers.faults])
        raise CourseError(faults) if teachers.faults else missing
    return teachers.exercises[name]


def _name_of(function: Function) -> str:
    """After `sigmoid = expit`, or a lambda, only the notebook knows what a function is meant as."""
    own, given = getattr(function, "__name__", ""), callers_names(function)
    names = [own, *given] if own in given else given
    if own.isidentifier():
        names.append(own)
    if not names:
        raise CourseError(
            "Give the function its exercise's name first, as in sigmoid = lambda z: ..., and then "
            "pass that name."
        )
    return next((name for name in names if name in by_name()), names[0])


def quizzes() -> list[str]:
    """The weeks' quizzes in order, and then the others."""
    names = (path.stem for path in WEEKS.glob("*.toml"))
    return sorted(names, key=lambda name: (not name.startswith("week"), name))


def questions(name: str) -> list[Question]:
    if name in quizzes():
        return read_quiz(WEEKS / f"{name}.toml")
    teachers = extras.files(".toml")
    if name not in teachers:
        raise unknown("quiz", name, {*quizzes(), *teachers})
    return read_quiz(teachers[name])
