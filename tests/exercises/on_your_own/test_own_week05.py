"""Week 5's task reads from a network's weights how its training went wrong."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from coursekit.exercises.tasks import week05
from coursekit.models import network
from tools.support.own_tasks import objection, praise

NAME = "clothes_sorter"
pytestmark = pytest.mark.slow
garments, kinds = week05.load()


def trained(hidden=(25,), epsilon=0.12, alpha=0.3, epochs=10, seed=0, m=1300, lam=1, batch=50):
    rng = np.random.default_rng(seed)
    start = network.initialize([784, *hidden, 10], epsilon, rng)
    Y = network.one_hot(kinds[:m], 10)
    *_, weights = network.train(start, garments[:m], Y, lam, alpha, epochs, batch, rng)
    return weights


@pytest.mark.parametrize("seed", range(3))
def test_a_smaller_network_than_the_solutions_passes_too(seed):
    praise(NAME, trained(epochs=60, seed=seed))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"epsilon": 0}, "copies of each other"),
        ({"epsilon": 10}, "saturated"),
        ({"hidden": [4]}, "fewer units"),
        ({"hidden": [51], "epochs": 1}, "the limit is 50"),
        ({"hidden": []}, "hidden layer"),
        ({"alpha": 0.03}, "still rising"),
        ({"alpha": 3}, "too large an α"),
        ({"m": 150, "epochs": 250}, "Train on all"),
    ],
)
def test_a_slip_is_named(settings, said):
    assert said in objection(NAME, trained(**settings))


@pytest.mark.parametrize("seed", range(3))
def test_the_settings_of_the_lessons_training_loop_fail(seed):
    objection(NAME, trained(alpha=1, epochs=4, seed=seed, lam=0, batch=10))


def test_last_weeks_training_cell_fails_as_it_stands():
    objection(NAME, trained(alpha=1, epochs=30))


def test_training_only_the_output_layer_fails():
    first, _ = network.initialize([784, 50, 10], 0.12, np.random.default_rng(0))
    last = LogisticRegression(C=10, max_iter=2000).fit(network.forward([first], garments)[1], kinds)
    objection(NAME, [first, np.column_stack([last.intercept_, last.coef_])])


def from_the_library(epochs, **settings):
    library = MLPClassifier(random_state=0, **settings)
    for _ in range(epochs):
        library.partial_fit(garments, kinds, classes=range(10))
    parts = zip(library.intercepts_, library.coefs_, strict=True)
    return [np.column_stack([biases, others.T]) for biases, others in parts]


def test_the_librarys_default_network_fails_and_a_sigmoid_one_passes():
    assert "the limit" in objection(NAME, from_the_library(1))
    objection(NAME, from_the_library(40, hidden_layer_sizes=[50]))
    sigmoid = {"hidden_layer_sizes": [40], "activation": "logistic", "learning_rate_init": 0.005}
    praise(NAME, from_the_library(40, **sigmoid))


def test_every_epochs_weights_are_not_one_network():
    assert "list of networks" in objection(NAME, [trained(epochs=1)] * 2)
