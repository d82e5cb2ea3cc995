import math

import numpy as np
from scipy.special import expit, log_expit


def silenced(z):
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(-z))


def branching(z):
    if z < 0:
        return math.exp(z) / (1 + math.exp(z))
    return 1 / (1 + math.exp(-z))


def cost(t, X, y):
    return -np.mean(y * log_expit(X @ t) + (1 - y) * log_expit(-X @ t))


def cost_by_loop(t, X, y):
    losses = [
        max(z, 0) - z * k + math.log1p(math.exp(-abs(z))) for z, k in zip(X @ t, y, strict=True)
    ]
    return float(sum(losses) / len(y))


def textbook(h, y):
    return np.sum(-y * np.log(h) - (1 - y) * np.log(1 - h)) / len(y)


def gradient(t, X, y):
    return (expit(X @ t) - y) @ X / len(y)


def gradient_by_loop(t, X, y):
    return [np.mean((expit(X @ t) - y) * column) for column in X.T]


def unbiased(t):
    return t * (np.arange(len(t)) > 0)


def zeroes_theta(t, X, y, lam):
    plain = gradient(t, X, y)
    t[0] = 0
    return plain + lam / len(y) * t


def plus(base, extra):
    return lambda t, X, y, lam: base(t, X, y) + extra(t, lam, len(y))


