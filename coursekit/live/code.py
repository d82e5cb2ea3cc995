"""The functions that a lab runs, and whose they are."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from coursekit.live.time_limit import TimeLimit


class LearnerError(Exception):
    """The learner's own function failed inside a lab. The message is ready to show."""


@dataclass(frozen=True, eq=False)
class Code:
    """Exercise functions as attributes: `code.linear_cost(theta, X, y)`. Fit to be a cache key."""

    functions: Mapping[str, Callable[..., Any]]
    credit: str
    fails: bool = False

    def __getattr__(self, name: str) -> Callable[..., Any]:
        try:
            return vars(self)["functions"][name]
        except KeyError:
            raise AttributeError(name) from None


@dataclass(frozen=True)
class CodeChoice:
    """The code that a lab may run."""

    passing: Code
    """The learner's functions that pass, under the time limit, and the course's for the rest."""
    has_passing: bool
    has_failing: bool
    limit: TimeLimit
    stand_in: Callable[[], Code]
    """The course's functions alone, for when the learner's are too slow."""
    attempt: Callable[[], Code]
    """All that the learner wrote, with no time limit. It runs only when they ask for it."""

    @property
    def trusted(self) -> Code:
        """Right code that is quick enough. It can change until the lab has its first picture.

        The new code is a new cache key, so nothing that the slow code computed is shown.
        """
        return self.stand_in() if self.limit.too_slow else self.passing
