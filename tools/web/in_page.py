"""Runs in the reader's browser, where it does what a notebook does with an exercise's cell."""

import builtins
import json
import linecache
import sys
import warnings
from collections.abc import Sequence
from textwrap import indent
from types import FunctionType
from typing import Any

import numpy as np

from coursekit.exercises import catalog
from coursekit.exercises.judge import Result, Status, judge
from coursekit.exercises.trial import attempt, describe_error
from coursekit.markup import note_html
from coursekit.statements import needed_for, python_statements

_WHAT_IS_HERE = (
    "Here your code can use NumPy, Python's standard library, and your earlier answers by their "
    "own names. It does not have other libraries, `my`, or the lesson's variables."
)
_EXERCISES = catalog.by_name()  # loaded now, while the reader is still typing
_exp = np.exp


def _exp_that_warns(x: Any, *arguments: Any, **named: Any) -> Any:
    """WebAssembly has no floating-point flags, so NumPy cannot tell by itself."""
    result = _exp(x, *arguments, **named)
    if np.geterr()["over"] != "ignore" and np.any(np.isinf(result) & np.isfinite(x)):
        warnings.warn("overflow encountered in exp", RuntimeWarning, stacklevel=2)
    return result


if sys.platform == "emscripten":
    np.exp = _exp_that_warns


def check(request: str) -> str:
    """Both are JSON. The request has the `name`, its `code`, and the `earlier` cells."""
    result, printed = run_and_judge(**json.loads(request))
    text = result.announcement
    if "ModuleNotFoundError" in text or "NameError" in text:
        text += f"\n{_WHAT_IS_HERE}"
    html = note_html(text, "var(--verdict)")
    return json.dumps({"status": result.status, "html": html, "printed": printed})


def run_and_judge(name: str, code: str, earlier: Sequence[str]) -> tuple[Result, str]:
    """The verdict, and what the code printed outside the function."""
    # NumPy's C code imports through the caller's __builtins__, as when an array is first printed.
    notebook: dict[str, Any] = {"__name__": "__main__", "__builtins__": builtins}
    try:
        cell = _as_function(code, "<your code>", notebook)
    except SyntaxError as error:
        where = f"line {error.lineno}" if error.lineno else "your code"
        quoted = indent((error.text or "").strip(), "    ")
        said = f"Python cannot read {where}. {type(error).__name__}: {error.msg}\n{quoted}"
        return Result(Status.INCORRECT, said), ""
    _run_what_it_uses(code, earlier, notebook)
    notebook |= {"check": lambda *_: None, "hint": _folded_below, "solution": _folded_below}
    run = attempt(cell, ())
    if run.error:
        result = Result(Status.INCORRECT, describe_error(run.error, cell))
    elif callable(function := notebook.get(name)):
        result = judge(_EXERCISES[name], function)
    else:
        header = f"def {name}({', '.join(_EXERCISES[name].parameters)}):"
        said = f"There is no function called `{name}`. Its first line must be:\n    {header}"
        result = Result(Status.INCORRECT, said)
    return result, run.printed


def _run_what_it_uses(code: str, earlier: Sequence[str], notebook: dict[str, Any]) -> None:
    """Only those statements, so that a test or an endless loop in another editor does no harm."""
    cells = [python_statements(cell) for cell in earlier]
    read = {name for statement in python_statements(code) for name in statement.reads}
    needed = needed_for(read, [statement for cell in cells for statement in cell])
    for number, cell in enumerate(cells):
        above = ""
        for place, statement in enumerate(cell):
            if statement in needed:
                label = f"<earlier {number}.{place}>"
                attempt(_as_function(above + statement.text, label, notebook), ())
            above += "\n" * len(statement.text.split("\n"))


def _as_function(code: str, label: str, notebook: dict[str, Any]) -> FunctionType:
    """Calling it runs the code. Its lines are kept for the checker to read and quote."""
    linecache.cache[label] = len(code), None, f"{code}\n".splitlines(keepends=True), label
    return FunctionType(compile(code, label, "exec").replace(co_name="your code"), notebook)


def _folded_below(*_: object) -> None:
    print("On this page, the hints and the solution are folded below.")
