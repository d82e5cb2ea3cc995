"""The claims that week 5 makes."""

import re
from unittest.mock import Mock

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week05 as labs
from coursekit.models import network, numerical


def test_the_graphs_slopes_are_those_of_its_formula(lesson):
    lab = lesson.lab("computation_graph")
    end = lab.at(step=10)
    assert end["values"] == [1, 2, 10, -2, 8, 6, 36]
    assert end["slopes"] == [96, 48, 12, 12, 12, 12, 1]
    assert "5 × 12 + (−1) × 12 = 48" in lab.at(step=9).caption
    assert end.caption.endswith("by 0.0001 changes the loss by 0.0096.")
    for weight in lab.controls["weight"].values:
        frame = lab.at(step=10, weight=weight)
        assert frame["values"][-1] == (8 * weight - 2) ** 2
        assert frame["slopes"][0] == 16 * (8 * weight - 2)


def test_the_graph_shows_its_slopes_only_on_the_way_back(lesson):
    lab, slopes = lesson.lab("computation_graph"), []
    for step in range(11):
        lab.at(step=step)
        slopes.append(sum(text.get_text().startswith("slope") for text in lab.axes[0].texts))
    assert slopes == [0, 0, 0, 0, 0, 0, 2, 3, 5, 6, 7]


def test_the_three_arrows_multiply_to_the_sigmoids_measured_slope(lesson):
    z = lesson.z
    u = 1 + np.exp(-z)
    assert -1 * np.exp(-z) * (-1 / u**2) == approx(lesson.steepness, rel=1e-5)
    assert 1 / u * (1 - 1 / u) == approx(lesson.steepness, rel=1e-5)
    assert lesson.steepness.max() == approx(0.25)


def test_the_worked_example_of_the_matrix_formulas():
    weights = [np.array([[0.0, 0, 0], [1, 0, 0]]), labs.slopes._THETA2]  # scores of 0 and 1
    x, y = labs.slopes._X, labs.slopes._Y
    first, second = network.example_gradient(weights, x, y)
    assert second[:, 0] == approx([-0.675, 0.903], abs=5e-4)
    assert weights[1][:, 1:].T @ second[:, 0] == approx([1.359, 1.578], abs=5e-4)
    assert first == approx(np.array([[0.34, 0.34, 0.17], [0.31, 0.31, 0.155]]), abs=5e-4)
    assert network.cost(weights, x[None], y[None]) == approx(3.46, abs=0.005)


def test_delta_is_the_measured_slope_and_saturation_stops_it(lesson):
    lab = lesson.lab("there_and_back")
    for score in (-8, -1.5, 0, 3, 8):
        frame = lab.at(step=4, score=score)
        assert frame["delta"] == approx(frame["nudged"], rel=1e-5)
    assert "2 × (−0.675) + 3 × 0.903 = 1.359" in lab.at(step=4).caption
    assert round(lab.at()["delta"], 3) == 0.34 and abs(lab.at(score=8)["delta"]) < 0.001


def test_the_error_of_the_check_is_a_v(lesson):
    lab = lesson.lab("gradient_check")
    frames = {epsilon: lab.at(epsilon=epsilon) for epsilon in (1e-12, 1e-4, 0.01, 0.1)}
    assert [f["verdict"] for f in frames.values()] == ["rounding", "pass", "coarse", "coarse"]
    assert frames[0.1]["difference"] / frames[0.01]["difference"] == approx(100, rel=0.05)


def test_the_v_appears_as_epsilon_is_dragged(lesson):
    lab = lesson.lab("gradient_check")
    for epsilon, notches in ((lab.settings["epsilon"], 1), (1e-4, 9), (1e-12, 25)):
        lab.at(epsilon=epsilon)
        trail = lab.axes[1].lines[-2].get_xdata()
        assert (len(trail), min(trail)) == (notches, epsilon)


def test_the_bug_shows_at_every_epsilon_and_only_in_the_first_matrix(lesson):
    lab = lesson.lab("gradient_check")
    for epsilon in (1e-12, 1e-4, 1):
        frame = lab.at(epsilon=epsilon, bug=True)
        assert frame["verdict"] == "bug" and round(frame["difference"], 1) == 0.3
    misses = lab.at(epsilon=1e-4, bug=True)["misses"]
    assert len(misses) == 31 and misses[:16].min() > 1e-4 and misses[16:].max() < 1e-8


def test_a_failing_attempt_is_told_its_own_difference(lesson):
    lab = labs.gradient_check(backpropagate=lesson.buggy_gradient)
    yours, right = lab.at(epsilon=1e-4, my_attempt=True).caption.split("With correct code")
    assert re.fullmatch(r"With your code: The relative difference is [23]\.\de-01\. ", yours)
    assert re.search(r"is \d\.\de-1\d\. The check passes", right)


@pytest.mark.parametrize("hidden", [[5], [5, 4], [5, 4, 5]])
def test_backpropagation_passes_the_check(lesson, hidden):
    assert lesson.gradient_error(network.gradient, [4, *hidden, 3]) < 1e-7


