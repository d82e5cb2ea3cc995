"""The linear SVM: how wide the street is, and what C does to it."""

from collections.abc import Callable, Sequence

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
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, GREEN, INK, MARKERS, RED, styled


def _street(grid: Grid, z: Array, edge: float) -> None:
    """The line z = 0, and the band that reaches `edge` to either side of it."""
    grid.shade(edge - np.abs(z), GRAY, alpha=0.15)
    grid.outline(z)
    grid.outline(np.abs(z) - edge, GRAY, linewidth=1, linestyle="--")


def _two_rows(ax: Axes, values: Array, y: Array, heights: Array) -> None:
    for k in (0, 1):
        dots(ax, values[y == k], heights[y == k], COLORS[k], MARKERS[k])


def _street_at(X: Array, y: Array, degrees: float) -> tuple[Array, float, float]:
    """θ's direction, how far along it the middle of the gap is, and half of that gap."""
    direction = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    along = X @ direction
    last_0, first_1 = along[y == 0].max(), along[y == 1].min()
    return direction, (last_0 + first_1) / 2, (first_1 - last_0) / 2


def _margins_by_angle(X: Array, y: Array) -> dict[int, float]:
    """Half the street's width at each notch, for 80° to either side of the best angle."""
    best = max(range(-180, 180), key=lambda angle: _street_at(X, y, angle)[2])
    if _street_at(X, y, best)[2] <= 0:
        raise CourseError("This lab needs two classes that a straight line can separate.")
    middle = 5 * round(best / 5)
    return {angle: _street_at(X, y, angle)[2] for angle in range(middle - 80, middle + 81, 5)}


def _projection_panels(plane: Axes, shadows: Axes, X: Array, y: Array) -> Callable[[int], None]:
    """The street across the plane, and every example's shadow on θ."""
    make_square(plane, X)
    grid, reach = Grid(plane, 60), 1.4 * np.linalg.norm(X, axis=1).max()
    heights = y + np.random.default_rng(0).uniform(-0.25, 0.25, len(y))
    shadows.set(xlim=(-reach, reach), ylim=(-0.6, 1.6), xlabel="projection p", ylabel="y")
    shadows.set_yticks([0, 1])
    shadows.axvline(0, color=INK)
    plane.plot([], [], color=GREEN, label="direction of θ")
    rings(plane, X[:0], label="worst placed of its class")

    def turn(angle: int) -> None:
        direction, middle, half = _street_at(X, y, angle)
        p, foot = X @ direction - middle, middle * direction
        _street(grid, grid.points @ direction - middle, max(half, 0))
        worst = [np.where(y == 0, p, -np.inf).argmax(), np.where(y, p, np.inf).argmin()]
        for i in worst:
            plane.plot(*np.array([X[i], X[i] - p[i] * direction]).T, color=INK, lw=1)
        plane.plot(*np.array([foot, foot + direction]).T, color=GREEN)
        plane.plot(*(foot + direction), color=GREEN, marker=(3, 0, angle - 90), markersize=11)
        rings(plane, X[worst])
        _two_rows(shadows, p, y, heights)
        rings(shadows, np.column_stack([p, heights])[worst])

    return turn


def _margin_reading(half: float, widest: float) -> Reading:
    if half <= 0:
        said = "The projections of the two classes overlap, so no length of θ is enough."
        return Reading(f"No street runs this way. {said}", margin=half, length=None)
    return Reading(
        f"The nearest examples have p = ±{number(half)}. To bring their scores to ±1 takes "
        f"‖θ‖ = {number(1 / half)}, which costs ½‖θ‖² = {number(0.5 / half**2)}."
        + (" No angle on the slider does better." if half == widest else ""),
        margin=half,
        length=1 / half,
    )


