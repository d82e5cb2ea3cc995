"""Pictures of the parts of a modern network, and of how it is trained."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Rectangle

from coursekit.models.activations import Activation, relu
from coursekit.models.autodiff import Node
from coursekit.models.convolution import convolve
from coursekit.models.softmax import softmax
from coursekit.models.types import Array
from coursekit.plots.networks import ink_tiles, paste, picture_frame, squares
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, links, literal, log_axis, number
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, GREEN, INK, ORANGE, RED, new_figure
from coursekit.words import listed


@still
def softmax_steps(logits: Sequence[float]) -> tuple[Figure, str]:
    """The logits of three classes, their powers of e, and each one's share."""
    z = np.array(logits, dtype=float)
    powers, p = np.exp(z), softmax(z[None])[0]
    steps = {"Logits": z, "Raise e to each": powers, f"Divide by the total, {powers.sum():.3f}": p}
    figure, axes = new_figure(3, height=2.6)
    for ax, (title, heights) in zip(axes, steps.items(), strict=True):
        bars = ax.bar(list("ABC"), heights, color=COLORS[:3])
        ax.bar_label(bars, [number(height, 3) for height in heights], padding=2)
        ax.axhline(0, color=GRAY, linewidth=1)
        ax.set(title=title, xlabel="class", yticks=[])
        ax.spines["left"].set_visible(False)
        ax.margins(y=0.2)
    shares = listed(number(share, 3) for share in p)
    return figure, f"Three logits become three positive numbers, and then the shares {shares}."


@still
def activations(named: Mapping[str, Activation]) -> tuple[Figure, str]:
    """Each activation function, and beside it its slope."""
    figure, (values, slopes) = new_figure(2, height=3.2)
    z = np.linspace(-3, 3, 601)
    for k, (name, activation) in enumerate(named.items()):
        a, dashes = activation.g(z), (":", "--", "-")[k % 3]
        values.plot(z, a, dashes, label=literal(name))
        slopes.plot(z, np.broadcast_to(activation.slope(a), z.shape), dashes)
    values.set(xlabel="score z", ylabel="activation g(z)")
    slopes.set(xlabel="score z", ylabel="slope g′(z)", yticks=[0, 0.25, 0.5, 0.75, 1])
    key(figure)
    return figure, f"The {listed(named)} activations, and their slopes, for scores from −3 to 3."


@still
def slope_sizes(D: Array, alt: str) -> tuple[Figure, str]:
    """The typical slope of the first matrix's weights on each pixel, as a picture and ranked."""
    sizes = np.sqrt(np.mean(D[:, 1:] ** 2, axis=0))
    figure, (picture, ranked) = new_figure((2, 3), height=3.2)
    shades = colormaps["viridis"].with_extremes(bad=FAINT)
    picture.imshow(squares(sizes[None])[0], shades, norm=LogNorm())
    picture.set(xticks=[], yticks=[], title="Where the pixel is")
    inked = np.sort(sizes[sizes > 0])[::-1]
    ranked.scatter(np.arange(len(inked)) + 1, inked, c=inked, cmap=shades, norm=LogNorm(), s=14)
    log_axis(ranked.yaxis)
    ranked.yaxis.set_major_formatter(lambda value, _: np.format_float_positional(value, 9))
    ranked.set(xlabel="pixels, from the largest slopes down", ylabel="typical slope of its weights")
    return figure, alt


@still
def recorded_graph(named: Mapping[str, Node]) -> tuple[Figure, str]:
    """Single numbers in their boxes, and what each route back multiplies a slope by."""
    places: dict[Node, tuple[float, float]] = {}
    for column, depth in enumerate(sorted({node.depth for node in named.values()})):
        level = [node for node in named.values() if node.depth == depth]
        places |= {node: (column, (len(level) - 1) / 2 - k) for k, node in enumerate(level)}
    figure, (ax,) = new_figure()
    figure.set_size_inches(9, 2.4)
    box = {"boxstyle": "round,pad=0.45", "facecolor": "white", "edgecolor": BLUE}
    for name, node in named.items():
        label = f"{literal(name)}\n{number(float(node.value))}"
        ax.text(*places[node], label, ha="center", va="center", bbox=box)
        for source, back in node.routes:
            if source in places:
                _route(ax, places[node], places[source], float(back(np.ones(()))))
    ax.set(xlim=(-0.4, column + 0.4), ylim=(-0.85, 0.85))
    ax.set_axis_off()
    return figure, (
        "Each box holds its value. Each arrow points back to a box that it was made from, and "
        "says what a slope is multiplied by on the way."
    )


