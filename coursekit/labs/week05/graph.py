"""A computation graph in whole numbers: values flow forward, and slopes flow back."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from coursekit.live import Lab, Reading, Slider
from coursekit.plots.parts import dots, key, number
from coursekit.plots.style import BLUE, FAINT, GRAY, RED, styled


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
_TURN, _CHANGE = 5, 1e-4  # the step that reaches the loss, after which the slopes start back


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
        f"The weight is {value['weight']}. The pale numbers are still to be computed.",
        f"Forward: hidden is twice the weight, or {value['hidden']}.",
        f"Forward: hidden is used twice, to make {value['upper']} and {value['lower']}.",
        f"Forward: those two add up to the output, {value['output']}.",
        f"Forward: the output should be 2, so the error is {value['error']}.",
        f"Forward: the loss is the error squared, {value['loss']}.",
        "Backward: the loss's own slope is 1. The local derivative of a square is twice the "
        f"number, so the slope for the error is 2 × {_factor(values['error'])} = {slope['error']}.",
        "Backward: subtracting 2 has a local derivative of 1, so the slope for the output is "
        f"{slope['output']} too.",
        "Backward: adding has a local derivative of 1, so upper and lower both get "
        f"{slope['upper']}.",
        "Backward: hidden has two paths, so we add them: "
        f"5 × {_factor(slopes['upper'])} + (−1) × {_factor(slopes['lower'])} = {slope['hidden']}.",
        f"Backward: the slope for the weight is 2 × {_factor(slopes['hidden'])} = "
        f"{slope['weight']}. Test: raising the weight by {_CHANGE:g} changes the loss by "
        f"{number(moved, 4)}.",
    )[step]


def _draw_arrow(ax: Axes, arrow: _Arrow) -> None:
    ends = _PLACES[arrow.start], _PLACES[arrow.end]
    ax.add_artist(
        FancyArrowPatch(
            *ends, color=GRAY, arrowstyle="-|>", mutation_scale=13, shrinkA=32, shrinkB=32
        )
    )


def _write_beside(ax: Axes, arrow: _Arrow, side: int, text: str, color: str) -> None:
    """Above the middle of an arrow for side 1, and below it for side −1."""
    start, end = np.array(_PLACES[arrow.start]), np.array(_PLACES[arrow.end])
    x, y = (start + end) / 2 + side * np.array([0.13 * (start[1] - end[1]), 0.19])
    ax.text(x, y, text, color=color, ha="center", va="center", size=9)


def _frame_graph(ax: Axes) -> None:
    ax.set(xlim=(-0.4, 5.4), ylim=(-1.7, 1.7))
    ax.set_axis_off()
    for name, (x, y) in _PLACES.items():
        dots(ax, x, y, "#F0F0F0", "s", markersize=54)
        ax.text(x, y + (0.55 if y >= 0 else -0.55), name, ha="center", va="center")
    for arrow in _ARROWS:
        _draw_arrow(ax, arrow)
        _write_beside(ax, arrow, 1, arrow.label, GRAY)
    dots(ax, [], [], BLUE, "s", markersize=8, label="value")
    dots(ax, [], [], RED, "s", markersize=8, label="slope of the loss")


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
        step=Slider("step", range(2 * _TURN + 1), start=2 * _TURN, plays=True),
        weight=Slider.linear("weight", -1, 1.5, 0.25, start=1),
    )
    def draw(step: int, weight: float) -> Reading:
        values = _forward(weight)
        slopes, back_to = _backward(values), 2 * _TURN - step
        for name, (x, y) in _PLACES.items():
            color = BLUE if x <= step else FAINT
            ax.text(x, y, number(values[name]), color=color, ha="center", size=15)
            color = RED if step > _TURN and x >= back_to else FAINT
            ax.text(x, y - 0.28, f"slope {number(slopes[name])}", color=color, ha="center", size=9)
        for arrow in _ARROWS:
            color = FAINT if _PLACES[arrow.start][0] < back_to else RED
            _write_beside(ax, arrow, -1, f"× {_factor(arrow.slope(values[arrow.start]))}", color)
        moved = _forward(weight + _CHANGE)["loss"] - values["loss"]
        return Reading(
            _caption(step, values, slopes, moved),
            values=list(values.values()),
            slopes=list(slopes.values()),
        )

    return lab
