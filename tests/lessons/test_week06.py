"""The claims that week 6 makes."""

import re
from ast import literal_eval
from itertools import groupby, product
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from pytest import approx
from sklearn import metrics as sk_metrics

from coursekit.errors import CourseError
from coursekit.labs import week06 as labs
from coursekit.labs.week06.advice import diagnosis, prescription, remedies
from coursekit.labs.week06.survey import LAMBDAS, Setting, Survey
from coursekit.models import features, logistic, metrics, selection
from coursekit.plots import week06 as plots
from coursekit.plots.parts import number
from coursekit.plots.style import RED


def runs(verdicts):
    return [verdict for verdict, _ in groupby(verdicts)]


def test_choosing_on_a_set_flatters_the_error_on_it(lesson):
    assert np.median(lesson.reported) == approx(0.5, abs=0.02)
    assert np.median(lesson.actual) == approx(0.6, abs=0.02)


def test_either_dial_finds_the_bottom_of_the_u(lesson):
    train, val = np.array(list(lesson.by_degree.values())).T
    assert np.all(np.diff(train) < 0) and list(lesson.by_degree)[val.argmin()] in (3, 4)
    assert lesson.LADDER[-1] == 10.24 and 0 < lesson.lam_50 < 10.24


def test_the_fifty_training_examples_are_noisier_than_most(lesson):
    noise = lesson.y_50 - lesson.wave(lesson.x[:50])
    assert np.mean(noise**2) / 2 == approx(0.57, abs=0.005)
    assert lesson.by_degree[1][0] > lesson.by_degree[1][1]


def test_five_folds_choose_better_than_one_split(lesson):
    one, five = (np.isin(picks, [3, 4]).sum() for picks in lesson.picks.values())
    assert five > 2 * one > 0


def test_more_examples_shrink_the_variance_and_not_the_bias(lesson):
    lab = lesson.lab("many_training_sets")
    few, many = lab.at(degree=1, m=20), lab.at(degree=1, m=300)
    assert many["bias"] == approx(few["bias"], rel=0.05) and many["variance"] < few["variance"] / 10
    for degree in (3, 6):  # least squares has a variance of σ² for every parameter per example
        frame = lab.at(degree=degree, m=100)
        assert frame["variance"] == approx((degree + 1) / 200, rel=0.1) and frame["bias"] < 0.03


def test_the_rule_gives_the_verdicts_in_the_table():
    rows = [(12, 13), (19, 20), (10, 20), (19, 30)]
    verdicts = [selection.verdict(train, val, 11) for train, val in rows]
    assert verdicts == ["good fit", "high bias", "high variance", "both"]
    assert selection.verdict(13, 14, 11) == "high bias"


def test_dragging_lambda_leads_from_variance_through_a_good_fit_to_bias(lesson):
    for lab in map(lesson.lab, ("learning_curves", "validation_curves")):
        seen = runs(lab.at(degree=12, lam=lam)["verdict"] for lam in LAMBDAS)
        assert seen == ["high variance", "good fit", "both", "high bias"]


def painted(lab, panel, **settings):
    """The share of a panel's columns of pixels that hold the validation error's color."""
    pixels = lab.at(**settings).pixels[:, :, :3].astype(int)
    left, bottom, right, top = lab.axes[panel].bbox.extents.astype(int)
    inside = pixels[len(pixels) - top : len(pixels) - bottom, left:right]
    return np.mean((np.abs(inside - 255 * np.array(to_rgb(RED))).max(axis=2) < 30).any(axis=0))


def test_the_validation_curves_appear_as_the_sliders_move(lesson):
    lab = lesson.lab("validation_curves")
    assert painted(lab, 0) < 0.15 and painted(lab, 1) < 0.15
    assert 0.3 < painted(lab, 0, degree=6) < 0.6 and painted(lab, 0, degree=12) > 0.85
    assert painted(lab, 1, degree=12) < 0.15 and painted(lab, 1, degree=12, lam=1000) > 0.85
    assert "variance" not in lab.at().caption
    assert "picks" not in lab.at(degree=12).caption and "picks" in lab.at(degree=12, lam=10).caption