def _route(ax: Axes, start: tuple[float, float], end: tuple[float, float], factor: float) -> None:
    arrow = FancyArrowPatch(start, end, arrowstyle="-|>", mutation_scale=14, shrinkA=29, shrinkB=29)
    ax.add_patch(arrow).set_color(RED)
    x, y = np.mean([start, end], axis=0)
    ax.text(x, y + (0.17 if y >= 0 else -0.19), f"× {number(factor)}", ha="center", va="center")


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


@still
def one_convolution(image: Array, weights: Array) -> tuple[Figure, str]:
    """A small square picture, a filter and their feature map, with the first window marked."""
    image, scores = np.asarray(image, dtype=float), convolve(image, weights)
    figure, axes = new_figure([len(image), len(weights), len(scores)])
    figure.set_size_inches(7, 3.3)
    tiles = ink_tiles(image.reshape(1, -1)), signed_tile(weights / 3), signed_tile(scores / 5)
    panels = {"Picture": image, "Filter": weights, "Feature map": scores}
    for ax, (title, values), rgba in zip(axes, panels.items(), tiles, strict=True):
        picture_frame(ax)
        paste(ax, rgba)
        write_numbers(ax, values, 0.5 if values is image else np.inf)
        mark_window(ax, 0, 0, 1 if values is scores else len(weights), len(values))
        ax.set_title(title)
    return figure, (
        "The filter is laid on the marked window. Its products with the pixels add up to "
        f"{number(scores[0, 0])}, which is the first entry of the feature map."
    )


@still
def learned_filters(Theta: Array, image: Array, block: int, alt: str) -> tuple[Figure, str]:
    """Each filter of a convolutional layer, its map of one picture, and that map pooled."""
    filters = squares(Theta[:, 1:])
    maps = relu(np.array([convolve(image, f) for f in filters]) + Theta[:, :1, None])
    blocks = maps.shape[1] // block
    pooled = maps.reshape(len(maps), blocks, block, blocks, block).mean(axis=(2, 4))
    rows = {
        "filter": [signed_tile(f / np.abs(f).max()) for f in filters],
        "map, after\nReLU": [ink_tiles(a.reshape(1, -1) / maps.max()) for a in maps],
        "pooled": [ink_tiles(a.reshape(1, -1) / pooled.max()) for a in pooled],
    }
    figure = Figure((9, 3.2), dpi=100, layout="constrained")
    for axes, (name, tiles) in zip(figure.subplots(3, len(filters)), rows.items(), strict=True):
        for ax, rgba in zip(axes, tiles, strict=True):
            picture_frame(ax)
            paste(ax, rgba)
        axes[0].text(-0.1, 0.5, name, ha="right", va="center")
    return figure, alt


@still
def swapped_output() -> tuple[Figure, str]:
    """The same hidden layers under two different output layers."""
    figure, axes = new_figure(2, height=3)
    tasks = {"Pretrain on the old task": "0123456", "Swap, and fine-tune on the new": "789"}
    for ax, (title, classes), last in zip(axes, tasks.items(), (GRAY, ORANGE), strict=True):
        layers = [np.arange(size) - (size - 1) / 2 for size in (6, 5, 4, len(classes))]
        for x, color in enumerate((BLUE, BLUE, last)):
            pairs = [((x, a), (x + 1, b)) for a in layers[x] for b in layers[x + 1]]
            links(ax, *zip(*pairs, strict=True), color=color, linewidth=0.7)
        for x, units in enumerate(layers):
            dots(ax, np.full(len(units), x), units, FAINT, markersize=12)
        for y, name in zip(layers[-1], classes, strict=True):
            ax.text(3.15, y, name, va="center")
        ax.set(title=title, xlim=(-0.4, 3.5), ylim=(3.6, -3.6), yticks=[])
        ax.set_xticks([0, 1.5, 3], ["pixels", "hidden layers", "output"])
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)
    return figure, (
        "A network with outputs for the digits 0 to 6, and the same hidden layers with new "
        "outputs for 7, 8 and 9."
    )
