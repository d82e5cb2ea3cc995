"""Two features: boundaries that slide, bend and share out the plane."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.notches import ones_and_threes
from coursekit.labs.plane import CLASSES, FEATURES, draw_plane, two_features
from coursekit.live import Lab, Reading, Slider, on_top
from coursekit.live.code import Code
from coursekit.models import logistic, metrics
from coursekit.models.features import add_ones, polynomial_terms, scale_features
from coursekit.models.optimize import minimize, newton
from coursekit.models.types import Array
from coursekit.plots.parts import (
    ConfusionPanel,
    Grid,
    exact,
    key,
    literal,
    log_axis,
    number,
    rings,
    sticks,
)
from coursekit.plots.style import BLUE, COLORS, GRAY, INK, ORANGE, styled


class _Plane:
    """Labeled points with two features, drawn in their own units and modeled in scaled ones."""

    def __init__(self, X: ArrayLike, y: ArrayLike, classes: int = 2) -> None:
        self.raw = two_features(X)
        self.y = inputs.labels("y", y, self.raw, classes)
        self.scaled, self._mu, self._sigma = scale_features(self.raw)

    def scale(self, points: Array) -> Array:
        return (points - self._mu) / self._sigma

    def draw(self, ax: Axes, names: Sequence[str], labels: Sequence[str], size: int = 90) -> Grid:
        on_top(*draw_plane(ax, self.raw, self.y, labels, names, zorder=1.5))
        return Grid(ax, size)


def _explain_shading(ax: Axes, names: Sequence[str]) -> None:
    ax.fill([], [], color=ORANGE, alpha=0.18, label=literal(f"predicted {names[1]}"))


@styled
def boundary(
    X: ArrayLike,
    y: ArrayLike,
    logistic_cost: Function | None = None,
    logistic_gradient: Function | None = None,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Train on two features, then move the threshold. X has no column of ones."""
    plane = _Plane(X, y)
    lab = Lab(
        "A straight decision boundary that moves with the threshold, and the confusion matrix.",
        panels=(5, 3),
        code=lab_code(logistic_cost=logistic_cost, logistic_gradient=logistic_gradient),
    )
    grid = plane.draw(lab.axes[0], names, labels, size=12)
    confusion = ConfusionPanel(lab.axes[1], names)
    _explain_shading(lab.axes[0], names)
    key(lab.figure)
    design, grid_design = add_ones(plane.scaled), add_ones(plane.scale(grid.points))

    @cache
    def trained(code: Code) -> Array:
        return minimize(code.logistic_cost, code.logistic_gradient, np.zeros(3), design, plane.y)

    thresholds = (0.01, 0.02, 0.03, *(np.arange(1, 20) / 20), 0.97, 0.98, 0.99)

    @lab.draws(threshold=Slider("threshold", thresholds, start=0.5))
    def draw(threshold: float, code: Code) -> Reading:
        theta = trained(code)
        scores = grid_design @ theta - np.log(threshold / (1 - threshold))
        grid.shade(scores, ORANGE)
        grid.outline(scores)
        predictions = logistic.sigmoid(design @ theta) >= threshold
        counts = metrics.confusion_matrix(predictions, plane.y)
        confusion.fill(counts)
        accuracy = metrics.accuracy(predictions, plane.y)
        return Reading(
            f"Predicting {names[1]} when h ≥ {threshold:g} misses {counts[1, 0]} of "
            f"{counts[1].sum()}, and raises a false alarm for {counts[0, 1]} of {counts[0].sum()}. "
            f"Accuracy {accuracy:.3f}.",
            measured=f"Accuracy {accuracy:.3f}.",
            counts=counts,
        )

    return lab


def _designs(plane: _Plane, others: Sequence[Array], degree: int) -> list[Array]:
    """The polynomial terms of the training examples, then of other points, scaled alike."""
    own, mu, sigma = scale_features(polynomial_terms(plane.scaled, degree))
    rest = (polynomial_terms(plane.scale(points), degree) for points in others)
    return [add_ones(own), *(add_ones((terms - mu) / sigma) for terms in rest)]


def _frame_bars(weights: Axes, scores: Axes, simple_fit: float) -> None:
    log_axis(weights.yaxis)
    weights.set(xlim=(0, 28), ylim=(1e-3, 1e4), xlabel="j", ylabel="|θⱼ| (log scale)")
    scores.set(xlim=(-0.6, 1.6), ylim=(0, 1.08), ylabel="accuracy")
    scores.set_xticks([0, 1], ["trained\non", "new"])
    level = [-0.6, 0.5], [simple_fit] * 2
    on_top(*scores.plot(*level, ":", color=INK, zorder=3, label="a straight boundary"))


