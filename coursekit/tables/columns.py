"""Deciding whether a column holds numbers, dates or categories, and reading it as such."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np
import pandas as pd

from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables import dates
from coursekit.tables.numerals import Numerals
from coursekit.tables.table import Account, Table, folded, quoted, tidy
from coursekit.words import counted, listed

_BLANK = {"", "na", "n/a", "n.a.", "nan", "nat", "<na>", "null", "?", "#n/a", "\\n", "--", "—", "–"}
_BLANK |= {"#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
_NO_NUMBER = {"-", ".", "..", "none", "missing", "unknown", "nd", "n.d."}  # but possible labels
_FEW_VALUES = 20
_NAMES_A_POSTCODE = re.compile(r"(?i)(^|[\W_])(zip|plz)(code)?($|[\W_])|post(al)?[\W_]?code")
_BOUND = re.compile(r"^[<>≤≥~]=? ?|\+$")
_SHORT_FOR = {"y": "yes", "n": "no"}


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Column:
    """`values` holds numbers, days since 1970, or positions in `labels`; NaN where missing."""

    name: str
    kind: Kind
    values: Array
    labels: tuple[str, ...] = ()
    fault: str = ""
    """Why a dropped column could not be read."""

    def take(self, rows: Array) -> "Column":
        return replace(self, values=self.values[rows])

    def distinct(self) -> Array:
        return np.unique(self.values[~np.isnan(self.values)])

    def spell(self, value: float) -> str:
        if np.isnan(value):
            return ""
        if self.kind is Kind.DATE:
            return str(np.datetime64(int(value // 1), "D"))
        return self.labels[int(value)] if self.kind is Kind.CATEGORY else _spelled(value)


def _spelled(value: float) -> str:
    return tidy(value) if value % 1 == 0 else f"{value:.8g}"


class _Cells:
    """One column's different cells, each of which is looked at once."""

    def __init__(self, name: str, cells: Array, rows: Array) -> None:
        self.name, self._rows = name, rows
        try:
            self.codes, self.unique = pd.factorize(cells, use_na_sentinel=False)
        except TypeError:  # a DataFrame's cells can be lists
            self.codes, self.unique = pd.factorize(np.array(list(map(str, cells)), dtype=object))
        self.counts = np.bincount(self.codes, minlength=len(self.unique))
        self.numerals = Numerals.of(self.unique)
        others = np.flatnonzero(~self.numerals.readable)
        words = [folded(cell) for cell in self.unique[others]]
        self.blank, self.expected = np.zeros((2, len(self.unique)), bool)
        self.blank[others] = [word in _BLANK for word in words]
        self.expected[others] = [word in _NO_NUMBER for word in words]
        self.expected |= self.blank
        self.is_numbers = self.mostly(self.numerals.readable)
        self.is_dates = not self.is_numbers and self._seems(dates.looks_like_date)
        self.is_times = not self.is_numbers and self._seems(lambda cell: dates.hours(cell) >= 0)
        self.orders = dates.orders_shown(self.unique) if self.is_dates else set()

    def mostly(self, chosen: Array) -> bool:
        return bool(self.counts[chosen].sum() > self.counts[~self.expected].sum() / 2)

    def _seems(self, test: Callable[[object], bool]) -> bool:
        sample = self.unique[~self.expected][:200]
        return sum(map(test, sample)) > len(sample) / 2

    def first(self, chosen: Array) -> str:
        """The first of the chosen cells, and where it is."""
        row = np.argmax(chosen[self.codes])
        return f"{quoted(self.unique[self.codes[row]])} in row {tidy(self._rows[row])}"


def read_columns(
    table: Table,
    names: Iterable[str],
    account: Account,
    decimal: str | None = None,
    order: str | None = None,
    categories: Iterable[str] = (),
) -> list[Column]:
    """A column's own cells settle its decimal mark and date order, or else the other columns'."""
    found = [_Cells(name, table.columns[name], table.rows) for name in names]
    marks = {mark for cells in found if cells.is_numbers for mark in cells.numerals.marks}
    orders = {order for cells in found for order in cells.orders}
    columns = []
    for cells in found:
        if cells.name in (*categories, *table.categories):
            columns.append(_categories(cells))
        elif cells.is_numbers and _NAMES_A_POSTCODE.search(cells.name):
            account.warn(f"The column {quoted(cells.name)} names places, so it is a category.")
            columns.append(_categories(cells))
        elif cells.is_numbers:
            shown = cells.numerals.marks or marks or set(table.usual_decimal or "")
            columns.append(_numbers(cells, {decimal} if decimal else shown, account))
        elif cells.is_dates:
            columns.append(_dates(cells, {order} if order else cells.orders or orders, account))
        elif cells.is_times:
            columns.append(_times(cells, account))
        else:
            columns.append(_not_numbers(cells, account))
    return columns


