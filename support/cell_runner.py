"""Run one of a lesson's cells in this process, and catch the labs that it shows."""

import io
import tempfile
from contextlib import chdir, redirect_stdout
from typing import Any
from unittest.mock import patch

from coursekit.live import Lab


def run_cell(cell: str, variables: dict[str, Any]) -> tuple[list[Lab], str]:
    """The labs that the cell shows, and what it prints."""
    labs: list[Lab] = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        chdir(scratch),
        redirect_stdout(io.StringIO()) as printed,
        patch.object(Lab, "show", lambda lab: labs.append(lab)),
    ):
        exec(compile(cell, "<cell>", "exec"), variables)
    return labs, printed.getvalue()
