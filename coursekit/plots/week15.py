"""Pictures of the kitchen and of the cart."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from coursekit.models.kitchen import STEPS, Kitchen
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, links, literal, number, padded, sticks
from coursekit.plots.style import (
    BLUE,
    COLORS,
    FAINT,
    GRAY,
    GREEN,
    INK,
    ORANGE,
    RED,
    SKY,
    new_figure,
)

TRACK, FALLEN = 2.4, 12  # CartPole's limits, in meters from the middle and degrees from upright

_HEADINGS = STEPS[:, ::-1] * (1, -1)  # each action as a step in x and y
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_FILLS = {"wall": GRAY, "crumb": "#FBEBC8", "cheese": "#F7CF72", "trap": "#F3C3A6"}
_SHADES = LinearSegmentedColormap.from_list("values", [RED, "white", SKY])


@lru_cache(maxsize=2000)
def _lettering(text: str, size: float) -> Path:
    """Text as an outline around (0, 0). Two dozen of these draw as quickly as one `ax.text`."""
    outline = TextPath((0, 0), text, size=size)
    return Path(outline.vertices - (outline.vertices[:, 0].max() / 2, 0.36 * size), outline.codes)


class Floor:
    """A kitchen from above. The walls and the prizes are drawn once; the methods add the rest."""

    def __init__(self, ax: Axes, kitchen: Kitchen, priced: bool = True) -> None:
        self.ax, self._kitchen = ax, kitchen
        rows, columns = kitchen.shape
        self.centers = np.array([(column, -row) for row, column in np.ndindex(rows, columns)])
        self.open = np.flatnonzero(~kitchen.terminal)
        self._tiles(np.arange(rows * columns), [_FILLS.get(s, "white") for s in kitchen.squares])
        ends = np.flatnonzero(kitchen.terminal & (kitchen.squares != "wall"))
        self.write(self.centers[ends] + (0, 0.15), kitchen.squares[ends], 0.22)
        if priced:
            self.prices(kitchen)
        ax.set(xlim=(-0.55, columns - 0.45), ylim=(0.45 - rows, 0.55), aspect="equal")
        ax.set_axis_off()

    def _tiles(self, states: Array, colors: Any) -> None:
        squares = list(self.centers[states, None] + _CORNERS)
        self.ax.add_collection(PolyCollection(squares, facecolors=colors, edgecolors=FAINT), False)

    def write(self, places: Any, texts: Iterable[str], size: float, color: str = INK) -> None:
        outlines = [_lettering(str(text), size) for text in texts]
        moved = [Path(o.vertices + at, o.codes) for o, at in zip(outlines, places, strict=True)]
        self.ax.add_artist(
            PathPatch(Path.make_compound_path(*moved), color=color, linewidth=0, zorder=4)
        )

    def prices(self, kitchen: Kitchen) -> None:
        ends = np.flatnonzero(kitchen.terminal & (kitchen.squares != "wall"))
        texts = [f"{prize:+g}".replace("-", "−") for prize in kitchen.prizes[ends]]
        self.write(self.centers[ends] - (0, 0.17), texts, 0.26)

    def shade(self, V: Array) -> None:
        scale = np.abs(self._kitchen.prizes).max() or 1
        self._tiles(self.open, _SHADES(0.5 + V[self.open] / (2 * scale)))

    def values(self, Q: Array) -> None:
        """Each square's best value, and an arrowhead for each action that earns it."""
        V = Q.max(axis=1)
        self.shade(V)
        self.write(self.centers[self.open], (number(value, 2) for value in V[self.open]), 0.21)
        is_best = np.isclose(Q, V[:, None], rtol=1e-9, atol=0)
        states, actions = np.nonzero(is_best & ~is_best.all(axis=1, keepdims=True))
        ahead = _HEADINGS[actions]
        base, across = self.centers[states] + 0.32 * ahead, 0.1 * ahead[:, ::-1]
        heads = np.stack([base + across, base - across, base + 0.15 * ahead], axis=1)
        self.ax.add_collection(PolyCollection(list(heads), color=INK, linewidth=0, zorder=4), False)

    def numbering(self) -> None:
        states = np.flatnonzero(self._kitchen.squares != "wall")
        self.write(self.centers[states] + (-0.35, 0.38), map(str, states), 0.15, GRAY)

    def frame(self, states: Sequence[int] | Array, color: str, size: float = 0.95) -> None:
        """Outline some squares."""
        squares = list(self.centers[states][:, None] + size * _CORNERS)
        outlines = PolyCollection(squares, facecolors="none", edgecolors=color, linewidths=2)
        self.ax.add_collection(outlines, False)

    def _track(self, route: Sequence[int]) -> Array:
        """The points of a route, which stops short of the words on a terminal square."""
        points = self.centers[list(route)].astype(float)
        if self._kitchen.terminal[route[-1]]:
            points[-1] = points[-2:].mean(axis=0)
        return points

    def highlight(self, route: Sequence[int]) -> None:
        """One route, as a broad stroke that the values can be read through."""
        look: dict[str, Any] = {"solid_capstyle": "round", "solid_joinstyle": "round"}
        self.ax.plot(*self._track(route).T, color=_FILLS["cheese"], linewidth=17, **look)

    def mouse(self) -> None:
        x, y = self.centers[self._kitchen.start]
        dots(self.ax, [x - 0.17, x + 0.17], [y + 0.17] * 2, GRAY, markersize=10, zorder=5)
        dots(self.ax, x, y, GRAY, markersize=17, zorder=5)
        dots(self.ax, [x - 0.06, x + 0.06], [y + 0.02] * 2, "white", markersize=3, zorder=6)


