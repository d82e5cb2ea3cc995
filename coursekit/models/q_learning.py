"""Learning Q from experience alone: for one agent, and then for many mice at once."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from coursekit.models.kitchen import MOVES, Kitchen
from coursekit.models.types import Array


def run_q_learning(
    env: Any,
    Q: Array,
    episodes: int,
    epsilon: float,
    alpha: float,
    gamma: float,
    rng: np.random.Generator,
) -> tuple[Array, Array]:
    """The table after some episodes of Q-learning, and the total reward of each episode."""
    Q = Q.astype(float)
    scores = np.zeros(episodes)
    for episode in range(episodes):
        s, _ = env.reset()
        is_over = False
        while not is_over:
            explores = rng.random() < epsilon
            a = rng.integers(Q.shape[1]) if explores else np.argmax(Q[s])
            s_next, r, terminated, truncated, _ = env.step(a)
            y = r + gamma * np.max(Q[s_next])
            Q[s, a] += alpha * (y - Q[s, a])
            scores[episode] += r
            s = s_next
            is_over = terminated or truncated
    return Q, scores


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
    """A Q for each mouse: `hope` for every move, with a little noise so that no two tie."""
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
