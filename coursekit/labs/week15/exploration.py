"""Q-learning, from never exploring to always exploring.

Every setting's mice are trained before the lab opens, all at the same time. That takes a few
thousand calls of the learner's functions, where one mouse at a time would take millions.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week15.checks import actions, checked
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import planning, q_learning
from coursekit.models.kitchen import GAMMA, Kitchen
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, number
from coursekit.plots.style import BLUE, GRAY, INK, ORANGE, PURPLE, RED, styled
from coursekit.plots.week15 import Floor
from coursekit.words import counted, listed

MICE = 20
_EPSILONS = (0, 0.05, *np.arange(1, 11) / 10)
_ALPHAS = (0.1, 0.3, 1.0)
_SETTINGS = tuple(product(_EPSILONS, _ALPHAS))
_BLOCK, _EPISODES = 10, 300
_STOPS = np.arange(_BLOCK, _EPISODES + 1, _BLOCK)
_LOOKS = {"cheese": (BLUE, 0), "crumb": (PURPLE, 0), "trap": (RED, 0.25), "nowhere": (GRAY, -0.25)}
_Setting = tuple[float, float]


@dataclass(frozen=True, eq=False)
class _Mice:
    """The mice of one setting. The first two axes of each array are `_STOPS` and the mice."""

    policies: Array
    values: Array
    """What the mouse believes each square to be worth."""
    collected: Array
    """The mean return of the episodes since the last stop."""
    learned: Array
    """The return that the greedy policy would get."""

    def means(self, stop: int) -> tuple[float, float]:
        """What the average mouse has collected, and has learned."""
        return self.collected[stop].mean(), self.learned[stop].mean()


def _train(kitchen: Kitchen, settings: Sequence[_Setting], code: Code) -> dict[_Setting, _Mice]:
    def choose(Q: Array, epsilon: Array, rng: np.random.Generator) -> Array:
        return actions("epsilon_greedy", code.epsilon_greedy(Q, epsilon, rng))

    rng, (epsilon, alpha) = np.random.default_rng(0), np.repeat(settings, MICE, axis=0).T
    Q = q_learning.blank_tables(kitchen, len(epsilon), rng)
    episodes = q_learning.learn(
        kitchen, Q, epsilon, alpha, GAMMA, _EPISODES, rng, choose, code.q_learning_step
    )
    if len(settings) > 1:  # a single one is trained for a frame, which cannot show a bar
        episodes = progress_bar(episodes, f"Training {len(Q)} mice: episode", _EPISODES)
    returns, policies, values = [], [], []
    with np.errstate(all="ignore"):
        for episode, earned in enumerate(episodes, 1):
            returns.append(earned)
            if episode % _BLOCK == 0:
                policies.append(Q.argmax(axis=2).astype(np.int8))
                values.append(np.clip(Q.max(axis=2), -1e6, 1e6).astype(np.float32))

    collected = np.reshape(returns, (len(_STOPS), _BLOCK, -1)).mean(axis=1)
    learned = [
        [planning.policy_values(p, kitchen.R, kitchen.P, GAMMA)[kitchen.start] for p in stop]
        for stop in policies
    ]
    arrays = map(np.array, (policies, values, collected, learned))
    parts = (np.split(array, len(settings), axis=1) for array in arrays)
    return dict(zip(settings, map(_Mice, *parts), strict=True))


def _band(returns: Array) -> Array:
    """A standard deviation to each side of the mice's mean, but not past the worst or the best."""
    edges = returns.mean(axis=1) + np.outer([-1, 1], returns.std(axis=1))
    return np.clip(edges, returns.min(axis=1), returns.max(axis=1))


def _trail(ax: Axes, x: Array, y: Array, color: str, dashes: str) -> None:
    ax.plot(x, y, dashes, color=color)
    dots(ax, x[-1], y[-1], color, markersize=7)


def _curve(ax: Axes, returns: Array, color: str, dashes: str) -> None:
    x, (low, high) = _STOPS[: len(returns)], _band(returns)
    band = np.column_stack([np.r_[x, x[::-1]], np.r_[low, high[::-1]]])
    ax.add_collection(PolyCollection([band], color=color, alpha=0.18, linewidth=0), False)
    _trail(ax, x, returns.mean(axis=1), color, dashes)


