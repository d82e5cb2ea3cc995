"""Giving the learner's folder the present lessons, with the learner's work carried into them."""

import json
import os
import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from coursekit.errors import CourseError
from coursekit.paths import NOTEBOOKS
from coursekit.storage import Record, remove_drafts, write_atomically
from coursekit.words import counted
from coursekit.workspace import from_web
from coursekit.workspace.carry import carry_over, own_cells
from coursekit.workspace.moves import moves
from coursekit.workspace.notebook import Copy, fingerprint, read_copy, write_copy

START_PAGE = "00_start_here.ipynb"
EARLIER = "earlier"
_COPY_SUFFIX = re.compile(rf"(\.new(-\d+)?|{from_web.SUFFIX})(?=\.ipynb$)")


def copy_notebooks(folder: Path, shipped: Path = NOTEBOOKS) -> list[str]:
    """Bring the folder up to date, and say what changed."""
    if folder.resolve() == shipped.resolve():
        return []
    notebooks, bookmarks = Record(folder, "notebooks"), Record(folder, "bookmark")
    reports: list[str] = []
    try:
        # `given` has the SHA-256 of each notebook as it was last seen with no work in it.
        with bookmarks.edit() as bookmark, notebooks.edit() as given:
            reports += [
                f"{record.path.name} was damaged. It is kept as {record.set_aside}."
                for record in (notebooks, bookmarks)
                if record.set_aside
            ]
            reports.extend(from_web.take_up(folder, folder / EARLIER))
            if worked_in := _saved_since(bookmarks.path, folder, given):
                bookmark["notebook"] = max(worked_in, key=os.path.getmtime).name
            remove_drafts(folder, "*.ipynb")
            remove_drafts(folder / EARLIER, "*.ipynb")
            reports.extend(_update_all(shipped, folder, given))
    except OSError as error:
        trouble = f"Cannot write the course to {folder}: {error.strerror or error}."
        raise CourseError("\n".join([*reports, trouble])) from error
    return reports


def last_worked_in(folder: Path) -> str:
    """The notebook that the learner had saved last when the folder was brought up to date."""
    name = Record(folder, "bookmark").read().get("notebook", START_PAGE)
    return next(
        (n for n in (name, _COPY_SUFFIX.sub("", name)) if (folder / n).is_file()), START_PAGE
    )


def _saved_since(bookmark: Path, folder: Path, given: dict[str, str]) -> list[Path]:
    """The bookmark is written after each update, so any later change is the learner's."""
    since = bookmark.stat().st_mtime if bookmark.exists() else 0
    readable = (p for p in folder.glob("[!.]*.ipynb") if p.is_file() and os.access(p, os.R_OK))
    return [
        path
        for path in readable
        if path.stat().st_mtime > since
        and _digest(path.read_bytes()) != given.get(_COPY_SUFFIX.sub("", path.name))
    ]


def _found(name: str, folder: Path) -> dict[Path, Copy | None]:
    paths = sorted(p for p in folder.glob("*.ipynb") if _COPY_SUFFIX.sub("", p.name) == name)
    return {path: read_copy(path, name) for path in paths}


def _copies(name: str, folder: Path) -> list[Copy]:
    return _oldest_first(_found(name, folder))


def _oldest_first(found: dict[Path, Copy | None]) -> list[Copy]:
    """Work from the web counts as the oldest, so that it overrides no answer in the folder."""

    def age(copy: Copy) -> tuple[bool, float]:
        return not re.search(from_web.SUFFIX, copy.path.name), copy.saved_at

    return sorted(filter(None, found.values()), key=age)


def _update_all(shipped: Path, folder: Path, given: dict[str, str]) -> Iterator[str]:
    """A cell leaves its old notebook only once it is saved in the new one."""
    lessons = {path.name: json.loads(path.read_bytes()) for path in sorted(shipped.glob("*.ipynb"))}
    cells = {name: lesson["cells"] for name, lesson in lessons.items()}
    moved = list(moves(cells, {name: _copies(name, folder) for name in lessons}))
    for name in sorted(lessons, key=lambda name: all(m.destination != name for m in moved)):
        arriving = [move.work for move in moved if move.destination == name]
        left = {
            mark
            for move in moved
            if move.origin == name
            for copy in _copies(move.destination, folder)
            for mark in move.leaving.intersection(copy.fingerprints)
        }
        yield from _update(Path(name), lessons[name], folder, given, arriving, left)


def _update(
    source: Path,
    lesson: dict[str, Any],
    folder: Path,
    given: dict[str, str],
    arriving: list[Copy],
    left: set[str],
) -> Iterator[str]:
    """Keep, then replace, then remove: stopped at any point, a second run ends the same way."""
    cells, fresh = lesson["cells"], write_copy(lesson, lesson["cells"], {})
    found = _found(source.name, folder)
    copies = _oldest_first(found)
    suffixes = ({0: ".ipynb", 1: ".new.ipynb"}.get(n, f".new-{n}.ipynb") for n in count())
    names = (folder / f"{source.stem}{suffix}" for suffix in suffixes)
    target = next(path for path in names if found.get(path) or not os.path.lexists(path))
    for path in (path for path in found if not found[path]):
        yield f"Left {path.name} alone: it does not open as a notebook. Use {target.name}."

    present = found.get(target)
    touched = [copy for copy in copies if _digest(copy.content) != given.get(source.name)]
    staying = [
        copy.only([row for row, mark in enumerate(copy.fingerprints) if mark not in left])
        for copy in touched
    ]
    work = {
        fingerprint(cell) for copy in staying + arriving for cell in own_cells(copy, cells).values()
    }
    is_current = present and present.made_from == list(map(fingerprint, cells))
    if not (present and is_current and work <= set(present.fingerprints)):
        kept = [_keep(copy) for copy in touched]
        metadata = present.metadata if present in touched and present else {}
        content = write_copy(lesson, carry_over(staying + arriving, cells), metadata)
        if present and present.content != target.read_bytes():
            yield f"Left {target.name} for next time: it was saved during the update."
            return
        write_atomically(target, content)
        yield (
            f"{'Updated' if copies else 'Copied'} {target.name}"
            + (f", with {counted(len(work), 'cell')} of yours." if work else ".")
            + (f" What you had is in {' and '.join(kept)}." if kept else "")
        )
    for copy in copies:
        if copy is not present and copy.content == copy.path.read_bytes():
            kept_as = _keep(copy)
            copy.path.unlink()
            yield f"Moved {copy.path.name} to {kept_as}. Any work in it is in {target.name}."
    if target.read_bytes() == fresh:
        given[source.name] = _digest(fresh)


def _keep(copy: Copy) -> str:
    """Put the file into the folder of earlier ones, unless it is there already."""
    folder = copy.path.with_name(EARLIER)
    folder.mkdir(exist_ok=True)
    names = (folder / f"{copy.path.stem}{f'-{n}' if n > 1 else ''}.ipynb" for n in count(1))
    for path in names:
        if not os.path.lexists(path):
            write_atomically(path, copy.content)
        if path.is_file() and path.read_bytes() == copy.content:
            break
    return f"{EARLIER}/{path.name}"


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
