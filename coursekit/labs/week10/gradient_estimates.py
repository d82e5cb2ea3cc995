"""How well a few examples know the way downhill."""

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


def _draw_exact_step(ax: Axes, downhill: Array, reach: float, m: int) -> None:
    ax.set(xlim=(-reach, reach), ylim=(-reach, reach))
    ax.set(xlabel="step in θ₀, for α = 1", ylabel="step in θ₁")
    grid = Grid(ax, 2)
    grid.shade(-grid.points @ downhill, GRAY)
    ax.fill([], [], color=GRAY, alpha=0.18, linewidth=0, label="uphill")
    dots(ax, [], [], ORANGE, label="one poll's step")
    (line,) = ax.plot([0, downhill[0]], [0, downhill[1]], color=INK, label=f"asking all {m:,}")
    on_top(line, dots(ax, downhill[0], downhill[1], INK, markersize=6, zorder=3))


@styled
def poll(x: ArrayLike, y: ArrayLike) -> Lab:
    """The way downhill from θ = 0, on one feature, according to random samples of the examples."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target, m = inputs.labels("y", y, feature), len(feature)
    X = add_ones(scale_features(feature[:, None])[0])
    opinions = (target - logistic.sigmoid(0))[:, None] * X
    downhill, rng = opinions.mean(axis=0), np.random.default_rng(0)
    sizes, polls = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000), 300
    answers = {size: opinions[rng.integers(m, size=(size, polls))].mean(axis=0) for size in sizes}
    misses = {size: np.sqrt(np.sum((answers[size] - downhill) ** 2) / polls) for size in sizes}

    lab = Lab(
        "The steps that random samples recommend, around the true one, and how far off they are.",
        panels=2,
    )
    plane, errors = lab.axes
    _draw_exact_step(plane, downhill, 1.1 * np.abs(answers[1]).max(), m)
    log_axis(errors.xaxis)
    errors.set(xlim=(0.7, 1400), ylim=(0, 1.1 * misses[1]), xlabel="voters in a poll (log scale)")
    errors.set_ylabel("typical distance from the exact step")
    key(lab.figure)

    @lab.draws(voters=Slider("voters", sizes, start=sizes[-1], readout="{:,}".format))
    def draw(voters: int) -> Reading:
        dots(plane, answers[voters][:, 0], answers[voters][:, 1], ORANGE, alpha=0.5, zorder=1)
        passed = sizes[sizes.index(voters) :]
        errors.plot(passed, [misses[size] for size in passed], color=GRAY)
        dots(errors, voters, misses[voters], ORANGE, markersize=10)
        uphill = np.mean(answers[voters] @ downhill < 0)
        return Reading(
            f"Of {polls} polls, {uphill:.0%} point uphill. A typical one is off by "
            f"{misses[voters]:.3f}, and the exact step is {np.linalg.norm(downhill):.3f} long.",
            uphill=uphill,
            miss=misses[voters],
            average=answers[voters].mean(axis=0),
        )

    return lab
