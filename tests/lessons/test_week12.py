"""The claims that week 12 makes."""

import numpy as np
import pytest
from pytest import approx
from scipy import signal

from coursekit.errors import CourseError
from coursekit.labs import week12 as labs
from coursekit.labs.week12.layers import spirals
from coursekit.models import adam, autodiff, network, softmax
from coursekit.models.convolution import convolve


def test_only_differences_count_and_temperature_keeps_the_order(lesson):
    lab = lesson.lab("shares")
    plain = lab.at()
    assert plain["p"].round(2).tolist() == [0.71, 0.26, 0.04]
    assert lab.at(a=4, b=3, c=1)["p"] == approx(plain["p"])
    assert lab.at(b=-5)["loss"] < plain["loss"] - 0.25 < lab.at(c=-5)["loss"] - 0.15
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
    assert softmax.softmax(lesson.z[None])[0] == approx([0.705, 0.259, 0.035], abs=5e-4)


def test_softmax_is_as_accurate_as_one_vs_all_and_adds_up(lesson):
    apart, together = lesson.outputs.values()
    right = [np.mean(P.argmax(axis=1) == lesson.y_val) for P in (apart, together)]
    assert right[1] == approx(right[0], abs=0.015) and together.sum(axis=1) == approx(1)
    assert [apart.sum(axis=1).min(), apart.sum(axis=1).max()] == approx([0.06, 2.09], abs=0.005)


def test_every_pairing_passes_the_gradient_check_and_a_wrong_one_fails(lesson):
    for hidden in lesson.HIDDEN.values():
        for output, loss in lesson.OUTPUTS.values():
            assert lesson.gradient_error(hidden, output, loss) < 1e-7
    assert lesson.gradient_error(lesson.RELU, lesson.SIGMOID.g, softmax.cross_entropy) > 0.01


def test_depth_stalls_the_sigmoid_and_not_relu(lesson):
    lab = lesson.lab("depth")
    sigmoid, relu, linear = (
        [lab.at(activation=name, layers=layers) for layers in range(1, 9)]
        for name in ("sigmoid", "ReLU", "linear")
    )
    assert all(frame["accuracy"] > 0.95 for frame in sigmoid[:3] + relu)
    assert all(frame["accuracy"] < 0.35 for frame in sigmoid[5:]) and sigmoid[7]["ratio"] > 20_000
    assert all(frame["slopes"].max() < 10 * frame["slopes"].min() for frame in relu + linear)
    assert all(frame["accuracy"] < 0.7 for frame in linear)


@pytest.mark.parametrize("alpha", [3, 10, 100])
def test_a_larger_rate_does_not_rescue_eight_sigmoid_layers(lesson, alpha):
    X, y = spirals(np.random.default_rng(0))
    start = network.initialize_scaled([2, *[16] * 8, 3], np.random.default_rng(0))
    weights = softmax.fit(start, X, y, alpha, 150, lesson.SIGMOID, batch_size=60)
    assert np.mean(softmax.predict(weights, X, lesson.SIGMOID) == y) < 0.4


def test_relu_wins_on_validation_and_small_batches_get_further(lesson):
    assert lesson.best[0] == "ReLU" and round(lesson.validation[lesson.best], 2) == 0.94
    assert lesson.validation["sigmoid", 3] > 0.9
    scores = list(lesson.by_batch.values())
    assert scores == sorted(scores) and scores[0] < 0.25 and scores[2] > 0.85


def test_each_activation_does_best_at_its_middle_rate(lesson):
    for name, rates in lesson.rates.items():
        low, middle, high = (lesson.validation[name, alpha] for alpha in rates)
        assert middle > max(low, high)


def test_rounding_does_not_decide_the_scores_at_the_largest_rates(lesson):
    nudged = [Theta * (1 + 1e-14) for Theta in lesson.start]
    for name, (*_, alpha) in lesson.rates.items():
        again = softmax.fit(nudged, lesson.X, lesson.y, alpha, 8, lesson.HIDDEN[name])
        assert network.unroll(again) == approx(network.unroll(lesson.fitted[name, alpha]), abs=1e-4)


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
    assert np.sqrt(square / (1 - 0.999**2)) == approx([4, 0.02])


def test_adam_beats_plain_descents_best_over_a_wide_range(lesson):
    lab = lesson.lab("race")
    frames = {alpha: lab.at(alpha=alpha) for alpha in lab.controls["alpha"].values}
    best = min(frame["plain"] for frame in frames.values())
    assert best == lab.at()["plain"] == approx(0.061, abs=5e-4) and best < lab.at()["adam"]
    assert "flies out" in frames[0.05].caption
    assert all((frame["adam"] < best) == (alpha >= 0.1) for alpha, frame in frames.items())


def test_steepness_does_nothing_to_adams_path(lesson):
    lab = lesson.lab("race")
    bowl, *valleys = (lab.at(alpha=0.1, steepness=k) for k in lab.controls["steepness"].values)
    assert all(frame["adam_path"] == approx(bowl["adam_path"], abs=1e-6) for frame in valleys)
    assert bowl["plain"] < bowl["adam"] and "flies out" in valleys[-1].caption
    assert bowl["plain_path"][:, 1].min() > 0 > bowl["adam_path"][:, 1].min() + 0.1


