"""Every exercise against the right and wrong answers in tests/answers/weekNN.py."""

from importlib import import_module

import numpy as np
import pytest

from coursekit.exercises import catalog
from coursekit.exercises.answers import agree
from coursekit.exercises.handover import lab_code
from coursekit.exercises.judge import judge
from coursekit.exercises.trial import generators
from coursekit.paths import NOTEBOOKS

every_exercise = pytest.mark.parametrize(
    ("week", "exercise"),
    [
        pytest.param(week, exercise, id=f"{week}-{exercise.name}")
        for week, exercises in catalog.by_week().items()
        for exercise in exercises
    ],
)
every_random_exercise = pytest.mark.parametrize(
    "exercise",
    [
        pytest.param(e, id=name)
        for name, e in catalog.by_name().items()
        if generators(e.arguments()[0])
    ],
)


def test_names_are_unique_across_the_course():
    assert len(catalog.by_name()) == sum(map(len, catalog.by_week().values()))


@every_exercise
def test_differently_written_right_answers_pass(week, exercise):
    answers = import_module(f"support.answers.{week}").RIGHT[exercise.name]
    assert len(answers) >= 2
    for answer in [exercise.reference, *answers]:
        result = judge(exercise, answer)
        assert result.status == "correct", result.message


@every_exercise
def test_every_listed_mistake_is_caught_and_named(week, exercise):
    said = []
    for phrase, answer in import_module(f"support.answers.{week}").WRONG[exercise.name]:
        result = judge(exercise, answer)
        assert result.status == "incorrect", phrase
        assert phrase in result.message.splitlines()[0], result.message
        assert " at 0x" not in result.message
        said.append(result.message)
    unseen = [m.message for m in exercise.mistakes if not any(m.message in s for s in said)]
    assert unseen == []


@every_exercise
def test_a_constant_answer_fails(week, exercise):
    cases = exercise.arguments()
    first = exercise.reference(*cases[0])
    takes_input = len(cases[0]) > 0
    assert bool(judge(exercise, lambda *_: first)) != takes_input


@every_random_exercise
def test_a_generator_of_ones_own_fails(exercise):
    result = judge(exercise, lambda *case: exercise.reference(*case[:-1], np.random.default_rng(1)))
    assert result.status == "incorrect"
    assert result.message.startswith("Your function never draws from the `rng`")
    assert "    rng" in result.message.splitlines()


@every_random_exercise
@pytest.mark.parametrize(
    "derived", [lambda rng: rng.spawn(1)[0], lambda rng: np.random.default_rng(rng.integers(99))]
)
def test_a_generator_made_from_rng_passes(exercise, derived):
    result = judge(exercise, lambda *case: exercise.reference(*case[:-1], derived(case[-1])))
    assert result.status == "correct", result.message


@every_random_exercise
def test_in_a_lab_the_learners_function_moves_rng_on_as_the_courses_does(exercise):
    def two_draws(function):
        code = lab_code(**{exercise.name: function}).trusted
        assert code.credit.startswith("Running your") == (function is not None)
        *given, rng = exercise.arguments()[1]
        return [getattr(code, exercise.name)(*given, rng) for _ in range(2)] + [rng.random()]

    own = two_draws(lambda *case: exercise.reference(*case))
    assert agree(own, two_draws(None), 1e-12)
    assert not agree(own[0], own[1], 1e-12)


@every_exercise
def test_there_are_hints_to_step_through(week, exercise):
    assert len(set(exercise.hints)) >= 2


@pytest.mark.parametrize("week", sorted(p.name[:6] for p in NOTEBOOKS.glob("src/week*.py")))
def test_quiz_has_one_right_answer_and_a_reason_for_each(week):
    questions = catalog.questions(week)
    assert len(questions) >= 4
    for question in questions:
        assert sum(option.right for option in question.options) == 1
        assert len({option.why for option in question.options}) == len(question.options) >= 3
