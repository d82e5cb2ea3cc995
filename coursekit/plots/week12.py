"""Pictures of softmax, of the activations, and of the two parts of a network."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from coursekit.models.activations import Activation
from coursekit.models.softmax import softmax
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, links, literal, number
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, ORANGE, new_figure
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
