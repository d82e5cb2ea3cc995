"""Time every slider in real JupyterLab, from key press to painted picture, and time Run All.

Each slider gets eight arrow presses, which are all first visits until it turns at an end, and then
four jumps by Home and End, which no picture sent ahead can serve. The baseline is timed between
the notebooks, so that it shares the machine's ups and downs.
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import nbformat
import numpy as np
from playwright.sync_api import Locator

from support.jupyterlab_driver import PICTURE, Notebook, browser, started_course

_ARROW_PRESSES = 8
_PAUSE_MS = 100

# The time until the end of the first screen refresh that holds a new picture. A lab's sharp PNG
# only replaces the picture before the press, so for a lab the new one must be a JPEG.
_STOPWATCH = f"""(handle, kind) => {{
    const cell = handle.closest('.jp-Cell'), picture = () => cell.querySelector('{PICTURE}');
    const before = picture(), source = before?.src;
    window.elapsed = new Promise((done, fail) => {{
        setTimeout(fail, 20000, Error('the picture did not change'));
        addEventListener('keydown', key => {{
            const look = () => {{
                const now = picture(), isNew = now && (now !== before || now.src !== source);
                if (isNew && now.complete && now.src.startsWith('data:image/' + kind))
                    setTimeout(() => done(performance.now() - key.timeStamp));
                else requestAnimationFrame(look);
            }};
            requestAnimationFrame(look);
        }}, {{capture: true, once: true}});
    }});
}}"""


@dataclass(frozen=True)
class Timing:
    name: str
    steps: list[float]
    jumps: list[float]


def press(notebook: Notebook, handle: Locator, key: str, kind: str = "jpeg") -> float:
    handle.evaluate(_STOPWATCH, kind)
    notebook.page.keyboard.press(key)
    milliseconds = notebook.page.evaluate("elapsed")
    notebook.wait_until_idle()
    notebook.page.wait_for_timeout(_PAUSE_MS)
    return milliseconds


def at_end(handle: Locator, end: str) -> bool:
    return handle.get_attribute("aria-valuenow") == handle.get_attribute(f"aria-value{end}")


def steps(notebook: Notebook, handle: Locator, count: int, kind: str = "jpeg") -> list[float]:
    handle.focus()
    times, key = [], "ArrowRight"
    for _ in range(count):
        if at_end(handle, "max" if key == "ArrowRight" else "min"):
            key = "ArrowLeft" if key == "ArrowRight" else "ArrowRight"
        times.append(press(notebook, handle, key, kind))
    return times


def time_slider(notebook: Notebook, handle: Locator, lab: str) -> Timing:
    label = handle.evaluate("h => h.closest('.widget-slider').firstChild.textContent")
    stepped = steps(notebook, handle, _ARROW_PRESSES)
    ends = ["Home", "End"] if at_end(handle, "max") else ["End", "Home"]
    return Timing(f"{lab}, {label}", stepped, [press(notebook, handle, key) for key in 2 * ends])


def time_notebook(notebook: Notebook, name: str) -> list[Timing]:
    """Prints the seconds until the first lab answers a key, and for all the cells."""
    first, *_ = labs = notebook.labs() or [0]
    started = perf_counter()
    notebook.run_from(first + 1, "above")
    running, live = perf_counter() - started, "-"
    if first:
        steps(notebook, notebook.cell(first).locator(".noUi-handle").first, 1)
        live = f"{perf_counter() - started - _PAUSE_MS / 1000:.1f}"
    started = perf_counter()
    notebook.run_from(first + 1, "below")
    running += perf_counter() - started
    timings = []
    for index in labs:
        cell = notebook.cell(index)
        notebook.page.wait_for_timeout(700)  # widgets are drawn once they are scrolled into view
        for handle in cell.locator(".noUi-handle").all():
            timings.append(time_slider(notebook, handle, f"{name} cell {index}"))
    if errors := notebook.errors():
        raise SystemExit(f"{name} raised {errors}")
    print(f"| {name} | {running:.1f} | {live} | {len(timings)} |", flush=True)
    return timings


def summarize(timings: list[Timing], baseline: float) -> None:
    print(f"\n{len(timings)} sliders. The baseline takes {baseline:.0f} ms; as shares of that:\n")
    print("| | Median | Nine in ten | Slowest | Which |\n|---|--:|--:|--:|---|")
    rows = {
        "each slider's median step": [(np.median(t.steps), t.name) for t in timings],
        "every single step": [(ms, t.name) for t in timings for ms in t.steps],
        "each slider's median jump": [(np.median(t.jumps), t.name) for t in timings],
        "every single jump": [(ms, t.name) for t in timings for ms in t.jumps],
    }
    for title, named in rows.items():
        shares = np.quantile([ms / baseline for ms, _ in named], [0.5, 0.9, 1])
        print(f"| {title} | {' | '.join(f'{s:.2f}' for s in shares)} | {max(named)[1]} |")


def main(prefixes: tuple[str, ...] = ("",)) -> None:
    with tempfile.TemporaryDirectory() as home, started_course(Path(home)) as address:
        course = Path(home, "course")
        lessons = [p for p in sorted(course.glob("*.ipynb")) if p.name.startswith(prefixes)]
        source = Path(__file__).with_name("interact_baseline.py").read_text(encoding="utf-8")
        plain = nbformat.read(lessons[0], as_version=4)
        plain.cells = [nbformat.v4.new_code_cell(source)]
        nbformat.write(plain, course / "baseline.ipynb")
        with browser() as chromium:
            reference = Notebook(chromium, address, "baseline.ipynb")
            reference.run_all()
            slider = reference.cell(0).locator(".noUi-handle")
            timings, baseline = [], []
            print("| Notebook | Run All, s | First lab live, s | Sliders |\n|---|--:|--:|--:|")
            for lesson in lessons:
                notebook = Notebook(chromium, address, lesson.name)
                if notebook.code():
                    timings += time_notebook(notebook, lesson.stem)
                notebook.close()
                baseline += steps(reference, slider, max(5, 20 // len(lessons)), "png")
    summarize(timings, float(np.median(baseline)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", metavar="PREFIX", help="such as week03; default all")
    main(tuple(parser.parse_args().prefixes) or ("",))
