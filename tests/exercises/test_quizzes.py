"""A quiz marks itself, remembers, and brings back what was missed."""

import pytest

from coursekit import quiz
from coursekit.exercises import lookup
from coursekit.live.quiz import Quiz


@pytest.fixture
def run(monkeypatch):
    """Run `quiz(week)`, and give the form that it shows, if any."""
    shown = []
    monkeypatch.setattr(Quiz, "show", lambda form: shown.append(form))

    def run_quiz(week):
        quiz(week)
        return shown.pop() if shown else None

    return run_quiz


def pick(form, number, right):
    option = next(o for o in form.questions[number].options if o.right == right)
    form.pickers[number].value = option
    return option


def test_the_quiz_explains_and_counts_first_tries(run):
    form = run("week01")
    wrong = pick(form, 0, right=False)
    assert "✗" in form.feedback[0].value and wrong.why[:20] in form.feedback[0].value
    pick(form, 0, right=True)
    pick(form, 1, right=True)
    assert "✓" in form.feedback[0].value
    assert "2 of 5 answered, 1 right" in form.score.value


def test_a_right_answer_stands_and_a_missed_question_is_asked_again(run):
    form = run("week01")
    pick(form, 0, right=False)
    pick(form, 0, right=True)
    right = pick(form, 1, right=True)
    again = run("week01")
    assert [picker.value for picker in again.pickers] == [None, right, None, None, None]
    assert "missed" in again.feedback[0].value and again.feedback[2].value == ""
    pick(again, 1, right=False)  # only to read its explanation
    assert run("week01").pickers[1].value == right


def test_review_gathers_the_missed_questions_until_they_are_answered(run, capsys):
    assert run("review") is None and "Nothing to review" in capsys.readouterr().out
    for week in ("week01", "week09"):
        form = run(week)
        pick(form, 2, right=False)
        pick(form, 3, right=True)
    review = run("review")
    assert review.questions == [lookup.questions(week)[2] for week in ("week01", "week09")]
    pick(review, 0, right=True)
    pick(review, 1, right=False)
    assert run("review").questions == [lookup.questions("week09")[2]]
    assert run("week01").pickers[2].value.right


def test_review_also_gathers_from_the_quizzes_between_the_weeks(run):
    for name in ("from_table_to_model", "week14"):
        pick(run(name), 0, right=False)
    missed = [lookup.questions(name)[0] for name in ("week14", "from_table_to_model")]
    assert run("review").questions == missed
    assert "review" not in lookup.quizzes()


@pytest.mark.parametrize("name", lookup.quizzes())
def test_each_question_has_one_right_option_among_distinct_ones(name):
    for question in lookup.questions(name):
        assert sum(option.right for option in question.options) == 1, question.text
        assert len({option.text for option in question.options}) == len(question.options) >= 3


def test_the_right_option_turns_up_in_every_place():
    question = lookup.questions("week01")[0]
    places = {[o.right for o in question.shuffled()].index(True) for _ in range(200)}
    assert places == set(range(len(question.options)))
