"""The network with other activations and outputs, and the tools for transfer learning."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from scipy import special
from sklearn.neural_network import MLPClassifier

from coursekit.models import network, numerical, softmax, transfer
from coursekit.models.activations import LINEAR, RELU, SIGMOID
from tools.support.references import library_logistic

seeds = st.integers(0, 10_000)
architectures = st.lists(st.integers(2, 5), min_size=2, max_size=5)
hiddens = st.sampled_from([LINEAR, SIGMOID, RELU])


def softmax_cost(weights, X, Y, lam=0, hidden=RELU):
    Z = network.forward_pass(weights, X, hidden)[-1]
    return softmax.cross_entropy(Z, Y) + network.penalty(weights, lam, len(X))


def problem(sizes, seed, m=6):
    rng = np.random.default_rng(seed)
    weights, X = network.initialize_scaled(sizes, rng), rng.normal(size=(m, sizes[0]))
    return weights, X, network.one_hot(rng.permutation(m) % sizes[-1], sizes[-1])


def mismatch(J, slopes, weights, sizes):
    theta = network.unroll(weights)
    measured = numerical.gradient(lambda t: J(network.roll(t, sizes)), theta, 1e-6)
    return numerical.relative_difference(network.unroll(slopes), measured)


@given(arrays(float, (4, 3), elements=st.floats(-1000, 1000)))
def test_softmax_and_cross_entropy_agree_with_scipy(Z):
    Y = np.eye(3)[[0, 1, 2, 0]]
    assert softmax.softmax(Z) == approx(special.softmax(Z, axis=1))
    assert softmax.cross_entropy(Z, Y) == approx(-special.log_softmax(Z, axis=1)[Y == 1].mean())


@pytest.mark.filterwarnings("error")
def test_logits_of_a_thousand_are_finite_and_silent():
    Z = np.array(list(product([-1000.0, 1000.0], repeat=3)))
    Y, identity = np.eye(3)[[0] * 8], [np.eye(3, 4, 1)]
    assert softmax.softmax(Z).sum(axis=1) == approx(np.ones(8))
    assert np.isfinite(softmax_cost(identity, Z, Y))
    assert np.isfinite(softmax.gradient(identity, Z, Y)[0]).all()
    assert softmax.cross_entropy(np.array([[-1000.0, 1000.0]]), np.eye(2)[:1]) == 2000


@given(architectures, seeds, hiddens, st.sampled_from([0, 2.5]))
def test_the_softmax_gradient_passes_the_numerical_check(sizes, seed, hidden, lam):
    weights, X, Y = problem(sizes, seed)
    slopes = softmax.gradient(weights, X, Y, lam, hidden)
    assert mismatch(lambda w: softmax_cost(w, X, Y, lam, hidden), slopes, weights, sizes) < 1e-7


@given(architectures, seeds, hiddens)
def test_the_backward_pass_serves_any_loss(sizes, seed, hidden):
    weights, X, _ = problem(sizes, seed)

    def J(w):
        Z = network.forward_pass(w, X, hidden)[-1]
        return np.sin(Z).sum(axis=1).mean() + network.penalty(w, 3, len(X))

    layers = network.forward_pass(weights, X, hidden)
    slopes = network.backward_pass(weights, layers, np.cos(layers[-1]), hidden, 3)
    assert mismatch(J, slopes, weights, sizes) < 1e-7


@given(architectures, seeds)
def test_week_5s_network_is_the_sigmoid_case(sizes, seed):
    weights, X, Y = problem(sizes, seed)
    layers = network.forward_pass(weights, X, SIGMOID)
    H = SIGMOID.g(layers[-1])
    general = network.backward_pass(weights, layers, H - Y, SIGMOID, 2)
    assert np.array_equal(H, network.forward(weights, X)[-1])
    assert network.unroll(general) == approx(network.unroll(network.gradient(weights, X, Y, 2)))
    charged = network.cost(weights, X, Y, 2) - network.cost(weights, X, Y)
    assert network.penalty(weights, 2, len(X)) == approx(charged)


@pytest.mark.parametrize(
    ("name", "hidden"), [("identity", LINEAR), ("logistic", SIGMOID), ("relu", RELU)]
)
def test_the_forward_pass_matches_scikit_learns(name, hidden):
    _, X, Y = problem([4, 3], 0, m=30)
    library = MLPClassifier([5, 4], name, random_state=0)
    library.partial_fit(X, Y.argmax(1), classes=range(3))
    pairs = zip(library.intercepts_, library.coefs_, strict=True)
    weights = [np.column_stack([bias, W.T]) for bias, W in pairs]
    Z = network.forward_pass(weights, X, hidden)[-1]
    assert softmax.softmax(Z) == approx(library.predict_proba(X))
    assert np.array_equal(softmax.predict(weights, X, hidden), library.predict(X))


def test_softmax_regression_finds_scikit_learns_probabilities():
    weights, X, Y = problem([2, 3], 0, m=40)
    fitted = softmax.fit(weights, X, Y.argmax(1), alpha=1, epochs=300)
    library = library_logistic(1e-9, tol=1e-9).fit(X, Y.argmax(1))
    ours = softmax.softmax(network.forward_pass(fitted, X, LINEAR)[-1])
    assert ours == approx(library.predict_proba(X), abs=1e-4)


def test_scaled_weights_keep_relu_scores_the_same_size():
    weights, X, _ = problem([200] * 9, 0, m=50)
    assert 0.5 < network.forward_pass(weights, X, RELU)[-1].std() < 3


@pytest.mark.parametrize("frozen", range(3))
def test_adapting_moves_only_what_is_not_frozen(frozen):
    weights, X, _ = problem([4, 8, 8, 5], 0, m=20)
    start = transfer.swap_output_layer(weights, 2)
    before = [Theta.copy() for Theta in start]
    after = transfer.adapt(start, X, np.arange(20) % 2, frozen, 0.1, 5)
    assert list(map(np.array_equal, before, after)) == [k < frozen for k in range(3)]
    assert all(map(np.array_equal, before, start)) and len(weights[-1]) == 5


def test_augmenting_shifts_each_picture_and_keeps_its_label():
    images = np.arange(8.0).reshape(2, 2, 2)
    pictures, labels = transfer.augment(images, np.array([7, 3]), [(0, 1)])
    assert np.array_equal(pictures, [*images, *images[:, :, [1, 1]]])
    assert labels.tolist() == [7, 3, 7, 3]


@given(seeds, st.integers(1, 5))
def test_few_of_each_draws_without_repeats(seed, count):
    y = np.arange(20) % 3
    few = transfer.few_of_each(y, count, np.random.default_rng(seed))
    assert np.bincount(y[np.unique(few)]).tolist() == [count] * 3
