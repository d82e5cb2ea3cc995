"""The claims that week 6 makes."""

import re
from ast import literal_eval
from itertools import product

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from pytest import approx
from sklearn import metrics as sk_metrics
from sklearn.ensemble import HistGradientBoostingRegressor

from coursekit.errors import CourseError
from coursekit.labs import week06 as labs
from coursekit.labs.week06.curves import diagnosis
from coursekit.labs.week06.survey import LAMBDAS, Setting, Survey
from coursekit.models import features, logistic, metrics, ridge, selection, simple
from coursekit.plots import week06 as plots
from coursekit.plots.style import RED
from tools.support.habits import prose
from tools.support.sources import SOURCES

VERDICTS = {
    (False, False): "good fit",
    (True, False): "high bias",
    (False, True): "high variance",
    (True, True): "both",
}


def by_the_rule(train, val, baseline):
    return VERDICTS[train > 1.25 * baseline, val > 1.25 * train]


def rerun(lesson, phrase, **changes):
    variables = lesson.variables | changes
    exec(next(cell for cell in lesson.cells if phrase in cell), variables)
    return variables


def wave_sets(lesson, seed):
    """What another right `split_rows` could give."""
    train, val, _ = selection.split(len(lesson.y_all), np.random.default_rng(seed))
    return lesson.x_all[train], lesson.y_all[train], lesson.x_all[val], lesson.y_all[val]


def heights(ax, label):
    return next(line.get_ydata() for line in ax.lines if line.get_label() == label)


@pytest.mark.parametrize("seed", range(3))
def test_choosing_lowers_the_error_and_five_folds_choose_better(lesson, seed):
    x, y = lesson.measure(20_000, np.random.default_rng(seed))
    data = {"x_all": x, "y_all": y, "powers": features.polynomial_features(x, 12)}
    assert np.mean((lesson.wave(x) - y) ** 2) / 2 == approx(0.5, abs=0.015)
    after = rerun(lesson, "reported, actual", **data)
    assert np.median(after["actual"]) > 1.1 * np.median(after["reported"])
    one, five = rerun(lesson, "five_times", my=selection, **data)["found"].values()
    assert five > one + 4


@pytest.mark.parametrize("seed", range(4))
def test_the_reference_pictures_have_their_shapes_on_any_split(lesson, seed):
    sets = wave_sets(lesson, seed)
    (ax,) = plots.validation_u.__wrapped__(*sets, 30)[0].axes
    train, val = heights(ax, "training error"), heights(ax, "validation error")
    assert np.all(np.diff(train) < 0) and val.argmin() + 1 in (3, 4)
    assert min(val[0], val[-1]) > 1.5 * val.min()
    for ax in plots.two_learning_curves.__wrapped__(*sets, 0.5)[0].axes:
        train, val = heights(ax, "training error"), heights(ax, "validation error")
        assert ax.get_title().lower().startswith(by_the_rule(train[-1], val[-1], 0.5))
        assert train[0] < train[-1] < val[-1] < val[-3] < val[0]


@pytest.mark.parametrize("seed", range(10))
def test_the_chosen_lambda_beats_none_on_any_split(lesson, seed):
    train, val, test = selection.split(len(lesson.y_all), np.random.default_rng(seed))
    rows = {"train_rows": train, "val_rows": val, "test_rows": test}
    targets = {"y": lesson.y_all[train], "y_val": lesson.y_all[val]}
    none, chosen = rerun(lesson, "best_lam =", my=selection, **rows, **targets)["on_test"].values()
    assert chosen < none and lesson.LAMBDAS[-1] == 10.24 and len(val) == 4000


def test_the_worked_examples(lesson):
    y = np.array([2, 4, 9])
    folds = selection.cross_validation_error(
        lambda X, y: y.mean(), lambda h, X, y: np.mean((h - y) ** 2) / 2, y, y, 3
    )
    assert folds == 9.75
    fits = np.array([6, 7, 8])
    assert (fits.mean() - 5) ** 2 / 2 + fits.var() / 2 == approx(2.33, abs=0.005)

    h, y = np.array(lesson.TEN_H), np.array(lesson.TEN_Y)
    assert metrics.confusion_matrix(h >= 0.5, y).tolist() == [[4, 2], [1, 3]]
    scores = [sk_metrics.f1_score(y, h >= t) for t in (0.3, 0.6, 0.8)]
    assert scores == approx([0.73, 0.75, 0.67], abs=0.005) and metrics.best_threshold(h, y) == 0.6
    scores = [metrics.f1_score(*pair) for pair in [(0.5, 0.4), (0.7, 0.1), (0.02, 1)]]
    assert scores == approx([0.444, 0.175, 0.039], abs=0.0005)
    assert sk_metrics.roc_auc_score([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.2]) == 0.75


