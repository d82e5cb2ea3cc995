"""Still pictures for backpropagation."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models import network
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array
from coursekit.plots import networks
from coursekit.plots.output import still
from coursekit.plots.parts import dots, number
from coursekit.plots.style import BLUE, GRAY, INK, RED, new_figure


@still
def sigmoid_slope() -> tuple[Figure, str]:
    figure, (curve, slope) = new_figure(2, height=2.9)
    z, reach = np.linspace(-8, 8, 161), np.array([-1.6, 1.6])
    curve.plot(z, sigmoid(z), color=BLUE)
    slope.plot(z, network.sigmoid_gradient(z), color=RED)
    for place, word in ((-5, "saturated"), (0, "steepest"), (5, "saturated")):
        a, g_prime = sigmoid(place), network.sigmoid_gradient(place)
        curve.plot(place + reach, a + g_prime * reach, "--", color=INK, linewidth=1.5)
        dots(curve, place, a, INK, markersize=7)
        dots(slope, place, g_prime, INK, markersize=7)
        offset = (6 * place, 9)
        slope.annotate(word, (place, g_prime), offset, textcoords="offset points", ha="center")
    curve.set(xlabel="z", ylabel="a = g(z)", title="The sigmoid, with three tangents")
    slope.set(xlabel="z", ylabel="g′(z)", title="Its slope", ylim=(-0.015, 0.3))
    return figure, "The sigmoid's slope is 0.25 at z = 0, and nearly 0 at both ends."


def _arrow(ax: Axes, start: float, end: float, y: float, label: str, color: str) -> None:
    style = {"arrowstyle": "-|>", "color": color, "shrinkA": 27, "shrinkB": 27}
    ax.annotate("", (end, y), (start, y), arrowprops=style)
    ax.text((start + end) / 2, y + 0.1, label, color=color, ha="center", size=10)


@still
def tiny_network() -> tuple[Figure, str]:
    b1, w1, b2, w2, x, y = -1, 0.5, -2.9, 3, 2, 1
    z2 = b1 + w1 * x
    a2 = sigmoid(z2)
    z3 = b2 + w2 * a2
    a3 = sigmoid(z3)
    delta2, slope1, delta3, slope2 = network.tiny_gradient(b1, w1, b2, w2, x, y)
    values = {"x": x, "z^{(2)}": z2, "a^{(2)}": a2, "z^{(3)}": z3, "a^{(3)}": a3}
    values[r"\mathrm{loss}"] = -np.log(a3)
    operations = ["$b_1 + w_1 x$", "sigmoid", "$b_2 + w_2 a^{(2)}$", "sigmoid", r"$-\log a^{(3)}$"]
    slopes = {r"$\delta^{(2)}$": delta2, "slope": delta3 * w2, r"$\delta^{(3)}$": delta3}

    figure, (ax,) = new_figure(height=3.6)
    figure.set_figwidth(9)
    for place, (name, value) in enumerate(values.items()):
        dots(ax, place, 1, "#E3EFF7", "s", markersize=48)
        ax.text(place, 1.06, f"${name}$", ha="center", size=12)
        ax.text(place, 0.8, number(value, digits=2), color=BLUE, ha="center", size=13)
    for place, operation in enumerate(operations):
        _arrow(ax, place, place + 1, 1, operation, BLUE)
    for place, (name, slope) in enumerate(slopes.items(), 1):
        dots(ax, place, 0, "#FBE9DC", "s", markersize=48)
        ax.text(place, 0.06, name, ha="center", size=12)
        ax.text(place, -0.2, number(slope, 1), color=RED, ha="center", size=13)
    _arrow(ax, 4.6, 3, 0, "start with $a^{(3)} - y$", RED)
    _arrow(ax, 3, 2, 0, "× $w_2$", RED)
    _arrow(ax, 2, 1, 0, "× $g'(z^{(2)})$", RED)
    for place, words in (
        (1, f"slope for $w_1$: δ × $x$ = {number(slope1, 1)}"),
        (3, f"slope for $w_2$: δ × $a^{{(2)}}$ = {number(slope2, 1)}"),
    ):
        arrow = {"arrowstyle": "<|-", "color": RED}
        ax.annotate(words, (place, -0.32), (place, -0.9), ha="center", color=RED, arrowprops=arrow)
    for middle, role in ((0, "input"), (1.5, "hidden unit"), (3.5, "output unit")):
        ax.text(middle, 1.55, role, color=GRAY, ha="center")
    for place in (1, 3):
        ax.plot([place - 0.2, place + 1.2], [1.48, 1.48], color=GRAY, linewidth=1)
    ax.set(xlim=(-0.3, 5.3), ylim=(-1.05, 1.75))
    ax.set_axis_off()
    return figure, (
        "Top row: the forward pass computes each value, from x to the loss. Bottom row: the "
        "backward pass computes the slope for the value above, from right to left."
    )


@still
def two_sided() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3)
    theta, ends = np.linspace(-1.2, 1.1, 100), np.array([-0.8, 0.8])
    ax.plot(theta, np.exp(theta), color=BLUE, label="the cost")
    ax.plot(ends, 1 + ends, "--", color=INK, linewidth=1.5, label="the tangent at θ")
    ax.plot(ends, np.exp(ends), "o-", color=RED, label="the line that we measure")
    dots(ax, 0, 1, INK)
    ax.set_xticks([ends[0], 0, ends[1]], ["θ − ε", "θ", "θ + ε"])
    ax.set(xlabel="one weight", ylabel="cost J", yticks=[])
    ax.legend(loc="upper left")
    return figure, "A made-up cost, with a dot on each side of θ. A straight line joins the dots."


@still
def digit_gradient(x: Array, slopes: list[Array]) -> tuple[Figure, str]:
    """One digit's gradient in a network with one hidden layer. A bias's slope is its unit's δ."""
    figure, (digit, outputs, hidden) = new_figure((2, 4, 4), height=3.4)
    digit.imshow(networks.squares(x[None])[0], cmap="Greys")
    digit.set_title("The input")
    digit.set_axis_off()

    deltas = slopes[1][:, 0]
    outputs.bar(range(len(deltas)), deltas, color=[RED if d > 0 else BLUE for d in deltas])
    outputs.axhline(0, color=GRAY, linewidth=0.8)
    outputs.set(xticks=range(len(deltas)), xlabel="output unit", ylabel="δ = a − y", ylim=(-1, 1))
    outputs.set_title("The outputs' δ")

    tiles = networks.squares(slopes[0][:, 1:])
    tiles = np.pad(tiles, ((0, 0), (0, 1), (0, 1)), constant_values=np.nan)
    mosaic = np.block([list(row) for row in np.split(tiles, 5)])[:-1, :-1]
    largest = np.nanmax(np.abs(mosaic))
    image = hidden.imshow(mosaic, cmap="coolwarm", vmin=-largest, vmax=largest)
    figure.colorbar(image, label="slope", shrink=0.8)
    hidden.set_title("The slopes for Θ⁽¹⁾")
    hidden.set_axis_off()
    return figure, (
        "A handwritten 4. The δ of output 4 is negative, and those of outputs 8 and 9 are "
        "positive. A few of the 25 hidden units show a red or blue copy of the digit."
    )
