"""Reasons to distrust a score, however good it looks."""

import numpy as np
import pandas as pd

from coursekit.diagnosis.prepare import SKEWED, Examples, Task
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import Account, quoted, tidy
from coursekit.words import counted

_GIVES_AWAY = 0.05
_FEW_TO_SCORE_ON = 50


def caution(examples: Examples, account: Account) -> None:
    for column in examples.features:
        if _error_from_one_column(column, examples) < _GIVES_AWAY:
            account.warn(
                f"The column {quoted(column.name)} gives the target away: by itself it predicts it "
                "almost perfectly. That is fine if it will be known at prediction time. If not, it "
                "is a leak, and the scores mean nothing until you ignore it."
            )
    for column in (examples.target, *examples.features):
        _extreme_value(column, examples.rows, account)
    _skew(examples, account)
    if dated := [column for column in examples.features if column.kind is Kind.DATE]:
        account.warn(
            f"The rows were split at random, not by {quoted(dated[0].name)}. If the aim is to "
            "predict later dates, expect a lower score."
        )
    if len(examples.test) < _FEW_TO_SCORE_ON:
        account.warn(
            f"The test set has only {len(examples.test)} rows, so the scores are rough. "
            "Try another seed to see how much they move."
        )


def _error_from_one_column(column: Column, examples: Examples) -> float:
    """The validation error of copying the training row that is nearest in this column.

    It is given as a share of the error of copying a random row.
    """
    train, val, y = examples.train[:5000], examples.val, examples.y
    x = np.nan_to_num(column.values, nan=-1e200)  # being missing can give the target away too
    order = train[np.argsort(x[train], kind="stable")]
    nearest = order[np.searchsorted(x[order][:-1] / 2 + x[order][1:] / 2, x[val])]
    if examples.task is Task.REGRESSION:
        ranks = pd.Series(y[np.append(train, val)]).rank(pct=True).to_numpy()
        rank_of = np.zeros(len(y))
        rank_of[np.append(train, val)] = ranks
        return np.mean((rank_of[nearest] - rank_of[val]) ** 2) / (2 * ranks.var())
    shares = np.bincount(y[val]) / len(val)
    return np.mean(y[nearest] != y[val]) / (1 - np.sum(shares**2))


def _extreme_value(column: Column, rows: Array, account: Account) -> None:
    """The largest or smallest value, if it lies several ranges beyond all the others."""
    if column.kind is not Kind.NUMBER or len(values := column.distinct()) < 20:
        return
    for value, rest in ((values[-1], values[:-1]), (values[0], values[1:])):
        if np.abs(rest - value).min() > 3 * np.ptp(rest):
            account.warn(
                f"The column {quoted(column.name)} has {column.spell(value)} in row "
                f"{tidy(rows[np.argmax(column.values == value)])}, where all else lies between "
                f"{column.spell(rest[0])} and {column.spell(rest[-1])}. If that is a slip, mend "
                "it: one such value can decide a score."
            )


def _has_long_tail(column: Column, train: Array) -> bool:
    if column.kind is not Kind.NUMBER or len(column.take(train).distinct()) < 10:
        return False
    values = column.values[train]
    return bool(np.nanmin(values) >= 0 and pd.Series(values / np.nanmax(values)).skew() > 2)


def long_tailed(examples: Examples, useful: list[str]) -> list[str]:
    """Of the target and the most useful columns, those that a logarithm would even out."""
    by_name = {column.name: column for column in examples.features}
    columns = [examples.target, *(by_name[name] for name in useful[:3])]
    return [column.name for column in columns if _has_long_tail(column, examples.train)]


def _skew(examples: Examples, account: Account) -> None:
    target, y = examples.target, examples.y
    if examples.task is Task.REGRESSION:
        if _has_long_tail(target, examples.train):
            account.warn(
                f"The target {quoted(target.name)} is skewed: a few extreme values decide most of "
                "the squared error. Its logarithm may be the better thing to predict."
            )
        return
    counts = np.bincount(y)
    rarest = int(counts.argmin())
    if counts[rarest] < 2 * SKEWED * counts.mean():
        remedy = "the score is F₁" if examples.is_skewed else "look at each class's recall"
        account.warn(
            f"The classes are skewed: {quoted(target.labels[rarest])} is only "
            f"{counts[rarest] / len(y):.1%} of the rows, and "
            f"{counted(np.sum(y[examples.test] == rarest), 'row')} of the test set. "
            f"Accuracy would hardly notice it, so {remedy}."
        )
