"""Finding the column that says whose row each one is, where the same ones come up again.

A patient and a neighborhood both repeat. The difference is that the next rows will bring new
patients and the same neighborhoods, and only a name or the other columns can hint at that.
"""

import re
from collections.abc import Container
from itertools import islice

import numpy as np
import pandas as pd

from coursekit.diagnosis.preparing import names
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind

FEWEST = 5
_MANY = 20
_MOST_COMPARED = 30


def units_of(column: Column) -> Array:
    """A number for each row's entity. A row that names none is one of its own."""
    units = pd.factorize(column.values)[0]
    return np.where(units < 0, units.max() + 1 + np.arange(len(units)), units)


def find_entity(
    columns: list[Column], features: list[Column], target: Column, declared: Container[str]
) -> Column | None:
    """`declared` holds the columns that the learner called categories."""
    repeating = list(filter(_repeats, columns))
    individuals = list(filter(_is_an_individual, repeating))
    others = [c for c in repeating if c.name not in declared and not names.names_a_category(c.name)]
    numbered = [
        c for c in others if names.names_an_identifier(c.name) and len(c.distinct()) > _MANY
    ]
    coded = islice(filter(_could_be_codes, others), _MOST_COMPARED)
    found = individuals or numbered or [c for c in coded if _acts_like_one(c, features, target)]
    return max(found, key=lambda column: _likeness(target, column), default=None)


def _repeats(column: Column) -> bool:
    known = column.values[~np.isnan(column.values)]
    if column.kind is Kind.DATE or len(known) < 0.8 * len(column.values) or np.any(known % 1):
        return False
    counts = np.unique(known, return_counts=True)[1]
    is_spread = len(counts) >= FEWEST and counts.max() < len(known) / 2
    return bool(is_spread and len(counts) < 0.95 * len(known))


def _is_an_individual(column: Column) -> bool:
    """A few words under `subject` or `family` are rather school subjects, or kinds of plant."""
    few_words = 0 < len(column.labels) <= _MANY and not re.search(r"\d", "".join(column.labels))
    is_vague = names.words(column.name) in (["subject"], ["family"], ["animal"], ["bird"])
    is_id = names.words(column.name) == ["id"]
    return is_id or (names.names_an_individual(column.name) and not (few_words and is_vague))


def _is_laid_out(column: Column) -> bool:
    """Whether each value has a run of rows, or as many rows as the others, as in a study."""
    counts = np.unique(column.values, return_counts=True)[1]
    runs = 1 + np.count_nonzero(np.diff(column.values))
    return bool(runs <= 1.05 * len(counts) or np.mean(counts == np.median(counts)) > 0.8)


def _could_be_codes(column: Column) -> bool:
    distinct = column.distinct()
    if not 10 <= len(distinct) <= len(column.values) / 2:
        return False
    is_dense = column.kind is Kind.CATEGORY or np.ptp(distinct) < 2 * len(distinct)
    return is_dense or _is_laid_out(column)


def _acts_like_one(column: Column, features: list[Column], target: Column) -> bool:
    """Whether the other columns, the target or the layout single out the rows of each value."""
    shared, count = _likeness(target, column), len(column.distinct())
    in_small_sets = _MANY < count >= len(column.values) / _MANY and _is_laid_out(column)
    if shared < 0.15 and not in_small_sets:
        return False
    others = [other for other in features if other.name != column.name][:_MOST_COMPARED]
    alike = np.array([_likeness(o, column) * (not _follows(o, column)) for o in others])
    has_traits = count > _MANY and np.sum(alike > 0.995) >= 2
    if shared < 0.15:  # growth from visit to visit can hide how alike one animal's rows are
        return bool(has_traits)
    if np.sum(alike > 0.85) >= max(len(others) / 2, 2):
        return True
    is_set_apart = has_traits or in_small_sets or (count > _MANY and shared > 0.995)
    return bool(is_set_apart and not _follows(target, column))


def _likeness(column: Column, key: Column) -> float:
    """1 if rows with one key always agree in this column, and 0 if no more than any two rows do."""
    known = ~np.isnan(column.values) & ~np.isnan(key.values)
    order = np.flatnonzero(known)[np.random.default_rng(0).permutation(known.sum())]
    order = order[np.argsort(key.values[order], kind="stable")]
    paired = np.diff(key.values[order]) == 0
    if paired.sum() < FEWEST or np.ptp(values := column.values[order]) == 0:
        return 0.0
    if column.kind is Kind.CATEGORY:
        shares = np.unique(values, return_counts=True)[1] / len(values)
        return 1 - np.mean(np.diff(values)[paired] != 0) / (1 - np.sum(shares**2))
    ranks = pd.Series(values).rank().to_numpy()
    return 1 - np.mean(np.diff(ranks)[paired] ** 2) / (2 * ranks.var())


def _follows(column: Column, key: Column) -> bool:
    """Whether near keys have near values. Then the key is a measurement such as age, no code."""
    if key.kind is Kind.CATEGORY:
        return False
    means = pd.Series(column.values).rank().groupby(key.values).mean().dropna().to_numpy()
    return len(means) < 3 or bool(np.mean(np.diff(means) ** 2) < means.var())
