"""Deciding whether a function solves an exercise."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

import numpy as np

from coursekit.exercises import advice, catalog
from coursekit.exercises.answers import WrongForm, agree, conform, converted, is_finite
from coursekit.exercises.exercise import Case, Exercise
from coursekit.exercises.replaced_names import Outcome, blame_replaced_names
from coursekit.exercises.trial import Trial, attempt, describe_error, generators
from coursekit.inspection import Function, globals_read, is_blank


class Status(StrEnum):
    NOT_ATTEMPTED = "not attempted"
    INCORRECT = "incorrect"
    CORRECT = "correct"


_HEADINGS = {
    Status.NOT_ATTEMPTED: "○ Not attempted.",
    Status.INCORRECT: "✗ Not yet.",
    Status.CORRECT: "✓ Correct.",
}


@dataclass(frozen=True)
class Result:
    status: Status
    message: str

    @property
    def announcement(self) -> str:
        return f"{_HEADINGS[self.status]} {self.message}"

    def __bool__(self) -> bool:
        return self.status is Status.CORRECT

    def _ipython_display_(self) -> None:
        """`check` has shown the verdict already, so a cell that ends on it adds nothing."""


def judge(exercise: Exercise, function: Function) -> Result:
    trials, fault = examine(exercise, function)
    if fault is None:
        return Result(Status.CORRECT, _praise(exercise, trials))
    helper = _failing_helper(exercise, function)
    if is_blank(function) or (isinstance(trials[-1].error, NotImplementedError) and not helper):
        todo = f"Write the body of `{exercise.name}` in place of `raise NotImplementedError`"
        return Result(Status.NOT_ATTEMPTED, f"{todo}, end it with `return`, and check again.")
    if replaced := blame_replaced_names(
        function,
        catalog.week_of(exercise),
        _outcome(trials, fault),
        lambda: _outcome(*examine(exercise, function)),
    ):
        return Result(Status.INCORRECT, replaced)
    if helper:
        blame = f"`{exercise.name}` calls your `{helper}`, which does not pass its own check yet."
        return Result(Status.INCORRECT, f"{blame} Finish that one first.")
    return Result(Status.INCORRECT, advice.explain(exercise, function, trials, fault))


def _outcome(trials: list[Trial], fault: str | None) -> Outcome:
    return Outcome(fault is None, trials[-1].error)


def examine(exercise: Exercise, function: Function) -> tuple[list[Trial], str | None]:
    """The calls up to the first that goes wrong, and what is wrong with that one, if any does."""
    trials = []
    for model in _model_trials(exercise):
        trials.append(attempt(function, model.case))
        if fault := _fault(exercise, function, trials[-1], model.answer):
            return trials, fault
    # Asked last, since "the rows are not shuffled" says more to someone who drew nothing at all.
    if generators(trials[0].case) and not _follows_rng(exercise, function, trials):
        return trials[:1], (
            "Your function does not take all its randomness from the `rng` that is passed in. "
            "Draw from that, and not from `np.random` or a generator of your own, so that the "
            "caller's seed decides the result."
        )
    return trials, None


@cache
def _model_trials(exercise: Exercise) -> list[Trial]:
    return [attempt(exercise.reference, case) for case in exercise.arguments()]


def _fault(exercise: Exercise, function: Function, trial: Trial, expected: Any) -> str | None:
    """What is wrong with one call, judged by that call alone."""
    overflow = f"A number overflowed: it grew past the largest float. {exercise.on_overflow}"
    if trial.error:
        return overflow if trial.overflowed else describe_error(trial.error, function)
    if trial.answer is None:
        return (
            "Your function returned None. Is the `return` missing, or not reached for this input? "
            "Or does it return a variable that is still None?"
        )
    for name, before, after in zip(exercise.parameters, trial.case, trial.given, strict=False):
        if isinstance(before, np.ndarray | list) and not _untouched(before, after):
            return (
                f"Your function changed its input `{name}` in place, so the caller's copy changed "
                f"too. `-=`, `.sort()` and `{name}[...] =` do that. Build a new one, or begin with "
                f"`{name} = {_copy_of(name, before)}`, which makes a copy."
            )
    if exercise.any_form and exercise.objection:
        return exercise.objection(trial.answer, *trial.case)
    try:
        answer = conform(trial.answer, expected, exercise.any_length)
    except WrongForm as error:
        return f"Your function returned {error}"
    wrong = _wrong_values(exercise, trial.case, answer, expected)
    return overflow if wrong and trial.overflowed else wrong


def _copy_of(name: str, value: Any) -> str:
    """Code for a copy. `.copy()` would share a list's arrays, and keep whole numbers whole."""
    if isinstance(value, np.ndarray):
        return f"{name}.astype(float)" if value.dtype.kind == "f" else f"{name}.copy()"
    if all(isinstance(part, np.ndarray) for part in value):
        return f"[part.astype(float) for part in {name}]"
    if all(isinstance(part, tuple) for part in value):
        return f"[[1.0 * part for part in parts] for parts in {name}]"
    return f"list({name})"


def _wrong_values(exercise: Exercise, case: Case, answer: Any, expected: Any) -> str | None:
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


def _praise(exercise: Exercise, trials: list[Trial]) -> str:
    where = f" on all {len(trials)} inputs" if len(trials) > 1 else ""
    lines = [f"`{exercise.name}` is right{where}."]
    wants_array = isinstance(_model_trials(exercise)[0].answer, np.ndarray)
    if wants_array and isinstance(trials[0].answer, list | tuple):
        lines.append("Wrap the result in `np.array`, so that later code can do arithmetic on it.")
    if any(trial.overflowed for trial in trials):
        lines.append(
            "On extreme inputs a number overflows along the way. Your values still come out "
            f"right, but NumPy warns each time. {exercise.on_overflow}"
        )
    return "\n".join(lines)


def _follows_rng(exercise: Exercise, function: Function, trials: list[Trial]) -> bool:
    """Whether the same seeds give the same answers again, and another seed does not."""

    def repeats(trial: Trial, case: Case) -> bool:
        # A long list would be compared item by item, which takes a second.
        before = converted(trial.answer, _model_trials(exercise)[0].answer)
        return agree(attempt(function, case).answer, before, 1e-9)

    def reseeded(case: Case) -> Case:
        return tuple(np.random.default_rng(2**20) if generators((v,)) else v for v in case)

    repeatable = all(repeats(trial, trial.case) for trial in trials)
    return repeatable and not all(repeats(trial, reseeded(trial.case)) for trial in trials)


def _untouched(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_untouched, before, after))
    numbers = np.asarray(before).dtype.kind == "f"
    return np.array_equal(before, after, equal_nan=numbers)


def _failing_helper(exercise: Exercise, function: Function) -> str | None:
    # Only within a week: a helper called `add` in week 5 is not week 16's exercise.
    beside = {other.name: other for other in catalog.by_week().get(catalog.week_of(exercise), ())}
    for name, helper in globals_read(function).items():
        other = beside.get(name, exercise)
        if other is not exercise and callable(helper) and examine(other, helper)[1]:
            return name
    return None
