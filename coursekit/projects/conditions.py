"""What the top level needs besides a low score: a close estimate, and each project's rules."""

from dataclasses import replace
from math import ceil

import numpy as np
import pandas as pd

from coursekit.models.types import Array
from coursekit.projects.briefs import CONCRETE, LOANS, RECIPE, Brief
from coursekit.projects.scoring import Condition, Score, score

_UNKNOWN = 99_999_999
_WORTH_A_LOOK = 0.15  # an estimate that is too low by this share of the score


def judge(
    brief: Brief,
    predictions: Array,
    estimate: float | None,
    part: str,
    folds: pd.DataFrame | None = None,
) -> Score:
    """The score with its conditions. It is at most good while one of them is not met."""
    result = score(brief, predictions, part)
    conditions = [_close_estimate(brief, result, estimate)]
    if brief is LOANS:
        applicants = pd.read_csv(LOANS.file("new")).assign(approved=predictions == 0)
        conditions = [_known_amounts(applicants), _four_fifths(applicants), *conditions]
    if brief is CONCRETE:
        conditions = [_whole_mixes(folds), *conditions]
    result = replace(result, conditions=tuple(conditions))
    if result.level == "excellent" and not all(condition.is_met for condition in conditions):
        return replace(result, level="good")
    return result


def _close_estimate(brief: Brief, result: Score, estimate: float | None) -> Condition:
    if estimate is None:
        return Condition(False, "You gave no `estimate` of your score.")
    said = f"Your estimate, {brief.written(estimate)}, is"
    if abs(estimate - result.value) <= brief.tolerance * result.value:
        said += f" within {brief.tolerance:.0%} of the score."
        if estimate < (1 - _WORTH_A_LOOK) * result.value:
            said += (
                f" But it is too low by {brief.written(result.value - estimate)}. That can be "
                f"chance, or a fault in the validation. {brief.on_low_estimate}"
            )
        return Condition(True, said)
    if estimate < result.value:
        side, advice = "below", brief.on_low_estimate
    else:
        side = "above"
        advice = (
            f"Check that it is the same measure, {brief.measure}. An estimate can also be too "
            "high when the models in the folds have few rows to train on."
        )
    chance = (
        "It is inside the interval, so chance could be the cause."
        if result.low <= estimate <= result.high
        else "It is outside the interval, so chance alone is an unlikely cause."
    )
    return Condition(
        False,
        f"{said} more than {brief.tolerance:.0%} {side} the score. {chance} The scorer cannot "
        f"see how you computed it. {advice}",
    )


def _whole_mixes(folds: pd.DataFrame | None) -> Condition:
    if folds is None:
        return Condition(False, "You gave no `folds`. Section 2 says how.")
    recipe, fold = folds[RECIPE].to_numpy(float), folds["fold"].to_numpy()
    is_same_mix = np.abs(recipe[:, None] - recipe).max(axis=2) <= 2
    leaks = is_same_mix & (fold[:, None] != fold)
    if not leaks.any():
        return Condition(True, "Your folds keep all the rows of each mix together.")
    one, other = folds.index[np.argwhere(leaks)[0]]
    return Condition(
        False,
        f"In your folds, {leaks.any(axis=1).sum()} of the {len(folds)} rows have a test of the "
        f"same mix in another fold. Compare rows {one} and {other}. The model was then validated "
        "on mixes that it had been trained on.",
    )


def _known_amounts(applicants: pd.DataFrame) -> Condition:
    is_unknown = (applicants[["assets", "debt"]] == _UNKNOWN).any(axis=1)
    approved = applicants.loc[is_unknown, "approved"]
    whom = f"of the {len(approved)} applicants whose assets or debt are unknown"
    if not approved.any():
        return Condition(True, f"Rule 1: you approved none {whom}.")
    return Condition(
        False,
        f"Rule 1: you approved {approved.sum()} {whom}, and the lender allows none. To find "
        "them, look at the largest values in those two columns.",
    )


def _four_fifths(applicants: pd.DataFrame) -> Condition:
    young, older = (applicants.query(ages)["approved"] for ages in ("age <= 25", "age > 25"))
    needed = ceil(4 * older.sum() * len(young) / (5 * len(older)))
    return Condition(
        bool(young.sum() >= needed),
        f"Rule 2: you approved {older.mean():.0%} of those over 25, so you must approve at least "
        f"{needed} of the {len(young)} aged 25 or under. You approved {young.sum()}.",
    )
