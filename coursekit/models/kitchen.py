"""A world small enough to draw: a mouse on a kitchen floor.

A state is the number of a square, counted along the rows from the top left.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array

ACTIONS = ("up", "right", "down", "left")
STEPS = np.array([(-1, 0), (0, 1), (1, 0), (0, -1)])  # in rows and columns
MOVES = 30  # after so many, an episode is truncated
GAMMA = 0.9  # the lesson's discount factor
SIGNS = {".": "floor", "#": "wall", "M": "mouse", "c": "crumb", "C": "cheese", "T": "trap"}


@dataclass(frozen=True)
class Kitchen:
    """`plan` has a line of `SIGNS` for each row. With probability `slip`, a move goes sideways."""

    plan: str
    crumb: float = 1
    cheese: float = 10
    trap: float = -10
    slip: float = 0

    def __post_init__(self) -> None:
        rows = self.plan.split()
        if len(set(map(len, rows))) != 1:
            raise CourseError("The plan needs rows of equal length, with no spaces inside them.")
        if strange := sorted(set("".join(rows)) - set(SIGNS)):
            known = ", ".join(f"{sign} ({name})" for sign, name in SIGNS.items())
            raise CourseError(f"The plan holds {strange[0]!r}. Its signs are {known}.")
        if self.plan.count("M") != 1:
            raise CourseError("The plan needs exactly one M, where the mouse starts.")
        if not 0 <= self.slip <= 1:
            raise CourseError(f"slip is a probability, from 0 to 1, and cannot be {self.slip}.")

    @cached_property
    def shape(self) -> tuple[int, int]:
        rows = self.plan.split()
        return len(rows), len(rows[0])

    @cached_property
    def squares(self) -> Array:
        """What is on each square, as a word."""
        return np.array([SIGNS[sign] for sign in "".join(self.plan.split())])

    @cached_property
    def start(self) -> int:
        return int(np.argmax(self.squares == "mouse"))

    @cached_property
    def terminal(self) -> Array:
        """True for the squares from which no move is made."""
        return ~np.isin(self.squares, ["floor", "mouse"])

    @cached_property
    def prizes(self) -> Array:
        """The reward for arriving on each square."""
        worth = {"crumb": self.crumb, "cheese": self.cheese, "trap": self.trap}
        return np.array([worth.get(square, 0) for square in self.squares], dtype=float)

    @cached_property
    def neighbors(self) -> Array:
        """[s, a]: where a move leads if it does not slip. A wall leaves the mouse where it was."""
        here = np.arange(len(self.squares))[:, None]
        row, column = np.divmod(here, self.shape[1])
        there = np.ravel_multi_index((row + STEPS[:, 0], column + STEPS[:, 1]), self.shape, "clip")
        return np.where(self.squares[there] == "wall", here, there)

    @cached_property
    def P(self) -> Array:
        """[s, a, s′]: the probability of landing on s′. All 0 where s is terminal."""
        straight = np.eye(len(self.squares))[self.neighbors]
        sideways = (np.roll(straight, 1, axis=1) + np.roll(straight, -1, axis=1)) / 2
        return ((1 - self.slip) * straight + self.slip * sideways) * ~self.terminal[:, None, None]

    @cached_property
    def R(self) -> Array:
        """[s, a]: the reward that a move earns on average."""
        return self.P @ self.prizes

    def step(self, s: Array, a: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """Where mice in the states s land after the actions a, and their rewards."""
        luck = rng.random(len(s))
        veer = np.where(luck < self.slip / 2, -1, luck < self.slip)
        s_next = self.neighbors[s, (a + veer) % len(ACTIONS)]
        return s_next, self.prizes[s_next]

    def __deepcopy__(self, memo: dict[int, Any]) -> "Kitchen":
        """A kitchen never changes, so the copies of an environment can share it."""
        return self

    def route(self, policy: Array) -> list[int]:
        """The squares that a policy visits if nothing slips, until it ends or repeats one."""
        visited = [self.start]
        while not self.terminal[s := visited[-1]] and s not in visited[:-1]:
            visited.append(int(self.neighbors[s, policy[s]]))
        return visited

    def destination(self, policy: Array) -> str:
        """Where that route ends: "cheese", "crumb", "trap", or "nowhere" if it goes in circles."""
        last = self.route(policy)[-1]
        return str(self.squares[last]) if self.terminal[last] else "nowhere"


class KitchenEnv:
    """One mouse in a kitchen, with the `reset` and `step` of a Gymnasium environment."""

    def __init__(self, kitchen: Kitchen, seed: int = 0) -> None:
        self.kitchen = kitchen
        self._rng = np.random.default_rng(seed) if kitchen.slip else None
        self._s, self._moves_left = kitchen.start, 0

    def __repr__(self) -> str:
        return f"KitchenEnv(Kitchen({' '.join(self.kitchen.plan.split())!r}))"

    def reset(self) -> tuple[int, dict[str, Any]]:
        self._s, self._moves_left = self.kitchen.start, MOVES
        return self._s, {}

    def step(self, a: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        """The next state, the reward, whether that state is terminal, and whether time is up."""
        if not self._moves_left:
            raise CourseError(
                "No episode is running. Start each one with `env.reset()`, and end it when "
                "`terminated` or `truncated` is True."
            )
        if not isinstance(a, int | np.integer) or not 0 <= a < len(ACTIONS):
            raise CourseError(f"An action is one of the whole numbers 0, 1, 2 and 3, and not {a}.")
        kitchen = self.kitchen
        if self._rng and (luck := self._rng.random()) < kitchen.slip:
            a = (a + (-1 if luck < kitchen.slip / 2 else 1)) % len(ACTIONS)
        s = self._s = kitchen.neighbors.item(self._s, a)
        terminated = kitchen.terminal.item(s)
        self._moves_left = 0 if terminated else self._moves_left - 1
        return s, kitchen.prizes.item(s), terminated, not (terminated or self._moves_left), {}
