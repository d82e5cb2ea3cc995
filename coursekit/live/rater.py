"""A search box, a row of stars for each title found, and lists that follow every click."""

from functools import partial
from typing import Any, Protocol

import ipywidgets

from coursekit.live.cells import Link, close_widget, how_to_run, show_widget
from coursekit.markup import as_text

STARS = (1, 2, 3, 4, 5)
_ROWS = 6
_NOTE = "Run this cell to search for films and rate them."


class Catalog(Protocol):
    """What there is to rate. Zero stars mean not rated."""

    def search(self, text: str, limit: int) -> tuple[str, list[tuple[str, int]]]: ...

    def rate(self, title: str, stars: int) -> None: ...

    def lists(self) -> tuple[str, dict[str, list[tuple[str, str]]]]: ...


class Rater:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.query = ipywidgets.Text(
            description="find a film",
            placeholder="part of its title",
            style={"description_width": "initial"},
            layout={"width": "420px"},
        )
        self.status, self.lists = ipywidgets.HTML(), ipywidgets.HTML()
        # A row never changes its film: a click may reach a busy kernel long after the next search.
        self._rows: dict[str, ipywidgets.HBox] = {}
        self._is_searching = False
        self.found = ipywidgets.VBox(layout={"min_height": f"{36 * _ROWS}px"})
        self._box = ipywidgets.VBox(
            [self.query, self.status, self.found, self.lists], layout={"max_width": "900px"}
        ).add_class("coursekit-rater")
        self._link = Link()
        self._search()
        self._list()
        self.query.observe(self._search, "value")

    def show(self) -> None:
        still = {"text/html": f"<p>{_NOTE}</p>{self.lists.value}", "text/plain": _NOTE}
        show_widget(self._box, still, link=self._link, on_close=self._close_rows)

    def _close_rows(self) -> None:
        while self._rows:
            close_widget(self._rows.popitem()[1])

    def _search(self, _: Any = None) -> None:
        said, found = self._catalog.search(self.query.value, _ROWS)
        self.status.value = as_text(said)
        self._is_searching = True  # so that setting the buttons is not taken for a click
        for title, stars in found:
            if title not in self._rows:
                self._rows[title] = self._new_row(title)
            self._rows[title].children[0].value = stars
        self._is_searching = False
        self.found.children = [self._rows[title] for title, _ in found]

    def _new_row(self, title: str) -> ipywidgets.HBox:
        buttons = ipywidgets.ToggleButtons(
            options=[("none", 0), *((f"{stars}★", stars) for stars in STARS)],
            style={"button_width": "56px"},
            layout={"flex": "none"},
        )
        buttons.observe(partial(self._rate, title), "value")
        return ipywidgets.HBox([buttons, ipywidgets.HTML(as_text(title), layout={"flex": "1"})])

    def _rate(self, title: str, change: Any) -> None:
        if not self._is_searching:
            self._catalog.rate(title, change.new)
            self._list()

    def _list(self) -> None:
        said, lists = self._catalog.lists()
        columns = []
        for heading, rows in lists.items():
            lines = "".join(
                '<div style="display:flex;gap:8px;padding-top:3px">'
                f'<span style="opacity:0.7">{as_text(figure)}</span>'
                f"<span>{as_text(title)}</span></div>"
                for title, figure in rows
            )
            columns.append(
                '<div style="flex:1 1 240px;max-height:400px;overflow:auto">'
                f"<b>{as_text(heading)}</b>{lines or '<div>None so far.</div>'}</div>"
            )
        self.lists.value = (
            f'<div style="line-height:1.4"><div style="margin:8px 0">{as_text(said)}</div>'
            f'<div style="display:flex;flex-wrap:wrap;gap:18px">{"".join(columns)}</div></div>'
        )
        self._link.shown = {"still": {"text/html": how_to_run(_NOTE) + self.lists.value}}
