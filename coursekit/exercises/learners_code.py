"""`my.name`: the learner's function once it passes its check, and the course's until then."""

import atexit
import inspect
import sys
from typing import Any

from IPython.core.getipython import get_ipython

from coursekit.exercises import lookup
from coursekit.exercises.handover import credit, guarded
from coursekit.exercises.judge import examine
from coursekit.inspection import Function
from coursekit.live.code import LearnerError
from coursekit.live.notes import show_note
from coursekit.live.time_limit import TimeLimit
from coursekit.plots.style import GRAY, GREEN

NOTE_KIND = "whose code"


class _CellRun:
    """The functions that one run of a cell has asked for. Each is judged once in that run."""

    def __init__(self) -> None:
        self.limit = TimeLimit()
        self.functions: dict[str, Function] = {}
        self.passing: dict[str, Function] = {}
        self.failures: dict[str, LearnerError] = {}

    def choose(self, name: str, written: object) -> None:
        exercise = lookup.find(name)
        course, signature = exercise.reference, inspect.signature(exercise.reference)

        def call(*arguments: Any, **named: Any) -> Any:
            bound = signature.bind(*arguments, **named)
            bound.apply_defaults()
            if name in self.passing and name not in self.failures:
                try:
                    return self.passing[name](*bound.args)
                except LearnerError as error:
                    answer = course(*bound.args)  # if this raises too, the arguments are at fault
                    self.failures[name] = error
                    return answer
            return course(*bound.args)

        self.functions[name] = call
        if callable(written):
            _, fault = examine(exercise, self.limit.applied(name, written, course))
            if not fault:
                self.passing[name] = guarded(exercise, written, self.limit, passes=True)

    def report(self) -> None:
        if name := self.limit.too_slow:
            text = (
                f"Your {name} is too slow for this cell, so the course's code finished the work. "
                "To wait for yours, remove `my.` from the cell."
            )
        elif self.failures:
            text = "\n".join(
                f"{error}\nIt passes its check, but not on this data, so the course's {name} ran."
                for name, error in self.failures.items()
            )
        else:
            text = credit(sorted(self.passing), sorted(self.functions), "This cell ran")
        is_all_yours = self.passing.keys() == self.functions.keys()
        color = GREEN if is_all_yours and not (self.limit.too_slow or self.failures) else GRAY
        show_note(text, color, kind=NOTE_KIND)


class _My:
    """Write `my.sigmoid(z)` to run your `sigmoid` if it passes its check, and else the course's.

    A note under the cell says which one ran.
    """

    _run: _CellRun | None = None

    def __getattr__(self, name: str) -> Function:
        if name.startswith("_"):
            raise AttributeError(name)
        run = self._run = self._run or _CellRun()
        if name not in run.functions:
            run.choose(name, sys._getframe(1).f_globals.get(name))
        return run.functions[name]


my = _My()


def end_cell(*_: object, report: bool = True) -> None:
    run, my._run = my._run, None
    if run:
        run.limit.end()
        if report and run.functions:
            run.report()


if shell := get_ipython():
    # A lab's `draw` runs between cells, and what it used is not the next cell's to report.
    shell.events.register("pre_run_cell", lambda _: end_cell(report=False))
    shell.events.register("post_run_cell", end_cell)
else:
    atexit.register(end_cell)
