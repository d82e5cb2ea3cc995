"""Which of the course's data sets this process opens, by whatever route."""

import re
import sys
from pathlib import Path

from coursekit.paths import DATA


def watch() -> list[str]:
    """A list to which each data set's name is added when one of its files is first opened."""
    names: list[str] = []

    def note(event: str, arguments: tuple) -> None:
        if event == "open" and DATA in (path := Path(str(arguments[0]))).parents:
            name = re.split(r"[._]", path.name)[0]  # a project has loans_past and loans_new
            if name not in names:
                names.append(name)

    sys.addaudithook(note)
    return names
