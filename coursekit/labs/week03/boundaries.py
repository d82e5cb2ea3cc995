"""Two features: straight and curved decision boundaries, for two classes or more."""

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
from coursekit.models.features import add_ones, scale_features
from coursekit.models.optimize import minimize, newton
from coursekit.models.types import Array
from coursekit.plots.parts import (
    ConfusionPanel,
    Grid,
    dots,
    exact,
    key,
    literal,
    log_axis,
    number,
    rings,
    sticks,
)
from coursekit.plots.style import COLORS, GRAY, GREEN, INK, ORANGE, styled
from coursekit.plots.week03 import polynomial_designs

_LAMBDAS = ones_and_threes(-6, 3)
_CURVES = (("training set", INK, "--"), ("new examples", GREEN, "-"))
_NEAR_THE_BEST = 0.05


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
            f"{counts[1].sum()} (false negatives), and is wrong about {counts[0, 1]} of the other "
            f"{counts[0].sum()} (false positives). Accuracy {accuracy:.3f}.",
            measured=f"Accuracy {accuracy:.3f}.",
            counts=counts,
        )

    return lab


def _accuracy_curves(designs: Sequence[Array], y: Array, y_new: Array) -> Array:
    """A row for each λ: the accuracy on the training examples, and on the new ones."""
    own, new, _ = designs
    theta, rows = np.zeros(own.shape[1]), []
    for lam in reversed(_LAMBDAS):  # each fit is a good start for the next
        theta = newton(logistic.cost, logistic.gradient, logistic.hessian, theta, own, y, lam)
        rows.append([np.mean((own @ theta >= 0) == y), np.mean((new @ theta >= 0) == y_new)])
    return np.array(rows[::-1])


def _frame_panels(scores: Axes, sizes: Axes, lowest: float) -> None:
    log_axis(scores.xaxis)
    scores.set(xlim=(3e-7, 3e3), ylim=(lowest - 0.05, 1.02), xlabel="λ", ylabel="accuracy")
    scores.set_xticks([1e-6, 1e-3, 1, 1000], ["0.000001", "0.001", "1", "1000"])
    for name, color, dashes in _CURVES:
        scores.plot([], [], dashes, color=color, label=name)
    log_axis(sizes.yaxis)
    sizes.set(xlim=(0, 28), ylim=(1e-3, 1e4), xlabel="j", ylabel="size of coefficient θⱼ")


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
        "A curved decision boundary, its accuracy at every λ, and the size of each coefficient.",
        panels=(4, 3.6, 2),
        code=lab_code(
            regularized_logistic_cost=regularized_logistic_cost,
            regularized_logistic_gradient=regularized_logistic_gradient,
        ),
    )
    data, scores, coefficients = lab.axes
    grid = plane.draw(data, names, labels)
    designs = {d: polynomial_designs(plane.raw, (unseen, grid.points), d) for d in range(1, 7)}
    curves = {d: _accuracy_curves(designs[d], plane.y, y_unseen) for d in designs}
    every_setting = np.vstack(list(curves.values()))
    best = every_setting[every_setting[:, 1].argmax()]
    _frame_panels(scores, coefficients, every_setting.min())
    _explain_shading(data, names)
    key(lab.figure)

    @cache
    def trained(lam: float, degree: int, code: Code) -> Array:
        design = designs[degree][0]
        cost, gradient = code.regularized_logistic_cost, code.regularized_logistic_gradient
        start = np.zeros(design.shape[1])
        return newton(cost, gradient, logistic.hessian, start, design, plane.y, lam)

    @lab.draws(lam=Slider("λ", _LAMBDAS, readout=exact), degree=Slider("degree", designs, 6))
    def draw(lam: float, degree: int, code: Code) -> Reading:
        theta = trained(lam, degree, code)
        z, z_unseen, z_grid = (design @ theta for design in designs[degree])
        grid.shade(z_grid, ORANGE)
        grid.outline(z_grid, linewidth=1.5)
        sizes = np.abs(theta[1:])
        heights = np.maximum(sizes, 1e-3)
        sticks(coefficients, np.arange(1, len(theta)), 1e-3, heights, color=GRAY, linewidth=2)
        seen, new = metrics.accuracy(z >= 0, plane.y), metrics.accuracy(z_unseen >= 0, y_unseen)
        for (_, color, dashes), curve, now in zip(
            _CURVES, curves[degree].T, (seen, new), strict=True
        ):
            scores.plot(_LAMBDAS, curve, dashes, color=color)
            dots(scores, lam, now, color, markersize=9)
        verdict = _name_fit(seen, new, *best)
        measured = (
            f"Accuracy {seen:.2f} on the {len(z)} training examples and {new:.2f} on "
            f"{len(z_unseen):,} new ones. The largest coefficient has size {number(sizes.max())}."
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
    "overfitting": "Overfitting: it fits the training set closely, but generalizes badly.",
    "underfitting": "Underfitting: another setting is more accurate on both.",
    "good": f"A good fit: on new examples it is within {_NEAR_THE_BEST} of the best setting.",
}


def _name_fit(seen: float, new: float, best_seen: float, best_new: float) -> str:
    """Compare a setting with the one that does best on new examples."""
    if new >= best_new - _NEAR_THE_BEST:
        return "good"
    return "overfitting" if seen >= best_seen else "underfitting"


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
