"""Run one of a lesson's cells in this process, and catch the labs that it shows."""

import ast
import io
import tempfile
from contextlib import chdir, redirect_stdout
from typing import Any
from unittest.mock import patch

import pandas as pd
from IPython.lib.pretty import pretty

from coursekit.exercises.learners_code import end_cell
from coursekit.live import Lab


def run_cell(cell: str, variables: dict[str, Any]) -> tuple[list[Lab], str]:
    """The labs that the cell shows, and what it prints, with the value that it ends on."""
    labs: list[Lab] = []
    code = ast.parse(cell)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        redirect_stdout(io.StringIO()) as printed,
        patch.object(Lab, "show", lambda lab: labs.append(lab)),
    ):
        end_cell(report=False)
        exec(compile(code, "<cell>", "exec"), variables)
        value = last and eval(compile(ast.Expression(last.value), "<cell>", "eval"), variables)
        if value is not None:
            with pd.option_context("display.max_columns", 20):  # as pandas sets it in a kernel
                print(pretty(value))
        end_cell()
    return labs, printed.getvalue()
