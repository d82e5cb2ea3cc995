"""Problems by hand: what may be typed, what is remembered, and every problem of the course."""

import json
import re
from importlib import import_module
from importlib.resources import files
from math import exp
from pathlib import Path
from pkgutil import iter_modules
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coursekit import problem, quiz
from coursekit.errors import CourseError
from coursekit.exercises import overview, problems
from coursekit.exercises.problem import Blank
from coursekit.live.problem import ProblemForm
from coursekit.markup import inline_html
from tools.support.page_script import script_function

FILE = Path(".coursekit/problems.json")


@pytest.fixture(scope="module")
def judge_all():
    with script_function(files("coursekit.live") / "page/numbers.js", "judge") as function:
        yield lambda blanks, typed: function([blank.for_page() for blank in blanks], typed)


@pytest.fixture(scope="module")
def judge(judge_all):
    def judge(blank, typed):
        verdict = judge_all([blank], [typed])
        return Verdict(verdict["right"], re.sub("<div>x: |</div>", "", verdict["message"]))

    return judge


class Verdict(NamedTuple):
    right: bool | None
    message: str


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
        (3.0, ["3", "3.", "3.00", "٣", "३", "３"]),
    ],
)
def test_a_number_may_be_typed_as_people_write_it(judge, answer, spellings):
    assert [s for s in spellings if not judge(Blank("x", answer), s).right] == []


@pytest.mark.parametrize(
    ("answer", "spellings"),
    [
        (10285, ["10250", "10284.6", "10300", "1e4"]),
        (230.0, ["229", "231", "23", "230,000"]),
        (0.75, ["0.74", "0.76", "7.5", "4/3"]),
        (125.0, ["0,125", "0.125", "130"]),
        (2 / 3, ["0.65", "0.68", "0", "3/4"]),
        (0.0, ["0.001", "1"]),
    ],
)
def test_another_number_is_wrong(judge, answer, spellings):
    assert [s for s in spellings if judge(Blank("x", answer), s).right is not False] == []


@pytest.mark.parametrize(
    "typed",
    ["", "abc", "1/0", "1 1/2", "2+3", "1,2,3", "nan", "inf", "1e999", "9" * 10**6, "²", "<b>"],
)
def test_what_is_not_one_number_is_no_try(judge, typed):
    right, message = judge(Blank("x", 5.5), typed)
    assert right is None and "Type one number" in message


def test_too_few_digits_are_no_try_and_a_wrong_sign_is_named(judge):
    assert judge(Blank("x", 0.0474), "0.05") == (None, "Give one more digit.")
    assert "sign" in judge(Blank("x", -15.0), "15").message


def test_a_percentage_without_its_sign_is_no_try(judge):
    assert judge(Blank("x", 0.8), "80") == (None, "If that is a percentage, type % after it.")


@given(st.floats(1e-3, 1e5), st.sampled_from([1, -1]), st.integers(3, 8))
def test_any_rounding_to_three_digits_or_more_passes_and_five_percent_off_does_not(
    judge, x, sign, digits
):
    blank = Blank("x", sign * x)
    assert judge(blank, f"{sign * x:.{digits - 1}e}".replace(".", ",")).right
    assert judge(blank, f"{sign * x * 1.05:.5e}").right is False


@given(st.text("0123456789.,/-e% '", max_size=8))
def test_nothing_that_is_typed_raises(judge, typed):
    assert judge(Blank("x", 123456789), typed).right is not True


@pytest.fixture
def shown(monkeypatch):
    forms = []
    monkeypatch.setattr(ProblemForm, "show", lambda form, folded: forms.append(form))
    return forms


def answer(form, *typed, right):
    form.hear({"typed": list(typed), "right": right, "isNew": True})


def by_hand():
    return re.search(r"Week 1:.*?By hand: ([^\n]*)", overview.report(Path()), re.S)[1]


def test_each_of_several_numbers_gets_its_own_line(judge_all):
    blanks = problems.by_name()["gradient_by_hand"].blanks
    assert "slope for θ₀: Right." in judge_all(blanks, ["5", "30"])["message"]
    assert [judge_all(blanks, ["5", b])["right"] for b in ("30", "30/2", "")] == [False, True, None]


def test_a_missed_problem_is_remembered_and_asked_again_until_it_is_right_at_once(shown):
    problem("gradient_by_hand")
    answer(shown[0], "5", "30", right=False)
    answer(shown[0], "5", "30/2", right=True)
    problem("gradient_by_hand")
    assert shown[1].typed == ["5", "30/2"]
    answer(shown[1], "5", "30/2", right=True)
    assert by_hand().startswith("1 to review")
    for is_right_at_once, count in ((False, "1 to review"), (True, "1 right")):
        shown.clear()
        quiz("review")
        (again,) = shown
        assert again.typed == ["", ""]
        answer(again, "5", "15" if is_right_at_once else "7", right=is_right_at_once)
        answer(again, "5", "15", right=True)
        assert by_hand().startswith(count)
    shown.clear()
    quiz("review")
    assert not shown


def test_format_1_opens(shown):
    FILE.parent.mkdir()
    entries = {"cost_by_hand": "correct", "cost_by_hand: J": "500/4"}
    FILE.write_text(json.dumps({"version": 1, "entries": entries}))
    problem("cost_by_hand")
    assert shown[0].typed == ["500/4"] and by_hand().startswith("1 right")


def test_a_damaged_record_does_not_stop_a_problem(shown):
    FILE.parent.mkdir()
    FILE.write_text("{")
    problem("cost_by_hand")
    answer(shown[0], "125", right=True)
    assert "was damaged" in shown[0].trouble and by_hand().startswith("1 right")


def test_what_is_typed_stays_text_in_the_saved_notebook(shown):
    problem("cost_by_hand")
    answer(shown[0], "<img src=x>", right=False)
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
def test_the_worked_steps_reach_the_computed_answers(judge, asked):
    results = re.findall(r"−?\d[\d,]*(?:\.\d+)?(?:/\d+|%)?", " ".join(asked.steps))
    assert len({blank.label for blank in asked.blanks}) == len(asked.blanks)
    for blank in asked.blanks:
        assert type(blank.answer) is int or isinstance(blank.answer, float), blank.label
        assert any(judge(blank, result.rstrip(",")).right for result in results), blank.label


@pytest.mark.parametrize("asked", EVERY_PROBLEM)
def test_each_slip_is_refused_and_named(judge, asked):
    assert any(blank.slips for blank in asked.blanks)
    for blank in asked.blanks:
        for message, value in blank.slips.items():
            assert judge(blank, f"{value:.10g}") == (False, inline_html(message)), blank.label
