import math

import numpy as np
from scipy import stats
from sklearn.metrics import precision_recall_curve


def gaussian_by_loop(X):
    mu = [sum(column) / len(X) for column in X.T]
    return mu, [sum((column - m) ** 2) / len(X) for column, m in zip(X.T, mu, strict=True)]


def density_by_loop(X, mu, var):
    def one(x, m, v):
        return -0.5 * math.log(2 * math.pi * v) - (x - m) ** 2 / (2 * v)

    return [sum(map(one, row, mu, var)) for row in X]


def f1(flagged, y):
    return 2 * np.sum(flagged & (y == 1)) / (flagged.sum() + y.sum())


def search(log_p, y, score=f1, flag=np.less, candidates=np.unique):
    best, best_score = None, -1
    for candidate in candidates(log_p):
        if (found := score(flag(log_p, candidate), y)) > best_score:
            best, best_score = candidate, found
    return best, best_score


def from_the_curve(log_p, y):
    P, R, cuts = precision_recall_curve(y, -log_p)
    scores = (2 * P * R / np.maximum(P + R, 1e-12))[:-1]
    return float(1e-6 - cuts[scores.argmax()]), float(scores.max())


def tilted(X, mu, S, invert=np.linalg.inv, log_det=lambda S: np.linalg.slogdet(S)[1], n=None):
    distances = np.array([d @ invert(S) @ d for d in X - mu])
    return -0.5 * ((n or len(mu)) * np.log(2 * np.pi) + log_det(S) + distances)


def all_pairs(X, mu, S):
    constant = len(mu) * np.log(2 * np.pi) + np.linalg.slogdet(S)[1]
    return -0.5 * (constant + (X - mu) @ np.linalg.inv(S) @ (X - mu).T)


def squares(*arrays):
    return sum(np.sum(array**2) for array in arrays)


def cost(X, T, Y, R, lam):
    return squares((X @ T.T - Y) * R) / 2 + lam / 2 * squares(X, T)


def cost_by_loop(X, T, Y, R, lam):
    errors = [X[i] @ T[j] - Y[i, j] for i, j in np.argwhere(R)]
    return float(sum(e * e for e in errors) + lam * squares(X, T)) / 2


def gradients(X, T, Y, R, lam, sign=1):
    E = sign * (X @ T.T - Y) * R
    return E @ T + lam * X, E.T @ X + lam * T


def only_predictions_masked(X, T, Y, R, lam):
    E = X @ T.T * R - Y
    return E @ T + lam * X, E.T @ X + lam * T


def gradients_by_loop(X, T, Y, R, lam):
    for_X, for_T = lam * X, lam * T
    for i, j in np.argwhere(R):
        error = X[i] @ T[j] - Y[i, j]
        for_X[i] += error * T[j]
        for_T[j] += error * X[i]
    return [for_X, for_T]


def train(slopes, X, T, Y, R, lam, alpha, steps):
    X, T = X.astype(float), T.astype(float)
    for _ in range(steps):
        for_X, for_T = slopes(X, T, Y, R, lam)
        X -= alpha * for_X
        T -= alpha * for_T
    return [X, T]


def train_stacked(slopes, X, T, Y, R, lam, alpha, steps):
    both = np.vstack([X, T])
    for _ in range(steps):
        both = both - alpha * np.vstack(slopes(both[: len(X)], both[len(X) :], Y, R, lam))
    return both[: len(X)], both[len(X) :]


def train_in_turn(slopes, X, T, Y, R, lam, alpha, steps):
    for _ in range(steps):
        X = train(slopes, X, T, Y, R, lam, alpha, 1)[0]
        T = train(slopes, X, T, Y, R, lam, alpha, 1)[1]
    return X, T


def train_users_only(slopes, X, T, Y, R, lam, alpha, steps):
    for _ in range(steps):
        T = T - alpha * slopes(X, T, Y, R, lam)[1]
    return X, T


def normalize_by_loop(Y, R):
    centered, mu = np.zeros(Y.shape), np.zeros(len(Y))
    for i in range(len(Y)):
        if R[i].any():
            mu[i] = Y[i, R[i]].mean()
            centered[i, R[i]] = Y[i, R[i]] - mu[i]
    return centered, mu


def centered_on(mu, Y, R):
    return (Y - mu[:, None]) * R, mu


def means(Y, R):
    return (Y * R).sum(axis=1) / R.sum(axis=1).clip(1)


RIGHT = {
    "fit_gaussian": [lambda X: (X.mean(axis=0), X.var(axis=0)), gaussian_by_loop],
    "gaussian_log_density": [
        lambda X, mu, var: stats.norm.logpdf(X, mu, np.sqrt(var)).sum(axis=1),
        density_by_loop,
    ],
    "select_epsilon": [search, from_the_curve],
    "multivariate_log_density": [
        lambda X, mu, S: np.atleast_1d(stats.multivariate_normal(mu, S).logpdf(X)),
        tilted,
    ],
    "collaborative_cost": [cost, cost_by_loop],
    "collaborative_gradients": [gradients, gradients_by_loop],
    "train_recommender": [train, train_stacked],
    "normalize_ratings": [lambda Y, R: centered_on(means(Y, R), Y, R), normalize_by_loop],
}

