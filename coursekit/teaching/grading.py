"""What a graded cell runs. nbgrader gives the cell's points unless it raises."""

import inspect
import io
from contextlib import redirect_stderr

from coursekit.errors import CourseError
from coursekit.exercises import lookup
from coursekit.exercises.checking import announce, withhold_solutions
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.judge import Result, Status, judge
from coursekit.exercises.replaced_names import standing_in
from coursekit.inspection import Function, globals_read
from coursekit.teaching.borrowing import borrowed
from coursekit.teaching.seed import teachers_seed, with_cases_from
from coursekit.words import listed

_unearned: dict[str, Function] = {}
"""The references of the exercises that have earned nothing in this kernel."""


class NoMarks(CourseError):
    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def grade(name: str, hidden: bool = False) -> None:
    """Check the notebook's function of this name, and raise unless it earns its marks."""
    withhold_solutions()
    notebook = inspect.stack(0)[1].frame.f_globals
    exercise = lookup.find(name)
    if hidden:
        exercise = with_cases_from(teachers_seed(), exercise)
    _unearned.pop(name, None)
    # nbgrader takes anything on stderr, such as a progress bar, for a failure.
    with standing_in(_unearned, notebook), redirect_stderr(io.StringIO()):
        result = _verdict(exercise, notebook.get(name))
    if hidden:
        result = Result(result.status, f"On the hidden cases: {result.message}")
    announce(exercise, result)
    if not result:
        _unearned[name] = exercise.reference
        raise NoMarks(f"No marks for {name} as it stands.")


def _verdict(exercise: Exercise, function: object) -> Result:
    if not callable(function):
        return Result(
            Status.NOT_ATTEMPTED,
            f"There is no function `{exercise.name}`. Its cell has an error, or has not been run.",
        )
    try:
        result = judge(exercise, function)
        borrowed_from = borrowed(exercise, function) if result else None
    except KeyboardInterrupt:
        return Result(
            Status.INCORRECT,
            f"`{exercise.name}` was stopped before it had finished. Look for a loop that never "
            "ends: does a `while` test something that its body never changes?",
        )
    if borrowed_from:
        return Result(
            Status.INCORRECT,
            f"Your function gets its answer from the course's own `{borrowed_from}`. "
            "Write the steps yourself.",
        )
    if stood_in := [f"`{name}`" for name in globals_read(function) if name in _unearned]:
        note = (
            f"The course's {listed(stood_in)} stood in for yours, so that no mistake counts twice."
        )
        return Result(result.status, f"{result.message}\n{note}")
    return result
