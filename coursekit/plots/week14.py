"""Pictures of shrinkage, two towers, retrieval, an audit and calibration."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models import fairness, towers
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, links, literal, log_axis, padded, sticks
from coursekit.plots.style import (
    BLUE,
    COLORS,
    FAINT,
    GRAY,
    GREEN,
    INK,
    MARKERS,
    ORANGE,
    SKY,
    new_figure,
)

_SLICES = 5


@still
def shrinkage(Y: Array, R: Array, in_genre: Array) -> tuple[Figure, str]:
    """Each user's taste for one genre against their number of ratings, plain and with shrinkage."""
    counts = R.T @ in_genre
    shrunk = towers.describe_users(Y, R, in_genre[:, None])[counts > 0, 1]
    counts = counts[counts > 0]
    plain = shrunk * (counts + 20) / counts
    figure, axes = new_figure(2, height=3.4)
    titles = ("Plain average: sum / count", "Shrinkage: sum / (count + 20)")
    notes = ("few ratings: extreme by chance", "few ratings: near 0")
    for ax, tastes, title, note in zip(axes, (plain, shrunk), titles, notes, strict=True):
        ax.axhline(0, color=FAINT, linewidth=1)
        dots(ax, counts, tastes, BLUE, markersize=3.5, alpha=0.6)
        log_axis(ax.xaxis)
        ax.set(ylim=padded(plain), xlabel="the user's ratings in the genre (log scale)")
        ax.set(ylabel="taste (stars)", title=title)
        lowest = np.argmin(np.where(counts <= 2, tastes, np.inf))
        point = counts[lowest], tastes[lowest]
        ax.annotate(note, point, (4, 0.85 * plain.min()), arrowprops={"arrowstyle": "->"})
    return figure, "Plain averages of few ratings are far from 0. Shrinkage moves them close to 0."


@still
def two_steps() -> tuple[Figure, str]:
    """The catalog, the candidates and the final list, as three boxes that get smaller."""
    figure, (ax,) = new_figure(height=2.1)
    boxes = {"the catalog:\nmillions": 2, "candidates:\nhundreds": 1.2, "the list:\nten": 0.7}
    for place, (name, height) in enumerate(boxes.items()):
        ax.bar(2.2 * place, height, 1.1, -height / 2, color=SKY, alpha=0.35)
        ax.text(2.2 * place, 0, name, ha="center", va="center")
    for x, name, how in (
        (1.1, "retrieval", "look up\nstored lists"),
        (3.3, "ranking", "score\nand sort"),
    ):
        ax.annotate("", (x + 0.5, 0), (x - 0.5, 0), arrowprops={"arrowstyle": "->"})
        ax.text(x, 0.12, name, ha="center", weight="bold")
        ax.text(x, -0.12, how, ha="center", va="top", color=GRAY)
    ax.set(xlim=(-0.6, 5), ylim=(-1.05, 1.05))
    ax.set_axis_off()
    return figure, "Retrieval cuts millions of films to hundreds, and ranking cuts those to ten."


@still
def people(groups: Mapping[str, tuple[int, int, int, int]]) -> tuple[Figure, str]:
    """A row of people for each group, from its counts: TP, FN, FP and TN."""
    figure, (ax,) = new_figure(height=0.7 + 0.95 * len(groups))
    said = []
    for row, (name, (tp, fn, fp, tn)) in enumerate(groups.items()):
        qualifies = np.repeat([False, True, False], [fp, tp + fn, tn])
        for kind, color, marker, label in (
            (True, GREEN, "o", "qualifies (y = 1)"),
            (False, GRAY, "X", "does not (y = 0)"),
        ):
            places = np.flatnonzero(qualifies == kind)
            dots(ax, places, np.full(len(places), -row), color, marker, markersize=12, label=label)
        ax.bar((tp + fp - 1) / 2, 0.42, tp + fp, -row - 0.21, fill=False, ec=INK, label="selected")
        said.append(
            f"Group {name}: {tp + fn} of {len(qualifies)} qualify, and {tp + fp} are selected."
        )
        ax.text(-0.5, 0.3 - row, literal(said[-1]))
    ax.set_ylim(0.65 - len(groups), 0.6)
    ax.set_axis_off()
    key(figure)
    return figure, " ".join(said)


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
    _tower(ax, -1.6, BLUE, "a user's features:\nuser bias, tastes", "$v_u$", v_user)
    _tower(ax, 1.6, ORANGE, "a film's features:\nyear, genres", "$v_f$", v_film)
    total = f"dot product: {v_user @ v_film:.1f}"
    ax.text(0, 3.15, total, ha="center", va="center", bbox={"facecolor": "white", "edgecolor": INK})
    for level, layer in ((1, "hidden\nlayer"), (2, "embeddings")):
        ax.text(0, level, layer, ha="center", va="center", color=GRAY)
    ax.set(xlim=(-3, 3), ylim=(-0.95, 3.45))
    ax.set_axis_off()
    return figure, alt


@still
def calibration(
    h: Array, y: Array, groups: Array, names: Sequence[str], alt: str
) -> tuple[Figure, str]:
    """For two groups: the share with y = 1 at each score, and what scores those with y = 1 get."""
    figure, (truth, spread) = new_figure(2, height=3.6)
    truth.plot([0, 1], [0, 1], ":", color=GRAY, linewidth=1.2, label="perfectly calibrated")
    for k, name in enumerate(names):
        own = groups == k
        said, happened, sizes = fairness.calibration(h[own], y[own], _SLICES)
        margin = 2 * np.sqrt(said * (1 - said) / sizes)
        sticks(truth, said, happened - margin, happened + margin, color=COLORS[k], linewidth=1)
        dots(truth, said, happened, COLORS[k], MARKERS[k], markersize=7, label=literal(name))
        counts, edges = np.histogram(h[own & (y == 1)], 4, (0, 1))
        spread.bar(edges[:-1] + 0.08 + 0.09 * k, counts / counts.sum(), 0.09, color=COLORS[k])
    truth.set(xlabel="score h", ylabel="share who qualify", title="Calibration")
    spread.set(xlabel="score h", ylabel="share of those who qualify", xlim=(0, 1))
    spread.axvline(0.5, color=INK, linestyle="--", linewidth=1, label="threshold")
    spread.set_title("Scores of the people who qualify")
    key(figure)
    return figure, alt
