"""The claims that week 4 makes."""

from math import comb

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week04 as labs
from coursekit.models import logistic, network
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.network import network_output
from coursekit.plots.week04 import CORNERS
from tools.support.answers.week04 import RIGHT


def mistakes(weights, X, y):
    return np.sum(network.predict(weights, X) != y)


def test_the_products_of_pixels(lesson):
    n = lesson.X.shape[1]
    assert (comb(n, 2), round(comb(n, 3) / 1e6)) == (306_936, 80)


def test_the_gates_have_the_weights_given(lesson):
    lab = lesson.lab("logic_gate")
    assert lab.at()["gate"] == "AND" and lab.at()["h"].round(2).tolist() == [0, 0, 0, 1]
    gates = {"OR": (-10, 20, 20), "NOT x₁": (10, -20, 0), "NOR": (10, -20, -20)}
    for name, (theta0, theta1, theta2) in gates.items():
        assert lab.at(theta0=theta0, theta1=theta1, theta2=theta2)["gate"].startswith(name)
    assert lab.at(theta0=-20)["gate"] is None


def test_one_unit_makes_every_gate_but_xor_and_xnor(lesson):
    values = lesson.lab("logic_gate").controls["theta0"].values
    thetas = np.array(np.meshgrid(values, values, values)).reshape(3, -1).T
    Z = thetas @ add_ones(CORNERS).T
    tables = {"".join(str(int(z > 0)) for z in row) for row in Z if row.all()}
    assert tables == set(labs._GATES) == {f"{k:04b}" for k in range(16)} - {"0110", "1001"}


def test_the_table_for_xor():
    weights = [np.array([[-10, 20, 20], [-30, 20, 20]]), np.array([[-10, 20, -20]])]
    _, hidden, h = network.forward(weights, CORNERS)
    assert hidden.round(3).tolist() == [[0, 0], [1, 0], [1, 0], [1, 1]]
    assert h[:, 0].round(3).tolist() == [0, 1, 1, 0]


def test_the_hidden_layer_moves_the_points(lesson):
    off, on = (lesson.lab("hidden_layer").at(strength=s) for s in (0, 1))
    assert (off["right"], on["right"]) == (2, 4)
    assert on["moved"].round(2).tolist() == [[0, 1], [0, 0], [0, 0], [1, 0]]


@pytest.mark.parametrize("answer", RIGHT["xnor_weights"])
def test_any_right_xnor_starts_at_one_point_and_ends_separated(answer):
    lab = labs.hidden_layer(answer)
    assert np.all(lab.at(strength=0)["moved"] == 0.5)
    assert lab.at()["right"] == 4 and "your xnor_weights" in lab.at().credit


def test_the_examples_worked_by_hand():
    first, second = np.array([[-5, 2, 3], [1, -3, 4]]), np.array([[-1, 3, -2]])
    X = np.array([[2, 1], [0, 1], [1, 0]])
    assert (add_ones(X) @ first.T).tolist() == [[2, -1], [-2, 5], [-3, -2]]
    hidden = network_output([first], X[0])
    assert hidden.round(2).tolist() == [0.88, 0.27]
    assert second @ [1, *hidden] == approx(1.1, abs=0.005)
    assert network_output([first, second], X[0]) == approx(0.75, abs=0.005)
    assert sigmoid(np.array([-2, 1, 0.5])).round(2).tolist() == [0.12, 0.73, 0.62]


def test_widening_costs_more_than_deepening(lesson):
    lab = lesson.lab("architecture")
    counts = [lab.at(layers=k, units=s)["parameters"] for k, s in ((1, 25), (1, 50), (3, 25))]
    assert counts == [19_885, 39_760, 21_185]
    assert [Theta.shape for Theta in lesson.weights] == [(25, 785), (10, 26)]


def test_one_example_gives_the_same_as_a_batch_and_reads_the_seven(lesson):
    assert lesson.h == approx(network.forward(lesson.weights, lesson.X_val)[-1][7])
    assert lesson.h.argmax() == lesson.y_val[7] == 7


def test_unit_8_is_on_for_the_seven_and_its_lower_left_turns_it_off_for_the_two(lesson):
    theta, seven, two = lesson.weights[0][7], lesson.X_val[7], lesson.X_val[0]
    assert lesson.y_val[0] == 2
    assert network_output([theta[None]], seven) > 0.9 and network_output([theta[None]], two) < 0.01
    lower_left, right_of_center = np.s_[17:21, 6:13], np.s_[9:17, 14:20]
    square = theta[1:].reshape(28, 28)
    assert square[lower_left].mean() < -0.3 and square[right_of_center].mean() > 0.15
    assert not seven.reshape(28, 28)[lower_left].any()
    assert np.sum((square * two.reshape(28, 28))[lower_left]) < -5


