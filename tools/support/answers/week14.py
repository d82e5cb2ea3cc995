import numpy as np


def run(tower, X, hidden=lambda z: z * (z > 0)):
    first, second = tower
    return hidden(X @ first[:, 1:].T + first[:, 0]) @ second[:, 1:].T + second[:, 0]


def joined(join, **how):
    return lambda u, f, X_u, X_f: join(run(u, X_u, **how), run(f, X_f, **how))


def dots(A, B):
    return np.einsum("ik,ik->i", A, B)


def distances(V, item):
    return np.linalg.norm(V - V[item], axis=1)


def others_by(values, item, count):
    return sorted(set(range(len(values))) - {item}, key=values.__getitem__)[:count]


def self_last(V, item, count):
    gaps = distances(V, item)
    gaps[item] = np.inf
    return gaps.argsort()[:count]


def top(films, v, V, count):
    return sorted(films, key=lambda film: -V[film] @ v)[:count]


def filter_afterwards(v, V, lists, seen, count):
    order = np.argsort(V @ v)[::-1]
    return order[np.isin(order, lists) & ~np.isin(order, seen)][:count]


def by_counts(row):
    def rates(p, y, groups):
        cells = [np.bincount((2 * y + p)[groups == k], minlength=4) for k in np.unique(groups)]
        return [[a / b if b else 0 for a, b in row(*counts)] for counts in cells]

    return rates


def by_products(p, y, groups):
    member = np.eye(groups.max() + 1)[groups].T
    among = np.column_stack([np.ones(len(y)), y, 1 - y])
    return member @ (among * p[:, None]) / np.maximum(member @ among, 1)


def plain_means(p, y, groups):
    members = [groups == k for k in np.unique(groups)]
    return [[p[own & among].mean() for among in (True, y == 1, y == 0)] for own in members]


def with_errors(errors):
    return by_counts(lambda tn, fp, fn, tp: [(tp + fp, tn + fp + fn + tp), *errors(tn, fp, fn, tp)])


def per_group(pick, everyone=False):
    return lambda h, y, groups, target: [
        pick(np.sort(h[(groups == k) & ((y == 1) | everyone)]), target)
        for k in range(groups.max() + 1)
    ]


def by_count(scores, target):
    return scores[-int(np.ceil(target * len(scores)))]


def highest(enough):
    return lambda scores, target: max(
        (t for t in scores if enough((scores >= t).mean(), target)), default=scores[0]
    )


RIGHT = {
    "two_tower_predict": [
        joined(dots),
        joined(lambda A, B: [float(a @ b) for a, b in zip(A, B, strict=True)]),
    ],
    "nearest_items": [
        self_last,
        lambda V, i, count: others_by(distances(V, i), i, count),
        lambda V, i, count: others_by(np.sum(V**2, axis=1) - 2 * V @ V[i], i, count),
    ],
    "retrieve_and_rank": [
        filter_afterwards,
        lambda v, V, lists, seen, count: top(set(lists.flat) - set(seen), v, V, count),
    ],
    "rates_by_group": [
        by_products,
        with_errors(lambda tn, fp, fn, tp: [(tp, tp + fn), (fp, fp + tn)]),
    ],
    "thresholds_for_tpr": [per_group(by_count), per_group(highest(np.greater_equal))],
}
WRONG = {
    "two_tower_predict": [
        ("every user against every film", joined(lambda A, B: A.dot(B.T))),
        ("sum of its own", joined(lambda A, B: (A * B).sum())),
        ("output layer is linear", joined(lambda A, B: dots(A.clip(0), B.clip(0)))),
        ("need ReLU", joined(dots, hidden=lambda z: z)),
    ],
    "nearest_items": [
        (
            "identical films too",
            lambda V, i, n: [
                j for j in np.linalg.norm(V - V[i], axis=1).argsort() if any(V[j] != V[i])
            ][:n],
        ),
        ("film itself is in", lambda V, i, n: others_by(distances(V, i), None, n)),
        ("whichever film", lambda V, i, n: others_by(distances(V, i), None, n + 1)[1:]),
        ("farthest", lambda V, i, n: others_by(-distances(V, i), i, n)),
        ("dot product", lambda V, i, n: others_by(-V.dot(V[i]), i, n)),
        ("are the distances", lambda V, i, n: sorted(distances(V, i))[1 : n + 1]),
        ("Square each", lambda V, i, n: others_by((V - V[i]).sum(axis=1) ** 2, i, n)),
    ],
    "retrieve_and_rank": [
        (
            "Rank first",
            lambda u, V, lists, seen, n: sorted(
                np.setdiff1d(lists, seen)[:n], key=lambda f: -V[f] @ u
            ),
        ),
        ("has seen", lambda v, V, lists, seen, n: top(set(lists.flat), v, V, n)),
        (
            "twice",
            lambda v, V, lists, seen, n: top([f for f in lists.flat if f not in seen], v, V, n),
        ),
        ("lowest", lambda v, V, lists, seen, n: filter_afterwards(-v, V, lists, seen, n)),
        ("places", lambda v, V, lists, seen, n: (V[np.setdiff1d(lists, seen)] @ -v).argsort()[:n]),
        (
            "whole catalog",
            lambda v, V, lists, seen, n: top(set(range(len(V))) - set(seen), v, V, n),
        ),
        ("every candidate", lambda v, V, lists, seen, n: top({*lists.flat} - {*seen}, v, V, None)),
    ],
    "rates_by_group": [
        ("whole group", with_errors(lambda *c: [(c[3], sum(c)), (c[1], sum(c))])),
        ("precision", with_errors(lambda tn, fp, fn, tp: [(tp, tp + fp), (fp, fp + tn)])),
        ("counts misses", with_errors(lambda tn, fp, fn, tp: [(tp, tp + fn), (fn, tp + fn)])),
        (
            "not of y",
            by_counts(
                lambda tn, fp, fn, tp: [(tp + fn, tn + fp + fn + tp), (tp, tp + fn), (fp, fp + tn)]
            ),
        ),
        ("mean of nothing", plain_means),
    ],
    "thresholds_for_tpr": [
        ("everyone in the group", per_group(by_count, everyone=True)),
        ("lowest scores", per_group(lambda scores, target: scores.min())),
        ("between two scores", per_group(lambda s, target: np.percentile(s, 100 - 100 * target))),
        ("equals the target", per_group(highest(np.greater))),
    ],
}
