"""The ratings that a two-tower model predicts for a made-up user."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models.towers import Towers, predict_table
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, number, padded
from coursekit.plots.style import FAINT, RED, styled

_MOST = 0.4


def _checked_tower(name: str, weights: Sequence[ArrayLike], features: int) -> list[Array]:
    tower = [inputs.matrix(f"Each Θ of the {name} tower", Theta) for Theta in weights]
    if len(tower) != 2 or [Theta.shape[1] - 1 for Theta in tower] != [features, len(tower[0])]:
        raise CourseError(f"The {name} tower must have {features} inputs and one hidden layer.")
    return tower


@styled
def taste(
    model: Towers,
    X_film: ArrayLike,
    years: ArrayLike,
    genre_names: Sequence[str],
    mu: float,
    two_tower_predict: Function | None = None,
) -> Lab:
    """Score every film for a made-up user. X_film holds the scaled year, then the genres."""
    names = [str(name) for name in genre_names]
    films = inputs.matrix("X_film", X_film, columns=1 + len(names))
    year = inputs.targets("years", years, films)
    user_tower, film_tower = (
        _checked_tower(name, weights, films.shape[1])
        for name, weights in zip(("user", "film"), model, strict=True)
    )
    if len(user_tower[1]) != len(film_tower[1]):
        raise CourseError("The two towers must give vectors of the same length.")
    has_genre = films[:, 1:] > 0
    offered = [name for name, has in zip(names, has_genre.T, strict=True) if 0 < has.mean() < 1]
    if not offered:
        raise CourseError("This lab needs a genre that some of the films have, and others do not.")
    extremes = [
        [bias, *(liking * genre)]
        for genre in np.eye(len(names))
        for bias in (-_MOST, _MOST)
        for liking in (-_MOST, _MOST)
    ]
    reach = padded(mu + predict_table((user_tower, film_tower), np.array(extremes), films))
    lab = Lab(
        "Every film's predicted rating against its year, with one genre marked.",
        height=4.2,
        code=lab_code(two_tower_predict=two_tower_predict),
    )
    (ax,) = lab.axes
    ax.set(xlim=padded(year), ylim=reach, xlabel="year", ylabel="predicted stars")
    dots(ax, [], [], RED, "^", label="in the genre")
    dots(ax, [], [], FAINT, label="all other films")
    key(lab.figure)

    @lab.draws(
        genre=Choice("genre", offered, start="Action" if "Action" in offered else None),
        liking=Slider.linear("taste for it", -_MOST, _MOST, 0.1, start=0.3),
        user_bias=Slider.linear("user bias", -_MOST, _MOST, 0.1, start=0),
    )
    def draw(genre: str, liking: float, user_bias: float, code: Code) -> Reading:
        column = names.index(genre)
        user = np.zeros(films.shape)
        user[:, 0], user[:, 1 + column] = user_bias, liking
        stars = mu + code.two_tower_predict(user_tower, film_tower, user, films)
        inside = has_genre[:, column]
        dots(ax, year[~inside], stars[~inside], FAINT)
        dots(ax, year[inside], stars[inside], RED, "^")
        own, others = stars[inside].mean(), stars[~inside].mean()
        measured = (
            f"This user is predicted to give {number(own, 2)} stars on average to the "
            f"{inside.sum()} {genre} films, and {number(others, 2)} to the rest."
        )
        return Reading(measured, measured=measured, own=own, others=others)

    return lab
