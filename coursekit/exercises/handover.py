"""Handing the learner's functions to a lab."""

from collections.abc import Collection
from functools import cache

from coursekit.errors import CourseError
from coursekit.exercises import lookup
from coursekit.exercises.answers import WrongForm, conform, converted, is_finite
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.judge import examine
from coursekit.exercises.trial import Endless, Trial, attempt, describe_error
from coursekit.inspection import Function, frozen, is_blank
from coursekit.live.code import Code, CodeChoice, LearnerError
from coursekit.live.time_limit import TimeLimit
from coursekit.words import listed


def lab_code(**written: Function | None) -> CodeChoice:
    """For each exercise named, the learner's function if it passes, and else the course's."""
    exercises = {name: lookup.find(name) for name in written}
    course = {name: exercise.reference for name, exercise in exercises.items()}
    own = {name: frozen(function) for name, function in written.items() if function is not None}
    for name, function in own.items():
        if not callable(function):
            raise CourseError(f"This lab expects the function {name}, and got something else.")

    def judged(limit: TimeLimit) -> tuple[dict[str, Function], dict[str, Function]]:
        passing, failing = {}, {}
        for name, function in own.items():
            exercise = exercises[name]
            trials, fault = examine(exercise, limit.applied(name, function, course[name]))
            if not fault:
                passing[name] = guarded(exercise, function, limit, passes=True)
            elif not (is_blank(function) or isinstance(trials[-1].error, NotImplementedError)):
                failing[name] = guarded(exercise, function, limit, passes=False)
        return passing, failing

    limit = TimeLimit()
    passing, failing = judged(limit)
    is_judged = not limit.too_slow

    @cache
    def stand_in() -> Code:
        reason = "is correct, but too slow for this lab" if is_judged else "took too long to check"
        return Code(
            course,
            f"Your {limit.too_slow} {reason}, so the course's code drew this picture. "
            "You can turn on the switch to run yours, and the stop button ends the wait.",
        )

    @cache
    def unlimited() -> Code:
        passing, failing = judged(TimeLimit(is_on=False))
        warning = f"Running your failing {listed(failing)}. Flip the switch to compare."
        whose = warning if failing else credit(passing, course)
        return Code(course | passing | failing, whose, fails=bool(failing))

    trusted = Code(course | passing, credit(passing, course) if own else "")
    return CodeChoice(trusted, bool(passing), bool(failing), limit, stand_in, unlimited)


def guarded(exercise: Exercise, function: Function, limit: TimeLimit, passes: bool) -> Function:
    """The function, on copies of the lab's data, giving the types that the course's own would."""
    limited = limit.applied(exercise.name, function, exercise.reference)
    example = exercise.reference(*exercise.listed_cases()[0])
    endless: Trial | None = None  # or each frame would wait for the same loop to be stopped

    def call(*arguments: object) -> object:
        nonlocal endless
        if limit.too_slow:
            return exercise.reference(*arguments)
        trial = endless or attempt(limited, arguments, share_rng=True)
        if isinstance(trial.error, Endless):
            endless = trial
        if isinstance(trial.error, LearnerError):
            raise trial.error
        if trial.error:
            raise LearnerError(
                f"Your {exercise.name} failed. {describe_error(trial.error, function)}"
            )
        if passes and exercise.any_form and isinstance(example, float):
            return trial.answer  # a leaf does not show the types of a whole tree
        if passes:
            return converted(trial.answer, example)
        expected = attempt(exercise.reference, arguments).answer
        try:
            answer = conform(trial.answer, expected)
        except WrongForm as error:
            raise LearnerError(f"Your {exercise.name} returned {error}") from None
        if is_finite(expected) and not is_finite(answer):
            raise LearnerError(f"Your {exercise.name} returned NaN or infinity.")
        return answer

    return call


def credit(learners: Collection[str], names: Collection[str], verb: str = "Running") -> str:
    courses = [name for name in names if name not in learners]
    if not courses:
        return f"{verb} your {listed(learners)}."
    yours = f"your {listed(learners)}, and " if learners else ""
    passes = "passes" if len(courses) == 1 else "pass"
    return (
        f"{verb} {yours}the course's {listed(courses)}. Once yours {passes}, run this cell again."
    )
