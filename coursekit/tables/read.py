"""From a file, an upload or a DataFrame to a `Table`."""

import csv
import io
import os
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from bs4 import UnicodeDammit
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from coursekit.errors import CourseError, unknown
from coursekit.tables.layout import distinct_names, find_table
from coursekit.tables.table import MOST_BYTES, Account, Table, folded, quoted, require_size
from coursekit.words import listed

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Table

_SEPARATORS = "\t;,|"  # on a tie the first wins, since commas also occur inside numbers
_MOST_UNPACKED = 4 * MOST_BYTES
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def read_table(source: Source, sheet: str | None = None, encoding: str | None = None) -> Table:
    """The table in a CSV or .xlsx file, or in a DataFrame. The source is only ever read."""
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        return _from_frame(source)
    if not isinstance(source, str | os.PathLike):
        raise CourseError(f"Give a file's path or a DataFrame, not a {type(source).__name__}.")
    path = Path(os.path.expanduser(source))
    try:
        require_file_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise CourseError(f"There is no file at {path.absolute()}.") from None
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None
    return read_bytes(path.name, content, sheet, encoding)


def require_file_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise CourseError(
            f"{name} is larger than the limit of {MOST_BYTES // 10**6} MB: save a sample of it."
        )


def read_bytes(
    name: str, content: bytes, sheet: str | None = None, encoding: str | None = None
) -> Table:
    require_file_size(name, len(content))
    if not content:
        raise CourseError(f"{name} is empty.")
    if content.startswith(_OLD_EXCEL):
        raise CourseError(
            f"{name} is an old or password-protected workbook: save it as plain .xlsx or as CSV."
        )
    if content.startswith(_ZIP):
        try:
            return _from_workbook(name, content, sheet)
        except (CalamineError, zipfile.BadZipFile):
            raise CourseError(
                f"{name} is an archive or a damaged workbook: unpack it, or save it again."
            ) from None
    return _from_text(name, content, encoding)


def _from_frame(frame: pd.DataFrame) -> Table:
    rows = frame.index.to_flat_index()
    is_data = any(frame.index.names) or isinstance(frame.index, pd.DatetimeIndex)
    if is_data and set(frame.index.names).isdisjoint(frame.columns):
        frame = frame.rename_axis([name or "time" for name in frame.index.names])
        frame = frame.reset_index(allow_duplicates=True)
    require_size(*frame.shape)
    cells = (
        column.to_numpy(float, na_value=np.nan)
        if column.dtype.kind in "iuf"
        else column.astype(object).where(column.notna(), "").to_numpy()
        for _, column in frame.items()
    )
    columns = dict(zip(distinct_names(list(frame.columns)), cells, strict=True))
    declared = (n for n, kind in zip(columns, frame.dtypes, strict=True) if kind == "category")
    labels = rows.to_numpy(int) if rows.dtype.kind in "iu" else np.array(list(map(str, rows)))
    return Table("Your table", columns, labels, Account(), categories=tuple(declared))


def _from_text(name: str, content: bytes, encoding: str | None) -> Table:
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
        raise CourseError(f"{name} is neither CSV text nor an .xlsx workbook: save it as one.")
    try:
        separator = max(_SEPARATORS, key=lambda separator: _regularity(text, separator))
        width = max(map(len, islice(_records(text, separator), 200)), default=0)
        require_size(min(max(text.count("\n"), text.count("\r")), len(text) // (width or 1)), width)
        records = list(_records(text, separator))
    except csv.Error:
        raise CourseError(
            f"{name} has a cell of over {csv.field_size_limit():,} characters: "
            'look for a quotation mark (") that is never closed.'
        ) from None
    if '"' in text:
        _require_closed_quotes(records, separator)
    table = replace(find_table(name, records), usual_decimal="." if separator == "," else None)
    if encoding or (decoded.original_encoding or "").startswith("utf"):
        return table
    doubt = (
        f"{name} is not Unicode and was read as {decoded.original_encoding}; "
        "if its letters look wrong, give its encoding, such as cp1250 or cp1251"
    )
    table.account.warn(f"The file {doubt}.")
    return replace(table, doubt=doubt)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = (line.group() for line in re.finditer(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+", text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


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


def _from_workbook(name: str, content: bytes, sheet: str | None) -> Table:
    _require_small_workbook(name, content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    if sheet is None:
        offered = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
    elif not (offered := [about.name for about in sheets if folded(about.name) == folded(sheet)]):
        raise unknown("sheet", sheet, (about.name for about in sheets))
    opened = (book.get_sheet_by_name(title, load_merged_cells=True) for title in offered)
    filled = [found for found in opened if found.height]
    if not filled:
        raise CourseError(f"{name} is empty.")
    chosen = max(filled, key=lambda found: found.height * found.width)
    require_size(chosen.height, chosen.width)
    records: list[Any] = chosen.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in chosen.merged_cell_ranges:
        for record in records[top + 1 : bottom + 1]:  # a merged cell speaks for all its rows
            record[left : left + 1] = records[top][left : left + 1]
    table = find_table(name, records)
    if others := [quoted(found.name) for found in filled if found is not chosen]:
        said = f"only the largest sheet, {quoted(chosen.name)}, was read, and not {listed(others)}"
        table.account.warn(f"In this workbook {said}. Name a sheet to read another.")
        return replace(table, doubt=said)
    return table


def _require_small_workbook(name: str, content: bytes) -> None:
    """The reader sets aside memory for every cell up to the last, so ask the sizes first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise CourseError(
                f"{name} unpacks to more than {_MOST_UNPACKED // 10**9} GB: save a sample of it."
            )
        for part in archive.namelist():
            if part.startswith("xl/worksheets/"):
                with archive.open(part) as xml:
                    corner = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', xml.read(4096))
                if corner:
                    letters = enumerate(reversed(corner[1]))
                    require_size(int(corner[2]), sum((c - 64) * 26**i for i, c in letters))
