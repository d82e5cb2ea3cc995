"""The small files that the course keeps in a learner's folder, under `.coursekit`."""

import json
import os
import secrets
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from filelock import BaseFileLock, FileLock, SoftFileLock, Timeout
from IPython.core.getipython import get_ipython

from coursekit.errors import CourseError

HIDDEN = ".coursekit"
VERSION = 1
PATIENCE = 20  # seconds to wait for a lock


class Damaged(CourseError):
    """A record that is not in the form in which it was written."""


def found_above(inside: Path, name: str) -> Iterator[Path]:
    """Whatever has this name in this folder or in one above it, nearest first.

    On a shared machine the folders further up are everybody's. So the search ends at the home
    folder, and passes over what belongs to someone other than this folder's owner.
    """
    inside, home = inside.resolve(), Path(os.path.expanduser("~")).resolve()
    for folder in (inside, *inside.parents):
        path = folder / name
        with suppress(OSError):
            owner = path.stat().st_uid
            if folder == inside or owner == inside.stat().st_uid:
                yield path
        if folder == home:
            return


def course_folder(inside: Path) -> Path | None:
    """The nearest folder at or above this one in which the course keeps this learner's records."""
    return next((path.parent for path in found_above(inside, HIDDEN) if path.is_dir()), None)


def notebook_folder() -> Path:
    """A kernel starts beside its notebook, wherever the learner's cells may have moved it since."""
    return Path(getattr(get_ipython(), "starting_dir", None) or Path.cwd()).resolve()


def learner_folder() -> Path:
    """The folder in which this kernel keeps its records."""
    return course_folder(notebook_folder()) or notebook_folder()


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash the file is either all old or all new."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(folder: Path, pattern: str) -> None:
    """Clear away what killed writes of these files left. Hold the lock that their writers take."""
    for draft in folder.glob(f".{pattern}.{'[0-9a-f]' * 8}.tmp"):
        draft.unlink(missing_ok=True)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock: BaseFileLock = FileLock(path.with_suffix(".lock"))
    try:
        try:
            with warnings.catch_warnings(action="error", category=UserWarning):
                lock.acquire(PATIENCE)
        except Timeout:
            raise
        except (OSError, NotImplementedError, UserWarning):
            # Some network drives have no flock; how filelock says so depends on its version.
            lock = SoftFileLock(path.with_suffix(".busy"))
            lock.acquire(PATIENCE)
    except Timeout:
        raise CourseError(
            f"Another coursekit is busy with {path}. If none is running, delete {lock.lock_file}."
        ) from None
    try:
        yield
    finally:
        lock.release()


class Record:
    """Names and their values, stored as `{"version": 1, "entries": {...}}`."""

    def __init__(self, folder: Path, name: str) -> None:
        self.path = folder / HIDDEN / f"{name}.json"
        self.set_aside: Path | None = None

    def read(self) -> dict[str, str]:
        try:
            stored = json.loads(self.path.read_bytes())
        except FileNotFoundError:
            return {}
        except ValueError:
            stored = None
        match stored:
            case {"version": int(version)} if version > VERSION:
                raise CourseError(f"{self.path} is from a newer coursekit; update to use it.")
            case {"version": 1, "entries": dict(entries)}:
                if all(isinstance(value, str) for value in entries.values()):
                    return entries
        raise Damaged(f"{self.path} is damaged; it will be set aside when a new one is needed.")

    @contextmanager
    def edit(self) -> Iterator[dict[str, str]]:
        """Read, change and write the entries while other kernels wait."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with _locked(self.path):
            remove_drafts(self.path.parent, self.path.name)
            try:
                entries = self.read()
            except Damaged:
                spares = (self.path.with_suffix(f".damaged-{n}.json") for n in count(1))
                self.set_aside = self.path.rename(next(p for p in spares if not p.exists()))
                entries = {}
            yield entries
            text = json.dumps({"version": VERSION, "entries": entries}, indent=1, sort_keys=True)
            write_atomically(self.path, text.encode())
