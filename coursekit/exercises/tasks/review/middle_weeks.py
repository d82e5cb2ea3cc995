"""The cases that need weeks 7 to 10."""

from typing import Any

import numpy as np

from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.review.case import case
from coursekit.exercises.tasks.running import run
from coursekit.models import logistic, metrics, svm
from coursekit.models.features import add_ones


def _svm_scores(function: Any) -> str:
    rng = np.random.default_rng(0)
    X, X_new = rng.normal(size=(120, 2)), rng.normal(size=(200, 2))
    y = (np.hypot(*X.T) + rng.normal(0, 0.3, 120) > 1.2).astype(int)
    for C, sigma in [(1, 2), (30, 0.3), (5, 1)]:
        said = results.numbers(run(function, X, y, X_new, C, sigma), 200, "new examples")
        right = svm.fit_gaussian_svm(X, y, C, sigma).decision_function(X_new)
        if (gap := np.abs(said - right).max()) > 0.02:
            raise NotYet(
                f"On other data, with C = {C} and σ = {sigma}, its scores differ from those of "
                f"`svm.fit_gaussian_svm` by up to {gap:.2f}. They should agree for any C and σ."
            )
    return "It now gives the scores of `svm.fit_gaussian_svm`, at each C and σ that was tried."


def _groups(function: Any) -> str:
    rng, kind = np.random.default_rng(0), np.arange(150) % 3
    centers = np.array([[1, 0, -1, 1], [-1, 1, 0, 0], [0, -1, 1, -1]])
    measured = 8 + np.column_stack([rng.normal(centers[kind], 0.2), rng.uniform(-1, 1, 150)])
    for place in (4, 0, 2):
        X = np.roll(measured * [1, 0.01, 30, 2, 1e5], place + 1, axis=1)
        labels = results.numbers(run(function, X, 3), 150, "rows")
        agreement = np.mean((labels[:, None] == labels) == (kind[:, None] == kind))
        if agreement < 0.95:
            raise NotYet(
                "Another table has three clear groups, which show in four of its five columns. "
                f"Your function does not find them: for {1 - agreement:.0%} of all pairs of rows, "
                "it is wrong about whether they belong together."
            )
    return "It finds the groups in another table, whose columns have very different units."


def _stars(function: Any) -> str:
    rng = np.random.default_rng(0)
    tastes = rng.normal(0, 0.7, (80, 2)) @ rng.normal(0, 0.8, (2, 120))
    truth = np.clip(np.round(2 * (rng.normal(3.3, 0.4, (80, 1)) + tastes)) / 2, 0.5, 5)
    rated = rng.random(truth.shape) < 0.5
    Y = np.where(rated, truth, 0)
    said = results.array(run(function, Y), "the table of predictions")
    if said.shape != truth.shape:
        raise NotYet(f"Return a table of the shape of Y, {truth.shape}. Yours has {said.shape}.")
    means = np.broadcast_to(truth.mean(axis=1, where=rated, keepdims=True), truth.shape)
    error, lazy = (metrics.rmse(table[~rated], truth[~rated]) for table in (said, means))
    if error > 0.8 * lazy:
        raise NotYet(
            f"In another club, its RMSE on unseen films is {error:.2f} stars. Predicting each "
            f"film's mean gives {lazy:.2f}, and latent factors can get below {0.8 * lazy:.2f}."
        )
    if np.array_equal(said, run(function, np.where(Y == 0.5, 0, Y))):
        raise NotYet("Its RMSE is good. But half a star is a rating too, and it ignores those.")
    return f"In another club, its RMSE is {error:.2f} stars. The films' means give {lazy:.2f}."


def _one_pass(function: Any) -> str:
    rng = np.random.default_rng(0)
    for truth, direction in [([-1, 1.5, -1], 1), ([0.5, -1, 1], -1)]:
        X = add_ones(rng.normal(size=(6000, 2)))
        y = (rng.random(6000) < logistic.sigmoid(X @ truth)).astype(int)
        order = np.argsort(direction * y, kind="stable")
        theta = results.numbers(run(function, X[order], y[order], rng), 3, "columns of X")
        J, lowest = (logistic.cost(one, X, y) for one in (theta, logistic.fit(X, y)))
        if 1.06 * lowest < J:
            raise NotYet(
                f"On another file that was made in the same way, its log loss is {J:.2f}. "
                f"One epoch can come close to the minimum, {lowest:.2f}."
            )
    return "On two other files that are sorted by their label, it ends near the minimum."


CASES = (
    case(
        "bug_second_opinion",
        _svm_scores,
        "It gets the whole training set right, and gives one answer for every new tumor. Does "
        "that suggest a kernel that is too wide, or too narrow?",
        "`SVC` uses the kernel exp(−gamma · distance²). The Gaussian kernel is exp(−distance² / "
        "(2σ²)). Which `gamma` makes them equal?",
    ),
    case(
        "bug_aid_agency",
        _groups,
        "Print the countries in the smallest cluster, with their features. What do they have in "
        "common?",
        "Work out the squared distance between two countries, and see how much each column adds. "
        "Your fix must work for any table, so do not name a column.",
    ),
    case(
        "bug_film_club",
        _stars,
        "Print `mu` inside the function. Are those believable mean ratings for popular films?",
        "`R` should be true only where a rating exists. Compare `R.sum()` with `Y.size`.",
    ),
    case(
        "bug_one_pass",
        _one_pass,
        "The update is right. Record θ₀ after each step, and plot it. When does it start to go "
        "wrong?",
        "The last examples have the most influence on the final θ. Print `y[-100:]`. Then use "
        "`rng` to change the order.",
    ),
)