def test_the_outputs_often_warn_of_a_mistake_and_noise_hurts(lesson):
    lab = lesson.lab("digit")
    torn, sure, unsure = frames = [lab.at(example=k) for k in (3, 8, 10)]
    assert all(frame["said"] != frame["truth"] for frame in frames)
    assert (torn["truth"], torn["said"]) == (4, 8)  # week 5 opens with this mistake
    assert np.flatnonzero(torn["h"] > 0.1).tolist() == [4, 8, 9]
    assert sure["h"].max() > 0.9 and unsure["h"].max() < 0.5
    assert lab.at(noise=0.5)["accuracy"] == approx(2 / 3, abs=0.03)
    h = network.forward(lesson.weights, lesson.X_val)[-1]
    wrong = h.argmax(axis=1) != lesson.y_val
    assert wrong[h.max(axis=1) < 0.5].mean() > 0.4 and wrong[h.max(axis=1) > 0.9].mean() < 0.02


def test_no_hidden_unit_stands_for_one_digit(lesson):
    hidden = network.forward(lesson.weights, lesson.X_val)[1]
    on = np.array([hidden[lesson.y_val == k].mean(axis=0) > 0.5 for k in range(10)])
    assert on.sum(axis=0).min() >= 2 and on.sum(axis=1).min() >= 5


def test_the_network_beats_one_vs_all_from_four_starts(lesson):
    linear, own = (np.sum(classes != lesson.y_test) for classes in lesson.predicted.values())
    assert round(1 - own / 1000, 2) == 0.91
    others = []
    for rng in map(np.random.default_rng, (1, 2, 3)):
        start = network.initialize([784, 25, 10], 0.12, rng)
        *_, weights = network.train(start, lesson.X, lesson.Y, 1, 1, 30, 50, rng)
        others.append(mistakes(weights, lesson.X_test, lesson.y_test))
    assert (min(others), max(others)) == (87, 101) and max(own, *others) < linear


def test_25_features_that_were_not_learned_do_far_worse(lesson):
    first = network.initialize([784, 25], 0.12, np.random.default_rng(0))
    A = add_ones(network.forward(first, lesson.X)[-1])
    second = np.array([logistic.fit(A, lesson.y == k, lam=0.1) for k in range(10)])
    assert mistakes([*first, second], lesson.X_val, lesson.y_val) > 200


def test_a_shift_of_three_pixels_halves_the_accuracy_though_no_ink_is_lost(lesson):
    fits = ~lesson.X_val.reshape(-1, 28, 28)[:, :, -3:].any(axis=(1, 2))
    right = network.predict(lesson.weights, np.roll(lesson.X_val, 3, axis=1)) == lesson.y_val
    assert right.mean() < 0.5 and right[fits].mean() < 0.5


def test_no_hidden_layer_is_logistic_regression(lesson):
    X, y = lesson.X_val, lesson.y_val
    as_logistic = logistic.predict_one_vs_all(lesson.Theta_linear, add_ones(X))
    assert np.array_equal(network.predict([lesson.Theta_linear], X), as_logistic)
    linear, shallow, hidden = (mistakes(weights, X, y) for weights in lesson.models.values())
    assert abs(shallow - linear) < 10 and hidden < min(linear, shallow) - 20
    assert round(1 - hidden / 1000, 2) == 0.93


def test_the_library_scores_about_the_same_and_our_code_runs_its_network(lesson):
    assert lesson.library.score(lesson.X_val, lesson.y_val) == approx(0.93, abs=0.015)
    assert lesson.library.out_activation_ == "softmax" and lesson.agree.all()


def test_the_digit_lab_refuses_what_does_not_fit(lesson):
    weights, X, y = lesson.weights, lesson.X[:100], lesson.y[:100]
    for phrase, arguments in {
        "square picture": (weights, X[:, 1:], y),
        "196 inputs": (weights, X[:, :196], y),
        "hidden layer": ([lesson.Theta_linear], X, y),
        "99 values": (weights, X, y[1:]),
    }.items():
        with pytest.raises(CourseError, match=phrase):
            labs.digit(*arguments)
