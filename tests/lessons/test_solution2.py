"""The claims that project 2 and its worked solution make, and its levels."""

import numpy as np
import pytest
from pytest import approx
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict

from coursekit.projects.briefs import CONCRETE
from coursekit.projects.conditions import judge
from coursekit.projects.scoring import score


def scores(lesson, model, columns):
    h = model.fit(columns(lesson.past), lesson.y).predict(columns(lesson.new))
    return [score(CONCRETE, h, part) for part in ("feedback", "final")]


def test_shuffled_folds_understate_the_error_of_the_trees_only(lesson):
    assert lesson.splits["trees"] == approx((5.0, 6.1, 6.8), abs=0.05)
    assert np.ptp(lesson.splits["linear"]) < 0.2
    assert round(lesson.first_try.score.value, 1) == 6.6
    assert (
        "too low by 1.6. That can be chance, or a fault in the validation"
        in lesson.first_try.message
    )
    _, final = scores(lesson, lesson.XGBRegressor(), lesson.as_given)
    assert lesson.hasty < final.low


def test_the_rows_shown_are_rounded_copies(lesson):
    is_shown = lesson.past["cement"].between(141.5, 144)
    shown = lesson.past[is_shown].groupby(lesson.mix[is_shown])
    assert list(shown.size()) == [2, 2, 2] and (shown["strength"].std() < 0.01).all()
    assert lesson.recipe[is_shown].nunique() == 6 and len(set(lesson.mix)) == 181


def test_the_logarithm_helps_the_line_and_the_ratios_the_trees(lesson):
    assert list(lesson.by_columns["linear"]) == approx([10.2, 7.1, 7.1], abs=0.05)
    as_given, log_age, with_ratios = lesson.by_columns["trees"]
    assert as_given == approx(log_age) and with_ratios == approx(6.3, abs=0.1)
    tuned = [lesson.rmse(h) for h in lesson.by_depth.values()]
    assert np.ptp(tuned) < 0.3 and max(tuned) < with_ratios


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
    assert 6 < final.value < 7
    assert np.all(np.greater(CONCRETE.levels["final"], CONCRETE.levels["feedback"]))


@pytest.mark.slow
@pytest.mark.parametrize(("depth", "seed"), [(3, 1), (4, 2)])
def test_the_top_level_needs_the_features_and_folds_by_mix(lesson, depth, seed):
    def estimated(model, X, folds, groups=None):
        return lesson.rmse(cross_val_predict(model, X, lesson.y, cv=folds, groups=groups))

    X, X_new = map(lesson.with_ratios, (lesson.past, lesson.new))
    by_mix, shuffled = (kind(5, shuffle=True, random_state=seed) for kind in (GroupKFold, KFold))
    tuned = lesson.boosted(depth).set_params(random_state=seed)
    assert scores(lesson, tuned, lesson.as_given)[0].level == "good"
    h = tuned.fit(X, lesson.y).predict(X_new)
    estimates = estimated(tuned, X, by_mix, lesson.mix), estimated(tuned, X, shuffled)
    levels = [judge(CONCRETE, h, estimate, "final", lesson.folds).level for estimate in estimates]
    assert levels == ["excellent", "good"]
    for default in (lesson.XGBRegressor(), RandomForestRegressor(30, random_state=seed)):
        assert "excellent" not in {s.level for s in scores(lesson, default, lesson.as_given)}
