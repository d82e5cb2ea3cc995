"""Writing a file for the learner without destroying any but an earlier one of its kind."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from coursekit.errors import CourseError
from coursekit.storage import write_atomically


@dataclass(frozen=True)
class Output:
    noun: str
    mark: bytes
    """A pattern that the start of every file of this kind matches."""
    suffixes: tuple[str, ...] = ()

    def path(self, path: str | os.PathLike[str]) -> Path:
        path = Path(os.path.expanduser(path))
        if self.suffixes and path.suffix.lower() not in self.suffixes:
            raise CourseError(
                f"The {self.noun}'s name must end in {self.suffixes[0]}, and {path.name} does not."
            )
        if not os.path.isdir(path.parent):
            raise CourseError(f"There is no folder '{path.parent}' to put the {self.noun} in.")
        if os.path.exists(path) and not self._is_replaceable(path):
            raise CourseError(
                f"{path} exists and is not an earlier {self.noun}: choose another name."
            )
        return path

    def write(self, path: str | os.PathLike[str], content: bytes) -> Path:
        path = self.path(path)
        try:
            write_atomically(path, content)
        except OSError as error:
            raise CourseError(
                f"The {self.noun} cannot be written to {path}: {error.strerror}."
            ) from None
        return path

    def _is_replaceable(self, path: Path) -> bool:
        if not path.is_file():
            return False
        try:
            with path.open("rb") as file:
                start = file.read(100_000)
        except OSError:
            return False
        return not start or bool(re.match(self.mark, start))


REPORT = Output("report", rb"(?s).{,1000}<title>Diagnosis</title>", (".html", ".htm"))
MODEL = Output("model", rb'\s*\{\s*"format":\s*"coursekit model"')
PREDICTIONS = Output(
    "prediction file", rb'[^\n]*,prediction(,"?probability_[^\n]*)?\r\n', (".csv",)
)