@still
def floor_plan(kitchen: Kitchen, alt: str, policy: Array | None = None) -> tuple[Figure, str]:
    """The kitchen with the number of each state, and the route of a policy if one is given."""
    figure, (ax,) = new_figure(height=3)
    floor = Floor(ax, kitchen)
    floor.numbering()
    if policy is not None:
        floor.highlight(kitchen.route(policy))
    floor.mouse()
    return figure, alt


@still
def discounts(gammas: Sequence[float], alt: str) -> tuple[Figure, str]:
    """What a reward of 1 counts for, by how many moves it has to be waited for."""
    figure, axes = new_figure(len(gammas), height=2.4)
    t = np.arange(21)
    for ax, gamma in zip(axes, gammas, strict=True):
        sticks(ax, t, 0, gamma**t, color=BLUE, linewidth=5)
        ax.set(title=f"γ = {gamma:g}", xlabel="moves to wait, t", ylim=(0, 1.05), xticks=t[::5])
    axes[0].set_ylabel("weight of the reward")
    return figure, alt


@still
def q_table(kitchen: Kitchen, Q: Array, alt: str) -> tuple[Figure, str]:
    """Four numbers in each square, each on the side that its action heads for."""
    figure, (ax,) = new_figure(height=4.2)
    floor = Floor(ax, kitchen)
    floor.numbering()
    floor.frame([kitchen.start], ORANGE)
    places = floor.centers[floor.open, None] + _HEADINGS * (0.25, 0.3)
    own = Q[floor.open]
    is_best = np.isclose(own, own.max(axis=1, keepdims=True))
    for which, size, color in ((~is_best, 0.14, INK), (is_best, 0.19, BLUE)):
        floor.write(places[which], (number(q, 1) for q in own[which]), size, color)
    return figure, alt


