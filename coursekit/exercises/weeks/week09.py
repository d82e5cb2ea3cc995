"""Anomaly detection and collaborative filtering."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    f1_of,
    without_bias,
)
from coursekit.inspection import Function
from coursekit.models import metrics
from coursekit.models.anomaly import (
    fit_gaussian,
    log_density,
    multivariate_log_density,
    select_epsilon,
)
from coursekit.models.recommender import cost, descend, gradients, normalize_ratings
from coursekit.models.types import Array

_UNRATED = "You counted the films that were never rated. Multiply the errors by `R` first."
_ZERO_IS_A_RATING = "A rating of 0 is still a rating. Let `R` say which exist, and not `Y`."
_HELD_BACK = (
    "`Y` may hold ratings where `R` is False: that is how some are held back for testing. Only "
    "`R` says which to use, so"
)
_MASK_ERRORS = f"{_HELD_BACK} multiply the whole error by it: `(X @ Theta.T - Y) * R`."
_NO_AVERAGE = "There is no 1/m this week: add up over the ratings, and do not average."


def _examples(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[1.0, 10.0], [3.0, 10.0], [5.0, 40.0]]),)
    for m, n in ((2, 1), (4, 4), (50, 6)):
        yield (rng.normal(5, 3, (m, n)).round(2),)
    yield (np.array([[0.1, -13000], [0.104, 15000], [0.093, 0]]),)


def _gaussians(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 1.0], [2.0, 1.0], [0.0, -2.0]]), np.array([0.0, 1.0]), np.array([4, 9.0])
    for m, n in ((1, 1), (4, 4), (20, 3), (3, 1000)):
        X, mu = rng.normal(size=(m, n)).round(2), rng.normal(size=n).round(2)
        yield X, mu, rng.uniform(0.5, 3, n).round(2)
    yield np.array([[1.0, 0.0], [100.0, 0.0]]), np.zeros(2), np.array([1.0, 4.0])
    yield np.array([[0.1, 23], [0.084, 800]]), np.array([0.1, 500]), np.array([3.5e-5, 6500])


def _covariances(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[0.0, 0], [1, 1], [1, -1]]), np.zeros(2), np.array([[2.0, 1], [1, 2]])
    for m, n, size in ((1, 1, 1), (4, 4, 1), (20, 3, 5), (3, 150, 0.03)):
        A = rng.normal(size=(n, n))
        X, mu = size * rng.normal(size=(m, n)).round(2), size * rng.normal(size=n).round(2)
        yield X, mu, size**2 * (A @ A.T / n + np.eye(n))
    Sigma = np.array([[3.5e-5, -0.4], [-0.4, 6500]])
    yield np.array([[0.1, 23], [0.084, 800]]), np.array([0.1, 500]), Sigma


def _scored(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([-2.0, -9, -1, -7, -5, -3]), np.array([0, 1, 0, 0, 1, 0])
    yield np.array([-4.0, -8, -4, -4, -1, -4, -4]), np.array([1, 1, 0, 0, 0, 0, 0])
    for m in (40, 200):
        y = (np.arange(m) % 8 == 0).astype(int)
        yield (rng.normal(-10, 2, m) - 4 * y).round(2), y
    yield np.array([-2001.0, -9e6, -2003, -2000, -2002.5]), np.array([0, 1, 1, 0, 1])
    yield np.array([3.0, 0.5, 0.5, 2, 0.5, 4]), np.array([0, 1, 1, 0, 0, 0])  # p can exceed 1
    for y in ([1, 0, 0, 1, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0, 1, 0]):  # two peaks, each best once
        yield np.arange(-8.0, 0), np.array(y)
    yield np.array([-1.0, -3, -2, -4]), np.array([1, 0, 1, 0])  # it is best to flag them all


def _poor_threshold(answer: tuple[float, float], log_p: Array, y: Array) -> str | None:
    log_epsilon, claimed = answer
    best, reached = select_epsilon(log_p, y)[1], f1_of(log_p < log_epsilon, y)
    if (log_p >= log_epsilon).any():  # trying only the values of log p never flags them all
        best = max(f1_of(log_p < value, y) for value in np.unique(log_p))
    if np.isclose(reached, best):
        if np.isclose(claimed, best):
            return None
        return f"Your log ε is a best one, but its F₁ is {best:.4g}, and you return {claimed:.4g}."
    if np.isclose(log_epsilon, best) and np.isclose(f1_of(log_p < claimed, y), best):
        return "The two are swapped: return log ε first, and then F₁."
    if log_epsilon > 0 and np.isclose(f1_of(log_p < np.log(log_epsilon), y), best):
        return "That is ε itself. Return its log, on the same scale as `log_p`."
    if np.isclose(f1_of(log_p <= log_epsilon, y), best):
        return "Flag with `<`, not `<=`: an example exactly at your log ε does not count as below."
    return f"Flagging log_p < {log_epsilon:g} gives F₁ = {reached:.4g}, but {best:.4g} is possible."


def _search(score: Function, candidates: Function = np.unique) -> Function:
    def search(log_p: Array, y: Array) -> tuple[float, float]:
        best = max(candidates(log_p), key=lambda value: score(log_p, value, y))
        return best, score(log_p, best, y)

    return search


def _tables(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[5.0, 0, 1], [0, 4, 0]]), np.array([[True, False, True], [True, True, False]])
    for films, users in ((1, 1), (4, 4), (9, 6)):
        R = rng.random((films, users)) < 0.6
        R[:, 0] = True
        yield rng.integers(1, 6, R.shape) * R.astype(float), R
    yield np.array([[0.0, 0], [3, 2], [0, 1]]), np.array([[0, 0], [1, 1], [0, 1]]) == 1
    # A part of the ratings, as in training, so Y has values where R is False.
    yield np.array([[4.5, 2, -1.5], [0.5, 5, 3]]), np.array([[1, 0, 1], [0, 1, 0]]) == 1


def _factors(rng: np.random.Generator) -> Iterator[Case]:
    first, *others = _tables(rng)
    yield np.array([[1.0], [2.0]]), np.array([[3.0], [1.0], [2.0]]), *first, 2.0
    for (Y, R), n, lam in zip(others, (2, 4, 3, 2, 2), (0.5, 0, 10, 1.0, 0.1), strict=True):
        X, Theta = (rng.normal(size=(count, n)).round(2) for count in Y.shape)
        yield X, Theta, Y, R, lam
    yield np.zeros_like(X), Theta.round(), Y, R, lam


def _descents(rng: np.random.Generator) -> Iterator[Case]:
    def collaborative_gradients(*arguments: Any) -> tuple[Array, Array]:
        return gradients(*arguments)

    def other_gradients(*arguments: Any) -> tuple[Array, ...]:
        return tuple(np.tanh(slopes) for slopes in gradients(*arguments))

    first, _, square, oblong, *_ = _factors(rng)
    yield collaborative_gradients, *first, 0.1, 2
    yield collaborative_gradients, *oblong, 0.01, 12
    yield other_gradients, *square, 0.05, 5
    yield collaborative_gradients, *first, 0.02, 1
    yield collaborative_gradients, *first, 0.1, 0


def _in_turn(slopes: Function, X: Array, Theta: Array, *rest: Any) -> tuple[Array, Array]:
    *data, alpha, steps = rest
    for _ in range(steps):
        X = X - alpha * slopes(X, Theta, *data)[0]
        Theta = Theta - alpha * slopes(X, Theta, *data)[1]
    return X, Theta


def _with_slopes(change: Function) -> Function:
    return lambda slopes, *rest: descend(lambda *at: change(*slopes(*at)), *rest)


def _peak(mu: Array, var: Array) -> Array:
    return log_density(mu[None], mu, var)


def _each_density(X: Array, mu: Array, var: Array) -> Array:
    return np.exp(-((X - mu) ** 2) / (2 * var)) / np.sqrt(2 * np.pi * var)


def _distances(X: Array, mu: Array, matrix: Array) -> Array:
    return np.sum((X - mu) @ matrix * (X - mu), axis=1)


def _with_penalty(penalty: Function) -> Function:
    return lambda X, Theta, Y, R, lam: cost(X, Theta, Y, R) + lam * penalty(X, Theta)


def _with_penalty_slope(slope: Function) -> Function:
    def wrong(X: Array, Theta: Array, Y: Array, R: Array, lam: float) -> tuple[Array, Array]:
        for_X, for_Theta = gradients(X, Theta, Y, R)
        return for_X + lam * slope(X), for_Theta + lam * slope(Theta)

    return wrong


def _centered_on(means: Function) -> Function:
    return lambda Y, R: ((Y - means(Y, R)[:, None]) * R, means(Y, R))


EXERCISES = (
    Exercise(
        "fit_gaussian",
        fit_gaussian,
        _examples,
        hints=(
            "Each column needs a mean of its own, so average down the rows with `axis=0`.",
            "`X - mu` subtracts each column's mean from it. Square that, and average it likewise.",
        ),
        mistakes=(
            Mistake(
                "That is the standard deviation σ. Return its square, the variance.",
                lambda X: (X.mean(axis=0), X.std(axis=0)),
            ),
            Mistake(
                "You divided by m − 1, as statisticians often do. This course divides by m.",
                lambda X: (X.mean(axis=0), X.var(axis=0, ddof=1)),
            ),
            Mistake(
                "The 1/m is missing: the variance is the mean of the squares.",
                lambda X: (X.mean(axis=0), X.var(axis=0) * len(X)),
            ),
            Mistake(
                "Each feature needs a mean and a variance of its own: use `axis=0`.",
                lambda X: (X.mean(axis=1), X.var(axis=1)),
                lambda X: (X.mean(), X.var()),
            ),
        ),
    ),
    Exercise(
        "gaussian_log_density",
        log_density,
        _gaussians,
        hints=(
            "Split the sum in two. The first part, `-np.sum(np.log(2 * np.pi * var)) / 2`, is one "
            "number, the same for every example. You never need `np.exp`.",
            "`(X - mu) ** 2` is an (m, n) table. Multiplying it by `1 / var` with `@` divides each "
            "column by its variance and adds along each row.",
            "With `distances = (X - mu) ** 2 @ (1 / var)`, return the first part minus "
            "`distances / 2`.",
        ),
        mistakes=(
            Mistake(
                "A density underflowed to 0 before you took its log. Add up the terms of the "
                "formula for log p, which needs no product and no `np.exp`.",
                lambda X, mu, var: np.log(np.exp(log_density(X, mu, var))),
                lambda X, mu, var: np.log(_each_density(X, mu, var)).sum(axis=1),
            ),
            Mistake(
                "That is p itself. Return log p, and build it from logs.",
                lambda X, mu, var: np.exp(log_density(X, mu, var)),
            ),
            Mistake(
                "The distance x − μ must be squared, so that both sides of the mean count alike.",
                lambda X, mu, var: _peak(mu, var) - np.sum((X - mu) / (2 * var), axis=1),
            ),
            Mistake(
                "`var` is σ² already, so do not square it again.",
                lambda X, mu, var: log_density(X, mu, var**2),
            ),
            Mistake(
                "The term −½ log(2πσ²) is missing.",
                lambda X, mu, var: log_density(X, mu, var) - _peak(mu, var),
            ),
            Mistake(
                "Divide the squared distance by 2σ², with parentheses: `/ (2 * var)`.",
                lambda X, mu, var: _peak(mu, var) - np.sum((X - mu) ** 2 / var, axis=1),
                lambda X, mu, var: _peak(mu, var) - np.sum((X - mu) ** 2 / 2 * var, axis=1),
            ),
        ),
    ),
    Exercise(
        "select_epsilon",
        select_epsilon,
        _scored,
        hints=(
            "Loop over `np.unique(log_p)`, and remember the best candidate so far and its F₁.",
            "For one candidate, the predictions are `log_p < candidate`.",
            "Their score is `metrics.f1_score(*metrics.precision_recall(predictions, y))`.",
        ),
        objection=_poor_threshold,
        mistakes=(
            Mistake(
                "Anomalies are the examples with a low density: flag those below the threshold.",
                _search(lambda log_p, value, y: f1_of(log_p > value, y)),
                _search(lambda log_p, value, y: f1_of(log_p >= value, y)),
            ),
            Mistake(
                "That is accuracy, which rewards flagging nothing when anomalies are rare. Use F₁.",
                _search(lambda log_p, value, y: metrics.accuracy(log_p < value, y)),
            ),
            Mistake(
                "Evenly spaced candidates step over the best one when a single log p is far from "
                "the rest. Try the values in `log_p` themselves.",
                *(
                    _search(
                        lambda log_p, value, y: f1_of(log_p < value, y),
                        lambda log_p, count=count: np.linspace(log_p.min(), log_p.max(), count),
                    )
                    for count in (100, 1000, 1001)
                ),
            ),
        ),
    ),
    Exercise(
        "multivariate_log_density",
        multivariate_log_density,
        _covariances,
        hints=(
            "Start from `D = X - mu`. For one row d, the distance is `d @ np.linalg.inv(Sigma) @ d`"
            ", and a loop over the rows will do.",
            "For all rows at once it is `np.sum((D @ np.linalg.inv(Sigma)) * D, axis=1)`.",
            "Add `len(mu) * np.log(2 * np.pi)` and `np.linalg.slogdet(Sigma)[1]`, and multiply "
            "the whole by −½.",
        ),
        on_overflow="Stay in logs: use `np.linalg.slogdet`, and no `np.exp`.",
        mistakes=(
            Mistake(
                "The determinant underflowed to 0. `np.linalg.slogdet` gives its log directly.",
                lambda X, mu, S: (
                    multivariate_log_density(X, mu, S)
                    + (np.linalg.slogdet(S)[1] - np.log(np.linalg.det(S))) / 2
                ),
            ),
            Mistake(
                "`np.linalg.slogdet(Sigma)[1]` is a log already, so do not take its log again.",
                lambda X, mu, S: (
                    multivariate_log_density(X, mu, S)
                    + (np.linalg.slogdet(S)[1] - np.log(np.linalg.slogdet(S)[1])) / 2
                ),
            ),
            Mistake(
                "You used only the diagonal of Σ, which is the independent model again.",
                lambda X, mu, S: log_density(X, mu, np.diag(S)),
            ),
            Mistake(
                "The distance needs the inverse of Σ, which is neither Σ itself nor `1 / Sigma`.",
                lambda X, mu, S: (
                    multivariate_log_density(mu[None], mu, S) - _distances(X, mu, S) / 2
                ),
                lambda X, mu, S: (
                    multivariate_log_density(mu[None], mu, S) - _distances(X, mu, 1 / S) / 2
                ),
            ),
            Mistake(
                "log 2π is counted once for each feature, so multiply it by n, which is `len(mu)`.",
                lambda X, mu, S: (
                    multivariate_log_density(X, mu, S) + (len(mu) - 1) * np.log(2 * np.pi) / 2
                ),
                lambda X, mu, S: (
                    multivariate_log_density(X, mu, S) + (len(mu) - len(X)) * np.log(2 * np.pi) / 2
                ),
            ),
            Mistake(
                "That pairs every example with every other. You need only each row with itself: "
                "multiply entry by entry, and sum along `axis=1`.",
                lambda X, mu, S: (
                    multivariate_log_density(mu[None], mu, S)
                    - (X - mu) @ np.linalg.inv(S) @ (X - mu).T / 2
                ),
            ),
        ),
    ),
    Exercise(
        "collaborative_cost",
        cost,
        _factors,
        hints=(
            "`X @ Theta.T` holds every prediction, in the same shape as `Y`.",
            "`(X @ Theta.T - Y) * R` holds the errors, with zeros where there is no rating.",
            "Add half the sum of their squares to `lam / 2` times the sum of all the squares in "
            "`X` and in `Theta`.",
        ),
        mistakes=(
            Mistake(_UNRATED, lambda X, T, Y, R, lam: cost(X, T, Y, R | True, lam)),
            Mistake(
                "`lam / 2` multiplies both sums of squares, so put parentheses around the two.",
                lambda X, T, Y, R, lam: cost(X, T, Y, R, lam) + (1 - lam / 2) * np.sum(T**2),
            ),
            Mistake(_ZERO_IS_A_RATING, lambda X, T, Y, R, lam: cost(X, T, Y, Y != 0, lam)),
            Mistake(
                _MASK_ERRORS, lambda X, T, Y, R, lam: cost(X, T, Y, R, lam) + np.sum(Y[~R] ** 2) / 2
            ),
            Mistake(
                _NO_AVERAGE,
                lambda X, T, Y, R, lam: cost(X, T, Y, R, lam) / R.sum(),
                lambda X, T, Y, R, lam: cost(X, T, Y, R, lam * R.sum()) / R.sum(),
            ),
            Mistake(
                "A ½ is missing. The squared errors and the penalty each have one.",
                lambda X, T, Y, R, lam: 2 * cost(X, T, Y, R, lam),
                lambda X, T, Y, R, lam: 2 * cost(X, T, Y, R, lam / 2),
                lambda X, T, Y, R, lam: cost(X, T, Y, R, 2 * lam),
            ),
            Mistake(
                "Both X and Θ are learned, so both are penalized.",
                _with_penalty(lambda X, T: np.sum(T**2) / 2),
                _with_penalty(lambda X, T: np.sum(X**2) / 2),
                _with_penalty(lambda X, T: 0),
            ),
            Mistake(
                "There is no intercept here, so the first column is penalized like the rest.",
                _with_penalty(lambda X, T: (np.sum(X[:, 1:] ** 2) + np.sum(T[:, 1:] ** 2)) / 2),
                _with_penalty(lambda X, T: (np.sum(X**2) + np.sum(T[:, 1:] ** 2)) / 2),
            ),
        ),
    ),
    Exercise(
        "collaborative_gradients",
        gradients,
        _factors,
        hints=(
            "Begin with the same table of errors as in the cost, `E = (X @ Theta.T - Y) * R`.",
            "E is (films, users) and `Theta` is (users, n), so `E @ Theta` is shaped like `X`.",
            "The other is `E.T @ X`. Add `lam * X` to the first, and `lam * Theta` to the second.",
        ),
        mistakes=(
            Mistake(_UNRATED, lambda X, T, Y, R, lam: gradients(X, T, Y, R | True, lam)),
            Mistake(_ZERO_IS_A_RATING, lambda X, T, Y, R, lam: gradients(X, T, Y, Y != 0, lam)),
            Mistake(
                _MASK_ERRORS,
                lambda X, T, Y, R, lam: gradients(X, T, Y + X @ T.T * ~R, R | True, lam),
            ),
            Mistake(
                "The two are swapped: return the slopes for X first.",
                lambda X, T, Y, R, lam: gradients(X, T, Y, R, lam)[::-1],
            ),
            Mistake(
                "The penalty has a slope too: add `lam * X` to one and `lam * Theta` to the other.",
                _with_penalty_slope(lambda A: 0),
            ),
            Mistake(
                "The penalty's slope is λ times each entry, with no ½ and no column left out.",
                _with_penalty_slope(lambda A: A / 2),
                _with_penalty_slope(without_bias),
            ),
            Mistake(
                "The sign of the error is flipped. It is prediction minus rating.",
                lambda X, T, Y, R, lam: tuple(-g for g in gradients(X, T, Y, R, -lam)),
            ),
        ),
    ),
    Exercise(
        "train_recommender",
        descend,
        _descents,
        hints=(
            "Loop `steps` times. Begin each step with "
            "`X_slopes, Theta_slopes = gradients(X, Theta, Y, R, lam)`.",
            "`X = X - alpha * X_slopes` makes a new array, so the one passed in stays as it was. "
            "Do the same for `Theta`, and after the loop return both.",
        ),
        mistakes=(
            Mistake(
                "Θ's slopes were computed after X had moved. Call `gradients` once in each step, "
                "and then update both.",
                _in_turn,
            ),
            Mistake(
                "That raises the cost. Subtract α times the slopes.",
                _with_slopes(lambda for_X, for_Theta: (-for_X, -for_Theta)),
            ),
            Mistake(
                "Only one of the matrices moves. X and Θ are both learned, so update both.",
                _with_slopes(lambda for_X, for_Theta: (0 * for_X, for_Theta)),
                _with_slopes(lambda for_X, for_Theta: (for_X, 0 * for_Theta)),
            ),
            Mistake(
                "The slopes are computed only once. They change as X and Θ move, so call "
                "`gradients` inside the loop.",
                lambda g, X, T, Y, R, lam, alpha, steps: descend(
                    g, X, T, Y, R, lam, alpha * steps, 1
                ),
            ),
            Mistake(
                "That is only one step. Assign the results to `X` and `Theta`, and return them "
                "after the loop.",
                lambda g, X, T, Y, R, lam, alpha, steps: descend(
                    g, X, T, Y, R, lam, alpha, min(steps, 1)
                ),
            ),
        ),
    ),
    Exercise(
        "normalize_ratings",
        normalize_ratings,
        _tables,
        hints=(
            "A film's total is `(Y * R).sum(axis=1)`, and its number of ratings `R.sum(axis=1)`.",
            "`np.maximum(counts, 1)` avoids a division by zero for a film that nobody rated.",
            "`Y - mu[:, None]` subtracts a film's mean from its row. Multiply by `R` to put the "
            "missing ratings back to 0.",
        ),
        mistakes=(
            Mistake(
                "Your means count missing ratings as 0. Divide by the number of real ratings.",
                _centered_on(lambda Y, R: Y.mean(axis=1)),
            ),
            Mistake(
                _ZERO_IS_A_RATING,
                lambda Y, R: normalize_ratings(Y, Y != 0),
                _centered_on(lambda Y, R: normalize_ratings(Y, Y != 0)[1]),
            ),
            Mistake(
                "Missing ratings must stay 0. Multiply by `R` after subtracting the means.",
                lambda Y, R: (Y - normalize_ratings(Y, R)[1][:, None], normalize_ratings(Y, R)[1]),
            ),
            Mistake(
                "A film that nobody rated made you divide 0 by 0. Give it a mean of 0.",
                _centered_on(lambda Y, R: Y.sum(axis=1) / R.sum(axis=1)),
                _centered_on(lambda Y, R: (Y * R).sum(axis=1) / R.sum(axis=1)),
                lambda Y, R: (normalize_ratings(Y, R)[0], (Y * R).sum(axis=1) / R.sum(axis=1)),
            ),
            Mistake(
                f"{_HELD_BACK} add up `Y * R`.",
                _centered_on(lambda Y, R: Y.sum(axis=1) / np.maximum(R.sum(axis=1), 1)),
            ),
            Mistake(
                f"{_HELD_BACK} multiply by it after subtracting the means.",
                lambda Y, R: (normalize_ratings(Y, R)[0] + Y * ~R, normalize_ratings(Y, R)[1]),
            ),
            Mistake(
                "Those are the users' means. A film is a row, so add along `axis=1`.",
                lambda Y, R: tuple(part.T for part in normalize_ratings(Y.T, R.T)),
            ),
        ),
    ),
)
