"""scikit-learn's trees, which rank the features and rival the course's model, and their numbers."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.diagnosis.preparing.examples import Goal
from coursekit.diagnosis.training import fitting
from coursekit.models.network import one_hot
from coursekit.models.types import Array

_RANKING_CELLS = 200_000
_BOOSTING_WORK = 7_000_000
_NEVER = -100.0  # the logit of a class that the training rows lack


def ranked_features(task: Goal, X: Array, y: Array) -> Array:
    """The features' numbers, most useful first, by how much a forest gains from each."""
    from sklearn.ensemble import ExtraTreesRegressor  # slow to import, and only needed here

    m = int(np.clip(_RANKING_CELLS // X.shape[1], 500, 5000))
    X, y = X[:m], y[:m]
    Y = one_hot(y, y.max() + 1) if task is Goal.MULTICLASS else (y - y.mean()) / (y.std() or 1)
    forest = ExtraTreesRegressor(30, min_samples_leaf=5, max_features=0.7, random_state=0)
    return np.argsort(-forest.fit(X, Y).feature_importances_, kind="stable")


@dataclass(frozen=True)
class Tree:
    """An entry for each node, parents first. A row goes left if its feature is at most `value`.

    A leaf has the feature −1, and adds its value to the output with this number.
    """

    output: int
    feature: Array
    value: Array
    left: Array
    right: Array

    def predict(self, X: Array) -> Array:
        nodes, rows = np.zeros(len(X), int), np.arange(len(X))
        while len(rows := rows[self.feature[nodes[rows]] >= 0]):
            at = nodes[rows]
            goes_left = X[rows, self.feature[at]] <= self.value[at]
            nodes[rows] = np.where(goes_left, self.left[at], self.right[at])
        return self.value[nodes]


@dataclass(frozen=True)
class Ensemble:
    task: Goal
    bias: Array
    trees: list[Tree]
    slopes: Array
    """A weight for each feature. Trees cannot continue a trend, so a line does."""

    def predict(self, X: Array) -> Array:
        Z = self.bias + (X @ self.slopes)[:, None]
        for tree in self.trees:
            Z[:, tree.output] += tree.predict(X)
        return fitting.TO_H[self.task](Z if self.task is Goal.MULTICLASS else Z[:, 0])


@dataclass(frozen=True)
class Boosted:
    """Week 6's rival. It learns an amount as (y − trend − level) / spread."""

    task: Goal
    classes: int
    estimator: Any
    options: dict[str, Any]
    rows: int
    slopes: Array
    level: float = 0
    spread: float = 1

    def predict(self, X: Array) -> Array:
        if self.task is Goal.REGRESSION:
            return self.estimator.predict(X) * self.spread + self.level + X @ self.slopes
        h = np.zeros((len(X), self.classes))
        h[:, self.estimator.classes_] = self.estimator.predict_proba(X)
        return h[:, 1] if self.task is Goal.BINARY else h

    def can_be_stored(self, X: Array) -> bool:
        """scikit-learn has no public way to list its trees, so a later version may hide them."""
        try:
            found = self.as_numbers().predict(X)
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            return False
        return np.allclose(found, self.predict(X), atol=1e-6 * self.spread)

    def as_numbers(self) -> Ensemble:
        start = self.estimator._baseline_prediction.ravel() * self.spread + self.level
        bias, outputs = start, [0]
        if self.task is Goal.MULTICLASS:
            bias, outputs = np.full(self.classes, _NEVER), self.estimator.classes_[-len(start) :]
            bias[self.estimator.classes_] = 0
            bias[outputs] = start
        trees = [
            Tree(
                int(output),
                np.where(nodes["is_leaf"], -1, nodes["feature_idx"]),
                np.where(nodes["is_leaf"], nodes["value"] * self.spread, nodes["num_threshold"]),
                nodes["left"].astype(int),
                nodes["right"].astype(int),
            )
            for each in self.estimator._predictors
            for output, nodes in zip(outputs, (tree.nodes for tree in each), strict=True)
        ]
        return Ensemble(self.task, bias, trees, self.slopes)


def boost(task: Goal, X: Array, y: Array, classes: int, is_trend: Array) -> Boosted:
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    trees_per_round = classes if task is Goal.MULTICLASS else 1
    rows = np.arange(min(max(_BOOSTING_WORK // (X.shape[1] * trees_per_round), 3000), len(y)))
    count = len(rows)
    if task is not Goal.REGRESSION:
        for label in np.unique(y):  # however rare, a class needs rows to stop early on
            if np.sum(y[rows] == label) < 2:
                rows = np.append(rows, np.resize(np.flatnonzero(y == label), 6))
    X, y = X[rows], y[rows]
    rounds = int(np.clip(250 // trees_per_round, 30, 200))
    options = {
        "max_iter": rounds,
        "learning_rate": 0.1 if len(y) < 2000 else 0.15 if rounds > 100 else 0.25,
        "max_leaf_nodes": int(np.clip(len(y) // 30, 4, 31)),
        "min_samples_leaf": int(np.clip(len(y) // 25, 3, 20)),
        "l2_regularization": 1.0,
        "early_stopping": True,  # on a fifth of the training rows, so validation stays unseen
        "validation_fraction": int(max(len(y) // 5, trees_per_round, 2)),
        "random_state": 0,
    }
    slopes = np.zeros(X.shape[1])
    if task is not Goal.REGRESSION:
        trees = HistGradientBoostingClassifier(**options).fit(X, y)
        return Boosted(task, classes, trees, options, count, slopes)
    if is_trend.any():
        slopes = fitting.fit(task, X, y, [1], 0)[0].theta[1:] * is_trend
        y = y - X @ slopes
    level, spread = y.mean(), y.std() or 1
    trees = HistGradientBoostingRegressor(**options).fit(X, (y - level) / spread)
    return Boosted(task, classes, trees, options, count, slopes, level, spread)
