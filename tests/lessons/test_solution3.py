"""The claims that project 3 and its worked solution make, and its levels."""

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import HistGradientBoostingRegressor
from xgboost import XGBRegressor

from coursekit.projects.briefs import RIDERS
from coursekit.projects.conditions import judge
from coursekit.projects.scoring import answers, score


def scores(h):
    return [score(RIDERS, np.asarray(h, float), part) for part in ("feedback", "final")]


def by_period(lesson, name):
    return np.array(lesson.maes((lesson.results | lesson.with_weather)[name]))


def test_the_worst_days_are_holidays_and_naming_them_helps(lesson):
    assert set(lesson.worst["date"].astype(str)) == {
        *("2007-11-22", "2008-11-27", "2009-11-26", "2006-09-04", "2007-09-03"),
        *("2008-01-01", "2009-01-01", "2008-12-25", "2008-07-03", "2011-02-02"),
    }
    assert (by_period(lesson, "calendar") < by_period(lesson, "14 days before")).all()
    assert (by_period(lesson, "holidays") < by_period(lesson, "calendar")).all()
    starts = [lesson.past["date"].iloc[held[0]].year for _, held in lesson.forward]
    assert starts == [int(period[:4]) for period in lesson.PERIODS]


def test_perfect_weather_is_worth_little(lesson):
    without, knowing = (by_period(lesson, name).mean() for name in ("holidays", "true weather"))
    assert (without, without - knowing) == approx((880, 20), abs=10)


def test_the_count_model_errs_on_one_side_except_in_the_last_period(lesson):
    leaning = [abs(misses.mean()) for misses in lesson.results["holidays"]]
    assert min(leaning[:3]) > 2 * leaning[3]
    assert lesson.monthly.max() == approx(3000, abs=200) and lesson.monthly.idxmax().year == 2008


def test_shuffling_and_the_last_period_both_pick_the_wrong_model(lesson):
    count, change = (by_period(lesson, name) for name in ("holidays", "change"))
    assert list(change < count) == [True, True, True, False]
    assert round(lesson.at_random[0]) == 461 < 0.8 * lesson.at_random[1]
    assert 2.7 < lesson.rejected.score.value / lesson.at_random[0] < 3


def test_more_lags_help_and_come_from_the_past(lesson):
    gain = by_period(lesson, "change") - by_period(lesson, "more lags")
    assert abs(gain[0]) < 10 and (gain[1:] > 50).all()
    assert lesson.lags.loc[lesson.new["date"]].notna().all(axis=None)
    for days in (14, 42, 70):
        in_past = lesson.lags.loc[lesson.past["date"], days]
        assert list(in_past[days:]) == list(lesson.past["riders"][:-days])


def test_a_low_estimate_from_a_backtest_is_not_blamed_on_shuffling(lesson):
    h = lesson.count_model(lesson.past, lesson.new)
    ((is_met, remark),) = judge(RIDERS, h, by_period(lesson, "holidays").mean(), "final").conditions
    assert not is_met and "cannot see how you computed it" in remark
    assert "shuffl" not in remark.lower()


def test_the_station_grew_again(lesson):
    is_final = answers(RIDERS)["part"] == "final"
    behind = answers(RIDERS)["answer"] - lesson.count_model(lesson.past, lesson.new)
    assert behind[is_final].median() > 1000


def test_the_levels_on_the_shipped_split(lesson):
    lazy = scores(lesson.new[lesson.LAG])
    assert [round(s.value) for s in lazy] == [part.baseline for part in RIDERS.levels.values()]
    calendar = lesson.trees_on(lesson.calendar)(lesson.past, lesson.new)
    assert scores(calendar)[1].level == "better than the baseline"
    assert {s.level for s in scores(lesson.count_model(lesson.past, lesson.new))} == {"good"}
    assert lesson.feedback.score.level == lesson.final.score.level == "excellent"
    final = lesson.final.score
    assert final.low < lesson.estimate < final.value == approx(800, abs=25)
    assert final.value < lazy[1].value / 2


def test_differencing_is_excellent_only_with_the_backtests_estimate(lesson):
    h = lesson.change_model(lesson.past, lesson.new).to_numpy()
    estimates = by_period(lesson, "change").mean(), lesson.at_random[1]
    for part in RIDERS.levels:
        assert [judge(RIDERS, h, e, part).level for e in estimates] == ["excellent", "good"]


@pytest.mark.parametrize("kind", [HistGradientBoostingRegressor, XGBRegressor])
def test_default_trees_need_both_the_holidays_and_differencing(lesson, kind):
    past, new, lag = lesson.past, lesson.new, lesson.LAG

    def levels(columns, share_of_lag):
        model = kind().fit(columns(past), past["riders"] - share_of_lag * past[lag])
        return {s.level for s in scores(model.predict(columns(new)) + share_of_lag * new[lag])}

    assert levels(lesson.calendar_only, 1) == {"excellent"}
    assert "excellent" not in levels(lesson.with_holidays, 0)
    assert "excellent" not in levels(lambda days: lesson.calendar(days).iloc[:, 1:3], 1)