def test_with_adam_both_activations_want_the_same_rate(lesson):
    scores = {run: dict(zip(lesson.ladder, v, strict=True)) for run, v in lesson.climbed.items()}
    best = {run: max(row, key=row.get) for run, row in scores.items()}
    assert list(best.values()) == [0.3, 0.03, 3, 0.03]
    gains = []
    for name in ("ReLU", "sigmoid"):
        row = scores[f"{name}, Adam"]
        assert min(row[0.01], row[0.03]) > 0.9 and row[0.3] < 0.2
        gains.append(max(row.values()) - max(scores[f"{name}, plain"].values()))
    assert 0 < gains[0] < gains[1] and np.abs(lesson.start[0]).max() < 0.18


def test_plain_descent_gains_nothing_beyond_the_end_of_the_ladder(lesson):
    weights = softmax.fit(lesson.start, lesson.X, lesson.y, 10, 3, lesson.SIGMOID)
    right = np.mean(softmax.predict(weights, lesson.X_val, lesson.SIGMOID) == lesson.y_val)
    assert right < lesson.climbed["sigmoid, plain"][-1] - 0.1


def test_adam_wakes_eight_sigmoid_layers_and_not_twenty(lesson):
    assert lesson.awake == approx(0.95, abs=0.03)
    X, Y = lesson.points, network.one_hot(lesson.arm, 3)
    start = network.initialize_scaled([2, *[16] * 20, 3], np.random.default_rng(0))
    assert np.abs(lesson.slopes(start, X, Y)[0]).max() < 1e-8
    weights = adam.fit(lesson.slopes, start, X, Y, 0.01, 150, 60)
    assert np.mean(softmax.predict(weights, X, lesson.SIGMOID) == lesson.arm) < 0.4


def test_the_small_graph_has_week_5s_slopes_and_takes_a_new_operation(lesson):
    assert autodiff.gradient(lambda w: lesson.small_graph(w[0])["loss"], [1.0]) == [96]
    assert lesson.leaky_slopes.tolist() == [0.01, 1]


@pytest.mark.parametrize("lam", [0, 1, 30])
def test_automatic_differentiation_reproduces_week_5(lesson, lam):
    assert len(lesson.automatic) == 15_018
    assert np.abs(lesson.automatic - lesson.by_hand).max() < 1e-10
    weights = network.initialize([196, 25, 10], 0.12, np.random.default_rng(lam))
    data = lesson.X[:50], lesson.Y[:50], lam
    found = network.unroll(autodiff.gradient(lesson.week5_cost, weights, *data))
    assert np.abs(found - network.unroll(network.gradient(weights, *data))).max() < 1e-10
    assert lesson.week5_cost(weights, *data).value == approx(network.cost(weights, *data))


def test_the_filter_lab_adds_up_misses_the_bar_and_follows_the_picture(lesson):
    lab, right = lesson.lab("sliding_filter"), np.array([[-1, 0, 1]] * 3)
    assert convolve(lesson.stroke, right)[0].tolist() == [3, 0, -3]
    for top, left in ((0, 0), (3, 3), (6, 7), (11, 11)):
        frame = lab.at(top=top, left=left)
        assert frame["score"] == approx(np.sum(frame["window"] * right))
    sideways, below = lab.at()["scores"], lab.at(name="ink below")["scores"]
    bar = np.s_[1:6, 4:7]
    assert np.abs(sideways[bar]).max() < 0.25 * np.abs(sideways).max()
    assert below[bar].max() == below.max()
    assert lab.at(shift=2)["scores"][:, 2:] == approx(sideways[:, :-2])


def test_the_convolutional_network_is_scipys_convolution_then_relu_pooling_and_a_layer(lesson):
    filters, output = lesson.learned
    maps = [signal.correlate2d(lesson.seven, f[1:].reshape(3, 3), "valid") + f[0] for f in filters]
    A = np.maximum(0, np.dstack(maps))
    pooled = (A[::2, ::2] + A[::2, 1::2] + A[1::2, ::2] + A[1::2, 1::2]) / 4
    logits = lesson.convolutional(lesson.learned, lesson.seven.reshape(1, -1)).value
    assert logits[0] == approx(output @ np.append(1, pooled))
    assert (filters.size, filters.size + output.size) == (80, 2970)


def test_filters_save_examples_and_shifts_still_help(lesson):
    assert list(lesson.on_200.values()) == approx([0.80, 0.85, 0.90], abs=0.006)
    assert lesson.on_all > lesson.validation[lesson.best]


def test_the_learned_filters_are_as_described(lesson):
    filters = lesson.learned[0][:, 1:].reshape(8, 3, 3)
    assert all(f[0].sum() < 0 < f[2].sum() for f in filters[[0, 3]])
    assert (np.fliplr(filters[6]).diagonal() > 0).all()
    rows = [convolve(lesson.seven, f).max(axis=1).argmax() for f in filters[[0, 3, 6]]]
    assert max(rows[:2]) <= 3 and rows[2] >= 6


