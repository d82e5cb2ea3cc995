"""Saying why a function failed: the likeliest cause, and then the input that shows it."""

import inspect
import re
from functools import partial
from itertools import permutations, takewhile
from textwrap import indent
from typing import Any

import numpy as np

from coursekit.exercises.answers import agree, is_finite, labeled
from coursekit.exercises.exercise import Exercise, Mistake
from coursekit.exercises.slips import slip_in
from coursekit.exercises.trial import Endless, Trial, attempt
from coursekit.inspection import Function, globals_read, parameters_of, unused_parameters

_WHOLE_NUMBERS = (
    "Your function is right for floats, but here an input is an array of whole numbers. So is "
    "whatever `np.zeros_like` or `.copy()` makes from it, and such an array cannot hold a "
    "fraction. Start from `np.zeros(shape)` or `.astype(float)`, and write `a = a / b` in place "
    "of `a /= b`."
)


def explain(exercise: Exercise, function: Function, trials: list[Trial], fault: str) -> str:
    """The message for a function whose last trial had this fault."""
    trial = trials[-1]
    if isinstance(trial.error, Endless):
        lines = [fault]
    elif len(trials) > len(exercise.listed_cases()):
        lines = [_WHOLE_NUMBERS, fault] if trial.error else [_WHOLE_NUMBERS]
    elif slip := _changed_parameters(exercise, function) or slip_in(function):
        lines = [slip]
    elif mistake := _known_mistake(exercise, function, len(trials)):
        # The line that raised, without the general advice that may follow it.
        lines = [mistake, *fault.splitlines()[:2]] if trial.error else [mistake]
    else:
        lines = list(filter(None, [_stray_global(function, trial), fault]))
    return "\n".join([*lines, _evidence(exercise, trial)])


def _changed_parameters(exercise: Exercise, function: Function) -> str | None:
    wanted = [name.lower() for name in exercise.parameters]
    own = parameters_of(function)
    if own is None:
        return None
    line = f"def {exercise.name}({', '.join(exercise.parameters)}):"
    header = f"Keep the first line as it was:\n    {line}"
    pairs = list(zip(own.parameters, wanted, strict=False))
    displaced = {right for name, right in pairs if name.lower() != right}
    for place, (name, _) in enumerate(pairs):
        if name.lower() in displaced:
            return (
                "Your parameters are in another order than the course's, so your "
                f"`{name}` is handed `{exercise.parameters[place]}`. {header}"
            )
    try:
        own.bind(*wanted)
    except TypeError:
        return f"Your function does not take the parameters that it is given. {header}"
    return None


def _every_trial(exercise: Exercise, function: Function) -> list[Trial]:
    trials = (attempt(function, case) for case in exercise.listed_cases())
    return list(takewhile(lambda trial: not isinstance(trial.error, Endless), trials))


def _known_mistake(exercise: Exercise, function: Function, reached: int) -> str | None:
    """The exercise's own mistakes, and after them those that fit any exercise."""

    def same(own: Trial, other: Trial) -> bool:
        if own.error or other.error:
            return _error_words(own.error) == _error_words(other.error)
        return agree(own.answer, other.answer, exercise.tolerance)

    def imitates(imitation: Function, trials: list[Trial]) -> bool:
        return all(same(trial, attempt(imitation, trial.case)) for trial in trials)

    every = _every_trial(exercise, function)
    # A wrong formula should be named even if the function also breaks down on extreme inputs,
    # or has its own way with the edges, which come last.
    tame = [trial for trial in every if not trial.overflowed and is_finite(trial.answer)]
    for trials in (every, tame, every[: max(reached, 3)]):
        if imitates(exercise.reference, trials):
            continue
        # Doubling a list raises an error, and a learner who gets that error has doubled nothing.
        answered = not any(trial.error for trial in trials)
        general = _general_mistakes(exercise.reference) if answered else []
        for mistake in (*exercise.mistakes, *general):
            if any(imitates(imitation, trials) for imitation in mistake.imitations):
                return mistake.message
    *passed, failed = exercise.listed_cases()[:reached]
    for mistake in exercise.mistakes:
        holds = mistake.right_only_if
        if holds and passed and all(holds(*case) for case in passed) and not holds(*failed):
            return mistake.message
    return None


def _general_mistakes(right: Function) -> list[Mistake]:
    def then(change: Function) -> Function:
        return lambda *case: change(right(*case))

    roundings: list[Function] = [np.trunc, np.floor]
    roundings += [partial(np.round, decimals=places) for places in range(5)]
    return [
        Mistake("Your answer is right but for its sign.", then(lambda a: -a)),
        Mistake("Your answer is twice the right one.", then(lambda a: a * 2.0)),
        Mistake("Your answer is half the right one.", then(lambda a: a / 2)),
        Mistake("Your answer is too large by 1. Python counts from 0.", then(lambda a: a + 1)),
        Mistake(
            "Your answer has lost its decimals. `//`, `int` and `round` drop them, and so does an "
            "array of whole numbers such as `np.array([0, 0])`: start from `np.zeros`.",
            *map(then, roundings),
        ),
        Mistake(
            "You return the right things in the wrong order. The docstring gives the order.",
            *(then(partial(_reordered, order)) for n in (2, 3) for order in permutations(range(n))),
        ),
    ]


def _reordered(order: tuple[int, ...], parts: Any) -> Any:
    fits = isinstance(parts, tuple) and len(parts) == len(order)
    return tuple(parts[place] for place in order) if fits else parts


def _error_words(error: BaseException | None) -> list[str]:
    """Its words in any order, since `a * b` and `b * a` report the same two shapes."""
    words = re.findall(r"[\w,]+", repr(error))
    return sorted(words) if "broadcast" in words else words


def _stray_global(function: Function, trial: Trial) -> str | None:
    """A variable of the notebook that stands where an argument, or a value from one, belongs."""
    if not trial.given:
        return None
    unused = unused_parameters(function)
    passes_function = any(map(callable, trial.given))
    for name, value in globals_read(function).items():
        is_data = hasattr(type(value), "__array__") and not isinstance(value, np.generic)
        is_number = isinstance(value, int | float | np.number) and not name.isupper()
        is_function = inspect.isfunction(value) and passes_function
        if is_data or (is_number and name in ("m", "n")) or (unused and (is_number or is_function)):
            ignored = f" It never uses its argument `{unused[0]}`." if unused else ""
            return (
                f"Your function reads `{name}`, a global variable from elsewhere in the notebook, "
                f"which stays the same whatever is passed in.{ignored} Work from the arguments."
            )
    return None


def _evidence(exercise: Exercise, trial: Trial) -> str:
    case = trial.case
    lines = ["The input was", *map(labeled, exercise.parameters, case)] if case else []
    if not trial.error and trial.answer is not None:
        lines.append("and the answers were" if case else "The answers were")
        if not exercise.objection:
            lines.append(labeled("expected", attempt(exercise.reference, case).answer))
        lines.append(labeled("yours   ", trial.answer))
    if trial.printed:
        lines += ["It printed", indent("\n".join(trial.printed.splitlines()[:20]), "    ")]
    return "\n".join(lines)
