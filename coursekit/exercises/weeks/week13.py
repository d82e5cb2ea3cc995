"""Decision trees, forests and boosting."""

from collections.abc import Iterator
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import drawn_without
from coursekit.inspection import Function
from coursekit.models import ensemble, tree
from coursekit.models.tree import binary_entropy, information_gain
from coursekit.models.types import Array


def _fractions(rng: np.random.Generator) -> Iterator[Case]:
    yield from [(0.5,), (0.25,), (rng.uniform(0.05, 0.95, 5).round(2),), (0.0,), (1.0,)]
    yield (np.array([0, 0.1, 1]),)
    yield from [(np.array([[0.5, 1e-4, 0], [1, 0.9999, 0.5]]),), (np.array([0.0, 1.0]),)]


def _splits(rng: np.random.Generator) -> Iterator[Case]:
    y = np.array([1, 1, 1, 1, 0, 0, 0, 0])
    yield y, np.arange(8) < 2
    yield y, y == 1
    for m in (11, 40):
        x = rng.normal(size=m)
        yield (x + rng.normal(size=m) > 0.3).astype(int), x < -0.2
    yield y, np.full(8, True)
    yield y, np.full(8, False)
    yield y, np.arange(8) % 2 == 0
    yield np.ones(3, int), np.arange(3) < 1


def _gain_with(after: Function) -> Function:
    """A gain in which after(H on the left, H on the right, y, left) is what is subtracted."""

    def gain(y: Array, left: Array) -> float:
        if left.all() or not left.any():
            return 0.0
        sides = (binary_entropy(y[side].mean()) for side in (left, ~left))
        return binary_entropy(y.mean()) - after(*sides, y, left)

    return gain


def _columns(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, 2, 4, 8]), np.array([0, 0, 1, 1])
    yield np.array([5.0, 1, 9, 3, 3, 7]), np.array([1, 1, 0, 1, 1, 1])
    yield np.array([2.0, 6]), np.array([1, 0])
    for m in (15, 40, 60):
        x = rng.normal(size=m).round(1)
        yield x, (x + rng.normal(size=m) > 0).astype(int)
    yield np.array([1.0, 1, 3, 3]), np.array([0, 1, 0, 1])
    for y in ([1, 1, 0, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 1, 1]):  # two peaks, each best once
        yield np.arange(8) / -1000, np.array(y)
    yield np.array([2.0, 0, 1]), np.array([1, 0, 0])
    yield np.array([6300.0, 2700, 3000]), np.ones(3, int)


def _cutting(order: Function) -> list[Function]:
    """The best midpoint of neighbors in order(x), with a tie going to the first or the last."""

    def cut(x: Array, y: Array, step: int) -> float:
        midpoints = (order(x)[:-1] + order(x)[1:]) / 2
        return max(midpoints[::step], key=lambda t: information_gain(y, x <= t))

    return [partial(cut, step=step) for step in (1, -1)]


def _threshold_objection(t: float, x: Array, y: Array) -> str | None:
    values = np.unique(x)
    if np.isclose(t, values).any():
        return (
            "That is one of the values of x. Cut halfway between two different neighbors, and "
            "return the threshold itself, not its gain or its position."
        )
    if not np.isclose(t, (values[:-1] + values[1:]) / 2).any():
        return (
            "That is not halfway between two neighbors a and b in `np.unique(x)`, which is "
            "`(a + b) / 2`. Return the threshold itself, not its gain or its position."
        )
    best = tree.split_threshold(x, y)
    own, highest = information_gain(y, x <= t), information_gain(y, x <= best)
    if own < highest - 1e-9:
        return f"Your threshold gains {own:.3f} bits, but {best:g} gains more: {highest:.3f}."
    return None


def _training_sets(rng: np.random.Generator) -> Iterator[Case]:
    X, y = np.arange(1.0, 7)[:, None], np.array([0, 0, 0, 1, 1, 0])
    yield from [(X, y, depth) for depth in (0, 1, 2)]
    for m, n, depth in ((12, 2, 2), (30, 3, 3), (60, 4, 2), (20, 2, 10)):
        table = rng.normal(size=(m, n)).round(1)
        labels = (table.sum(axis=1) + rng.normal(size=m) > 0).astype(int)
        yield table * [1, 1000, 1, 0.01][:n], labels, depth
    yield X, np.ones(6, int), 3
    yield X[:1], y[:1], 3
    yield np.array([[2.0], [2], [2], [5]]), np.array([0, 1, 0, 1]), 3  # twins that disagree
    yield np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0]), 2  # no gain


