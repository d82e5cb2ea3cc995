"""Reading new rows as an earlier table was read. A few rows cannot show what a column holds."""

import re
from collections.abc import Sequence

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.types import Array
from coursekit.tables import dates
from coursekit.tables.cells import Cells
from coursekit.tables.columns import FAR, TRUTH, Column, Kind, amounts, as_days, as_numbers
from coursekit.tables.numerals import Numerals
from coursekit.tables.table import Account, Table, folded, quoted


def read_like(
    table: Table, earlier: Sequence[Column], account: Account, mark: str | None, order: str | None
) -> list[Column]:
    """The table's columns of these names. A label that is new gets a place after the known ones."""
    pairs = [(old, Cells(old.name, table.columns[old.name], table.rows)) for old in earlier]
    # Cells that prove a mark speak for the whole file. An order unlike training's raises a doubt.
    marks = {m for old, cells in pairs if old.kind is Kind.NUMBER for m in cells.numerals.marks}
    orders = {order for _, cells in pairs for order in cells.orders}
    columns = []
    for old, cells in pairs:
        if old.kind is Kind.CATEGORY:
            columns.append(_labels(old, cells))
            continue
        if old.kind is Kind.DATE:
            shown = {order} if order else (cells.orders or orders) | {old.habits.order} - {""}
            values = _days(old, cells, shown)
        else:  # where the layout suggests another mark than training had, neither settles it
            usual = {old.habits.decimal or table.usual_decimal or ".", table.usual_decimal or ","}
            shown = {mark} if mark else cells.numerals.marks or marks or usual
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
    values, habits, units = as_numbers(cells, marks, account), old.habits, cells.numerals.units
    for unit in set(units) - {"", habits.unit}:
        bare = re.sub(r"\bcr\.?$", "", unit)  # a bank's credit, with no debit here to show it
        if bare not in ("", habits.unit) and (habits.unit or bare.isalpha()):
            values[units == unit] = np.nan
    for i in np.flatnonzero(np.isnan(values) & np.allclose(old.span, (0, 1))):
        values[i] = TRUTH.get(folded(cells.unique[i]), np.nan)
    coded = np.isin(values, habits.placeholders)
    cells.expected |= coded
    values[coded] = np.nan
    if habits.clock:
        hours, short = dates.clock_hours(cells.unique)
        values = np.where(np.isnan(hours), values, hours)
        if habits.clock == "m:s":
            return np.where(short, values / 60, values)
        values = _on_scale(old, cells, values, short, 1 / 60, "hours or minutes")
        return _on_scale(old, cells, values, ~short & (hours >= 0), 60, "hours or minutes")
    if habits.unit == "%":
        is_fraction = (units == "") & (np.abs(values) <= 1)
        return _on_scale(old, cells, values, is_fraction, 100, "a percentage or a fraction")
    could_be_fraction = (units == "%") & (old.span[1] < 5)
    return _on_scale(old, cells, values, could_be_fraction, 0.01, "a percentage or a fraction")


def _on_scale(
    old: Column, cells: Cells, values: Array, unsure: Array, factor: float, meanings: str
) -> Array:
    """The unsure cells may need this factor. The training range decides, or else the learner."""

    def is_plausible(found: Array) -> bool:
        is_tiny = (found < old.span[0] / 4) & (old.span[0] > 0)
        return bool(np.mean(is_tiny | (old.beyond(found) > FAR)) < 0.2)

    unsure = unsure & (np.abs(values) > 0)
    if not unsure.any() or not is_plausible(values[unsure] * factor):
        return values
    if is_plausible(values[unsure]):
        raise CourseError(
            f"The column {quoted(old.name)} has {cells.first(unsure)}, which may mean "
            f"{meanings}: write it as the training table did."
        )
    return np.where(unsure, values * factor, values)


def _days(old: Column, cells: Cells, orders: set[str]) -> Array:
    counted_days = dates.from_numbers("date", cells.numerals.values("."))
    spelled = dates.in_century(cells.unique, as_days(cells, orders), sum(old.span) / 2)
    return spelled if counted_days is None else np.where(np.isnan(spelled), counted_days, spelled)


def _labels(old: Column, cells: Cells) -> Column:
    places: dict[object, int] = {folded(label): k for k, label in enumerate(old.labels)}
    meanings = {TRUTH[word]: k for word, k in places.items() if word in TRUTH}
    if len(meanings) == len(places):
        places |= {word: meanings[truth] for word, truth in TRUTH.items() if truth in meanings}
    known = Numerals.of(np.array(old.labels, dtype=object))
    places |= {  # 7, 07 and 7.0 are one store
        value: k for k, value in enumerate(known.values(".")) if not known.units[k]
    }
    values = np.full(len(cells.unique), np.nan)
    numbers = np.where(cells.numerals.units.astype(bool), np.nan, cells.numerals.values("."))
    for i, key in enumerate(map(folded, cells.unique)):
        if not cells.blank[i] and (key != "-" or key in places):
            values[i] = places.get(key, places.get(numbers[i], len(old.labels)))
    return Column(old.name, Kind.CATEGORY, values[cells.codes], (*old.labels, "(new)"))
