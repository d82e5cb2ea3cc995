"""The claims that week 14 makes."""

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week14 as labs
from coursekit.labs.week14.shortlist import AVERAGE, CLUSTER, NEIGHBORS
from coursekit.models import fairness, recommender, retrieval, towers


def rates(lesson, selected, rows, *columns):
    return lesson.audit(selected, rows)[list(columns)].round(2).to_numpy().T.tolist()


def made_up(*groups):
    """The three rates and the precision of each group, from its TP, FN, FP and TN."""
    counts = np.ravel(groups)
    selected, y = (np.repeat(kinds * len(groups), counts) for kinds in ([1, 0, 1, 0], [1, 1, 0, 0]))
    group = np.repeat(np.arange(len(groups)), np.sum(groups, axis=1))
    precision = [tp / (tp + fp) for tp, _, fp, _ in groups]
    return np.column_stack([fairness.rates_by_group(selected, y, group), precision])


def test_new_films_have_no_ratings_in_the_features_or_the_training(lesson):
    assert np.array_equal(np.sum([lesson.R_train, lesson.R_val, lesson.R_new], axis=0), lesson.R)
    assert not lesson.R_train[lesson.new].any() and lesson.X_film.shape == (1303, 20)
    for title in ("Aladdin", "Toy Story", "Beavis and Butt-Head Do America"):
        assert lesson.new[list(lesson.titles).index(title)]
    Y = np.where(lesson.R_train, lesson.Y, -99)
    X_user = towers.describe_users(Y, lesson.R_train, lesson.genres.to_numpy())
    assert X_user == approx(lesson.X_user)
    model = towers.fit(X_user, lesson.X_film, Y - lesson.mu, lesson.R_train, 30)
    assert towers.unroll(model) == approx(towers.unroll(lesson.model), abs=1e-3)


def test_the_worked_deltas():
    v_film, v_user = np.array([[0.8, 0.6]]), np.array([[1, -0.5]])
    deltas = recommender.gradients(v_film, v_user, np.array([[5 - 3.6]]), np.array([[True]]))
    assert np.ravel(deltas) == approx([-0.9, 0.45, -0.72, -0.54])


def test_those_predicted_to_like_aladdin_do(lesson):
    assert lesson.genres.iloc[lesson.aladdin][["Animation", "Musical"]].all()
    given = lesson.Y[lesson.aladdin, lesson.viewers]
    assert given[lesson.highest].mean() > given[lesson.lowest].mean() + 0.8


def test_each_recommender_wins_on_its_own_kind_of_film(lesson):
    mean, bias, collaborative, two_towers = lesson.rmse.values()
    hybrid = lesson.errors(lesson.hybrid)
    assert hybrid["known"] + 0.01 < collaborative["known"] < two_towers["known"] - 0.01
    assert collaborative["new"] == approx(mean["new"])
    assert two_towers["new"] + 0.01 < min(bias["new"], hybrid["new"])
    share = (mean["new"] - bias["new"]) / (mean["new"] - two_towers["new"])
    assert share == approx(0.8, abs=0.04)


def test_a_taste_moves_its_genre_and_the_user_bias_moves_every_film(lesson):
    def moves(control, genre):
        low, high = (lesson.lab("taste").at(genre=genre, **{control: v}) for v in (-0.4, 0.4))
        return high["own"] - low["own"], high["others"] - low["others"]

    action, drama, horror = (
        np.subtract(*moves("liking", g)) for g in ("Action", "Drama", "Horror")
    )
    assert min(action, drama) > 0.3 > 5 * abs(horror)
    own, others = moves("user_bias", "Action")
    assert own > 0.6 and own == approx(others, abs=0.1)


def test_the_neighbors_of_two_new_films(lesson):
    toy_story = retrieval.nearest_items(lesson.V_film, list(lesson.titles).index("Toy Story"), 3)
    assert "Toy Story 2" in lesson.titles[toy_story]
    assert lesson.genres["Drama"].iloc[lesson.neighbors].all()


