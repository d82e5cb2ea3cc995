"""The claims that week 10 makes."""

import re

import numpy as np
import psutil
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week10 as labs
from coursekit.models import large_scale, logistic


def test_a_thousand_rows_do_for_the_small_model_only(lesson):
    small, small_train, large, large_train = lesson.curves.values()
    at = lesson.sizes.index(1000)
    assert small[at] - small[-1] < 0.002 and abs(small[at] - small_train[at]) < 0.005
    assert large[at] - large[-1] > 0.01 and large[at] - large_train[at] > 0.015
    assert small[-1] - large[-1] > 2 * (small[at] - large[at]) > 0


def test_a_poll_is_right_on_average_and_sharpens_as_the_root_of_its_size(lesson):
    one, hundred = (lesson.lab("poll").at(voters=voters) for voters in (1, 100))
    assert one["uphill"] == approx(lesson.y.mean(), abs=0.05) and hundred["uphill"] == 0
    assert one["miss"] / hundred["miss"] == approx(10, rel=0.1)
    exact = -logistic.gradient(np.zeros(2), lesson.X[:, :2], lesson.y)
    assert one["average"] == approx(exact, abs=0.07)
    assert hundred["average"] == approx(exact, abs=0.007)


def test_one_shuffled_epoch_is_worth_fifty_batch_steps(lesson):
    exact, one, fifty, stochastic, unshuffled = (
        logistic.cost(theta, lesson.X_val, lesson.y_val) for theta in lesson.thetas.values()
    )
    assert stochastic == approx(fifty, abs=0.001)
    assert exact < stochastic < one < unshuffled


def test_the_unshuffled_model_remembers_september(lesson):
    months = lesson.flights["month"].to_numpy()
    by_month = {month: lesson.late[months == month].mean() for month in range(1, 13)}
    assert min(by_month, key=by_month.get) == 9 == months[lesson.file_order[-1]]
    assert round(by_month[9], 2) == 0.14
    assert logistic.sigmoid(lesson.X_val @ lesson.thetas["the same, unshuffled"]).mean() < 0.15


def test_stochastic_descent_arrives_first_and_suffers_first(lesson):
    lab = lesson.lab("three_descents")
    calm, wild = lab.at(alpha=0.03), lab.at(alpha=3)
    after_1000 = 10
    assert calm["stochastic"][after_1000] < 0.005 < calm["mini"][after_1000]
    assert calm["batch"][after_1000] == calm["batch"][0]
    assert wild["batch"][-1] < 0.01 and wild["stochastic"][-20:].mean() > 0.5


def test_alpha_over_b_sets_the_pace(lesson):
    lab = lesson.lab("three_descents")
    single = np.argmax(lab.at(alpha=0.01)["stochastic"] < 0.01)
    for alpha, b in ((0.1, 10), (1, 100)):
        assert np.argmax(lab.at(alpha=alpha, b=b)["mini"] < 0.01) == approx(single, rel=0.2)
    assert np.argmax(lab.at(alpha=0.03, b=10)["mini"] < 0.01) > 2 * single


def test_the_cost_after_an_update_flatters(lesson):
    assert lesson.after < 0.3 and lesson.before > np.log(2)


def test_a_flat_curve_need_not_be_the_minimum(lesson):
    lab = lesson.lab("monitoring")
    flat = lab.at(window=10_000, alpha=0.3)
    assert np.ptp(flat["averages"]) < 0.03 and flat["averages"].min() > 0.6
    assert lab.at(alpha=0.3, c2=300)["excess"] < 0.001
    assert lab.at(alpha=0.001, c2=100)["excess"] > 0.1
    narrow, wide = (lab.at(window=window)["averages"] for window in (100, 5000))
    assert narrow.min() < 0.45 and np.diff(narrow).std() > 3 * np.diff(wide).std()


def test_decay_makes_a_small_alpha_worse(lesson):
    lab = lesson.lab("monitoring")
    excess = [lab.at(alpha=0.0001, c2=c2)["excess"] for c2 in lab.controls["c2"].values]
    assert excess[0] > 0.01 and np.all(np.diff(excess) > 0)
    assert lab.at(window=5000, alpha=0.0001, c2=100)["averages"] == approx(0.69, abs=0.005)
    assert lab.at(alpha=0.01, c2=100)["excess"] < excess[-1]