WRONG = {
    "fit_gaussian": [
        ("1/m is missing", lambda X: (X.mean(0), np.sum((X - X.mean(0)) ** 2, axis=0))),
        ("standard deviation", lambda X: (np.mean(X, 0), np.std(X, 0))),
        ("m − 1", lambda X: (np.mean(X, 0), stats.tvar(X))),
        ("axis=0", lambda X: (np.mean(X), np.var(X))),
    ],
    "gaussian_log_density": [
        ("underflowed", lambda X, mu, v: np.log(stats.norm.pdf(X, mu, v**0.5).prod(axis=1))),
        ("underflowed", lambda X, mu, v: np.log(stats.norm.pdf(X, mu, v**0.5)).sum(axis=1)),
        ("p itself", lambda X, mu, v: stats.norm.pdf(X, mu, v**0.5).prod(axis=1)),
        ("squared", lambda X, mu, v: -np.sum(np.log(2 * np.pi * v) + (X - mu) / v, axis=1) / 2),
        ("σ² already", lambda X, mu, v: stats.norm.logpdf(X, mu, v).sum(axis=1)),
        ("is missing", lambda X, mu, v: -np.sum((X - mu) ** 2 / v, axis=1) / 2),
        (
            "parentheses",
            lambda X, mu, v: -np.sum(np.log(2 * np.pi * v) / 2 + (X - mu) ** 2 / 2 * v, axis=1),
        ),
    ],
    "select_epsilon": [
        ("low density", lambda p, y: search(p, y, flag=np.greater)),
        ("accuracy", lambda p, y: search(p, y, score=lambda f, y: np.mean(f == y))),
        (
            "Evenly spaced",
            lambda p, y: search(p, y, candidates=lambda p: np.linspace(min(p), max(p), 1000)),
        ),
        ("not `<=`", lambda p, y: search(p, y, flag=np.less_equal)),
        ("swapped", lambda p, y: search(p, y)[::-1]),
        ("ε itself", lambda p, y: (np.exp(search(p, y)[0]), search(p, y)[1])),
        ("is a best one", lambda p, y: (search(p, y)[0], 0.5)),
        ("is possible", lambda p, y: (p.min() - 1, 0.0)),
    ],
    "multivariate_log_density": [
        ("underflowed", lambda *a: tilted(*a, log_det=lambda S: np.log(np.linalg.det(S)))),
        ("log already", lambda *a: tilted(*a, log_det=lambda S: np.log(np.linalg.slogdet(S)[1]))),
        ("diagonal", lambda X, mu, S: tilted(X, mu, S * np.eye(len(S)))),
        ("inverse", lambda *a: tilted(*a, invert=lambda S: S)),
        ("inverse", lambda *a: tilted(*a, invert=lambda S: S**-1)),
        ("each feature", lambda *a: tilted(*a, n=1)),
        ("every other", all_pairs),
    ],
    "collaborative_cost": [
        (
            "both sums",
            lambda X, T, Y, R, lam: cost(X, T, Y, R, 0) + lam / 2 * squares(X) + squares(T),
        ),
        ("never rated", lambda X, T, Y, R, lam: cost(X, T, Y, 1, lam)),
        ("still a rating", lambda X, T, Y, R, lam: cost(X, T, Y, Y > 0, lam)),
        ("held back", lambda X, T, Y, R, lam: (squares(X @ T.T * R - Y) + lam * squares(X, T)) / 2),
        ("no 1/m", lambda X, T, Y, R, lam: cost(X, T, Y, R, lam) / np.sum(R)),
        ("½ is missing", lambda X, T, Y, R, lam: cost(X, T, Y, R, 0) + lam * squares(X, T)),
        ("both are penalized", lambda X, T, Y, R, lam: cost(X, T, Y, R, 0) + lam * squares(T) / 2),
        (
            "no intercept",
            lambda X, T, Y, R, lam: cost(X, T, Y, R, 0) + lam * squares(X[:, 1:], T[:, 1:]) / 2,
        ),
    ],
    "collaborative_gradients": [
        ("never rated", lambda X, T, Y, R, lam: gradients(X, T, Y, 1, lam)),
        ("still a rating", lambda X, T, Y, R, lam: gradients(X, T, Y, Y > 0, lam)),
        ("swapped", lambda X, T, Y, R, lam: gradients(T, X, Y.T, R.T, lam)),
        ("held back", only_predictions_masked),
        ("slope too", lambda X, T, Y, R, lam: gradients(X, T, Y, R, 0)),
        ("penalty's slope", lambda X, T, Y, R, lam: gradients(X, T, Y, R, lam / 2)),
        ("sign", lambda *a: gradients(*a, sign=-1)),
    ],
    "train_recommender": [
        ("after X had moved", train_in_turn),
        ("raises the cost", lambda *a: train(*a[:-2], -a[-2], a[-1])),
        ("Only one of", train_users_only),
        ("only once", lambda *a: train(*a[:-2], a[-2] * a[-1], 1)),
        ("only one step", lambda *a: train(*a[:-1], int(a[-1] > 0))),
    ],
    "normalize_ratings": [
        ("count missing", lambda Y, R: centered_on(np.mean(Y, axis=1), Y, R)),
        ("still a rating", lambda Y, R: normalize_by_loop(Y, Y > 0)),
        ("must stay 0", lambda Y, R: centered_on(means(Y, R), Y, 1)),
        ("0 by 0", lambda Y, R: centered_on((Y * R).sum(axis=1) / R.sum(axis=1), Y, R)),
        ("add up `Y * R`", lambda Y, R: centered_on(Y.sum(axis=1) / R.sum(axis=1).clip(1), Y, R)),
        ("held back", lambda Y, R: (Y - means(Y, R)[:, None] * R, means(Y, R))),
        ("users' means", lambda Y, R: ((Y - means(Y.T, R.T)) * R, means(Y.T, R.T))),
    ],
}
