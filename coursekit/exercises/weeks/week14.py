"""Two towers, retrieval, and an audit by group."""

from collections.abc import Callable, Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.inspection import Function
from coursekit.models import fairness, network, retrieval, towers
from coursekit.models.activations import LINEAR, RELU, SIGMOID, relu
from coursekit.models.types import Array


def _pairs(rng: np.random.Generator) -> Iterator[Case]:
    user_tower = [np.array([[0.0, 1], [1, -1]]), np.array([[0.0, 1, 0], [-1, 0, 1]])]
    film_tower = [np.array([[1.0, 1]]), np.array([[0.0, 1], [1, 0]])]
    yield user_tower, film_tower, np.array([[2.0], [0], [1]]), np.array([[1.0], [3], [-2]])
    for m, user_features, film_features, hidden, k in (
        (6, 3, 5, 4, 2),
        (1, 2, 2, 3, 4),
        (9, 4, 2, 6, 3),
    ):
        yield (
            network.initialize([user_features, hidden, k], 1, rng),
            network.initialize([film_features, hidden + 1, k], 1, rng),
            rng.normal(size=(m, user_features)).round(2),
            rng.normal(size=(m, film_features)).round(2),
        )
    yield user_tower, film_tower, np.array([[0.5], [0]]), np.array([[0.25], [-1.5]])
    halved = [[Theta / 2 for Theta in tower] for tower in (user_tower, film_tower)]
    yield *halved, np.array([[3.0], [0]]), np.array([[1.0], [0]])


def _joined(join: Callable[[Array, Array], object], hidden: str = "relu") -> Function:
    activation = {"relu": RELU, "linear": LINEAR, "sigmoid": SIGMOID}[hidden]
    return lambda user_tower, film_tower, X_user, X_film: join(
        network.forward_pass(user_tower, X_user, activation)[-1],
        network.forward_pass(film_tower, X_film, activation)[-1],
    )


def _row_dots(A: Array, B: Array) -> Array:
    return np.sum(A * B, axis=1)


def _catalogs(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0], [5, 0], [1, 1], [2, 0], [1, 4]]), 3, 2
    for films, k, item, count in ((12, 3, 0, 4), (40, 8, 39, 12), (5, 2, 2, 4), (9, 4, 4, 1)):
        yield rng.normal(size=(films, k)).round(2), item, count
    yield np.array([[1.0, 2], [4, 4], [1, 2], [0, 0]]), 2, 2  # an identical film that comes first
    yield np.array([[1.0, 2], [4, 4], [1, 2], [0, 0]]), 0, 2
    yield np.array([[0.0], [3e4], [1e4], [1e4]]), np.int64(0), 3  # a tie


def _distances(V: Array, item: int) -> Array:
    return np.sum((V - V[item]) ** 2, axis=1)


def _misranked(films: Array, right: Array, candidates: Array, scores: Array) -> str | None:
    """Films with the same score may come in any order, and any of them may take the last place."""
    are_candidates = np.isin(films, candidates).all() and len(set(films)) == len(films)
    if are_candidates and np.allclose(scores[films], scores[right], rtol=1e-9, atol=1e-12):
        return None
    return f"Those are not the right films in the right order, which is {right.tolist()}."


def _not_the_nearest(films: Array, V: Array, item: int, count: int) -> str | None:
    right, others = retrieval.nearest_items(V, item, count), np.delete(np.arange(len(V)), item)
    return _misranked(films, right, others, _distances(V, item))


def _ordered_by(measure: Callable[[Array, int], Array]) -> Function:
    def nearest(V: Array, item: int, count: int) -> Array:
        order = np.argsort(measure(V, item), kind="stable")
        return order[order != item][:count]

    return nearest


