"""The claims that project 3 and its worked solution make, and its levels."""

import numpy as np
from pytest import approx

from coursekit.projects.briefs import RIDERS
from coursekit.projects.scoring import answers, score


def scores(h):
    return [score(RIDERS, np.asarray(h, float), part) for part in ("feedback", "final")]


def by_period(lesson, name):
    return np.array(lesson.maes((lesson.results | lesson.cheating)[name]))


def test_the_worst_days_are_holidays_and_naming_them_helps(lesson):
    assert set(lesson.worst["date"].astype(str)) == {
        *("2007-11-22", "2008-11-27", "2009-11-26", "2006-09-04", "2007-09-03"),
        *("2008-01-01", "2009-01-01", "2008-12-25", "2008-07-03", "2011-02-02"),
    }
    assert (by_period(lesson, "holidays") < by_period(lesson, "calendar")).all()
    starts = [lesson.past["date"].iloc[held[0]].year for _, held in lesson.forward]
    assert starts == [int(period[:4]) for period in lesson.PERIODS]


def test_perfect_weather_is_worth_little(lesson):
    without, knowing = (by_period(lesson, name).mean() for name in ("holidays", "true weather"))
    assert (without, without - knowing) == approx((880, 20), abs=10)


def test_the_level_model_misses_on_one_side_except_in_the_last_period(lesson):
    leaning = [abs(misses.mean()) for misses in lesson.results["holidays"]]
    assert min(leaning[:3]) > 2 * leaning[3]
    assert lesson.monthly.max() == approx(3000, abs=200) and lesson.monthly.idxmax().year == 2008


def test_shuffling_and_the_last_period_both_pick_the_wrong_model(lesson):
    level, change, both = (by_period(lesson, name) for name in ("holidays", "change", "both"))
    assert list(change < level) == [True, True, True, False]
    assert round(lesson.at_random[0]) == 461 < 0.8 * lesson.at_random[1]
    assert 0.95 * change.mean() < both.mean() < change.mean() < level.mean()
    assert (both < np.maximum(level, change)).all()
    assert 2.7 < lesson.regret.score.value / lesson.at_random[0] < 3
    assert "too hopeful" in lesson.regret.message


def test_the_station_grew_again(lesson):
    is_final = answers(RIDERS)["part"] == "final"
    behind = answers(RIDERS)["answer"] - lesson.level(lesson.past, lesson.new)
    assert behind[is_final].median() > 1000


def test_the_levels_on_the_shipped_split(lesson):
    lazy = scores(lesson.new[lesson.LAG])
    assert [round(s.value) for s in lazy] == [part.baseline for part in RIDERS.levels.values()]
    calendar = lesson.trees_on(lesson.calendar)(lesson.past, lesson.new)
    assert {s.level for s in scores(calendar)} == {"better than the baseline"}
    assert {s.level for s in scores(lesson.level(lesson.past, lesson.new))} == {"good"}
    assert {s.level for s in scores(lesson.change(lesson.past, lesson.new))} == {"excellent"}
    assert lesson.feedback.score.level == lesson.final.score.level == "excellent"
    assert lesson.estimate < lesson.final.score.value == approx(900, abs=25)
    assert lesson.final.score.value == approx(lazy[1].value / 2, rel=0.05)
