"""The statements of a notebook's cells, and which of them an answer needs."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from symtable import SymbolTable, symtable


@dataclass(frozen=True)
class Statement:
    text: str
    binds: frozenset[str]
    """The global names that it gives a value. For `from math import *`, that is `*`."""
    reads: frozenset[str]
    is_stub: bool


@cache
def statements(cell: str) -> list[Statement]:
    """Those of a notebook's cell, which may use IPython's `%` and `!`."""
    from IPython.core.inputtransformer2 import TransformerManager  # the web edition has no IPython

    try:
        return python_statements(TransformerManager().transform_cell(cell))
    except (SyntaxError, ValueError):
        return []


def python_statements(code: str) -> list[Statement]:
    """Each with the comments and blank lines above it. Code that is not valid Python has none."""
    try:
        last_on_line = {node.end_lineno or 0: node for node in ast.parse(code).body}
        lines, found, start = code.split("\n"), [], 0
        for end, node in last_on_line.items():
            found.append(_statement("\n".join(lines[start:end]), node))
            start = end
    except (SyntaxError, ValueError):
        return []
    return found


def _statement(text: str, node: ast.stmt) -> Statement:
    table = symtable(text, "<cell>", "exec")
    binds = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        binds.add("*")
    is_stub = isinstance(node, ast.FunctionDef) and (
        ast.unparse(node.body[-1]) == "raise NotImplementedError"
    )
    return Statement(text, frozenset(binds), frozenset(_globals_read(table)), is_stub)


def _globals_read(table: SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from _globals_read(child)


def needed_for(answers: Iterable[str], code: list[Statement]) -> set[Statement]:
    """Those that define these names, or a name that such a statement reads, and so on."""
    names, needed = {*answers, "*"}, set[Statement]()
    while more := {statement for statement in code if statement.binds & names} - needed:
        needed |= more
        names.update(*(statement.reads for statement in more))
    return needed
