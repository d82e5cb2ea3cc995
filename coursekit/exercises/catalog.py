"""Finding exercises and quizzes. A module `weekNN.py` or a file `NAME.toml` is enough."""

import pkgutil
import re
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

from coursekit.errors import CourseError, unknown
from coursekit.exercises.exercise import Exercise
from coursekit.inspection import Function, callers_names
from coursekit.live.quiz import Option, Question

_WEEKS = Path(__file__).with_name("weeks")


@cache
def by_week() -> dict[str, tuple[Exercise, ...]]:
    modules = sorted(module.name for module in pkgutil.iter_modules([str(_WEEKS)]))
    weeks = [name for name in modules if re.fullmatch(r"week\d\d", name)]
    return {week: import_module(f"{__package__}.weeks.{week}").EXERCISES for week in weeks}


@cache
def by_name() -> dict[str, Exercise]:
    return {exercise.name: exercise for week in by_week().values() for exercise in week}


def find(function: object) -> Exercise:
    """The exercise with this name, or with the name that the notebook has for this function."""
    if not (isinstance(function, str) or callable(function)):
        raise CourseError("Pass the function itself and do not call it: sigmoid, not sigmoid(z).")
    name = function if isinstance(function, str) else _name_of(function)
    if name not in by_name():
        raise unknown("exercise", name, by_name())
    return by_name()[name]


def _name_of(function: Function) -> str:
    """After `sigmoid = expit`, or a lambda, only the notebook knows what a function is meant as."""
    own, given = getattr(function, "__name__", ""), callers_names(function)
    names = [own] * (own in given) + given + [own] * own.isidentifier()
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
    if name not in quizzes():
        raise unknown("quiz", name, quizzes())
    text = (_WEEKS / f"{name}.toml").read_text(encoding="utf-8")
    return [
        Question(entry["text"], tuple(Option(**option) for option in entry["option"]))
        for entry in tomllib.loads(text)["question"]
    ]
