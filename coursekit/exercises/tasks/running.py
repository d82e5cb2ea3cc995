"""Running a learner's function or model on the checker's own rows, and watching what it does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from joblib import parallel_config
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin

from coursekit.exercises.task import NotStarted, NotYet
from coursekit.exercises.trial import attempt, describe_error


def run(function: Any, *arguments: Any) -> Any:
    """What the function returns for copies of the arguments. Nothing that it prints is shown."""
    if not callable(function):
        raise NotYet("Hand in the function itself: its name, with no parentheses after it.")
    with parallel_config(backend="sequential"):  # a spy in another process could not report
        trial = attempt(function, arguments)
    if isinstance(trial.error, NotImplementedError):
        raise NotStarted("Write the function's body in place of `raise NotImplementedError`.")
    if isinstance(trial.error, NotYet):
        raise trial.error  # from a function of the task's that the learner's has called
    if trial.error:
        raise NotYet(describe_error(trial.error, function)) from trial.error
    if trial.answer is None:
        raise NotYet("Your function gave back `None`. Does it end with `return`?")
    return trial.answer


@dataclass(frozen=True)
class Round:
    trained_on: Any
    asked_about: Any


class _Spy(BaseEstimator):  # type: ignore[misc]
    """A model that answers by a fixed rule. It and its clones report every round that they play."""

    def __init__(self, rule: Callable[[Any], Any], report: Callable[[Round], None]) -> None:
        self.rule, self.report = rule, report

    def fit(self, X: Any, y: Any) -> Self:
        self.trained_on_ = X
        return self

    def predict(self, X: Any) -> Any:
        self.report(Round(getattr(self, "trained_on_", None), X))
        return self.rule(X)


class RegressorSpy(RegressorMixin, _Spy):  # type: ignore[misc]
    pass


class ClassifierSpy(ClassifierMixin, _Spy):  # type: ignore[misc]
    classes_ = tuple(range(10))
