"""Tasks that add columns to the flights: from a second table, and from earlier days."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from coursekit import datasets
from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.from_table.flights import KNOWN, table_with, tables
from coursekit.exercises.tasks.running import run
from coursekit.models.types import Array
from coursekit.words import counted

INPUTS = [*KNOWN, "west", "la_yesterday", "wind"]
USUAL_MINUTES = 330
_JFK_LONGITUDE = -73.8


def minutes_to_los_angeles() -> pd.Series:
    """For each date of 2013, the mean air time of the flights from JFK to Los Angeles."""
    return tables()[0].query("dest == 'LAX'").groupby("date")["air_time"].mean()


@cache
def _west() -> pd.Series:
    return _JFK_LONGITUDE - datasets.load("airports").set_index("code")["lon"]


def _la_minutes(dates: pd.Series, days_before: int) -> pd.Series:
    return dates.map(minutes_to_los_angeles().shift(days_before))


@cache
def extended_tables() -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """`tables`, with every column of `INPUTS`."""
    flights = tables()[0]
    west, before = flights["dest"].map(_west()), _la_minutes(flights["date"], 1)
    full = flights.assign(west=west, la_yesterday=before, wind=west * (before - USUAL_MINUTES))
    return full, full[full["month"] < 11], full[full["month"] >= 11]


def _column(table: pd.DataFrame, name: str) -> Array:
    return results.array(table[name], f"a table whose `{name}` holds numbers", finite=False)


def _agree(own: Any, right: Any, within: float = 0.06) -> bool:
    return bool(np.allclose(own, right, rtol=0, atol=within, equal_nan=True))


def _require_every_flight(own: pd.DataFrame, name: str) -> None:
    count = len(tables()[0])
    if len(own) < count:
        raise NotYet(
            f"`{name}` has {len(own):,} rows, and `flights` has {count:,}. Start from all the "
            'flights, and join with `how="left"`, which keeps a row that has no match.'
        )
    if len(own) > count:
        raise NotYet(
            f"`{name}` has {len(own):,} rows, and `flights` has {count:,}. Start from the cleaned "
            "flights, and join on a key that occurs only once in the second table."
        )


def _require_west(own: pd.DataFrame) -> None:
    west, right = _column(own, "west"), own["dest"].map(_west()).to_numpy(float)
    if _agree(-west, right):
        raise NotYet("The sign of `west` is reversed. Los Angeles should have about +44.6.")
    if _agree(west[~np.isnan(right)], right[~np.isnan(right)]) and not _agree(west, right):
        raise NotYet("Where `airports` has no match, leave `west` as a gap for the pipeline.")
    if not _agree(west, right):
        raise NotYet("`west` should be −73.8 minus the `lon` of the flight's destination.")


def assess_join(result: Any) -> str:
    own = table_with(result, "located", (*KNOWN, "date", "air_time", "west"))
    _require_every_flight(own, "located")
    _require_west(own)
    return f"Every flight is still there, and {own['west'].isna().sum():,} have no match."


def _daily() -> pd.Series:
    days = pd.date_range("2020-03-01", periods=60).delete([20, 21, 40])
    return pd.Series(np.random.default_rng(0).uniform(100, 200, len(days)), index=days)


def _require_recent_mean(function: Any, horizon: int, window: int) -> None:
    daily = _daily()
    answer = run(function, daily, horizon, window)
    dated = isinstance(answer, pd.Series) and isinstance(answer.index, pd.DatetimeIndex)
    if not dated or not answer.index.is_unique:
        raise NotYet("Return a Series whose index holds the dates, each one once.")
    own = results.array(answer.reindex(daily.index), "a mean for each date", finite=False)
    earlier = daily.asfreq("D").shift(horizon)
    whole = earlier.rolling(window).mean()[daily.index].to_numpy()
    partial = earlier.rolling(window, min_periods=1).mean()[daily.index].to_numpy()
    is_right = np.isclose(own, partial) | (np.isnan(own) & np.isnan(whole))
    if is_right.all():
        return
    early = slice(horizon + window, 20)  # full windows, before the first missing day
    if np.allclose(own[early], daily.rolling(window).mean().iloc[early]):
        raise NotYet(
            "Each mean includes the day's own value, which is what we want to forecast. That is "
            "leakage. Shift by `horizon` as well."
        )
    if _agree(own[early], whole[early]) and _agree(
        own[horizon + window :], daily.shift(horizon).rolling(window).mean()[horizon + window :]
    ):
        raise NotYet(
            "This is right until a date is missing. `shift` and `rolling` count rows, so first "
            "give every day a row."
        )
    wrong = int(np.argmin(is_right))
    date, right = daily.index[wrong], partial[wrong]
    last = date - pd.Timedelta(days=horizon)
    expected = "a gap, since there is no value" if np.isnan(right) else f"{right:.1f}"
    raise NotYet(
        f"With horizon {horizon} and window {window}, the answer for {date:%Y-%m-%d} uses "
        f"{counted(window, 'day')}, ending on {last:%Y-%m-%d}. It should be {expected}, and you "
        f"have {own[wrong]:.1f}."
    )


def assess_recent_mean(function: Any) -> str:
    for horizon, window in ((1, 3), (1, 1), (7, 4)):
        _require_recent_mean(function, horizon, window)
    return "Each mean uses only days that were known in time, also where dates are missing."


def assess_wind(result: Any) -> str:
    own = table_with(result, "extended", (*INPUTS, "date", "air_time"))
    _require_every_flight(own, "extended")
    _require_west(own)
    if not pd.api.types.is_datetime64_any_dtype(own["date"]):
        raise NotYet("`date` should still hold real dates.")
    before = _column(own, "la_yesterday")
    if _agree(before, _la_minutes(own["date"], 0)):
        raise NotYet(
            "`la_yesterday` holds the same day's mean, which nobody knows at takeoff. That is "
            "leakage. Shift the series by one day before you join it."
        )
    if not _agree(before, _la_minutes(own["date"], 1)):
        raise NotYet(
            "`la_yesterday` should be the value of `to_la` one day before the flight's date, and "
            "a gap on January 1. Shift the daily series, and not the table of flights."
        )
    if not _agree(_column(own, "wind"), _column(own, "west") * (before - USUAL_MINUTES), 0.51):
        raise NotYet(f"`wind` should be `west` × (`la_yesterday` − {USUAL_MINUTES}).")
    return "Each flight now has its direction, and what was known about the wind at takeoff."
