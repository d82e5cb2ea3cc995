"""Every exercise solved as a beginner solves it: with plain loops, calling their own functions."""

import re
from copy import deepcopy

from nbformat import NotebookNode

from coursekit.exercises import catalog


def with_loop_answers(cell: str) -> str:
    """A lesson's cell, with the loop answer in place of its stub if it has one."""
    for week, exercises in catalog.by_week().items():
        for name in (exercise.name for exercise in exercises):
            stub = rf"(?ms)^def {name}\(.*?^    raise NotImplementedError$"
            cell = re.sub(stub, f"from {__name__}.{week} import {name}", cell)
    return cell


def solved_with_loops(notebook: NotebookNode) -> NotebookNode:
    notebook = deepcopy(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source = with_loop_answers(cell.source)
    return notebook
