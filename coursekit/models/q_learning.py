"""Learning Q from experience alone. Many mice learn side by side, each with a table of its own."""

from collections.abc import Callable, Iterator

import numpy as np

from coursekit.models.kitchen import MOVES, Kitchen
from coursekit.models.types import Array


def epsilon_greedy(Q: Array, epsilon: Array | float, rng: np.random.Generator) -> Array:
    """For each row, any action at all with probability ε, and otherwise the best."""
    m, actions = Q.shape
    explores = rng.random(m) < epsilon
    return np.where(explores, rng.integers(actions, size=m), np.argmax(Q, axis=1))


def q_learning_step(q: Array, r: Array, Q_next: Array, alpha: Array, gamma: float) -> Array:
    """Move each estimate a share α of the way to what its one move suggests."""
    target = r + gamma * Q_next.max(axis=1)
    return q + alpha * (target - q)


def blank_tables(
    kitchen: Kitchen, mice: int, rng: np.random.Generator, hope: float = 0.01
) -> Array:
    """A Q for each mouse: `hope` for every move, with a trace of noise to break the ties."""
    Q = hope * rng.uniform(0.99, 1, (mice, *kitchen.R.shape))
    Q[:, kitchen.terminal] = 0
    return Q


def learn(
    kitchen: Kitchen,
    Q: Array,
    epsilon: Array | float,
    alpha: Array | float,
    gamma: float,
    episodes: int,
    rng: np.random.Generator,
    choose: Callable[..., Array] = epsilon_greedy,
    update: Callable[..., Array] = q_learning_step,
) -> Iterator[Array]:
    """Improve the tables Q[mouse, s, a] in place. Yields the mice's returns after each episode."""
    epsilon, alpha = np.full(len(Q), epsilon), np.full(len(Q), alpha)
    for _ in range(episodes):
        mice, s, returns = np.arange(len(Q)), np.full(len(Q), kitchen.start), np.zeros(len(Q))
        for t in range(MOVES):
            a = choose(Q[mice, s], epsilon[mice], rng)
            s_next, r = kitchen.step(s, a, rng)
            Q[mice, s, a] = update(Q[mice, s, a], r, Q[mice, s_next], alpha[mice], gamma)
            returns[mice] += gamma**t * r
            still_out = ~kitchen.terminal[s_next]
            mice, s = mice[still_out], s_next[still_out]
            if len(mice) == 0:
                break
        yield returns
