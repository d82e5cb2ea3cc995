"""Handing the learner's functions to a lab."""

from coursekit.errors import CourseError
from coursekit.exercises import catalog
from coursekit.exercises.answers import WrongForm, conform, converted, is_finite
from coursekit.exercises.exercise import Exercise
from coursekit.exercises.judge import Status, judge
from coursekit.exercises.trial import Endless, Trial, attempt, describe_error
from coursekit.inspection import Function, frozen
from coursekit.live.code import Code, CodeChoice, LearnerError
from coursekit.words import listed


def lab_code(**written: Function | None) -> CodeChoice:
    """For each exercise named, the learner's function if it passes, and else the course's."""
    course, passing, failing = {}, {}, {}
    for name, function in written.items():
        exercise = catalog.find(name)
        course[name] = exercise.reference
        if function is None:
            continue
        if not callable(function):
            raise CourseError(f"This lab expects the function {name}, and got something else.")
        status = judge(exercise, function).status
        if status is Status.CORRECT:
            passing[name] = _guarded(exercise, frozen(function), passes=True)
        elif status is Status.INCORRECT:
            failing[name] = _guarded(exercise, frozen(function), passes=False)

    credit = _credit(list(passing), [name for name in course if name not in passing])
    trusted = Code(course | passing, credit if any(written.values()) else "")
    warning = f"Running your failing {listed(failing)}. Flip the switch to compare."
    return CodeChoice(trusted, Code(course | passing | failing, warning) if failing else None)


def _guarded(exercise: Exercise, function: Function, passes: bool) -> Function:
    """The function, on copies of the lab's data, giving the types that the course's own would."""
    example = exercise.reference(*exercise.listed_cases()[0])
    endless: Trial | None = None  # or each frame would wait for the same loop to be stopped

    def call(*arguments: object) -> object:
        nonlocal endless
        trial = endless or attempt(function, arguments, share_rng=True)
        if isinstance(trial.error, Endless):
            endless = trial
        if isinstance(trial.error, LearnerError):
            raise trial.error
        if trial.error:
            raise LearnerError(
                f"Your {exercise.name} failed. {describe_error(trial.error, function)}"
            )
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


def _credit(learners: list[str], courses: list[str]) -> str:
    if not courses:
        return f"Running your {listed(learners)}."
    yours = f"your {listed(learners)}, and " if learners else ""
    passes = "passes" if len(courses) == 1 else "pass"
    return (
        f"Running {yours}the course's {listed(courses)}. "
        f"Once yours {passes}, run this cell again to swap."
    )
