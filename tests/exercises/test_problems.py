"""Problems by hand: what may be typed, what is remembered, and every problem of the course."""

import json
import re
from importlib import import_module
from math import exp
from pathlib import Path
from pkgutil import iter_modules

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit import problem, quiz
from coursekit.errors import CourseError
from coursekit.exercises import overview, problems
from coursekit.exercises.problem import Blank
from coursekit.live.problem import ProblemForm

FILE = Path(".coursekit/problems.json")


@pytest.mark.parametrize(
    ("answer", "spellings"),
    [
        (0.75, ["0.75", ".75", "0,75", "3/4", " 3 / 4 ", "6/8", "1,5/2", "75%", "75 %", "7.5e-1"]),
        (-10 / 3, ["-3.3", "−3,33", "- 3.333", "-10/3", "10/-3"]),
        (2 / 3, ["0.67", "0.66", "0.667", "66.7%", "67%"]),
        (1 / (1 + exp(-2)), ["0.88", "0.877", "0.8808"]),
        (0.125, ["0.125", "0.13", "0.12", "1/8", "0,125"]),
        (10285, ["10285", "10,285", "10.285", "10 285", "10\u202f285", "10'285", "+10285.0"]),
        (1234567.5, ["1,234,567.5", "1.234.567,5"]),
        (1.25, ["1,250", "1.3"]),
        (0.0, ["0", "-0", "0,0"]),
        (3.0, ["3", "3.", "3.00"]),
    ],
)
def test_a_number_may_be_typed_as_people_write_it(answer, spellings):
    assert [s for s in spellings if not Blank("x", answer).judge(s).right] == []


@pytest.mark.parametrize(
    ("answer", "spellings"),
    [
        (10285, ["10250", "10284.6", "10300", "1e4"]),
        (230.0, ["229", "231", "23"]),
        (0.75, ["0.74", "0.76", "7.5", "4/3"]),
        (125.0, ["0,125", "0.125", "130"]),
        (2 / 3, ["0.65", "0.68", "0", "3/4"]),
        (0.0, ["0.001", "1"]),
    ],
)
def test_another_number_is_wrong(answer, spellings):
    assert [s for s in spellings if Blank("x", answer).judge(s).right is not False] == []


@pytest.mark.parametrize(
    "typed", ["", "abc", "1/0", "1 1/2", "2+3", "1,2,3", "nan", "inf", "1e999", "9" * 10**6, "²"]
)
def test_what_is_not_one_number_is_no_try(typed):
    right, message = Blank("x", 5.5).judge(typed)
    assert right is None and "Type one number" in message


def test_too_few_digits_are_no_try_and_a_wrong_sign_is_named():
    assert Blank("x", 0.0474).judge("0.05") == (None, "Give one more digit.")
    assert "sign" in Blank("x", -15.0).judge("15").message


def test_a_percentage_without_its_sign_is_no_try():
    assert Blank("x", 0.8).judge("80") == (None, "If that is a percentage, type % after it.")


@given(st.floats(1e-3, 1e5), st.sampled_from([1, -1]), st.integers(3, 8))
def test_any_rounding_to_three_digits_or_more_passes_and_five_percent_off_does_not(x, sign, digits):
    blank = Blank("x", sign * x)
    assert blank.judge(f"{sign * x:.{digits - 1}e}".replace(".", ",")).right
    assert blank.judge(f"{sign * x * 1.05:.5e}").right is False


@given(st.text("0123456789.,/-e% '", max_size=8))
def test_nothing_that_is_typed_raises(typed):
    assert Blank("x", 123456789).judge(typed).right is not True


@pytest.fixture
def shown(monkeypatch):
    forms = []
    monkeypatch.setattr(ProblemForm, "show", lambda form: forms.append(form))
    return forms


def answer(form, *typed):
    for box, text in zip(form.boxes, typed, strict=True):
        box.value = text
    form.button.click()
    return form.feedback.value


def by_hand():
    return re.search(r"Week 1:.*?By hand: ([^\n]*)", overview.report(Path()), re.S)[1]


def test_the_steps_come_after_a_try_and_the_slip_is_named(shown):
    problem("cost_by_hand")
    assert shown[0].feedback.value == ""
    assert "Show the steps" not in answer(shown[0], "no idea") and not FILE.exists()
    said = answer(shown[0], "250")
    assert "J is half of it" in said and "Show the steps" in said


def test_a_missed_problem_is_remembered_and_asked_again_until_it_is_right_at_once(shown):
    problem("gradient_by_hand")
    assert "slope for θ₀: Right." in answer(shown[0], "5", "30")
    assert "Correct" in answer(shown[0], "5", "30/2")
    problem("gradient_by_hand")
    assert [box.value for box in shown[1].boxes] == ["5", "30/2"]
    assert "Correct" in shown[1].feedback.value
    shown[1].button.click()
    assert by_hand().startswith("1 to review")
    for first_try, count in (("7", "1 to review"), ("15", "1 right")):
        shown.clear()
        quiz("review")
        (again,) = shown
        assert [box.value for box in again.boxes] == ["", ""]
        answer(again, "5", first_try)
        answer(again, "5", "15")
        assert by_hand().startswith(count)
    shown.clear()
    quiz("review")
    assert not shown


def test_format_1_opens(shown):
    FILE.parent.mkdir()
    entries = {"cost_by_hand": "correct", "cost_by_hand: J": "500/4"}
    FILE.write_text(json.dumps({"version": 1, "entries": entries}))
    problem("cost_by_hand")
    assert shown[0].boxes[0].value == "500/4" and by_hand().startswith("1 right")


def test_a_damaged_record_does_not_stop_a_problem(shown):
    FILE.parent.mkdir()
    FILE.write_text("{")
    problem("cost_by_hand")
    said = answer(shown[0], "125")
    assert "Correct" in said and "was damaged" in said


def test_what_is_typed_stays_text_in_the_saved_notebook(shown):
    problem("cost_by_hand")
    answer(shown[0], "<img src=x>")
    assert "&lt;img src=x&gt;" in shown[0]._link.shown["still"]["text/html"]


def test_an_unknown_name_gets_the_near_ones():
    with pytest.raises(CourseError, match="did you mean 'cost_by_hand'"):
        problem("cost_by_hnad")


EVERY_PROBLEM = [
    pytest.param(one, id=f"{module.name}-{one.name}")
    for module in iter_modules(problems.__path__)
    for one in import_module(f"{problems.__name__}.{module.name}").PROBLEMS
]


def test_names_are_unique():
    assert len(EVERY_PROBLEM) == len(problems.by_name())


@pytest.mark.parametrize("asked", EVERY_PROBLEM)
def test_the_worked_steps_reach_the_computed_answers(asked):
    results = re.findall(r"−?\d[\d,]*(?:\.\d+)?(?:/\d+|%)?", " ".join(asked.steps))
    assert len({blank.label for blank in asked.blanks}) == len(asked.blanks)
    for blank in asked.blanks:
        assert type(blank.answer) is int or isinstance(blank.answer, float), blank.label
        assert any(blank.judge(result.rstrip(",")).right for result in results), blank.label


@pytest.mark.parametrize("asked", EVERY_PROBLEM)
def test_each_slip_is_refused_and_named(asked):
    assert any(blank.slips for blank in asked.blanks)
    for blank in asked.blanks:
        for message, value in blank.slips.items():
            assert blank.judge(f"{value:.10g}") == (False, message), blank.label
