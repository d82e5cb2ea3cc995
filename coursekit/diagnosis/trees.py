"""The two jobs left to scikit-learn's trees: setting a baseline, and ranking the features."""

import numpy as np

from coursekit.diagnosis.prepare import Task
from coursekit.models.network import one_hot
from coursekit.models.types import Array

_RANKING_CELLS = 200_000
_BOOSTING_WORK = 20_000_000


def ranked_features(task: Task, X: Array, y: Array) -> Array:
    """The features' numbers, most useful first, by how much a forest gains from each."""
    from sklearn.ensemble import ExtraTreesRegressor  # slow to import, and only needed here

    m = int(np.clip(_RANKING_CELLS // X.shape[1], 500, 5000))
    X, y = X[:m], y[:m]
    Y = one_hot(y, y.max() + 1) if task is Task.MULTICLASS else (y - y.mean()) / (y.std() or 1)
    forest = ExtraTreesRegressor(30, min_samples_leaf=5, max_features=0.7, random_state=0)
    return np.argsort(-forest.fit(X, Y).feature_importances_, kind="stable")


def boosted_predictions(task: Task, X: Array, y: Array, X_val: Array) -> tuple[Array, int]:
    """h for the validation rows from week 6's rival, and the number of rows that it trained on."""
    from sklearn.ensemble import HistGradientBoostingClassifier, HistGradientBoostingRegressor

    trees_per_round = y.max() + 1 if task is Task.MULTICLASS else 1
    m = max(_BOOSTING_WORK // (X.shape[1] * trees_per_round), 3000)
    rows = np.arange(len(y)) < m
    if task is not Task.REGRESSION:
        for label in np.unique(y):  # however rare, a class needs rows to stop early on
            rows[np.flatnonzero(y == label)[:6]] = True
    X, y = X[rows], y[rows]
    options = {
        "max_iter": int(np.clip(600 // trees_per_round, 30, 300)),
        "learning_rate": 0.06 if len(y) < 2000 else 0.15,
        "max_leaf_nodes": int(np.clip(len(y) // 30, 4, 31)),
        "min_samples_leaf": int(np.clip(len(y) // 25, 3, 20)),
        "l2_regularization": 1.0,
        "early_stopping": True,  # on a fifth of the training rows, so validation stays unseen
        "validation_fraction": int(max(len(y) // 5, trees_per_round)),
        "random_state": 0,
    }
    if task is Task.REGRESSION:
        trees = HistGradientBoostingRegressor(**options).fit(X, (y - y.mean()) / (y.std() or 1))
        return trees.predict(X_val) * y.std() + y.mean(), len(y)
    h = HistGradientBoostingClassifier(**options).fit(X, y).predict_proba(X_val)
    return h[:, 1] if task is Task.BINARY else h, len(y)
