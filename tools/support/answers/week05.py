import numpy as np
from scipy.special import expit, log_expit

from coursekit.models.features import add_ones
from coursekit.models.network import gradient_by_example, initialize, weight_shapes


def weighted_inputs(weights, X):
    found, A = [], X
    for T in weights:
        found.append(A @ T[:, 1:].T + T[:, 0])
        A = expit(found[-1])
    return found


def losses(weights, X, Y):
    Z = weighted_inputs(weights, X)[-1]
    return -log_expit(np.where(Y == 1, Z, -Z))


def cost(total=lambda table: table.sum(axis=1).mean(), part=np.s_[:, 1:], factor=0.5):
    return lambda w, X, Y, lam: (
        total(losses(w, X, Y)) + factor * lam / len(X) * sum((T[part] ** 2).sum() for T in w)
    )


def cost_by_loop(w, X, Y, lam):
    each = [losses(w, X[[i]], Y[[i]]).sum() for i in range(len(X))]
    squares = [weight**2 for T in w for row in T for weight in row[1:]]
    return float(sum(each) + lam * sum(squares) / 2) / len(X)


def textbook_cost(w, X, Y, lam):
    H = expit(weighted_inputs(w, X)[-1])
    return cost(lambda _: -np.sum(Y * np.log(H) + (1 - Y) * np.log(1 - H)) / len(X))(w, X, Y, lam)


def last_matrix_penalized(w, X, Y, lam):
    return cost()(w, X, Y, 0) + lam * np.sum(w[-1][:, 1:] ** 2) / 2 / len(X)


def sigmoid_twice(w, X, Y, lam):
    H = expit(weighted_inputs(w, X)[-1])
    return cost(lambda _: -np.sum(log_expit((2 * Y - 1) * H)) / len(X))(w, X, Y, lam)


def slope(z):
    return expit(z) * expit(-z)


def backward(hidden=slope, output=lambda z: 1, first=1, penalty=1, average=True, kept=np.s_[1:]):
    def run(w, X, Y, lam):
        Z = weighted_inputs(w, X)
        deltas = [(expit(Z[-1]) - Y) * output(Z[-1])]
        for T, z in zip(w[:0:-1], Z[-2::-1], strict=True):
            deltas.insert(0, (deltas[0] @ T)[:, kept] * hidden(z))
        found = []
        for T, delta, A in zip(w, deltas, [X, *map(expit, Z[:-1])], strict=True):
            D = np.c_[delta.sum(axis=0), delta.T @ A]
            D[:, first:] += penalty * lam * T[:, first:]
            found.append(D / len(X) if average else D)
        return found

    return run


def stepping_back(columns=np.s_[1:], with_ones=add_ones, penalized=np.s_[:, 1:]):
    def run(w, X, Y, lam):
        layers = [X, *map(expit, weighted_inputs(w, X))]
        delta, found = layers.pop() - Y, []
        for T in reversed(w):
            A = layers.pop()
            found.insert(0, delta.T @ with_ones(A) / len(X))
            found[0][penalized] += lam * T[penalized] / len(X)
            delta = A * (1 - A) * (delta @ T[:, columns]) if layers else None
        return found

    return run


def two_matrices(w, X, Y, lam):
    Theta1, Theta2 = w
    return backward()([Theta1, Theta2], X, Y, lam)


def tiny(sign=1, output=lambda z: 1, hidden=lambda z2, z3: slope(z2), weighted=True, own=True):
    def run(b1, w1, b2, w2, x, y):
        z2 = w1 * x + b1
        z3 = w2 * expit(z2) + b2
        last = sign * (expit(z3) - y) * output(z3)
        first = last * (w2 if weighted else 1) * hidden(z2, z3)
        return first, first * x, last, last * (expit(z2) if own else x)

    return run


def tiny_as_matrices(b1, w1, b2, w2, x, y):
    found = backward()([np.array([[b1, w1]]), np.array([[b2, w2]])], np.array([[x]]), [[y]], 0)
    return [float(one) for D in found for one in D[0]]