def test_the_pick_beats_chance_and_one_order_for_everyone_gets_most_of_the_gain(lesson):
    scores = lesson.V_film @ lesson.V_user.mean(axis=0)
    users = np.flatnonzero(lesson.R_new.sum(axis=0) >= 10)
    shared = np.where(lesson.R_new[:, users], scores[:, None], -np.inf).argmax(axis=0)
    gain = np.mean(lesson.picked) - np.mean(lesson.usual)
    assert gain > 0.35
    assert lesson.Y[shared, users].mean() - np.mean(lesson.usual) > 0.7 * gain


def test_the_source_of_candidates_matters_more_than_their_number(lesson):
    lab = lesson.lab("shortlist")
    cheap = lab.at(source=CLUSTER, candidates=30)
    assert cheap["kept"] > 9 and round(cheap["work"], 2) == 0.02
    assert cheap["kept"] > lab.at(source=AVERAGE, candidates=30)["kept"]
    assert lab.at(source=NEIGHBORS, candidates=100)["kept"] < 1


def test_the_towers_seldom_put_a_favorite_at_the_top(lesson):
    at_the_top = [
        np.isin(retrieval.favorites(stars, rated, 5), np.argsort(-lesson.V_film @ v)[:10]).mean()
        for v, stars, rated in zip(lesson.V_user, lesson.Y.T, lesson.R_train.T, strict=True)
    ]
    assert np.mean(at_the_top) < 0.05


def test_the_labs_count_is_what_ranking_the_candidates_finds(lesson):
    V, kept = lesson.V_film, []
    shared = np.argsort(-V @ lesson.V_user.mean(axis=0), kind="stable")[None, :30]
    for v, rated in zip(lesson.V_user, lesson.R_train.T, strict=True):
        seen = np.flatnonzero(rated)
        ranked = retrieval.retrieve_and_rank(v, V, shared, seen, 10)
        kept.append(len(set(ranked) & set(retrieval.rank_all(v, V, seen, 10))))
    reported = lesson.lab("shortlist").at(source=AVERAGE, candidates=30)["kept"]
    assert reported == approx(np.mean(kept), abs=0.02)


def test_the_first_profit_costs_few_stars(lesson):
    none, some, most = (lesson.lab("objective").at(weight=w) for w in (0, 0.3, 10))
    assert some["margin"] / none["margin"] == approx(1.25, abs=0.03)
    assert 0 < none["stars"] - some["stars"] < 0.05
    assert none["stars"] - most["stars"] == approx(0.3, abs=0.05)


def test_the_audit_finds_a_gap_beyond_chance(lesson):
    y, sex, val = lesson.y, lesson.sex, lesson.val
    assert len(y) == 45_222 and np.mean(lesson.before[val] == y[val]) == approx(0.85, abs=0.005)
    assert [round(y[sex == k].mean(), 2) for k in (0, 1)] == [0.11, 0.31]
    assert rates(lesson, lesson.before, val, "selected", "TPR") == [[0.07, 0.26], [0.5, 0.63]]
    p, m = lesson.audit(lesson.before, val)[["TPR", "qualify"]].to_numpy().T
    margins = 2 * np.sqrt(p * (1 - p) / m)
    assert margins.round(2).tolist() == [0.06, 0.02] and m[0] == 324
    assert np.ptp(p) > margins.sum()


def test_dropping_the_column_leaves_its_proxies(lesson):
    assert rates(lesson, lesson.h_without >= 0.5, lesson.val, "selected") == [[0.07, 0.26]]
    assert lesson.guessed_right == approx(0.85, abs=0.005)
    assert {"Husband", "Wife"} < set(lesson.census["relationship"])
    without_family = lesson.probabilities(lesson.sex, ["sex", "relationship", "marital_status"])
    assert np.mean((without_family >= 0.5) == lesson.sex) > lesson.sex.mean() + 0.05


