"""Which table, and which of its columns is the target."""

from dataclasses import replace
from pathlib import Path

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.live.picker import Picker
from coursekit.tables.formats import SUFFIXES
from coursekit.tables.read import read_bytes, read_table
from coursekit.tables.table import Table


class Selection:
    """`table` and `target` are what the form shows now. Either raises if there is none."""

    def __init__(self) -> None:
        self.options: tuple[str | None, str | None, bool | None] = None, None, None
        self.asked_for: str | None = None
        self._uploaded: tuple[str, bytes] | None = None
        self._table: Table | None = None
        self._fault = ""
        self.path = ""
        self.chosen: str | None = None

    @property
    def table(self) -> Table:
        if self._table is None:
            raise CourseError(self._fault)
        return self._table

    @property
    def target(self) -> str:
        if self.chosen is None:
            raise CourseError(f"Pick the target for {self.table.title} in the form above.")
        return self.chosen

    def open(self, path: str) -> None:
        """An empty path gives the course's own example."""
        self.path = path.strip().strip("\"'")  # Windows copies a path with its quotation marks
        self._uploaded = None
        self.reload()
        if not self.path:
            self.chosen = "hypothyroid"

    def upload(self, name: str, content: bytes) -> None:
        self.path, self._uploaded = "", (name, content)
        self.reload()

    def columns(self) -> list[str]:
        return list(self._table.columns) if self._table else []

    def status(self) -> str:
        if self._table is None:
            return self._fault
        return f"{self._table}. " + (
            f"Target: {self.chosen}." if self.chosen else "Pick the target."
        )

    def reload(self) -> None:
        try:
            self._table = self._read()
        except CourseError as error:
            self._table, self._fault = None, str(error)
        if self.chosen not in self.columns():
            self.chosen = None

    def _read(self) -> Table:
        if self._uploaded:
            name, content = self._uploaded
            return read_bytes(name, content, *self.options)
        if self.path:
            return read_table(self.path, *self.options)
        return replace(read_table(datasets.load("thyroid")), title="thyroid")


_selections: dict[str, Selection] = {}


def choose_table(
    path: str = "",
    target: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Selection:
    """Show a form for a path or an upload, and for the target.

    The form keeps its file when the cell runs again, unless the cell now names another.
    """
    selection = _selections.get(str(path)) or Selection()
    selection.options = sheet, encoding, header
    if str(path) in _selections:
        selection.reload()  # the file may have been mended, or the options changed
    else:
        selection.open(str(path))
    if target is not None and (target != selection.asked_for or selection.chosen is None):
        selection.chosen = selection.table.find(target)
    selection.asked_for = target
    _selections.clear()
    _selections[str(path)] = selection
    nearby = sorted(file.name for file in Path().iterdir() if file.suffix.lower() in SUFFIXES)
    Picker(selection, nearby, SUFFIXES).show()
    return selection
