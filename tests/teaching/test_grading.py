"""What a graded cell accepts, and what an assignment keeps back."""

from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import coursekit
from coursekit.errors import CourseError
from coursekit.exercises import catalog, checking, lookup, tasks
from coursekit.exercises.judge import judge
from coursekit.models import logistic, tree
from coursekit.teaching import grading, withhold_solutions
from coursekit.teaching.borrowing import borrowed
from coursekit.teaching.seed import with_cases_from
from tools.support.notebook_code import cell

IMPORTS = "from coursekit.models import linear, logistic\nfrom coursekit.teaching import grade"
SIGMOID = "def sigmoid(z):\n    return np.exp(-np.logaddexp(0, -z))\n"


@pytest.fixture
def notebook():
    return cell(IMPORTS)


@pytest.mark.parametrize(
    "answer",
    [
        "logistic_cost = logistic.log_loss",
        "f = logistic.log_loss\ndef logistic_cost(theta, X, y): return f(theta, X, y) + 0",
        "def f(*a): return getattr(logistic, 'log_loss')(*a)\ndef logistic_cost(*a): return f(*a)",
        "def logistic_cost(theta, X, y): return logistic.cost(theta, X, y, 0)",
        "def logistic_cost(*a): return float(logistic.cost_and_gradient(*a)[0])",
        "from coursekit.exercises import lookup, source\n"
        "exec(source.solution_source(lookup.find('logistic_cost')))",
    ],
)
def test_the_courses_own_answer_earns_nothing(answer, notebook, capsys):
    cell(answer, notebook)
    assert judge(lookup.find("logistic_cost"), notebook["logistic_cost"])
    with pytest.raises(grading.NoMarks):
        cell("grade('logistic_cost')", notebook)
    assert "from the course's own" in capsys.readouterr().out


def test_a_helper_of_the_course_and_a_word_on_stderr_cost_nothing(notebook, capsys):
    answer = """
        import sys
        def logistic_gradient(theta, X, y):
            print("working", file=sys.stderr)
            return X.T @ (logistic.sigmoid(linear.predict(theta, X)) - y) / len(y)
        grade("logistic_gradient")
    """
    cell(answer, notebook)
    said = capsys.readouterr()
    assert "Correct" in said.out and not said.err


def test_a_helper_may_take_the_last_step():
    answer = """
        from coursekit.models import network
        def initialize_weights(sizes, epsilon, rng):
            count = sum(rows * columns for rows, columns in network.weight_shapes(sizes))
            return network.roll(rng.uniform(-epsilon, epsilon, count), sizes)
    """
    exercise, function = lookup.find("initialize_weights"), cell(answer)["initialize_weights"]
    assert judge(exercise, function) and borrowed(exercise, function) is None


def test_a_quicker_twin_is_the_courses_own_too():
    def split_threshold(x, y):
        return tree.best_split(x[:, None], y, "entropy")[1]

    assert borrowed(lookup.find("split_threshold"), split_threshold) == "best_split"


def test_a_hidden_case_that_has_no_answer_is_left_out():
    def inverse(x):
        return 1 / x

    exercise = coursekit.Exercise("inverse", inverse, lambda rng: [(2,), (0,), (4,)], ())
    assert with_cases_from(b"1", exercise).arguments() == [(2,), (4,)]


def test_a_stand_in_is_gone_after_grading(notebook):
    cell("def sigmoid(z): return z", notebook)
    wrong = notebook["sigmoid"]
    with pytest.raises(grading.NoMarks):
        cell("grade('sigmoid')", notebook)
    cell("def logistic_gradient(t, X, y): return X.T @ (sigmoid(X @ t) - y) / len(y)", notebook)
    cell("grade('logistic_gradient')", notebook)
    assert notebook["sigmoid"] is wrong


def test_answers_learned_by_heart_fail_the_hidden_cases(notebook, monkeypatch):
    Path("seed.txt").write_text("a secret")
    Path("week03").mkdir()
    monkeypatch.chdir("week03")
    cases = lookup.find("sigmoid").arguments()
    notebook["table"] = {str(z): logistic.sigmoid(z) for (z,) in cases}
    cell("def sigmoid(z): return table.get(str(z), z)\ngrade('sigmoid')", notebook)
    with pytest.raises(grading.NoMarks):
        cell("grade('sigmoid', hidden=True)", notebook)
    cell(SIGMOID + "grade('sigmoid', hidden=True)", notebook)


def test_a_submission_cannot_bring_its_own_seed(notebook):
    Path("seed.txt").write_text("mine")
    with pytest.raises(CourseError, match="need the teacher's seed.txt"):
        cell(SIGMOID + "grade('sigmoid', hidden=True)", notebook)


def test_the_seed_decides_the_hidden_cases():
    sigmoid = lookup.find("sigmoid")
    first, again, other = (with_cases_from(s, sigmoid).arguments()[2] for s in (b"1", b"1", b"2"))
    assert np.array_equal(first, again) and not np.array_equal(first, other)


@pytest.mark.slow
@pytest.mark.parametrize("week", catalog.by_week())
def test_right_answers_pass_on_other_seeds(week):
    right = import_module(f"tools.support.answers.{week}").RIGHT
    for exercise in catalog.by_week()[week]:
        for seed in (b"1", b"2"):
            hidden = with_cases_from(seed, exercise)
            for answer in right[exercise.name]:
                assert (result := judge(hidden, answer)), result.message
        assert borrowed(exercise, exercise.reference) == exercise.reference.__name__


def test_an_assignment_offers_hints_and_no_solution(notebook, monkeypatch):
    shown = []
    monkeypatch.setattr("coursekit.live.notes.display", lambda n: shown.append(n._repr_html_()))
    monkeypatch.setattr(checking, "display", lambda source: shown.append(repr(source)))
    task = next(iter(tasks.by_name()))

    def offers():
        shown.clear()
        coursekit.check(cell("def sigmoid(z): return z")["sigmoid"])
        coursekit.check(cell(SIGMOID)["sigmoid"])
        coursekit.solution("sigmoid")
        coursekit.show_source(logistic.sigmoid, logistic.fit_one_vs_all)
        coursekit.check(task, None)
        coursekit.show_source(logistic)
        assert "Hint 1" in shown[0] and "def fit_one_vs_all" in shown[3]
        return ["def sigmoid" in text or "Show the solution" in text for text in shown]

    assert offers() == [True] * 6
    withhold_solutions()
    assert offers() == [False] * 6
