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
                f"In another town, a house that the best linear model values at {right[worst]:.0f} "
                f"gets {said[worst]:,.0f} from yours."
            )
    return "A house now gets the same price, whichever others are priced along with it."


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
                f"On another table, the model misses the test rows by {right:.2f} on average. Your "
                f"function reports {said:.3g}."
            )
    return "Each prediction is now compared with its own answer, and with no other."


def _risks(function: Any) -> str:
    rng = np.random.default_rng(0)
    X = add_ones(rng.normal(size=(600, 3)))
    for share, lam in [(-3, 100), (2, 10)]:
        y = (rng.random(600) < logistic.sigmoid(X @ [share, 1.5, -1, 0])).astype(int)
        theta = results.numbers(run(function, X, y, lam), 4, "columns of X")
        expected, right = logistic.sigmoid(X @ theta).sum(), logistic.fit(X, y, lam)
        if abs(theta[0]) < 0.5:
            raise NotYet(
                f"θ₀ ends at {theta[0]:.2f}, close to where it began, and it has to be learned "
                "too. Is its whole slope set to 0? Or is θ₀ itself, through a second name for "
                "`theta` that is not a copy?"
            )
        if abs(expected - y.sum()) > 3:
            raise NotYet(
                f"At another clinic, with λ = {lam}, the risks add up to {expected:.0f} cases "
                f"among the very patients that it trained on. There are {y.sum()}."
            )
        if not np.allclose(theta, right, atol=0.05):
            raise NotYet(
                f"The total is right. But with λ = {lam}, θ₁ should be {right[1]:.2f}, and yours "
                f"is {theta[1]:.2f}. The weights must still be learned, and penalized by `lam`."
            )
    return "The risks add up to the true count, and λ still restrains the weights."


def _reader(function: Any) -> str:
    clothes = datasets.load("clothes")
    X, y = clothes["pixels"] / 255, clothes["labels"]
    weights = run(function, X[:1500], y[:1500], np.random.default_rng(0))
    try:
        accuracy = np.mean(network.predict(weights, X[1500:]) == y[1500:])
    except (TypeError, ValueError, AttributeError, IndexError):
        raise NotYet("Return the trained weights: a list with a matrix for each layer.") from None
    if len(weights) < 2:
        raise NotYet("Without its hidden layer this is logistic regression. Mend the network.")
    if accuracy < 0.55:
        are_large = np.median(np.abs(weights[0])) > 0.3
        advice = " Its weights are so large that the sigmoids are flat. Start them close to 0."
        raise NotYet(
            f"Trained on pictures of ten kinds of clothes, it gets {accuracy:.0%} of new ones "
            f"right. A sound network of this size gets over 70%.{advice if are_large else ''}"
        )
    hidden = run(function, X[:50], y[:50], np.random.default_rng(0))[0]
    if np.ptp(hidden, axis=0).max() < 1e-4:
        raise NotYet(
            "It learns in the end, but only thanks to rounding errors that pile up. After a short "
            "training, all its hidden units still have the same weights. Why?"
        )
    return f"The hidden units now differ, and get {accuracy:.0%} of some pictures of clothes right."


def _genes(function: Any) -> str:
    rng, y = np.random.default_rng(0), np.arange(100) % 2

    def estimate(effect: float) -> float:
        X = rng.normal(size=(100, 3000))
        X[:, rng.choice(3000, 3)] += effect * y[:, None]
        return results.number(run(function, X, y), "the estimated accuracy")

    if not 0.35 < (on_noise := np.mean([estimate(0) for _ in range(3)])) < 0.63:
        raise NotYet(
            f"On pure noise, where nothing can do better or worse than 50%, it says {on_noise:.0%}."
        )
    if not 0.85 <= (on_signal := estimate(3)) <= 1:
        raise NotYet(
            f"Noise no longer fools it. But where three genes really do tell the patients apart, "
            f"it says {on_signal:.0%}, and picking out the best genes would score over 90%."
        )
    return f"It says {on_noise:.0%} for noise, and {on_signal:.0%} where there is a real signal."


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
            raise NotYet("When one indicator really is far better than the rest, it is not chosen.")
        if abs(np.mean(promises) - truth) > (0.05 if truth == 0.5 else 0.15):
            raise NotYet(
                f"In 30 markets where the best indicator is really right {truth:.0%} of the time, "
                f"your function promises {np.mean(promises):.0%} on average."
            )
    return "It finds a good indicator where there is one, and promises nothing where there is none."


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
            advice = " None costs more than yours. Are you taking the `argmax` of a cost?"
            raise NotYet(
                f"With another test, your cutoff misses {misses[-1]} of the {y.sum()} who are ill, "
                f"and refers {alarms[-1]} who are well. At the clinic's prices that costs "
                f"{costs[-1]}, and the best cutoff costs {costs.min()}."
                f"{advice if costs[-1] == costs.max() else ''}"
            )
    return "The cutoff is now chosen by what the mistakes really cost."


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
            f"In service at Newark, its AUC is {reached:.2f}. Just sorting the flights by their "
            f"hour gives {by_hour:.2f}."
        )
    return f"In service at Newark its AUC is {reached:.2f}: modest, and real."


CASES = (
    case(
        "bug_estate_agent",
        _prices,
        "Both averages are the same. Compare that number with the mean price of the training "
        "houses. What must the scaled features of a batch average to, for that to happen?",
        "θ was learned for features in the training set's units. Which μ and σ do the new houses "
        "get?",
    ),
    case(
        "bug_bad_report",
        _average_miss,
        "Is it the model that is bad, or the report? Print a few predictions beside their answers.",
        "Print the shape of the array whose mean is taken. There should be one miss to a house.",
    ),
    case(
        "bug_clinic_budget",
        _risks,
        "Try λ = 0, and then λ = 2,000. Toward what value is every patient's risk being pulled? "
        "Where should a very cautious model end up?",
        "One entry of θ is not the weight of a feature. It says how common the illness is.",
    ),
    case(
        "bug_post_room",
        _reader,
        "The gradient is right, and more hidden units do not help. Look at what was learned: print "
        "`weights[0][:4, 400:404]`.",
        "Units that start out alike get the same gradient, and so stay alike. `rng` is at hand.",
    ),
    case(
        "bug_gene_study",
        _genes,
        "Call the function with shuffled labels, `rng.permutation(responded)`. What should an "
        "honest estimate be then?",
        "List every step that learns from the data. Which of them have seen the validation folds? "
        "`make_pipeline` can put them inside the rounds.",
    ),
    case(
        "bug_market_tip",
        _indicators,
        "No indicator was trained on the last 50 days. Were those days used for anything else, "
        "before they gave the final score?",
        "Fitting, choosing and scoring are three jobs. The days that do the scoring may do neither "
        "of the others.",
    ),
    case(
        "bug_cheap_test",
        _referrals,
        "The function does find the best cutoff, by its own measure. What would that measure give "
        "to a cutoff that refers nobody?",
        "Read the story again for what each kind of mistake costs, and add up those costs.",
    ),
    case(
        "bug_evening_text",
        _delay_chances,
        "The same model meets the same flights both times. Compare `held_out.head()` with "
        "`evening_before.head()`.",
        "Ask of each column when it is written down. There is more than one to remove.",
    ),
)
