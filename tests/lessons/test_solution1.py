"""The claims that project 1 and its worked solution make, and its levels."""

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_predict

from coursekit.projects.briefs import LOANS
from coursekit.projects.conditions import judge
from coursekit.projects.scoring import score


def scores(refused):
    return [score(LOANS, np.asarray(refused, float), part) for part in ("feedback", "final")]


def levels(refused, estimate):
    return {judge(LOANS, refused.astype(float), estimate, part).level for part in LOANS.levels}


def as_given(table):
    return table.drop(columns=["application", "outcome"], errors="ignore")


def test_the_lazy_policies_and_the_gaps(lesson):
    assert round(lesson.cost(lesson.everybody, lesson.bad), 2) == 0.72
    assert lesson.cost(~lesson.everybody, lesson.bad) == approx(2 * 0.72, abs=0.03)
    assert lesson.bad[lesson.no_income].mean() > 2 * lesson.bad[~lesson.no_income].mean()
    assert lesson.new["income"].isna().any()
    assert lesson.past["application"].max() < lesson.new["application"].min()


def test_the_threshold_is_worth_more_than_everything_else(lesson):
    at_half, at_sixth = (lesson.cost(lesson.first > t, lesson.bad) for t in (0.5, 1 / 6))
    assert (round(at_half, 2), round(at_sixth, 2)) == (0.75, 0.46)
    assert np.mean((lesson.first > 0.5) == lesson.bad) == approx(0.8, abs=0.01)
    assert at_sixth - lesson.costs.min() < 0.02
    assert at_half - at_sixth > 10 * (at_sixth - lesson.estimate) > 0


def test_the_levels_on_the_shipped_split(lesson):
    for lazy, part in zip(scores(np.ones(1500)), LOANS.levels.values(), strict=True):
        assert round(lazy.value, 2) == part.baseline
    assert not levels(lesson.new_risk > 0.5, 0.75) & {"good", "excellent"}
    for verdict in (lesson.feedback, lesson.final):
        assert verdict.score.level == "excellent"
        assert verdict.score.low < lesson.estimate < verdict.score.high
    assert lesson.feedback.score.value - lesson.estimate == approx(0.05, abs=0.01)


@pytest.mark.parametrize(
    ("route", "seed"), [("codes left in", 1), ("cleaned", 2), ("ratios", 3), ("small trees", 4)]
)
def test_the_top_level_needs_both_rules_and_an_honest_estimate(lesson, route, seed):
    past, new, bad = lesson.past, lesson.new, lesson.bad
    columns = {"codes left in": as_given, "ratios": lesson.with_ratios}.get(route, lesson.cleaned)
    trees = HistGradientBoostingClassifier(
        max_depth=3, max_iter=60, max_features=0.5, random_state=seed
    )
    model = lesson.pipeline(trees if route == "small trees" else LogisticRegression(max_iter=1000))
    folds = KFold(3, shuffle=True, random_state=seed)
    held_out = cross_val_predict(model, columns(past), bad, cv=folds, method="predict_proba")[:, 1]
    risk = model.fit(columns(past), bad).predict_proba(columns(new))[:, 1]

    assert levels(risk > 1 / 6, lesson.cost(held_out > 1 / 6, bad)) == {"good"}
    for t in (0.1, 1 / 6, 0.25, 0.35, 0.5):
        one_threshold = (risk > t) | lesson.refuse(new, np.zeros(len(new)), t)
        assert "excellent" not in levels(one_threshold, lesson.cost(held_out > t, bad))

    young = next(
        t
        for t in np.arange(0.2, 0.5, 0.01)
        if lesson.approval_ratio(new, lesson.refuse(new, risk, t)) >= 0.8
    )
    refused, in_past = lesson.refuse(new, risk, young), lesson.refuse(past, held_out, young)
    estimate = lesson.cost(in_past, bad)
    assert levels(refused, estimate) == {"excellent"}
    assert levels(risk > np.where(new["age"] <= 25, young, 1 / 6), estimate) == {"good"}
    for wrong in (None, 0.01, 0.3, 0.72):
        assert levels(refused, wrong) == {"good"}


def test_the_trees_overfit_and_the_columns_help_a_little(lesson):
    seen, unseen = (lesson.cost(h > 1 / 6, lesson.bad) for h in (lesson.on_seen, lesson.on_unseen))
    assert seen == approx(0.14, abs=0.01) and unseen > 0.5
    assert (np.diff([log_loss for log_loss, _ in lesson.tried.values()]) < 0).all()


def test_hiding_age_does_not_close_the_gap(lesson):
    for audit in (lesson.by_age, lesson.blind_by_age):
        young, older = audit.loc["25 or under"], audit.loc["over 25"]
        assert young["approval_rate"] / older["approval_rate"] == approx(0.6, abs=0.06)
        assert young["bad"] > older["bad"] and young["false_positive_rate"] > 0.5
    blind = lesson.cost(lesson.blind_risk > 1 / 6, lesson.bad)
    assert blind == approx(lesson.tried["with_ratios"][1], abs=0.015)
    proxies = lesson.cleaned(lesson.past).assign(home=lesson.past["home"] != "parents")
    means = proxies.groupby(proxies["age"] <= 25)[["years_in_job", "assets", "home"]].mean()
    assert (means.loc[True] < means.loc[False]).all()


def test_the_rules_hardly_change_the_cost(lesson):
    is_enough = (lesson.options[["ratio in past", "ratio in new"]] >= 0.8).all(axis=1)
    assert is_enough.idxmax() == 0.26 and np.ptp(lesson.options["cost"]) < 0.015


def test_what_the_lender_is_told(lesson):
    refused = lesson.refuse(lesson.past, lesson.blind_risk, 0.26)
    assert (refused.mean(), refused[~lesson.bad].mean()) == approx((0.5, 0.38), abs=0.02)
    assert (lesson.estimate, lesson.final.score.value) == approx((0.45, 0.45), abs=0.015)
    young, older = lesson.audit(refused)["false_positive_rate"]
    assert (
        young > older and "refused 48% of the 87 aged 25 or under, and 37%" in lesson.final.message
    )