def _numbers(cells: _Cells, marks: set[str], account: Account) -> Column:
    numerals = cells.numerals
    strays = ~numerals.readable & ~cells.expected
    units = _units(cells)
    if len(units) > 1 and units[-1][1] <= cells.counts.sum() / 100 and units[-1][0].isalpha():
        strays |= np.isin(numerals.units, [u for u, n in units if n <= cells.counts.sum() / 100])
        units = [(u, n) for u, n in units if n > cells.counts.sum() / 100]
    few = np.sum(~cells.blank) <= _FEW_VALUES
    if few and (cells.counts[strays].sum() > cells.counts.sum() / 20 or _are_codes(units)):
        return _not_numbers(cells, account)
    if len(marks) != 1 and numerals.in_doubt.any():
        raise CourseError(
            f"The column {quoted(cells.name)} has {cells.first(numerals.in_doubt)}, where the mark "
            "may separate thousands or decimals: give the decimal mark, as in "
            '--decimal comma or decimal="point".'
        )
    values = np.where(strays, np.nan, numerals.values(min(marks, default=".")))
    values = _with_bounds(cells, values, min(marks, default="."), account)
    if fault := _mixed_units(cells, [unit for unit, _ in units], values) or _codes(cells, values):
        return Column(cells.name, Kind.DROPPED, values[cells.codes], fault=fault)
    if (as_days := dates.from_numbers(cells.name, values)) is not None:
        return _amounts(cells, Kind.DATE, as_days, account)
    return _amounts(cells, Kind.NUMBER, _without_placeholder(cells, values, account), account)


def _with_bounds(cells: _Cells, values: Array, decimal: str, account: Account) -> Array:
    """Among plain numbers, <0.5 and 40+ are the most extreme values, and not missing ones."""
    strays = ~cells.numerals.readable & ~cells.expected
    bounds = np.array([_BOUND.sub("", tidy(cell)) for cell in cells.unique[strays]], dtype=object)
    values[strays] = Numerals.of(bounds).values(decimal)
    if (bounded := strays & ~np.isnan(values)).any():
        account.warn(
            f"In the column {quoted(cells.name)}, cells such as {cells.first(bounded)} were read "
            "as the number in them."
        )
    return values


def _codes(cells: _Cells, values: Array) -> str:
    strays = np.isnan(values) & ~cells.expected
    if strays.sum() > _FEW_VALUES and cells.counts[strays].sum() > cells.counts.sum() / 10:
        return f"it mixes numbers with many other codes, such as {cells.first(strays)}"
    return ""


def _without_placeholder(cells: _Cells, values: Array, account: Account) -> Array:
    """A number such as −999, far from all the others, is an old way to write "missing"."""
    for mark in (-99, -999, -9999, -99999, 999, 9999, 99999):
        if not (found := values == mark).any():
            continue
        rest = values[~found & ~np.isnan(values)]
        if len(rest) > 10 and np.abs(rest - mark).min() > 2 * np.ptp(rest):
            account.warn(
                f"In the column {quoted(cells.name)}, {mark} is far from every other value and "
                f"was taken to mean missing ({counted(cells.counts[found].sum(), 'cell')})."
            )
            cells.expected |= found
            return np.where(found, np.nan, values)
    return values


def _units(cells: _Cells) -> list[tuple[str, int]]:
    """The signs and units that stand beside the numbers, with their counts, commonest first."""
    counts: Counter[str] = Counter()
    for i in np.flatnonzero(cells.numerals.readable & cells.numerals.units.astype(bool)):
        counts[cells.numerals.units[i]] += cells.counts[i]
    return counts.most_common()


def _are_codes(units: list[tuple[str, int]]) -> bool:
    """Labels such as 1st and 2nd, or 3a and 3b."""
    return len(units) > 1 and all(unit.isalpha() for unit, _ in units)


