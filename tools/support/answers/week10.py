import numpy as np
from scipy.special import expit

from coursekit.models import logistic


def epoch(t, X, y, alpha, h=expit, times_x=True, stale=False):
    path = np.tile(t, (len(y) + 1, 1)).astype(float)
    for i in range(len(y)):
        error = h(X[i] @ path[0 if stale else i]) - y[i]
        path[i + 1] = path[i] - alpha * error * (X[i] if times_x else 1)
    return path


def epoch_by_slices(t, X, y, alpha, whole=False):
    path = [t]
    for i in range(len(y)):
        rows = slice(None) if whole else slice(i, i + 1)
        path.append(path[-1] - alpha * logistic.gradient(path[-1], X[rows], y[rows]))
    return path


def epoch_in_place(t, X, y, alpha):
    path = [t]
    for x, label in zip(X, y, strict=True):
        t -= alpha * (expit(x @ t) - label) * x
        path.append(t)
    return np.array(path)


def epoch_with_star(t, X, y, alpha):
    path = [t]
    for x, label in zip(X, y, strict=True):
        path.append(path[-1] - alpha * (expit(x * path[-1]) - label) * x)
    return path


def cut(X, y, b):
    return [(X[i : i + b], y[i : i + b]) for i in range(0, len(y), b)]


def in_order(choose):
    def batches(X, y, b, rng):
        order = choose(rng, len(y))
        return cut(X[order], y[order], b)

    return batches


def shuffled_table(X, y, b, rng):
    table = np.column_stack([X, y])
    rng.shuffle(table)
    return [[part[:, :-1], part[:, -1]] for part in np.split(table, range(b, len(y), b))]


def shuffled_within(X, y, b, rng):
    return [shuffled_table(*batch, b, rng)[0] for batch in cut(X, y, b)]


def reduce_by_loop(results):
    total, m = 0, 0
    for partial, count in results:
        total, m = total + partial, m + count
    return total / m


def reduce_as_hinted(results):
    total = m = 0
    for partial, count in results:
        total += partial
        m += count
    return total / m


def reduce_in_place(results):
    total, m = results[0]
    for partial, count in results[1:]:
        total += partial
        m += count
    return total / m


RIGHT = {
    "stochastic_epoch": [
        epoch,
        epoch_by_slices,
        lambda *a: epoch(*a, h=lambda z: 1 / (1 + np.exp(-z))),
    ],
    "mini_batches": [shuffled_table, in_order(lambda rng, m: np.argsort(rng.random(m)))],
    "windowed_cost": [
        lambda c, w: [sum(c[k * w : (k + 1) * w]) / w for k in range(len(c) // w)],
        lambda c, w: np.diff(np.append(0, np.cumsum(c))[::w]) / w,
    ],
    "map_gradient": [
        lambda t, X, y: [(expit(X @ t) - y) @ X, float(X.shape[0])],
        lambda t, X, y: (len(y) * logistic.gradient(t, X, y), y.size),
    ],
    "reduce_gradient": [
        reduce_by_loop,
        reduce_as_hinted,
        lambda r: np.average([s / n for s, n in r], axis=0, weights=[n for _, n in r]),
    ],
}
WRONG = {
    "stochastic_epoch": [
        ("no 1/m", lambda t, X, y, a: epoch(t, X, y, a / len(X))),
        ("sign", lambda t, X, y, a: epoch(t, X, y, -a)),
        ("newest θ", lambda *a: epoch(*a, stale=True)),
        ("sigmoid is missing", lambda *a: epoch(*a, h=float)),
        ("example's x", lambda *a: epoch(*a, times_x=False)),
        ("batch descent", lambda *a: epoch_by_slices(*a, whole=True)),
        ("last θ alone", lambda *a: epoch(*a)[-1]),
        ("starting θ is missing", lambda *a: epoch(*a)[1:]),
        ("`theta` in place", epoch_in_place),
        ("repeats the last θ", lambda t, *a: epoch_in_place(t.copy(), *a)),
        ("repeats the last θ", lambda t, *a: np.vstack([t, epoch_in_place(t.copy(), *a)[1:]])),
        ("`x @ theta`", epoch_with_star),
        ("indentation", lambda t, X, y, a: epoch(t, X[:1], y[:1], a)),
        ("indentation", lambda t, *a: np.array([t, epoch(t, *a)[-1]])),
    ],
    "mini_batches": [
        ("leftover", lambda X, y, b, r: [p for p in shuffled_table(X, y, b, r) if len(p[1]) == b]),
        ("original order", lambda X, y, b, rng: cut(X, y, b)),
        ("lost their labels", lambda X, y, b, r: cut(r.permutation(X), r.permutation(y), b)),
        ("exactly one batch", in_order(lambda rng, m: rng.integers(0, m, m))),
        ("neighbors", shuffled_within),
        ("passed in", in_order(lambda rng, m: np.random.default_rng().permutation(m))),
        ("passed in", in_order(lambda rng, m: np.random.default_rng(0).permutation(m))),
    ],
    "windowed_cost": [
        ("incomplete", lambda c, w: [c[i : i + w].mean() for i in range(0, len(c), w)]),
        ("slice off", lambda c, w: np.mean(c.reshape(-1, w), 1)),
        ("sums", lambda c, w: [c[k * w : (k + 1) * w].sum() for k in range(len(c) // w)]),
        ("overlap", lambda c, w: [c[i : i + w].mean() for i in range(len(c) - w + 1)]),
        ("overlap", lambda c, w: [c[i : i + w].mean() for i in range(len(c) // w)]),
        ("last window", lambda c, w: [c[i : i + w].mean() for i in range(0, len(c) - w, w)]),
        ("neighbors", lambda c, w: c[: len(c) - len(c) % w].reshape(w, -1).mean(axis=0)),
    ],
    "map_gradient": [
        ("mean", lambda t, X, y: ((expit(X @ t) - y) @ X / len(y), len(y))),
        ("with the columns", lambda t, X, y: (((expit(X @ t) - y) * X).sum(0), len(y))),
        ("count is missing", lambda t, X, y: (expit(X @ t) - y) @ X),
        ("sigmoid is missing", lambda t, X, y: ((X @ t - y) @ X, len(y))),
        ("sign", lambda t, X, y: ((y - expit(X @ t)) @ X, len(y))),
    ],
    "reduce_gradient": [
        ("partitions' means", lambda r: sum(s / n for s, n in r) / len(r)),
        ("number of partitions", lambda r: sum(s for s, _ in r) / len(r)),
        ("400", lambda r: sum(s for s, _ in r) / 400),
        ("1/m is missing", lambda r: sum(s for s, _ in r)),
        ("over the features", lambda r: np.sum([s for s, _ in r]) / sum(n for _, n in r)),
        ("`results` in place", reduce_in_place),
    ],
}