def test_a_large_lambda_closes_the_gap_and_lets_more_examples_lower_both_errors(lesson):
    lab = lesson.lab("learning_curves")
    loose, stiff, diluted = lab.at(), lab.at(lam=1000), lab.at(lam=1000, m=1000)
    assert stiff["val"] - stiff["train"] < loose["val"] - loose["train"]
    assert stiff["train"] > loose["val"]
    assert diluted["train"] < 0.8 * stiff["train"] and diluted["val"] < 0.8 * stiff["val"]


def test_the_two_labs_agree(lesson):
    one, other = (lesson.lab(n).at(degree=12) for n in ("learning_curves", "validation_curves"))
    assert (one["train"], one["val"]) == approx((other["train"], other["val"]))


@pytest.mark.parametrize("seed", range(1, 5))
def test_the_verdict_follows_the_sliders_on_other_data_too(lesson, seed):
    x, y = lesson.measure(5000, np.random.default_rng(seed))
    survey = Survey(x[:3000], y[:3000], x[3000:], y[3000:], 0.5, shuffles=41, only_size=50)
    by_lambda = runs(survey.verdict(Setting(12, 50, lam)) for lam in LAMBDAS)
    # Just past a good fit the gap may still be wide, with the training error under the baseline.
    assert by_lambda[:2] == ["high variance", "good fit"]
    assert by_lambda[2:] in (
        ["high bias"],
        ["both", "high bias"],
        ["high variance", "high bias"],
        ["high variance", "both", "high bias"],
    )
    by_degree = runs(survey.verdict(Setting(d, 50, 1e-6)) for d in survey.degrees)
    assert by_degree == ["high bias", "good fit", "high variance"]


def test_each_fault_gets_its_own_cures(lesson):
    lab = lesson.lab("learning_curves")
    assert set(lab.at()["helps"]) == {"more examples", "a larger λ", "a lower degree"}
    for cure in ({"m": 200}, {"degree": 4}, {"lam": 0.1}):
        assert lab.at(**cure)["verdict"] == "good fit"
    line, plenty = lab.at(degree=1), lab.at(degree=1, m=1000)
    assert line["verdict"] == "high bias" and line["helps"] == ["a higher degree"]
    assert "no help: more examples" in line.caption
    assert (line["val"], plenty["val"]) == approx((1.4, 1.4), abs=0.05)
    assert lab.at(m=1000)["train"] > lab.at(m=50)["train"] > lab.at(m=15)["train"]
    assert "diluting" in lab.at(lam=100).caption and "hiding" in lab.at(degree=2, m=5).caption


@pytest.fixture(scope="module", params=["wave", "houses"])
def every_setting(request, lesson):
    """Each setting of a learning-curve lab, with its survey."""
    if request.param == "wave":
        survey = Survey(lesson.x, lesson.y, lesson.x_val, lesson.y_val, 0.5, shuffles=101)
    else:
        survey = Survey(*lesson.home_sets, lesson.rival_on_three, shuffles=31)
    return survey, list(map(Setting._make, product(survey.degrees, survey.sizes, LAMBDAS)))


def test_every_verdict_can_be_read_off_the_two_bars(every_setting):
    survey, settings = every_setting
    for at in settings:
        train, val = np.array(survey.errors(at)) / survey.baseline
        orange, purple = train, val / train
        readable = {
            "good fit": max(train, val) <= 1.25,
            "high bias": orange > purple and purple <= 1.25,
            "high variance": orange <= 1.02 and val > 1.25,
            "both": orange > 1.02 and purple > 1.1 and val > 1.25,
        }
        assert readable[survey.verdict(at)], at
        assert readable["good fit"] == (survey.verdict(at) == "good fit"), at
        said = diagnosis(survey, at)
        if not readable["good fit"]:
            assert bool(re.search("much worse|gap is wide", said)) == (purple > 1.25), at
            assert bool(re.search("falls short|does badly", said)) == (orange > 1.25), at


def test_no_advice_contradicts_the_verdict_or_itself(every_setting):
    survey, settings = every_setting
    looser, tighter = {"a smaller λ", "a higher degree"}, {"a larger λ", "a lower degree"}
    against = {"high variance": looser, "high bias": tighter, "both": set()}
    for at in settings:
        if (verdict := survey.verdict(at)) == "good fit":
            continue
        said = prescription(survey, at, remedies(survey, at))
        offers = re.findall(r"(more examples|a \w+ \w+) \((\S+) at (m|λ|degree)[ =]+(\S+)\)", said)
        helps = {name for name, *_ in offers}
        assert bool(helps) == said.startswith("What helps"), at
        assert not helps & against[verdict] and not (helps & looser and helps & tighter), at
        assert not any(name in said.partition("no help:")[2] for name in helps), at
        if verdict == "high variance" and at.m < survey.sizes[-1]:
            assert "more examples" in helps, at
        for _, promised, slider, value in offers:
            there = at._replace(**{slider.replace("λ", "lam"): literal_eval(value)})
            assert number(survey.errors(there)[1]) == promised, at
            assert survey.errors(there)[1] < survey.errors(at)[1], at


