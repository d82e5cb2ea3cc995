"""Logistic regression and regularization."""

import math
from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    BROADCAST,
    gradient_mistakes,
    logistic_examples,
    not_a_best_choice,
    random_design,
    scaled,
    without_bias,
)
from coursekit.inspection import Function
from coursekit.models import linear, logistic
from coursekit.models.features import add_ones
from coursekit.models.logistic import log_loss, log_loss_gradient, plain_log_loss, sigmoid
from coursekit.models.types import Array

_USE_LOGADDEXP = (
    "Work from z: −log h is `np.logaddexp(0, -z)`, and −log(1 − h) is `np.logaddexp(0, z)`."
)
_AVERAGE = "The 1/m is missing: average the losses."
_NO_HALF = "Log loss has 1/m, not 1/2m."
_SAFE_SIGMOID = (
    "If your check passes, you can go on. To avoid it, call a `sigmoid` that gives `np.exp` only "
    "`-np.abs(z)`: see `hint(sigmoid)`."
)


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([-2.0, 0.0, 2.0]),)
    yield (0.5,)
    yield (rng.normal(0, 4, (3, 5)).round(2),)
    yield from [(-10,), (0,), (rng.normal(0, 4, (2, 1, 2)).round(2),)]
    yield (np.array([-1000.0, -40.0, 40.0, 1000.0]),)


def _probabilities(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.9, 0.2, 0.6]), np.array([1.0, 0.0, 1.0])
    for m in (1, 8, 40):
        yield rng.uniform(0.01, 0.99, m).round(2), rng.integers(0, 2, m).astype(float)
    yield np.array([0.0001, 0.5, 0.9999]), np.zeros(3)


def _examples(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([1.0, 2.0]), add_ones(np.array([-1.0, 0.0, 1.0])), np.array([0.0, 1.0, 0.0])
    yield from logistic_examples(rng)


def _penalized(rng: np.random.Generator) -> Iterator[Case]:
    for case, lam in zip(_examples(rng), (3.0, 0.5, 0, 20, 1e-6, 0.001), strict=True):
        yield *case, lam


def _classifiers(rng: np.random.Generator) -> Iterator[Case]:
    yield (
        np.array([[0.0, -1.0], [1.0, 0.0], [-1.0, 1.0]]),
        add_ones(np.array([-3.0, 0.0, 3.0, 1.0])),
    )
    for m, n, classes in ((1, 2, 3), (5, 4, 5), (40, 3, 4)):
        yield rng.normal(size=(classes, n + 1)).round(2), random_design(rng, m, n)[1]
    yield np.array([[-9.0, 1.0], [-5.0, 0.0], [-7.0, -1.0]]), add_ones(np.array([0.0, 5.0, -3.0]))
    yield np.array([[0.0, -1000.0], [0.0, 1000.0]]), add_ones(np.array([-1.0, 1.0]))
    yield np.array([[0.0, 1.0], [1.0, 0.5], [-1.0, 0.0]]), add_ones(np.array([2.0, 0.0]))  # a tie


def _clipped(floor: float) -> list[Function]:
    def padded_logs(theta: Array, X: Array, y: Array) -> float:
        h = sigmoid(X @ theta)
        return -np.mean(y * np.log(h + floor) + (1 - y) * np.log(1 - h + floor))

    def clipped_h(theta: Array, X: Array, y: Array) -> float:
        return plain_log_loss(sigmoid(X @ theta).clip(floor, 1 - floor), y)

    return [padded_logs, clipped_h]


def _broadcast_loss(theta: Array, X: Array, y: Array) -> float:
    z = (X @ theta)[:, None]
    return np.mean(y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z))


def _cost_with(penalty: Function) -> Function:
    return lambda theta, X, y, lam: log_loss(theta, X, y) + penalty(theta, lam, len(y))


def _gradient_with(slope: Function) -> Function:
    return lambda theta, X, y, lam: log_loss_gradient(theta, X, y) + slope(theta, lam, len(y))


