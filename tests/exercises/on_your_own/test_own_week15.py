"""Week 15's task passes a policy that respects the ice, and says what is wrong with the others."""

import gymnasium
import numpy as np
import pandas as pd
import pytest

from coursekit.exercises.tasks import week15
from coursekit.models import planning, q_learning, q_network
from tools.support.own_tasks import objection, praise, solved

SOLVED = solved("frozen_lake")
POLICY, Q = SOLVED["lake_policy"], SOLVED["Q_lake"]


def planned(gamma, slippery=True, adds=True):
    rules = gymnasium.make("FrozenLake-v1", is_slippery=slippery).unwrapped.P
    V = np.zeros(16)
    for _ in range(300):
        table = np.zeros((16, 4))
        for s, a in np.ndindex(16, 4):
            outcomes = (
                rules[s][a] if adds else set(rules[s][a][1:]) | {(1 / 3, *rules[s][a][0][1:])}
            )
            table[s, a] = sum(p * (r + gamma * V[s_next]) for p, s_next, r, _ in outcomes)
        V = table.max(axis=1)
    return table.argmax(axis=1)


def test_the_exact_chance_is_what_gymnasium_gives_in_play():
    lakes = gymnasium.make_vec("FrozenLake-v1", 150, "sync")
    played = q_network.scores(lakes, lambda squares: POLICY[squares], seed=0).mean()
    assert week15.chance(POLICY) == pytest.approx(played, abs=0.1)
    assert "74.0%" in praise("frozen_lake", POLICY)


def test_the_solution_faces_away_from_a_hole_that_is_beside_it():
    left, down, right, up = range(4)
    assert POLICY[[1, 3, 4, 8, 9, 10, 13]].tolist() == [up, up, left, up, down, left, right]


@pytest.mark.slow
def test_q_learning_passes_if_it_explores():
    def learned(episodes, epsilon):
        lake, rng = gymnasium.make("FrozenLake-v1"), np.random.default_rng(0)
        lake.reset(seed=0)
        Q, _ = q_learning.run_q_learning(
            lake, np.zeros((16, 4)), episodes, epsilon, 0.05, 0.99, rng
        )
        return Q.argmax(axis=1)

    praise("frozen_lake", learned(10_000, 0.8))
    assert "still all zeros" in objection("frozen_lake", learned(100, 0))


@pytest.mark.parametrize("form", [list, pd.Series, lambda p: p.reshape(4, 4), lambda p: p[:, None]])
def test_another_gamma_passes_in_any_form(form):
    praise("frozen_lake", form(planned(0.95)))


@pytest.mark.parametrize(
    ("result", "said"),
    [
        (Q, "looks like Q"),
        (Q.max(axis=1), "argmax"),
        (POLICY[:15], "You have 15"),
        (["left"] * 16, "text"),
        (planning.greedy_policy, "function"),
        (np.zeros(16), "still all zeros"),
        (3 - POLICY, "kitchen's numbering"),
        (planned(0.99, slippery=False), "nothing slipped"),
        (planned(0.5), "close to 1"),
        (planned(0.99, adds=False), "adds up to 1"),
    ],
)
def test_a_slip_is_named(result, said):
    assert said in objection("frozen_lake", result)
