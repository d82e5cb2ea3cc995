"""Adam against the best plain descent, in a valley with steep sides."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Lab, Reading, Slider, on_top
from coursekit.live.code import Code
from coursekit.models.types import Array
from coursekit.plots.parts import before_escape, cost_rings, dots, exact, key, log_axis, number
from coursekit.plots.style import BLUE, INK, ORANGE, styled

_START, _STEPS, _FLOOR = np.array([-4.0, 1.0]), 80, 1e-4
_LOOKS = {"plain descent": (ORANGE, "^"), "Adam": (BLUE, "o")}


def _plain_path(curvatures: Array, alpha: float) -> Array:
    path = [_START]
    for _ in range(_STEPS):
        path.append(path[-1] - alpha * curvatures * path[-1])
    return np.array(path)


def _best_rate(curvatures: Array) -> float:
    """Plain descent's best α of two digits. It diverges beyond 2 over the largest curvature."""
    rates = np.array([float(f"{k / curvatures.max():.2g}") for k in np.arange(1, 2, 0.05)])
    ends = _START * (1 - rates[:, None] * curvatures) ** _STEPS
    return float(rates[np.argmin(ends**2 @ curvatures)])


def _adam_path(curvatures: Array, alpha: float, code: Code) -> Array:
    path, mean, square = [_START], np.zeros(2), np.zeros(2)
    for t in range(1, _STEPS + 1):
        slope = curvatures * path[-1]
        theta, mean, square = code.adam_step(path[-1], slope, mean, square, t, alpha, 0.9, 0.999)
        path.append(theta)
    return np.array(path)


def _frame(ground: Axes, costs: Axes) -> None:
    ground.set(xlim=(-4.6, 2.6), ylim=(-1.5, 1.5), title=f"{_STEPS} steps")
    ground.set(xlabel="θ₁, along the valley", ylabel="θ₂, across it")
    on_top(dots(ground, 0, 0, INK, "*", markersize=12, label="minimum"))
    log_axis(costs.yaxis)
    costs.set(xlim=(0, _STEPS), ylim=(0.7 * _FLOOR, 1e3), xlabel="step", ylabel="cost J")
    for name, (color, marker) in _LOOKS.items():
        ground.plot([], [], color=color, marker=marker, label=name)


def _outcome(J: Array) -> str:
    if len(J) <= _STEPS:
        return "diverges"
    return (
        f"ends below J = {_FLOOR}" if J[-1] < _FLOOR else f"ends at J = {number(J[-1], digits=2)}"
    )


@styled
def race(adam_step: Function | None = None) -> Lab:
    """Both methods on J = ½ (θ₁² + steepness · θ₂²), from the same start."""
    lab = Lab(
        "The paths of plain descent and of Adam on the contours of a narrow valley, and the cost "
        "of each at every step.",
        panels=(3, 2),
        code=lab_code(adam_step=adam_step),
    )
    ground, costs = lab.axes
    _frame(ground, costs)
    key(lab.figure)

    @lab.draws(
        alpha=Slider("Adam's α", (0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 1), start=0.1),
        steepness=Slider("steepness", (1, 3, 10, 30, 100, 300, 1000), start=100),
    )
    def draw(alpha: float, steepness: float, code: Code) -> Reading:
        curvatures = np.array([1.0, steepness])
        cost_rings(ground, np.zeros(2), np.diag(curvatures), 2.0 ** np.arange(-1, 12, 2))
        rate = _best_rate(curvatures)
        whole = _plain_path(curvatures, rate), _adam_path(curvatures, alpha, code)
        plain, adam = paths = [before_escape(path, 1000) for path in whole]
        J = [path**2 @ curvatures / 2 for path in paths]
        for path, heights, (color, marker) in zip(paths, J, _LOOKS.values(), strict=True):
            ground.plot(*path.T, color=color, marker=marker, markersize=3.5, linewidth=1)
            costs.plot(np.maximum(heights, _FLOOR), color=color)
        said = f"Plain descent, at α = {exact(rate)}, {_outcome(J[0])}. Adam {_outcome(J[1])}."
        return Reading(
            said, measured=said, plain=J[0][-1], adam=J[1][-1], plain_path=plain, adam_path=adam
        )

    return lab
