"""Diagrams of map-reduce, and of where a cluster's time goes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from coursekit.plots.output import still
from coursekit.plots.parts import key, links, number
from coursekit.plots.style import BLUE, GRAY, ORANGE, new_figure


@still
def map_reduce(sums: Sequence[float], rows: int) -> tuple[Figure, str]:
    """θ goes out to workers that hold this many rows each, and their sums come back."""
    figure, (ax,) = new_figure(height=3)
    places, total, m = np.linspace(0, 1, len(sums)), sum(sums), rows * len(sums)

    def box(x: float, y: float, text: str, color: str) -> None:
        frame = {"boxstyle": "round,pad=0.4", "facecolor": "white", "edgecolor": color}
        ax.text(x, y, text, ha="center", va="center", size=10, bbox=frame)

    for k, (x, own) in enumerate(zip(places, sums, strict=True), 1):
        links(ax, [(0.5, 2), (x, 0.65)], [(x, 1.35), (0.5, 0)], color=GRAY, linewidth=1)
        box(x, 1, f"worker {k}\n{rows} rows\nsum: {number(own)}", BLUE)
    box(0.5, 2, "the same θ goes to every worker", GRAY)
    box(0.5, 0, f"total {number(total)}, divided by {m} rows: {number(total / m)}", ORANGE)
    ax.set(xlim=(-0.15, 1.15), ylim=(-0.3, 2.3), xticks=[])
    ax.set_yticks([1, 0], ["map", "reduce"], weight="bold")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    return figure, (
        f"θ is sent to {len(sums)} workers. Each adds up its own {rows} rows, and their sums are "
        f"added and divided by {m}."
    )


@still
def toll(toll: float, light: float, heavy: float) -> tuple[Figure, str]:
    """Two jobs that take these times alone, and on two workers that pay a toll. All in ms."""
    figure, (ax,) = new_figure(height=2.6)
    places, tolls = [0, 1, 2.5, 3.5], np.array([0, toll, 0, toll])
    arithmetic = np.array([light, light / 2, heavy, heavy / 2])
    ax.barh(places, tolls, color=ORANGE, label="toll for the messages")
    bars = ax.barh(places, arithmetic, left=tolls, color=BLUE, label="arithmetic")
    ax.bar_label(bars, [number(total) for total in tolls + arithmetic], padding=4)
    names = [f"{job} job, {how}" for job in ("light", "heavy") for how in ("alone", "two workers")]
    ax.set_yticks(places, names)
    ax.set(xlabel="time for one step (ms)", ylim=(4.1, -0.6))
    ax.margins(x=0.1)
    key(figure)
    return figure, (
        "Bars of the time for a light job and a heavy one. Two workers halve the arithmetic of "
        "each, and add the same toll to both."
    )
