"""`coursekit assign`, and a teacher's own material, as docs/teaching.md gives it."""

import re
import subprocess
import sys
from copy import deepcopy
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

import coursekit
from coursekit import cli
from coursekit.errors import CourseError
from coursekit.exercises import catalog, lookup
from coursekit.paths import NOTEBOOKS
from coursekit.teaching.assignment import SKIPPED
from coursekit.teaching.grading import NoMarks
from coursekit.teaching.submission import mended
from tools.support.made_up_class import answers_in, notebook_in
from tools.support.notebook_code import cell

PAGE = (NOTEBOOKS.parent / "docs" / "teaching.md").read_text(encoding="utf-8")
EXERCISE, QUIZ, *CELLS = re.findall(r"```(?:python|toml)\n(.*?)```", PAGE, re.S)[1:6]
CLASS = Path("class")


def assign(lesson):
    return cli.main(["assign", lesson, "--to", str(CLASS)])


def check(name, answer):
    return coursekit.check(cell(f"def {name}(z): return {answer}")[name])


def run_as_graded():
    _, notebook = notebook_in(Path())
    nbformat.validate(notebook)
    namespace = {"__name__": "__main__"}
    for one in notebook.cells:
        if one.cell_type == "code" and SKIPPED not in one.metadata.get("tags", []):
            cell(one.source, namespace)
    return namespace


def write_extras(exercise=EXERCISE, quiz=QUIZ, cells=CELLS):
    """With the mark and the line ends that a Windows editor may give them."""
    Path("course_extras").mkdir(exist_ok=True)
    for name, text in {"margins.py": exercise, "margins.toml": quiz}.items():
        Path("course_extras", name).write_text(text, encoding="utf-8-sig", newline="\r\n")
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), "margins.ipynb")


@pytest.mark.slow
@pytest.mark.parametrize("week", sorted(p.name[:6] for p in NOTEBOOKS.glob("week*.ipynb")))
def test_every_weeks_solutions_earn_their_marks_without_the_skipped_cells(week, monkeypatch):
    assert assign(week) == 0
    monkeypatch.chdir(CLASS / "source" / week)
    run_as_graded()
    assert answers_in(Path()).keys() == {exercise.name for exercise in catalog.by_week()[week]}
    assert "](math_primer" not in str(notebook_in(Path()))


def test_nothing_of_the_teachers_is_replaced(capsys):
    assert assign("week01") == assign("week01") == 0
    assert "is up to date" in capsys.readouterr().out
    files = [path for path in CLASS.rglob("*") if path.is_file()]
    assert len(files) == 3
    for path in files:
        path.write_text("edited")
    assert assign("week01") == 0
    assert "Left source" in capsys.readouterr().out
    assert {path.read_text() for path in files} == {"edited"}
    next(CLASS.rglob("*.ipynb")).rename(CLASS / "source" / "week01" / "homework.ipynb")
    assert assign("week01") == 0
    assert [path.name for path in CLASS.rglob("*.ipynb")] == ["homework.ipynb"]


@pytest.mark.slow
def test_assign_needs_no_nbgrader():
    script = "import sys; sys.modules['nbgrader'] = None; import coursekit.cli as c; c.main()"
    command = [sys.executable, "-c", script, "assign", "week01", "--to", CLASS]
    assert "teach extra" in subprocess.check_output(command, text=True)


@pytest.mark.parametrize(
    ("lesson", "cells", "said"),
    [
        ("week3", CELLS, "did you mean"),
        ("absent.ipynb", CELLS, "There is no absent.ipynb in"),
        ("margins.ipynb", CELLS[:1], "nothing to mark"),
        ("margins.ipynb", CELLS * 2, "but 2 do"),
        ("margins.ipynb", ["def hinge(z)\n    pass\ncheck(hinge)"], "Line 1 of the cell"),
        ("margins.ipynb", ["def hinge(z): pass\ncheck(hinge)"], "a line of its own"),
        ("margins.ipynb", [CELLS[1] + CELLS[1].replace("hinge", "relu")], "a cell of its own"),
    ],
)
def test_a_lesson_that_cannot_be_assigned_gets_a_sentence(lesson, cells, said, capsys):
    write_extras(cells=cells)
    assert assign(lesson) == 1
    assert said in capsys.readouterr().err
    assert not CLASS.exists()


def test_a_file_that_is_no_notebook_gets_a_sentence(capsys):
    Path("margins.ipynb").write_text("plain text")
    assert assign("margins.ipynb") == 1
    assert "does not open" in capsys.readouterr().err


def test_a_name_that_the_course_has_is_refused(capsys):
    write_extras(EXERCISE.replace("hinge", "relu"), cells=[CELLS[1].replace("hinge", "relu")])
    assert assign("margins.ipynb") == 1
    assert "Rename relu" in capsys.readouterr().err