def one_row(gradient):
    return lambda w, x, y: gradient(w, x[None], y[None], 0)


def by_vectors(columns=np.s_[1:], table=lambda delta, a: delta[:, None] * np.r_[1, a]):
    def run(w, x, y):
        layers = [x, *(expit(Z[0]) for Z in weighted_inputs(w, x[None]))]
        delta, found = layers.pop() - y, []
        for T in reversed(w):
            a = layers.pop()
            found.insert(0, table(delta, a))
            delta = (T[:, columns].T @ delta) * a * (1 - a) if layers else None
        return found

    return run


def measured(rule):
    return lambda J, t, e: [rule(J, t, e * (np.arange(len(t)) == k), e) for k in range(len(t))]


def by_copies(J, theta, epsilon):
    found = np.empty(theta.shape)
    for k in range(theta.size):
        up, down = theta.astype(float), theta.astype(float)
        up[k] += epsilon
        down[k] -= epsilon
        found[k] = (J(up) - J(down)) / epsilon / 2
    return found


def never_reset(J, theta, epsilon):
    change, found = np.zeros(len(theta)), []
    for k in range(len(theta)):
        change[k] = epsilon
        found.append((J(theta + change) - J(theta - change)) / (2 * epsilon))
    return found


def aliased(J, theta, epsilon):
    found = []
    for k in range(len(theta)):
        up = down = theta
        up[k] += epsilon
        down[k] -= epsilon
        found.append((J(up) - J(down)) / (2 * epsilon))
    return found


def drawn(draw):
    return lambda sizes, e, rng: [draw(rng, e, shape) for shape in weight_shapes(sizes)]


