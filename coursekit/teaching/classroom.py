"""`coursekit assign`: adding an assignment to a class's nbgrader folder, and replacing nothing."""

import re
import secrets
from pathlib import Path

from coursekit.errors import CourseError, unknown
from coursekit.exercises import catalog, extras, lookup
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.quiz_file import read_quiz
from coursekit.paths import NOTEBOOKS
from coursekit.storage import HIDDEN, write_atomically
from coursekit.teaching.assignment import as_assignment, checked_names
from coursekit.teaching.seed import SEED_FILE
from coursekit.words import counted
from coursekit.workspace.notebook import Cell, read_copy, text, write_copy

_MEND = (
    'c.Autograde.sanitize_preprocessors.prepend(["coursekit.teaching.submission.MendSubmission"])'
)
_CONFIG_FILE = "nbgrader_config.py"
_CONFIG = """\
c = get_config()

c.CourseDirectory.course_id = "{course_id}"
c.CourseDirectory.ignore = [".ipynb_checkpoints", "*.pyc", "__pycache__", "feedback", ".coursekit"]
c.Execute.timeout = 30  # seconds for one cell, after which an endless loop is stopped
{mend}
"""
_KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def assign(lesson: str, folder: Path) -> list[str]:
    """Write a week, or the notebook at this path, and say what was done."""
    name, path = _chosen(lesson)
    notebook = read_copy(path, path.name)
    if notebook is None:
        raise CourseError(f"{path} does not open as a notebook.")
    exercises = _exercises(notebook.cells, path)
    own = extras.load(path.parent).files if path.parent != NOTEBOOKS else {}
    cells = as_assignment(notebook.cells, exercises)
    form = {"cells": [], "metadata": {"kernelspec": _KERNEL}, "nbformat": 4, "nbformat_minor": 5}
    source = Path("source", name)
    wanted = {source / path.name: write_copy(form, cells, {})}
    for exercise, file in own.items():
        if exercise not in exercises:
            continue
        if exercise in catalog.by_name():
            raise CourseError(f"Rename {exercise} in {file}: the course has one of that name.")
        wanted[Path(extras.FOLDER, file.name)] = file.read_bytes()
    for file in _own_quizzes(notebook.cells, path):
        wanted[source / extras.FOLDER / file.name] = file.read_bytes()
    try:
        reports = [*_set_up(folder), *(_add(folder, *entry) for entry in wanted.items())]
    except OSError as error:
        raise CourseError(f"Cannot write to {folder}: {error.strerror or error}.") from error
    return [
        *reports,
        f"{name} has {counted(len(exercises), 'exercise')} to mark. Next, in {folder}:",
        f"    nbgrader generate_assignment {name}",
        'nbgrader comes with the teach extra: uv sync --extra teach, or pip install ".[teach]".',
    ]


def _chosen(lesson: str) -> tuple[str, Path]:
    """The assignment's name, and the notebook that it is made from."""
    if lesson.endswith(".ipynb"):
        path = Path(lesson).expanduser()
        if not path.exists():
            raise CourseError(f"There is no {path.name} in {path.parent.resolve()}.")
        if not re.fullmatch(r"[\w-]+", path.stem):
            raise CourseError(f"Rename {path.name}: use only letters, digits, - and _.")
        return path.stem, path
    weeks = {path.name.partition("_")[0]: path for path in NOTEBOOKS.glob("week*.ipynb")}
    if lesson not in weeks:
        raise unknown("week", lesson, weeks)
    return lesson, weeks[lesson]


def _exercises(cells: list[Cell], path: Path) -> dict[str, Exercise]:
    names = checked_names(cells)
    if not names:
        raise CourseError(f"{path} has nothing to mark: no cell ends in check(function).")
    return {name: lookup.find(name, path.parent) for name in names}


def _own_quizzes(cells: list[Cell], path: Path) -> list[Path]:
    asked = re.findall(r"""\bquiz\( *["']([^"']+)""", "\n".join(map(text, cells)))
    files = [file for name, file in extras.files(".toml", path.parent).items() if name in asked]
    for file in files:
        read_quiz(file)
    return files


def _set_up(folder: Path) -> list[str]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / HIDDEN).mkdir(exist_ok=True)  # or a teacher's progress would be kept in the source
    course_id = re.sub(r"[^\w-]+", "-", folder.resolve().name)
    first_time = {
        _CONFIG_FILE: _CONFIG.format(course_id=course_id, mend=_MEND),
        SEED_FILE: f"{secrets.token_hex(16)}\n",
    }
    reports = [
        _add(folder, Path(name), content.encode())
        for name, content in first_time.items()
        if not (folder / name).exists()
    ]
    if b"MendSubmission" not in (folder / _CONFIG_FILE).read_bytes():
        reports.append(
            f"Add this line to {_CONFIG_FILE}, or one student's duplicated cell stops the marking "
            f"of the class:\n    {_MEND}"
        )
    return reports


def _add(folder: Path, name: Path, content: bytes) -> str:
    path = folder / name
    if path.is_file() and path.read_bytes() == content:
        return f"{name} is up to date."
    renamed = path.parent.glob("*.ipynb") if path.suffix == ".ipynb" else ()
    if present := next((p for p in (path, *renamed) if p.exists()), None):
        kept = present.relative_to(folder)
        return f"Left {kept} as you have it. For a fresh one, move it away and run this again."
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, content)
    return f"Wrote {name}."
