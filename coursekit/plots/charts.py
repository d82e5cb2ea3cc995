"""Still pictures that need nothing but data and labels."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from matplotlib.figure import Figure

from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import class_dots, dots, key, literal, log_axis, name_axes
from coursekit.plots.style import BLUE, GRAY, new_figure


@still
def scatter(x: Array, y: Array, labels: Sequence[str], alt: str) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.4)
    dots(ax, x, y, BLUE, alpha=0.75)
    name_axes(ax, labels)
    return figure, alt


@still
def classes(
    X: Array, y: Array, names: Sequence[str], labels: Sequence[str], alt: str
) -> tuple[Figure, str]:
    """Two features, with a color for each class."""
    figure, (ax,) = new_figure()
    class_dots(ax, X, y, names, alpha=0.75)
    name_axes(ax, labels)
    key(figure)
    return figure, alt


@still
def curves(
    x: Array,
    lines: Mapping[str, Array],
    labels: Sequence[str],
    alt: str,
    log: str = "",
    points: tuple[Array, Array] | None = None,
    ylim: tuple[float, float] | None = None,
) -> tuple[Figure, str]:
    """Named lines over the same x, and data points if given. `log` is "x", "y" or "xy"."""
    figure, (ax,) = new_figure(height=3.4)
    for (name, y), dashes in zip(lines.items(), cycle(("-", "--", "-.", ":"))):
        ax.plot(x, y, dashes, label=literal(name))
    if points:
        dots(ax, *points, GRAY)
    for axis in log:
        log_axis(ax.xaxis if axis == "x" else ax.yaxis)
    name_axes(ax, labels)
    ax.set(ylim=ylim)
    if len(lines) > 1:
        key(figure, columns=3)
    return figure, alt