def _reading(ends: Counter[str], by_epsilon: Array, best: float) -> Reading:
    collected, learned = by_epsilon[-1]
    places = [
        counted(ends[end], "mouse", "mice") + (" nowhere" if end == "nowhere" else f" to the {end}")
        for end in _LOOKS
        if ends[end]
    ]
    measured = (
        f"The greedy routes lead {listed(places)}, for a mean return of {number(learned, 1)}. In "
        f"their last {_BLOCK} episodes they really earned {number(collected, 1)} on average."
    )
    verdict = ""
    if ends["crumb"] >= 0.75 * MICE and learned < 0.5 * best:
        verdict = " Most of them know of nothing better than the crumb."
    elif learned > 0.9 * best and collected < 0.25 * best:
        verdict = " They know the way, but explore too much to follow it."
    numbers = {"cheese": ends["cheese"], "collected": collected, "learned": learned}
    return Reading(measured + verdict, measured=measured, by_epsilon=by_epsilon, **numbers)


@styled
def explore(
    kitchen: Kitchen,
    epsilon_greedy: Function | None = None,
    q_learning_step: Function | None = None,
) -> Lab:
    """Twenty mice for each ε and α: what they earn while they learn, and what they have learned."""
    world = checked(kitchen)
    choice = lab_code(epsilon_greedy=epsilon_greedy, q_learning_step=q_learning_step)
    trained = cache(partial(_train, world))
    trained(_SETTINGS, choice.trusted)
    best = planning.value_iteration(world.R, world.P, GAMMA)[-1][world.start].max()

    def mice_at(setting: _Setting, code: Code) -> _Mice:
        return trained(_SETTINGS if code is choice.trusted else (setting,), code)[setting]

    lab = Lab(
        "The routes that twenty mice have learned, and their returns by episode and by ε.",
        panels=(6, 4, 3),
        height=3.6,
        code=choice,
    )
    floor, (curves, sweep) = Floor(lab.axes[0], world), lab.axes[1:]
    floor.ax.set_title("Greedy routes (thicker: more mice)\nand learned values (bluer: higher)")
    lowest = min(
        _band(each.collected)[0].min() for each in trained(_SETTINGS, choice.trusted).values()
    )
    curves.set(xlim=(0, _EPISODES + _BLOCK), xlabel="episode", ylabel="return", title="With this ε")
    sweep.set(xlim=(-0.05, 1.05), xticks=(0, 0.5, 1), xlabel="ε", title="As ε grows")
    sweep.tick_params(labelleft=False)
    for ax in (curves, sweep):
        ax.set_ylim(min(lowest, 0) - 0.5, best + 1)
        ax.axhline(0, color=GRAY, linewidth=0.6)
        ceiling = ax.axhline(best, color=INK, linestyle=":", linewidth=1.2)
    curves.plot([], [], "--", color=ORANGE, label="earned while exploring")
    curves.plot([], [], color=BLUE, label="what the greedy route would earn")
    ceiling.set_label("the best possible")
    key(lab.figure)

    @lab.draws(
        epsilon=Slider("ε", _EPSILONS),
        alpha=Slider("α", _ALPHAS, start=0.3),
        episode=Slider("episode", _STOPS, start=_EPISODES, plays=True),
    )
    def draw(epsilon: float, alpha: float, episode: int, code: Code) -> Reading:
        mice, stops = mice_at((epsilon, alpha), code), episode // _BLOCK
        policies = mice.policies[stops - 1]
        floor.shade(mice.values[stops - 1].mean(axis=0))
        ends = [world.destination(policy) for policy in policies]
        for end, (color, lane) in _LOOKS.items():
            routes = [world.route(p) for p, own in zip(policies, ends, strict=True) if own == end]
            floor.routes(routes, color, lane)
        floor.mouse()
        collected, learned = mice.collected[:stops], mice.learned[:stops]
        _curve(curves, learned, BLUE, "-")
        _curve(curves, collected, ORANGE, "--")
        # An attempt is trained one setting at a time, so it gets no trail.
        smaller = [e for e in _EPSILONS if e < epsilon and code is choice.trusted]
        so_far = np.array([*smaller, epsilon])
        by_epsilon = np.array([mice_at((e, alpha), code).means(stops - 1) for e in so_far])
        _trail(sweep, so_far, by_epsilon[:, 1], BLUE, "-")
        _trail(sweep, so_far, by_epsilon[:, 0], ORANGE, "--")
        return _reading(Counter(ends), by_epsilon, best)

    return lab
