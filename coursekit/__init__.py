"""Support for the course notebooks: data, checked exercises, quizzes, labs, projects, diagnosis."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from coursekit import datasets, models, projects
    from coursekit.diagnosis import diagnose, load_model
    from coursekit.exercises.asking import problem, quiz
    from coursekit.exercises.checking import check, hint, show_source, solution
    from coursekit.exercises.exercise import Exercise, Mistake
    from coursekit.exercises.learners_code import my
    from coursekit.exercises.overview import progress

__all__ = [
    "Exercise",
    "Mistake",
    "check",
    "datasets",
    "diagnose",
    "hint",
    "load_model",
    "models",
    "my",
    "problem",
    "progress",
    "projects",
    "quiz",
    "show_source",
    "solution",
]


def __getattr__(name: str) -> Any:
    """Load a part when it is first used, so that importing a model brings no pandas or widgets."""
    if name not in __all__:
        raise AttributeError(f"module 'coursekit' has no attribute {name!r}")
    if name in ("datasets", "models", "projects"):
        return import_module(f"coursekit.{name}")
    homes = {
        "Exercise": "exercises.exercise",
        "Mistake": "exercises.exercise",
        "diagnose": "diagnosis",
        "load_model": "diagnosis",
        "my": "exercises.learners_code",
        "problem": "exercises.asking",
        "progress": "exercises.overview",
        "quiz": "exercises.asking",
    }
    home = homes.get(name, "exercises.checking")
    return getattr(import_module(f"coursekit.{home}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
