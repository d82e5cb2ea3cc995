"""A table as CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Mapping
from datetime import datetime, time

from coursekit.tables.numerals import is_number


def as_csv(columns: Mapping[str, Iterable[object]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in zip(*columns.values(), strict=True))
    return out.getvalue()


def _cell(value: object) -> str:
    """A spreadsheet would run text that starts like a formula. An apostrophe keeps it text."""
    if isinstance(value, float):
        return "" if value != value else repr(float(value)).removesuffix(".0")
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = str(value)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and len(text.strip()) > 1
    return f"'{text}" if is_formula and not is_number(text) else text
