"""A sheet of an .xlsx, .xls or .ods workbook."""

import io
import re
import warnings
import zipfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

import numpy as np
import python_calamine as calamine

from coursekit.errors import CourseError, unknown
from coursekit.tables import formats
from coursekit.tables.layout import find_table
from coursekit.tables.table import MOST_BYTES, MOST_CELLS, Table, folded, quoted, require_size
from coursekit.words import listed

Sheet = calamine.CalamineSheet

_MOST_UNPACKED = 4 * MOST_BYTES
_BYTES_A_CELL = 100
_PLACE = re.compile(rb' r="([A-Z]+)(\d+)"')
_PERCENT_STYLE = re.compile(rb'numFmtId="(9|10)"|formatCode="[^"]*%')


def from_workbook(name: str, content: bytes, sheet: str | None, header: bool | None) -> Table:
    try:
        has_percentages = content.startswith(formats.ZIP) and _inspect(name, content)
        filled = _filled_sheets(calamine.load_workbook(io.BytesIO(content)), sheet)
    except calamine.PasswordError:
        raise CourseError(f"{name} has a password: save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile):
        formats.refuse_others(name, content)
        raise CourseError(
            f"{name} is an archive or a damaged workbook: unpack it, or save it again."
        ) from None
    if not filled:
        raise CourseError(f"{name} is empty.")
    chosen = max(filled, key=lambda found: found.height * found.width)
    require_size(chosen.total_height + 1, chosen.total_width + 1)
    records: list[Any] = chosen.to_python(skip_empty_area=False)
    for j in _percent_columns(content, chosen) if has_percentages else ():
        for record in records:
            if isinstance(record[j], float):
                record[j] = f"{100 * record[j]:.12g}%"
    with suppress(calamine.MergedCellsNotSupported):
        for (top, left), (bottom, _) in chosen.merged_cell_ranges:
            for record in records[top + 1 : bottom + 1]:  # a merged cell speaks for all its rows
                record[left : left + 1] = records[top][left : left + 1]
    table = replace(find_table(name, records, header), sheet=chosen.name)
    if others := [quoted(found.name) for found in filled if found is not chosen]:
        said = f"only the largest sheet, {quoted(chosen.name)}, was read, and not {listed(others)}"
        table.account.warn(f"In this workbook {said}. Name a sheet to read another.")
        return table.doubting(said)
    return table


def _filled_sheets(book: calamine.CalamineWorkbook, sheet: str | None) -> list[Sheet]:
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    if sheet is None:
        offered = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    elif not (offered := [about.name for about in sheets if folded(about.name) == folded(sheet)]):
        raise unknown("sheet", sheet, (about.name for about in sheets))
    try:
        opened = [book.get_sheet_by_name(title, load_merged_cells=True) for title in offered]
    except calamine.MergedCellsNotSupported:  # in .ods
        opened = [book.get_sheet_by_name(title, load_merged_cells=False) for title in offered]
    return [found for found in opened if found.height]


def _percent_columns(content: bytes, sheet: Sheet) -> list[int]:
    """A cell that shows 30% holds 0.3, and the quick reader does not say how cells are shown."""
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        rows = book[sheet.name].iter_rows(max_row=200, max_col=sheet.total_width + 1)
        numbers = [cell for row in rows for cell in row if isinstance(cell.value, int | float)]
    votes: Counter[int] = Counter()
    for cell in numbers:
        votes[cell.column - 1] += 1 if re.search(r'(?<![\\"])%', cell.number_format) else -1
    return list(+votes)


def _inspect(name: str, content: bytes) -> bool:
    """Refuse a workbook that is too large, and say whether it may show percentages."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise CourseError(
                f"{name} unpacks to more than {_MOST_UNPACKED // 10**9} GB: save a sample of it."
            )
        parts = archive.namelist()
        cells = sum(_cell_count(archive.open(p)) for p in parts if p.startswith("xl/worksheets/"))
        # The reader aborts the whole process when it runs out of memory; NumPy raises an error.
        np.empty(cells * _BYTES_A_CELL, np.uint8)
        styles = archive.read("xl/styles.xml") if "xl/styles.xml" in parts else b""
        return bool(_PERCENT_STYLE.search(styles))


def _cell_count(xml: IO[bytes]) -> int:
    """Up to the last filled row and column, as the reader stores them. Declared sizes can lie."""
    rows = columns = 0
    unfinished = b""
    while piece := xml.read(2**20):
        *finished, unfinished = (unfinished[-(2**22) :] + piece).split(b"row>")
        for row in finished:
            if (last := max(row.rfind(b"v>"), row.rfind(b"is>"))) < 0:
                continue
            if place := _PLACE.match(row, max(row.rfind(b' r="', 0, last), 0)):
                rows, width = max(rows, int(place[2])), _column_number(place[1])
            else:
                rows, width = rows + 1, row.count(b"/c>")
            columns = max(columns, width)
        if rows * columns > MOST_CELLS:
            require_size(rows, columns)
    return rows * columns


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