def test_weights_must_start_random_but_small(lesson):
    lab = lesson.lab("symmetry")
    zero, tiny, huge = (lab.at(scale=scale) for scale in (0, 1e-12, 10))
    assert zero["copies"] and zero["new"] == approx(0.3, abs=0.02)
    assert not tiny["copies"] and lab.at(scale=1e-12, epoch=30)["copies"]
    assert min(lab.at(scale=scale)["new"] for scale in (0.01, 0.03, 0.1, 0.3, 1)) > 0.865
    assert huge["new"] < 0.5 and huge["saturated"] > 0.9


def test_too_few_units_hurt_more_than_too_many(lesson):
    lab = lesson.lab("training")
    new = {units: lab.at(units=units)["new"] for units in (9, 16, 25, 36)}
    assert new[36] > new[9] and np.ptp([new[16], new[25], new[36]]) < 0.02
    assert lab.at(units=2)["seen"] == approx(0.5, abs=0.05)
    assert [lab.at(epoch=epoch)["new"] for epoch in (20, 60)] == approx([0.89, 0.89], abs=0.006)


def test_lambda_narrows_the_gap_and_then_underfits(lesson):
    lab = lesson.lab("training")
    free, held, heavy = (lab.at(lam=lam) for lam in (0, 1, 10))
    assert held["seen"] - held["new"] < free["seen"] - free["new"] and held["new"] <= free["new"]
    assert heavy["seen"] < 0.7
    assert [lab.at(units=4, lam=lam)["new"] for lam in (0, 1)] == approx([0.68, 0.75], abs=0.01)


def test_a_wrong_gradient_can_lower_the_cost(lesson):
    right, buggy = lesson.costs.values()
    assert buggy[5] < right[5] and right[-1] < buggy[-1] < buggy[0] / 5
    assert lesson.scores == approx({"right": 0.88, "buggy": 0.83}, abs=0.006)
    assert lesson.gradient_error(lesson.buggy_gradient, [4, 5, 3]) > 0.01


def test_nudging_needs_two_passes_per_parameter(lesson):
    J = Mock(return_value=0.0)
    numerical.gradient(J, np.zeros(31))
    assert J.call_count == 62 and lesson.passes_needed == 39_770


def test_backpropagation_makes_one_forward_pass(lesson, monkeypatch):
    forward = Mock(wraps=network.forward)
    monkeypatch.setattr(network, "forward", forward)
    network.gradient(lesson.full_size, lesson.X[:50], lesson.Y[:50])
    assert forward.call_count == 1 and round(lesson.passes_needed / 2, -3) == 20_000


def test_the_cost_rises_between_a_network_and_its_twin(lesson):
    own, twins = (
        network.forward(weights, lesson.X_new)[-1]
        for weights in (lesson.trained["right"], lesson.twin)
    )
    assert np.allclose(own, twins)
    start, halfway, end = lesson.ground[[0, 10, -1]]
    assert end == approx(start) and halfway / start == approx(4, abs=0.3)
    assert np.allclose(lesson.blends[10][0], lesson.blends[10][0][::-1])


def test_units_lock_only_when_all_their_weights_match(lesson):
    one, incoming, everything = lesson.gaps.values()
    assert min(one, incoming) > 0.1 and everything < 1e-9


def test_25_hidden_units_reach_091_as_the_librarys_do(lesson):
    assert len(lesson.final[0]) == 25 and lesson.test_accuracy >= 0.91
    assert lesson.library_accuracy == approx(lesson.test_accuracy, abs=0.02)


@pytest.mark.parametrize(("make", "count"), [(labs.symmetry, 14), (labs.training, 24)])
def test_a_long_wait_comes_only_under_the_progress_bar(lesson, monkeypatch, make, count):
    bar, descend = Mock(side_effect=lambda items, label: items), Mock(wraps=network.descend)
    monkeypatch.setattr(labs.runs, "progress_bar", bar)
    monkeypatch.setattr(network, "descend", descend)

    def unpenalized(weights, X, Y, lam):
        return network.gradient(weights, X, Y)

    X, y = lesson.X_few[:60], lesson.y_few[:60]
    lab = make(X, y, X, y, backpropagate=unpenalized)
    assert bar.call_args.args[1] == f"Training {count} networks" and descend.call_count == count
    assert lab.at(my_attempt=True).caption.startswith("With your code: Accuracy ")
    assert descend.call_count == count + 1


@pytest.mark.slow
@pytest.mark.parametrize("answer", [network.gradient, network.gradient_by_example])
def test_solving_the_exercises_leaves_the_texts_numbers(lesson, answer):
    data = (lesson.X_few, lesson.y_few, lesson.X_new, lesson.y_new)
    solved = labs.symmetry(*data, network.initialize, answer)
    for scale in (0, 0.1, 3):
        assert solved.at(scale=scale).caption == lesson.lab("symmetry").at(scale=scale).caption


@pytest.mark.parametrize("lab", [labs.symmetry, labs.training])
def test_the_training_labs_refuse_what_does_not_fit(lesson, lab):
    X, y = lesson.X_few, lesson.y_few
    for phrase, arguments in {
        "square picture": (X[:, 1:], y, X[:, 1:], y),
        "X_new must have shape": (X, y, lesson.X[:500], y),
        "each of the labels": (X, y + 1, X, y),
    }.items():
        with pytest.raises(CourseError, match=phrase):
            lab(*arguments)