RIGHT = {
    "sigmoid": [
        expit,
        silenced,
        lambda z: 1 / (1 + np.exp(-z)),
        lambda z: np.where(z > 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z))),
        np.vectorize(branching),
        lambda z: (1 + np.tanh(z / 2)) / 2,
        lambda z: 1 / (1 + np.exp(-np.clip(z, -500, 500))),
    ],
    "plain_log_loss": [
        textbook,
        lambda h, y: -math.log(math.prod(np.where(y == 1, h, 1 - h))) / len(y),
    ],
    "logistic_cost": [cost, cost_by_loop],
    "logistic_gradient": [
        gradient,
        gradient_by_loop,
        lambda t, X, y: (1 / (1 + np.exp(-X @ t)) - y) @ X / len(y),
    ],
    "regularized_logistic_cost": [
        plus(cost, lambda t, lam, m: lam * (t @ t - t[0] ** 2) / 2 / m),
        plus(cost_by_loop, lambda t, lam, m: sum(lam * w * w for w in t[1:]) / (2 * m)),
    ],
    "regularized_logistic_gradient": [
        plus(gradient, lambda t, lam, m: lam * unbiased(t) / m),
        plus(gradient_by_loop, lambda t, lam, m: np.r_[0, t[1:]] * (lam / m)),
    ],
    "predict_one_vs_all": [
        lambda T, X: expit(T @ X.T).argmax(axis=0),
        lambda T, X: [float(max(range(len(T)), key=lambda k: T[k] @ row)) for row in X],
    ],
}
WRONG = {
    "sigmoid": [
        ("overflowed", lambda z: np.exp(z) / (1 + np.exp(z))),
        ("sign of z", lambda z: 1 / (1 + np.exp(z))),
        ("parentheses", lambda z: 1 / 1 + np.exp(-z)),
        ("g(|z|)", lambda z: 1 / (1 + np.exp(-abs(z)))),
        ("Use `np.exp`", lambda z: 1 / (math.exp(-z) + 1)),
        ("`if` can test only one", branching),
    ],
    "plain_log_loss": [
        ("1/m is missing", lambda h, y: -y @ np.log(h) - (1 - y) @ np.log(1 - h)),
        ("not 1/2m", lambda h, y: textbook(h, y) / 2),
        ("minus sign", lambda h, y: np.log(np.where(y, h, 1 - h)).mean()),
        ("minus sign", lambda h, y: (-y @ np.log(h) + (1 - y) @ np.log(1 - h)) / len(y)),
        ("swapped", lambda h, y: textbook(1 - h, y)),
        ("have no loss", lambda h, y: -y @ np.log(h) / len(y)),
        ("natural logarithm", lambda h, y: -np.log10(np.where(y, h, 1 - h)).mean()),
        ("needs no sigmoid", lambda h, y: textbook(expit(h), y)),
    ],
    "logistic_cost": [
        (
            "needs parentheses",
            lambda t, X, y: np.mean(-y * log_expit(X @ t) + 1 + y * log_expit(-X @ t)),
        ),
        ("1/m is missing", lambda t, X, y: cost(t, X, y) * len(y)),
        ("1/m is missing", lambda t, X, y: textbook(expit(X @ t), y) * len(y)),
        ("not 1/2m", lambda *a: cost(*a) / 2),
        ("sign", lambda *a: -cost(*a)),
        ("swapped", lambda t, X, y: cost(-t, X, y)),
        ("Every example gets", lambda t, X, y: -np.mean(log_expit(X @ t))),
        ("takes the logit", lambda t, X, y: -np.mean(log_expit((2 * y - 1) * expit(X @ t)))),
        ("squared error", lambda t, X, y: np.sum((expit(X @ t) - y) ** 2) / (2 * len(y))),
        ("log of zero", lambda t, X, y: textbook(expit(X @ t), y)),
        ("caps the loss", lambda t, X, y: textbook(np.clip(expit(X @ t), 1e-15, 1 - 1e-15), y)),
        ("overflowed", lambda t, X, y: np.mean(np.log(1 + np.exp(X @ t)) - y * (X @ t))),
        ("broadcast", lambda t, X, y: cost(t, X, y[:, None])),
    ],
    "logistic_gradient": [
        ("not X alone", lambda t, X, y: (expit(X) @ t - y) @ X / len(y)),
        ("1/m is missing", lambda t, X, y: X.T @ (expit(X @ t) - y)),
        ("half", lambda *a: gradient(*a) / 2),
        ("sign", lambda t, X, y: X.T @ (y - expit(X @ t)) / len(y)),
        ("xⱼ", lambda t, X, y: (expit(X @ t) - y).mean()),
        ("over the features", lambda *a: sum(gradient_by_loop(*a))),
        ("broadcast", lambda t, X, y: X.T @ (expit(X @ t) - y.reshape(-1, 1)) / len(y)),
        ("sigmoid is missing", lambda t, X, y: (X @ t - y) @ X / len(y)),
        ("inside the sigmoid", lambda t, X, y: expit(X @ t - y) @ X / len(y)),
        ("0-or-1", lambda t, X, y: ((expit(X @ t) >= 0.5) - y) @ X / len(y)),
    ],
    "regularized_logistic_cost": [
        ("every parameter but", plus(cost, lambda t, lam, m: lam * t[1:] ** 2 / 2 / m)),
        ("penalized θ₀", plus(cost, lambda t, lam, m: lam * sum(t**2) / 2 / m)),
        ("½ is missing", plus(cost, lambda t, lam, m: lam * sum(t[1:] ** 2) / m)),
        ("1/m is missing", plus(cost, lambda t, lam, m: lam / 2 * m * sum(t[1:] ** 2))),
        ("squared before", plus(cost, lambda t, lam, m: lam * sum(t[1:]) ** 2 / 2 / m)),
        ("altogether", lambda t, X, y, lam: cost(t, X, y)),
    ],
    "regularized_logistic_gradient": [
        ("penalized θ₀", plus(gradient, lambda t, lam, m: lam * t / m)),
        ("cancels the ½", plus(gradient, lambda t, lam, m: lam * unbiased(t) / 2 / m)),
        ("1/m is missing", plus(gradient, lambda t, lam, m: lam * unbiased(t))),
        ("subtracted", plus(gradient, lambda t, lam, m: -lam * unbiased(t) / m)),
        ("one entry short", plus(gradient, lambda t, lam, m: t[1:] * lam / m)),
        ("no sum", plus(gradient, lambda t, lam, m: lam * sum(t[1:]) / m)),
        ("altogether", lambda t, X, y, lam: gradient(t, X, y)),
        ("`theta` in place", zeroes_theta),
    ],
    "predict_one_vs_all": [
        ("other axis", lambda T, X: (T @ X.T).argmax(axis=1)),
        ("Without an `axis`", lambda T, X: X.dot(T.T).argmax()),
        ("not `max`", lambda T, X: expit(X @ T.T).max(axis=1)),
        ("no threshold", lambda T, X: (expit(X @ T.T) >= 0.5).argmax(axis=1)),
        ("from 0", lambda T, X: 1 + (T @ X.T).argmax(axis=0)),
    ],
}
