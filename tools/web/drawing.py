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
from coursekit.live.controls import Control
from coursekit.live.lab import ATTEMPT
from coursekit.plots.style import styled
from coursekit.storage import write_atomically
from tools.support.cell_runner import run_cell
from tools.web import pictures
from tools.web.course import ROOT, Notches, Page
from tools.web.notches import thinned
from tools.web.recording import Dial, Recording, Setting

_DRAWN_BY = (
    "coursekit/**/*.py",
    "data/*.*",
    "tools/web/drawing.py",
    "tools/web/pictures.py",
    "tools/web/recording.py",
)
_LIBRARIES = ("matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy")


def offered(page: Page, number: int, dials: list[Dial]) -> list[list[int]]:
    """The notches that the site offers for the lab in this cell."""
    try:
        return thinned(dials, page.notches(number))
    except CourseError as error:
        raise CourseError(f"In the notches of cell {number} of {page.name}: {error}") from None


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
        wanted = product(*offered(page, number, recordings[number].dials))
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
            dials = dials_of(labs[0].controls, page.notches(number))
            if number not in recordings:
                recordings[number] = _opening(labs[0], dials, folder)
            recordings[number].frames |= {s: _frame(labs[0], s, folder) for s in missing(number)}
            write_atomically(index, pickle.dumps(recordings))
    return recordings, folder


def dials_of(controls: dict[str, Control], declared: Notches) -> list[Dial]:
    """A lab's controls, after giving each text box the examples that are declared for it.

    A reader has no code of their own, so there is no failing attempt to switch to.
    """
    for control in controls.values():
        if isinstance(control, Text) and control.label in declared:
            control.values = tuple(dict.fromkeys([control.start, *declared[control.label]]))
    return [Dial.of(control) for name, control in controls.items() if name != ATTEMPT]


def _opening(lab: Lab, dials: list[Dial], folder: Path) -> Recording:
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
    notches = [page.notches(number) for number in page.lab_cells]
    return hashlib.sha256(repr((page.code, notches, _machinery())).encode()).hexdigest()[:16]


@cache
def _machinery() -> list[str]:
    files = sorted(path for pattern in _DRAWN_BY for path in ROOT.glob(pattern))
    contents = [hashlib.sha256(path.read_bytes()).hexdigest() for path in files]
    return contents + [version(library) for library in _LIBRARIES]