def test_more_examples_shrink_the_variance_and_not_the_bias(lesson):
    lab = lesson.lab("many_training_sets")
    few, many = lab.at(degree=1, m=20), lab.at(degree=1, m=300)
    assert many["bias"] == approx(few["bias"], rel=0.05) and many["variance"] < few["variance"] / 10
    for degree in (3, 6):  # least squares has a variance of σ² for every parameter per example
        frame = lab.at(degree=degree, m=100)
        assert frame["variance"] == approx((degree + 1) / 200, rel=0.1) and frame["bias"] < 0.03


def test_the_table_of_diagnoses_obeys_the_rule():
    text = prose(next(s for s in SOURCES if "week06" in s.name)).replace("**", "")
    rows = re.findall(r"\| (\d+)% \| (\d+)% \| (\S+) \| (\S+) \| ([a-z ]+) \|", text)
    assert [row[-1] for row in rows] == list(VERDICTS.values())
    for *numbers, said in rows:
        train, val, *ratios = map(float, numbers)
        assert ratios == approx([train / 11, val / train], abs=0.005)
        assert said == by_the_rule(train, val, 11) == selection.verdict(train, val, 11)


@pytest.mark.parametrize("data", ["wave", "houses"])
def test_every_lab_setting_obeys_the_rule_by_the_ratios_in_its_caption(lesson, data):
    if data == "wave":
        survey = Survey(lesson.x, lesson.y, lesson.x_val, lesson.y_val, 0.5, shuffles=101)
    else:
        survey = Survey(*lesson.home_sets, 520, shuffles=31)
    seen = set()
    for at in map(Setting._make, product(survey.degrees, survey.sizes, LAMBDAS)):
        said, verdict = diagnosis(survey, at), by_the_rule(*survey.errors(at), survey.baseline)
        shown = re.findall(r"is (?:more than )?([\d.,]+), (not )?above 1.25", said)
        above = tuple(float(ratio.replace(",", "")) > 1.25 for ratio, _ in shown)
        assert VERDICTS[above] == verdict == survey.verdict(at), at
        assert above == tuple(not denied for _, denied in shown), at
        name = "high bias and high variance" if verdict == "both" else verdict
        assert said.lower().startswith(f"{name}."), at
        seen.add(verdict)
    assert len(seen) == 4


def test_the_validation_lab_obeys_the_rule_at_every_setting(lesson):
    lab = lesson.lab("validation_curves")
    for degree, lam in product(range(1, 13), LAMBDAS):
        frame = lab.at(degree=degree, lam=lam)
        assert frame["verdict"] == by_the_rule(frame["train"], frame["val"], 0.5)


def painted(lab, panel, **settings):
    """The share of a panel's columns of pixels that hold the validation error's color."""
    pixels = lab.at(**settings).pixels[:, :, :3].astype(int)
    left, bottom, right, top = lab.axes[panel].bbox.extents.astype(int)
    inside = pixels[len(pixels) - top : len(pixels) - bottom, left:right]
    return np.mean((np.abs(inside - 255 * np.array(to_rgb(RED))).max(axis=2) < 30).any(axis=0))


def test_the_labs_open_with_whole_curves_and_agree(lesson):
    validation, learning = map(lesson.lab, ("validation_curves", "learning_curves"))
    assert painted(validation, 0) > 0.85 and painted(validation, 1) > 0.8
    assert painted(learning, 1) > 0.6
    one, other = validation.at(), learning.at()
    assert (one["train"], one["val"]) == approx((other["train"], other["val"]))
    assert other["verdict"] == "high variance"


@pytest.mark.parametrize("seed", [0, 1, 5, 6])
def test_the_three_remedies_work_on_any_split(lesson, seed):
    survey = Survey(*wave_sets(lesson, seed), 0.5, shuffles=101)
    start = Setting(12, 60, LAMBDAS[0])
    assert survey.verdict(start) == "high variance"
    for change in ({"m": 200}, {"degree": 3}):
        assert survey.verdict(start._replace(**change)) == "good fit"
    (train, val), (new_train, new_val) = map(survey.errors, (start, start._replace(lam=0.3)))
    assert train < new_train < new_val < 0.95 * val
    assert {survey.verdict(start._replace(lam=lam)) for lam in (10, 100, 1000)} == {"high bias"}
    line = start._replace(degree=1)
    assert "good fit" not in {survey.verdict(line._replace(m=m)) for m in survey.sizes}
    assert survey.errors(line._replace(m=1000))[1] == approx(survey.errors(line)[1], rel=0.06)


