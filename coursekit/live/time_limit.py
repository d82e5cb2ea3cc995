"""The rule for code that is too slow for a lab. It applies until the lab has its first picture.

Each time the learner's functions have used another `SECONDS`, the latest call is compared with the
same call of the course's function. If it took more than twice as long, the code is too slow. The
comparison keeps a slow computer, or a lab with much to compute, from being blamed on the learner.
"""

from copy import deepcopy
from functools import partial
from itertools import count
from time import perf_counter
from typing import Any

from coursekit.inspection import Function
from coursekit.stopping import Watchdog, Worker, in_worker

SECONDS = 0.5
_TIMES_THE_COURSES = 2
_BRIEF_SECONDS = 0.02  # other programs can hold up a call for this long
_CALLS_IN_WORKER = 100  # a function that is called more often would lose seconds on the way there


def _timed(function: Function, arguments: tuple[Any, ...]) -> tuple[Any, float]:
    began = perf_counter()
    return function(*arguments), perf_counter() - began


class TimeLimit:
    """One lab's limit. `too_slow` is the name of the function that broke it, once one has."""

    def __init__(self, is_on: bool = True) -> None:
        self.too_slow: str | None = None
        self._is_on, self._worker, self._watchdog = is_on, Worker(), Watchdog()
        self.restart()

    def restart(self, repeats: float = 1) -> None:
        """Count from zero, and count each call as if it were made so many times."""
        self._spent, self._repeats = 0.0, repeats

    def end(self) -> None:
        self._is_on = False
        self._worker.close()

    def applied(self, name: str, own: Function, course: Function) -> Function:
        """`own`, until any function is too slow. Then `course` finishes the work under way."""
        calls = count()

        def call(*arguments: Any) -> Any:
            if self.too_slow:
                return course(*arguments)
            is_nested = in_worker() or self._watchdog.deadline  # and so timed by the outer call
            if is_nested or not self._is_on:
                return own(*arguments)
            runner = self._worker if next(calls) < _CALLS_IN_WORKER else self._watchdog
            result = runner.run(partial(_timed, own, arguments), SECONDS)
            if result:
                self._spent += self._repeats * result[1]
                if self._spent < SECONDS:
                    return result[0]
            self._spent = 0.0
            courses_answer, usual = _timed(course, deepcopy(arguments))
            if result := self._within(_TIMES_THE_COURSES * usual, result, own, arguments):
                return result[0]
            self.too_slow = self.too_slow or name
            return courses_answer

        return call

    def _within(
        self,
        allowed: float,
        first: tuple[Any, float] | None,
        own: Function,
        arguments: tuple[Any, ...],
    ) -> tuple[Any, float] | None:
        """The call's result, if it took no longer than is allowed or does so when tried again."""
        if first and first[1] <= allowed:
            return first
        if not first and allowed < SECONDS:
            return None
        for _ in range(3 if allowed < _BRIEF_SECONDS else 1):
            job = partial(_timed, own, deepcopy(arguments))
            again = self._worker.run(job, allowed + _BRIEF_SECONDS)
            if again and again[1] <= allowed:
                return first or again
        return None
