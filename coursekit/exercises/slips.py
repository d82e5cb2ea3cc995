"""Slips of Python that show in the source of a failing function, whatever the exercise."""

import ast
import inspect
from functools import partial
from itertools import product
from textwrap import dedent
from typing import Any

from coursekit.inspection import Function, globals_read, parameters_of, with_helpers

_GIVE_NONE = {"append", "extend", "fill", "insert", "remove", "reverse", "shuffle", "sort"}
_GIVE_NEW = {"np.append", "np.delete", "np.insert", "np.sort", "re.sub", "reversed", "sorted"}


def slip_in(function: Function) -> str | None:
    """The first slip, and the line that holds it."""
    swapped = partial(_swapped, globals_read(function))
    tests: list[Function] = [_unbracketed, _uses_none, _misplaced, swapped]
    for own in with_helpers(function):
        try:
            source = dedent(inspect.getsource(own))
            nodes = list(ast.walk(ast.parse(source)))
        except (OSError, SyntaxError):  # no source was kept, or a lambda's is half a statement
            continue
        for node, test in product(nodes, tests):
            if isinstance(node, ast.expr | ast.stmt) and (slip := test(node)):
                return f"{slip}\n    {source.splitlines()[node.lineno - 1].strip()}"
    return None


def _unbracketed(node: ast.AST) -> str | None:
    if not isinstance(node, ast.Compare):
        return None
    for side in (node.left, *node.comparators):
        if isinstance(side, ast.BinOp) and isinstance(side.op, ast.BitAnd | ast.BitOr):
            # Parentheses around a side would lie between its ends and the comparison's.
            at_an_end = (
                side.col_offset == node.col_offset or side.end_col_offset == node.end_col_offset
            )
            if at_an_end or len(node.ops) > 1:
                sign = "&" if isinstance(side.op, ast.BitAnd) else "|"
                return (
                    f"Python works out `{ast.unparse(side)}` first, because `{sign}` comes before "
                    f"any comparison. Put each one in parentheses: `(a == 1) {sign} (b == 1)`."
                )
    return None


def _uses_none(node: ast.AST) -> str | None:
    match node:
        case ast.Return(value=used) | ast.Assign(value=used) | ast.Call(args=[used, *_]):
            match used:
                case ast.Call(func=ast.Attribute(value=owner, attr=method)):
                    # `np.sort` and `np.append` give new arrays.
                    if method in _GIVE_NONE and ast.unparse(owner) not in ("np", "numpy"):
                        return (
                            f"`.{method}()` does its work in place and gives back None, which you "
                            "then use. Call it on a line of its own, with nothing in front."
                        )
    return None


def _swapped(notebook: dict[str, Any], node: ast.AST) -> str | None:
    match node:
        case ast.Call(ast.Name(name), arguments) if name in notebook:
            signature, given = parameters_of(notebook[name]), list(map(ast.unparse, arguments))
            wanted = list(signature.parameters)[: len(given)] if signature else []
            if given != wanted and sorted(given) == sorted(wanted):
                return f"These arguments are out of order. Call `{name}({', '.join(wanted)})`."
    return None


def _misplaced(node: ast.AST) -> str | None:
    match node:
        case ast.For(body=[*_, ast.Return()]) | ast.While(body=[*_, ast.Return()]):
            return "Your `return` is inside this loop, which therefore runs only once. Unindent it."
        case ast.Call(ast.Attribute(ast.Name("np"), "array"), [_, ast.Call() | ast.BinOp(), *_]):
            return "`np.array` takes one list. Put brackets around the entries: `np.array([a, b])`."
        case ast.Expr(ast.Call(func=called)) if ast.unparse(called) in _GIVE_NEW:
            return (
                f"`{ast.unparse(called)}` leaves its input alone and gives back something new, "
                "which you throw away. Assign it to a name."
            )
        case ast.Subscript(
            ast.Subscript(slice=ast.Slice(upper=ast.expr())),
            ast.Slice(lower=ast.expr(), upper=ast.expr()),
        ):
            return "`a[1:3][2:4]` cuts the rows twice. For rows and columns, write `a[1:3, 2:4]`."
    return None
