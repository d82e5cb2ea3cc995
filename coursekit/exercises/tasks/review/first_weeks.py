"""The cases that need weeks 1 to 6."""

from typing import Any

import numpy as np
import pandas as pd

from coursekit import datasets
from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.review.case import case
from coursekit.exercises.tasks.running import run
from coursekit.models import linear, logistic, metrics, network
from coursekit.models.features import add_ones
from coursekit.models.types import Array


def _prices(function: Any) -> str:
    rng = np.random.default_rng(0)
    center, spread = np.array([1400, 1970, 900]), np.array([400, 25, 300])
    X = center + spread * rng.normal(size=(200, 3))
    y = 200 + (X - center) / spread @ [30, 20, 10] + rng.normal(0, 10, 200)
    theta = linear.least_squares(add_ones(X), y)
    for count, shift in [(12, 1.5), (5, -1), (1, 0.7)]:
        X_new = center + spread * rng.normal(shift, 0.4, (count, 3))
        said = results.array(run(function, X, y, X_new), "a price for each new house").ravel()
        right = add_ones(X_new) @ theta
        if len(said) != count:
            raise NotYet(f"Return a price for each new house: {count}, and not {len(said)}.")
        if not np.allclose(said, right, atol=3):
            worst = np.abs(said - right).argmax()
            raise NotYet(
                f"In another town, the best linear model prices one house at {right[worst]:.0f}. "
                f"Your function prices it at {said[worst]:,.0f}."
            )
    return "In another town, it gives the right prices for expensive houses and for cheap ones."


def _average_miss(function: Any) -> str:
    rng = np.random.default_rng(0)
    for noise in (2, 9):
        table = pd.DataFrame(rng.normal(size=(70, 3)), columns=["a", "b", "c"])
        table["weight"] = 70 + 20 * table["a"] - 8 * table["c"] + rng.normal(0, noise, 70)
        X, y = add_ones(table[["a", "c"]].to_numpy()), table["weight"].to_numpy()
        right = metrics.mean_absolute_error(X[25:] @ linear.least_squares(X[:25], y[:25]), y[25:])
        answer = run(function, table[:25], table[25:], ["a", "c"], "weight")
        if not np.isclose(said := results.number(answer, "the average miss"), right, rtol=0.01):
            raise NotYet(
                f"On another table, the mean absolute error on the test set is {right:.2f}. Your "
                f"function reports {said:.3g}."
            )
    return "On two other tables, it reports the true mean absolute error."


def _risks(function: Any) -> str:
    rng = np.random.default_rng(0)
    X = add_ones(rng.normal(size=(600, 3)))
    for share, lam in [(-3, 100), (2, 10)]:
        y = (rng.random(600) < logistic.sigmoid(X @ [share, 1.5, -1, 0])).astype(int)
        theta = results.numbers(run(function, X, y, lam), 4, "columns of X")
        expected, right = logistic.sigmoid(X @ theta).sum(), logistic.fit(X, y, lam)
        if abs(expected - y.sum()) > 3:
            advice = (
                f" Your θ₀ is {theta[0]:.2f}, and should be {right[0]:.2f}. Is it penalized? Is "
                "its whole slope set to 0? Or is it reset at each step, through a second name for "
                "`theta` that is not a copy?"
            )
            raise NotYet(
                f"At another clinic, with λ = {lam}, the risks on the training set add up to "
                f"{expected:.0f}, and {y.sum()} patients are ill."
                f"{advice if abs(theta[0]) < 0.5 else ''}"
            )
        if not np.allclose(theta, right, atol=0.05):
            j = np.abs(theta - right).argmax()
            raise NotYet(
                f"The sum is right. But with λ = {lam}, `theta[{j}]` should be {right[j]:.2f}, and "
                f"yours is {theta[j]:.2f}. Each feature's coefficient must be learned, with the "
                "penalty."
            )
    return "The risks add up to the true count, and λ still penalizes the other coefficients."


