"""Dealing rows into parts so that the held-out ones are like the rows that come next."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import pandas as pd

from coursekit.models import selection
from coursekit.models.types import Array

Fold = tuple[Array, Array]
"""The rows to train on, and the rows to hold out."""

_FOLDS = 4
_STRETCHES = 50
_DRAWS = 20


class By(StrEnum):
    RANDOM = "random"
    GROUP = "group"
    TIME = "time"


@dataclass(frozen=True)
class Plan:
    by: By
    units: Array
    """A whole number for each row. Rows that share one stay together; in time, they count up."""
    reason: str
    columns: tuple[str, ...] = ()
    cards: Array | None = None
    """The rows to deal, if more than each unit's first. The unit still goes where that one does."""

    @property
    def families(self) -> Array:
        """Rows that share their luck: those of one unit, or of one stretch of time."""
        if self.by is not By.TIME:
            return self.units
        earlier = np.searchsorted(np.sort(self.units), self.units)
        return earlier * _STRETCHES // len(earlier)

    def deal(self, y: Array, strata: Array, rng: np.random.Generator) -> list[Array] | None:
        """Training, validation and test rows, shuffled. None if y cannot vary in each."""
        best, least = None, np.inf
        for draw in range(1 if self.by is By.TIME else _DRAWS):
            # With few units to a class, dealing class by class can leave a part empty.
            parts = self._parts(strata * (draw < _DRAWS / 2), rng)
            if all(len(part) > 1 and np.ptp(y[part]) for part in parts):
                absent = [len(np.setdiff1d(strata, strata[part])) for part in parts]
                lopsided = min(map(len, parts)) < len(y) / 8 or len(parts[0]) < 0.45 * len(y)
                if (faults := 10 * absent[0] + sum(absent) + lopsided) < least:
                    best, least = parts, faults
            if least == 0:
                break
        return best and [rng.permutation(part) for part in best]

    def _parts(self, strata: Array, rng: np.random.Generator) -> list[Array]:
        if self.by is By.TIME:
            side = np.searchsorted(
                self._moments(np.arange(len(strata)), 0.6, 0.8), self.units, "right"
            )
            return [np.flatnonzero(side == k) for k in range(3)]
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

    def _moments(self, rows: Array, *shares: float) -> Array:
        """The units that start after these shares of the rows. Each is later than the last."""
        units, counts = np.unique(self.units[rows], return_counts=True)
        before, places = (np.cumsum(counts) - counts) / len(rows), [0]
        for left, share in zip(range(len(shares), 0, -1), shares, strict=True):
            nearest = min(int(np.abs(before - share).argmin()), len(units) - left)
            places.append(max(nearest, places[-1] + 1))
        return np.append(units, units[-1] + 1)[np.minimum(places[1:], len(units))]

    def rounds(self, rows: Array, strata: Array, count: int) -> list[list[Fold]]:
        """Further splits of these rows. No row is held out twice in a round."""
        units = self.units[rows]
        if self.by is By.TIME:
            cuts = (self._moments(rows, share, share + 0.25) for share in (0.5, 0.625))
            spans = [np.append(self._moments(rows, 0.75), np.inf), *cuts]
            return [[(rows[units < a], rows[(units >= a) & (units < b)])] for a, b in spans]
        _, firsts, unit = np.unique(units, return_index=True, return_inverse=True)
        rng, found = np.random.default_rng(0), []
        for _ in range(count):
            # Dealing out the units class by class leaves every fold its share of a rare one.
            place = np.lexsort((rng.random(len(firsts)), strata[rows][firsts])).argsort()
            fold = place[unit] % _FOLDS
            found.append([(rows[fold != k], rows[fold == k]) for k in range(_FOLDS)])
        return found

    def half_of(self, rows: Array) -> Array:
        """Half of these shuffled rows' units, or the later half of their time."""
        units = self.units[rows]
        if self.by is By.TIME:
            return rows[units >= np.median(units)]
        distinct = pd.unique(units)
        return rows[np.isin(units, distinct[: (len(distinct) + 1) // 2])]
