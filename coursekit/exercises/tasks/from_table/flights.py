"""The lesson's tables, as the checker sees them, and the tasks that clean, split and look."""

from collections import Counter
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit import datasets
from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.words import listed

KNOWN = ["carrier", "dest", "month", "day", "hour", "distance", "dep_delay"]
_UNRECORDED = 9999


@cache
def tables() -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The cleaned flights in the file's order: all of them, those before November, and the rest."""
    log = datasets.load("departures").drop_duplicates().dropna(subset="air_time")
    date = pd.to_datetime(log["date"], format="%d.%m.%Y")
    flights = log.assign(
        date=date,
        month=date.dt.month,
        day=date.dt.day,
        dest=log["dest"].str.strip().str.upper(),
        distance=log["distance"].str.replace(",", "").astype(int),
        dep_delay=log["dep_delay"].replace(_UNRECORDED, np.nan),
    )
    return flights, flights[flights["month"] < 11], flights[flights["month"] >= 11]


def table_with(result: Any, name: str, columns: tuple[str, ...]) -> pd.DataFrame:
    if not isinstance(result, pd.DataFrame):
        raise NotYet(f"`{name}` should be a DataFrame, and it is a {type(result).__name__}.")
    if lost := [f"`{column}`" for column in columns if column not in result.columns]:
        raise NotYet(f"`{name}` has no column called {listed(lost)}.")
    if not result.columns.is_unique:
        raise NotYet(f"`{name}` has two columns with the same name. Keep one of them.")
    return result


def _table(result: Any, name: str) -> pd.DataFrame:
    return table_with(result, name, (*KNOWN, "air_time", "date"))


def _require_rows(own: pd.DataFrame, flights: pd.DataFrame) -> None:
    if len(own) > len(flights) and (copies := own.duplicated().sum()):
        raise NotYet(f"{copies:,} rows are exact copies of other rows. Keep each flight once.")
    if gaps := own["air_time"].isna().sum():
        raise NotYet(f"{gaps:,} flights have no `air_time`. Remove the rows that have no target.")
    if len(own) > len(flights):
        raise NotYet(
            f"You have {len(own):,} rows, and only {len(flights):,} different flights have an "
            "`air_time`. Remove duplicates, and remove rows with no target: do not fill them."
        )
    if len(own) < len(flights):
        raise NotYet(
            f"{len(flights):,} different flights have an `air_time`, and you have {len(own):,}. "
            "Keep a row whose fault is in a feature: repair the value, or make it a gap."
        )


def _require_values(own: pd.DataFrame, flights: pd.DataFrame) -> None:
    for column in ("distance", "dep_delay", "air_time", "hour"):
        if not pd.api.types.is_numeric_dtype(own[column]):
            raise NotYet(f"`{column}` holds text. Look at its values: why are they not numbers?")
    if gaps := own["distance"].isna().sum():
        raise NotYet(
            f"{gaps:,} distances have become gaps, and the file has them all. Remove the comma "
            'from "2,475" before you convert it.'
        )
    if odd := sorted(map(repr, set(own["dest"]) - set(flights["dest"]))):
        raise NotYet(f"`dest` holds {listed(odd, most=3)}. A code is three capital letters.")
    if (own["dep_delay"] == _UNRECORDED).any():
        raise NotYet("Look at the largest `dep_delay`. Is that a real delay, or a code?")
    if not own["dep_delay"].isna().any():
        raise NotYet(
            f"`dep_delay` has no gaps. Turn each {_UNRECORDED} into `np.nan`, and do not fill it: "
            "the pipeline will do that, from the training rows alone."
        )


def _require_dates(own: pd.DataFrame) -> None:
    if not pd.api.types.is_datetime64_any_dtype(own["date"]):
        raise NotYet("`date` holds text or numbers. `pd.to_datetime` makes real dates.")
    if own["date"].isna().any():
        raise NotYet('Some dates have become gaps. The file has them all, as "%d.%m.%Y".')
    dates = _table(own, "flights")["date"].dt
    if not (dates.month.eq(own["month"]) & dates.day.eq(own["day"])).all():
        raise NotYet("`month` and `day` should be `.dt.month` and `.dt.day` of the row's `date`.")


def _contents(table: pd.DataFrame, column: str) -> Counter[Any]:
    return Counter(table[column].dropna().tolist())


