"""Before training: the gradient check, and the starting weights."""

from collections.abc import Iterator, Sequence

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    ONLY_THREE_SIZES,
)
from coursekit.inspection import Function
from coursekit.models import network, numerical
from coursekit.models.types import Array


def sum_of_cubes(theta: Array) -> float:
    return np.sum(theta**3)


def sine_of_product(theta: Array) -> float:
    return np.sin(np.prod(theta)) + theta[0]


def _functions(rng: np.random.Generator) -> Iterator[Case]:
    yield sum_of_cubes, np.array([1.0, 2.0]), 0.1
    yield sum_of_cubes, np.array([-3.0]), 1e-4
    yield sine_of_product, rng.uniform(0.5, 1.5, 5).round(2), 0.01
    yield sine_of_product, np.array([0.0, 3.0, 3.0]), 1e-4


def _measuring(slope: Function) -> Function:
    return lambda J, theta, e: np.array([slope(J, theta, d, e) for d in e * np.eye(len(theta))])


def _architectures(rng: np.random.Generator) -> Iterator[Case]:
    usual = ([2, 4, 1], 0.5), ([40, 25, 10], 0.12), ([20, 20, 20, 20], 3)
    for sizes, epsilon in (*usual, ([50, 10], 1e-12), ([3, 2, 2], 0)):
        yield sizes, epsilon, np.random.default_rng(rng.integers(1000))


def _start_objection(
    weights: list[Array], sizes: Sequence[int], epsilon: float, rng: np.random.Generator
) -> str | None:
    if epsilon == 0:
        return "With ε = 0 every weight must be 0." if network.unroll(weights).any() else None
    values = network.unroll(weights) / epsilon
    twins = any(len(np.unique(Theta, axis=0)) < len(Theta) for Theta in weights)
    if twins or len(np.unique(values)) < len(values) / 2:
        return "Many of your weights are equal. Draw a new number for every entry."
    if np.abs(values).max() > 1:
        return "Some weights lie outside [−ε, ε]. Draw them with `rng.uniform`, between those ends."
    if len(values) < 500:  # too few to tell how they are spread
        return None
    if values.min() >= 0 or values.max() <= 0:
        return "All your weights have the same sign. The range runs from −ε to ε."
    if values.min() > -0.9 or values.max() < 0.9:
        return "Your weights fill only part of the range from −ε to ε."
    return None


EXERCISES = (
    Exercise(
        "numerical_gradient",
        numerical.gradient,
        _functions,
        hints=(
            "Loop over the positions k of `theta`, and fill in one slope at a time.",
            "Inside the loop, make `change = np.zeros(len(theta))` and set `change[k]` to ε.",
            "Slope k is `(J(theta + change) - J(theta - change)) / (2 * epsilon)`.",
        ),
        mistakes=(
            Mistake(
                "That difference is one-sided. Compare θ + ε with θ − ε.",
                _measuring(lambda J, t, d, e: (J(t + d) - J(t)) / e),
            ),
            Mistake(
                "The two points are 2ε apart, so divide by 2ε.",
                _measuring(lambda J, t, d, e: (J(t + d) - J(t - d)) / e),
            ),
            Mistake(
                "`/ 2 * epsilon` multiplies by ε. It needs parentheses: `/ (2 * epsilon)`.",
                _measuring(lambda J, t, d, e: (J(t + d) - J(t - d)) / 2 * e),
            ),
            Mistake(
                "Earlier changes are still in place. Start from a new vector of zeros for each k.",
                lambda J, t, e: np.array(
                    [(J(t + d) - J(t - d)) / (2 * e) for d in e * np.tri(len(t))]
                ),
            ),
            Mistake(
                "Your slopes are all zero, so `J` got the same vector twice. `up = theta` does not "
                "make a copy; `theta + change` and `theta.astype(float)` do.",
                lambda J, t, e: np.zeros(len(t)),
            ),
            Mistake(
                "You changed every entry at once. Change one at a time, and get a slope for each.",
                lambda J, t, e: (J(t + e) - J(t - e)) / (2 * e),
                _measuring(lambda J, t, d, e: (J(t + e) - J(t - e)) / (2 * e)),
            ),
        ),
    ),
    Exercise(
        "initialize_weights",
        network.initialize,
        _architectures,
        hints=(
            "`network.weight_shapes(sizes)` gives the shape of each matrix.",
            "For each shape, `rng.uniform(-epsilon, epsilon, shape)` is the matrix.",
        ),
        objection=_start_objection,
        mistakes=(ONLY_THREE_SIZES,),
    ),
)