def test_shifts_help_and_mirrors_harm(lesson):
    assert list(lesson.augmented.values()) == approx([0.80, 0.88, 0.72], abs=0.006)


def test_pretraining_never_sees_the_new_classes(lesson):
    X, y = lesson.tasks["digits 0 to 6"]
    assert set(y) == set(range(7))
    assert {x.tobytes() for x in X}.isdisjoint(
        x.tobytes() for x in lesson.pixels[lesson.labels > 6]
    )
    swapped = lesson.transfer.swap_output_layer(lesson.pretrained["digits 0 to 6"], 3)
    assert (swapped[-1].size, len(network.unroll(swapped))) == (99, 14_787)


def test_transfer_helps_most_with_few_examples(lesson):
    lab = lesson.lab("head_start")
    for examples in (1, 2, 5):
        frame = lab.at(examples=examples)
        assert frame["wins"] >= 4 and frame["adapted"] > frame["scratch"] + 0.08
    few, many = lab.at(examples=2), lab.at(examples=100)
    assert [few["scratch"], few["adapted"]] == approx([0.65, 0.81], abs=0.01)
    assert many["adapted"] - many["scratch"] == approx(0.03, abs=0.005)


def test_frozen_layers_set_a_ceiling(lesson):
    lab = lesson.lab("head_start")
    for examples in lab.controls["examples"].values:
        free, half, last = (lab.at(examples=examples, frozen=frozen) for frozen in range(3))
        assert free["adapted"] > half["adapted"] > last["adapted"]
        assert (last["adapted"] > last["scratch"]) == (examples <= 5)
    assert last["adapted"] > lab.at(examples=10, frozen=2)["adapted"] + 0.05


def test_an_unrelated_task_does_harm_until_there_is_data(lesson):
    lab = lesson.lab("head_start")
    assert [lab.at(source="clothes", examples=n)["wins"] for n in (1, 2)] == [0, 0]
    repaired = lab.at(source="clothes", examples=100)
    assert repaired["adapted"] == approx(repaired["scratch"], abs=0.015)


def test_transfer_beats_every_rival_on_the_test_set(lesson):
    *rivals, pretrained, filters = lesson.tested.values()
    assert [rivals[2].mean(), filters.mean()] == approx([0.79, 0.79], abs=0.006)
    assert lesson.wins >= 9 and len(pretrained) == 10
    assert [rivals[0].mean(), pretrained.mean()] == approx([0.77, 0.84], abs=0.006)
    assert all(pretrained.mean() > rival.mean() + 0.04 for rival in rivals)
    assert rivals[-1].mean() == approx(rivals[0].mean(), abs=0.015)


def test_dividing_by_the_sum_fails_on_negative_scores(lesson):
    assert lesson.divided[1, 2] == -0.5 and lesson.divided[2].argmax() == 2
    assert (lesson.shared > 0).all() and not lesson.shared.argmax(axis=1).any()
    assert lesson.shared[[2, 3]] == approx(lesson.shared[[0, 0]])


def test_linear_layers_collapse_and_relu_layers_do_not(lesson):
    assert lesson.product.shape == (10, 197) and lesson.Z_flat == approx(lesson.Z_deep)
    bent = network.forward_pass(lesson.deep, lesson.X_val, lesson.RELU)[-1]
    assert not np.allclose(bent, lesson.Z_flat, atol=0.1)


def test_dead_units_get_no_slope_and_stay_dead(lesson):
    healthy, wrecked, nursed = lesson.stages.values()
    assert sum(dead.sum() for dead in lesson.dead_units(healthy)) < 5
    assert lesson.dead_units(wrecked)[1].all() and lesson.dead_units(nursed)[1].all()
    assert not any(D.any() for D in softmax.gradient(wrecked, lesson.X, lesson.Y)[:2])
    assert np.mean(softmax.predict(nursed, lesson.X_val) == lesson.y_val) < 0.15


def test_the_library_does_about_as_well(lesson):
    assert 0.9 < lesson.ours < 0.935 and lesson.theirs == approx(lesson.ours, abs=0.025)


def test_the_filter_lab_refuses_what_is_no_small_gray_square(lesson):
    for phrase, image in {
        "shape": lesson.seven.ravel(),
        "square": lesson.seven[:, 1:],
        "divide": 255 * lesson.seven,
    }.items():
        with pytest.raises(CourseError, match=phrase):
            labs.sliding_filter(image)


def test_the_transfer_lab_refuses_what_does_not_fit(lesson):
    nets, X, y = lesson.pretrained, lesson.X_new, lesson.y_new
    for phrase, arguments in {
        "dictionary": (nets["clothes"], X, y, X, y),
        "two hidden layers": (nets | {"flat": lesson.together}, X, y, X, y),
        "195 inputs": (nets, X[:, 1:], y, X[:, 1:], y),
        "X_val must have shape": (nets, X, y, X[:, 1:], y),
        "each of the labels": (nets, X, y + 7, X, y + 7),
        "at least 2 examples": (nets, X[:3], [0, 1, 2], X, y),
    }.items():
        with pytest.raises(CourseError, match=phrase):
            labs.head_start(*arguments)
