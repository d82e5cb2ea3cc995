"""Neural networks: one unit, one hidden layer, whole architectures, and a digit on its way."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider, on_top
from coursekit.live.code import Code
from coursekit.models import metrics, network
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array
from coursekit.plots import networks
from coursekit.plots.parts import Grid, dots, key, number, sticks, strokes
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, ORANGE, RED, styled

_CORNERS = np.array([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]])
_EQUAL = _CORNERS[:, 0] == _CORNERS[:, 1]
_GATES = {
    "0000": "always 0",
    "0001": "AND",
    "0010": "x₁ AND (NOT x₂)",
    "0011": "a copy of x₁",
    "0100": "(NOT x₁) AND x₂",
    "0101": "a copy of x₂",
    "0111": "OR",
    "1000": "NOR (neither)",
    "1010": "NOT x₂",
    "1011": "x₁ OR (NOT x₂)",
    "1100": "NOT x₁",
    "1101": "(NOT x₁) OR x₂",
    "1110": "NAND (not both)",
    "1111": "always 1",
}


def _unit_square(ax: Axes, labels: Sequence[str], size: int) -> Grid:
    ax.set(xlim=(-0.2, 1.2), ylim=(-0.2, 1.2), xticks=[0, 1], yticks=[0, 1], aspect="equal")
    ax.set(xlabel=labels[0], ylabel=labels[1])
    return Grid(ax, size)


def _surface(grid: Grid, h: Array) -> None:
    """Bands of orange that deepen as h rises, and a line where it is one half."""
    for level in (0.1, 0.5, 0.9):
        grid.shade(h - level, ORANGE, alpha=0.17)
    grid.outline(h - 0.5, linewidth=1.5)


def _frame_truth_table(table: Axes) -> None:
    table.set(xlim=(0, 6.3), ylim=(4.6, -0.6))
    table.set_axis_off()
    table.axhline(0.45, color=GRAY, linewidth=1)
    for x, heading in zip((0.4, 1.2, 2.7, 3.7), ("x₁", "x₂", "z", "h"), strict=True):
        table.text(x, 0, heading, ha="center", va="center", size=13)
    for row, corner in enumerate(_CORNERS, 1):
        for x, value in zip((0.4, 1.2), corner, strict=True):
            table.text(x, row, f"{value:.0f}", ha="center", va="center", size=13)
        table.plot([4.4, 6.2], [row, row], color="#EEEEEE", lw=14, solid_capstyle="butt")


def _fill_truth_table(table: Axes, z: Array, h: Array) -> None:
    for row in range(4):
        table.text(4.05, row + 1.1, f"{number(z[row], 0)}     {h[row]:.2f}", ha="right", size=13)
    ends = 4.4 + np.outer(h, [0, 1.8])
    strokes(table, ends, [[1], [2], [3], [4]], color=ORANGE, lw=14, solid_capstyle="butt")


@styled
def logic_gate() -> Lab:
    """Set the three weights of one unit, and see which logic gate it has become."""
    lab = Lab("One unit's output over the square of its two inputs, and its truth table.", panels=2)
    plane, table = lab.axes
    grid = _unit_square(plane, ("x₁", "x₂"), 50)
    plane.set_title("h: white is 0, orange is 1, the line is ½")
    on_top(dots(plane, _CORNERS[:, 0], _CORNERS[:, 1], INK, markersize=9))
    _frame_truth_table(table)

    @lab.draws(
        theta0=Slider.linear("θ₀", -30, 30, 5, start=-30),
        theta1=Slider.linear("θ₁", -30, 30, 5, start=20),
        theta2=Slider.linear("θ₂", -30, 30, 5, start=20),
    )
    def draw(theta0: int, theta1: int, theta2: int) -> Reading:
        theta = np.array([theta0, theta1, theta2])
        _surface(grid, sigmoid(add_ones(grid.points) @ theta))
        z = add_ones(_CORNERS) @ theta
        h = sigmoid(z)
        _fill_truth_table(table, z, h)
        if np.any(z == 0):
            return Reading("Undecided: where z = 0, the unit says exactly ½.", gate=None, h=h)
        gate = _GATES["".join(str(int(score > 0)) for score in z)]
        return Reading(f"This unit computes: {gate}.", gate=gate, h=h)

    return lab


def _corner_dots(ax: Axes, places: Array) -> list[Artist]:
    (x0, y0), (x1, y1) = places[~_EQUAL].T, places[_EQUAL].T
    return [
        dots(ax, x0, y0, BLUE, markersize=12, label="should be 0"),
        dots(ax, x1, y1, RED, "^", markersize=12, label="should be 1"),
    ]


@styled
def hidden_layer(xnor_weights: Function | None = None) -> Lab:
    """Watch the hidden layer of an XNOR network move the corners of the square."""
    lab = Lab(
        "The XNOR network's output over its two inputs, and over its two hidden units.",
        panels=2,
        code=lab_code(xnor_weights=xnor_weights),
    )
    before, after = lab.axes
    plane = _unit_square(before, ("x₁", "x₂"), 60)
    hidden = _unit_square(after, ("hidden unit a₁", "hidden unit a₂"), 30)
    before.set_title("The output, over the inputs")
    after.set_title("The output, over the hidden units")
    on_top(*_corner_dots(before, _CORNERS))
    key(lab.figure)

    @lab.draws(
        strength=Slider("hidden weights ×", (*np.arange(21) / 50, 0.5, 0.6, 0.8, 1), start=0.04)
    )
    def draw(strength: float, code: Code) -> Reading:
        first, second = code.xnor_weights()
        weights = [strength * first, second]
        _surface(plane, network.forward(weights, plane.points)[-1][:, 0])
        _surface(hidden, network.forward([second], hidden.points)[-1][:, 0])
        _, moved, h = network.forward(weights, _CORNERS)
        _corner_dots(after, moved)
        right = int(np.sum((h[:, 0] >= 0.5) == _EQUAL))
        outputs = ", ".join(f"{value:.2f}" for value in h[:, 0])
        return Reading(
            f"For (0, 0), (0, 1), (1, 0) and (1, 1) the outputs are {outputs}: {right} of 4 right.",
            measured=f"The outputs are {outputs}.",
            right=right,
            moved=moved,
        )

    return lab


@styled
def architecture(weight_shapes: Function | None = None) -> Lab:
    """Choose the hidden layers of a network that reads 784 pixels and names one of 10 digits."""
    lab = Lab(
        "A diagram of the network, and the number of parameters in each of its matrices.",
        panels=(7, 3),
        code=lab_code(weight_shapes=weight_shapes),
    )
    diagram, counts = lab.axes
    diagram.set(xlim=(-0.08, 1.08), ylim=(-4.4, 5.3))
    diagram.set_axis_off()
    counts.set(xlim=(0.4, 4.6), ylim=(0, 82_000), ylabel="parameters")
    counts.set_xticks([1, 2, 3, 4], ["Θ⁽¹⁾", "Θ⁽²⁾", "Θ⁽³⁾", "Θ⁽⁴⁾"])
    counts.yaxis.set_major_formatter("{x:,.0f}")
    for x, size in ((0, "784 pixels"), (1, "10 outputs")):
        diagram.text(x, -4.1, size, ha="center")

    @lab.draws(
        layers=Slider("hidden layers", range(4), start=1),
        units=Slider("units in each", (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 35, 50, 75, 100), 4),
    )
    def draw(layers: int, units: int, code: Code) -> Reading:
        sizes = [784, *[units] * layers, 10]
        shapes = code.weight_shapes(sizes)
        networks.wiring(diagram, sizes)
        places = np.linspace(0, 1, len(sizes))
        for (left, right), (rows, columns) in zip(pairwise(places), shapes, strict=True):
            diagram.text((left + right) / 2, 4.6, f"{rows} × {columns}", ha="center", size=11)
        each = np.array([rows * columns for rows, columns in shapes])
        sticks(counts, np.arange(1, len(each) + 1), 0, each, color=BLUE, linewidth=22)
        total = np.sum(each)
        remark = "" if layers else " With no hidden layer, the units slider has nothing to change."
        return Reading(
            f"Layers of {' → '.join(map(str, sizes))} units need {total:,} parameters.{remark}",
            measured=f"The matrices hold {total:,} parameters.",
            parameters=total,
        )

    return lab


def _checked_weights(weights: Sequence[ArrayLike], X: Array) -> list[Array]:
    matrices = [inputs.matrix("Each matrix in weights", Theta) for Theta in weights]
    sizes = [X.shape[1], *map(len, matrices)]
    shapes = [Theta.shape for Theta in matrices]
    if len(matrices) < 2 or shapes != network.weight_shapes(sizes):
        raise CourseError(
            f"weights must be a network with {X.shape[1]} inputs and a hidden layer, "
            f"but its matrices have the shapes {shapes}."
        )
    return matrices


def _frame_layers(axes: Sequence[Axes], units: int, classes: int) -> None:
    picture, hidden, outputs = axes
    networks.picture_frame(picture)
    picture.set_title("Layer 1: the pixels")
    hidden.set(xlim=(0, units + 1), ylim=(0, 1.1), xlabel="hidden unit", ylabel="activation")
    hidden.set_title("Layer 2")
    outputs.set(xlim=(-0.7, classes - 0.3), ylim=(0, 1.1), xlabel="digit", xticks=range(classes))
    outputs.set_title("The outputs (▼ is the truth)")


@styled
def digit(
    weights: Sequence[ArrayLike],
    X: ArrayLike,
    y: ArrayLike,
    forward_propagate: Function | None = None,
    network_predict: Function | None = None,
) -> Lab:
    """Send square pictures, with pixels from 0 to 1, through a trained network."""
    pictures = inputs.matrix("X", X)
    networks.squares(pictures)
    Thetas = _checked_weights(weights, pictures)
    units, classes = len(Thetas[0]), len(Thetas[-1])
    labels = inputs.labels("y", y, pictures, classes)
    lab = Lab(
        "A handwritten digit, the activation of each hidden unit, and the network's outputs.",
        panels=(3, 4, 3.4),
        height=3.2,
        code=lab_code(forward_propagate=forward_propagate, network_predict=network_predict),
    )
    picture, hidden, outputs = lab.axes
    _frame_layers(lab.axes, units, classes)
    static = np.random.default_rng(0).normal(size=pictures.shape)

    @lab.draws(
        example=Slider("example", range(min(50, len(pictures)))),
        noise=Slider.linear("noise", 0, 1, 0.05),
    )
    def draw(example: int, noise: float, code: Code) -> Reading:
        noisy = np.clip(pictures + noise * static, 0, 1)
        activations = code.forward_propagate(Thetas, noisy[[example]])
        predictions = code.network_predict(Thetas, noisy)
        h, said, truth = activations[-1][0], predictions[example], labels[example]
        networks.paste(picture, networks.ink_tiles(noisy[[example]]))
        sticks(hidden, np.arange(1, units + 1), 0, activations[1][0], color=BLUE, lw=150 / units)
        sticks(outputs, np.arange(classes), 0, h, color=GREEN if said == truth else RED, lw=12)
        dots(outputs, truth, 1.05, INK, "v", markersize=8)
        accuracy = metrics.accuracy(predictions, labels)
        verdict = "which is right" if said == truth else f"but the label is {truth}"
        return Reading(
            f"The network says {said}, {verdict}. Its largest output is {h.max():.2f}. "
            f"At this noise it reads {accuracy:.0%} of all {len(labels)} digits correctly.",
            measured=f"The network says {said}, its largest output is {h.max():.2f}, "
            f"and it reads {accuracy:.0%} correctly.",
            h=h,
            said=said,
            truth=truth,
            accuracy=accuracy,
        )

    return lab