@styled
def projection(
    X: ArrayLike,
    y: ArrayLike,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Turn θ by hand. X holds two scaled features, and no column of ones."""
    points, target = scaled_examples(X, y)
    halves = _margins_by_angle(points, target)
    lab = Lab(
        "A boundary that turns with θ, every example's projection p onto θ, "
        "and the margin at each angle.",
        panels=(5, 3.3, 3.3),
    )
    plane, shadows, margins = lab.axes
    draw_plane(plane, points, target, labels, names)
    turn = _projection_panels(plane, shadows, points, target)
    angles, widths = np.array(list(halves.items())).T
    margins.axhline(0, color=GRAY, linewidth=0.8)
    margins.set(xlabel="angle of θ (degrees)", ylabel="margin")
    margins.set(xlim=padded(angles), ylim=padded(widths, 0.15))
    key(lab.figure)

    @lab.draws(angle=Slider("angle of θ", halves, readout="{}°".format))
    def draw(angle: int) -> Reading:
        turn(angle)
        margins.plot(angles[angles <= angle], widths[angles <= angle], color=GRAY)
        dots(margins, angle, halves[angle], GREEN if halves[angle] > 0 else RED, markersize=9)
        return _margin_reading(halves[angle], max(halves.values()))

    return lab


class _Fit:
    """A linear SVM on examples of which the last is the outlier."""

    def __init__(self, X: Array, y: Array, C: float) -> None:
        self.X, self.y, self.C = X, y, C
        self.theta = svm.fit_linear(add_ones(X), y, C)
        self.toward = np.where(y == 1, 1, -1) * (add_ones(X) @ self.theta)
        self.support, self.length = self.toward < 1.001, float(np.linalg.norm(self.theta[1:]))

    def draw(self, plane: Axes, grid: Grid, hinge: Axes) -> None:
        _street(grid, add_ones(grid.points) @ self.theta, 1)
        shown = np.clip(self.toward, -4, 6)
        on_hinge = np.column_stack([shown, np.maximum(0, 1 - shown)])
        _two_rows(hinge, on_hinge[:-1, 0], self.y[:-1], on_hinge[:-1, 1])
        for ax, places in ((plane, self.X), (hinge, on_hinge)):
            dots(ax, places[-1, 0], places[-1, 1], BLUE, "*", markersize=14)
            rings(ax, places[self.support])
        losses, penalty = np.maximum(0, 1 - self.toward).sum(), self.length**2 / 2
        hinge.text(6, 4.9, f"J = {self.C:g} × {losses:.3f} + {number(penalty)}", ha="right")

    def reading(self, code: Code) -> Reading:
        J, toward = code.svm_cost(self.theta, add_ones(self.X), self.y, self.C), self.toward
        width = 1 / max(self.length, 1e-9)
        idle = "" if toward.min() < 0.999 else " Nobody falls short, so raising C does nothing."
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
    """Train a linear SVM while one extra example of class 0 walks between the route's two ends."""
    known, known_y = scaled_examples(X, y)
    ends = inputs.matrix("route", route, columns=2)
    if len(ends) != 2 or abs(ends).max() > 20:
        raise CourseError("route must be two points in the scaled units of X: a start and an end.")
    target = np.append(known_y, 0)
    lab = Lab(
        "An SVM's street as an outlier moves, and where each example sits on the hinge.",
        panels=2,
        code=lab_code(svm_cost=svm_cost),
    )
    plane, hinge = lab.axes
    draw_plane(plane, known, known_y, labels, names)
    make_square(plane, np.vstack([known, ends]))
    plane.plot(*ends.T, ":", color=BLUE, linewidth=1)
    grid = Grid(plane, 60)
    hinge.plot([-4, 1, 6], [5, 0, 0], color=FAINT)
    hinge.set(xlim=(-4.2, 6.2), ylim=(-0.3, 5.3), ylabel="hinge loss")
    hinge.set_xlabel("score toward the right answer (cut off at −4 and 6)")
    dots(plane, [], [], BLUE, "*", markersize=12, label="outlier (made up)")
    rings(plane, known[:0], label="support vector")
    key(lab.figure)

    @lab.draws(
        C=Slider.log("C", 0.01, 300, start=100),
        outlier=Slider.linear("outlier", 0, 1, 0.025, start=0),
    )
    def draw(C: float, outlier: float, code: Code) -> Reading:
        points = np.vstack([known, ends[0] + outlier * (ends[1] - ends[0])])
        fit = _Fit(points, target, C)
        fit.draw(plane, grid, hinge)
        return fit.reading(code)

    return lab


def _describe_outlier(score: float) -> str:
    if score >= 1.001:
        return "The outlier is clear of the street, and pays nothing."
    if score > 0.999:
        return "The outlier is on the curb, holding the street back."
    if score > 0:
        return "The outlier is in the street, and pays for it, but is still classified correctly."
    return "The SVM has given up on the outlier: paying its loss is cheaper than moving."
