"""Which table, and which of its columns is the target."""

from dataclasses import replace
from itertools import chain, count
from pathlib import Path

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.live.picker import Picker
from coursekit.storage import Damaged, Record, learner_folder, notebook_folder, write_atomically
from coursekit.tables.formats import SUFFIXES
from coursekit.tables.read import read_table
from coursekit.tables.table import Table


class Selection:
    """`table` and `target` are what the form shows now. Either raises if there is none."""

    def __init__(
        self, path: str, target: str | None, options: tuple[str | None, str | None, bool | None]
    ) -> None:
        """The arguments are the cell's. What was picked in the form holds until they change."""
        self._cell, self._options = {"cell's path": path, "cell's target": target or ""}, options
        self._record = Record(learner_folder(), "chosen_table")
        self._table: Table | None = None
        self._fault = self.path = ""
        try:
            last = self._record.read()
        except Damaged:
            last = {}
        is_same = last.get("cell's path") == path
        self._chosen = last.get("target") if is_same else None
        self.open(last.get("path", path) if is_same else path)
        if target is not None and (self.chosen is None or target != last.get("cell's target")):
            self.chosen = self.table.find(target)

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

    @property
    def chosen(self) -> str | None:
        return self._chosen if self._chosen in self.columns() else None

    @chosen.setter
    def chosen(self, name: str | None) -> None:
        self._chosen = name
        with self._record.edit() as entries:
            entries |= self._cell | {"path": self.path, "target": name or ""}

    def open(self, path: str) -> None:
        """An empty path gives the course's own example."""
        self.path = path.strip().strip("\"'")  # Windows copies a path with its quotation marks
        try:
            self._table = self._read()
        except CourseError as error:
            self._table, self._fault = None, str(error)
        self.chosen = self._chosen if self.path or self.chosen else "hypothyroid"

    def upload(self, name: str, content: bytes) -> None:
        """Keep the file beside the notebook, under a name that no other file has."""
        first = notebook_folder() / Path(name).name
        stem, dot, suffixes = first.name.partition(".")
        spares = (first.with_name(f"{stem} ({n}){dot}{suffixes}") for n in count(2))
        for path in chain([first], spares):
            if not path.exists() or path.is_file() and path.read_bytes() == content:
                break
        try:
            write_atomically(path, content)
        except OSError as error:
            self._table, self._fault = None, f"{path} cannot be written: {error.strerror}."
        else:
            self.open(path.name if Path.cwd().resolve() == path.parent else str(path))

    def columns(self) -> list[str]:
        return list(self._table.columns) if self._table else []

    def status(self) -> str:
        if self._table is None:
            return self._fault
        return f"{self._table}. " + (
            f"Target: {self.chosen}." if self.chosen else "Pick the target."
        )

    def _read(self) -> Table:
        if self.path:
            return read_table(self.path, *self._options)
        return replace(read_table(datasets.load("thyroid")), title="thyroid")


def choose_table(
    path: str = "",
    target: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    header: bool | None = None,
) -> Selection:
    """Show a form for a path or an upload, and for the target.

    The form keeps its file, also over a restart, unless the cell now names another.
    """
    selection = Selection(str(path), target, (sheet, encoding, header))
    nearby = sorted(file.name for file in Path().iterdir() if file.suffix.lower() in SUFFIXES)
    Picker(selection, nearby, SUFFIXES).show()
    return selection
