"""Finding when each row happened, and whether that matters."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.special import fdtrc, ndtr

from coursekit.diagnosis.preparing import names
from coursekit.errors import CourseError
from coursekit.models.features import scale_features
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import folded, quoted

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_YEAR = {"year", "yr"}
_FINER = ({"month", "mnth", "mon", "mo", "quarter", "qtr", "week"}, {"day", "dy"}, {"hour", "hr"})
_COUNTERS = {*_YEAR, "time", "date", "day", "week", "month", "quarter", "period", "timestamp", "t"}
_OF_BIRTH = {"birth", "born", "dob", "birthday", "birthdate"}
_BY_CHANCE = 1e-3
_NOTICEABLE = 0.05


@dataclass(frozen=True)
class Timeline:
    columns: tuple[Column, ...]
    """From the coarsest to the finest."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def moments(self) -> Array:
        """Each row's place in time. Rows with no time come first, and so are trained on."""
        keys = np.column_stack([_in_order(column) for column in self.columns])
        return np.unique(np.nan_to_num(keys, nan=-np.inf), axis=0, return_inverse=True)[1].ravel()

    @cached_property
    def times(self) -> Array:
        """In days if there is a date, and otherwise in steps."""
        first = self.columns[0]
        if first.kind is not Kind.DATE:
            return self.moments().astype(float)
        return np.nan_to_num(first.values, nan=np.nanmin(first.values))

    def seasons(self, rows: Array) -> dict[str, float]:
        """The cycles that these rows go through whole and in several steps, with their lengths."""
        first, times = self.columns[0], np.unique(self.times[rows])
        lengths = {"day": 1.0, "week": 7, "year": 364} if first.kind is Kind.DATE else {}
        if _YEAR & set(names.words(first.name)) and not lengths:
            lengths = {"year": pd.Series(self.times).groupby(first.values).nunique().max()}
        step = np.median(np.diff(times)) if len(times) > 1 else 0
        return {name: days for name, days in lengths.items() if 2 * step <= days <= np.ptp(times)}


def _in_order(column: Column) -> Array:
    if column.kind is not Kind.CATEGORY:
        return column.values
    places = _places(column.labels)
    if places is None:
        raise CourseError(
            f"The column {quoted(column.name)} cannot be put in order of time: it needs dates or "
            f"numbers, and has {quoted(column.labels[0])}."
        )
    return np.append(places, np.nan)[np.nan_to_num(column.values, nan=-1).astype(int)]


def _places(labels: tuple[str, ...]) -> list[int] | None:
    """The order of month names, or of labels such as Q3, week 12 and 2024 Q1."""
    if all(folded(label)[:3] in _MONTHS for label in labels):
        return [_MONTHS.index(folded(label)[:3]) for label in labels]
    digits = [sorted(re.findall(r"\d+", label), key=lambda d: len(d) != 4) for label in labels]
    if not all(digits) or len({re.sub(r"\d+", "", folded(label)) for label in labels}) > 1:
        return None
    keys = [tuple(map(int, each)) for each in digits]
    places = {key: place for place, key in enumerate(sorted(keys))}
    return [places[key] for key in keys]


def starting_with(year: Column, columns: list[Column]) -> Timeline:
    """A column, and if it is a year, the month, day and hour that are named as it is."""

    def rest(column: Column, unit: set[str]) -> list[str] | None:
        said = " ".join(names.words(column.name)).replace("day of month", "day").split()
        return [word for word in said if word not in unit] if unit & set(said) else None

    found, stem = [year], rest(year, _YEAR)
    if year.kind is Kind.DATE or stem is None or _COUNTERS & set(stem) - {"date", "time"}:
        return Timeline((year,))  # day_of_year is no year
    for unit in _FINER:
        parts = [c for c in columns if rest(c, unit) == stem and _is_ordered(c)]
        if not parts:
            break
        found.append(max(parts, key=lambda column: len(column.distinct())))
    return Timeline(tuple(found))


def _is_ordered(column: Column) -> bool:
    is_filled = np.isnan(column.values).mean() < 0.1
    return bool(is_filled and (column.kind is not Kind.CATEGORY or _places(column.labels)))


def timelines(columns: list[Column]) -> list[Timeline]:
    """A year alone is one only if it counts the rows off: a car's year is just a fact about it."""
    found = []
    for column in columns:
        said = set(names.words(column.name))
        if said & _OF_BIRTH or not (column.kind is Kind.DATE or said & _COUNTERS):
            continue
        if _is_ordered(column):
            line = starting_with(column, columns)
            if column.kind is Kind.DATE or len(line.columns) > 1 or _counts_off(column, said):
                found.append(line)
    return [line for line in found if line.moments().max() >= 4]


def _counts_off(column: Column, said: set[str]) -> bool:
    values = _in_order(column)
    steps = np.diff(values[~np.isnan(values)])
    if "timestamp" in said:
        return True
    if len(column.distinct()) < 0.9 * len(values):
        return False
    is_sorted = np.all(steps >= 0) or np.all(steps <= 0)
    spacing = np.diff(np.sort(values[~np.isnan(values)]))
    is_even = np.mean(np.abs(spacing - np.median(spacing)) < np.median(spacing) / 2) > 0.7
    return bool(is_even and (is_sorted or said <= _YEAR))


def drift(moments: Array, Y: Array, X: Array) -> float:
    """The largest share of anything's variation that goes with time, or 0 if none does.

    That is asked of the target, of what the other columns leave unexplained in it, and of the
    effects of the strongest of them. Y has a column for the amount, or one for each class.
    """
    X, Y = scale_features(X)[0], scale_features(Y)[0]
    theta = np.linalg.solve(X.T @ X + 10 * np.eye(X.shape[1]), X.T @ Y)
    left = Y - X @ theta
    strongest = np.argsort(-np.abs(X.T @ Y).sum(axis=1))[:5]
    effects = [left * X[:, [j]] for j in strongest]
    # Rows of one moment are shuffled, since a file may list them in order of the target.
    order = np.lexsort((np.random.default_rng(0).random(len(moments)), moments))
    series = pd.DataFrame(np.hstack([Y, left, *effects])[order]).rank().to_numpy()
    series, m = scale_features(series)[0], len(series)
    with_next = np.mean(series[1:] * series[:-1], axis=0)
    shares, chances = [with_next], [ndtr(-with_next * np.sqrt(m))]
    for count in (3, 10):
        stretches = np.array_split(series, count)
        between = sum(len(part) * part.mean(axis=0) ** 2 for part in stretches) / m
        ratio = between / (count - 1) / (np.maximum(1 - between, 1e-9) / (m - count))
        shares.append(between - (count - 1) / m)
        chances.append(fdtrc(count - 1, m - count, ratio))
    is_real = np.array(chances) < _BY_CHANCE / series.shape[1] ** 0.5 / 3
    return float(np.max(shares, where=is_real & (np.array(shares) > _NOTICEABLE), initial=0))
