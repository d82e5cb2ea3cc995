"""The claims that week 3 makes."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import bernoulli
from sklearn.linear_model import LogisticRegression

from coursekit.models import features, linear, logistic, metrics, optimize
from coursekit.plots.week03 import polynomial_designs


def test_a_line_leaves_the_range_of_probabilities(lesson):
    h = lesson.X_radius @ linear.normal_equation(lesson.X_radius, lesson.y)
    assert round(h.max(), 1) == 1.8 and h.min() < 0
    assert (len(lesson.tumors), len(lesson.measured), lesson.y.sum()) == (569, 30, 146)


def test_the_three_made_up_tumors():
    h, y, X = np.array([0.9, 0.2, 0.6]), np.array([1, 0, 1]), features.add_ones([2.2, -1.4, 0.4])
    assert -bernoulli.logpmf(y, h) == approx([0.105, 0.223, 0.511], abs=5e-4)
    assert np.exp(-3 * logistic.plain_log_loss(h, y)) == approx(0.432)
    assert logistic.plain_log_loss(h, y) == approx(0.28, abs=5e-4)
    assert logistic.gradient(np.array([0, 1]), X, y) == approx([-0.1, -0.22], abs=0.002)


def test_the_slope_of_a_loss_is_the_error():
    assert (np.exp(-2), np.exp(2), logistic.sigmoid(2)) == approx((0.135, 7.39, 0.88), rel=0.003)
    z = np.array([-2, 0, 2])
    for y in (np.zeros(3), np.ones(3)):
        measured = (logistic.losses(z + 0.01, y) - logistic.losses(z, y)) / 0.01
        assert measured == approx(logistic.sigmoid(z) - y, abs=0.002)


def test_a_steeper_curve_is_not_always_better(lesson):
    lab = lesson.lab("s_curve")
    shallow, best, steep = (lab.at(theta0=-0.7, theta1=t) for t in (1, 3.5, 12))
    assert best["cost"] < 0.29 < min(shallow["cost"], steep["cost"])
    assert steep["largest"] > 2 * best["largest"]
    before, after = (logistic.losses(-0.7 + t * lesson.radius, lesson.y) for t in (3.5, 12))
    assert np.mean(after < before) > 0.8 and steep["cost"] == approx(after.mean())


def test_descent_answers_the_opening_question(lesson):
    assert lesson.theta.round(2).tolist() == [-0.79, 3.59, 0.77]
    assert round(logistic.cost(lesson.theta, lesson.X, lesson.y), 3) == 0.258
    assert (round(lesson.right.mean(), 2), round(1 - lesson.y_test.mean(), 2)) == (0.9, 0.61)
    assert lesson.sure[~lesson.right].mean() < 0.2 < 0.5 < lesson.sure.mean()


def test_the_classifier_is_trained_before_the_cost_from_logits_is_needed(lesson):
    before = "".join(lesson.cells).partition("all_30")[0]
    assert "my.logistic_gradient" in before and "logistic_cost" not in before


def test_squared_error_goes_flat_and_a_larger_step_does_not_make_up_for_it(lesson):
    lab = lesson.lab("loss_surfaces")
    assert lab.at(start=-12)["squared"] < 0.5 and lab.at(start=1)["squared"] > 0.88
    assert min(lab.at(start=start)["log"] for start in lab.controls["start"].values) > 0.88
    theta, X, y = np.array([0.0, -12]), lesson.X_radius, lesson.y
    for _ in range(50):
        h = logistic.sigmoid(X @ theta)
        theta -= 4 * X.T @ ((h - y) * h * (1 - h)) / len(y)  # h(1 − h) is at most 1/4
    assert metrics.accuracy(X @ theta >= 0, y) < 0.5 < 0.88 < lab.at(start=-12, step=50)["log"]


def test_the_plain_log_loss_breaks_where_the_one_from_logits_does_not(lesson):
    with np.errstate(all="ignore"):
        assert np.isnan(logistic.plain_log_loss(lesson.h, lesson.y))
        assert np.isfinite(np.exp(709)) and np.isinf(np.exp(710))
    assert np.isfinite(logistic.losses(lesson.z, lesson.y)).all()
    assert logistic.sigmoid(36) < logistic.sigmoid(37) == 1
    assert logistic.cost(np.array([40]), np.ones((1, 1)), np.zeros(1)) == approx(40)


def test_the_library_optimizer_takes_fewer_steps(lesson):
    assert lesson.found.x == approx(lesson.theta, abs=0.005) and 7 <= lesson.found.nit <= 13
    path = optimize.gradient_descent(logistic.gradient, np.zeros(3), lesson.X, lesson.y, 1, 100)
    assert np.abs(path[-1] - lesson.theta).max() > 0.2


def test_the_threshold_trades_false_negatives_for_false_positives(lesson):
    lab = lesson.lab("boundary")
    assert lab.at(threshold=0.5)["counts"].tolist() == [[237, 15], [30, 116]]
    assert lab.at(threshold=0.15)["counts"].tolist() == [[188, 64], [6, 140]]
    counts = np.array([lab.at(threshold=t)["counts"] for t in lab.controls["threshold"].values])
    assert np.all(np.diff(counts[:, 1, 0]) >= 0) and np.all(np.diff(counts[:, 0, 1]) <= 0)


def accuracies(seed, degree, lam=1e-6, m=80):
    rng = np.random.default_rng(seed)
    points = rng.uniform(-1, 1, size=(m + 1000, 2))
    h = logistic.sigmoid(5 * (points[:, 1] - 2 * points[:, 0] ** 2 + 0.6))
    y = (rng.random(len(h)) < h).astype(int)
    own, new = polynomial_designs(points[:m], [points[m:]], degree)
    functions = logistic.cost, logistic.gradient, logistic.hessian
    theta = optimize.newton(*functions, np.zeros(own.shape[1]), own, y[:m], lam)
    return metrics.accuracy(own @ theta >= 0, y[:m]), metrics.accuracy(new @ theta >= 0, y[m:])


@pytest.mark.parametrize("seed", [16, *range(6)])
def test_degree_2_generalizes_best_and_a_penalty_brings_degree_6_close(seed):
    training, new = np.array([accuracies(seed, degree) for degree in (1, 2, 6)]).T
    assert training.argmax() == 2 and new.argmax() == 1
    assert accuracies(seed, 6, lam=1)[1] == approx(new[1], abs=0.02)


def test_more_examples_help_the_overfitted_model_and_not_the_underfitted_one():
    assert accuracies(16, 1, m=2000)[1] < 0.77 and accuracies(16, 6, m=2000)[1] > 0.85


def test_the_two_made_up_penalties():
    X, y = np.zeros((50, 3)), np.zeros(50)
    for theta, penalty in ((np.array([1, 6, -8]), 1), (np.array([1, 2, -1]), 0.05)):
        assert logistic.cost(theta, X, y, 1) - logistic.cost(theta, X, y) == approx(penalty)


def test_lambda_leads_from_overfitting_to_underfitting(lesson):
    lab = lesson.lab("overfitting")
    frames = {lam: lab.at(lam=lam) for lam in lab.controls["lam"].values}
    assert (frames[1e-6]["train"], frames[1e-6]["new"]) == accuracies(16, 6)
    verdicts = [frames[lam]["verdict"] for lam in (1e-6, 1, 1000)]
    assert verdicts == ["overfitting", "good", "underfitting"]
    assert frames[1]["train"] < frames[1e-6]["train"] == 1 and len(frames[1]["theta"]) == 1 + 27
    assert np.all(np.diff([np.linalg.norm(f["theta"][1:]) for f in frames.values()]) < 0)
    (X,) = polynomial_designs(lesson.few, [], 6)
    assert np.all(X @ frames[1000]["theta"] < 0)


def test_every_verdict_agrees_with_the_accuracies(lesson):
    lab = lesson.lab("overfitting")
    settings = product(*(control.values for control in lab.controls.values()))
    frames = [lab.at(lam=lam, degree=degree) for lam, degree in settings]
    best = max(frames, key=lambda frame: frame["new"])
    for frame in frames:
        behind, gap = best["new"] - frame["new"], frame["train"] - frame["new"]
        assert {
            "good": behind <= 0.0501,
            "overfitting": behind > 0.049 and gap > 0.06,
            "underfitting": behind > 0.049 and frame["train"] < best["train"] and gap < 0.08,
        }[frame["verdict"]], frame.caption


def test_the_loss_on_new_points_is_a_u(lesson):
    fits = (logistic.fit(lesson.X_few, lesson.y_few, lam) for lam in lesson.lams)
    logits = [lesson.X_new @ theta for theta in fits]
    losses = np.array([logistic.losses(z, lesson.y_new).mean() for z in logits])
    lowest = losses.argmin()
    assert lesson.lams[lowest] == 1
    assert np.all(np.diff(losses[: lowest + 1]) < 0) and np.all(np.diff(losses[lowest:]) > 0)
    sure = [logistic.sigmoid(np.abs(z)).mean() for z in logits]
    right = [metrics.accuracy(z >= 0, lesson.y_new) for z in logits]
    assert sure[0] > right[0] and sure[-3] < right[-3]


def test_ridge_regression(lesson):
    for lam, theta in {0: [3, 2], 2: [3, 1]}.items():
        assert linear.normal_equation(lesson.X_two, lesson.y_two, lam) == approx(theta)
    X = features.add_ones(features.scale_features(features.polynomial_features(lesson.x_ten, 8))[0])
    flat = X @ linear.normal_equation(X, lesson.y_ten, 1000)
    assert flat == approx(lesson.y_ten.mean(), abs=0.01)


def test_on_separable_data_only_lambda_stops_theta_growing(lesson):
    def growth(lam):
        data = lesson.X_four, lesson.y_four
        path = optimize.gradient_descent(
            lambda theta, X, y: logistic.gradient(theta, X, y, lam), np.zeros(2), *data, 1, 10_000
        )
        return np.diff(np.linalg.norm(path[[100, 1000, 10_000]], axis=1))

    assert growth(0).min() > 2 and np.abs(growth(0.1)).max() < 1e-3
    assert metrics.accuracy(lesson.X_30 @ logistic.fit(lesson.X_30, lesson.y) >= 0, lesson.y) == 1


def test_one_vs_all(lesson):
    h = logistic.sigmoid(lesson.Theta @ lesson.X_birds[277])
    assert h.argmax() == lesson.species[277] == 1 and h.sum() > 1.05
    assert set(lesson.lab("one_vs_all").at(lam=5000)["predictions"]) == {0}
    Theta = logistic.fit_one_vs_all(lesson.X_birds, lesson.species, classes=3, lam=5000)
    assert np.bincount(lesson.species).tolist() == [151, 68, 123]
    shares = np.bincount(lesson.species) / len(lesson.species)
    assert np.abs(logistic.sigmoid(lesson.X_birds @ Theta.T) - shares).max() < 0.04


def test_no_notch_of_one_vs_all_repeats_a_picture(lesson):
    lab = lesson.lab("one_vs_all")
    pictures = [hash(lab.at(lam=lam).pixels.tobytes()) for lam in lab.controls["lam"].values]
    assert len(set(pictures)) == len(pictures)


def test_the_final_model_and_twenty_other_splits(lesson):
    assert np.sum(lesson.predictions != lesson.y_test) == 1
    assert np.all(lesson.library.predict(lesson.X_test_30[:, 1:]) == lesson.predictions)
    scores = []
    for seed in range(1, 21):
        shuffled = lesson.tumors.sample(frac=1, random_state=seed)
        values, y = shuffled[lesson.measured].to_numpy(), shuffled["malignant"].to_numpy()
        _, mu, sigma = features.scale_features(values[:398])
        X = features.add_ones((values - mu) / sigma)
        scores.append(metrics.accuracy(X[398:] @ logistic.fit(X[:398], y[:398], 1) >= 0, y[398:]))
    assert round(np.mean(scores), 2) == 0.98


@pytest.mark.filterwarnings("ignore::FutureWarning")  # C is deprecated from scikit-learn 1.10
def test_the_librarys_c_is_one_over_lambda(lesson):
    ours = logistic.fit(lesson.X, lesson.y, lam=10)
    settings = {"C": 1 / 10, "alpha": 10}
    for name in settings.keys() & LogisticRegression().get_params():
        model = LogisticRegression(**{name: settings[name]}, tol=1e-8)
        assert model.fit(lesson.X[:, 1:], lesson.y).coef_[0] == approx(ours[1:], abs=1e-4)


def test_a_coefficient_multiplies_the_odds(lesson):
    before, after = (logistic.sigmoid((lesson.X[0] + [0, 0, d]) @ lesson.theta) for d in (0, 1))
    assert after / (1 - after) / (before / (1 - before)) == approx(2.2, abs=0.05)


def test_the_rest_of_the_probability_belongs_to_the_other_class(lesson):
    assert lesson.p_malignant + lesson.p_benign == approx(1, abs=1e-5)


def test_the_two_regressions_share_only_the_form_of_the_gradient(lesson):
    X, y, theta = lesson.X, lesson.y, lesson.guess
    assert linear.cost(theta, X, y) != approx(logistic.cost(theta, X, y), rel=0.5)
    for model, h in ((linear, X @ theta), (logistic, 1 / (1 + np.exp(-X @ theta)))):
        assert model.gradient(theta, X, y) == approx((h - y) @ X / len(y))


def test_squared_error_has_a_true_local_minimum_and_log_loss_does_not(lesson):
    data = lesson.X_seven, lesson.y_seven
    lowest, local, one, other = lesson.minima.values()
    angles = np.radians(np.arange(360))
    ring = 0.05 * np.column_stack([np.cos(angles), np.sin(angles)])
    for minimum in (lowest, local):
        around = [lesson.squared_cost(theta, *data) for theta in minimum + ring]
        assert min(around) > lesson.squared_cost(minimum, *data)
    assert lesson.squared_cost(local, *data) > 1.05 * lesson.squared_cost(lowest, *data)
    assert logistic.sigmoid(lesson.X_seven[-1] @ local) > 0.999 and one == approx(other, abs=1e-3)


def test_newton_diverges_from_a_confident_start_unless_its_steps_are_halved(lesson):
    from_zero, confident = lesson.newton_costs.values()
    data = lesson.X_radius, lesson.y
    best = logistic.fit(*data)
    lowest = logistic.cost(best, *data)
    assert best.round(1).tolist() == [-0.7, 3.6]
    assert round(lowest, 3) == 0.282 and from_zero[-1] < 1.01 * lowest
    assert confident[0] < from_zero[0] and np.all(np.diff(confident) > 10)
    functions = logistic.cost, logistic.gradient, logistic.hessian
    assert optimize.newton(*functions, np.array([0, 10]), *data) == approx(best, abs=1e-4)
