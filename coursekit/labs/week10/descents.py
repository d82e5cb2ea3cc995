"""Batch, mini-batch and stochastic descent, side by side."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.week10.losses import costs_at, minimum
from coursekit.live import Lab, Reading, Slider, on_top, progress_bar
from coursekit.live.code import Code
from coursekit.models import large_scale, logistic
from coursekit.models.features import add_ones, scale_features
from coursekit.models.optimize import gradient_descent
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, log_axis, number, padded
from coursekit.plots.style import BLUE, FAINT, INK, ORANGE, RED, styled

_EPOCHS = 3
_DESCENTS = {"stochastic": (ORANGE, 0.8), "mini-batch": (BLUE, 1.4), "batch": (INK, 2.0)}
_ALPHAS, _SIZES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3), (5, 10, 20, 50, 100)


class _Descents:
    """The three descents from one start. Each gives its path, and J's excess at each of `read`."""

    def __init__(self, X: Array, y: Array) -> None:
        self.X, self.y, self.start = X, y, np.array([2.0, -2.0])
        self.best, self.lowest = minimum(X, y)
        self.read = np.linspace(0, _EPOCHS * len(y), 20 * _EPOCHS + 1).round()
        self.batches = cache(self._batches)

    def _batches(self, b: int, code: Code) -> list[large_scale.Examples]:
        shuffles = (np.random.default_rng(epoch) for epoch in range(_EPOCHS))
        return [batch for rng in shuffles for batch in code.mini_batches(self.X, self.y, b, rng)]

    def in_batches(self, b: int, alpha: float, code: Code) -> tuple[Array, Array]:
        batches = self.batches(b, code)
        if b == len(self.y):
            path = gradient_descent(logistic.gradient, self.start, self.X, self.y, alpha, _EPOCHS)
        else:
            path = large_scale.mini_batch_epoch(self.start, batches, alpha)
        return self._summary(path, [len(labels) for _, labels in batches])

    def one_by_one(self, alpha: float, code: Code) -> tuple[Array, Array]:
        X, y = (np.concatenate(part) for part in zip(*self.batches(len(self.y), code), strict=True))
        return self._summary(code.stochastic_epoch(self.start, X, y, alpha), [1] * len(y))

    def _summary(self, path: Array, batch_sizes: list[int]) -> tuple[Array, Array]:
        steps_done = np.searchsorted(np.cumsum(batch_sizes), self.read, side="right")
        shown = np.unique(np.geomspace(1, len(path), 180).round().astype(int)) - 1  # for speed
        return path[shown], costs_at(path[steps_done], self.X, self.y) - self.lowest


def _draw_bowl(ax: Axes, descents: _Descents) -> None:
    xlim, ylim = (padded(ends, 0.4) for ends in np.column_stack([descents.start, descents.best]))
    T0, T1 = np.meshgrid(np.linspace(*xlim, 32), np.linspace(*ylim, 32))
    heights = costs_at(np.column_stack([T0.ravel(), T1.ravel()]), descents.X, descents.y)
    levels = descents.lowest + 0.02 * np.arange(1, 11) ** 2
    ax.contour(T0, T1, heights.reshape(T0.shape), levels, colors=FAINT, linewidths=1)
    ax.set(xlim=xlim, ylim=ylim, xlabel="θ₀", ylabel="θ₁")
    x, y = descents.best
    on_top(dots(ax, x, y, RED, "*", markersize=11, label="minimum", zorder=3))


def _frame_costs(ax: Axes, examples: float) -> None:
    log_axis(ax.yaxis)
    ax.set(xlim=(0, 1.02 * examples), ylim=(7e-5, 5), xlabel="examples read")
    ax.set_ylabel("J above its minimum (log scale)")
    for name, (color, width) in _DESCENTS.items():
        ax.plot([], [], color=color, linewidth=width + 0.5, label=name)


@styled
def three_descents(
    x: ArrayLike,
    y: ArrayLike,
    stochastic_epoch: Function | None = None,
    mini_batches: Function | None = None,
) -> Lab:
    """Give batch, mini-batch and stochastic descent three epochs each, on one feature."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target, m = inputs.labels("y", y, feature), len(feature)
    if not 200 <= m <= 10_000:
        raise CourseError(f"This lab takes 200 to 10,000 examples, but x has {m:,}.")
    descents = _Descents(add_ones(scale_features(feature[:, None])[0]), target)
    one_by_one, in_batches = cache(descents.one_by_one), cache(descents.in_batches)
    choice = lab_code(stochastic_epoch=stochastic_epoch, mini_batches=mini_batches)
    for alpha in progress_bar(_ALPHAS, "Descending"):
        one_by_one(alpha, choice.trusted)
        for b in (*_SIZES, m):
            in_batches(b, alpha, choice.trusted)

    lab = Lab(
        "The paths of three kinds of descent, and their costs against the examples read.",
        panels=2,
        code=choice,
    )
    plane, costs = lab.axes
    _draw_bowl(plane, descents)
    _frame_costs(costs, descents.read[-1])
    key(lab.figure)

    @lab.draws(alpha=Slider("α", _ALPHAS, start=0.03), b=Slider("batch size b", _SIZES, start=10))
    def draw(alpha: float, b: int, code: Code) -> Reading:
        runs = one_by_one(alpha, code), in_batches(b, alpha, code), in_batches(m, alpha, code)
        for (path, excess), (color, width) in zip(runs, _DESCENTS.values(), strict=True):
            is_batch = color == INK
            plane.plot(*path.T, "o-" if is_batch else "-", color=color, lw=width, markersize=4)
            style = "steps-post" if is_batch else "default"
            costs.plot(
                descents.read, np.maximum(excess, 1e-4), color=color, lw=width + 0.5, ds=style
            )
        stochastic, mini, batch = (number(excess[-1], 4) for _, excess in runs)
        measured = (
            f"J ends {stochastic} above its minimum after {_EPOCHS * m:,} stochastic steps, "
            f"{mini} above after {len(descents.batches(b, code)):,} mini-batch steps, "
            f"and {batch} above after {_EPOCHS} batch steps."
        )
        return Reading(
            measured, measured=measured, stochastic=runs[0][1], mini=runs[1][1], batch=runs[2][1]
        )

    return lab
