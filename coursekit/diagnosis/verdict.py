"""The verdict, the evidence for it, and what to try next."""

from dataclasses import dataclass

import numpy as np

from coursekit.diagnosis.scoring import Metric
from coursekit.diagnosis.study import Study
from coursekit.models import selection
from coursekit.models.selection import Verdict
from coursekit.plots.parts import number
from coursekit.tables.table import quoted
from coursekit.words import listed

NO_SIGNAL = "no signal"
_CONVINCING = 3  # standard deviations; the best of many models on pure noise seldom gets there
_NEGLIGIBLE = 0.03

_GUESSES = {
    Metric.R_SQUARED: "always predicting the mean",
    Metric.ACCURACY: "always naming the commonest class",
    Metric.F1: "flagging every row",
}


@dataclass(frozen=True)
class Finding:
    verdict: str
    meaning: str
    baseline: float
    evidence: list[str]
    advice: list[str]


def judge(
    study: Study, metric: Metric, level: float | None, useful: list[str], long_tailed: list[str]
) -> Finding:
    """`level` is a score that the learner knows to be within reach."""
    verdict = _verdict(study, metric, level)
    advice = _advice(study, verdict, useful)
    if long_tailed:
        names = listed(map(quoted, long_tailed))
        advice.insert(0, f"Try the logarithm of {names}, where a few large values dwarf the rest.")
    evidence = _evidence(study, metric, level, verdict)
    baseline = study.rival if level is None else level
    return Finding(verdict, _MEANINGS[verdict], baseline, evidence, advice)


def _gap_is_a_few_rows(study: Study) -> bool:
    """One far-out row can wreck a squared error. That is not variance, which touches every row."""
    gap = study.train - study.unseen
    cured = study.without_extremes - study.unseen
    return gap > _NEGLIGIBLE and cured > max(gap / 2, (1 - study.unseen) / 5)


def _verdict(study: Study, metric: Metric, level: float | None) -> str:
    if study.signal < _CONVINCING:
        return NO_SIGNAL
    unseen = min(study.without_extremes, study.train) if _gap_is_a_few_rows(study) else study.unseen
    trees_lead = level is None and study.rival_is_better
    if level is None:
        # Trees that do no better prove no bias. Nor do they excuse a gap, if they overfit too.
        level = max(study.train, study.rival) if trees_lead else study.train
    # In a noisy table a quarter of the error is more than all that there is to learn.
    learnable = max(level - study.guess, 0) / max(1 - level, 1e-9)
    counted = 2 * study.y_unseen.sum() if metric is Metric.F1 else len(study.y_unseen)
    luck = 1.5 * np.sqrt((1 - unseen) / counted)
    if trees_lead:  # their lead has been tested against luck already
        luck = min(luck, 0.9 * (study.rival - study.unseen))
    lesser_cause = (level - unseen) / 4
    tolerance = selection.TOLERANCE * min(learnable, 1)
    slack = max(_NEGLIGIBLE, luck, lesser_cause)

    def well_above(error: float, other: float) -> bool:
        """Week 6's quarter is not enough near zero error, where luck alone can double an error."""
        return error - other > max(tolerance * other, slack)

    return str(selection.verdict(1 - study.train, 1 - unseen, 1 - level, well_above))


_MEANINGS: dict[str, str] = {
    Verdict.GOOD_FIT: "The model does about as well on new rows as on its own, and the baseline "
    "is little or no better.",
    Verdict.HIGH_BIAS: "The model falls short of the baseline even on the rows that it trained on.",
    Verdict.HIGH_VARIANCE: "The model does worse on new rows than on the ones that it trained on.",
    Verdict.BOTH: "The model falls short of the baseline on its own rows, and does worse "
    "again on new ones.",
    NO_SIGNAL: "Neither the model nor boosted trees found anything in these columns that holds up "
    "on new rows.",
}


