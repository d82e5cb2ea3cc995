"""Returns and the Bellman equation, learning from experience, and two parts of a Q-network."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import last_best, random_network
from coursekit.exercises.weeks.q_learning_loop import RUN_Q_LEARNING, is_plausible
from coursekit.inspection import Function
from coursekit.models.planning import bellman_update, discounted_return, greedy_policy
from coursekit.models.q_learning import epsilon_greedy, q_learning_step
from coursekit.models.q_network import q_targets, soft_update
from coursekit.models.types import Array

_MANY = 3000
_ONE_MAXIMUM = "You took the largest entry of all of `Q_next`. Each row has its own: `axis=1`."
_PLACE_FOR_VALUE = "The next state counts by its best value (`max`). You used its place (`argmax`)."


def _rewards(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, 2.0, 10.0]), 0.5
    yield np.array([0.0, 0.0, 0.0, -10.0]), 0.9
    yield rng.normal(0, 3, 40).round(1), 0.97
    yield np.array([7.0]), 0.3
    yield np.array([2.0, 5.0]), 0.0
    yield np.ones(500), 1.0


def _tables(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[0.5, 8.0, 2.0], [-3.0, -9.0, -1.5]]),)
    yield (rng.normal(0, 5, (24, 4)).round(1),)
    yield (rng.normal(0, 0.01, (5, 5)).round(4),)
    yield (np.array([[1.0, 4.0]]),)
    yield (np.array([[0.0, 0.0, 0.0, 0.0], [1.0, 7.0, 7.0, 2.0]]),)


def _worlds(rng: np.random.Generator) -> Iterator[Case]:
    stay_or_swap = np.array([[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [1.0, 0.0]]])
    yield np.array([[1.0, 3.0], [5.0, 0.0]]), np.array([[0.0, 1.0], [2.0, 0.0]]), stay_or_swap, 0.5
    for states, actions, gamma in ((3, 2, 0.9), (6, 4, 1.0), (3, 3, 0.7), (2, 1, 0.0)):
        Q, R = rng.normal(-1, 4, (2, states, actions)).round(1)
        P = rng.multinomial(10, np.full(states, 1 / states), (states, actions)) / 10
        Q[-1] = R[-1] = P[-1] = 0
        yield Q, R, P, gamma


def _row_after_row(Q: Array, R: Array, P: Array, gamma: float) -> Array:
    new = Q.astype(float)
    for s in range(len(Q)):
        new[s] = R[s] + gamma * P[s] @ new.max(axis=1)
    return new


def _entry_after_entry(Q: Array, R: Array, P: Array, gamma: float) -> Array:
    new = Q.astype(float)
    for s, a in np.ndindex(Q.shape):
        new[s, a] = R[s, a] + gamma * P[s, a] @ new.max(axis=1)
    return new


def _decisions(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.5, 8.0, 2.0], [-3.0, -9.0, -1.5]] * 3), np.zeros(6), rng
    yield np.tile([2.0, 5.0, -1.0, 0.0], (_MANY, 1)), np.ones(_MANY), rng
    yield np.tile([-0.3, -0.1, -0.2], (_MANY, 1)), np.full(_MANY, 0.4), rng
    yield rng.normal(size=(3 * _MANY, 2)), np.tile([0.7, 0.0, 0.1], _MANY), rng
    yield np.array([[1.0, 0.0, 3.0, 3.0, 2.0]]), np.zeros(1), rng


def _exploring_objection(a: Array, Q: Array, epsilon: float) -> str | None:
    """About many rows that have the same ε, and no ties."""
    m, actions = Q.shape
    best = Q.argmax(axis=1)
    not_best, share = a != best, np.full(m, epsilon * (actions - 1) / actions)
    found = f"With ε = {epsilon:g}, {not_best.mean():.0%} of your rows leave the best action."
    if epsilon == 1 and np.all(a == a[0]):
        return (
            "With ε = 1, all your rows get the same action. Either your function never explores, "
            "or it draws one random action for them all: draw one for each, with `size=m`."
        )
    if epsilon == 1 and a.max() < actions - 1:
        return "The last action is never tried. `rng.integers(k)` already stops at k − 1."
    if not is_plausible(not_best, share):
        if is_plausible(not_best, np.full(m, epsilon)):
            return f"{found} A row that explores picks among all the actions, the best included."
        if not not_best.any() or is_plausible(not_best, share / epsilon):
            return f"{found} Each row needs a number of its own: compare `rng.random(m)` with ε."
        return (
            f"{found} It should be about {share[0]:.0%}. Compare a random number with ε as it is, "
            "and use a fresh draw for the action."
        )
    for action in range(actions):
        if not is_plausible(a == action, epsilon / actions + (1 - epsilon) * (best == action)):
            return "Your random actions are not equally likely. Use a fresh draw to pick them."
    return None


def _choice_objection(a: Array, Q: Array, epsilon: Array, rng: np.random.Generator) -> str | None:
    actions = Q.shape[1]
    if not np.isin(a, range(actions)).all():
        return (
            f"Here an action is a whole number from 0 to {actions - 1}. Count the actions with "
            "`Q.shape[1]`, and return the place of the best one (`argmax`), not its value."
        )
    is_best = Q[np.arange(len(Q)), a] == Q.max(axis=1)
    if not is_best[epsilon == 0].all():
        return (
            "A row with ε = 0 must get its best action, and one of yours does not. A row explores "
            "when its random number is below its own ε, and otherwise takes its `argmax`."
        )
    groups = [(epsilon == value, value) for value in np.unique(epsilon[epsilon > 0])]
    objections = (_exploring_objection(a[rows], Q[rows], value) for rows, value in groups)
    return next(filter(None, objections), None)


def _moves(rng: np.random.Generator) -> Iterator[Case]:
    Q_next = np.array([[8.0, 0.0, 2.0], [-4.0, -2.0, -6.0]])
    yield np.array([2.0, 1.0]), np.array([1.0, 0.0]), Q_next, np.array([0.25, 0.5]), 0.5
    for m, actions, gamma in ((6, 4, 0.9), (3, 3, 1.0), (1, 2, 0.3)):
        q, r = rng.normal(0, 4, (2, m)).round(1)
        Q_next = rng.normal(0, 4, (m, actions)).round(1)
        yield q, r, Q_next, rng.uniform(0.1, 0.9, m).round(2), gamma
    yield np.array([3.0, 4.0]), np.array([0.0, -10.0]), np.eye(2), np.array([1.0, 0.0]), 0.9


def _toward(target: Function) -> Function:
    """A Q-learning step with another target, worked out from r, Q_next and γ."""
    return lambda q, r, Q_next, alpha, gamma: q + alpha * (target(r, Q_next, gamma) - q)


def _batches(rng: np.random.Generator) -> Iterator[Case]:
    Q, Q_next = np.array([[4.0, 6.0], [3.0, 2.0]]), np.array([[5.0, 9.0], [7.0, 1.0]])
    yield Q, np.array([1, 0]), np.ones(2), Q_next, np.array([False, True]), 0.5
    for m, actions, gamma in ((7, 2, 0.99), (5, 4, 0.9), (1, 3, 1.0)):
        Q, Q_next = rng.normal(-2, 5, (2, m, actions)).round(1)
        a, r = rng.integers(actions, size=m), rng.normal(size=m).round(1)
        yield Q, a, r, Q_next, np.arange(m) % 3 == 1, gamma


def _tried(Q: Array, a: Array) -> Array:
    return np.arange(Q.shape[1]) == a[:, None]


def _whole_columns(Q: Array, a: Array, *rest: Any) -> Array:
    Y = Q.astype(float)
    Y[:, a] = q_targets(Q, a, *rest)[_tried(Q, a)]
    return Y


def _two_networks(rng: np.random.Generator) -> Iterator[Case]:
    yield [np.array([[0.0, 10.0]])], [np.array([[5.0, 20.0]])], 0.1
    for sizes, tau in (([2, 3, 2], 0.05), ([4, 2, 5, 3], 0.7), ([1, 2, 1], 1.0), ([2, 2], 0.0)):
        yield random_network(rng, sizes, 1)[0], random_network(rng, sizes, 1)[0], tau


def _each_pair(blend: Function) -> Function:
    return lambda target, weights, tau: [
        blend(old, new, tau) for old, new in zip(target, weights, strict=True)
    ]


EXERCISES = (
    Exercise(
        "discounted_return",
        discounted_return,
        _rewards,
        hints=(
            "The reward at place t is multiplied by `gamma**t`, and places count from 0.",
            "`gamma ** np.arange(len(rewards))` gives all those powers at once. Multiply, and add.",
        ),
        mistakes=(
            Mistake(
                "You discount the first reward too. It comes at once, so it gets γ⁰ = 1.",
                lambda rewards, gamma: gamma * discounted_return(rewards, gamma),
            ),
            Mistake(
                "Your discount runs backward. It is the last reward that gets the highest power.",
                lambda rewards, gamma: discounted_return(rewards[::-1], gamma),
            ),
            Mistake(
                "Each reward needs its own power: γ for the second reward, then γ², then γ³.",
                lambda rewards, gamma: gamma * rewards.sum(),
                lambda rewards, gamma: rewards[0] + gamma * rewards[1:].sum(),
            ),
            Mistake("That is the plain total. γ plays no part in it.", lambda r, gamma: r.sum()),
            Mistake(
                "A return is a sum, not a mean: more rewards make it larger.",
                lambda rewards, gamma: discounted_return(rewards, gamma) / len(rewards),
            ),
        ),
    ),
    Exercise(
        "greedy_policy",
        greedy_policy,
        _tables,
        hints=(
            "You want the place of each row's largest entry, as when week 4 predicted a digit.",
            "`np.argmax` gives it, and takes the first of a tie. A row runs along `axis=1`.",
        ),
        mistakes=(
            Mistake(
                "Those are the best values, V. A policy holds their actions: use `argmax`.",
                lambda Q: Q.max(axis=1),
            ),
            Mistake(
                "You found a state for each action. Each state is a row, so use `axis=1`.",
                lambda Q: Q.argmax(axis=0),
            ),
            Mistake(
                "You picked the smallest. Q is a reward and not a cost, so more is better.",
                lambda Q: Q.argmin(axis=1),
            ),
            Mistake("When actions tie, take the first of them.", last_best),
        ),
    ),
    Exercise(
        "bellman_update",
        bellman_update,
        _worlds,
        hints=(
            "First get the value of every state: V is the largest entry in each row of Q.",
            "`P[s, a] @ V` is the expected value of the next state. `P @ V` does that for every s "
            "and a at once, and has the shape of R.",
            "Multiply that by γ, and add R.",
        ),
        mistakes=(
            Mistake(
                "The future is not discounted. Multiply the next state's value by γ.",
                lambda Q, R, P, gamma: bellman_update(Q, R, P, 1),
            ),
            Mistake(
                "You discount the reward too. It comes now, so only what follows it gets a γ.",
                lambda Q, R, P, gamma: gamma * bellman_update(Q, R, P, 1),
            ),
            Mistake(
                "R is missing. Without it, no reward ever gets into the table.",
                lambda Q, R, P, gamma: bellman_update(Q, 0 * R, P, gamma),
            ),
            Mistake(
                "You averaged over the next actions. The mouse will choose, so take their maximum.",
                lambda Q, R, P, gamma: R + gamma * P @ Q.mean(axis=1),
            ),
            Mistake(
                "V needs the largest entry in each row of Q, one for each state: use `axis=1`.",
                lambda Q, R, P, gamma: R + gamma * P @ Q.max(axis=0),
                lambda Q, R, P, gamma: R + gamma * P @ np.full(len(Q), Q.max()),
                lambda Q, R, P, gamma: R + gamma * Q.max(),
            ),
            Mistake(_PLACE_FOR_VALUE, lambda Q, R, P, gamma: R + gamma * P @ Q.argmax(axis=1)),
            Mistake(
                "You used the value of the state that the move leaves. P says where it lands.",
                lambda Q, R, P, gamma: R + gamma * Q.max(axis=1, keepdims=True),
            ),
            Mistake(
                "You average first and take the maximum afterward. The mouse sees where it has "
                "landed before it chooses, so the maximum comes first.",
                lambda Q, R, P, gamma: R + gamma * (P @ Q).max(axis=2),
            ),
            Mistake(
                "That is V, one number for each state. Return the whole new Q.",
                lambda *world: bellman_update(*world).max(axis=1),
            ),
            Mistake(
                "Your later entries are built from entries that you have just changed. Work out "
                "V once, from the old Q, and use it for the whole sweep.",
                _row_after_row,
                _entry_after_entry,
            ),
        ),
    ),
    RUN_Q_LEARNING,
    Exercise(
        "q_targets",
        q_targets,
        _batches,
        hints=(
            "First get m numbers: r, plus γ times each row's largest `Q_next`. "
            "`np.where(done, 0, ...)` drops the second part where the episode has ended.",
            "Start Y as `Q.astype(float)`, and put those numbers into `Y[np.arange(len(Q)), a]`.",
        ),
        mistakes=(
            Mistake(
                "You ignore `done`. Nothing follows a fall, so there the target is r alone.",
                lambda Q, a, r, Q_next, done, gamma: q_targets(
                    Q, a, r, Q_next, done & False, gamma
                ),
            ),
            Mistake(
                "You have `done` reversed. The next state counts where it is False.",
                lambda Q, a, r, Q_next, done, gamma: q_targets(Q, a, r, Q_next, ~done, gamma),
            ),
            Mistake(
                "The last move of an episode still earns its r. Only what follows it is dropped.",
                lambda Q, a, r, Q_next, done, gamma: q_targets(
                    Q, a, r * ~done, Q_next, done, gamma
                ),
            ),
            Mistake(
                "The actions that were not tried have targets of 0, and would be trained toward 0. "
                "Start from the copy `Q.astype(float)`, so that their error is 0.",
                lambda Q, *rest: q_targets(0 * Q, *rest),
            ),
            Mistake(
                "Those are the m new targets alone. Put each into its place in `Q.astype(float)`, "
                "which is a copy of Q.",
                lambda Q, a, *rest: q_targets(Q, a, *rest)[_tried(Q, a)],
            ),
            Mistake(
                "`Y[:, a]` is whole columns. One entry from each row is `Y[np.arange(len(Y)), a]`.",
                _whole_columns,
            ),
            Mistake(
                "The next state's values are in `Q_next`, and you took the maximum of Q.",
                lambda Q, a, r, Q_next, done, gamma: q_targets(Q, a, r, Q, done, gamma),
            ),
            Mistake(
                _ONE_MAXIMUM,
                lambda Q, a, r, Q_next, *rest: q_targets(Q, a, r, 0 * Q + Q_next.max(), *rest),
            ),
        ),
    ),
    Exercise(
        "soft_update",
        soft_update,
        _two_networks,
        hints=(
            "`zip(target, weights)` pairs each old matrix with its new one.",
            "Build a new list that holds `(1 - tau) * old + tau * new` for each pair.",
        ),
        mistakes=(
            Mistake(
                "τ and 1 − τ have changed places. A small τ should hardly move the target.",
                lambda target, weights, tau: soft_update(weights, target, tau),
            ),
            Mistake(
                "The old weights must shrink by 1 − τ, or the target would grow at every step.",
                _each_pair(lambda old, new, tau: old + tau * new),
            ),
            Mistake(
                "That is a plain copy of `weights`. Blend it with the old target.",
                lambda target, weights, tau: weights,
            ),
            Mistake(
                "The target comes back unchanged. Assigning to a loop's variable leaves the list "
                "alone, so collect the results in a new one.",
                lambda target, weights, tau: target,
            ),
        ),
    ),
    Exercise(
        "epsilon_greedy",
        epsilon_greedy,
        _decisions,
        hints=(
            "Work out both choices for every row: the greedy one, and a random one from "
            "`rng.integers(k, size=m)`, where `m, k = Q.shape`.",
            "`rng.random(m) < epsilon` is True for the rows that explore.",
            "`np.where(condition, this, that)` then picks between the two, row by row.",
        ),
        objection=_choice_objection,
    ),
    Exercise(
        "q_learning_step",
        q_learning_step,
        _moves,
        hints=(
            "Start with the target: r, plus γ times the largest entry in each row of `Q_next`.",
            "The TD error is `target - q`. Add α times that to q.",
        ),
        mistakes=(
            Mistake(
                "That is the target. Go only a share α of the way there from q.",
                lambda q, r, Q_next, alpha, gamma: q_learning_step(q, r, Q_next, alpha**0, gamma),
            ),
            Mistake(
                "You add α times the target, so Q would grow forever. Add α times the TD error, "
                "`target - q`.",
                lambda q, r, Q_next, alpha, gamma: q + alpha * (r + gamma * Q_next.max(axis=1)),
            ),
            Mistake(
                "You step away from the target. The TD error is `target - q`, and it is added.",
                lambda q, r, Q_next, alpha, gamma: q_learning_step(q, r, Q_next, -alpha, gamma),
            ),
            Mistake(
                "α and 1 − α have changed places. With α = 0, q should stay as it is.",
                lambda q, r, Q_next, alpha, gamma: q_learning_step(q, r, Q_next, 1 - alpha, gamma),
            ),
            Mistake(
                "That is only the change. Add it to q.",
                lambda q, *rest: q_learning_step(q, *rest) - q,
            ),
            Mistake(
                "γ is missing from the target.",
                _toward(lambda r, Q_next, gamma: r + Q_next.max(axis=1)),
            ),
            Mistake(_ONE_MAXIMUM, _toward(lambda r, Q_next, gamma: r + gamma * Q_next.max())),
            Mistake(
                _PLACE_FOR_VALUE,
                _toward(lambda r, Q_next, gamma: r + gamma * Q_next.argmax(axis=1)),
            ),
        ),
    ),
)
