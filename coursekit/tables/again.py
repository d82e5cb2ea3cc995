"""Reading new rows as an earlier table was read. A few rows cannot show what a column holds."""

import re
from collections.abc import Sequence

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables import dates
from coursekit.tables.cells import Cells
from coursekit.tables.columns import SHORT_FOR, Column, Kind, amounts, as_days, as_numbers
from coursekit.tables.numerals import Numerals
from coursekit.tables.table import Account, Table, folded, quoted
from coursekit.words import counted


def read_again(
    table: Table,
    earlier: Sequence[Column],
    account: Account,
    decimal: str | None = None,
    order: str | None = None,
) -> list[Column]:
    """The table's columns of these names. A label that is new gets a place after the known ones."""
    pairs = [(old, Cells(old.name, table.columns[old.name], table.rows)) for old in earlier]
    # Cells that prove another habit than the earlier file's speak for the whole new file.
    marks = {
        mark
        for old, cells in pairs
        if old.kind is Kind.NUMBER
        for mark in cells.numerals.marks - {old.habits.decimal}
    }
    orders = {order for old, cells in pairs for order in cells.orders - {old.habits.order}}
    columns = []
    for old, cells in pairs:
        if old.kind is Kind.CATEGORY:
            columns.append(_labels(old, cells, account))
            continue
        if old.kind is Kind.DATE:
            shown = {order} if order else cells.orders or orders or {old.habits.order} - {""}
            values = _days(cells, shown)
        else:
            usual = set(old.habits.decimal or table.usual_decimal or "")
            shown = {decimal} if decimal else cells.numerals.marks or marks or usual
            values = _numbers(old, cells, shown, account)
        if np.isnan(values).all() and not cells.expected.all():
            unit = f" in {quoted(old.habits.unit)}" if old.habits.unit else ""
            raise CourseError(
                f"The column {quoted(old.name)} held {old.kind}s{unit} in training, "
                f"but here it has {cells.first(~cells.expected)}."
            )
        columns.append(amounts(cells, old.kind, values, account, old.habits))
    return columns


def _numbers(old: Column, cells: Cells, marks: set[str], account: Account) -> Array:
    values, habits = as_numbers(cells, marks, account), old.habits
    for unit in set(cells.numerals.units) - {"", habits.unit}:
        bare = re.sub(r"\bcr\.?$", "", unit)  # a bank's credit, with no debit here to show it
        if bare not in ("", habits.unit) and (habits.unit or bare.isalpha()):
            values[cells.numerals.units == unit] = np.nan
    if habits.clock:
        hours = np.array([dates.hours(cell) for cell in cells.unique])
        hours[dates.without_seconds(cells.unique)] /= 60 if habits.clock == "m:s" else 1
        values = np.where(np.isnan(hours), values, hours)
    coded = np.isin(values, habits.placeholders)
    cells.expected |= coded
    return np.where(coded, np.nan, values)


def _days(cells: Cells, orders: set[str]) -> Array:
    counted_days = dates.from_numbers("date", cells.numerals.values("."))
    spelled = as_days(cells, orders)
    return spelled if counted_days is None else np.where(np.isnan(spelled), counted_days, spelled)


def _labels(old: Column, cells: Cells, account: Account) -> Column:
    places: dict[object, int] = {folded(label): k for k, label in enumerate(old.labels)}
    for short, long in SHORT_FOR.items():
        if set(places) <= {*SHORT_FOR, *SHORT_FOR.values()} and {short, long} & set(places):
            places[short] = places[long] = places.get(short, places.get(long, 0))
    known = Numerals.of(np.array(old.labels, dtype=object))
    places |= {  # 7, 07 and 7.0 are one store
        value: k for k, value in enumerate(known.values(".")) if not known.units[k]
    }
    values = np.full(len(cells.unique), np.nan)
    numbers = np.where(cells.numerals.units.astype(bool), np.nan, cells.numerals.values("."))
    for i, key in enumerate(map(folded, cells.unique)):
        if not cells.blank[i] and (key != "-" or key in places):
            values[i] = places.get(key, places.get(numbers[i], len(old.labels)))
    if (new := values == len(old.labels)).any():
        account.warn(
            f"The column {quoted(old.name)} has a label that training never saw in "
            f"{counted(cells.counts[new].sum(), 'row')}; the first is {cells.first(new)}."
        )
    return Column(old.name, Kind.CATEGORY, values[cells.codes], (*old.labels, "(new)"))
