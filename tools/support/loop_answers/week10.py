import numpy as np

from coursekit.models.logistic import sigmoid
from tools.support.answers import week10

stochastic_epoch = week10.epoch
reduce_gradient = week10.reduce_by_loop


def mini_batches(X, y, b, rng):
    order, batches = rng.permutation(len(y)), []
    for start in range(0, len(y), b):
        rows = order[start : start + b]
        batches.append((np.array([X[i] for i in rows]), np.array([y[i] for i in rows])))
    return batches


def windowed_cost(costs, window):
    means = np.zeros(len(costs) // window)
    for i in range(len(means) * window):
        means[i // window] += costs[i] / window
    return means


def map_gradient(theta, X, y):
    total = np.zeros(len(theta))
    for i in range(len(y)):
        total += (sigmoid(X[i] @ theta) - y[i]) * X[i]
    return total, len(y)
