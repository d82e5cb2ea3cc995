"""The elbow lab, for any table of numbers."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import linear_sum_assignment

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import kmeans
from coursekit.models.features import scale_features
from coursekit.models.types import Array
from coursekit.plots.parts import dots, frame_points, number, padded
from coursekit.plots.style import GRAY, RED, styled
from coursekit.plots.week08 import cluster_dots, crosses

_MOST_CLUSTERS = 10
_MOST_ROWS = 2000


@styled
def elbow(
    table: ArrayLike,
    best_of_restarts: Function | None = None,
    scale: bool = True,
    labels: Sequence[str] | None = None,
) -> Lab:
    """Cluster the rows of an array or a DataFrame, for each K up to 10.

    Every numeric column is used. More than two are drawn on their first two principal components.
    """
    raw, names, notes = _numbers_in(table)
    if labels is not None and len(labels) != len(names):
        raise CourseError(f"There are {len(labels)} labels for {len(names)} columns of numbers.")
    X = np.asfortranarray(scale_features(raw)[0] if scale else raw)
    distinct = np.unique(X, axis=0)
    if len(distinct) < 2:
        raise CourseError("The table needs at least two different rows to have any clusters.")
    view, axis_names = _view(raw, X, names if labels is None else labels)

    choice = lab_code(best_of_restarts=best_of_restarts)
    lab = Lab("The best clusters for one K, and the distortion at each K.", (5, 4), code=choice)
    plane, curve = lab.axes
    frame_points(plane, view, axis_names)
    if X.shape[1] > 2:
        plane.set_title(f"A flat view of {X.shape[1]:,} columns", size=10)
    Ks = range(1, min(_MOST_CLUSTERS, len(distinct)) + 1)
    curve.set(xlim=(0.5, Ks[-1] + 0.5), xticks=Ks, xlabel="K")
    curve.set(ylim=padded(np.array([0, X.var(axis=0).sum()]), 0.04))
    curve.set_ylabel("distortion J" + (" (scaled features)" if scale else ""))

    @cache
    def clusterings(code: Code) -> tuple[list[Array], Array]:
        rng, centroids = np.random.default_rng(0), X.mean(axis=0, keepdims=True)
        restarts = np.clip(400_000 // X.size, 5, 50)  # fewer for a large table, to keep it quick
        found = [np.zeros(len(X), dtype=int)]
        J = [kmeans.distortion(X, found[0], centroids)]
        for K in progress_bar(Ks[1:], "Clustering"):
            starts = [kmeans.random_start(distinct, K, rng) for _ in range(restarts)]
            # One start builds on the last answer, so bad luck cannot make the curve rise.
            starts.append(np.vstack([centroids, X[kmeans.misfit(X, centroids).argmax()]]))
            centroids = _in_order_of(centroids, code.best_of_restarts(X, np.array(starts)))
            found.append(kmeans.assign(X, centroids))
            J.append(kmeans.distortion(X, found[-1], centroids))
        return found, np.array(J)

    clusterings(choice.trusted)

    @lab.draws(K=Slider("K", Ks, start=2))
    def draw(K: int, code: Code) -> Reading:
        found, J = clusterings(code)
        clusters = found[K - 1]
        cluster_dots(plane, view, clusters, **({"markersize": 3} if len(X) > 800 else {}))
        crosses(plane, kmeans.move(view, clusters, K))
        curve.plot(Ks, J, "o-", color=GRAY, markersize=4, linewidth=1.5)
        dots(curve, K, J[K - 1], RED, markersize=10)
        return Reading(
            " ".join([_describe(K, J), *notes]),
            cost=J[K - 1],
            clusters=clusters,
            elbow=_is_elbow(K, J),
        )

    return lab


def _numbers_in(table: ArrayLike) -> tuple[Array, list[str], list[str]]:
    """The rows to cluster, the names of their columns, and sentences on what was left out."""
    notes = []
    if isinstance(table, pd.DataFrame | pd.Series):
        whole = pd.DataFrame(table).infer_objects()
        numeric = whole.select_dtypes(["number", "bool"], exclude=["timedelta", "complex"])
        numeric = numeric.dropna(axis=1, thresh=(len(numeric) + 1) // 2)
        if numeric.empty:
            raise CourseError("The table has no column that is mostly numbers to cluster on.")
        if unused := [str(name) for name in whole if name not in numeric]:
            listed = ", ".join(unused[:5]) + (", …" if len(unused) > 5 else "")
            notes.append(f"Columns left out as not numeric, or mostly empty: {listed}.")
        rows, names = numeric.to_numpy(float, na_value=np.nan), list(map(str, numeric))
    else:
        try:
            rows = np.array(table, dtype=float)
        except (TypeError, ValueError):
            raise CourseError(
                "The table must be a DataFrame, such as pd.read_csv gives, or rows of numbers."
            ) from None
        rows = rows[:, None] if rows.ndim == 1 else rows
        inputs.matrix("The table", np.nan_to_num(rows))
        names = [f"column {j}" for j in range(rows.shape[1])]

    complete = np.isfinite(rows).all(axis=1)
    if not complete.any():
        raise CourseError("The table has no complete rows; fill the gaps or drop their columns.")
    if not complete.all():
        notes.append(f"Rows left out for missing or infinite values: {np.sum(~complete):,}.")
    rows = rows[complete]
    if np.abs(rows).max() > 1e100:
        raise CourseError("The table has numbers beyond 1e100, which are too large to work with.")
    most = np.clip(100_000 // rows.shape[1], 300, _MOST_ROWS)
    if len(rows) > most:
        notes.append(f"Using a random {most:,} of the {len(rows):,} rows.")
        rows = np.random.default_rng(0).choice(rows, most, replace=False)
    return rows, names, notes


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


def _in_order_of(previous: Array, centroids: Array) -> Array:
    """The centroids renumbered, so that clusters keep their colors from one K to the next."""
    _, heirs = linear_sum_assignment(np.sum((previous[:, None] - centroids) ** 2, axis=2))
    return centroids[[*heirs, *np.setdiff1d(range(len(centroids)), heirs)]]


def _is_elbow(K: int, J: Array) -> bool:
    """Whether J falls steeply into K, and on a log scale at least three times as fast as after."""
    if not 1 < K < len(J) or J[K] <= 1e-20 * J[0]:
        return False
    into, onward = np.log(J[K - 2 : K] / J[K - 1 : K + 1])
    return bool(into > max(0.3, 3 * onward))


def _describe(K: int, J: Array) -> str:
    if K == 1:
        return f"One cluster: J = {number(J[0])}, the mean squared distance from the average row."
    if J[K - 1] <= 1e-20 * J[0]:
        return "J = 0: every row sits on its own centroid."
    said = f"J = {number(J[K - 1])}, which is {1 - J[K - 1] / J[K - 2]:.0%} below K = {K - 1}."
    if len(J) > K:
        said += f" One more cluster would take off {1 - J[K] / J[K - 1]:.0%}."
    return said + (" That is an elbow." if _is_elbow(K, J) else "")
