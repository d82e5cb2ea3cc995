"""What a lab gives for one setting of its controls."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.errors import unknown
from coursekit.models.types import Array


class Reading:
    """The line under the picture, and the numbers behind it, as in `reading["cost"]`.

    `measured` is a sentence of figures with no verdict in it. It is all that a lab says about a
    failing attempt, since verdicts presume right code: on a wrong gradient they would blame α.
    """

    def __init__(self, caption: str, *, measured: str = "", **numbers: Any) -> None:
        self.caption, self.measured, self.numbers = caption, measured, numbers

    def __getitem__(self, name: str) -> Any:
        if name not in self.numbers:
            raise unknown("number", name, self.numbers)
        return self.numbers[name]

    def __repr__(self) -> str:
        with np.printoptions(threshold=8, edgeitems=2):
            lines = [f"{name}: {value}" for name, value in self.numbers.items()]
        return "\n".join([self.caption, *lines])


@dataclass(frozen=True, eq=False)
class Frame:
    """A lab at one setting. `frame["cost"]` is one of the numbers behind the picture."""

    pixels: Array
    caption: str
    credit: str
    numbers: dict[str, Any]

    def __getitem__(self, name: str) -> Any:
        return self.numbers[name]