def test_faster_drift_wants_a_larger_alpha_and_costs_more(lesson):
    lab = lesson.lab("drift")
    best = {turns: lab.at(turns=turns)["best"] for turns in lab.controls["turns"].values}
    assert (best[0], best[1], best[8]) == (0.01, 0.1, 0.2)
    assert list(best.values()) == sorted(best.values())
    assert np.all(np.diff([lab.at(turns=t, alpha=a)["extra"] for t, a in best.items()]) > 0)


def test_advice_on_alpha_names_a_notch_that_is_visibly_better(lesson):
    lab = lesson.lab("drift")
    alphas, (low, high) = lab.controls["alpha"].values, lab.axes[1].get_ylim()
    for turns in lab.controls["turns"].values:
        frames = {alpha: lab.at(turns=turns, alpha=alpha) for alpha in alphas}
        least = min(frame["extra"] for frame in frames.values())
        for alpha, frame in frames.items():
            advice = re.search(r"It (.*): α = (\S+) pays only (\S+)\.", frame.caption)
            assert low < frame["extra"] < high
            is_poor = frame["extra"] >= least + 0.005
            assert bool(advice) == (is_poor and alpha > frame["best"])
            assert frame.caption.endswith("It lags behind.") == (is_poor and alpha < frame["best"])
            if advice:
                assert frames[float(advice[2])]["extra"] == least
                assert f"pays {advice[3]} more" in frames[float(advice[2])].caption
    assert "lags behind" in lab.at(turns=1).caption


def test_averages_of_averages_fail_on_uneven_partitions(lesson):
    assert lesson.matches == {"even": [True, True], "uneven": [True, False]}


def test_the_cluster_takes_the_batch_steps_and_is_gone(lesson):
    assert lesson.shared == approx(lesson.batch_path[10], rel=0, abs=1e-10)
    assert lesson.client.status == "closed"
    assert not [p for p in psutil.Process().children() if "dask_worker" in " ".join(p.cmdline())]


def test_both_sides_of_the_race_compute_the_same_gradient(lesson):
    for timings in (lesson.light, lesson.heavy):
        assert [timing.rows for timing in timings] == [10**3, 10**4, 10**5]
        assert max(timing.gap for timing in timings) < 1e-10


def test_the_worked_examples():
    path = large_scale.stochastic_epoch(np.zeros(2), np.array([[1.0, 2]]), np.ones(1), 0.1)
    assert path[-1] == approx([0.05, 0.1])
    assert large_scale.windowed_cost(np.array([1.0, 3, 2, 6, 5]), 2) == approx([2, 4])
    assert large_scale.reduce_gradient([(s, 100) for s in (12, -4, 20, -8)]) == approx(0.05)


def test_the_exact_fit_is_the_one_of_week_3(lesson):
    X, y = lesson.X[:1000], lesson.y[:1000]
    assert lesson.fit_exactly(X, y) == approx(logistic.fit(X, y, 1), abs=0.01)


def test_the_labs_open_on_no_answer(lesson):
    assert lesson.lab("poll").at()["uphill"] == 0
    drift = lesson.lab("drift")
    for turns in drift.controls["turns"].values:
        assert drift.at(turns=turns).caption.endswith("It lags behind.")
    drift.at(alpha=0.02, turns=1)
    assert max(max(line.get_xdata()) for line in drift.axes[1].lines) == 0.02


def test_a_constant_alpha_wanders_within_a_distance_that_goes_as_its_root(lesson):
    *constant, decaying = map(np.array, lesson.distances.values())
    assert all(thirds[2] > 0.95 * thirds[0] for thirds in constant)
    assert [constant[k].mean() / constant[k + 1].mean() for k in (0, 1)] == approx([2, 2], rel=0.1)
    assert np.all(np.diff(decaying) < 0) and decaying[2] < 0.02


def test_the_final_model(lesson):
    exact, final = (
        logistic.cost(t, lesson.X_test, lesson.y_test) for t in (lesson.exact, lesson.final)
    )
    assert final == approx(exact, abs=0.003)
    assert lesson.library.coef_[0] == approx(lesson.thetas["stochastic, 1 epoch"])
    assert lesson.by_risk[-2000:].mean() > 4 * lesson.by_risk[:2000].mean()
    assert lesson.final[1] > 0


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
