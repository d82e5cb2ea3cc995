"""The course's data sets. Origins, licenses and columns are in the README beside the files."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from PIL import Image
from scipy.sparse import csr_array

from coursekit.errors import CourseError, unknown
from coursekit.models.types import Array
from coursekit.paths import DATA


def _arrays(path: Path) -> dict[str, Any]:
    with np.load(path) as file:
        arrays = dict(file)
    if "indptr" in arrays:  # the three parts of a sparse array
        data, indices, indptr = (arrays.pop(part) for part in ("data", "indices", "indptr"))
        arrays["counts"] = csr_array((data, indices, indptr), dtype=np.int32)
    return arrays


def _picture(path: Path) -> Array:
    with Image.open(path) as picture:
        return np.array(picture)


_READERS: dict[str, Callable[[Path], Any]] = {".gz": pd.read_csv, ".npz": _arrays, ".png": _picture}


def _files() -> dict[str, Path]:
    return {path.name.split(".")[0]: path for path in DATA.iterdir() if path.suffix in _READERS}


def names() -> list[str]:
    """What `load` accepts."""
    return sorted(_files())


def load(name: str) -> Any:
    """A fresh copy of a data set: a DataFrame, a dictionary of arrays, or a picture's array."""
    files = _files()
    if name not in files:
        raise unknown("data set", name, files)
    return _READERS[files[name].suffix](files[name])


def read_text(path: str | Path) -> str:
    """A plain text file of up to 1 MB, with each run of white space made into one space."""
    from bs4 import UnicodeDammit  # slow to import, and most notebooks do not need it

    if not isinstance(path, str | Path):
        raise CourseError('Give the name of the file in quotes, such as "my_story.txt".')
    name = repr(str(path)[-100:])
    try:
        if not (file := Path(path).expanduser()).is_file():
            raise CourseError(f"There is no file {name}. Put it beside this notebook.")
        with file.open("rb") as opened:
            raw = opened.read(1_000_001)
    except (OSError, RuntimeError):
        raise CourseError(f"{name} could not be opened. Try a copy of it.") from None
    if len(raw) > 1_000_000:
        raise CourseError(f"{file.name} is larger than 1 MB. Save a part of it as a new file.")
    decoded = UnicodeDammit(raw, user_encodings=["utf-8", "latin-1"])
    text = decoded.unicode_markup or ""
    # Which letters an older encoding holds could only be guessed.
    if (
        decoded.original_encoding == "latin-1"
        or "\0" in text
        or text.startswith(("%PDF", "{\\rtf"))
    ):
        raise CourseError(f"{file.name} is not plain text in UTF-8. Save it again in that format.")
    text = re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text).strip()
    if len(text) < 100:
        raise CourseError(f"{file.name} is too short to learn from. Use at least 100 characters.")
    return text
