import numpy as np
import pandas as pd
from sklearn.preprocessing import StandardScaler


def by_sklearn(X):
    scaler = StandardScaler().fit(X)
    return scaler.transform(X), scaler.mean_, scaler.scale_


def by_pandas(X):
    table = pd.DataFrame(X)
    sigma = table.std().replace(0, 1)
    return (table - table.mean()) / sigma, table.mean(), sigma


def scale(X, mu, sigma):
    sigma = sigma + (sigma == 0)
    return (X - mu) / sigma, mu, sigma


def no_parentheses(X):
    _, mu, sigma = by_sklearn(X)
    return X - mu / sigma, mu, sigma


def in_place(X):
    _, mu, sigma = by_sklearn(X)
    X -= mu
    return X / sigma, mu, sigma


def without_redundant_columns(X, y):
    ranks = [np.linalg.matrix_rank(X[:, : j + 1]) for j in range(X.shape[1])]
    kept, theta = np.diff(ranks, prepend=0) > 0, np.zeros(X.shape[1])
    theta[kept] = np.linalg.solve(X[:, kept].T @ X[:, kept], X[:, kept].T @ y)
    return theta


def train(X, y, alpha, steps, gradient=None, size=None):
    gradient = gradient or (lambda theta: (X.dot(theta) - y).dot(X) / len(y))
    path = [np.zeros(size or X.shape[1])]
    for _ in range(steps):
        path.append(path[-1] - alpha * gradient(path[-1]))
    return path[-1], ((np.array(path) @ X.T - y) ** 2).mean(axis=1) / 2


def train_by_columns(X, y, alpha, steps):
    theta, costs = [0] * len(X[0]), []
    while True:
        errors = X @ theta - y
        costs.append(float(errors @ errors) / (2 * len(y)))
        if len(costs) > steps:
            return theta, costs
        theta = [t - alpha * np.mean(errors * x) for t, x in zip(theta, X.T, strict=True)]


def train_with_costs(change):
    return lambda X, y, a, n: (train(X, y, a, n)[0], change(train(X, y, a, n)[1]))


RIGHT = {
    "train_linear": [lambda X, y, alpha, steps: train(X, y, alpha, steps), train_by_columns],
    "scale_features": [by_sklearn, by_pandas],
    "normal_equation": [
        lambda X, y: np.linalg.lstsq(X, y)[0],
        lambda X, y: np.linalg.pinv(X).dot(y),
        without_redundant_columns,
    ],
    "polynomial_features": [
        lambda x, d: np.vander(x, d + 1, increasing=True)[:, 1:],
        lambda x, d: [[value**p for p in range(1, d + 1)] for value in x],
    ],
}
WRONG = {
    "train_linear": [
        ("1/m is missing", lambda X, y, a, n: train(X, y, a * len(y), n)),
        ("half the right size", lambda X, y, a, n: train(X, y, a / 2, n)),
        ("uphill", lambda X, y, a, n: train(X, y, -a, n)),
        ("transpose", lambda X, y, a, n: train(X, y, a, n, lambda t: X @ (X @ t - y) / len(y))),
        ("first gradient", lambda X, y, a, n: train(X, y, a, n, lambda t: -y @ X / len(y))),
        ("divided by 2m", train_with_costs(lambda costs: costs * 2)),
        ("One cost is missing", train_with_costs(lambda costs: costs[:-1])),
        ("one step late", train_with_costs(lambda costs: [costs[0], *costs[:-1]])),
        ("costs as well", lambda X, y, a, n: train(X, y, a, n)[0]),
        ("one feature", lambda X, y, a, n: train(X, y, a, n, size=2)),
    ],
    "scale_features": [
        ("whole table", lambda X: scale(X, np.mean(X), np.std(X))),
        ("each row", lambda X: scale(X, np.mean(X, 1), np.std(X, 1))),
        ("variance", lambda X: scale(X, np.mean(X, 0), np.var(X, 0))),
        ("range", lambda X: scale(X, np.mean(X, 0), X.max(0) - X.min(0))),
        ("parentheses", no_parentheses),
        ("constant column", lambda X: ((X - np.mean(X, 0)) / np.std(X, 0), X.mean(0), X.std(0))),
        ("Return μ and σ", lambda X: by_sklearn(X)[0]),
        ("Item 3", lambda X: (*by_sklearn(X)[:2], X.std(0))),
        ("`X` in place", in_place),
    ],
    "normal_equation": [
        ("lowest squared error", lambda X, y: np.linalg.pinv(X) @ (y + 0.01)),
        ("last transpose", lambda X, y: np.linalg.pinv(X.T.dot(X)) @ X @ y),
        ("pseudo-inverse", lambda X, y: np.linalg.solve(X.T @ X, X.T @ y)),
        ("each entry", lambda X, y: 1 / (X.T @ X) @ X.T @ y),
    ],
    "polynomial_features": [
        ("start at 0", lambda x, d: np.vander(x, d + 1, increasing=True)),
        ("highest power", lambda x, d: np.column_stack([x**k for k in range(1, d)])),
        ("are rows", lambda x, d: np.array([x**k for k in range(1, d + 1)])),
        ("multiples", lambda x, d: np.column_stack([x * k for k in range(1, d + 1)])),
    ],
}
