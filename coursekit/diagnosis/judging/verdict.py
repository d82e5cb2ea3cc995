"""The verdict on one method, and the evidence for it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from coursekit.diagnosis.judging.figures import Figures
from coursekit.diagnosis.judging.naive import Scores
from coursekit.diagnosis.judging.scoring import Metric
from coursekit.diagnosis.preparing.examples import Examples
from coursekit.diagnosis.splitting.plan import By
from coursekit.models import selection
from coursekit.models.selection import Verdict
from coursekit.plots.parts import number
from coursekit.tables.table import quoted
from coursekit.words import listed

NO_SIGNAL = "no signal"
_CONVINCING = 3  # standard deviations; the best of many models on pure noise seldom gets there
_NEGLIGIBLE = 0.03

_MEANINGS: dict[str, str] = {
    Verdict.GOOD_FIT: "It does about as well on new rows as on its own, and the baseline is little "
    "or no better.",
    Verdict.HIGH_BIAS: "It falls short of the baseline even on the rows that it trained on.",
    Verdict.HIGH_VARIANCE: "It does worse on new rows than on the ones that it trained on.",
    Verdict.BOTH: "It falls short of the baseline on its own rows, and does worse on new ones.",
    NO_SIGNAL: "Neither the course's model nor boosted trees found anything in these columns that "
    "holds up on new rows.",
}


@dataclass(frozen=True)
class Finding:
    verdict: str
    meaning: str
    runner_up: str | None
    """Where the rows are too few to tell, the verdict that other rows could have given."""


@dataclass(frozen=True)
class Judge:
    examples: Examples
    naive: Scores
    level: float | None
    """A score that the learner knows to be within reach."""
    rival: float
    """The boosted trees' validation score."""
    lead_luck: float

    def trees_lead(self, figures: Figures) -> bool:
        return self.rival - figures.unseen > max(1.5 * self.lead_luck, 0.002)

    def finding(self, figures: Figures) -> Finding:
        verdict, meaning = self._verdict(figures)
        others = Counter(judge._verdict(nudged)[0] for judge, nudged in self._nudged(figures))
        judge, on_test = self._on_test(figures, figures.test_luck)
        if verdict == Verdict.GOOD_FIT and judge._verdict(on_test)[0] == Verdict.HIGH_VARIANCE:
            others, verdict = Counter([verdict]), str(Verdict.HIGH_VARIANCE)
            meaning = "It does well on the validation rows, and much worse on the test rows."
        for k, (part, own) in enumerate([("validation", figures.unseen), ("test", figures.test)]):
            winner, best = max(((n, s[k]) for n, s in self.naive.items()), key=lambda p: p[1])
            if best > own:
                if verdict == Verdict.GOOD_FIT:
                    is_bias = figures.train < best
                    verdict = str(Verdict.HIGH_BIAS if is_bias else Verdict.HIGH_VARIANCE)
                    meaning = "It is no better than a forecast that needs no model."
                meaning += (
                    f" On the {part} rows it loses to {winner}: {number(own, 3)} against "
                    f"{number(best, 3)}."
                )
                del others[Verdict.GOOD_FIT]
                break
        del others[verdict]
        runner_up = others.most_common(1)[0][0] if others else None
        if runner_up:
            meaning += f' The rows are too few to tell this verdict from "{runner_up}".'
        return Finding(verdict, meaning, runner_up)

    def _nudged(self, figures: Figures) -> Iterator[tuple["Judge", Figures]]:
        """The figures as other rows might give them: each that decides, moved either way."""
        for sign in (-1, 1):
            gap = sign * max(figures.luck, abs(figures.train - figures.unseen) / 4)
            yield self, replace(figures, signal=figures.signal + sign)
            yield replace(self, rival=self.rival + sign * 1.5 * self.lead_luck), figures
            yield self, replace(figures, train=min(figures.train + gap, 1))
        yield self, replace(figures, luck=0)  # the printed scores, at face value
        yield self._on_test(figures, figures.luck)

    def _on_test(self, figures: Figures, luck: float) -> tuple["Judge", Figures]:
        judge = replace(self, rival=self.rival + figures.test - figures.unseen)
        return judge, replace(figures, unseen=figures.test, luck=luck)

    def _verdict(self, figures: Figures) -> tuple[str, str]:
        examples, guess = self.examples, next(iter(self.naive.values()))[0]
        floor = guess if examples.plan.by is By.TIME else max(guess, 0)
        # A few large families cannot rank convincingly, but they can be plainly predicted.
        is_plain = figures.unseen - floor > max(_CONVINCING * figures.luck, 0.2)
        is_plain |= 1 - figures.unseen < (1 - guess) / 3
        if figures.signal < _CONVINCING and not is_plain:
            if not examples.prose:
                return NO_SIGNAL, _MEANINGS[NO_SIGNAL]
            return str(Verdict.HIGH_BIAS), (
                f"It was not given the words in {listed(quoted(c.name) for c in examples.prose)}, "
                "and the other columns hold nothing that it can use."
            )
        verdict, y = self._bias_or_variance(figures, floor), examples.y[examples.held]
        missed = np.setdiff1d(y, y[figures.predictions == y])
        if verdict == Verdict.GOOD_FIT and examples.classes and len(missed):
            labels = listed(quoted(examples.target.labels[k]) for k in missed)
            return str(Verdict.HIGH_BIAS), f"It never finds a row of {labels}."
        if verdict == Verdict.GOOD_FIT and figures.unseen - floor < _NEGLIGIBLE:
            return str(Verdict.HIGH_BIAS), "There is a pattern, but it hardly beats a guess."
        return verdict, _MEANINGS[verdict]

    def _bias_or_variance(self, figures: Figures, floor: float) -> str:
        train, unseen, level, luck = figures.train, figures.unseen, self.level, 2.5 * figures.luck
        y = self.examples.y[self.examples.held]
        count = 2 * y.sum() if Metric.suited_to(self.examples) is Metric.F1 else len(y)
        trees_lead = level is None and self.trees_lead(figures)
        if level is None:
            # Trees that do no better prove no bias. Nor do they excuse a gap, if they overfit too.
            level = max(train, self.rival if trees_lead else 0, 0)
        # In a noisy table a quarter of the error is more than all that there is to learn.
        learnable = max(level - floor, 0) / max(1 - level, 1e-9)
        luck = min(max(luck, 1.5 * np.sqrt(max(1 - unseen, 0) / count)), 0.5)
        if trees_lead:  # their lead has been tested against luck already
            luck = min(luck, 0.9 * (self.rival - figures.unseen))
        tolerance = selection.TOLERANCE * min(learnable, 1)
        slack = max(_NEGLIGIBLE, luck, (level - unseen) / 4)

        def well_above(error: float, other: float) -> bool:
            """Week 6's quarter is not enough near zero error, where luck can double an error."""
            return error - other > max(tolerance * other, slack)

        verdict = selection.verdict(1 - train, 1 - unseen, 1 - level, well_above)
        is_behind = well_above(1 - unseen, 1 - level) or (trees_lead and self.rival - unseen > 0.05)
        if verdict == Verdict.GOOD_FIT and is_behind:  # two small differences can add up
            is_bias = level - train > train - unseen
            verdict = Verdict.HIGH_BIAS if is_bias else Verdict.HIGH_VARIANCE
        return str(verdict)
