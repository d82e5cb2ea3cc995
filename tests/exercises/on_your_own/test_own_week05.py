"""Week 5's task reads from a network's weights how its training went wrong."""

import numpy as np
import pytest

from coursekit.exercises.tasks import week05
from coursekit.models import network
from tools.support.own_tasks import objection, praise

NAME = "clothes_sorter"
pytestmark = pytest.mark.slow
garments, kinds = week05.load()


def trained(hidden=(25,), epsilon=0.12, alpha=0.3, epochs=10, seed=0, m=1300):
    rng = np.random.default_rng(seed)
    start = network.initialize([784, *hidden, 10], epsilon, rng)
    Y = network.one_hot(kinds[:m], 10)
    *_, weights = network.train(start, garments[:m], Y, 1, alpha, epochs, 50, rng)
    return weights


@pytest.mark.parametrize("seed", range(3))
def test_a_smaller_network_than_the_solutions_passes_too(seed):
    praise(NAME, trained(epochs=60, seed=seed))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"epsilon": 0}, "started equal"),
        ({"epsilon": 10}, "saturated"),
        ({"hidden": [4]}, "too narrow"),
        ({"hidden": []}, "hidden layer"),
        ({"alpha": 0.03}, "still climbing"),
        ({"alpha": 3}, "too large"),
        ({"m": 150, "epochs": 250}, "Train on all"),
    ],
)
def test_a_slip_is_named(settings, said):
    assert said in objection(NAME, trained(**settings))


def test_every_epochs_weights_are_not_one_network():
    assert "list of networks" in objection(NAME, [trained(epochs=1)] * 2)
