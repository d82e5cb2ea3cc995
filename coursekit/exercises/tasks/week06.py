"""Week 6 on your own: too few rows for a validation set, and an error promised in advance."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import ridge, selection
from coursekit.models.types import Array

LEEWAY = 1.7
"""How far off a promise may be, as a factor. Cross-validation on 35 rows is no more exact."""
_WEIGHED = 35


def _people() -> tuple[Array, Array]:
    bodies = datasets.load("bodies").sample(frac=1, random_state=5)
    return bodies.drop(columns="weight").to_numpy(float), bodies["weight"].to_numpy()


def load() -> tuple[Array, Array, Array]:
    """The measurements of those who were weighed, their kilograms, and the others' measurements."""
    X, kilograms = _people()
    return X[:_WEIGHED], kilograms[:_WEIGHED], X[_WEIGHED:]


def _assess(result: Any) -> str:
    handed_in, promise = results.parts(result, "guessed_kg", "promised_error")
    X, kilograms = _people()
    y = kilograms[_WEIGHED:]
    guesses = results.predictions(handed_in, len(y), "people who were not weighed")
    promise = results.number(promise, "the error that you expect")

    error = np.mean((guesses - y) ** 2) / 2
    thetas = (ridge.fit(X[:_WEIGHED], kilograms[:_WEIGHED], 2**k) for k in range(6))
    best = min(ridge.error(theta, X[_WEIGHED:], y) for theta in thetas)
    if selection.well_above(error, best):
        if abs(guesses.mean() - y.mean()) > 5:
            cause = "Even their average is far off. Are they in kilograms, with θ₀ included?"
        elif guesses.std() < 0.9 * y.std():
            cause = "They huddle around the average, as those of a model with high bias do."
        else:
            cause = (
                "Compare your training error with that figure. If it is far lower, you have high "
                "variance, and there are no more examples to be had. If not, you have high bias."
            )
        raise NotYet(
            f"Your guesses have an error of {error:.1f}, where {best:.1f} is possible. {cause}"
        )

    found = f"You promised an error of {promise:.1f}, and it is {error:.1f}."
    if promise < error / LEEWAY:
        raise NotYet(
            f"The model is good, but the promise is too rosy. {found} Did you measure it on people "
            "that the model had trained on?"
        )
    if promise > error * LEEWAY:
        raise NotYet(
            f"The model is good, and better than you say. {found} The error is half the mean "
            "squared miss. And a single small validation set can be far off, so let the rows take "
            "turns."
        )
    return (
        f"{found} The average miss is {np.mean(abs(guesses - y)):.1f} kg, from a tape measure and "
        f"{_WEIGHED} weighings, and you knew beforehand about how good it would be."
    )


TASKS = (
    Task(
        "tape_measure",
        "week06_diagnosing_models",
        _assess,
        hints=(
            "With 24 features and 35 people, which trouble do you expect? `ridge.fit(X, y, lam)` "
            "has the remedy, and `ridge.predict(theta, X)` makes the guesses.",
            "A validation set of seven people would tell you very little. Section 2 has a way to "
            "choose λ when examples are few, and the same number that chooses it can be your "
            "promise.",
            "For each λ on the ladder, give `partial(ridge.fit, lam=lam)` and `ridge.error` to "
            "`cross_validation_error`. Train on all 35 with the winner, and promise its result.",
        ),
    ),
)
