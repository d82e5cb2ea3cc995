"""The claims that week 5 makes."""

import re
from unittest.mock import Mock

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week05 as labs
from coursekit.models import network, numerical
from coursekit.models.logistic import sigmoid
from tools.support.loop_answers import week05 as loops


def accuracy(weights, X, y):
    return np.mean(network.predict(weights, X) == y)


def test_the_graphs_slopes_are_those_of_its_formula(lesson):
    lab = lesson.lab("computation_graph")
    end = lab.at()
    assert end["values"] == [1, 2, 10, -2, 8, 6, 36]
    assert end["slopes"] == [96, 48, 12, 12, 12, 12, 1]
    assert "5 × 12 + (−1) × 12 = 48" in lab.at(step=9).caption
    assert end.caption.endswith("by 0.0001 changes the loss by 0.0096.")
    assert lab.at(weight=0.25)["slopes"][:-1] == [0] * 6
    for weight in lab.controls["weight"].values:
        frame = lab.at(weight=weight)
        assert frame["values"][-1] == (8 * weight - 2) ** 2
        assert frame["slopes"][0] == 16 * (8 * weight - 2)


def test_the_sigmoids_slope_is_the_measured_one_and_the_product_of_three_factors():
    z = np.linspace(-8, 8, 33)
    u = 1 + np.exp(-z)
    assert network.sigmoid_gradient(z) == approx((sigmoid(z + 1e-6) - sigmoid(z)) / 1e-6, rel=1e-5)
    assert network.sigmoid_gradient(z) == approx(-1 * np.exp(-z) * (-1 / u**2))
    assert sigmoid(0.01) == approx(0.5025, abs=1e-6)


def test_the_tiny_networks_worked_example():
    assert network.tiny_gradient(-1, 0.5, -2.9, 3, 2, 1) == approx([-0.6, -1.2, -0.8, -0.4], 0.005)
    losses = [-np.log(sigmoid(-2.9 + 3 * sigmoid(-1 + 2 * w1))) for w1 in (0.5, 0.51)]
    assert losses == approx([1.620, 1.608], abs=5e-4)


def test_descent_raises_the_tiny_networks_output(lesson):
    outputs = re.findall(r"step \d: the output is (\S+)", "".join(lesson.printed))
    assert outputs == ["0.20", "0.53", "0.68", "0.75"]


def test_delta_is_the_slope_of_the_loss_and_saturation_shrinks_it(lesson):
    lab = lesson.lab("there_and_back")
    for z in (-8, -1.5, 0, 3, 8):
        up, down = (
            network.cost([labs.slopes._THETA2], np.array([[sigmoid(z + d), 0.8]]), np.eye(2)[:1])
            for d in (1e-4, -1e-4)
        )
        assert lab.at(z=z)["delta"] == approx((up - down) / 2e-4, rel=1e-5)
    start, saturated = lab.at(), lab.at(z=8)
    assert "2 × (−0.6) + 3 × 0.8 ≈ 1.2" in start.caption and start["delta"] == approx(0.3)
    assert 0 < saturated["delta"] < 0.001 and saturated["loss"] > start["loss"]
    assert start["loss"] == approx(2.53, abs=0.005)


def test_the_worked_example_with_vectors():
    weights = [np.array([[0, 0, 0], [np.log(4), 0, 0]]), labs.slopes._THETA2]
    first, second = network.example_gradient(weights, labs.slopes._X, labs.slopes._Y)
    assert weights[1][:, 1:].tolist() == [[2, -1], [3, 0.5]]
    assert second[:, 0] == approx([-0.6, 0.8])
    assert first == approx(np.array([[0.3, 0.6, 0.15], [0.16, 0.32, 0.08]]))


def test_a_few_unsaturated_units_have_the_large_slopes_for_the_four(lesson):
    hidden, outputs = (slopes[:, 0] for slopes in lesson.slopes)
    assert np.flatnonzero(abs(outputs) > 0.05).tolist() == [4, 8, 9]
    assert outputs[4] < 0 < min(outputs[8:])
    assert lesson.slopes[0][:, 1:] == approx(np.outer(hidden, lesson.four))
    empty = abs(hidden) < 0.05
    a = network.forward(lesson.last_week, lesson.four[None])[1][0]
    assert empty.sum() == 19 and np.mean(abs(a[empty] - 0.5) > 0.45) > 0.85


def test_one_step_corrects_last_weeks_network(lesson):
    assert lesson.labels[3003] == 4 and lesson.passes == 2 * 19_885
    networks = lesson.last_week, lesson.corrected
    assert [network.predict(weights, lesson.four[None])[0] for weights in networks] == [8, 4]
    assert round(accuracy(lesson.last_week, lesson.pixels[4000:], lesson.y_test), 2) == 0.91


def test_the_two_gradients_agree(lesson):
    assert numerical.relative_difference(lesson.computed, lesson.measured) < 1e-9


def test_the_error_of_the_check_is_a_v_that_is_drawn_whole(lesson):
    lab = lesson.lab("gradient_check")
    verdicts = [lab.at(epsilon=epsilon)["verdict"] for epsilon in (1e-12, 1e-4, 0.1)]
    assert verdicts == ["rounding", "pass", "coarse"]
    assert tuple(lab.axes[1].lines[-2].get_xdata()) == tuple(lab.controls["epsilon"].values)


def test_the_bug_shows_at_every_epsilon_and_only_in_the_first_matrix(lesson):
    lab = lesson.lab("gradient_check")
    assert {lab.at(epsilon=e, bug=True)["verdict"] for e in (1e-12, 1e-4, 1)} == {"bug"}
    misses = lab.at(bug=True)["misses"]
    assert misses[:16].min() > 1e-4 and misses[16:].max() < 1e-8


