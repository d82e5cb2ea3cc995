"""A task that starts from faulty code, and is not attempted until that code has been changed."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import cache
from typing import Any

from coursekit.exercises.task import NotStarted, Task
from coursekit.paths import NOTEBOOKS

# Not the notebook: a learner who works in the shipped folder saves their mended code into that.
_LESSON = NOTEBOOKS / "src" / "review.py"


def case(name: str, assess: Callable[[Any], str], *hints: str) -> Task:
    def assess_if_changed(function: Any) -> str:
        if _code_of(function) == _given_code()[name]:
            raise NotStarted("The function is unchanged. Fix it, and run the cell again.")
        return assess(function)

    return Task(name, "review", assess_if_changed, hints)


@cache
def _given_code() -> dict[str, str]:
    """For each `check("name", function)` in the lesson, that function's code."""
    source = _LESSON.read_text(encoding="utf-8")
    lines, functions, given = source.splitlines(keepends=True), {}, {}
    for statement in ast.parse(source).body:
        match statement:
            case ast.FunctionDef(name=function, lineno=first, end_lineno=last):
                functions[function] = "".join(lines[first - 1 : last])
            case ast.Expr(
                ast.Call(ast.Name("check"), [ast.Constant(str(name)), ast.Name(function)])
            ):
                given[name] = _without_comments_or_spaces(functions[function])
    return given


def _code_of(function: Any) -> str:
    """Empty where there is no source."""
    try:
        return _without_comments_or_spaces(inspect.getsource(function))
    except (OSError, TypeError):
        return ""


def _without_comments_or_spaces(source: str) -> str:
    return re.sub(r"#.*|\s", "", source)