def _mixed_units(cells: _Cells, units: list[str], values: Array) -> str:
    """Why the numbers may not be on one scale, or nothing if they are."""
    has = {unit: (cells.numerals.units == unit) & (np.abs(values) > 0) for unit in ["", *units]}
    if len(units) > 1:
        one, other = (cells.numerals.units == unit for unit in units[:2])
    elif units and has[""].any() and has[units[0]].any():
        one, other = has[units[0]], has[""]
        fractions = units == ["%"] and np.abs(values[other]).max() <= 1
        if not (fractions or units[0].lstrip("$€£") in ("k", "m", "mn", "b", "bn", "cr")):
            return ""
    else:
        return ""
    return (
        f"it mixes units, as in {cells.first(one)} and {cells.first(other)} (convert them to one)"
    )


def _dates(cells: _Cells, orders: set[str], account: Account) -> Column:
    if len(orders) != 1 and (unsure := np.array(list(map(dates.in_doubt, cells.unique)))).any():
        raise CourseError(
            f"The column {quoted(cells.name)} has {cells.first(unsure)}, where the day or the "
            'month may come first: give the order, as in --dates dmy or dates="mdy".'
        )
    days = dates.days(cells.unique, min(orders, default=dates.DAY_FIRST))
    return _amounts(cells, Kind.DATE, days, account)


def _times(cells: _Cells, account: Account) -> Column:
    """In hours. A stopwatch leaves out an hour of 0, so beside 1:06:37, 56:47 is in minutes."""
    hours = np.array([dates.hours(cell) for cell in cells.unique])
    short = dates.without_seconds(cells.unique)
    full = ~short & ~np.isnan(hours)
    if short.any() and full.any():
        first_part, most_hours = np.floor(hours[short].max()), hours[full].max()
        if first_part > 24 > most_hours:
            hours[short] /= 60
        elif most_hours < min(first_part, 10):
            fault = (
                f"beside {cells.first(full)}, {cells.first(short)} may start with hours or with "
                "minutes (write every time with hours, minutes and seconds)"
            )
            return Column(cells.name, Kind.DROPPED, hours[cells.codes], fault=fault)
    return _amounts(cells, Kind.NUMBER, hours, account)


def _amounts(cells: _Cells, kind: Kind, values: Array, account: Account) -> Column:
    if (strays := np.isnan(values) & ~cells.expected).any():
        account.warn(
            f"In the column {quoted(cells.name)}, {counted(cells.counts[strays].sum(), 'cell')} "
            f"could not be read as a {kind} and counted as missing; "
            f"the first is {cells.first(strays)}."
        )
    return Column(cells.name, kind, values[cells.codes])


def _not_numbers(cells: _Cells, account: Account) -> Column:
    """Categories, with a word of warning if the writer may have meant numbers."""
    numbers = cells.numerals.readable & ~cells.numerals.units.astype(bool)
    words = cells.unique[~numbers & ~cells.blank]
    if numbers.sum() > 1:
        account.warn(
            f"The column {quoted(cells.name)} has numbers, such as {cells.first(numbers)}, but was "
            f"read as categories because of cells such as {listed(map(quoted, words[:3]))}."
        )
    elif len(words) > 2 and np.mean([tidy(word)[:1].isdigit() for word in words[:200]]) > 0.5:
        account.warn(
            f"The column {quoted(cells.name)} has cells such as {quoted(words[0])}, which cannot "
            "be read as numbers. If they are amounts, write each as one plain number."
        )
    return _categories(cells)


def _categories(cells: _Cells) -> Column:
    """Labels that differ only in letter case or spacing are one, spelled the commonest way."""
    keys = [folded(cell) for cell in cells.unique]
    if set(keys) - _BLANK <= {"y", "yes", "n", "no"}:
        keys = [_SHORT_FOR.get(key, key) for key in keys]
    has_plus = "+" in keys
    spellings: dict[str, str] = {}
    for i in np.argsort(-cells.counts, kind="stable"):
        if not cells.blank[i] and (keys[i] != "-" or has_plus):
            spellings.setdefault(keys[i], tidy(cells.unique[i]))
    places = {key: place for place, key in enumerate(sorted(spellings))}
    values = np.array([places.get(key, np.nan) for key in keys], dtype=float)
    labels = tuple(spellings[key] for key in places)
    return Column(cells.name, Kind.CATEGORY, values[cells.codes], labels)
