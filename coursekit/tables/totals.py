"""Rows that sum up others. A word such as Total only suggests one; its numbers must prove it."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from coursekit.models.types import Array
from coursekit.tables.numerals import Numerals
from coursekit.tables.table import folded

_SUM = re.compile(r"(?i) *((.* )?totals?|(sub-?)?total.*|sum|summe|gesamt)\W*")
_STATISTIC = re.compile(
    r"(average|avg|mean|median|min(imum)?|max(imum)?|count|n"
    r"|sd|sem?|st(d|andard)?\.? ?dev\w*|std|var(iance)?)\W*"
)


def totals(columns: list[Array]) -> list[int]:
    """Sums of all the rows above or of a group's, and statistics among the last rows."""
    sums, statistics, count = defaultdict(list), [], len(columns[0])
    for i, row in enumerate(zip(*columns[:5], strict=True)):
        j, label = next(((j, cell) for j, cell in enumerate(row) if cell != ""), (0, ""))
        if isinstance(label, str) and _SUM.fullmatch(label):
            sums[folded(label)].append(i)
        elif i >= count - 10 and _STATISTIC.fullmatch(folded(label)):
            statistics += [i] if np.sum(columns[j] == label) == 1 else []
    suspects = [i for rows in sums.values() for i in rows]
    if not (suspects or statistics) or len(suspects) > count / 2 + 1:
        return []
    numbers = np.array([n.values(min(n.marks, default=".")) for n in map(Numerals.of, columns)]).T
    data = pd.DataFrame(numbers).drop(suspects + statistics)
    known = data.agg(["mean", "median", "min", "max", "count", "std", "var", "sem"]).to_numpy()
    found = [i for i in statistics if any(_agreement(numbers[i], each) > 0.5 for each in known)]
    suspects = sorted(suspects + found)
    running = np.nancumsum(numbers * ~np.isin(np.arange(count), suspects)[:, None], axis=0)
    start = dict(zip(suspects, [0 * running[0], *running[suspects]], strict=False))
    for rows in sums.values():
        proven = [
            _agreement(numbers[i], running[i]) or _agreement(numbers[i], running[i] - start[i])
            for i in rows[:50]
        ]
        if np.count_nonzero(proven) > len(proven) / 2:
            found += rows
    return sorted(found)


def _agreement(written: Array, computed: Array) -> float:
    """The share of a row's numbers, other than 0, that are the computed ones, perhaps rounded."""
    agrees = [np.isclose(written, computed.round(digits), rtol=1e-3) for digits in (0, 1, 2, 9)]
    is_number = np.abs(written) > 0
    return np.sum(np.any(agrees, axis=0) & is_number) / max(is_number.sum(), 1)
