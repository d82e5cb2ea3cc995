"""K-means and principal component analysis."""

from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import drawn_without, not_a_best_choice
from coursekit.inspection import Function
from coursekit.models import kmeans, pca
from coursekit.models.types import Array

_FOUR = np.array([[0.0, 0.0], [2.0, 0.0], [9.0, 4.0], [9.0, 8.0]])


def _points(rng: np.random.Generator, m: int, n: int) -> Array:
    return rng.normal(0, 3, size=(m, n)).round(2)


def _with_centroids(rng: np.random.Generator) -> Iterator[Case]:
    yield _FOUR, np.array([[8.0, 5.0], [1.0, 1.0]])
    yield np.array([[0.0, 0.0], [5.0, 0.0]]), np.array([[3.0, 0.0], [2.0, 2.0], [9.0, 9.0]])
    for m, n, k in ((7, 1, 3), (30, 4, 5), (3, 3, 3), (5, 2, 1)):
        yield _points(rng, m, n), _points(rng, k, n)
    yield 1e4 * _points(rng, 6, 2), 1e4 * _points(rng, 3, 2)
    yield 1e-4 * _points(rng, 6, 2), 1e-4 * _points(rng, 3, 2)
    yield np.array([[0.0], [1.0], [4.0]]), np.array([[0.6], [0.3], [1.2]])
    yield np.array([[0.0], [1.0], [2.0]]), np.array([[2.0], [0.0]])  # a tie


def _nearest_by(measure: Function) -> Function:
    return lambda X, centroids: np.argmin(measure(X[:, None] - centroids), axis=1)


def _squares(X: Array, centroids: Array) -> Array:
    return np.sum((X[:, None] - centroids) ** 2, axis=2)


def _with_labels(rng: np.random.Generator) -> Iterator[Case]:
    yield _FOUR, np.array([1, 1, 0, 0]), 2
    for m, n, k in ((7, 1, 3), (30, 4, 5), (3, 3, 3), (5, 2, 1)):
        yield _points(rng, m, n), rng.permutation(np.arange(m) % k), k
    yield _FOUR + 1, np.array([0, 0, 2, 2]), 3
    yield _FOUR + 1, np.array([0, 1, 1, 1]), 4
    yield np.array([[5.0], [0.0], [-1.0], [1.0], [2.0]]), np.array([0, 1, 2, 2, 0]), 3  # means of 0
    yield np.array([[3.0, 1, 0, 7], [4, 1, 9, 2]]), np.array([3, 3]), 5  # k and n exceed m


def _centroid_objection(answer: Array, X: Array, labels: Array, k: int) -> str | None:
    for cluster, centroid in enumerate(answer):
        members = X[labels == cluster]
        if len(members) == 0:
            if not np.isclose(X, centroid).all(axis=1).any():
                return (
                    f"Cluster {cluster} is empty, so its centroid must go on one of the examples."
                )
        elif not np.allclose(centroid, members.mean(axis=0)):
            return f"Centroid {cluster} should be at {members.mean(axis=0)}, its cluster's mean."
    return None


def _moved_by(summary: Function) -> list[Function]:
    """Centroids at a summary of each cluster, under the likely treatments of an empty one."""

    def moved(spare: int | None) -> Function:
        def move(X: Array, labels: Array, k: int) -> Array:
            centroids = kmeans.move(X, labels, k)
            for cluster in range(k):
                members = X[labels == cluster]
                if len(members) or spare is None:
                    centroids[cluster] = summary(members, X)
                else:
                    centroids[cluster] = X[spare]
            return centroids

        return move

    return [moved(spare) for spare in (None, 0, -1)]


def _clusterings(rng: np.random.Generator) -> Iterator[Case]:
    yield _FOUR, np.array([1, 1, 0, 0]), np.array([[9.0, 6.0], [1.0, 0.0]])
    for m, n, k in ((7, 1, 3), (30, 4, 5), (5, 3, 1)):
        yield _points(rng, m, n), rng.integers(k, size=m), _points(rng, k, n)
    yield _FOUR, np.arange(4), _FOUR.copy()
    yield _FOUR, np.array([2, 2, 0, 0]), np.array([[9.5, 6.5], [255, 255], [0.5, 0.25]])


