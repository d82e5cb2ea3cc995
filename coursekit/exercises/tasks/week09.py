"""Week 9 on your own: finding ill patients, and a kind of faulty report that has no labels."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import anomaly, metrics
from coursekit.models.types import Array

LEAST_F1 = 0.76
_TESTS = ["TSH", "T3", "TT4", "T4U", "FTI"]
_HEALTHY, _ILL, _MIXED_UP = range(3)


def _patients() -> tuple[Array, Array, Array, Array, Array]:
    """What `load` gives, and then the kind of each waiting report."""
    table = datasets.load("thyroid").drop_duplicates().dropna(subset=_TESTS)
    table = table.query("T4U > 0 and FTI > 0 and abs(TT4 - T4U * FTI) < 0.1 * TT4 + 1")
    blood, ill = table[_TESTS].to_numpy(), table["hypothyroid"].to_numpy() == 1
    healthy, X_val, y_val, waiting, kinds = anomaly.split(blood[~ill], blood[ill], seed=1)
    rng = np.random.default_rng(0)
    for row in rng.choice(np.flatnonzero(kinds == _HEALTHY), 60, replace=False):
        column = rng.integers(2, 5)
        others = healthy[:, column]
        differs = np.abs(np.log(others / waiting[row, column])) > np.log(1.3)
        waiting[row, column], kinds[row] = rng.choice(others[differs]), _MIXED_UP
    order = rng.permutation(len(kinds))  # the split puts the ill last
    return healthy, X_val, y_val, waiting[order], kinds[order]


def load() -> tuple[Array, Array, Array, Array]:
    """The blood tests of healthy people; of a mixed group, with 1 for the ill; and of new ones."""
    return _patients()[:4]


def _assess(result: Any) -> str:
    handed_in, threshold = results.parts(result, "blood_log_p", "blood_log_epsilon")
    kinds = _patients()[4]
    y = (kinds != _HEALTHY).astype(int)
    log_p = results.predictions(handed_in, len(y), "new patients")
    flagged = log_p < results.number(threshold, "log ε, without the F₁ that comes with it")
    f1 = round(metrics.f1_score(*metrics.precision_recall(flagged, y)), 2)  # judged as shown
    counts, totals = np.bincount(kinds[flagged], minlength=3), np.bincount(kinds)
    found = (
        f"You flag {counts[_ILL]} of the {totals[_ILL]} ill patients, {counts[_MIXED_UP]} of the "
        f"{totals[_MIXED_UP]} reports with a wrong number, and {counts[_HEALTHY]} of the "
        f"{totals[_HEALTHY]} others, so F₁ is {f1:.2f}."
    )
    if f1 >= LEAST_F1:
        return found
    best_log_epsilon, best_f1 = anomaly.select_epsilon(log_p, y)
    if anomaly.select_epsilon(-log_p, y)[1] > best_f1 + 0.1:
        advice = "Your scores are higher for the anomalies. Hand in log p, which is low for them."
    elif best_f1 >= LEAST_F1:
        side = "high" if flagged.sum() > np.sum(log_p < best_log_epsilon) else "low"
        advice = (
            f"Your scores are good enough, but ε is too {side}. Choose it on the diagnosed "
            "patients, from scores that are made in the same way."
        )
    elif counts[_MIXED_UP] / totals[_MIXED_UP] < counts[_ILL] / totals[_ILL]:
        advice = (
            "No ε is good enough with these scores. A wrong number is ordinary by itself, and "
            "unusual only beside the others. Can your model see how TT4, T4U and FTI are related?"
        )
    else:
        advice = (
            "No ε is good enough with these scores. Look at the diagnosed patients who are ill: "
            "in which features are they unusual, and are those features roughly Gaussian?"
        )
    raise NotYet(f"{found} {advice}")


TASKS = (
    Task(
        "blood_screen",
        "week09_anomalies_and_recommenders",
        _assess,
        hints=(
            "Start with the plain detector: fit to the healthy, and choose ε on the diagnosed "
            "patients. The check then says which kind of anomaly it misses.",
            "Print a few rows of `well`, and compare FTI with TT4 / T4U. Which new feature would "
            "be almost the same in every correct report?",
            "Add the feature TT4 / (T4U × FTI). Or take `np.log(x + 1)` of every column, which "
            "makes that relation nearly a straight line, and use `anomaly.fit_multivariate`. "
            "Treat all three sets alike.",
        ),
    ),
)
