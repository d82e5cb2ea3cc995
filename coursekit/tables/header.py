"""Whether a table's first row names its columns, or is already an example."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from coursekit.tables import dates
from coursekit.tables.numerals import Numerals, is_number
from coursekit.tables.table import BLANK, NO_NUMBER, folded


def is_header(first: Sequence[Any], others: Sequence[Sequence[Any]]) -> bool:
    """A row of names is unlike the rows under it. In doubt it is one, as it is in most files."""
    if _is_a_series(first):
        return True
    like = unlike = 0
    rest = [record for record in others if record != first]
    for cell, *below in zip_longest(first, *rest, fillvalue=""):
        words = [word for word in map(folded, below) if word not in BLANK | NO_NUMBER]
        if folded(cell) in BLANK | NO_NUMBER or not words:
            continue
        if sum(map(_is_amount, words[:30])) > len(words[:30]) / 2:
            if not _is_amount(cell):
                return True
            like += 1
        elif len(set(words)) <= len(words) / 5:
            like += folded(cell) in words
            unlike += folded(cell) not in words
    return like <= 4 * unlike or like < sum(map(bool, map(folded, first))) / 2


def _is_amount(cell: object) -> bool:
    return is_number(cell) or dates.looks_like_date(cell) or dates.hours(cell) >= 0


def _is_a_series(record: Sequence[Any]) -> bool:
    """Names such as 0, 1, 2 or 2019, 2021."""
    numbers = Numerals.of(np.array(list(filter(is_number, record)), dtype=object)).values(".")
    steps = np.diff(numbers)
    if not (steps.size and np.all(steps > 0)):
        return False
    are_years = np.all((numbers % 1 == 0) & (numbers >= 1900) & (numbers <= 2100))
    is_even = np.ptp(steps) == 0 and (steps.size > 1 or numbers[0] == 0 < steps[0])
    return bool(are_years or is_even)
