"""A sheet of an .xlsx, .xls or .ods workbook."""

import io
import re
import zipfile
from contextlib import suppress
from dataclasses import replace
from typing import IO, Any

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from coursekit.errors import CourseError, unknown
from coursekit.tables import formats
from coursekit.tables.layout import find_table
from coursekit.tables.table import MOST_BYTES, MOST_CELLS, Table, folded, quoted, require_size
from coursekit.words import listed

_MOST_UNPACKED = 4 * MOST_BYTES
_CORNER = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)>\s*<(?!/)')


def from_workbook(name: str, content: bytes, sheet: str | None, header: bool | None) -> Table:
    try:
        if content.startswith(formats.ZIP):
            _require_small_workbook(name, content)
        filled = _filled_sheets(CalamineWorkbook.from_filelike(io.BytesIO(content)), sheet)
    except PasswordError:
        raise CourseError(f"{name} has a password: save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile):
        formats.refuse_others(name, content)
        raise CourseError(
            f"{name} is an archive or a damaged workbook: unpack it, or save it again."
        ) from None
    if not filled:
        raise CourseError(f"{name} is empty.")
    chosen = max(filled, key=lambda found: found.height * found.width)
    require_size(chosen.total_height + 1, chosen.total_width + 1)
    records: list[Any] = chosen.to_python(skip_empty_area=False)
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, _) in chosen.merged_cell_ranges:
            for record in records[top + 1 : bottom + 1]:  # a merged cell speaks for all its rows
                record[left : left + 1] = records[top][left : left + 1]
    table = replace(find_table(name, records, header), sheet=chosen.name)
    if others := [quoted(found.name) for found in filled if found is not chosen]:
        said = f"only the largest sheet, {quoted(chosen.name)}, was read, and not {listed(others)}"
        table.account.warn(f"In this workbook {said}. Name a sheet to read another.")
        return table.doubting(said)
    return table


def _filled_sheets(book: CalamineWorkbook, sheet: str | None) -> list[CalamineSheet]:
    sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
    if sheet is None:
        offered = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]
    elif not (offered := [about.name for about in sheets if folded(about.name) == folded(sheet)]):
        raise unknown("sheet", sheet, (about.name for about in sheets))
    try:
        opened = [book.get_sheet_by_name(title, load_merged_cells=True) for title in offered]
    except MergedCellsNotSupported:  # in .ods
        opened = [book.get_sheet_by_name(title, load_merged_cells=False) for title in offered]
    return [found for found in opened if found.height]


def _require_small_workbook(name: str, content: bytes) -> None:
    """The reader sets aside memory for every cell up to the last filled one, so look first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED:
            raise CourseError(
                f"{name} unpacks to more than {_MOST_UNPACKED // 10**9} GB: save a sample of it."
            )
        for part in archive.namelist():
            if part.startswith("xl/worksheets/"):
                with archive.open(part) as xml:
                    _require_small_sheet(xml)


def _require_small_sheet(xml: IO[bytes]) -> None:
    """The size that a sheet declares is quick to read, but counts cells that are only formatted."""
    piece = xml.read(4096)
    corner = _CORNER.search(piece)
    if not corner or int(corner[2]) * _column_number(corner[1]) <= MOST_CELLS:
        return
    rows = columns = 0
    while True:
        if cells := _FILLED_CELL.findall(piece):
            rows = max(rows, int(cells[-1][1]))
            columns = max(columns, *map(_column_number, {letters for letters, _ in cells}))
        if rows * columns > MOST_CELLS:
            require_size(rows, columns)
        if not (more := xml.read(2**20)):
            return
        piece = piece[-200:] + more


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
