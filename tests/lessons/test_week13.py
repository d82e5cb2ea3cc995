"""The claims that week 13 makes."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from coursekit.errors import CourseError
from coursekit.labs import week13 as labs
from coursekit.models import ensemble, tree


def test_the_best_first_question_is_about_mass_and_slivers_gain_little(lesson):
    lab = lesson.lab("split")
    gains = {
        (name, t): lab.at(feature=name, threshold=t)["gain"]
        for name in lesson.NAMES
        for t in lab.controls["threshold"].values
    }
    assert max(gains, key=gains.get) == ("mass (g)", 24)
    assert round(max(gains.values()), 2) == 0.21 > 2 * lab.at()["gain"]
    assert max(gains[name, t] for name in lesson.NAMES for t in (0, 98, 100)) < 0.05
    j, threshold, gain = tree.best_split(lesson.birds, lesson.male, "entropy")
    assert (lesson.NAMES[j], threshold, round(gain, 2)) == ("mass (g)", 3462.5, 0.23)
    assert DecisionTreeClassifier(max_depth=1).fit(lesson.birds, lesson.male).tree_.feature[0] == j


@pytest.mark.parametrize("offset", [0, 1_000_000])
def test_a_threshold_shown_gives_the_counts_shown_when_typed_back(lesson, offset):
    x = lesson.birds[:, 2] + offset
    lab = labs.split(x[:, None], lesson.male, ["x"])
    for place in lab.controls["threshold"].values:
        typed, yes = re.match(
            r"Is x ≤ (\S+)\? Yes: (\d+)", lab.at(threshold=place).caption
        ).groups()
        assert np.sum(x <= float(typed)) == int(yes)
        assert float(typed) == approx(x.min() + np.ptp(x) * place / 100, abs=np.ptp(x) / 100)


@pytest.mark.parametrize("offset", [0, 1_000_000])
def test_the_root_question_shown_parts_the_examples_as_the_tree_does(lesson, offset):
    X = lesson.birds[:, :2] + offset
    lab = labs.growing(X, lesson.male, X, lesson.male, labels=["0", "1"])
    lab.at(depth=1)
    ((j, typed),) = (text.get_text().split(" ≤ ") for text in lab.axes[1].texts)
    assert np.sum(X[:, int(j)] <= float(typed)) == tree.grow(X, lesson.male).children[0].size


def test_every_setting_of_the_two_rules_names_the_rule_at_work(lesson):
    lab = lesson.lab("growing")
    grown = cache(lambda *rules: tree.grow(lesson.birds[:, :2], lesson.male, *rules))
    settings = list(product(*(control.values for control in lab.controls.values())))
    for depth, few in settings:
        frame, root = lab.at(depth=depth, min_examples=few), grown(depth, "entropy", few)
        both = "Each of the two" in frame.caption
        assert (both or "Only the depth" in frame.caption) == (grown(99, "entropy", few) != root)
        assert (both or "Only min" in frame.caption) == (grown(depth, "entropy", 2) != root)


def test_choosing_another_feature_keeps_the_background(lesson, monkeypatch):
    lab, repaints = lesson.lab("split"), []
    lab.at()
    monkeypatch.setattr(lab.figure, "draw", repaints.append)
    pictures = {lab.at(feature=name).pixels.tobytes() for name in lesson.NAMES}
    assert len(pictures) == 4 and not repaints


def test_a_pure_branch_is_never_captioned_with_a_negative_zero(lesson):
    def entropy(p):
        return np.where(np.isin(p, [0, 1]), -0.0, tree.binary_entropy(p))

    lab = labs.split(lesson.birds, lesson.male, lesson.NAMES, entropy, tree.information_gain)
    frame = lab.at(feature="mass (g)", threshold=20)
    assert frame.credit.startswith("Running your binary_entropy")
    assert "Yes: 30 with entropy 0.00." in frame.caption


def test_a_deep_tree_overfits_and_either_rule_cures_it(lesson):
    lab = lesson.lab("growing")
    frames = [lab.at(depth=d) for d in range(11)]
    assert round(frames[10]["train"], 2) == 0.99
    assert round(max(f["validation"] for f in frames), 2) == 0.86
    assert round(frames[6]["validation"], 2) == 0.86 > frames[10]["validation"]
    reined = lab.at(depth=10, min_examples=20)
    assert (reined["leaves"], round(reined["validation"], 2)) == (10, 0.86)
    for depth, frame in enumerate(frames):
        grown = tree.grow(lesson.birds[:, :2], lesson.male, depth)
        assert frame["leaves"] == len(tree.leaves(grown))
    assert lesson.on_train == 1 > lesson.on_val


def test_worse_trees_can_vote_as_well(lesson):
    frames = [lesson.lab("forest").at(trees=51, features=k) for k in (30, 1)]
    said = [(round(f["alone"], 2), round(f["vote"], 2)) for f in frames]
    assert said == [(0.08, 0.03), (0.10, 0.03)]
    assert all(f["out_of_bag"] > f["vote"] for f in frames)


def test_the_out_of_bag_error_is_near_the_validation_error_and_not_the_training_error(lesson):
    validation = np.mean(ensemble.majority_vote(lesson.votes_val) != lesson.male_val)
    assert validation < np.mean(lesson.votes_val != lesson.male_val) - 0.02
    assert np.mean(ensemble.majority_vote(lesson.votes) != lesson.male) < 0.01
    out_of_bag = ensemble.out_of_bag_error(lesson.votes, lesson.samples, lesson.male)
    assert out_of_bag == approx(validation, abs=0.03)


def test_the_out_of_bag_error_is_scikit_learns(lesson):
    forest = RandomForestClassifier(30, oob_score=True, random_state=0)
    forest.fit(lesson.birds, lesson.male)
    votes = np.array([one.predict(lesson.birds) for one in forest.estimators_])
    theirs = np.mean((forest.oob_decision_function_[:, 1] >= 0.5) != lesson.male)
    samples = np.array(forest.estimators_samples_)
    assert ensemble.out_of_bag_error(votes, samples, lesson.male) == approx(theirs)


def test_species_alone_gains_almost_nothing(lesson):
    assert max(tree.information_gain(lesson.male, lesson.species == k) for k in lesson.kinds) < 0.01


def test_reweighted_stumps_beat_one_stump(lesson):
    assert lesson.reweighted[-1] > lesson.reweighted[0] + 0.2


def test_boosting_overfits_and_a_small_alpha_delays_it(lesson):
    quick, slow = (lesson.lab("boosting").at(rounds=300, alpha=a) for a in (0.3, 0.03))
    assert np.all(np.diff(quick["train"]) < 0) and round(quick["train"][-1]) == 11
    assert (round(quick["validation"].min()), round(quick["validation"][-1])) == (58, 71)
    assert quick["validation"].argmin() <= 10
    assert slow["validation"].argmin() == approx(90, abs=5)


def test_overfitting_is_announced_only_where_the_validation_curve_has_turned_up(lesson):
    lab = lesson.lab("boosting")
    for rounds, alpha in product(*(control.values for control in lab.controls.values())):
        frame = lab.at(rounds=rounds, alpha=alpha)
        errors, said = frame["validation"], re.search(r"round (\d+) had (\S+)\.", frame.caption)
        assert bool(said) == (errors[-1] > 1.03 * errors.min())
        if said:
            assert errors[int(said[1])] == errors.min() == approx(float(said[2]), abs=0.05)


@pytest.mark.slow
def test_the_boosted_fit_shows_a_leaf_of_one_example():
    x, y = np.array([0, 500, 500.01, 500.02, 1000]), np.array([0, 0, 9, 0, 0])
    lab = labs.boosting(x, y, x, y)
    lab.at(rounds=300, alpha=1)
    assert lab.axes[0].lines[-1].get_ydata().max() == approx(9)


def test_a_tree_predicts_new_values_but_only_within_its_range(lesson):
    assert lesson.ordinary not in lesson.price and lesson.huge == lesson.price.max()


def test_linear_leaves_help_and_stacking_changes_little(lesson):
    scores = lesson.leaf_scores
    assert scores["linear"] < min(scores["no tree"], scores["flat"])
    assert lesson.chosen["linear"] < lesson.chosen["flat"]
    _, model_tree, forest = (lesson.rmse(h, lesson.paid_test) for h in lesson.h_test)
    assert forest == approx(model_tree, rel=0.05)
    assert lesson.stacked == approx(min(model_tree, forest), rel=0.05)


def test_the_diamonds_have_no_twins_and_no_zero_sizes(lesson):
    assert not lesson.stones.duplicated().any()
    assert lesson.stones[["x", "width", "z"]].min().min() > 0


def test_the_offered_stone_is_worth_more_than_its_price(lesson):
    assert lesson.verdict == "yes" and lesson.worth > 5500
    alike = lesson.diamonds.query(
        "1 <= carat <= 1.02 and cut == 'Ideal' and color == 'G' and clarity == 'VS2'"
    )
    assert len(alike) == 71 and alike["price"].min() > 5000


def test_boosting_the_diamonds_levels_off_without_overfitting(lesson):
    curve = [lesson.rmse(stage[:3000], lesson.y_val) for stage in lesson.history]
    assert curve[-1] < 1.01 * min(curve) and curve[100] < 1.1 * curve[-1] < curve[0] / 3


def test_on_held_out_diamonds_both_ensembles_beat_the_single_tree(lesson):
    linear, one_tree, forest, boosting = lesson.errors.values()
    assert forest == approx(boosting, rel=0.06)
    assert max(forest, boosting) < 0.92 * one_tree and one_tree < linear


def test_the_librarys_out_of_bag_error_is_close_and_xgboost_wins_by_its_depth(lesson):
    def error(model):
        return lesson.rmse(model.predict(lesson.X_test), lesson.y_test)

    out_of_bag = lesson.rmse(lesson.library.oob_prediction_, lesson.y)
    assert out_of_bag == approx(error(lesson.library), rel=0.06)
    shallow = lesson.XGBRegressor(**lesson.xgb.get_params() | {"max_depth": 2})
    shallow.fit(lesson.X, lesson.y, eval_set=[(lesson.X_val, lesson.y_val)], verbose=False)
    assert error(shallow) == approx(lesson.errors["your boosting"], rel=0.05)
    assert error(lesson.xgb) < 0.92 * error(shallow)


def test_the_labs_explain_bad_input():
    X, y = np.arange(8).reshape(4, 2), [0, 1, 0, 1]
    with pytest.raises(CourseError, match="one per column"):
        labs.split(X, y, ["a"])
    with pytest.raises(CourseError, match="X_val must have shape"):
        labs.growing(X, y, X[:, :1], y)
    with pytest.raises(CourseError, match="two features"):
        labs.forest(X[:, :1], y, X[:, :1], y)
    with pytest.raises(CourseError, match="y_val has 3 values"):
        labs.boosting(X[:, 0], y, X[:, 0], y[:3])


def test_the_forest_is_the_same_with_the_learners_bootstrap():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(40, 2))
    y = (X.sum(axis=1) + rng.normal(size=40) > 0).astype(int)
    course, own = (
        labs.forest(X[:20], y[:20], X[20:], y[20:], function).at(trees=21, features=1)
        for function in (None, lambda m, trees, rng: rng.integers(m, size=(trees, m)))
    )
    assert own.credit.startswith("Running your bootstrap_rows")
    assert np.array_equal(own.pixels, course.pixels)


def test_the_worked_examples():
    assert -np.log2([0.1, 0.9]) == approx([3.32, 0.15], abs=0.005)
    assert tree.binary_entropy(np.array(0.1)) == approx(0.47, abs=0.005)
    X, y = np.arange(1.0, 7)[:, None], np.array([0, 0, 0, 1, 1, 0])
    assert tree.grow_tree(X, y, 5) == (0, 3.5, 0.0, (0, 5.5, 1.0, 0.0))
    gains = [tree.information_gain(y, X[:, 0] <= t) for t in np.arange(1.5, 6)]
    assert gains == approx([0.11, 0.25, 0.46, 0.04, 0.11], abs=0.005)
    eight, left = np.repeat([1, 0], 4), np.arange(8) < 2
    assert tree.information_gain(eight, left) == approx(0.31, abs=0.005)
    gini = DecisionTreeClassifier().fit(left[:, None], eight).tree_.impurity
    assert gini == approx([0.5, 0.444, 0], abs=0.0005)
    prices = np.array([1.0, 3, 7, 9])
    assert tree.best_split(X[:4], prices, "variance") == (0, 2.5, 9)
    assert ensemble.boost(X[:4], prices, 1, 0.5, 1).predict(X[:4]) == approx([3.5, 3.5, 6.5, 6.5])


@pytest.mark.parametrize(
    ("name", "panel", "slider"),
    [
        ("split", 1, "threshold"),
        ("growing", 2, "depth"),
        ("forest", 1, "trees"),
        ("boosting", 2, "rounds"),
    ],
)
def test_a_lab_draws_its_whole_curve_at_the_first_notch(lesson, name, panel, slider):
    lab = lesson.lab(name)
    notches = lab.controls[slider].values
    lab.at(**{slider: notches[0]})
    points = [np.isfinite(line.get_ydata()).sum() for line in lab.axes[panel].lines]
    assert max(points) >= len(notches)


def test_carat_takes_the_importance_of_width_at_no_cost(lesson):
    before, after = lesson.importance[5], lesson.importance[4]
    assert before["width"] > 0.3
    assert after["carat"] == approx(before["carat"] + before["width"], abs=0.03)
    assert lesson.val_error[4] < 1.05 * lesson.val_error[5]
