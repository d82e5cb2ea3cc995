"""Deciding whether a column holds numbers, dates or categories, and reading it as such."""

import re
from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables import dates
from coursekit.tables.cells import Cells
from coursekit.tables.numerals import Numerals
from coursekit.tables.placeholders import placeholders
from coursekit.tables.table import BLANK, Account, Table, folded, quoted, tidy
from coursekit.words import counted, listed

_FEW_VALUES = 20
_NAMES_A_POSTCODE = re.compile(r"(?i)(^|[\W_])(zip|plz)(code)?($|[\W_])|post(al)?[\W_]?code")
_BOUND = re.compile(r"^[<>≤≥~]=? ?|\+$")
TRUTH = {"yes": 1, "y": 1, "true": 1, "1": 1, "no": 0, "n": 0, "false": 0, "0": 0}
FAR = 0.5
"""A value is far outside a column's span if it is beyond it by more than this share of it."""


class Kind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    DROPPED = "dropped"


@dataclass(frozen=True)
class Habits:
    """How a column's amounts were written. An empty field means that no cell showed it."""

    decimal: str = ""
    order: str = ""
    unit: str = ""
    clock: str = ""
    """For times, what one in two parts means: "h:m" or "m:s"."""
    placeholders: tuple[float, ...] = ()


@dataclass(frozen=True)
class Column:
    """`values` holds numbers, days since 1970, or positions in `labels`; NaN where missing."""

    name: str
    kind: Kind
    values: Array
    labels: tuple[str, ...] = ()
    fault: str = ""
    """Why a dropped column could not be read."""
    habits: Habits = Habits()
    span: tuple[float, float] = (-np.inf, np.inf)
    """In a model's column, the least and greatest value that it can answer for."""

    def beyond(self, values: Array) -> Array:
        """How far each value is outside the span, as a share of the span."""
        low, high = self.span
        return np.abs(values - values.clip(low, high)) / max(high - low, 1e-99)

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


def read_columns(
    table: Table,
    names: Iterable[str],
    account: Account,
    decimal: str | None = None,
    order: str | None = None,
    categories: Iterable[str] = (),
    as_written: Container[str] = (),
) -> list[Column]:
    """A column's own cells settle its decimal mark and date order, or else the other columns'.

    In the columns named in `as_written`, no number is taken for a code that means "missing".
    """
    found = [Cells(name, table.columns[name], table.rows) for name in names]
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
            shown = {decimal} if decimal else shown
            columns.append(_numbers(cells, shown, cells.name in as_written, account))
        elif cells.is_dates:
            shown = {order} if order else cells.orders or orders
            days = dates.in_century(cells.unique, as_days(cells, shown))
            columns.append(amounts(cells, Kind.DATE, days, account, Habits(order=_only(shown))))
        elif cells.is_times:
            columns.append(_times(cells, account))
        else:
            columns.append(_not_numbers(cells, account))
    return columns


def _only(shown: set[str]) -> str:
    return min(shown) if len(shown) == 1 else ""


def _numbers(cells: Cells, marks: set[str], as_written: bool, account: Account) -> Column:
    numerals = cells.numerals
    strays = ~numerals.readable & ~cells.expected
    if strays.any() and all(folded(cell) in TRUTH for cell in cells.unique[~cells.blank]):
        return _categories(cells)
    units = _units(cells)
    if len(units) > 1 and units[-1][1] <= cells.counts.sum() / 100 and units[-1][0].isalpha():
        strays |= np.isin(numerals.units, [u for u, n in units if n <= cells.counts.sum() / 100])
        units = [(u, n) for u, n in units if n > cells.counts.sum() / 100]
    few = np.sum(~cells.blank) <= _FEW_VALUES
    are_codes = len(units) > 1 and all(unit.isalpha() for unit, _ in units)  # 1st and 2nd
    if few and (cells.counts[strays].sum() > cells.counts.sum() / 20 or are_codes):
        return _not_numbers(cells, account)
    values = np.where(strays & numerals.readable, np.nan, as_numbers(cells, marks, account))
    if fault := _mixed_units(cells, [unit for unit, _ in units], values) or _codes(cells, values):
        return Column(cells.name, Kind.DROPPED, values[cells.codes], fault=fault)
    if (days := dates.from_numbers(cells.name, values)) is not None:
        return amounts(cells, Kind.DATE, days, account, Habits())
    codes = [] if as_written else placeholders(values, cells.counts)
    for code in codes:
        found = values == code
        account.warn(
            f"In the column {quoted(cells.name)}, {_spelled(code)} is far from every other value "
            f"and was taken to mean missing ({counted(cells.counts[found].sum(), 'cell')}). "
            "The option keep overrules this."
        )
        cells.expected |= found
        values[found] = np.nan
    habits = Habits(_only(marks), unit=units[0][0] if units else "", placeholders=tuple(codes))
    return amounts(cells, Kind.NUMBER, values, account, habits)


