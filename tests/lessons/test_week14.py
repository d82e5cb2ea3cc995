"""The claims that week 14 makes."""

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week14 as labs
from coursekit.labs.week14.shortlist import AVERAGE, CLUSTER, NEIGHBORS
from coursekit.models import fairness, numerical, retrieval, towers


def test_the_five_sets_are_separate_and_new_films_have_no_training_ratings(lesson):
    sets = [lesson.R_train, lesson.R_val, lesson.R_test, lesson.R_new_val, lesson.R_new_test]
    assert np.array_equal(np.sum(sets, axis=0), lesson.R)
    assert np.sum([R.any(axis=1) for R in (lesson.R_train, *sets[3:])], axis=0).max() == 1


def test_features_and_training_use_only_training_ratings(lesson):
    Y = np.where(lesson.R_train, lesson.Y, -99)
    X_user = towers.describe_users(Y, lesson.R_train, lesson.genres)
    assert X_user == approx(lesson.X_user)
    model = towers.fit(X_user, lesson.X_film, Y - lesson.mu, lesson.R_train, 30)
    assert towers.unroll(model) == approx(towers.unroll(lesson.content_model), abs=1e-3)


def test_imaginary_ratings_hand_the_strongest_tastes_to_those_with_evidence(lesson):
    plain, ours = (lesson.lab("imaginary_ratings").at(imaginary=count) for count in (0, 20))
    assert plain["evidence"] <= 3 and ours["evidence"] >= 20
    column = lesson.GENRES.index("Action")
    has_rated = lesson.R_train.T @ lesson.genres[:, column] > 0
    assert ours["tastes"] == approx(lesson.X_user[has_rated, 1 + column])


def test_the_gradient_passes_the_numerical_check(lesson):
    assert numerical.relative_difference(lesson.derived, lesson.measured) < 1e-7
    assert len(towers.unroll(lesson.content_model)) == 944


def test_the_towers_beat_the_means_on_known_and_on_new_films(lesson):
    known, new = (lesson.tested[column] for column in lesson.tested)
    assert known["film means"] - known["towers"] == approx(0.04, abs=0.005)
    assert known["collaborative"] < known["towers"]
    assert new["collaborative"] == approx(new["overall mean"])
    assert (new["towers"], new["overall mean"]) == approx((0.91, 1.01), abs=0.005)
    assert new["towers"] < new["generosity"] - 0.01


def test_the_hybrid_wins_on_known_films_and_loses_on_new_ones(lesson):
    validated = lesson.compare(lesson.rivals | lesson.hybrids, lesson.R_val, lesson.R_new_val)
    for table in (validated, lesson.tested):
        known, new = (table[column] for column in table)
        both, mean = known["towers + mean + factors"], known["towers + mean"]
        assert both < mean < min(known["collaborative"], known["towers"]) - 0.01
        assert mean - both < (known["towers"] - mean) / 3
        assert new["towers + mean + factors"] > new["towers"] + 0.01
        assert (known["switch"], new["switch"]) == (known.min(), new.min())


def test_a_taste_moves_a_common_genre_and_generosity_moves_everything(lesson):
    lab = lesson.lab("taste")

    def swing(control, reach, genre):
        low, high = (lab.at(genre=genre, **{control: value}) for value in (-reach, reach))
        return high["own"] - low["own"], high["others"] - low["others"]

    lead = {
        g: np.subtract(*swing("liking", 0.5, g)) for g in ("Action", "Drama", "Adventure", "Horror")
    }
    assert min(lead["Action"], lead["Drama"], lead["Adventure"]) > 0.3 > 5 * abs(lead["Horror"])
    assert min(swing("generosity", 1, "Action")) > 1.5
    assert np.mean(np.abs(lesson.X_user[:, 1:]) < 0.2) > 0.9


def test_no_invented_viewer_sends_a_film_off_the_chart(lesson):
    corners = [np.insert(a * one, 0, g) for one in np.eye(19) for a in (-0.5, 0.5) for g in (-1, 1)]
    stars = lesson.mu + towers.predict_table(lesson.content_model, np.array(corners), lesson.X_film)
    low, high = lesson.lab("taste").axes[0].get_ylim()
    assert low < stars.min() and 5 < stars.max() < high


