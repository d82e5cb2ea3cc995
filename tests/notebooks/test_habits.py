"""The habits of docs/authoring.md, as far as they can be counted."""

import re
from importlib import import_module
from unittest.mock import patch

import matplotlib.pyplot as plt
import pytest

from coursekit.exercises import catalog, problems
from tools.support.cell_runner import run_cell
from tools.support.habits import YOUR_TURN, asks_for_something, core_words, problem_names
from tools.support.lesson_runner import (
    Lesson,
    code_cells,
    in_group,
    lab_name,
    run_lesson,
    short_name,
)
from tools.support.sources import SOURCES, read_source

MOST_WORDS = {
    "week01": 3324,
    "week02": 3613,
    "week03": 3717,
    "week04": 3346,
    "week05": 3838,
    "week06": 4500,
    "week07": 4069,
    "week08": 4500,
    "week09": 4500,
    "week10": 3865,
    "week11": 4351,
    "week12": 4500,
    "week13": 3965,
    "week14": 4500,
    "week15": 4500,
    "week16": 4500,
    "week17": 4500,
}
BY_NAME = {short_name(source): source for source in SOURCES}
every_week = pytest.mark.parametrize("week", [in_group(week, week, id=week) for week in MOST_WORDS])


@every_week
def test_the_core_route_is_short(week):
    assert core_words(BY_NAME[week]) <= MOST_WORDS[week]


@every_week
def test_half_of_the_code_cells_ask_for_something(week):
    cells = code_cells(BY_NAME[week])
    assert sum(map(asks_for_something, cells)) >= len(cells) / 2


@every_week
def test_a_week_has_six_problems_and_opens_with_one(week):
    core = BY_NAME[week].read_text(encoding="utf-8").partition("\n## Going deeper")[0]
    assert len(problem_names(core)) >= 6
    assert problem_names(core.partition("\n## 1. ")[0])


def test_each_section_of_the_primer_has_three_problems():
    _, *sections = re.split(r"\n## \d", BY_NAME["math"].read_text(encoding="utf-8"))
    assert sections and all(len(problem_names(section)) >= 3 for section in sections)


def test_every_problem_is_set_once():
    names = [name for s in SOURCES for name in problem_names(s.read_text(encoding="utf-8"))]
    assert sorted(names) == sorted(problems.by_name())


@every_week
def test_each_sitting_ends_on_a_question(week):
    text = BY_NAME[week].read_text(encoding="utf-8")
    endings = re.findall(r'(?s)\*\*End of sitting \d\.\*\*.*?(?=\n\n|\n""")', text)
    assert endings and [ending for ending in endings if not ending.endswith("?")] == []


@every_week
def test_the_first_lab_has_at_most_two_panels(week):
    assert len(next(iter(run_lesson(week).shown.values())).axes) <= 2


@every_week
def test_the_learner_draws_a_curve_and_the_folded_answer_draws_it(week):
    cells, drawn = read_source(BY_NAME[week]).cells, 0
    variables = dict(run_lesson(week).variables)
    for cell, following in zip(cells, cells[1:], strict=False):
        if cell.cell_type == "code" and YOUR_TURN in cell.source:
            (answer,) = re.findall(r"(?s)<details.*?```python\n(.*?)```", following.source)
            with patch.object(plt, "show"):
                run_cell(answer, variables)
            axes = [ax for number in plt.get_fignums() for ax in plt.figure(number).axes]
            drawn += any(ax.lines and ax.get_xlabel() and ax.get_ylabel() for ax in axes)
            plt.close("all")
    assert drawn


@every_week
@pytest.mark.parametrize("which", [0, 1])
def test_the_later_cells_run_on_differently_written_answers(week, which):
    right = import_module(f"tools.support.answers.{week}").RIGHT

    class Solved(Lesson):
        def run(self, cell):
            if names := [e.name for e in catalog.by_week()[week] if f"def {e.name}(" in cell]:
                return self.variables.update({name: right[name][which] for name in names})
            return super().run(cell) if not lab_name(cell) or "=" in cell else []

    said = re.findall(
        r"(?m)^(?:This cell ran|Your \w+ failed).*", "".join(Solved(BY_NAME[week]).printed)
    )
    assert said and [s for s in said if "course's" in s or "failed" in s] == []
