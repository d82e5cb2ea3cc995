"""From columns to the matrix X. All that is learned here is learned from the training rows."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.features import scale_features
from coursekit.models.tree import one_hot_columns
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import Account, quoted

MOST_CATEGORIES = 100
_MOST_ONE_HOT = 600
FEATURES_BY_DEGREE = {2: 24, 3: 8, 4: 5}
"""How many of the most useful features each degree multiplies together: 490 terms in all."""


@dataclass(frozen=True)
class Encoded:
    X: Array
    """Every row's scaled features, with no column of ones."""
    sources: Array
    """For each feature, the number of the column that it was made from."""


def encode_columns(columns: list[Column], train: Array, account: Account) -> Encoded:
    categories = sum(column.kind is Kind.CATEGORY for column in columns)
    most = int(np.clip(_MOST_ONE_HOT // max(categories, 1), 2, MOST_CATEGORIES))
    blocks = [
        _one_hot(column, train, most, account)
        if column.kind is Kind.CATEGORY
        else _filled(column, train)
        for column in columns
    ]
    X = np.hstack(blocks)
    sources = np.repeat(np.arange(len(columns)), [block.shape[1] for block in blocks])
    varies = np.ptp(X[train], axis=0) > 0
    if not varies.any():
        raise CourseError("No feature varies among the training rows, so nothing can be learned.")
    for j in np.setdiff1d(sources, sources[varies]):
        account.drop_column(columns[j].name, "it is constant in the training rows")
    X = X[:, varies]
    _, mu, sigma = scale_features(X[train])
    return Encoded((X - mu) / sigma, sources[varies])


def _one_hot(column: Column, train: Array, most: int, account: Account) -> Array:
    """Missing is a category of its own. One that training never saw is 0 in every column."""
    values = np.nan_to_num(column.values, nan=-1)
    seen, first, counts = np.unique(values[train], return_index=True, return_counts=True)
    commonest = seen[np.lexsort((first, -counts))]
    if len(seen) > most:
        account.warn(
            f"The column {quoted(column.name)} has {len(seen):,} categories in the training rows; "
            f"all but the commonest {most} were treated as one."
        )
    return one_hot_columns(values, commonest[: 1 if len(seen) == 2 else most])


def _filled(column: Column, train: Array) -> Array:
    """Gaps get the median, and a further feature says where they were."""
    missing = np.isnan(column.values)
    if missing[train].all():
        return np.zeros((len(missing), 1))
    values = np.where(missing, np.nanmedian(column.values[train]), column.values)
    parts = _calendar(values) if column.kind is Kind.DATE else [values]
    return np.column_stack([*parts, missing] if missing[train].any() else parts)


def _calendar(days: Array) -> list[Array]:
    """The date itself, its place in the year and in the day, and whether it is a weekend."""
    in_year, in_day = 2 * np.pi * days / 365.2425, 2 * np.pi * np.round(days % 1, 6)
    weekend = (days // 1 + 3) % 7 >= 5  # day 0 was a Thursday
    return [days, np.sin(in_year), np.cos(in_year), weekend, np.sin(in_day), np.cos(in_day)]


class Terms:
    """Polynomial terms of the features. `ranked` lists the features, most useful first."""

    def __init__(self, X_train: Array, ranked: Array) -> None:
        # One mistyped value, raised to the fourth power, would outweigh every other row.
        self._low, self._high = np.quantile(X_train, [0.001, 0.999], axis=0, method="nearest")
        flat = self._low == self._high
        self._low[flat], self._high[flat] = X_train.min(axis=0)[flat], X_train.max(axis=0)[flat]
        is_flag = np.all(
            (X_train == X_train.min(axis=0)) | (X_train == X_train.max(axis=0)), axis=0
        )
        self._products = [
            list(factors)
            for degree, count in FEATURES_BY_DEGREE.items()
            for factors in combinations_with_replacement(ranked[:count], degree)
            if not any(is_flag[j] and factors.count(j) > 1 for j in factors)  # its square is itself
        ]
        self.degrees = sorted({1, *map(len, self._products)})

    def count(self, degree: int) -> int:
        return len(self._low) + sum(len(factors) <= degree for factors in self._products)

    def of(self, X: Array, degree: int) -> Array:
        if degree == 1:
            return X
        terms = np.empty((self.count(degree), len(X)))
        terms[: X.shape[1]] = X.clip(self._low, self._high).T
        for row, factors in zip(terms[X.shape[1] :], self._products, strict=False):
            row[:] = terms[factors].prod(axis=0)
        return terms.T