def test_generosity_keeps_the_broad_order_but_not_the_very_top(lesson):
    viewers = np.zeros((2, 20))
    viewers[1, 0] = 1
    table = towers.predict_table(lesson.content_model, viewers, lesson.X_film)
    ranks = (-table).argsort(axis=0).argsort(axis=0)
    assert np.corrcoef(ranks.T)[0, 1] > 0.9
    assert np.sum((ranks < 10).all(axis=1)) < 10


def test_the_average_viewers_predictions_sag_in_the_1990s(lesson):
    scores = towers.predict_table(lesson.content_model, np.zeros((1, 20)), lesson.X_film)
    old, middle, late = (scores[lesson.years // 10 == d].mean() for d in (194, 199, 201))
    assert middle < min(old, late) - 0.1


def test_retrieval_reports_what_it_keeps_for_what_work(lesson):
    lab = lesson.lab("shortlist")
    assert lab.at(source=NEIGHBORS, candidates=100)["kept"] == approx(1.2, abs=0.05)
    assert lab.at(source=AVERAGE, candidates=100)["kept"] == approx(9.3, abs=0.05)
    cheap = lab.at(source=CLUSTER, candidates=30)
    assert cheap["kept"] == approx(9.8, abs=0.05) and round(cheap["work"], 2) == 0.02
    for source in (NEIGHBORS, AVERAGE, CLUSTER):
        frames = [lab.at(source=source, candidates=c) for c in lab.controls["candidates"].values]
        assert np.diff([f["kept"] for f in frames]).min() >= 0
        assert np.diff([f["scored"] for f in frames]).min() > 0


def test_the_labs_count_is_what_really_ranking_the_candidates_keeps(lesson):
    V, kept = lesson.V_film, []
    shared = np.argsort(-V @ lesson.V_user.mean(axis=0), kind="stable")[None, :30]
    for v, rated in zip(lesson.V_user, lesson.R_train.T, strict=True):
        seen = np.flatnonzero(rated)
        ranked = retrieval.retrieve_and_rank(v, V, shared, seen, 10)
        kept.append(len(set(ranked) & set(retrieval.rank_all(v, V, seen, 10))))
    reported = lesson.lab("shortlist").at(source=AVERAGE, candidates=30)["kept"]
    assert reported == approx(np.mean(kept), abs=0.02)


def test_profit_is_cheap_at_first_and_dear_later(lesson):
    frames = [lesson.lab("objective").at(weight=w) for w in (0, 0.3, 10)]
    assert [f["margin"] for f in frames] == approx([0.51, 0.63, 0.90], abs=0.006)
    assert [round(f["stars"], 2) for f in frames] == [4.20, 4.17, 3.82]


def test_the_curves_appear_only_as_far_as_the_learner_has_gone(lesson):
    def drawn(name, **setting):
        lab = lesson.lab(name)
        lab.at(**setting)
        lengths = (len(line.get_xdata()) for line in lab.axes[1].lines if line.get_ls() != "None")
        return [length for length in lengths if length]

    assert (drawn("objective"), drawn("objective", weight=0.1)) == ([1], [3])
    assert drawn("shortlist") == [1]
    assert drawn("shortlist", source=AVERAGE, candidates=20) == [11, 3]


def test_the_model_is_calibrated_for_each_sex_as_far_as_luck_lets_us_tell(lesson):
    h, y, sex = (column[lesson.val] for column in (lesson.h, lesson.y, lesson.sex))
    for group in (0, 1):
        said, happened, people = fairness.calibration(h[sex == group], y[sex == group])
        assert np.all(np.abs(said - happened) < 2 * np.sqrt(said * (1 - said) / people))
    women, men = (np.mean(h[(sex == group) & (y == 1)] < 0.2) for group in (0, 1))
    assert women > 2 * men


def test_labels_drawn_from_the_scores_themselves_give_the_same_gap(lesson):
    h, sex = (np.tile(column[lesson.val], 50) for column in (lesson.h, lesson.sex))
    drawn = np.random.default_rng(0).random(len(h)) < h
    rates = fairness.rates_by_group(h >= 0.5, drawn, sex)[:, fairness.TRUE_POSITIVE]
    assert rates == approx(list(lesson.if_calibrated.values()), abs=0.01)
    assert [round(rate, 2) for rate in lesson.if_calibrated.values()] == [0.48, 0.64]


def test_equal_opportunity_makes_a_yes_mean_less_for_women(lesson):
    before, after = (
        lesson.audit(lesson.decisions[policy], lesson.test_set)["precision"].round(2).tolist()
        for policy in ("one threshold", "equal opportunity")
    )
    assert (before, after) == ([0.74, 0.73], [0.65, 0.73])


def test_the_gap_in_true_positive_rates_is_beyond_luck(lesson):
    table = lesson.audit(lesson.h >= 0.5, lesson.val)
    luck = 2 * np.sqrt(table["TPR"] * (1 - table["TPR"]) / table["high earners"])
    assert luck.round(2).tolist() == [0.06, 0.02] and table["high earners"]["women"] == 324
    assert np.ptp(table["TPR"].to_numpy()) > luck.sum()


def test_leveling_one_rate_leaves_another_apart(lesson):
    def gaps(women, men):
        rates = lesson.lab("audit").at(threshold0=women, threshold1=men)["rates"]
        return rates[1, :2] - rates[0, :2]

    assert gaps(0.5, 0.5) == approx([0.19, 0.135], abs=0.01)
    assert gaps(0.34, 0.5) == approx([0.16, 0], abs=0.01)
    assert gaps(0.2, 0.66) == approx([0.02, -0.3], abs=0.01)
    top = lesson.lab("audit").at(threshold0=0.98, threshold1=0.98)["rates"]
    assert np.ptp(top, axis=0).max() < 0.02
    assert 0 < top[:, 0].min() < top[:, 0].max() < 0.03


def test_thresholds_chosen_on_validation_close_the_gaps_on_test_at_a_price(lesson):
    val, test = lesson.val, lesson.test_set
    for name, rate in [("equal opportunity", 1), ("demographic parity", 0)]:
        chosen = fairness.equalize(lesson.h[val], lesson.y[val], lesson.sex[val], rate)
        assert list(lesson.policies[name]) == list(chosen)
        before, after = (
            np.ptp(lesson.audit(lesson.decisions[policy], test).to_numpy()[:, rate])
            for policy in ("one threshold", name)
        )
        assert after < 0.02 and before > 0.1
    plain, opportunity, parity = (selected[test] for selected in lesson.decisions.values())
    y = lesson.y[test]
    assert [np.sum(p != y) - np.sum(plain != y) for p in (opportunity, parity)] == [9, 162]
    assert np.bincount(y[opportunity & ~plain]).tolist() == [57, 48]
    before, after = (
        lesson.audit(lesson.decisions[policy], test)["FPR"]["women"]
        for policy in ("one threshold", "equal opportunity")
    )
    assert 1.8 < after / before < 2


def test_dropping_the_column_does_not_close_the_gap(lesson):
    blind, blinder = (lesson.audit(selected, lesson.val) for selected in lesson.blinded.values())
    assert list(blind["selected"]) == approx([0.07, 0.26], abs=0.006)
    assert blinder["selected"]["men"] > 2 * blinder["selected"]["women"]
    assert all(blinder["TPR"] < blind["TPR"] - 0.1)
    assert list(lesson.guessed.values()) == approx([0.85, 0.75], abs=0.005)


def test_the_release_check_refuses_the_worse_model_and_passes_the_current_one(lesson):
    current = lesson.decisions["equal opportunity"]
    assert len(lesson.complaints) == 3
    assert lesson.objections(current, current, lesson.val) == []
    assert lesson.objections(np.zeros_like(current), current, lesson.val)


TABLE = np.arange(12.0).reshape(4, 3)


@pytest.mark.parametrize(
    ("lab", "arguments", "said"),
    [
        (labs.audit, ([0.1, 0.2, 0.3, 4], [0, 1, 0, 1], [0, 0, 1, 1]), "probabilities"),
        (labs.audit, ([0.1, 0.2, 0.3, 0.4], [0, 0, 0, 1], [0, 0, 1, 1]), "both classes"),
        (labs.imaginary_ratings, (TABLE, TABLE > 0, np.zeros((4, 1)), ["a"]), "Every genre"),
        (labs.objective, (TABLE, TABLE.T, TABLE > 0, range(4)), "a row per film"),
        (labs.objective, (TABLE, TABLE, TABLE, range(4)), "only 0s and 1s"),
        (labs.objective, (TABLE, TABLE, TABLE > 0, range(4)), "at least 20 ratings"),
        (labs.shortlist, (np.eye(3), TABLE, TABLE, TABLE > 0), "at least 20 users"),
        (labs.taste, (([TABLE], [TABLE]), TABLE, range(4), ["a", "b"], 3), "one hidden layer"),
    ],
)
def test_labs_explain_bad_input(lab, arguments, said):
    with pytest.raises(CourseError, match=said):
        lab(*arguments)
