"""How much a real kernel's memory grows over a thousand random moves of each lab's controls."""

import argparse
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from coursekit.paths import NOTEBOOKS

_KEEP_VIEWS = """
from coursekit.live.view import View as _View
_views, _open = [], _View.open
_View.open = lambda view: (_views.append(view), _open(view))[1]
"""

# The sleeps let the kernel send pictures ahead and sharpen them, as it does between real moves.
_MOVE = """
import asyncio, gc, random, psutil
_rng, _megabytes = random.Random(0), [psutil.Process().memory_info().rss / 1e6]
for _view in _views:
    for _move in range(1000):
        _name, _widget = _rng.choice(list(_view.widgets.items()))
        _others = [v for v in _view._lab.controls[_name].values if v != _widget.value]
        _widget.value = _rng.choice(_others)
        await asyncio.sleep(0.6 if _move % 250 == 0 else 0.025 if _move % 20 == 0 else 0)
    await asyncio.sleep(0.6)
    gc.collect()
    _megabytes.append(psutil.Process().memory_info().rss / 1e6)
_growth = [after - before for before, after in zip(_megabytes, _megabytes[1:])]
f"{len(_views)} | {_megabytes[0]:.0f} | {max(_growth):.0f} | {sum(_growth):.0f}"
"""


def measure(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    if not any(cell.source.endswith(".show()") for cell in notebook.cells):
        return ""
    first, last = map(nbformat.v4.new_code_cell, (_KEEP_VIEWS, _MOVE))
    notebook.cells = [first, *notebook.cells, last]
    with tempfile.TemporaryDirectory() as scratch:
        NotebookClient(notebook, store_widget_state=False).execute(cwd=scratch)
    figures = last.outputs[-1].data["text/plain"].strip("'")
    return f"| {path.stem} | {figures} |\n"


def main(prefixes: tuple[str, ...] = ("",)) -> None:
    lessons = [p for p in sorted(NOTEBOOKS.glob("*.ipynb")) if p.name.startswith(prefixes)]
    print("| Notebook | Labs | After Run All, MB | Most growth in one lab | Growth in all |")
    print("|---|--:|--:|--:|--:|", flush=True)
    with ProcessPoolExecutor(2) as pool:
        for row in pool.map(measure, lessons):
            print(row, end="", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as week03; default all")
    main(tuple(parser.parse_args().prefixes) or ("",))
