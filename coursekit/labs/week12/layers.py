"""What depth does to networks of each activation."""

from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Choice, Lab, Reading, Slider, on_top
from coursekit.live.code import Code
from coursekit.models import metrics, network, softmax
from coursekit.models.activations import LINEAR, SIGMOID, Activation
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, class_dots, exact, log_axis, number, sticks
from coursekit.plots.style import COLORS, GRAY, styled

_DEPTHS, _RATES = (1, 2, 4, 8), {"sigmoid": 1, "ReLU": 0.1, "linear": 0.005}


def spirals(rng: np.random.Generator) -> tuple[Array, Array]:
    y, radius = np.repeat(range(3), 60), np.tile(np.linspace(0.3, 2, 60), 3)
    angle = 2 * radius + 2 * np.pi * y / 3 + rng.normal(0, 0.15, len(y))
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), y


def _trained(
    X: Array, y: Array, grid: Array, name: str, layers: int, code: Code
) -> tuple[Array, Array, float]:
    """Each matrix's slopes at the start; then the logits on the grid, and the accuracy."""
    own = Activation(code.relu, code.relu_gradient)
    hidden = {"sigmoid": SIGMOID, "ReLU": own, "linear": LINEAR}[name]
    start = network.initialize_scaled([2, *[16] * layers, 3], np.random.default_rng(0))
    with np.errstate(all="ignore"):  # a failing attempt may diverge
        slopes = softmax.gradient(start, X, network.one_hot(y, 3), 0, hidden)
        weights = softmax.fit(start, X, y, _RATES[name], 120, hidden, batch_size=60)
        return (
            np.array([np.sqrt(np.mean(D**2)) for D in slopes]),
            network.forward_pass(weights, grid, hidden)[-1],
            metrics.accuracy(softmax.predict(weights, X, hidden), y),
        )


def _frame_slopes(ax: Axes) -> None:
    log_axis(ax.yaxis)
    ax.set(xlim=(0.4, 9.6), ylim=(1e-6, 20), xticks=range(1, 10), title="Before the first step")
    ax.set_yticks([1e-6, 1e-4, 0.01, 1], ["0.000001", "0.0001", "0.01", "1"])
    ax.set(xlabel="matrix Θ, counted from the input", ylabel="typical size of its slopes")


def _reading(activation: str, accuracy: float, sizes: Array) -> Reading:
    if activation == "linear":
        remark = "Every boundary is straight."
    elif accuracy < 0.4:
        remark = "It has learned nothing."
    else:
        remark = "It follows the spirals." if accuracy > 0.95 else "It has learned only a part."
    ratio = sizes[-1] / max(sizes[0], 1e-12)
    score = f"With α = {exact(_RATES[activation])}, training accuracy {accuracy:.2f}."
    slopes = f"The last matrix began with slopes {number(ratio, digits=2)} times the first's."
    return Reading(
        f"{score} {remark} {slopes}",
        measured=f"{score} {slopes}",
        accuracy=accuracy,
        ratio=ratio,
        slopes=sizes,
    )


@styled
def depth(relu: Function | None = None, relu_gradient: Function | None = None) -> Lab:
    """Networks of each activation and depth, trained on three generated spirals."""
    X, y = spirals(np.random.default_rng(0))
    choice = lab_code(relu=relu, relu_gradient=relu_gradient)
    lab = Lab(
        "Three spirals with the regions that the trained network gives to each, and the size of "
        "the gradient for each matrix before the first step.",
        panels=(4, 5),
        code=choice,
    )
    plane, bars = lab.axes
    plane.set(xlim=(-2.2, 2.2), ylim=(-2.2, 2.2), xlabel="x₁", ylabel="x₂", title="After training")
    on_top(*class_dots(plane, X, y, "ABC", markersize=4.5))
    grid = Grid(plane, 70)
    _frame_slopes(bars)
    trained = cache(partial(_trained, X, y, grid.points))

    @lab.draws(activation=Choice("activation", _RATES), layers=Slider("depth", _DEPTHS, start=8))
    def draw(activation: str, layers: int, code: Code) -> Reading:
        sizes, Z, accuracy = trained(activation, layers, code)
        for k in range(3):
            grid.shade(Z[:, k] - np.delete(Z, k, axis=1).max(axis=1), COLORS[k])
        sticks(bars, np.arange(len(sizes)) + 1, 1e-6, sizes, color=GRAY, linewidth=20)
        return _reading(activation, accuracy, sizes)

    return lab
