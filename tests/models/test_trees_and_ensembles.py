"""Trees, forests and boosting, against scikit-learn and against their own definitions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import entropy
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from coursekit.errors import CourseError
from coursekit.models import ensemble, tree

seeds = st.integers(0, 10_000)
criteria = st.sampled_from(["entropy", "variance"])


def variance_reduction(y, left):
    return y.var() - sum(side.mean() * y[side].var() for side in (left, ~left) if side.any())


GAINS = {"entropy": tree.information_gain, "variance": variance_reduction}


def examples(seed, criterion, m=200):
    """Features that survive scikit-learn's conversion to 32 bits."""
    rng = np.random.default_rng(seed)
    X = rng.integers(-2000, 2000, size=(m, 4)) / 1024
    y = X[:, 0] * X[:, 1] + X[:, 2] + rng.normal(size=m) / 2
    return X, (y > 0).astype(int) if criterion == "entropy" else y


@given(st.floats(0, 1))
def test_entropy_matches_scipy(p):
    assert tree.binary_entropy(p) == approx(entropy([p, 1 - p], base=2))


@given(seeds, criteria)
def test_the_quick_search_finds_what_trying_everything_finds(seed, criterion):
    X, y = examples(seed, criterion, m=25)
    X = X.round(1)
    j, t, gain = tree.best_split(X, y, criterion)
    best = max(GAINS[criterion](y, x <= value) for x in X.T for value in x)
    assert gain == approx(best) == GAINS[criterion](y, X[:, j] <= t)


@given(seeds, criteria)
def test_the_splits_are_scikit_learns_wherever_there_is_no_tie(seed, criterion):
    X, y = examples(seed, criterion)
    rules = {"max_depth": 5, "min_samples_split": 15, "random_state": 0}
    classifier = DecisionTreeClassifier(criterion="entropy", **rules)
    theirs = (classifier if criterion == "entropy" else DecisionTreeRegressor(**rules)).fit(X, y)
    nodes = theirs.tree_

    def matches(node, i, X, y):
        assert node.size == nodes.n_node_samples[i]
        assert bool(node.children) == (nodes.children_left[i] >= 0)
        if not node.children:
            assert node.value == approx(nodes.value[i].flat[-1])
            return 0
        left = X[:, node.feature] <= node.threshold
        if (node.feature, node.threshold) != (nodes.feature[i], nodes.threshold[i]):
            other = X[:, nodes.feature[i]] <= nodes.threshold[i]
            assert GAINS[criterion](y, left) == approx(GAINS[criterion](y, other), rel=1e-8)
            return 0
        below = zip(
            node.children,
            (nodes.children_left[i], nodes.children_right[i]),
            (left, ~left),
            strict=True,
        )
        return 1 + sum(matches(child, k, X[side], y[side]) for child, k, side in below)

    assert matches(tree.grow(X, y, 5, criterion, min_examples=15), 0, X, y) >= 3


@given(seeds, criteria, st.integers(0, 6), st.integers(2, 40))
def test_pruning_is_the_same_as_stopping(seed, criterion, depth, few):
    X, y = examples(seed, criterion, m=60)
    cut = tree.pruned(tree.grow(X, y, criterion=criterion), depth, few)
    assert cut == tree.grow(X, y, depth, criterion, few)


@given(seeds)
def test_only_the_order_of_a_feature_matters(seed):
    X, y = examples(seed, "variance", m=60)
    own, bent = (tree.predict(tree.grow(Z, y, 4, "variance"), Z) for Z in (X, np.exp(X)))
    assert own == approx(bent)


def test_a_split_with_no_gain_is_taken_unless_a_gain_is_demanded():
    X, xor = np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0, 1, 1, 0])
    assert tree.predict(tree.grow(X, xor), X).tolist() == xor.tolist()
    assert tree.grow(X, xor, min_gain=0.01) == tree.Node(0.5, 4)


