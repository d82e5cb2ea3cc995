"""The claims that week 3 makes."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import bernoulli
from sklearn.linear_model import LogisticRegression

from coursekit.models import linear, logistic


def test_the_log_loss_is_minus_the_mean_log_likelihood(lesson):
    h, y = np.array([0.9, 0.2, 0.6]), np.array([1, 0, 1])
    assert np.exp(-3 * logistic.plain_log_loss(h, y)) == approx(0.432)
    h = logistic.sigmoid(lesson.X @ lesson.theta)
    expected = -bernoulli.logpmf(lesson.y, h).mean()
    assert logistic.plain_log_loss(h, lesson.y) == approx(expected)
    assert logistic.cost(lesson.theta, lesson.X, lesson.y) == approx(expected)


def test_the_plain_log_loss_breaks_where_the_mended_one_does_not(lesson):
    assert lesson.plain_losses == approx({10: 10, 20: 20, 30: 30, 40: np.inf}, abs=0.01)
    assert logistic.cost(np.array([40]), np.ones((1, 1)), np.zeros(1)) == approx(40)


def test_a_steeper_curve_is_not_always_better(lesson):
    lab = lesson.lab("s_curve")
    shallow, best, steep = (lab.at(theta0=-0.7, theta1=t) for t in (1, 3.5, 12))
    assert best["cost"] < 0.29 < min(shallow["cost"], steep["cost"])
    assert steep["largest"] > 2 * best["largest"]


def test_the_threshold_trades_misses_for_false_alarms(lesson):
    lab = lesson.lab("boundary")
    assert lab.at(threshold=0.5)["counts"].tolist() == [[237, 15], [30, 116]]
    assert lab.at(threshold=0.15)["counts"].tolist() == [[188, 64], [6, 140]]
    counts = np.array([lab.at(threshold=t)["counts"] for t in lab.controls["threshold"].values])
    assert np.all(np.diff(counts[:, 1, 0]) >= 0) and np.all(np.diff(counts[:, 0, 1]) <= 0)


def test_lambda_leads_from_overfitting_to_underfitting(lesson):
    lab = lesson.lab("overfitting")
    frames = {lam: lab.at(lam=lam) for lam in lab.controls["lam"].values}
    assert (round(frames[1e-6]["train"], 2), round(frames[1e-6]["new"], 2)) == (0.98, 0.78)
    verdicts = [frames[lam]["verdict"] for lam in (1e-6, 0.1, 1000)]
    assert verdicts == ["overfitting", "reasonable", "underfitting"]
    for lam in (0.01, 0.1, 1):
        assert (frames[lam]["train"], frames[lam]["new"]) == approx((0.88, 0.88), abs=0.025)
    assert np.all(np.diff([np.linalg.norm(f["theta"][1:]) for f in frames.values()]) < 0)
    assert lab.at(degree=1)["new"] >= max(frame["new"] for frame in frames.values())


def test_every_verdict_on_a_fit_can_be_read_off_the_bars(lesson):
    lab = lesson.lab("overfitting")
    (dotted,) = (line for line in lab.axes[2].lines if line.get_label() == "a straight boundary")
    for lam, degree in product(*(control.values for control in lab.controls.values())):
        frame = lab.at(lam=lam, degree=degree)
        short, gap = dotted.get_ydata()[0] - frame["train"], frame["train"] - frame["new"]
        readable = {"underfitting": short > 0.05, "overfitting": gap > 0.06}
        assert readable.get(frame["verdict"], not any(readable.values())), (lam, degree)


def test_a_huge_lambda_leaves_only_the_commonest_species(lesson):
    lab = lesson.lab("one_vs_all")
    assert round(lab.at()["accuracy"], 2) == 0.96
    assert [set(lab.at(lam=lam)["predictions"]) for lam in (500, 5000)] == [{0, 2}, {0}]
    blank = ["No classifier says yes" in lab.at(lam=lam).caption for lam in (0.1, 5000)]
    assert blank == [False, True]
    h = logistic.sigmoid(lesson.Theta @ lesson.X_birds[72])
    assert h.max() < 0.5 and h.argmax() != lesson.species[72]


def test_a_huge_lambda_gives_every_bird_its_species_share(lesson):
    Theta = logistic.fit_one_vs_all(lesson.X_birds, lesson.species, classes=3, lam=1e5)
    shares = np.array([151, 68, 123]) / 342
    assert np.abs(logistic.sigmoid(lesson.X_birds @ Theta.T) - shares).max() < 0.01


def test_no_notch_of_one_vs_all_repeats_a_picture(lesson):
    lab = lesson.lab("one_vs_all")
    pictures = [hash(lab.at(lam=lam).pixels.tobytes()) for lam in lab.controls["lam"].values]
    assert len(set(pictures)) == len(pictures)


def test_the_rest_of_the_probability_belongs_to_the_other_class(lesson):
    assert lesson.p_malignant + lesson.p_benign == approx(1, abs=1e-5)
    assert 0 < lesson.p_malignant.min() < lesson.p_malignant.max() < 1


def test_on_separable_data_only_lambda_stops_theta_growing(lesson):
    free, penalized = (
        np.diff([lesson.lengths[lam, s] for s in (100, 1000, 10_000)]) for lam in (0, 0.1)
    )
    assert free.min() > 2 and np.abs(penalized).max() < 1e-3


def test_squared_error_is_not_convex_and_goes_flat(lesson):
    squared, log = lesson.losses.values()
    assert squared(-5) > (squared(-10) + squared(0)) / 2
    assert log(-5) < (log(-10) + log(0)) / 2
    lab = lesson.lab("loss_surfaces")
    assert lab.at(start=-12)["squared"] < 0.5
    assert min(lab.at(start=start)["log"] for start in lab.controls["start"].values) > 0.88


def test_squared_error_has_a_true_local_minimum_and_log_loss_does_not(lesson):
    data = np.column_stack([np.ones(7), lesson.x_seven]), lesson.y_seven
    lowest, trap, one, other = lesson.bottoms.values()
    angles = np.radians(np.arange(360))
    ring = 0.05 * np.column_stack([np.cos(angles), np.sin(angles)])
    for bottom in (lowest, trap):
        around = [lesson.squared_cost(theta, *data) for theta in bottom + ring]
        assert min(around) > lesson.squared_cost(bottom, *data)
    assert lesson.squared_cost(trap, *data) > 1.05 * lesson.squared_cost(lowest, *data)
    assert one == approx(other, abs=1e-3)


def test_newton_diverges_from_a_confident_start_unless_its_steps_are_halved(lesson):
    timid, confident = lesson.newton_costs.values()
    best = logistic.fit(lesson.X_radius, lesson.y)
    lowest = logistic.cost(best, lesson.X_radius, lesson.y)
    assert round(lowest, 3) == 0.282 and timid[-1] < 1.01 * lowest
    assert confident[0] < timid[0] and np.all(np.diff(confident) > 10)
    assert lesson.rescued == approx(best, abs=1e-4)


@pytest.mark.filterwarnings("ignore::FutureWarning")  # C is deprecated from scikit-learn 1.10
def test_the_librarys_c_is_one_over_lambda(lesson):
    ours = logistic.fit(lesson.X, lesson.y, lam=10)
    settings = {"C": 1 / 10, "alpha": 10}
    for name in settings.keys() & LogisticRegression().get_params():
        model = LogisticRegression(**{name: settings[name]}, tol=1e-8)
        assert model.fit(lesson.X[:, 1:], lesson.y).coef_[0] == approx(ours[1:], abs=1e-4)


def test_the_two_regressions_share_only_the_form_of_the_gradient(lesson):
    X, y, theta = lesson.X, lesson.y, lesson.theta
    assert linear.cost(theta, X, y) != approx(logistic.cost(theta, X, y), rel=0.5)
    for model, h in ((linear, X @ theta), (logistic, 1 / (1 + np.exp(-X @ theta)))):
        assert model.gradient(theta, X, y) == approx((h - y) @ X / len(y))


def test_the_final_model(lesson):
    assert np.sum(lesson.predictions != lesson.y_test) == 1
    assert round(np.mean(lesson.scores), 2) == 0.98
    assert list(lesson.library.predict(lesson.test_set[lesson.measured])) == list(
        lesson.predictions
    )