def _requests(rng: np.random.Generator) -> Iterator[Case]:
    V = np.array([[9.0, 0], [1, 0], [2, 2], [0, 4], [3, 1], [0, 1]])
    yield np.array([1.0, 2]), V, np.array([[1, 2, 3], [2, 4, 5]]), np.array([3]), 3
    for films, k, shape, seen, count in (
        (15, 3, (3, 5), 4, 4),
        (50, 8, (5, 8), 12, 10),
        (9, 2, (1, 6), 0, 2),
        (8, 2, (2, 3), 3, 10),
    ):
        lists = np.array([rng.permutation(films)[: shape[1]] for _ in range(shape[0])])
        yield (
            rng.normal(size=k),
            rng.normal(size=(films, k)),
            lists,
            rng.permutation(films)[:seen],
            count,
        )
    lists = np.array([[0, 1], [4, 5]])
    yield np.array([-0.5, -0.5]), V, lists, np.array([2]), 4  # 1 and 5 tie, and all are below 0
    yield np.array([1.0, 2]), V, lists, np.arange(6), 2


def _best(v_user: Array, V: Array, candidates: Array, count: int) -> Array:
    return candidates[np.argsort(-V[candidates] @ v_user, kind="stable")[:count]]


def _not_the_best(
    films: Array, v_user: Array, V: Array, lists: Array, seen: Array, count: int
) -> str | None:
    candidates = np.setdiff1d(lists, seen)
    return _misranked(films, _best(v_user, V, candidates, count), candidates, V @ v_user)


def _places(v_user: Array, V: Array, lists: Array, seen: Array, count: int) -> Array:
    return np.argsort(-V[np.setdiff1d(lists, seen)] @ v_user)[:count]


def _decisions(rng: np.random.Generator) -> Iterator[Case]:
    yield (
        np.array([1, 0, 0, 0, 0, 1, 1, 1, 0]),
        np.array([1, 1, 0, 0, 0, 1, 1, 0, 0]),
        np.array([0, 0, 0, 0, 0, 1, 1, 1, 1]),
    )
    for m, groups in ((40, 2), (90, 4), (12, 1)):
        yield rng.integers(2, size=m), rng.integers(2, size=m), rng.permutation(m) % groups
    yield np.array([1, 0, 1, 1, 0]), np.array([0, 0, 1, 1, 1]), np.array([0, 0, 1, 1, 1])
    yield np.array([False, True, False, True]), np.array([1, 0, 0, 1]), np.array([1, 0, 1, 0])


def _share(part: Array, whole: Array) -> float:
    return np.sum(part & whole) / max(np.sum(whole), 1)


def _each_group(row: Callable[[Array, Array], list[float]]) -> Function:
    return lambda predictions, y, groups: np.array(
        [row(predictions[groups == k] == 1, y[groups == k] == 1) for k in range(groups.max() + 1)]
    )


def _scored(rng: np.random.Generator) -> Iterator[Case]:
    yield (
        np.array([0.2, 0.8, 0.5, 0.6, 0.1, 0.9, 0.7, 0.3]),
        np.array([1, 1, 0, 1, 1, 1, 0, 1]),
        np.array([0, 0, 0, 0, 0, 1, 1, 1]),
        0.75,
    )
    for m, groups, target in ((60, 2, 0.613), (90, 3, 0.337), (9, 1, 1.0), (24, 2, 0.01)):
        group, y = np.arange(m) % groups, rng.integers(2, size=m)
        y[:groups] = 1
        order = rng.permutation(m)
        yield rng.random(m).round(3), y[order], group[order], target
    yield np.array([0.4, 0.9, 0.4, 0.1, 0.4]), np.ones(5, dtype=int), np.zeros(5, dtype=int), 0.5


def _from_qualified(pick: Callable[[Array, float], float]) -> Function:
    """Thresholds that are picked from each group's scores with y = 1, highest first."""
    return lambda h, y, groups, target: np.array(
        [pick(-np.sort(-h[(groups == k) & (y == 1)]), target) for k in np.unique(groups)]
    )


