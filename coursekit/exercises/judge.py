"""Deciding whether a function solves an exercise and, if it does not, saying why."""

import inspect
from dataclasses import dataclass
from enum import StrEnum
from textwrap import indent
from typing import Any

import numpy as np
import pandas as pd

from coursekit.exercises import catalog
from coursekit.exercises.answers import WrongForm, agree, conform, is_finite, labeled
from coursekit.exercises.exercise import Case, Exercise
from coursekit.exercises.trial import Trial, attempt, describe_error, generators
from coursekit.inspection import Function, globals_read, is_blank, unused_parameters


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    INCORRECT = "incorrect"
    CORRECT = "correct"


@dataclass(frozen=True)
class Result:
    status: Status
    message: str

    def __bool__(self) -> bool:
        return self.status is Status.CORRECT

    def _ipython_display_(self) -> None:
        """`check` has shown the verdict already, so a cell that ends on it adds nothing."""


def judge(exercise: Exercise, function: Function, callers: tuple[str, ...] = ()) -> Result:
    cases = exercise.arguments()
    trials = [attempt(function, case) for case in cases]
    faults = (_fault(exercise, function, *pair) for pair in zip(cases, trials, strict=True))
    failed = next(((i, fault) for i, fault in enumerate(faults) if fault), None)
    failed = failed or _ignored_rng(exercise, cases, trials)
    if failed is None:
        where = f" on all {len(cases)} inputs" if len(cases) > 1 else ""
        praise = f"`{exercise.name}` is right{where}."
        gave_list = isinstance(trials[0].answer, list | tuple)
        if gave_list and isinstance(attempt(exercise.reference, cases[0]).answer, np.ndarray):
            praise += " Wrap the result in `np.array`, so that later code can do arithmetic on it."
        return Result(Status.CORRECT, praise)

    index, fault = failed
    trial = trials[index]
    helper = _failing_helper(function, (*callers, exercise.name))
    if is_blank(function) or (isinstance(trial.error, NotImplementedError) and not helper):
        advice = f"Write the body of `{exercise.name}` in place of `raise NotImplementedError`"
        return Result(Status.NOT_ATTEMPTED, f"{advice}, end it with `return`, and run the cell.")
    if helper:
        advice = f"`{exercise.name}` calls your `{helper}`, which does not pass its own check yet."
        return Result(Status.INCORRECT, f"{advice} Finish that one first.")

    if mistake := _known_mistake(exercise, cases, trials):
        lines = [mistake, fault] if trial.error else [mistake]
    else:
        lines = list(filter(None, [_stray_global(function, trial), fault]))
    return Result(Status.INCORRECT, "\n".join([*lines, _evidence(exercise, cases[index], trial)]))


def _fault(exercise: Exercise, function: Function, case: Case, trial: Trial) -> str | None:
    """What is wrong with one call, judged by that call alone."""
    overflow = f"A number overflowed: it grew past the largest float. {exercise.on_overflow}"
    if trial.error:
        return overflow if trial.overflowed else describe_error(trial.error, function)
    if trial.answer is None:
        return (
            "Your function returned None. Is the `return` missing, or not reached for this input?"
        )
    for name, before, after in zip(_parameters(exercise), case, trial.given, strict=False):
        if isinstance(before, np.ndarray | list) and not _untouched(before, after):
            return (
                f"Your function changed its input `{name}` in place, so the caller's copy changed "
                f"too. `-=` and `{name}[...] =` do that: build a new array, or change a `.copy()`."
            )
    expected = attempt(exercise.reference, case).answer
    try:
        answer = conform(trial.answer, expected, exercise.any_length)
    except WrongForm as error:
        return f"Your function returned {error}"
    if trial.overflowed:
        return overflow
    if is_finite(expected) and not is_finite(answer):
        return "Your answer holds NaN or infinity. Look for a division by zero or a log of zero."
    if exercise.objection:
        return exercise.objection(answer, *case)
    right = [expected, *(attempt(other, case).answer for other in exercise.also_right)]
    if any(agree(answer, one, exercise.tolerance) for one in right):
        return None
    if isinstance(expected, tuple):
        same = [agree(a, b, exercise.tolerance) for a, b in zip(answer, expected, strict=True)]
        return f"Item {same.index(False) + 1} of your answer differs from the expected one."
    return "Your answer differs from the expected one."


