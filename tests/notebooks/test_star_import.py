"""No cell reads a name whose meaning `from numpy import *` in an earlier cell would change."""

import ast
import dis
from types import CodeType

import numpy as np
import pytest

from coursekit.exercises import catalog, tasks
from tools.support.lesson_runner import code_cells
from tools.support.sources import SOURCES

# A lab that is handed NumPy's `convolve` for the exercise of that name runs the course's.
REPLACED = set(np.__all__) - catalog.by_name().keys()
NOT_ARRAYS = (ast.GeneratorExp, ast.Dict, ast.DictComp, ast.Set, ast.SetComp)


class WithoutSafeUses(ast.NodeTransformer):
    """Drops the uses in which NumPy's function gives the same answer as Python's."""

    def visit_Call(self, call):
        self.generic_visit(call)
        match call:
            case ast.Call(ast.Name("abs"), [_], []) | ast.Call(ast.Name("round"), [_, _], []):
                call.func.id = "safe"
            case ast.Call(ast.Name("min" | "max" | "any" | "all"), [values], []):
                if not isinstance(values, NOT_ARRAYS):
                    call.func.id = "safe"
        return call

    def visit_keyword(self, keyword):
        if ast.unparse(keyword) == "dtype=bool":
            keyword.value.id = "safe"
        return self.generic_visit(keyword)


def replaced_names_read(cell):
    """A cell may read such a name after assigning it, but not in a function, which runs later."""

    def read_in(code, assigned):
        for step in dis.get_instructions(code):
            if step.opname == "STORE_NAME":
                assigned.add(step.argval)
            elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in assigned:
                yield step.argval
            elif isinstance(step.argval, CodeType):
                has_name = step.argval.co_name.isidentifier()
                yield from read_in(step.argval, set() if has_name else assigned)

    code = compile(WithoutSafeUses().visit(ast.parse(cell)), "<cell>", "exec")
    return REPLACED & set(read_in(code, set()))


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.stem)
def test_a_lesson_and_its_tasks_solutions_survive(source):
    solutions = [task.solution for task in tasks.by_name().values() if task.notebook == source.stem]
    cells = code_cells(source) + solutions
    assert {cell: names for cell in cells if (names := replaced_names_read(cell))} == {}


@pytest.mark.parametrize(
    ("cell", "is_changed"),
    [
        ("result = max(0, 3)", True),
        ("result = min([2, -3], key=np.abs)", True),
        ("result = max(n for n in [1, 2])", True),
        ("result = min({1: 2, 3: 4})", True),
        ("result = sum([np.ones(2), np.ones(2)])", True),
        ("result = 'abc'[round(1.2)]", True),
        ("result = test[0]", True),
        ("test = test[1:]\nresult = test", True),
        ("result = size()", True),
        ("result = min([2, 1]) + max(row) + abs(-1) + round(1.26, 1)", False),
        ("result = [any([0, 1]), all(row), *np.ones(2, dtype=bool)]", False),
        ("test = [3, 4]\nresult = [test[n] for n in range(2)]", False),
    ],
)
def test_the_rule_agrees_with_running_a_cell_both_ways(cell, is_changed):
    def outcome(star_import):
        variables = {"np": np, "test": [5, 6], "size": lambda: 1, "row": [1, 2]}
        exec(star_import, variables)
        exec(cell, variables)
        return np.array(variables["result"]).tolist()

    expected = outcome("")
    try:
        differs = outcome("from numpy import *") != expected
    except (TypeError, ValueError, IndexError):
        differs = True
    assert differs == bool(replaced_names_read(cell)) == is_changed
