"""Still pictures for the math primer."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.plots.output import still
from coursekit.plots.parts import dots, log_axis, number
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, RED, SKY, new_figure

Point = tuple[float, float]


def _arrow(ax: Axes, start: Point, end: Point, color: str, gap: float = 0) -> None:
    style = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": gap, "shrinkB": gap}
    ax.annotate("", end, start, arrowprops=style | {"mutation_scale": 16})


def _write(ax: Axes, place: Point, words: str, color: str = INK, **style: Any) -> None:
    ax.text(*place, words, color=color, ha="center", va="center", **style)


def _flow_chart(
    values: dict[Point, str], slopes: dict[tuple[Point, Point], str], height: float
) -> Figure:
    figure, (ax,) = new_figure(height=height)
    ax.set(xlim=(-0.3, 2.3), ylim=(-1, 1))
    ax.set_axis_off()
    box = {"boxstyle": "round,pad=0.5", "facecolor": "white", "edgecolor": BLUE}
    for place, words in values.items():
        _write(ax, place, words, size=12, bbox=box)
    for (start, end), words in slopes.items():
        _arrow(ax, start, end, GRAY, gap=50)
        x, y = np.add(start, end) / 2
        _write(ax, (x, y + (0.3 if y >= 0 else -0.3)), words, RED, size=11)
    return figure


@still
def chain_of_steps() -> tuple[Figure, str]:
    x, u, y = (0, 0), (1, 0), (2, 0)
    values: dict[Point, str] = {x: "x = 1", u: "u = 2x + 1\n= 3", y: "y = u²\n= 9"}
    figure = _flow_chart(values, {(x, u): "slope 2", (u, y): "slope 2u = 6"}, 1.1)
    return figure, "The boxes hold the values. Each arrow is one step, with its own slope."


@still
def two_paths() -> tuple[Figure, str]:
    x, a, b, y = (0, 0), (1, 0.6), (1, -0.6), (2, 0)
    figure = _flow_chart(
        {x: "x = 1", a: "a = 2x\n= 2", b: "b = x + 3\n= 4", y: "y = ab\n= 8"},
        {(x, a): "slope 2", (a, y): "slope 4 (= b)", (x, b): "slope 1", (b, y): "slope 2 (= a)"},
        2.2,
    )
    return figure, "A change in x reaches y through a, and also through b."


@still
def log_scale() -> tuple[Figure, str]:
    figure, (plain, logarithmic) = new_figure(2, height=2.9)
    steps = np.arange(5)
    for ax, title in ((plain, "Ordinary scale"), (logarithmic, "Log scale")):
        ax.plot(steps, 100 / 10.0**steps, "o-", color=BLUE)
        ax.set(title=title, xlabel="step", ylabel="value", xticks=steps)
    log_axis(logarithmic.yaxis)
    return figure, (
        "The values 100, 10, 1, 0.1 and 0.01. On the ordinary scale, the last three look alike. "
        "On the log scale, dividing by 10 is always the same distance. It has no 0."
    )


@still
def exp_and_log() -> tuple[Figure, str]:
    figure, (left, right) = new_figure(2, height=3.1)
    x = np.linspace(-3, 2, 100)
    left.plot(x, np.exp(x), color=BLUE)
    right.plot(np.exp(x), x, color=GREEN)
    left.set(title="The exponential", xlabel="x", ylabel="exp(x)")
    right.set(title="The natural logarithm", xlabel="x", ylabel="log x")
    for power, value in ((-1, "0.37"), (0, "1"), (1, "2.72")):
        sign = "≈" if power else "="
        point = (power, np.exp(power))
        for ax, place, words, offset, side in (
            (left, point, f"exp({number(power)}) {sign} {value}", (-6, 7), "right"),
            (right, point[::-1], f"log {value} {sign} {number(power)}", (8, -13), "left"),
        ):
            dots(ax, place[0], place[1], INK, markersize=6)
            ax.annotate(words, place, offset, textcoords="offset points", ha=side)
    for ax in (left, right):
        ax.axhline(0, color=FAINT, linewidth=0.8, zorder=0)
    return figure, (
        "Each undoes the other. The exponential is always positive, so only positive numbers have "
        "a log. Below 1 the log is negative, and near 0 it falls without limit."
    )


@still
def arrows() -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=3.6)
    adding, length, distance = axes
    origin, a, b = (0, 0), (3, 4), (2, 1)
    for ax, title in zip(axes, ("Sum", "Length", "Distance"), strict=True):
        ax.set(title=title, xlim=(0, 5.5), ylim=(0, 5.5), aspect="equal", xlabel="first entry")
        ax.set(xticks=range(6), yticks=range(6))
        _arrow(ax, origin, a, BLUE)
        _write(ax, (1.5, 3.8), "a = (3, 4)", BLUE)
    adding.set_ylabel("second entry")
    _arrow(adding, a, (5, 5), ORANGE)
    _arrow(adding, origin, (5, 5), INK)
    _write(adding, (3, 5), "b = (2, 1)")
    _write(adding, (4, 2.2), "a + b = (5, 5)")
    length.plot([0, 3, 3], [0.04, 0.04, 4], "--", color=GRAY)
    for place, words in (((1.6, 0.35), "3"), ((3.3, 2), "4"), ((1.1, 2.1), "5")):
        _write(length, place, words)
    _arrow(distance, origin, b, ORANGE)
    _arrow(distance, b, a, INK)
    _write(distance, (3.1, 0.7), "b = (2, 1)")
    _write(distance, (4.1, 2.4), "a − b = (1, 3)")
    return figure, "To add, follow one arrow and then the other. The difference leads from b to a."


@still
def cloud_axes() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.6)
    variances, directions = np.linalg.eigh([[2, 1], [1, 2]])
    draws = np.random.default_rng(1).normal(size=(200, 2))
    # Exactly uncorrelated, with variance 1, so that these very points have the stated matrix.
    round_cloud = np.linalg.qr(draws - draws.mean(axis=0))[0] * np.sqrt(len(draws))
    x, y = directions @ (round_cloud * np.sqrt(variances)).T
    dots(ax, x, y, SKY, markersize=4)
    for variance, (across, up), side in zip(variances, ((-1, 1), (1, 1)), (-1, 1), strict=True):
        reach = np.sqrt(2 * variance)
        _arrow(ax, (0, 0), (across * reach, up * reach), RED)
        words = f"along ({number(across)}, {up})\nλ = {number(variance)}"
        _write(ax, (side * (reach + 2.6), reach + 0.6), words, RED)
    ax.set(xlim=(-7, 7), ylim=(-4.5, 4.5), aspect="equal", xlabel="x", ylabel="y")
    return figure, "The two eigenvectors are the long axis and the short axis of the cloud."


@still
def deviations(weights: Sequence[float]) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=2.4)
    mean, parcels = float(np.mean(weights)), range(1, len(weights) + 1)
    ax.axvline(mean, color=GRAY, linestyle="--", linewidth=1)
    ax.hlines(parcels, mean, weights, color=RED)
    dots(ax, weights, parcels, BLUE, markersize=9)
    for parcel, weight in zip(parcels, weights, strict=True):
        beside = weight + (0.3 if weight >= mean else -0.3)
        _write(ax, (beside, parcel), number(weight - mean), RED)
    ax.set(title=f"mean = {number(mean)}", xlabel="weight (kg)", ylabel="parcel", yticks=parcels)
    ax.margins(0.12)
    return figure, "Each red line is a deviation: a parcel's weight minus the mean."
