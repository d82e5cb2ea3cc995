"""How imaginary ratings tame the averages that describe a user."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.labs.week14 import ratings
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.models import towers
from coursekit.plots.parts import dots, key, log_axis, rings
from coursekit.plots.style import BLUE, FAINT, styled

_STRONGEST, _EDGE = 10, 1.5
_IMAGINARY = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100)


@styled
def imaginary_ratings(
    Y: ArrayLike, R: ArrayLike, genres: ArrayLike, genre_names: Sequence[str]
) -> Lab:
    """Every user's taste for one genre, against the number of ratings that it rests on."""
    names = [str(name) for name in genre_names]
    has_genre = inputs.matrix("genres", genres, columns=len(names))
    stars, rated = ratings.checked(Y, R, (len(has_genre), inputs.matrix("Y", Y).shape[1]))
    counts = rated.T @ has_genre
    if not counts.any(axis=0).all():
        raise CourseError("Every genre needs at least one rating in R.")
    usual = stars[rated].mean() + towers.describe_users(stars, rated, has_genre)[:, 0]
    totals = np.where(rated, stars - usual, 0).T @ has_genre

    lab = Lab("Each user's taste for a genre, against how many of its films they rated.", height=4)
    (ax,) = lab.axes
    log_axis(ax.xaxis)
    ax.axhline(0, color=FAINT, linewidth=1)
    ax.set(xlim=(0.85, 1.2 * counts.max()), xlabel="real ratings in the genre (log scale)")
    ax.set(ylim=(-1.06 * _EDGE, 1.06 * _EDGE), ylabel="taste (stars above the user's usual)")
    dots(ax, [], [], BLUE, label="a user")
    rings(ax, np.empty((0, 2)), label="the strongest tastes")
    key(lab.figure)

    @lab.draws(
        imaginary=Slider("imaginary ratings", _IMAGINARY, start=20),
        genre=Choice("genre", names, start="Action" if "Action" in names else None),
    )
    def draw(imaginary: int, genre: str) -> Reading:
        column = names.index(genre)
        count, total = (table[counts[:, column] > 0, column] for table in (counts, totals))
        tastes = total / (count + imaginary)
        strongest = np.argsort(-np.abs(tastes), kind="stable")[:_STRONGEST]
        points = np.column_stack([count, np.clip(tastes, -_EDGE, _EDGE)])
        dots(ax, count, points[:, 1], BLUE, markersize=3.5, alpha=0.6)
        rings(ax, points[strongest])
        evidence, beyond = np.median(count[strongest]), np.sum(np.abs(tastes) > _EDGE)
        return Reading(
            f"Real ratings behind the strongest tastes for {genre}: a median of {evidence:g}. "
            f"Behind all {len(count)} tastes: {np.median(count):g}."
            + (f" Beyond the picture, and drawn at its edge: {beyond}." if beyond else ""),
            tastes=tastes,
            evidence=evidence,
        )

    return lab
