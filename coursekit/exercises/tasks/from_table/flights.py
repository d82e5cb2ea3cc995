"""The lesson's own table, as the checker sees it, and the tasks that need only pandas."""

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


@cache
def tables() -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """JFK's flights in the file's order: all of them, those before November, and the rest."""
    flights = datasets.load("flights").query("origin == 'JFK'")
    flights = flights.assign(date=pd.to_datetime(flights[["month", "day"]].assign(year=2013)))
    return flights, flights[flights["month"] < 11], flights[flights["month"] >= 11]


def _table(result: Any, name: str) -> pd.DataFrame:
    if not isinstance(result, pd.DataFrame):
        raise NotYet(f"`{name}` should be a DataFrame, and it is a {type(result).__name__}.")
    if lost := [f"`{c}`" for c in (*KNOWN, "air_time", "date") if c not in result.columns]:
        raise NotYet(f"`{name}` has no column called {listed(lost)}.")
    return result


def assess_table(result: Any) -> str:
    own, (flights, _, _) = _table(result, "flights"), tables()
    if "origin" in own and (others := set(own["origin"]) - {"JFK"}):
        raise NotYet(
            f"There are still flights from {listed(sorted(map(str, others)))}. Picking rows makes "
            "a new table and leaves the old one alone, so store it: `flights = flights[...]`."
        )
    if len(own) != len(flights):
        raise NotYet(f"The file has {len(flights):,} flights from JFK, and you have {len(own):,}.")
    if not pd.api.types.is_datetime64_any_dtype(own["date"]):
        raise NotYet("`date` holds text or numbers. `pd.to_datetime` makes real dates.")
    dates = own["date"].dt
    if not ((dates.year == 2013) & (dates.month == own["month"]) & (dates.day == own["day"])).all():
        raise NotYet("Some dates are not the row's own `month` and `day` in 2013.")
    return f"{len(own):,} flights to {own['dest'].nunique()} airports, each with its date."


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
            "The same months turn up in both parts, so the model would study the very days that it "
            "is tested on. Compare `date` with a day: do not shuffle, or cut by position."
        )
    if len(past) + len(future) != len(flights):
        raise NotYet(
            f"The parts have {len(past) + len(future):,} rows, and the table has {len(flights):,}. "
            "Each day belongs to just one of them: `<` goes with `>=`."
        )
    if len(past) != len(right_past) or past["month"].max() > 10:
        raise NotYet("`past` should end with October 31, and `future` begin with November 1.")
    return f"{len(past):,} flights to learn from, and {len(future):,} locked away."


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
    return "Nearly a straight line, in upright stripes. What is one stripe?"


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
