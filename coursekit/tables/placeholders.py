"""Numbers such as −999 that stand for "missing"."""

import re

import numpy as np

from coursekit.models.types import Array

_RECURS = 3
_CONVENTIONAL = re.compile(r"-(\d)\1*(\.\1+)?|-[1-9]00+|9+[78]?(\.9+)?|77+|88+")


def placeholders(values: Array, counts: Array) -> list[float]:
    """Of a column's different cells and their counts, the usual codes far from all the rest."""
    known = ~np.isnan(values)
    distinct, places = np.unique(values[known], return_inverse=True)
    counts, found = np.bincount(places, counts[known]), []
    while len(distinct) > 3:
        ends = [end for end in (0, -1) if _could_be_code(distinct[end], counts[end])]
        # The other end is left out of the comparison if it may be a second code.
        inner = slice(int(0 in ends), -1 if -1 in ends else None)
        far = [end for end in ends if _is_far(distinct[end], distinct[inner], counts[inner])]
        if not far:
            break
        found += distinct[far].tolist()
        distinct, counts = np.delete(distinct, far), np.delete(counts, far)
    return found


def _could_be_code(value: float, count: float) -> bool:
    """All nines need not recur to be believed."""
    pattern = _CONVENTIONAL if count >= _RECURS else r"-99+|999+"
    return bool(re.fullmatch(pattern, f"{value:.15g}"))


def _is_far(value: float, rest: Array, counts: Array) -> bool:
    gap, span = np.abs(rest - value).min(), np.ptp(rest)
    if len(rest) <= 10:  # few values, such as doses, can be far apart; the points of a scale cannot
        return bool(len(rest) > 1 and np.all(np.diff(rest) == 1) and gap > 3 * (span + 2))
    if value < 0 <= rest[0]:  # a long tail can make the span of true values larger than any gap
        low, high = np.quantile(rest, [0.25, 0.75], weights=counts, method="inverted_cdf")
        if gap > max((high - low) / 4, 5 * np.median(np.diff(rest[:10]))):
            return True
    return bool(gap > 2 * span)