def test_the_scores_are_calibrated_for_each_sex(lesson):
    h, y, sex = (column[lesson.val] for column in (lesson.h, lesson.y, lesson.sex))
    for group in (0, 1):
        said, happened, people = fairness.calibration(h[sex == group], y[sex == group])
        assert np.all(np.abs(said - happened) < 2 * np.sqrt(said * (1 - said) / people))


def test_perfectly_calibrated_scores_would_leave_the_gap(lesson):
    h, sex = lesson.h[lesson.val], lesson.sex[lesson.val]
    women, men = (h[(sex == k) & (h >= 0.5)].sum() / h[sex == k].sum() for k in (0, 1))
    assert men - women > 0.13
    assert made_up((8, 18, 2, 72), (40, 10, 10, 40))[:, 1] == approx([0.31, 0.8], abs=0.005)


def test_two_thresholds_give_equal_opportunity_and_unequal_precision(lesson):
    rows = lesson.test_rows
    assert lesson.thresholds == approx([0.35, 0.5], abs=0.015)
    assert rates(lesson, lesson.before, rows, "TPR", "precision") == [[0.49, 0.61], [0.74, 0.73]]
    assert rates(lesson, lesson.after, rows, "TPR", "precision") == [[0.62, 0.6], [0.66, 0.73]]
    before, after = (np.mean(s[rows] == lesson.y[rows]) for s in (lesson.before, lesson.after))
    assert before == approx(after, abs=0.003)
    scores = np.array([0.9, 0.7, 0.4, 0.2])
    assert fairness.thresholds_for_tpr(scores, np.ones(4), np.zeros(4), 0.6) == [0.4]


def test_predictive_parity_conflicts_with_equalized_odds_but_not_with_equal_opportunity():
    assert made_up((3, 1, 4, 12), (9, 3, 2, 6)) == approx(
        np.array([[7 / 20, 3 / 4, 1 / 4, 3 / 7], [11 / 20, 3 / 4, 1 / 4, 9 / 11]])
    )
    assert made_up((3, 1, 1, 15), (9, 3, 3, 5))[:, 1:] == approx(
        np.array([[3 / 4, 1 / 16, 3 / 4], [3 / 4, 3 / 8, 3 / 4]])
    )


def test_demographic_parity_reverses_the_gap_in_true_positive_rates(lesson):
    women, men = lesson.lab("audit").at(threshold0=0.2, threshold1=0.68)["rates"]
    assert [women[0], men[0]] == approx([0.155, 0.155], abs=0.01)
    assert women[1] - men[1] > 0.3
    rows = lesson.test_rows
    assert rates(lesson, lesson.parity, rows, "TPR")[0][1] == 0.43
    before, after = (np.mean(s[rows] == lesson.y[rows]) for s in (lesson.before, lesson.parity))
    assert 0.015 < before - after < 0.02


def test_the_audit_by_race(lesson):
    assert lesson.by_race["TPR"][["Black", "White"]].round(2).tolist() == [0.49, 0.62]
    assert lesson.by_race.nsmallest(2, "TPR")["qualify"].tolist() == [9, 12]


TABLE = np.arange(12.0).reshape(4, 3)
TOWERS = towers.initialize(3, 3, (2, 2), np.random.default_rng(0))


@pytest.mark.parametrize(
    ("lab", "arguments", "said"),
    [
        (labs.audit, ([0.1, 0.2, 0.3, 4], [0, 1, 0, 1], [0, 0, 1, 1]), "probabilities"),
        (labs.audit, ([0.1, 0.2, 0.3, 0.4], [0, 0, 0, 1], [0, 0, 1, 1]), "both classes"),
        (labs.taste, (TOWERS, TABLE, range(4), ["a", "b"], 3), "needs a genre"),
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
