import numpy as np


def train_linear(X, y, alpha, steps):
    m, n = X.shape
    theta, costs = np.zeros(n), []
    for step in range(steps + 1):
        total, slopes = 0, np.zeros(n)
        for i in range(m):
            error = X[i] @ theta - y[i]
            total += error**2
            slopes += error * X[i]
        costs.append(total / (2 * m))
        if step < steps:
            theta = theta - alpha * slopes / m
    return theta, np.array(costs)


def scale_features(X):
    m, n = X.shape
    scaled, mu, sigma = np.zeros((m, n)), np.zeros(n), np.ones(n)
    for j in range(n):
        mu[j] = sum(X[:, j]) / m
        if min(X[:, j]) < max(X[:, j]):
            sigma[j] = (sum((x - mu[j]) ** 2 for x in X[:, j]) / m) ** 0.5
        for i in range(m):
            scaled[i, j] = (X[i, j] - mu[j]) / sigma[j]
    return scaled, mu, sigma


def normal_equation(X, y):
    m, n = X.shape
    A, b = np.zeros((n, n)), np.zeros(n)
    for i in range(m):
        A += np.outer(X[i], X[i])
        b += X[i] * y[i]
    return np.linalg.pinv(A) @ b


def polynomial_features(x, degree):
    table = np.zeros((len(x), degree))
    for i in range(len(x)):
        for j in range(degree):
            table[i, j] = float(x[i]) ** (j + 1)
    return table
