"""Week 9 on your own: finding the ill from blood tests, by a model of the healthy alone."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import anomaly, metrics
from coursekit.models.types import Array

LEAST_F1 = 0.74
_TESTS = ["TSH", "T3", "TT4", "T4U", "FTI"]


def _patients() -> tuple[Array, Array, Array, Array, Array]:
    table = datasets.load("thyroid").drop_duplicates().dropna(subset=_TESTS)
    blood, ill = table[_TESTS].to_numpy(), table["hypothyroid"].to_numpy() == 1
    healthy, X_val, y_val, X_test, y_test = anomaly.split(blood[~ill], blood[ill], seed=1)
    order = np.random.default_rng(0).permutation(len(y_test))  # the split puts the ill last
    return healthy, X_val, y_val, X_test[order], y_test[order]


def load() -> tuple[Array, Array, Array, Array]:
    """The blood tests of healthy people; of a mixed group, with 1 for the ill; and of new ones."""
    return _patients()[:4]


def _assess(result: Any) -> str:
    handed_in, threshold = results.parts(result, "blood_log_p", "blood_log_epsilon")
    ill = _patients()[4]
    log_p = results.predictions(handed_in, len(ill), "new patients")
    flagged = log_p < results.number(threshold, "log ε, without the F₁ that comes with it")
    f1 = round(metrics.f1_score(*metrics.precision_recall(flagged, ill)), 2)  # judged as shown
    found = (
        f"You find {np.sum(flagged[ill == 1])} of the {ill.sum()} who are ill, and alarm "
        f"{np.sum(flagged[ill == 0])} who are not, so F₁ is {f1:.2f}."
    )
    if f1 >= LEAST_F1:
        return f"{found} And the bells were fitted without one ill patient."
    _, at_best = anomaly.select_epsilon(log_p, ill)
    if np.median(log_p[ill == 1]) > np.median(log_p[ill == 0]):
        advice = "Your scores are higher for the ill. Hand in log p, which is low for the unusual."
    elif at_best >= LEAST_F1 and at_best - f1 > 0.1:
        side = "high" if flagged.sum() > ill.sum() else "low"
        advice = (
            f"Your densities are good, but ε is too {side}. Choose it on the diagnosed patients, "
            "from log densities that are made the same way."
        )
    else:
        advice = (
            "Moving ε will not gain much, so look at the features. Is each one shaped like a bell "
            "among the healthy? Does each one differ in the ill at all?"
        )
    raise NotYet(f"{found} {advice}")


TASKS = (
    Task(
        "blood_screen",
        "week09_anomalies_and_recommenders",
        _assess,
        hints=(
            "Get the plain detector going first: fit to the healthy, and choose ε on the diagnosed "
            "patients. Its F₁ there is the number to improve.",
            "`anomaly.gaussian_gap(column)` says how far a test is from a bell. One is very far. "
            "It has zeros, so its logarithm needs a constant: `np.log(x + 1)`.",
            "Transform all three sets alike. Then leave out each test in turn, and watch F₁. A "
            "test in which the ill look ordinary can only add false alarms.",
        ),
    ),
)
