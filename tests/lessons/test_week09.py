"""The claims that week 9 makes, and its labs on other data."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import pdist, squareform
from scipy.stats import multivariate_normal, norm, zscore
from sklearn.metrics import f1_score

from coursekit.errors import CourseError
from coursekit.labs import week09 as labs
from coursekit.models import anomaly, recommender
from coursekit.plots import week09 as plots
from tools.support.answers.week09 import RIGHT
from tools.support.lesson_runner import Lesson


def sweep(lab, **settings):
    return [lab.at(log_epsilon=v, **settings) for v in lab.controls["log_epsilon"].values]


def test_the_worked_densities():
    assert norm(40, 10).pdf([40, 50]).round(3).tolist() == [0.04, 0.024]
    both = norm([40, 85], [10, 5])
    assert both.logpdf([40, 85]).round(2).tolist() == [-3.22, -2.53]
    assert both.logpdf([50, 70]).round(2).tolist() == [-3.72, -7.03]
    assert np.prod(np.full(1000, 0.4)) == 0 and round(1000 * np.log10(0.4)) == -398
    marks, Sigma = np.array([[3, 3], [3, -3]]), np.array([[5, 4], [4, 5]])
    assert round(multivariate_normal(cov=Sigma).logpdf(marks[1]), 2) == -11.94
    assert 9 * np.linalg.inv(Sigma) == approx(np.array([[5, -4], [-4, 5]]))
    assert np.sum(marks @ np.linalg.inv(Sigma) * marks, axis=1) == approx([2, 18])


def test_the_worked_thresholds():
    log_p, y = np.array([-9, -8, -6, -4, -3]), np.array([0, 1, 1, 0, 0])
    assert [round(f1_score(y, log_p < cut), 2) for cut in (-6, -4, -3)] == [0.5, 0.8, 0.67]
    assert anomaly.select_epsilon(log_p, y)[1] == 0.8


def test_the_detector_reaches_its_f1_and_so_does_sensor_1_alone(lesson):
    assert round(f1_score(lesson.y_test, lesson.alarms), 2) == 0.97
    fitted = anomaly.fit_gaussian(lesson.X_train)
    val, test = (anomaly.log_density(X, *fitted) for X in (lesson.X_val, lesson.X_test))
    for select in RIGHT["select_epsilon"]:
        flagged = test < select(val, lesson.y_val)[0]
        assert f1_score(lesson.y_test, flagged) == approx(0.97, abs=0.01)
    for seed, columns in np.ndindex(3, 2):
        kept = 1 if columns else 9
        split = anomaly.split(lesson.normal[:, :kept], lesson.flawed[:, :kept], seed)
        assert lesson.both_scores(*split)[1] == approx(0.97, abs=0.015)
    assert lesson.library.score_samples(lesson.X_val) == approx(lesson.ours)


def test_a_lower_epsilon_gives_fewer_false_alarms_and_more_misses(lesson):
    lab = lesson.lab("threshold")
    frames = sweep(lab)
    for count in ("caught", "false_alarms"):
        counts = [frame[count] for frame in frames]
        assert counts == sorted(counts) and counts[0] < counts[-1]
    assert "No ε does better" in lab.at().caption


def test_the_log_makes_prices_most_gaussian(lesson):
    raw, root, log = (lesson.lab("transform").at(power=power) for power in (1, 0.5, 0))
    assert [(f["low"], f["high"]) for f in (raw, log)] == [(0, 45), (11, 9)]
    assert log["gap"] < root["gap"] < raw["gap"] and "smallest" in log.caption
    assert np.mean(lesson.prices < lesson.prices.mean()) == approx(0.62, abs=0.005)


def test_a_new_feature_helps_and_more_data_does_not(lesson):
    plain, more, ratio = (f1_score(lesson.s_test, flags) for flags in lesson.remedies.values())
    assert max(plain, more) < 0.1 and ratio > 0.9
    log_p = anomaly.log_density(lesson.S_val, *anomaly.fit_gaussian(lesson.S_train))
    assert np.sum(log_p[lesson.s_val == 0] < log_p[lesson.s_val == 1].min()) >= 150


def test_only_the_tilted_ellipse_separates_the_servers(lesson):
    lab = next(lab for lab in lesson.shown.values() if "model" in lab.controls)
    assert lab.at()["best_f1"] < 0.1 and lab.at(model="multivariate")["best_f1"] == 1


def test_the_models_agree_when_sigma_is_diagonal(lesson):
    X, (mu, Sigma) = lesson.X_val, anomaly.fit_multivariate(lesson.X_train)
    assert anomaly.multivariate_log_density(X, mu, Sigma * np.eye(9)) == approx(lesson.log_p)
    assert not np.allclose(anomaly.multivariate_log_density(X, mu, Sigma), lesson.log_p)


def test_only_the_detector_flags_a_new_kind_of_fault(lesson):
    servers = lesson.S_train, lesson.S_val, lesson.s_val, lesson.crashed
    _, caption = plots.classifier_and_detector.__wrapped__(*servers, "ab")
    assert "classifier flags 0, and the detector 10" in caption


def epsilon_labs(lesson):
    """Each model of both ε labs, with log densities from SciPy, and the labels."""
    shuttle, servers = (lab for lab in lesson.shown.values() if "log_epsilon" in lab.controls)
    both = lesson.S_train, lesson.S_val, lesson.s_val
    for lab, model, (train, val, y) in (
        (shuttle, {}, lesson.two_sensors),
        (servers, {"model": "independent"}, both),
        (servers, {"model": "multivariate"}, both),
    ):
        is_tilted = model.get("model") == "multivariate"
        Sigma = np.cov(train.T, bias=True) if is_tilted else np.diag(train.var(axis=0))
        yield lab, model, multivariate_normal(train.mean(axis=0), Sigma).logpdf(val), y


def test_advice_on_epsilon_points_to_a_higher_f1_or_says_that_none_works(lesson):
    for lab, model, log_p, y in epsilon_labs(lesson):
        slider, frames = lab.controls["log_epsilon"], sweep(lab, **model)
        f1 = np.array([frame["f1"] for frame in frames])
        for notch, (value, frame) in enumerate(zip(slider.values, frames, strict=True)):
            is_useless = f1.max() < 0.1
            is_poor = f1[notch] < f1.max() - 0.02 and not is_useless
            assert ("No ε works" in frame.caption) == is_useless
            assert ("too high" in frame.caption) == (is_poor and notch > f1.argmax())
            wants_more = "too low" in frame.caption or "Nothing is flagged" in frame.caption
            assert wants_more == (is_poor and notch < f1.argmax())

            own, *best = re.findall(r"log ε = (-?[\d.]*\d)", frame.caption)
            assert own == slider.readout(value) and len(own) <= 7
            flagged = y[log_p < float(own)]
            assert f" catches {flagged.sum():,} of " in frame.caption
            assert f" with {np.sum(flagged == 0):,} false" in frame.caption
            for typed in best:
                assert f"best F₁ is {f1_score(y, log_p < float(typed)):.3f}," in frame.caption


@pytest.mark.parametrize(
    ("name", "control"),
    [("threshold", "log_epsilon"), ("transform", "power"), ("factorization", "lam")],
)
def test_a_lab_opens_with_its_whole_curve(lesson, name, control):
    lab = lesson.lab(name)
    lab.at()
    longest = max(len(line.get_xdata()) for line in lab.axes[-1].lines)
    assert longest == len(lab.controls[control].values)


def test_the_lab_says_where_an_ellipse_has_gone(lesson):
    lab = next(lab for lab in lesson.shown.values() if "model" in lab.controls)
    lowest, *_, highest = lab.controls["log_epsilon"].values
    assert "larger than the picture" in lab.at(log_epsilon=lowest).caption
    assert "shrunk to nothing" in lab.at(log_epsilon=highest).caption
    assert "The ellipse" not in lab.at().caption


def test_a_threshold_chosen_on_ten_anomalies_scores_too_well_on_them(lesson):
    validation, test = np.transpose(lesson.scarce)
    excess = validation - test
    assert 3 * excess.std() / np.sqrt(len(excess)) < excess.mean() < 0.05
    assert np.ptp(np.percentile(test, [5, 95])) > 0.1


def test_a_few_anomalies_in_training_do_little_harm_but_an_extreme_value_does(lesson):
    assert np.ptp(list(lesson.polluted.values())) < 0.01

    def reach(train):
        return np.ptp(anomaly.log_density(lesson.X_val[:, [6]], *anomaly.fit_gaussian(train)))

    sensor = lesson.clean[:, [6]]
    assert reach(np.vstack([sensor, [1e6]])) < 0.01 < 5 < reach(sensor)


def test_rescaling_moves_only_epsilon_and_a_weight_changes_the_flags(lesson):
    assert lesson.versions["rescaled"] == approx(lesson.log_p - np.log(1000))
    plain, rescaled, weighted = (
        scores < anomaly.select_epsilon(scores, lesson.y_val)[0]
        for scores in lesson.versions.values()
    )
    assert np.array_equal(plain, rescaled) and not np.array_equal(plain, weighted)


def test_only_a_random_start_finds_both_kinds_of_film(lesson):
    lab = lesson.lab("fill_in")
    *random, equal, zero = (lab.at(start=start) for start in lab.controls["start"].values)
    for frame in random:
        assert frame["predictions"][~lesson.R_toy] == approx([5, 0, 4, 0], abs=0.7)
        directions = frame["X"] / np.linalg.norm(frame["X"], axis=1, keepdims=True)
        assert directions @ directions[0] == approx([1, 1, 1, 0, 0], abs=0.2)
    assert np.abs(random[0]["X"] - random[1]["X"]).max() > 1
    assert equal["X"][:, 0] == approx(equal["X"][:, 1]) and not zero["X"].any()


def test_a_new_user_gets_the_means(lesson):
    Y, R = (np.pad(table, ((0, 0), (0, 1))) for table in (lesson.Y_toy, lesson.R_toy))
    centered, mu = recommender.normalize_ratings(Y, R)
    X, Theta = recommender.alternate(centered, R, 2, 0.1)
    assert X @ Theta[4] + mu == approx([2.5, 2.5, 2, 2.25, 1.25])


def test_the_small_recommender_groups_the_films_and_picks_mine_from_any_start(lesson):
    assert lesson.nine.shape == (9, 107) and np.sum(lesson.nine_means < lesson.nine_means[5]) <= 2
    assert lesson.NINE[5] == "Beauty and the Beast"
    kinds, data = np.arange(9) // 3, (lesson.centered, lesson.R_nine, 3, 0.03)
    runs = [(lesson.X_nine, lesson.Theta_nine)]
    for seed in range(3, 8):
        start = np.split(np.random.default_rng(seed).normal(0, 0.1, (116, 2)), [9])
        runs.append(recommender.descend(recommender.gradients, *start, *data, 300))
    for X, Theta in runs:
        nearest = np.argsort(squareform(pdist(X)), axis=1)[:, 1]
        assert np.array_equal(kinds[nearest], kinds)
        assert np.argmax((X @ Theta[-1] + lesson.nine_means) * ~lesson.R_nine[:, -1]) == 5


def test_the_cost_falls_slowly_then_quickly_and_is_flat_after_step_30(lesson):
    both, costs = (lesson.X_start, lesson.Theta_start), []
    data = lesson.centered, lesson.R_nine, 3
    for _ in range(50):
        both = recommender.descend(recommender.gradients, *both, *data, 0.03, 1)
        costs.append(recommender.cost(*both, *data))
    falls = -np.diff(costs)
    assert 0 < 3 * falls[0] < falls.max() and falls[29:].sum() < 0.02 * falls.sum()


def test_the_final_setting_is_the_best_on_validation(lesson):
    assert lesson.Y.shape == (1303, 671) and round(1 - lesson.R.mean(), 2) == 0.92
    lab = lesson.lab("factorization")
    loose, best, tight = (
        lab.at(lam=lam, features=lesson.N_FACTORS) for lam in (1, lesson.LAM, 100)
    )
    assert "best setting" in best.caption and loose["validation"] > loose["baseline"]
    assert tight["validation"] == approx(tight["baseline"])
    assert lab.at(lam=3, features=1)["validation"] == approx(best["validation"], abs=0.005)


def test_a_single_factor_learns_the_user_bias(lesson):
    X, Theta = recommender.alternate(lesson.Y_centered, lesson.R_known, 1, 3)
    assert max(np.mean(X > 0), np.mean(X < 0)) > 0.95
    assert abs(np.corrcoef(Theta[:, 0], lesson.user_bias)[0, 1]) > 0.9


def test_a_user_bias_does_as_well_as_the_factors_and_both_do_better(lesson):
    assert not np.any(lesson.R_test & lesson.R_known)
    means, bias, factors, both = (
        recommender.rmse(lesson.film_means[:, None] + added, lesson.Y, lesson.R_test)
        for added in lesson.additions.values()
    )
    assert means > 0.94 and bias <= factors
    assert np.round([bias, factors, both], 2).tolist() == [0.86, 0.86, 0.85]


def test_similar_films(lesson):
    assert all("Star Wars" in title for title in lesson.neighbors["star wars 1977"][:2])
    assert "The Lion King (1994)" in lesson.neighbors["aladdin"]


def test_likes_alone_leave_the_dislikes_to_the_random_start(lesson):
    assert (lesson.p_like["likes and dislikes"] > 0.5).tolist() == [True, False, True, False]
    assert np.all(lesson.p_like["likes alone"] > 0.5)
    likes, answers = lesson.likes, set()
    for seed in range(6):
        start = np.split(np.random.default_rng(seed).normal(0, 0.1, (9, 2)), [5])
        X, Theta = recommender.descend(
            lesson.like_gradients, *start, likes, likes == 1, 0.1, 0.3, 200
        )
        answers.add(X[1] @ Theta[2] > 0)
    assert answers == {True, False}


def test_part_b_runs_without_part_a(lesson):
    fresh = Lesson.__new__(Lesson)
    fresh.variables, fresh.printed = {"__name__": "lesson"}, []
    start = next(n for n, cell in enumerate(lesson.cells) if cell.startswith("TOY_FILMS"))
    end = next(n for n, cell in enumerate(lesson.cells) if cell.startswith("quiz("))
    for cell in [lesson.cells[0], *lesson.cells[start:end]]:
        fresh.run(cell)
    assert fresh.neighbors == lesson.neighbors


def test_the_worked_rating():
    given = np.array([[1, 2]]), np.array([[3, 1]]), np.array([[4]]), np.array([[True]]), 0.1
    assert recommender.cost(*given) == approx(1.25)
    assert np.ravel(recommender.gradients(*given)) == approx([3.1, 1.2, 1.3, 2.1])


def test_a_lone_normal_example_is_drawn_however_late_it_comes():
    train, val, y = generated(2)
    crowd, labels = np.tile(val[y == 0], (400, 1)), np.repeat([1, 0], [y.sum(), 24_001])
    lab = labs.threshold(train, np.vstack([val[y == 1], crowd, [3.25, -3.25]]), labels)
    assert [3.25, -3.25] in lab.axes[0].lines[0].get_xydata().tolist()


def test_every_power_shown_gives_the_counts_shown(lesson):
    lab, x = lesson.lab("transform"), lesson.prices.to_numpy(float)
    for power in lab.controls["power"].values:
        caption = lab.at(power=power).caption
        typed = re.match(r"Power (-?[\d.]+)(, negated)?", caption)
        z = zscore(x ** float(typed[1]) * (-1 if typed[2] else 1) if typed else np.log(x))
        assert f"{np.sum(z < -3)} below the mean and {np.sum(z > 3)} above" in caption


def test_advice_on_lambda_leads_down_the_validation_curve(lesson):
    lab = lesson.lab("factorization")
    visible = np.ptp(lab.axes[0].get_ylim()) / 120
    for features in lab.controls["features"].values:
        frames = [lab.at(lam=lam, features=features) for lam in lab.controls["lam"].values]
        errors = np.array([frame["validation"] for frame in frames])
        for notch, frame in enumerate(frames):
            if advice := re.search(r"(raise|lower) λ", frame.caption):
                onward = errors[notch:] if advice[1] == "raise" else errors[notch::-1]
                assert onward.min() == errors.min() < errors[notch] - visible
                assert np.diff(onward[: onward.argmin() + 1]).max() < visible
            else:
                assert errors[notch] < errors.min() + 2 * visible


def test_every_step_of_the_descent_changes_the_picture(lesson):
    lab = lesson.lab("fill_in")
    steps = lab.controls["step"].values
    assert len({lab.at(step=step).pixels.tobytes() for step in steps}) == len(steps)


def test_validation_ratings_reach_the_training_only_through_an_answer_that_ignores_r():
    def trusting(Y, R):
        mu = Y.sum(axis=1) / np.maximum(R.sum(axis=1), 1)
        return (Y - mu[:, None]) * R, mu

    rng = np.random.default_rng(0)
    table, train = rng.integers(1, 6, (8, 6)), rng.random((8, 6)) < 0.6
    plain, altered = (
        labs.factorization(Y, train, ~train, trusting) for Y in (table, np.where(train, table, 0.5))
    )
    assert plain.at()["train"] == altered.at()["train"]
    assert plain.at(my_attempt=True)["train"] != altered.at(my_attempt=True)["train"]


def generated(n, unit=1.0):
    rng = np.random.default_rng(0)
    normal, flawed = rng.normal(size=(300, n)), rng.normal(12, 1, (10, n))
    return anomaly.split(normal * unit, flawed * unit)[:3]


@pytest.mark.parametrize(("n", "unit"), [(1, 1), (2, 1e-9), (2, 1e9), (5, 1), (1000, 1)])
def test_the_threshold_lab_takes_any_width_and_unit(n, unit):
    lab = labs.threshold(*generated(n, unit))
    frames = sweep(lab)
    assert max(frame["f1"] for frame in frames) == 1
    assert len({frame.pixels.tobytes() for frame in frames}) == len(frames)
    assert ("too few for 1000 features" in frames[0].caption) == (n == 1000)


def test_the_threshold_lab_explains_a_singular_sigma():
    train, val, y = generated(1)
    lab = labs.threshold(train * [1, 2], val * [1, 2], y)
    assert "model" not in lab.controls and "Σ is singular" in lab.at().caption


def test_the_labs_run_failing_attempts():
    train, val, y = generated(2)
    table = np.array([[5.0, 0, 1], [0, 4, 2]])

    def spread(X):
        return X.mean(axis=0), 9 * X.var(axis=0)

    def uphill(X, Theta, Y, R, lam):
        return [-slopes for slopes in recommender.gradients(X, Theta, Y, R, lam)]

    for lab in (
        labs.threshold(train, val, y, spread),
        labs.transform(np.exp(train[:, 0]), spread),
        labs.fill_in(table, table > 0, collaborative_gradients=uphill),
        labs.factorization(table, table > 1, table == 1, lambda Y, R: (Y, np.zeros(len(Y)))),
    ):
        own, right = lab.at(my_attempt=True), lab.at()
        assert not np.array_equal(own.pixels, right.pixels)


TRAIN, VAL, Y = generated(2)


@pytest.mark.parametrize(
    ("build", "sentence"),
    [
        (lambda: labs.threshold(TRAIN * [1, 0], VAL, Y), "column 1 is constant"),
        (lambda: labs.threshold(TRAIN, VAL[:, :1], Y), r"shape \(m, 2\)"),
        (lambda: labs.threshold(TRAIN, VAL, 0 * Y), "never varies"),
        (lambda: labs.threshold(TRAIN, VAL, Y, labels=["one"]), "labels must name"),
        (lambda: labs.transform([0, 1, 2]), "add a constant"),
        (lambda: labs.fill_in(np.eye(9), np.eye(9)), "room for"),
        (lambda: labs.fill_in(np.eye(3), np.eye(2)), "shaped like Y"),
        (lambda: labs.factorization(np.eye(3), np.eye(3), np.eye(3)), "share some ratings"),
    ],
)
def test_bad_input_to_a_lab_gets_one_sentence(build, sentence):
    with pytest.raises(CourseError, match=sentence):
        build()
