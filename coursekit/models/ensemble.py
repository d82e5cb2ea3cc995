"""Many trees together: forests average independent ones, and boosting adds up corrections."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from coursekit.errors import CourseError
from coursekit.models import tree
from coursekit.models.tree import Node
from coursekit.models.types import Array


def bootstrap_rows(m: int, trees: int, rng: np.random.Generator) -> Array:
    """For each tree, m row numbers drawn with replacement."""
    return rng.integers(m, size=(trees, m))


def majority_vote(votes: Array) -> Array:
    """1 for each example (column) that at least half of the trees (rows) call 1."""
    return (votes.mean(axis=0) >= 0.5).astype(int)


def out_of_bag_error(votes: Array, samples: Array, y: Array) -> float:
    """The error rate when each example is judged only by the trees that were not grown on it."""
    wrong = []
    for i in range(len(y)):
        voters = (samples != i).all(axis=1)
        if voters.any():
            wrong.append((votes[voters, i].mean() >= 0.5) != y[i])
    return float(np.mean(wrong))


def grow_forest(
    X: Array,
    y: Array,
    trees: int,
    criterion: str = "entropy",
    features: int | None = None,
    min_examples: int = 2,
    seed: int = 0,
) -> list[Node]:
    """Deep trees, each on its own bootstrap sample. Without `features` this is plain bagging."""
    X, y = tree.checked(X, y, criterion)
    rng = np.random.default_rng(seed)
    grow = partial(tree.grow, criterion=criterion, min_examples=min_examples, features=features)
    return [grow(X[rows], y[rows], rng=rng) for rows in bootstrap_rows(len(y), trees, rng)]


def predict_forest(forest: Sequence[Node], X: Array) -> Array:
    """The mean of the trees' predictions. With pure leaves, that is the share of votes for 1."""
    if not forest:
        raise CourseError("A forest needs at least one tree.")
    return np.mean([tree.predict(one, X) for one in forest], axis=0)


def boosting_step(
    X: Array, y: Array, h: Array, X_new: Array, h_new: Array, alpha: float
) -> tuple[Array, Array]:
    """The predictions for X and for X_new after one more tree of depth 2."""
    correction = tree.grow(X, y - h, depth=2, criterion="variance")
    return h + alpha * tree.predict(correction, X), h_new + alpha * tree.predict(correction, X_new)


@dataclass(frozen=True)
class Boosted:
    """h(x) = start + α · (the sum of the trees' predictions)."""

    start: float
    alpha: float
    trees: tuple[Node, ...]

    def stages(self, X: Array) -> Iterator[Array]:
        """The predictions after 0, 1, 2, ... rounds."""
        h = np.full(len(X), self.start)
        yield h
        for correction in self.trees:
            h = h + self.alpha * tree.predict(correction, X)
            yield h

    def predict(self, X: Array) -> Array:
        corrections = (tree.predict(one, X) for one in self.trees)
        return self.start + self.alpha * sum(corrections, np.zeros(len(X)))

    def stopped_early(self, X_val: Array, y_val: Array) -> "Boosted":
        """Only the rounds up to the lowest squared error on a validation set."""
        errors = [np.mean((h - y_val) ** 2) for h in self.stages(X_val)]
        return Boosted(self.start, self.alpha, self.trees[: int(np.argmin(errors))])


def boost(
    X: Array, y: Array, rounds: int, alpha: float = 0.1, depth: int = 3, min_examples: int = 2
) -> Boosted:
    """Gradient boosting on squared error. For labels of 0 and 1, predict 1 where h ≥ 0.5."""
    X, y = tree.checked(X, y, "variance")
    if rounds < 0 or not 0 < alpha <= 2:
        raise CourseError("Boosting needs 0 or more rounds, and an α above 0 and at most 2.")
    h, trees = np.full(len(y), y.mean()), []
    for _ in range(rounds):
        trees.append(tree.grow(X, y - h, depth, "variance", min_examples))
        h = h + alpha * tree.predict(trees[-1], X)
    return Boosted(float(y.mean()), alpha, tuple(trees))


def importances(trees: Sequence[Node], n: int) -> Array:
    """Of the squared error that the trees' questions removed, the share due to each feature."""
    removed, waiting = np.zeros(n), list(trees)
    while waiting:
        node = waiting.pop()
        for child in node.children:
            removed[node.feature] += child.size * (child.value - node.value) ** 2
            waiting.append(child)
    return removed / (removed.sum() or 1)