def _ignored_rng(
    exercise: Exercise, cases: list[Case], trials: list[Trial]
) -> tuple[int, str] | None:
    """The first case on which the reference draws from `rng` and the learner's function does not.

    Asked last, since "the rows are not shuffled" says more to someone who drew nothing at all.
    """
    for index, (case, trial) in enumerate(zip(cases, trials, strict=True)):
        fresh = _rng_states(case)
        left_alone = fresh and _rng_states(trial.given) == fresh
        if left_alone and _rng_states(attempt(exercise.reference, case).given) != fresh:
            return index, (
                "Your function never draws from the `rng` that is passed in. Take all your "
                "randomness from it, and not from `np.random` or a generator of your own, so that "
                "the caller's seed decides the result."
            )
    return None


def _rng_states(case: Case) -> list[object]:
    # `rng.spawn` uses the generator too, but shows only in its seed sequence.
    sources = [rng.bit_generator for rng in generators(case)]
    return [(bits.state, repr(bits.seed_seq)) for bits in sources]


def _untouched(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_untouched, before, after))
    numbers = np.asarray(before).dtype.kind == "f"
    return np.array_equal(before, after, equal_nan=numbers)


def _known_mistake(exercise: Exercise, cases: list[Case], trials: list[Trial]) -> str | None:
    def same(own: Trial, other: Trial) -> bool:
        if own.error or other.error:
            return repr(own.error) == repr(other.error)
        return agree(own.answer, other.answer, exercise.tolerance)

    def imitates(imitation: Function, calls: list[tuple[Case, Trial]]) -> bool:
        return all(same(trial, attempt(imitation, case)) for case, trial in calls)

    every_call = list(zip(cases, trials, strict=True))
    # A wrong formula should be named even if the function also breaks down on extreme inputs.
    tame_calls = [(c, t) for c, t in every_call if not t.overflowed and is_finite(t.answer)]
    for calls in (every_call, tame_calls):
        if imitates(exercise.reference, calls):
            return None
        for mistake in exercise.mistakes:
            if any(imitates(imitation, calls) for imitation in mistake.imitations):
                return mistake.message
    return None


def _failing_helper(function: Function, callers: tuple[str, ...]) -> str | None:
    for name, helper in globals_read(function).items():
        exercise = catalog.by_name().get(name)
        is_other_exercise = exercise and callable(helper) and name not in callers
        if exercise and is_other_exercise and not judge(exercise, helper, callers):
            return name
    return None


def _stray_global(function: Function, trial: Trial) -> str | None:
    """A variable of the notebook that stands where an argument, or a value from one, belongs."""
    if not trial.given:
        return None
    unused = unused_parameters(function)
    passes_function = any(map(callable, trial.given))
    for name, value in globals_read(function).items():
        is_data = isinstance(value, np.ndarray | pd.DataFrame | pd.Series)
        is_number = isinstance(value, int | float | np.number) and not name.isupper()
        is_function = inspect.isfunction(value) and passes_function
        if is_data or (is_number and name in ("m", "n")) or (unused and (is_number or is_function)):
            ignored = f" It never uses its argument `{unused[0]}`." if unused else ""
            return (
                f"Your function reads `{name}`, a global variable from elsewhere in the notebook, "
                f"which stays the same whatever is passed in.{ignored} Work from the arguments."
            )
    return None


def _evidence(exercise: Exercise, case: Case, trial: Trial) -> str:
    lines = ["The input was", *map(labeled, _parameters(exercise), case)] if case else []
    if not trial.error and trial.answer is not None:
        lines.append("and the answers were" if case else "The answers were")
        if not exercise.objection:
            lines.append(labeled("expected", attempt(exercise.reference, case).answer))
        lines.append(labeled("yours   ", trial.answer))
    if trial.printed:
        lines += ["It printed", indent("\n".join(trial.printed[:2000].splitlines()[:20]), "    ")]
    return "\n".join(lines)


def _parameters(exercise: Exercise) -> list[str]:
    return list(inspect.signature(exercise.reference).parameters)
