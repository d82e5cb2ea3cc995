"""Which table, and which of its columns is the target."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.live.picker import Picker
from coursekit.tables.read import read_bytes, read_table
from coursekit.tables.table import Table

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


class Selection:
    """`table` and `target` are what the form shows now. Either raises if there is none."""

    def __init__(self, sheet: str | None, encoding: str | None) -> None:
        self._options = sheet, encoding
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
        if self.path:
            self._load(lambda: read_table(self.path, *self._options))
        else:
            self._load(lambda: replace(read_table(datasets.load("thyroid")), title="thyroid"))
            self.chosen = "hypothyroid"

    def upload(self, name: str, content: bytes) -> None:
        self.path = ""
        self._load(lambda: read_bytes(name, content, *self._options))

    def columns(self) -> list[str]:
        return list(self._table.columns) if self._table else []

    def status(self) -> str:
        if self._table is None:
            return self._fault
        return f"{self._table}. " + (
            f"Target: {self.chosen}." if self.chosen else "Pick the target."
        )

    def _load(self, read: Callable[[], Table]) -> None:
        try:
            self._table = read()
        except CourseError as error:
            self._table, self._fault = None, str(error)
        if self.chosen not in self.columns():
            self.chosen = None


_selections: dict[tuple[str | None, ...], Selection] = {}


def choose_table(
    path: str = "", target: str | None = None, sheet: str | None = None, encoding: str | None = None
) -> Selection:
    """Show a form for a path or an upload, and for the target. Run All keeps what it shows."""
    arguments = (str(path), target, sheet, encoding)
    if selection := _selections.get(arguments):
        if selection.path:  # the file may have been mended since
            selection.open(selection.path)
    else:
        selection = Selection(sheet, encoding)
        selection.open(str(path))
        if target is not None:
            selection.chosen = selection.table.find(target)
        _selections.clear()
        _selections[arguments] = selection
    nearby = sorted(file.name for file in Path().iterdir() if file.suffix.lower() in _SUFFIXES)
    Picker(selection, nearby, _SUFFIXES).show()
    return selection