def _reader(function: Any) -> str:
    clothes = datasets.load("clothes")
    X, y = clothes["pixels"] / 255, clothes["labels"]
    weights = run(function, X[:1500], y[:1500], np.random.default_rng(0))
    try:
        accuracy = np.mean(network.predict(weights, X[1500:]) == y[1500:])
    except (TypeError, ValueError, AttributeError, IndexError):
        raise NotYet("Return the trained weights: a list with a matrix for each layer.") from None
    if len(weights) < 2:
        raise NotYet("This network has no hidden layer. Keep that layer, and make it learn.")
    if accuracy < 0.55:
        are_large = np.median(np.abs(weights[0])) > 0.3
        advice = " Its weights are large, which can saturate units. Do they start close to 0?"
        raise NotYet(
            f"Trained on pictures of ten kinds of clothes, it gets {accuracy:.0%} of new ones "
            f"right. A network of this size can get over 70%.{advice if are_large else ''}"
        )
    hidden = run(function, X[:50], y[:50], np.random.default_rng(0))[0]
    if np.ptp(hidden, axis=0).max() < 1e-4:
        raise NotYet(
            "It learns from 1,500 pictures. But after training on only 50, all its hidden units "
            "still have the same weights. Do only rounding errors make them differ later?"
        )
    return f"The hidden units now differ. On pictures of clothes, its accuracy is {accuracy:.0%}."


def _genes(function: Any) -> str:
    rng, y = np.random.default_rng(0), np.arange(100) % 2

    def estimate(effect: float) -> float:
        X = rng.normal(size=(100, 3000))
        X[:, rng.choice(3000, 3)] += effect * y[:, None]
        return results.number(run(function, X, y), "the estimated accuracy")

    if not 0.35 < (on_noise := np.mean([estimate(0) for _ in range(3)])) < 0.63:
        raise NotYet(f"On pure noise, where the true accuracy is 50%, it estimates {on_noise:.0%}.")
    if not 0.85 <= (on_signal := estimate(3)) <= 1:
        raise NotYet(
            "On noise, its estimate is near 50%. But where three genes really predict the label, "
            f"it estimates {on_signal:.0%}. A classifier on the best 20 genes gets over 90% there."
        )
    return f"It estimates {on_noise:.0%} on noise, and {on_signal:.0%} where three genes matter."


def _indicators(function: Any) -> str:
    rng = np.random.default_rng(0)
    for truth in (0.5, 0.8, 0.95):
        promises, found = [], []
        for _ in range(30):
            X, y = rng.choice([-1, 1], (200, 300)), rng.choice([-1, 1], 200)
            good = rng.integers(300)
            X[:, good] = np.where(rng.random(200) < truth, y, -y)
            column, promise = results.parts(run(function, X, y), "column", "share")
            found.append(results.number(column, "the chosen column") == good)
            promises.append(results.number(promise, "the share of right calls"))
        if truth > 0.9 and np.mean(found) < 0.8:
            raise NotYet(
                f"In 30 markets, one indicator is right on {truth:.0%} of days, and the rest are "
                f"random. Your function chooses that one in {sum(found)} of them."
            )
        if abs(np.mean(promises) - truth) > (0.05 if truth == 0.5 else 0.15):
            raise NotYet(
                f"In 30 markets where the best indicator is really right {truth:.0%} of the time, "
                f"your function estimates {np.mean(promises):.0%} on average."
            )
    return "It finds a good indicator where there is one, and estimates about 50% elsewhere."


