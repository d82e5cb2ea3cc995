"""One call of a learner's function, with all that happened on the way."""

import io
import time
import traceback
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case
from coursekit.inspection import Function, notebook_of
from coursekit.stopping import in_worker

_OFF_THE_END = (
    "Positions run from 0 to the length minus 1. Mind that the inputs come in many lengths, and "
    "that some are very short."
)
_CALL_IT = "One side is a function. Call it, with its arguments in parentheses."
# What the errors that beginners meet most really mean, by a phrase from the error's own message.
_IN_PLAIN_WORDS = {
    "name 'm' is not defined": "Count the rows of an input first, as in `m = len(X)`.",
    "bitwise_xor": "In Python a power is written `**`, not `^`.",
    "for ^:": "In Python a power is written `**`, not `^`.",
    "truth value of an array": (
        "`if`, `and`, `not`, `max` and `min` can test only one number. `np.where`, `&`, `~`, "
        "`np.maximum` and `np.minimum` work entry by entry."
    ),
    "'int' object is not iterable": "To repeat something n times, loop over `range(n)`.",
    "slice indices must be integers": "A slice needs whole numbers. `round` gives one.",
    "only integer scalar arrays": (
        "An array stands where one whole number belongs. The second argument of `np.max` is an "
        "axis; `np.maximum` is the one that compares two arrays."
    ),
    "'float' object is not subscriptable": (
        "That is a single number, not an array. `np.where` works on both."
    ),
    "can't multiply sequence by non-int": (
        "A list cannot be scaled as an array can. Go through its items one by one, or, if they "
        "are plain numbers, wrap it in `np.array`."
    ),
    "inhomogeneous shape": "The pieces of this array differ in size. Print the shape of each.",
    "index out of range": _OFF_THE_END,
    "is out of bounds for axis": _OFF_THE_END,
    "out of bounds for array of dimension": (
        "That array has fewer axes than you expect. `axis=-1` is the last, however many there are."
    ),
    "non-broadcastable output": (
        "`+=` needs both sides in the same shape. If a size differs by one, look at the bias: "
        "`add_ones` adds its column, and `[:, 1:]` drops it."
    ),
    "'function' and": _CALL_IT,
    "and 'function'": _CALL_IT,
    "'numpy.ufunc' and": _CALL_IT,
    "name 'e' is not defined": "e to the power z is `np.exp(z)`.",
    "'float' object cannot be interpreted": "`/` always gives a float. `//` gives a whole number.",
    "could not be broadcast": (
        "`+`, `-` and `*` work entry by entry, and need shapes that match. For a matrix product "
        "use `@`. Printing each `.shape` shows which is the odd one out."
    ),
    "arrays used as indices must be of integer": (
        "Row numbers must be integers, and `np.zeros(m)` or `np.array([])` holds floats. Pass "
        "`dtype=int`."
    ),
    "mismatch in its core dimension": (
        "In `A @ B`, the last size of A must equal the first size of B. Is a `.T` missing, "
        "or, if the two differ by one, a column of ones?"
    ),
}


class Endless(BaseException):
    """Stops a function that prints on and on, even from inside its own `except Exception`."""


class _Printout(io.StringIO):
    """Keeps the first of what is printed. No exercise needs to print for long."""

    KEPT, MOST_WRITES, MOST_SECONDS = 2000, 500_000, 5

    def __init__(self) -> None:
        super().__init__()
        self._writes, self._first = 0, 0.0

    def write(self, text: str) -> int:
        self._writes += 1
        self._first = self._first or time.process_time()
        if self._writes > self.MOST_WRITES or time.process_time() > self._first + self.MOST_SECONDS:
            raise Endless
        super().write(text[: self.KEPT - self.tell()])
        return len(text)


@dataclass
class Trial:
    case: Case
    given: Case
    """Copies of the arguments, as the function left them."""
    answer: Any = None
    error: BaseException | None = None
    overflowed: bool = False
    printed: str = ""


def generators(case: Case) -> list[np.random.Generator]:
    return [value for value in case if isinstance(value, np.random.Generator)]


def attempt(function: Function, case: Case, share_rng: bool = False) -> Trial:
    """Call it on copies. With `share_rng` it draws from the caller's own generator."""
    shared = generators(case) if share_rng else []
    trial = Trial(case, deepcopy(case, {id(rng): rng for rng in shared}))
    if in_worker():
        # The call around this one already catches what is printed. A worker that is stopped late
        # would put back the wrong `sys.stdout`.
        _call(function, trial)
        return trial
    with (
        warnings.catch_warnings(record=True) as warned,
        np.errstate(all="warn", under="ignore"),
        redirect_stdout(_Printout()) as printed,
    ):
        warnings.simplefilter("always")
        _call(function, trial)
    trial.printed = printed.getvalue()
    trial.overflowed = isinstance(trial.error, OverflowError) or any(
        "overflow" in str(warning.message) for warning in warned
    )
    return trial


def _call(function: Function, trial: Trial) -> None:
    try:
        answer = function(*trial.given)
        if isinstance(answer, list) and any(map(_holds_itself, answer)):
            raise ValueError("a list in its answer has been appended to itself.")
        trial.answer = answer
    except (Exception, SystemExit, Endless) as error:
        trial.error = error


def _holds_itself(value: Any) -> bool:
    """NumPy would take all but forever to find the shape of such a list."""
    return isinstance(value, list) and any(part is value for part in value)


def describe_error(error: BaseException, function: Function) -> str:
    """The exception, and the last line of the learner's own code that it passed through."""
    if isinstance(error, Endless):
        return (
            "Your function kept on printing, so it was stopped. Look for a loop that never ends: "
            "does a `while` test something that its body never changes? If the loop is only "
            "long, take the `print` out."
        )
    said = f"{type(error).__name__}: {error}"
    steps = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in steps if frame.f_globals is notebook_of(function)]
    if not own:
        return f"Calling your function raised {said}"
    place = traceback.StackSummary.extract(iter(own[-1:]))[0]
    advice = "".join(f"\n{words}" for sign, words in _IN_PLAIN_WORDS.items() if sign in said)
    quoted = f"\n    {place.line}" if place.line else ""
    return f"Line {place.lineno}, in `{place.name}`, raised {said}{quoted}{advice}"
