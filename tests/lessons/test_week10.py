"""The claims that week 10 makes."""

import numpy as np
import psutil
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week10 as labs
from coursekit.models import large_scale, logistic
from tools.support.cell_runner import run_cell


def test_the_split_goes_forward_in_time(lesson):
    months = [set(part) for part in np.split(lesson.flights["month"].to_numpy(), lesson.cuts)]
    assert months == [{1, 2, 3, 4, 5, 6}, {7, 8, 9}, {10, 11, 12}]
    assert lesson.X.shape == (49_061, 22)
    assert (round(lesson.y.mean(), 2), round(lesson.y_test.mean(), 2)) == (0.26, 0.23)


def test_a_thousand_rows_do_for_the_small_model_only(lesson):
    small, large = (dict(zip(lesson.sizes, c, strict=True)) for c in lesson.curves.values())
    m = len(lesson.y)
    assert small[1000] - small[m] < 0.002 and large[1000] - large[m] > 0.005
    assert large[10_000] - large[m] < 0.002 and large[m] > small[m]


def test_an_estimate_is_right_on_average_and_sharpens_as_the_root_of_its_size(lesson):
    one, hundred = (lesson.lab("poll").at(b=b) for b in (1, 100))
    assert 0.195 <= one["uphill"] <= 0.26 and hundred["uphill"] == 0
    assert one["miss"] / hundred["miss"] == approx(10, rel=0.15)
    exact = -logistic.gradient(np.zeros(2), lesson.X[:, :2], lesson.y)
    assert hundred["average"] == approx(exact, abs=0.01)
    uphill = ((lesson.y - 0.5)[:, None] * lesson.X[:, :2]) @ exact < 0
    assert np.array_equal(uphill, lesson.y == 1)


def test_one_shuffled_epoch_is_worth_ten_batch_steps(lesson):
    one, ten, stochastic, unshuffled, mini = (
        logistic.cost(theta, lesson.X, lesson.y)
        for theta in (*lesson.thetas.values(), lesson.theta_mini)
    )
    assert stochastic <= ten < one < unshuffled
    assert mini == approx(stochastic, abs=0.001)


def test_the_unshuffled_model_remembers_the_end_of_june(lesson):
    assert lesson.late[lesson.flights.eval("month == 6 and day >= 24")].mean() == approx(
        0.5, abs=0.05
    )
    assert logistic.sigmoid(lesson.X @ lesson.thetas["the same, unshuffled"]).mean() > 0.33


def test_a_large_alpha_harms_stochastic_descent_first_and_helps_batch_descent(lesson):
    lab = lesson.lab("three_descents")
    calm, large, largest = (lab.at(alpha=alpha) for alpha in (0.03, 0.3, 3))
    assert large["stochastic"][-20:].mean() > 5 * calm["stochastic"][-20:].mean()
    assert large["mini"][-20:].mean() < calm["mini"][-20:].mean()
    assert largest["batch"][-1] < 0.02 and calm["batch"][-1] > 1


def test_alpha_over_b_sets_the_rate(lesson):
    lab = lesson.lab("three_descents")
    single = np.argmax(lab.at(alpha=0.01)["stochastic"] < 0.01)
    for alpha, b in ((0.1, 10), (1, 100)):
        assert np.argmax(lab.at(alpha=alpha, b=b)["mini"] < 0.01) == approx(single, rel=0.2)


def test_the_loss_after_an_update_is_lower(lesson):
    after = large_scale.example_costs(lesson.path[1:], lesson.X[:30_000], lesson.y[:30_000])
    assert np.all(after < lesson.losses)


def test_only_the_wide_window_shows_the_progress(lesson):
    narrow, wide = (large_scale.windowed_cost(lesson.losses, window) for window in (100, 2000))
    assert wide[0] > 0.6 and wide[3:] == approx(0.55, abs=0.03)
    assert np.ptp(narrow[100:]) > 2 * np.ptp(wide)


