"""From columns to the matrix X. All that is learned here is learned from the training rows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from coursekit.errors import CourseError
from coursekit.models.features import scale_features
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import Account, quoted

MOST_CATEGORIES = 100
_MOST_ONE_HOT = 600
FEATURES_BY_DEGREE = {2: 24, 3: 8, 4: 5}
"""How many of the most useful features each degree multiplies together: 490 terms in all."""


MISSING = "missing"
PARTS: dict[str, Callable[[Array], Array]] = {
    "value": lambda values: values,
    "year_sin": lambda days: np.sin(2 * np.pi * days / 365.2425),
    "year_cos": lambda days: np.cos(2 * np.pi * days / 365.2425),
    "weekend": lambda days: (days // 1 + 3) % 7 >= 5,  # day 0 was a Thursday
    "day_sin": lambda days: np.sin(2 * np.pi * np.round(days % 1, 6)),
    "day_cos": lambda days: np.cos(2 * np.pi * np.round(days % 1, 6)),
}
"""The features of a date; a number has only the first. Saved models rely on these meanings."""

Feature = tuple[str, str | int]
"""A column's name, and MISSING, a key of PARTS, or the position of one of its labels."""


@dataclass(frozen=True)
class Encoder:
    features: list[Feature]
    medians: dict[str, float]
    mu: Array
    sigma: Array

    def __call__(self, columns: Iterable[Column]) -> Array:
        return (_unscaled(columns, self.features, self.medians) - self.mu) / self.sigma


@dataclass(frozen=True)
class Encoded:
    X: Array
    """Every row's scaled features, with no column of ones."""
    sources: Array
    """For each feature, the name of the column that it was made from."""
    encoder: Encoder


def encode_columns(columns: list[Column], train: Array, account: Account) -> Encoded:
    categories = sum(column.kind is Kind.CATEGORY for column in columns)
    most = int(np.clip(_MOST_ONE_HOT // max(categories, 1), 2, MOST_CATEGORIES))
    features: list[Feature] = []
    medians = {}
    for column in columns:
        name, values = column.name, column.values[train]
        if column.kind is Kind.CATEGORY:
            features += _one_hot(column.take(train), most, account)
        elif not np.isnan(values).all():
            # Gaps get the median, and a further feature says where they were.
            medians[name] = float(np.nanmedian(values))
            parts = [*PARTS] if column.kind is Kind.DATE else ["value"]
            features += [(name, part) for part in parts + [MISSING] * int(np.isnan(values).any())]
    X = _unscaled(columns, features, medians)
    varies = np.ptp(X[train], axis=0) > 0
    if not varies.any():
        raise CourseError("No feature varies among the training rows, so nothing can be learned.")
    features = [feature for feature, kept in zip(features, varies, strict=True) if kept]
    sources = np.array([name for name, _ in features], dtype=object)
    for name in sorted({column.name for column in columns} - set(sources)):
        account.drop_column(name, "it is constant in the training rows")
    X = X[:, varies]
    _, mu, sigma = scale_features(X[train])
    return Encoded((X - mu) / sigma, sources, Encoder(features, medians, mu, sigma))


def _one_hot(column: Column, most: int, account: Account) -> list[Feature]:
    """Missing is a category of its own. One that training never saw is 0 in every feature."""
    values = np.nan_to_num(column.values, nan=-1)
    seen, first, counts = np.unique(values, return_index=True, return_counts=True)
    commonest = seen[np.lexsort((first, -counts))][: 1 if len(seen) == 2 else most]
    if len(seen) > most:
        account.warn(
            f"The column {quoted(column.name)} has {len(seen):,} categories in the training rows; "
            f"all but the commonest {most} were treated as one."
        )
    return [(column.name, MISSING if k < 0 else int(k)) for k in commonest]


def _unscaled(
    columns: Iterable[Column], features: list[Feature], medians: dict[str, float]
) -> Array:
    by_name = {column.name: column.values for column in columns}
    X = np.empty((len(features), len(next(iter(by_name.values())))))
    for row, (name, part) in zip(X, features, strict=True):
        values = by_name[name]
        if isinstance(part, int):
            row[:] = values == part
        elif part == MISSING:
            row[:] = np.isnan(values)
        else:
            row[:] = PARTS[part](np.where(np.isnan(values), medians[name], values))
    return np.ascontiguousarray(X.T)


@dataclass(frozen=True)
class Terms:
    """Polynomial terms of the features, which are first held between `low` and `high`."""

    low: Array
    high: Array
    products: list[list[int]]

    @classmethod
    def among(cls, X_train: Array, ranked: Array) -> "Terms":
        """`ranked` lists the features, most useful first."""
        # One mistyped value, raised to the fourth power, would outweigh every other row.
        low, high = np.quantile(X_train, [0.001, 0.999], axis=0, method="nearest")
        least, most = X_train.min(axis=0), X_train.max(axis=0)
        is_flag = np.all((X_train == least) | (X_train == most), axis=0)
        products = [
            list(factors)
            for degree, count in FEATURES_BY_DEGREE.items()
            for factors in combinations_with_replacement(ranked[:count].tolist(), degree)
            if not any(is_flag[j] and factors.count(j) > 1 for j in factors)  # its square is itself
        ]
        return cls(np.where(low == high, least, low), np.where(low == high, most, high), products)

    @property
    def degrees(self) -> list[int]:
        return sorted({1, *map(len, self.products)})

    def count(self, degree: int) -> int:
        return len(self.low) + sum(len(factors) <= degree for factors in self.products)

    def of(self, X: Array, degree: int) -> Array:
        if degree == 1:
            return X
        terms = np.empty((self.count(degree), len(X)))
        terms[: X.shape[1]] = X.clip(self.low, self.high).T
        for row, factors in zip(terms[X.shape[1] :], self.products, strict=False):
            row[:] = terms[factors].prod(axis=0)
        return terms.T
