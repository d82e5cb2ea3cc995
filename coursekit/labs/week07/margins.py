"""The linear SVM: its margin, and what C does to it."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import CLASSES, FEATURES, draw_plane
from coursekit.labs.week07.scaled import make_square, scaled_examples
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import svm
from coursekit.models.features import add_ones
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, dots, key, number, padded, rings
from coursekit.plots.style import BLUE, COLORS, GRAY, GREEN, MARKERS, RED, styled
from coursekit.plots.week07 import margin_band


def _gap_at(X: Array, y: Array, degrees: float) -> tuple[Array, float, float]:
    """θ's direction, how far along it the middle of the gap is, and half of that gap."""
    direction = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    along = X @ direction
    last_0, first_1 = along[y == 0].max(), along[y == 1].min()
    return direction, (last_0 + first_1) / 2, (first_1 - last_0) / 2


def _margins_by_angle(X: Array, y: Array) -> dict[int, float]:
    """The margin at each angle that separates the classes, in steps of 5°."""
    best = max(range(-180, 180, 5), key=lambda angle: _gap_at(X, y, angle)[2])
    margins = {angle: _gap_at(X, y, angle)[2] for angle in range(best - 90, best + 91, 5)}
    separating = {angle: margin for angle, margin in margins.items() if margin > 0}
    if len(separating) < 2:
        raise CourseError("This lab needs two classes that a straight line can separate easily.")
    return separating


@styled
def projection(
    X: ArrayLike,
    y: ArrayLike,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Turn θ by hand. X holds two scaled features, and no column of ones."""
    points, target = scaled_examples(X, y)
    margins = _margins_by_angle(points, target)
    best = max(margins, key=margins.__getitem__)
    lab = Lab("A boundary that turns with θ, and the margin at each angle.", panels=2)
    plane, chart = lab.axes
    draw_plane(plane, points, target, labels, names)
    make_square(plane, points)
    grid = Grid(plane, 60)
    plane.plot([], [], color=GREEN, label="direction of θ")
    rings(plane, points[:0], label="nearest to the boundary")
    chart.plot(list(margins), list(margins.values()), color=GRAY)
    chart.set(xlabel="angle of θ (degrees; 0 points right)", ylabel="margin")
    chart.set(xlim=padded(np.array(list(margins))), ylim=(0, 1.15 * margins[best]))
    key(lab.figure)
    start = max(best - 15, min(margins))

    @lab.draws(angle=Slider("angle of θ", margins, start=start, readout="{}°".format))
    def draw(angle: int) -> Reading:
        direction, middle, half = _gap_at(points, target, angle)
        margin_band(grid, grid.points @ direction - middle, half)
        nearest = np.abs(points @ direction - middle) < 1.02 * half
        rings(plane, points[nearest])
        foot = middle * direction
        plane.plot(*np.array([foot, foot + direction]).T, color=GREEN)
        plane.plot(*(foot + direction), color=GREEN, marker=(3, 0, angle - 90), markersize=11)
        dots(chart, angle, half, RED, markersize=9)
        verdict = "No angle here does better." if angle == best else "Another angle does better."
        return Reading(f"The margin is {half:.2f}. {verdict}", margin=half, nearest=nearest)

    return lab


class _Fit:
    """A linear SVM on examples of which the last is the outlier."""

    def __init__(self, X: Array, y: Array, C: float) -> None:
        self.X, self.y, self.C = X, y, C
        self.theta = svm.fit_linear(add_ones(X), y, C)
        self.toward = np.where(y == 1, 1, -1) * (add_ones(X) @ self.theta)
        self.support, self.length = self.toward < 1.001, float(np.linalg.norm(self.theta[1:]))

    def draw(self, plane: Axes, grid: Grid, hinge: Axes) -> None:
        margin_band(grid, add_ones(grid.points) @ self.theta, 1)
        z = np.clip(add_ones(self.X) @ self.theta, -5, 5)
        on_hinge = np.column_stack([z, np.maximum(0, 1 - (2 * self.y - 1) * z)])
        for k in (0, 1):
            scores, heights = on_hinge[:-1][self.y[:-1] == k].T
            dots(hinge, scores, heights, COLORS[k], MARKERS[k])
        for ax, places in ((plane, self.X), (hinge, on_hinge)):
            dots(ax, places[-1, 0], places[-1, 1], BLUE, "*", markersize=14)
            rings(ax, places[self.support])
        losses, penalty = np.maximum(0, 1 - self.toward).sum(), self.length**2 / 2
        hinge.text(0, 6, f"J = {self.C:g} × {losses:.3f} + {number(penalty)}", ha="center")

    def reading(self, code: Code) -> Reading:
        J, toward = code.svm_cost(self.theta, add_ones(self.X), self.y, self.C), self.toward
        width = 1 / max(self.length, 1e-9)
        idle = "" if toward.min() < 0.999 else " Every loss is 0, so raising C does nothing."
        return Reading(
            f"Margin {number(width)}, with {self.support.sum()} support vectors and "
            f"{np.sum(toward <= 0)} on the wrong side; J = {number(J)}. "
            f"{_describe_outlier(toward[-1])}{idle}",
            measured=f"J = {number(J)}.",
            theta=self.theta,
            margin=width,
            support=self.support,
            outlier=toward[-1],
            cost=J,
        )


@styled
def margin(
    X: ArrayLike,
    y: ArrayLike,
    route: ArrayLike,
    svm_cost: Function | None = None,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Train a linear SVM while one extra example of class 0 moves between the route's two ends."""
    known, known_y = scaled_examples(X, y)
    ends = inputs.matrix("route", route, columns=2)
    if len(ends) != 2 or abs(ends).max() > 20:
        raise CourseError("route must be two points in the scaled units of X: a start and an end.")
    target = np.append(known_y, 0)
    lab = Lab(
        "An SVM's margin as an outlier moves, and the hinge loss of each example.",
        panels=2,
        code=lab_code(svm_cost=svm_cost),
    )
    plane, hinge = lab.axes
    draw_plane(plane, known, known_y, labels, names)
    make_square(plane, np.vstack([known, ends]))
    plane.plot(*ends.T, ":", color=BLUE, linewidth=1)
    grid = Grid(plane, 60)
    hinge.plot([-5, -1, 5], [0, 0, 6], color=COLORS[0], alpha=0.35)
    hinge.plot([-5, 1, 5], [6, 0, 0], color=COLORS[1], alpha=0.35)
    hinge.set(xlim=(-5.3, 5.3), ylim=(-0.3, 6.5), ylabel="hinge loss")
    hinge.set_xlabel("score z (cut off at −5 and 5)")
    dots(plane, [], [], BLUE, "*", markersize=12, label="outlier (made up)")
    rings(plane, known[:0], label="support vector")
    key(lab.figure)

    @lab.draws(
        C=Slider.log("C", 0.01, 300, start=100),
        outlier=Slider.linear("outlier", 0, 1, 0.025, start=0.8),
    )
    def draw(C: float, outlier: float, code: Code) -> Reading:
        points = np.vstack([known, ends[0] + outlier * (ends[1] - ends[0])])
        fit = _Fit(points, target, C)
        fit.draw(plane, grid, hinge)
        return fit.reading(code)

    return lab


def _describe_outlier(score: float) -> str:
    if score >= 1.001:
        return "The outlier is outside the margin, and its loss is 0."
    if score > 0.999:
        return "The outlier is on the edge of the margin."
    if score > 0:
        return "The outlier is inside the margin, but is classified correctly."
    return "The outlier is on the wrong side: accepting its loss gives the lowest cost."
