"""One yes-or-no question, chosen by hand."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import CLASSES
from coursekit.labs.week13.examples import labeled
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.live.controls import Control
from coursekit.models import tree
from coursekit.models.types import Array
from coursekit.plots.parts import (
    class_dots,
    dots,
    exact,
    literal,
    number,
)
from coursekit.plots.style import GREEN, INK, styled
from coursekit.plots.week13 import short_threshold

_PLACES = range(0, 101, 2)  # percent of the way along a feature's range


def _gains(x: Array, y: Array, code: Code) -> tuple[list[float], Array]:
    """The threshold at each place, and its information gain."""
    shares = np.array(_PLACES) / 100 + 1e-9  # so that rounding never drops an example on the line
    cuts = [short_threshold(t, x) for t in x.min() + np.ptp(x) * shares]
    return cuts, np.array([code.information_gain(y, x <= t) for t in cuts])


def _frame(data: Axes, curve: Axes, X: Array, y: Array, names: Sequence[str]) -> None:
    # Both axes run along the feature's range, so that another feature needs no new background.
    data.set(xlim=(-6, 106), ylim=(-0.5, 1.5))
    data.set_xticks([0, 100], ["", ""])
    data.set_yticks([0, 1], list(map(literal, names)), rotation=90, va="center")
    highest = tree.best_split(X, y, "entropy")[2]
    curve.set(ylim=(-0.005, 1.15 * highest + 0.01), ylabel="information gain (bits)")
    curve.set(xlim=(-6, 106), xlabel="threshold (% along)")


def _name_feature(ax: Axes, feature: str, x: Array) -> None:
    below: dict[str, Any] = {"transform": ax.get_xaxis_transform(), "ha": "center", "va": "top"}
    ax.text(0, -0.035, number(x.min()), **below)
    ax.text(100, -0.035, number(x.max()), **below)
    ax.text(50, -0.11, literal(feature), **below)


def _branch(y: Array, code: Code) -> str:
    if not len(y):
        return "none"
    return f"{len(y)} with entropy {number(code.binary_entropy(y.mean()), 2)}"


@styled
def split(
    X: ArrayLike,
    y: ArrayLike,
    labels: Sequence[str],
    binary_entropy: Function | None = None,
    information_gain: Function | None = None,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Choose one question by hand. `labels` names the columns of X."""
    table, target = labeled(X, y)
    inputs.varying("X", table)
    if not len(set(labels)) == len(labels) == table.shape[1]:
        raise CourseError(f"labels must give {table.shape[1]} different names, one per column.")
    columns = dict(zip(labels, table.T, strict=True))
    choice = lab_code(binary_entropy=binary_entropy, information_gain=information_gain)
    lab = Lab(
        "Examples cut by a threshold, and the gain of every threshold.",
        panels=2,
        height=3.5,
        code=choice,
    )
    data, curve = lab.axes
    _frame(data, curve, table, target, names)
    heights = target + np.random.default_rng(0).uniform(-0.3, 0.3, len(target))

    @cache
    def gains(feature: str, code: Code) -> tuple[list[float], Array]:
        return _gains(columns[feature], target, code)

    for label in labels:
        gains(label, choice.trusted)
    menu: dict[str, Control] = {"feature": Choice("feature", labels)} if len(labels) > 1 else {}

    @lab.draws(**menu, threshold=Slider("threshold", _PLACES, 50, readout="{}% along".format))
    def draw(threshold: int, code: Code, feature: str = labels[0]) -> Reading:
        x, (cuts, gain), notch = columns[feature], gains(feature, code), _PLACES.index(threshold)
        _name_feature(data, feature, x)
        along, left = 100 * (x - x.min()) / np.ptp(x), x <= cuts[notch]
        class_dots(data, np.column_stack([along, heights]), target, names, markersize=4)
        data.plot([threshold] * 2, [-0.5, 1.5], color=INK)
        curve.plot(_PLACES, gain, color=GREEN)
        dots(curve, threshold, gain[notch], INK, markersize=8)
        yes, no = _branch(target[left], code), _branch(target[~left], code)
        measured = f"Yes: {yes}. No: {no}. The gain is {number(gain[notch], 3)} bits."
        return Reading(
            f"Is {feature} ≤ {exact(cuts[notch])}? {measured}",
            measured=measured,
            gain=gain[notch],
            threshold=cuts[notch],
        )

    return lab
