"""The claims that week 13 makes."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx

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


def test_every_setting_of_the_two_rules_has_its_own_picture_and_names_the_rule_at_work(lesson):
    lab = lesson.lab("growing")
    grown = cache(lambda *rules: tree.grow(lesson.birds[:, :2], lesson.male, *rules))
    settings = list(product(*(control.values for control in lab.controls.values())))
    pictures = set()
    for depth, few in settings:
        frame, root = lab.at(depth=depth, min_examples=few), grown(depth, "entropy", few)
        pictures.add(hash(frame.pixels.tobytes()))
        both = "Each of the two" in frame.caption
        assert (both or "Only the depth" in frame.caption) == (grown(99, "entropy", few) != root)
        assert (both or "Only min" in frame.caption) == (grown(depth, "entropy", 2) != root)
    assert len(pictures) == len(settings)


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
    unchecked, *checked = lesson.sizes.values()
    assert max(checked) < unchecked


def test_worse_trees_can_vote_as_well(lesson):
    bagging, random = (lesson.lab("forest").at(trees=101, features=k) for k in (30, 1))
    said = [(round(f["alone"], 2), round(f["vote"], 2), f["roots"]) for f in (bagging, random)]
    assert said == [(0.93, 0.97, 5), (0.90, 0.98, 29)]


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


def test_weighting_by_class_rewards_a_useless_question(lesson):
    (best, useless), (best_wrongly, useless_wrongly) = (
        gains.values() for gains in (lesson.by_branch, lesson.by_class)
    )
    assert useless < 0.01 and round(best, 2) == 0.23
    assert best == approx(tree.best_split(lesson.birds, lesson.male, "entropy")[2])
    assert useless_wrongly > max(0.5, 0.9 * best_wrongly)


def test_a_tree_predicts_new_values_but_only_within_its_range(lesson):
    assert lesson.unseen_levels.any()
    assert lesson.price.min() <= lesson.levels.min() and lesson.levels.max() <= lesson.price.max()
    assert set(lesson.mansions) == {lesson.price.max()}


def test_sloped_leaves_help_and_stacking_helps_a_little(lesson):
    scores = lesson.leaf_scores
    assert scores["sloped"] < scores["linear"] < scores["flat"]
    assert lesson.chosen["sloped"] == 3 < lesson.chosen["flat"]
    alone = [lesson.rmse(h, lesson.paid_test) for h in lesson.said_test]
    assert round(1 - lesson.stacked / min(alone), 2) == 0.03


def test_the_diamonds_have_no_twins_and_no_zero_sizes(lesson):
    assert not lesson.stones.duplicated().any()
    assert lesson.stones[["x", "y", "z"]].min().min() > 0


def test_on_held_out_diamonds_both_ensembles_beat_the_single_tree(lesson):
    errors = lesson.errors
    assert errors["boosting"] < errors["forest"] < 0.92 * errors["tree"]
    assert errors["tree"] < errors["linear"]


def test_the_libraries_land_beside_our_models(lesson):
    errors = lesson.errors
    assert lesson.same
    assert errors["XGBoost"] < errors["tree"]
    assert lesson.xgb.best_iteration < 999
    pairs = {"XGBoost": "boosting", "library tree": "tree", "library forest": "forest"}
    for theirs, ours in pairs.items():
        assert errors[theirs] == approx(errors[ours], rel=0.06)
    assert errors["network"] == approx(errors["XGBoost"], rel=0.15)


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
    assert tree.best_split(X[:4], np.array([1.0, 3, 7, 9]), "variance") == (0, 2.5, 9)


def test_the_gains_at_the_edges_appear_only_when_the_threshold_gets_there(lesson):
    lab = lesson.lab("split")

    def drawn(**setting):
        lab.at(**setting)
        return np.isfinite(lab.axes[2].lines[-2].get_ydata()).sum()

    assert [drawn(), drawn(threshold=0), drawn(threshold=100)] == [1, 51, 51]


def test_width_takes_the_credit_that_weight_could_have_had(lesson):
    credit, rise = lesson.credit, lesson.rise
    assert len(lesson.boosted.trees) == 80
    assert max(credit, key=credit.get) == max(rise, key=rise.get) == "y"
    assert (round(credit["y"], 2), round(credit["carat"], 2)) == (0.64, 0.19)
    assert all(credit[name] < 0.07 and rise[name] > lesson.intact for name in ("color", "clarity"))


@pytest.mark.slow
def test_the_model_can_do_without_its_most_important_feature(lesson):
    kept = lesson.columns != "y"
    without = ensemble.boost(lesson.X[:, kept], lesson.y, 80, depth=5)
    assert lesson.rmse(without.predict(lesson.X_val[:, kept]), lesson.y_val) < 1.05 * lesson.intact