def test_the_learner_goes_on_in_code_from_wherever_the_sliders_are(lesson):
    cell = next(cell for cell in lesson.cells if "clinic.settings" in cell)
    sizes = lesson.clinic.controls["m"].values
    assert lesson.found == {"lam": 1e-6, "degree": 12, "m": 50}
    assert lesson.typical["verdict"] == "high variance"
    for settings in (lesson.found, {"lam": 0.3, "degree": 9, "m": 20}):
        frame = lesson.clinic.at(**settings)
        after = lesson.variables | {"clinic": SimpleNamespace(settings=settings, reading=frame)}
        exec(cell, after)
        assert after["my_error"] == approx(frame["single"][1][sizes.index(settings["m"])], rel=1e-5)


def test_more_houses_afford_a_higher_degree(lesson):
    _, lab = (lab for lab in lesson.shown.values() if list(lab.controls) == ["lam", "degree", "m"])
    few, many = ([lab.at(degree=d, m=m) for d in (1, 2, 3, 4)] for m in (30, 1000))
    assert np.all(np.diff([frame["val"] for frame in few]) > 0)
    assert [frame["verdict"] for frame in many] == ["high bias", *["good fit"] * 3]


def test_the_loop_and_the_networks(lesson):
    verdicts = [verdict for verdict, *_ in lesson.rounds]
    assert verdicts == ["high bias", "high bias", "high variance", "good fit"]
    assert lesson.house_test_error < 1.25 * lesson.goal
    assert lesson.by_size[3][0] > 0.2 and lesson.by_size[100][1] <= lesson.by_size[25][1] < 0.12


def test_the_wrong_recipes_hide_the_variance(lesson):
    verdicts = [selection.verdict(*errors, 0.5) for errors in lesson.recipes.values()]
    assert verdicts == ["high variance", "good fit", "high bias"]


def test_more_data_helps_where_the_gap_is_wide(lesson):
    (_, narrow), (_, wide) = lesson.gains.values()
    assert narrow[1] > 0.9 * narrow[0] > 1 and wide[1] < 0.55 < wide[0] / 4


def test_variance_is_not_wiggliness(lesson):
    (turns, steady), (no_turns, unsteady) = lesson.shapes.values()
    assert turns >= 5 and no_turns == 0 and unsteady > 200 * steady


def test_the_spam_filter_and_its_mistakes(lesson):
    train, val = lesson.spam_curve
    assert train.max() < 0.01 and np.all(np.diff(val) < 0) and round(val[-1], 2) == 0.03
    assert (lesson.tally["everything"], lesson.tally["hard ham"]) == ((35, 1142), (12, 50))
    assert lesson.tally["under 20 words"][0] == 3
    assert (lesson.mended, lesson.broken) == (9, 6)
    assert lesson.by_case["capitals kept"] < lesson.by_case["all lower case"]


def test_a_narrower_model_wins_only_in_its_corner(lesson):
    general, narrow = lesson.reach.values()
    assert narrow[0] < 0.8 * general[0] and narrow[1] > general[1]


def test_more_data_cannot_make_up_for_features_that_lack_the_answer(lesson):
    assert lesson.few_val == approx(0.29, abs=0.015)
    assert lesson.spam_curve[1][lesson.SIZES.index(100)] < lesson.few_val[-1] / 2
    assert {"to", "the", "and"} <= set(lesson.vocab[:10])


def test_more_data_beats_a_better_learner(lesson):
    results = lesson.results
    assert results[3000].max() < results[100].min()
    assert set(results[[10, 30, 100, 300]].idxmin()) == {"naive Bayes"}
    assert np.ptp(results[3000]) < 1


