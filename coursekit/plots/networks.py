"""Pictures of neural networks and of the square images that they read."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import ceil, isqrt

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, links, literal
from coursekit.plots.style import BLUE, FAINT, GRAY, ORANGE, new_figure

_MOST_UNITS = 6


def squares(rows: Array) -> Array:
    """Each row of pixels folded back into its square."""
    side = isqrt(rows.shape[1])
    if side**2 != rows.shape[1]:
        raise CourseError(f"Each row must be a square picture, and {rows.shape[1]} pixels are not.")
    return rows.reshape(-1, side, side)


def _mosaic(rows: Array, columns: int) -> Array:
    """The pictures side by side, with NaN in the gaps."""
    tiles = squares(rows)
    missing = -len(tiles) % columns
    tiles = np.pad(tiles, ((0, missing), (0, 1), (0, 1)), constant_values=np.nan)
    return np.block([list(line) for line in np.split(tiles, len(tiles) // columns)])[:-1, :-1]


def _colored(values: Array, colormap: str) -> Array:
    return colormaps[colormap].with_extremes(bad="white")(values, bytes=True)


def ink_tiles(rows: Array) -> Array:
    """Pictures with pixels from 0 to 1, as dark ink on pale paper, in RGBA."""
    return _colored(0.08 + 0.92 * _mosaic(rows, 1), "Greys")


def weight_tiles(Theta: Array, columns: int | None = None) -> Array:
    """Each unit's weights on the pixels, in RGBA: red above 0 and blue below, on its own scale."""
    rows = Theta[:, 1:]
    largest = np.abs(rows).max(axis=1, keepdims=True)
    scaled = rows / np.where(largest > 0, largest, 1)
    return _colored((1 + _mosaic(scaled, columns or ceil(np.sqrt(len(rows))))) / 2, "coolwarm")


def picture_frame(ax: Axes) -> None:
    """Make an axes a bare square, for `paste`."""
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    ax.set_axis_off()


def paste(ax: Axes, rgba: Array) -> None:
    """Fit a picture across the width of a `picture_frame`. Quicker than `imshow`."""
    half = rgba.shape[0] / rgba.shape[1] / 2
    image = AxesImage(ax, interpolation="nearest", extent=(0, 1, 0.5 - half, 0.5 + half))
    image.set_data(rgba)
    ax.add_image(image)


def wiring(ax: Axes, sizes: Sequence[int], markersize: float = 13) -> list[Array]:
    """Draw the layers from x = 0 to 1, and give each one's (x, y) places, its bias unit first.

    A layer with too many units to draw gets a gap with three dots in it.
    """
    biases, units, gaps = [], [], []
    for x, size in zip(np.linspace(0, 1, len(sizes)), sizes, strict=True):
        slots = size if size <= _MOST_UNITS else _MOST_UNITS + 1
        heights = (slots - 1) / 2 - np.arange(slots)
        if size > _MOST_UNITS:
            heights = heights[heights != 0]
            gaps += [(x, y) for y in (-0.22, 0, 0.22)]
        units.append(np.column_stack([np.full(len(heights), x), heights]))
        biases.append(np.array([x, heights[0] + 1]))
    places = [np.vstack(pair) for pair in zip(biases[:-1], units[:-1], strict=True)] + units[-1:]

    wires = [wire for pair in zip(places[:-1], units[1:], strict=True) for wire in product(*pair)]
    links(ax, *zip(*wires, strict=True), color=FAINT, linewidth=0.8)
    x, y = np.vstack(units).T
    dots(ax, x, y, BLUE, markersize=markersize)
    x, y = np.transpose(biases[:-1])
    dots(ax, x, y, ORANGE, "s", markersize=0.85 * markersize)
    if gaps:
        x, y = np.transpose(gaps)
        dots(ax, x, y, GRAY, markersize=3)
    return places


def named_layers(ax: Axes, sizes: Sequence[int]) -> list[Array]:
    """`wiring`, with the name of every unit, layer and matrix."""
    places = wiring(ax, sizes, markersize=32)
    top = max(sizes) / 2 + 1
    for layer, (size, spots) in enumerate(zip(sizes, places, strict=True), 1):
        for unit, (x, y) in enumerate(spots[-size:], 1):
            name = f"$x_{unit}$" if layer == 1 else f"$a_{unit}^{{({layer})}}$"
            ax.text(x, y, name, color="white", ha="center", va="center", size=12)
        if layer < len(sizes):
            ax.text(spots[0, 0], spots[0, 1], "+1", ha="center", va="center")
        role = {1: "input", len(sizes): "output"}.get(layer, "hidden")
        ax.text(spots[0, 0], 0.6 - top, f"layer {layer}: {role}", ha="center", va="top")
    for layer, (left, right) in enumerate(pairwise(places), 1):
        middle = (left[0, 0] + right[0, 0]) / 2
        ax.text(middle, top - 0.5, rf"$\Theta^{{({layer})}}$", ha="center", size=13)
    ax.set(xlim=(-0.15, 1.15), ylim=(0.2 - top, top))
    ax.set_axis_off()
    return places


@still
def diagram(sizes: Sequence[int], alt: str) -> tuple[Figure, str]:
    """A small network with every unit named."""
    if len(sizes) < 2 or not all(1 <= size <= _MOST_UNITS for size in sizes):
        raise CourseError(f"A diagram needs two or more layers of 1 to {_MOST_UNITS} units.")
    figure, (ax,) = new_figure(height=3.4)
    named_layers(ax, sizes)
    return figure, alt


@still
def digits(X: Array, captions: Sequence[object], alt: str) -> tuple[Figure, str]:
    """A row of pictures, each under its caption."""
    figure, axes = new_figure(len(X), height=1.3)
    for ax, row, caption in zip(axes, X, captions, strict=True):
        picture_frame(ax)
        paste(ax, ink_tiles(row[None]))
        ax.set_title(literal(caption), size=10)
    return figure, alt


@still
def unit_weights(Theta: Array, alt: str, columns: int = 10) -> tuple[Figure, str]:
    """The weights of each unit of a first layer, as pictures."""
    rgba = weight_tiles(Theta, columns)
    figure, (ax,) = new_figure()
    figure.set_size_inches(9, 8.9 * rgba.shape[0] / rgba.shape[1] + 0.1)
    ax.imshow(rgba, interpolation="nearest")
    ax.set_axis_off()
    return figure, alt
