"""Still pictures for linear regression with many features."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import cost_rings, dots, key, number
from coursekit.plots.style import BLUE, FAINT, INK, ORANGE, RED, new_figure


def _draw_table(ax: Axes, values: Array, left: float, name: str, tinted: range) -> None:
    """A matrix or a column of numbers, centered on height 0, with some of its rows tinted."""
    table = values.reshape(len(values), -1)
    for (row, column), value in np.ndenumerate(table):
        x, y = left + column, len(table) / 2 - row - 1
        color = (ORANGE, 0.35) if row in tinted else "white"
        ax.add_patch(Rectangle((x, y), 1, 1, facecolor=color, edgecolor=FAINT))
        ax.text(x + 0.5, y + 0.5, number(value), ha="center", va="center", size=12)
    ax.text(left + table.shape[1] / 2, len(table) / 2 + 0.2, name, ha="center", size=13)


@still
def product(A: Array, v: Array, names: tuple[str, str, str]) -> tuple[Figure, str]:
    """A @ v in numbers, with the last row followed through. `names` are for A, v and the result."""
    figure, (ax,) = new_figure(height=2.4)
    (rows, columns), result = A.shape, A @ v
    last = range(rows - 1, rows)
    _draw_table(ax, A, 0, names[0], last)
    _draw_table(ax, v, columns + 1, names[1], range(columns))
    _draw_table(ax, result, columns + 3, names[2], last)
    for x, sign in ((columns + 0.5, "@"), (columns + 2.5, "=")):
        ax.text(x, 0, sign, ha="center", va="center", size=15)
    terms = " + ".join(f"{number(a)} × {number(b)}" for a, b in zip(A[-1], v, strict=True))
    working, half = f"{terms} = {number(result[-1])}", max(A.shape) / 2
    ax.text(columns / 2 + 2, -half - 0.7, f"shaded: {working}", ha="center", size=12)
    ax.set(xlim=(-0.5, columns + 4.5), ylim=(-half - 0.9, half + 0.8))
    ax.set_axis_off()
    return figure, (
        f"The matrix {names[0]} times the column {names[1]}. Each row is multiplied by the column, "
        f"pair by pair, and added up. The last row gives {working}."
    )


@still
def curvatures(X: Array) -> tuple[Figure, str]:
    """The bowl of a line's squared error, and a cut along each of its eigenvectors."""
    H = X.T @ X / len(X)
    eigenvalues, eigenvectors = np.linalg.eigh(H)
    figure, (rings, cuts) = new_figure(2, height=3.9)
    distance = np.linspace(-100, 100, 101)
    cost_rings(rings, np.zeros(2), H, eigenvalues[0] / 2 * np.array([40, 80, 120, 160, 220]) ** 2)
    looks = (("along the valley", BLUE, "--"), ("across the valley", RED, "-"))
    for c, direction, (name, color, dashes) in zip(eigenvalues, eigenvectors.T, looks, strict=True):
        rings.plot(*np.outer(direction, distance), dashes, color=color)
        label = f"{name}: curvature {number(c, 2)}"
        cuts.plot(distance, c * distance**2 / 2, dashes, color=color, label=label)
    dots(rings, 0, 0, INK, "*", markersize=12)
    rings.set(xlim=(-200, 200), ylim=(-140, 140), aspect="equal", title="Two cuts through the bowl")
    rings.set(xlabel="θ₀ minus the best θ₀", ylabel="θ₁ minus the best θ₁")
    cuts.set(xlabel="distance from the bottom", ylabel="J minus the lowest J")
    cuts.set_title("The ground along each cut")
    key(figure)
    return figure, (
        "Left: long, tilted rings, with one line along them and one across, at right angles. "
        "Right: along the first the cost is almost flat, and along the second it is a narrow U."
    )
