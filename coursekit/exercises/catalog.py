"""Finding exercises and quizzes. A module `weekNN.py` or a file `weekNN.toml` is enough."""

import pkgutil
import re
import tomllib
from functools import cache
from importlib import import_module
from pathlib import Path

from coursekit.errors import CourseError, unknown
from coursekit.exercises.exercise import Exercise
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
    """The exercise with this function's name, or with this name."""
    name = function if isinstance(function, str) else getattr(function, "__name__", None)
    if name is None:
        raise CourseError("Pass the function itself and do not call it: sigmoid, not sigmoid(z).")
    if name not in by_name():
        raise unknown("exercise", name, by_name())
    return by_name()[name]


def questions(week: str) -> list[Question]:
    files = {path.stem: path for path in _WEEKS.glob("*.toml")}
    if week not in files:
        raise unknown("quiz", week, files)
    return [
        Question(entry["text"], tuple(Option(**option) for option in entry["option"]))
        for entry in tomllib.loads(files[week].read_text(encoding="utf-8"))["question"]
    ]
