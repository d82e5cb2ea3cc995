"""Reading a stochastic descent from its windowed cost."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.week10.losses import costs_at, minimum
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import large_scale
from coursekit.models.types import Array
from coursekit.plots.parts import exact, key, log_axis, number
from coursekit.plots.style import BLUE, GRAY, RED, styled

_ALPHAS = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5)
_DECAYS = (0, 10_000, 3000, 1000, 300, 100)
_WINDOWS = (100, 200, 500, 1000, 2000, 5000)


def _schedule(alpha: float, c2: float, t: Array) -> Array:
    return alpha / (1 + t / c2) if c2 else np.full(len(t), alpha)


def _epochs(X: Array, y: Array) -> dict[tuple[float, int], tuple[Array, float]]:
    """For each starting α and c₂, the cost before every update, and J at the end."""
    runs = list(product(_ALPHAS, _DECAYS))
    schedules = np.column_stack([_schedule(*run, np.arange(len(y))) for run in runs])
    Theta, before = large_scale.stochastic_race(X, y, schedules)
    before = before.astype(np.float32, order="C")  # the lab keeps these, so halve their size
    return dict(zip(runs, zip(before, costs_at(Theta, X, y), strict=True), strict=True))


def _frame(curve: Axes, rate: Axes, m: int, lowest: float) -> None:
    curve.axhline(lowest, color=GRAY, linestyle="--", linewidth=1, label="lowest possible J")
    curve.plot([], [], color=BLUE, label="average loss in each window")
    curve.set(xlim=(0, m), ylim=(lowest - 0.16, 0.85), xlabel="examples read", ylabel="log loss")
    log_axis(rate.yaxis)
    rate.set(xlim=(0, m), ylim=(1e-7, 1), xlabel="step t", ylabel="α (log scale)")
    rate.set_xticks([0, m // 2, m])
    rate.set_yticks([1e-6, 1e-4, 0.01, 1], ["0.000001", "0.0001", "0.01", "1"])


@styled
def monitoring(X: ArrayLike, y: ArrayLike, windowed_cost: Function | None = None) -> Lab:
    """Watch one stochastic epoch through its windowed cost. X is scaled, and has its ones."""
    design = inputs.matrix("X", X)
    target, m = inputs.labels("y", y, design), len(design)
    if not 1000 <= m <= 200_000:
        raise CourseError(f"This lab takes 1,000 to 200,000 examples, but X has {m:,}.")
    if np.any(design[:, 0] != 1):
        raise CourseError("The first column of X must be all ones; use features.add_ones.")
    (_, lowest), epochs = minimum(design, target), _epochs(design, target)
    lab = Lab(
        "The loss before each update, averaged over windows, and the learning rate at each step.",
        panels=(5, 2),
        code=lab_code(windowed_cost=windowed_cost),
    )
    curve, rate = lab.axes
    _frame(curve, rate, m, lowest)
    key(lab.figure)
    t = np.append(0, np.geomspace(1, m, 80))
    windows = [window for window in _WINDOWS if window <= m // 2]

    @lab.draws(
        window=Slider("window", windows, start=windows[-2], readout="{:,}".format),
        alpha=Slider("starting α", _ALPHAS, start=0.001),
        c2=Slider("decay", _DECAYS, readout=lambda c2: f"c₂ {c2}" if c2 else "none"),
    )
    def draw(window: int, alpha: float, c2: int, code: Code) -> Reading:
        (before, final), rates = epochs[alpha, c2], _schedule(alpha, c2, t)
        averages = code.windowed_cost(before.astype(float), window)
        middles = (np.arange(len(averages)) + 0.5) * window
        curve.plot(middles, averages, color=BLUE, linewidth=0.8 if window < 500 else 2)
        rate.plot(t, rates, color=RED)
        change = f"falls from {exact(alpha)} to about {number(rates[-1], digits=2)}"
        measured = f"The last window averages {number(averages[-1], 3)}."
        above = np.count_nonzero(averages > curve.get_ylim()[1])
        return Reading(
            f"α {change if c2 else f'stays at {exact(alpha)}'}. {measured} Over all the examples, "
            f"the last θ has J = {final:.3f}, and the lowest possible is {lowest:.3f}."
            + (f" Windows above the top of the picture: {above}." if above else ""),
            measured=measured,
            averages=averages,
            excess=final - lowest,
        )

    return lab
