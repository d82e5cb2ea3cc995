"""`my.name` in a notebook's cells."""

import subprocess
import sys

import numpy as np
import pytest

from coursekit import my
from coursekit.errors import CourseError
from tools.support.cell_runner import run_cell

USE = "h = my.predict(np.array([1.0, 2.0]), X=np.array([[1.0, 3.0], [1.0, 777.0]]))"


def run(*cells, variables=None):
    variables = variables or {"np": np, "my": my, "calls": []}
    printed = [run_cell(cell, variables)[1] for cell in cells]
    assert variables["h"].tolist() == [7, 1555]
    return variables, printed[-1]


@pytest.mark.parametrize(
    "written",
    [
        "",
        "def predict(theta, X): raise NotImplementedError",
        "def predict(theta, X): return X[:, 0]",
    ],
)
def test_the_courses_runs_until_the_learners_passes(written):
    variables, said = run(written, USE)
    assert said.startswith("This cell ran the course's predict. Once yours passes")
    right = "def predict(t, rows):\n    calls.append(rows[-1, 1])\n    return list(rows @ t)"
    _, said = run(right, USE, variables=variables)
    assert said == "This cell ran your predict.\n" and variables["calls"][-1] == 777


def test_one_note_tells_of_all_the_functions_even_those_in_a_helper():
    helper = "def cost(): return my.linear_cost(np.ones(2), np.ones((1, 2)), np.ones(1))"
    _, said = run("def predict(theta, X): return X @ theta", helper, f"{USE}\nJ = cost() + cost()")
    assert said.count("This cell") == 1 and "your predict, and the course's linear_cost" in said


def test_a_function_that_fails_only_on_the_lessons_data_does_not_stop_the_cell():
    _, said = run("def predict(theta, X):\n    assert 777 not in X\n    return X @ theta", USE)
    assert "Your predict failed. Line 2" in said and "the course's predict ran" in said


def test_wrong_arguments_are_not_blamed_on_the_function():
    with pytest.raises(ValueError, match="matmul"):
        run("def predict(theta, X): return X @ theta", "my.predict(np.ones(3), np.ones((2, 2)))")


def test_the_course_finishes_for_a_function_that_is_too_slow(monkeypatch):
    monkeypatch.setattr("coursekit.live.time_limit.SECONDS", 0.3)
    _, said = run("def predict(theta, X):\n    while 777 in X: pass\n    return X @ theta", USE)
    assert said.startswith("Your predict is too slow for this cell")


def test_a_misspelled_name_gets_the_near_ones():
    with pytest.raises(CourseError, match="did you mean 'predict'"):
        run("my.predcit")


@pytest.mark.slow
def test_a_script_says_whose_code_ran_as_it_ends():
    script = f"import numpy as np\nfrom coursekit import my\n{USE}"
    assert "the course's predict" in subprocess.check_output(
        [sys.executable, "-c", script], text=True
    )