def _tree_objection(node: Any, X: Array, y: Array, depth: int, place: str = "root") -> str | None:
    """Of several questions with the highest gain, a node may ask any."""
    best_j, best_t, highest = tree.best_split(X, y, "entropy")
    at, best = f"At `{place}` in your tree,", f"`X[:, {best_j}] <= {best_t:g}`"
    match node:
        case Real() if depth > 0 and highest > 1e-9:
            return f"{at} there is a leaf, but {best} still has a gain."
        case Real() if not np.isclose(float(node), y.mean()):
            return f"{at} the leaf should be the mean of its rows' y, {y.mean():.4g}."
        case Real():
            return None
        case (_, _, _, _) if depth == 0 or highest <= 0:
            return f"{at} there should be a leaf: the depth is used up, or no question has a gain."
        case (Integral() as j, Real() as t, yes, no) if j in range(X.shape[1]):
            values, left = np.unique(X[:, j]), X[:, j] <= t
            is_halfway = np.isclose(float(t), (values[:-1] + values[1:]) / 2).any()
            if not is_halfway or information_gain(y, left) < highest - 1e-9:
                return f"{at} you ask `X[:, {j}] <= {float(t):g}`, but {best} is best."
            return _tree_objection(
                yes, X[left], y[left], depth - 1, f"{place} → yes"
            ) or _tree_objection(no, X[~left], y[~left], depth - 1, f"{place} → no")
    return f"{at} there is neither a number nor a question `(j, t, yes, no)`."


def _growing_with(
    leaf: Function = np.mean, step: int = 1, last: int = 0, order: int = 1, least: float = 0
) -> Function:
    def grow(X: Array, y: Array, depth: int) -> object:
        j, t, gain = tree.best_split(X, y, "entropy")
        if depth <= last or y.min() == y.max() or gain <= least:
            return leaf(y)
        sides = (X[:, j] <= t, X[:, j] > t)[::order]
        return j, t, *(grow(X[side], y[side], depth - step) for side in sides)

    return grow


def _trees_and_rows(rng: np.random.Generator) -> Iterator[Case]:
    root = (0, 3.5, 0.2, (1, 10.0, 0.9, 0.4))
    yield root, np.array([[1.0, 12], [5, 12], [5, 7]])
    yield root, np.array([[3.5, 12], [4, 10]])  # on the thresholds
    for m, n in ((30, 3), (60, 4)):
        X = rng.normal(size=(m, n)).round(2)
        yield tree.grow_tree(X, rng.integers(2, size=m), 6), rng.normal(size=(m // 3, n))
    yield 0.25, np.zeros((3, 2))


def _following_with(goes_left: Function) -> Function:
    def leaf(node: Any, x: Array) -> float:
        if not isinstance(node, tuple):
            return node
        j, t, yes, no = node
        return leaf(yes if goes_left(x[j], t) else no, x)

    return lambda root, X: np.array([leaf(root, x) for x in X])


def _bags(rng: np.random.Generator) -> Iterator[Case]:
    samples = np.array([[0, 0, 1, 2], [1, 1, 3, 3], [0, 1, 3, 3]])
    yield np.array([[1, 0, 0, 0], [1, 0, 1, 0], [1, 0, 1, 0]]), samples, np.array([1, 0, 0, 0])
    yield np.array([[0, 1], [0, 0]]), np.zeros((2, 2), int), np.array([0, 1])  # a tie
    for trees, m in ((1, 30), (4, 25), (15, 40), (51, 60)):
        votes = rng.integers(2, size=(trees, m))
        yield votes, rng.integers(m, size=(trees, m)), rng.integers(2, size=m)


def _bag_error_with(
    may_vote: Function = np.logical_not, wins: Function = np.greater_equal, skips: bool = True
) -> Function:
    def error(votes: Array, samples: Array, y: Array) -> float:
        voters = may_vote(np.array([np.isin(np.arange(len(y)), rows) for rows in samples]))
        count = voters.sum(axis=0)
        wrong = (wins(2 * (votes * voters).sum(axis=0), count) != y)[count > 0]
        return wrong.mean() if skips else wrong.sum() / len(y)

    return error


def _categories(rng: np.random.Generator) -> Iterator[Case]:
    islands = np.array(["Biscoe", "Dream", "Torgersen"])
    yield islands[[1, 0, 1, 2]], islands
    yield islands[[0, 2, 2, 1, 0]], islands[::-1].copy()
    yield islands[[1, 1]], islands
    yield np.array(["Dream", "Anvers", "Biscoe", "Dream"]), islands
    yield np.array(["Dream"]), np.array(["Dream Island", "Dream"])
    yield rng.integers(5, size=9), np.arange(5)


def _sizes(rng: np.random.Generator) -> Iterator[Case]:
    for m, trees in ((5, 3), (3, 200), (1000, 4), (1, 2)):
        yield m, trees, np.random.default_rng(rng.integers(1000))


def _sample_objection(rows: Array, m: int, trees: int, rng: np.random.Generator) -> str | None:
    if not np.isin(rows, np.arange(m)).all():
        return f"Row numbers are whole numbers from 0 to m − 1, which here is {m - 1}."
    if m * trees < 100:
        return None
    distinct = np.mean([len(np.unique(sample)) for sample in rows]) / m
    if distinct == 1:
        return "No row is ever drawn twice, so you only shuffled them. Draw with replacement."
    if np.all(rows == rows[0]):
        return "Every tree gets the same sample. Draw a new one for each, all from `rng`."
    if trees > 100 and len(np.unique(rows)) < m:
        return "Some row is never drawn. `rng.integers(m)` already stops at m − 1."
    if abs(distinct - (1 - (1 - 1 / m) ** m)) > 0.06:
        return "The rows are not equally likely. Give each the same chance at every draw."
    return None


def _votes(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[1, 0, 0, 1], [1, 1, 0, 0], [1, 0, 0, 1]]),)
    yield (np.array([[1, 0, 1], [0, 0, 1]]),)
    for shape in ((1, 4), (7, 7), (10, 25), (3, 1)):
        yield (rng.integers(2, size=shape),)
    yield ((np.arange(101)[:, None] < [0, 50, 51, 101]).astype(int),)  # the narrowest majorities