@styled
def overfitting(
    X: ArrayLike,
    y: ArrayLike,
    X_new: ArrayLike,
    y_new: ArrayLike,
    regularized_logistic_cost: Function | None = None,
    regularized_logistic_gradient: Function | None = None,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Train a polynomial boundary on (X, y), and score it on (X_new, y_new) too."""
    plane = _Plane(X, y)
    unseen = inputs.matrix("X_new", X_new, columns=2)
    y_unseen = inputs.labels("y_new", y_new, unseen)
    lab = Lab(
        "A curved decision boundary, each weight's size, and accuracy on old and new examples.",
        panels=(5, 3, 1.7),
        code=lab_code(
            regularized_logistic_cost=regularized_logistic_cost,
            regularized_logistic_gradient=regularized_logistic_gradient,
        ),
    )
    data, weights, scores = lab.axes
    grid = plane.draw(data, names, labels)
    designs = {degree: _designs(plane, (unseen, grid.points), degree) for degree in range(1, 7)}
    straight = designs[1][0]
    simple_fit = metrics.accuracy(straight @ logistic.fit(straight, plane.y, 1) >= 0, plane.y)
    _frame_bars(weights, scores, simple_fit)
    _explain_shading(data, names)
    key(lab.figure)

    @cache
    def trained(lam: float, degree: int, code: Code) -> Array:
        design = designs[degree][0]
        cost, gradient = code.regularized_logistic_cost, code.regularized_logistic_gradient
        start = np.zeros(design.shape[1])
        return newton(cost, gradient, logistic.hessian, start, design, plane.y, lam)

    @lab.draws(
        lam=Slider("λ", ones_and_threes(-6, 3), readout=exact), degree=Slider("degree", designs, 6)
    )
    def draw(lam: float, degree: int, code: Code) -> Reading:
        theta = trained(lam, degree, code)
        z, z_unseen, z_grid = (design @ theta for design in designs[degree])
        grid.shade(z_grid, ORANGE)
        grid.outline(z_grid, linewidth=1.5)
        sizes = np.abs(theta[1:])
        sticks(weights, np.arange(1, len(theta)), 1e-3, np.maximum(sizes, 1e-3), color=GRAY, lw=3.5)
        seen, new = metrics.accuracy(z >= 0, plane.y), metrics.accuracy(z_unseen >= 0, y_unseen)
        sticks(scores, np.arange(2), 0, np.array([seen, new]), color=BLUE, linewidth=24)
        verdict = _name_fit(seen, new, simple_fit)
        measured = (
            f"Accuracy {seen:.2f} on the {len(z)} training examples and {new:.2f} on "
            f"{len(z_unseen)} new ones; the largest weight is {number(sizes.max())}."
        )
        return Reading(
            f"{measured} {_FITS[verdict]}",
            measured=measured,
            train=seen,
            new=new,
            theta=theta,
            verdict=verdict,
        )

    return lab


_FITS = {
    "overfitting": "Overfitting: it knows its training examples far better than it knows new ones.",
    "underfitting": "Underfitting: even on its training examples, a straight boundary does better.",
    "reasonable": "A reasonable fit: it does about as well on new examples as on its own.",
}


def _name_fit(seen: float, new: float, simple_fit: float) -> str:
    if seen < simple_fit - 0.05:
        return "underfitting"
    return "overfitting" if seen - new > 0.06 else "reasonable"


@styled
def one_vs_all(
    X: ArrayLike,
    y: ArrayLike,
    predict_one_vs_all: Function | None = None,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = ("y = 0", "y = 1", "y = 2"),
) -> Lab:
    """One classifier for each of the named classes, and the regions that they win."""
    if not 2 <= len(names) <= len(COLORS):
        raise CourseError(f"This lab shows 2 to {len(COLORS)} classes, not {len(names)}.")
    plane = _Plane(X, y, classes=len(names))
    lab = Lab(
        "Each class's own boundary against the rest, and the regions where each class wins.",
        panels=2,
        code=lab_code(predict_one_vs_all=predict_one_vs_all),
    )
    lines = plane.draw(lab.axes[0], names, labels, size=12)
    regions = plane.draw(lab.axes[1], names, labels, size=70)
    lab.axes[0].set_title("Where each classifier says yes (h ≥ 0.5)")
    lab.axes[1].set_title("Where each class has the highest h")
    rings(lab.axes[1], plane.raw[:0], label="misclassified")
    key(lab.figure)
    design = add_ones(plane.scaled)
    lambdas = Slider.log("λ", 0.01, 5000, start=0.1)
    Thetas = {
        lam: logistic.fit_one_vs_all(design, plane.y, len(names), lam) for lam in lambdas.values
    }

    @lab.draws(lam=lambdas)
    def draw(lam: float, code: Code) -> Reading:
        Theta = Thetas[lam]
        on_lines, on_regions = (add_ones(plane.scale(g.points)) @ Theta.T for g in (lines, regions))
        for k in range(len(names)):
            lines.shade(on_lines[:, k], COLORS[k])
            lines.outline(on_lines[:, k], COLORS[k], linewidth=1.2)
            best_rival = np.delete(on_regions, k, axis=1).max(axis=1)
            regions.shade(on_regions[:, k] - best_rival, COLORS[k])
        predictions = code.predict_one_vs_all(Theta, design)
        rings(lab.axes[1], plane.raw[predictions != plane.y])
        accuracy = metrics.accuracy(predictions, plane.y)
        absent = [str(name) for k, name in enumerate(names) if k not in predictions]
        never = f" No example is called {' or '.join(absent)} any more." if absent else ""
        blank = " No classifier says yes anywhere on the left." if on_lines.max() < 0 else ""
        return Reading(
            f"Accuracy {accuracy:.3f} on these {len(plane.y)} training examples.{blank}{never}",
            measured=f"Accuracy {accuracy:.3f}.",
            accuracy=accuracy,
            predictions=predictions,
        )

    return lab
