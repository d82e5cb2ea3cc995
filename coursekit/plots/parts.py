"""Pieces of pictures that several weeks use. All are quick enough to draw in every frame."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import NullLocator

from coursekit.models.types import Array
from coursekit.plots.style import COLORS, FAINT, INK, MARKERS


def literal(text: object) -> str:
    """Text that Matplotlib will show as it is, and not read as math between dollar signs."""
    return str(text).replace("$", r"\$")


def number(value: float, decimals: int | None = None, digits: int = 3) -> str:
    """A measurement, rounded to be read: 0.0123, −12.3, 12,300 or 1.2e+15.

    It has this many `decimals`, or else about this many significant `digits`.
    """
    if decimals is None and 10 ** (digits - 1) <= abs(value) < 1e9:
        decimals = 0
    layout = f"z,.{digits}g" if decimals is None else f"z,.{decimals}f"
    return format(value, layout).replace("-", "−")


def exact(value: float) -> str:
    """A setting or a chosen value, spelled so that Python reads it back: 0.000001, -2.5 or 1000."""
    if value == 0 or 1e-6 <= abs(value) < 1e9:
        return np.format_float_positional(value + 0.0, trim="-")
    return repr(float(value))


def roundest(low: float, high: float) -> float:
    """The number with the fewest digits that is above `low` and at most `high`.

    All cutoffs between two neighboring scores act alike, and this one is the easiest to type.
    """
    middle = low / 2 + high / 2
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 18))
    return next((value for value in rounded if low < value <= high), float(high))


def rounded_down(threshold: float, h: Array) -> float:
    """A probability just below this one that is short to type, and flags the same entries of h."""
    nearly = threshold - 0.005 * min(threshold, 1 - threshold)
    return roundest(float(np.max(h[h < threshold], initial=nearly)), threshold)


def padded(values: Array, margin: float = 0.06) -> tuple[float, float]:
    """Axis limits with a little room around the values."""
    low, high = float(np.min(values)), float(np.max(values))
    room = margin * ((high - low) or 1)
    return low - room, high + room


def name_axes(ax: Axes, labels: Sequence[str]) -> None:
    ax.set(xlabel=literal(labels[0]), ylabel=literal(labels[1]))


def frame_points(ax: Axes, X: Array, labels: Sequence[str]) -> None:
    """Limits and labels for an axes that shows these points, with one feature each way."""
    ax.set(xlim=padded(X[:, 0]), ylim=padded(X[:, 1]))
    name_axes(ax, labels)


def log_axis(axis: Axis) -> None:
    """A logarithmic scale whose ticks are plain numbers."""
    axis.axes.set(**{f"{'x' if axis is axis.axes.xaxis else 'y'}scale": "log"})
    axis.set_major_formatter(lambda value, _: number(value))
    axis.set_minor_locator(NullLocator())


def key(figure: Figure, columns: int = 6) -> None:
    """One legend above the panels, where nothing that moves can cover it."""
    entries: dict[str, Artist] = {}
    for ax in figure.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries |= zip(labels, handles, strict=True)
    figure.legend(entries.values(), entries, loc="outside upper center", ncols=columns)


def dots(ax: Axes, x: Any, y: Any, color: str, marker: str = "o", **style: Any) -> Artist:
    """A scatter plot in one color, several times quicker than `scatter`."""
    size = 6.5 if marker in "^v" else 5  # a triangle looks smaller than a disk of the same size
    defaults: dict[str, Any] = {"markersize": size, "markeredgewidth": 0, "linestyle": "none"}
    return ax.plot(x, y, color=color, marker=marker, **(defaults | style))[0]


def class_dots(ax: Axes, X: Array, y: Array, names: Sequence[str], **style: Any) -> list[Artist]:
    """Two features, with a color and a marker for each class."""
    return [
        dots(ax, X[y == k, 0], X[y == k, 1], COLORS[k], MARKERS[k], label=literal(name), **style)
        for k, name in enumerate(names)
    ]


def rings(ax: Axes, X: Array, **style: Any) -> Artist:
    """Circle some of the points."""
    x, y = X.T
    return dots(ax, x, y, INK, markersize=9, markeredgewidth=0.9, fillstyle="none", **style)


def strokes(ax: Axes, x: Any, y: Any, **style: Any) -> None:
    """A line for each row of x and y, as a single artist. Either may be one row for all."""
    x, y = np.broadcast_arrays(x, y)
    lift = np.full((len(x), 1), np.nan)
    ax.plot(np.hstack([x, lift]).ravel(), np.hstack([y, lift]).ravel(), **style)


def links(ax: Axes, starts: Any, ends: Any, **style: Any) -> None:
    """A line from each start to its end, as a single artist."""
    strokes(ax, *np.stack([starts, ends]).T, **style)


def sticks(ax: Axes, x: Array, bottom: Any, top: Any, **style: Any) -> None:
    """Vertical lines, or with a large `linewidth` bars, as a single artist."""
    x, *ends = np.broadcast_arrays(x, bottom, top)
    strokes(ax, x[:, None], np.column_stack(ends), solid_capstyle="butt", **style)


def cost_rings(ax: Axes, center: Array, hessian: Array, heights: Array) -> None:
    """The contours of a quadratic bowl, at the given heights above its bottom."""
    curvatures, directions = np.linalg.eigh(hessian)
    angle = np.linspace(0, 2 * np.pi, 121)
    ring = np.column_stack([np.cos(angle), np.sin(angle)]) / np.sqrt(curvatures) @ directions.T
    x, y = np.stack([center + np.sqrt(2 * height) * ring for height in heights], axis=1).T
    strokes(ax, x, y, color=FAINT, linewidth=1)


def before_escape(path: Array, reach: float) -> Array:
    """A path cut off after its first point farther than `reach` from the start."""
    escaped = np.flatnonzero(~(np.abs(path - path[0]).reshape(len(path), -1).max(axis=1) < reach))
    return path[: escaped[0] + 1] if escaped.size else path


class Grid:
    """Points that cover an axes, for drawing where a score is above or below zero."""

    def __init__(self, ax: Axes, size: int = 90) -> None:
        self._ax = ax
        self._x, self._y = np.meshgrid(
            np.linspace(*ax.get_xlim(), size), np.linspace(*ax.get_ylim(), size)
        )
        self.points = np.column_stack([self._x.ravel(), self._y.ravel()])

    def shade(self, scores: Array, color: str, alpha: float = 0.18) -> None:
        """Tint the region where the score, one for each of `points`, is above zero."""
        outlines, codes = self._contours(scores).filled(0, np.inf)
        if outlines:
            region = Path(np.vstack(outlines), np.concatenate(codes))
            self._ax.add_artist(PathPatch(region, facecolor=color, alpha=alpha, linewidth=0))

    def outline(self, scores: Array, color: str = INK, **style: Any) -> None:
        """Draw the line where the score is zero."""
        gap = np.full((1, 2), np.nan)
        pieces = [part for line in self._contours(scores).lines(0) for part in (line, gap)]
        self._ax.plot(*np.vstack([gap, *pieces]).T, color=color, **style)

    def _contours(self, scores: Array) -> Any:
        heights = scores.reshape(self._x.shape)
        return contour_generator(self._x, self._y, heights, fill_type="OuterCode")


class ConfusionPanel:
    """A two-by-two confusion matrix: the frame is drawn once, and `fill` writes the counts."""

    _CELLS = (("true negative", "false positive"), ("false negative", "true positive"))

    def __init__(self, ax: Axes, names: Sequence[str]) -> None:
        self._ax = ax
        ax.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="predicted", ylabel="actual")
        ax.set_xticks([0, 1], list(map(literal, names)))
        ax.set_yticks([0, 1], list(map(literal, names)), rotation=90, va="center")
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
        for row, column in np.ndindex(2, 2):
            color = "#E8E8E8" if row == column else "#F8DCC8"
            ax.bar(column, 0.96, 0.96, row - 0.48, color=color)
            ax.text(column, row + 0.28, self._CELLS[row][column], ha="center", size=9)

    def fill(self, counts: Array) -> None:
        for row, column in np.ndindex(2, 2):
            self._ax.text(column, row + 0.04, str(counts[row, column]), ha="center", size=20)
