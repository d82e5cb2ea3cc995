"""Text whose columns are set apart by spaces."""

import re
from collections import Counter
from itertools import groupby

import numpy as np

from coursekit.tables.numerals import is_number

_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')


def is_aligned(lines: list[str], separator: str, regularity: int) -> bool:
    """Whether spaces cut these lines better than the separator, which cuts so many alike."""
    if regularity < len(lines) / 2:
        return sum(len(_words(line)) > 1 for line in lines) > 0.8 * len(lines)
    if separator == "\t":  # a tab can stand in for some of the spaces
        return all(any(map(_holds_several_numbers, line.split("\t"))) for line in lines[-5:])
    # A comma inside the cells, as in 1,5, leaves the names above them uncut.
    width, count = Counter(len(_words(line)) for line in lines).most_common(1)[0]
    cut = [separator in line for line in lines if len(_words(line)) == width]
    return width > 1 and (
        count > regularity
        and not cut[0]
        or all(is_number(word) for line in lines[-5:] for word in line.split())
        and count >= regularity
        and not any(f"{separator} " in line for line in lines)
    )


def records(lines: list[str]) -> list[list[str]]:
    """Cells by their place in the line where they line up, since a cell may hold a space or
    be blank. Otherwise each word is a cell."""
    found = list(map(_words, lines))
    paragraphs = groupby(range(len(lines)), key=lambda i: bool(found[i]))
    rows = max((list(rows) for is_filled, rows in paragraphs if is_filled), key=len)
    if not any(map(is_number, found[rows[0]])) and any(map(is_number, found[rows[-1]])):
        found[: rows[0]] = [[line.strip()] for line in lines[: rows[0]]]  # titles, above the names
    widths = Counter(len(found[i]) for i in rows[1:] or rows)
    usual = widths.most_common(1)[0][0]
    if len(widths) == 1 and len(found[rows[0]]) == usual:
        return found
    for start in range(min(3, len(rows))):  # a title runs across the gaps
        spans = _spans([lines[i] for i in rows[start:]])
        sample = [lines[i][a:b] for i in rows[start + 1 : start + 20] for a, b in spans]
        if len(spans) > 1 and not any(map(_holds_several_numbers, sample)):
            for i in rows[start:]:
                found[i] = [lines[i][a:b].strip().strip('"') for a, b in spans]
            for i in rows[:start]:
                found[i] = [lines[i].strip()]
            return found
    if len(found[rows[0]]) == usual - 1:  # R gives no name to its column of row names
        found[rows[0]].insert(0, "")
    return found


def _words(line: str) -> list[str]:
    return [a or b for a, b in _WORD.findall(line)] if '"' in line else line.split()


def _holds_several_numbers(cell: str) -> bool:
    return sum(map(is_number, cell.split())) > 1 and all(map(is_number, cell.split()))


def _spans(lines: list[str]) -> list[tuple[int, int | None]]:
    """The stretches between the places that are blank in every line."""
    names, cells = np.zeros((2, max(map(len, lines))), bool)
    for i, line in enumerate(lines):
        letters = np.frombuffer(line.encode("utf-32-le", "replace"), "<u4")
        (cells if i else names)[: len(line)] |= letters > ord(" ")
    edges = np.flatnonzero(np.diff(names | cells, prepend=False, append=False)).reshape(-1, 2)
    is_close = [False, *(edges[1:, 0] - edges[:-1, 1] == 1), False]
    starts = set(edges[1:, 0].tolist())
    for k, (start, end) in enumerate(edges):
        # One space also parts "sale price" above narrow numbers, and a date from its time.
        is_whole = names[start:end].any() and cells[start:end].any()
        is_index = k == 0 and lines[-1][:end].strip().isdigit()
        if not (is_whole or is_index) and (is_close[k] or is_close[k + 1]):
            starts.discard(edges[k + is_close[k + 1], 0])
    return list(zip([0, *sorted(starts)], [*sorted(starts), None], strict=True))
