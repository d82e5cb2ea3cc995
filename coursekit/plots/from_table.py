"""Still pictures for the lesson that goes from a table to a model."""

import numpy as np
from matplotlib.figure import Figure
from sklearn.model_selection import GroupKFold, KFold, TimeSeriesSplit

from coursekit.plots.output import still
from coursekit.plots.parts import dots, key
from coursekit.plots.style import BLUE, GRAY, INK, RED, new_figure


@still
def three_splits() -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=2.5)
    rows, patients = np.arange(12), np.repeat(list("ABCDEF"), 2)
    splits = {
        "KFold, shuffled": (KFold(3, shuffle=True, random_state=0).split(rows), "row"),
        "GroupKFold": (GroupKFold(3).split(rows, groups=patients), "patient"),
        "TimeSeriesSplit": (TimeSeriesSplit(3).split(rows), "day"),
    }
    for ax, (title, (rounds, unit)) in zip(axes, splits.items(), strict=True):
        for level, (seen, held) in enumerate(rounds, start=1):
            dots(ax, seen, np.full(len(seen), level), GRAY, markersize=9, label="training")
            dots(ax, held, np.full(len(held), level), RED, "D", markersize=8, label="validation")
        ax.set(title=title, xlabel=unit, xlim=(-0.7, 11.7), ylim=(3.6, 0.4), yticks=[1, 2, 3])
        ax.set_xticks(rows, patients if unit == "patient" else rows + 1, fontsize=9)
        ax.grid(visible=False)
    axes[0].set_ylabel("round")
    key(figure)
    return figure, "Three ways to cut twelve rows into three rounds of cross-validation."


@still
def windows() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=2.6)
    days = np.arange(1, 6)
    names = ["rolling(2)", "shift(1).rolling(2)", "shift(2).rolling(2)"]
    for shift, verdict in enumerate(["leakage", "1 day ahead", "2 days ahead"]):
        color = BLUE if shift else RED
        ax.barh(shift, 1.6, height=0.6, left=3.7 - shift, color=color, alpha=0.3)
        dots(ax, days[:-1], np.full(4, shift), GRAY, markersize=8, label="earlier days")
        dots(ax, days[-1], shift, INK, "*", markersize=15, label="the day to predict")
        ax.text(5.5, shift, verdict, color=color, va="center")
    ax.set(xlim=(0.5, 6.9), ylim=(2.6, -0.6), xticks=days, xlabel="day in January")
    ax.set_yticks(range(3), names)
    ax.grid(visible=False)
    key(figure)
    return figure, "Each bar covers the days that are averaged in the row for January 5."