EXERCISES = (
    Exercise(
        "two_tower_predict",
        towers.predict_pairs,
        _pairs,
        hints=(
            "Write a small function that runs one tower, and call it twice.",
            "The hidden layer is `np.maximum(0, features.add_ones(X) @ tower[0].T)`. The output "
            "layer is the same with `tower[1]`, and without the maximum.",
            "Multiply the two (m, k) outputs entry by entry, and sum with `axis=1`.",
        ),
        mistakes=(
            Mistake(
                "You scored every user against every film. Row i goes with row i only: multiply "
                "entry by entry, and sum each row.",
                _joined(lambda A, B: A @ B.T),
                _joined(lambda A, B: B @ A.T),
            ),
            Mistake(
                "Each pair gets a sum of its own, over the k entries of its vectors: `axis=1`.",
                _joined(lambda A, B: np.sum(A * B)),
                _joined(lambda A, B: np.sum(A * B, axis=0)),
                _joined(lambda A, B: A * B),
            ),
            Mistake(
                "The output layer is linear. With ReLU there too, no score could be negative.",
                _joined(lambda A, B: _row_dots(relu(A), relu(B))),
            ),
            Mistake(
                "The hidden layers need ReLU: `np.maximum(0, ...)`.",
                _joined(_row_dots, "linear"),
                _joined(_row_dots, "sigmoid"),
            ),
        ),
    ),
    Exercise(
        "nearest_items",
        retrieval.nearest_items,
        _catalogs,
        objection=_not_the_nearest,
        hints=(
            "`V - V[item]` subtracts one row from every row. Square, and sum with `axis=1`.",
            "`order = np.argsort(distances)` lists the rows from the nearest to the farthest.",
            "`order[order != item]` drops the film itself. Then take the first `count`.",
        ),
        mistakes=(
            Mistake(
                "The film itself is in your list. Leave it out.",
                lambda V, item, count: np.argsort(_distances(V, item), kind="stable")[:count],
            ),
            Mistake(
                "You dropped whichever film came first. An identical film can come before the "
                "film itself, so drop it by its number.",
                lambda V, item, count: np.argsort(_distances(V, item), kind="stable")[1:][:count],
            ),
            Mistake(
                "You dropped the identical films too. Drop only row `item`.",
                lambda V, item, count: retrieval.nearest_items(V, item, len(V))[
                    np.sum(_distances(V, item) == 0) - 1 :
                ][:count],
            ),
            Mistake(
                "Those are the farthest films. `argsort` already puts the smallest first.",
                _ordered_by(lambda V, item: -_distances(V, item)),
            ),
            Mistake(
                "You ranked by the dot product, which favors long vectors. Use the distance.",
                _ordered_by(lambda V, item: -V @ V[item]),
            ),
            Mistake(
                "Square each difference, and only then add up along the row.",
                _ordered_by(lambda V, item: np.sum(V - V[item], axis=1) ** 2),
                _ordered_by(lambda V, item: np.abs(V - V[item]).sum(axis=1)),
            ),
            Mistake(
                "Those are the distances. Return the films' row numbers: `argsort`, not `sort`.",
                lambda V, item, count: np.sort(_distances(V, item))[1:][:count],
                lambda V, item, count: np.sort(_distances(V, item))[1:][:count] ** 0.5,
            ),
        ),
    ),
    Exercise(
        "retrieve_and_rank",
        retrieval.retrieve_and_rank,
        _requests,
        objection=_not_the_best,
        hints=(
            "`candidates = np.setdiff1d(lists, seen)` does all the pooling and dropping.",
            "The scores are `V[candidates] @ v_user`. `np.argsort(-scores)` puts the best first.",
            "`argsort` gives places within `candidates`. Index it with them to get films.",
        ),
        mistakes=(
            Mistake(
                "Films that the user has seen are still in your list.",
                lambda v, V, lists, seen, count: _best(v, V, np.unique(lists), count),
            ),
            Mistake(
                "A film that is on two lists appears twice. Drop the duplicates.",
                lambda v, V, lists, seen, count: _best(v, V, lists[~np.isin(lists, seen)], count),
            ),
            Mistake(
                "You put the lowest scores first. Sort `-scores`.",
                lambda v, V, lists, seen, count: _best(-v, V, np.setdiff1d(lists, seen), count),
            ),
            Mistake(
                "Those are places among the candidates. Turn them back into films: "
                "`candidates[order]`.",
                _places,
            ),
            Mistake(
                "You cut the candidates down to `count` before ranking them. Rank first.",
                lambda v, V, lists, seen, count: _best(
                    v, V, np.setdiff1d(lists, seen)[:count], count
                ),
            ),
            Mistake(
                "You returned every candidate. Keep only the first `count`.",
                lambda v, V, lists, seen, count: _best(v, V, np.setdiff1d(lists, seen), len(V)),
            ),
            Mistake(
                "You scored the whole catalog. Score only the films in `lists`.",
                lambda v, V, lists, seen, count: retrieval.rank_all(v, V, seen, count),
            ),
        ),
    ),
    Exercise(
        "rates_by_group",
        fairness.rates_by_group,
        _decisions,
        hints=(
            "Loop over `range(groups.max() + 1)`. `groups == k` picks out one group's members.",
            "All three rates are means of `predictions`: over the members, over the members with "
            "y = 1, and over those with y = 0.",
            "Start from `np.zeros((groups.max() + 1, 3))`, and fill an entry only if `mask.any()`.",
        ),
        mistakes=(
            Mistake(
                "You divided by the whole group. The true positive rate is a share of its members "
                "with y = 1, and the false positive rate of those with y = 0.",
                _each_group(lambda p, y: [p.mean(), (p & y).mean(), (p & ~y).mean()]),
            ),
            Mistake(
                "You divided by the number selected, which gives precision. Divide by the number "
                "with y = 1, or with y = 0.",
                _each_group(lambda p, y: [p.mean(), _share(y, p), _share(~y, p)]),
                _each_group(lambda p, y: [p.mean(), _share(y, p), _share(p, ~y)]),
            ),
            Mistake(
                "The selection rate is the mean of the predictions, not of y.",
                _each_group(lambda p, y: [y.mean(), _share(p, y), _share(p, ~y)]),
            ),
            Mistake(
                "One group has nobody with y = 1, or nobody with y = 0, and the mean of nothing "
                "is NaN. Give 0 for such a rate.",
                _each_group(lambda p, y: [p.mean(), p[y].mean(), p[~y].mean()]),
            ),
            Mistake(
                "Your last column counts misses. A false positive has y = 0 and is predicted 1.",
                _each_group(lambda p, y: [p.mean(), _share(p, y), _share(~p, y)]),
            ),
        ),
    ),
    Exercise(
        "thresholds_for_tpr",
        fairness.thresholds_for_tpr,
        _scored,
        hints=(
            "Loop over the groups. Group k needs only `scores = h[(groups == k) & (y == 1)]`.",
            "Go through `sorted(scores, reverse=True)`, and count the people that you have found.",
            "The TPR is `found / len(scores)`. As soon as it is at least `target`, the last score "
            "that you counted is the threshold.",
        ),
        mistakes=(
            Mistake(
                "You counted everyone in the group, which sets the selection rate. The TPR counts "
                "only those with y = 1.",
                lambda h, y, groups, target: fairness.thresholds_for_tpr(
                    h, np.ones_like(y), groups, target
                ),
            ),
            Mistake(
                "Those are the lowest scores, which select everyone who qualifies. Start from the "
                "highest, and stop as soon as the target is reached.",
                _from_qualified(lambda scores, target: scores[-1]),
            ),
            Mistake(
                "Your thresholds lie between two scores, as a percentile does. Each should be the "
                "score of a person with y = 1.",
                _from_qualified(lambda scores, target: np.quantile(scores, 1 - target)),
            ),
            Mistake(
                "A TPR that equals the target has reached it. Compare with `>=`.",
                _from_qualified(
                    lambda scores, target: scores[min(int(target * len(scores)), len(scores) - 1)]
                ),
            ),
        ),
    ),
)
