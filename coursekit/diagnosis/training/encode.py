"""From columns to the matrix X. All that is learned here is learned from the training rows."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass

import numpy as np

from coursekit.models.features import scale_features
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind

MOST_CATEGORIES = 100
_MOST_ONE_HOT = 600

MISSING = "missing"
_PARTS: dict[str, Callable[[Array], Array]] = {
    "value": lambda values: values,
    "year_sin": lambda days: np.sin(2 * np.pi * days / 365.2425),
    "year_cos": lambda days: np.cos(2 * np.pi * days / 365.2425),
    "month": lambda days: (days // 1).astype(int).astype("M8[D]").astype("M8[M]").astype(int) % 12,
    "weekend": lambda days: (days // 1 + 3) % 7 >= 5,  # day 0 was a Thursday
    "weekday": lambda days: (days // 1 + 3) % 7,
    "day_sin": lambda days: np.sin(2 * np.pi * np.round(days % 1, 6)),
    "day_cos": lambda days: np.cos(2 * np.pi * np.round(days % 1, 6)),
    "hour": lambda days: np.round(days % 1 * 24, 4) // 1,
}
"""A part such as `hour 7` is 1 at that hour and else 0. Saved models rely on these meanings."""

CALENDAR = {
    "trend": ["value"],
    "season": ["year_sin", "year_cos"],
    "weekend": ["weekend"],
    "time of day": ["day_sin", "day_cos"],
    "month": [f"month {k}" for k in range(12)],
    "weekday": [f"weekday {k}" for k in range(7)],
    "hour": [f"hour {k}" for k in range(24)],
}
# Part of a cycle shows nothing about the rest of it.
_DAYS_NEEDED = {"season": 330, "month": 330, "weekday": 6, "time of day": 0.9, "hour": 0.9}

Feature = tuple[str, str | int]
"""A column's name, and MISSING, a part in CALENDAR, or the position of one of its labels."""


@dataclass(frozen=True)
class Encoder:
    features: list[Feature]
    medians: dict[str, float]
    mu: Array
    sigma: Array

    def __call__(self, columns: Iterable[Column]) -> Array:
        return (_unscaled(columns, self.features, self.medians) - self.mu) / self.sigma


def most_labels(columns: list[Column]) -> int:
    categories = sum(column.kind is Kind.CATEGORY for column in columns)
    return int(np.clip(_MOST_ONE_HOT // max(categories, 1), 2, MOST_CATEGORIES))


def learn_encoder(columns: list[Column], unused: Container[tuple[str, str]] = ()) -> Encoder:
    features: list[Feature] = []
    medians, most = {}, most_labels(columns)
    for column in columns:
        name, known = column.name, column.values[~np.isnan(column.values)]
        if column.kind is Kind.CATEGORY:
            features += _one_hot(column, most)
        elif len(known):
            medians[name] = float(np.median(known))
            for group in CALENDAR if column.kind is Kind.DATE else ["trend"]:
                if (name, group) not in unused and np.ptp(known) >= _DAYS_NEEDED.get(group, 0):
                    features += [(name, part) for part in CALENDAR[group]]
            features.append((name, MISSING))  # gaps get the median, and this says where they were
    features = features or [(columns[0].name, MISSING)]
    X = _unscaled(columns, features, medians)
    kept = np.flatnonzero(np.ptp(X, axis=0)).tolist() or [0]  # a model needs at least one
    return Encoder([features[j] for j in kept], medians, *scale_features(X[:, kept])[1:])


def _one_hot(column: Column, most: int) -> list[Feature]:
    """Missing is a category of its own. One that training never saw is 0 in every feature."""
    values = np.nan_to_num(column.values, nan=-1)
    seen, first, counts = np.unique(values, return_index=True, return_counts=True)
    # Of two, the rarer gets the feature, so that an unknown label counts as the commoner.
    commonest = seen[np.lexsort((first, -counts))][1 if len(seen) == 2 else 0 : most]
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
            unit, _, k = part.partition(" ")
            found = _PARTS[unit](np.nan_to_num(values, nan=medians[name]))
            row[:] = found == int(k) if k else found
    return np.ascontiguousarray(X.T)