def test_a_constant_alpha_stays_at_a_distance_that_goes_as_its_root(lesson):
    large, small, decaying = lesson.distances.values()
    assert all(run[-5:].mean() > 0.9 * run[1:6].mean() for run in (large, small))
    assert large.mean() / small.mean() == approx(2, rel=0.1)
    assert decaying[-5:].mean() < 0.03 and large.max() < 0.8


def test_a_flat_curve_need_not_be_the_minimum(lesson):
    lab = lesson.lab("monitoring")
    flat = lab.at(window=5000, alpha=0.3)
    assert np.ptp(flat["averages"]) < 0.05 and flat["averages"].min() > 0.58
    assert lab.at(alpha=0.3, c2=300)["excess"] < 0.002
    slow, stopped = lab.at(alpha=0.0001), lab.at(alpha=0.0001, c2=100)
    assert 0.02 < slow["excess"] < stopped["excess"]
    assert stopped["averages"] == approx(0.69, abs=0.005)


def test_faster_drift_needs_a_larger_alpha(lesson):
    lab = lesson.lab("drift")
    assert [lab.at(turns=turns)["best"] for turns in (0, 1, 6)] == [0.01, 0.1, 0.3]
    for alpha, advice in ((0.01, "too small"), (0.1, "does better"), (1, "too large")):
        assert advice in lab.at(turns=1, alpha=alpha).caption


def test_map_reduce_takes_the_batch_steps(lesson):
    assert len({len(y) for _, y in lesson.partitions}) == 4
    assert lesson.theta_shared == approx(lesson.theta_alone, rel=0, abs=1e-10)


@pytest.mark.slow
def test_the_cluster_cells_work_when_switched_on_and_leave_no_worker(lesson):
    assert "client" not in lesson.variables
    variables = dict(lesson.variables)
    steps, timing = (cell for cell in lesson.cells if "if USE_CLUSTER" in cell)
    run_cell(steps.replace("USE_CLUSTER = False", "USE_CLUSTER = True"), variables)
    assert variables["theta_dask"] == approx(lesson.theta_alone, rel=0, abs=1e-10)
    run_cell(timing.replace("100_000", "2000"), variables)
    assert max(timing.gap for timing in variables["timings"]) < 1e-10
    assert not [p for p in psutil.Process().children() if "dask_worker" in " ".join(p.cmdline())]


def test_the_worked_examples():
    X, y = np.array([[1.0, 2], [1, -1]]), np.array([1.0, 0])
    path = large_scale.stochastic_epoch(np.zeros(2), X, y, 0.1)
    assert path[1:].round(3).tolist() == [[0.05, 0.1], [0.001, 0.149]]
    assert large_scale.windowed_cost(np.array([1.0, 3, 2, 6, 5]), 2) == approx([2, 4])
    assert large_scale.reduce_gradient([(s, 100) for s in (12, -4, 20, -8)]) == approx(0.05)
    assert large_scale.reduce_gradient([(6, 1), (6, 3)]) == 3


def test_the_final_model(lesson):
    at = np.searchsorted(lesson.hours, [7, 19])
    for shares in (lesson.predicted, lesson.observed):
        assert (1 / shares[at]).round() == approx([7, 3], abs=1)
    too_high = lesson.predicted - lesson.observed
    assert np.mean(too_high > 0) > 0.75 and 0 < too_high.mean() < 0.04
    assert lesson.library.coef_[0] == approx(lesson.final)


@pytest.mark.parametrize(
    ("lab", "shape", "phrase"),
    [
        (labs.poll, (500, 2), "shape"),
        (labs.three_descents, (50,), "200 to 10,000"),
        (labs.three_descents, (500, 2), "shape"),
        (labs.monitoring, (50, 2), "1,000 to 200,000"),
        (labs.monitoring, (2000, 2), "ones"),
    ],
)
def test_labs_refuse_unsuitable_data(lab, shape, phrase):
    with pytest.raises(CourseError, match=phrase):
        lab(np.random.default_rng(0).normal(size=shape), np.arange(shape[0]) % 2)
