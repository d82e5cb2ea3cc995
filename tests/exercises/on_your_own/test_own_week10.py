"""Week 10's task keeps the learner's function to its budget, and sees how it read."""

import numpy as np
import pytest

from coursekit.models import logistic
from tools.support.own_tasks import objection, praise, solved

NAME = "slow_archive"
pytestmark = pytest.mark.slow


def learner(alpha=0.1, b=10, count=10_000, seed=0, arrange=lambda rows: rows):
    def learn(read, m):
        rows, theta = arrange(np.random.default_rng(seed).permutation(m)[:count]), np.zeros(25)
        for start in range(0, count, b):
            theta -= alpha * logistic.gradient(theta, *read(list(rows[start : start + b])))
        return theta

    return learn


def test_the_solution_passes():
    assert "22%" in praise(NAME, solved(NAME)["learn_from_archive"])


@pytest.mark.parametrize(("alpha", "b", "seed"), [(0.01, 1, 1), (0.1, 10, 3), (1, 100, 4)])
def test_any_batch_size_passes_with_its_own_alpha(alpha, b, seed):
    praise(NAME, learner(alpha, b, seed=seed))


@pytest.mark.parametrize(
    ("learn", "said"),
    [
        (learner(alpha=0.03), "raise α"),
        (learner(alpha=3), "Lower α"),
        (learner(arrange=np.sort), "in order"),
        (learner(arrange=np.argsort), "rows 0 to 9,999"),
        (learner(count=500), "only 500 rows"),
        (learner(count=10_010), "in all"),
        (lambda read, m: read(slice(0, 200)), "200 rows at once"),
        (lambda read, m: read([m]), "IndexError"),
        (lambda read, m: np.zeros(25), "never called"),
    ],
)
def test_a_slip_is_named(learn, said):
    assert said in objection(NAME, learn)
