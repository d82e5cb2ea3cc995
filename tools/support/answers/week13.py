import numpy as np
from scipy.special import entr
from sklearn.tree import DecisionTreeRegressor

from coursekit.models import tree


def entropy(p):
    return (entr(p) + entr(1 - p)) / np.log(2)


def clipped_entropy(p):
    return sum(-q * np.log2(np.maximum(q, 1e-300)) for q in (p, 1 - p))


def remaining(y, left):
    return sum(side.mean() * entropy(y[side].mean()) for side in (left, ~left) if side.any())


def gain(y, left):
    return entropy(y.mean()) - remaining(y, left)


def weighted(weights):
    def answer(y, left):
        if len(set(left)) == 1:
            return 0
        sides = [entropy(np.mean(y[left])), entropy(np.mean(y[~left]))]
        return entropy(np.mean(y)) - np.dot(weights(y, left), sides)

    return answer


def without_parentheses(y, left):
    w = left.mean()
    if w in (0, 1):
        return 0
    return entropy(y.mean()) - w * entropy(y[left].mean()) + (1 - w) * entropy(y[~left].mean())


def midpoints(x):
    values = sorted(set(x))
    return [(a + b) / 2 for a, b in zip(values, values[1:], strict=False)]


def step(target=lambda y, h: y - h, keep=1, rate=lambda a: a, depth=2):
    def answer(X, y, h, X_new, h_new, alpha):
        root = tree.grow(X, target(y, h), depth, "variance")
        pairs = ((h, X), (h_new, X_new))
        return [keep * old + rate(alpha) * tree.predict(root, rows) for old, rows in pairs]

    return answer


def grower(leaf=np.mean, used=1, floor=0, swap=False, helps=lambda gain: gain > 0):
    def answer(X, y, depth):
        j, t, gain = tree.best_split(X, y, "entropy")
        if depth == floor or len(set(y)) == 1 or not helps(gain):
            return leaf(y)
        no = (X[:, j] > t) != swap
        return [j, t, answer(X[~no], y[~no], depth - used), answer(X[no], y[no], depth - used)]

    return answer


def grow_without_asking_if_pure(X, y, depth):
    j, t, gain = tree.best_split(X, y, "entropy")
    if depth > 0 and gain > 0:
        sides = [np.flatnonzero(X[:, j] <= t), np.flatnonzero(X[:, j] > t)]
        return j, t, *[grow_without_asking_if_pure(X[s], y[s], depth - 1) for s in sides]
    return sum(y) / len(y)


def grow_with_the_last_best(X, y, depth):
    questions = [(gain(y, x <= t), j, t) for j, x in enumerate(X.T) for t in midpoints(x)]
    highest, j, t = max(questions, default=(0, 0, 0))
    if depth == 0 or highest < 1e-12:
        return y.mean()
    sides = (X[:, j] <= t, X[:, j] > t)
    return j, t, *(grow_with_the_last_best(X[s], y[s], depth - 1) for s in sides)


def step_by_sklearn(seed):
    def answer(X, y, h, X_new, h_new, alpha):
        model = DecisionTreeRegressor(max_depth=2, random_state=seed).fit(X, y - h)
        return h + alpha * model.predict(X), h_new + alpha * model.predict(X_new)

    return answer


def follower(goes_left=lambda value, t: value <= t):
    def leaf(node, x):
        if np.isscalar(node):
            return node
        return leaf(node[2] if goes_left(x[node[0]], node[1]) else node[3], x)

    return lambda root, X: [leaf(root, x) for x in X]


def follow_all_rows(root, X):
    if np.isscalar(root):
        return np.full(len(X), root)
    j, t, yes, no = root
    return np.where(X[:, j] <= t, follow_all_rows(yes, X), follow_all_rows(no, X))


def bag_error(everyone=False, tie=1, over_m=False):
    def answer(votes, samples, y):
        wrong = counted = 0
        for i in range(len(y)):
            said = [votes[b, i] for b in range(len(votes)) if everyone or i not in samples[b]]
            if said:
                counted += 1
                wrong += (tie if np.mean(said) == 0.5 else round(np.mean(said))) != y[i]
        return wrong / (len(y) if over_m else counted)

    return answer


def masked_bag_error(votes, samples, y):
    unseen = np.ones(votes.shape, bool)
    np.put_along_axis(unseen, samples, False, axis=1)
    lead = np.where(unseen, 2 * votes - 1, 0).sum(axis=0)
    return np.mean(((lead >= 0) != y)[unseen.any(axis=0)])


