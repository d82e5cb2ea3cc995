"""One week through the real nbgrader, from `coursekit assign` to the exported grades."""

import os

import pytest
from bs4 import BeautifulSoup

from coursekit import cli
from tools.support.made_up_class import answers_in, hand_in, nbgrader, notebook_in, scores

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("nbgrader")]

WEEK = "week03"
# Only the loop gets a short time, so that a busy machine fails no other cell.
PATIENCE = """
cells = []
def timeout(cell):
    cells.append(cell.source)
    return 5 if "while True" in "".join(cells[-2:-1]) else 300
c.Execute.timeout_func = timeout
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher") / "ml 101"
    assert cli.main(["assign", WEEK, "--to", str(folder)]) == 0
    with (folder / "nbgrader_config.py").open("a") as config:
        config.write(PATIENCE)
    nbgrader(folder, "generate_assignment", WEEK)
    solved = answers_in(folder / "source" / WEEK)
    names = ["sigmoid", "plain_log_loss", "log_loss_gradient", "log_loss", "cost", "gradient"]
    own = dict(zip(solved, [*names, "predict_one_vs_all"], strict=True))
    students = {
        "solved": solved,
        "blank": {},
        "half": dict(list(solved.items())[:4])
        | {"plain_log_loss": solved["plain_log_loss"].replace("np.mean", "np.sum")},
        "typo": solved | {"sigmoid": "def sigmoid(z)\n    return 1 / (1 + np.exp(-z))"},
        "loop": solved
        | {"logistic_cost": "def logistic_cost(theta, X, y):\n    while True:\n        pass"},
        "borrower": {
            name: f"def {name}(*arguments):\n    return logistic.{course}(*arguments)"
            for name, course in own.items()
        },
    }
    for student, answers in students.items():
        hand_in(folder, WEEK, student, answers)
    nbgrader(folder, "autograde", WEEK)
    nbgrader(folder, "generate_feedback", WEEK)
    return folder


def feedback(folder, student):
    (page,) = (folder / "feedback" / student / WEEK).glob("*.html")
    return BeautifulSoup(page.read_bytes(), "html.parser").body.get_text()


def test_each_student_gets_the_marks_that_they_earned(folder):
    earned = {"solved": 7, "blank": 0, "half": 3, "typo": 6, "loop": 6, "borrower": 0}
    assert scores(folder, WEEK) == earned


@pytest.mark.parametrize(
    ("student", "said"),
    [
        ("solved", "On the hidden cases: sigmoid is right"),
        ("blank", "Not attempted"),
        ("half", "The 1/m is missing"),
        ("typo", "SyntaxError"),
        ("typo", "The course's sigmoid stood in for yours"),
        ("loop", "Look for a loop that never ends"),
        ("borrower", "from the course's own log_loss_gradient"),
    ],
)
def test_feedback_names_the_mistake(folder, student, said):
    assert said in feedback(folder, student)


def test_no_seed_and_no_solution_reaches_a_student(folder):
    seed = (folder / "seed.txt").read_text().strip()
    files = [p for part in ("release", "feedback") for p in (folder / part).rglob("*.*")]
    assert len(files) == 7
    assert not any(seed in path.read_text(encoding="utf-8") for path in files)
    line = "np.where(z >= 0, 1, small)"
    assert line in feedback(folder, "solved")
    assert line not in feedback(folder, "blank")
    assert line not in str(notebook_in(folder / "release" / WEEK))


def test_grading_runs_no_lab_and_keeps_no_progress(folder):
    _, notebook = notebook_in(folder / "autograded" / "solved" / WEEK)
    labs = [cell for cell in notebook.cells if cell.source.endswith(".show()")]
    assert labs and not any(cell.execution_count for cell in labs)
    assert os.listdir(folder / ".coursekit") == []
