"""What is kept of a lab once its lesson has stopped running: its controls and its frames."""

from dataclasses import dataclass, field
from typing import Any, Self

from coursekit.errors import CourseError, unknown
from coursekit.live import Slider, Switch, Text
from coursekit.live.controls import Control

Setting = tuple[int, ...]
"""A notch for each control."""


@dataclass(frozen=True)
class Dial:
    """A control as plain data. `numbers` has what each of a slider's notches stands for."""

    kind: str
    label: str
    readouts: list[str]
    start: int
    numbers: list[float | None] = field(default_factory=list)
    plays: bool = False

    @classmethod
    def of(cls, control: Control) -> Self:
        start = control.values.index(control.start)
        if isinstance(control, Slider):
            readouts = [control.readout(value) for value in control.values]
            numbers = control.for_page()["numbers"]
            return cls("slider", control.label, readouts, start, numbers, control.plays)
        kinds: dict[Any, str] = {Switch: "switch", Text: "text"}
        readouts = [str(value) for value in control.values]
        return cls(kinds.get(type(control), "choice"), control.label, readouts, start)

    def notches(self, wanted: list[float | str]) -> list[int]:
        """Each is named by its whole readout or, on a slider, by the number in that."""
        if not isinstance(wanted, list):
            raise CourseError(f"Give those of {self.label} as a list, not as {wanted!r}.")
        named = {name: n for n, name in [*enumerate(self.numbers), *enumerate(self.readouts)]}
        for name in wanted:
            if name not in named:
                raise unknown(f"notch of {self.label}", name, self.readouts)
        return [named[name] for name in wanted]


@dataclass
class Recording:
    """`frames` has the picture's file and the caption of each setting that has been drawn."""

    alt: str
    size: tuple[int, int]
    dials: list[Dial]
    sharp_start: str
    frames: dict[Setting, tuple[str, str]]

    @property
    def start(self) -> Setting:
        return tuple(dial.start for dial in self.dials)

    @property
    def first_caption(self) -> str:
        return self.frames[self.start][1]