def _random_starts(rng: np.random.Generator, m: int, n: int, k: int, count: int) -> Case:
    X = _points(rng, m, n)
    return X, np.array([kmeans.random_start(X, k, rng) for _ in range(count)])


def _has_a_choice(X: Array, starts: Array) -> bool:
    """Whether a run meets a tie or an empty cluster, where right loops may part."""
    for centroids in starts:
        before = np.empty(0)
        while not np.array_equal(centroids, before):
            squares, labels = _squares(X, centroids), kmeans.assign(X, centroids)
            is_nearest = np.isclose(squares, squares.min(axis=1, keepdims=True))
            if is_nearest.sum() > len(X) or len(set(labels)) < len(centroids):
                return True
            before, centroids = centroids, kmeans.move(X, labels, len(centroids))
    return False


def _with_a_start(rng: np.random.Generator) -> Iterator[Case]:
    """No cluster ever empties and no distances tie, so every right loop ends in the same place."""
    line = np.array([[0.0], [2.0], [3.0], [9.0], [14.0]])
    yield line, line[:2].copy()
    for m, n, k in ((30, 2, 3), (40, 4, 5), (5, 3, 1)):
        X, (start,) = drawn_without(_has_a_choice, _random_starts, rng, m, n, k, 1)
        yield X, start
    dense = np.sqrt(np.arange(150.0))[:, None]
    yield dense, dense[:5].copy()  # the centroids creep along for dozens of rounds
    yield 1e4 * line, 1e4 * line[:2]
    yield line / 100, line[:2] / 100
    yield _FOUR, np.array([[9.0, 6.0], [1.0, 0.0]])  # settled already


def _after(rounds: int, stale: bool = False) -> Function:
    """Stops after so many rounds. Stale labels are those from before the last move."""

    def run(X: Array, centroids: Array) -> tuple[Array, Array]:
        for _ in range(rounds):
            labels = kmeans.assign(X, centroids)
            centroids = kmeans.move(X, labels, len(centroids))
        return labels if stale else kmeans.assign(X, centroids), centroids

    return run


def _with_starts(rng: np.random.Generator) -> Iterator[Case]:
    line = np.array([[0.0], [2.0], [10.0], [13.0], [20.0], [24.0]])
    yield line, line[[[0, 1, 2], [1, 2, 4], [2, 4, 5]]]
    for m, n, k, restarts in ((30, 2, 4, 6), (24, 3, 5, 8), (40, 1, 6, 5), (8, 2, 2, 1)):
        yield drawn_without(_has_a_choice, _random_starts, rng, m, n, k, restarts)
    yield 1e4 * line, 1e4 * line[[[0, 1, 2], [1, 2, 4]]]
    yield line, line[[[1, 2, 4], [0, 1, 2], [1, 3, 5], [0, 0, 0]]]  # the best comes twice


def _cost_of(X: Array, centroids: Array) -> float:
    return kmeans.misfit(X, centroids).mean()


def _not_the_best(answer: Array, X: Array, starts: Array) -> str | None:
    own, best = _cost_of(X, answer), _cost_of(X, kmeans.best_of_restarts(X, starts))
    if np.isclose(own, best):
        return None
    return f"Your centroids have a distortion of {own:.6g}, but the best run ends at {best:.6g}."


def _ends(X: Array, starts: Array) -> list[Array]:
    return [kmeans.run(X, start)[1] for start in starts]


def _centered(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[3.0, 4.0], [-3.0, -4.0], [0.8, -0.6], [-0.8, 0.6]]),)
    tables = [_points(rng, m, n) @ _points(rng, n, n) for m, n in ((6, 3), (40, 5), (5, 1))]
    for X in [*tables, tables[0][:, [0, 1, 0]]]:
        yield (X - X.mean(axis=0),)
    yield (np.array([[1.0, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]]),)  # a tie, and a constant


