"""Dates in their usual spellings, as days since 1970."""

import re
import warnings
from datetime import date, timedelta
from time import time

import numpy as np
import pandas as pd

from coursekit.models.types import Array
from coursekit.tables.table import tidy

DAY_FIRST, MONTH_FIRST = "dmy", "mdy"

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(?:\d{4}|\d\d)(?=$|,? |T)")
_UNMISTAKABLE = re.compile(
    r"(?:1[6-9]|2[01])\d\d[-/.]\d\d?[-/.]\d\d?(?=$|[ T])"
    r"|(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])$|(?:0?[1-9]|1[0-2])/(?:19|20)\d\d$"
    rf"|(?:[a-z]{{3,9}},? )?(?:{_DAY}\.?[- /]?(?:of )?{_MONTH}|{_MONTH}[- /]{_DAY}),?[- /]?\d\d"
    rf"|{_MONTH},?[- ]\d{{4}}$|{_MONTH}-\d\d$",
    re.IGNORECASE,
)
_NAMES_A_DATE = re.compile(r"(?i:(^|[\W_])dat(e|um)($|[\W_]))|[a-z]Date$")
_SPREADSHEET_DAYS_TO_1970 = 25_569
_CENTURY = 36_525
_CLOCK = re.compile(
    r"(\d{1,4}):([0-5]\d(?:\.\d+)?)(?::([0-5]\d(?:\.\d+)?))? ?([ap]m)?", re.IGNORECASE
)


def looks_like_date(cell: object) -> bool:
    text = tidy(cell)
    return isinstance(cell, date) or bool(_DAY_AND_MONTH.match(text) or _UNMISTAKABLE.match(text))


def orders_shown(cells: Array) -> set[str]:
    """The orders that some cell proves to be in use: 31/01/2024, 01/31/2024, or any with dots."""
    parts = [match for cell in cells if (match := _DAY_AND_MONTH.match(tidy(cell)))]
    shown = {DAY_FIRST for p in parts if int(p[3]) <= 12 < int(p[1]) <= 31}
    shown |= {MONTH_FIRST for p in parts if int(p[1]) <= 12 < int(p[3]) <= 31}
    return shown or {DAY_FIRST for p in parts if p[2] == "."}


def in_doubt(cell: object) -> bool:
    """Whether this is a date such as 01/02/2024."""
    parts = _DAY_AND_MONTH.match(tidy(cell))
    return parts is not None and max(day := {int(parts[1]), int(parts[3])}) <= 12 and len(day) == 2


def days(cells: Array, order: str) -> Array:
    """NaN for a cell that is no date. Times with a zone are moved to UTC."""
    texts = pd.Series([_year_first(tidy(cell), order) for cell in cells], dtype=object)
    with warnings.catch_warnings(action="ignore"):  # of zone names that pandas does not know
        moments = pd.to_datetime(texts, format="mixed", errors="coerce", utc=True)
    elapsed = moments - pd.Timestamp(0, unit="s", tz="UTC")
    return (elapsed / pd.Timedelta(days=1)).to_numpy(float)


def _year_first(text: str, order: str) -> str:
    if not (parts := _DAY_AND_MONTH.match(text)):
        text = re.sub(r"^([A-Za-z]{3}-\d\d)$", r"1-\1", text)  # a spreadsheet's Jan-23 is a month
        return text if _UNMISTAKABLE.match(text) else ""
    day, month = (int(parts[1]), int(parts[3]))[:: 1 if order == DAY_FIRST else -1]
    if month > 12:
        day, month = month, day
    year = int(re.split(r"\D+", parts[0])[-1])
    year += 0 if year > 99 else 2000 if year < 69 else 1900  # the same pivot as C's strptime
    return f"{year}-{month:02}-{day:02}{text[parts.end() :].lstrip(',')}"


def from_numbers(name: str, values: Array) -> Array | None:
    """The days, if all are like 20240131, or are a spreadsheet's day counts and named as dates."""
    known = values[~np.isnan(values)]
    if _NAMES_A_DATE.search(name) and known.size and np.all((known > 10_000) & (known < 60_000)):
        return values - _SPREADSHEET_DAYS_TO_1970
    if not (known.size and np.all((known > 19e6) & (known < 21e6) & (known % 1 == 0))):
        return None
    spelled = [f"{v // 10_000:.0f}-{v // 100 % 100:.0f}-{v % 100:.0f}" for v in values]
    found = days(np.array(spelled, dtype=object), DAY_FIRST)
    return found if np.array_equal(np.isnan(found), np.isnan(values)) else None


def in_century(cells: Array, found: Array, middle: float = np.nan) -> Array:
    """Move the dates that have a two-digit year to within fifty years of `middle`.

    Without one, they are put as close together as they can be, with the first in the past.
    """
    is_short = np.array([not re.search(r"\d{4}", str(cell)) for cell in cells]) & ~np.isnan(found)
    if not is_short.any():
        return found
    start = middle - _CENTURY / 2
    if np.isnan(start):
        places = np.unique(found[~np.isnan(found)] % _CENTURY)
        start = places[np.diff(places, prepend=places[-1] - _CENTURY).argmax()] - 1
        start -= _CENTURY if start > time() / 86_400 + _CENTURY / 10 else 0
    return np.where(is_short, found - (found - start) // _CENTURY * _CENTURY, found)


def clock_hours(cells: Array) -> tuple[Array, Array]:
    """Each cell's hours, and whether it is a time in two parts, such as 13:45."""
    clocks = (_CLOCK.fullmatch(tidy(cell)) for cell in cells)
    short = [bool(clock and not clock[3] and not clock[4]) for clock in clocks]
    return np.array(list(map(hours, cells))), np.array(short)


def hours(cell: object) -> float:
    """A time of day or a duration, such as 13:45 or 1:45 pm, in hours. NaN for anything else."""
    if isinstance(cell, timedelta):
        return cell / timedelta(hours=1)
    if not (clock := _CLOCK.fullmatch(tidy(cell))):
        return np.nan
    hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "pm") if clock[4] else int(clock[1])
    return hour + float(clock[2]) / 60 + float(clock[3] or 0) / 3600
