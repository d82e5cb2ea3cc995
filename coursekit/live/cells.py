"""Widgets in a cell's output: shown, switched off with their kernel, and closed with their cell."""

import re
from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython
from IPython.display import display

_open: dict[tuple[str, str], list[Callable[[], None]]] = {}


def page_file(name: str) -> str:
    """As text, because anywidget would watch a path for changes.

    A widget's script has no address to import from, so what it imports is pasted in.
    """
    text = (files(__package__) / "page" / name).read_text(encoding="utf-8")
    return re.sub(r'(?m)^import .* from "\./(.+)";$', lambda line: page_file(line[1]), text)


def reference(widget: ipywidgets.Widget) -> str:
    """How one widget names another to the page."""
    return f"IPY_MODEL_{widget.model_id}"


class _Guard(anywidget.AnyWidget):
    _esm, _css = page_file("guard.js"), page_file("guard.css")
    guarded = traitlets.List(traitlets.Unicode()).tag(sync=True)


def show_widget(
    widget: ipywidgets.Widget,
    still: dict[str, Any],
    metadata: dict[str, Any] | None = None,
    unseen: Sequence[ipywidgets.Widget] = (),
    on_close: Callable[[], None] = lambda: None,
) -> None:
    """`still` is the output for wherever widgets are not shown, such as an untrusted notebook."""
    guard = _Guard(guarded=[reference(part) for part in (widget, *unseen)])
    box = ipywidgets.VBox([guard, widget]).add_class("coursekit-guarded")

    def close() -> None:
        on_close()
        for part in (box, *unseen):
            close_widget(part)

    _close_with_cell(close)
    display(box._repr_mimebundle_() | still, metadata=metadata, raw=True)


def running_cell() -> dict[str, Any] | None:
    """The request that the kernel is working on, if that is to run a cell."""
    request = getattr(get_ipython(), "parent_header", None)
    return request if request and "code" in request["content"] else None


def _close_with_cell(close: Callable[[], None]) -> None:
    """Call `close` when the current cell is run again or deleted. Nothing else ever would."""
    if not (request := running_cell()):
        return
    about = request.get("metadata", {})
    cell = about.get("cellId") or request["content"]["code"]
    this_run = (cell, request["header"]["msg_id"])
    replaced = {cell, *about.get("deletedCells", [])}
    for run in [run for run in _open if run[0] in replaced and run != this_run]:
        for close_earlier in _open.pop(run):
            close_earlier()
    _open.setdefault(this_run, []).append(close)


def close_widget(widget: ipywidgets.Widget) -> None:
    """Close a widget with its children, its layout and its style, which are widgets too."""
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in [*getattr(widget, "children", ()), *filter(None, parts)]:
        close_widget(part)
    widget.unobserve_all()
    widget.close()
