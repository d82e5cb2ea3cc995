"""How close the gradient of a few random examples is to the exact one."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider, on_top
from coursekit.models import logistic
from coursekit.models.features import add_ones, scale_features
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, dots, key, log_axis
from coursekit.plots.style import GRAY, INK, ORANGE, styled

_SIZES, _SAMPLES = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000), 300


def _draw_exact_step(ax: Axes, downhill: Array, reach: float) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    ax.set(xlabel="step in θ₀, for α = 1", ylabel="step in θ₁")
    grid = Grid(ax, 2)
    grid.shade(-grid.points @ downhill, GRAY)
    ax.fill([], [], color=GRAY, alpha=0.18, linewidth=0, label="uphill")
    dots(ax, [], [], ORANGE, label="step from one sample")
    (line,) = ax.plot([0, downhill[0]], [0, downhill[1]], color=INK, label="exact step")
    on_top(line, dots(ax, downhill[0], downhill[1], INK, markersize=6, zorder=3))


@styled
def poll(x: ArrayLike, y: ArrayLike) -> Lab:
    """The first step from θ = 0, on one feature, as estimated from random samples of examples."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target, m = inputs.labels("y", y, feature), len(feature)
    X = add_ones(scale_features(feature[:, None])[0])
    singles = (target - logistic.sigmoid(0))[:, None] * X
    downhill, rng = singles.mean(axis=0), np.random.default_rng(0)
    steps = {b: singles[rng.integers(m, size=(b, _SAMPLES))].mean(axis=0) for b in _SIZES}
    misses = {b: np.sqrt(np.sum((steps[b] - downhill) ** 2) / _SAMPLES) for b in _SIZES}

    lab = Lab(
        "The steps from random samples, around the exact step, and their distance from it for "
        "each size of sample.",
        panels=2,
    )
    plane, errors = lab.axes
    _draw_exact_step(plane, downhill, 1.1 * np.abs(steps[1]).max())
    log_axis(errors.xaxis)
    errors.plot(_SIZES, list(misses.values()), color=GRAY)
    errors.set(xlim=(0.7, 1400), ylim=(0, 1.1 * misses[1]), xlabel="sample size b (log scale)")
    errors.set_ylabel("typical distance from the exact step")
    key(lab.figure)

    @lab.draws(b=Slider("sample size b", _SIZES, start=10, readout="{:,}".format))
    def draw(b: int) -> Reading:
        dots(plane, steps[b][:, 0], steps[b][:, 1], ORANGE, alpha=0.5, zorder=1)
        dots(errors, b, misses[b], ORANGE, markersize=10)
        uphill = np.mean(steps[b] @ downhill < 0)
        return Reading(
            f"Of {_SAMPLES} estimated steps, {uphill:.0%} point uphill. A typical one ends "
            f"{misses[b]:.3f} from the exact step, which is {np.linalg.norm(downhill):.3f} long.",
            uphill=uphill,
            miss=misses[b],
            average=steps[b].mean(axis=0),
        )

    return lab
