"""Retrieval: how much of the exhaustive top ten survives, for how much work."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.week14 import ratings
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import retrieval
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, log_axis, padded
from coursekit.plots.style import BLUE, FAINT, GREEN, INK, ORANGE, styled

NEIGHBORS, AVERAGE, CLUSTER = "neighbors of favorites", "best on average", "best for the cluster"
_LOOKS = {NEIGHBORS: (ORANGE, "-"), AVERAGE: (BLUE, "--"), CLUSTER: (GREEN, "-.")}
_BUDGETS = (10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500)
_TOP, _FAVORITES, _CLUSTERS = 10, 5, 20


class _Catalog:
    """The film and user embeddings, and the lists that each source computes ahead."""

    def __init__(self, V_user: ArrayLike, V_film: ArrayLike, Y: ArrayLike, R: ArrayLike) -> None:
        self.V = V = inputs.matrix("V_film", V_film)
        self.tastes = tastes = inputs.matrix("V_user", V_user, columns=V.shape[1])
        stars, rated = ratings.checked(Y, R, (len(V), len(tastes)))
        if len(tastes) < _CLUSTERS or (~rated).sum(axis=0).min() < _TOP:
            raise CourseError(
                f"This lab needs at least {_CLUSTERS} users, each with {_TOP} films left to see."
            )
        self.users, self.unseen = range(len(tastes)), ~rated.T
        self.seen = [np.flatnonzero(rated[:, j]) for j in self.users]
        self.liked = [retrieval.favorites(stars[:, j], rated[:, j], _FAVORITES) for j in self.users]
        self.best = np.array(
            [retrieval.rank_all(tastes[j], V, self.seen[j], _TOP) for j in self.users]
        )
        most = max(_BUDGETS) // _FAVORITES
        self._neighbors = np.zeros((len(V), min(most, len(V) - 1)), dtype=int)
        for film in np.unique(np.concatenate(self.liked)):
            self._neighbors[film] = retrieval.nearest_items(V, film, most)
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


class _Ranking:
    """One user's unseen films, each at its place in the exhaustive ranking and at its score."""

    def __init__(self, ax: Axes, catalog: _Catalog, user: int) -> None:
        v_user, V = catalog.tastes[user], catalog.V
        self._ax, self._films = ax, retrieval.rank_all(v_user, V, catalog.seen[user], len(V))
        self._scores = V[self._films] @ v_user
        ax.axvspan(0.8, _TOP + 0.5, color=FAINT, alpha=0.25, linewidth=0)
        ax.text(1, 0.03, "exhaustive top ten", transform=ax.get_xaxis_transform(), size=9)
        self.mark(self._films, FAINT, markersize=3)
        log_axis(ax.xaxis)
        ax.set(xlim=(0.8, 1.2 * len(V)), ylim=padded(self._scores), ylabel="score")
        ax.set(xlabel="place among all films (log scale)", title="One user: candidates in color")

    def mark(self, films: Array, color: str, **style: Any) -> None:
        places = np.flatnonzero(np.isin(self._films, films))
        dots(self._ax, places + 1, self._scores[places], color, **style)


def _draw_curves(ax: Axes, curves: dict[str, Array], users: int) -> None:
    for source, (color, dashes) in _LOOKS.items():
        ax.plot(*curves[source].T, dashes, color=color, label=source)
    log_axis(ax.xaxis)
    ax.set(xlim=(5, 1.2 * max(_BUDGETS)), ylim=(-0.3, 10.4), title=f"Mean of {users} users")
    ax.set(xlabel="films scored (log scale)", ylabel="films found of the top ten")


def _reading(scored: float, kept: float, exhaustive: float, ranked: Array, best: Array) -> Reading:
    own = f"On the left, the final list (diamonds) has {np.isin(best, ranked).sum()} of them."
    return Reading(
        f"On average this scores {scored:.0f} films in place of {exhaustive:,.0f} "
        f"({scored / exhaustive:.0%} of the work) and finds {kept:.1f} of the top ten. {own}",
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
        for source in _LOOKS
    }
    exhaustive = catalog.unseen.sum(axis=1).mean()

    lab = Lab(
        "One user's candidates among all films, and the top ten found against the films scored.",
        panels=2,
        code=lab_code(nearest_items=nearest_items, retrieve_and_rank=retrieve_and_rank),
    )
    one, trade = lab.axes
    films = _Ranking(one, catalog, user)
    _draw_curves(trade, curves, len(catalog.users))
    key(lab.figure)

    @lab.draws(
        candidates=Slider("candidates", _BUDGETS, start=30),
        source=Choice("source", _LOOKS, start=AVERAGE),
    )
    def draw(candidates: int, source: str, code: Code) -> Reading:
        fetched, ranked = catalog.recommend(source, candidates, user, code)
        notch = _BUDGETS.index(candidates)
        color, (scored, kept) = _LOOKS[source][0], curves[source][notch]
        films.mark(fetched, color, markersize=4)
        films.mark(ranked, color, marker="D", mec=INK, markeredgewidth=0.8)
        dots(trade, scored, kept, color, markersize=10)
        return _reading(scored, kept, exhaustive, ranked, catalog.best[user])

    return lab
