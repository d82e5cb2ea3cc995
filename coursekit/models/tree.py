"""Decision trees: ask the question that helps most, then do the same on each side of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array

DEEPEST = 200
"""No tree grows past this, which keeps its recursion within Python's limit."""


def binary_entropy(p: Array) -> Array:
    """H(p) in bits, for each fraction p of positive examples. 0 log 0 counts as 0."""
    q = 1 - p
    return 0 - p * np.log2(np.where(p > 0, p, 1)) - q * np.log2(np.where(q > 0, q, 1))


def information_gain(y: Array, left: Array) -> float:
    """The entropy removed by sending the examples marked True to the left, and the rest right."""
    if left.all() or not left.any():
        return 0.0
    w = left.mean()
    after = w * binary_entropy(y[left].mean()) + (1 - w) * binary_entropy(y[~left].mean())
    return float(binary_entropy(y.mean()) - after)


def split_threshold(x: Array, y: Array) -> float:
    """The midpoint between neighboring values of x that has the highest information gain."""
    values = np.unique(x)
    midpoints = (values[:-1] + values[1:]) / 2
    gains = [information_gain(y, x <= t) for t in midpoints]
    return float(midpoints[np.argmax(np.round(gains, 12))])


def one_hot_columns(values: Array, categories: Array) -> Array:
    """One column for each category, holding 1 where the example is of that category."""
    return (values[:, None] == categories).astype(float)


Nested = float | tuple[int, float, "Nested", "Nested"]


def grow_tree(X: Array, y: Array, depth: int) -> Nested:
    """A leaf, which is the mean of y, or (feature, threshold, tree for yes, tree for no)."""
    j, t, gain = best_split(X, y, "entropy")
    if depth == 0 or gain <= 0:  # a pure group has nothing to gain
        return float(y.mean())
    left = X[:, j] <= t
    yes = grow_tree(X[left], y[left], depth - 1)
    no = grow_tree(X[~left], y[~left], depth - 1)
    return j, t, yes, no


def tree_predictions(root: Nested, X: Array) -> Array:
    """The leaf that each row of X reaches, in a tree made by `grow_tree`."""

    def leaf(node: Nested, x: Array) -> float:
        if not isinstance(node, tuple | list):
            return node
        j, t, yes, no = node
        return leaf(yes if x[j] <= t else no, x)

    return np.array([leaf(root, x) for x in X])


@dataclass(frozen=True, slots=True)
class Node:
    """A leaf, or a question "is x[feature] ≤ threshold?" with the trees for yes and for no."""

    value: float
    """The mean of y over the training examples that came this way."""
    size: int
    feature: int = -1
    threshold: float = 0.0
    children: tuple["Node", ...] = ()


def grow(
    X: Array,
    y: Array,
    depth: float = DEEPEST,
    criterion: str = "entropy",
    min_examples: int = 2,
    min_gain: float = 0,
    features: int | None = None,
    rng: np.random.Generator | None = None,
) -> Node:
    """A tree for labels of 0 and 1 ("entropy") or for amounts ("variance").

    With `features`, each node chooses among only that many, which `rng` draws afresh.
    """
    X, y = checked(X, y, criterion)
    n, rng = X.shape[1], rng or np.random.default_rng(0)
    if features is not None and not 1 <= features <= n:
        raise CourseError(f"X has {n} features, so a split cannot choose among {features}.")

    def branch(X: Array, y: Array, depth: float) -> Node:
        leaf = Node(float(y.sum() / len(y)), len(y))
        if y.min() == y.max() or depth <= 0 or len(y) < min_examples:
            return leaf
        offered = np.arange(n) if features is None else rng.permutation(n)[:features]
        j, threshold, gain = best_split(X[:, offered], y, criterion)
        if gain < max(min_gain, 0):
            return leaf
        left = X[:, offered[j]] <= threshold
        yes, no = branch(X[left], y[left], depth - 1), branch(X[~left], y[~left], depth - 1)
        return Node(leaf.value, leaf.size, int(offered[j]), threshold, (yes, no))

    return branch(X, y, min(depth, DEEPEST))


