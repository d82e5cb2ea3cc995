"""How a weight on profit changes the films that are recommended."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.labs.week14 import ratings
from coursekit.live import Lab, Reading, Slider
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, padded, rings
from coursekit.plots.style import BLUE, GRAY, INK, ORANGE, styled

_SHOWN, _CHOICE = 5, 20
_WEIGHTS = (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10)


class _Shop:
    """Each user with enough ratings, and the shelf of films that they rated."""

    def __init__(
        self, predicted: ArrayLike, Y: ArrayLike, R: ArrayLike, margins: ArrayLike
    ) -> None:
        self._guesses = inputs.matrix("predicted", predicted)
        self._stars, rated = ratings.checked(Y, R, self._guesses.shape)
        self.margins = inputs.targets("margins", margins, self._guesses)
        users = np.flatnonzero(rated.sum(axis=0) >= _CHOICE)
        if not len(users):
            raise CourseError(f"This lab needs a user with at least {_CHOICE} ratings in R.")
        self.shelves = {int(user): np.flatnonzero(rated[:, user]) for user in users}

    def points(self, user: int, films: Array) -> Array:
        """A row of margin and predicted stars for each film."""
        return np.column_stack([self.margins[films], self._guesses[films, user]])

    def pick(self, user: int, weight: float) -> Array:
        shelf = self.shelves[user]
        scores = self._guesses[shelf, user] + weight * self.margins[shelf]
        return shelf[np.argsort(-scores, kind="stable")[:_SHOWN]]

    def outcome(self, weight: float) -> tuple[float, float]:
        """The mean margin of the films shown, and the mean stars that they were really given."""
        picks = np.array([self.pick(user, weight) for user in self.shelves])
        return self.margins[picks].mean(), self._stars[picks.T, list(self.shelves)].mean()


def _draw_shelf(ax: Axes, points: Array, margins: Array) -> None:
    dots(ax, points[:, 0], points[:, 1], BLUE, alpha=0.7)
    rings(ax, points[:0], label="the five that are shown")
    ax.plot([], [], "--", color=GRAY, linewidth=1.2, label="equal scores")
    ax.set(xlim=padded(margins), ylim=padded(points[:, 1], 0.1), title="One user")
    ax.set(xlabel="profit (dollars, invented)", ylabel="predicted stars")


def _draw_trade(ax: Axes, curve: Array, users: int) -> None:
    ax.plot(*curve.T, color=GRAY)
    ax.set(xlim=padded(curve[:, 0]), ylim=padded(curve[:, 1], 0.15), title=f"Mean of {users} users")
    ax.set(xlabel="profit per film shown (dollars)", ylabel="stars really given")


@styled
def objective(predicted: ArrayLike, Y: ArrayLike, R: ArrayLike, margins: ArrayLike) -> Lab:
    """Show each user five of the films that R holds for them, by stars plus weighted margin."""
    shop = _Shop(predicted, Y, R, margins)
    curve = np.array([shop.outcome(weight) for weight in _WEIGHTS])
    user = min(shop.shelves, key=lambda user: abs(len(shop.shelves[user]) - 60))
    lab = Lab(
        "One user's films by profit and predicted rating, and the trade between the two overall.",
        panels=2,
    )
    one, everyone = lab.axes
    _draw_shelf(one, shop.points(user, shop.shelves[user]), shop.margins)
    _draw_trade(everyone, curve, len(shop.shelves))
    key(lab.figure)
    ends = np.array(one.get_xlim())

    @lab.draws(weight=Slider("profit weight", _WEIGHTS, start=0.3))
    def draw(weight: float) -> Reading:
        shown = shop.points(user, shop.pick(user, weight))
        rings(one, shown)
        one.plot(ends, shown[-1, 1] + weight * (shown[-1, 0] - ends), "--", color=GRAY, lw=1.2)
        earned, enjoyed = curve[_WEIGHTS.index(weight)]
        dots(everyone, earned, enjoyed, ORANGE, markersize=10, markeredgewidth=1, mec=INK)
        return Reading(
            f"The films shown earn {earned:.2f} invented dollars each, and people really gave them "
            f"{enjoyed:.2f} stars. With a weight of 0: {curve[0, 0]:.2f} dollars and "
            f"{curve[0, 1]:.2f} stars.",
            margin=earned,
            stars=enjoyed,
        )

    return lab
