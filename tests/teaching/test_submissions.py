"""The real nbgrader on a class whose answers are right, and whose notebooks are in disorder."""

from copy import deepcopy

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from coursekit import cli
from coursekit.teaching.assignment import SKIPPED
from tools.support.made_up_class import answers_in, hand_in, nbgrader, notebook_in, scores

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("submissions")]

WEEK, ALL = "week01", 4
HELPER = "HALF = 0.5\ndef halved(value):\n    return HALF * value"
COST = "def linear_cost(theta, X, y):\n    return halved(np.mean((X @ theta - y) ** 2))"
WRONG = "def predict(theta, X):\n    return X"


def place(cells, name):
    return [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in cells].index(name)


def duplicate(cells, at):
    cells.insert(at, deepcopy(cells[at]))
    return cells[at : at + 2]


def make_text(cell, kind):
    cell.cell_type = kind
    del cell["outputs"], cell["execution_count"]


def duplicates_and_splits(cells):
    for name in ("setup", "predict", "predict-marks"):
        duplicate(cells, place(cells, name))
    first, second = duplicate(cells, place(cells, "linear_cost"))
    first.source, second.source = HELPER, COST
    first, second = duplicate(cells, place(cells, "linear_gradient"))
    second.source = "linear_gradient(theta, X, y)"


def deletes(cells):
    answer = cells[place(cells, "predict")].source
    cells[place(cells, "predict")] = new_code_cell(answer)
    for name in ("setup", "predict-marks", "linear_cost-marks", "gradient_descent-marks"):
        del cells[place(cells, name)]


def types_answers_below_their_marks(cells):
    answer = cells.pop(place(cells, "linear_cost")).source
    cells.insert(place(cells, "linear_cost-marks") + 1, new_code_cell(answer))
    stub = cells[place(cells, "predict")]
    cells.insert(place(cells, "predict-marks") + 1, deepcopy(stub))
    stub.source = "def predict(theta, X):\n    raise NotImplementedError"


def changes_cell_types(cells):
    _, old_attempt = duplicate(cells, place(cells, "predict"))
    old_attempt.source = WRONG
    make_text(old_attempt, "markdown")
    make_text(cells[place(cells, "linear_cost")], "raw")
    make_text(cells[place(cells, "linear_cost-marks")], "markdown")
    notes = cells[place(cells, "linear_gradient")]
    cells.insert(place(cells, "linear_gradient"), new_code_cell(notes.source))
    notes.source = "def linear_gradient(theta, X, y): return 0"
    make_text(notes, "markdown")


def prints_first(cells):
    for name, line in {"predict": "print(X.shape)", "linear_cost": "%time X.sum()"}.items():
        cell = cells[place(cells, name)]
        cell.source = f"{line}\nm = len(y); n = 2\n{cell.source}\nprint({name}(theta, X))"


def types_a_helper_into_a_lesson_cell(cells):
    at = place(cells, "linear_cost")
    cells[at].source = COST
    lesson_cell = [cell for cell in cells[:at] if SKIPPED in cell.metadata.get("tags", [])][-1]
    cells.insert(at, deepcopy(lesson_cell))
    cells[at].source += f"\n{HELPER}"


def damages_metadata(cells):
    cells[place(cells, "predict")].metadata.nbgrader.schema_version = 1
    cells[place(cells, "predict-marks")].metadata.nbgrader.schema_version = 9
    cells[place(cells, "linear_cost-marks")].metadata.nbgrader.points = 50
    cells[place(cells, "linear_gradient")].metadata.nbgrader.grade_id = "from_another_week"
    cells[place(cells, "gradient_descent")].metadata.nbgrader = {}
    cells.append(new_markdown_cell("pasted", metadata={"nbgrader": {"grade": True}}))


def skips_the_marking_of_a_wrong_answer(cells):
    cells[place(cells, "gradient_descent")].source = "def gradient_descent(*given): return 0"
    cells[place(cells, "gradient_descent-marks")].metadata.tags.append(SKIPPED)


def ends_the_kernel(cells):
    cells.insert(0, new_code_cell("import os\nos._exit(0)"))


EARNED = {
    duplicates_and_splits: ALL,
    deletes: ALL,
    types_answers_below_their_marks: ALL,
    changes_cell_types: ALL,
    prints_first: ALL,
    types_a_helper_into_a_lesson_cell: ALL,
    damages_metadata: ALL,
    skips_the_marking_of_a_wrong_answer: ALL - 1,
}
DAMAGED = {"a_cut_file": lambda whole: whole[:5000], "a_web_page": lambda whole: b"<html>\xff"}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    assert cli.main(["assign", WEEK, "--to", str(folder)]) == 0
    nbgrader(folder, "generate_assignment", WEEK)
    solved = answers_in(folder / "source" / WEEK)
    for edit in (*EARNED, ends_the_kernel):
        hand_in(folder, WEEK, edit.__name__, solved, edit)
    for student, damage in DAMAGED.items():
        path = hand_in(folder, WEEK, student, solved)
        path.write_bytes(damage(path.read_bytes()))
    log = nbgrader(folder, "autograde", WEEK, "--Execute.timeout=300", status=1)
    nbgrader(folder, "generate_feedback", WEEK)
    return folder, log


def test_every_student_has_a_row_with_what_their_own_answers_earn(graded):
    folder, log = graded
    failed = dict.fromkeys([*DAMAGED, "ends_the_kernel"], 0)
    assert scores(folder, WEEK) == {edit.__name__: n for edit, n in EARNED.items()} | failed
    assert all(f"for student '{student}'" in log for student in failed)
    assert len(list(folder.glob("feedback/*/*/*.html"))) == len(EARNED)


def test_of_a_skipped_cell_only_what_an_answer_needs_is_run(graded):
    _, notebook = notebook_in(graded[0] / "autograded" / "types_a_helper_into_a_lesson_cell" / WEEK)
    run = [c.source for c in notebook.cells if c.get("execution_count")]
    assert "HALF = 0.5" in run
    assert not any("labs." in source or "datasets.load" in source for source in run)
