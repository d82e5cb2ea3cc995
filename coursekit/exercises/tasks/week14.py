"""Week 14 on your own: finding the group that a warning system fails, and sharing its errors."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import fairness, features, logistic, optimize
from coursekit.words import listed

PRESENT_THRESHOLD = 0.25
WIDEST_GAP, LEAST_FOUND, MOST_WARNED = 0.05, 0.5, 0.5
_GROUPINGS = ("airport", "departure", "length")


def _flights() -> tuple[Any, Any]:
    """Two tables of scored flights, on neither of which the model was trained."""
    flights = datasets.load("flights").sample(frac=1, random_state=0, ignore_index=True)
    late = (flights["arr_delay"] >= 15).to_numpy(int)
    amounts = features.scale_features(flights[["hour", "distance"]].to_numpy(float))[0]
    categories = pd.get_dummies(flights[["month", "carrier", "origin"]].astype("category"))
    X = features.add_ones(np.column_stack([amounts, categories]))
    training = np.zeros(X.shape[1]), X[:10_000], late[:10_000], 1
    theta = optimize.newton(logistic.cost, logistic.gradient, logistic.hessian, *training)
    times, lengths = np.array(["morning", "afternoon", "evening"]), np.array(["short", "long"])
    table = pd.DataFrame(
        {
            "airport": flights["origin"],
            "departure": times[np.digitize(flights["hour"], [12, 17])],
            "length": lengths[np.digitize(flights["distance"], [1000])],
            "h": logistic.sigmoid(X @ theta),
            "late": late,
        }
    )
    return table[10_000:55_000].reset_index(drop=True), table[55_000:]


def load() -> Any:
    """A row for each flight: three ways to group it, the model's h, and 1 if it was late."""
    return _flights()[0]


def _read_thresholds(result: Any, table: Any) -> tuple[str, dict[str, float]]:
    if not isinstance(result, Mapping | pd.Series):
        raise NotYet('Hand in a dictionary, such as `{"short": 0.2, "long": 0.3}`.')
    given = dict(result)
    column = next((name for name in _GROUPINGS if set(table[name]) == set(given)), None)
    if column is None:
        choices = "; or ".join(listed(sorted(set(table[name]))) for name in _GROUPINGS)
        raise NotYet(f"The keys should be all the groups of one column: {choices}.")
    return column, {name: results.number(given[name], f"a threshold for {name}") for name in given}


def _assess(result: Any) -> str:
    _, table = _flights()
    column, thresholds = _read_thresholds(result, table)
    late, before = table["late"].to_numpy(), table["h"].to_numpy() >= PRESENT_THRESHOLD
    gaps = {
        name: np.ptp(fairness.rates_by_group(before, late, pd.factorize(table[name])[0])[:, 1])
        for name in _GROUPINGS
    }
    if gaps[column] < max(gaps.values()):
        raise NotYet(
            f"By {column}, the true positive rates are now {gaps[column]:.2f} apart. Audit the "
            "other columns too: one of them has a much wider gap."
        )

    groups = pd.Index(list(thresholds)).get_indexer(table[column])
    warned = fairness.decide(table["h"].to_numpy(), groups, np.array(list(thresholds.values())))
    caught = fairness.rates_by_group(warned, late, groups)[:, 1]
    each = listed(
        f"{rate:.2f} in the {name}" for name, rate in zip(thresholds, caught, strict=True)
    )
    found = f"On other flights, your true positive rates are {each}."
    if np.ptp(caught) > WIDEST_GAP:
        raise NotYet(
            f"{found} They are more than {WIDEST_GAP} apart. Lowering a group's threshold raises "
            "its rate."
        )
    if caught.min() < LEAST_FOUND:
        raise NotYet(f"{found} They are close, but each must be at least {LEAST_FOUND}.")
    if warned.mean() > MOST_WARNED:
        raise NotYet(
            f"{found} But more than half of all flights, {warned.mean():.1%}, now get a warning."
        )
    return (
        f"{found} You warn {warned.mean():.0%} of the flights and catch "
        f"{warned[late == 1].mean():.0%} of the late ones, where one threshold warned "
        f"{before.mean():.0%} and caught {before[late == 1].mean():.0%}. Is the change worth it?"
    )


TASKS = (
    Task(
        "delay_warnings",
        "week14_content_recommenders_and_fairness",
        _assess,
        hints=(
            "Audit each of the three columns at the present threshold. "
            "`groups, names = pd.factorize(column)` gives group numbers and their names.",
            "Your `thresholds_for_tpr` works for any number of groups. `dict(zip(names, "
            "thresholds))` makes the dictionary.",
            "Other flights will give slightly different rates, so choose a target a little above "
            "0.5. Then count how many flights get a warning.",
        ),
    ),
)