def _not_components(answer: tuple[Array, Array], X: Array) -> str | None:
    """Judges by Σu = su, which holds for either sign of each component."""
    U, S = answer
    m, Sigma, variances = len(X), X.T @ X / len(X), pca.fit(X)[1]

    def same(one: Array, other: Array) -> bool:
        return np.allclose(one, other, atol=1e-7 * variances[0])

    if not same(S, variances):
        slips = {
            "The 1/m is missing from Σ.": variances * m,
            "You divided by m − 1, as `np.cov` does. Here Σ has 1/m.": variances * m / (m - 1),
            "The order is backward: the largest variance comes first.": variances[::-1],
            "Those are the singular values of X. Decompose Σ = XᵀX/m.": np.sqrt(variances * m),
        }
        named = (message for message, wrong in slips.items() if same(S, wrong))
        return next(named, f"S should hold the variances {variances.round(4)}.")
    if not np.allclose(U.T @ U, np.eye(len(U)), atol=1e-6):
        return "The columns of U must have length 1 and be at right angles to each other."
    if same(Sigma @ U, U * S):
        return None
    if same(Sigma @ U.T, U.T * S):
        return "Your components are in the rows of U. They belong in its columns."
    return "S is right, but the columns of U are not the directions that have those variances."


def _with_components(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[5.0, 0.0], [3.0, 4.0], [-8.0, -4.0]]), np.array([[0.6, -0.8], [0.8, 0.6]]), 1
    for m, n, k in ((6, 3, 2), (20, 5, 3), (1, 4, 1), (5, 3, 3)):
        yield _points(rng, m, n), np.linalg.qr(rng.normal(size=(n, n)))[0], k
    yield np.array([[0.5, -1.5], [-0.5, 1.5]]), np.array([[0.0, 1.0], [-1.0, 0.0]]), 1


def _through(basis: Function) -> Function:
    return lambda X, U, k: (X @ basis(U, k), X @ basis(U, k) @ basis(U, k).T)


def _variances(rng: np.random.Generator) -> Iterator[Case]:
    S = np.array([8.0, 4.0, 3.0, 1.0])
    yield from ((S, share) for share in (0.9, 0.3, 0.75, 0.99))
    for n, share in ((12, 0.8), (60, 0.99), (1, 0.5)):
        yield np.sort(rng.exponential(size=n) ** 2)[::-1].copy(), share
    yield np.array([3.0, 1.0, 0.0, 0.0]), 1.0
    yield np.full(4, 2.0**-30), 0.5


