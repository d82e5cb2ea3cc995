"""Week 16's task passes a model that ignores position, and not one that has weights per pixel."""

import numpy as np
import pytest
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.svm import SVC

from coursekit.exercises.tasks import week16
from coursekit.models import adam, network, softmax
from tools.support.own_tasks import objection, praise, solved

pytestmark = pytest.mark.slow
NAME = "scattered_clothes"


def flat(pictures):
    return pictures.reshape(len(pictures), -1)


def test_the_solution_passes_but_not_in_another_order():
    answers = solved(NAME)["belt_answers"]
    assert "correctly" in praise(NAME, answers)
    assert "in the order" in objection(NAME, answers[::-1])


def test_moving_each_item_to_the_center_passes_too():
    def centered(picture):
        middle = (np.indices(picture.shape) * picture).sum(axis=(1, 2)) / picture.sum()
        return np.roll(picture, np.round(14 - middle).astype(int), (0, 1))[6:22, 6:22].ravel()

    known, kinds, new = week16.load()
    praise(NAME, SVC().fit([*map(centered, known)], kinds).predict([*map(centered, new)]))


def test_a_dense_network_and_trees_on_the_pixels_fail():
    known, kinds, new = week16.load()
    start = network.initialize_scaled([784, 64, 10], np.random.default_rng(0))
    weights = adam.fit(softmax.gradient, start, flat(known), network.one_hot(kinds, 10), 0.01, 15)
    trees = ExtraTreesClassifier(50, random_state=0).fit(flat(known), kinds)
    for answers in softmax.predict(weights, flat(new)), trees.predict(flat(new)):
        assert "The goal is 65%" in objection(NAME, answers)
