import numpy as np

from tools.support.answers import week01

linear_cost = week01.cost_by_loop
gradient_descent = week01.descent_into_array


def predict(theta, X):
    h = np.zeros(len(X))
    for i in range(len(X)):
        for j in range(len(theta)):
            h[i] += theta[j] * X[i, j]
    return h


def linear_gradient(theta, X, y):
    h, slopes = predict(theta, X), np.zeros(len(theta))
    for i in range(len(y)):
        for j in range(len(theta)):
            slopes[j] += (h[i] - y[i]) * X[i, j]
    return slopes / len(y)
