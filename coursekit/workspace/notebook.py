"""A learner's copy of a lesson, and how to tell their cells from the lesson's.

A copy lists the fingerprints of its lesson's cells in its own metadata. So the list is saved,
replaced and restored together with the cells, and nothing depends on their ids or their order.
"""

import json
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, Self

Cell = dict[str, Any]

# Copies made by the first release list nothing. This file lists their lessons' cells for them.
_FIRST_RELEASE = Path(__file__).with_name("first_release.json")
_TAGS_FOR_TOOLS = {"nbval-check-output", "varies", "raises-exception"}


@dataclass(frozen=True)
class Copy:
    path: Path
    content: bytes
    saved_at: float
    cells: list[Cell]
    fingerprints: list[str]
    metadata: dict[str, Any]
    made_from: list[str]

    def only(self, rows: list[int]) -> Self:
        cells, marks = [self.cells[r] for r in rows], [self.fingerprints[r] for r in rows]
        return replace(self, cells=cells, fingerprints=marks)


def read_copy(path: Path, lesson_name: str) -> Copy | None:
    """None for a file that is not a notebook."""
    try:
        content = path.read_bytes()
        notebook = json.loads(content)
        cells, metadata = list(notebook["cells"]), dict(notebook["metadata"])
        fingerprints = [fingerprint(cell) for cell in cells]
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    match metadata:
        case {"coursekit": {"lesson": str(listed)}}:
            pass
        case _:
            listed = json.loads(_FIRST_RELEASE.read_bytes()).get(lesson_name, "")
    return Copy(path, content, path.stat().st_mtime, cells, fingerprints, metadata, listed.split())


def write_copy(lesson: dict[str, Any], cells: list[Cell], metadata: dict[str, Any]) -> bytes:
    """These cells as a copy of this lesson, with no trace of having been run."""
    listed = " ".join(map(fingerprint, lesson["cells"]))
    metadata = lesson["metadata"] | metadata | {"coursekit": {"lesson": listed}}
    metadata.pop("widgets", None)
    not_run: Cell = {"outputs": [], "execution_count": None}
    cells = [
        {"metadata": {}}
        | cell
        | {"id": f"cell-{number:03}"}
        | (not_run if cell["cell_type"] == "code" else {})
        for number, cell in enumerate(cells)
    ]
    notebook = lesson | {"cells": cells, "metadata": metadata}
    written = json.dumps(notebook, indent=1, sort_keys=True, ensure_ascii=False) + "\n"
    return written.encode(errors="backslashreplace")  # half an emoji becomes its JSON escape


def text(cell: Cell) -> str:
    return "".join(cell["source"]).strip()


def tags(cell: Cell) -> list[str]:
    return cell.get("metadata", {}).get("tags", [])


def fingerprint(cell: Cell) -> str:
    """Of all that a person can put into a cell, and of nothing that running it leaves there."""
    labels = sorted(set(tags(cell)) - _TAGS_FOR_TOOLS)
    written = [cell["cell_type"], text(cell), cell.get("attachments") or {}, labels]
    return sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:12]