def _random_round(rng: np.random.Generator, m: int, n: int, decimals: int) -> Case:
    return tuple(rng.normal(size=size).round(decimals) for size in ((m, n), m, m, (5, n), 5))


def _has_a_tie(X: Array, y: Array, h: Array, X_new: Array, h_new: Array, depth: int = 2) -> bool:
    """Whether a node of the tree has two best questions, or a new example is on its threshold."""
    if depth == 0 or np.ptp(y - h) == 0:
        return False
    j, t, highest = tree.best_split(X, y - h, "variance")
    order = np.argsort(X.T, axis=1)
    between_values = np.diff(np.sort(X.T, axis=1), axis=1) > 0
    gains = tree.cut_gains((y - h)[order], "variance")[between_values]
    if np.isclose(gains, highest).sum() != 1 or np.isclose(X_new[:, j], t).any():
        return True
    sides = (X[:, j] <= t, X[:, j] > t)
    return any(_has_a_tie(X[s], y[s], h[s], X_new, h_new, depth - 1) for s in sides)


def _rounds(rng: np.random.Generator) -> Iterator[Case]:
    X = np.array([[1.0], [2], [3], [4]])
    yield X, np.array([2.0, 4, 8, 10]), np.full(4, 6.0), X[[0, 3]], np.full(2, 6.0), 0.5
    for m, n, alpha in ((20, 1, 0.1), (40, 3, 1.0), (30, 2, 0.3)):
        X, y, h, X_new, h_new = drawn_without(_has_a_tie, _random_round, rng, m, n, 2)
        yield X, y, h, X_new, h_new, alpha
    yield X, y, y.copy(), X_new[:1], h_new[:1], 1  # nothing is left to fit
    yield *drawn_without(_has_a_tie, _random_round, rng, 30, 2, 0), 0.01


def _step_with(
    target: Function = np.subtract, update: Function = lambda h, a, c: h + a * c, depth: int = 2
) -> Function:
    def step(X: Array, y: Array, h: Array, X_new: Array, h_new: Array, alpha: float) -> Case:
        root = tree.grow(X, target(y, h), depth, "variance")
        own, new = tree.predict(root, X), tree.predict(root, X_new)
        return update(h, alpha, own), update(h_new, alpha, new)

    return step


