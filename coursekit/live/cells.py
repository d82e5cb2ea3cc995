"""Widgets in a cell's output: shown, switched off with their kernel, and closed at its next run."""

import re
from collections.abc import Callable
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


def how_to_run(advice: str) -> str:
    """HTML that an export hides, since nothing can be run there.

    nbconvert's page hides this class, and its sanitizer would remove a style of our own.
    """
    return f'<div><a class="anchor-link">{advice}</a></div>'


class Link(ipywidgets.Widget):  # type: ignore[misc]
    """What the kernel and the page's scripts share about one lab, quiz or form.

    `shown["still"]` is the data of the output that is saved in its place. A lab's `shown` is a
    whole frame, and `picture` has its size and description. An export is sanitized by default,
    and then spells out most tags, so a still keeps to div, span, a, b and code.

    It is no anywidget, because that drops all of its messages if the page took 2 s to load it.
    """

    _model_name = traitlets.Unicode("WidgetModel").tag(sync=True)
    _model_module = traitlets.Unicode("@jupyter-widgets/base").tag(sync=True)
    _model_module_version = traitlets.Unicode(ipywidgets.__jupyter_widgets_base_version__).tag(
        sync=True
    )
    shown = traitlets.Dict().tag(sync=True, echo_update=False)
    picture = traitlets.Dict().tag(sync=True)
    disabled = traitlets.Bool(False).tag(sync=True)


class _Guard(anywidget.AnyWidget):
    _esm, _css = page_file("guard.js"), page_file("guard.css")
    box = traitlets.Unicode().tag(sync=True)
    link = traitlets.Unicode().tag(sync=True)


def show_widget(
    widget: ipywidgets.Widget,
    still: dict[str, Any],
    metadata: dict[str, Any] | None = None,
    *,
    link: Link,
    on_close: Callable[[], None] = lambda: None,
) -> None:
    """`still` and `metadata` are the output for wherever no page runs, such as the build."""
    box = ipywidgets.VBox().add_class("coursekit-widget")
    box.children = [_Guard(box=reference(box), link=reference(link)), widget]

    def close() -> None:
        on_close()
        close_widget(box)
        close_widget(link)

    _close_at_next_run(close)
    display(box._repr_mimebundle_() | still, metadata=metadata, raw=True)


def running_cell() -> dict[str, Any] | None:
    """The request that the kernel is working on, if that is to run a cell."""
    request = getattr(get_ipython(), "parent_header", None)
    return request if request and "code" in request["content"] else None


def _close_at_next_run(close: Callable[[], None]) -> None:
    """Call `close` when the current cell is run again. Nothing else ever would.

    A deleted cell's widgets stay open, because undo or paste can bring it back at any time.
    """
    if not (request := running_cell()):
        return
    cell = request.get("metadata", {}).get("cellId") or request["content"]["code"]
    this_run = (cell, request["header"]["msg_id"])
    for run in [run for run in _open if run[0] == cell and run != this_run]:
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
