"""Vectors as arrows, and what a matrix does to them."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.labs.math_primer.drawing import arrow, in_key, pair, square_paper
from coursekit.live import Lab, Reading, Slider
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, number
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, RED, SKY, styled

_SQUARE = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])
_LETTER_F = np.array([[0.3, 0.3, 0.75, 0.3, 0.3, 0.6], [0.15, 0.85, 0.85, 0.85, 0.55, 0.55]])


def _unit_vectors(degrees: Array) -> Array:
    """One in each column."""
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


@styled
def dot_product() -> Lab:
    """Turn b, of length 2, away from a, of length 3."""
    lab = Lab(
        "Two arrows, the projection of one onto the other, and their dot product at each angle.",
        panels=2,
        height=3.3,
    )
    plane, products = lab.axes
    a, angles = np.array([3.0, 0.0]), np.arange(181)
    square_paper(plane, 3.4, 2.4)
    plane.set(xlim=(-2.4, 3.4), ylim=(-1.2, 2.6))
    arrow(plane, a, BLUE)
    products.axhline(0, color=FAINT, linewidth=0.8)
    products.plot(angles, a @ (2 * _unit_vectors(angles)), color=GRAY)
    products.set(xlim=(-5, 185), ylim=(-7, 7), xticks=range(0, 181, 45))
    products.set(xlabel="angle between a and b (degrees)", ylabel="a · b")
    in_key(plane, {"a": BLUE, "b": ORANGE, "projection of b onto a": GREEN})
    key(lab.figure)

    @lab.draws(angle=Slider("angle", range(0, 181, 5), start=45, readout="{}°".format))
    def draw(angle: int) -> Reading:
        b = 2 * _unit_vectors(angles[angle])
        projection = a @ b / np.linalg.norm(a)
        plane.plot([b[0], projection], [b[1], 0], ":", color=GRAY, linewidth=1.2)
        plane.plot([0, projection], [0, 0], color=GREEN, lw=9, alpha=0.45, solid_capstyle="butt")
        arrow(plane, b, ORANGE)
        dots(products, angle, a @ b, INK, markersize=8)
        return Reading(
            f"a = {pair(a)} and b = {pair(b)}. The projection is {number(projection, 2)}, "
            f"and a · b = {number(a @ b, 2)}.",
            projection=projection,
            dot=a @ b,
        )

    return lab


def _mapped_square(ax: Axes, A: Array) -> None:
    ax.fill(*(A @ _SQUARE), color=SKY, alpha=0.35, linewidth=0)
    ax.plot(*(A @ _LETTER_F), color=INK, linewidth=1.5)
    arrow(ax, A[:, 0], BLUE)
    arrow(ax, A[:, 1], ORANGE)


def _describe_area(determinant: float) -> str:
    if determinant == 0:
        return "The square is flattened, and no matrix can undo that."
    mirrored = ", and the F is mirrored" if determinant < 0 else ""
    return f"Areas are multiplied by {number(abs(determinant))}{mirrored}."


@styled
def matrix_map() -> Lab:
    """Set the four entries of a matrix, and see where it sends a square."""
    lab = Lab(
        "A square with an F on it, before and after a matrix moves every point.",
        panels=2,
        height=4,
    )
    for ax, title in zip(lab.axes, ("Before: each point v", "After: Av"), strict=True):
        square_paper(ax, 4.1, 4.1)
        ax.set(title=title, xlim=(-2.1, 4.1), ylim=(-2.1, 4.1))
    before, after = lab.axes
    _mapped_square(before, np.eye(2))
    in_key(before, {"(1, 0), and where it goes": BLUE, "(0, 1), and where it goes": ORANGE})
    key(lab.figure)

    @lab.draws(
        a=Slider.linear("top left", -1, 2, 0.5, start=2),
        b=Slider.linear("top right", -1, 2, 0.5, start=1),
        c=Slider.linear("bottom left", -1, 2, 0.5, start=0),
        d=Slider.linear("bottom right", -1, 2, 0.5, start=1),
    )
    def draw(a: float, b: float, c: float, d: float) -> Reading:
        A, determinant = np.array([[a, b], [c, d]]), a * d - b * c
        _mapped_square(after, A)
        return Reading(
            f"The columns of A are {pair(A[:, 0])} and {pair(A[:, 1])}. "
            f"Its determinant is {number(determinant)}. {_describe_area(determinant)}",
            determinant=determinant,
        )

    return lab


@styled
def eigenvectors() -> Lab:
    """Take v around the unit circle, and look for where Av lines up with it."""
    lab = Lab("An arrow v on a circle, the arrow Av, and the ellipse that its tip follows.")
    (ax,) = lab.axes
    A, circle = np.array([[2, 1], [1, 2]]), _unit_vectors(np.arange(361))
    square_paper(ax, 3.4, 2.5)
    ax.plot(*circle, color=FAINT, linewidth=1)
    in_key(ax, {"v": BLUE, "Av": RED})
    ax.plot(*(A @ circle), color=ORANGE, linewidth=1.5, label="path of the tip of Av", zorder=0)
    key(lab.figure)

    @lab.draws(angle=Slider("direction of v", range(0, 361, 9), readout="{}°".format, plays=True))
    def draw(angle: int) -> Reading:
        v = circle[:, angle]
        moved = A @ v
        turn, stretch = np.angle(complex(*moved) / complex(*v), deg=True), np.hypot(*moved)
        arrow(ax, moved, RED, width=0.11)
        arrow(ax, v, BLUE, width=0.04)
        verdict = f"It is turned by {abs(turn):.0f}°."
        if np.isclose(turn, 0):
            verdict = f"It is not turned: v is an eigenvector, with eigenvalue {number(stretch)}."
        return Reading(
            f"v = {pair(v)} goes to Av = {pair(moved)}, of length {stretch:.2f}. {verdict}",
            turn=turn,
            stretch=stretch,
        )

    return lab
