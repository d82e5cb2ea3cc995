"""The claims that week 12 makes."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week12 as labs
from coursekit.models import adam, network, softmax, transfer


def test_only_differences_count_and_temperature_keeps_the_order(lesson):
    lab = lesson.lab("shares")
    plain = lab.at()
    assert plain["p"].round(2).tolist() == [0.71, 0.26, 0.04]
    assert lab.at(a=4, b=3, c=1)["p"] == approx(plain["p"])
    assert lab.at(temperature=0.1)["p"][0] > 0.999
    assert lab.at(temperature=30)["p"] == approx([1 / 3] * 3, abs=0.025)
    assert lab.at(a=0, temperature=0.1)["loss"] > 5 * lab.at(a=0)["loss"]


def test_the_worked_example_and_the_slope_of_the_labs_curve(lesson):
    Z, truths = np.array([[2.0, 1, -1]]), np.eye(3)[:, None]
    assert softmax.softmax(Z)[0] == approx([0.705, 0.259, 0.035], abs=5e-4)
    assert [softmax.cross_entropy(Z, truths[k]) for k in (0, 2)] == approx([0.35, 3.35], abs=0.005)
    lab = lesson.lab("shares")
    for a in (-4.5, 2, 4.5):
        slope = lab.at(a=a + 0.5)["loss"] - lab.at(a=a - 0.5)["loss"]
        assert slope == approx(lab.at(a=a)["p"][0] - 1, abs=0.005)


def test_the_plain_softmax_fails_where_the_stable_one_does_not(lesson):
    assert any("[nan nan nan]" in printed for printed in lesson.printed)
    assert any("[0.705 0.259 0.035]\nloss if C is true: 3.35" in said for said in lesson.printed)
    assert np.exp([0, -1, -3]).sum() == approx(1.418, abs=5e-4)


def test_depth_stalls_the_sigmoid_and_not_relu(lesson):
    lab = lesson.lab("depth")
    sigmoid, relu, linear = (
        [lab.at(activation=name, layers=layers) for layers in lab.controls["layers"].values]
        for name in ("sigmoid", "ReLU", "linear")
    )
    assert all(frame["accuracy"] > 0.95 for frame in sigmoid[:2] + relu)
    assert sigmoid[-1]["accuracy"] < 0.35 and sigmoid[-1]["ratio"] > 10_000
    assert all(frame["slopes"].max() < 10 * frame["slopes"].min() for frame in relu + linear)
    assert all(frame["accuracy"] < 0.7 for frame in linear)


@pytest.mark.parametrize("alpha", [0.1, 10, 100])
def test_another_rate_does_not_rescue_eight_sigmoid_layers(lesson, alpha):
    start = network.initialize_scaled([2, *[16] * 8, 3], np.random.default_rng(0))
    weights = softmax.fit(start, lesson.points, lesson.arm, alpha, 120, lesson.SIGMOID, 60)
    assert lesson.accuracy_of(weights, lesson.points, lesson.arm, lesson.SIGMOID) < 0.4


@pytest.mark.parametrize(("sigma", "factor"), [(0.1, 0.5), (np.sqrt(2 / 100), 1)])
def test_a_relu_layer_multiplies_the_mean_square_by_half_of_n_sigma_squared(lesson, sigma, factor):
    rng = np.random.default_rng(0)
    Z = rng.normal(size=(500, 100)) @ rng.normal(0, sigma, (100, 500))
    assert np.mean(lesson.RELU.g(Z) ** 2) == approx(factor, rel=0.03)
    assert lesson.start[0].std() == approx(np.sqrt(2 / 196), rel=0.02)


def test_softmax_is_as_accurate_as_one_vs_all_and_adds_up(lesson):
    apart, together = lesson.outputs.values()
    right = [np.mean(P.argmax(axis=1) == lesson.y_val) for P in (apart, together)]
    assert right[1] == approx(right[0], abs=0.015) and together.sum(axis=1) == approx(1)
    assert apart.sum(axis=1).min() < 0.5 < 1.5 < apart.sum(axis=1).max()


def test_relu_wins_on_validation_and_the_sigmoid_needs_a_larger_rate(lesson):
    scores = lesson.validation
    assert max(scores, key=scores.get) == ("ReLU", 0.3)
    assert scores["sigmoid", 3] > 0.85 and scores["ReLU", 3] < 0.15
    slow = softmax.fit(lesson.start, lesson.X, lesson.y, 0.3, 5, lesson.SIGMOID)
    assert lesson.accuracy_of(slow, lesson.X_val, lesson.y_val, lesson.SIGMOID) < 0.8


def test_the_first_epoch_gives_most_of_the_gain(lesson):
    scores = [lesson.accuracy_of(w, lesson.X_val, lesson.y_val) for w in lesson.runs["ReLU", 0.3]]
    assert scores[1] - scores[0] > 3 * (scores[-1] - scores[1])


def test_the_rims_slopes_are_a_thousandth_of_the_middles(lesson):
    sizes = np.sqrt(np.mean(lesson.first_slopes[:, 1:] ** 2, axis=0))
    assert ((sizes == 0) == (lesson.X.max(axis=0) == 0)).all()
    square = sizes.reshape(14, 14)
    rim = np.concatenate([square[[0, -1]].ravel(), square[:, [0, -1]].ravel()])
    assert rim[rim > 0].min() < square[5:9, 5:9].min() / 1000


def test_the_table_of_adams_two_steps():
    theta, mean, square = adam.adam_step(np.zeros(2), np.array([4, 0.02]), 0, 0, 1, 0.1)
    assert [*theta, *mean] == approx([-0.1, -0.1, 0.4, 0.002], rel=1e-5)
    after, mean, square = adam.adam_step(theta, np.array([-4, 0.02]), mean, square, 2, 0.1)
    assert (after - theta).round(3).tolist() == [0.005, -0.1] and mean == approx([-0.04, 0.0038])
    assert square[0] == approx(0.032, abs=5e-5)
    assert np.sqrt(square / (1 - 0.999**2)) == approx([4, 0.02])


def test_the_race_opens_with_adam_ahead_of_the_best_plain_descent(lesson):
    frame = lesson.lab("race").at()
    rates = np.linspace(0.001, 0.02, 400)[:, None]
    best = np.min(([-4, 1] * (1 - rates * [1, 100]) ** 80) ** 2 @ [1, 100] / 2)
    assert frame["plain"] == approx(best, rel=0.1) and frame["adam"] < best / 5


def test_steepness_slows_plain_descent_and_does_nothing_to_adam(lesson):
    lab = lesson.lab("race")
    bowl, *valleys = (lab.at(steepness=k) for k in lab.controls["steepness"].values)
    assert all(frame["adam_path"] == approx(bowl["adam_path"], abs=1e-6) for frame in valleys)
    assert not bowl["plain_path"][1].any() and bowl["adam_path"][:, 1].min() < -0.1
    assert valleys[-1]["plain_path"][-1, 0] < -3


def test_with_adam_one_rate_suits_both_activations(lesson):
    for name in ("ReLU", "sigmoid"):
        assert lesson.with_adam[name, 0.01] > 0.9 and lesson.with_adam[name, 0.3] < 0.2
    assert np.mean(np.abs(network.unroll(lesson.start)) < 0.3) > 0.9


def test_shifts_help_and_mirrors_harm(lesson):
    plain, shifted, mirrored = lesson.augmented.values()
    assert shifted > plain + 0.03 and mirrored < plain - 0.03


def test_freezing_both_layers_leaves_99_weights(lesson):
    assert len(lesson.pretrained["digits 0 to 6"][-1]) == 7
    swapped = transfer.swap_output_layer(lesson.pretrained["digits 0 to 6"], 3)
    assert (swapped[-1].size, len(network.unroll(swapped))) == (99, 14_787)


@pytest.fixture(scope="module", params=[0, pytest.param(1, marks=pytest.mark.slow)])
def pretraining(request, lesson):
    """The lesson's networks and lab, and then the same after another learner's shuffles."""
    if request.param == 0:
        return lesson.pretrained, lesson.lab("head_start")
    nets, old = {}, lesson.y < 7
    for name, X, y in (
        ("digits 0 to 6", lesson.X[old], lesson.y[old]),
        ("clothes", lesson.clothes[:1000], lesson.kinds[:1000]),
    ):
        order = np.random.default_rng(request.param).permutation(len(y))
        images, labels = transfer.augment(X[order].reshape(-1, 14, 14), y[order], lesson.SHIFTS)
        start = network.initialize_scaled([196, 64, 32, y.max() + 1], np.random.default_rng(0))
        Y = network.one_hot(labels, y.max() + 1)
        nets[name] = adam.fit(softmax.gradient, start, images.reshape(-1, 196), Y, 0.003, 2)
    new_task = lesson.X_new, lesson.y_new, lesson.X_new_val, lesson.y_new_val
    return nets, labs.head_start(nets, *new_task)


def gain(lab, **settings):
    frame = lab.at(**settings)
    return frame["adapted"] - frame["scratch"]


def test_transfer_helps_most_with_few_examples_and_freezing_loses_with_many(pretraining):
    _, lab = pretraining
    assert min(gain(lab, examples=2), gain(lab, examples=5)) > 0.06 > 2 * gain(lab, examples=50)
    assert gain(lab, examples=50, frozen=2) < 0


def test_clothes_help_much_less_than_digits(pretraining):
    _, lab = pretraining
    for examples in (2, 5, 15):
        assert gain(lab, source="clothes", examples=examples) < gain(lab, examples=examples) / 2


def test_transfer_beats_both_rivals_on_the_test_set(lesson, pretraining):
    scratch, shifted, _ = map(np.mean, lesson.tested.values())
    weights = pretraining[0]["digits 0 to 6"]
    pretrained = np.mean([lesson.five_of_each(seed, weights) for seed in range(10, 20)])
    assert pretrained > scratch + 0.04 and pretrained > shifted + 0.02


def test_pretraining_without_shifts_gains_much_less(lesson):
    old = lesson.y < 7
    weights = lesson.train_augmented(lesson.X[old], lesson.y[old], [], epochs=18)
    unshifted = np.mean([lesson.five_of_each(seed, weights) for seed in range(10, 20)])
    scratch, _, pretrained = map(np.mean, lesson.tested.values())
    assert unshifted - scratch < (pretrained - scratch) / 2


def test_linear_layers_collapse_and_relu_layers_do_not(lesson):
    assert lesson.product.shape == (10, 197) and lesson.Z_flat == approx(lesson.Z_deep)
    bent = network.forward_pass(lesson.deep, lesson.X_val, lesson.RELU)[-1]
    assert not np.allclose(bent, lesson.Z_flat, atol=0.1)


def test_dead_units_get_no_slope_and_stay_dead(lesson):
    healthy, ruined, retrained = lesson.dead.values()
    assert healthy < 5 and ruined == retrained == 32
    *_, weights = lesson.stages.values()
    slopes = softmax.gradient(weights, lesson.X, network.one_hot(lesson.y, 10))
    assert not any(D.any() for D in slopes[:2])


def test_the_library_does_about_as_well(lesson):
    assert lesson.ours > 0.89 and lesson.theirs == approx(lesson.ours, abs=0.025)


def test_adam_trains_eight_sigmoid_layers_and_not_ten(lesson):
    (eight, _), (ten, spread) = lesson.by_depth.values()
    assert eight > 0.7 > ten > 0.5 and 1e-6 < spread < 1e-5


def test_ten_sigmoid_layers_fail_whatever_adams_small_constant(lesson):
    start = network.initialize_scaled([2, *[16] * 10, 3], np.random.default_rng(0))
    X, Y = lesson.points, network.one_hot(lesson.arm, 3)
    assert 2e-7 < np.abs(lesson.sigmoid_slopes(start, X, Y)[0]).mean() < 8e-7
    # Multiplying the slopes by 10²² is the same as dividing the constant by it.
    inner = adam.Adam(start, 0.01)
    optimizer = SimpleNamespace(step=lambda w, slopes: inner.step(w, [1e22 * D for D in slopes]))
    train = partial(adam.train_in_batches, lesson.sigmoid_slopes, optimizer, start)
    weights = train(X, Y, 150, 60, np.random.default_rng(0))[-1]
    assert lesson.accuracy_of(weights, X, lesson.arm, lesson.SIGMOID) < 0.7


def test_the_transfer_lab_refuses_what_does_not_fit(lesson):
    nets, X, y = lesson.pretrained, lesson.X_new, lesson.y_new
    for phrase, arguments in {
        "dictionary": (nets["clothes"], X, y, X, y),
        "two hidden layers": (nets | {"flat": lesson.shared}, X, y, X, y),
        "195 inputs": (nets, X[:, 1:], y, X[:, 1:], y),
        "X_val must have shape": (nets, X, y, X[:, 1:], y),
        "each of the labels": (nets, X, y + 7, X, y + 7),
        "at least 5 examples": (nets, X[:3], [0, 1, 2], X, y),
    }.items():
        with pytest.raises(CourseError, match=phrase):
            labs.head_start(*arguments)
