"""What holds for the "On your own" section of every week."""

import re
import symtable

import numpy as np
import pandas as pd
import pytest

from coursekit.exercises import tasks
from coursekit.exercises.judge import Status
from tools.support.lesson_runner import code_cells
from tools.support.sources import SOURCES

WEEKS = [source for source in SOURCES if "\n## On your own\n" in source.read_text(encoding="utf-8")]
every_week = pytest.mark.parametrize("source", WEEKS, ids=lambda source: source.stem[:6])


def task_of(source):
    (task,) = [task for task in tasks.by_name().values() if task.notebook == source.stem]
    return task


def assigned(code):
    symbols = symtable.symtable(code, "cell", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned()}


@every_week
def test_a_task_and_its_solution_leave_the_lessons_names_alone(source):
    task, cells = task_of(source), code_cells(source)
    last = next(n for n, cell in enumerate(cells) if f'check("{task.name}"' in cell)
    own = assigned("\n".join([*cells[last - 1 : last + 1], task.solution]))
    others = assigned("\n".join(cells[: last - 1] + cells[last + 1 :]))
    assert own & others <= {"alt", "_"}


@every_week
def test_the_last_sitting_counts_the_task(source):
    sittings = re.findall(r"^\| \d \| .* minutes \|$", source.read_text(encoding="utf-8"), re.M)
    assert "on your own" in sittings[-1]


@pytest.mark.slow
@every_week
def test_a_result_of_the_wrong_kind_gets_a_sentence(source):
    table = pd.DataFrame({"a": [1, 2], "b": ["x", "y"]})
    for result in [
        "7",
        3,
        [],
        [np.nan] * 2,
        {},
        table,
        np.ones((3, 3)),
        lambda *_: "no",
        map(abs, []),
    ]:
        assert task_of(source).judge(result).status == Status.INCORRECT


@every_week
def test_each_sitting_ends_where_the_table_says_that_the_next_begins(source):
    text = source.read_text(encoding="utf-8")
    rows = re.findall(r"^\| \d \| (\d+|Quiz).* minutes \|$", text, re.M)
    marks = re.findall(r"\*\*End of sitting (\d)\.\*\*.*?^## (\d+|Quiz)", text, re.M | re.S)
    assert marks == [(str(n), first) for n, first in enumerate(rows[1:], start=1)]
