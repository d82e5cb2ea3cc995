"""Taking up what "Download my work" gave on the web edition.

Its notebooks are unpacked beside the learner's own, and the update then treats them as more copies.
"""

import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from importlib.resources.abc import Traversable
from itertools import count
from pathlib import Path

from coursekit.storage import Record, write_atomically

SUFFIX = r"\.from-web[^.]*"
"""Before the extension. A file manager may add to it, as in `.from-web (2)`."""
_OURS = re.compile(rf"(\w+){SUFFIX}\.(ipynb|json)")
_MOST_BYTES = 20_000_000
_RECORDS = ("progress", "quiz_answers", "problems")


def take_up(folder: Path, earlier: Path) -> Iterator[str]:
    """Say what was done. What has been used is moved into `earlier`."""
    for download in sorted(folder.glob("coursekit-work*")):
        try:
            files = _files_in(download)
        except (OSError, ValueError, zipfile.BadZipFile, zlib.error) as error:
            yield f"Left {download.name} alone: {error}. Download your work again."
            continue
        for name, content in files.items():
            write_atomically(_free(folder / name), content)
        yield f"Unpacked {download.name}, and moved it to {_move(download, earlier)}."
    for path in sorted(folder.glob("records.from-web*.json")):
        if trouble := _merge_records(path, folder):
            yield f"Left {path.name} alone: {trouble}."
        else:
            yield f"Added your results from the web. Their file is in {_move(path, earlier)}."


def _files_in(download: Path) -> dict[str, bytes]:
    """Some browsers unpack a download into a folder."""
    if download.is_dir():
        return _ours_in(download)
    with zipfile.ZipFile(download) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > _MOST_BYTES:
            raise ValueError("it is too large to be work from the web edition")
        return _ours_in(zipfile.Path(archive))


def _ours_in(folder: Traversable) -> dict[str, bytes]:
    files = {f.name: f.read_bytes() for f in folder.iterdir() if _OURS.fullmatch(f.name)}
    if not files:
        raise ValueError("it holds no work from the web edition")
    return files


def _merge_records(path: Path, folder: Path) -> str | None:
    """What the folder has already stays, except that an exercise may become solved."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] != 1:
            return "it is from a newer coursekit; update to use it"
        records = {name: dict(stored["records"].get(name, {})) for name in _RECORDS}
    except (ValueError, LookupError, TypeError, AttributeError):
        return "it is damaged"
    for name, arriving in records.items():
        with Record(folder, name).edit() as entries:
            for key, value in arriving.items():
                if key not in entries or (name, value) == ("progress", "correct"):
                    entries[key] = str(value)
    return None


def _free(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{n}") if n > 1 else path for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _move(path: Path, earlier: Path) -> str:
    earlier.mkdir(exist_ok=True)
    return f"{earlier.name}/{path.rename(_free(earlier / path.name)).name}"
