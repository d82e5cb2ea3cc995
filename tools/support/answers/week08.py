import math

import numpy as np
from scipy.spatial.distance import cdist

from coursekit.models import kmeans


def assign_by_loop(X, centroids):
    return [min(range(len(centroids)), key=lambda k: math.dist(x, centroids[k])) for x in X]


def mover(summary, spare=None):
    def move(X, labels, k):
        rows = np.zeros((k, X.shape[1]))
        for j in range(k):
            rows[j] = summary(X[labels == j]) if j in labels or spare is None else spare(X)
        return rows

    return move


def mean(members):
    return np.mean(members, axis=0)


def move_by_matrix(X, labels, k):
    members = np.eye(k)[labels].T
    members[members.sum(axis=1) == 0, -1] = 1
    return members @ X / members.sum(axis=1, keepdims=True)


def cost(X, labels, centroids):
    return sum(math.dist(x, centroids[c]) ** 2 for x, c in zip(X, labels, strict=True)) / len(X)


def until_labels_settle(X, centroids):
    labels, old = assign_by_loop(X, centroids), None
    while labels != old:
        centroids = move_by_matrix(X, np.array(labels), len(centroids))
        old, labels = labels, assign_by_loop(X, centroids)
    return labels, centroids


def until_centroids_settle(X, centroids):
    while True:
        labels = len(centroids) - 1 - cdist(X, centroids[::-1]).argmin(axis=1)
        moved = mover(mean, lambda X: X[0])(X, labels, len(centroids))
        if np.allclose(moved, centroids):
            return labels, moved
        centroids = moved


def for_rounds(count):
    def run(X, centroids):
        for _ in range(count):
            labels = cdist(X, centroids).argmin(axis=1)
            centroids = move_by_matrix(X, labels, len(centroids))
        return labels, centroids

    return run


def runs(X, starts):
    return [(cost(X, *kmeans.run(X, s)), kmeans.run(X, s)[1], s) for s in starts]


def best_by_loop(X, starts):
    lowest = np.inf
    for J, centroids, _ in runs(X, starts):
        if lowest >= J:
            lowest, best = J, centroids
    return best


def by_eigh(Sigma):
    S, U = np.linalg.eigh(Sigma)
    return U[:, ::-1], S[::-1]


def by_svd_of_X(X):
    _, sizes, rows = np.linalg.svd(X)
    return rows.T, sizes**2 / len(X)


def changed(change):
    return lambda X: change(*by_svd_of_X(X))


def project_by_loop(X, U, k):
    Z = [[x @ U[:, j] for j in range(k)] for x in X]
    return Z, [sum(z[j] * U[:, j] for j in range(k)) for z in Z]


def first_k(S, share):
    return next(k for k in range(1, len(S) + 1) if sum(S[:k]) / sum(S) >= share)