def test_a_failing_attempt_is_told_that_it_fails_the_check(lesson):
    caption = labs.gradient_check(backpropagate=lesson.buggy_gradient).at(my_attempt=True).caption
    yours, right = caption.split("With correct code you would see: ")
    assert yours.endswith("so the check fails. ") and "pass" not in caption
    assert right.endswith("below the limit.")


@pytest.mark.parametrize("name", ["there_and_back", "gradient_check", "symmetry", "training"])
def test_no_sentence_about_correct_code_can_be_read_as_about_an_attempt(lesson, name):
    """A failing attempt's caption ends with "With correct code you would see:" and this one."""
    lab = lesson.lab(name)
    for key, control in lab.controls.items():
        for value in (control.values[0], control.values[-1]):
            assert ". " not in lab.at(**{key: value}).caption


def test_weights_must_start_random_but_small(lesson):
    lab = lesson.lab("symmetry")
    zero, huge = lab.at(), lab.at(scale=10)
    assert zero["copies"] and zero["new"] == approx(0.3, abs=0.04)
    assert [lab.at(scale=s)["new"] for s in (0.01, 0.1, 1)] == approx([0.9] * 3, abs=0.02)
    assert huge["new"] < 0.55 and lab.at(scale=10, epoch=0)["saturated"] > 0.7


@pytest.mark.parametrize("seed", range(4))
def test_training_and_the_bug_behave_as_described_from_any_start(lesson, seed):
    start = network.initialize([196, 25, 10], 0.12, np.random.default_rng(seed))
    runs = [
        lesson.train(gradient, start, np.random.default_rng(1))
        for gradient in (network.gradient, lesson.buggy_gradient)
    ]
    right, buggy = ([network.cost(w, lesson.X, lesson.Y) for w in run] for run in runs)
    assert accuracy(start, lesson.X_test, lesson.y_test) < 0.15
    assert accuracy(runs[0][-1], lesson.X_test, lesson.y_test) == approx(0.85, abs=0.02)
    assert right[0] - right[1] > right[1] - right[-1] and right[-1] < min(right[:-1])
    assert right[-1] < buggy[-1] < buggy[0] / 5
    good, bad = (accuracy(run[-1], lesson.X_val, lesson.y_val) for run in runs)
    assert 0.02 < good - bad < 0.06


def test_a_loop_over_the_examples_trains_the_same_network(lesson):
    history = lesson.train(loops.backpropagate, lesson.untrained, np.random.default_rng(1))
    assert network.unroll(history[-1]) == approx(network.unroll(lesson.history[-1]), abs=1e-6)


def test_the_library_is_close(lesson):
    assert lesson.library_accuracy == approx(lesson.accuracy, abs=0.02)


def test_too_few_units_do_more_harm_than_too_many(lesson):
    lab = lesson.lab("training")
    two, four, sixteen, most = (lab.at(units=units) for units in (2, 4, 16, 36))
    assert two["seen"] < four["seen"] < 0.82 and most["new"] > four["new"] + 0.1
    assert most["new"] == approx(sixteen["new"], abs=0.015)


def test_a_small_lambda_changes_little_and_a_large_one_underfits(lesson):
    lab = lesson.lab("training")
    for units in (9, 16, 36):
        free, light, heavy = (lab.at(lam=lam, units=units) for lam in (0, 1, 10))
        assert light["new"] == approx(free["new"], abs=0.015)
        assert heavy["seen"] < free["seen"] - 0.08 and heavy["new"] < free["new"] - 0.04


def test_the_numerical_gradient_needs_two_passes_per_weight():
    J = Mock(return_value=0.0)
    numerical.gradient(J, np.zeros(31))
    assert J.call_count == 62


def test_the_cost_rises_between_a_network_and_its_twin(lesson):
    own, twins = (network.forward(w, lesson.X_val)[-1] for w in (lesson.history[-1], lesson.twin))
    assert np.allclose(own, twins)
    start, halfway, end = lesson.between[[0, 10, -1]]
    assert end == approx(start) and halfway > 2 * start
    assert np.allclose(lesson.blends[10][0], lesson.blends[10][0][::-1])


def test_units_stay_copies_only_when_all_their_weights_match(lesson):
    one, incoming, everything = lesson.gaps.values()
    assert min(one, incoming) > 0.1 and everything < 1e-6


@pytest.mark.parametrize(("make", "count"), [(labs.symmetry, 8), (labs.training, 15)])
def test_a_long_wait_comes_only_under_the_progress_bar(lesson, monkeypatch, make, count):
    bar, descend = Mock(side_effect=lambda items, label: items), Mock(wraps=network.descend)
    monkeypatch.setattr(labs.runs, "progress_bar", bar)
    monkeypatch.setattr(network, "descend", descend)

    def unpenalized(weights, X, Y, lam):
        return network.gradient(weights, X, Y)

    X, y = lesson.X[:60], lesson.y[:60]
    lab = make(X, y, X, y, backpropagate=unpenalized)
    assert bar.call_args.args[1] == f"Training {count} networks" and descend.call_count == count
    assert lab.at(my_attempt=True).caption.startswith("With your code: Accuracy ")
    assert descend.call_count == count + 1


@pytest.mark.parametrize("lab", [labs.symmetry, labs.training])
def test_the_training_labs_refuse_what_does_not_fit(lesson, lab):
    X, y = lesson.X, lesson.y
    for phrase, arguments in {
        "square picture": (X[:, 1:], y, X[:, 1:], y),
        "X_new must have shape": (X, y, lesson.pixels[:1000], y),
        "each of the labels": (X, y + 1, X, y),
    }.items():
        with pytest.raises(CourseError, match=phrase):
            lab(*arguments)
