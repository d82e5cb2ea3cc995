"""Linear regression with many features."""

from collections.abc import Callable, Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import random_design, scaled
from coursekit.inspection import Function
from coursekit.models import features, linear
from coursekit.models.optimize import gradient_descent
from coursekit.models.types import Array, Gradient


def _runs(rng: np.random.Generator) -> Iterator[Case]:
    yield features.add_ones(np.array([1.0, 3.0])), np.array([2.0, 4.0]), 0.1, 2
    houses = features.add_ones(np.array([[1.0, 0.0], [1.0, 2.0], [2.0, 1.0], [3.0, 2.0]]))
    prices = np.array([120.0, 160.0, 240.0, 270.0])
    yield houses, prices, 0.1, 1
    for m, n, steps in ((3, 2, 4), (2, 4, 3), (30, 6, 25)):
        yield random_design(rng, m, n)[1], rng.normal(0, 3, m).round(2), 0.05, steps
    yield houses * [1, 1000, 1], prices, 0.000001, 3  # diverges
    yield houses, prices / 1e6, 0.001, 5  # J hardly changes, and the run must go on
    yield houses, prices, 0.1, 0


def _with_costs(change: Callable[[Array, int], Array]) -> Function:
    """Right training, whose costs are then changed by change(costs, m)."""

    def train(X: Array, y: Array, alpha: float, steps: int) -> tuple[Array, Array]:
        theta, costs = linear.train(X, y, alpha, steps)
        return theta, change(costs, len(y))

    return train


def _with_gradient(gradient: Gradient) -> Function:
    def train(X: Array, y: Array, alpha: float, steps: int) -> tuple[Array, Array]:
        path = gradient_descent(gradient, np.zeros(X.shape[1]), X, y, alpha, steps)
        return path[-1], np.array([linear.squared_error(theta, X, y) for theta in path])

    return train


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
        "train_linear",
        linear.train,
        _runs,
        hints=(
            "Start with `theta = np.zeros(X.shape[1])`, and a list that holds the cost there. "
            "The cost is `np.mean(errors**2) / 2`.",
            "In the loop, the errors are `X @ theta - y`, and the gradient is `X.T @ errors / m`.",
            "Set `theta = theta - alpha * gradient`, and append the cost of this new θ. "
            "After the loop, `return theta, np.array(costs)`.",
        ),
        mistakes=(
            Mistake(
                "The gradient's 1/m is missing. `X.T @ errors` gives sums: divide by `len(y)`.",
                _with_gradient(scaled(linear.gradient, lambda m: m)),
            ),
            Mistake(
                "Your steps are half the right size. The cost has a ½, but the gradient does not.",
                _with_gradient(scaled(linear.gradient, lambda m: 0.5)),
            ),
            Mistake(
                "Your steps go uphill. The errors are `X @ theta - y`, and a step subtracts.",
                _with_gradient(scaled(linear.gradient, lambda m: -1)),
            ),
            Mistake(
                "The transpose is missing. Each slope needs a column of X: use `X.T @ errors`.",
                _with_gradient(lambda theta, X, y: X @ (X @ theta - y) / len(y)),
            ),
            Mistake(
                "Every step uses the first gradient. Compute the errors again inside the loop.",
                _with_gradient(lambda theta, X, y: linear.gradient(0 * theta, X, y)),
            ),
            Mistake(
                "θ is right, but the costs are too large. J is the sum of squares divided by 2m.",
                _with_costs(lambda costs, m: 2 * costs),
                _with_costs(lambda costs, m: m * costs),
                _with_costs(lambda costs, m: 2 * m * costs),
            ),
            Mistake(
                "One cost is missing. Record J at the start, and then once after each step.",
                _with_costs(lambda costs, m: costs[1:]),
                _with_costs(lambda costs, m: costs[:-1]),
            ),
            Mistake(
                "Your costs are one step late. Compute the errors again after θ has changed.",
                _with_costs(lambda costs, m: np.append(costs[0], costs[:-1])),
            ),
            Mistake(
                "Return the costs as well: `return theta, np.array(costs)`.",
                lambda *case: linear.train(*case)[0],
            ),
            Mistake(
                "Your function is right for one feature, but this X has more. "
                "θ needs `X.shape[1]` entries, and each needs its own slope.",
                right_only_if=lambda X, *_: X.shape[1] == 2,
            ),
        ),
    ),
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
                "You divided by the range. That is a valid way to scale, but this function uses σ.",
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
            "`np.column_stack` makes a list of vectors into the columns of a matrix.",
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
