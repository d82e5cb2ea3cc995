"""Clusters, photos and principal components."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from PIL import Image

from coursekit.models import kmeans
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import class_dots, dots, frame_points, links, literal, name_axes, number
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, INK, MARKERS, RED, new_figure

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
def two_rounds(examples: Mapping[str, Sequence[float]], start: str) -> tuple[Figure, str]:
    """K-means on a few lettered points, from centroids on those whose letters are in `start`."""
    figure, axes = new_figure(4, height=2.1)
    X = np.array(list(examples.values()), dtype=float)
    centroids = np.array([examples[name] for name in start], dtype=float)
    for step, ax in enumerate(axes):
        if step % 2 == 0:
            labels = kmeans.assign(X, centroids)
        else:
            centroids = kmeans.move(X, labels, len(centroids))
        links(ax, X, centroids[labels], color=GRAY, linewidth=0.8)
        cluster_dots(ax, X, labels, markersize=12)
        dots(ax, centroids[:, 0], centroids[:, 1], INK, "x", markersize=8, markeredgewidth=2)
        for name, (x, y) in examples.items():
            offset = (8, -11) if x > X[:, 0].min() else (-16, -4)
            ax.annotate(name, (x, y), offset, textcoords="offset points")
        title = f"Round {step // 2 + 1}: {'move' if step % 2 else 'assign'}"
        ax.set(title=title, xlabel="x₁", aspect="equal")
        ax.set(xlim=(X[:, 0].min() - 1.5, X[:, 0].max() + 1.2), ylim=(-0.5, X[:, 1].max() + 1))
        ax.locator_params(integer=True, nbins=6)
    axes[0].set_ylabel("x₂")
    return figure, (
        "The crosses are the centroids. An assign step gives each example the color of its "
        "nearest centroid. A move step puts each centroid in the middle of its examples."
    )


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
def shadow(x: Array, u: Array, alt: str) -> tuple[Figure, str]:
    """One point, its projection on the line along u, and the right triangle that they make."""
    figure, (ax,) = new_figure(height=3.2)
    z, origin = float(x @ u), np.zeros(2)
    foot = z * u
    ax.axline((0, 0), tuple(u), color=GRAY, linewidth=1)
    sides = {
        f"z = {number(z)}": (origin, foot, BLUE, (-38, 6)),
        f"error = {number(float(np.linalg.norm(x - foot)))}": (foot, x, RED, (6, 6)),
        f"‖x‖ = {number(float(np.linalg.norm(x)))}": (origin, x, GRAY, (-18, -16)),
    }
    for name, (start, end, color, offset) in sides.items():
        links(ax, [start], [end], color=color, linewidth=2)
        across, up = (start + end) / 2
        ax.annotate(name, (across, up), offset, textcoords="offset points", color=color)
    ax.annotate("", tuple(u), (0, 0), arrowprops={"arrowstyle": "-|>", "color": INK, "lw": 2})
    ax.annotate("u", tuple(u / 2), (8, -4), textcoords="offset points")
    for name, point in (("x", x), ("projection", foot)):
        dots(ax, point[0], point[1], INK, markersize=7)
        ax.annotate(name, tuple(point), (9, 0), textcoords="offset points")
    ax.margins(0.25)
    ax.set(aspect="equal", xlabel="x₁", ylabel="x₂")
    return figure, alt


@still
def ellipses(
    covariances: Mapping[str, ArrayLike], alt: str, marks: Mapping[str, Array] | None = None
) -> tuple[Figure, str]:
    """A cloud for each 2 × 2 covariance matrix, with its ellipse at two standard deviations."""
    figure, axes = new_figure(len(covariances), height=3.6)
    matrices = np.array(list(covariances.values()), dtype=float)
    noise, turn = np.random.default_rng(0).normal(size=(300, 2)), np.linspace(0, 2 * np.pi, 121)
    circle, reach = np.column_stack([np.cos(turn), np.sin(turn)]), 3.3 * np.sqrt(matrices.max())
    for ax, name, Sigma in zip(axes, covariances, matrices, strict=True):
        variances, directions = np.linalg.eigh(Sigma)
        spokes = (directions * np.sqrt(variances)).T
        cloud = noise @ spokes
        dots(ax, cloud[:, 0], cloud[:, 1], GRAY, alpha=0.3, markersize=4)
        ax.plot(*(2 * circle @ spokes).T, color=INK, linewidth=1.5)
        links(ax, -2 * spokes, 2 * spokes, color=BLUE, linewidth=1.5)
        for label, (x, y) in (marks or {}).items():
            dots(ax, x, y, RED, "s", markersize=8)
            ax.annotate(literal(label), (x, y), (-15, -2), textcoords="offset points", size=13)
        rows = "\n".join("".join(f"{number(entry):>3}" for entry in row) for row in Sigma)
        ax.text(0.42, 1.09, "Σ =", transform=ax.transAxes, ha="right", va="center")
        ax.text(0.42, 1.09, rows, transform=ax.transAxes, va="center", family="monospace")
        ax.set_title(literal(name), pad=36)
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        name_axes(ax, ("x₁", "x₂"))
    return figure, alt


@still
def variance_along(X: Array, directions: Sequence[Sequence[float]]) -> tuple[Figure, str]:
    """A few centered points, projected on each of these directions."""
    figure, axes = new_figure(len(directions), height=3.3)
    reach = 1.5 * np.abs(X).max()
    for ax, direction in zip(axes, directions, strict=True):
        u = np.array(direction) / np.linalg.norm(direction)
        feet = np.outer(X @ u, u)
        ax.axline((0, 0), tuple(u), color=INK, linewidth=1)
        links(ax, X, feet, color=RED, linewidth=1)
        dots(ax, X[:, 0], X[:, 1], INK, markersize=10, fillstyle="none", markeredgewidth=1.3)
        dots(ax, feet[:, 0], feet[:, 1], BLUE, markersize=6)
        entries = ", ".join(number(round(entry, 2)) for entry in u)
        ax.set_title(f"u = ({entries})\nvariance of z: {number(np.var(X @ u))}")
        ax.set(xlim=(-reach, reach), ylim=(-reach, reach), aspect="equal")
        name_axes(ax, ("x₁", "x₂"))
    return figure, (
        "The circles are the examples, and the blue dots are their projections. "
        "The farther the dots are from the center, the larger the variance."
    )


@still
def classes_projected(X: Array, y: Array, u: Array) -> tuple[Figure, str]:
    """Two classes of centered points, before and after they are projected on the line along u."""
    figure, axes = new_figure(2, height=2.4)
    views = {"Both features": X, "Projected on the first component": np.outer(X @ u, u)}
    for ax, (title, points) in zip(axes, views.items(), strict=True):
        ax.axline((0, 0), tuple(u), color=FAINT, linewidth=1)
        class_dots(ax, points, y, ("y = 0", "y = 1"), alpha=0.8)
        frame_points(ax, X, ("x₁", "x₂"))
        ax.set(title=title, ylim=np.array(ax.get_xlim()) / 3, aspect="equal")
    axes[1].legend(loc="upper right", ncols=2)
    return figure, (
        "Left: two long, thin classes, one above the other. "
        "Right: after the projection, they are mixed on one line."
    )


@still
def components(mean: Array, U: Array, alt: str) -> tuple[Figure, str]:
    """The mean of some square pictures, and their first five components."""
    figure, axes = new_figure(6, height=1.8)
    side = round(len(mean) ** 0.5)
    picture_frame(axes[0], (1, 1), "mean")
    axes[0].imshow(mean.reshape(side, side), cmap="Greys")
    for rank, (ax, u) in enumerate(zip(axes[1:], U.T, strict=False), 1):
        picture_frame(ax, (1, 1), f"component {rank}")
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
