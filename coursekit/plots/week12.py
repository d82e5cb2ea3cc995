"""Pictures of the parts of a modern network, and of how it is trained."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import numpy as np
from matplotlib import colormaps
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from coursekit.models import network
from coursekit.models.activations import RELU, Activation
from coursekit.models.softmax import softmax
from coursekit.models.types import Array
from coursekit.plots.networks import squares
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, links, literal, log_axis, number
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, INK, ORANGE, RED, new_figure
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
    """Each activation function, and below it its slope."""
    figure = Figure((9, 4), dpi=100, layout="constrained")
    values, slopes = figure.subplots(2, len(named), sharex=True, sharey="row", squeeze=False)
    z = np.linspace(-4, 4, 801)
    for k, (name, activation) in enumerate(named.items()):
        a = activation.g(z)
        values[k].axhline(0, color=FAINT, linewidth=1)
        values[k].plot(z, a, color=BLUE)
        values[k].set(title=literal(name), ylim=(-1.5, 2.5))
        slopes[k].plot(z, activation.slope(a), color=RED)
        slopes[k].set(xlabel="weighted input z", yticks=[0, 0.25, 1], ylim=(-0.08, 1.1))
        if (steepest := activation.slope(a).max()) < 1:
            slopes[k].text(0, steepest + 0.08, f"at most {number(steepest)}", ha="center")
    values[0].set_ylabel("activation g(z)")
    slopes[0].set_ylabel("slope g′(z)")
    return figure, f"The {listed(named)} activations, and their slopes, for z from −4 to 4."


@still
def starting_sizes(X: Array) -> tuple[Figure, str]:
    """The mean square of the activations in ten ReLU layers, for three sizes of weights."""
    weights = network.initialize_scaled([X.shape[1], *[100] * 11], np.random.default_rng(0))
    for Theta in weights:
        Theta[:, 0] = 0
    figure, (ax,) = new_figure(height=3.4)
    for factor, color, name in (
        (2, RED, "weights twice as large:\nactivations explode"),
        (1, BLUE, "the right weights:\nthe size stays"),
        (0.5, GRAY, "weights half as large:\nactivations vanish"),
    ):
        layers = network.forward_pass([factor * Theta for Theta in weights], X, RELU)[:-1]
        sizes = [np.mean(A**2) / np.mean(X**2) for A in layers]
        ax.plot(sizes, "o-", color=color)
        ax.text(10.3, sizes[-1], name, color=color, va="center")
    log_axis(ax.yaxis)
    ax.set_yticks([1e-6, 1e-3, 1, 1e3, 1e6], ["0.000001", "0.001", "1", "1,000", "1,000,000"])
    ax.set(xlim=(-0.3, 15.8), ylim=(1e-8, 1e8), xticks=range(11), xlabel="hidden layer")
    ax.set_ylabel("mean square of the activations,\nrelative to the input")
    return figure, (
        "With the right weights, the activations keep their size through ten layers. With weights "
        "twice or half as large, their mean square grows or shrinks about a million times."
    )


@still
def slope_sizes(D: Array, alt: str) -> tuple[Figure, str]:
    """The typical slope of the first matrix's weights on each pixel, as a picture and ranked."""
    sizes = np.sqrt(np.mean(D[:, 1:] ** 2, axis=0))
    figure, (picture, ranked) = new_figure((2, 3), height=3.2)
    shades = colormaps["viridis"].with_extremes(bad=FAINT)
    picture.imshow(squares(sizes[None])[0], shades, norm=LogNorm())
    picture.set(xticks=[], yticks=[], title="The pixels (gray: never any ink)")
    inked = np.sort(sizes[sizes > 0])[::-1]
    ranked.scatter(np.arange(len(inked)) + 1, inked, c=inked, cmap=shades, norm=LogNorm(), s=14)
    log_axis(ranked.yaxis)
    ranked.yaxis.set_major_formatter(lambda value, _: np.format_float_positional(value, 9))
    ranked.set(xlabel="pixels, from the largest slopes down", ylabel="typical slope of its weights")
    return figure, alt


@still
def running_averages() -> tuple[Figure, str]:
    """Slopes that alternate and slopes that agree, each with its running average."""
    t = np.arange(1, 41)
    noise = np.random.default_rng(0).normal(0, 0.7, len(t))
    cases = {"Slopes that alternate": noise - 4 * (-1) ** t, "Slopes that agree": noise + 4}
    figure, axes = new_figure(2, height=3)
    for ax, (title, D) in zip(axes, cases.items(), strict=True):
        average = list(accumulate(D, lambda u, slope: 0.9 * u + 0.1 * slope, initial=0.0))
        ax.axhline(0, color=FAINT, linewidth=1)
        dots(ax, t, D, GRAY, label="slope D")
        ax.plot(average, color=BLUE, label="running average u")
        ax.set(title=title, xlabel="step t", ylabel="slope", ylim=(-6, 6))
    arrow = {"arrowstyle": "->", "color": INK}
    axes[1].annotate("too small at first", (3, 0.9), (8, -2.5), arrowprops=arrow)
    key(figure)
    return figure, (
        "The running average of slopes that alternate stays near 0. For slopes that agree, it "
        "starts at 0 and climbs to their value."
    )


@still
def swapped_output() -> tuple[Figure, str]:
    """The same hidden layers under two different output layers."""
    figure, axes = new_figure(2, height=3)
    tasks = {
        "Pretrain on the old task": "0123456",
        "Keep the blue weights for the new task": "789",
    }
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
