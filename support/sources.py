"""The lessons' sources, and the notebooks that they describe."""

from pathlib import Path

import jupytext
from nbformat import NotebookNode

NOTEBOOKS = Path(__file__).resolve().parent.parent / "notebooks"
SOURCES = sorted((NOTEBOOKS / "src").glob("*.py"))
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
CHECKED = "nbval-check-output"
# With no room under it, a closed fold looks like the heading of the next paragraph.
_FOLD = '<details style="margin-bottom:1.2em">'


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
        cell.metadata = {key: cell.metadata[key] for key in ("tags", "alt") if key in cell.metadata}
    return notebook
