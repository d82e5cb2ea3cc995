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
    bodies = datasets.load("bodies").sample(frac=1, random_state=139)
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
        else:
            limit = 1 + selection.TOLERANCE
            cause = (
                f"Take that as the baseline. A training error above {limit * best:.1f} means high "
                f"bias, and one below {error / limit:.1f} means high variance. Compare several "
                "values of λ by cross-validation."
            )
        raise NotYet(
            f"Your guesses have an error of {error:.1f}, where {best:.1f} is possible. {cause}"
        )

    if promise < error / LEEWAY:
        raise NotYet(
            f"Your guesses are good, but your promise of {promise:.1f} is too low. Did you measure "
            "it on people that the model had trained on?"
        )
    if promise > error * LEEWAY:
        raise NotYet(
            f"Your guesses are good, but your promise of {promise:.1f} is too high. The error is "
            "half the mean squared error. If you used one small validation set, try "
            "cross-validation."
        )
    return (
        f"You promised an error of {promise:.1f}, and it is {error:.1f}. On average, your guesses "
        f"are wrong by {np.mean(abs(guesses - y)):.1f} kg."
    )


TASKS = (
    Task(
        "tape_measure",
        "week06_diagnosing_models",
        _assess,
        hints=(
            "With 24 features and 35 people, which problem do you expect? `ridge.fit(X, y, lam)` "
            "has the remedy, and `ridge.predict(theta, X)` makes the guesses.",
            "A validation set of seven people would tell you very little. Section 3 has a way to "
            "choose λ when examples are few, and the same number that chooses it can be your "
            "promise.",
            "For λ = 0.01, 0.02, 0.04, …, give `partial(ridge.fit, lam=lam)` and `ridge.error` to "
            "`cross_validation_error`. Train on all 35 with the winner, and promise its result.",
        ),
    ),
)
