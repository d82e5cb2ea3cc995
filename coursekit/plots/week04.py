"""Pictures of what a unit and a network compute."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from coursekit.models import network
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array
from coursekit.plots import networks
from coursekit.plots.output import still
from coursekit.plots.parts import Grid, dots, key, links, number, strokes
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, RED, new_figure

CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
_WHITE_BOX = {"facecolor": "white", "edgecolor": "none", "pad": 1.5}
_LABEL: dict[str, Any] = {"ha": "center", "va": "center", "bbox": _WHITE_BOX}
_ARROW = {"arrowstyle": "-|>", "color": GRAY, "shrinkA": 17, "shrinkB": 17}


def unit_square(ax: Axes, labels: Sequence[str], size: int) -> Grid:
    ax.set(xlim=(-0.3, 1.3), ylim=(-0.3, 1.3), xticks=[0, 1], yticks=[0, 1], aspect="equal")
    ax.set(xlabel=labels[0], ylabel=labels[1])
    return Grid(ax, size)


def corner_dots(ax: Axes, places: Array, wanted: Array) -> list[Artist]:
    (x0, y0), (x1, y1) = places[wanted == 0].T, places[wanted == 1].T
    return [
        dots(ax, x0, y0, BLUE, markersize=12, label="should be 0"),
        dots(ax, x1, y1, RED, "^", markersize=13, label="should be 1"),
    ]


@still
def one_unit() -> tuple[Figure, str]:
    figure, (ax, curve) = new_figure((3, 2), height=2.8)
    ax.set(xlim=(-0.3, 3.1), ylim=(-1.5, 1.4))
    ax.set_axis_off()
    dots(ax, 0, 1, ORANGE, "s", markersize=27)
    dots(ax, [0, 0, 1.6], [0, -1, 0], BLUE, markersize=32)
    for y, name, weight in ((1, "+1", "θ₀"), (0, "x₁", "θ₁"), (-1, "x₂", "θ₂")):
        ax.text(0, y, name, color=INK if y == 1 else "white", ha="center", va="center", size=12)
        ax.annotate("", (1.6, 0), (0, y), arrowprops=_ARROW)
        ax.text(0.7, 0.56 * y, weight, size=12, **_LABEL)
    ax.text(1.6, 0, "unit", color="white", ha="center", va="center")
    ax.annotate("", (2.5, 0), (1.6, 0), arrowprops=_ARROW | {"shrinkB": 4})
    ax.text(2.5, 0, "a = g(z)", va="center", size=12)
    ax.text(1.25, -0.7, "z = θ₀ + θ₁x₁ + θ₂x₂", va="center", size=12)
    z = np.linspace(-11, 11, 200)
    curve.plot(z, sigmoid(z), color=BLUE)
    dots(curve, [-10, 0, 10], sigmoid(np.array([-10, 0, 10])), INK)
    curve.text(-10, 0.08, "off: near 0")
    curve.text(1, 0.46, "g(0) = 0.5")
    curve.text(4, 0.86, "on: near 1")
    curve.set(xlabel="weighted input z", ylabel="activation a", yticks=[0, 0.5, 1])
    curve.set_title("The sigmoid g")
    return figure, "A unit multiplies each input by a weight, adds, and applies the sigmoid."


@still
def three_gates() -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=3.2)
    gates = {  # the range of x₁ + x₂ in which each is 1
        "AND: one line is enough": (1.5, 9),
        "OR: one line is enough": (0.5, 9),
        "XOR: two lines are needed": (0.5, 1.5),
    }
    for ax, (title, (low, high)) in zip(axes, gates.items(), strict=True):
        grid = unit_square(ax, ("x₁", "x₂"), 30)
        on_grid, at_corners = (
            np.minimum(points.sum(axis=1) - low, high - points.sum(axis=1))
            for points in (grid.points, CORNERS)
        )
        grid.shade(on_grid, ORANGE, alpha=0.35)
        grid.outline(on_grid, linewidth=1.5)
        corner_dots(ax, CORNERS, at_corners > 0)
        ax.set_title(title)
    key(figure)
    return figure, "The output must be 1 in the shaded area. For XOR, that area has two edges."


def _weighted_diagram(weights: list[Array], notes: Sequence[str]) -> Figure:
    """A small network with each weight on its line, and a note under each computed unit."""
    sizes = [weights[0].shape[1] - 1, *map(len, weights)]
    figure, (ax,) = new_figure(height=3.9)
    figure.set_figwidth(8)
    places = networks.named_layers(ax, sizes)
    ax.lines[0].remove()  # the gray lines: each is drawn again in the color of its row
    computed = [spots[-size:] for spots, size in zip(places[1:], sizes[1:], strict=True)]
    for Theta, senders, receivers in zip(weights, places, computed, strict=False):
        for (row, column), weight in np.ndenumerate(Theta):
            x, y = 0.76 * senders[column] + 0.24 * receivers[row]
            color = (INK, GREEN)[row]
            links(ax, [senders[column]], [receivers[row]], color=color, linewidth=1, zorder=1.5)
            ax.text(x, y, number(weight), color=color, size=12, **_LABEL)
    for place, note in zip(np.vstack([places[0][1:], *computed]), notes, strict=True):
        ax.annotate(note, place, (0, -20), textcoords="offset points", ha="center", va="top")
    return figure


@still
def xor_network() -> tuple[Figure, str]:
    weights = [np.array([[-10, 20, 20], [-30, 20, 20]]), np.array([[-10, 20, -20]])]
    return _weighted_diagram(weights, ["", "", "OR", "AND", "XOR"]), (
        "Two inputs feed an OR unit and an AND unit, which feed the output. "
        "Each line carries one weight, and the green ones go to AND. The squares are bias units."
    )


@still
def worked_example() -> tuple[Figure, str]:
    weights = [np.array([[-5, 2, 3], [1, -3, 4]]), np.array([[-1, 3, -2]])]
    values = np.hstack(network.forward(weights, np.array([[2, 1]])))[0]
    return _weighted_diagram(weights, [f"= {value:.2g}" for value in values]), (
        "The inputs 2 and 1 give the hidden activations 0.88 and 0.27, and then the output 0.75."
    )


class DigitFlow:
    """Pixels, the last hidden layer and the outputs. `fill` draws one example on this frame."""

    def __init__(self, axes: Sequence[Axes], weights: list[Array]) -> None:
        self._picture, self._ax = picture, ax = axes
        self._Theta = weights[-1]
        classes, units = len(weights[-1]), len(weights[-2])
        self._hidden = np.column_stack([np.full(units, 2.0), np.linspace(1, 0, units)])
        self._outputs = np.column_stack([np.full(classes, 5.2), np.linspace(0.95, 0.05, classes)])
        networks.picture_frame(picture)
        picture.set_title(f"1. Input layer\n{weights[0].shape[1] - 1} pixels")
        ax.set(xlim=(0, 10), ylim=(-0.11, 1.16))
        ax.set_axis_off()
        for x, heading in (
            (2, f"2. Hidden layer\n{units} activations"),
            (5.9, f"3. Output layer\n{classes} activations"),
            (9.1, "4. Prediction\nlargest output"),
        ):
            ax.text(x, 1.05, heading, ha="center", va="bottom", size=11)
        edge = [(0, y) for y in np.linspace(0.33, 0.72, 5)]
        wires = [*product(edge, self._hidden), *product(self._hidden, self._outputs)]
        links(ax, *zip(*wires, strict=True), color="#E2E2E2", linewidth=0.5)
        for unit, (x, y) in enumerate(self._hidden, 1):
            ax.text(x - 0.33, y, str(unit), size=7, **_LABEL)
        for x, layer in ((0.6, len(weights) - 1), (4, len(weights))):
            ax.text(x, -0.02, rf"$\Theta^{{({layer})}}$", ha="center", size=13)
        ax.text(2, -0.06, "white is 0, black is 1", ha="center", va="top")
        ax.text(3.7, -0.06, "red raises the logit", color=RED, va="top")
        ax.text(5.9, -0.06, "blue lowers it", color=BLUE, va="top")
        for k, (x, y) in enumerate(self._outputs):
            ax.text(x + 0.45, y, str(k), ha="center", va="center", size=12)
        strokes(ax, [6, 7.3], self._outputs[:, 1:], color="#EEEEEE", lw=11, solid_capstyle="butt")

    def fill(self, x: Array, hidden: Array, h: Array, predicted: int, label: int) -> None:
        ax, chosen = self._ax, self._outputs[predicted]
        networks.paste(self._picture, networks.ink_tiles(x[None]))
        terms = self._Theta[predicted, 1:] * hidden
        lines = [(start, chosen) for start in self._hidden]
        colors = [RED if term > 0 else BLUE for term in terms]
        widths = 3 * abs(terms) / (abs(self._Theta).max() or 1)
        ax.add_collection(LineCollection(lines, colors=colors, linewidths=widths), autolim=False)
        for places, values, size in ((self._hidden, hidden, 75), (self._outputs, h, 260)):
            shades = np.clip(1 - np.outer(values, np.ones(3)), 0, 1)
            ax.scatter(places[:, 0], places[:, 1], size, shades, edgecolors=GRAY, zorder=3)
        ends = 6 + np.outer(h, [0, 1.3])
        strokes(ax, ends, self._outputs[:, 1:], color=ORANGE, lw=11, solid_capstyle="butt")
        for k in range(len(h)):
            weight = "bold" if k == predicted else "normal"
            ax.text(7.4, self._outputs[k, 1], f"{h[k]:.2f}", va="center", weight=weight)
        verdict = "right" if predicted == label else f"wrong: it is\nlabeled {label}"
        ax.text(9.1, 0.52, str(predicted), ha="center", va="center", size=54)
        ax.text(9.1, 0.42, verdict, ha="center", va="top", size=11)


@still
def digit_flow(weights: list[Array], x: Array, label: int) -> tuple[Figure, str]:
    figure, axes = new_figure((1, 3.4), height=4.8)
    *_, hidden, h = (A[0] for A in network.forward(weights, x[None]))
    DigitFlow(axes, weights).fill(x, hidden, h, h.argmax(), label)
    return figure, (
        f"A handwritten {label} turns on {np.sum(hidden > 0.5)} of the {len(hidden)} hidden units. "
        f"They give the output for {h.argmax()} the largest activation, {h.max():.2f}."
    )


@still
def hidden_unit(weights: list[Array], unit: int, X: Array, y: Array) -> tuple[Figure, str]:
    """The weights of one unit, numbered from 1, and their products with each row of X."""
    theta = weights[0][unit - 1]
    figure, axes = new_figure(1 + len(X), height=3.5)
    titles = [f"Hidden unit {unit}:\none weight for each pixel"] + [
        f"Weight × pixel, for a {label}:\nz = {number(z, 1)}, so a = {sigmoid(z):.2f}"
        for label, z in zip(y, add_ones(X) @ theta, strict=True)
    ]
    limit = 0.8 * abs(theta[1:]).max()
    pictures = networks.squares(np.vstack([theta[1:], theta[1:] * X]))
    for ax, picture, title in zip(axes, pictures, titles, strict=True):
        image = ax.imshow(picture, cmap="RdBu_r", vmin=-limit, vmax=limit)
        ax.set(title=title, xticks=[], yticks=[])
        ax.spines[:].set(visible=True, color=FAINT)
    for ax, ink in zip(axes[1:], networks.squares(X), strict=True):
        ax.contour(ink, [0.2], colors=INK, linewidths=0.8)
    figure.colorbar(image, ax=axes, shrink=0.75, pad=0.02, label="← lowers z      raises z →")
    return figure, (
        "Red is positive and blue is negative. Paper has the value 0, so only the weights under "
        "the ink count. Their products, plus the bias, add up to z."
    )
