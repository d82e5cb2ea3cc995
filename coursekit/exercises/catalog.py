"""Finding exercises and quizzes. A module `weekNN.py` or a file `NAME.toml` is enough."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from pathlib import Path

from coursekit.errors import CourseError, unknown
from coursekit.exercises import extras
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.quiz_file import read_quiz
from coursekit.inspection import Function, callers_names
from coursekit.live.quiz import Question

_WEEKS = Path(__file__).with_name("weeks")


@cache
def by_week() -> dict[str, tuple[Exercise, ...]]:
    modules = sorted(module.name for module in pkgutil.iter_modules([str(_WEEKS)]))
    weeks = [name for name in modules if re.fullmatch(r"week\d\d", name)]
    return {week: import_module(f"{__package__}.weeks.{week}").EXERCISES for week in weeks}


@cache
def by_name() -> dict[str, Exercise]:
    return {exercise.name: exercise for week in by_week().values() for exercise in week}


def week_of(exercise: Exercise) -> str:
    """Empty for a teacher's own."""
    weeks = (week for week, own in by_week().items() if any(e.name == exercise.name for e in own))
    return next(weeks, "")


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
    names = (path.stem for path in _WEEKS.glob("*.toml"))
    return sorted(names, key=lambda name: (not name.startswith("week"), name))


def questions(name: str) -> list[Question]:
    if name in quizzes():
        return read_quiz(_WEEKS / f"{name}.toml")
    teachers = extras.files(".toml")
    if name not in teachers:
        raise unknown("quiz", name, {*quizzes(), *teachers})
    return read_quiz(teachers[name])
