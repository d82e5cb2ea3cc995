"""Checking a result by its task's name."""

import subprocess
import sys

import pytest

from coursekit import check
from coursekit.errors import CourseError
from coursekit.exercises import catalog, tasks
from coursekit.exercises.judge import Status
from coursekit.exercises.task import NotYet, Task
from coursekit.storage import Record


def is_even(number):
    if number % 2:
        raise NotYet(f"{number} is odd.")
    return f"{number} is even."


@pytest.fixture
def even(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Task, "solution", "answer = 2\n")
    monkeypatch.setattr(tasks, "by_name", lambda: {"even": Task("even", "", is_even, ("Try 2.",))})
    return Record(tmp_path, "progress")


def test_a_task_has_the_three_states_and_stays_solved(even):
    assert (check("even", None).status, even.read()) == (Status.NOT_ATTEMPTED, {})
    assert (check("even", 3).message, even.read()) == ("3 is odd.", {"even": "incorrect"})
    assert (check("even", 4).message, even.read()) == ("4 is even.", {"even": "correct"})
    assert not check("even", 5) and even.read() == {"even": "correct"}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("even",), "one result"),
        (("even", 1, 2), "one result"),
        (("evn", 2), "did you mean 'even'"),
        (("sigmoid", 2), "the function alone"),
    ],
)
def test_a_wrong_call_is_explained(even, arguments, said):
    with pytest.raises(CourseError, match=said):
        check(*arguments)


def test_no_task_shares_its_name_with_an_exercise():
    assert not tasks.by_name().keys() & catalog.by_name().keys()


@pytest.mark.slow
def test_tasks_and_progress_need_no_gymnasium():
    script = (
        "import sys; sys.modules['gymnasium'] = None; from coursekit import check, progress\n"
        "assert check('flight_time', None).status == 'not attempted'; progress()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
