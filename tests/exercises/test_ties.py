"""Where several answers are right, each passes, whichever seed the cases come from."""

from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from coursekit.exercises import lookup
from coursekit.exercises.judge import judge
from coursekit.teaching.seed import with_cases_from

TIED = np.array([[0.1, 0.2], [0.3, 0.0], [0.2, 0.1], [-5.0, 0.0]])  # but 0.1 + 0.2 != 0.3
AROUND = np.array([[0.0, 1], [1, 0], [0, -1], [5, 5], [0, 0]])
CASES = {
    "predict_one_vs_all": (TIED, np.ones((1, 2))),
    "network_predict": ([TIED], np.ones((1, 1))),
    "assign_clusters": (AROUND[4:], AROUND[:4]),
    "nearest_items": (AROUND, 4, 1),
    "retrieve_and_rank": (np.ones(2), TIED, np.arange(4)[None], np.array([], int), 1),
}


@pytest.mark.parametrize("name", CASES)
def test_each_of_three_that_tie_passes_and_the_fourth_does_not(name):
    exercise = replace(lookup.find(name), cases=lambda rng: [CASES[name]])
    passes = [bool(judge(exercise, lambda *_, k=k: np.array([k]))) for k in range(4)]
    assert passes == [True, True, True, False]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("week", "name"),
    [("week08", "best_of_restarts"), ("week13", "grow_tree"), ("week13", "boosting_step")],
)
def test_answers_that_break_ties_differently_pass_on_many_seeds(week, name):
    answers = import_module(f"tools.support.answers.{week}").RIGHT[name]
    for seed in range(120, 150):
        hidden = with_cases_from(str(seed).encode(), lookup.find(name))
        for answer in answers:
            assert (result := judge(hidden, answer)), (seed, result.message)
