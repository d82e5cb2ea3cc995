"""Squared paper, and arrows to draw on it."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from coursekit.models.types import Array
from coursekit.plots.parts import number
from coursekit.plots.style import FAINT


def square_paper(ax: Axes, across: float, up: float) -> None:
    """The origin in the middle, and one scale both ways, so that right angles look right."""
    ax.set(xlim=(-across, across), ylim=(-up, up), aspect="equal")
    ax.set(xlabel="first entry", ylabel="second entry")
    ax.axhline(0, color=FAINT, linewidth=0.8, zorder=0)
    ax.axvline(0, color=FAINT, linewidth=0.8, zorder=0)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True))


def arrow(ax: Axes, vector: Array, color: str, start: Any = (0, 0), width: float = 0.06) -> None:
    head: dict[str, Any] = {"head_width": 0.26, "head_length": 0.3, "length_includes_head": True}
    ax.arrow(start[0], start[1], vector[0], vector[1], color=color, width=width, lw=0, **head)


def in_key(ax: Axes, colors: dict[str, str]) -> None:
    """Legend entries for lines and arrows that each frame draws afresh."""
    for label, color in colors.items():
        ax.plot([], [], color=color, label=label)


def pair(vector: Array) -> str:
    return f"({', '.join(number(round(entry, 2)) for entry in vector)})"
