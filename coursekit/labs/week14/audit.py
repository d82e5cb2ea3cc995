"""A threshold for each of two groups, and the rates that follow."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import fairness, metrics
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, literal, sticks
from coursekit.plots.style import COLORS, MARKERS, styled
from coursekit.words import listed

_BARS = ("selection rate", "TPR", "FPR", "precision")


def _draw_roc(ax: Axes, h: Array, y: Array, groups: Array, names: Sequence[str]) -> None:
    sweep = np.array([fairness.rates_by_group(h >= t, y, groups) for t in np.linspace(0, 1, 101)])
    for k, dashes in enumerate(("-", "--")):
        ax.plot(sweep[:, k, 2], sweep[:, k, 1], dashes, color=COLORS[k], linewidth=1.2)
        dots(ax, [], [], COLORS[k], MARKERS[k], markersize=9, label=literal(names[k]))
    ax.set(xlim=(-0.02, 1), ylim=(0, 1.03), xlabel="false positive rate (FPR)")
    ax.set(ylabel="true positive rate (TPR)", title="Each group's ROC curve")


def _reading(rates: Array, precision: Array, accuracy: float, names: Sequence[str]) -> Reading:
    pairs = [
        f"{rate} {one:.2f} and {other:.2f}"
        for rate, one, other in zip(_BARS, *np.column_stack([rates, precision]), strict=True)
    ]
    measured = f"For {listed(names)}: {', '.join(pairs)}."
    return Reading(
        f"{measured} Accuracy {accuracy:.3f}.",
        measured=measured,
        rates=rates,
        precision=precision,
        accuracy=accuracy,
    )


@styled
def audit(
    h: ArrayLike,
    y: ArrayLike,
    groups: ArrayLike,
    rates_by_group: Function | None = None,
    names: Sequence[str] = ("group 0", "group 1"),
) -> Lab:
    """Cut the probabilities h at a different place for each of the groups 0 and 1."""
    scores = inputs.vector("h", h)
    truth, group = inputs.labels("y", y, scores), inputs.labels("groups", groups, scores)
    if scores.min() < 0 or scores.max() > 1:
        raise CourseError("h must hold probabilities, from 0 to 1.")
    if len(names) != 2:
        raise CourseError(f"This lab compares two groups, but it was given {len(names)} names.")
    if len(np.unique(2 * group + truth)) < 4:
        raise CourseError("Each group needs examples of both classes, or its rates mean nothing.")
    first, second = map(str, names)
    lab = Lab(
        "Each group's true against false positive rate, and its four rates as bars.",
        panels=2,
        code=lab_code(rates_by_group=rates_by_group),
    )
    curves, bars = lab.axes
    _draw_roc(curves, scores, truth, group, names)
    bars.set(xlim=(-0.6, 3.6), ylim=(0, 1.03), ylabel="rate", title="At these thresholds")
    bars.set_xticks(range(len(_BARS)), _BARS)
    key(lab.figure)

    @lab.draws(
        threshold0=Slider.linear(f"threshold, {first}", 0.02, 0.98, 0.02, start=0.5),
        threshold1=Slider.linear(f"threshold, {second}", 0.02, 0.98, 0.02, start=0.5),
    )
    def draw(threshold0: float, threshold1: float, code: Code) -> Reading:
        chosen = fairness.decide(scores, group, np.array([threshold0, threshold1]))
        rates = code.rates_by_group(chosen.astype(int), truth, group)
        precision = np.zeros(2)
        for k in range(2):
            precision[k] = metrics.precision_recall(chosen[group == k], truth[group == k])[0]
            heights = np.append(rates[k], precision[k])
            dots(curves, rates[k, 2], rates[k, 1], COLORS[k], MARKERS[k], markersize=11)
            sticks(bars, np.arange(4) + 0.36 * k - 0.18, 0, heights, color=COLORS[k], lw=21)
        return _reading(rates, precision, metrics.accuracy(chosen, truth), names)

    return lab
