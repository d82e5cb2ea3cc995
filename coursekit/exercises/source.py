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
    outer = ast.parse(source).body[0]
    if not isinstance(outer, ast.FunctionDef):
        return source
    lines = source.splitlines(keepends=True)
    definitions = [node for node in ast.walk(outer) if isinstance(node, ast.FunctionDef)]
    for definition in sorted(definitions, key=lambda node: -node.lineno):
        header = range(definition.lineno - 1, definition.body[0].lineno - 1)
        if ends := [i for i in header if lines[i].rstrip().endswith(":")]:
            lines[header.start : ends[0] + 1] = [_plain_header(definition)]
    return "".join(lines)


def _plain_header(definition: ast.FunctionDef) -> str:
    for node in ast.walk(definition.args):
        if isinstance(node, ast.arg):
            node.annotation = None
    return f"{' ' * definition.col_offset}def {definition.name}({ast.unparse(definition.args)}):\n"


def solution_source(exercise: Exercise) -> str:
    """The reference under the notebook's names, after whatever else it needs to run there."""
    names = {other.reference: other.name for other in catalog.by_name().values()}
    source = source_of(exercise.reference)
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}
    renamed, imports = {exercise.reference.__name__: exercise.name}, []
    same_week = catalog.by_week().get(catalog.week_of(exercise), ())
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
