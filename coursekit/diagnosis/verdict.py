"""The verdict, and the evidence for it."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from coursekit.diagnosis.examples import Examples
from coursekit.diagnosis.repeats import Figures
from coursekit.diagnosis.scoring import Metric
from coursekit.diagnosis.splitting import By
from coursekit.models import selection
from coursekit.models.selection import Verdict
from coursekit.plots.parts import exact, number
from coursekit.tables.table import quoted
from coursekit.words import listed

NO_SIGNAL = "no signal"
_CONVINCING = 3  # standard deviations; the best of many models on pure noise seldom gets there
_NEGLIGIBLE = 0.03
_USUAL_SHARE = 0.085  # of the squared error, in the worst hundredth of normally distributed errors

_GUESSES = {
    Metric.R_SQUARED: "always predicting the training rows' mean",
    Metric.ACCURACY: "always naming the commonest class",
    Metric.F1: "flagging every row",
}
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


@dataclass(frozen=True)
class Finding:
    verdict: str
    meaning: str
    runner_up: str | None
    """In a borderline case, the verdict that a little luck would have given instead."""
    baseline: float
    evidence: list[str]
    advice: list[str]


@dataclass(frozen=True)
class Judge:
    examples: Examples
    level: float | None
    """A score that the learner knows to be within reach."""

    @property
    def _metric(self) -> Metric:
        return Metric.suited_to(self.examples)

    def finding(self, figures: Figures, failure: str) -> Finding:
        """`failure` says how the chosen model let down the validation or test rows, if it did."""
        verdict, meaning = self._verdict(figures)
        others = Counter(self._verdict(nudged)[0] for nudged in _nudged(figures))
        if verdict == Verdict.GOOD_FIT and failure:
            others = Counter([verdict])
            verdict = str(Verdict.HIGH_VARIANCE)
            meaning = f"The model does well on most splits, but not on this one: {failure}."
        del others[verdict]
        runner_up = others.most_common(1)[0][0] if others else None
        if runner_up:
            meaning += (
                f' This is a borderline case: another sample of rows could give "{runner_up}".'
            )
        baseline = figures.rival if self.level is None else self.level
        return Finding(verdict, meaning, runner_up, baseline, self._evidence(figures, verdict), [])

    def _verdict(self, figures: Figures) -> tuple[str, str]:
        floor = max(figures.guess, 0)
        # A few large families cannot rank convincingly, but they can be plainly predicted.
        is_plain = figures.unseen - floor > max(_CONVINCING * figures.luck, 0.2)
        is_plain |= 1 - figures.unseen < (1 - figures.guess) / 3
        if figures.signal < _CONVINCING and not is_plain:
            if not self.examples.prose:
                return NO_SIGNAL, _MEANINGS[NO_SIGNAL]
            unread = listed(quoted(column.name) for column in self.examples.prose)
            return str(Verdict.HIGH_BIAS), (
                f"The model was not given the words in {unread}, and the other columns hold "
                "nothing that it can use."
            )
        verdict = self._bias_or_variance(figures)
        if verdict == Verdict.GOOD_FIT and figures.missed:
            missed = listed(quoted(self.examples.target.labels[k]) for k in figures.missed)
            return str(Verdict.HIGH_BIAS), f"The model never finds a row of {missed}."
        if verdict == Verdict.GOOD_FIT and figures.unseen - floor < _NEGLIGIBLE:
            return str(Verdict.HIGH_BIAS), (
                "There is a pattern, but the model gets so little out of it that it hardly beats "
                "a guess."
            )
        is_by_family = self.examples.plan.by is not By.RANDOM and self._metric is Metric.R_SQUARED
        if verdict == Verdict.GOOD_FIT and is_by_family and figures.unseen < 4 * figures.luck:
            return str(Verdict.HIGH_VARIANCE), (
                "The score swings widely from one set of new rows to another, and can fall to 0."
            )
        return verdict, _MEANINGS[verdict]

    def _bias_or_variance(self, figures: Figures) -> str:
        train, unseen, level = figures.train, figures.unseen, self.level
        luck = 2.5 * figures.luck
        if _gap_is_a_few_rows(figures):  # which are then most of the measured luck, too
            unseen, luck = min(figures.without_extremes, train), 0
        elif train > unseen and figures.counted >= 1000:
            # Where the worst hundredth is ten rows or more, its excess can be measured and let off.
            excess = figures.without_extremes - unseen - _USUAL_SHARE * (1 - unseen)
            unseen = min(unseen + max(excess, 0), train)
        trees_lead = level is None and figures.rival_is_better
        if level is None:
            # Trees that do no better prove no bias. Nor do they excuse a gap, if they overfit too.
            level = max(train, figures.rival) if trees_lead else train
        # In a noisy table a quarter of the error is more than all that there is to learn.
        learnable = max(level - max(figures.guess, 0), 0) / max(1 - level, 1e-9)
        luck = max(luck, 1.5 * np.sqrt(max(1 - unseen, 0) / figures.counted))
        if trees_lead:  # their lead has been tested against luck already
            luck = min(luck, 0.9 * (figures.rival - figures.unseen))
        lesser_cause = (level - unseen) / 4
        tolerance = selection.TOLERANCE * min(learnable, 1)
        slack = max(_NEGLIGIBLE, luck, lesser_cause)

        def well_above(error: float, other: float) -> bool:
            """Week 6's quarter is not enough near zero error, where luck can double an error."""
            return error - other > max(tolerance * other, slack)

        verdict = selection.verdict(1 - train, 1 - unseen, 1 - level, well_above)
        if verdict == Verdict.GOOD_FIT and trees_lead and figures.rival - figures.unseen > 0.05:
            is_bias = figures.rival - train > train - figures.unseen
            verdict = Verdict.HIGH_BIAS if is_bias else Verdict.HIGH_VARIANCE
        return str(verdict)

    def _evidence(self, figures: Figures, verdict: str) -> list[str]:
        metric, level = self._metric, self.level
        train, unseen, rival = (
            number(s, 3) for s in (figures.train, figures.unseen, figures.rival)
        )
        said = [
            f"Its {metric.spelled} is {train} on its training rows and {unseen} on unseen ones."
        ]
        if figures.splits > 1:
            how = {By.RANDOM: "", By.GROUP: " by group", By.TIME: " in time"}[self.examples.plan.by]
            said[0] += (
                f" Those are averages over {figures.splits} splits{how} of the training and "
                f"validation rows, at the degree ({figures.degree}) and λ ({exact(figures.lam)}) "
                "that suit those splits best."
            )
        if _gap_is_a_few_rows(figures):
            said.append(
                "Most of that gap comes from a few far-out rows: without the worst hundredth, the "
                f"unseen rows score {number(figures.without_extremes, 3)}."
            )
        comparison = "more than luck would explain" if figures.rival_is_better else "within luck"
        is_ahead = round(figures.rival - figures.unseen, 3) > 0
        lead = f" Their lead is {comparison}." if is_ahead else ""
        trees = "boosted trees, which are the baseline," if level is None else "boosted trees"
        said.append(f"On the same unseen rows, {trees} reach {rival}.{lead}")
        if level is not None:
            said.append(f"The baseline is the level that you gave, {number(level, 3)}.")
        said.append(f"For scale, {_GUESSES[metric]} scores {number(figures.guess, 3)}.")
        if verdict == NO_SIGNAL:
            said.append("The predictions rank unseen rows no better than chance could.")
        return said


def _gap_is_a_few_rows(figures: Figures) -> bool:
    """One far-out row can wreck a squared error. That is not variance, which touches every row."""
    gap = figures.train - figures.unseen
    cured = figures.without_extremes - figures.unseen
    return gap > _NEGLIGIBLE and cured > max(gap / 2, (1 - figures.unseen) / 5)


def _nudged(figures: Figures) -> list[Figures]:
    """The figures as they might be with other rows: each of the three that decide, either way."""
    found = []
    for sign in (-1, 1):
        gap = sign * max(figures.luck / 2, abs(figures.train - figures.unseen) / 5)
        found += [
            replace(figures, signal=figures.signal + sign * 0.75),
            replace(figures, rival=figures.rival + sign * figures.lead_luck),
            replace(figures, train=min(figures.train + gap, 1)),
        ]
    return found
