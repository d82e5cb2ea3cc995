"""Telling copies of a row from rows that only happen to match."""

from collections.abc import Callable, Iterable

import numpy as np
import pandas as pd

from coursekit.models.types import Array
from coursekit.tables.columns import Column
from coursekit.tables.table import Account
from coursekit.words import counted

_MANY_REPEATS = 0.2


def repeated(columns: Iterable[Array]) -> Array:
    return pd.DataFrame(dict(enumerate(columns))).duplicated().to_numpy()


def _could_be_chance(repeats: Array, columns: list[Column], rows: Array) -> bool:
    """Whether rows match about as often when each column is shuffled.

    Related columns match more often than shuffled ones. Less is allowed for that where so many
    rows match that keeping real copies would decide the score.
    """
    rng = np.random.default_rng(0)
    by_chance = repeated(rng.permutation(column.values[rows]) for column in columns)
    return bool(by_chance.sum() > repeats.sum() / (2 if repeats.mean() > _MANY_REPEATS else 4))


def without_duplicates(
    columns: list[Column],
    unused: Callable[[], list[Column]],
    rows: Array,
    labels: Array,
    account: Account,
) -> Array:
    """A copy of a training row in the test set would let a model pass by remembering it.

    Two people who gave the same few answers are no copies, and an unused column can show that.
    """
    repeats = matches = repeated(column.values[rows] for column in columns)
    if matches.any() and _could_be_chance(matches, columns, rows):
        columns = columns + unused()
        repeats = repeated(column.values[rows] for column in columns)
    if repeats.mean() > _MANY_REPEATS and _could_be_chance(repeats, columns, rows):
        repeats = np.zeros(len(rows), bool)
    if spared := int(matches.sum() - repeats.sum()):
        account.warn(
            f"Kept {counted(spared, 'row')} duplicating an earlier one in the columns used. "
            "Those have so few values that rows must coincide, so these are separate observations."
        )
    account.drop_rows("as duplicates of earlier ones", labels[rows[repeats]].tolist())
    return rows[~repeats]
