"""Time every slider in real JupyterLab, from key press to painted picture, and time Run All.

Each slider gets eight arrow presses and then four jumps by Home and End. The baseline is timed
between the notebooks, so that it shares the machine's ups and downs. After each slider, while the
kernel draws ahead, empty cells are sent to it to see how long they wait for their start.
"""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import nbformat
import numpy as np
from playwright.sync_api import Locator

from tools.support.command_line import chosen_sources
from tools.support.jupyterlab_driver import Notebook, browser, sliders_of, started_course

_ARROW_PRESSES = 8
_PAUSE_MS = 100

# The time until the end of the first screen refresh that holds the new setting's picture.
_STOPWATCH = """handle => {
    const cell = handle.closest('.jp-Cell'), picture = () => cell.querySelector('img');
    const before = picture();
    window.elapsed = new Promise((done, fail) => {
        setTimeout(fail, 20000, Error('the picture did not change'));
        addEventListener('keydown', key => {
            const look = () => {
                const isNew = picture() !== before && !cell.querySelector('[aria-busy=true]');
                if (isNew && picture()?.complete)
                    setTimeout(() => done(performance.now() - key.timeStamp));
                else requestAnimationFrame(look);
            };
            requestAnimationFrame(look);
        }, {capture: true, once: true});
    });
}"""
# The kernel shares the browser's clock. Drawing pauses after a real cell, but not a silent one.
_LONGEST_WAIT = """async () => {
    const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session, waits = [];
    for (const end = performance.now() + 600; performance.now() < end; ) {
        const sent = Date.now();
        const reply = await kernel.requestExecute({code: '', silent: true}).done;
        waits.push(Date.parse(reply.metadata.started) - sent);
        await new Promise(done => setTimeout(done, 10));
    }
    return Math.max(...waits);
}"""


@dataclass(frozen=True)
class Timing:
    name: str
    steps: list[float]
    jumps: list[float]
    cell_wait: float


def press(notebook: Notebook, handle: Locator, key: str) -> float:
    handle.evaluate(_STOPWATCH)
    notebook.page.keyboard.press(key)
    milliseconds = notebook.page.evaluate("elapsed")
    notebook.wait_until_idle()
    notebook.page.wait_for_timeout(_PAUSE_MS)
    return milliseconds


def at_end(handle: Locator, end: str) -> bool:
    return handle.get_attribute("aria-valuenow") == handle.get_attribute(f"aria-value{end}")


def steps(notebook: Notebook, handle: Locator, count: int) -> list[float]:
    handle.focus()
    times, key = [], "ArrowRight"
    for _ in range(count):
        if at_end(handle, "max" if key == "ArrowRight" else "min"):
            key = "ArrowLeft" if key == "ArrowRight" else "ArrowRight"
        times.append(press(notebook, handle, key))
    return times


def time_slider(notebook: Notebook, handle: Locator, name: str) -> Timing:
    stepped = steps(notebook, handle, _ARROW_PRESSES)
    ends = ["Home", "End"] if at_end(handle, "max") else ["End", "Home"]
    jumps = [press(notebook, handle, key) for key in 2 * ends]
    return Timing(name, stepped, jumps, notebook.page.evaluate(_LONGEST_WAIT))


def time_notebook(notebook: Notebook, name: str) -> list[Timing]:
    """Prints the seconds until the first lab answers a key, and for all the cells."""
    first, *_ = notebook.labs() or [0]
    started = perf_counter()
    notebook.run_from(first + 1, "above")
    running, live = perf_counter() - started, "-"
    if first:
        steps(notebook, notebook.cell(first).locator(".noUi-handle").first, 1)
        live = f"{perf_counter() - started - _PAUSE_MS / 1000:.1f}"
    started = perf_counter()
    notebook.run_from(first + 1, "below")
    running += perf_counter() - started
    timings = [
        time_slider(notebook, slider.locator(".noUi-handle"), f"{name}, {label}")
        for label, slider in sliders_of(notebook)
    ]
    print(f"| {name} | {running:.1f} | {live} | {len(timings)} |", flush=True)
    return timings


def summarize(timings: list[Timing], baseline: float) -> None:
    print(f"\n{len(timings)} sliders. The baseline takes {baseline:.0f} ms; as shares of that:\n")
    print("| | Median | Nine in ten | Slowest | Which |\n|---|--:|--:|--:|---|")
    rows = {
        "every step": [(ms / baseline, t.name) for t in timings for ms in t.steps],
        "every jump": [(ms / baseline, t.name) for t in timings for ms in t.jumps],
        "a cell's longest wait, in s": [(t.cell_wait / 1000, t.name) for t in timings],
    }
    for title, named in rows.items():
        figures = np.quantile([figure for figure, _ in named], [0.5, 0.9, 1])
        print(f"| {title} | {' | '.join(f'{f:.2f}' for f in figures)} | {max(named)[1]} |")
    print("\nCells waited over 0.1 s after:")
    print(*(f"- {t.name}: {t.cell_wait:.0f} ms" for t in timings if t.cell_wait > 100), sep="\n")


def main(sources: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as home, started_course(Path(home)) as address:
        course = Path(home, "course")
        code = Path(__file__).with_name("interact_baseline.py").read_text(encoding="utf-8")
        plain = nbformat.read(course / f"{sources[0].stem}.ipynb", as_version=4)
        plain.cells = [nbformat.v4.new_code_cell(code)]
        nbformat.write(plain, course / "baseline.ipynb")
        with browser() as chromium:
            reference = Notebook(chromium, address, "baseline.ipynb")
            reference.run_all()
            slider = reference.cell(0).locator(".noUi-handle")
            timings, baseline = [], []
            print("| Notebook | Run All, s | First lab live, s | Sliders |\n|---|--:|--:|--:|")
            for source in sources:
                notebook = Notebook(chromium, address, f"{source.stem}.ipynb", density=2)
                if notebook.code():
                    timings += time_notebook(notebook, source.stem)
                notebook.close()
                baseline += steps(reference, slider, max(5, 20 // len(sources)))
    summarize(timings, float(np.median(baseline)))


if __name__ == "__main__":
    main(chosen_sources(__doc__))
