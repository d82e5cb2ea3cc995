"""Linear regression with one feature."""

from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import BROADCAST, gradient_mistakes, random_design, scaled
from coursekit.models import linear
from coursekit.models.features import add_ones
from coursekit.models.optimize import gradient_descent
from coursekit.models.types import Array, Gradient


def _lines(rng: np.random.Generator) -> Iterator[Case]:
    """One feature only: this week an answer that names θ₀ and θ₁ one by one is a right answer."""
    yield np.array([1.0, 2.0]), add_ones(np.array([1.0, 2.0, 3.0])), np.array([2.0, 5.0, 9.0])
    for m in (1, 2, 7, 40):
        yield *random_design(rng, m, 1), rng.normal(0, 3, m).round(2)
    yield np.array([0.0, 500.0]), add_ones(np.array([-2.0, 2.0])), np.array([3.0, -1.0])
    yield np.zeros(2), add_ones(np.array([0.79, 2.7, 0.79])), np.array([68.5, 390.0, 0.0])
    yield np.array([-0.25, 0.0]), add_ones(np.array([0.0, 1500.0])), np.array([0.0, 2e5])
    yield np.array([2.0, 3.0]), add_ones(np.array([0.5, -1.5])), np.array([3.5, -2.5])  # no error


def _descents(rng: np.random.Generator) -> Iterator[Case]:
    def linear_gradient(theta: Array, X: Array, y: Array) -> Array:
        return linear.squared_error_gradient(np.asarray(theta), X, y)

    def another_gradient(theta: Array, X: Array, y: Array) -> Array:
        return np.tanh(linear_gradient(theta, X, y))

    X, y = add_ones(np.array([1.0, 3.0])), np.array([2.0, 4.0])
    yield linear_gradient, np.zeros(2), X, y, 0.1, 2
    for gradient, alpha, steps in ((linear_gradient, 0.3, 25), (another_gradient, 0.05, 6)):
        yield gradient, *random_design(rng, 9, 1), rng.normal(size=9).round(2), alpha, steps
    yield linear_gradient, np.ones(2), X, y, 0.01, 1
    yield linear_gradient, np.array([0.5, -0.5]), X, y, 1, 8  # diverges
    yield linear_gradient, np.array([1.0, 1.0]), X, y, 0.1, 3  # starts at the bottom
    yield linear_gradient, np.zeros(2), X, y, 0.1, 0


def _one_at_a_time(
    gradient: Gradient, theta: Array, X: Array, y: Array, alpha: float, steps: int
) -> Array:
    path = [theta.copy()]
    for _ in range(steps):
        for j in range(len(theta)):
            theta[j] -= alpha * gradient(theta, X, y)[j]
        path.append(theta.copy())
    return np.array(path)


def _last_row_throughout(path: Array, first: int) -> Array:
    path[first:] = path[-1]
    return path


