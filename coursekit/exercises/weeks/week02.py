"""Linear regression with many features."""

from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import random_design
from coursekit.models import features, linear
from coursekit.models.types import Array


def _tables(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[1.0, 100.0], [1.0, 300.0], [5.0, 300.0], [5.0, 100.0]]),)
    for m, n in ((3, 3), (6, 1), (40, 5)):
        yield ((rng.normal(2, 1, (m, n)) * 10.0 ** np.arange(n)).round(2),)
    yield (np.array([[1.0, 7.0], [2.0, 7.0], [6.0, 7.0]]),)
    yield (np.array([[0, -2, 0.001, 3e8], [0, -2, 0.004, 2e11], [0, -2, 0.002, 3e8]]),)


def _scaled_by(X: Array, mu: Array, spread: Array) -> tuple[Array, Array, Array]:
    sigma = np.where(spread == 0, 1, spread)
    return (X - mu) / sigma, mu, sigma


def _powers(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([2.0, 3.0]), 3
    for m, degree in ((5, 1), (1, 4), (30, 6)):
        yield rng.normal(size=m).round(2), degree
    yield np.array([0.0, -1.0, 2500.0]), 2


def _systems(rng: np.random.Generator) -> Iterator[Case]:
    yield features.add_ones(np.array([1.0, 2.0, 3.0])), np.array([2.0, 5.0, 5.0])
    for m, n in ((6, 2), (50, 7)):
        yield random_design(rng, m, n)[1], rng.normal(0, 3, m).round(2)
    twins = np.array([[1.0, 1.0], [2.0, 2.0], [3.0, 3.0], [4.0, 4.0]])
    yield features.add_ones(twins), np.array([3.0, 5.0, 7.0, 9.0])
    yield features.add_ones(twins * [0.5, 0]), np.array([4.0, 1.0, 0.0, 2.0])
    yield features.add_ones(np.array([330.0, 1500.0, 2700.0])), np.array([68.5, 190.0, 391.0])


def _not_the_lowest_error(theta: Array, X: Array, y: Array) -> str | None:
    """With redundant columns, many θ make the same predictions."""
    best = linear.least_squares(X, y)
    if np.allclose(X @ theta, X @ best, rtol=1e-6, atol=1e-6):
        return None
    return f"Your θ does not have the lowest squared error. θ = {best.round(4).tolist()} does."


EXERCISES = (
    Exercise(
        "scale_features",
        features.scale_features,
        _tables,
        hints=(
            "`X.mean(axis=0)` gives one mean per column. `X.std` takes the same argument.",
            "Subtracting an (n,) vector from an (m, n) matrix subtracts it from every row.",
            "Before you divide, set `sigma` to 1 wherever `X.min(axis=0) == X.max(axis=0)`. "
            "Return all three results, separated by commas.",
        ),
        also_right=(lambda X: _scaled_by(X, X.mean(axis=0), X.std(axis=0, ddof=1)),),
        mistakes=(
            Mistake(
                "You took one mean and one σ over the whole table. Each column needs its own: "
                "pass `axis=0`.",
                lambda X: _scaled_by(X, X.mean(), X.std()),
            ),
            Mistake(
                "You scaled each row, which mixes up different features. Use `axis=0` for columns.",
                lambda X: _scaled_by(X, X.mean(axis=1), X.std(axis=1)),
            ),
            Mistake(
                "You divided by the variance. σ is its square root, `std`.",
                lambda X: _scaled_by(X, X.mean(axis=0), X.var(axis=0)),
            ),
            Mistake(
                "You divided by the range. That is a fair way to scale, but this function uses σ.",
                lambda X: _scaled_by(X, X.mean(axis=0), np.ptp(X, axis=0)),
            ),
            Mistake(
                "Division comes before subtraction: `X - mu / sigma` needs parentheses.",
                lambda X: (X - X.mean(0) / X.std(0), X.mean(0), X.std(0)),
                lambda X: (
                    X - X.mean(0) / features.scale_features(X)[2],
                    *features.scale_features(X)[1:],
                ),
            ),
            Mistake(
                "A constant column has σ = 0, and you divided by it. Use σ = 1 for such a column.",
                lambda X: ((X - X.mean(0)) / X.std(0), X.mean(0), X.std(0)),
            ),
            Mistake(
                "Return μ and σ as well: new examples have to be scaled with the same ones.",
                lambda X: features.scale_features(X)[0],
            ),
        ),
    ),
    Exercise(
        "normal_equation",
        linear.least_squares,
        _systems,
        hints=(
            "Xᵀ is `X.T`, and every product in the formula is `@`.",
            "The pseudo-inverse of a matrix `A` is `np.linalg.pinv(A)`. Here A is XᵀX.",
            "Check the shapes from left to right: (n+1, n+1) @ (n+1, m) @ (m,) gives (n+1,).",
        ),
        objection=_not_the_lowest_error,
        mistakes=(
            Mistake(
                "The last transpose is missing: the formula ends in Xᵀy, not Xy.",
                lambda X, y: np.linalg.pinv(X.T @ X) @ X @ y,
                lambda X, y: np.linalg.pinv(X.T @ X) @ (X @ y),
            ),
            Mistake(
                "Here two columns are the same, so XᵀX has no ordinary inverse. "
                "Use the pseudo-inverse, `np.linalg.pinv`.",
                lambda X, y: np.linalg.inv(X.T @ X) @ X.T @ y,
            ),
            Mistake(
                "`** -1` and `1 /` invert each entry, not the matrix. Use `np.linalg.pinv`.",
                lambda X, y: (X.T @ X) ** -1 @ X.T @ y,
            ),
        ),
    ),
    Exercise(
        "polynomial_features",
        features.polynomial_features,
        _powers,
        hints=(
            "`x ** 3` is the whole column of cubes. You need one such column for each power.",
            "The powers are `range(1, degree + 1)`; a range stops before its end.",
            "`np.column_stack` takes a list of vectors and stands them side by side.",
        ),
        mistakes=(
            Mistake(
                "Your powers start at 0, which makes a column of ones. Start at 1: the ones are "
                "added after scaling.",
                lambda x, degree: x[:, None] ** np.arange(degree + 1),
                lambda x, degree: x[:, None] ** np.arange(degree),
            ),
            Mistake(
                "The highest power is missing: `range(1, degree)` stops before `degree`.",
                lambda x, degree: x[:, None] ** np.arange(1, degree),
                lambda x, degree: np.column_stack([x**p for p in range(1, degree)]),
            ),
            Mistake(
                "Your powers are rows. Each example is a row, and each power a column.",
                lambda x, degree: features.polynomial_features(x, degree).T,
            ),
            Mistake(
                "Those are multiples of x. A power is written `**`.",
                lambda x, degree: np.outer(x, np.arange(1, degree + 1)),
            ),
        ),
    ),
)
