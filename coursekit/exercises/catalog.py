"""The course's exercises. A module `weekNN.py` is enough to add some."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from pathlib import Path

from coursekit.exercises.exercise import Exercise

WEEKS = Path(__file__).with_name("weeks")


@cache
def by_week() -> dict[str, tuple[Exercise, ...]]:
    modules = sorted(module.name for module in pkgutil.iter_modules([str(WEEKS)]))
    weeks = [name for name in modules if re.fullmatch(r"week\d\d", name)]
    return {week: import_module(f"{__package__}.weeks.{week}").EXERCISES for week in weeks}


@cache
def by_name() -> dict[str, Exercise]:
    return {exercise.name: exercise for week in by_week().values() for exercise in week}


def week_of(exercise: Exercise) -> str:
    """Empty for a teacher's own."""
    weeks = (week for week, own in by_week().items() if any(e.name == exercise.name for e in own))
    return next(weeks, "")
