"""Retrieval: how much of the exhaustive top ten survives, for how much work."""

from collections.abc import Sequence

import numpy as np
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
from coursekit.plots.parts import dots, key, log_axis, padded, rings
from coursekit.plots.style import BLUE, FAINT, GREEN, INK, ORANGE, styled

NEIGHBORS, AVERAGE, CLUSTER = "neighbors of favorites", "best on average", "best for the cluster"
_LOOKS = {NEIGHBORS: (ORANGE, "-"), AVERAGE: (BLUE, "--"), CLUSTER: (GREEN, "-.")}
_BUDGETS = (10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500)
_TOP, _FAVORITES, _CLUSTERS = 10, 5, 20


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
    V = inputs.matrix("V_film", V_film)
    tastes = inputs.matrix("V_user", V_user, columns=V.shape[1])
    stars, rated = ratings.checked(Y, R, (len(V), len(tastes)))
    if V.shape[1] < 2 or len(tastes) < _CLUSTERS or (~rated).sum(axis=0).min() < _TOP:
        raise CourseError(
            f"This lab needs vectors of 2 or more numbers, and at least {_CLUSTERS} users, "
            f"each with {_TOP} films left to see."
        )
    if not isinstance(user, int | np.integer) or not 0 <= user < len(tastes):
        raise CourseError(f"user must be a whole number from 0 to {len(tastes) - 1}.")

    everyone = range(len(tastes))
    seen = [np.flatnonzero(rated[:, j]) for j in everyone]
    liked = [retrieval.favorites(stars[:, j], rated[:, j], _FAVORITES) for j in everyone]
    best = [retrieval.rank_all(tastes[j], V, seen[j], _TOP) for j in everyone]
    most = max(_BUDGETS) // _FAVORITES
    neighbors = np.array([retrieval.nearest_items(V, film, most) for film in range(len(V))])
    on_average = np.argsort(-V @ tastes.mean(axis=0), kind="stable")
    membership, by_cluster = retrieval.cluster_lists(tastes, V, _CLUSTERS)

    def lists(source: str, budget: int, j: int) -> Array:
        if source == NEIGHBORS:
            return neighbors[liked[j], : budget // _FAVORITES]
        return (on_average if source == AVERAGE else by_cluster[membership[j]])[None, :budget]

    def survey(source: str, budget: int) -> Sequence[float]:
        # A film of the exhaustive top ten outranks all the rest, so it is kept if it is fetched.
        fetched = np.zeros(rated.shape[::-1], dtype=bool)
        for j in everyone:
            fetched[j, lists(source, budget, j)] = True
        kept = np.take_along_axis(fetched, np.array(best), axis=1)
        return (fetched & ~rated.T).sum(axis=1).mean(), kept.sum(axis=1).mean()

    curves = {
        source: np.array([survey(source, budget) for budget in _BUDGETS])
        for source in progress_bar(_LOOKS, "Retrieving for every user", len(_LOOKS))
    }
    exhaustive = (~rated).sum(axis=0).mean()

    lab = Lab(
        "One user's candidates on a map of the films, and the top ten kept against the work done.",
        panels=2,
        code=lab_code(nearest_items=nearest_items, retrieve_and_rank=retrieve_and_rank),
    )
    plane, trade = lab.axes
    centered = V - V.mean(axis=0)
    flat = centered @ pca.fit(centered)[0][:, :2]
    across, up = flat.T
    own = liked[user]
    dots(plane, across, up, FAINT, markersize=3)
    on_top(
        dots(plane, across[own], up[own], INK, "*", markersize=10, label="favorites", zorder=3),
        rings(plane, flat[best[user]], label="exhaustive top ten", zorder=3),
    )
    plane.set(xlim=padded(across), ylim=padded(up), title="One user's candidates")
    plane.set(xlabel="film vector, first component", ylabel="second component")
    for source, (color, dashes) in _LOOKS.items():
        trade.plot(*curves[source].T, dashes, color=color, label=source)
    log_axis(trade.xaxis)
    trade.set(xlim=(5, 1.1 * len(V)), ylim=(-0.3, 10.4), title=f"Mean of {len(tastes)} users")
    trade.set(xlabel="films scored (log scale)", ylabel="films kept of the top ten")
    dots(trade, exhaustive, _TOP, INK, "s")
    trade.annotate("score all", (exhaustive, _TOP - 0.9), ha="right", size=9)
    key(lab.figure)

    @lab.draws(
        candidates=Slider("candidates", _BUDGETS, start=100), source=Choice("source", _LOOKS)
    )
    def draw(candidates: int, source: str, code: Code) -> Reading:
        fetched = lists(source, candidates, user)
        if source == NEIGHBORS:
            rows = [code.nearest_items(V, film, fetched.shape[1]) for film in liked[user]]
            fetched = np.array(rows, dtype=int)
        ranked = code.retrieve_and_rank(tastes[user], V, fetched, seen[user], _TOP)
        color = _LOOKS[source][0]
        pool, final = (np.isin(np.arange(len(V)), films) for films in (fetched, ranked))
        dots(plane, across[pool], up[pool], color, markersize=4)
        dots(plane, across[final], up[final], color, "D", mec=INK, markeredgewidth=0.8)
        scored, kept = curves[source][_BUDGETS.index(candidates)]
        dots(trade, scored, kept, color, markersize=10)
        return Reading(
            f"On average this scores {scored:.0f} films in place of {exhaustive:,.0f} "
            f"({scored / exhaustive:.0%} of the work) and keeps {kept:.1f} of the top ten. "
            f"On the left, the final list (diamonds) keeps {np.isin(best[user], ranked).sum()}.",
            scored=scored,
            work=scored / exhaustive,
            kept=kept,
            ranked=ranked,
        )

    return lab
