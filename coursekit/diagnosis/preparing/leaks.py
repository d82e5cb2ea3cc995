"""Columns that give the target away: alone, by being blank, or by simple arithmetic."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.splitting.plan import By
from coursekit.models.features import add_ones, scale_features
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import Account, quoted
from coursekit.words import listed

_GIVES_AWAY = 0.1
# What a formula may leave of the target's standard deviation: rounding, or small extras.
_EXACT, _NEARLY = 0.005, 0.08
_FEW, _MOST_TRIED, _MOST_MULTIPLIED = 6, 40, 6

_IF_KNOWN = (
    "That is fine if {0} will be known at prediction time. If not, it is a leak, and the scores "
    "mean nothing until you ignore {1}."
)


def name_leaks(examples: Examples, account: Account) -> None:
    rows, innocent = np.append(examples.split.train, examples.split.val), []
    for column in (c for c in examples.features if c.name not in examples.plan.columns):
        how, error = _told_by_blanks(column, examples, rows), _error_alone(column, examples)
        if not how and (error < _GIVES_AWAY or _in_step(column, examples)):
            how = "by itself it comes very close to it"
        if how:
            account.warn(
                f"The column {quoted(column.name)} gives the target away: {how}. "
                + _IF_KNOWN.format("it", "it")
            )
        else:
            innocent.append(column)
    rows = rows[:2000]
    if not examples.classes and (found := _formula(innocent, examples.y[rows], rows)):
        operation, parts = found
        account.warn(
            f"Together, {listed(map(quoted, parts), _FEW)} give the target away: it is a "
            f"{operation} of them, almost exactly. " + _IF_KNOWN.format("they", "them")
        )


def _told_by_blanks(column: Column, examples: Examples, rows: Array) -> str:
    blank, y = np.isnan(column.values[rows]), examples.y[rows]
    if min(blank.sum(), (~blank).sum()) < 5:
        return ""
    values, counts = np.unique(y, return_counts=True)
    if examples.task is Goal.REGRESSION:  # its commonest value may stand for "nothing happened"
        values, counts = values[[counts.argmax()]], counts[[counts.argmax()]]
        if np.corrcoef(blank, pd.Series(y).rank())[0, 1] ** 2 > 0.6:
            return "whether it is blank tells the high values from the low"
    for value, share in zip(values, counts / len(y), strict=True):
        said = f"the target is {quoted(examples.target.spell(value))}"
        if np.corrcoef(blank, y == value)[0, 1] ** 2 > 0.6:
            return f"whether it is blank nearly always tells whether {said}"
        if share < 0.8 and np.mean(y[~blank] == value) > 0.99 and share ** (~blank).sum() < 1e-9:
            return f"it is filled in only where {said}"
    return ""


def _in_step(column: Column, examples: Examples) -> bool:
    """Later rows may lie beyond all the earlier ones, and then have no near row to copy."""
    is_series = examples.plan.by is By.TIME and examples.task is Goal.REGRESSION
    if not is_series or column.kind is not Kind.NUMBER:
        return False
    pairs = pd.DataFrame({"x": column.values, "y": examples.y})
    alike = [
        pairs.iloc[rows].corr("spearman").x.y for rows in (examples.split.train, examples.split.val)
    ]
    return bool(np.all(np.abs(alike) > 1 - _GIVES_AWAY / 10))


def _error_alone(column: Column, examples: Examples) -> float:
    """The validation error of copying the training row that is nearest in this column.

    It is given as a share of the error of copying a random row.
    """
    train, val, y = examples.split.train[:5000], examples.split.val, examples.y
    if not np.ptp(y[val]):
        return 1
    x = np.nan_to_num(column.values, nan=-1e200)  # being missing can give the target away too
    order = train[np.argsort(x[train], kind="stable")]
    nearest = order[np.searchsorted(x[order][:-1] / 2 + x[order][1:] / 2, x[val])]
    if examples.task is Goal.REGRESSION:
        ranks = pd.Series(y).iloc[np.append(train, val)].rank()
        return np.mean((ranks[nearest].values - ranks[val].values) ** 2) / (2 * ranks.var())
    shares = np.bincount(y[val]) / len(val)
    return np.mean(y[nearest] != y[val]) / (1 - np.sum(shares**2))


def _formula(columns: list[Column], y: Array, rows: Array) -> tuple[str, list[str]] | None:
    """The operation and its few columns. A product or a ratio is a sum of logarithms."""
    table = pd.DataFrame({c.name: c.values[rows] for c in columns if c.kind is not Kind.CATEGORY})
    table = table.loc[:, (table.isna().mean() < 0.15) & (table.nunique() > 1)]
    if table.shape[1] < 2:
        return None
    table = table.fillna(table.median())
    closeness = table.rank().corrwith(pd.Series(y).rank()).abs().sort_values(ascending=False)
    table = table[closeness.index[: min(_MOST_TRIED, len(y) // 4)]]
    plain = {(name,): table[name].to_numpy() for name in table}
    pairs = combinations(table.columns[: _MOST_MULTIPLIED * (len(y) > 100)], 2)
    products = {(a, b): plain[a,] * plain[b,] for a, b in pairs}
    usable = table.columns[(table != 0).mean() > 0.9]
    nonzero = (table[usable] != 0).all(axis=1).to_numpy() & (y != 0)
    logs = {(name,): np.log(np.abs(plain[name,][nonzero])) for name in usable}
    for operation, terms, goal, room in (
        ("sum", plain, y, _EXACT),
        ("product or ratio", logs, np.log(np.abs(y[nonzero])), _EXACT),
        ("sum of products", plain | products, y, _EXACT),
        ("sum", plain, y, _NEARLY if closeness.iloc[0] > 0.8 else 0),
    ):
        used = {name for term in _needed(terms, goal, room) for name in term}
        if 2 <= len(used) <= _FEW:
            return operation, [column.name for column in columns if column.name in used]
    return None


def _needed(terms: dict[Any, Array], y: Array, room: float) -> list[tuple[str, ...]]:
    """The fewest terms of which y is a weighted sum, in all but a fifth of the rows."""
    if len(terms) < 2 or len(y) < 3 * len(terms) + 10:
        return []
    X, rows = scale_features(np.column_stack(list(terms.values())))[0], np.arange(len(y))

    def errors(kept: list[int]) -> Array:
        A = add_ones(X[:, kept])
        return np.abs(A @ np.linalg.lstsq(A[rows], y[rows])[0] - y)

    def is_exact(kept: list[int]) -> bool:
        return bool(np.sqrt(np.mean(errors(kept)[rows] ** 2)) < room * y[rows].std())

    kept = list(range(len(terms)))
    for _ in range(4):  # a few mistyped rows must not hide the rule
        rows = np.argsort(errors(kept))[: len(y) * 4 // 5]
    if len(np.unique(y[rows])) < 5 or not is_exact(kept):
        return []
    for j in reversed(range(len(terms))):
        if is_exact(fewer := [k for k in kept if k != j]):
            kept = fewer
    return [term for j, term in enumerate(terms) if j in kept]