@still
def one_move(kitchen: Kitchen, s: int, a: int, alt: str) -> tuple[Figure, str]:
    """Where an action may lead, and with what probability."""
    figure, (ax,) = new_figure(height=3.6)
    floor = Floor(ax, kitchen)
    floor.numbering()
    for s_next in np.flatnonzero(kitchen.P[s, a]):
        chance, (here, there) = kitchen.P[s, a, s_next], floor.centers[[s, int(s_next)]]
        look = {"arrowstyle": "-|>", "color": BLUE, "linewidth": 1 + 3 * chance}
        ax.annotate("", here + 0.65 * (there - here), here, arrowprops=look)
        way = there - here
        place = here + (0.25 * way + (0, 0.15) if way[0] else 0.6 * way + (0.25, 0))
        floor.write([place], [f"{chance:g}"], 0.19, BLUE)
    return figure, alt


@still
def td_update(old: float, target: float, alpha: float) -> tuple[Figure, str]:
    """One Q-learning update on a number line."""
    figure, (ax,) = new_figure(height=1.9)
    new = old + alpha * (target - old)
    for value, name, color in (
        (old, "old Q", GRAY),
        (new, "new Q", BLUE),
        (target, "target y", GREEN),
    ):
        dots(ax, value, 0, color, markersize=11, zorder=3)
        ax.text(value, -0.25, f"{name}\n{value:g}", ha="center", va="top", color=color)
    for end, height, name, color in (
        (new, 0.3, "α × TD error", BLUE),
        (target, 0.9, "TD error", INK),
    ):
        look = {"arrowstyle": "-|>", "color": color, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", (end, height), (old, height), arrowprops=look)
        ax.text(old, height + 0.12, f"{name} = {end - old:g}", color=color)
    ax.axhline(0, color=FAINT)
    ax.set(xlim=padded(np.array([old, target]), 0.15), ylim=(-0.9, 1.35))
    ax.set_axis_off()
    return figure, f"The estimate moves from {old:g} to {new:g}, part of the way to {target:g}."


@still
def trade_off(
    learned: Mapping[float, Array], scores: Mapping[float, Array], alt: str
) -> tuple[Figure, str]:
    """For each ε: which mice learned a route to the cheese, and each one's score by episode."""
    figure, (left, right) = new_figure(2, height=3.1)
    left.plot(list(learned), [100 * np.mean(each) for each in learned.values()], "o-", color=BLUE)
    left.set(title="What they learn", ylabel="route leads to the cheese (%)", ylim=(-5, 105))
    late = [np.mean(np.asarray(each)[:, -50:]) for each in scores.values()]
    right.axhline(0, color=FAINT, linewidth=1)
    right.plot(list(scores), late, "o-", color=ORANGE)
    right.set(title="What they earn", ylabel="mean score, last 50 episodes")
    for ax in (left, right):
        ax.set_xlabel("ε, the probability of a random action")
    return figure, alt


def draw_cart(ax: Axes, x: float, angle: float, color: str = BLUE) -> Array:
    """A cart at x with its pole, a meter long, at this angle in radians. Gives the pole's tip."""
    hinge = np.array([x, 0.26])
    tip = hinge + (np.sin(angle), np.cos(angle))
    body = _CORNERS * (0.5, 0.2) + (x, 0.16)
    ax.add_collection(PolyCollection([body], color=INK), False)
    dots(ax, [x - 0.15, x + 0.15], [0.05, 0.05], GRAY, markersize=9)
    links(ax, [hinge], [tip], color=color, linewidth=5, solid_capstyle="round")
    return tip


def draw_track(ax: Axes) -> None:
    ax.plot([-TRACK, -TRACK, TRACK, TRACK], [0.15, 0, 0, 0.15], color=GRAY)
    ax.set(xlim=(-TRACK - 0.7, TRACK + 0.7), ylim=(-0.05, 1.35), aspect="equal")
    ax.set_axis_off()


@still
def cart(alt: str) -> tuple[Figure, str]:
    """The four numbers of the state, and the two actions."""
    figure, (ax,) = new_figure(height=2.4)
    draw_track(ax)
    x, tip = 0.9, draw_cart(ax, 0.9, 0.2)
    links(ax, [(0, -0.3), (x, 0.26)], [(0, 0.1), (x, 1.3)], color=GRAY, linewidth=1, linestyle=":")
    for start, end, text, (across, up), color in (
        ((0, -0.15), (x, -0.15), "position, and its speed", (x + 0.95, -0.2), INK),
        ((x, 1.36), (tip[0] + 0.06, 1.36), "angle, and its speed", (x + 0.3, 1.52), INK),
        ((x - 0.3, 0.2), (x - 0.8, 0.2), "0: push left", (x - 0.8, 0.38), GREEN),
        ((x + 0.3, 0.2), (x + 0.8, 0.2), "1: push right", (x + 0.85, 0.38), GREEN),
    ):
        ax.annotate("", end, start, arrowprops={"arrowstyle": "->", "color": color})
        ax.text(across, up, text, ha="center", color=color)
    ax.set(xlim=(-2.6, 2.9), ylim=(-0.35, 1.7))
    return figure, alt


@still
def learning_loop(alt: str) -> tuple[Figure, str]:
    """How the moves, the targets and the weights travel in the training of a Q-network."""
    figure, (ax,) = new_figure(height=2.7)
    figure.set_figwidth(8)
    boxes = {
        "the cart": (0, 1, GRAY),
        "Q-network": (2, 1, BLUE),
        "replay buffer": (0, 0, GRAY),
        "targets Y": (2, 0, GREEN),
        "target network": (4, 0.5, ORANGE),
    }
    drawn = {}
    for name, (x, y, color) in boxes.items():
        box = {"boxstyle": "round,pad=0.6", "facecolor": "white", "edgecolor": color, "lw": 2}
        drawn[name] = ax.text(x, y, name, ha="center", va="center", bbox=box).get_bbox_patch()
    for start, end, text, (across, up) in (
        ("Q-network", "the cart", "ε-greedy action", (0.95, 1.1)),
        ("the cart", "replay buffer", "s, a, r, s′", (-0.3, 0.5)),
        ("replay buffer", "targets Y", "a random mini-batch", (1, 0.1)),
        ("targets Y", "Q-network", "one step\nof Adam", (1.7, 0.5)),
        ("Q-network", "target network", "soft update", (3.1, 0.9)),
        ("target network", "targets Y", "the value of s′", (3.1, 0.08)),
    ):
        look = {"arrowstyle": "-|>", "color": INK, "patchA": drawn[start], "patchB": drawn[end]}
        ax.annotate("", boxes[end][:2], boxes[start][:2], arrowprops=look)
        ax.text(across, up, text, ha="center", va="center", color=GRAY)
    ax.set(xlim=(-0.7, 4.7), ylim=(-0.25, 1.25))
    ax.set_axis_off()
    return figure, alt


@still
def seeds(
    every: int, validation: Mapping[int, Array], test: Mapping[int, Array], alt: str
) -> tuple[Figure, str]:
    """Each seed's checkpoints, `every` so many moves, and the test episodes of its best one."""
    figure, (during, after) = new_figure((3, 2), height=3.4)
    for place, (seed, means) in enumerate(validation.items()):
        color, moves = COLORS[place % len(COLORS)], every * np.arange(len(means))
        during.plot(moves, means, color=color, linewidth=1.4, label=literal(f"seed {seed}"))
        size = np.linspace(14, 6, len(validation))[place]  # two seeds can choose the same point
        dots(during, moves[np.argmax(means)], np.max(means), color, markersize=size, clip_on=False)
        across = place + np.linspace(-0.3, 0.3, len(test[seed]))
        dots(after, across, test[seed], color, markersize=3)
    during.set(xlabel="moves of training", ylabel="mean score in validation", ylim=(0, 520))
    after.set(xlabel="seed", ylabel="score of each test episode", ylim=(0, 520))
    after.set_xticks(range(len(test)), map(str, test))
    key(figure)
    return figure, alt