def _referrals(function: Any) -> str:
    rng = np.random.default_rng(0)
    for center, spread, rate in [(50, 10, 0.03), (-3, 0.5, 0.08)]:
        y = (rng.random(1500) < rate).astype(int)
        score = (center + spread * rng.normal(1.5 * y)).round(2)
        cutoff = results.number(run(function, score, y), "the cutoff")
        flagged = score >= np.append(np.unique(score), cutoff)[:, None]
        misses, alarms = (~flagged & (y == 1)).sum(axis=1), (flagged & (y == 0)).sum(axis=1)
        costs = 20 * misses + alarms
        if costs[-1] > 1.08 * costs.min():
            advice = " No cutoff costs more. Are you taking the `argmax` of a cost?"
            raise NotYet(
                f"With another test, your cutoff misses {misses[-1]} of {y.sum()} ill patients, "
                f"and refers {alarms[-1]} of {np.sum(y == 0)} healthy ones. That costs as much as "
                f"{costs[-1]} false alarms, and the best cutoff costs {costs.min()}."
                f"{advice if costs[-1] == costs.max() else ''}"
            )
    return "On two other tests, the cost of its mistakes is at or near the lowest possible."


def _auc(h: Array, y: Array) -> float:
    across, up = metrics.roc_curve(h, y)
    return float(np.trapezoid(up, across))


def _delay_chances(function: Any) -> str:
    flights = datasets.load("flights").query("origin == 'EWR'").sample(9000, random_state=1)
    late = (flights.pop("arr_delay") > 15).to_numpy(int)
    tomorrow = flights[6000:].assign(dep_delay=np.nan, air_time=np.nan)
    h = results.predictions(run(function, flights[:6000], late[:6000], tomorrow), 3000, "flights")
    reached, by_hour = _auc(h, late[6000:]), _auc(tomorrow["hour"].to_numpy(), late[6000:])
    if reached < by_hour - 0.005:
        raise NotYet(
            f"In service at another airport, its AUC is {reached:.2f}. Using the hour alone as "
            f"the score gives {by_hour:.2f}."
        )
    return f"In service at another airport, its AUC is {reached:.2f}."


CASES = (
    case(
        "bug_estate_agent",
        _prices,
        "Both averages equal the mean price of the training houses. Print "
        "`scaled_new.mean(axis=0)` inside the function. Should that be the same for both "
        "neighborhoods?",
        "θ was learned for features that were standardized with the training set's μ and σ. "
        "Which μ and σ do the new houses get?",
    ),
    case(
        "bug_bad_report",
        _average_miss,
        "Is the model wrong, or the measurement? Print a few predictions beside the true prices.",
        "Print `misses.shape`. There should be one number for each house. Then compare the "
        "shapes of `test[target]` and `test[[target]]`.",
    ),
    case(
        "bug_clinic_budget",
        _risks,
        "Try λ = 0, and then λ = 2,000, and print `risks.mean()`. Toward what value does it "
        "move? What share of the patients are ill?",
        "One entry of θ is not the coefficient of a feature. Should the penalty include it?",
    ),
    case(
        "bug_post_room",
        _reader,
        "Look at what the hidden units learned. `weights[0][:4, 400:404]` shows four weights of "
        "four units, with a row for each unit.",
        "Units that start equal get equal gradients, so they stay equal. The function has `rng`, "
        "and `network.initialize([784, 25, 10], 0.12, rng)` makes random weights.",
    ),
    case(
        "bug_gene_study",
        _genes,
        "Call the function with shuffled labels, `rng.permutation(responded)`. What is the true "
        "accuracy then?",
        "List every step that learns from the data. Which of them have used the validation "
        "folds? With `make_pipeline`, each round repeats those steps on its own training rows.",
    ),
    case(
        "bug_market_tip",
        _indicators,
        "No indicator was trained on the last 50 days. Were those days used for anything else, "
        "before they gave the final score?",
        "Fitting, choosing and scoring are three jobs. The days that give the score must not be "
        "used for the other two. Which days give `best`?",
    ),
    case(
        "bug_cheap_test",
        _referrals,
        "The function does find the highest of its `merits`. What merit would a cutoff get if it "
        "referred nobody?",
        "For each cutoff, count the false negatives and the false positives. The story says what "
        "each costs. Choose the lowest total.",
    ),
    case(
        "bug_evening_text",
        _delay_chances,
        "The model and the flights are the same both times. Compare `held_out.head()` with "
        "`evening_before.head()`.",
        "Ask when each column in `amounts` is written down. There is more than one to remove.",
    ),
)
