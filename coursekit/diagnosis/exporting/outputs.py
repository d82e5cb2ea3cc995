"""Writing a file for the learner without destroying any but an earlier one of its kind."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, time
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.storage import write_atomically
from coursekit.tables.numerals import is_number


@dataclass(frozen=True)
class Output:
    noun: str
    mark: bytes
    """A pattern that the start of every file of this kind matches."""
    suffixes: tuple[str, ...] = ()

    def path(self, path: str | os.PathLike[str]) -> Path:
        path = Path(os.path.expanduser(path))
        if self.suffixes and path.suffix.lower() not in self.suffixes:
            raise CourseError(f"The name {path.name} must end in {self.suffixes[0]}.")
        if not os.path.isdir(path.parent):
            raise CourseError(f"There is no folder '{path.parent}' to put the {self.noun} in.")
        if os.path.exists(path) and not self._is_replaceable(path):
            raise CourseError(f"{path} is not an earlier {self.noun}: choose another name.")
        return path

    def write(self, path: str | os.PathLike[str], content: bytes) -> Path:
        path = self.path(path)
        try:
            write_atomically(path, content)
        except OSError as error:
            raise CourseError(f"{path} cannot be written: {error.strerror}.") from None
        return path

    def _is_replaceable(self, path: Path) -> bool:
        if not (path.is_file() and os.access(path, os.R_OK)):
            return False
        with path.open("rb") as file:
            return bool(re.match(self.mark + rb"|\Z", file.read(100_000)))


REPORT = Output("report", rb"(?s).{,1000}<title>Diagnosis</title>", (".html", ".htm"))
MODEL = Output("model", rb'\s*\{\s*"format":\s*"coursekit model"')
PREDICTIONS = Output(
    "prediction file", rb'[^\n]*,prediction(,"?(probability|prediction)_[^\n]*)?\r\n', (".csv",)
)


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
    text = "" if value is None else str(value)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and len(text.strip()) > 1
    return f"'{text}" if is_formula and not is_number(text) else text
