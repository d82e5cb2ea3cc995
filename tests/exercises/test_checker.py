"""What check, hint and solution do for any exercise."""

import subprocess
import sys
from functools import partial

import numpy as np
import pytest
from bs4 import BeautifulSoup

from coursekit import check, hint, quiz, show_source, solution
from coursekit.errors import CourseError
from coursekit.exercises import catalog, lookup, trial
from coursekit.exercises.handover import lab_code
from coursekit.exercises.judge import judge
from coursekit.live import notes
from coursekit.live.code import LearnerError
from coursekit.markup import note_html
from coursekit.models import linear
from tools.support.notebook_code import cell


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
        ("", "return -np.mean((X @ theta - y) ** 2) / 2", "but for its sign"),
        ("", "return np.mean((X @ theta - y) ** 2) / 4", "half the right one"),
        ("", "return np.sum((X @ theta - y) ** 2) // (2 * len(y))", "lost its decimals"),
        ("", "return map(abs, y)", "Wrap it in `list"),
        ("", "return [i for i in len(y)]", "`range(n)`"),
        ("", "return y[: len(y) / 2]", "`round` gives one"),
        ("", "return y[len(y)]", "length minus 1"),
        ("", "return np.max(0, y)", "`np.maximum` is the one"),
        ("", "a = []; a += [a, a]; return a", "appended to itself"),
        ("def h(theta, X): return X @ theta", "return h(X, theta) @ y", "Call `h(theta, X)`"),
        ("def h(theta, X): return X @ theta", "return h - y", "One side is a function"),
        ("", "return np.array(y.mean(), y.sum())", "brackets around the entries"),
        ("", "return e**y", "`np.exp(z)`"),
        ("", "return range(len(y) / 2)", "`//` gives"),
        ("", "D = X[:, 1:] * 1; D += X", "look at the bias"),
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


@pytest.mark.parametrize(
    ("name", "change", "phrase"),
    [
        ("scale_features", lambda parts: (*parts[1:], parts[0]), "wrong order"),
        ("network_predict", lambda classes: classes + 1, "counts from 0"),
        ("linear_gradient", lambda slopes: 2 * slopes, "twice the right one"),
        ("gaussian_log_density", np.sum, "no `axis`"),
        ("xnor_weights", lambda weights: [weights[0], weights[1][0]], "two pairs of brackets"),
        ("initialize_weights", lambda weights: [T[:, 1:] for T in weights], "one column short"),
    ],
)
def test_an_answer_that_is_nearly_right_is_told_how_it_differs(name, change, phrase):
    exercise = lookup.find(name)
    assert phrase in judge(exercise, lambda *case: change(exercise.reference(*case))).message


def test_scaling_a_list_is_not_taken_for_an_answer_that_is_twice_too_large():
    blend = judge(lookup.find("soft_update"), lambda old, new, tau: (1 - tau) * old + tau * new)
    assert "A list cannot be scaled" in blend.message and "twice" not in blend.message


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
    assert "does not take the parameters" in result.message
    assert "def linear_cost(theta, X, y):" in result.message


@pytest.mark.parametrize("parameters", ["X, y, theta", "x, y, w", "theta, y, X"])
def test_parameters_in_another_order_are_named(parameters):
    message = check(cell(f"def linear_cost({parameters}): return y @ y")["linear_cost"]).message
    assert message.startswith("Your parameters are in another order")
    assert "def linear_cost(theta, X, y):" in message


def test_parameters_may_be_renamed_or_have_defaults_added():
    source = "def linear_cost(w, x, t, half=0.5): return np.mean((x @ w - t) ** 2) * half"
    assert check(cell(source)["linear_cost"])
    assert "½ is missing" in check(cell(source.replace("0.5", "1"))["linear_cost"]).message


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("sigmoid = lambda z: (1 + np.tanh(z / 2)) / 2", "sigmoid"),
        ("from scipy.special import expit; sigmoid = expit", "sigmoid"),
        ("from functools import partial; relu = partial(np.maximum, 0)", "relu"),
        ("from coursekit.models.network import predict as network_predict", "network_predict"),
    ],
)
def test_the_exercise_is_found_by_the_notebooks_name_for_the_function(source, name, capsys):
    notebook = cell(f"from coursekit import *\n{source}\nresult = check({name})\nsolution({name})")
    assert notebook["result"].message.startswith(f"`{name}` is right")
    assert f"def {name}(" in capsys.readouterr().out


def test_a_partial_is_traced_and_frozen_like_any_function():
    notebook = cell("""
        from functools import partial
        def half(): return 0.5
        def cost(theta, X, y, axis): return np.mean((X @ theta - y) ** 2, axis) * half()
    """)
    broken = judge(lookup.find("linear_cost"), partial(notebook["cost"], axis=7))
    assert broken.message.startswith("Line 3, in `cost`, raised")
    code = lab_code(linear_cost=partial(notebook["cost"], axis=0)).trusted
    cell("def half(): return 9", notebook)
    assert code.credit == "Running your linear_cost."
    assert code.linear_cost(np.ones(2), np.ones((1, 2)), np.zeros(1)) == 2


