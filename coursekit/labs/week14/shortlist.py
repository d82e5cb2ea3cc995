"""Retrieval: how much of the exhaustive top ten survives, for how much work."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.week14 import ratings
from coursekit.live import Choice, Lab, Reading, Slider, on_top, progress_bar
from coursekit.live.code import Code
from coursekit.models import pca, retrieval
from coursekit.models.types import Array
from coursekit.plots.parts import dots, frame_points, key, log_axis, rings
from coursekit.plots.style import BLUE, FAINT, GREEN, INK, ORANGE, styled

NEIGHBORS, AVERAGE, CLUSTER = "neighbors of favorites", "best on average", "best for the cluster"
_LOOKS = {NEIGHBORS: (ORANGE, "-"), AVERAGE: (BLUE, "--"), CLUSTER: (GREEN, "-.")}
_BUDGETS = (10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500)
_TOP, _FAVORITES, _CLUSTERS = 10, 5, 20


class _Catalog:
    """The film and user vectors, and what each source prepares from them overnight."""

    def __init__(self, V_user: ArrayLike, V_film: ArrayLike, Y: ArrayLike, R: ArrayLike) -> None:
        self.V = V = inputs.matrix("V_film", V_film)
        self.tastes = tastes = inputs.matrix("V_user", V_user, columns=V.shape[1])
        stars, rated = ratings.checked(Y, R, (len(V), len(tastes)))
        if V.shape[1] < 2 or len(tastes) < _CLUSTERS or (~rated).sum(axis=0).min() < _TOP:
            raise CourseError(
                f"This lab needs vectors of 2 or more numbers, and at least {_CLUSTERS} users, "
                f"each with {_TOP} films left to see."
            )
        self.users, self.unseen = range(len(tastes)), ~rated.T
        self.seen = [np.flatnonzero(rated[:, j]) for j in self.users]
        self.liked = [retrieval.favorites(stars[:, j], rated[:, j], _FAVORITES) for j in self.users]
        self.best = np.array(
            [retrieval.rank_all(tastes[j], V, self.seen[j], _TOP) for j in self.users]
        )
        most = max(_BUDGETS) // _FAVORITES
        self._neighbors = np.array([retrieval.nearest_items(V, i, most) for i in range(len(V))])
        self._on_average = np.argsort(-V @ tastes.mean(axis=0), kind="stable")
        self._membership, self._by_cluster = retrieval.cluster_lists(tastes, V, _CLUSTERS)

    def lists(self, source: str, budget: int, user: int) -> Array:
        if source == NEIGHBORS:
            return self._neighbors[self.liked[user], : budget // _FAVORITES]
        own = self._on_average if source == AVERAGE else self._by_cluster[self._membership[user]]
        return own[None, :budget]

    def survey(self, source: str, budget: int) -> tuple[float, float]:
        """How many films are scored for the average user, and how many of the top ten are kept."""
        fetched = np.zeros_like(self.unseen)
        for user in self.users:
            fetched[user, self.lists(source, budget, user)] = True
        # A film of the exhaustive top ten outranks all the rest, so it is kept if it is fetched.
        kept = np.take_along_axis(fetched, self.best, axis=1)
        return (fetched & self.unseen).sum(axis=1).mean(), kept.sum(axis=1).mean()

    def recommend(self, source: str, budget: int, user: int, code: Code) -> tuple[Array, Array]:
        """One user's candidates and final list, by way of the exercises."""
        lists = self.lists(source, budget, user)
        if source == NEIGHBORS:
            rows = [code.nearest_items(self.V, film, lists.shape[1]) for film in self.liked[user]]
            lists = np.array(rows, dtype=int)
        return lists, code.retrieve_and_rank(
            self.tastes[user], self.V, lists, self.seen[user], _TOP
        )


