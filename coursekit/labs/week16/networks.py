"""Inside a trained convolutional network, and what dropout does to a dense one."""

from collections.abc import Mapping
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider
from coursekit.models.softmax import softmax
from coursekit.models.types import Array
from coursekit.plots.networks import ink_tiles, paste, picture_frame
from coursekit.plots.parts import dots, key, links, sticks
from coursekit.plots.style import BLUE, FAINT, GRAY, ORANGE, RED, styled

_SHIFTS = range(-3, 4)


def _tiled(maps: Array, columns: int) -> Array:
    """The channels of (H, W, channels) side by side, in RGBA."""
    rows = maps.reshape(-1, maps.shape[2]).T
    strips = [ink_tiles(part) for part in np.array_split(rows, columns)]
    return np.hstack([np.pad(s, ((0, 0), (0, 1), (0, 0)), constant_values=255) for s in strips])


@styled
def layers(images: ArrayLike, forward: Function) -> Lab:
    """`forward(images)` gives Nodes: two layers' maps, the second's maxima, and the logits."""
    pictures = inputs.numbers("images", images)
    moved = {shift: np.roll(pictures, shift, axis=2) for shift in _SHIFTS}
    seen = {shift: [node.value for node in forward(moved[shift])] for shift in _SHIFTS}
    alt = "A digit, its maps in two layers of the network, and the maximum of each second map."
    lab = Lab(alt, panels=(2, 3, 3, 3), height=3.2)
    titles = "Picture", "Layer 1, pooled", "Layer 2", "Global max pooling"
    for ax, title in zip(lab.axes, titles, strict=True):
        ax.set_title(title)
    *frames, bars = lab.axes
    for ax in frames:
        picture_frame(ax)
    channels = np.arange(seen[0][2].shape[1])
    top = max(found[2].max() for found in seen.values())
    bars.set(xlim=(-1, len(channels)), ylim=(0, 1.05 * top or 1), xlabel="channel of layer 2")
    dots(bars, [], [], ORANGE, "_", label="maxima before the move", markeredgewidth=2)
    key(lab.figure)

    @lab.draws(
        which=Slider("picture", range(len(pictures)), min(3, len(pictures) - 1)),
        shift=Slider("move the picture", _SHIFTS, start=0),
    )
    def draw(which: int, shift: int) -> Reading:
        first, second, maxima, logits = (values[which] for values in seen[shift])
        paste(frames[0], ink_tiles(moved[shift][which].reshape(1, -1)))
        paste(frames[1], _tiled(first / (first.max() or 1), 4))
        paste(frames[2], _tiled(np.maximum(second, 0) / (maxima.max() or 1), 8))
        sticks(bars, channels, 0, maxima, color=BLUE, linewidth=2)
        dots(bars, channels, seen[0][2][which], ORANGE, "_", markersize=4, markeredgewidth=2)
        p = softmax(logits[None])[0]
        said = f"The network reads the digit {p.argmax()}, with probability {p.max():.2f}."
        return Reading(said, digit=p.argmax(), maxima=maxima)

    return lab


@styled
def dropout_rates(results: Mapping[float, ArrayLike]) -> Lab:
    """For each rate: the training cost, the validation cost and the validation accuracy."""
    rates, table = list(results), inputs.matrix("results", np.array([*results.values()]), columns=3)
    alt = "A network with some hidden units dropped, and its two costs at every dropout rate."
    lab = Lab(alt, panels=(2, 3), height=3.4)
    sketch, curves = lab.axes
    sketch.set(xlim=(-0.3, 2.3), ylim=(-5.2, 5.2), title="One example in one training step")
    sketch.set_axis_off()
    curves.plot(rates, table[:, 0], "--", color=BLUE, label="training")
    curves.plot(rates, table[:, 1], color=ORANGE, label="validation")
    curves.set(xlabel="dropout rate", ylabel="cross-entropy after training")
    key(lab.figure)
    ends = [(x, y) for x in (0, 2) for y in (-2, 0, 2)]
    heights, turn = np.arange(10) - 4.5, np.random.default_rng(1).permutation(10)

    @lab.draws(rate=Slider("dropout rate", rates, rates[len(rates) // 2]))
    def draw(rate: float) -> Reading:
        kept = turn >= round(10 * rate)
        wires = list(product(ends, [(1, y) for y in heights[kept]]))
        links(sketch, [a for a, _ in wires], [b for _, b in wires], color=FAINT, linewidth=0.8)
        dots(sketch, [x for x, _ in ends], [y for _, y in ends], GRAY, markersize=11)
        dots(sketch, np.ones(kept.sum()), heights[kept], BLUE, markersize=11)
        dots(sketch, np.ones((~kept).sum()), heights[~kept], RED, "X", markersize=9)
        training, validation, accuracy = table[rates.index(rate)]
        dots(curves, [rate, rate], [training, validation], RED, markersize=8)
        said = f"Training cost {training:.2f}, validation cost {validation:.2f}"
        return Reading(f"{said}, validation accuracy {accuracy:.1%}.", validation=validation)

    return lab
