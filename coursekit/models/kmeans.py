"""K-means: give each example to its nearest centroid, move each centroid to its examples' mean."""

from collections.abc import Callable

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.features import add_ones
from coursekit.models.types import Array

Start = Callable[[Array, int, np.random.Generator], Array]


def assign(X: Array, centroids: Array) -> Array:
    """The number of the nearest centroid, for each example."""
    centroids = np.asarray(centroids, dtype=float)  # bytes, such as pixels, would wrap around
    distances = [np.sum((X - mu) ** 2, axis=1) for mu in centroids]
    return np.argmin(distances, axis=0)


def move(X: Array, labels: Array, k: int) -> Array:
    """The mean of each cluster. Empty clusters start again on the examples that fit worst."""
    centroids, empty = np.zeros((k, X.shape[1])), []
    for cluster in range(k):
        members = X[labels == cluster]
        if len(members) > 0:
            centroids[cluster] = members.sum(axis=0) / len(members)
        else:
            empty.append(cluster)
    if empty:
        worst_first = np.argsort(-np.sum((X - centroids[labels]) ** 2, axis=1), kind="stable")
        centroids[empty] = X[np.resize(worst_first, len(empty))]
    return centroids


def distortion(X: Array, labels: Array, centroids: Array) -> float:
    """The mean squared distance from each example to its own centroid."""
    own = np.asarray(centroids, dtype=float)[labels]
    return float(np.sum((X - own) ** 2) / len(X))


def run(X: Array, centroids: Array) -> tuple[Array, Array]:
    """K-means from one start, until a round no longer lowers J. Gives (labels, centroids)."""
    labels, J = assign(X, centroids), np.inf
    while True:
        centroids = move(X, labels, len(centroids))
        labels = assign(X, centroids)
        before, J = J, distortion(X, labels, centroids)
        if not before > J:
            return labels, centroids


def best_of_restarts(X: Array, starts: Array) -> Array:
    """The final centroids of whichever start ends with the lowest distortion."""
    results = [run(X, start) for start in starts]
    costs = [distortion(X, labels, centroids) for labels, centroids in results]
    _, best = results[np.argmin(costs)]
    return best


def random_start(X: Array, k: int, rng: np.random.Generator) -> Array:
    """k different examples, all equally likely."""
    return X[rng.choice(len(X), k, replace=False)]


def farthest_first_start(X: Array, k: int, rng: np.random.Generator) -> Array:
    """A random example, and then always the one farthest from those already chosen."""
    chosen = [int(rng.integers(len(X)))]
    while len(chosen) < k:
        chosen.append(int(misfit(X, X[chosen]).argmax()))
    return X[chosen]


def plus_plus_start(X: Array, k: int, rng: np.random.Generator) -> Array:
    """k-means++: an example's chance is its squared distance from those already chosen."""
    chosen = [int(rng.integers(len(X)))]
    while len(chosen) < k:
        gaps = misfit(X, X[chosen])
        chosen.append(rng.choice(len(X), p=gaps / gaps.sum() if gaps.any() else None))
    return X[chosen]


def misfit(X: Array, centroids: Array) -> Array:
    """The squared distance from each example to its nearest centroid."""
    centroids = np.asarray(centroids, dtype=float)
    return np.min([np.sum((X - mu) ** 2, axis=1) for mu in centroids], axis=0)


def fit(
    X: Array, k: int, restarts: int = 50, seed: int = 0, start: Start = random_start
) -> tuple[Array, Array]:
    """(labels, centroids) of the best of several runs, each made by `quick_run`."""
    X = np.asarray(X, dtype=float, order="F")  # stored by column, distances are far quicker
    if X.ndim != 2 or not np.isfinite(X).all():
        raise CourseError("X must have shape (m, n), with no NaN or infinite values.")
    if not 1 <= k <= len(X):
        raise CourseError(f"K must be from 1 to the number of examples, {len(X)}, but it is {k}.")
    if restarts < 1:
        raise CourseError(f"K-means needs at least one start, but restarts is {restarts}.")
    rng = np.random.default_rng(seed)
    results = (quick_run(X, start(X, k, rng)) for _ in range(restarts))
    return min(results, key=lambda result: distortion(X, *result))


# Below is only speed: the answers of `run`, with less arithmetic.


def quick_run(X: Array, centroids: Array) -> tuple[Array, Array]:
    """`run`, sooner: ‖x − μ‖² = ‖x‖² − 2μᵀx + ‖μ‖², in which ‖x‖² is the same for every μ."""
    origin = X[0].astype(float)  # far from the origin, rounding would drown the sum of those terms
    design, everyone = add_ones(X - origin), np.arange(len(X))
    labels, k, explained = assign(X, centroids), len(centroids), -np.inf
    while (sizes := np.bincount(labels, minlength=k)).all():
        mu = np.column_stack([np.bincount(labels, weights=x) / sizes for x in design.T[1:]])
        centroids, squares = origin + mu, np.sum(mu**2, axis=1)
        before, explained = explained, sizes @ squares  # this rises as J falls
        if not explained > before:
            break
        scores = np.column_stack([squares, -2 * mu]) @ design.T  # ‖μ‖² − 2μᵀx, (k, m)
        movers = np.flatnonzero(scores[labels, everyone] > scores.min(axis=0))
        labels[movers] = scores[:, movers].argmin(axis=0)
    return run(X, centroids)  # which mends an empty cluster, and whatever rounding got wrong
