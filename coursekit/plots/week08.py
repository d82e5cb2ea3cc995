"""Clusters, photos and principal components."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image

from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, links, literal, name_axes
from coursekit.plots.style import BLUE, COLORS, GRAY, INK, MARKERS, RED, new_figure

# With three of Paul Tol's muted colors and a gray, so that ten clusters never share one.
_CLUSTER_COLORS = (*COLORS, "#332288", "#999933", "#882255", GRAY)


class Picture(Artist):
    """Bytes, gray or RGB, stretched over an axes. Several times quicker than `imshow`."""

    def __init__(self, pixels: Array) -> None:
        super().__init__()
        self._image = Image.fromarray(pixels)

    def draw(self, renderer: Any) -> None:
        if self.axes is None or not self.get_visible():
            return
        left, bottom, width, height = (round(side) for side in self.axes.bbox.bounds)
        shrinks = width < self._image.width  # then picking pixels could skip a thin line
        how = Image.Resampling.BOX if shrinks else Image.Resampling.NEAREST
        fitted = self._image.resize((max(width, 1), max(height, 1)), how)
        context = renderer.new_gc()
        renderer.draw_image(context, left, bottom, np.array(fitted.convert("RGBA"))[::-1])
        context.restore()


def picture_frame(ax: Axes, shape: Sequence[int], title: str = "") -> None:
    """Give an axes the proportions of a picture, and nothing else."""
    ax.set(xticks=[], yticks=[], box_aspect=shape[0] / shape[1])
    ax.set_title(literal(title), size=10)
    ax.spines[:].set_visible(False)


def tiles(rows: Array, columns: int) -> Array:
    """Square pictures, one a row, laid out as a single sheet."""
    side = round(rows.shape[1] ** 0.5)
    grid = rows.reshape(-1, columns, side, side)
    return grid.transpose(0, 2, 1, 3).reshape(-1, columns * side)


def cluster_dots(ax: Axes, X: Array, labels: Array, **style: Any) -> None:
    """Each cluster in its own pairing of color and marker."""
    for k in np.unique(labels):
        color, marker = _CLUSTER_COLORS[k % 10], MARKERS[(k + 2 * (k // 6)) % 6]
        size = {"markersize": 7} if marker == "P" else {}  # a plus sign has little ink
        dots(ax, X[labels == k, 0], X[labels == k, 1], color, marker, **(size | style))


def crosses(ax: Axes, centroids: Array) -> None:
    x, y = centroids.T
    dots(ax, x, y, INK, "X", markersize=12, markeredgewidth=1.2, markeredgecolor="white", zorder=3)


@still
def pictures(named: Mapping[str, Array], alt: str) -> tuple[Figure, str]:
    """RGB pictures side by side."""
    figure, axes = new_figure(len(named), height=0.4 + 5.8 / len(named))
    for ax, (title, pixels) in zip(axes, named.items(), strict=True):
        picture_frame(ax, pixels.shape, title)
        ax.add_artist(Picture(np.round(pixels).astype(np.uint8)))
    return figure, alt


@still
def color_pairs(named: Mapping[str, Array], alt: str) -> tuple[Figure, str]:
    """Pairs of RGB colors, edge to edge."""
    figure, axes = new_figure(len(named), height=1.5)
    for ax, (title, pair) in zip(axes, named.items(), strict=True):
        picture_frame(ax, (1, 4), title)
        ax.add_artist(Picture(np.array([pair], dtype=np.uint8)))
    return figure, alt


@still
def components(mean: Array, U: Array, alt: str) -> tuple[Figure, str]:
    """The mean of some square pictures, and their first five components."""
    figure, axes = new_figure(6, height=1.8)
    side = round(len(mean) ** 0.5)
    picture_frame(axes[0], (1, 1), "mean")
    axes[0].imshow(mean.reshape(side, side), cmap="Greys")
    for number, (ax, u) in enumerate(zip(axes[1:], U.T, strict=False), 1):
        picture_frame(ax, (1, 1), f"component {number}")
        reach = np.abs(u).max()
        ax.imshow(u.reshape(side, side), cmap="RdBu_r", vmin=-reach, vmax=reach)
    return figure, alt


@still
def named_points(
    Z: Array, names: Sequence[str], shown: Sequence[str], alt: str
) -> tuple[Figure, str]:
    """Examples on their first two components, with the names of a few."""
    figure, (ax,) = new_figure(height=4.2)
    dots(ax, Z[:, 0], Z[:, 1], BLUE, alpha=0.45)
    for name, (x, y) in zip(names, Z, strict=True):
        if name in shown:
            dots(ax, x, y, RED, markersize=6)
            ax.annotate(
                literal(name), (x, y), (0, 5), textcoords="offset points", ha="center", size=9
            )
    ax.set(xlabel="z₁ (first component)", ylabel="z₂ (second component)")
    ax.margins(0.1)
    return figure, alt


@still
def two_errors(
    X: Array, slope: float, u: Array, labels: Sequence[str], alt: str
) -> tuple[Figure, str]:
    """A regression line and a first component, each with the errors of some centered examples."""
    figure, axes = new_figure(2, height=4)
    few, reach = X[:: max(len(X) // 25, 1)], 1.05 * np.abs(X).max()
    fits = {
        "Regression: vertical errors": (slope, np.outer(few[:, 0], [1, slope])),
        "PCA: perpendicular errors": (u[1] / u[0], np.outer(few @ u, u)),
    }
    for ax, (title, (rise, feet)) in zip(axes, fits.items(), strict=True):
        dots(ax, X[:, 0], X[:, 1], GRAY, alpha=0.2)
        links(ax, few, feet, color=RED, linewidth=1.2)
        dots(ax, few[:, 0], few[:, 1], BLUE)
        ax.axline((0, 0), slope=rise, color=INK, linewidth=1.5)
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal", title=title)
        name_axes(ax, labels)
    return figure, alt
