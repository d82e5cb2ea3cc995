"""A series' model is as good on the rows that really come next as it promised to be."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.metrics import root_mean_squared_error as rmse

from coursekit import diagnose
from tools.support.diagnoses import prepared


@pytest.fixture(params=range(2))
def rng(request):
    return np.random.default_rng(request.param)


def series(rng, m, freq="D"):
    dates = pd.date_range("2020-01-01", periods=m, freq=freq)
    return pd.DataFrame({"date": dates, "x": rng.uniform(0, 32, m), "y": rng.normal(0, 5, m)})


def forecast(table, ahead, **options):
    """The diagnosis of all but the last rows, and its error on those."""
    result = diagnose(table[:-ahead], "y", **options)
    return result, rmse(table.y[-ahead:], result.predict(table[-ahead:]))


def date_parts(result):
    features = result.model.contents.encoder.features
    return {part.split()[0] for name, part in features if name == "date"}


@pytest.mark.parametrize("effect", ["x", "(x - 16) ** 2 / 3", "40 * (x % 8 < 4)"])
def test_a_trend_goes_on_beside_a_line_a_curve_or_steps(effect, rng):
    table = series(rng, 800).eval(f"y = y + index / 2 + {effect}")
    result, error = forecast(table, 60)
    said = result.to_dict()["model"]
    assert said["kind"] == ("trees" if "%" in effect else "polynomial")
    assert error < (11 if "%" in effect else 6) and 0.5 < error / said["rmse"] < 1.3
    assert "%" in effect or result.verdict == "good fit"
    scope = {}
    exec(result.pipeline_code, scope)
    theirs = scope["pipeline"].fit(table[:-60], table.y[:-60]).predict(table[-60:])
    assert rmse(theirs, result.predict(table[-60:])) < (8 if "%" in effect else 0.5)


def test_a_row_with_no_date_is_marked_although_training_had_such_rows(rng, capsys):
    table = series(rng, 200).eval("y = y + index")
    table.loc[::20, "date"] = None
    diagnose(table, "y").predict(table[:2])
    assert "row 0: 'date' has no value" in capsys.readouterr().err


def test_under_a_year_shows_no_season(rng):
    table = series(rng, 365).eval("y = y + 1.3 * x + 10 * sin(index / 35)")
    result, error = forecast(table, 60)
    assert date_parts(result).isdisjoint({"year_sin", "month"})
    assert error <= 1.01 * forecast(table, 60, ignore="date")[1]


def test_the_model_has_seen_a_level_that_rose_late(rng):
    table = series(rng, 1600).eval("y = y + 2 * x + 30 * (index > 950)")
    assert forecast(table, 150)[1] < 8


def test_months_beat_repeating_last_year(rng):
    table = series(rng, 120, "MS").drop(columns="x")
    table["y"] += 0.8 * table.index + np.tile(rng.normal(0, 20, 12), 10)
    result, error = forecast(table, 12)
    assert "month" in date_parts(result) and error < rmse(table.y[-12:], table.y[-24:-12])


def test_weekdays_and_hours_are_kept_where_they_matter(rng):
    table = series(rng, 1500, "h")
    week, day = rng.normal(0, 15, 7), rng.normal(0, 15, 24)
    table["y"] += week[table.date.dt.day_of_week] + day[table.date.dt.hour]
    result, error = forecast(table, 100)
    assert {"weekday", "hour"} <= date_parts(result) and error < 6


def test_the_naive_forecasts_are_those_worked_by_hand(rng):
    """Two shops over 100 days: the test folds are days 80 to 89, and 90 to 99."""
    table = pd.concat([series(rng, 100).assign(shop=name) for name in "ab"])
    table["y"] += table.index + 50 * (table.shop == "a")
    result, y = diagnose(table, "y"), table.y.to_numpy().reshape(2, 100)
    variance = np.mean([y[:, k : k + 10].var(ddof=1) for k in (40, 50, 60, 70)])
    week_before = [start - 7 + k % 7 for start in (80, 90) for k in range(10)]
    for name, days in {"the last value": [79] * 10 + [89] * 10, "a week": week_before}.items():
        (scores,) = (s for n, s in result.to_dict()["naive"].items() if name in n)
        assert scores["test"] == approx(1 - np.mean((y[:, days] - y[:, 80:]) ** 2) / variance)


def test_a_model_that_loses_to_a_naive_forecast_is_no_good_fit(rng):
    table = series(rng, 210)
    table["y"] = table.y / 50 + table.x / 30 + np.tile(rng.normal(0, 30, 7), 30)
    table = table.assign(date=table.date.astype(str), y=table.y + 9 * (table.index > 120))
    result = diagnose(table.drop(columns="x"), "y")
    assert result.finding.verdict != "good fit"
    assert "loses to the same time a week earlier" in " ".join(repr(result).split())


@pytest.mark.parametrize("first_day", range(5, 12))
def test_a_weekend_with_one_class_leaves_the_split_forward_and_mixed(first_day, rng):
    times = pd.date_range(f"2024-02-{first_day:02} 06:00", periods=700, freq="15min")
    busy = (times.day_of_week < 5) & (times.hour >= 8) & (times.hour < 18)
    examples, _ = prepared(pd.DataFrame({"time": times, "x": rng.random(700) + busy, "y": busy}))
    assert examples.plan.by == "time"
    assert all(
        0.05 < examples.y[rows].mean() < 0.95 for rows in (examples.held, examples.split.test)
    )
