"""A teacher's own exercises and quizzes, in a `course_extras` folder at or above the notebook.

They are read only for a name that the course lacks, so no fault in them can reach a lesson.
"""

import inspect
import sys
import traceback
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import ModuleType

from coursekit.errors import CourseError
from coursekit.exercises.exercise import Exercise, Mistake
from coursekit.storage import found_above, notebook_folder

FOLDER = "course_extras"


def files(suffix: str, inside: Path | None = None) -> dict[str, Path]:
    """By name. The outermost wins: that is the teacher's, when a submission brings one too."""
    folders = found_above(inside or notebook_folder(), FOLDER)
    return {p.stem: p for folder in folders for p in sorted(folder.glob(f"[!.]*{suffix}"))}


@dataclass
class Found:
    exercises: dict[str, Exercise] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)
    """A sentence on each file or exercise that cannot be used."""


def load(inside: Path | None = None) -> Found:
    found = Found()
    for path in files(".py", inside).values():
        try:
            listed = _listed_in(path, path.read_bytes())
        except (Exception, SystemExit) as error:
            found.faults.append(f"{path} cannot be used. {_located(error, path)}")
            continue
        for exercise in listed:
            name = exercise.name
            try:
                _examine(exercise)
                if name in found.files:
                    raise CourseError(f"{found.files[name].name} has one of that name already.")
                found.exercises[name], found.files[name] = exercise, path
            except Exception as error:
                found.faults.append(f"{name} in {path} cannot be used. {_located(error, path)}")
    return found


@cache
def _listed_in(path: Path, source: bytes) -> tuple[Exercise, ...]:
    """Cached by content, so that an edit counts without a new kernel."""
    module = sys.modules[f"{FOLDER}.{path.stem}"] = ModuleType(f"{FOLDER}.{path.stem}")
    module.__file__ = str(path)
    exec(compile(source, path, "exec"), vars(module))
    listed = getattr(module, "EXERCISES", None)
    if not _is_series_of(Exercise, listed):
        raise CourseError("It needs a list of its exercises: EXERCISES = [Exercise(...)].")
    return tuple(module.EXERCISES)


def _examine(exercise: Exercise) -> None:
    reference = exercise.reference
    if not (isinstance(exercise.name, str) and exercise.name.isidentifier()):
        raise CourseError("Its name must be that of the student's function, in quotes.")
    if not inspect.isfunction(reference) or reference.__name__ == "<lambda>":
        raise CourseError("Its reference must be a function written with def.")
    if not _is_series_of(str, exercise.hints):
        raise CourseError('Its hints must be a list of sentences: hints=["..."].')
    if not _is_series_of(Mistake, exercise.mistakes) or not all(
        isinstance(m.message, str) and m.imitations and all(map(callable, m.imitations))
        for m in exercise.mistakes
    ):
        raise CourseError('Its mistakes must be a list: mistakes=[Mistake("...", function)].')
    cases = exercise.listed_cases() if callable(exercise.cases) else []
    if not cases or not _is_series_of(tuple, cases):
        raise CourseError(
            "Its cases must be a function of rng that yields tuples of arguments. "
            "For one argument, write: yield (x,)"
        )
    if any(reference(*case) is None for case in exercise.arguments()):
        raise CourseError("Its reference returns None.")


def _is_series_of(kind: type, values: object) -> bool:
    return isinstance(values, list | tuple) and all(isinstance(value, kind) for value in values)


def _located(error: BaseException, path: Path) -> str:
    if isinstance(error, CourseError):
        return str(error)
    if isinstance(error, SyntaxError):
        return f"Line {error.lineno}: {error.msg}."
    steps = traceback.extract_tb(error.__traceback__)
    lines = [f"Line {step.lineno}: " for step in steps if step.filename == str(path)]
    return f"{''.join(lines[-1:])}{type(error).__name__}: {error}"
