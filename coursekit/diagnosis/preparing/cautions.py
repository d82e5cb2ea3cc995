"""Reasons to distrust a score, however good it looks."""

import numpy as np
import pandas as pd

from coursekit.diagnosis.preparing.examples import SKEWED, Examples, Goal
from coursekit.diagnosis.training.encode import most_labels
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import Account, named_rows, quoted
from coursekit.words import counted

_FEW_TO_SCORE_ON = 50


def caution(examples: Examples, account: Account) -> None:
    most = most_labels(examples.features)
    for column in (examples.target, *examples.features):
        _extreme_value(column, examples.rows, account)
        _pile_of_zeros(column, account)
        if len(column.labels) > most and column is not examples.target:
            account.warn(
                f"The column {quoted(column.name)} has {len(column.labels):,} categories; "
                f"all but the commonest {most} were treated as one."
            )
    _skew(examples, account)
    if len(examples.split.test) < _FEW_TO_SCORE_ON:
        account.warn(
            f"The test set has only {len(examples.split.test)} rows, so the scores are rough."
        )


def _extreme_value(column: Column, rows: Array, account: Account) -> None:
    """The largest or smallest value, if it lies several ranges beyond all the others."""
    if column.kind is not Kind.NUMBER or len(values := column.distinct()) < 20:
        return
    for value, rest in ((values[-1], values[:-1]), (values[0], values[1:])):
        is_far = np.abs(rest - value).min() > 3 * np.ptp(rest)
        if is_far and (value or np.sum(column.values == 0) < 3):
            where = named_rows(rows[column.values == value])
            account.warn(
                f"The column {quoted(column.name)} has {column.spell(value)} in {where}, where all "
                f"else lies between {column.spell(rest[0])} and {column.spell(rest[-1])}. If that "
                "is a slip, mend it: one such value can decide a score."
            )


def _pile_of_zeros(column: Column, account: Account) -> None:
    """Nobody has a blood pressure of 0. But a house can have no basement, so they are kept."""
    zeros, rest = np.sum(column.values == 0), column.values[np.abs(column.values) > 0]
    values = np.unique(rest)
    if column.kind is not Kind.NUMBER or not 3 <= zeros <= len(rest) or len(values) <= 10:
        return
    low, lower, upper = np.quantile(rest, [0.05, 0.25, 0.75])
    if values[0] > 4 * np.median(np.diff(values)) and low > (upper - lower) / 2:
        account.warn(
            f"The column {quoted(column.name)} is 0 in {counted(zeros, 'row')}, and otherwise at "
            f"least {column.spell(values[0])}. If 0 means that it was not measured, leave those "
            "cells blank."
        )


def has_long_tail(column: Column, train: Array) -> bool:
    if column.kind is not Kind.NUMBER or len(column.take(train).distinct()) < 10:
        return False
    values = column.values[train]
    return bool(np.nanmin(values) >= 0 and pd.Series(values / np.nanmax(values)).skew() > 2)


def _skew(examples: Examples, account: Account) -> None:
    target, y = examples.target, examples.y
    if examples.task is Goal.REGRESSION:
        if has_long_tail(target, examples.split.train):
            account.warn(
                f"The target {quoted(target.name)} is skewed: a few extreme values decide most of "
                "the squared error."
            )
        return
    counts = np.bincount(y)
    rarest = int(counts.argmin())
    if counts[rarest] < 2 * SKEWED * counts.mean():
        remedy = "the score is F₁" if examples.is_skewed else "look at each class's recall"
        account.warn(
            f"The classes are skewed: {quoted(target.labels[rarest])} is only "
            f"{counts[rarest] / len(y):.1%} of the rows, and "
            f"{counted(np.sum(y[examples.split.test] == rarest), 'row')} of the test set. "
            f"Accuracy would hardly notice it, so {remedy}."
        )
