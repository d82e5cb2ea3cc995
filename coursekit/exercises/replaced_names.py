"""Finding that a function fails because another cell has replaced a name, as `len = 60` does."""

import builtins
import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

from coursekit.exercises import catalog
from coursekit.inspection import Function, globals_read, notebook_of
from coursekit.paths import NOTEBOOKS


class Outcome(NamedTuple):
    passed: bool
    error: BaseException | None


class _Original(NamedTuple):
    value: object
    way_back: str


@contextmanager
def standing_in(values: Mapping[str, object], notebook: dict[str, Any]) -> Iterator[None]:
    own = {name: notebook[name] for name in values if name in notebook}
    notebook.update(values)
    try:
        yield
    finally:
        for name in values:
            del notebook[name]
        notebook.update(own)


def blame_replaced_names(
    function: Function, lesson: str, failure: Outcome, retry: Callable[[], Outcome]
) -> str | None:
    """Put names back for a moment, fewest first, and report those that make the difference."""
    notebook = notebook_of(function) or {}
    if notebook.get("__name__") != "__main__":  # a library's function
        return None
    originals = _originals(function, lesson)
    suspects: tuple[str, ...] = ()
    for count in range(1, len(originals) + 1):
        for names in combinations(originals, count):
            with standing_in({name: originals[name].value for name in names}, notebook):
                outcome = retry()
            if outcome.passed:
                return _report("Your function is right, but", names, notebook, originals)
            # NumPy's `sum` may be meant in place of Python's. The number 0 cannot be.
            may_be_meant = any(callable(notebook[name]) for name in names)
            has_changed = failure.error and repr(outcome.error) != repr(failure.error)
            if has_changed and not (outcome.error and may_be_meant):
                suspects = suspects or names
    if suspects:
        return _report("Your function cannot run, because", suspects, notebook, originals)
    return None


def _report(
    opening: str, names: tuple[str, ...], notebook: dict[str, Any], originals: dict[str, _Original]
) -> str:
    lines = [f"{opening} another line of the notebook has replaced a name that it uses."]
    for name in names:
        if getattr(notebook[name], "__module__", None) == "numpy":
            now = "NumPy's function, as after `from numpy import *`. Remove that import"
        else:
            now = f"a value of type {type(notebook[name]).__name__}. Give that value another name"
        lines.append(f"`{name}` is now {now}. To get `{name}` back, {originals[name].way_back}.")
    return "\n".join(lines)


def _originals(function: Function, lesson: str) -> dict[str, _Original]:
    """For each name that the function reads and that has been replaced, what it used to be."""
    imports = _imports(lesson)
    exercises = {exercise.name: exercise for exercise in catalog.by_week().get(lesson, ())}
    found = {}
    for name, value in globals_read(function).items():
        if name in imports:
            imported: dict[str, object] = {}
            with suppress(ImportError):  # the web edition has few libraries
                exec(imports[name], imported)
            if value is not imported.get(name, value):
                found[name] = _Original(imported[name], f"run `{imports[name]}`")
        elif name in exercises and not callable(value):
            found[name] = _Original(exercises[name].reference, f"run the cell with `def {name}`")
        elif value is not getattr(builtins, name, value):
            found[name] = _Original(getattr(builtins, name), f"run `del {name}`")
    return found


@cache
def _imports(lesson: str) -> dict[str, str]:
    """Each name that the lesson imports, with a line that imports only that name."""
    lines = {"np": "import numpy as np"}
    # Where the shipped folder is worked in, a learner's copies have longer names.
    path = min(NOTEBOOKS.glob(f"{lesson}*.ipynb"), key=lambda p: len(p.name), default=None)
    for cell in json.loads(path.read_bytes())["cells"] if lesson and path else ():
        code = "".join(cell["source"]) if cell["cell_type"] == "code" else ""
        for start, names in re.findall(r"^((?:from \S+ )?import )(\([^)]*|.*)", code, re.M):
            for imported in re.findall(r"[\w.]+(?: as \w+)?", names.partition("#")[0]):
                lines.setdefault(imported.split()[-1], start + imported)
    return lines
