"""What a learner calls from a notebook: check, hint, solution and show_source."""

import inspect
import os
from collections import Counter
from collections.abc import Callable
from textwrap import indent
from typing import Any

from IPython.display import display

from coursekit.errors import CourseError, unknown
from coursekit.exercises import catalog, lookup, progress, tasks
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.judge import Result, Status, judge
from coursekit.exercises.source import solution_source, source_of
from coursekit.exercises.task import Task
from coursekit.live.notes import show_note
from coursekit.markup import Fold
from coursekit.plots.style import BLUE, GRAY, GREEN, RED

_COLORS = {Status.NOT_ATTEMPTED: GRAY, Status.INCORRECT: RED, Status.CORRECT: GREEN}
_SOLUTIONS = "COURSEKIT_SOLUTIONS"
_hints_given: Counter[str] = Counter()


def check(function: Callable[..., Any] | str, *work: Any) -> Result:
    """Try your function on a range of inputs, show the verdict and save your progress.

    A task that has no stub is checked by its name and your result: `check("name", result)`.
    """
    exercise = _find(function, is_task=isinstance(function, str) and bool(work))
    if isinstance(exercise, Task):
        if len(work) != 1:
            raise CourseError(f'Pass one result after the name: check("{exercise.name}", result).')
        result = exercise.judge(*work)
    elif callable(function) and not work:
        result = judge(exercise, function)
    else:
        raise CourseError(f"Pass the function alone, without quotes: check({exercise.name}).")
    announce(exercise, result)
    return result


def announce(exercise: Exercise | Task, result: Result) -> None:
    folds = help_folds(exercise, is_solved=bool(result))
    show_note(result.announcement, _COLORS[result.status], folds, kind=result.status)
    if os.environ.get("NBGRADER_EXECUTION") == "autograde":  # the records here are the teacher's
        return
    if trouble := progress.save(exercise.name, result.status):
        show_note(trouble, GRAY)


def withhold_solutions() -> None:
    """For the rest of this kernel's life, offer hints only."""
    os.environ[_SOLUTIONS] = "off"


def _offers_solutions() -> bool:
    return os.environ.get(_SOLUTIONS) != "off"


def _find(function: object, is_task: bool = False) -> Exercise | Task:
    if isinstance(function, str) and function in tasks.by_name():
        return tasks.by_name()[function]
    if is_task and function not in catalog.by_name():
        raise unknown("task", function, tasks.by_name())
    return lookup.find(function)


def _solution(exercise: Exercise | Task) -> str:
    return exercise.solution if isinstance(exercise, Task) else solution_source(exercise)


def help_folds(exercise: Exercise | Task, is_solved: bool) -> list[Fold]:
    total = len(exercise.hints)
    hints = [(f"Hint {number} of {total}", text) for number, text in enumerate(exercise.hints, 1)]
    if not _offers_solutions():
        return [] if is_solved else hints
    code = indent(_solution(exercise).rstrip(), "    ", lambda line: True)
    if is_solved:
        return [("Compare with the course's version", code)]
    return [*hints, ("Show the solution", code)]


def hint(function: Callable[..., Any] | str) -> None:
    """Show one more hint than last time."""
    exercise = _find(function)
    _hints_given[exercise.name] += 1
    total = len(exercise.hints)
    given = exercise.hints[: _hints_given[exercise.name]]
    lines = [f"Hint {number} of {total}: {text}" for number, text in enumerate(given, 1)]
    if len(given) < total:
        lines.append("Run this again for the next one.")
    elif _offers_solutions():
        name = f'"{exercise.name}"' if isinstance(exercise, Task) else exercise.name
        lines.append(f"That was the last. `solution({name})` shows an answer.")
    show_note("\n".join(lines), BLUE)


def solution(function: Callable[..., Any] | str) -> None:
    """Show the course's own answer, in a form that you can paste over yours."""
    exercise = _find(function)
    if _offers_solutions():
        display(_Source(_solution(exercise)))
    else:
        show_note("Solutions are switched off for your class. The hints still work.", GRAY)


def show_source(*functions: Callable[..., Any]) -> None:
    """Show the code that really runs when these functions are called."""
    display(_Source("\n\n".join(map(_shown_source, functions))))


def _shown_source(function: Any) -> str:
    """It may be a whole module, with exercises' answers among the rest."""
    source = source_of(function)
    for answer in () if _offers_solutions() else (e.reference for e in catalog.by_name().values()):
        gap = f"# {answer.__name__} solves an exercise, and solutions are off for your class.\n"
        if answer is function:
            return gap
        if inspect.getmodule(answer) is function:
            source = source.replace(inspect.getsource(answer), gap)
    return source


class _Source:
    def __init__(self, code: str) -> None:
        self._code = code.rstrip()

    def __repr__(self) -> str:
        return self._code

    def _repr_markdown_(self) -> str:
        return f"````python\n{self._code}\n````"