EXERCISES = (
    Exercise(
        "assign_clusters",
        kmeans.assign,
        _with_centroids,
        objection=lambda labels, X, centroids: not_a_best_choice(
            labels, -_squares(X, centroids), "centroid", "is nearer"
        ),
        hints=(
            "Loop over the centroids, of which there are few, and treat all the examples at once.",
            "For one centroid `mu`, `np.sum((X - mu) ** 2, axis=1)` is every example's squared "
            "distance from it.",
            "A list of those K arrays is a table of shape (K, m). Take `np.argmin` along axis 0.",
        ),
        mistakes=(
            Mistake(
                "You found the nearest example for each centroid. Find the nearest centroid for "
                "each example: the other axis.",
                lambda X, centroids: _squares(X, centroids).argmin(axis=0),
            ),
            Mistake(
                "That is the farthest centroid. Use `argmin`.",
                lambda X, centroids: _squares(X, centroids).argmax(axis=1),
            ),
            Mistake(
                "That is the smallest distance. The cluster is its position: `argmin`, not `min`.",
                lambda X, centroids: _squares(X, centroids).min(axis=1),
                lambda X, centroids: np.sqrt(_squares(X, centroids).min(axis=1)),
            ),
            Mistake(
                "Square each difference before you add them up, or they can cancel.",
                _nearest_by(lambda gaps: gaps.sum(axis=2) ** 2),
                _nearest_by(lambda gaps: gaps.sum(axis=2)),
            ),
            Mistake(
                "You added absolute differences. K-means measures in a straight line: add squares.",
                _nearest_by(lambda gaps: np.abs(gaps).sum(axis=2)),
            ),
            Mistake(
                "Clusters are counted from 0.", lambda X, centroids: kmeans.assign(X, centroids) + 1
            ),
        ),
    ),
    Exercise(
        "move_centroids",
        kmeans.move,
        _with_labels,
        hints=(
            "Make `np.zeros((k, X.shape[1]))`, and fill one row in each turn of a loop.",
            "`members = X[labels == cluster]` picks a cluster's rows, and "
            "`members.mean(axis=0)` is their mean.",
            "If `len(members) == 0`, use any row of X in place of the mean. `X[0]` is fine.",
        ),
        objection=_centroid_objection,
        mistakes=(
            Mistake(
                "An empty cluster has no mean, so you got NaN. Test for it, and put that "
                "centroid on one of the examples.",
                _moved_by(lambda members, X: members.mean(axis=0))[0],
            ),
            Mistake(
                "You averaged over the features too. `axis=0` keeps one mean for each feature.",
                *_moved_by(lambda members, X: members.mean()),
                lambda X, labels, k: np.array([X[labels == c].mean() for c in range(k)]),
            ),
            Mistake(
                "You dropped the empty cluster. This exercise wants all k centroids, so put that "
                "one on an example.",
                lambda X, labels, k: kmeans.move(X, labels, k)[np.unique(labels)],
            ),
            Mistake(
                "Divide each cluster's sum by the number of examples in that cluster.",
                *_moved_by(lambda members, X: members.sum(axis=0)),
                *_moved_by(lambda members, X: members.sum(axis=0) / len(X)),
            ),
        ),
    ),
    Exercise(
        "cluster_distortion",
        kmeans.distortion,
        _clusterings,
        hints=(
            "`centroids[labels]` has the shape of X, with each example's own centroid in its row.",
            "Subtract that from X, square, add everything up, and divide by m.",
        ),
        mistakes=(
            Mistake(
                "The 1/m is missing: average over the examples.",
                lambda X, *rest: kmeans.distortion(X, *rest) * len(X),
            ),
            Mistake(
                "The distortion has 1/m, not 1/2m.", lambda *given: kmeans.distortion(*given) / 2
            ),
            Mistake(
                "You averaged over the features too. Add over the features, and divide by m only.",
                lambda X, *rest: kmeans.distortion(X, *rest) / X.shape[1],
            ),
            Mistake(
                "You squared the sum, so differences cancel. Square each one first.",
                lambda X, labels, mu: np.sum(X - mu[labels]) ** 2 / len(X),
            ),
            Mistake(
                "That is the mean distance. The distortion is the mean squared distance.",
                lambda X, labels, mu: np.linalg.norm(X - mu[labels], axis=1).mean(),
            ),
            Mistake(
                "You measured to the nearest centroid. Measure to the one that `labels` names.",
                lambda X, labels, mu: _cost_of(X, mu),
            ),
        ),
    ),
    Exercise(
        "run_kmeans",
        kmeans.run,
        _with_a_start,
        hints=(
            "Assign once before the loop. Then each round moves the centroids and assigns again.",
            "K is `len(centroids)`. Keep the old labels under another name, to compare with.",
            "Inside `while True:`, move, assign, and `return labels, centroids` as soon as "
            "`np.array_equal(labels, old_labels)`.",
        ),
        mistakes=(
            Mistake(
                "You stopped after one round. Go on until no example changes cluster. Is the "
                "`return` reached too soon, or are you comparing the new labels with themselves?",
                _after(1),
                _after(1, stale=True),
            ),
            Mistake(
                "You stopped after a fixed number of rounds, and this run needs more. Go on "
                "until no example changes cluster.",
                *(_after(rounds, stale) for rounds in (5, 10, 20) for stale in (False, True)),
            ),
            Mistake(
                "The centroids never moved. Keep what the move step returns: `centroids = ...`.",
                _after(0),
            ),
            Mistake(
                "The two are swapped: return the labels first, and then the centroids.",
                lambda X, centroids: kmeans.run(X, centroids)[::-1],
            ),
        ),
    ),
    Exercise(
        "best_of_restarts",
        kmeans.best_of_restarts,
        _with_starts,
        hints=(
            "`for start in starts:` gives one (K, n) array at a time. "
            "`labels, centroids = run_kmeans(X, start)` runs K-means from it.",
            "Score each result with `cluster_distortion(X, labels, centroids)`.",
            "Begin with `lowest = np.inf`. Whenever a run is lower, keep both its distortion "
            "and its centroids.",
        ),
        objection=_not_the_best,
        mistakes=(
            Mistake(
                "That is the last run, good or bad. When a run is the best so far, remember its "
                "distortion as well as its centroids.",
                lambda X, starts: _ends(X, starts)[-1],
            ),
            Mistake(
                "That is the first run. Is the `return` inside the loop?",
                lambda X, starts: _ends(X, starts)[0],
            ),
            Mistake(
                "That is the worst run. Keep the lowest distortion.",
                lambda X, starts: max(_ends(X, starts), key=lambda end: _cost_of(X, end)),
            ),
            Mistake(
                "A run gives the labels and the centroids. Return only the centroids.",
                lambda X, starts: min(
                    (kmeans.run(X, start) for start in starts), key=lambda end: _cost_of(X, end[1])
                ),
            ),
            Mistake(
                "That is where a run began. Return the centroids that it ended with.",
                lambda X, starts: starts[np.argmin([_cost_of(X, end) for end in _ends(X, starts)])],
                lambda X, starts: min(starts, key=lambda start: _cost_of(X, start)),
            ),
        ),
    ),
    Exercise(
        "project_and_recover",
        pca.project_and_recover,
        _with_components,
        hints=(
            "The directions are the columns of U, so the first k of them are `U[:, :k]`.",
            "Follow the shapes: (m, n) @ (n, k) gives Z, and (m, k) @ (k, n) gives X_approx.",
        ),
        mistakes=(
            Mistake(
                "You took the first k rows of U. The directions are its columns: `U[:, :k]`.",
                _through(lambda U, k: U[:k].T),
            ),
            Mistake(
                "You used all of U, so nothing is dropped. Keep only its first k columns.",
                _through(lambda U, k: U),
            ),
            Mistake(
                "The two are swapped: return Z first, and then the recovered points.",
                lambda X, U, k: pca.project_and_recover(X, U, k)[::-1],
            ),
        ),
    ),
    Exercise(
        "principal_components",
        pca.fit,
        _centered,
        hints=(
            "The covariance matrix is `X.T @ X / len(X)`. It should have shape (n, n).",
            "`np.linalg.svd` gives three things. Return the first two.",
        ),
        objection=_not_components,
        mistakes=(
            Mistake(
                "`np.linalg.svd` gives three things. Return only U and S.",
                lambda X: tuple(np.linalg.svd(X.T @ X / len(X))),
            ),
            Mistake(
                "You decomposed X itself. Build Σ = XᵀX/m first, and decompose that.",
                lambda X: tuple(np.linalg.svd(X))[:2],
            ),
            Mistake(
                "XXᵀ is m × m, and compares examples. Σ is n × n, and compares features: XᵀX/m.",
                lambda X: tuple(np.linalg.svd(X @ X.T / len(X)))[:2],
            ),
        ),
    ),
    Exercise(
        "choose_components",
        pca.choose_k,
        _variances,
        hints=(
            "`np.cumsum(S) / np.sum(S)` is the share explained by 1, 2, 3, … components.",
            "Find the first position at which that is at least `share`. On an array of True and "
            "False, `np.argmax` gives the first True.",
            "Position 0 stands for one component, so add 1.",
        ),
        mistakes=(
            Mistake(
                "That is a position, counted from 0. The number of components is one more.",
                lambda S, share: pca.choose_k(S, share) - 1,
            ),
            Mistake(
                "Keeping exactly the share is enough: compare with `>=`.",
                lambda S, share: np.argmax(np.cumsum(S) / S.sum() > share) + 1,
                lambda S, share: np.sum(np.cumsum(S) / S.sum() <= share) + 1,
            ),
            Mistake(
                "S holds variances already. Do not square them.",
                lambda S, share: pca.choose_k(S**2, share),
            ),
            Mistake(
                "Divide the running total by the sum of S, to make it a share.",
                lambda S, share: np.argmax(np.cumsum(S) >= share) + 1,
            ),
        ),
    ),
)
