"""Still pictures for logistic regression and regularization."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models import linear, logistic, metrics
from coursekit.models.features import (
    add_ones,
    polynomial_features,
    polynomial_terms,
    scale_features,
)
from coursekit.models.optimize import newton
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import Grid, class_dots, dots, frame_points, key, number, padded
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, ORANGE, RED, new_figure


def _mark(ax: Axes, x: float, y: float, words: str, offset: tuple[int, int]) -> None:
    dots(ax, x, y, INK, markersize=6, zorder=3)
    side = "left" if offset[0] > 0 else "right"
    ax.annotate(words, (x, y), offset, textcoords="offset points", ha=side)


def polynomial_designs(X: Array, others: Sequence[Array], degree: int) -> list[Array]:
    """The standardized polynomial terms of the training examples, then of other points."""
    _, center, spread = scale_features(X)
    terms = [polynomial_terms((points - center) / spread, degree) for points in (X, *others)]
    _, mu, sigma = scale_features(terms[0])
    return [add_ones((columns - mu) / sigma) for columns in terms]


@still
def line_and_sigmoid(x: Array, y: Array) -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=3.3)
    X, grid = add_ones(x), add_ones(np.linspace(*padded(x), 200))
    fits = {
        "Linear regression": grid @ linear.normal_equation(X, y),
        "Logistic regression": logistic.sigmoid(grid @ logistic.fit(X, y)),
    }
    for ax, (title, h) in zip(axes, fits.items(), strict=True):
        ax.hlines([0, 1], *padded(x), color=FAINT, linewidth=1, zorder=0)
        class_dots(ax, np.column_stack([x, y]), y, ("benign", "malignant"), alpha=0.6)
        ax.plot(grid[:, 1], h, color=INK)
        ax.set(
            title=title,
            xlabel="radius (standardized)",
            ylabel="label y and prediction h",
            ylim=(-0.6, 2),
        )
    key(figure)
    return figure, (
        "Tumors with large nuclei tend to be malignant. A straight line through the labels goes "
        "below 0 and above 1. An S-shaped curve stays between them."
    )


@still
def sigmoid_curve() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3)
    z = np.linspace(-7, 7, 200)
    ax.hlines([0, 0.5, 1], -7, 7, color=FAINT, linewidth=1, zorder=0)
    ax.plot(z, logistic.sigmoid(z), color=BLUE)
    for at, offset in {-2: (-7, 5), 0: (9, -14), 2: (7, -13)}.items():
        h = float(logistic.sigmoid(at))
        _mark(ax, at, h, f"g({number(at)}) = {h:.2g}", offset)
    ax.set(xlabel="logit z", ylabel="h = g(z)", yticks=[0, 0.5, 1])
    return figure, (
        "The sigmoid is near 0 for very negative logits, exactly one half at z = 0, and near 1 "
        "for large logits."
    )


@still
def loss_branches() -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=3)
    h = np.linspace(0.004, 0.996, 250)
    axes[0].plot(h, -np.log(h), color=ORANGE)
    axes[1].plot(h, -np.log(1 - h), color=BLUE)
    axes[0].set_title("Malignant (y = 1): the loss is −log h")
    axes[1].set_title("Benign (y = 0): the loss is −log(1 − h)")
    marks = {
        0.01: ("confident and wrong: 4.6", 7, 5),
        0.5: ("unsure: 0.69", 3, 8),
        0.99: ("confident and right: 0.01", -3, -15),
    }
    for p, (words, across, up) in marks.items():
        _mark(axes[0], p, -np.log(p), words, (across, up))
        _mark(axes[1], 1 - p, -np.log(p), words, (-across, up))
    for ax in axes:
        ax.set(
            xlabel="predicted probability h", ylabel="loss", xticks=[0, 0.5, 1], ylim=(-0.8, 5.7)
        )
    return figure, (
        "For y = 1 the loss is near 0 where h is near 1, and grows without limit as h nears 0. "
        "For y = 0 the curve is its mirror image."
    )


@still
def loss_slopes() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.2)
    z, run = np.linspace(-4, 4.5, 200), np.array([-0.8, 0.8])
    ax.plot(z, np.logaddexp(0, -z), color=ORANGE, label="loss for y = 1")
    for at in (-2, 0, 2):
        h, loss = float(logistic.sigmoid(at)), np.logaddexp(0, -at)
        (tangent,) = ax.plot(at + run, loss + (h - 1) * run, "--", color=INK, linewidth=1.2)
        _mark(ax, at, loss, f"h = {h:.2f}\nslope {number(h - 1, 2)}", (6, 6))
    tangent.set_label("tangent")
    ax.set(xlabel="logit z", ylabel="loss")
    ax.legend()
    return figure, (
        "The loss of a malignant tumor falls as its logit rises. It is steep where h is low, and "
        "nearly flat where h is near 1."
    )


@still
def two_losses() -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=2.9)
    z, ends = np.linspace(-8, 5, 131), [10, 125]
    losses = {
        "Squared error: not convex": ((logistic.sigmoid(z) - 1) ** 2 / 2, "almost no slope"),
        "Log loss: convex": (np.logaddexp(0, -z), "slope near −1"),
    }
    for ax, (title, (loss, words)) in zip(axes, losses.items(), strict=True):
        ax.plot(z, loss, color=ORANGE)
        ax.plot(z[ends], loss[ends], "o--", color=INK, linewidth=1.2)
        _mark(ax, z[ends[0]], loss[ends[0]], f"very wrong: {words}", (6, 7))
        ax.set(title=title, xlabel="logit z", ylabel="loss for y = 1")
        ax.set_ylim(top=1.2 * loss.max())
    return figure, (
        "A dashed line joins two points of each curve. Squared error rises above it, and is flat "
        "at very negative logits. Log loss stays below it, and keeps its slope there."
    )


@still
def two_boundaries() -> tuple[Figure, str]:
    figure, (line, circle) = new_figure(2, height=3.5)
    line.set(xlim=(0, 4), ylim=(0, 4), xticks=range(5), yticks=range(5))
    circle.set(xlim=(-2, 2), ylim=(-2, 2), xticks=range(-2, 3), yticks=range(-2, 3))
    panels: dict[str, tuple[Axes, int, int, list[tuple[float, float]]]] = {
        "z = −3 + x₁ + x₂": (line, -3, 1, [(0.9, 0.3), (3, 2)]),
        "z = −1 + x₁² + x₂²": (circle, -1, 2, [(0, 0), (0, 1.45)]),
    }
    for title, (ax, intercept, power, places) in panels.items():
        grid = Grid(ax)
        z = intercept + np.sum(grid.points**power, axis=1)
        grid.shade(z, ORANGE)
        grid.outline(z)
        for label, place in enumerate(places):
            ax.annotate(f"predict {label}", place, ha="center", va="center", weight="bold")
        ax.set(title=title, xlabel="x₁", ylabel="x₂", aspect="equal")
    _mark(line, 1, 1, "z = −1", (-6, 3))
    _mark(line, 2, 3, "z = 2", (6, 3))
    return figure, (
        "Left: a straight decision boundary, with the prediction 1 above it. "
        "Right: a circular one, with the prediction 1 outside it."
    )


@still
def three_fits(X: Array, y: Array, X_new: Array, y_new: Array) -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=3.9)
    for ax, (degree, name) in zip(
        axes, {1: "Underfit", 2: "Good fit", 6: "Overfit"}.items(), strict=True
    ):
        class_dots(ax, X, y, ("y = 0", "y = 1"))
        frame_points(ax, X, ("x₁", "x₂"))
        grid = Grid(ax, 140)
        own, new, everywhere = polynomial_designs(X, (X_new, grid.points), degree)
        start, tiny = np.zeros(own.shape[1]), 1e-6  # separable points have no minimum at λ = 0
        theta = newton(logistic.cost, logistic.gradient, logistic.hessian, start, own, y, tiny)
        grid.shade(everywhere @ theta, ORANGE)
        grid.outline(everywhere @ theta, linewidth=1.5)
        ax.set_title(
            f"{name}: degree {degree}\n"
            f"training accuracy {metrics.accuracy(own @ theta >= 0, y):.0%}\n"
            f"on new points {metrics.accuracy(new @ theta >= 0, y_new):.0%}"
        )
        ax.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    axes[0].fill([], [], color=ORANGE, alpha=0.18, label="predicted y = 1")
    key(figure)
    return figure, (
        "Three boundaries on the same points. A straight line misses the pattern. A U follows "
        "it. A boundary with many bends gets every training point right, and fewer new ones."
    )


@still
def ridge_fits(x: Array, y: Array) -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=2.8)
    fine = np.linspace(x.min(), x.max(), 300)
    powers, mu, sigma = scale_features(polynomial_features(x, 8))
    grid = add_ones((polynomial_features(fine, 8) - mu) / sigma)
    names = {0: "overfit", 0.1: "good fit", 1000: "underfit"}
    curves = [grid @ linear.normal_equation(add_ones(powers), y, lam) for lam in names]
    for ax, (lam, name), h in zip(axes, names.items(), curves, strict=True):
        ax.plot(fine, h, color=RED)
        dots(ax, x, y, GRAY, markersize=6)
        ax.set(title=f"λ = {lam}: {name}", xlabel="x", ylabel="y", ylim=padded(np.array(curves)))
    return figure, (
        "With no penalty, the curve bends far away between the points. With a small λ it is "
        "smooth. With a huge λ it is flat."
    )
