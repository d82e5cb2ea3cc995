"""What to try next. A change to the model is recommended only after it has been tried."""

import numpy as np

from coursekit.diagnosis.judging.trials import Trial, Trials
from coursekit.diagnosis.judging.verdict import NO_SIGNAL
from coursekit.diagnosis.preparing.examples import Examples
from coursekit.diagnosis.splitting.plan import By
from coursekit.diagnosis.training.study import LearningCurve
from coursekit.models.selection import Verdict
from coursekit.plots.parts import number
from coursekit.tables.table import quoted
from coursekit.words import listed

_WORST = "Read the worst errors for mistyped values, and for what the columns fail to say."
_WITHOUT_SIGNAL = [
    "Check that the target is the right column, that its rows were not sorted apart from the "
    "others, and that no column that matters was dropped or misread.",
    "Ask whether an expert could predict it from these columns. If not, find the columns that the "
    "expert would ask for.",
    "If an expert could, the effect may be too faint to show in this many rows.",
]


def advise(
    verdict: str,
    examples: Examples,
    curve: LearningCurve,
    trials: Trials,
    importance: dict[str, float],
    trees_lead: bool,
) -> list[str]:
    if verdict == NO_SIGNAL:
        return [_recommended(t) for t in trials.last_value() if t.helps] + _WITHOUT_SIGNAL
    best = list(importance)[:3]
    if verdict == Verdict.GOOD_FIT and curve.val[-1] > 0.99 and best:
        leaned_on = listed(quoted(n) for n in best if importance[n] >= importance[best[0]] / 10)
        return [f"There is almost nothing left to gain. Rule out a leak in {leaned_on}."]

    tried = [*trials.logarithms(best), *trials.last_value()]
    for column in examples.prose[:2]:
        tried += trials.words(column)
    if verdict in (Verdict.HIGH_BIAS, Verdict.BOTH):
        tried += trials.ratios(best)
    if verdict in (Verdict.HIGH_VARIANCE, Verdict.BOTH):
        tried += trials.leaving_out([n for n in list(importance)[1:] if importance[n] <= 0])
    helpful = sorted((t for t in tried if t.helps), key=lambda trial: trial.before - trial.after)
    advice = list(map(_recommended, helpful))
    if verdict != Verdict.HIGH_VARIANCE and not (helpful or trees_lead):
        advice.append("For a higher score, find new columns: trees get no more out of these ones.")
    if examples.plan.by is not By.TIME:  # more rows of a series can only be waited for
        advice.append(_about_rows(verdict, examples, curve))
    advice.append(_WORST)
    if useless := [trial.change for trial in tried if not trial.helps]:
        advice.append(f"Tried, with no clear gain: {'; '.join(useless)}.")
    return advice


def _recommended(trial: Trial) -> str:
    return (
        f"Try {trial.change}. On unseen rows, that took the course's model from "
        f"{number(trial.before, 3)} to {number(trial.after, 3)}."
    )


def _about_rows(verdict: str, examples: Examples, curve: LearningCurve) -> str:
    """The gap between the curves is the most that rows can gain, and the last doubling a guide."""
    more = "more rows"
    if examples.plan.by is By.GROUP:
        more = f"rows for more values of {quoted(examples.plan.columns[0])}"
    unseen, with_half = curve.val[-1], np.interp(curve.sizes[-1] / 2, curve.sizes, curve.val)
    gap, gain = curve.train[-1] - unseen, unseen - with_half
    measured = (
        f"With half as many, the course's model scores {number(with_half, 3)} on unseen rows, "
        f"against {number(unseen, 3)} with all."
    )
    if verdict in (Verdict.HIGH_VARIANCE, Verdict.BOTH) and gain > 0:
        return f"Collect {more}. {measured}"
    if gap < 0.02 and gain < 0.01:
        return f"Collecting {more} would do little for this model. {measured}"
    return f"Collecting {more} may add a little. {measured}"
