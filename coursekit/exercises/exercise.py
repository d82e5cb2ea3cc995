"""What an exercise is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.inspection import Function

Case = tuple[Any, ...]


class Mistake:
    """A known way to go wrong: what to tell the learner, and functions that go wrong that way.

    It is named when one of those functions gives the learner's answers on every case.
    """

    def __init__(self, message: str, *imitations: Function) -> None:
        self.message = message
        self.imitations = imitations


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    reference: Function
    """The answer, from `coursekit.models`. `solution` shows its source."""
    cases: Callable[[np.random.Generator], Iterable[Case]]
    """Argument tuples. The first that fails is shown, so start with ones to check by hand."""
    hints: tuple[str, ...]
    mistakes: tuple[Mistake, ...] = ()
    also_right: tuple[Function, ...] = ()
    """Other conventions that deserve to pass."""
    objection: Callable[..., str | None] | None = None
    """Where there are many right answers: objection(answer, *arguments) says what is wrong
    with one that has the right shape, or gives None. It replaces comparing the values."""
    any_length: bool = False
    """Leave the lengths of vectors to `objection`."""
    on_overflow: str = "Rearrange the formula so that no step produces a huge number."
    tolerance: float = 1e-6

    def arguments(self) -> list[Case]:
        return list(self.cases(np.random.default_rng(0)))
