"""What the learner knows and the table cannot say. `diagnose` describes each option."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

from coursekit.errors import CourseError, unknown

Names = str | Iterable[str]

CHOICES = {
    "task": ("regression", "classification"),
    "decimal mark": ("point", "comma"),
    "date order": ("dmy", "mdy"),
    "split": ("random",),
}


@dataclass(frozen=True)
class Options:
    ignore: Names = ()
    keep: Names = ()
    categories: Names = ()
    task: str | None = None
    seed: int = 0
    group: str | None = None
    time: Names = ()
    split: str | None = None
    decimal: str | None = None
    order: str | None = None

    def __post_init__(self) -> None:
        words = self.task, self.decimal, self.order, self.split
        for kind, given in zip(CHOICES, words, strict=True):
            if given is not None and given not in CHOICES[kind]:
                raise unknown(kind, given, CHOICES[kind])
        if not (isinstance(self.seed, Integral) and int(self.seed) >= 0):
            raise CourseError(f"The seed must be a whole number, 0 or more, not {self.seed!r}.")
        if sum(given not in (None, (), []) for given in (self.group, self.time, self.split)) > 1:
            raise CourseError("The rows can be split in only one way: give group, time or split.")

    @property
    def mark(self) -> str | None:
        return self.decimal and {"point": ".", "comma": ","}[self.decimal]
