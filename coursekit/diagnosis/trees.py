"""The two jobs left to scikit-learn's trees: setting a baseline, and ranking the features."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.diagnosis.examples import Task
from coursekit.diagnosis.predictors import Ensemble, Tree
from coursekit.models.network import one_hot
from coursekit.models.types import Array

_RANKING_CELLS = 200_000
_BOOSTING_WORK = 7_000_000
_NEVER = -100.0  # the logit of a class that the training rows lack


def ranked_features(task: Task, X: Array, y: Array) -> Array:
    """The features' numbers, most useful first, by how much a forest gains from each."""
    from sklearn.ensemble import ExtraTreesRegressor  # slow to import, and only needed here

    m = int(np.clip(_RANKING_CELLS // X.shape[1], 500, 5000))
    X, y = X[:m], y[:m]
    Y = one_hot(y, y.max() + 1) if task is Task.MULTICLASS else (y - y.mean()) / (y.std() or 1)
    forest = ExtraTreesRegressor(30, min_samples_leaf=5, max_features=0.7, random_state=0)
    return np.argsort(-forest.fit(X, Y).feature_importances_, kind="stable")


@dataclass(frozen=True)
class Boosted:
    """Week 6's rival. It learns an amount as (y − level) / spread."""

    task: Task
    classes: int
    estimator: Any
    options: dict[str, Any]
    rows: int
    level: float = 0
    spread: float = 1

    def predict(self, X: Array) -> Array:
        if self.task is Task.REGRESSION:
            return self.estimator.predict(X) * self.spread + self.level
        h = np.zeros((len(X), self.classes))
        h[:, self.estimator.classes_] = self.estimator.predict_proba(X)
        return h[:, 1] if self.task is Task.BINARY else h

    def as_numbers(self, X: Array) -> Ensemble | None:
        """The same trees without scikit-learn, if they predict the same for X.

        It has no public way to list them, so a later version may leave us with None.
        """
        try:
            found = self._ensemble()
            same = np.allclose(found.predict(X), self.predict(X), atol=1e-6 * self.spread)
        except (AttributeError, IndexError, KeyError, TypeError, ValueError):
            return None
        return found if same else None

    def _ensemble(self) -> Ensemble:
        start = self.estimator._baseline_prediction.ravel() * self.spread + self.level
        bias, outputs = start, [0]
        if self.task is Task.MULTICLASS:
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
        return Ensemble(self.task, bias, trees)


def boost(task: Task, X: Array, y: Array, classes: int) -> Boosted:
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    trees_per_round = classes if task is Task.MULTICLASS else 1
    rows = np.arange(min(max(_BOOSTING_WORK // (X.shape[1] * trees_per_round), 3000), len(y)))
    count = len(rows)
    if task is not Task.REGRESSION:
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
    if task is not Task.REGRESSION:
        trees = HistGradientBoostingClassifier(**options).fit(X, y)
        return Boosted(task, classes, trees, options, count)
    level, spread = y.mean(), y.std() or 1
    trees = HistGradientBoostingRegressor(**options).fit(X, (y - level) / spread)
    return Boosted(task, classes, trees, options, count, level, spread)
