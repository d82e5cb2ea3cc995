import math

import numpy as np

from tools.support.answers import week03

sigmoid = np.vectorize(week03.branching)
logistic_cost = week03.cost_by_loop


def plain_log_loss(h, y):
    total = 0
    for i in range(len(y)):
        total -= math.log(h[i] if y[i] == 1 else 1 - h[i])
    return total / len(y)


def logistic_gradient(theta, X, y):
    h, slopes = sigmoid(X @ theta), np.zeros(len(theta))
    for i in range(len(y)):
        for j in range(len(theta)):
            slopes[j] += (h[i] - y[i]) * X[i, j]
    return slopes / len(y)


def regularized_logistic_cost(theta, X, y, lam=0):
    J = logistic_cost(theta, X, y)
    for j in range(1, len(theta)):
        J += lam / (2 * len(y)) * theta[j] ** 2
    return J


def regularized_logistic_gradient(theta, X, y, lam=0):
    slopes = logistic_gradient(theta, X, y)
    for j in range(1, len(theta)):
        slopes[j] += lam / len(y) * theta[j]
    return slopes


def predict_one_vs_all(Theta, X):
    classes = []
    for x in X:
        scores = [theta @ x for theta in Theta]
        classes.append(scores.index(max(scores)))
    return np.array(classes)
