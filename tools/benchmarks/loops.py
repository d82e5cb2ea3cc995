"""Run All with plain-loop answers, against Run All with nothing solved, each in a new kernel.

Run All includes the kernel's start, as a return to a notebook does. It is also compared with a
notebook that only imports the libraries and draws a line, by the medians of three runs of each.
A lab's cell is timed from its start to its end, when its first picture has been sent.
"""

import tempfile
from ast import literal_eval
from datetime import datetime
from pathlib import Path
from statistics import median
from time import perf_counter

from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from tools.support.command_line import chosen_sources
from tools.support.loop_answers import solved_with_loops
from tools.support.sources import read_source

_KEEP_LABS = """
from coursekit.live import Lab as _Lab
_labs, _show = [], _Lab.show
_Lab.show = lambda lab: (_labs.append(lab), _show(lab))[1]
"""
_TRIVIAL = "import ipywidgets, numpy, pandas, matplotlib.pyplot as plt\nplt.plot([0, 1]);"
_CREDITS = "[_lab.at().credit for _lab in _labs]"


def seconds(cell: NotebookNode) -> float:
    times = cell.metadata.execution
    start, end = (datetime.fromisoformat(times[f"iopub.status.{s}"]) for s in ("busy", "idle"))
    return (end - start).total_seconds()


def execute(notebook: NotebookNode) -> float:
    """The seconds from starting a kernel to the end of the last cell."""
    client, started = NotebookClient(notebook, store_widget_state=False), perf_counter()
    with tempfile.TemporaryDirectory() as scratch, client.setup_kernel(cwd=scratch):
        for number, cell in enumerate(notebook.cells):
            client.execute_cell(cell, number)
        return perf_counter() - started


def run_all(notebook: NotebookNode) -> tuple[float, float, list[str]]:
    """The seconds for all the cells and for the slowest lab's, and whose code each lab runs."""
    first, last = map(new_code_cell, (_KEEP_LABS, _CREDITS))
    cells = [first, *(cell for cell in notebook.cells if cell.cell_type == "code")]
    notebook.cells = [*cells, last]
    total = execute(notebook) - seconds(last)
    slowest = max(seconds(cell) for cell in cells if cell.source.endswith(".show()"))
    return total, slowest, literal_eval(last.outputs[-1].data["text/plain"])


def trivial_run() -> float:
    return execute(new_notebook(cells=[new_code_cell(_TRIVIAL)]))


def main(sources: list[Path]) -> None:
    print(
        "| Notebook | Unsolved, s | Over the trivial one | Loops, s | Ratio "
        "| Slowest lab unsolved, s | With loops, s "
        "| Labs that run the loops | Labs that find them too slow |\n|---" + "|--:" * 8 + "|"
    )
    for source in sources:
        unsolved = read_source(source)
        if (solved := solved_with_loops(unsolved)) == unsolved:
            continue
        rounds = [(run_all(read_source(source)), trivial_run()) for _ in range(3)]
        before, lab_before, _ = sorted(run for run, _ in rounds)[1]
        trivial = median(seconds for _, seconds in rounds)
        after, lab_after, credits = run_all(solved)
        own = sum(credit.startswith("Running your") for credit in credits)
        slow = sum("the course's code drew" in credit for credit in credits)
        print(
            f"| {source.stem} | {before:.1f} | {before / trivial:.1f} "
            f"| {after:.1f} | {after / before:.2f} "
            f"| {lab_before:.1f} | {lab_after:.1f} | {own} | {slow} |",
            flush=True,
        )


if __name__ == "__main__":
    main(chosen_sources(__doc__))