RIGHT = {
    "assign_clusters": [
        assign_by_loop,
        lambda X, c: cdist(c, X).argmin(axis=0).astype(float),
        lambda X, c: np.argmin(np.sum(c**2, axis=1) - 2 * X @ c.T, axis=1),
    ],
    "move_centroids": [
        move_by_matrix,
        mover(mean, lambda X: X[0]),
        mover(mean, lambda X: np.random.default_rng(1).choice(X)),
    ],
    "cluster_distortion": [cost, lambda X, c, mu: np.linalg.norm(X - mu[c]) ** 2 / len(X)],
    "run_kmeans": [until_labels_settle, until_centroids_settle, for_rounds(100)],
    "best_of_restarts": [
        best_by_loop,
        lambda X, s: min(runs(X, s), key=lambda r: r[0])[1][::-1],
        lambda X, s: min((until_centroids_settle(X, c) for c in s), key=lambda r: cost(X, *r))[1],
    ],
    "project_and_recover": [
        project_by_loop,
        lambda X, U, k: ((X @ U)[:, :k], X - X @ U[:, k:] @ U[:, k:].T),
    ],
    "principal_components": [
        by_svd_of_X,
        lambda X: by_eigh(sum(np.outer(x, x) for x in X) / len(X)),
        changed(lambda U, S: (-U, S)),
        changed(lambda U, S: (U * (-1) ** np.arange(len(S)), S)),
    ],
    "choose_components": [
        first_k,
        lambda S, share: np.searchsorted(np.cumsum(S) / S.sum(), share) + 1,
    ],
}
WRONG = {
    "assign_clusters": [
        ("other axis", lambda X, c: cdist(X, c).argmin(axis=0)),
        ("farthest", lambda X, c: cdist(X, c).argmax(axis=1)),
        ("not `min`", lambda X, c: cdist(X, c).min(axis=1)),
        ("can cancel", lambda X, c: np.argmin([np.sum(X - mu, axis=1) ** 2 for mu in c], axis=0)),
        ("absolute", lambda X, c: cdist(X, c, "cityblock").argmin(axis=1)),
        ("from 0", lambda X, c: cdist(X, c).argmin(axis=1) + 1),
    ],
    "move_centroids": [
        ("has no mean", mover(mean)),
        ("is empty", mover(mean, lambda X: 0)),
        ("over the features", mover(np.mean)),
        ("over the features", mover(np.mean, lambda X: X[0])),
        ("over the features", lambda X, c, k: np.array([np.mean(X[c == j]) for j in range(k)])),
        ("dropped", lambda X, c, k: np.array([mean(X[c == j]) for j in sorted(set(c))])),
        ("in that cluster", mover(lambda members: members.sum(axis=0), lambda X: X[0])),
        ("its cluster's mean", mover(lambda members: np.median(members, axis=0), lambda X: X[0])),
    ],
    "cluster_distortion": [
        ("squared the sum", lambda X, c, mu: (X.sum() - mu[c].sum()) ** 2 / len(c)),
        ("1/m is missing", lambda X, c, mu: np.sum((X - mu[c]) ** 2)),
        ("not 1/2m", lambda *a: cost(*a) / 2),
        ("over the features", lambda X, c, mu: np.mean((X - mu[c]) ** 2)),
        ("mean distance", lambda X, c, mu: np.mean(list(map(math.dist, X, mu[c])))),
        ("nearest centroid", lambda X, c, mu: cost(X, assign_by_loop(X, mu), mu)),
    ],
    "run_kmeans": [
        ("after one round", for_rounds(1)),
        ("fixed number of rounds", for_rounds(10)),
        ("never moved", lambda X, c: (assign_by_loop(X, c), c)),
        ("swapped", lambda X, c: until_labels_settle(X, c)[::-1]),
    ],
    "best_of_restarts": [
        ("last run", lambda X, s: runs(X, s)[-1][1]),
        ("first run", lambda X, s: runs(X, s)[0][1]),
        ("worst run", lambda X, s: max(runs(X, s), key=lambda r: r[0])[1]),
        ("only the centroids", lambda X, s: kmeans.run(X, min(runs(X, s), key=lambda r: r[0])[2])),
        ("where a run began", lambda X, s: min(runs(X, s), key=lambda r: r[0])[2]),
        ("best run ends at", lambda X, s: np.mean([r[1] for r in runs(X, s)], axis=0)),
    ],
    "project_and_recover": [
        ("rows of U", lambda X, U, k: project_by_loop(X, U.T, k)),
        ("all of U", lambda X, U, k: (X @ U, X @ U @ U.T)),
        ("swapped", lambda X, U, k: project_by_loop(X, U, k)[::-1]),
    ],
    "principal_components": [
        ("three things", lambda X: np.linalg.svd(X.T @ X / len(X))),
        ("X itself", lambda X: np.linalg.svd(X)[:2]),
        ("compares examples", lambda X: np.linalg.svd(X @ X.T / len(X))[:2]),
        ("1/m is missing", lambda X: by_eigh(X.T @ X)),
        ("m − 1", lambda X: by_eigh(np.atleast_2d(np.cov(X.T)))),
        ("backward", lambda X: np.linalg.eigh(X.T @ X / len(X))[::-1]),
        ("singular values of X", lambda X: (by_svd_of_X(X)[0], np.linalg.svd(X)[1])),
        ("should hold", changed(lambda U, S: (U, S / S.sum()))),
        ("length 1", changed(lambda U, S: (2 * U, S))),
        ("in the rows", changed(lambda U, S: (U.T, S))),
        ("not the directions", changed(lambda U, S: (np.eye(len(S)), S))),
    ],
    "choose_components": [
        ("counted from 0", lambda S, share: first_k(S, share) - 1),
        ("`>=`", lambda S, share: 1 + (S.cumsum() / S.sum() > share).argmax()),
        ("Do not square", lambda S, share: first_k(S * S, share)),
        ("make it a share", lambda S, share: 1 + (S.cumsum() >= share).argmax()),
    ],
}
