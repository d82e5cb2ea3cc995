"""The network against scikit-learn, logistic regression and numerical derivatives."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import log_loss
from sklearn.neural_network import MLPClassifier

from coursekit.models import logistic, network, numerical
from coursekit.models.features import add_ones

seeds, lambdas = st.integers(0, 10**6), st.sampled_from([0, 0.3, 10])


def problem(seed, hidden_layers, m=8):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(2, 5, hidden_layers + 2).tolist()
    Y = network.one_hot(np.arange(m) % sizes[-1], sizes[-1])
    return sizes, network.initialize(sizes, 1, rng), rng.normal(size=(m, sizes[0])), Y


def our_form(library):
    parts = zip(library.intercepts_, library.coefs_, strict=True)
    return [np.column_stack([biases, others.T]) for biases, others in parts]


@pytest.mark.parametrize("hidden_layers", [1, 2, 3])
@given(seeds, lambdas)
def test_backpropagation_agrees_with_the_numerical_gradient(hidden_layers, seed, lam):
    sizes, weights, X, Y = problem(seed, hidden_layers)
    measured = numerical.gradient(
        lambda theta: network.cost(network.roll(theta, sizes), X, Y, lam), network.unroll(weights)
    )
    derived = network.unroll(network.gradient(weights, X, Y, lam))
    assert np.linalg.norm(derived - measured) < 1e-7 * np.linalg.norm(measured)


@given(seeds, st.integers(0, 3), lambdas)
def test_example_by_example_equals_all_at_once(seed, hidden_layers, lam):
    _, weights, X, Y = problem(seed, hidden_layers)
    slow, quick = (f(weights, X, Y, lam) for f in (network.gradient_by_example, network.gradient))
    assert_allclose(network.unroll(slow), network.unroll(quick), atol=1e-12)


@given(seeds, st.sampled_from([0, 1]))
def test_single_numbers_agree_with_the_numerical_gradient(seed, y):
    *theta, x = np.random.default_rng(seed).normal(size=5)
    measured = numerical.gradient(
        lambda t: network.cost(network.roll(t, [1, 1, 1]), np.array([[x]]), np.array([[y]])),
        np.array(theta),
    )
    assert_allclose(network.tiny_gradient(*theta, x, y), measured, atol=1e-6)


@pytest.mark.parametrize("hidden_layers", [1, 3])
def test_outputs_cost_and_a_step_of_descent_match_scikit_learn(hidden_layers):
    sizes, _, X, Y = problem(0, hidden_layers)
    descent = {"solver": "sgd", "momentum": 0, "learning_rate_init": 0.5, "batch_size": len(X)}
    library = MLPClassifier(sizes[1:-1], "logistic", alpha=2, random_state=0, **descent)
    library.partial_fit(X, Y, classes=range(sizes[-1]))
    weights, H = our_form(library), library.predict_proba(X)
    assert_allclose(network.forward(weights, X)[-1], H)
    assert_allclose(network.cost(weights, X, Y), sum(map(log_loss, Y.T, H.T)))

    (stepped,) = network.train(weights, X, Y, 2, 0.5, 1, len(X), np.random.default_rng(0))
    library.partial_fit(X, Y)
    assert_allclose(network.cost(weights, X, Y, 2), library.loss_)
    assert_allclose(network.unroll(stepped), network.unroll(our_form(library)))


@given(seeds, lambdas)
def test_no_hidden_layer_is_one_logistic_regression_per_class(seed, lam):
    _, (Theta,), X, Y = problem(seed, 0)
    each = [(theta, add_ones(X), y, lam) for theta, y in zip(Theta, Y.T, strict=True)]
    assert_allclose(network.cost([Theta], X, Y, lam), sum(logistic.cost(*one) for one in each))
    slopes = [logistic.gradient(*one) for one in each]
    assert_allclose(network.gradient([Theta], X, Y, lam)[0], slopes, atol=1e-12)


def test_small_batches_feel_the_same_penalty_as_the_whole_set():
    _, weights, X, Y = problem(0, 1, m=12)
    (after,) = network.train(weights, X, Y, 5, 1e-6, 1, 4, np.random.default_rng(0))
    per_step = (network.unroll(weights) - network.unroll(after)) / 3e-6
    assert_allclose(per_step, network.unroll(network.gradient(weights, X, Y, 5)), atol=1e-5)


@given(seeds, st.integers(0, 3))
def test_roll_undoes_unroll(seed, hidden_layers):
    sizes, weights, _, _ = problem(seed, hidden_layers)
    for back, Theta in zip(network.roll(network.unroll(weights), sizes), weights, strict=True):
        assert_array_equal(back, Theta)


def test_huge_logits_keep_the_cost_and_gradient_finite():
    weights, X, Y = [np.array([[0.0, 1000.0]])], np.array([[1.0], [-1.0]]), np.array([[0], [1]])
    assert network.cost(weights, X, Y) == 1000
    assert network.gradient(weights, X, Y)[0].tolist() == [[0, 1]]


def test_cases_worked_by_hand():
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    assert_allclose(
        network.forward(network.xnor_weights(), corners)[-1].T, [[1, 0, 0, 1]], atol=1e-4
    )
    assert network.weight_shapes([2, 4, 1]) == [(4, 3), (1, 5)]
    assert network.one_hot(np.array([2, 0]), 3).tolist() == [[0, 0, 1], [1, 0, 0]]
    assert_allclose(network.sigmoid_gradient(np.log([1, 3])), [1 / 4, 3 / 16])


def test_the_two_sided_error_is_epsilon_squared_on_a_cubic():
    slopes = numerical.gradient(lambda theta: np.sum(theta**3), np.array([1, 2]), 0.1)
    assert_allclose(slopes, [3.01, 12.01])


def test_relative_difference_runs_from_equal_to_opposite():
    v = np.array([3.0, 4.0])
    assert [numerical.relative_difference(v, k * v) for k in (1, 3, -1)] == [0, 0.5, 1]
    assert numerical.relative_difference(0 * v, 0 * v) == 0