RIGHT = {
    "network_cost": [cost(), cost_by_loop],
    "sigmoid_gradient": [slope, lambda z: (1 - np.tanh(z / 2) ** 2) / 4],
    "tiny_gradient": [tiny(), tiny_as_matrices],
    "example_gradient": [by_vectors(), one_row(backward())],
    "backpropagate": [backward(), stepping_back(), gradient_by_example],
    "numerical_gradient": [by_copies, measured(lambda J, t, d, e: (J(t + d) - J(t - d)) / 2 / e)],
    "initialize_weights": [
        drawn(lambda rng, e, shape: rng.random(shape) * 2 * e - e),
        drawn(lambda rng, e, shape: e * rng.uniform(-1, 1, shape[::-1]).T),
        drawn(lambda rng, e, shape: rng.choice([-1, 1], shape) * rng.uniform(0, e, shape)),
        drawn(lambda rng, e, shape: [[rng.uniform(-e, e) for _ in row] for row in np.ones(shape)]),
    ],
}
WRONG = {
    "network_cost": [
        (
            "y = 1 count",
            lambda w, X, Y, lam: cost(lambda table: np.sum(table * Y) / len(X))(w, X, Y, lam),
        ),
        ("one hidden layer", lambda w, *rest: cost()([w[0], w[1]], *rest)),
        ("over the outputs too", cost(total=np.mean)),
        ("1/m is missing", cost(total=np.sum)),
        ("biases are penalized", cost(part=np.s_[:])),
        ("first row", cost(part=np.s_[1:])),
        ("only one matrix", last_matrix_penalized),
        ("takes the logits", sigmoid_twice),
        ("½ is missing", cost(factor=1)),
        ("not divided by m", lambda w, X, Y, lam: cost(factor=len(X) / 2)(w, X, Y, lam)),
        ("not divided by m", lambda w, X, Y, lam: cost(factor=len(X) ** 2 / 2)(w, X, Y, lam)),
        ("The penalty is missing", cost(factor=0)),
        ("log of zero", textbook_cost),
    ],
    "sigmoid_gradient": [
        ("needs parentheses", lambda z: expit(z) * 1 - expit(z)),
        ("z(1 − z)", lambda z: z - z**2),
        ("not g(1 − z)", lambda z: expit(z) * expit(1 - z)),
        ("overflowed", lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2),
    ],
    "tiny_gradient": [
        ("sign is flipped", tiny(sign=-1)),
        ("no more", tiny(output=slope)),
        ("missing the slope", tiny(hidden=lambda z2, z3: 1)),
        ("factor `w2`", tiny(weighted=False)),
        ("own g′", tiny(hidden=lambda z2, z3: slope(z3))),
        ("it takes z", tiny(hidden=lambda z2, z3: slope(expit(z2)))),
        ("own input", tiny(own=False)),
        ("their order", lambda *a: np.roll(tiny()(*a), 2)),
    ],
    "example_gradient": [
        ("sign is flipped", one_row(backward(output=lambda z: -1))),
        ("no more", one_row(backward(output=slope))),
        ("missing its factor", one_row(backward(hidden=lambda z: 1))),
        ("it takes z", one_row(backward(hidden=lambda z: slope(expit(z))))),
        ("still there", by_vectors(columns=np.s_[:])),
        ("lacks a column", by_vectors(table=np.outer)),
        ("transposed", lambda *a: [D.T for D in by_vectors()(*a)]),
        ("backward", lambda *a: by_vectors()(*a)[::-1]),
        ("one hidden layer", one_row(two_matrices)),
    ],
    "backpropagate": [
        ("one hidden layer", two_matrices),
        ("missing its factor", backward(hidden=lambda z: 1)),
        ("it takes z", backward(hidden=lambda z: slope(expit(z)))),
        ("no more", backward(output=slope)),
        ("backward", lambda *a: backward()(*a)[::-1]),
        ("sign", backward(output=lambda z: -1)),
        ("1/m is missing", backward(average=False)),
        ("biases are penalized", backward(first=0)),
        ("still there", stepping_back(columns=np.s_[:])),
        ("dropped the last column", backward(kept=np.s_[:-1])),
        ("ones are left out", stepping_back(with_ones=np.array)),
        ("not λ/2m", backward(penalty=0.5)),
        ("first row", stepping_back(penalized=np.s_[1:])),
        ("slope is missing", backward(penalty=0)),
    ],
    "numerical_gradient": [
        ("one-sided", measured(lambda J, t, d, e: (J(t + d) - J(t)) / e)),
        ("2ε apart", lambda *a: 2 * by_copies(*a)),
        ("parentheses", measured(lambda J, t, d, e: (J(t + d) - J(t - d)) / 2 * e)),
        ("still in place", never_reset),
        ("same vector twice", aliased),
        ("every entry at once", lambda J, t, e: (J(t + e) - J(t - e)) / 2 / e),
    ],
    "initialize_weights": [
        ("are equal", drawn(lambda rng, e, shape: np.zeros(shape))),
        ("are equal", drawn(lambda rng, e, shape: np.full(shape, rng.uniform(-e, e)))),
        ("are equal", drawn(lambda rng, e, s: rng.uniform(-e, e, (s[0], 1)) * np.ones(s))),
        ("one hidden layer", lambda s, e, rng: initialize(s[:3], e, rng)),
        ("must be 0", drawn(lambda rng, e, shape: rng.uniform(-1, 1, shape) * (e or 0.12))),
        (
            "passed in",
            drawn(
                lambda rng, e, s: rng.uniform(0, e, s) * np.random.default_rng().choice([-1, 1], s)
            ),
        ),
        ("outside", drawn(lambda rng, e, shape: rng.normal(0, e, shape))),
        ("same sign", drawn(lambda rng, e, shape: e * rng.random(shape))),
        ("only part", drawn(lambda rng, e, shape: e * (rng.random(shape) - 0.5))),
        ("passed in", drawn(lambda _, e, shape: np.random.default_rng().uniform(-e, e, shape))),
        ("passed in", lambda sizes, e, _: initialize(sizes, e, np.random.default_rng(0))),
    ],
}