def assess_table(result: Any) -> str:
    columns = ("date", "hour", "carrier", "dest", "distance", "dep_delay", "air_time")
    own, flights = table_with(result, "flights", columns), tables()[0]
    if "origin" in own:
        raise NotYet("This has `origin`, so it is from another file. Start from `departures`.")
    _require_rows(own, flights)
    _require_values(own, flights)
    _require_dates(own)
    for column in columns:
        if _contents(own, column) != _contents(flights, column):
            advice = " In the file, the day comes before the month." if column == "date" else ""
            raise NotYet(f"Some values of `{column}` differ from what the file says.{advice}")
    return f"{len(own):,} flights to {own['dest'].nunique()} airports. All six faults are repaired."


def assess_split(result: Any) -> str:
    names = ("past", "future")
    past, future = map(_table, results.parts(result, *names), names)
    flights, right_past, _ = tables()
    if past.empty or future.empty:
        raise NotYet('One of the two has no rows. A date is written year first: "2013-11-01".')
    if past["month"].min() > future["month"].max():
        raise NotYet("The two are swapped: `past` has the later months.")
    if len(set(past["month"]) & set(future["month"])) > 2:
        raise NotYet(
            "The same months occur in both parts, so the model would train on the days that it "
            "is tested on. Compare `date` with a day: do not shuffle, or cut by position."
        )
    if len(past) + len(future) != len(flights):
        raise NotYet(
            f"The parts have {len(past) + len(future):,} rows, and the table has {len(flights):,}. "
            "Each day belongs to just one of them: `<` goes with `>=`."
        )
    if len(past) != len(right_past) or past["month"].max() > 10:
        raise NotYet("`past` should end with October 31, and `future` begin with November 1.")
    return f"{len(past):,} flights to learn from, and {len(future):,} for the test."


def assess_plot(result: Any) -> str:
    ax = result.axes[0] if isinstance(result, Figure) and result.axes else result
    if not isinstance(ax, Axes):
        raise NotYet("Hand in the `ax` that you got from `fig, ax = plt.subplots()`.")
    if any(line.get_linestyle() != "None" and np.size(line.get_xdata()) > 100 for line in ax.lines):
        raise NotYet("`plot` joins the flights up with a line. `scatter` draws a dot for each.")
    layers = [c.get_offsets() for c in ax.collections]
    layers += [line.get_xydata() for line in ax.lines if line.get_linestyle() == "None"]
    points = {tuple(point) for layer in layers for point in np.asarray(layer).tolist()}
    if len(points) < 100:
        raise NotYet("There are few dots or none on these axes. Draw them with `ax.scatter(x, y)`.")
    everything, past = (set(zip(t["distance"], t["air_time"], strict=True)) for t in tables()[:2])
    if {point[::-1] for point in points} <= everything:
        raise NotYet("The axes are swapped. What you know goes across, and what you predict up.")
    if not points <= everything:
        raise NotYet("These dots are not the `distance` and `air_time` of flights from JFK.")
    if not points <= past:
        raise NotYet("Some of these flights are in the test set. Draw `past` only.")
    if "mile" not in ax.get_xlabel().lower() or "min" not in ax.get_ylabel().lower():
        raise NotYet("Label both axes, with their units: miles across, and minutes up.")
    return "Nearly a straight line, made of vertical stripes. What is one stripe?"


def assess_speeds(result: Any) -> str:
    speeds, past = results.array(result, "a mean speed for each month").squeeze(), tables()[1]
    if speeds.shape == (12,):
        raise NotYet("That is twelve months, and the last two are the test set. Use `past`.")
    speeds = results.numbers(result, 10, "months in `past`")
    if isinstance(result, pd.Series):
        speeds = result.sort_index().to_numpy(float)
    right = (60 * past["distance"] / past["air_time"]).groupby(past["month"]).mean()
    if np.allclose(60 * speeds, right, rtol=0.02):
        raise NotYet("These are miles per minute. An hour has 60 of those.")
    if not np.allclose(speeds, right, atol=0.51):
        advice = (
            "Work out each flight's own speed first, and then take each month's mean."
            if np.allclose(speeds, right, rtol=0.2)
            else "Speed is miles divided by hours, and the hours are `air_time` divided by 60."
        )
        raise NotYet(
            f"January should come to {right[1]:.0f} miles per hour, and you have {speeds[0]:.4g}. "
            f"{advice}"
        )
    return f"From {right[1]:.0f} miles per hour in January to {right[9]:.0f} in September."