EXERCISES = (
    Exercise(
        "predict",
        linear.predict,
        lambda rng: (case[:2] for case in _lines(rng)),
        hints=(
            "For one house the answer is `theta[0] + theta[1] * area`. The areas are `X[:, 1]`.",
            "Arithmetic on an array applies to every entry, so that formula needs no loop.",
            "Shorter still: `@` multiplies each row of `X` by `theta` and adds up the products.",
        ),
        mistakes=(
            Mistake(
                "`*` multiplies entry by entry and stops there. `@` also adds up each row.",
                lambda theta, X: X * theta,
            ),
            Mistake("The intercept θ₀ is missing.", lambda theta, X: theta[1] * X[:, 1]),
            Mistake(
                "θ₀ and θ₁ have changed places: `theta[0]` is the intercept, `theta[1]` the slope.",
                lambda theta, X: X @ theta[::-1],
            ),
            Mistake(
                "You used all of `X` as the feature, ones included. The feature is `X[:, 1]`.",
                lambda theta, X: theta[0] + theta[1] * X,
            ),
            Mistake(
                "Column 0 of `X` holds the ones. The feature is column 1, `X[:, 1]`.",
                lambda theta, X: theta[0] + theta[1] * X[:, 0],
            ),
            Mistake(
                "`X[1]` is a row: the second example. The column of features is `X[:, 1]`.",
                lambda theta, X: theta[0] + theta[1] * X[1],
                lambda theta, X: theta[0] * X[0] + theta[1] * X[1],
            ),
            Mistake(
                "The order matters to `@`: the matrix of examples goes on the left.",
                lambda theta, X: theta @ X,
            ),
        ),
    ),
    Exercise(
        "linear_cost",
        linear.squared_error,
        _lines,
        hints=(
            "Start with the errors, one per example: the predictions minus `y`.",
            "Square them with `** 2`, and only then add them up with `np.sum`.",
            "m is `len(y)`. Divide by `(2 * m)`, parentheses included.",
        ),
        mistakes=(
            Mistake("The ½ is missing: divide by 2m.", scaled(linear.squared_error, lambda m: 2)),
            Mistake("The 1/m is missing: divide by 2m.", scaled(linear.squared_error, lambda m: m)),
            Mistake(
                "That is the plain sum of squares; the 1/2m is missing.",
                scaled(linear.squared_error, lambda m: 2 * m),
            ),
            Mistake(
                "You multiplied by m. Python reads `1 / 2 * m` as m/2; write `1 / (2 * m)`.",
                scaled(linear.squared_error, lambda m: m * m),
            ),
            Mistake(
                "You divided by m twice. `np.mean` has already done it once.",
                scaled(linear.squared_error, lambda m: 1 / m),
            ),
            Mistake(
                "You divided by the wrong count. m is the number of examples, `len(y)`.",
                lambda t, X, y: linear.squared_error(t, X, y) * len(y) / len(t),
            ),
            Mistake(
                "Only the last example counts. Add to the total with `+=`; `=` replaces it.",
                lambda t, X, y: (X[-1] @ t - y[-1]) ** 2 / (2 * len(y)),
            ),
            Mistake(
                "Only y is squared. The whole error needs parentheses: `(h - y) ** 2`.",
                lambda t, X, y: np.mean(X @ t - y**2) / 2,
            ),
            Mistake(
                "The first example is left out. The formula counts from 1, but Python from 0.",
                lambda theta, X, y: np.sum((X @ theta - y)[1:] ** 2) / (2 * len(y)),
            ),
            Mistake(
                "The errors are not squared.",
                lambda theta, X, y: np.mean(X @ theta - y) / 2,
                lambda theta, X, y: np.mean(np.abs(X @ theta - y)) / 2,
            ),
            Mistake(
                "You squared the sum, so errors of opposite sign cancel. Square each error first.",
                lambda theta, X, y: np.sum(X @ theta - y) ** 2 / (2 * len(y)),
            ),
            Mistake(
                BROADCAST,
                lambda theta, X, y: np.sum(((X @ theta)[:, None] - y) ** 2) / (2 * len(y)),
                lambda theta, X, y: np.mean(((X @ theta)[:, None] - y) ** 2) / 2,
            ),
        ),
    ),
    Exercise(
        "linear_gradient",
        linear.squared_error_gradient,
        _lines,
        hints=(
            "Compute the errors h − y as you did for the cost, but do not square them.",
            "Entry 0 is the mean of the errors. Entry 1 is the mean of `errors * X[:, 1]`.",
            "Return `np.array([..., ...])` of the two, or get both from `X.T @ errors / m`.",
        ),
        mistakes=(
            *gradient_mistakes(linear.squared_error_gradient, lambda z: z),
            Mistake(
                "You averaged the errors and the features separately. Multiply each error by its "
                "own example's feature first, and then average.",
                lambda theta, X, y: np.mean(X @ theta - y) * X.mean(axis=0),
            ),
            Mistake(
                "The two slopes have changed places. The one for the intercept comes first.",
                lambda *case: linear.squared_error_gradient(*case)[::-1],
            ),
            Mistake(
                "The errors are squared in the cost, but not in its slope.",
                lambda theta, X, y: X.T @ (X @ theta - y) ** 2 / len(y),
            ),
        ),
    ),
    Exercise(
        "gradient_descent",
        gradient_descent,
        _descents,
        hints=(
            "Keep a list that starts as `[theta]`, and loop `steps` times.",
            "In the loop, call `gradient(theta, X, y)` once. It gives the slopes for all of θ.",
            "`theta = theta - alpha * slopes` makes a new array. Append it, and after the loop "
            "return `np.array` of the list.",
        ),
        mistakes=(
            Mistake(
                "That is a sequential update: θ₁'s slope was measured after θ₀ had moved. "
                "Compute the gradient once per step, then update all of θ simultaneously.",
                _one_at_a_time,
            ),
            Mistake(
                "You are walking uphill. The gradient points up, so subtract it.",
                lambda g, theta, X, y, alpha, steps: gradient_descent(
                    g, theta, X, y, -alpha, steps
                ),
            ),
            Mistake(
                "The learning rate is missing: multiply the gradient by `alpha`.",
                lambda g, theta, X, y, alpha, steps: gradient_descent(g, theta, X, y, 1, steps),
            ),
            Mistake(
                "You divided by m again. `gradient` has averaged over the examples already.",
                lambda g, theta, X, y, alpha, steps: gradient_descent(
                    g, theta, X, y, alpha / len(y), steps
                ),
            ),
            Mistake(
                "The arguments of `gradient` are out of order. Call `gradient(theta, X, y)`.",
                lambda g, *rest: gradient_descent(lambda theta, X, y: g(X, y, theta), *rest),
            ),
            Mistake(
                "Your rows are all the same array. `theta -= ...` changes it in place, and with it "
                "every entry already in your list. `theta = theta - ...` makes a new one.",
                lambda *case: _last_row_throughout(gradient_descent(*case), 0),
                lambda *case: _last_row_throughout(gradient_descent(*case), 1),
            ),
            Mistake(
                "That is only the last θ. Return the whole path, one row per θ visited.",
                lambda *case: gradient_descent(*case)[-1],
            ),
            Mistake(
                "One row is missing. The path holds the starting θ and then one θ per step.",
                lambda *case: gradient_descent(*case)[1:],
                lambda *case: gradient_descent(*case)[:-1],
            ),
            Mistake(
                "The gradient is computed only once. It changes as θ moves: call it in the loop.",
                lambda g, theta, X, y, alpha, steps: (
                    theta - alpha * np.outer(range(steps + 1), g(theta, X, y))
                ),
            ),
            Mistake(
                "Every step starts from the first θ. Assign the result to `theta`, so that the "
                "next step starts where this one ended.",
                lambda g, theta, X, y, alpha, steps: np.array(
                    [theta, *[theta - alpha * g(theta, X, y)] * steps]
                ),
            ),
            Mistake(
                "Only the first and the last θ are in your path. Indent `append` into the loop.",
                lambda *case: gradient_descent(*case)[[0, -1]],
            ),
            Mistake(
                "`np.append` flattens a table into one long vector. Collect the rows in a list.",
                lambda *case: gradient_descent(*case).ravel(),
            ),
            Mistake(
                "Your function stops after one step. Is the `return` indented inside the loop?",
                lambda *case: gradient_descent(*case)[:2],
            ),
            Mistake(
                "`gradient` is a function. Call it to get the slopes: `gradient(theta, X, y)`.",
                lambda g, theta, X, y, alpha, steps: theta - alpha * g,
            ),
            Mistake(
                "Your function always follows the gradient of linear regression. Call the "
                "`gradient` that is passed in, so that it will serve other models too.",
                lambda g, *rest: gradient_descent(linear.squared_error_gradient, *rest),
            ),
        ),
    ),
)
