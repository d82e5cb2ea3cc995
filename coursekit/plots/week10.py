"""Diagrams of learning curves, stochastic descent, map-reduce, and computing in parallel."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from coursekit.models import large_scale, logistic, optimize
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, links, number
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, ORANGE, RED, new_figure


@still
def when_more_data_helps() -> tuple[Figure, str]:
    """Sketches of a learning curve that still has a gap, and of one that has none."""
    figure, axes = new_figure(panels=2, height=2.8)
    m = np.linspace(0.03, 1, 100)
    shapes = {
        "high variance: more data helps": (0.35, 0.5 / (1 + 2.2 * m)),
        "high bias: more data does not help": (0.62, 0.33 * np.exp(-6 * m) + 0.012),
    }
    for ax, (title, (level, gap)) in zip(axes, shapes.items(), strict=True):
        ax.plot(m, level + gap, color=ORANGE)
        ax.plot(m, level - 0.7 * gap, color=BLUE)
        ax.text(0.5, level + gap[45] + 0.03, "validation", color=ORANGE)
        ax.text(0.5, level - 0.7 * gap[45] - 0.03, "training", color=BLUE, va="top")
        ax.set(title=title, xlabel="training examples", ylabel="cost", ylim=(0, 1))
        ax.set(xticks=[], yticks=[])
    return figure, (
        "Two sketched learning curves. In the first, validation cost is still falling, far above "
        "training cost. In the second, the two have met and are flat."
    )


@still
def two_paths(X: Array, y: Array) -> tuple[Figure, str]:
    """Twelve steps of batch descent beside one stochastic epoch. X has two columns."""
    figure, axes = new_figure(panels=2, height=3.2)
    start, best, m = np.array([1.0, -1.0]), logistic.fit(X, y), len(y)
    T0, T1 = np.meshgrid(np.linspace(-2.5, 1.5, 30), np.linspace(-1.5, 1.7, 30))
    J = np.array([logistic.cost(t, X, y) for t in np.column_stack([T0.ravel(), T1.ravel()])])
    batch = optimize.gradient_descent(logistic.gradient, start, X, y, 1.5, 12)
    stochastic = large_scale.stochastic_epoch(start, X, y, 0.1)
    axes[0].plot(*batch.T, "o-", color=INK, markersize=4)
    axes[0].set_title(f"batch: 12 steps read {12 * m:,} rows")
    axes[1].plot(*stochastic.T, color=ORANGE, linewidth=0.9)
    axes[1].set_title(f"stochastic: {m:,} steps read {m:,} rows")
    for ax in axes:
        levels = J.min() + 0.015 * np.arange(1, 9) ** 2
        ax.contour(T0, T1, J.reshape(T0.shape), levels, colors=FAINT, linewidths=1, zorder=0)
        dots(ax, best[0], best[1], RED, "*", markersize=12, zorder=3)
        ax.annotate("start", (start[0], start[1]), (4, -12), textcoords="offset points")
        ax.set(xlabel="θ₀", ylabel="θ₁")
    return figure, (
        "Two paths across the contours of the cost. Batch descent goes smoothly to the minimum. "
        "Stochastic descent goes there by an irregular path, and then keeps moving around it."
    )


@still
def cpu_and_gpu() -> tuple[Figure, str]:
    """How many entries of one matrix product a few cores, and many cores, compute at once."""
    figure, axes = new_figure(panels=2, height=2.6)
    rows, columns = np.divmod(np.arange(10 * 24), 24)
    titles = {4: "CPU: a few entries at a time", len(rows): "GPU: thousands at a time"}
    for ax, (busy, title) in zip(axes, titles.items(), strict=True):
        dots(ax, columns[:busy], -rows[:busy], BLUE, "s", markersize=8)
        dots(ax, columns[busy:], -rows[busy:], FAINT, "s", markersize=8)
        ax.set(title=title, xticks=[], yticks=[], xlim=(-1, 24), ylim=(-10, 1))
        ax.set(xlabel="units of a layer", ylabel="examples of a batch")
        ax.spines[:].set_visible(False)
    return figure, (
        "The entries of a matrix product, as a grid of squares. A CPU is computing four of them "
        "while the rest wait. A GPU is computing all of them."
    )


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
    """Two jobs that take these times alone, and on two workers with this overhead. All in ms."""
    figure, (ax,) = new_figure(height=2.6)
    places, overheads = [0, 1, 2.5, 3.5], np.array([0, toll, 0, toll])
    arithmetic = np.array([light, light / 2, heavy, heavy / 2])
    ax.barh(places, overheads, color=ORANGE, label="communication overhead")
    bars = ax.barh(places, arithmetic, left=overheads, color=BLUE, label="arithmetic")
    ax.bar_label(bars, [number(total) for total in overheads + arithmetic], padding=4)
    names = [f"{job} job, {how}" for job in ("light", "heavy") for how in ("alone", "two workers")]
    ax.set_yticks(places, names)
    ax.set(xlabel="time for one step (ms)", ylim=(4.1, -0.6))
    ax.margins(x=0.1)
    key(figure)
    return figure, (
        "Bars of the time for a light job and a heavy one. Two workers halve the arithmetic of "
        "each, and add the same overhead to both."
    )
