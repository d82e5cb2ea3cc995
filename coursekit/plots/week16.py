"""Pictures of a computation graph, and of the operations in a convolutional network."""

from collections.abc import Mapping

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Rectangle

from coursekit.models.convolution import convolve, max_pool
from coursekit.models.scalar import Value, add, multiply
from coursekit.models.types import Array
from coursekit.plots.networks import paste, picture_frame
from coursekit.plots.output import still
from coursekit.plots.parts import number
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, ORANGE, new_figure

_A, _B = Value(3), Value(2)
_C = multiply(_A, _B)
_D = add(_C, _A)
GRAPH = {"a": _A, "b": _B, "c": _C, "d": _D, "loss": multiply(_D, _C)}
PLACES = dict(zip(GRAPH.values(), [(0, 1), (0, 0), (1.2, 0), (2, 1), (3, 0)], strict=True))
_STROKE = np.array([[0, 0, 1, 0, 0]] * 3 + [[0, 1, 0, 0, 0], [0] * 5])
_EDGES = np.array([[-1, 0, 1]] * 3)


def arrow_back(ax: Axes, value: Value, source: Value, color: str, width: float = 1.2) -> None:
    start, end = np.array(PLACES[value]), np.array(PLACES[source])
    gap = np.sign(start - end) * ((0.38, 0) if start[1] == end[1] else (0.15, 0.15))
    style = {"mutation_scale": 16, "color": color, "linewidth": width}
    ax.add_artist(FancyArrowPatch(start - gap, end + gap, arrowstyle="-|>", **style))  # type: ignore[arg-type]


def draw_graph(ax: Axes) -> None:
    box = {"boxstyle": "round,pad=0.4", "facecolor": "white", "edgecolor": BLUE}
    labels = ("a", "b", "c = a × b", "d = c + a", "loss = d × c")
    for label, value in zip(labels, GRAPH.values(), strict=True):
        ax.text(*PLACES[value], f"{label} = {value.number}", ha="center", va="center", bbox=box)
        for source, local in value.inputs:
            arrow_back(ax, value, source, GRAY)
            x, y = np.mean([PLACES[value], PLACES[source]], axis=0)
            x, y = (x + 0.16, y) if 0 < y < 1 else (x, y + 0.11)
            ax.text(x, y, f"× {local}", ha="center", va="center")
    ax.set(xlim=(-0.25, 3.45), ylim=(-0.4, 1.4))
    ax.set_axis_off()


@still
def recorded_graph() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=2.6)
    figure.set_figwidth(8)
    draw_graph(ax)
    return figure, "Five Values. Arrows lead from each to its inputs, with the local derivatives."


def signed_tile(values: Array) -> Array:
    """Numbers from −1 to 1 in RGBA: blue below zero, red above, and white for NaN."""
    return colormaps["coolwarm"].with_extremes(bad="white")((1 + values) / 2, bytes=True)


def write_numbers(ax: Axes, values: Array, lightest: float = np.inf) -> None:
    """A square of numbers across a `picture_frame`, in white where they exceed `lightest`."""
    for (row, column), value in np.ndenumerate(values):
        x, y = (column + 0.5) / len(values), 1 - (row + 0.5) / len(values)
        color = "white" if value > lightest else INK
        ax.text(x, y, number(value), color=color, ha="center", va="center", size=12)


def mark_window(ax: Axes, top: int, left: int, size: int, side: int) -> None:
    """Outline a square of pixels in a `picture_frame` that is `side` pixels across."""
    corner, width = (left / side, 1 - (top + size) / side), size / side
    ax.add_artist(Rectangle(corner, width, width, fill=False, color=GREEN, lw=3, clip_on=False))


def _grids(panels: Mapping[str, Array]) -> tuple[Figure, list[Axes]]:
    """Squares of numbers side by side, in cells of one size."""
    sides = [len(values) for values in panels.values()]
    figure, axes = new_figure(sides)
    figure.set_size_inches(0.55 * sum(sides) + 0.5, 0.55 * max(sides) + 0.6)
    for ax, (title, values) in zip(axes, panels.items(), strict=True):
        picture_frame(ax)
        paste(ax, signed_tile(values / (2 * np.abs(values).max())))
        write_numbers(ax, values)
        lines = np.linspace(0, 1, len(values) + 1)
        ax.hlines(lines, 0, 1, "white", linewidth=1, zorder=0.5)
        ax.vlines(lines, 0, 1, "white", linewidth=1, zorder=0.5)
        ax.set_title(title)
    return figure, axes


def _sliding(title: str, image: Array, stride: int = 1) -> tuple[Figure, list[Axes]]:
    scores = convolve(image, _EDGES)[::stride, ::stride]
    figure, axes = _grids({title: image, "Filter": _EDGES, "Feature map": scores})
    mark_window(axes[0], 0, 0, 3, len(image))
    mark_window(axes[2], 0, 0, 1, len(scores))
    return figure, axes


@still
def one_convolution() -> tuple[Figure, str]:
    figure, _ = _sliding("Picture", _STROKE)
    return figure, "A 5 × 5 picture, a filter and a 3 × 3 map. The marked window scores 3."


@still
def padding() -> tuple[Figure, str]:
    figure, axes = _sliding("Picture, with a padding of 1", np.pad(_STROKE, 1))
    axes[0].add_artist(Rectangle((1 / 7, 1 / 7), 5 / 7, 5 / 7, fill=False, color=INK, lw=1.5))
    return figure, "The 5 × 5 picture inside a border of zeros. Its map is now 5 × 5 too."


@still
def stride() -> tuple[Figure, str]:
    figure, axes = _sliding("Picture, with a stride of 2", _STROKE, stride=2)
    for ax, corner, width in (axes[0], (0.4, 0.4), 0.6), (axes[2], (0.5, 0.5), 0.5):
        second = Rectangle(corner, width, width, fill=False, color=ORANGE, lw=3, ls="--")
        ax.add_artist(second).set_clip_on(False)
    return figure, "The second window starts two pixels after the first. The map is 2 × 2."


@still
def pooling() -> tuple[Figure, str]:
    scores = np.array([[0, 6, 1, 0], [2, 1, 0, 3], [0, 0, 4, 5], [1, 0, 2, 0]])
    figure, axes = _grids({"Feature map": scores, "Pooled": max_pool(scores, 2)})
    axes[0].plot([0.5, 0.5, np.nan, 0, 1], [0, 1, np.nan, 0.5, 0.5], color=INK)
    mark_window(axes[0], 0, 0, 2, 4)
    mark_window(axes[1], 0, 0, 1, 2)
    return figure, "Four blocks of 2 × 2 numbers become their maxima: 6, 3, 1 and 5."
