"""Rebuild the executed notebooks from their sources: `python notebooks/build.py [PREFIX ...]`."""

import argparse
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from support.sources import CHECKED, NOTEBOOKS, SOURCES, WIDGET_VIEW, read_source


def build(source: Path) -> None:
    notebook = read_source(source)
    metadata = notebook.metadata.copy()
    with tempfile.TemporaryDirectory() as scratch:
        NotebookClient(
            notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
        ).execute(cwd=scratch)
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _prepare_for_readers(cell)
    text = nbformat.writes(notebook) + "\n"
    (NOTEBOOKS / f"{source.stem}.ipynb").write_text(text, encoding="utf-8", newline="\n")


def _prepare_for_readers(cell: NotebookNode) -> None:
    """Drop the widgets, which mean nothing without a kernel, and have nbval compare the results."""
    kept = []
    for output in cell.outputs:
        was_widget = output.get("data", {}).pop(WIDGET_VIEW, None)
        if not was_widget or "text/html" in output.data:
            kept.append(output)
    has_widgets = len(kept) < len(cell.outputs)
    cell.outputs = kept
    tags = cell.metadata.get("tags", [])
    has_result = any(output.output_type in ("stream", "execute_result") for output in kept)
    if has_result and not has_widgets and "varies" not in tags:
        cell.metadata["tags"] = [*tags, CHECKED]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as week03; default all")
    prefixes = tuple(parser.parse_args().prefixes) or ("",)
    chosen = [source for source in SOURCES if source.name.startswith(prefixes)]
    if not chosen:
        parser.error(f"no source in {NOTEBOOKS / 'src'} starts with {' or '.join(prefixes)}")
    for source in chosen:
        started = time.perf_counter()
        build(source)
        print(f"{source.stem}.ipynb  {time.perf_counter() - started:.1f} s")