class _Map:
    """The films on their first two components, with one user's favorites and top ten."""

    def __init__(self, ax: Axes, V: Array, favorites: Array, best: Array) -> None:
        centered = V - V.mean(axis=0)
        self._ax, self._flat = ax, centered @ pca.fit(centered)[0][:, :2]
        self.mark(np.arange(len(V)), FAINT, markersize=3)
        on_top(
            self.mark(favorites, INK, marker="*", markersize=10, label="favorites", zorder=3),
            rings(ax, self._flat[best], label="exhaustive top ten", zorder=3),
        )
        frame_points(ax, self._flat, ("film vector, first component", "second component"))
        ax.set_title("One user's candidates")

    def mark(self, films: Array, color: str, **style: Any) -> Artist:
        across, up = self._flat[np.isin(np.arange(len(self._flat)), films)].T
        return dots(self._ax, across, up, color, **style)


def _frame_trade(ax: Axes, exhaustive: float, catalog: _Catalog) -> None:
    for source, (color, dashes) in _LOOKS.items():
        ax.plot([], [], dashes, color=color, label=source)
    log_axis(ax.xaxis)
    ax.set(xlim=(5, 1.1 * len(catalog.V)), ylim=(-0.3, 10.4))
    ax.set(xlabel="films scored (log scale)", ylabel="films kept of the top ten")
    ax.set_title(f"Mean of {len(catalog.users)} users")
    dots(ax, exhaustive, _TOP, INK, "s")
    ax.annotate("score all", (exhaustive, _TOP - 0.9), ha="right", size=9)


def _draw_curves(ax: Axes, curves: dict[str, Array], chosen: str, notch: int) -> None:
    """The chosen source up to this notch, and for comparison those before it in the menu."""
    for source, (color, dashes) in _LOOKS.items():
        if source == chosen:
            ax.plot(*curves[source][: notch + 1].T, dashes, color=color)
            return
        ax.plot(*curves[source].T, dashes, color=color)


def _reading(scored: float, kept: float, exhaustive: float, ranked: Array, best: Array) -> Reading:
    own = f"On the left, the final list (diamonds) keeps {np.isin(best, ranked).sum()}."
    return Reading(
        f"On average this scores {scored:.0f} films in place of {exhaustive:,.0f} "
        f"({scored / exhaustive:.0%} of the work) and keeps {kept:.1f} of the top ten. {own}",
        measured=own,
        scored=scored,
        work=scored / exhaustive,
        kept=kept,
        ranked=ranked,
    )


@styled
def shortlist(
    V_user: ArrayLike,
    V_film: ArrayLike,
    Y: ArrayLike,
    R: ArrayLike,
    nearest_items: Function | None = None,
    retrieve_and_rank: Function | None = None,
    user: int = 0,
) -> Lab:
    """Three sources of candidates, scored over every user and drawn for one of them."""
    catalog = _Catalog(V_user, V_film, Y, R)
    if not isinstance(user, int | np.integer) or user not in catalog.users:
        raise CourseError(f"user must be a whole number from 0 to {catalog.users[-1]}.")
    curves = {
        source: np.array([catalog.survey(source, budget) for budget in _BUDGETS])
        for source in progress_bar(_LOOKS, "Retrieving for every user", len(_LOOKS))
    }
    exhaustive = catalog.unseen.sum(axis=1).mean()

    lab = Lab(
        "One user's candidates on a map of the films, and the top ten kept against the work done.",
        panels=2,
        code=lab_code(nearest_items=nearest_items, retrieve_and_rank=retrieve_and_rank),
    )
    plane, trade = lab.axes
    films = _Map(plane, catalog.V, catalog.liked[user], catalog.best[user])
    _frame_trade(trade, exhaustive, catalog)
    key(lab.figure)

    @lab.draws(candidates=Slider("candidates", _BUDGETS), source=Choice("source", _LOOKS))
    def draw(candidates: int, source: str, code: Code) -> Reading:
        fetched, ranked = catalog.recommend(source, candidates, user, code)
        notch = _BUDGETS.index(candidates)
        color, (scored, kept) = _LOOKS[source][0], curves[source][notch]
        _draw_curves(trade, curves, source, notch)
        films.mark(fetched, color, markersize=4)
        films.mark(ranked, color, marker="D", mec=INK, markeredgewidth=0.8)
        dots(trade, scored, kept, color, markersize=10)
        return _reading(scored, kept, exhaustive, ranked, catalog.best[user])

    return lab