@pytest.mark.parametrize(
    ("name", "line", "phrase"),
    [
        ("precision_recall(p, y)", "return np.sum(p == 1 & y == 1), 0", "`1 & y` first"),
        ("precision_recall(p, y)", "return np.sum((p == 1) & y == 0), 0", "in parentheses"),
        ("precision_recall(p, y)", "return np.sum(p == 0 | y), 0", "`|` comes before"),
        ("weight_shapes(sizes)", "return list(sizes).reverse()", "`.reverse()` does its work"),
        ("weight_shapes(sizes)", "out = []; out = out.append(1); out[0]", "`.append()`"),
        ("split_rows(m, rng)", "rows = rng.shuffle(np.arange(m)); rows[0]", "`.shuffle()`"),
        (
            "ceiling_gains(a)",
            "for i in range(1, len(a)): return a[i] - a[i - 1]",
            "inside this loop",
        ),
        ("ceiling_gains(a)", "np.append(a, 1); return a", "throw away"),
        ("sliding_windows(a, s, n)", "return a[0 : s[0]][0 : s[1]]", "rows twice"),
        ("ceiling_gains(a)", "return np.diff(a.copy().sort())", "`.sort()`"),
    ],
)
def test_slips_of_python_are_named_and_quoted(name, line, phrase):
    result = check(cell(f"def {name}:\n    {line}")[name.partition("(")[0]])
    said, quoted, *_ = result.message.splitlines()
    assert phrase in said and quoted.strip() == line


@pytest.mark.parametrize(
    "line", ["np.sum(((y > 0) & (y < 9)) == 1)", "np.sort(np.append(y, 1))[0]", "[].append(1); 1"]
)
def test_their_innocent_twins_are_not_blamed(line):
    first, _, last = line.rpartition("; ")
    message = check(cost_with_body(f"{first or 'pass'}; return {last}")).message
    assert message.startswith("Your answer differs")


def test_right_values_pass_with_a_note_if_they_overflow_on_the_way_and_nan_fails():
    def sigmoid(formula):
        return check(cell(f"def sigmoid(z): return {formula}")["sigmoid"])

    textbook, safe = sigmoid("1 / (1 + np.exp(-z))"), sigmoid("np.exp(-np.logaddexp(0, -z))")
    assert textbook and "NumPy warns" in textbook.message and "-np.abs(z)" in textbook.message
    assert safe and "warn" not in safe.message
    assert not sigmoid("np.exp(z) / (1 + np.exp(z))")


ENDLESS = """
    calls = []
    def linear_cost(theta, X, y):
        calls.append(len(y))
        while len(y) == {m}:
            try:
                print("x" * 1000)
            except Exception:
                pass
        return np.mean((X @ theta - y) ** 2) / 2
"""


@pytest.mark.parametrize("limit", [("MOST_WRITES", 20_000), ("MOST_SECONDS", 0.02)])
def test_an_endless_loop_that_prints_is_stopped_and_little_is_kept(limit, monkeypatch):
    monkeypatch.setattr(trial._Printout, "MOST_WRITES", np.inf)
    monkeypatch.setattr(trial._Printout, *limit)
    notebook = cell(ENDLESS.format(m=3))
    stopped = trial.attempt(notebook["linear_cost"], (None, None, np.ones(3)))
    assert len(stopped.printed) == 2000
    message = check(notebook["linear_cost"]).message
    assert message.startswith("Your function kept on printing") and "It printed\n    xx" in message
    assert len(notebook["calls"]) == 2


def test_a_lab_stops_an_endless_loop_once_and_remembers(monkeypatch):
    monkeypatch.setattr(trial._Printout, "MOST_WRITES", 100)
    notebook = cell(ENDLESS.format(m=99))
    code = lab_code(linear_cost=notebook["linear_cost"]).trusted
    for _ in range(3):
        with pytest.raises(LearnerError, match="kept on printing"):
            code.linear_cost(np.ones(2), np.ones((99, 2)), np.ones(99))
    assert notebook["calls"].count(99) == 1


def test_a_right_answer_may_print_as_it_goes():
    assert check(
        cost_with_body(
            "for e in X @ theta - y: print(e)\n    return linear.cost(theta, X, y)",
            "from coursekit.models import linear",
        )
    )


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda: check(cell("def sigmod(z): pass")["sigmod"]), "did you mean 'sigmoid'"),
        (lambda: hint("Linear_Cost"), "did you mean 'linear_cost'"),
        (lambda: check(np.zeros(3)), "do not call it"),
        (lambda: check(lambda z: z), "name first"),
        (lambda: check("sigmoid"), "without quotes"),
        (lambda: quiz("week1"), "did you mean"),
        (lambda: show_source(len), "no Python source"),
    ],
)
def test_bad_requests_get_one_sentence(call, sentence):
    with pytest.raises(CourseError, match=sentence):
        call()


@pytest.mark.slow
def test_the_first_check_does_not_wait_for_scikit_learn():
    script = (
        "import sys; from coursekit import check\n"
        "def predict(theta, X): return X @ theta\n"
        "assert check(predict) and 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_hints_come_one_at_a_time(capsys):
    hints = lookup.find("linear_gradient").hints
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
    for number, text in enumerate(lookup.find("linear_cost").hints, 1):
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
    show_source(linear.least_squares)
    pasted = cell(capsys.readouterr().out)["least_squares"]
    assert pasted(np.array([[1, 0], [1, 1]]), np.array([2, 5])) == pytest.approx([2, 3])


def test_a_learners_text_stays_text():
    text = "<img src=x> $a$ `<b>`\n    <script>"
    html = note_html(text, "red", [(text, text)])
    assert not any(markup in html for markup in ("<img", "<b>", "<script", "$a$"))
