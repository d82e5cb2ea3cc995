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
    key,
    literal,
    number,
)
from coursekit.plots.style import FAINT, GRAY, GREEN, INK, styled
from coursekit.plots.week13 import short_threshold

_PLACES = range(0, 101, 2)  # percent of the way along a feature's range


def _gains(x: Array, y: Array, code: Code) -> tuple[list[float], Array]:
    """The threshold at each place, and its information gain."""
    shares = np.array(_PLACES) / 100 + 1e-9  # so that rounding never drops an example on the line
    cuts = [short_threshold(t, x) for t in x.min() + np.ptp(x) * shares]
    return cuts, np.array([code.information_gain(y, x <= t) for t in cuts])


def _frame(data: Axes, sides: Axes, curve: Axes, X: Array, y: Array, names: Sequence[str]) -> None:
    before = float(tree.binary_entropy(y.mean()))
    # Both axes run along the feature's range, so that another feature needs no new background.
    data.set(xlim=(-6, 106), ylim=(-0.5, 1.5))
    data.set_xticks([0, 100], ["", ""])
    data.set_yticks([0, 1], list(map(literal, names)), rotation=90, va="center")
    sides.axhline(before, color=INK, linestyle=":", linewidth=1.5, label="entropy before the split")
    sides.fill([], [], color=GRAY, alpha=0.6, label="left branch")
    sides.fill([], [], color=FAINT, alpha=0.6, label="right branch")
    sides.set(xlim=(0, 1), ylim=(0, 1.05), xlabel="share of the examples", ylabel="entropy (bits)")
    highest = tree.best_split(X, y, "entropy")[2]
    curve.set(ylim=(-0.005, 1.15 * highest + 0.01), ylabel="information gain (bits)")
    curve.set(xlim=(-6, 106), xlabel="threshold (% along)")


def _name_feature(ax: Axes, feature: str, x: Array) -> None:
    below: dict[str, Any] = {"transform": ax.get_xaxis_transform(), "ha": "center", "va": "top"}
    ax.text(0, -0.035, number(x.min()), **below)
    ax.text(100, -0.035, number(x.max()), **below)
    ax.text(50, -0.11, literal(feature), **below)


def _draw_branch(ax: Axes, y: Array, span: tuple[float, float], color: str, code: Code) -> str:
    """A block as tall as the branch's entropy. Gives the same in words."""
    if not len(y):
        return "none"
    H = code.binary_entropy(y.mean())
    ax.fill(np.repeat(span, 2), [0, H, H, 0], color=color, alpha=0.6, lw=0)
    return f"{len(y)} with entropy {number(H, 2)}"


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
        "Examples cut by a threshold, the entropy on each side, and the gain of every threshold.",
        panels=(4, 3, 4),
        height=3.5,
        code=choice,
    )
    data, sides, curve = lab.axes
    _frame(data, sides, curve, table, target, names)
    key(lab.figure)
    heights = target + np.random.default_rng(0).uniform(-0.3, 0.3, len(target))

    @cache
    def gains(feature: str, code: Code) -> tuple[list[float], Array]:
        return _gains(columns[feature], target, code)

    first, *_ = [gains(label, choice.trusted)[1] for label in labels]
    start = 50 if first[_PLACES.index(50)] < first.max() else 60  # never on the best cut
    menu: dict[str, Control] = {"feature": Choice("feature", labels)} if len(labels) > 1 else {}

    @lab.draws(**menu, threshold=Slider("threshold", _PLACES, start, readout="{}% along".format))
    def draw(threshold: int, code: Code, feature: str = labels[0]) -> Reading:
        x, (cuts, gain), notch = columns[feature], gains(feature, code), _PLACES.index(threshold)
        _name_feature(data, feature, x)
        along, left = 100 * (x - x.min()) / np.ptp(x), x <= cuts[notch]
        class_dots(data, np.column_stack([along, heights]), target, names, markersize=4)
        data.plot([threshold] * 2, [-0.5, 1.5], color=INK)
        shown = np.abs(np.array(_PLACES) - 50) <= abs(threshold - 50)  # the ends come last
        curve.plot(_PLACES, np.where(shown, gain, np.nan), color=GREEN)
        dots(curve, threshold, gain[notch], INK, markersize=8)
        yes = _draw_branch(sides, target[left], (0, left.mean()), GRAY, code)
        no = _draw_branch(sides, target[~left], (left.mean(), 1), FAINT, code)
        measured = f"Yes: {yes}. No: {no}. The gain is {number(gain[notch], 3)} bits."
        return Reading(
            f"Is {feature} ≤ {exact(cuts[notch])}? {measured}",
            measured=measured,
            gain=gain[notch],
            threshold=cuts[notch],
        )

    return lab
