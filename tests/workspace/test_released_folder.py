"""A folder that commit ded75d8 made, with each exercise solved by that release's own solution."""

import re
import zipfile
from pathlib import Path

import nbformat
import pytest

from coursekit.exercises import catalog, progress
from coursekit.exercises.judge import Status
from coursekit.workspace import copy_notebooks
from tools.support.cell_runner import run_cell

ARCHIVE = Path(__file__).with_name("solved_in_second_release.zip")
with zipfile.ZipFile(ARCHIVE) as archive:
    NAMES = [name for name in archive.namelist() if name.endswith(".ipynb")]

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("released folder")]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    copy_notebooks(folder)
    return folder


def code(path):
    return [c.source for c in nbformat.read(path, as_version=4).cells if c.cell_type == "code"]


def answers(path):
    """Each exercise's or task's name, and the last cell that checks it."""
    return {n: cell for cell in code(path) for n in re.findall(r'(?m)^check\("?(\w+)', cell)}


@pytest.mark.parametrize("name", NAMES)
def test_every_answer_is_the_last_word_on_its_exercise(folder, name):
    before = answers(folder / "earlier" / name)
    for exercise, answer in before.items():
        week = catalog.week_of(catalog.by_name()[exercise]) if exercise in catalog.by_name() else ""
        (home,) = folder.glob(f"{week}_*.ipynb") if week > "week00" else [folder / name]
        assert answers(home)[exercise] == answer
    assert before


def test_a_second_start_changes_nothing(folder):
    assert copy_notebooks(folder) == []


@pytest.mark.parametrize("name", NAMES)
def test_the_new_lesson_runs_on_the_carried_answers(folder, name, monkeypatch):
    verdicts, variables = {}, {"__name__": "lesson"}
    monkeypatch.setattr(progress, "save", verdicts.__setitem__)
    printed = "".join(run_cell(cell, variables)[1] for cell in code(folder / name))
    carried = (
        {*answers(folder / "earlier" / name)} & {*answers(folder / name)} & {*catalog.by_name()}
    )
    assert {verdicts[exercise] for exercise in carried} == {Status.CORRECT}
    stood_in = " ".join(re.findall(r"This cell ran .*?the course's (.*?)\. Once", printed))
    assert "This cell ran" in printed and carried.isdisjoint(re.findall(r"\w+", stood_in))
