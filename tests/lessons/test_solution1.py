"""The claims that project 1 and its worked solution make, and its levels."""

import numpy as np
import pandas as pd
from pytest import approx

from coursekit.projects.briefs import LOANS
from coursekit.projects.scoring import score


def scores(refused):
    return [score(LOANS, np.asarray(refused, float), part) for part in ("feedback", "final")]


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
    assert at_sixth - lesson.costs.min() < 0.02 and len(lesson.thresholds) == 71
    assert at_half - at_sixth > 10 * (at_sixth - lesson.estimate) > 0


def test_the_levels_on_the_shipped_split(lesson):
    for lazy, levels in zip(scores(np.ones(1500)), LOANS.levels.values(), strict=True):
        assert round(lazy.value, 2) == levels.baseline
    plain = lesson.pipeline(lesson.LogisticRegression(max_iter=1000))
    plain.fit(lesson.cleaned(lesson.past), lesson.bad)
    risk = plain.predict_proba(lesson.cleaned(lesson.new))[:, 1]
    assert {s.level for s in scores(risk > 0.5)} == {"no better than the baseline"}
    assert {s.level for s in scores(risk > 1 / 6)} == {"good"}
    for verdict, levels in zip((lesson.feedback, lesson.final), LOANS.levels.values(), strict=True):
        assert verdict.score.level == "excellent" and "held up" in verdict.message
        assert levels.good - levels.excellent < verdict.score.high - verdict.score.low
    assert lesson.feedback.score.value - lesson.estimate == approx(0.05, abs=0.01)
    assert round(lesson.final.score.value, 2) == 0.45


def test_the_trees_overfit_and_the_columns_help_a_little(lesson):
    seen, unseen = (lesson.cost(h > 1 / 6, lesson.bad) for h in (lesson.on_seen, lesson.on_unseen))
    assert seen == approx(0.14, abs=0.01) and unseen > 0.5
    assert (np.diff(list(lesson.tried.values()), axis=0) < 0).all()


def test_tuning_on_the_feedback_flatters_and_harms(lesson):
    (fixed_few, fixed_others), (tuned_few, tuned_others) = lesson.means
    assert tuned_few < fixed_few - 0.02 and tuned_others > fixed_others + 0.005


def test_hiding_age_does_not_close_the_gap(lesson):
    told, blind = (table["good_refused"] for table in (lesson.by_age, lesson.blind_by_age))
    assert list(told.iloc[[0, -1]].round(2)) == [0.57, 0.29]
    assert blind.iloc[0] - blind.iloc[-1] >= told.iloc[0] - told.iloc[-1]
    assert list(lesson.by_age["risk"]) == approx(list(lesson.by_age["bad"]), abs=0.025)
    assert lesson.estimate <= lesson.tried["with_ratios"][1]
    proxies = lesson.cleaned(lesson.past).assign(home=lesson.past["home"] != "parents")
    means = proxies.groupby(proxies["age"] <= 25)[["years_in_job", "assets", "home"]].mean()
    assert (means.loc[True] < means.loc[False]).all()
    status = lesson.by_status
    assert list(status.loc[["single", "married"], "good_refused"].round(2)) == [0.53, 0.36]
    assert status.loc["divorced", "good"] == 13


def test_what_the_lender_is_told(lesson):
    refused = pd.Series(lesson.blind_risk > 1 / 6)
    assert (refused.mean(), refused[~lesson.bad].mean()) == approx((0.53, 0.4), abs=0.02)