def test_a_teachers_exercise_quiz_and_lab_work_in_the_course_folder(monkeypatch):
    write_extras()
    Path("below").mkdir()
    monkeypatch.chdir("below")
    notebook = cell("\n".join(CELLS))
    assert notebook["lab"].at(margin=2).caption == "The loss ends at z = 2.0."
    assert "never negative" in check("hinge", "1 - z").message
    assert check("hinge", "(1 - z).clip(0)")
    (question,) = lookup.questions("margins")
    assert [option.right for option in question.options] == [True, False]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("def hinge(z):", "def hinge(z)", "Line 6"),
        ("import numpy as np", "import nunpy as np", "Line 1: ModuleNotFoundError"),
        ("np.maximum(0", "np.maximun(0", "Line 7: AttributeError"),
        ("return np.maximum", "np.maximum", "returns None"),
        ("EXERCISES =", "EXERCISE =", "needs a list"),
        ("20),)", "20))", r"yield \(x,\)"),
        ("        cases,", "        [],", "function of rng"),
        ("        hinge,", "        lambda z: z,", "written with def"),
        ('"hinge",', "hinge,", "in quotes"),
        ("hints=[", 'hints="One.", also_right=[', "list of sentences"),
        (", lambda z: 1 - z", "", "mistakes must be"),
        ("hints=", "hint=", "unexpected keyword"),
    ],
)
def test_a_fault_in_a_teachers_file_is_named_and_spoils_nothing_else(old, new, said):
    assert old in EXERCISE
    write_extras(EXERCISE.replace(old, new))
    Path("course_extras/other.py").write_text(EXERCISE.replace("hinge", "ramp"), encoding="utf-8")
    with pytest.raises(CourseError, match=rf"margins\.py cannot be used.*{said}"):
        coursekit.hint("hinge")
    assert check("ramp", "(1 - z).clip(0)")
    assert check("relu", "z * (z > 0)")
    write_extras()
    assert lookup.find("hinge").hints, "the mended file needs no new kernel"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('text = "0"', 'text = "0', "line 5"),
        ('text = "0"', "text = 0", "both in quotes"),
        ("right = true", "", "no option with right"),
        ("right = true", "correct = true", "right = true"),
        ("question", "questions", r"no \[\[question"),
        ("question.option", "question.options", "two or more"),
    ],
)
def test_a_fault_in_a_teachers_quiz_is_named(old, new, said):
    write_extras(quiz=QUIZ.replace(old, new))
    with pytest.raises(CourseError, match=rf"margins\.toml cannot be used.*{said}"):
        coursekit.quiz("margins")
    assert lookup.questions("week01")


def test_a_teachers_exercise_is_graded_and_its_file_is_not_released(tmp_path_factory, monkeypatch):
    answered = CELLS[1].replace("raise NotImplementedError", "return (1 - z).clip(0)")
    write_extras(cells=[CELLS[0], answered, CELLS[2]])
    folder = tmp_path_factory.mktemp("elsewhere")
    assert cli.main(["assign", "margins.ipynb", "--to", str(folder)]) == 0
    monkeypatch.chdir(folder / "source" / "margins")
    assert {path.name for path in Path().rglob("*.*")} == {"margins.ipynb", "margins.toml"}
    assert "clip" not in answers_in(Path())["hinge"]
    notebook = run_as_graded()
    with pytest.raises(NoMarks):
        cell("def hinge(z): return 1 - z\ngrade('hinge', hidden=True)", notebook)


def test_students_who_are_given_the_exercises_file_get_a_verdict_without_the_seed(capsys):
    write_extras()
    notebook = cell("from coursekit.teaching import grade\ndef hinge(z): return 1 - z")
    with pytest.raises(NoMarks):
        cell('grade("hinge")', notebook)
    assert "never negative" in capsys.readouterr().out
    cell('def hinge(z): return (1 - z).clip(0)\ngrade("hinge")', notebook)
    assert "Correct" in capsys.readouterr().out


def test_a_configuration_without_the_mend_is_told_the_line_to_add(capsys):
    assert assign("week01") == 0 and "Add this line" not in capsys.readouterr().out
    config = CLASS / "nbgrader_config.py"
    *others, line = config.read_text().splitlines()
    config.write_text("\n".join(others))
    assert assign("week02") == 0
    assert line in capsys.readouterr().out and line in PAGE


@pytest.mark.slow
@pytest.mark.parametrize("week", sorted(p.name[:6] for p in NOTEBOOKS.glob("week*.ipynb")))
def test_a_tidy_submission_runs_nothing_more_of_the_lesson_than_imports(week):
    assert assign(week) == 0
    cells = notebook_in(CLASS / "source" / week)[1].cells
    before = [one.source for one in cells]
    after = [one.source for one in mended(deepcopy(cells), cells)]
    assert [text for text in after if not re.fullmatch(r"(from|import) .*", text)] == [
        text for text in before if not re.fullmatch(r"(from|import) .*", text)
    ]
