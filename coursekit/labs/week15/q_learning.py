"""One mouse learns the kitchen by Q-learning, episode by episode."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week15.checks import checked
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import planning, q_learning
from coursekit.models.kitchen import GAMMA, Kitchen, KitchenEnv
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, number, padded
from coursekit.plots.style import BLUE, FAINT, INK, ORANGE, styled
from coursekit.plots.week15 import Floor
from coursekit.words import counted

_EPISODES = 150
_STOPS = (*range(1, 21), *range(25, _EPISODES + 1, 5))


class _WatchedEnv(KitchenEnv):
    """Hands each episode's growing path to `report`, which the copies of an environment share."""

    def __init__(self, kitchen: Kitchen, seed: int, report: Callable[[list[int]], None]) -> None:
        super().__init__(kitchen, seed)
        self._report = report

    def reset(self) -> tuple[int, dict[str, Any]]:
        self._path = [self.kitchen.start]
        self._report(self._path)
        return super().reset()

    def step(self, a: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        outcome = super().step(a)
        self._path.append(outcome[0])
        return outcome


@dataclass(frozen=True, eq=False)
class _Run:
    """For each episode: the table after it, its score, and the squares that it visited."""

    tables: Array
    scores: Array
    paths: list[list[int]]


def _train(kitchen: Kitchen, epsilon: float, alpha: float, seed: int, code: Code) -> _Run:
    rng = np.random.default_rng(seed)
    (Q,) = q_learning.blank_tables(kitchen, 1, rng)
    tables, scores, paths = [], [], []
    for episode in range(_EPISODES):
        reported: list[list[int]] = []
        env = _WatchedEnv(kitchen, episode, reported.append)
        Q, (score,) = code.run_q_learning(env, Q, 1, epsilon, alpha, GAMMA, rng)
        tables.append(Q)
        scores.append(score)
        paths.append(reported[0])  # the course's code may run the episode again, to compare
    return _Run(np.clip(tables, -999, 999), np.array(scores), paths)


def _reading(kitchen: Kitchen, run: _Run, episode: int) -> Reading:
    Q, path = run.tables[episode - 1], run.paths[episode - 1]
    ending = f"at the {kitchen.squares[path[-1]]}" if kitchen.terminal[path[-1]] else "unfinished"
    destination = kitchen.destination(planning.greedy_policy(Q))
    leads = "go in a circle" if destination == "nowhere" else f"lead to the {destination}"
    cheeses = sum(kitchen.squares[each[-1]] == "cheese" for each in run.paths[:episode])
    measured = (
        f"Episode {episode} ended {ending} after {counted(len(path) - 1, 'move')}. The mouse has "
        f"reached the cheese {counted(int(cheeses), 'time')} so far. From the start, which is "
        f"worth {number(Q[kitchen.start].max(), 2)}, the arrows {leads}."
    )
    numbers = {"Q": Q, "path": path, "scores": run.scores, "destination": destination}
    return Reading(measured, measured=measured, **numbers)


@styled
def one_mouse(kitchen: Kitchen, run_q_learning: Function | None = None, seed: int = 0) -> Lab:
    """A mouse's path in each episode, and the table that it has learned by then."""
    world = checked(kitchen)
    best = planning.value_iteration(world.R, world.P, GAMMA)[-1][world.start].max()

    @cache
    def trained(epsilon: float, alpha: float, code: Code) -> _Run:
        with np.errstate(all="ignore"):
            return _train(world, epsilon, alpha, seed, code)

    lab = Lab(
        "One episode's path over the learned values, and the score of every episode.",
        panels=(5, 4),
        height=3.7,
        code=lab_code(run_q_learning=run_q_learning),
    )
    floor, curve = Floor(lab.axes[0], world), lab.axes[1]
    curve.set(xlim=(-2, _EPISODES + 3), ylim=padded(np.append(world.prizes, 0)))
    curve.set(xlabel="episode", ylabel="score, or value")
    curve.locator_params(axis="y", nbins=5)
    dots(curve, [], [], ORANGE, label="the episode's score")
    curve.plot([], [], color=BLUE, label="learned value of the start")
    curve.axhline(best, color=INK, linestyle=":", linewidth=1.2, label="its true value")
    key(lab.figure)

    @lab.draws(
        episode=Slider("episode", _STOPS, start=50, plays=True),
        epsilon=Slider("ε", (0, 0.1, 0.3, 0.5, 0.8, 1), start=0.5),
        alpha=Slider("α", (0.1, 0.5, 1), start=0.5),
    )
    def draw(episode: int, epsilon: float, alpha: float, code: Code) -> Reading:
        run, x = trained(epsilon, alpha, code), np.arange(1, _EPISODES + 1)
        floor.values(run.tables[episode - 1])
        floor.frame([world.start], ORANGE)
        floor.highlight(run.paths[episode - 1])
        values = run.tables[:, world.start].max(axis=1)
        for count, dot_color, line_color in ((_EPISODES, FAINT, FAINT), (episode, ORANGE, BLUE)):
            dots(curve, x[:count], run.scores[:count], dot_color, markersize=3.5)
            curve.plot(x[:count], values[:count], color=line_color)
        dots(curve, episode, values[episode - 1], BLUE, markersize=9)
        return _reading(world, run, episode)

    return lab
