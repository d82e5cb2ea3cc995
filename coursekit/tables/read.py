"""From a file, an upload or a DataFrame to a `Table`."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd

from coursekit.errors import CourseError
from coursekit.tables import formats
from coursekit.tables.layout import distinct_names
from coursekit.tables.table import MOST_BYTES, UNNAMED, Account, Table, require_size
from coursekit.tables.text import from_text
from coursekit.tables.totals import totals
from coursekit.tables.workbook import from_workbook

Source: TypeAlias = str | os.PathLike[str] | pd.DataFrame | Table


@contextmanager
def enough_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise CourseError("This table does not fit in the memory: save a sample of it.") from None


def read_table(
    source: Source,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Table:
    """Every row of a text file, a workbook or a DataFrame. The source is only ever read."""
    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        return _from_frame(source)
    if not isinstance(source, str | os.PathLike):
        raise CourseError(f"Give a file's path or a DataFrame, not a {type(source).__name__}.")
    return read_bytes(Path(source).name, file_content(source), sheet, encoding, header)


def without_strays(table: Table) -> Table:
    """The rows to learn from: none of the wrong length, and no totals."""
    account, kept = deepcopy(table.account), ~np.isin(table.rows, table.misshapen)
    account.drop_rows("with more or fewer cells than the header", table.misshapen)
    if table.columns:
        summaries = np.flatnonzero(kept)[totals([cells[kept] for cells in table.columns.values()])]
        account.drop_rows("holding totals", table.rows[summaries].tolist())
        kept[summaries] = False
    columns = {name: cells[kept] for name, cells in table.columns.items()}
    return replace(table, columns=columns, rows=table.rows[kept], account=account, misshapen=())


def file_content(source: str | os.PathLike[str]) -> bytes:
    path = Path(os.path.expanduser(source))
    try:
        _require_file_size(path.name, path.stat().st_size)
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError:
        raise CourseError(f"There is no file at {path.absolute()}.") from None
    except OSError as error:
        raise CourseError(f"{path} cannot be read: {error.strerror}.") from None


def _require_file_size(name: str, size: int) -> None:
    if size > MOST_BYTES:
        limit = f"the limit of {MOST_BYTES // 10**6} MB"
        raise CourseError(f"{name} is larger than {limit}: save a sample of it.")


@enough_memory()
def read_bytes(
    name: str,
    content: bytes,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Table:
    if header not in (None, True, False):
        raise CourseError(f"The option header must be True or False, not {header!r}.")
    _require_file_size(name, len(content))
    if content.startswith(formats.GZIP):
        content = _unpacked(name, content)
    if not content:
        raise CourseError(f"{name} is empty.")
    if content.startswith((formats.ZIP, formats.OLD_OFFICE)):
        return from_workbook(name, content, sheet, header)
    formats.refuse_others(name, content)
    return from_text(name, content, encoding, header)


def _unpacked(name: str, content: bytes) -> bytes:
    try:
        with gzip.open(io.BytesIO(content)) as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise CourseError(f"{name} is a damaged gzip file: fetch or pack it again.") from None
    _require_file_size(f"Unpacked, {name}", len(content))
    return content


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
    return Table(UNNAMED, columns, labels, Account(), categories=tuple(declared))