EXERCISES = (
    Exercise(
        "binary_entropy",
        binary_entropy,
        _fractions,
        hints=(
            "Call 1 − p `q`. There are two terms, and each needs protecting from log(0).",
            "One term is `-p * np.log2(np.where(p > 0, p, 1))`. The other is the same with `q`.",
        ),
        mistakes=(
            Mistake(
                "That is the natural logarithm. Bits need `np.log2`.",
                lambda p: binary_entropy(p) * np.log(2),
            ),
            Mistake(
                "The sign is flipped: the log of a fraction is negative, and entropy is not.",
                lambda p: -binary_entropy(p),
            ),
            Mistake(
                "The term for the other class, with 1 − p, is missing.",
                lambda p: -p * np.log2(np.where(p > 0, p, 1)),
            ),
            Mistake(
                "The formula is right, but a pure group makes it take the log of zero. "
                "Swap that 0 for a 1 inside the log, with `np.where`.",
                lambda p: -p * np.log2(p) - (1 - p) * np.log2(1 - p),
            ),
            Mistake(
                "The first term is safe, but at p = 1 the second takes the log of zero. "
                "Protect 1 − p with `np.where` too.",
                lambda p: -p * np.log2(np.where(p > 0, p, 1)) - (1 - p) * np.log2(1 - p),
            ),
        ),
    ),
    Exercise(
        "information_gain",
        information_gain,
        _splits,
        hints=(
            "Return 0 at once if `left.all()` or `not left.any()`. Otherwise w is `left.mean()`.",
            "The three fractions are `y.mean()`, `y[left].mean()` and `y[~left].mean()`.",
        ),
        mistakes=(
            Mistake(
                "The branches count equally. Weight each by its share of the examples.",
                _gain_with(lambda a, b, y, left: (a + b) / 2),
                _gain_with(lambda a, b, y, left: a + b),
            ),
            Mistake(
                "You weighted by the sizes of the classes. Use the sizes of the branches.",
                _gain_with(lambda a, b, y, left: y.mean() * a + (1 - y.mean()) * b),
                _gain_with(lambda a, b, y, left: y[left].mean() * a + y[~left].mean() * b),
            ),
            Mistake(
                "The weights are swapped: `left.mean()` belongs to the left branch.",
                _gain_with(lambda a, b, y, left: (~left).mean() * a + left.mean() * b),
            ),
            Mistake(
                "The right branch's entropy is added. Both are subtracted, so put parentheses "
                "around their sum.",
                _gain_with(lambda a, b, y, left: left.mean() * a - (~left).mean() * b),
            ),
            Mistake(
                "That is the entropy that remains. Subtract it from the entropy before the split.",
                lambda y, left: binary_entropy(y.mean()) - information_gain(y, left),
                _gain_with(lambda a, b, y, left: information_gain(y, left)),
            ),
            Mistake(
                "An empty branch has no mean. If everyone goes the same way, return 0 at once.",
                lambda y, left: information_gain(y, left) if 0 < left.mean() < 1 else np.nan,
            ),
        ),
    ),
    Exercise(
        "split_threshold",
        tree.split_threshold,
        _columns,
        hints=(
            "With `values = np.unique(x)`, the midpoints are `(values[:-1] + values[1:]) / 2`.",
            "List `information_gain(y, x <= t)` for each midpoint t. `np.argmax` finds the best.",
        ),
        objection=_threshold_objection,
        mistakes=(
            Mistake(
                "Your midpoints lie between values that are neighbors in `x`, and `x` is not "
                "sorted. Take them from `np.unique(x)`, which is.",
                *_cutting(np.asarray),
            ),
            Mistake(
                "A value that occurs twice is its own midpoint. `np.unique` drops the repeats.",
                *_cutting(np.sort),
            ),
        ),
    ),
    Exercise(
        "grow_tree",
        tree.grow_tree,
        _training_sets,
        hints=(
            "Call `tree.best_split`, and deal with the leaves before anything else: "
            "`if depth == 0 or gain <= 0`, return `y.mean()`.",
            "With `left = X[:, j] <= t`, the tree for yes is `grow_tree(X[left], y[left], "
            "depth - 1)`. The tree for no is the same with `~left`. Return `j, t, yes, no`.",
        ),
        objection=_tree_objection,
        any_form=True,
        mistakes=(
            Mistake(
                "The depth never runs out. This node has used up one question, so give each "
                "branch `depth - 1`.",
                _growing_with(step=0),
            ),
            Mistake(
                "The depth is off by one. Depth 0 is a leaf, and depth 1 asks one question.",
                _growing_with(last=1),
                _growing_with(last=-1),
            ),
            Mistake(
                "The branches are swapped. The tree for yes, where `X[:, j] <= t`, comes first.",
                _growing_with(order=-1),
            ),
            Mistake(
                "Your leaves hold a class. Give the fraction of 1s, `y.mean()`.",
                _growing_with(leaf=lambda y: float(y.mean() >= 0.5)),
                _growing_with(leaf=lambda y: float(y.mean() > 0.5)),
            ),
            Mistake(
                "A question that gains nothing is still asked. Make a leaf if `gain <= 0`.",
                _growing_with(least=-1),
            ),
        ),
    ),
    Exercise(
        "tree_predictions",
        tree.tree_predictions,
        _trees_and_rows,
        hints=(
            "Write `for x in X`, and start each row with `node = root`. Collect the leaves in a "
            "list, and finish with `np.array`.",
            "Inside `while not np.isscalar(node)`, write `j, t, yes, no = node`. Then `node` "
            "becomes `yes` if `x[j] <= t`, and otherwise `no`.",
        ),
        mistakes=(
            Mistake(
                "The branches are swapped. Go to `yes` when `x[j] <= t`.",
                _following_with(np.greater),
            ),
            Mistake(
                "A value equal to the threshold goes to `yes`: use `<=`.",
                _following_with(np.less),
            ),
        ),
    ),
    Exercise(
        "one_hot_columns",
        tree.one_hot_columns,
        _categories,
        hints=(
            "The column for one category is `values == category`.",
            "`values[:, None] == categories` makes them all. `.astype(float)` gives 0s and 1s.",
        ),
        mistakes=(
            Mistake(
                "You took the columns from the values at hand. Use `categories`, in its order, "
                "so that new examples get the same columns as the training set did.",
                lambda values, categories: values[:, None] == np.unique(values),
                lambda values, categories: values[:, None] == np.unique(categories),
            ),
        ),
    ),
    Exercise(
        "bootstrap_rows",
        ensemble.bootstrap_rows,
        _sizes,
        hints=(
            "Independent draws are draws with replacement: nothing stops a number from recurring.",
            "One call of `rng.integers` does it, with `size=(trees, m)`.",
        ),
        objection=_sample_objection,
    ),
    Exercise(
        "majority_vote",
        ensemble.majority_vote,
        _votes,
        hints=(
            "The mean of a column of 0s and 1s is the share of its trees that say 1.",
            "Compare `votes.mean(axis=0)` with 0.5.",
        ),
        mistakes=(
            Mistake(
                "You pooled each tree's votes. Pool each example's: the other axis.",
                lambda votes: votes.mean(axis=1) >= 0.5,
            ),
            Mistake(
                "A tie goes to 1 here: use `>=`.",
                lambda votes: votes.mean(axis=0) > 0.5,
            ),
            Mistake(
                "`//` rounds down, so with an odd number of trees less than half is enough.",
                lambda votes: votes.sum(axis=0) >= len(votes) // 2,
            ),
            Mistake(
                "That is the share of the votes. Turn it into a decision, 0 or 1.",
                lambda votes: votes.mean(axis=0),
            ),
        ),
    ),
    Exercise(
        "out_of_bag_error",
        ensemble.out_of_bag_error,
        _bags,
        hints=(
            "For example `i`, list `votes[b, i]` for each tree `b` with `i not in samples[b]`.",
            "If that list is empty, skip the example. Otherwise the vote is 1 if the list's mean "
            "is at least 0.5. Return the number of wrong votes divided by the number of votes.",
        ),
        mistakes=(
            Mistake(
                "Every tree votes, so that is the training error. Use only the trees that never "
                "saw the example.",
                _bag_error_with(may_vote=np.ones_like),
            ),
            Mistake(
                "That is the fraction that is right. Return the fraction that is wrong.",
                lambda votes, samples, y: 1 - ensemble.out_of_bag_error(votes, samples, y),
            ),
            Mistake("A tie goes to 1 here: use `>=`.", _bag_error_with(wins=np.greater)),
            Mistake(
                "You divided by m. Divide by the number of examples that were not skipped.",
                _bag_error_with(skips=False),
            ),
        ),
    ),
    Exercise(
        "boosting_step",
        ensemble.boosting_step,
        _rounds,
        hints=(
            "Grow one tree, on X, with the residuals `y - h` as its targets.",
            "Add `alpha * tree.predict(that_tree, X)` to h, and likewise for X_new and h_new.",
        ),
        mistakes=(
            Mistake(
                "Your tree is fitted to y. Fit it to what is still missing, y − h.",
                _step_with(target=lambda y, h: y),
            ),
            Mistake(
                "The step goes the wrong way. Fit y − h, and add the correction.",
                _step_with(target=lambda y, h: h - y),
            ),
            Mistake(
                "α is missing: take only that fraction of the correction.",
                _step_with(update=lambda h, a, c: h + c),
            ),
            Mistake(
                "That is only the correction. Add it to the predictions so far.",
                _step_with(update=lambda h, a, c: a * c),
            ),
            Mistake(
                "The tree must have `depth=2`.",
                *(_step_with(depth=depth) for depth in (1, 3, tree.DEEPEST)),
            ),
        ),
    ),
)
