"""Week 1 on your own: a line through flight times, by a descent that has to arrive in time."""

from itertools import pairwise
from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import features, linear
from coursekit.models.types import Array

MOST_STEPS = 1000
CLOSE_ENOUGH = 1.01


def load() -> tuple[Array, Array]:
    """Each flight's distance in hundreds of miles, and its minutes in the air."""
    flights = datasets.load("flights").sample(200, random_state=1)
    return flights["distance"].to_numpy() / 100, flights["air_time"].to_numpy()


def _read_path(result: Any) -> Array:
    wanted = "every θ that the descent visited, as `gradient_descent` returns them"
    path = results.array(result, wanted, finite=False)  # divergence gets its own words
    if path.ndim != 2 or path.shape[1] != 2 or len(path) < 2:
        raise NotYet(
            f"Hand in {wanted}: a row for each step, holding θ₀ and θ₁. Yours has the shape "
            f"{path.shape}."
        )
    if path[0].any():
        raise NotYet("Start from θ₀ = θ₁ = 0, and keep that start as the first row of the path.")
    return path


def _learning_rates(path: Array, X: Array, y: Array) -> Array:
    """The α of each step, up to any overflow. It may differ from step to step."""
    alphas = []
    for number, (before, after) in enumerate(pairwise(path), 1):
        slopes, step = linear.gradient(before, X, y), before - after
        if not np.isfinite(step @ step + slopes @ slopes):
            break
        alpha = step @ slopes / (slopes @ slopes or 1)
        aside = np.linalg.norm(step - alpha * slopes)
        if aside > 1e-3 * np.linalg.norm(step) + 1e-6 * np.linalg.norm(after):
            raise NotYet(
                f"Step {number} is not a step of gradient descent on these flights: it is not a "
                "multiple of the gradient. Check that `X` has a column of ones and then `distance` "
                "as it is, that the target is `minutes`, and that the path holds every step."
            )
        alphas.append(alpha)
    if not alphas or alphas[0] <= 0:
        raise NotYet("The first step does not go downhill. Subtract α times the gradient.")
    return np.array(alphas)


def _likely_cause(path: Array, alpha: float, X: Array, y: Array, lowest: float) -> str:
    steps, J = len(path) - 1, linear.cost(path[-1], X, y)
    if not np.isfinite(J) or linear.cost(path[-2], X, y) < J:
        return (
            f"With α = {alpha:.3g} the cost rises: this descent diverges. These x are larger than "
            "the houses' were, which makes the bowl steeper, so the steps have to be shorter."
        )
    found = f"After {steps:,} steps J is {J:,.1f}, and the lowest possible is {lowest:.1f}."
    if steps < MOST_STEPS:
        return f"{found} It is still falling, and you may take {MOST_STEPS:,} steps."
    if np.diff(path[-3:, 1]).prod() < 0:
        return f"{found} The path is still zigzagging across the valley: lower α a little."
    return f"{found} J is falling too slowly: α = {alpha:.3g} is too small."


def _assess(result: Any) -> str:
    path = _read_path(result)
    distance, minutes = load()
    X, steps = features.add_ones(distance), len(path) - 1
    lowest = linear.cost(linear.least_squares(X, minutes), X, minutes)
    with np.errstate(all="ignore"):
        alpha, J = _learning_rates(path, X, minutes)[0], linear.cost(path[-1], X, minutes)
        if not J / lowest <= CLOSE_ENOUGH:
            raise NotYet(_likely_cause(path, alpha, X, minutes, lowest))
    if steps > MOST_STEPS:
        raise NotYet(
            f"That is the right line, but it took {steps:,} steps. Find an α that gets there in "
            f"{MOST_STEPS:,}."
        )
    fixed, per_hundred = path[-1]
    return (
        f"J is {J:.1f}, and the lowest possible is {lowest:.1f}. Your line says that 100 miles "
        f"take {per_hundred:.1f} minutes, which is {6000 / per_hundred:.0f} miles an hour, and "
        f"that climbing out and coming in to land add {fixed:.0f} minutes to any flight."
    )


TASKS = (
    Task(
        "flight_time",
        "week01_linear_regression",
        _assess,
        hints=(
            "You need the same things as for the houses: a matrix with a column of ones and then "
            "the feature, a starting θ, and a descent. Section 2 builds the matrix, and "
            "section 7 runs the descent.",
            "Try each α for just 10 steps, and print the cost of each θ on the path. If it rises, "
            "divide α by 3 and try again. A warning about overflow is divergence too.",
            "The fastest α lies a little below the first one that diverges. Take the largest that "
            "made the cost fall, and give it all 1,000 steps.",
        ),
    ),
)
