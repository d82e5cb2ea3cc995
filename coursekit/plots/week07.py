"""A still picture of the SVM's street, with its parts named."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key
from coursekit.plots.style import GRAY, GREEN, INK, ORANGE, PURPLE, RED, new_figure


@still
def street(theta: ArrayLike, example: ArrayLike, alt: str) -> tuple[Figure, str]:
    """The boundary and curbs of z = θ₁x₁ + θ₂x₂, and one example's distance from the boundary."""
    weights, x = np.asarray(theta, dtype=float), np.asarray(example, dtype=float)
    length = float(np.linalg.norm(weights))
    ahead = weights / length
    along, p = np.array([ahead[1], -ahead[0]]), x @ ahead
    figure, (ax,) = new_figure(height=4.4)

    def line(z: float) -> Array:
        return z / length * ahead + np.outer([-9, 9], along)

    def arrow(start: Array, reach: float, color: str, label: str) -> None:
        look = {"arrowstyle": "-|>", "color": color, "lw": 2, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tuple(start + reach * ahead), tuple(start), arrowprops=look)
        ax.plot([], [], color=color, label=label)

    ax.fill(*np.vstack([line(-1), line(1)[::-1]]).T, color=GRAY, alpha=0.15, linewidth=0)
    for z, name in ((-1, "curb, z = −1"), (0, "boundary, z = 0"), (1, "curb, z = 1")):
        ax.plot(*line(z).T, "--" if z else "-", color=GRAY if z else INK, linewidth=1.3)
        slant = np.degrees(np.arctan2(along[1], along[0]))
        place = (z / length + 0.12) * ahead - 1.3 * along
        ax.text(place[0], place[1], name, rotation=slant, ha="center", va="center", size=9)
    arrow(np.zeros(2), length, GREEN, f"θ, of length {length:g}")
    arrow(x - p * ahead, p, PURPLE, f"projection p = {p:g}")
    arrow(1.8 * along, 1 / length, RED, f"margin = {1 / length:g}")
    dots(ax, x[0], x[1], ORANGE, "^", markersize=10, label="an example")
    ax.set(xlim=(-2.4, 3), ylim=(-1.5, 2.1), aspect="equal", xlabel="x₁", ylabel="x₂")
    key(figure)
    return figure, alt
