"""Neural networks: one unit, one hidden layer, whole architectures, and the reading of a digit."""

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
from coursekit.plots.parts import Grid, dots, key, number, strokes
from coursekit.plots.style import GRAY, INK, ORANGE, styled
from coursekit.plots.week04 import CORNERS, DigitFlow, corner_dots, unit_square
from coursekit.words import counted

_XNOR = CORNERS[:, 0] == CORNERS[:, 1]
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


def _surface(grid: Grid, h: Array) -> None:
    """Bands of orange that deepen as h rises, and a line where it is one half."""
    for level in (0.1, 0.5, 0.9):
        grid.shade(h - level, ORANGE, alpha=0.17)
    grid.outline(h - 0.5, linewidth=1.5)


def _frame_truth_table(table: Axes) -> None:
    table.set(xlim=(0, 6.3), ylim=(4.6, -0.6))
    table.set_axis_off()
    table.axhline(0.45, color=GRAY, linewidth=1)
    for x, heading in zip((0.4, 1.2, 2.7, 3.7), ("x₁", "x₂", "z", "a"), strict=True):
        table.text(x, 0, heading, ha="center", va="center", size=13)
    for row, corner in enumerate(CORNERS, 1):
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
    grid = unit_square(plane, ("x₁", "x₂"), 50)
    plane.set_title("Activation: white is 0, orange is 1")
    on_top(dots(plane, CORNERS[:, 0], CORNERS[:, 1], INK, markersize=9))
    _frame_truth_table(table)

    @lab.draws(
        theta0=Slider.linear("θ₀", -30, 30, 5, start=-30),
        theta1=Slider.linear("θ₁", -30, 30, 5, start=20),
        theta2=Slider.linear("θ₂", -30, 30, 5, start=20),
    )
    def draw(theta0: int, theta1: int, theta2: int) -> Reading:
        theta = np.array([theta0, theta1, theta2])
        _surface(grid, sigmoid(add_ones(grid.points) @ theta))
        z = add_ones(CORNERS) @ theta
        h = sigmoid(z)
        _fill_truth_table(table, z, h)
        if np.any(z == 0):
            return Reading("Not a gate: where z = 0, the activation is 0.5.", gate=None, h=h)
        gate = _GATES["".join(str(int(value > 0)) for value in z)]
        return Reading(f"This unit computes: {gate}.", gate=gate, h=h)

    return lab


def _named_corners(ax: Axes, places: Array) -> list[Artist]:
    """Each name is on its own side of its dot, so that it stays readable when dots meet."""
    names = [
        ax.text(x, y, name, ha="center", va="center", size=12)
        for name, (x, y) in zip("ABCD", places + 0.18 * (CORNERS - 0.5), strict=True)
    ]
    return [*corner_dots(ax, places, _XNOR), *names]


@styled
def hidden_layer(xnor_weights: Function | None = None) -> Lab:
    """Watch the hidden layer of an XNOR network move the corners of the square."""
    lab = Lab(
        "The XNOR network's output over its two inputs, and over its two hidden units.",
        panels=2,
        code=lab_code(xnor_weights=xnor_weights),
    )
    before, after = lab.axes
    plane = unit_square(before, ("x₁", "x₂"), 60)
    hidden = unit_square(after, ("activation of hidden unit 1", "activation of hidden unit 2"), 30)
    before.set_title("What the network receives")
    after.set_title("What the output unit receives")
    on_top(*_named_corners(before, CORNERS))
    key(lab.figure)

    @lab.draws(
        strength=Slider("hidden weights ×", (*np.arange(21) / 50, 0.5, 0.6, 0.8, 1), start=1)
    )
    def draw(strength: float, code: Code) -> Reading:
        first, second = code.xnor_weights()
        weights = [strength * first, second]
        _surface(plane, network.forward(weights, plane.points)[-1][:, 0])
        _surface(hidden, network.forward([second], hidden.points)[-1][:, 0])
        _, moved, h = network.forward(weights, CORNERS)
        _named_corners(after, moved)
        right = int(np.sum((h[:, 0] >= 0.5) == _XNOR))
        outputs = ", ".join(f"{value:.2f}" for value in h[:, 0])
        return Reading(
            f"For A, B, C and D the outputs are {outputs}: {right} of 4 right.",
            measured=f"The outputs are {outputs}.",
            right=right,
            moved=moved,
        )

    return lab


@styled
def architecture(weight_shapes: Function | None = None) -> Lab:
    """Choose the hidden layers of a network that reads 784 pixels and names one of 10 digits."""
    lab = Lab(
        "A diagram of the network, with the shape and the number of weights of each matrix.",
        code=lab_code(weight_shapes=weight_shapes),
    )
    (diagram,) = lab.axes
    diagram.set(xlim=(-0.1, 1.1), ylim=(-4.4, 6))
    diagram.set_axis_off()
    for x, size in ((0, "784 pixels"), (1, "10 outputs")):
        diagram.text(x, -4.1, size, ha="center")

    @lab.draws(
        layers=Slider("hidden layers", range(4), start=1),
        units=Slider("units in each", (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 25, 35, 50, 75, 100), 25),
    )
    def draw(layers: int, units: int, code: Code) -> Reading:
        sizes = [784, *[units] * layers, 10]
        shapes = code.weight_shapes(sizes)
        networks.wiring(diagram, sizes)
        places = np.linspace(0, 1, len(sizes))
        for (left, right), (rows, columns) in zip(pairwise(places), shapes, strict=True):
            words = f"{rows} × {columns}\n{rows * columns:,} weights"
            diagram.text((left + right) / 2, 4.6, words, ha="center")
        for x in places[1:-1]:
            diagram.text(x, -4.1, counted(units, "unit"), ha="center")
        total = sum(rows * columns for rows, columns in shapes)
        remark = "" if layers else " With no hidden layer, the units slider has nothing to change."
        return Reading(
            f"Layers of {' → '.join(map(str, sizes))} units have {total:,} weights.{remark}",
            measured=f"The matrices hold {total:,} weights.",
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
    labels = inputs.labels("y", y, pictures, len(Thetas[-1]))
    lab = Lab(
        "A handwritten digit, the activation of each hidden unit, and the network's outputs.",
        panels=(1, 3.4),
        height=4.8,
        code=lab_code(forward_propagate=forward_propagate, network_predict=network_predict),
    )
    flow = DigitFlow(lab.axes, Thetas)
    specks = np.random.default_rng(0).normal(size=pictures.shape)

    @lab.draws(
        example=Slider("example", range(min(50, len(pictures)))),
        noise=Slider.linear("noise", 0, 1, 0.05),
    )
    def draw(example: int, noise: float, code: Code) -> Reading:
        noisy = np.clip(pictures + noise * specks, 0, 1)
        activations = code.forward_propagate(Thetas, noisy[[example]])
        predictions = code.network_predict(Thetas, noisy)
        h, said, truth = activations[-1][0], predictions[example], labels[example]
        flow.fill(noisy[example], activations[-2][0], h, said, truth)
        accuracy = metrics.accuracy(predictions, labels)
        verdict = "which is right" if said == truth else f"but the label is {truth}"
        return Reading(
            f"The network predicts {said}, {verdict}. Its largest output is {h.max():.2f}. "
            f"At this noise it reads {accuracy:.0%} of all {len(labels)} digits correctly.",
            measured=f"The network predicts {said}, its largest output is {h.max():.2f}, "
            f"and it reads {accuracy:.0%} correctly.",
            h=h,
            said=said,
            truth=truth,
            accuracy=accuracy,
        )

    return lab
