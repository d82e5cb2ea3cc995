"""How much a real kernel's memory grows over 300 random settings of each lab."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from coursekit.paths import NOTEBOOKS
from tools.support.command_line import chosen_sources

_KEEP_LABS = """
from coursekit.live import Lab as _Lab
_labs, _show = [], _Lab.show
_Lab.show = lambda lab: (_labs.append(lab), _show(lab))[1]
"""

_MOVE = """
import gc, random, psutil
from tools.support.page import Page
_Lab.show = _show
_rng, _megabytes = random.Random(0), [psutil.Process().memory_info().rss / 1e6]
for _lab in _labs:
    _page = Page(_lab)
    for _move in range(300):
        _to = {name: c.position(_rng.choice(c.values)) for name, c in _lab.controls.items()}
        _page.frame(density=2 * (_move % 50 == 0), **_to)
        _page.batches[-1] = None
    gc.collect()
    _megabytes.append(psutil.Process().memory_info().rss / 1e6)
_growth = [after - before for before, after in zip(_megabytes, _megabytes[1:])]
f"{len(_labs)} | {_megabytes[0]:.0f} | {max(_growth):.0f} | {sum(_growth):.0f}"
"""


def measure(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    if not any(cell.source.endswith(".show()") for cell in notebook.cells):
        return ""
    first, last = map(nbformat.v4.new_code_cell, (_KEEP_LABS, _MOVE))
    notebook.cells = [first, *notebook.cells, last]
    with tempfile.TemporaryDirectory() as scratch:
        NotebookClient(notebook, store_widget_state=False).execute(cwd=scratch)
    figures = last.outputs[-1].data["text/plain"].strip("'")
    return f"| {path.stem} | {figures} |\n"


def main(sources: list[Path]) -> None:
    lessons = [NOTEBOOKS / f"{source.stem}.ipynb" for source in sources]
    print("| Notebook | Labs | After Run All, MB | Most growth in one lab | Growth in all |")
    print("|---|--:|--:|--:|--:|", flush=True)
    with ProcessPoolExecutor(2) as pool:
        for row in pool.map(measure, lessons):
            print(row, end="", flush=True)


if __name__ == "__main__":
    main(chosen_sources(__doc__))
