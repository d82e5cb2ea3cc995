"""The two towers and retrieval, against loops, numerical slopes and scikit-learn."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.neighbors import NearestNeighbors

from coursekit.models import numerical, recommender, retrieval, towers

seeds = st.integers(0, 10_000)


def problem(seed, layers=(4, 3)):
    rng = np.random.default_rng(seed)
    X_user, X_film = rng.normal(size=(5, 2)), rng.normal(size=(7, 4))
    Y, R = rng.normal(size=(7, 5)), rng.random((7, 5)) < 0.6
    return towers.initialize(2, 4, layers, rng), X_user, X_film, Y, R


@given(seeds, st.sampled_from([(2,), (4, 3), (3, 4, 2)]), st.sampled_from([0, 0.7]))
def test_the_gradient_passes_the_numerical_check(seed, layers, lam):
    model, *data = problem(seed, layers)
    measured = numerical.gradient(
        lambda theta: towers.cost(towers.roll(theta, model), *data, lam), towers.unroll(model), 1e-6
    )
    derived = towers.unroll(towers.gradient(model, *data, lam))
    assert numerical.relative_difference(derived, measured) < 1e-7


@given(seeds)
def test_the_table_and_the_cost_agree_with_scoring_pair_by_pair(seed):
    model, X_user, X_film, Y, R = problem(seed)
    films, users = np.nonzero(R)
    scores = towers.predict_pairs(*model, X_user[users], X_film[films])
    assert towers.predict_table(model, X_user, X_film)[R] == approx(scores)
    squares = sum(w**2 for tower in model for Theta in tower for row in Theta for w in row[1:])
    expected = np.sum((scores - Y[R]) ** 2) / 2 + 1.5 * squares
    assert towers.cost(model, X_user, X_film, Y, R, 3) == approx(expected)


def test_the_towers_learn_a_rule_that_carries_over_to_unrated_films():
    rng = np.random.default_rng(0)
    X_user, X_film = rng.normal(size=(40, 2)), rng.normal(size=(80, 2))
    Y, R = X_film @ X_user.T, rng.random((80, 40)) < 0.5
    R[60:] = False
    predicted = towers.predict_table(towers.fit(X_user, X_film, Y, R, 0.1), X_user, X_film)
    assert recommender.rmse(predicted[60:], Y[60:], ~R[60:]) < 0.2 * Y.std()


def test_fitting_ends_where_the_plain_gradient_is_nearly_zero():
    _, *data = problem(0)
    slopes = towers.gradient(towers.fit(*data, 0.5, layers=(2,)), *data, 0.5)
    assert towers.unroll(slopes) == approx(0, abs=0.01)


def test_user_features_by_hand():
    Y, R = np.array([[5.0, 1, 9], [3, 9, 9]]), np.array([[1, 1, 0], [1, 0, 0]], dtype=bool)
    expected = [[2 / 7, (2 - 2 / 7) / 21, -2 / 7 / 21], [-2 / 6, (-2 + 2 / 6) / 21, 0], [0, 0, 0]]
    assert towers.describe_users(Y, R, np.eye(2)) == approx(np.array(expected))


@given(seeds, st.integers(0, 19), st.integers(1, 19))
def test_neighbors_match_scikit_learn(seed, item, count):
    V = np.random.default_rng(seed).normal(size=(20, 3))
    expected = NearestNeighbors(n_neighbors=count).fit(V).kneighbors(return_distance=False)
    assert list(retrieval.nearest_items(V, item, count)) == list(expected[item])


@given(seeds, st.integers(0, 20))
def test_ranking_gives_the_best_unseen_candidates_once_each(seed, watched):
    rng = np.random.default_rng(seed)
    v, V, lists = rng.normal(size=3), rng.normal(size=(20, 3)), rng.integers(20, size=(3, 4))
    seen = rng.permutation(20)[:watched]
    order = sorted(set(range(20)) - set(seen), key=lambda film: -V[film] @ v)
    assert list(retrieval.rank_all(v, V, seen, 5)) == order[:5]
    assert (
        list(retrieval.retrieve_and_rank(v, V, lists, seen, 5))
        == [f for f in order if f in lists][:5]
    )


def test_favorites_are_rated_films():
    assert list(retrieval.favorites(np.array([3, 9, 5, 5]), np.array([1, 0, 1, 1]), 9)) == [2, 3, 0]


def test_each_cluster_gets_its_own_list():
    V_user = np.array([[1, 0], [1.1, 0], [0, 1], [0, 1.1]])
    membership, lists = retrieval.cluster_lists(V_user, np.array([[0, 2.0], [1, 1], [2, 0]]), 2)
    assert lists[membership].tolist() == [[2, 1, 0]] * 2 + [[0, 1, 2]] * 2
