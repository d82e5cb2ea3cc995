from functools import reduce
from itertools import accumulate

import numpy as np
from scipy.special import expit


def layers(weights, X, g=expit, bias=1):
    return list(accumulate(weights, lambda A, T: g(A @ T[:, 1:].T + bias * T[:, 0]), initial=X))


def layers_by_loop(weights, X):
    found = [X]
    for T in weights:
        found.append([[expit(row @ [1, *a]) for row in T] for a in found[-1]])
    return found


def ones_last(weights, X):
    return list(accumulate(weights, lambda A, T: expit(np.c_[A, np.ones(len(A))] @ T.T), initial=X))


def ones_kept(weights, X):
    *inner, last = layers(weights, X)
    return [np.insert(A, 0, 1, axis=1) for A in inner] + [last]


def flattened(weights, X):
    return list(accumulate(weights, lambda A, T: expit(np.append(1, A) @ T.T), initial=X))


def outputs(weights, X):
    return layers(weights, X)[-1]


def output_by_loop(weights, x):
    return layers_by_loop(weights, [x])[-1][0]


def repeated(layer):
    return lambda weights, x: reduce(layer, weights, x)


def shapes(rule):
    return lambda s: [rule(s[j], s[j + 1]) for j in range(len(s) - 1)]


HIDDEN = [[-30, 20, 20], [10, -20, -20]]

RIGHT = {
    "xnor_weights": [
        lambda: (HIDDEN[::-1], np.array([[-5, 10, 10]])),
        lambda: [[[-10, 20, -20], [-10, -20, 20]], [[10, -20, -20]]],
    ],
    "weight_shapes": [
        shapes(lambda a, b: [b, 1 + a]),
        lambda s: np.column_stack([s[1:], np.add(s[:-1], 1)]),
    ],
    "network_output": [repeated(lambda a, T: expit(T[:, 0] + T[:, 1:] @ a)), output_by_loop],
    "forward_propagate": [
        layers,
        layers_by_loop,
        lambda w, X: layers(w, X, g=lambda z: 1 / (1 + np.exp(-z))),
    ],
    "network_predict": [
        lambda w, X: outputs(w, X).argmax(axis=1),
        lambda w, X: [list(h).index(max(h)) for h in outputs(w, X)],
    ],
}
WRONG = {
    "xnor_weights": [
        ("larger weights", lambda: [HIDDEN, np.array([[-1, 2, 2]])]),
        ("That is XOR", lambda: [HIDDEN, np.array([[10, -20, -20]])]),
        ("should give 1, 0, 0, 1", lambda: [HIDDEN, np.array([[-30, 20, 20]])]),
        ("shape (1, 3)", lambda: [HIDDEN, np.array([-10, 20, 20])]),
    ],
    "weight_shapes": [
        ("one hidden layer", lambda s: [(s[1], s[0] + 1), (s[2], s[1] + 1)]),
        ("bias column", shapes(lambda a, b: (b, a))),
        ("swapped", shapes(lambda a, b: (a + 1, b))),
        ("gets no row", shapes(lambda a, b: (b + 1, a + 1))),
    ],
    "network_output": [
        ("one hidden layer", lambda w, x: output_by_loop([w[0], w[1]], x)),
        ("logits", lambda w, x: w[-1] @ [1, *output_by_loop(w[:-1], x)]),
        ("sigmoid is missing", repeated(lambda a, T: T @ [1, *a])),
        ("after the first matrix", lambda w, x: expit(w[0] @ [1, *x])),
        ("reads x", lambda w, x: [expit(T @ [1, *x]) for T in w][-1]),
        ("1 is missing", repeated(lambda a, T: expit(T[:, 1:] @ a))),
        ("1 is missing", repeated(lambda a, T: expit(T @ a))),
        ("wrong side", repeated(lambda a, T: expit(T @ [*a, 1]))),
    ],
    "forward_propagate": [
        ("one hidden layer", lambda w, X: layers([w[0], w[1]], X)),
        ("only the output", outputs),
        ("input layer is missing", lambda w, X: layers(w, X)[1:]),
        ("ones are in your list", ones_kept),
        ("reads X", lambda w, X: [X] + [expit(np.insert(X, 0, 1, axis=1) @ T.T) for T in w]),
        ("flattens", flattened),
        ("sigmoid is missing", lambda w, X: layers(w, X, g=lambda z: z)),
        ("1, not 0", lambda w, X: layers(w, X, bias=0)),
        ("wrong side", ones_last),
    ],
    "network_predict": [
        ("last item", lambda w, X: np.argmax(layers(w, X), axis=1)),
        ("last item", lambda w, X: layers(w, X)[2].argmax(axis=1)),
        ("one hidden layer", lambda w, X: outputs([w[0], w[-1]], X).argmax(axis=1)),
        ("has a larger output", lambda w, X: outputs(w, X).argmin(axis=1)),
        ("whole number from 0 to 1", lambda w, X: outputs(w, X).argmax(axis=1) - 2),
        ("other axis", lambda w, X: outputs(w, X).argmax(axis=0)),
        ("Without an `axis`", lambda w, X: outputs(w, X).argmax()),
        ("not `max`", lambda w, X: outputs(w, X).max(axis=1)),
        ("no threshold", lambda w, X: (outputs(w, X) >= 0.5).argmax(axis=1)),
    ],
}
