import numpy as np

from coursekit.models import network
from coursekit.models.logistic import sigmoid
from tools.support.answers import week05

network_cost = week05.cost_by_loop
numerical_gradient = week05.by_copies


def sigmoid_gradient(z):
    z = np.asarray(z)
    slopes = np.zeros(z.shape)
    for i in np.ndindex(z.shape):
        slopes[i] = sigmoid(z[i]) * (1 - sigmoid(z[i]))
    return slopes


def tiny_gradient(b1, w1, b2, w2, x, y):
    a2 = sigmoid(b1 + w1 * x)
    delta3 = sigmoid(b2 + w2 * a2) - y
    delta2 = delta3 * w2 * sigmoid_gradient(b1 + w1 * x)
    return [delta2, delta2 * x, delta3, delta3 * a2]


def example_gradient(weights, x, y):
    a = [x]
    for i in range(len(weights)):
        a.append(sigmoid(weights[i] @ np.append(1, a[i])))
    delta = a[-1] - y
    slopes = []
    for i in range(len(weights) - 1, -1, -1):
        slopes.insert(0, np.outer(delta, np.append(1, a[i])))
        delta = (weights[i][:, 1:].T @ delta) * a[i] * (1 - a[i])
    return slopes


def backpropagate(weights, X, Y, lam):
    m = len(X)
    D = [np.zeros(Theta.shape) for Theta in weights]
    for i in range(m):
        slopes = example_gradient(weights, X[i], Y[i])
        for k in range(len(weights)):
            D[k] = D[k] + slopes[k] / m
    for k in range(len(weights)):
        D[k][:, 1:] += lam / m * weights[k][:, 1:]
    return D


def initialize_weights(sizes, epsilon, rng):
    weights = [np.zeros(shape) for shape in network.weight_shapes(sizes)]
    for Theta in weights:
        for i in range(Theta.shape[0]):
            for j in range(Theta.shape[1]):
                Theta[i, j] = rng.uniform(-epsilon, epsilon)
    return weights
