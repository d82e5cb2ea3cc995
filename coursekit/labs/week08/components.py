"""Principal components: finding the first by hand, and rebuilding pictures from the first k."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import FEATURES, two_features
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, links, log_axis, name_axes, number, padded
from coursekit.plots.style import BLUE, GRAY, INK, RED, styled
from coursekit.plots.week08 import Picture, picture_frame, tiles

_SHOWN = 9
_ANGLES = range(0, 181, 2)


def _rotation(degrees: float) -> Array:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def _draw_cloud(ax: Axes, points: Array, labels: Sequence[str]) -> None:
    reach = 1.05 * np.abs(points).max()
    height = reach if np.abs(points[:, 1]).max() > 0.75 * reach else 0.75 * reach
    dots(ax, points[:, 0], points[:, 1], GRAY, alpha=0.25)
    ax.set(xlim=(-reach, reach), ylim=(-height, height), aspect="equal")
    name_axes(ax, labels)


def _draw_variances(ax: Axes, along: Array, total: float) -> None:
    ax.plot(_ANGLES, along, color=BLUE, label="kept: variance of z")
    ax.plot(_ANGLES, total - along, "--", color=RED, label="lost: mean squared error")
    ax.set(xlim=(-4, 184), xticks=range(0, 181, 45), ylim=padded(np.array([0, total])))
    ax.set(xlabel="angle (degrees)", ylabel="variance")


def _describe_line(is_best: bool, along: Array) -> str:
    if np.ptp(along) < 0.02 * along.max():
        return " The cloud is round, so every line does about as well."
    return " No angle on the slider keeps more." if is_best else ""


@styled
def projection(
    X: ArrayLike,
    project_and_recover: Function | None = None,
    labels: Sequence[str] = FEATURES,
) -> Lab:
    """Center two features, and project them on a line at any angle."""
    points = two_features(X)
    points -= points.mean(axis=0)
    lab = Lab(
        "Points and their projections on a line, and the variance kept and lost at each angle.",
        panels=(5, 4),
        code=lab_code(project_and_recover=project_and_recover),
    )
    plane, curves = lab.axes
    along = np.array([np.mean((points @ _rotation(angle)[:, 0]) ** 2) for angle in _ANGLES])
    total, best = points.var(axis=0).sum(), _ANGLES[np.argmax(along)] % 180
    _draw_cloud(plane, points, labels)
    _draw_variances(curves, along, total)
    key(lab.figure)
    some, reach = slice(None, None, max(len(points) // 25, 1)), plane.get_xlim()[1]

    @lab.draws(angle=Slider("angle", _ANGLES, start=0 if best else 90, readout="{}°".format))
    def draw(angle: int, code: Code) -> Reading:
        U = _rotation(angle)
        Z, projections = code.project_and_recover(points, U, 1)
        kept, lost = np.mean(Z**2), np.mean(np.sum((points - projections) ** 2, axis=1))
        few, feet = points[some], projections[some]
        plane.plot(*np.outer(U[:, 0], [-2 * reach, 2 * reach]), color=INK, linewidth=1)
        links(plane, few, feet, color=RED, linewidth=0.8)
        dots(plane, few[:, 0], few[:, 1], INK, markersize=4)
        dots(plane, feet[:, 0], feet[:, 1], BLUE)
        dots(curves, angle, kept, BLUE, markersize=9)
        dots(curves, angle, lost, RED, "s", markersize=8)
        is_best = angle % 180 == best
        measured = "Kept {} + lost {} = {}.".format(
            *(number(part, digits=4) for part in (kept, lost, kept + lost))
        )
        return Reading(
            f"{measured} The line keeps {kept / total:.1%} of the variance."
            + _describe_line(is_best, along),
            measured=measured,
            kept=kept,
            lost=lost,
            best=is_best,
        )

    return lab


def _pictures(X: ArrayLike, X_new: ArrayLike) -> tuple[Array, Array]:
    known = inputs.matrix("X", X)
    n = known.shape[1]
    unseen = inputs.matrix("X_new", X_new, columns=n)
    if not 4 <= n <= 64**2 or round(n**0.5) ** 2 != n:
        raise CourseError(f"Each row must be a square picture, 2 to 64 a side, not {n} numbers.")
    if len(unseen) < _SHOWN:
        raise CourseError(f"X_new needs at least {_SHOWN} pictures, but it has {len(unseen)}.")
    if len(known) < 2 or np.all(known == known[0]) or np.all(unseen == unseen[0]):
        raise CourseError("X and X_new must each hold at least two different pictures.")
    return known, unseen


def _fitted(known: Array, unseen: Array, code: Code) -> tuple[Array, Array, Array, int]:
    """The components, the variance that each k keeps in both sets, and the k for 99%."""
    U, S = code.principal_components(known)
    kept, kept_new = np.cumsum(S), np.cumsum(np.sum((unseen @ U) ** 2, axis=0))
    return U, kept / kept[-1], kept_new / kept_new[-1], code.choose_components(S, 0.99)


def _frame_kept(ax: Axes, n: int) -> None:
    log_axis(ax.xaxis)
    ax.set(
        xlim=(0.85, 1.2 * n), ylim=(0, 1.04), xlabel="k (log scale)", ylabel="explained variance"
    )
    ax.yaxis.set_major_formatter("{x:.0%}")
    ax.plot([], [], "--", color=BLUE, label="training pictures")
    ax.plot([], [], color=RED, label="new pictures")
    ax.legend(loc="lower right")


@styled
def reconstruction(
    X: ArrayLike,
    X_new: ArrayLike,
    principal_components: Function | None = None,
    project_and_recover: Function | None = None,
    choose_components: Function | None = None,
) -> Lab:
    """Fit components to square gray pictures, one a row, and rebuild new pictures from them."""
    known, unseen = _pictures(X, X_new)
    mean, paper, ink = known.mean(axis=0), known.min(), known.max()
    known, unseen, n = known - mean, unseen - mean, len(mean)

    choice = lab_code(
        principal_components=principal_components,
        project_and_recover=project_and_recover,
        choose_components=choose_components,
    )
    lab = Lab(
        "Pictures, their reconstructions from k components, and the explained variance at each k.",
        panels=(3, 3, 4),
        height=3.2,
        code=choice,
    )
    before, after, curves = lab.axes

    def sheet(rows: Array) -> Picture:
        darkness = ((rows + mean - paper) / (ink - paper)).clip(0, 1)
        return Picture(np.round(255 * (1 - tiles(darkness, 3))).astype(np.uint8))

    picture_frame(before, (1, 1), "New pictures")
    picture_frame(after, (1, 1), "Reconstructed from k numbers")
    before.add_artist(sheet(unseen[:_SHOWN]))
    _frame_kept(curves, n)
    fitted = cache(partial(_fitted, known, unseen))
    ks = sorted({*np.geomspace(1, n, 40).round().astype(int), fitted(choice.trusted)[-1]})
    every_k = np.arange(1, n + 1)

    @lab.draws(k=Slider("k", ks, start=ks[len(ks) // 2]))
    def draw(k: int, code: Code) -> Reading:
        U, kept, kept_new, enough = fitted(code)
        _, rebuilt = code.project_and_recover(unseen[:_SHOWN], U, k)
        after.add_artist(sheet(rebuilt))
        curves.plot(every_k, kept_new, color=RED)
        curves.plot(every_k, kept, "--", color=BLUE)
        dots(curves, k, kept[k - 1], INK, markersize=8)
        shares = (
            f"k = {k} of {n:,} explains {kept[k - 1]:.1%} of the variance of the training "
            f"pictures, and {kept_new[k - 1]:.1%} for new ones."
        )
        miss = np.mean(np.abs(rebuilt - unseen[:_SHOWN])) / (ink - paper)
        error = f"The average pixel is wrong by {miss:.1%} of the way from white to black."
        return Reading(
            f"{shares} {error}"
            + (" This is the smallest k that reaches 99% in training." if k == enough else ""),
            measured=f"{shares} {error} Reaching 99% takes k = {enough}.",
            kept=kept[k - 1],
            kept_new=kept_new[k - 1],
            rebuilt=rebuilt + mean,
        )

    return lab
