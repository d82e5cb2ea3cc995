"""The claims that week 9 makes, and its labs on other data."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal, norm, zscore
from sklearn.metrics import f1_score

from coursekit.errors import CourseError
from coursekit.labs import week09 as labs
from coursekit.models import anomaly, recommender
from tools.support.lesson_runner import Lesson


def sweep(lab, **settings):
    return [lab.at(log_epsilon=v, **settings) for v in lab.controls["log_epsilon"].values]


def test_the_detector_reaches_its_f1_on_the_test_set(lesson):
    assert lesson.f1_test >= 0.95
    assert lesson.f1_test == approx(0.975, abs=0.0005)
    assert np.prod(lesson.peaks) == 0


def test_epsilon_trades_recall_for_false_alarms_and_peaks_at_a_cliff(lesson):
    frames = sweep(lesson.lab("threshold"))
    caught, best = [f["caught"] for f in frames], np.argmax([f["f1"] for f in frames])
    assert np.all(np.diff(caught) >= 0) and frames[-1]["false_alarms"] > 2000
    assert frames[best]["f1"] == approx(frames[best]["best_f1"]) == approx(0.905, abs=0.001)
    assert caught[best] - caught[best - 1] > 200
    for notch, words in ((0, "too low"), (best, "No ε does better"), (-1, "too high")):
        assert words in frames[notch].caption


def test_the_leftover_false_alarms_are_where_the_cloud_leans(lesson):
    train, val, y = lesson.X_train[:, [2, 6]], lesson.X_val[:, [2, 6]], lesson.y_val
    log_p = anomaly.log_density(val, *anomaly.fit_gaussian(train))
    alarms = val[(log_p < anomaly.select_epsilon(log_p, y)[0]) & (y == 0)]
    assert np.mean(np.all(alarms > train.mean(axis=0), axis=1)) > 0.9
    assert round(labs.threshold(train, val, y).at(model="multivariate")["best_f1"], 2) == 0.97


def test_a_threshold_chosen_on_ten_anomalies_flatters(lesson):
    assert np.mean(lesson.scarce, axis=0).round(2).tolist() == [0.84, 0.82]
    assert np.percentile(lesson.scarce, [5, 95], axis=0)[:, 1].round(2).tolist() == [0.67, 0.95]


def test_the_log_makes_prices_most_gaussian(lesson):
    lab, prices = lesson.lab("transform"), lesson.prices
    raw, root, log = (lab.at(power=power) for power in (1, 0.5, 0))
    assert [(round(f["gap"], 3), f["low"], f["high"]) for f in (raw, log)] == [
        (0.123, 0, 45),
        (0.041, 11, 9),
    ]
    assert log["gap"] < root["gap"] < raw["gap"] and "smallest" in log.caption
    assert prices.mean() < 3 * prices.std() and prices.min() < 13_000


def test_a_new_feature_is_the_cure_for_a_missed_anomaly(lesson):
    assert lesson.plain[1] < 0.1 and lesson.ratio[1] == 1
    raised, more_data, ratio = lesson.false_alarms.values()
    assert min(raised, more_data) > 500 and ratio == 0


def test_only_the_detector_catches_a_new_kind_of_fault(lesson):
    assert lesson.caught == {"looping": (10, 10), "crashed": (0, 10)}


def test_only_the_leaning_ring_separates_the_servers(lesson):
    lab = next(lab for lab in lesson.shown.values() if "model" in lab.controls)
    assert min(f["false_alarms"] for f in sweep(lab) if f["caught"] == 10) > 500
    assert max(f["f1"] for f in sweep(lab, model="multivariate")) == 1


def epsilon_labs(lesson):
    """Each model of both ε labs, with log densities from SciPy, and the labels."""
    shuttle, servers = (lab for lab in lesson.shown.values() if "log_epsilon" in lab.controls)
    both = lesson.S_train, lesson.S_val, lesson.s_val
    for lab, model, (train, val, y) in (
        (shuttle, {}, lesson.two_sensors),
        (servers, {"model": "independent"}, both),
        (servers, {"model": "multivariate"}, both),
    ):
        leans = model.get("model") == "multivariate"
        Sigma = np.cov(train.T, bias=True) if leans else np.diag(train.var(axis=0))
        yield lab, model, multivariate_normal(train.mean(axis=0), Sigma).logpdf(val), y


def test_every_epsilon_shown_gives_the_result_shown_when_typed_back(lesson):
    for lab, model, log_p, y in epsilon_labs(lesson):
        slider = lab.controls["log_epsilon"]
        for value, frame in zip(slider.values, sweep(lab, **model), strict=True):
            own, *best = re.findall(r"log ε = (-?[\d.]*\d)", frame.caption)
            assert own == slider.readout(value) and len(own) <= 7
            flagged = y[log_p < float(own)]
            assert f" catches {flagged.sum():,} of " in frame.caption
            assert f" with {np.sum(flagged == 0):,} false" in frame.caption
            for typed in best:
                assert float(typed) in slider.values
                assert f"best F₁ is {f1_score(y, log_p < float(typed)):.3f}," in frame.caption


def test_the_printed_epsilons_give_the_printed_scores(lesson):
    printed = next(text for text in lesson.printed if "rescaled: log ε" in text)
    lines = re.findall(r"log ε = *(\S+), F₁ = (\S+)", printed)
    scores = lesson.log_p, lesson.log_p_louder, lesson.log_p_weighted
    for (typed, f1), log_p in zip(lines, scores, strict=True):
        assert f"{f1_score(lesson.y_val, log_p < float(typed)):.3f}" == f1


def test_advice_on_epsilon_points_to_a_visibly_higher_f1(lesson):
    for lab, model, _, _ in epsilon_labs(lesson):
        frames = sweep(lab, **model)
        f1 = np.array([frame["f1"] for frame in frames])
        for notch, frame in enumerate(frames):
            is_poor = f1[notch] < f1.max() - 0.02
            assert ("too high" in frame.caption) == (is_poor and notch > f1.argmax())
            wants_more = "too low" in frame.caption or "Nothing is flagged" in frame.caption
            assert wants_more == (is_poor and notch < f1.argmax())
            assert ("No ε does" in frame.caption) != is_poor
            assert not (is_poor and "best" in frame.caption)


def test_no_lab_opens_on_its_answer(lesson):
    for lab, model, _, _ in epsilon_labs(lesson):
        opening = lab.at(**model)
        assert opening["f1"] < opening["best_f1"] - 0.02 and "The ring" not in opening.caption
    assert "smallest" not in lesson.lab("transform").at().caption
    assert "Overfitting" in lesson.lab("factorization").at().caption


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


def test_the_lab_says_where_a_ring_has_gone(lesson):
    lab = labs.threshold(lesson.S_train, lesson.S_val, lesson.s_val)
    lowest, *_, highest = sweep(lab, model="independent")
    assert "outgrown the picture" in lowest.caption
    assert "shrunk to nothing" in highest.caption
    assert "The ring" not in labs.threshold(lesson.S_train, lesson.S_val, lesson.s_val).at().caption


def test_rescaling_moves_only_epsilon_and_a_weight_changes_the_flags(lesson):
    assert lesson.log_p_louder == approx(lesson.log_p - np.log(1000))
    plain, louder, weighted = (
        scores < anomaly.select_epsilon(scores, lesson.y_val)[0]
        for scores in (lesson.log_p, lesson.log_p_louder, lesson.log_p_weighted)
    )
    assert np.array_equal(plain, louder) and not np.array_equal(plain, weighted)


def test_the_models_agree_when_sigma_is_diagonal(lesson):
    X, mu = lesson.X_val, lesson.mu
    assert anomaly.multivariate_log_density(X, mu, np.diag(lesson.variances)) == approx(
        lesson.log_p
    )
    assert not np.allclose(anomaly.multivariate_log_density(X, mu, lesson.Sigma), lesson.log_p)
    assert 0 < np.diff(lesson.contest).mean() < 0.01
    farthest = np.max(np.abs(X - mu) / np.sqrt(lesson.variances), axis=1)
    assert np.mean(farthest[lesson.y_val == 1] > 4) > 0.9


def test_a_few_anomalies_in_training_do_little_harm_but_one_wild_value_blinds_a_feature(lesson):
    f1 = lesson.polluted
    assert len(lesson.clean) == 27_351 and f1[30] == approx(f1[0], abs=0.001)
    assert 0 < f1[0] - f1[1000] < 0.01
    val, y, *_ = lesson.held_out
    assert not set(map(tuple, lesson.unnoticed)) & set(map(tuple, val[y == 1]))

    def reach(train):
        return np.ptp(anomaly.log_density(val[:, [6]], *anomaly.fit_gaussian(train)))

    sensor = lesson.clean[:, [6]]
    assert reach(np.vstack([sensor, [1e6]])) < 0.01 < 10 < reach(sensor)


def test_the_worked_densities():
    assert norm(40, 10).pdf([40, 50, 10]) == approx([0.04, 0.024, 0.0004], abs=0.0002)
    assert norm.logpdf([0, 1, 3]).round(2).tolist() == [-0.92, -1.42, -5.42]
    marks, Sigma = np.array([[3, 3], [3, -3]]), np.array([[5, 4], [4, 5]])
    assert multivariate_normal(cov=Sigma).logpdf(marks).round(2).tolist() == [-3.94, -11.94]
    assert np.sum(marks @ np.linalg.inv(Sigma) * marks, axis=1) == approx([2, 18])


def test_the_worked_rating():
    given = np.array([[1, 2]]), np.array([[3, 1]]), np.array([[4]]), np.array([[True]]), 0.1
    assert recommender.cost(*given) == approx(1.25)
    assert np.ravel(recommender.gradients(*given)) == approx([3.1, 1.2, 1.3, 2.1])


@pytest.mark.parametrize(
    ("name", "panel", "control", "far"),
    [
        ("threshold", 1, "log_epsilon", 0),
        ("transform", 1, "power", 0),
        ("factorization", 0, "lam", -1),
    ],
)
def test_the_curves_reach_their_best_only_as_the_learner_drags(lesson, name, panel, control, far):
    lab = lesson.lab(name)

    def longest(**settings):
        lab.at(**settings)
        curves = [line for line in lab.axes[panel].lines if len(set(line.get_xdata())) > 2]
        return max((len(line.get_xdata()) for line in curves), default=0)

    assert longest() < longest(**{control: lab.controls[control].values[far]}) / 2


def test_only_a_random_start_finds_both_kinds_of_film(lesson):
    assert np.all(np.diff(lesson.toy_costs) < 0)
    lab = lesson.lab("fill_in")
    one, two, equal, zero = (
        lab.at(step=50, start=start) for start in ("random 1", "random 2", "all equal", "all zero")
    )
    for frame in (one, two):
        assert frame["predictions"][~lesson.R_toy] == approx([5, 0, 4, 0], abs=0.7)
        directions = frame["X"] / np.linalg.norm(frame["X"], axis=1, keepdims=True)
        assert directions @ directions[0] == approx([1, 1, 1, 0, 0], abs=0.2)
    assert np.abs(one["X"] - two["X"]).max() > 1
    assert equal["X"][:, 0] == approx(equal["X"][:, 1]) and equal["error"] > 2 * one["error"]
    assert not zero["X"].any()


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


def test_real_ratings_come_in_half_stars(lesson):
    assert np.unique(lesson.Y[lesson.R]).tolist() == [half / 2 for half in range(1, 11)]


def test_newcomers_get_the_means(lesson):
    assert lesson.by_film[:5, 4] == approx([2.5, 2.5, 2, 2.25, 1.25])
    assert lesson.by_user[5, :4] == approx([2.5, 2.25, 2.5, 1])


def test_the_final_setting_is_the_best_on_validation(lesson):
    lab = lesson.lab("factorization")
    loose, best, tight = (lab.at(lam=lam) for lam in (0.1, lesson.LAM, 100))
    assert "best setting" in lab.at(lam=lesson.LAM, features=lesson.N_FEATURES).caption
    assert (loose["validation"], loose["baseline"]) == approx((1.39, 0.94), abs=0.005)
    assert tight["validation"] == approx(tight["baseline"])
    single = lab.at(lam=3, features=1)
    assert (best["validation"], single["validation"]) == approx((0.880, 0.882), abs=0.0005)


def test_a_single_feature_learns_generosity(lesson):
    centered, _ = recommender.normalize_ratings(lesson.Y, lesson.R_train)
    X, Theta = recommender.alternate(centered, lesson.R_train, 1, 3)
    generosity = centered.sum(axis=0) / lesson.R_train.sum(axis=0)
    assert max(np.mean(X > 0), np.mean(X < 0)) > 0.95
    assert abs(np.corrcoef(Theta[:, 0], generosity)[0, 1]) > 0.9


def test_collaborative_filtering_reaches_its_rmse_on_the_test_set(lesson):
    assert not np.any(lesson.R_test & (lesson.R_train | lesson.R_val))
    assert lesson.rmse_model <= 0.88 < lesson.rmse_svd < lesson.rmse_means
    assert lesson.rmse_means == approx(0.94, abs=0.01)


def test_similar_films_cold_starts_and_likes(lesson):
    assert all("Star Wars" in title for title in lesson.neighbors["star wars 1977"][:2])
    assert "The Lion King (1994)" in lesson.neighbors["aladdin"]
    cold = lesson.cold
    assert 0 < cold[0] - cold[5] < (cold[0] - cold[50]) / 5
    assert (lesson.p_like[~lesson.R_toy] > 0.5).tolist() == [True, False, True, False]


def test_part_b_runs_without_part_a(lesson):
    fresh = Lesson.__new__(Lesson)
    fresh.variables, fresh.printed = {"__name__": "lesson"}, []
    start = next(n for n, cell in enumerate(lesson.cells) if cell.startswith("TOY_FILMS"))
    end = next(n for n, cell in enumerate(lesson.cells) if cell.startswith("quiz("))
    for cell in [lesson.cells[0], *lesson.cells[start:end]]:
        fresh.run(cell)
    assert fresh.rmse_model == lesson.rmse_model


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
    assert lab.at()["f1"] < 0.98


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
