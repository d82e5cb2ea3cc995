import numpy as np
from sklearn import metrics as sk
from sklearn.model_selection import KFold


def cut(rows):
    m = len(rows)
    return rows[: m * 3 // 5], rows[m * 3 // 5 : m * 4 // 5], rows[m * 4 // 5 :]


def dealt(m, rng):
    rows = list(range(m))
    rng.shuffle(rows)
    return [r for i, r in enumerate(rows) if i % 5 < 3], rows[3::5], rows[4::5]


def by_sizes(m, rng):
    rows, most, fifth = rng.permutation(m), int(0.6 * m), int(0.2 * m)
    return rows[:most], rows[most : most + fifth], rows[most + fifth :]


def rounded_sizes(m):
    return np.cumsum([round(share * m) for share in (0.6, 0.2, 0.2)])


def dropping_leftovers(m, rng):
    train, val, rest = by_sizes(m, rng)
    return train, val, rest[: len(val)]


def lowest(score):
    def choose(fit, error, X, y, X_val, y_val, lambdas):
        return sorted(lambdas, key=lambda lam: score(fit, error, X, y, X_val, y_val, lam))[0]

    return choose


def val_errors(fit, error, X, y, X_val, y_val, lambdas):
    return np.array([error(fit(X, y, lam), X_val, y_val) for lam in lambdas])


def until_it_rises(fit, error, X, y, X_val, y_val, lambdas):
    best, least = None, np.inf
    for lam in lambdas:
        if (found := error(fit(X, y, lam), X_val, y_val)) > least:
            break
        best, least = lam, found
    return best


def curve(pair):
    return lambda f, e, X, y, V, v, sizes: np.array([pair(f, e, X, y, V, v, m) for m in sizes]).T


def curve_as_lists(fit, error, X, y, X_val, y_val, sizes):
    models = {m: fit(X[:m], y[:m]) for m in sizes}
    train = [error(theta, X[:m], y[:m]) for m, theta in models.items()]
    return train, [error(theta, X_val, y_val) for theta in models.values()]


def over_folds(score, combine=np.mean):
    return lambda f, e, X, y, k: combine([score(f, e, X, y, *rows) for rows in KFold(k).split(X)])


def held_out(f, e, X, y, a, b):
    return e(f(X[a], y[a]), X[b], y[b])


def with_masks(fit, error, X, y, k):
    total = 0
    for fold in np.array_split(range(len(X)), k):
        out = np.isin(range(len(X)), fold)
        total += held_out(fit, error, X, y, ~out, out)
    return total / k


def whole_folds_only(fit, error, X, y, k):
    fold = np.arange(len(y)) // (len(y) // k)
    return sum(held_out(fit, error, X, y, fold != i, fold == i) for i in range(k)) / k


def rates(p, y):
    return sk.precision_score(y, p, zero_division=0), sk.recall_score(y, p, zero_division=0)


def f1(p, y):
    return 2 * np.sum(p * y) / (p.sum() + y.sum())


def by_ranking(h, y):
    precision, recall, thresholds = sk.precision_recall_curve(y, h)
    return thresholds[np.argmax((precision * recall / (precision + recall + 1e-300))[:-1])]


RIGHT = {
    "split_rows": [dealt, by_sizes, lambda m, rng: cut(np.argsort(rng.random(m)))],
    "choose_lambda": [
        lowest(lambda f, e, X, y, V, v, lam: e(f(X, y, lam), V, v)),
        lambda *given: given[-1][val_errors(*given).argmin()],
        lambda *given: max(zip(-val_errors(*given), given[-1], strict=True))[1],
    ],
    "cross_validation_error": [over_folds(held_out), with_masks],
    "learning_curve": [
        curve_as_lists,
        curve(lambda f, e, X, y, V, v, m: (e(t := f(X[:m], y[:m]), X[:m], y[:m]), e(t, V, v))),
    ],
    "precision_recall": [rates, lambda p, y: [p @ y / max(p.sum(), 1), p @ y / max(y.sum(), 1)]],
    "f1_score": [
        lambda P, R: 2 / (1 / P + 1 / R) if P and R else 0,
        lambda P, R: 2 * P * R / max(P + R, 1e-12),
    ],
    "best_threshold": [
        by_ranking,
        lambda h, y: max(h, key=lambda t: f1(h >= t, y)),
        lambda h, y: by_ranking(h, y) * (1 - 1e-6),
    ],
}
WRONG = {
    "split_rows": [
        ("not shuffled", lambda m, rng: cut(np.arange(m))),
        ("not shuffled", lambda m, rng: [rng.permutation(part) for part in cut(np.arange(m))]),
        ("passed in", lambda m, rng: cut(np.random.default_rng(0).permutation(m))),
        ("twice", lambda m, rng: [rng.permutation(m)[: m * k // 5] for k in (3, 1, 1)]),
        ("0 to m − 1", lambda m, rng: cut(rng.permutation(m) + 1)),
        ("Only 10 of", dropping_leftovers),
        ("Only 11 of", lambda m, rng: np.split(rng.permutation(m), rounded_sizes(m))[:3]),
        ("not 60%", lambda m, rng: np.array_split(rng.permutation(m), 3)),
    ],
    "choose_lambda": [
        ("always the first", lowest(lambda f, e, X, y, V, v, lam: e(f(X, y), V, v))),
        (
            "never updated",
            lambda *given: given[-1][np.flatnonzero(val_errors(*given) < np.inf)[-1]],
        ),
        ("by the training error", lowest(lambda f, e, X, y, V, v, lam: e(f(X, y, lam), X, y))),
        ("penalty", lowest(lambda f, e, X, y, V, v, lam: e(f(X, y, lam), V, v, lam))),
        ("trained on the val", lowest(lambda f, e, X, y, V, v, lam: e(f(V, v, lam), V, v))),
        ("position", lambda *given: val_errors(*given).argmin()),
        ("lowest error", lambda *given: val_errors(*given).min()),
        ("can fall again", until_it_rises),
        ("highest", lambda *given: given[-1][val_errors(*given).argmax()]),
    ],
    "cross_validation_error": [
        ("every row", over_folds(lambda f, e, X, y, a, b: e(f(X, y), X[b], y[b]))),
        ("swapped", over_folds(lambda f, e, X, y, a, b: held_out(f, e, X, y, b, a))),
        ("trained on", over_folds(lambda f, e, X, y, a, b: held_out(f, e, X, y, a, a))),
        ("the sum", over_folds(held_out, np.sum)),
        ("one fold", over_folds(held_out, lambda errors: errors.pop())),
        ("in no fold", whole_folds_only),
    ],
    "learning_curve": [
        ("afresh", curve(lambda f, e, X, y, V, v, m: (e(t := f(X, y), X[:m], y[:m]), e(t, V, v)))),
        (
            "never saw",
            curve(lambda f, e, X, y, V, v, m: (e(t := f(X[:m], y[:m]), X, y), e(t, V, v))),
        ),
        (
            "all of it",
            curve(
                lambda f, e, X, y, V, v, m: (
                    e(t := f(X[:m], y[:m]), X[:m], y[:m]),
                    e(t, V[:m], v[:m]),
                )
            ),
        ),
        ("swapped", lambda *given: curve_as_lists(*given)[::-1]),
        ("pair for each", lambda *given: list(zip(*curve_as_lists(*given), strict=True))),
    ],
    "precision_recall": [
        ("swapped", lambda p, y: rates(p, y)[::-1]),
        ("0/0", lambda p, y: (p @ y / p.sum(), p @ y / y.sum())),
        ("every correct", lambda p, y: (sum(p == y) / sum(p), sum(p == y) / sum(y))),
    ],
    "f1_score": [
        ("plain average", lambda P, R: np.mean([P, R])),
        ("2 is missing", lambda P, R: P * R / (P + R) if P + R else 0),
        ("parentheses", lambda P, R: 2 * P * R / P + R),
        ("0/0", lambda P, R: 2 * R * P / (R + P)),
    ],
    "best_threshold": [
        ("`>=`", lambda h, y: max(sorted(h), key=lambda t: f1(h > t, y))),
        ("accuracy", lambda h, y: max(sorted(h), key=lambda t: np.sum((h >= t) == y))),
        ("Return the threshold", lambda h, y: max(f1(h >= t, y) for t in h)),
        ("position", lambda h, y: np.argmax([f1(h >= t, y) for t in sorted(set(h))])),
        ("another order", lambda h, y: h[np.argmax([f1(h >= t, y) for t in sorted(set(h))])]),
        ("fixed grid", lambda h, y: max(np.linspace(0, 1, 101), key=lambda t: f1(h >= t, y))),
        ("is possible", lambda h, y: 0.5),
    ],
}
