import numpy as np


def cost_by_loop(theta, X, y):
    total = 0.0
    for row, price in zip(X, y, strict=True):
        total += (theta[0] + theta[1] * row[1] - price) ** 2
    return float(total / 2 / len(y))


def slopes(theta, X, y):
    errors = theta[0] + theta[1] * X[:, 1] - y
    return np.array([errors.mean(), (errors * X[:, 1]).mean()])


def descent_into_array(gradient, theta, X, y, alpha, steps):
    path = np.tile(theta, (steps + 1, 1)).astype(float)
    for i in range(steps):
        path[i + 1] = path[i] - alpha * gradient(path[i], X, y)
    return path


def descent_by_name(gradient, theta, X, y, alpha, steps):
    path = [list(theta)]
    while len(path) <= steps:
        (t0, t1), (d0, d1) = path[-1], gradient(path[-1], X, y)
        path.append([t0 - alpha * d0, t1 - alpha * d1])
    return path


def sequential(gradient, theta, X, y, alpha, steps):
    path = [theta]
    t0, t1 = theta
    for _ in range(steps):
        t0 = t0 - alpha * gradient(np.array([t0, t1]), X, y)[0]
        t1 = t1 - alpha * gradient(np.array([t0, t1]), X, y)[1]
        path.append([t0, t1])
    return np.array(path)


def aliased(gradient, theta, X, y, alpha, steps):
    path = [theta]
    for _ in range(steps):
        theta -= alpha * gradient(theta, X, y)
        path.append(theta)
    return np.array(path)


def in_place(gradient, theta, X, y, alpha, steps):
    path = [theta.copy()]
    for _ in range(steps):
        theta -= alpha * gradient(theta, X, y)
        path.append(theta.copy())
    return np.array(path)


def stale(gradient, theta, X, y, alpha, steps):
    once = gradient(theta, X, y)
    return [theta - i * alpha * once for i in range(steps + 1)]


def whole_slopes(theta, X, y):
    found = np.array([0, 0])
    found[0], found[1] = slopes(theta, X, y)
    return found


def slopes_like_theta(theta, X, y):
    found = np.zeros_like(theta)
    found[0], found[1] = slopes(theta, X, y)
    return found


def never_moves_on(gradient, theta, X, y, alpha, steps):
    return [theta] + [theta - alpha * gradient(theta, X, y) for _ in range(steps)]


def errors(theta, X, y):
    return X.dot(theta) - y


RIGHT = {
    "predict": [lambda t, X: t[0] + t[1] * X[:, 1], lambda t, X: [float(t @ row) for row in X]],
    "linear_cost": [cost_by_loop, lambda *a: 0.5 * np.mean(np.square(errors(*a)))],
    "linear_gradient": [slopes, lambda t, X, y: list(errors(t, X, y) @ X / len(X))],
    "gradient_descent": [descent_into_array, descent_by_name],
}
WRONG = {
    "predict": [
        ("entry by entry", lambda t, X: t * X),
        ("intercept θ₀ is missing", lambda t, X: X[:, 1] * t[1]),
        ("changed places", lambda t, X: t[1] + t[0] * X[:, 1]),
        ("ones included", lambda t, X: X * t[1] + t[0]),
        ("holds the ones", lambda t, X: X[:, 0] * t[1] + t[0]),
        ("is a row", lambda t, X: X[1] * t[1] + t[0]),
        ("order matters", lambda t, X: t @ X),
        ("never (m, 1)", lambda t, X: X @ t.reshape(-1, 1)),
    ],
    "linear_cost": [
        ("wrong count", lambda t, X, y: np.sum(errors(t, X, y) ** 2) / 4),
        ("last example", lambda t, X, y: errors(t, X, y)[-1] ** 2 / 2 / len(y)),
        ("Only y", lambda t, X, y: sum(errors(t, X, y * y)) / 2 / len(y)),
        ("½ is missing", lambda *a: np.mean(errors(*a) ** 2)),
        ("1/m is missing", lambda *a: np.sum(errors(*a) ** 2) / 2),
        ("plain sum", lambda *a: errors(*a) @ errors(*a)),
        ("multiplied by m", lambda t, X, y: 1 / 2 * len(y) * np.sum(errors(t, X, y) ** 2)),
        ("twice", lambda t, X, y: np.mean(errors(t, X, y) ** 2) / (2 * len(y))),
        ("left out", lambda t, X, y: sum(errors(t, X[1:], y[1:]) ** 2) / 2 / len(y)),
        ("not squared", lambda t, X, y: np.sum(errors(t, X, y)) / (2 * len(y))),
        ("squared the sum", lambda t, X, y: sum(errors(t, X, y)) ** 2 / 2 / len(y)),
        ("broadcast", lambda t, X, y: np.sum((X @ t - y.reshape(-1, 1)) ** 2) / (2 * len(y))),
        ("sum missing", lambda t, X, y: errors(t, X, y) ** 2 / (2 * len(y))),
    ],
    "linear_gradient": [
        ("changed places", lambda *a: np.flip(slopes(*a))),
        ("not in its slope", lambda t, X, y: errors(t, X, y) ** 2 @ X / len(y)),
        ("1/m is missing", lambda t, X, y: errors(t, X, y) @ X),
        ("half", lambda *a: slopes(*a) / 2),
        ("sign", lambda t, X, y: (y - X @ t) @ X / len(y)),
        ("xⱼ", lambda *a: [errors(*a).mean()] * 2),
        ("separately", lambda t, X, y: errors(t, X, y).mean() * np.array([1, X[:, 1].mean()])),
        ("lost its decimals", whole_slopes),
        ("right for floats", slopes_like_theta),
        ("over the features", lambda t, X, y: np.sum(errors(t, X, y) * X.T) / len(y)),
        ("broadcast", lambda t, X, y: X.T @ (X @ t.reshape(-1, 1) - y) / len(y)),
    ],
    "gradient_descent": [
        ("Indent", lambda *a: descent_into_array(*a)[[0, -1]]),
        ("flattens", lambda *a: np.hstack(descent_by_name(*a))),
        ("m again", lambda g, t, X, y, a, s: descent_into_array(g, t, X, y, a / len(X), s)),
        ("out of order", lambda g, *rest: descent_into_array(lambda t, X, y: g(X, y, t), *rest)),
        ("sequential", sequential),
        ("uphill", lambda g, t, X, y, a, s: descent_into_array(g, t, X, y, -a, s)),
        ("learning rate", lambda g, t, X, y, a, s: descent_into_array(g, t, X, y, 1, s)),
        ("same array", aliased),
        ("`theta` in place", in_place),
        ("only the last", lambda *a: descent_into_array(*a)[-1]),
        ("row is missing", lambda *a: descent_by_name(*a)[1:]),
        ("only once", stale),
        ("from the first θ", never_moves_on),
        ("after one step", lambda g, t, X, y, a, s: descent_by_name(g, t, X, y, a, 1)),
        ("is a function", lambda g, t, X, y, a, s: [t - a * g]),
        ("passed in", lambda g, *rest: descent_into_array(slopes, *rest)),
    ],
}
