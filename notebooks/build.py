"""Rebuild the executed notebooks from their sources: `python notebooks/build.py [PREFIX ...]`."""

import re
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_output

from tools.support.command_line import chosen_sources
from tools.support.sources import CHECKED, NOTEBOOKS, WIDGET_VIEW, read_source

# The first line runs as the kernel starts, and the second in an extra cell after the lesson.
_WATCH_DATA = "from tools.support.opened_data import watch as _watch; _data_sets = _watch()"
_LIST_DATA = "print(*_data_sets)"


def built(source: Path) -> str:
    """The text of the executed notebook."""
    notebook = read_source(source)
    metadata = notebook.metadata.copy()
    notebook.cells.append(new_code_cell(_LIST_DATA))
    with tempfile.TemporaryDirectory() as scratch:
        NotebookClient(
            notebook,
            record_timing=False,
            store_widget_state=False,
            coalesce_streams=True,
            extra_arguments=[f"--IPKernelApp.exec_lines={_WATCH_DATA}"],
        ).execute(cwd=scratch)
    notebook.metadata = metadata | {"data_sets": notebook.cells.pop().outputs[0].text.split()}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _prepare_for_readers(cell)
    # An output may name the learner's folder, for which the scratch folder stood in.
    return nbformat.writes(notebook).replace(str(Path(scratch).resolve()), "my-course") + "\n"


def _prepare_for_readers(cell: NotebookNode) -> None:
    """Drop the widgets, which mean nothing without a kernel, and have nbval compare the results."""
    outputs = [still for output in cell.outputs for still in _without_widget(output)]
    is_live = any(_is_widget(output) or _is_spent_bar(output) for output in cell.outputs)
    has_result = any(output.output_type in ("stream", "execute_result") for output in outputs)
    cell.outputs = outputs
    if alt := cell.metadata.pop("alt", None):  # plain Matplotlib gives its pictures no description
        for picture in (output for output in outputs if "image/png" in output.get("data", {})):
            picture.metadata.setdefault("image/png", {})["alt"] = picture.data["text/plain"] = alt
    tags = cell.metadata.get("tags", [])
    if has_result and not is_live and "varies" not in tags:
        cell.metadata["tags"] = [*tags, CHECKED]


def _is_widget(output: NotebookNode) -> bool:
    return WIDGET_VIEW in output.get("data", {})


def _is_spent_bar(output: NotebookNode) -> bool:
    return output.get("data") == {"text/html": ""}


def _without_widget(output: NotebookNode) -> list[NotebookNode]:
    """A lab becomes a picture and then a caption, which is the form that GitHub shows."""
    if not _is_widget(output):
        return [] if _is_spent_bar(output) else [output]
    words = {kind: output.data[kind] for kind in ("text/html", "text/plain")}
    if "image/png" not in output.data:
        return [new_output("display_data", words, metadata={"kind": "widget"})]
    picture = {
        "image/png": output.data["image/png"],
        "text/plain": output.metadata["image/png"].alt,
    }
    words["text/html"] = re.sub("^<img [^>]*>", "", words["text/html"])
    return [
        new_output("display_data", picture, metadata=output.metadata),
        new_output("display_data", words),
    ]


if __name__ == "__main__":
    for source in chosen_sources(__doc__):
        started = time.perf_counter()
        target = NOTEBOOKS / f"{source.stem}.ipynb"
        target.write_text(built(source), encoding="utf-8", newline="\n")
        print(f"{target.name}  {time.perf_counter() - started:.1f} s")