def errors_of(lesson, rounds, rows):
    return [round(ridge.error(theta, X[rows], lesson.price[rows])) for theta, X in rounds]


def test_the_search_on_the_houses(lesson):
    train, val = (errors_of(lesson, lesson.rounds, rows) for rows in (lesson.train, lesson.val))
    assert (lesson.baseline, len(lesson.train), len(lesson.houses)) == (400, 1755, 2930 - 5)
    assert train[1:3] == [611, 359] and val == [1550, 562, 417, 414, 2162, 413]
    assert [X.shape[1] for _, X in lesson.rounds] == [1, 7, 35, 119, 329, 329]
    verdicts = [by_the_rule(*pair, 400) for pair in zip(train, val, strict=True)]
    assert verdicts == ["high bias"] * 2 + ["good fit"] + ["high variance"] * 3
    assert re.findall(r"\d  (high \w+|good fit)", "".join(lesson.printed)) == verdicts
    assert round(lesson.house_test_error) == 449
    sizes = [200, 400, 800, 1200, 1755]
    curves = selection.learning_curve(ridge.fit, ridge.error, *lesson.area_sets, sizes)
    assert np.min(curves) > 3 * 400 and curves[1][2:] == approx(1550, rel=0.01)


def test_degree_2_is_about_as_good_as_degree_4_on_other_splits(lesson):
    ratios = []
    for seed in range(1, 7):
        train, val, test = selection.split(len(lesson.price), np.random.default_rng(seed))
        after = rerun(lesson, "def attempt", my=selection, train=train, val=val, test_set=test)
        area, line, square, _, _, tuned = errors_of(lesson, after["rounds"], test)
        assert area > 2 * line > 2.5 * square
        ratios.append(square / tuned)
    assert np.median(ratios) == approx(1, abs=0.05)


def test_the_spam_filter_and_its_mistakes(lesson):
    train, val = lesson.spam_curve
    assert val[-1] > 5 * train.max() and np.all(np.diff(val) < 0) and round(val[-1], 2) == 0.03
    hard = lesson.kinds["hard ham"]
    assert (len(lesson.is_spam), len(hard), round(hard.mean(), 2)) == (5710, 1142, 0.04)
    assert (lesson.mistaken.sum(), lesson.mistaken[hard].sum()) == (35, 12)
    mended = np.sum(lesson.mistaken & ~lesson.stem_mistaken)
    broken = np.sum(~lesson.mistaken & lesson.stem_mistaken)
    assert mended - broken == 3 < np.sqrt(mended + broken)


@pytest.mark.parametrize("seed", range(1, 4))
def test_hard_ham_is_the_hardest_on_other_splits(lesson, seed):
    train, val, _ = selection.split(len(lesson.is_spam), np.random.default_rng(seed))
    after = rerun(lesson, "def mistakes_of", mail_train=train, mail_val=val)
    assert after["mistaken"][after["kinds"]["hard ham"]].mean() > 2 * after["mistaken"].mean()


def test_the_threshold_lab(lesson):
    lab = lesson.lab("precision_and_recall")
    frames = {t: lab.at(threshold=t) for t in lab.controls["threshold"].values}
    flagged = {t: frames[t]["counts"][:, 1].tolist() for t in (0.027, 0.234, 0.5, 0.69)}
    assert list(flagged.values()) == [[55, 32], [6, 28], [2, 21], [0, 17]]
    assert np.all(np.diff([frame["recall"] for frame in frames.values()]) <= 0)
    assert np.any(np.diff([frame["precision"] for frame in frames.values()][:-3]) < 0)
    best = frames[0.234]["f1"]
    for t, frame in frames.items():
        f1 = sk_metrics.f1_score(lesson.sick_val, lesson.h_val >= t)
        if f1 == approx(best):
            advice = "The best F₁"
        elif f1 >= best - 0.02:
            advice = "Close to the best F₁"
        elif t > lesson.h_val.max():
            advice = "Lower the threshold."
        else:
            advice = f"{'Raise' if t < 0.234 else 'Lower'} the threshold to 0.234 for"
        assert frame["f1"] == approx(f1) and advice in frame.caption, t


