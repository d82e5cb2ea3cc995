"""A computation graph in whole numbers: values flow forward, and slopes flow back."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from coursekit.live import Lab, Reading, Slider
from coursekit.plots.parts import dots, key, number
from coursekit.plots.style import BLUE, GRAY, RED, styled


class _Arrow(NamedTuple):
    """One small operation and its slope. A box adds up what its arrows bring."""

    start: str
    end: str
    label: str
    apply: Callable[[float], float]
    slope: Callable[[float], float]


_ARROWS = (
    _Arrow("weight", "hidden", "times 2", lambda u: 2 * u, lambda u: 2),
    _Arrow("hidden", "upper", "times 5", lambda u: 5 * u, lambda u: 5),
    _Arrow("hidden", "lower", "times −1", lambda u: -u, lambda u: -1),
    _Arrow("upper", "output", "add", lambda u: u, lambda u: 1),
    _Arrow("lower", "output", "add", lambda u: u, lambda u: 1),
    _Arrow("output", "error", "minus 2", lambda u: u - 2, lambda u: 1),
    _Arrow("error", "loss", "square", lambda u: u**2, lambda u: 2 * u),
)
_PLACES = {
    "weight": (0, 0),
    "hidden": (1, 0),
    "upper": (2, 1),
    "lower": (2, -1),
    "output": (3, 0),
    "error": (4, 0),
    "loss": (5, 0),
}
_TURN, _NUDGE = 5, 1e-4  # the step that reaches the loss, after which the slopes start back


def _forward(weight: float) -> dict[str, float]:
    values = dict.fromkeys(_PLACES, 0.0) | {"weight": weight}
    for arrow in _ARROWS:
        values[arrow.end] += arrow.apply(values[arrow.start])
    return values


def _backward(values: dict[str, float]) -> dict[str, float]:
    slopes = dict.fromkeys(_PLACES, 0.0) | {"loss": 1.0}
    for arrow in reversed(_ARROWS):
        slopes[arrow.start] += arrow.slope(values[arrow.start]) * slopes[arrow.end]
    return slopes


def _factor(value: float) -> str:
    return f"({number(value)})" if value < 0 else number(value)


def _caption(step: int, values: dict[str, float], slopes: dict[str, float], moved: float) -> str:
    value = {name: number(amount) for name, amount in values.items()}
    slope = {name: number(amount) for name, amount in slopes.items()}
    return (
        f"The weight is {value['weight']}. Nothing else has been worked out yet.",
        f"Forward: the hidden number is twice the weight, or {value['hidden']}.",
        f"Forward: it is used twice, to make {value['upper']} and {value['lower']}.",
        f"Forward: those two add up to the output, {value['output']}.",
        f"Forward: the output should be 2, so the error is {value['error']}.",
        f"Forward: the loss is the error squared, {value['loss']}. Now we turn around.",
        "Back: the loss follows itself one for one. Squaring multiplies a nudge by twice the "
        f"number squared, so the error's slope is 2 × {_factor(values['error'])} "
        f"= {slope['error']}.",
        "Back: taking away 2 leaves a nudge as it is, so the output's slope is "
        f"{slope['output']} too.",
        "Back: a nudge to either part of a sum moves the sum just as far, so both parts get "
        f"{slope['upper']}.",
        f"Back: the hidden number has two routes, and collects from both: "
        f"5 × {_factor(slopes['upper'])} + (−1) × {_factor(slopes['lower'])} = {slope['hidden']}.",
        f"Back: the weight's slope is 2 × {_factor(slopes['hidden'])} = {slope['weight']}. Really "
        f"raising the weight by {_NUDGE:g} changes the loss by {number(moved, 4)}.",
    )[step]


def _draw_arrow(ax: Axes, start: str, end: str, color: str, **style: Any) -> None:
    shape: dict[str, Any] = {
        "arrowstyle": "-|>",
        "mutation_scale": 13,
        "shrinkA": 32,
        "shrinkB": 32,
    }
    ax.add_artist(FancyArrowPatch(_PLACES[start], _PLACES[end], color=color, **shape, **style))


def _write_beside(ax: Axes, arrow: _Arrow, side: int, text: str, color: str) -> None:
    """Above the middle of an arrow for side 1, and below it for side −1."""
    start, end = np.array(_PLACES[arrow.start]), np.array(_PLACES[arrow.end])
    x, y = (start + end) / 2 + side * np.array([0.13 * (start[1] - end[1]), 0.19])
    ax.text(x, y, text, color=color, ha="center", va="center", size=9)


def _frame_graph(ax: Axes) -> None:
    ax.set(xlim=(-0.4, 5.4), ylim=(-1.7, 1.7))
    ax.set_axis_off()
    for name, (x, y) in _PLACES.items():
        dots(ax, x, y, "#E8E8E8", "s", markersize=54)
        ax.text(x, y + (0.55 if y >= 0 else -0.55), name, ha="center", va="center")
    for arrow in _ARROWS:
        _write_beside(ax, arrow, 1, arrow.label, GRAY)
    dots(ax, [], [], BLUE, "s", markersize=8, label="in a box: its value")
    ax.plot([], [], color=RED, label="under an arrow: what it does to a nudge")


@styled
def computation_graph() -> Lab:
    """Step through a small calculation to its loss, and then back to the weight's slope."""
    lab = Lab(
        "Seven boxes joined by arrows, from a weight to a loss, with a fork in the middle. "
        "Values fill them from left to right, and then slopes from right to left.",
        height=3.6,
    )
    lab.figure.set_figwidth(9)
    (ax,) = lab.axes
    _frame_graph(ax)
    key(lab.figure)

    @lab.draws(
        step=Slider("step", range(2 * _TURN + 1), plays=True),
        weight=Slider.linear("weight", -1, 1.5, 0.25, start=1),
    )
    def draw(step: int, weight: float) -> Reading:
        values = _forward(weight)
        slopes, back_to = _backward(values), 2 * _TURN - step
        for name, (x, y) in _PLACES.items():
            if x <= step:
                ax.text(x, y, number(values[name]), color=BLUE, ha="center", size=15)
            if step > _TURN and x >= back_to:
                ax.text(
                    x, y - 0.28, f"slope {number(slopes[name])}", color=RED, ha="center", size=9
                )
        for arrow in _ARROWS:
            if _PLACES[arrow.start][0] < back_to:
                _draw_arrow(ax, arrow.start, arrow.end, GRAY)
            else:
                _draw_arrow(ax, arrow.end, arrow.start, RED, linewidth=2)
                _write_beside(ax, arrow, -1, f"× {_factor(arrow.slope(values[arrow.start]))}", RED)
        moved = _forward(weight + _NUDGE)["loss"] - values["loss"]
        return Reading(
            _caption(step, values, slopes, moved),
            values=list(values.values()),
            slopes=list(slopes.values()),
        )

    return lab
