"""Telling an answer from a call of the course's own, by watching which functions run."""

import sys
from types import CodeType, FrameType
from typing import Any

import numpy as np

from coursekit.exercises.answers import agree
from coursekit.exercises.exercise import Case, Exercise
from coursekit.exercises.trial import attempt
from coursekit.inspection import Function


def borrowed(exercise: Exercise, function: Function) -> str | None:
    """The name of the course's function that does the work of this right answer, if one does.

    That is the reference, however it is reached. Or it is a twin, such as a quicker version: a
    function that the reference has no use for, and that in every case is handed the inputs as
    they came and returns the answer.
    """
    reference = exercise.reference.__code__
    twins: list[set[CodeType]] = []
    for case in exercise.listed_cases():
        answer, results = _watch(function, case, reference)
        if any(_is_copy(code, reference) for code in results):
            return reference.co_name
        _, helpers = _watch(exercise.reference, case, reference)
        others = results.keys() - helpers.keys()
        twins.append({code for code in others if _is_among(answer, results[code])})
    return min((code.co_name for code in set.intersection(*twins)), default=None)


def _watch(
    function: Function, case: Case, reference: CodeType
) -> tuple[Any, dict[CodeType, list[Any]]]:
    """The answer, and the course's functions that ran, with what they made of its inputs."""
    results: dict[CodeType, list[Any]] = {}
    inputs, fed = set[int](), set[FrameType]()

    def note(frame: FrameType, event: str, result: Any) -> None:
        if event == "call" and (_is_in_course(frame) or _is_copy(frame.f_code, reference)):
            results.setdefault(frame.f_code, [])
            if inputs <= set(map(_identity, frame.f_locals.values())):
                fed.add(frame)
        elif event == "return" and frame in fed:
            results[frame.f_code].append(result)

    def watched(*arguments: Any) -> Any:
        inputs.update(_identity(value) for value in arguments if not np.isscalar(value))
        earlier = sys.getprofile()
        sys.setprofile(note)
        try:
            return function(*arguments)
        finally:
            sys.setprofile(earlier)

    return attempt(watched, case).answer, results


def _identity(value: object) -> int:
    """A view of an array, such as x[:, None], counts as that array."""
    return id(value.base if isinstance(value, np.ndarray) and value.base is not None else value)


def _is_in_course(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").startswith("coursekit.")


def _is_copy(code: CodeType, reference: CodeType) -> bool:
    """The reference itself, or what `exec` makes of its source under any name."""
    from_text = code.co_filename == "<string>" and code.co_varnames == reference.co_varnames
    return code is reference or from_text


def _is_among(answer: Any, results: list[Any]) -> bool:
    parts = [part for result in results if isinstance(result, tuple) for part in result]
    return any(agree(answer, result, 1e-9) for result in [*results, *parts])
