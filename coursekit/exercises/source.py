"""The real source of a function, and the same source dressed as an exercise's answer."""

import ast
import inspect
import re
from textwrap import dedent
from types import ModuleType

from coursekit.errors import CourseError
from coursekit.exercises import catalog
from coursekit.exercises.exercise import Exercise
from coursekit.inspection import Function, globals_read


def source_of(function: Function) -> str:
    """Without type annotations, whose names a notebook would not know."""
    try:
        source = dedent(inspect.getsource(function))
    except (TypeError, OSError):
        name = getattr(function, "__name__", type(function).__name__)
        raise CourseError(f"There is no Python source to show for {name}.") from None
    definition = ast.parse(source).body[0]
    if not isinstance(definition, ast.FunctionDef):
        return source
    lines = source.splitlines(keepends=True)
    header = range(definition.lineno - 1, definition.body[0].lineno - 1)
    last = next((i for i in header if lines[i].rstrip().endswith(":")), None)
    if last is None:
        return source
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    plain = f"def {definition.name}({ast.unparse(definition.args)}):\n"
    return "".join([*lines[: header.start], plain, *lines[last + 1 :]])


def solution_source(exercise: Exercise) -> str:
    """The reference under the notebook's names, after whatever else it needs to run there."""
    names = {other.reference: other.name for other in catalog.by_name().values()}
    source = source_of(exercise.reference)
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    renamed, imports = {exercise.reference.__name__: exercise.name}, []
    same_week = next((week for week in catalog.by_week().values() if exercise in week), ())
    for name, value in globals_read(exercise.reference).items():
        if name == "np" or name not in used or value is exercise.reference:
            continue
        if any(value is other.reference for other in same_week):
            renamed[name] = names[value]
        else:
            imports.append(_import_line(name, value, exercise.reference.__module__))
    for old, new in renamed.items():
        source = re.sub(rf"(?<![.\w]){old}(?=\()", new, source)
    return "\n".join([*sorted(imports), "", "", source]).lstrip()


def _import_line(name: str, value: object, used_in: str) -> str:
    if isinstance(value, ModuleType):
        package, _, module = value.__name__.rpartition(".")
        alias = "" if module == name else f" as {name}"
        return f"from {package} import {module}{alias}" if package else f"import {module}{alias}"
    home = value.__module__ if inspect.isfunction(value) else used_in
    public, _, _ = home.partition("._")
    return f"from {public} import {name}"
