"""A column's cells, and what most of them look like."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from coursekit.models.types import Array
from coursekit.tables import dates
from coursekit.tables.numerals import Numerals
from coursekit.tables.table import BLANK, NO_NUMBER, folded, quoted, tidy


class Cells:
    """One column's different cells, each of which is looked at once."""

    def __init__(self, name: str, cells: Array, rows: Array) -> None:
        self.name, self._rows = name, rows
        try:
            self.codes, self.unique = pd.factorize(cells, use_na_sentinel=False)
        except TypeError:  # a DataFrame's cells can be lists
            self.codes, self.unique = pd.factorize(np.array(list(map(str, cells)), dtype=object))
        self.counts = np.bincount(self.codes, minlength=len(self.unique))
        self.numerals = Numerals.of(self.unique)
        others = np.flatnonzero(~self.numerals.readable)
        words = [folded(cell) for cell in self.unique[others]]
        self.blank, self.expected = np.zeros((2, len(self.unique)), bool)
        self.blank[others] = [word in BLANK for word in words]
        self.expected[others] = [word in NO_NUMBER for word in words]
        self.expected |= self.blank
        filled = self.counts[~self.expected].sum()
        self.is_numbers = bool(self.counts[self.numerals.readable].sum() > filled / 2)
        self.is_dates = not self.is_numbers and self._seems(dates.looks_like_date)
        self.is_times = not self.is_numbers and self._seems(lambda cell: dates.hours(cell) >= 0)
        self.orders = dates.orders_shown(self.unique) if self.is_dates else set()

    def _seems(self, test: Callable[[object], bool]) -> bool:
        sample = self.unique[~self.expected][:200]
        return sum(map(test, sample)) > len(sample) / 2

    def first(self, chosen: Array) -> str:
        """The first of the chosen cells, and where it is."""
        row = np.argmax(chosen[self.codes])
        return f"{quoted(self.unique[self.codes[row]])} in row {tidy(self._rows[row])}"
