"""A text file whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bs4 import UnicodeDammit

from coursekit.errors import CourseError
from coursekit.tables import aligned
from coursekit.tables.layout import find_table
from coursekit.tables.table import Table, quoted, require_size

_SEPARATORS = "\t;,|"  # on a tie the first wins, since commas also occur inside numbers


def from_text(name: str, content: bytes, encoding: str | None, header: bool | None) -> Table:
    # Guessing among the code pages from a few accents turns £ into Ł and año into ańo.
    decoded = UnicodeDammit(
        content, [encoding] if encoding else [], user_encodings=["utf-8", "windows-1252", "latin-1"]
    )
    text = decoded.unicode_markup or ""
    if encoding and decoded.original_encoding != encoding.lower():
        raise CourseError(f"{name} cannot be read in the encoding {quoted(encoding)}.")
    if not text.strip(_SEPARATORS + " \r\n"):
        raise CourseError(f"{name} is empty.")
    if "\0" in text[:20] or text.count("\0", 0, 100_000) > text.count("\n", 0, 100_000) / 4:
        raise CourseError(f"{name} is neither CSV text nor a workbook: save it as one.")
    separator = max(_SEPARATORS, key=lambda separator: _regularity(text, separator))
    first_lines = list(islice(filter(str.strip, _lines(text)), 200))
    if aligned.is_aligned(first_lines, separator, _regularity(text, separator)):
        _require_size(text, max(len(line.split()) for line in first_lines))
        separator, records = " ", aligned.records(list(_lines(text)))
    else:
        records = _separated(name, text, separator)
    table = replace(
        find_table(name, records, header),
        usual_decimal="." if separator in ", " else None,
        encoding=decoded.original_encoding or "",
    )
    if encoding or table.encoding.startswith("utf"):
        return table
    doubt = (
        f"{name} is not Unicode and was read as {decoded.original_encoding}; "
        "if its letters look wrong, give its encoding, such as cp1250 or cp1251"
    )
    table.account.warn(f"The file {doubt}.")
    return table.doubting(doubt)


def _require_size(text: str, width: int) -> None:
    require_size(min(max(text.count("\n"), text.count("\r")), len(text) // (width or 1)), width)


def _separated(name: str, text: str, separator: str) -> list[list[str]]:
    try:
        _require_size(text, max(map(len, islice(_records(text, separator), 200)), default=0))
        records = list(_records(text, separator))
    except csv.Error:
        raise CourseError(
            f"{name} has a cell of over {csv.field_size_limit():,} characters: "
            'look for a quotation mark (") that is never closed.'
        ) from None
    if '"' in text:
        _require_closed_quotes(records, separator)
    return records


def _lines(text: str) -> Iterator[str]:
    return (line.group() for line in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)


def _regularity(text: str, separator: str) -> int:
    """How many of the first rows this separator cuts into the same number of cells."""
    widths: Counter[int] = Counter()
    try:
        for record in islice(filter(any, _records(text, separator)), 200):
            widths[len(record)] += 1
    except csv.Error:  # a wrong separator can leave a whole wide row in one cell
        pass
    return max((count for width, count in widths.items() if width > 1), default=0)


def _require_closed_quotes(records: list[list[str]], separator: str) -> None:
    """A quotation mark that is never closed would swallow the rows after it without a word."""
    width = max(map(len, records[:200]))
    for number, record in enumerate(records, start=1):
        if not re.search(r"[\r\n]", "".join(record)):
            continue
        for cell in record:
            whole = [line for line in cell.splitlines()[1:] if line.count(separator) == width - 1]
            if width > 2 and len(whole) >= (1 if len(record) != width else 3):
                raise CourseError(
                    f'Row {number:,} opens a quotation mark (") that is not closed, '
                    "so the rows after it cannot be told apart."
                )
