"""The lessons' sources, and the notebooks that they describe."""

import re
from pathlib import Path

import jupytext
from nbformat import NotebookNode

from coursekit.errors import CourseError, unknown

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
SOURCES = sorted((NOTEBOOKS / "src").glob("*.py"))
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CHECKED = "nbval-check-output"
# With no room under it, a closed fold looks like the heading of the next paragraph.
_FOLD = '<details style="margin-bottom:1.2em">'
_FOR_THE_NOTEBOOK = ("tags", "alt")
_FOR_THE_WEB = ("notches", "next")
_ADDED_BY_JUPYTEXT = {"cell_marker", "lines_to_next_cell", "lines_to_end_of_cell_marker"}
_WEB_MARK = re.compile(r"<in-jupyterlab>|<not-on-web>([^<]+)</not-on-web>")


def read_source(source: Path) -> NotebookNode:
    """The notebook that a source describes, not yet run."""
    notebook = jupytext.read(source, fmt="py:percent")
    notebook.metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number:03}"
        cell.source = cell.source.replace("<details>", _FOLD)
        try:
            _read_declarations(cell)
        except CourseError as error:
            raise CourseError(f"In cell {number} of {source.name}: {error}") from None
    return notebook


def _read_declarations(cell: NotebookNode) -> None:
    """Marks leave the text and become offsets in the metadata, which no fingerprint includes."""
    written, known = cell.metadata, _FOR_THE_NOTEBOOK + _FOR_THE_WEB
    if unread := written.get("incorrectly_encoded_metadata") or written.get("title"):
        raise CourseError(f"After # %%, write name=value with the value in JSON, not {unread}")
    if strays := written.keys() - _ADDED_BY_JUPYTEXT - set(known):
        raise unknown("declaration", min(strays), known)
    web = {key: written[key] for key in _FOR_THE_WEB if key in written}
    while mark := _WEB_MARK.search(cell.source):
        start, inside = mark.start(), mark[1] or ""
        cell.source = cell.source[:start] + inside + cell.source[mark.end() :]
        if inside:
            web.setdefault("not_on_web", []).append([start, start + len(inside)])
        else:
            web.setdefault("in_jupyterlab", []).append(start)
    if stray := re.search(r"</?[a-z]+(-[a-z]+)+/?>", cell.source):
        raise CourseError(f"{stray[0]} is neither <in-jupyterlab> nor a whole <not-on-web> pair.")
    cell.metadata = {key: written[key] for key in _FOR_THE_NOTEBOOK if key in written}
    if web:
        cell.metadata["web"] = web
