"""Finding the table among a file's rows: the header, and what is title, gap or total."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from coursekit.errors import CourseError
from coursekit.tables.header import is_header
from coursekit.tables.numerals import is_number
from coursekit.tables.table import Account, Table, folded, require_size, tidy

Record = list[Any]


def find_table(title: str, records: list[Record], has_header: bool | None) -> Table:
    """The columns under the header. Rows are numbered as a spreadsheet would show them."""
    account = Account()
    filled = [i for i, record in enumerate(records) if not _is_empty(record)]
    if not filled:
        raise CourseError(f"{title} is empty.")
    place = _first_full_row([records[i] for i in filled[:200]])
    header, body, doubt = records[filled[place]], filled[place + 1 :], ""
    if has_header is None:
        has_header = is_header(header, [records[i] for i in body[:: len(body) // 500 + 1]])
        doubt = _doubt(header, filled[place] + 1, has_header, account)
    if not has_header:
        # A first row with many gaps is still data if it starts as the others do, with a number.
        place = next((k for k in range(place) if is_number(records[filled[k]][0])), place)
        body = filled[place:]
        header = _numbered([records[i] for i in body])
    if not body:
        raise CourseError(f"{title} has column names but no rows under them.")
    above = "above the header" if has_header else "above the table"
    account.drop_rows(above, (i + 1 for i in filled[:place]))
    gaps = np.setdiff1d(np.arange(filled[place] + 1, body[-1]), body)
    account.drop_rows("with no content", (gaps + 1).tolist())

    width = len(header)
    require_size(len(body), width)
    overlong = [i for i in body if not _is_empty(records[i][width:])]
    if len(overlong) > len(body) / 20:
        raise CourseError(
            f"Row {overlong[0] + 1:,} has more cells than the header's {width}, as do "
            f"{len(overlong) - 1:,} others: name every column, and put quotation marks around "
            "values that contain the separator."
        )
    whole = Counter(len(records[i]) >= width for i in body)[True] >= 0.95 * len(body)
    # Where most rows are short, the program that wrote them leaves out empty last cells.
    misshapen = {*overlong, *(i for i in body if whole and len(records[i]) < width)}
    repeated = {i for i in body if has_header and records[i][:width] == header}
    account.drop_rows("repeating the header", (i + 1 for i in sorted(repeated)))
    body = [i for i in body if i not in repeated]

    cells = np.full((len(body), width), "", dtype=object)
    for row, i in zip(cells, body, strict=True):
        row[: len(records[i])] = records[i][:width]
    columns = {
        name: column
        for name, heading, column in zip(distinct_names(header), header, cells.T, strict=True)
        if tidy(heading) or not _is_empty(column)
    }
    numbers = np.array(body, dtype=int) + 1
    table = Table(title, columns, numbers, account, doubt=doubt, has_header=has_header)
    return replace(table, misshapen=tuple(i + 1 for i in sorted(misshapen)))


def _doubt(first: Record, row: int, has_header: bool, account: Account) -> str:
    if not has_header:
        doubt = f"row {row} looks like data, so the columns are called 1, 2, 3 and so on"
        remedy = "If it holds their names, give --header yes or header=True"
    elif sum(map(is_number, first)) > sum(map(bool, map(tidy, first))) / 2:
        doubt = f"row {row} was taken for the column names, but is mostly numbers"
        remedy = "If it is data, give --header no or header=False"
    else:
        return ""
    account.warn(f"{doubt.capitalize()}. {remedy}.")
    return doubt


def _numbered(records: list[Record]) -> Record:
    """Names for the columns of a table that has none. Empty ones at its edges are no part of it."""
    width = int(np.quantile(list(map(len, records)), 0.9, method="higher"))
    used = [j for j in range(width) if not all(_is_empty(record[j : j + 1]) for record in records)]
    return [str(j - used[0] + 1) if used and used[0] <= j <= used[-1] else "" for j in range(width)]


def distinct_names(header: Sequence[object]) -> list[str]:
    """Names as written. A missing or repeated one gets its column's number: "price [3]"."""
    counts = Counter(map(folded, header))
    return [
        tidy(name)
        if tidy(name) and counts[folded(name)] == 1
        else f"{tidy(name) or 'column'} [{j}]"
        for j, name in enumerate(header, start=1)
    ]


def _is_empty(cells: Any) -> bool:
    return not any(map(tidy, cells))


def _first_full_row(records: list[Record]) -> int:
    """The first row that fills most of the table's width, unless a fuller row of words follows."""
    counts = [sum(map(bool, map(tidy, record))) for record in records]
    usual = sorted(counts)[len(counts) // 2] if len(counts) > 2 else max(counts)
    if max(counts) < 2:
        return 0
    start = place = next(i for i, count in enumerate(counts) if count > max(usual / 2, 1))
    for i, record in islice(enumerate(records), start + 1, start + 20):
        only_corner_blank = counts[place] == counts[i] - 1 and not tidy(records[place][0])
        if counts[i] > counts[place] and not only_corner_blank and not any(map(is_number, record)):
            place = i
        elif counts[i] >= usual:
            break
    return place
