"""Still pictures for diagnosing models: the classic shapes, drawn from real fits."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models import metrics, ridge_paths
from coursekit.models.features import polynomial_features
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, key, log_axis, name_axes, strokes
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, RED, SKY, new_figure

_SETS = 301
_ARROW = {"arrowstyle": "->", "color": GRAY}


def _median_errors(sets: Sequence[Array], degree: int, sizes: Sequence[int]) -> Array:
    """The training and validation errors at each size, over many training sets and with no λ."""
    x, y, x_val, y_val = sets
    rng = np.random.default_rng(0)
    orders = np.array([rng.choice(len(y), max(sizes), replace=False) for _ in range(_SETS)])
    X, X_val = polynomial_features(x, degree), polynomial_features(x_val, degree)
    errors = ridge_paths.learning_curves(X, y, X_val, y_val, sizes, [1e-9], orders)
    return np.median(errors, axis=1)[:, :, 0]


def _write(ax: Axes, x: float, y: float, words: str, **style: Any) -> None:
    """Text at a place given as shares of the axes' width and height."""
    ax.text(x, y, words, transform=ax.transAxes, ha="center", va="center", **style)


@still
def validation_u(x: Array, y: Array, x_val: Array, y_val: Array, m: int) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    degrees = list(range(1, 11))
    train, val = np.hstack([_median_errors((x, y, x_val, y_val), d, [m]) for d in degrees])
    ax.plot(degrees, val, "o-", color=RED, markersize=4, label="validation error")
    ax.plot(degrees, train, "o--", color=BLUE, markersize=4, label="training error")
    best = degrees[val.argmin()], val.min()
    words = "choose the lowest\nvalidation error"
    ax.annotate(words, best, (35, 45), textcoords="offset points", ha="center", arrowprops=_ARROW)
    _write(ax, 0.19, 0.88, "underfitting:\nboth errors are high")
    _write(ax, 0.7, 0.88, "overfitting: only the\nvalidation error is high")
    ax.set(xlabel="degree", ylabel="error", xticks=degrees, ylim=(0, 1.4 * val[0]))
    key(figure)
    return figure, (
        "As the degree rises, the training error keeps falling. The validation error falls, and "
        "then rises again, in the shape of a U."
    )


@still
def bias_and_variance(truth: Callable[[Array], Array]) -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=3.1)
    x, grid = np.linspace(-1, 1, 20), np.linspace(-1, 1, 150)
    Y = truth(x)[:, None] + np.random.default_rng(0).normal(size=(len(x), 15))
    titles = {
        1: "Bias: the fits agree,\nand all miss the truth",
        3: "Little of either",
        12: "Variance: the fits\ndisagree with each other",
    }
    for ax, (degree, title) in zip(axes, titles.items(), strict=True):
        fits = np.vander(grid, degree + 1) @ np.polyfit(x, Y, degree)
        strokes(ax, grid, fits.T, color=SKY, linewidth=0.8, label="fits to 15 training sets")
        ax.plot(grid, truth(grid), "--", color=GREEN, label="truth")
        ax.set(title=title, xlabel="x", ylim=(-6, 6), xticks=[-1, 0, 1])
        _write(ax, 0.6, 0.08, f"degree {degree}")
    axes[0].set_ylabel("y")
    key(figure)
    return figure, (
        "Straight lines lie close together, and far from the wave. Fits of degree 3 follow the "
        "wave. Fits of degree 12 scatter widely on both sides of it."
    )


@still
def two_learning_curves(
    x: Array, y: Array, x_val: Array, y_val: Array, baseline: float
) -> tuple[Figure, str]:
    figure, axes = new_figure(2)
    panels = {
        1: ("High bias", [2, 3, 4, 6, 9, 13, 20, 30, 45, 60]),
        12: ("High variance", [13, 16, 20, 25, 30, 35, 40, 45, 50, 55, 60]),
    }
    for ax, (degree, (verdict, sizes)) in zip(axes, panels.items(), strict=True):
        train, val = _median_errors((x, y, x_val, y_val), degree, sizes)
        ax.plot(sizes, np.minimum(val, 100), color=RED, label="validation error")
        ax.plot(sizes, train, "--", color=BLUE, label="training error")
        ax.axhline(baseline, color=GREEN, linewidth=1.2, label="baseline")
        ax.set(title=f"{verdict} (degree {degree})", xlim=(0, 62), ylim=(0, 5 * baseline))
        name_axes(ax, ("training examples m", "error"))
        low, high = (baseline, train[-2]) if degree == 1 else (train[-4], val[-4])
        at = sizes[-2 if degree == 1 else -4]
        ax.annotate("", (at, low), (at, high), arrowprops={"arrowstyle": "<->", "color": INK})
    _write(axes[0], 0.62, 0.68, "the curves are close and flat")
    _write(axes[0], 0.56, 0.34, "far above\nthe baseline")
    _write(axes[1], 0.83, 0.72, "still falling\nsteeply")
    _write(axes[1], 0.58, 0.3, "a wide gap")
    key(figure)
    return figure, (
        "Left: the two errors come together, far above the baseline. Right: the training error "
        "is below the baseline, and the validation error is far above it, but falling."
    )


@still
def patients_in_order(h: Sequence[float], y: Sequence[int], threshold: float) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=2.3)
    outcomes = {(0, 0): "TN", (0, 1): "FP", (1, 0): "FN", (1, 1): "TP"}
    for place, (score, ill) in enumerate(zip(h, y, strict=True)):
        color, marker, name = (RED, "^", "ill (y = 1)") if ill else (BLUE, "o", "healthy (y = 0)")
        dots(ax, place, 0, color, marker, markersize=13, label=name)
        ax.text(place, -0.6, outcomes[ill, int(score >= threshold)], ha="center")
    cut = np.searchsorted(h, threshold) - 0.5
    ax.axvline(cut, color=INK, linewidth=1.2)
    ax.text(cut - 0.2, 0.55, f"h < {threshold}: predict 0", ha="right")
    ax.text(cut + 0.2, 0.55, f"h ≥ {threshold}: predict 1")
    ax.set_xticks(range(len(h)), map(str, h))
    ax.set(xlabel="the model's probability h", ylim=(-0.9, 1), yticks=[])
    ax.spines["left"].set_visible(False)
    key(figure)
    return figure, (
        "Patients in order of h. The threshold has most of the ill on its right, and most of the "
        "healthy on its left."
    )


@still
def precision_against_recall(h: Array, y: Array) -> tuple[Figure, str]:
    figure, (ax,) = new_figure()
    _, precisions, recalls, _ = metrics.precision_recall_curve(h, y)
    ax.plot(recalls, precisions, color=INK)
    notes = {
        0.9: ("high threshold (0.9):\nno false alarms,\nbut many ill are missed", (0.25, 0.62)),
        0.02: ("low threshold (0.02):\nnobody is missed,\nbut many false alarms", (0.62, 0.2)),
    }
    for threshold, (words, place) in notes.items():
        precision, recall = metrics.precision_recall(h >= threshold, y)
        dots(ax, recall, precision, RED, markersize=9)
        ax.annotate(words, (recall, precision), place, ha="center", arrowprops=_ARROW)
    dots(ax, 1, 1, GRAY, "s", markersize=7)
    ax.text(1, 1.05, "a perfect model", ha="center")
    ax.set(xlabel="recall", ylabel="precision", xlim=(0, 1.13), ylim=(0, 1.13))
    return figure, "Precision is near 1 while recall is low, and falls steeply as recall nears 1."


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
    dots(left, recall, precision, RED, markersize=9, label="the chosen threshold")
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
