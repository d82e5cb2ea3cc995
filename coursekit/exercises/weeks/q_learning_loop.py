"""The exercise in which the learner writes the whole of Q-learning.

Right answers use `rng` in different ways. So where an agent explores, its scores tell which actions
it took, and its table is compared with the one that those actions give.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from coursekit.exercises.answers import labeled
from coursekit.exercises.exercise import Case, Exercise
from coursekit.models.kitchen import Kitchen, KitchenEnv
from coursekit.models.q_learning import run_q_learning
from coursekit.models.types import Array

_ACTIONS = 3
_SLIPS = {
    "stays": "Your agent never updates its state. End each move with `s = s_next`.",
    "old state": "The target needs the best entry of the next state, `Q[s_next]`, not of `Q[s]`.",
    "same action": "The target needs the largest entry in the row `Q[s_next]`, whatever a was.",
    "argmax": "The target needs the next state's best value (`max`), not its place (`argmax`).",
    "no gamma": "γ is missing from the target.",
    "no alpha": "You replace the entry by the target. Move it only a share α of the way.",
    "no difference": "You add α times the target. Add α times the TD error, `y - Q[s, a]`.",
    "skips last": "The last move of an episode is not learned from. Update before you stop.",
    "truncated": "A truncated episode did not reach a terminal state, so `Q[s_next]` still counts.",
    "forgets": "Each episode starts from the first table again. Copy Q once, before both loops.",
}


class _TwoChoices:
    """Episodes of two moves. The two digits of a score tell which actions were taken."""

    def __init__(self) -> None:
        self._s = 0

    def __repr__(self) -> str:
        return f"(an environment with {_ACTIONS} actions, whose episodes last two moves)"

    def reset(self) -> tuple[int, dict[str, Any]]:
        self._s = 0
        return 0, {}

    def step(self, a: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        self._s += 1
        return self._s, (a + 1) * 10.0 ** (self._s - 1), self._s >= 2, False, {}


def _cases(rng: np.random.Generator) -> Iterator[Case]:
    Q = np.array([[0.0, 2.0, -9.0, -8.0], [-7.0, 3.0, 4.0, -6.0], [0.0] * 4, [0.0] * 4])
    yield KitchenEnv(Kitchen("M. TC")), Q, 2, 0.0, 0.25, 0.9, rng
    for episodes, epsilon in ((500, 0.4), (100, 1.0)):
        Q = np.vstack([rng.normal(0, 5, (2, _ACTIONS)), np.zeros((2, _ACTIONS))])
        yield _TwoChoices(), Q, episodes, epsilon, 0.02, 0.5, rng
    for plan, episodes, alpha, gamma in (("c.M. ..TC", 6, 0.6, 0.8), ("M... .#..", 2, 0.1, 0.95)):
        kitchen = Kitchen(plan)
        Q = np.where(kitchen.terminal[:, None], 0, rng.normal(0, 3, kitchen.R.shape))
        yield KitchenEnv(kitchen), Q, episodes, 0.0, alpha, gamma, rng


def _learned(case: Case, choose: Callable[[Array], int], slip: str = "") -> tuple[Array, Array]:
    """The table and the scores when `choose` picks the actions, with one of `_SLIPS` or none."""
    env, start, episodes, _, alpha, gamma, _ = case
    env = KitchenEnv(env.kitchen) if isinstance(env, KitchenEnv) else _TwoChoices()
    Q, scores = start.astype(float), np.zeros(episodes)
    for episode in range(episodes):
        Q = start.astype(float) if slip == "forgets" else Q
        (s, _), is_over = env.reset(), False
        while not is_over:
            a = choose(Q[s])
            s_next, r, terminated, truncated, _ = env.step(a)
            is_over, best = terminated or truncated, Q[s_next].max()
            future = {
                "old state": Q[s].max(),
                "same action": Q[s_next, a],
                "argmax": Q[s_next].argmax(),
                "truncated": 0 if truncated else best,
            }.get(slip, best)
            y = r + (1 if slip == "no gamma" else gamma) * future
            change = {"no alpha": y - Q[s, a], "no difference": alpha * y}
            if not (is_over and slip == "skips last"):
                Q[s, a] += change.get(slip, alpha * (y - Q[s, a]))
            scores[episode] += r
            s = s if slip == "stays" else s_next
    return Q, scores


def _greedy(row: Array) -> int:
    return int(row.argmax())


def is_plausible(happened: Array, chances: Array) -> bool:
    """Whether the count of these events is within five standard deviations of its mean."""
    return abs(happened.sum() - chances.sum()) <= 5 * np.sqrt(np.sum(chances * (1 - chances)))


def _choice_objection(a: Array, best: Array, epsilon: float) -> str | None:
    """`a` and `best` have a row for each episode: the actions taken, and the greedy ones."""
    share = np.full(a.shape, epsilon * (_ACTIONS - 1) / _ACTIONS)
    if not is_plausible(a != best, share):
        return (
            f"With ε = {epsilon:g}, {np.mean(a != best):.0%} of your actions are not the greedy "
            f"one. It should be about {share.mean():.0%}. Explore when `rng.random() < epsilon`, "
            "and then pick among all the actions, the best included."
        )
    for action in range(_ACTIONS):
        if not is_plausible(a == action, epsilon / _ACTIONS + (1 - epsilon) * (best == action)):
            return "Your random actions are not equally likely. Use `rng.integers(Q.shape[1])`."
    if not is_plausible((a != best).all(axis=1), share.prod(axis=1)):
        return "You decide whether to explore once for each episode. Decide again at every move."
    return None


def _explorers_objection(Q: Array, scores: Array, case: Case) -> str | None:
    actions = np.column_stack([scores % 10, scores // 10]) - 1
    if not np.isin(actions, range(_ACTIONS)).all():
        return "Some of your scores are impossible here. The number of actions is `Q.shape[1]`."
    taken, best = iter(actions.astype(int).flat), []

    def choose(row: Array) -> int:
        best.append(_greedy(row))
        return int(next(taken))

    if not np.allclose(Q, _learned(case, choose)[0]):
        return (
            "Your table does not fit the moves that your agent made. Update after random moves "
            "too, and always put the next state's largest entry in the target."
        )
    return _choice_objection(actions, np.reshape(best, actions.shape), case[3])


def _objection(answer: tuple[Array, Array], *case: Any) -> str | None:
    Q, scores = answer
    if isinstance(case[0], _TwoChoices):
        return _explorers_objection(Q, scores, case)
    right_Q, right_scores = _learned(case, _greedy)
    if not np.allclose(Q, right_Q):
        for slip, message in _SLIPS.items():
            if np.allclose(Q, _learned(case, _greedy, slip)[0]):
                return message
        expected = labeled("Q", right_Q)
        return f"With ε = 0 every action is greedy, and the table should become\n{expected}"
    if not np.allclose(scores, right_scores):
        return (
            "Your table is right. A score is the plain total of one episode's rewards: it starts "
            f"at 0 in each episode, and has no γ.\n{labeled('scores', right_scores)}"
        )
    return None


RUN_Q_LEARNING = Exercise(
    "run_q_learning",
    run_q_learning,
    _cases,
    hints=(
        "You need two loops. The outer one is `for episode in range(episodes):`, and begins with "
        "`s, _ = env.reset()` and `is_over = False`. The inner one is `while not is_over:`.",
        "Choose first: `a = rng.integers(Q.shape[1])` if `rng.random() < epsilon`, and otherwise "
        "`a = np.argmax(Q[s])`. Then `s_next, r, terminated, truncated, _ = env.step(a)`.",
        "The target is `y = r + gamma * np.max(Q[s_next])`. Add `alpha * (y - Q[s, a])` to "
        "`Q[s, a]`, and r to this episode's score.",
        "End each move with `s = s_next` and `is_over = terminated or truncated`. After both "
        "loops, `return Q, scores`.",
    ),
    objection=_objection,
)
