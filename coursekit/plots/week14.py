"""Pictures of the two towers, and of what a score means in each group."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models import fairness
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, links, literal, sticks
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, INK, MARKERS, ORANGE, new_figure

_SLICES = 5


def _tower(ax: Axes, center: float, color: str, inputs: str, name: str, vector: Array) -> None:
    """A small network that runs upward, with its output written in its top units."""
    layers = [
        np.column_stack([center + 0.55 * (np.arange(size) - (size - 1) / 2), np.full(size, level)])
        for level, size in enumerate((5, 4, len(vector)))
    ]
    for below, above in zip(layers, layers[1:], strict=False):
        ends = np.repeat(below, len(above), axis=0), np.tile(above, (len(below), 1))
        links(ax, *ends, color=FAINT, linewidth=0.8)
    for layer in layers[:-1]:
        dots(ax, layer[:, 0], layer[:, 1], color, markersize=13)
    box = {"facecolor": "white", "edgecolor": color, "boxstyle": "round", "linewidth": 1.5}
    for (x, y), value in zip(layers[-1], vector, strict=True):
        ax.text(x, y, f"{value:.1f}".replace("-", "−"), ha="center", va="center", bbox=box, size=9)
    ax.text(center, -0.3, inputs, ha="center", va="top")
    ax.text(center + np.sign(center) * 0.7, 2, name, ha="center", va="center", size=13)
    ax.annotate("", (center / 4, 2.9), (center, 2.25), arrowprops={"arrowstyle": "->"})


@still
def two_towers(v_user: Array, v_film: Array, alt: str) -> tuple[Figure, str]:
    """Two networks side by side, and the dot product of their outputs."""
    figure, (ax,) = new_figure(height=3.8)
    _tower(ax, -1.6, BLUE, "a user's features:\ngenerosity, tastes", "$v_u$", v_user)
    _tower(ax, 1.6, ORANGE, "a film's features:\nyear, genres", "$v_f$", v_film)
    total = f"multiply entry by entry, and add: {v_user @ v_film:.1f}"
    ax.text(0, 3.15, total, ha="center", va="center", bbox={"facecolor": "white", "edgecolor": INK})
    for level, layer in ((1, "hidden\nlayer"), (2, "output")):
        ax.text(0, level, layer, ha="center", va="center", color=GRAY)
    ax.set(xlim=(-3, 3), ylim=(-0.95, 3.45))
    ax.set_axis_off()
    return figure, alt


@still
def calibration(
    h: Array, y: Array, groups: Array, names: Sequence[str], alt: str
) -> tuple[Figure, str]:
    """For two groups: how often each score comes true, and what scores those with y = 1 get."""
    figure, (truth, spread) = new_figure(2, height=3.6)
    truth.plot([0, 1], [0, 1], ":", color=GRAY, linewidth=1.2, label="perfectly calibrated")
    for k, name in enumerate(names):
        own = groups == k
        said, happened, people = fairness.calibration(h[own], y[own], _SLICES)
        luck = 2 * np.sqrt(said * (1 - said) / people)
        sticks(truth, said, happened - luck, happened + luck, color=COLORS[k], linewidth=1)
        dots(truth, said, happened, COLORS[k], MARKERS[k], markersize=7, label=literal(name))
        counts, edges = np.histogram(h[own & (y == 1)], _SLICES, (0, 1))
        spread.bar(edges[:-1] + 0.06 + 0.08 * k, counts / counts.sum(), 0.08, color=COLORS[k])
    truth.set(xlabel="score h", ylabel="share who are high earners", title="What a score means")
    spread.set(xlabel="score h", ylabel="share of the group's high earners", xlim=(0, 1))
    spread.set_title("What scores the high earners get")
    key(figure)
    return figure, alt