def _evidence(study: Study, metric: Metric, level: float | None, verdict: str) -> list[str]:
    scores = study.train, study.unseen, study.val, study.rival
    train, unseen, val, rival = (number(score, 3) for score in scores)
    said = [f"Its {metric.spelled} is {train} on its training rows and {unseen} on unseen ones."]
    if len(study.y_unseen) > len(study.h_val):
        said[0] += (
            " That second figure is steadier than the score of the small validation set, because "
            "each part of the training rows also took a turn at being held out."
        )
    if _gap_is_a_few_rows(study):
        said.append(
            "Most of that gap comes from a few far-out rows: without the worst hundredth, the "
            f"unseen rows score {number(study.without_extremes, 3)}."
        )
    comparison = "more than luck would explain" if study.rival_is_better else "within luck"
    lead = f" Their lead is {comparison}." if round(study.rival - study.unseen, 3) > 0 else ""
    trees = "boosted trees, which are the baseline," if level is None else "boosted trees"
    said.append(f"On the same unseen rows, {trees} reach {rival}.{lead}")
    if level is not None:
        said.append(f"The baseline is the level that you gave, {number(level, 3)}.")
    said.append(f"For scale, {_GUESSES[metric]} scores {number(study.guess, 3)}.")
    if verdict == NO_SIGNAL:
        said.append("The predictions rank unseen rows no better than chance could.")
    elif study.curve.sizes[-1] >= 50:
        (fewer, m), (before, _) = study.curve.sizes[-2:], study.curve.val[-2:]
        said.append(
            f"Going from {fewer:,} training rows to {m:,} took the validation score from "
            f"{number(before, 3)} to {val}."
        )
    return said


def _advice(study: Study, verdict: str, useful: list[str]) -> list[str]:
    best = listed(map(quoted, useful[:3]))
    if verdict == NO_SIGNAL:
        return [
            "Check that the target is the right column, that its rows were not sorted apart from "
            "the others, and that no column that matters was dropped or misread.",
            "Ask whether an expert could predict it from these columns. If not, find the columns "
            "that the expert would ask for.",
            "If an expert could, the effect may be too faint for this many rows: collect more, or "
            "keep only the few columns that you believe in.",
        ]
    worst = "Read the worst errors for mistyped values, and for what the columns fail to say."
    if verdict == Verdict.GOOD_FIT and study.unseen > 0.99:
        return ["There is almost nothing left to gain. Make sure that no column is a leak."]
    if verdict == Verdict.GOOD_FIT and study.unseen - study.guess < 0.05:
        return [
            "The pattern is so faint that the model hardly beats a guess. Look for stronger "
            "columns, and if the table is small, for more rows.",
            worst,
        ]
    if verdict == Verdict.GOOD_FIT:
        return [
            "More rows or a fancier model are unlikely to gain much. If the score is too low for "
            "your purpose, it will take better features.",
            worst,
        ]
    against_bias = ["Find new columns: boosted trees get no more out of these ones.", worst]
    if study.rival_is_better:
        against_bias = [
            f"Build features that a polynomial cannot, such as ratios or steps of {best}.",
            "Or use boosted trees (week 13), which do better on these same columns.",
        ]
    against_variance = ["Collect more rows. That is what closes a gap between the learning curves."]
    if len(useful) > 3:
        least = listed(map(quoted, useful[::-1][: min(3, len(useful) // 2)]))
        against_variance.append(
            f"Leave out columns that you doubt. The least useful seem to be {least}."
        )
    if study.rival_is_better and verdict == Verdict.HIGH_VARIANCE:
        against_variance.append("Try boosted trees (week 13), which do better on these rows.")
    if verdict == Verdict.HIGH_BIAS:
        return [*against_bias, "Do not start by collecting more rows: they do little for bias."]
    tuned = "Changing λ will do little, since it was already chosen on the validation rows."
    return [*(against_bias if verdict == Verdict.BOTH else []), *against_variance, tuned]
