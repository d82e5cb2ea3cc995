"""Q-learning where the states are too many to list: a network stands in for the table.

`env` is one environment with Gymnasium's `reset` and `step`, and `envs` many that move in step.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from coursekit.models import network
from coursekit.models.activations import RELU
from coursekit.models.adam import Adam
from coursekit.models.planning import greedy_policy
from coursekit.models.q_learning import epsilon_greedy
from coursekit.models.types import Array


class Recipe(NamedTuple):
    """The settings of a training run."""

    scale: Array  # the typical size of each number in the state
    hidden: tuple[int, ...] = (32, 32)
    gamma: float = 0.99
    alpha: float = 0.004
    tau: float = 0.05
    batch_size: int = 32
    moves: int = 3000
    checkpoint_every: int = 300


class Agent(NamedTuple):
    """A Q-network as it was after some episodes of training."""

    weights: list[Array]
    scale: Array
    episodes: int

    def Q(self, S: Array) -> Array:
        """A row for each state in S, and a column for each action."""
        return network.forward_pass(self.weights, S / self.scale, RELU)[-1]

    def policy(self, S: Array) -> Array:
        return greedy_policy(self.Q(S))


def q_targets(Q: Array, a: Array, r: Array, Q_next: Array, done: Array, gamma: float) -> Array:
    """The labels Y: the target y for the action that each row took, and Q's entry for the rest."""
    Y = Q.astype(float)
    Y[np.arange(len(Q)), a] = r + gamma * np.where(done, 0, Q_next.max(axis=1))
    return Y


def soft_update(target: list[Array], weights: list[Array], tau: float) -> list[Array]:
    """The target network, moved a share τ of the way to the learning one."""
    return [(1 - tau) * old + tau * new for old, new in zip(target, weights, strict=True)]


class Replay:
    """Every move so far, as a state, an action, a reward, the next state, and whether it ended."""

    def __init__(self, capacity: int, n: int) -> None:
        self.size = 0
        self.columns = [
            np.zeros((capacity, n)),
            np.zeros(capacity, dtype=int),
            np.zeros(capacity),
            np.zeros((capacity, n)),
            np.zeros(capacity, dtype=bool),
        ]

    def add(self, *move: Any) -> None:
        for column, value in zip(self.columns, move, strict=True):
            column[self.size] = value
        self.size += 1

    def sample(self, m: int, rng: np.random.Generator) -> list[Array]:
        rows = rng.integers(self.size, size=m)
        return [column[rows] for column in self.columns]


def train(
    env: Any,
    recipe: Recipe,
    seed: int,
    targets: Callable[..., Array] = q_targets,
    follow: Callable[..., list[Array]] = soft_update,
) -> Iterator[Agent]:
    """Act, remember and learn. Yields a checkpoint at the start, and then at regular intervals."""
    rng, scale, episodes = np.random.default_rng(seed), recipe.scale, 0
    s, _ = env.reset(seed=seed)
    weights = target = network.initialize_scaled([len(s), *recipe.hidden, env.action_space.n], rng)
    adam, memory = Adam(weights, recipe.alpha), Replay(recipe.moves, len(s))
    yield Agent(weights, scale, episodes)

    for move in range(1, recipe.moves + 1):
        epsilon = max(0.1, 1 - 3 * move / recipe.moves)
        (a,) = epsilon_greedy(Agent(weights, scale, episodes).Q(s[None]), epsilon, rng)
        s_next, r, terminated, truncated, _ = env.step(a)
        memory.add(s / scale, a, r, s_next / scale, terminated)
        s = s_next
        if terminated or truncated:
            s, _ = env.reset()
            episodes += 1

        if move % 2 == 0:
            S, actions, rewards, S_next, done = memory.sample(recipe.batch_size, rng)
            layers = network.forward_pass(weights, S, RELU)
            Q, Q_next = layers[-1], network.forward_pass(target, S_next, RELU)[-1]
            Y = targets(Q, actions, rewards, Q_next, done, recipe.gamma)
            weights = adam.step(weights, network.backward_pass(weights, layers, Q - Y, RELU))
            target = follow(target, weights, recipe.tau)

        if move % recipe.checkpoint_every == 0:
            yield Agent(weights, scale, episodes)


def scores(envs: Any, policy: Callable[[Array], Array], seed: int) -> Array:
    """The total reward of one episode in each of the environments."""
    S, _ = envs.reset(seed=seed)
    totals, playing = np.zeros(len(S)), np.full(len(S), True)
    while playing.any():
        S, r, terminated, truncated, _ = envs.step(policy(S))
        totals += r * playing
        playing &= ~(terminated | truncated)
    return totals
