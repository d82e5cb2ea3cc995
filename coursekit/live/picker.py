"""A form that takes a path or an upload, and offers the table's columns as the target."""

from collections.abc import Sequence
from typing import Any, Protocol

import ipywidgets
from IPython.display import display

from coursekit.live.cells import close_widget, close_with_cell
from coursekit.plots.output import as_text


class Tables(Protocol):
    path: str
    chosen: str | None

    def open(self, path: str) -> None: ...

    def upload(self, name: str, content: bytes) -> None: ...

    def columns(self) -> list[str]: ...

    def status(self) -> str: ...


class Picker:
    def __init__(self, tables: Tables, nearby: Sequence[str], suffixes: Sequence[str]) -> None:
        self._tables = tables
        self._is_syncing = False
        self.path = ipywidgets.Combobox(
            description="file",
            placeholder="type a path, then Enter",
            options=tuple(nearby),
            continuous_update=False,
            layout={"width": "480px"},
        )
        self.upload = ipywidgets.FileUpload(description="or upload", accept=",".join(suffixes))
        self.target = ipywidgets.Dropdown(description="target", layout={"width": "480px"})
        self.status = ipywidgets.HTML()
        self._box = ipywidgets.VBox(
            [ipywidgets.HBox([self.path, self.upload]), self.target, self.status]
        ).add_class("coursekit-picker")
        self._sync()
        for widget in (self.path, self.upload, self.target):
            widget.observe(self._changed, "value")

    def show(self) -> None:
        close_with_cell(lambda: close_widget(self._box))
        note = "Run this cell to get the form."
        without_kernel = {"text/html": f"<p>{note}</p>", "text/plain": note}
        display(self._box._repr_mimebundle_() | without_kernel, raw=True)

    def _changed(self, change: Any) -> None:
        if self._is_syncing:
            return
        self.status.value = "Reading…"
        if change.owner is self.path:
            self._tables.open(change.new)
        elif change.owner is self.target:
            self._tables.chosen = change.new
        elif change.new:
            self._tables.upload(change.new[0].name, bytes(change.new[0].content))
        self._sync()

    def _sync(self) -> None:
        self._is_syncing = True
        self.path.value, self.upload.value = self._tables.path, ()
        self.target.options = self._tables.columns()
        self.target.value = self._tables.chosen
        self.status.value = as_text(self._tables.status())
        self._is_syncing = False
