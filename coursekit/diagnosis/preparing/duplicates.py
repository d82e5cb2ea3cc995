"""Copies of a row, which are dropped, and rows that only look alike, which are kept together."""

import numpy as np
import pandas as pd

from coursekit.models.types import Array
from coursekit.tables.columns import Column


def first_matches(columns: list[Column]) -> Array:
    """For each row, the first row that has the same values in these columns."""
    frame = pd.DataFrame({j: column.values + 0.0 for j, column in enumerate(columns)})
    keys = pd.util.hash_pandas_object(frame, index=False).to_numpy()
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[places]


def _match_by_chance(columns: list[Column], firsts: Array) -> bool:
    """Chance makes near misses too: rows that differ only in the column that varies most."""
    distinct, sizes = np.unique(firsts, return_counts=True)
    counts = [np.unique(column.values[distinct], return_counts=True)[1] for column in columns]
    matches = np.array([np.sum(each**2) for each in counts])
    if matches.min() == len(distinct) and len(columns) > 2:  # it tells all the others apart
        return False
    finest = matches == matches.min()  # an amount and its logarithm are one column
    finest &= finest.sum() <= 2 or np.arange(len(columns)) == matches.argmin()
    coarser = [column for column, is_finest in zip(columns, finest, strict=True) if not is_finest]
    near_misses = len(distinct) - (len(np.unique(first_matches(coarser))) if coarser else 0)
    return bool(near_misses >= np.sum(sizes > 1) / 4)


def copies(columns: list[Column]) -> Array:
    """Which rows repeat an earlier one in every column of the file, beyond what chance would do."""
    firsts = first_matches(columns)
    repeats = firsts != np.arange(len(firsts))
    return repeats & (repeats.any() and not _match_by_chance(columns, firsts))


def look_alikes(features: list[Column]) -> Array:
    """A number for each row, shared with those that a model could not tell from it.

    With its twin among the training rows, a test row could be passed by memory. But where the
    columns have so few values that most rows have twins, the next rows will have them too.
    """
    firsts = first_matches(features)
    have_twins = np.mean(np.bincount(firsts)[firsts] > 1)
    if have_twins > 0.5 and _match_by_chance(features, firsts):
        return np.arange(len(firsts))
    return firsts