def test_awkward_tables_still_give_trees():
    y = np.array([0, 1])
    assert tree.grow(np.ones((2, 3)), y) == tree.Node(0.5, 2)
    assert tree.grow(np.ones((1, 3)), y[1:], min_examples=0) == tree.Node(1, 1)
    close = np.array([[np.nextafter(1, 0)], [1]])
    assert tree.predict(tree.grow(close, y), close).tolist() == [0, 1]
    alternating = tree.grow(np.arange(1500)[:, None], np.arange(1500) % 2)
    assert len(tree.leaves(alternating)) == tree.DEEPEST + 1


@given(seeds)
def test_a_forest_stays_within_the_range_that_it_saw(seed):
    X, y = examples(seed, "variance", m=30)
    forest = ensemble.grow_forest(X, y, 3, "variance", features=2, seed=seed)
    h = ensemble.predict_forest(forest, 100 * X)
    assert y.min() - 1e-9 <= h.min() and h.max() <= y.max() + 1e-9
    assert forest[0] != forest[1]
    assert forest == ensemble.grow_forest(X, y, 3, "variance", features=2, seed=seed)


@given(seeds)
def test_boosting_matches_scikit_learn_and_the_exercise(seed):
    X, y = examples(seed, "variance")
    own = ensemble.boost(X, y, 6, alpha=0.3, depth=2)
    theirs = GradientBoostingRegressor(n_estimators=6, learning_rate=0.3, max_depth=2).fit(X, y)
    assert own.predict(X) == approx(theirs.predict(X))
    *_, before, after = own.stages(X)
    assert ensemble.boosting_step(X, y, before, X, before, 0.3)[1] == approx(after)


def test_early_stopping_keeps_the_best_round():
    (X, y), (X_val, y_val) = examples(0, "variance", 60), examples(1, "variance")
    model = ensemble.boost(X, y, 60, alpha=0.5)
    stopped = model.stopped_early(X_val, y_val)
    lowest = min(np.mean((h - y_val) ** 2) for h in model.stages(X_val))
    assert 0 < len(stopped.trees) < 60
    assert np.mean((stopped.predict(X_val) - y_val) ** 2) == approx(lowest)


@pytest.mark.parametrize(
    ("phrase", "call"),
    [
        ("shape", lambda: tree.grow([1, 2], [0, 1])),
        ("NaN", lambda: tree.grow([[1], [np.nan]], [0, 1])),
        ("NaN", lambda: tree.predict(tree.Node(0, 1), [[np.nan]])),
        ("one-hot", lambda: tree.grow([["a"], ["b"]], [0, 1])),
        ("labels of 0 and 1", lambda: tree.grow([[1], [2]], [0, 2])),
        ("criterion", lambda: tree.grow([[1], [2]], [0, 1], criterion="gini")),
        ("cannot choose", lambda: tree.grow([[1], [2]], [0, 1], features=2)),
        ("at least one tree", lambda: ensemble.predict_forest([], [[1]])),
        ("α", lambda: ensemble.boost([[1], [2]], [0, 1], 5, alpha=0)),
    ],
)
def test_bad_input_is_explained(phrase, call):
    with pytest.raises(CourseError, match=phrase):
        call()


@given(seeds, st.integers(0, 3))
def test_the_nested_tree_asks_the_questions_that_grow_asks(seed, depth):
    def nested(node):
        branches = map(nested, node.children)
        return (node.feature, node.threshold, *branches) if node.children else node.value

    X, y = examples(seed, "entropy", m=40)
    assert tree.grow_tree(X, y, depth) == nested(tree.grow(X, y, depth))


def test_one_example_leaves_no_question_to_ask():
    assert tree.best_split(np.ones((1, 2)), np.ones(1), "entropy")[2] == -np.inf


@pytest.mark.parametrize("seed", range(3))
def test_importances_match_scikit_learn(seed):
    X, y = examples(seed, "variance")
    theirs = GradientBoostingRegressor(n_estimators=8, max_depth=2, random_state=0).fit(X, y)
    ours = ensemble.boost(X, y, 8, depth=2)
    assert ensemble.importances(ours.trees, 4) == approx(theirs.feature_importances_)
    assert not ensemble.importances([tree.grow(X, y, 0, "variance")], 4).any()
