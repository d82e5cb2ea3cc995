"""Run a lesson and draw its labs' frames, keeping them for the next build."""

import hashlib
import pickle
import shutil
from functools import cache
from importlib.metadata import version
from itertools import product
from pathlib import Path
from typing import Any

from PIL import Image

from coursekit.errors import CourseError
from coursekit.live import Lab, Text
from coursekit.live.lab import ATTEMPT
from coursekit.plots.style import styled
from coursekit.storage import write_atomically
from support.cell_runner import run_cell
from web import pictures
from web.course import ROOT, Page
from web.notches import thinned
from web.recording import Dial, Recording, Setting

_DRAWN_BY = (
    "coursekit/**/*.py",
    "data/*.*",
    "web/drawing.py",
    "web/pictures.py",
    "web/recording.py",
)
_LIBRARIES = ("matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy")


def offered(page: Page, number: int, recording: Recording) -> list[list[int]]:
    """The notches that the site offers for the lab in this cell."""
    prose = f"{page.prose_around(number)}\n\n{recording.first_caption}"
    return thinned(recording.dials, prose, page.chosen(number))


def recorded(page: Page, kept: Path) -> tuple[dict[int, Recording], Path]:
    """The lab of each cell that has one, and the folder of their pictures."""
    folder = kept / page.name / _fingerprint(page)
    index = folder / "recordings.pickle"
    if index.exists():
        recordings: dict[int, Recording] = pickle.loads(index.read_bytes())
    else:
        recordings = {}
        if folder.parent.exists():
            shutil.rmtree(folder.parent)

    def missing(number: int) -> list[Setting]:
        wanted = product(*offered(page, number, recordings[number]))
        return [setting for setting in wanted if setting not in recordings[number].frames]

    unfinished = [n for n in page.lab_cells if n not in recordings or missing(n)]
    variables: dict[str, Any] = {"__name__": "lesson"}
    for number, source in page.code.items():
        if number > max(unfinished, default=-1):
            break
        labs, _ = run_cell(source, variables)
        if len(labs) != (number in page.lab_cells):
            raise CourseError(
                f"In {page.name}, a cell must end with its one lab's .show():\n{source}"
            )
        if number in unfinished:
            _set_examples(labs[0], page.chosen(number))
            if number not in recordings:
                recordings[number] = _opening(labs[0], folder)
            recordings[number].frames |= {s: _frame(labs[0], s, folder) for s in missing(number)}
            write_atomically(index, pickle.dumps(recordings))
    return recordings, folder


def _set_examples(lab: Lab, chosen: dict[str, list[str]]) -> None:
    for control in lab.controls.values():
        if isinstance(control, Text) and control.label in chosen:
            control.values = tuple(dict.fromkeys([control.start, *chosen[control.label]]))


def _opening(lab: Lab, folder: Path) -> Recording:
    """A reader has no code of their own, so there is no failing attempt to switch to."""
    dials = [Dial.of(control) for name, control in lab.controls.items() if name != ATTEMPT]
    start = tuple(dial.start for dial in dials)
    frames = {start: _frame(lab, start, folder)}
    sharp = Image.fromarray(styled(lab.canvas.redraw)(2))
    size = (sharp.width // 2, sharp.height // 2)
    return Recording(lab.alt, size, dials, pictures.save(sharp, folder), frames)


def _frame(lab: Lab, setting: Setting, folder: Path) -> tuple[str, str]:
    pairs = zip(lab.controls.items(), setting, strict=False)
    frame = lab.at(**{name: control.values[notch] for (name, control), notch in pairs})
    return pictures.save(Image.fromarray(frame.pixels), folder), frame.caption


def _fingerprint(page: Page) -> str:
    """Changes with anything that could change a frame."""
    chosen = [page.chosen(number) for number in page.lab_cells]
    return hashlib.sha256(repr((page.code, chosen, _machinery())).encode()).hexdigest()[:16]


@cache
def _machinery() -> list[str]:
    files = sorted(path for pattern in _DRAWN_BY for path in ROOT.glob(pattern))
    contents = [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]
    return contents + [version(library) for library in _LIBRARIES]