def test_the_threshold_lab(lesson):
    lab = labs.precision_and_recall(lesson.h_val, lesson.sick_val)
    frames = {t: lab.at(threshold=t) for t in lab.controls["threshold"].values}
    flagged = {t: frames[t]["counts"][:, 1].tolist() for t in (0.027, lesson.threshold, 0.5, 0.69)}
    assert list(flagged.values()) == [[55, 32], [6, 28], [2, 21], [0, 17]]
    assert np.all(np.diff([frame["recall"] for frame in frames.values()]) <= 0)
    assert np.any(np.diff([frame["precision"] for frame in frames.values()][:-3]) < 0)
    best = frames[lesson.threshold]["f1"]
    for t, frame in frames.items():
        f1 = sk_metrics.f1_score(lesson.sick_val, lesson.h_val >= t)
        if f1 == approx(best):
            advice = "The best F₁"
        elif f1 >= best - 0.02:
            advice = "Close to the best F₁"
        elif t > lesson.h_val.max():
            advice = "Lower the threshold."
        else:
            advice = f"{'Raise' if t < lesson.threshold else 'Lower'} the threshold to 0.234 for"
        assert frame["f1"] == approx(f1) and advice in frame.caption, t


def test_the_lessons_threshold_lab_keeps_the_peak_until_it_is_reached(lesson):
    lab = lesson.lab("precision_and_recall")
    assert lab.at()["recall"] == 1 and lab.at()["counts"][:, 0].sum() == 0
    for t in lab.controls["threshold"].values:
        frame = lab.at(threshold=t)
        assert ("Keep raising" in frame.caption) == (t < 0.234)
        assert t > 0.234 or "0.234" not in frame.caption
    assert "The best F₁" in lab.at(threshold=0.234).caption


def test_the_roc_area_counts_pairs_and_is_blind_to_rarity(lesson):
    h, y = lesson.h_val, lesson.sick_val
    assert lesson.area == approx(np.mean(lesson.in_order)) == approx(sk_metrics.roc_auc_score(y, h))
    assert round(lesson.area, 2) == 0.99 and np.bincount(y).tolist() == [585, 32]
    copies = np.where(y == 1, 1, 10)
    more_h, more_y = np.repeat(h, copies), np.repeat(y, copies)
    assert np.allclose(metrics.roc_curve(more_h, more_y), (lesson.across, lesson.up))
    before, after = (
        metrics.precision_recall(a >= 0.234, b)[0] for a, b in ((h, y), (more_h, more_y))
    )
    assert (round(before, 2), round(after, 2)) == (0.82, 0.32)


def test_rounding_the_threshold_up_loses_a_patient(lesson):
    h, y = lesson.h_val, lesson.sick_val
    assert str(metrics.best_threshold(h, y)).startswith("0.23485")
    assert lesson.threshold == 0.234 and y[(h >= 0.234) & (h < 0.235)].tolist() == [1]


@pytest.mark.parametrize("sharpness", [0.01, 1, 100])
def test_a_threshold_typed_back_gives_the_counts_shown(sharpness):
    rng = np.random.default_rng(0)
    y = rng.random(200) < 0.3
    h = logistic.sigmoid(sharpness * (2 * y - 1 + rng.normal(size=200)))
    lab = labs.precision_and_recall(h, y)
    slider = lab.controls["threshold"]
    for t in slider.values:
        typed = sk_metrics.confusion_matrix(y, h >= literal_eval(slider.readout(t)))
        assert np.array_equal(lab.at(threshold=t)["counts"], typed)
    top = max(metrics.f1_score(*metrics.precision_recall(h >= t, y)) for t in h)
    assert lab.at(threshold=lab.at()["best"])["f1"] == approx(top)


def test_thyroid_reaches_its_f1_on_test_data(lesson):
    assert lesson.sick.mean() < 1 / 20
    assert not lesson.thyroid.assign(y=lesson.sick).duplicated().any()
    assert lesson.test_f1 >= 0.70 and lesson.library_f1 >= 0.70
    h = lesson.tuned.predict_proba(lesson.thyroid.iloc[lesson.p_test])[:, 1]
    as_printed = h >= round(lesson.tuned.best_threshold_, 1)
    f1 = sk_metrics.f1_score(lesson.sick[lesson.p_test], as_printed)
    assert round(f1, 1) == round(lesson.library_f1, 1)