def test_the_threshold_lab_can_start_at_zero(lesson):
    lab = labs.precision_and_recall(lesson.h_val, lesson.sick_val, from_zero=True)
    assert lab.at()["recall"] == 1


def test_rarity_changes_precision_and_not_the_roc_curve(lesson):
    h, y = lesson.h_val, lesson.sick_val
    assert round(sk_metrics.roc_auc_score(y, h), 2) == 0.99
    copies = np.where(y == 1, 1, 10)
    more_h, more_y = np.repeat(h, copies), np.repeat(y, copies)
    assert np.allclose(metrics.roc_curve(more_h, more_y), metrics.roc_curve(h, y))
    assert sk_metrics.precision_score(y, h >= lesson.threshold) == approx(28 / 34)
    assert sk_metrics.precision_score(more_y, more_h >= lesson.threshold) == approx(28 / 88)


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


def test_the_thyroid_records(lesson):
    assert lesson.sick.mean() < 1 / 20 and round(1 - lesson.sick_val.mean(), 2) == 0.95
    assert not lesson.thyroid.assign(y=lesson.sick).duplicated().any()
    assert lesson.sick[lesson.p_test].sum() == 28 and lesson.test_f1 > 0.8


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


def test_variance_is_not_the_number_of_bends(lesson):
    curve, line = lesson.ripple_lab.at(degree=12, m=300), lesson.ripple_lab.at(degree=1, m=20)
    assert line["variance"] / curve["variance"] == approx(2, abs=0.4) and curve["bias"] < 0.001


def test_more_houses_allow_a_higher_degree(lesson):
    X, y, X_val, y_val = lesson.home_sets
    rival = HistGradientBoostingRegressor().fit(X, y)
    assert round(np.mean((rival.predict(X_val) - y_val) ** 2) / 2, -1) == 520
    at = lesson.house_lab.at
    few, many = ([at(degree=d, m=m)["val"] for d in (1, 2, 3, 4)] for m in (30, 1000))
    assert np.argmin(few) == 0 == np.argmax(many)
    few, many = at(lam=1000, m=150), at(lam=1000, m=1000)
    assert few["verdict"] == "high bias"
    assert many["train"] < few["train"] and many["val"] < few["val"]


def test_a_larger_network_is_no_worse(lesson):
    small, middle, large = lesson.by_size.values()
    assert small[0] > 0.2 and large[1] == approx(middle[1], abs=0.02)
    assert middle[1] > 1.25 * middle[0] and large[1] > 1.25 * large[0]


def test_capitals_help_on_the_made_up_messages(lesson):
    assert lesson.by_case["capitals kept"] < lesson.by_case["all lower case"]


def test_a_narrower_model_wins_only_on_its_own_houses(lesson):
    general, narrow = lesson.reach.values()
    assert narrow[0] < 0.8 * general[0] and narrow[1] > general[1]
    assert round(len(lesson.small_train) / len(lesson.train), 2) == 0.15


def test_more_data_beats_a_better_learner(lesson):
    errors = np.array(list(lesson.results.values()))
    assert errors[:, -1].max() < errors[:, lesson.AMOUNTS.index(100)].min()
    assert set(errors[:, :4].argmin(axis=0)) == {list(lesson.results).index("naive Bayes")}
    assert errors[:, 0] == approx(21, abs=5) and errors[:, -1] == approx(5, abs=0.8)


def test_the_validation_curves_stay_on_the_chart_under_the_largest_lambda(lesson):
    lab = lesson.lab("validation_curves")
    errors = [lab.at(degree=degree, lam=1000)["val"] for degree in lab.controls["degree"].values]
    assert max(errors) < lab.axes[0].get_ylim()[1]


def test_the_perceptron_stops_and_logistic_regression_does_not():
    X, y = features.add_ones(np.array([-2, -1, 1, 2])), np.array([0, 0, 1, 1])
    theta = simple.perceptron(X, y, 3)
    assert list(theta) == list(simple.perceptron(X, y, 100))
    assert logistic.gradient(theta, X, y)[1] < 0


def test_a_model_beats_its_labels_only_if_their_errors_are_random(lesson):
    (labels, model), (biased_labels, biased_model) = lesson.by_labeler.values()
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


def test_the_ten_patients_points_of_the_roc_curve(lesson):
    h, ill = np.array(lesson.TEN_H), np.array(lesson.TEN_Y) == 1
    counts = [(np.sum(h[~ill] >= t), np.sum(h[ill] >= t)) for t in (0.8, 0.6, 0.3)]
    assert counts == [(0, 2), (1, 3), (3, 4)]