EXERCISES = (
    Exercise(
        "sigmoid",
        sigmoid,
        _scores,
        hints=(
            "Type the formula as it stands. e⁻ᶻ is `np.exp(-z)`, and the whole denominator "
            "goes in parentheses.",
            "That passes. To avoid overflow too, use the equal form eᶻ / (1 + eᶻ) for negative z. "
            "Both forms can be built from `small = np.exp(-np.abs(z))`, which is never above 1.",
            "The result is `1 / (1 + small)` where z ≥ 0 and `small / (1 + small)` elsewhere. "
            "`np.where(condition, a, b)` chooses between them entry by entry.",
        ),
        on_overflow=(
            "The plain `1 / (1 + np.exp(-z))` is enough for now, and section 6 explains the "
            "warning. To avoid it, give `np.exp` only `-np.abs(z)`, even inside `np.where`."
        ),
        mistakes=(
            Mistake("The sign of z is flipped: g(z) must rise toward 1.", lambda z: sigmoid(-z)),
            Mistake(
                "The denominator needs parentheses: `1 / 1 + e` is 1 + e.",
                lambda z: 1 + np.exp(-z),
            ),
            Mistake(
                "That is g(|z|), which is right for z ≥ 0 only. For negative z the numerator "
                "is eᶻ, not 1.",
                lambda z: sigmoid(np.abs(z)),
            ),
            Mistake(
                "`math.exp` takes one number, and z may be a whole array. Use `np.exp`.",
                lambda z: 1 / (1 + math.exp(-z)),
            ),
            Mistake(
                "`if` can test only one number, and z may be a whole array. "
                "`np.where(z >= 0, a, b)` chooses entry by entry.",
                lambda z: sigmoid(z) if z >= 0 else 1 - sigmoid(-z),
            ),
        ),
    ),
    Exercise(
        "plain_log_loss",
        plain_log_loss,
        _probabilities,
        hints=(
            "`np.log(h)` and `np.log(1 - h)` take the logs for all the examples at once.",
            "Multiply the first by `-y`, subtract `(1 - y)` times the second, and take the mean.",
        ),
        mistakes=(
            Mistake(_AVERAGE, scaled(plain_log_loss, lambda m: m)),
            Mistake(_NO_HALF, scaled(plain_log_loss, lambda m: 0.5)),
            Mistake(
                "The log of a probability is negative, so both terms need a minus sign.",
                scaled(plain_log_loss, lambda m: -1),
                lambda h, y: np.mean(-y * np.log(h) + (1 - y) * np.log(1 - h)),
                lambda h, y: np.mean(y * np.log(h) - (1 - y) * np.log(1 - h)),
            ),
            Mistake(
                "The two branches are swapped: the loss for y = 1 is −log h.",
                lambda h, y: plain_log_loss(h, 1 - y),
            ),
            Mistake(
                "The examples with y = 0 have no loss. Add their branch, −(1 − y) log(1 − h).",
                lambda h, y: np.mean(-y * np.log(h)),
            ),
            Mistake(
                "Use the natural logarithm, `np.log`.",
                scaled(plain_log_loss, lambda m: 1 / np.log(10)),
                scaled(plain_log_loss, lambda m: 1 / np.log(2)),
            ),
            Mistake(
                "h is a probability already, so it needs no sigmoid.",
                lambda h, y: plain_log_loss(sigmoid(h), y),
            ),
        ),
    ),
    Exercise(
        "logistic_gradient",
        log_loss_gradient,
        _examples,
        hints=(
            "It is last week's gradient, `X.T @ errors / m`, with different errors.",
            "The errors are h − y, and h is now `sigmoid(X @ theta)`.",
        ),
        on_overflow=_SAFE_SIGMOID,
        mistakes=(
            *gradient_mistakes(log_loss_gradient, sigmoid),
            Mistake(
                "The sigmoid is missing: that is the gradient of linear regression.",
                linear.squared_error_gradient,
            ),
            Mistake(
                "The sigmoid takes the logit, `X @ theta`, and not X alone.",
                lambda theta, X, y: X.T @ (sigmoid(X) @ theta - y) / len(y),
            ),
            Mistake(
                "`y` is inside the sigmoid. The errors are `sigmoid(X @ theta) - y`.",
                lambda theta, X, y: X.T @ sigmoid(X @ theta - y) / len(y),
            ),
            Mistake(
                "You used the 0-or-1 prediction. The error takes the probability h itself.",
                lambda theta, X, y: X.T @ ((X @ theta >= 0) - y) / len(y),
            ),
        ),
    ),
    Exercise(
        "logistic_cost",
        log_loss,
        _examples,
        hints=(
            "Start from `z = X @ theta`. You will not need h itself.",
            _USE_LOGADDEXP,
            "Multiply the first by `y` and the second by `1 - y`, add them, and take the mean.",
        ),
        on_overflow=_USE_LOGADDEXP,
        mistakes=(
            Mistake(_AVERAGE, scaled(log_loss, lambda m: m)),
            Mistake(_NO_HALF, scaled(log_loss, lambda m: 0.5)),
            Mistake(
                "The sign is flipped: a loss is never negative. `np.log(h)` needs a minus sign "
                "in front, and `np.logaddexp` has it built in.",
                scaled(log_loss, lambda m: -1),
            ),
            Mistake(
                "The two branches are swapped: y = 1 has −log h, which is `np.logaddexp(0, -z)`.",
                lambda theta, X, y: log_loss(theta, X, 1 - y),
            ),
            Mistake(
                "Every example gets the loss for y = 1. Multiply that branch by `y`, and add the "
                "other one times `1 - y`.",
                lambda theta, X, y: log_loss(theta, X, np.ones(len(y))),
            ),
            Mistake(
                "`1 - y` needs parentheses: the whole of it multiplies the second branch.",
                lambda t, X, y: np.mean(1 - y * (X @ t)),
            ),
            Mistake(
                "You gave `np.logaddexp` the probability h. It takes the logit, `z = X @ theta`.",
                lambda theta, X, y: log_loss(np.ones(1), sigmoid(X @ theta)[:, None], y),
            ),
            Mistake(
                "That is squared error. This week's cost is made of logarithms.",
                lambda theta, X, y: np.mean((sigmoid(X @ theta) - y) ** 2) / 2,
            ),
            Mistake(
                "Your formula is right, but at large |z| the computer rounds h to exactly 0 or 1, "
                f"and you take the log of zero. {_USE_LOGADDEXP}",
                lambda theta, X, y: plain_log_loss(sigmoid(X @ theta), y),
            ),
            Mistake(
                "Keeping h away from 0 and 1 with a tiny number caps the loss, so a very wrong "
                f"prediction looks only a little wrong. {_USE_LOGADDEXP}",
                *(clip for power in range(7, 17) for clip in _clipped(10.0**-power)),
            ),
            Mistake(BROADCAST, _broadcast_loss, scaled(_broadcast_loss, lambda m: m)),
        ),
    ),
    Exercise(
        "regularized_logistic_cost",
        logistic.cost,
        _penalized,
        hints=(
            "Call your `logistic_cost`, and add the penalty to what it returns.",
            "`theta[1:]` is θ without θ₀. Square, sum, and multiply by `lam / (2 * m)`.",
        ),
        on_overflow=_USE_LOGADDEXP,
        mistakes=(
            Mistake(
                "You penalized θ₀. Leave it out of the sum with `theta[1:]`.",
                _cost_with(lambda t, lam, m: lam / (2 * m) * t @ t),
            ),
            Mistake(
                "The ½ is missing from the penalty: it has λ/2m.",
                _cost_with(lambda t, lam, m: lam / m * t[1:] @ t[1:]),
            ),
            Mistake(
                "The 1/m is missing from the penalty: write `lam / (2 * m)`, with the parentheses.",
                _cost_with(lambda t, lam, m: lam / 2 * t[1:] @ t[1:]),
                _cost_with(lambda t, lam, m: lam / 2 * m * t[1:] @ t[1:]),
            ),
            Mistake(
                "The penalty covers every parameter but θ₀: add up the squares of `theta[1:]`.",
                _cost_with(lambda t, lam, m: lam / (2 * m) * t[1] ** 2),
                _cost_with(lambda t, lam, m: lam / (2 * m) * t[1:] ** 2),
            ),
            Mistake(
                "Each coefficient must be squared before you add them up.",
                _cost_with(lambda t, lam, m: lam / (2 * m) * t[1:].sum()),
                _cost_with(lambda t, lam, m: lam / (2 * m) * t[1:].sum() ** 2),
            ),
            Mistake("The penalty is missing altogether.", _cost_with(lambda t, lam, m: 0)),
        ),
    ),
    Exercise(
        "regularized_logistic_gradient",
        logistic.gradient,
        _penalized,
        hints=(
            "Start from what your `logistic_gradient` returns.",
            "Add `lam / m * theta[1:]` to its entries `[1:]`. Change that array, never `theta`.",
        ),
        on_overflow=_SAFE_SIGMOID,
        mistakes=(
            Mistake(
                "You penalized θ₀. Entry 0 of the gradient must stay as it was.",
                _gradient_with(lambda t, lam, m: lam / m * t),
            ),
            Mistake(
                "The penalty's slope is λ/m · θⱼ: the 2 from the square cancels the ½.",
                _gradient_with(lambda t, lam, m: lam / (2 * m) * without_bias(t)),
            ),
            Mistake(
                "The 1/m is missing from the penalty's slope.",
                _gradient_with(lambda t, lam, m: lam * without_bias(t)),
            ),
            Mistake(
                "The penalty's slope is subtracted. Add it; descent does the subtracting.",
                _gradient_with(lambda t, lam, m: -lam / m * without_bias(t)),
            ),
            Mistake(
                "`theta[1:]` is one entry short. Add it to the gradient's entries `[1:]` only.",
                _gradient_with(lambda t, lam, m: lam / m * t[1:]),
            ),
            Mistake(
                "There is no sum in the penalty's slope: entry j gets only its own θⱼ.",
                _gradient_with(
                    lambda t, lam, m: lam / m * t[1:].sum() * without_bias(np.ones(len(t)))
                ),
                _gradient_with(lambda t, lam, m: lam / m * t[1:].sum()),
            ),
            Mistake("The penalty is missing altogether.", _gradient_with(lambda t, lam, m: 0)),
        ),
    ),
    Exercise(
        "predict_one_vs_all",
        logistic.predict_one_vs_all,
        _classifiers,
        objection=lambda classes, Theta, X: not_a_best_choice(
            classes, X @ Theta.T, "class", "has a higher logit"
        ),
        hints=(
            "`X @ Theta.T` has shape (m, K): one row per example, one logit per class.",
            "`np.argmax` gives the position of the largest entry. With `axis=1`, one per row.",
        ),
        on_overflow=_SAFE_SIGMOID,
        mistakes=(
            Mistake(
                "You picked the best example for each class. Pick the best class for each "
                "example: the other axis.",
                lambda Theta, X: np.argmax(X @ Theta.T, axis=0),
            ),
            Mistake(
                "Without an `axis`, `argmax` searches the whole table and gives one position.",
                lambda Theta, X: np.argmax(X @ Theta.T),
                lambda Theta, X: np.argmax(sigmoid(X @ Theta.T)),
            ),
            Mistake(
                "That is the highest logit. The class is its position: `argmax`, not `max`.",
                lambda Theta, X: np.max(X @ Theta.T, axis=1),
                lambda Theta, X: np.max(sigmoid(X @ Theta.T), axis=1),
            ),
            Mistake(
                "You picked the first classifier that says yes. Several may, or none: "
                "compare the logits themselves, with no threshold.",
                lambda Theta, X: np.argmax(X @ Theta.T >= 0, axis=1),
                lambda Theta, X: np.argmax(X @ Theta.T > 0, axis=1),
            ),
            Mistake(
                "Classes are counted from 0.",
                lambda Theta, X: logistic.predict_one_vs_all(Theta, X) + 1,
            ),
        ),
    ),
)