def test_other_thyroid_splits_vary_as_the_lesson_says(lesson):
    scores, y = [], lesson.sick
    for seed in range(1, 101):
        train, val, test = selection.split(len(y), np.random.default_rng(seed))
        X = lesson.thyroid.fillna(lesson.thyroid.iloc[train].median()).to_numpy(dtype=float)
        _, mu, sigma = features.scale_features(X[train])
        X = features.add_ones((X - mu) / sigma)
        h = logistic.sigmoid(X @ logistic.fit(X[train], y[train], lam=1))
        scores.append(
            sk_metrics.f1_score(y[test], h[test] >= metrics.best_threshold(h[val], y[val]))
        )
    assert np.percentile(scores, [0, 50, 100]) == approx([0.6, 0.8, 0.9], abs=0.025)
    assert lesson.test_f1 > np.median(scores)


def test_lazy_classifiers_and_the_average(lesson):
    assert lesson.lazy == {0: (0.01, 0, 0), 1: (0.99, 0.01, 1)}
    scores = [metrics.f1_score(*pair) for pair in lesson.candidates]
    assert scores == approx([0.444, 0.175, 0.039], abs=0.001)
    assert np.argmax(np.mean(lesson.candidates, axis=1)) == 2


def test_the_perceptron_stops_and_logistic_regression_does_not(lesson):
    assert list(lesson.hard) == list(lesson.simple.perceptron(lesson.X_apart, lesson.y_apart, 3))
    assert lesson.smooth[1] > 6


def test_a_model_beats_its_labels_only_if_their_errors_are_random(lesson):
    (labels, model), (biased_labels, biased_model) = lesson.pupils.values()
    assert model > labels + 0.1 and biased_model < biased_labels + 0.02


X, Y = np.linspace(0, 1, 40), np.sin(np.arange(40.0))


@pytest.mark.parametrize(
    ("build", "phrase"),
    [
        (lambda: labs.learning_curves(X, Y, X, Y, 0), "above zero"),
        (lambda: labs.learning_curves(X, Y[:9], X, Y, 1), "9 values"),
        (lambda: labs.learning_curves(X[:6], Y[:6], X, Y, 1), "at least 10"),
        (lambda: labs.learning_curves(X, Y, np.c_[X, X], Y, 1), "shape"),
        (lambda: labs.validation_curves(X, Y, X, Y, 1, m=41), "from 3 to 40"),
        (lambda: labs.many_training_sets(Y), "function"),
        (lambda: labs.precision_and_recall(Y, X > 0.5), "probabilities"),
        (lambda: labs.precision_and_recall(X, X > 2), "never varies"),
    ],
)
def test_labs_refuse_bad_input_in_a_sentence(build, phrase):
    with pytest.raises(CourseError, match=phrase):
        build()


@pytest.mark.parametrize(
    "build",
    [
        lambda: labs.learning_curves(X, 2 * X, X, 2 * X, 1e-4, shuffles=1),
        lambda: labs.learning_curves(
            np.c_[X, X > 0.9, 3 * X], Y, np.c_[X, X, X], Y, 0.01, shuffles=3
        ),
        lambda: labs.precision_and_recall(X > 0.5, X > 0.5),
        lambda: labs.precision_and_recall(np.full(40, 0.1), X > 0.9),
        lambda: labs.precision_and_recall(1 - X, X > 0.9),
    ],
)
def test_labs_draw_awkward_data(build):
    lab = build()
    for ends in product(*((c.values[0], c.values[-1]) for c in lab.controls.values())):
        caption = lab.at(**dict(zip(lab.controls, ends, strict=True))).caption
        assert caption and "nan" not in caption


def test_a_bar_that_leaves_the_chart_is_explained(lesson):
    lab = lesson.lab("many_training_sets")
    for m in lab.controls["m"].values:
        frame = lab.at(m=m, degree=12)
        leaves = 0.5 + frame["bias"] + frame["variance"] > lab.axes[1].get_ylim()[1]
        assert ("off the chart" in frame.caption) == leaves == (m == 15)


def test_the_still_learning_curve_looks_like_the_labs(lesson):
    def looks(ax):
        lines = [line for line in ax.lines if line.get_label().endswith("error")]
        return {line.get_label(): (line.get_color(), line.get_linestyle()) for line in lines}

    figure, _ = plots.learning_curve.__wrapped__(lesson.SIZES, *lesson.spam_curve, "xy", "")
    in_the_lab = looks(lesson.lab("learning_curves").axes[1])
    assert looks(figure.axes[0]) == in_the_lab and len(in_the_lab) == 2
