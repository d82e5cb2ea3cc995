"""Run a lesson's source in this process, keeping its variables and the labs that it shows."""

import ast
from functools import cache

import pytest

from tools.support.cell_runner import run_cell
from tools.support.sources import SOURCES, read_source


def short_name(source):
    return source.stem.split("_")[0]


def in_group(name, *values, id):
    """A test case for the worker that has already run this lesson."""
    return pytest.param(*values, id=id, marks=pytest.mark.xdist_group(name))


EVERY_SOURCE = [in_group(short_name(source), source, id=short_name(source)) for source in SOURCES]


def code_cells(source):
    return [cell.source for cell in read_source(source).cells if cell.cell_type == "code"]


def lab_name(cell):
    """`descent` for a cell that ends by showing `labs.descent(...)`, and None for most cells.

    The lab may first be given a name: `walk = labs.descent(...)`, then `walk.show()`.
    """
    statements = ast.parse(cell).body
    match statements[-1:]:
        case [ast.Expr(ast.Call(func=ast.Attribute(value=shown, attr="show")))]:
            for statement in reversed(statements):
                match statement:
                    case ast.Assign([ast.Name(name)], ast.Call(func=ast.Attribute(attr=builder))):
                        if name == ast.unparse(shown):
                            return builder
            return ast.unparse(getattr(shown, "func", shown)).split(".")[-1]
    return None


class Lesson:
    """`lesson.theta` is a variable after Run All; `lesson.lab(name)` is a lab that it shows."""

    def __init__(self, source):
        self.variables, self.shown, self.cells = {"__name__": "lesson"}, {}, code_cells(source)
        self.printed = []
        for number, cell in enumerate(self.cells):
            if labs := self.run(cell):
                (self.shown[number],) = labs
                assert lab_name(cell), f"a lab's cell must end with .show():\n{cell}"

    def run(self, cell):
        """Run more code among the lesson's variables, and give the labs that it shows."""
        labs, printed = run_cell(cell, self.variables)
        self.printed.append(printed)
        return labs

    def lab(self, name):
        return next(lab for n, lab in self.shown.items() if lab_name(self.cells[n]) == name)

    def __getattr__(self, name):
        try:
            return self.variables[name]
        except KeyError:
            raise AttributeError(f"the lesson has no variable {name}") from None


@cache
def run_lesson(name):
    return Lesson(next(source for source in SOURCES if short_name(source) == name))
