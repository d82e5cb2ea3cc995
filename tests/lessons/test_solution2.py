"""The claims that project 2 and its worked solution make, and its levels."""

import numpy as np
from pytest import approx

from coursekit.projects.briefs import CONCRETE
from coursekit.projects.scoring import score


def scores(lesson, model, columns):
    h = model.fit(columns(lesson.past), lesson.y).predict(columns(lesson.new))
    return [score(CONCRETE, h, part) for part in ("feedback", "final")]


def test_the_split_flatters_the_trees_and_not_the_line(lesson):
    assert lesson.splits["trees"] == approx((5.0, 6.1, 6.8), abs=0.05)
    assert np.ptp(lesson.splits["linear"]) < 0.2
    assert round(lesson.first_try.score.value, 1) == 6.6
    assert "keep each mix together" in lesson.first_try.message
    _, final = scores(lesson, lesson.XGBRegressor(), lesson.as_given)
    assert lesson.hasty < final.low


def test_the_rows_shown_are_rounded_twins(lesson):
    is_shown = lesson.past["cement"].between(141.5, 144)
    shown = lesson.past[is_shown].groupby(lesson.mix[is_shown])
    assert list(shown.size()) == [2, 2, 2] and (shown["strength"].std() < 0.01).all()
    assert lesson.recipe[is_shown].nunique() == 6 and len(set(lesson.mix)) == 181


def test_the_logarithm_helps_the_line_and_the_ratios_the_trees(lesson):
    assert list(lesson.by_columns["linear"]) == approx([10.2, 7.1, 7.1], abs=0.05)
    as_given, log_age, with_ratios = lesson.by_columns["trees"]
    assert as_given == approx(log_age) and with_ratios == approx(6.3, abs=0.1)
    assert with_ratios - lesson.estimate == approx(log_age - with_ratios, abs=0.15)
    assert np.ptp([lesson.rmse(h) for h in lesson.guesses.values()]) < 0.3


def test_the_polynomial_looks_better_and_is_worse(lesson):
    assert lesson.curved_shuffled < 6.5 and lesson.rmse(lesson.curved) > 8
    assert np.abs(lesson.curved - lesson.y).max() > 50


def test_where_the_model_is_wrong(lesson):
    assert lesson.bands.std().is_monotonic_increasing
    assert round(lesson.residual.quantile(0.05)) == -9


def test_the_levels_on_the_shipped_split(lesson):
    lines = scores(lesson, lesson.LinearRegression(), lesson.as_given)
    assert [round(s.value, 1) for s in lines] == [
        part.baseline for part in CONCRETE.levels.values()
    ]
    assert {s.level for s in scores(lesson, lesson.LinearRegression(), lesson.log_age)} == {"good"}
    feedback, final = lesson.feedback.score, lesson.final.score
    assert feedback.level == final.level == "excellent"
    assert lesson.low < feedback.value < lesson.estimate < final.value < lesson.high
    assert "keep each mix together" in lesson.final.message and 6 < final.value < 7
    assert np.all(np.greater(CONCRETE.levels["final"], CONCRETE.levels["feedback"]))
