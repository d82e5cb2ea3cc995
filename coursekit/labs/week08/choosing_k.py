"""The elbow lab, for any table of numbers."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week08.rows import Rows, usable_rows
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import kmeans
from coursekit.models.types import Array
from coursekit.plots.parts import dots, frame_points, number, padded
from coursekit.plots.style import BLUE, INK, RED, styled
from coursekit.plots.week08 import cluster_dots, crosses

_MOST_CLUSTERS = 10
_VISIBLE_DROP = 0.02  # as a share of the curve's height


def _random_starts(X: Array) -> dict[int, list[Array]]:
    """For each K from 2 to as many as make sense."""
    distinct, rng = np.unique(X, axis=0), np.random.default_rng(0)
    restarts = np.clip(400_000 // X.size, 5, 15)  # fewer for a large table, to keep it quick
    return {
        K: [kmeans.random_start(distinct, K, rng) for _ in range(restarts)]
        for K in range(2, min(_MOST_CLUSTERS, len(distinct)) + 1)
    }


def _distortion(rows: Rows, centroids: Array) -> float:
    return float(rows.shares @ kmeans.misfit(rows.X, centroids))


def _one_more(rows: Rows, previous: Array, starts: list[Array], code: Code) -> Array:
    """The best centroids that can be found, with one more than in the previous answer."""
    X = rows.X
    # One start builds on the last answer, so bad luck cannot make the curve rise.
    extended = np.vstack([previous, X[np.argmax(rows.shares * kmeans.misfit(X, previous))]])
    sample = np.asfortranarray(X[: rows.sampled])
    found = [code.best_of_restarts(sample, np.array([*starts, extended]))]
    if len(sample) < len(X):  # strays get a centroid only if the whole table would gain by it
        found += [code.best_of_restarts(X, extended[None]), extended]
    return _in_order_of(previous, min(found, key=lambda centroids: _distortion(rows, centroids)))


def _in_order_of(previous: Array, centroids: Array) -> Array:
    """The centroids renumbered, so that clusters keep their colors from one K to the next."""
    _, matches = linear_sum_assignment(np.sum((previous[:, None] - centroids) ** 2, axis=2))
    return centroids[[*matches, *np.setdiff1d(range(len(centroids)), matches)]]


def _view(raw: Array, X: Array, names: Sequence[str]) -> tuple[Array, Sequence[str]]:
    """Two coordinates to draw each row at, and what to call them."""
    if X.shape[1] == 1:
        jitter = np.random.default_rng(0).uniform(size=len(X))
        return np.column_stack([raw, jitter]), [names[0], "random spread, to show the dots"]
    if X.shape[1] == 2:
        return raw, names
    # Decomposing X itself spares a wide table its n × n covariance matrix.
    left, sizes, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    shares = sizes**2 / np.sum(sizes**2)
    titles = [f"component {j + 1} ({shares[j]:.0%} of the variance)" for j in range(2)]
    return left[:, :2] * sizes[:2], titles


def _is_elbow(K: int, J: Array) -> bool:
    """Whether J falls visibly into K, and then goes flat or, on a log scale, a third as fast."""
    if not 1 < K < len(J):
        return False
    before, here, after = J[K - 2 : K + 1]
    if before - here < _VISIBLE_DROP * J[0]:
        return False
    if here - after < (before - here) / 20:
        return True
    return bool(after > 0 and np.log(before / here) > max(0.3, 3 * np.log(here / after)))


def _describe(K: int, J: Array) -> str:
    if K == 1:
        return f"One cluster: J = {number(J[0])}, the mean squared distance from the average row."
    if J[K - 1] <= 1e-20 * J[0]:
        return "J = 0: every row sits on its own centroid."
    said = f"J = {number(J[K - 1])}, which is {1 - J[K - 1] / J[K - 2]:.0%} below K = {K - 1}."
    return said + (" This is an elbow." if _is_elbow(K, J) else "")


def _elbows(J: Array) -> list[int]:
    return [K for K in range(1, len(J) + 1) if _is_elbow(K, J)]


def _draw_curve(ax: Axes, K: int, J: Array) -> None:
    ax.plot(range(1, len(J) + 1), J, "o-", color=BLUE, markersize=5)
    dots(ax, K, J[K - 1], RED, markersize=11)
    for bend in _elbows(J):
        arrow = {"arrowstyle": "->", "color": INK, "shrinkB": 7}
        ax.annotate(
            "elbow", (bend, J[bend - 1]), (18, 32), textcoords="offset points", arrowprops=arrow
        )


@styled
def elbow(
    table: ArrayLike,
    best_of_restarts: Function | None = None,
    scale: bool = True,
    labels: Sequence[str] | None = None,
) -> Lab:
    """Cluster the rows of an array or a DataFrame, for each K up to 10.

    Every numeric column is used. More than two are drawn on their first two principal components.
    The reading holds the `clusters`, and the positions in the table of the `rows` that they cover.
    """
    rows = usable_rows(table, scale)
    X, n = rows.X, len(rows.names)
    if labels is not None and len(labels) != n:
        raise CourseError(f"There are {len(labels)} labels for {n} columns of numbers.")
    choice, starts = lab_code(best_of_restarts=best_of_restarts), _random_starts(X)
    Ks = [1, *starts]

    @cache
    def centroids(K: int, code: Code) -> Array:
        if K == 1:
            return (rows.shares @ X)[None]
        return _one_more(rows, centroids(K - 1, code), starts[K], code)

    @cache
    def costs(code: Code) -> Array:
        return np.array([_distortion(rows, centroids(K, code)) for K in Ks])

    for K in progress_bar(Ks, "Clustering"):
        centroids(K, choice.trusted)

    lab = Lab("The best clusters for one K, and the distortion at each K.", (5, 4), code=choice)
    plane, curve = lab.axes
    view, axis_names = _view(rows.raw, X, rows.names if labels is None else labels)
    frame_points(plane, view, axis_names)
    if n > 2:
        plane.set_title(f"A flat view of {n:,} columns", size=10)
    curve.set(xlim=(0.5, Ks[-1] + 0.5), xticks=Ks, xlabel="K")
    curve.set(ylim=padded(np.array([0, costs(choice.trusted)[0]]), 0.04))
    curve.set_ylabel("distortion J" + (" (standardized features)" if scale else ""))

    elbows = _elbows(costs(choice.trusted))

    @lab.draws(K=Slider("K", Ks, start=elbows[0] if elbows else min(3, Ks[-1])))
    def draw(K: int, code: Code) -> Reading:
        clusters, J = kmeans.assign(X, centroids(K, code)), costs(code)
        cluster_dots(plane, view, clusters, **({"markersize": 3} if len(X) > 800 else {}))
        crosses(plane, kmeans.move(view, clusters, K))
        _draw_curve(curve, K, J)
        return Reading(
            " ".join([_describe(K, J), *rows.notes]),
            measured=f"J = {number(J[K - 1])}.",
            cost=J[K - 1],
            clusters=clusters,
            rows=rows.positions.copy(),
            elbow=_is_elbow(K, J),
        )

    return lab
