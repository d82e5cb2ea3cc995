"""The claims that week 16 makes. Those about trained networks leave room for another machine."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from coursekit.models import autodiff, scalar
from coursekit.models.convolution import convolve
from coursekit.models.deep import matmul_backward
from coursekit.plots.week16 import GRAPH
from tools.support.lesson_runner import run_lesson

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("week16")]


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("week16")


def test_the_small_graph(lesson):
    assert scalar.topological_order(GRAPH["loss"]) == list(GRAPH.values())
    assert list(scalar.backward(GRAPH["loss"], list(GRAPH.values()))) == [36, 45, 15, 6, 1]
    lab = lesson.lab("backward_pass")
    steps = zip(range(2, 7), "ccaab", strict=True)
    assert [lab.at(step=step)[name] for step, name in steps] == [9, 15, 6, 36, 45]
    early = lab.at(order="loss, c, d")
    assert (early["a"], early["b"]) == (6 + 9 * 2, 9 * 3) and "wrong" in early.caption


def test_the_tiny_network_gets_week_5s_slopes(lesson):
    weights = [lesson.b1, lesson.w1, lesson.b2, lesson.w2]
    slopes = scalar.backward(lesson.value_log_loss(lesson.output, 1), weights)
    assert list(slopes.round(1)) == [-0.6, -1.2, -0.8, -0.4]


def test_xnor_is_learned_slowly_and_then_quickly(lesson):
    for x, label in lesson.XNOR.items():
        assert lesson.xnor_output(lesson.w, x).number == pytest.approx(label, abs=0.1)
    assert lesson.losses[0] == pytest.approx(4 * np.log(2), abs=0.15)
    assert 33 <= np.argmin(np.diff(lesson.losses)) <= 47


def test_the_worked_matrix_product():
    A, B, S = np.array([[1, 2], [3, 4]]), np.c_[[5, 6]], np.c_[[10, -1]]
    for_A, for_B = matmul_backward(A, B, S)
    assert [*for_A[:, 0], *for_B[:, 0]] == [50, -5, 7, 16]
    assert_allclose(autodiff.gradient(lambda w: (w[0] @ w[1] * S).sum(), [A, B])[0], for_A)


def test_a_filter_finds_the_bar_and_its_map_moves_with_the_picture(lesson):
    lab = lesson.lab("sliding_filter")
    still, moved = (lab.at(name="horizontal edges", shift=s)["scores"] for s in (0, 2))
    assert_allclose(moved[:, 2:], still[:, :-2], atol=1e-9)
    bar = lesson.X[lesson.y == 7][1].sum(axis=1).argmax()
    assert abs(np.abs(still).sum(axis=1).argmax() + 1 - bar) <= 1
    assert lab.at()["score"] > 1


def test_the_counts_of_weights(lesson):
    assert [Theta.value.size for Theta in lesson.cnn_weights] == [80, 3504, 490]
    assert sum(Theta.value.size for Theta in lesson.augmented) == 4015
    assert sum(Theta.value.size for Theta in lesson.other_weights) == 3818


def test_only_global_pooling_reads_moved_digits(lesson):
    dense, other, cnn = lesson.dense_scores, lesson.other_scores, lesson.cnn_scores
    assert round(dense[0], 2) == 0.89 and dense[2] < 0.3
    assert cnn.min() > 0.88
    assert (dense < other).all() and (other[1:] < cnn[1:]).all() and other[2] < 0.75
    assert (lesson.augmented_scores < cnn).all() and lesson.augmented_scores.min() > 0.75


def test_the_layer_is_the_learners_convolution_and_pooling(lesson):
    assert lesson.by_loops.any()
    assert_allclose(lesson.by_loops, lesson.in_network, atol=1e-12)
    assert convolve(np.pad(np.ones((5, 5)), 1), np.ones((3, 3))).shape == (5, 5)


def test_the_maxima_depend_on_the_digit_more_than_on_its_place(lesson):
    lab = lesson.lab("layers")
    maxima = np.array([[lab.at(which=k, shift=s)["maxima"] for k in range(10)] for s in range(3)])
    by_one, by_two, other = (
        np.linalg.norm(changed - maxima[0], axis=1)
        for changed in (maxima[1], maxima[2], np.roll(maxima[0], 1, axis=0))
    )
    assert (by_one < other).all() and np.mean(by_two < by_one) > 0.7


def test_dropout_helps_a_little(lesson):
    training, validation, accuracy = np.array(list(lesson.by_rate.values())).T
    assert training.argmin() <= 1 and 0 < validation.argmin() < 4
    assert_allclose(accuracy[:4], 0.82, atol=0.02)
    assert training[-1] > training[0] and validation[-1] > validation[0]