def route(root: Node, X: Array) -> Iterator[tuple[Node, Array]]:
    """Each leaf, from left to right, with the numbers of the rows of X that end up in it."""
    X = np.asarray(X, dtype=float)
    if X.ndim != 2 or np.isnan(X).any():
        raise CourseError("X must have shape (m, n) and no NaN; drop or fill those rows.")
    waiting = [(root, np.arange(len(X)))]
    while waiting:
        node, rows = waiting.pop()
        if node.children:
            left, (yes, no) = X[rows, node.feature] <= node.threshold, node.children
            waiting += [(no, rows[~left]), (yes, rows[left])]
        else:
            yield node, rows


def predict(root: Node, X: Array) -> Array:
    """The value of the leaf that each row reaches."""
    h = np.empty(len(X))
    for leaf, rows in route(root, X):
        h[rows] = leaf.value
    return h


def pruned(node: Node, depth: float = DEEPEST, min_examples: int = 2) -> Node:
    """The tree that these stopping rules would have given, cut from a larger one."""
    if depth <= 0 or node.size < min_examples:
        return Node(node.value, node.size)
    return replace(node, children=tuple(pruned(c, depth - 1, min_examples) for c in node.children))


def leaves(node: Node) -> list[Node]:
    """From left to right."""
    return [leaf for child in node.children for leaf in leaves(child)] or [node]


def checked(X: Array, y: Array, criterion: str) -> tuple[Array, Array]:
    """X and y as floats, if a tree can be grown on them."""
    if criterion not in ("entropy", "variance"):
        raise CourseError(f'The criterion must be "entropy" or "variance", not {criterion!r}.')
    try:
        X, y = np.asarray(X, dtype=float), np.asarray(y, dtype=float)
    except (TypeError, ValueError):
        raise CourseError("X and y must hold only numbers; one-hot encode categories.") from None
    if X.ndim != 2 or X.size == 0 or y.shape != (len(X),):
        raise CourseError(f"X must have shape (m, n) and y (m,), not {X.shape} and {y.shape}.")
    if not (np.isfinite(X).all() and np.isfinite(y).all()):
        raise CourseError("X or y has NaN or infinite values; drop or fill those rows.")
    if criterion == "entropy" and not np.all((y == 0) | (y == 1)):
        raise CourseError('Entropy needs labels of 0 and 1; for amounts use criterion="variance".')
    return X, y


# Below is only speed: `split_threshold` for every feature at once, from running totals.


def best_split(X: Array, y: Array, criterion: str) -> tuple[int, float, float]:
    """The feature, threshold and gain of the best question. With none to ask, the gain is −∞."""
    if len(y) < 2:
        return 0, 0.0, -np.inf
    order = np.argsort(X.T, axis=1)
    x = X[order, np.arange(X.shape[1])[:, None]]
    between_values = x[:, :-1] < x[:, 1:]  # no threshold can part equal values
    gains = np.where(between_values, np.maximum(cut_gains(y[order], criterion), 0), -np.inf)
    # Among equal gains the first wins, whichever way their last digits were rounded.
    j, i = divmod(int(np.argmax(gains >= gains.max() * (1 - 1e-9))), len(y) - 1)
    middle = x[j, i] / 2 + x[j, i + 1] / 2
    threshold = middle if middle < x[j, i + 1] else x[j, i]  # it can round up to the larger
    return j, float(threshold), float(gains[j, i])


def cut_gains(y: Array, criterion: str) -> Array:
    """The gain from cutting after the 1st, 2nd, ... example, for each row of sorted targets."""
    m = y.shape[1]
    count = np.arange(1, m)
    w, running = count / m, np.cumsum(y, axis=1)
    total, so_far = running[:, -1:], running[:, :-1]
    left, right = so_far / count, (total - so_far) / (m - count)  # the mean of y on each side
    if criterion == "variance":
        return w * (1 - w) * (left - right) ** 2  # the variance removed, multiplied out
    return binary_entropy(total / m) - w * binary_entropy(left) - (1 - w) * binary_entropy(right)
