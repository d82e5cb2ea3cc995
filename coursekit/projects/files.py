"""A project's CSV files, put beside the learner's notebook. The answers stay in the package."""

import gzip
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.projects.briefs import Brief
from coursekit.storage import write_atomically

FOLDER = "project_files"


def deliver(brief: Brief, beside: Path) -> list[str]:
    """Write those that are missing, and say where they are and which have been changed."""
    names = {kind: f"{FOLDER}/{brief.name}_{kind}.csv" for kind in ("past", "new")}
    said = [f"Your files are `{names['past']}` and `{names['new']}`, beside this notebook."]
    for kind, name in names.items():
        path, content = beside / name, gzip.decompress(brief.file(kind).read_bytes())
        try:
            if not path.exists():
                path.parent.mkdir(exist_ok=True)
                write_atomically(path, content)
            elif path.read_bytes().splitlines() != content.splitlines():
                said.append(
                    f"`{name}` differs from the course's copy, and was left as it is. A "
                    "spreadsheet can change a file just by saving it. For a fresh one, rename "
                    "yours and run this cell again."
                )
        except OSError as error:
            raise CourseError(f"Cannot put {name} in {beside}: {error.strerror}.") from error
    return said
