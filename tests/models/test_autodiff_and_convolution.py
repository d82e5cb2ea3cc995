import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import signal

from coursekit.models import autodiff, network, numerical, softmax
from coursekit.models.autodiff import Node, log, relu, sigmoid
from coursekit.models.convolution import convolve, max_pool, pool, windows

EXPRESSIONS = {
    "arithmetic": lambda a, b: (2 - a * a + 3 * a) / (1 + a**2) - -a,
    "a row, repeated": lambda a, b: a * b[:, 0] + b.T[1],
    "a column, repeated": lambda a, b: a / (1 + a[:, :1] ** 2),
    "one number, repeated": lambda a, b: a * b.sum(),
    "products": lambda a, b: np.ones((2, 3)) @ a @ b @ b.T,
    "entries picked twice": lambda a, b: a[[0, 0, 2], [1, 1, 3]] * a[0, 1],
    "sums of blocks": lambda a, b: a.reshape(3, 2, 2).sum((0, 2)) * b.sum(0),
    "curves": lambda a, b: log(sigmoid(a)) * relu(a),
    "routes of unequal length": lambda a, b: (c := a @ b) * sigmoid(sigmoid(c) + c),
    "windows": lambda a, b: windows(a.reshape(1, 3, 2, 2)) * np.arange(18) / 9,
    "pooling": lambda a, b: pool(a.reshape(1, 2, 6, 1), 2) * pool(b.reshape(1, 2, 2, 2), 2),
    "pooling equal numbers": lambda a, b: pool(a[0, 0] * np.ones((1, 2, 2, 1)), 2),
    "an array on the left": lambda a, b: np.arange(4) - np.arange(4) * a + (np.ones(4) + a),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", EXPRESSIONS)
def test_slopes_match_the_numerical_gradient(name, seed):
    def cost(weights):
        return sigmoid(EXPRESSIONS[name](*weights) / 5).sum()

    def split(theta):
        return [theta[:12].reshape(3, 4), theta[12:].reshape(4, 2)]

    theta = np.random.default_rng(seed).normal(size=20)
    slopes = autodiff.gradient(cost, split(theta))
    measured = numerical.gradient(lambda t: cost([*map(Node, split(t))]).value, theta, 1e-6)
    assert [D.shape for D in slopes] == [(3, 4), (4, 2)]
    assert_allclose(network.unroll(slopes), measured, atol=1e-8)


def test_a_relu_network_gets_the_slopes_of_backpropagation():
    def cost(weights, X, Y):
        for Theta in weights:
            Z = X @ Theta[:, 1:].T + Theta[:, 0]
            X = relu(Z)
        return autodiff.cross_entropy(Z, Y)

    rng = np.random.default_rng(0)
    weights = network.initialize_scaled([4, 6, 5, 3], rng)
    X, Y = rng.normal(size=(9, 4)), network.one_hot(np.arange(9) % 3, 3)
    found, derived = autodiff.gradient(cost, weights, X, Y), softmax.gradient(weights, X, Y)
    assert_allclose(network.unroll(found), network.unroll(derived), rtol=0, atol=1e-12)


def test_a_long_graph_with_countless_routes_is_walked_once():
    def halves(weights):
        (x,) = weights
        for _ in range(1000):
            x = (x + x) / 2
        return x

    assert autodiff.gradient(halves, [3.0]) == [1]


def test_a_sigmoid_written_out_has_the_sigmoids_slope():
    z = np.array([-2.0, 0, 3])
    (slope,) = autodiff.gradient(lambda w: (1 / (1 + autodiff.exp(-w[0]))).sum(), [z])
    assert_allclose(slope, np.exp(-z) / (1 + np.exp(-z)) ** 2)


def test_a_node_shows_its_value():
    assert repr(2 * Node(3)) == "Node(6.0)"


def test_what_cannot_be_differentiated_is_refused():
    with pytest.raises(ValueError, match="two matrices"):
        Node(np.eye(2)) @ np.ones(2)
    with pytest.raises(ValueError, match="one number"):
        autodiff.gradient(lambda weights: 2 * weights[0], [np.ones(3)])
    with pytest.raises(ValueError, match="one number"):
        autodiff.gradient(lambda weights: weights[0].value.sum(), [np.ones(3)])


@pytest.mark.parametrize("seed", range(10))
def test_convolution_is_scipys_with_the_filter_unturned(seed):
    rng = np.random.default_rng(seed)
    weights = rng.normal(size=rng.integers(1, 5, 2))
    image = rng.normal(size=weights.shape + rng.integers(0, 6, 2))
    scores = convolve(image, weights)
    assert_allclose(scores, signal.correlate2d(image, weights, "valid"), rtol=0, atol=1e-12)
    turned = weights[::-1, ::-1]
    assert_allclose(scores, signal.convolve2d(image, turned, "valid"), rtol=0, atol=1e-12)


def test_windows_and_pool_convolve_and_pool_every_channel():
    rng = np.random.default_rng(0)
    maps, weights = rng.normal(size=(2, 4, 6, 3)), rng.normal(size=(3, 3, 3))
    scores = (windows(maps).value @ weights.ravel()).reshape(2, 4, 6)
    pooled = pool(Node(maps), 2).value
    for m in range(2):
        each = [signal.correlate2d(maps[m, ..., k], weights[..., k], "same") for k in range(3)]
        assert_allclose(scores[m], sum(each))
        assert_allclose(pooled[m, ..., 1], max_pool(maps[m, ..., 1], 2))
