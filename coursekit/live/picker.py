"""A form that takes a path or an upload, and offers the table's columns as the target."""

from collections.abc import Sequence
from typing import Any, Protocol

import ipywidgets

from coursekit.live.cells import Link, close_widget, how_to_run, show_widget
from coursekit.markup import as_text

_NOTE = "Run this cell to get the form."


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
        # A menu never changes its columns: a pick may reach a busy kernel after the next file.
        self._menus: dict[tuple[str, ...], ipywidgets.Dropdown] = {}
        self._menu_place = ipywidgets.Box()
        self.status = ipywidgets.HTML()
        self._box = ipywidgets.VBox(
            [ipywidgets.HBox([self.path, self.upload]), self._menu_place, self.status]
        ).add_class("coursekit-picker")
        self._link = Link()
        self._sync()
        for widget in (self.path, self.upload):
            widget.observe(self._changed, "value")

    @property
    def target(self) -> ipywidgets.Dropdown:
        """The menu of the present table's columns."""
        columns = tuple(self._tables.columns())
        if columns not in self._menus:
            self._menus[columns] = ipywidgets.Dropdown(
                description="target", options=columns, value=None, layout={"width": "480px"}
            )
            self._menus[columns].observe(self._changed, "value")
        return self._menus[columns]

    def show(self) -> None:
        still = {"text/html": f"<p>{_NOTE}</p>", "text/plain": _NOTE}
        show_widget(self._box, still, link=self._link, on_close=self._close_menus)

    def _close_menus(self) -> None:
        while self._menus:
            close_widget(self._menus.popitem()[1])

    def _changed(self, change: Any) -> None:
        if self._is_syncing:
            return
        self.status.value = "Reading…"
        if change.owner is self.path:
            self._tables.open(change.new)
        elif change.owner is self.upload:
            if change.new:
                self._tables.upload(change.new[0].name, bytes(change.new[0].content))
        elif change.new in self._tables.columns():
            self._tables.chosen = change.new
        self._sync()

    def _sync(self) -> None:
        self._is_syncing = True
        self.path.value, self.upload.value = self._tables.path, ()
        self.target.value = self._tables.chosen
        self._menu_place.children = [self.target]
        self.status.value = as_text(self._tables.status())
        self._link.shown = {"still": {"text/html": how_to_run(_NOTE) + self.status.value}}
        self._is_syncing = False
