"""Every exercise against the right and wrong answers in tools/support/answers/weekNN.py."""

import math
import re
from copy import deepcopy
from functools import partial
from importlib import import_module
from itertools import product

import numpy as np
import pytest

from coursekit.exercises import catalog, lookup
from coursekit.exercises.answers import agree
from coursekit.exercises.handover import lab_code
from coursekit.exercises.judge import judge
from coursekit.exercises.source import solution_source
from coursekit.exercises.trial import generators
from coursekit.paths import NOTEBOOKS
from tools.support.notebook_code import cell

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
    answers = import_module(f"tools.support.answers.{week}").RIGHT[exercise.name]
    assert len(answers) >= 2
    for answer in [exercise.reference, *answers]:
        result = judge(exercise, answer)
        assert result.status == "correct", result.message


@every_exercise
def test_every_listed_mistake_is_caught_and_named(week, exercise):
    said = []
    for phrase, answer in import_module(f"tools.support.answers.{week}").WRONG[exercise.name]:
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
    assert result.message.startswith("Your function does not take all its randomness from")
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


@pytest.mark.parametrize("roundings", list(product([math.floor, round, math.ceil], repeat=3)))
def test_a_split_by_three_sizes_passes_only_if_it_never_drops_a_row(roundings):
    def split(m, rng):
        sizes = [whole(m * fifths / 5) for whole, fifths in zip(roundings, (3, 1, 1), strict=True)]
        return np.split(rng.permutation(m), np.cumsum(sizes))[:3]

    rng = np.random.default_rng(0)
    if any(sum(map(len, split(m, rng))) < m for m in range(10, 60)):
        assert "rows are in any part" in judge(lookup.find("split_rows"), split).message
    else:
        assert "rows are in any part" not in judge(lookup.find("split_rows"), split).message


@every_exercise
def test_a_solution_imports_nothing_private_and_no_types(week, exercise):
    imports = [line for line in solution_source(exercise).splitlines() if line.startswith("from ")]
    assert not [line for line in imports if "._" in line or " _" in line or "Array" in line]


@every_exercise
def test_there_are_hints_to_step_through(week, exercise):
    assert len(set(exercise.hints)) >= 2


@pytest.mark.parametrize("week", sorted(p.name[:6] for p in NOTEBOOKS.glob("src/week*.py")))
def test_quiz_has_one_right_answer_and_a_reason_for_each(week):
    questions = lookup.questions(week)
    assert len(questions) >= 4
    for question in questions:
        assert sum(option.right for option in question.options) == 1
        assert len({option.why for option in question.options}) == len(question.options) >= 3


# The answer is whole whenever this array is, or is picked from elsewhere, or is rounded by SciPy.
NEVER_WHOLE = {
    "polynomial_features": {"x"},
    "plain_log_loss": {"h"},  # no probability between 0 and 1 is whole
    "best_threshold": {"h"},
    "perplexity": {"p"},
    "thresholds_for_tpr": {"h"},
    "choose_c_and_sigma": {"X", "X_val"},
    "mini_batches": {"X"},
    "sliding_windows": {"image"},
    "max_pool": {"image"},
    "distort_image": {"image"},
    "ceiling_gains": {"accuracies"},
    "relu": {"z"},
    "augment_images": {"images"},
    "swap_output_layer": {"weights"},
}


def _fractional(answer):
    if isinstance(answer, tuple | list):
        return any(map(_fractional, answer))
    return not isinstance(answer, str) and bool(np.any(np.asarray(answer, float) % 1))


def _kind(value):
    while isinstance(value, tuple | list) and value:
        value = value[0]
    return value.dtype.kind if isinstance(value, np.ndarray) else None


@every_exercise
def test_each_float_array_also_comes_as_integers_while_the_answer_has_fractions(week, exercise):
    """Otherwise an answer that fills `np.zeros_like` of that array would pass."""
    cases = [case for case in exercise.arguments() if _fractional(exercise.reference(*case))]
    only_floats = {
        name
        for place, name in enumerate(exercise.parameters)
        if {_kind(case[place]) for case in cases} == {"f"}
    }
    assert only_floats == NEVER_WHOLE.get(exercise.name, set())


def _change(value):
    """In place, as learners do. A whole number cannot take the fraction."""
    if isinstance(value, np.ndarray):
        value[...] = np.roll(value, 1)
    elif value and isinstance(value[0], np.ndarray | tuple | list):
        first = value[0] if isinstance(value[0], np.ndarray) else value[0][0]
        first += 0.5
    else:
        value.reverse()


@every_exercise
def test_the_copy_that_is_advised_for_a_changed_input_passes(week, exercise):
    for place, name in enumerate(exercise.parameters):
        given = [case[place] for case in exercise.listed_cases() if place < len(case)]
        if not given or not all(isinstance(value, np.ndarray | list) for value in given):
            continue
        has_floats = all(_kind(value) == "f" for value in given)

        def answer(*case, first_line="", name=name, place=place, has_floats=has_floats):
            right, own = deepcopy(exercise.reference(*case)), {name: case[place]}
            exec(first_line, own)
            _change(own[name])
            if has_floats and isinstance(own[name], np.ndarray):
                own[name] += 0.5
            return right

        advised = re.search(r"begin with `(.+?)`", judge(exercise, answer).message)
        assert advised, name
        assert (result := judge(exercise, partial(answer, first_line=advised[1]))), result.message


def test_the_copy_that_is_advised_for_a_nudge_passes():
    source = """
        def numerical_gradient(J, theta, epsilon):
            slopes = []
            for k in range(len(theta)):
                up, down = {0}, {0}
                up[k] += epsilon
                down[k] -= epsilon
                slopes.append((J(up) - J(down)) / (2 * epsilon))
            return np.array(slopes)
    """

    def verdict(copy):
        return judge(
            lookup.find("numerical_gradient"), cell(source.format(copy))["numerical_gradient"]
        )

    assert verdict(re.search(r"and `(.+?)` do", verdict("theta").message)[1])
