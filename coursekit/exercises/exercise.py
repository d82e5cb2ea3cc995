"""What an exercise is made of."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.inspection import Function

Case = tuple[Any, ...]


class Mistake:
    """A known way to go wrong: what to tell the learner, and functions that go wrong that way.

    It is named when one of those functions gives the learner's answers. A mistake that can fail
    in many ways gives `right_only_if(*arguments)` instead, and is named when the learner's
    function passes such cases and fails on the first of the others.
    """

    def __init__(
        self, message: str, *imitations: Function, right_only_if: Function | None = None
    ) -> None:
        self.message = message
        self.imitations = imitations
        self.right_only_if = right_only_if


@dataclass(frozen=True, eq=False)
class Exercise:
    name: str
    reference: Function
    """The answer, from `coursekit.models`. `solution` shows its source."""
    cases: Callable[[np.random.Generator], Iterable[Case]]
    """Argument tuples. The first that fails is shown, so start with ones to check by hand.
    Arrays of whole floats are tried as integers too, so mix some with fractional ones."""
    hints: tuple[str, ...]
    mistakes: tuple[Mistake, ...] = ()
    also_right: tuple[Function, ...] = ()
    """Other conventions that deserve to pass."""
    objection: Callable[..., str | None] | None = None
    """Where there are many right answers: objection(answer, *arguments) says what is wrong
    with one that has the right shape, or gives None. It replaces comparing the values."""
    any_length: bool = False
    """Leave the lengths of vectors to `objection`."""
    any_form: bool = False
    """Leave the whole form of the answer to `objection`, as for trees."""
    on_overflow: str = "Rearrange the formula so that no step produces a huge number."
    tolerance: float = 1e-6
    also_as_integers: bool = True
    needs: str = ""
    """Libraries besides NumPy that judging it takes. The web edition cannot check such a one."""

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    def listed_cases(self) -> list[Case]:
        return list(self.cases(np.random.default_rng(0)))

    def arguments(self) -> list[Case]:
        """The listed cases and then, as integer arrays, those that hold arrays of whole floats."""
        cases = self.listed_cases()
        if not self.also_as_integers:
            return cases
        return cases + [_as_integers(case) for case in self.listed_cases() if _holds_whole(case)]


def _holds_whole(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return any(map(_holds_whole, value))
    return isinstance(value, np.ndarray) and value.dtype == float and not np.any(value % 1)


def _as_integers(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return type(value)(map(_as_integers, value))
    return value.astype(int) if _holds_whole(value) else value
