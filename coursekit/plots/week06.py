"""Still pictures of folds, a learning curve and the ROC curve."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, log_axis, name_axes
from coursekit.plots.style import BLUE, GRAY, INK, RED, new_figure


@still
def learning_curve(
    sizes: Sequence[int], train: Array, val: Array, labels: Sequence[str], alt: str
) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.4)
    ax.plot(sizes, train, "--", color=BLUE, label="training error")
    ax.plot(sizes, val, color=RED, label="validation error")
    log_axis(ax.xaxis)
    ax.set_xticks(sizes)
    name_axes(ax, labels)
    key(figure)
    return figure, alt


@still
def folds(k: int, alt: str) -> tuple[Figure, str]:
    """Which rows train and which validate, in each round of k-fold cross-validation."""
    figure, (ax,) = new_figure(height=2.4)
    numbers = range(1, k + 1)
    for turn in numbers:
        for fold in numbers:
            job, color, alpha = ("validate", RED, 0.55) if fold == turn else ("train", BLUE, 0.2)
            ax.barh(turn, 0.96, left=fold - 0.48, color=color, alpha=alpha)
            ax.text(fold, turn, job, ha="center", va="center", size=9)
    ax.set_xticks(numbers, [f"fold {number}" for number in numbers])
    ax.set_yticks(numbers, [f"round {number}" for number in numbers])
    ax.invert_yaxis()
    ax.set_frame_on(False)
    ax.grid(visible=False)
    ax.tick_params(length=0)
    return figure, alt


@still
def two_curves(h: Array, y: Array, threshold: float, alt: str) -> tuple[Figure, str]:
    """One classifier's precision-recall curve and ROC curve, with a threshold marked on both."""
    figure, (left, right) = new_figure(panels=2)
    _, precisions, recalls, _ = metrics.precision_recall_curve(h, y)
    precision, recall = metrics.precision_recall(h >= threshold, y)
    left.plot(recalls, precisions, color=INK, label="the model")
    left.plot([0, 1], [y.mean()] * 2, "--", color=GRAY, label="guessing at random")
    dots(left, recall, precision, RED, markersize=9, label=f"threshold {threshold:g}")
    left.set(xlabel="recall", ylabel="precision", title="Precision-recall curve")

    rates = metrics.roc_curve(h, y)
    right.fill_between(*rates, color=BLUE, alpha=0.15, linewidth=0, label="area under the curve")
    right.plot(*rates, color=INK)
    right.plot([0, 1], [0, 1], "--", color=GRAY)
    dots(right, np.mean(h[y == 0] >= threshold), recall, RED, markersize=9)
    right.set(xlabel="false positive rate", ylabel="true positive rate (recall)", title="ROC curve")
    for ax in (left, right):
        ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.05))
    key(figure)
    return figure, alt
