"""What the towers make of an imaginary user, and what a profit motive does to a list."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.week14 import ratings
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models.towers import Towers
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, padded, rings
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, ORANGE, RED, styled

_SHOWN, _CHOICE = 5, 20


def _tower(name: str, weights: Sequence[ArrayLike], features: int) -> list[Array]:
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
        _tower(name, weights, films.shape[1])
        for name, weights in zip(("user", "film"), model, strict=True)
    )
    if len(user_tower[1]) != len(film_tower[1]):
        raise CourseError("The two towers must give vectors of the same length.")
    has_genre = inputs.varying("X_film", films)[:, 1:] > 0
    lab = Lab(
        "Every film's predicted rating against its year, with one genre picked out.",
        height=4.2,
        code=lab_code(two_tower_predict=two_tower_predict),
    )
    (ax,) = lab.axes
    ax.set(xlim=padded(year), ylim=(1.3, 5.9), xlabel="year", ylabel="predicted stars")
    dots(ax, [], [], RED, "^", label="in the genre")
    dots(ax, [], [], FAINT, label="all other films")
    key(lab.figure)

    @lab.draws(
        genre=Choice("genre", names, start="Action" if "Action" in names else None),
        liking=Slider.linear("taste for it", -0.5, 0.5, 0.05, start=0),
        generosity=Slider.linear("generosity", -1, 1, 0.1, start=0),
    )
    def draw(genre: str, liking: float, generosity: float, code: Code) -> Reading:
        column = names.index(genre)
        user = np.zeros(films.shape)
        user[:, 0], user[:, 1 + column] = generosity, liking
        stars = mu + code.two_tower_predict(user_tower, film_tower, user, films)
        inside = has_genre[:, column]
        dots(ax, year[~inside], stars[~inside], FAINT, markersize=3.5)
        dots(ax, year[inside], stars[inside], RED, "^", markersize=5.5)
        own, others = stars[inside].mean(), stars[~inside].mean()
        return Reading(
            f"This user is predicted to give {own:.2f} stars on average to the {inside.sum()} "
            f"{genre} films, and {others:.2f} to the rest.",
            own=own,
            others=others,
        )

    return lab


@styled
def objective(predicted: ArrayLike, Y: ArrayLike, R: ArrayLike, margins: ArrayLike) -> Lab:
    """Show each user five of the films that R holds for them, by stars plus weighted margin."""
    guesses = inputs.matrix("predicted", predicted)
    stars, rated = ratings.checked(Y, R, guesses.shape)
    margin = inputs.targets("margins", margins, guesses)
    users: Array = np.flatnonzero(rated.sum(axis=0) >= _CHOICE)
    if not len(users):
        raise CourseError(f"This lab needs a user with at least {_CHOICE} ratings in R.")
    shelves = [np.flatnonzero(rated[:, user]) for user in users]

    def pick(user: int, shelf: Array, weight: float) -> Array:
        scores = guesses[shelf, user] + weight * margin[shelf]
        return shelf[np.argsort(-scores, kind="stable")[:_SHOWN]]

    def outcome(weight: float) -> Array:
        picks = np.array([pick(*pair, weight) for pair in zip(users, shelves, strict=True)])
        return np.array([margin[picks].mean(), stars[picks, users[:, None]].mean()])

    weights = (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)
    outcomes = {weight: outcome(weight) for weight in weights}
    curve = np.array(list(outcomes.values()))
    example = int(np.argmin([abs(len(shelf) - 60) for shelf in shelves]))
    user, shelf = users[example], shelves[example]

    lab = Lab(
        "One user's films by margin and predicted rating, and the trade between the two overall.",
        panels=2,
    )
    one, everyone = lab.axes
    points = np.column_stack([margin, guesses[:, user]])
    dots(one, margin[shelf], guesses[shelf, user], BLUE, alpha=0.7)
    rings(one, points[:0], label="the five that are shown")
    one.plot([], [], "--", color=GRAY, linewidth=1.2, label="equal scores")
    one.set(xlim=padded(margin), ylim=padded(points[shelf, 1], 0.1), title="One user")
    one.set(xlabel="invented margin (dollars)", ylabel="predicted stars")
    everyone.plot(*curve.T, color=FAINT)
    everyone.set(xlim=padded(curve[:, 0]), ylim=padded(curve[:, 1], 0.15))
    everyone.set(xlabel="mean margin of the films shown (dollars)", ylabel="stars really given")
    everyone.set_title(f"All {len(users)} users")
    key(lab.figure)
    ends = np.array(one.get_xlim())

    @lab.draws(weight=Slider("profit weight", weights))
    def draw(weight: float) -> Reading:
        shown = points[pick(user, shelf, weight)]
        rings(one, shown)
        one.plot(ends, shown[-1, 1] + weight * (shown[-1, 0] - ends), "--", color=GRAY, lw=1.2)
        earned, enjoyed = outcomes[weight]
        dots(everyone, earned, enjoyed, ORANGE, markersize=10, markeredgewidth=1, mec=INK)
        return Reading(
            f"The films shown earn {earned:.2f} invented dollars each, and people really gave them "
            f"{enjoyed:.2f} stars. With no regard to profit: {curve[0, 0]:.2f} dollars and "
            f"{curve[0, 1]:.2f} stars.",
            margin=earned,
            stars=enjoyed,
        )

    return lab
