"""One call of a learner's function, with all that happened on the way."""

import io
import traceback
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case
from coursekit.inspection import Function

# What the errors that beginners meet most really mean, by a phrase from the error's own message.
_IN_PLAIN_WORDS = {
    "name 'm' is not defined": "Count the examples first: `m = len(X)`.",
    "bitwise_xor": "In Python a power is written `**`, not `^`.",
    "for ^:": "In Python a power is written `**`, not `^`.",
    "truth value of an array": (
        "`if`, `and`, `max` and `min` can test only one number. `np.where`, `&`, `np.maximum` and "
        "`np.minimum` work entry by entry."
    ),
    "could not be broadcast": (
        "`+`, `-` and `*` work entry by entry, and need shapes that match. For a matrix product "
        "use `@`. Printing each `.shape` shows which is the odd one out."
    ),
    "mismatch in its core dimension": (
        "In `A @ B`, the last size of A must equal the first size of B. Is a `.T` missing, "
        "or, if the two differ by one, a column of ones?"
    ),
}


@dataclass
class Trial:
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
    trial = Trial(deepcopy(case, {id(rng): rng for rng in shared}))
    with (
        warnings.catch_warnings(record=True) as warned,
        np.errstate(all="warn", under="ignore"),
        redirect_stdout(io.StringIO()) as printed,
    ):
        warnings.simplefilter("always")
        try:
            trial.answer = function(*trial.given)
        except (Exception, SystemExit) as error:
            trial.error = error
    trial.printed = printed.getvalue()
    trial.overflowed = isinstance(trial.error, OverflowError) or any(
        "overflow" in str(warning.message) for warning in warned
    )
    return trial


def describe_error(error: BaseException, function: Function) -> str:
    """The exception, and the last line of the learner's own code that it passed through."""
    said = f"{type(error).__name__}: {error}"
    notebook = getattr(function, "__globals__", None)
    own = [
        (f, line) for f, line in traceback.walk_tb(error.__traceback__) if f.f_globals is notebook
    ]
    if not own:
        return f"Calling your function raised {said}"
    place = traceback.StackSummary.extract(iter(own[-1:]))[0]
    advice = "".join(f"\n{words}" for sign, words in _IN_PLAIN_WORDS.items() if sign in said)
    quoted = f"\n    {place.line}" if place.line else ""
    return f"Line {place.lineno}, in `{place.name}`, raised {said}{quoted}{advice}"
