"""What check, hint and solution do for any exercise."""

import subprocess
import sys

import numpy as np
import pytest
from bs4 import BeautifulSoup

from coursekit import check, hint, quiz, show_source, solution
from coursekit.errors import CourseError
from coursekit.exercises import catalog
from coursekit.live import notes
from coursekit.live.notes import note_html
from coursekit.models import linear
from support.notebook_code import cell


def cost_with_body(body, before=""):
    return cell(f"{before}\ndef linear_cost(theta, X, y):\n    {body}")["linear_cost"]


@pytest.mark.parametrize("body", ["raise NotImplementedError", "pass", "...", '"""Doc."""'])
def test_a_stub_is_not_attempted(body):
    assert check(cost_with_body(body)).status == "not attempted"


def test_a_right_answer_is_shown_to_be_correct(capsys):
    result = check(cost_with_body("return float(np.mean((X @ theta - y) ** 2) / 2)"))
    assert result.status == "correct"
    assert result.message in capsys.readouterr().out


@pytest.mark.parametrize(
    ("before", "body", "phrase"),
    [
        ("", "J = np.mean((X @ theta - y) ** 2) / 2", "`return` missing"),
        ("", "print(np.mean((X @ theta - y) ** 2) / 2)", "It printed\n    0.83333"),
        ("m = 60", "return np.sum((X @ theta - y) ** 2) / (2 * m)", "reads `m`, a global"),
        ("prices = np.ones(60)", "return np.mean((X @ theta - prices) ** 2) / 2", "reads `prices`"),
        ("", "y -= X @ theta; return y @ y / 2 / len(y)", "`y` in place"),
        ("", "return 'five'", "type str where a single number"),
        ("", "return [[1], [2, 3]]", "a list of 2 items where a single number"),
        ("", "return np.nan", "NaN"),
        ("", "return np.sum((X @ theta - y) ** 2) / (2 * m)", "`m = len(X)`"),
        ("", "return np.mean((X @ theta - y) ^ 2) / 2", "written `**`"),
        ("", "return np.mean((X * theta - y) ** 2) / 2", "For a matrix product"),
        ("", "return theta @ X", "Is a `.T` missing"),
        ("", "return 1 if y > 0 else 0", "`np.where`"),
        ("", "raise SystemExit", "SystemExit"),
        ("", "return linear_cost(theta, X, y)", "RecursionError"),
        (
            "def predict(t, X): return X[:, 1]",
            "return predict(theta, X) @ y",
            "calls your `predict`",
        ),
        ("def predict(t, X): raise NotImplementedError", "return predict(theta, X)", "`predict`"),
    ],
)
def test_general_mistakes_are_named(before, body, phrase):
    result = check(cost_with_body(body, before))
    assert result.status == "incorrect"
    assert phrase in result.message


def test_an_unknown_mistake_shows_a_small_input_and_both_answers():
    message = check(cost_with_body("return HALF", before="HALF = 0.5")).message
    assert "global" not in message
    for line in ("theta = [1, 2]", "y = [2, 5, 9]", "expected = 0.8333333", "yours    = 0.5"):
        assert line in message


def test_a_helper_that_happens_to_be_called_m_is_not_blamed():
    function = cost_with_body("return m(X @ theta - y) + 1", before="m = lambda e: np.mean(e**2)")
    assert "global" not in check(function).message


def test_an_exception_points_at_the_learners_line():
    message = check(cost_with_body("m = len(y)\n    return np.sum(X, axis=7) / m")).message
    assert message.startswith("Line 3, in `linear_cost`, raised AxisError")
    assert "return np.sum(X, axis=7) / m" in message


def test_a_list_passes_for_an_array_with_a_word_of_advice():
    result = check(cell("def predict(theta, X): return list(X @ theta)")["predict"])
    assert result.status == "correct" and "`np.array`" in result.message


def test_a_changed_signature_is_explained():
    result = check(cell("def linear_cost(theta): return 0")["linear_cost"])
    assert "takes 1 positional argument but 3" in result.message


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda: check(cell("def sigmod(z): pass")["sigmod"]), "did you mean 'sigmoid'"),
        (lambda: hint("Linear_Cost"), "did you mean 'linear_cost'"),
        (lambda: check(np.zeros(3)), "do not call it"),
        (lambda: check("sigmoid"), "without quotes"),
        (lambda: quiz("week1"), "did you mean"),
        (lambda: show_source(len), "no Python source"),
    ],
)
def test_bad_requests_get_one_sentence(call, sentence):
    with pytest.raises(CourseError, match=sentence):
        call()


def test_the_first_check_does_not_wait_for_scikit_learn():
    script = (
        "import sys; from coursekit import check\n"
        "def predict(theta, X): return X @ theta\n"
        "assert check(predict) and 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_hints_come_one_at_a_time(capsys):
    hints = catalog.find("linear_gradient").hints
    for shown in (1, 2, 3, 3):
        hint("linear_gradient")
        said = capsys.readouterr().out
        assert [text in said for text in hints] == [i < shown for i in range(3)]
    assert "solution(linear_gradient)" in said


@pytest.fixture
def page(monkeypatch):
    """What checking a function puts on the page, and what it prints where there is no page."""

    def shown(function):
        outputs = []
        monkeypatch.setattr(notes, "display", outputs.append)
        check(function)
        return BeautifulSoup(outputs[0]._repr_html_(), "html.parser"), repr(outputs[0])

    return shown


@pytest.mark.parametrize("body", ["raise NotImplementedError", "return 1"])
def test_each_hint_opens_from_the_one_before_and_the_solution_from_the_last(page, body):
    fold, plain = page(cost_with_body(body))
    for number, text in enumerate(catalog.find("linear_cost").hints, 1):
        fold = fold.find("details")
        assert fold.summary.text == f"Hint {number} of 3" and not fold.has_attr("open")
        assert fold.find("div").text == text.replace("`", "")
        assert text not in plain
    last = fold.find("details")
    assert last.summary.text == "Show the solution" and not last.has_attr("open")
    assert "def linear_cost" in last.pre.text and "def linear_cost" not in plain


def test_a_right_answer_offers_the_courses_version_and_no_hints(page):
    html, plain = page(cost_with_body("return np.mean((X @ theta - y) ** 2) / 2"))
    (fold,) = html("details")
    assert fold.summary.text.startswith("Compare") and "def linear_cost" in fold.pre.text
    assert "def " not in plain


@pytest.mark.parametrize("week", catalog.by_week())
def test_solutions_copied_from_the_page_pass(page, week):
    notebook = cell("")
    for exercise in catalog.by_week()[week]:
        html, _ = page(cell(f"def {exercise.name}(*_): pass", notebook)[exercise.name])
        (code,) = html("pre")
        assert check(cell(code.text, notebook)[exercise.name]).status == "correct"


def test_a_solution_uses_the_notebooks_names(capsys):
    solution("regularized_logistic_cost")
    shown = capsys.readouterr().out
    assert shown.startswith("def regularized_logistic_cost(theta, X, y, lam=0):")
    assert "return logistic_cost(theta, X, y) + " in shown


def test_shown_source_runs(capsys):
    show_source(linear.normal_equation)
    pasted = cell(capsys.readouterr().out)["normal_equation"]
    assert pasted(np.array([[1, 0], [1, 1]]), np.array([2, 5])) == pytest.approx([2, 3])


def test_a_learners_text_stays_text():
    text = "<img src=x> $a$ `<b>`\n    <script>"
    html = note_html(text, "red", [(text, text)])
    assert not any(markup in html for markup in ("<img", "<b>", "<script", "$a$"))
