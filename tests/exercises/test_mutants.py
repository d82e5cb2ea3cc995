"""The checker refuses each small change to a reference solution, unless it is still right.

Those that are stand in tools/support/answers/equivalent_mutants.txt, each below the reason why.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from coursekit.exercises import catalog, lookup
from coursekit.exercises.judge import examine
from tools import support
from tools.support.mutants import OutOfTime, cpu_limit, mutants
from tools.support.notebook_code import cell

LIST = Path(support.__file__).parent / "answers" / "equivalent_mutants.txt"
EQUIVALENT = {line.strip() for line in LIST.read_text("utf-8").splitlines() if line[:1] == " "}


def passes(exercise, function, seconds=5):
    try:
        with cpu_limit(seconds):
            return examine(exercise, function)[1] is None
    except OutOfTime:
        return False


def redrawn(exercise, seed):
    return replace(exercise, cases=lambda _: exercise.cases(np.random.default_rng(seed)))


@pytest.mark.slow
@pytest.mark.parametrize("name", catalog.by_name())
def test_a_mutant_passes_exactly_if_it_is_equivalent(name):
    exercise = lookup.find(name)
    assert passes(exercise, exercise.reference)
    others = [redrawn(exercise, seed) for seed in (1, 2, 3)]
    changes = {}
    for mutant, change in mutants(exercise.reference):
        change = f"{name}: {change}"
        changes[change] = passes(exercise, mutant)
        if change in EQUIVALENT:
            assert all(passes(other, mutant) for other in others), f"only by luck: {change}"
    assert not all(changes.values())
    assert {change for change in changes if changes[change]} == EQUIVALENT & changes.keys()


def test_mutants_differ_from_the_source_by_one_change_each():
    function = cell("def f(a, b):\n    c = a[1:] - b.T\n    return c.sum(axis=0) < 2")["f"]
    changes = {change for _, change in mutants(function)}
    assert changes >= {
        "without c = a[1:] - b.T",
        "c = a[1:] + b.T",
        "c = a[:1] - b.T",
        "c = a[1:] - b",
        "c = a[1:] - a.T",
        "return c.mean(axis=0) < 2",
        "return c.sum(axis=1) < 2",
        "return c.sum() < 2",
        "return c.sum(axis=0) <= 2",
    }
    doubled = {c: m for m, c in mutants(cell("def f(a): return a + 2")["f"])}["return a * 2"]
    assert doubled(5) == 10


def test_a_mutant_that_never_ends_counts_as_refused():
    endless = cell("def relu(z):\n    while True: pass")["relu"]
    assert not passes(lookup.find("relu"), endless, seconds=0.05)
