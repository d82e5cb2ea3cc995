"""The linear SVM: how wide the street is, and what C does to it."""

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
from coursekit.plots.parts import Grid, dots, key, number, rings
from coursekit.plots.style import BLUE, COLORS, FAINT, GRAY, GREEN, INK, MARKERS, RED, styled


def _street(grid: Grid, z: Array, edge: float) -> None:
    """The line z = 0, and the band that reaches `edge` to either side of it."""
    grid.shade(edge - np.abs(z), GRAY, alpha=0.15)
    grid.outline(z)
    grid.outline(np.abs(z) - edge, GRAY, linewidth=1, linestyle="--")


def _two_rows(ax: Axes, values: Array, y: Array, heights: Array) -> None:
    for k in (0, 1):
        dots(ax, values[y == k], heights[y == k], COLORS[k], MARKERS[k])


@styled
def projection(
    X: ArrayLike,
    y: ArrayLike,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Turn θ by hand. X holds two scaled features, and no column of ones."""
    points, target = scaled_examples(X, y)
    lab = Lab(
        "A boundary that turns with θ, every example's projection p onto θ, "
        "and the margin at each angle.",
        panels=(5, 3.3, 3.3),
    )
    plane, shadows, margins = lab.axes
    draw_plane(plane, points, target, labels, names)
    make_square(plane, points)
    grid, reach = Grid(plane, 60), 1.4 * np.linalg.norm(points, axis=1).max()
    heights = target + np.random.default_rng(0).uniform(-0.25, 0.25, len(target))
    shadows.set(xlim=(-reach, reach), ylim=(-0.6, 1.6), xlabel="projection p", ylabel="y")
    shadows.set_yticks([0, 1])
    shadows.axvline(0, color=INK)

    def street_at(degrees: float) -> tuple[Array, float, float]:
        """θ's direction, how far along it the middle of the gap is, and half of that gap."""
        direction = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        along = points @ direction
        last_0, first_1 = along[target == 0].max(), along[target == 1].min()
        return direction, (last_0 + first_1) / 2, (first_1 - last_0) / 2

    halves = {angle: street_at(angle)[2] for angle in range(-180, 180)}
    best = max(halves, key=lambda angle: halves[angle])
    if halves[best] <= 0:
        raise CourseError("This lab needs two classes that a straight line can separate.")
    angles = range(5 * round(best / 5) - 80, 5 * round(best / 5) + 81, 5)
    curve = [street_at(angle)[2] for angle in angles]
    margins.plot(angles, curve, color=FAINT)
    margins.axhline(0, color=GRAY, linewidth=0.8)
    margins.set(xlabel="angle of θ (degrees)", ylabel="margin")
    plane.plot([], [], color=GREEN, label="direction of θ")
    rings(plane, points[:0], label="worst placed of its class")
    key(lab.figure)

    @lab.draws(angle=Slider("angle of θ", angles, start=angles[23], readout="{}°".format))
    def draw(angle: int) -> Reading:
        direction, middle, half = street_at(angle)
        p = points @ direction - middle
        _street(grid, grid.points @ direction - middle, max(half, 0))
        worst = [np.where(target == 0, p, -np.inf).argmax(), np.where(target, p, np.inf).argmin()]
        color = GREEN if half > 0 else RED
        for i in worst:
            plane.plot(*np.array([points[i], points[i] - p[i] * direction]).T, color=INK, lw=1)
        foot = middle * direction
        plane.plot(*np.array([foot, foot + direction]).T, color=GREEN)
        plane.plot(*(foot + direction), color=GREEN, marker=(3, 0, angle - 90), markersize=11)
        rings(plane, points[worst])
        _two_rows(shadows, p, target, heights)
        rings(shadows, np.column_stack([p, heights])[worst])
        dots(margins, angle, half, color, markersize=9)
        if half <= 0:
            said = "The projections of the two classes overlap, so no length of θ is enough."
            return Reading(f"No street runs this way. {said}", margin=half, length=None)
        widest = " No angle on the slider does better." if half == max(curve) else ""
        return Reading(
            f"The nearest examples have p = ±{half:.2f}. To bring their scores to ±1 takes "
            f"‖θ‖ = {number(1 / half)}, which costs ½‖θ‖² = {number(0.5 / half**2)}.{widest}",
            margin=half,
            length=1 / half,
        )

    return lab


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
        design = add_ones(points)
        theta = svm.fit_linear(design, target, C)
        toward = np.where(target == 1, 1, -1) * (design @ theta)
        support, length = toward < 1.001, float(np.linalg.norm(theta[1:]))
        _street(grid, add_ones(grid.points) @ theta, 1)
        shown = np.clip(toward, -4, 6)
        on_hinge = np.column_stack([shown, np.maximum(0, 1 - shown)])
        _two_rows(hinge, on_hinge[:-1, 0], known_y, on_hinge[:-1, 1])
        for ax, places in ((plane, points), (hinge, on_hinge)):
            dots(ax, places[-1, 0], places[-1, 1], BLUE, "*", markersize=14)
            rings(ax, places[support])
        J, width = code.svm_cost(theta, design, target, C), 1 / max(length, 1e-9)
        losses = np.maximum(0, 1 - toward).sum()
        hinge.text(6, 4.9, f"J = {C:g} × {losses:.3f} + {number(length**2 / 2)}", ha="right")
        idle = "" if toward.min() < 0.999 else " Nobody falls short, so raising C does nothing."
        return Reading(
            f"Margin {number(width)}, with {support.sum()} support vectors and "
            f"{np.sum(toward <= 0)} on the wrong side; J = {number(J)}. "
            f"{_fate(toward[-1])}{idle}",
            theta=theta,
            margin=width,
            support=support,
            outlier=toward[-1],
            cost=J,
        )

    return lab


def _fate(score: float) -> str:
    if score >= 1.001:
        return "The outlier is clear of the street, and has no say in where it runs."
    if score > 0.999:
        return "The outlier is on the curb, holding the street back."
    if score > 0:
        return "The outlier is in the street, and pays for it, but is still classified correctly."
    return "The SVM has given up on the outlier: paying its loss is cheaper than moving."
