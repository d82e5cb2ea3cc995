"""Dealing rows into parts so that the held-out ones are like the rows that come next."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import product

import numpy as np
import pandas as pd

from coursekit.diagnosis.splitting.chronology import Timeline
from coursekit.models import selection
from coursekit.models.types import Array

Holdout = tuple[Array, Array]
"""The rows to train on, shuffled, and the rows to hold out."""

_FOLDS = 5
_DRAWS = 20
_ENOUGH_VALIDATION_FAMILIES = 700
_QUICK_TO_RETRAIN = 300_000  # cells


class By(StrEnum):
    RANDOM = "random"
    GROUP = "group"
    TIME = "time"


@dataclass(frozen=True)
class Split:
    """Where the validation rows are too few, `folds` also holds out training rows, in turn."""

    train: Array
    val: Array
    test: Array
    folds: list[Holdout]
    test_folds: list[Holdout]


def held_out(folds: list[Holdout]) -> Array:
    return np.concatenate([held for _, held in folds] or [np.arange(0)])


@dataclass(frozen=True)
class Plan:
    by: By
    units: Array
    """A whole number for each row. Rows that share one stay together; in time, they count up."""
    reason: str
    columns: tuple[str, ...] = ()
    cards: Array | None = None
    """The rows to deal, if more than each unit's first. The unit still goes where that one does."""
    timeline: Timeline | None = None

    @property
    def families(self) -> Array:
        """Rows that share their luck: those of one unit, or of one stretch of time."""
        return self._stretches(50) if self.by is By.TIME else self.units

    def _stretches(self, count: int) -> Array:
        return np.searchsorted(np.sort(self.units), self.units) * count // len(self.units)

    def deal(self, y: Array, strata: Array, width: int, rng: np.random.Generator) -> Split | None:
        """None if y cannot vary in each part. `width` is the number of columns."""
        if self.by is By.TIME:
            return self._forward(y, strata, max(_QUICK_TO_RETRAIN // width, 4000), rng)
        best, least = None, np.inf
        for draw in range(_DRAWS):
            # With few units to a class, dealing class by class can leave a part empty.
            parts = self._parts(strata * (draw < _DRAWS / 2), rng)
            if all(len(part) > 1 and np.ptp(y[part]) for part in parts):
                absent = [len(np.setdiff1d(strata, strata[part])) for part in parts]
                lopsided = min(map(len, parts)) < len(y) / 8 or len(parts[0]) < 0.45 * len(y)
                if (faults := 10 * absent[0] + sum(absent) + lopsided) < least:
                    best, least = parts, faults
            if least == 0:
                break
        if best is None:
            return None
        train, val, test = (rng.permutation(part) for part in best)
        is_enough = len(np.unique(self.units[val])) >= _ENOUGH_VALIDATION_FAMILIES
        if is_enough or len(train) * width > _QUICK_TO_RETRAIN:
            return Split(train, val, test, [(train, val)], [(train, test)])
        pool = rng.permutation(np.append(train, val))
        _, firsts, unit = np.unique(self.units[pool], return_index=True, return_inverse=True)
        # Dealing out the units class by class leaves every fold its share of a rare one.
        fold = np.lexsort((firsts, strata[pool][firsts])).argsort()[unit] % _FOLDS
        folds = [(pool[fold != k], pool[fold == k]) for k in np.unique(fold)]
        return Split(train, val, test, [f for f in folds if np.ptp(y[f[0]])], [(pool, test)])

    def _parts(self, strata: Array, rng: np.random.Generator) -> list[Array]:
        _, firsts, unit = np.unique(self.units, return_index=True, return_inverse=True)
        cards = firsts if self.cards is None else self.cards
        side, order = np.zeros(len(strata), int), []
        for stratum in pd.unique(strata):  # in order of appearance, which no respelling changes
            rows = cards[strata[cards] == stratum]
            for k, dealt in enumerate(selection.split(len(rows), rng)):
                side[rows[dealt]] = k
                order.append(rows[dealt])
        rows = np.concatenate([*order, np.setdiff1d(np.arange(len(strata)), cards)])
        return [rows[side[firsts][unit][rows] == k] for k in range(3)]

    def _forward(
        self, y: Array, strata: Array, most: int, rng: np.random.Generator
    ) -> Split | None:
        """Each tenth is predicted from all before it: four validate, and the last two test.

        Either part starts earlier if it would hold too little of a class, as a weekend may.
        """
        rows = rng.permutation(len(y))
        tenth = self._stretches(10)[rows]

        def varies(part: Array, mixed: float = 0) -> bool:
            return bool(len(part) > 3 and np.ptp(y[part]) and strata[part].std() >= mixed)

        def folds(start: int, end: int) -> list[Holdout]:
            found = ((rows[tenth < k][:most], rows[tenth == k]) for k in range(max(start, 1), end))
            return [(seen, held) for seen, held in found if len(held) and varies(seen)]

        counts = range(4 if len(y) < most else 2, 8)  # a large table affords fewer folds
        for mixed, cut, count in product((strata.std() / 2, 0), range(8, 1, -1), counts):
            early, late = folds(cut - count, cut), folds(cut, 10)
            if varies(held_out(early), mixed) and varies(held_out(late), mixed):
                val = held_out(early[-2:])
                train = rows[self.units[rows] < self.units[val].min()]
                return Split(train, val, held_out(late), early, late)
        return None