RIGHT = {
    "tree_predictions": [follower(), follow_all_rows],
    "out_of_bag_error": [bag_error(), masked_bag_error],
    "binary_entropy": [entropy, clipped_entropy],
    "information_gain": [gain, weighted(lambda y, left: [left.mean(), 1 - left.mean()])],
    "split_threshold": [
        lambda x, y: max(midpoints(x), key=lambda t: gain(y, x <= t)),
        lambda x, y: min(midpoints(x)[::-1], key=lambda t: remaining(y, x > t)),
    ],
    "grow_tree": [grower(), grow_without_asking_if_pure, grow_with_the_last_best],
    "one_hot_columns": [
        lambda v, c: [[int(a == b) for b in c] for a in v],
        lambda v, c: np.column_stack([v == one for one in c]),
    ],
    "bootstrap_rows": [
        lambda m, trees, rng: [rng.choice(m, m) for _ in range(trees)],
        lambda m, trees, rng: np.floor(rng.random((trees, m)) * m),
    ],
    "majority_vote": [
        lambda v: 2 * v.sum(axis=0) >= len(v),
        lambda v: [int(list(c).count(1) >= list(c).count(0)) for c in v.T],
    ],
    "boosting_step": [
        step(),
        step(target=lambda y, h: h - y, rate=lambda a: -a),
        *map(step_by_sklearn, (0, 1, 2)),
    ],
}
WRONG = {
    "tree_predictions": [
        ("swapped", follower(lambda value, t: value > t)),
        ("equal to the threshold", follower(lambda value, t: value < t)),
    ],
    "out_of_bag_error": [
        ("training error", bag_error(everyone=True)),
        ("that is right", lambda *given: 1 - masked_bag_error(*given)),
        ("tie", bag_error(tie=0)),
        ("divided by m", bag_error(over_m=True)),
    ],
    "binary_entropy": [
        ("Protect 1 − p", lambda p: -p * np.log2(p + (p == 0)) - (1 - p) * np.log2(1 - p)),
        ("natural logarithm", lambda p: entr(p) + entr(1 - p)),
        ("sign", lambda p: -entropy(p)),
        ("other class", lambda p: entr(p) / np.log(2)),
        ("log of zero", lambda p: -(p * np.log2(p) + (1 - p) * np.log2(1 - p))),
    ],
    "information_gain": [
        (
            "An empty branch",
            lambda y, left: gain(y, left) + 0 * (y[left].mean() + y[~left].mean()),
        ),
        ("count equally", weighted(lambda y, left: [0.5, 0.5])),
        ("sizes of the classes", weighted(lambda y, left: [y.mean(), 1 - y.mean()])),
        ("swapped", weighted(lambda y, left: [1 - left.mean(), left.mean()])),
        ("remains", remaining),
        ("parentheses", without_parentheses),
    ],
    "split_threshold": [
        ("one of the values", lambda x, y: max(x, key=lambda t: gain(y, x <= t))),
        ("not sorted", lambda x, y: max((x[1:] + x[:-1]) / 2, key=lambda t: gain(y, x <= t))),
        (
            "occurs twice",
            lambda x, y: max(
                np.convolve(sorted(x), [0.5, 0.5], "valid"), key=lambda t: gain(y, x <= t)
            ),
        ),
        ("not halfway", lambda x, y: x.mean()),
        ("gains more", lambda x, y: min(midpoints(x), key=lambda t: gain(y, x <= t))),
    ],
    "grow_tree": [
        ("still has a gain", lambda X, y, depth: y.mean()),
        ("should be the mean", grower(leaf=np.sum)),
        ("is best", lambda X, y, depth: (0, 1.5, 0.0, 0.4) if depth else y.mean()),
        ("neither a number", lambda X, y, depth: {"leaf": y.mean()}),
        ("never runs out", grower(used=0)),
        ("off by one", grower(floor=-1)),
        ("swapped", grower(swap=True)),
        ("hold a class", grower(leaf=lambda y: round(y.mean()))),
        ("gains nothing", grower(helps=np.isfinite)),
    ],
    "one_hot_columns": [
        ("values at hand", lambda v, c: np.column_stack([v == one for one in sorted(set(v))])),
        ("swapped", lambda v, c: np.array([v == one for one in c])),
    ],
    "bootstrap_rows": [
        ("only shuffled", lambda m, trees, rng: [rng.permutation(m) for _ in range(trees)]),
        ("same sample", lambda m, trees, rng: [np.arange(m) // 2] * trees),
        ("never drawn", lambda m, trees, rng: rng.integers(max(m - 1, 1), size=(trees, m))),
        ("from 0 to", lambda m, trees, rng: rng.integers(m + 1, size=(trees, m))),
        ("equally likely", lambda m, trees, rng: rng.binomial(m - 1, 0.5, (trees, m))),
        ("passed in", lambda m, trees, rng: np.random.default_rng(0).choice(m, (trees, m))),
    ],
    "majority_vote": [
        ("rounds down", lambda v: sum(v) >= v.shape[0] // 2),
        ("other axis", lambda v: 2 * v.sum(axis=1) >= v.shape[1]),
        ("tie", lambda v: np.round(v.mean(axis=0))),
        ("share", lambda v: v.sum(axis=0) / len(v)),
    ],
    "boosting_step": [
        ("fitted to y", step(target=lambda y, h: y)),
        ("wrong way", step(rate=lambda a: -a)),
        ("α is missing", step(rate=lambda a: 1)),
        ("only the correction", step(keep=0)),
        ("depth=2", step(depth=50)),
    ],
}
