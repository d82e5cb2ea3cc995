"""Week 15 on your own: a policy for Gymnasium's frozen lake, judged by its exact chance."""

from typing import Any

import numpy as np

from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models.types import Array

SQUARES, ACTIONS, MOVES = 16, 4, 100
ENOUGH = 0.7


def chance(policy: Array, slippery: bool = True) -> float:
    """The probability of reaching the goal in time, worked out backward from the last move."""
    import gymnasium  # here, since checking any week's task loads this module

    lake: Any = gymnasium.make("FrozenLake-v1", is_slippery=slippery).unwrapped
    outcomes = [lake.P[s][a] for s, a in enumerate(policy)]
    wins = [0.0] * SQUARES
    for _ in range(MOVES):
        wins = [sum(p * (r + wins[s_next]) for p, s_next, r, _ in own) for own in outcomes]
    return wins[0]


def _read_policy(result: Any) -> Array:
    values = results.array(result, f"one action for each of the {SQUARES} squares")
    if values.shape == (SQUARES, ACTIONS):
        raise NotYet("This looks like Q. Hand in its greedy policy: one action for each square.")
    as_a_map = values.shape == (4, 4)
    policy = results.numbers(values.ravel() if as_a_map else values, SQUARES, "squares")
    if not np.isin(policy, range(ACTIONS)).all():
        raise NotYet(
            f"An action is 0, 1, 2 or 3, and yours run from {policy.min():g} to {policy.max():g}. "
            "If these are values, you took `max` where a policy needs `argmax`."
        )
    return policy.astype(int)


def _likely_cause(policy: Array) -> str:
    if not policy.any():
        return (
            "Every action is 0, as for a Q that is still all zeros. Did the goal's reward ever get "
            "into your table?"
        )
    if chance(ACTIONS - 1 - policy) >= ENOUGH:
        return (
            "It would pass with the kitchen's numbering. On the lake, 0 is left, 1 is down, 2 is "
            "right and 3 is up."
        )
    if chance(policy, slippery=False) == 1:
        return (
            "It would be perfect if nothing slipped. On this ice, moving toward the goal often "
            "ends in a hole: plan with all three outcomes of each move."
        )
    return (
        "A safe crossing takes dozens of moves, so γ has to be close to 1. If you built P, see "
        "that each `P[s, a]` adds up to 1: two outcomes can land on one square. If you learned Q, "
        "try more episodes, a larger ε and a smaller α."
    )


def _assess(result: Any) -> str:
    policy = _read_policy(result)
    success = chance(policy)
    found = f"Your policy reaches the goal in {success:.1%} of its crossings"
    if success < ENOUGH:
        raise NotYet(f"{found}, and needs {ENOUGH:.0%}. {_likely_cause(policy)}")
    return (
        f"{found}. Look at what it does beside a hole. A move never slips backward, so the one "
        "safe action there is to face directly away, wherever the goal may be."
    )


TASKS = (
    Task(
        "frozen_lake",
        "week15_reinforcement_learning",
        _assess,
        hints=(
            "You have the rules, so you can plan. Value iteration needs R, of shape (16, 4), and "
            "P, of shape (16, 4, 16). Start both as zeros.",
            "Loop over s, over a, and over the outcomes in `lake.unwrapped.P[s][a]`. Add each "
            "probability to `P[s, a, s_next]` with `+=`, and probability × reward to `R[s, a]`.",
            "The only reward is far away, so take a γ such as 0.99. The last table that "
            "`planning.value_iteration` returns is Q, and its greedy policy is your answer.",
            "To learn instead, start from `np.zeros((16, 4))`, and run Q-learning for 10,000 "
            "episodes with ε = 0.8, α = 0.05 and γ = 0.99. A small α averages over the slips.",
        ),
    ),
)