def as_numbers(cells: Cells, marks: set[str], account: Account) -> Array:
    """Each different cell's number, given the decimal marks that may be in use."""
    if len(marks) != 1 and (unsure := cells.numerals.in_doubt).any():
        raise CourseError(
            f"The column {quoted(cells.name)} has {cells.first(unsure)}, where the mark "
            "may separate thousands or decimals: give the decimal mark, as in "
            '--decimal comma or decimal="point".'
        )
    decimal = min(marks, default=".")
    values = cells.numerals.values(decimal)
    # Among plain numbers, <0.5 and 40+ are the most extreme values, and not missing ones.
    strays = ~cells.numerals.readable & ~cells.expected
    bounds = np.array([_BOUND.sub("", tidy(cell)) for cell in cells.unique[strays]], dtype=object)
    values[strays] = Numerals.of(bounds).values(decimal)
    if (bounded := strays & ~np.isnan(values)).any():
        account.warn(
            f"In the column {quoted(cells.name)}, cells such as {cells.first(bounded)} were read "
            "as the number in them."
        )
    return values


def _codes(cells: Cells, values: Array) -> str:
    strays = np.isnan(values) & ~cells.expected
    if strays.sum() > _FEW_VALUES and cells.counts[strays].sum() > cells.counts.sum() / 10:
        return f"it mixes numbers with many other codes, such as {cells.first(strays)}"
    return ""


def _units(cells: Cells) -> list[tuple[str, int]]:
    """The signs and units that stand beside the numbers, with their counts, commonest first."""
    counts: Counter[str] = Counter()
    for i in np.flatnonzero(cells.numerals.readable & cells.numerals.units.astype(bool)):
        counts[cells.numerals.units[i]] += cells.counts[i]
    return counts.most_common()


def _mixed_units(cells: Cells, units: list[str], values: Array) -> str:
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
    return f"it mixes units, as in {cells.first(one)} and {cells.first(other)} (use just one)"


def as_days(cells: Cells, orders: set[str]) -> Array:
    """Each different cell's date, given the orders of day and month that may be in use."""
    if len(orders) != 1 and (unsure := np.array(list(map(dates.in_doubt, cells.unique)))).any():
        raise CourseError(
            f"The column {quoted(cells.name)} has {cells.first(unsure)}, where the day or the "
            'month may come first: give the order, as in --dates dmy or dates="mdy".'
        )
    return dates.days(cells.unique, min(orders, default=dates.DAY_FIRST))


def _times(cells: Cells, account: Account) -> Column:
    """In hours. A stopwatch leaves out an hour of 0, so beside 1:06:37, 56:47 is in minutes."""
    hours, short = dates.clock_hours(cells.unique)
    full, clock = ~short & ~np.isnan(hours), "h:m"
    if short.any() and full.any():
        first_part, most_hours = np.floor(hours[short].max()), hours[full].max()
        if first_part > 24 > most_hours:
            hours[short] /= 60
            clock = "m:s"
        elif most_hours < min(first_part, 10):
            fault = (
                f"beside {cells.first(full)}, {cells.first(short)} may start with hours or with "
                "minutes (write every time with hours, minutes and seconds)"
            )
            return Column(cells.name, Kind.DROPPED, hours[cells.codes], fault=fault)
    return amounts(cells, Kind.NUMBER, hours, account, Habits(clock=clock))


def amounts(cells: Cells, kind: Kind, values: Array, account: Account, habits: Habits) -> Column:
    if (strays := np.isnan(values) & ~cells.expected).any():
        account.warn(
            f"In the column {quoted(cells.name)}, {counted(cells.counts[strays].sum(), 'cell')} "
            f"could not be read as a {kind} and counted as missing; "
            f"the first is {cells.first(strays)}."
        )
    return Column(cells.name, kind, values[cells.codes], habits=habits)


def _not_numbers(cells: Cells, account: Account) -> Column:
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


def _categories(cells: Cells) -> Column:
    """Labels that differ only in letter case or spacing are one, spelled the commonest way."""
    keys = [folded(cell) for cell in cells.unique]
    if set(keys) - BLANK <= set(TRUTH):
        keys = [str(TRUTH.get(key, key)) for key in keys]
    has_plus = "+" in keys
    spellings: dict[str, str] = {}
    for i in np.argsort(-cells.counts, kind="stable"):
        if not cells.blank[i] and (keys[i] != "-" or has_plus):
            spellings.setdefault(keys[i], tidy(cells.unique[i]))
    places = {key: place for place, key in enumerate(sorted(spellings))}
    values = np.array([places.get(key, np.nan) for key in keys], dtype=float)
    labels = tuple(spellings[key] for key in places)
    return Column(cells.name, Kind.CATEGORY, values[cells.codes], labels)
