"""The same answers as `ridge`, thousands at a time. Week 6's labs need the speed."""

from collections.abc import Sequence

import numpy as np

from coursekit.models.features import add_ones
from coursekit.models.types import Array


def fit_many(X: Array, y: Array, lambdas: Sequence[float]) -> Array:
    """`ridge.fit` for a stack of sets and every λ > 0: (sets, m, n) gives (sets, n + 1, λs).

    With XᵀX = V diag(s) Vᵀ, the weights are V diag(1 / (s + λ)) Vᵀ Xᵀy, so one V serves every λ.
    """
    mu, level = X.mean(axis=1, keepdims=True), y.mean(axis=1)[:, None, None]
    sigma = np.where(np.ptp(X, axis=1, keepdims=True) == 0, 1, X.std(axis=1, keepdims=True))
    scaled = (X - mu) / sigma
    s, V = np.linalg.eigh(scaled.mT @ scaled)
    along = V.mT @ (scaled.mT @ (y[:, :, None] - level))
    weights = V @ (along / (np.maximum(s, 0)[:, :, None] + np.asarray(lambdas))) / sigma.mT
    return np.concatenate([level - mu @ weights, weights], axis=1)


def learning_curves(
    X: Array,
    y: Array,
    X_val: Array,
    y_val: Array,
    sizes: Sequence[int],
    lambdas: Sequence[float],
    orders: Array,
) -> tuple[Array, Array]:
    """Training and validation errors, (orders, sizes, λs) each; a row of `orders` shuffles X."""
    # With [1 X y] = QR, the residuals [1 X]θ − y are as long as R[θ; −1], which has far fewer rows.
    R = np.linalg.qr(np.column_stack([add_ones(X_val), y_val])).R
    train, val = [], []
    for m in sizes:
        X_seen, y_seen = X[orders[:, :m]], y[orders[:, :m]]
        thetas = fit_many(X_seen, y_seen, lambdas)
        misses = thetas[:, :1] + X_seen @ thetas[:, 1:] - y_seen[:, :, None]
        train.append(np.sum(misses**2, axis=1) / (2 * m))
        val.append(np.sum((R[:, :-1] @ thetas - R[:, -1:]) ** 2, axis=1) / (2 * len(y_val)))
    return np.stack(train, axis=1), np.stack(val, axis=1)
