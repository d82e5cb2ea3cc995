"""The same experiments on many splits of the training and validation rows.

One small validation set is too lucky to judge by. Nothing here is ever shown a test row.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from coursekit.diagnosis import fitting, trees
from coursekit.diagnosis.encode import FEATURES_BY_DEGREE, Terms
from coursekit.diagnosis.examples import Examples, Task
from coursekit.diagnosis.scoring import Metric, losses, luck, signal_strength
from coursekit.diagnosis.splitting import Fold
from coursekit.diagnosis.study import LAMBDAS, Contest, LearningCurve, Study
from coursekit.models.types import Array

_ENOUGH_VALIDATION_FAMILIES = 700
_QUICK_TO_RETRAIN = 500_000  # entries of X
_HELD_OUT = 1500  # rounds are added, up to three, until they hold out about this many rows
_LADDER = LAMBDAS[1:]
_SLACK = 0.01  # a gap that a larger λ closes at no real cost is no fault of the method


@dataclass(frozen=True)
class Round:
    """One method's h for the rows that a round held out, and the predictions made from it."""

    rows: Array
    h: Array
    predictions: Array
    train: float
    unseen: float
    signal: float


@dataclass(frozen=True)
class Figures:
    """Averages over the splits. `degree` and `lam` are the ones that those splits favor."""

    splits: int
    degree: int
    lam: float
    train: float
    unseen: float
    luck: float
    without_extremes: float
    """`unseen` without the worst hundredth of the rows, where the target is an amount."""
    with_half: float
    """`unseen` after training on half as many rows."""
    counted: int
    guess: float
    rival: float
    lead_luck: float
    signal: float
    missed: list[int]
    """The classes of which the model finds no row."""

    @property
    def rival_is_better(self) -> bool:
        return self.rival - self.unseen > max(1.5 * self.lead_luck, 1e-9)


class Repeats:
    def __init__(self, examples: Examples, X: Array, study: Study) -> None:
        self.examples, self.X, self.study = examples, X, study
        self.metric, self.y = Metric.suited_to(examples), examples.y
        self.given: Fold = examples.train, examples.val
        self._families = examples.plan.families
        self.rounds = self._more_splits() or [[self.given]]
        self._folds = [fold for folds in self.rounds for fold in folds]
        self._own_terms = cache(self._terms_of_fold)

    def _more_splits(self) -> list[list[Fold]]:
        examples = self.examples
        is_few = len(np.unique(self._families[examples.val])) < _ENOUGH_VALIDATION_FAMILIES
        if not is_few or len(examples.train) * self.X.shape[1] > _QUICK_TO_RETRAIN:
            return []
        pool = np.random.default_rng(0).permutation(np.concatenate(self.given))
        strata = self.y * (examples.task is not Task.REGRESSION)
        rounds = examples.plan.rounds(pool, strata, int(np.clip(_HELD_OUT // len(pool), 1, 3)))
        usable = (
            [(a, b) for a, b in folds if len(a) >= 10 and len(b) and np.ptp(self.y[a])]
            for folds in rounds
        )
        return [folds for folds in usable if folds and np.ptp(self.y[held_out(folds)])]

    def figures(self, rival: trees.Boosted, curve: LearningCurve) -> Figures:
        study, X, y, task = self.study, self.X, self.y, self.examples.task
        degree, lam = study.search.degree, study.search.lam
        if self._folds[0] is self.given:
            ours = [self.scored([self.given], [study.predict(X[self.given[1]])], [study.train])]
            theirs = [self.scored([self.given], [rival.predict(X[self.given[1]])])]
            with_half = float(np.interp(curve.sizes[-1] / 2, curve.sizes, curve.val))
        else:
            degree, lam = self._choose()
            ours = [self._retrained(folds, degree, lam) for folds in self.rounds]
            halved = (self._retrained(folds, degree, lam, halve=True) for folds in self.rounds)
            with_half = _mean(each.unseen for each in halved)
            theirs = [
                self.scored(
                    folds,
                    [trees.boost(task, X[a], y[a], rival.classes).predict(X[b]) for a, b in folds],
                )
                for folds in self.rounds
            ]
        rows = np.concatenate([each.rows for each in ours])
        found = y[rows][np.concatenate([each.predictions for each in ours]) == y[rows]]
        rows = np.unique(rows)
        guesses = (
            self.metric.score(
                np.concatenate([np.full(len(b), self.metric.guess(y[a])) for a, b in folds]),
                y[held_out(folds)],
            )
            for folds in self.rounds
        )
        return Figures(
            len(self._folds),
            degree,
            lam,
            train=_mean(each.train for each in ours),
            unseen=_mean(each.unseen for each in ours),
            luck=self.luck(ours),
            without_extremes=_mean(map(self._without_extremes, ours)),
            with_half=with_half,
            counted=int(2 * y[rows].sum()) if self.metric is Metric.F1 else len(rows),
            guess=_mean(guesses),
            rival=_mean(each.unseen for each in theirs),
            lead_luck=self.luck(theirs, ours),
            signal=max(_mean(each.signal for each in method) for method in (ours, theirs)),
            missed=[] if task is Task.REGRESSION else np.setdiff1d(y[rows], found).tolist(),
        )

    def scored(self, folds: list[Fold], hs: list[Array], train: Sequence[float] = (0,)) -> Round:
        rows, h, y = held_out(folds), np.concatenate(hs), self.y
        predictions = self.metric.decide(h, self.metric.threshold(h, y[rows]))
        sets = [(each, y[b], self._families[b]) for each, (_, b) in zip(hs, folds, strict=True)]
        signal = signal_strength(self.examples.task, sets)
        return Round(
            rows, h, predictions, _mean(train), self.metric.score(predictions, y[rows]), signal
        )

    def luck(self, method: list[Round], other: Sequence[Round] = ()) -> float:
        """The standard deviation of a method's score, or of its lead over another."""
        rows = np.unique(np.concatenate([each.rows for each in method]))

        def score(rounds: Sequence[Round], times: Array) -> float:
            drawn = (
                (each, np.repeat(np.arange(len(each.rows)), times[each.rows])) for each in rounds
            )
            return _mean(
                self.metric.score(each.predictions[i], self.y[each.rows[i]])
                for each, i in drawn
                if len(i)
            )

        def lead(drawn: Array) -> float:
            times = np.bincount(rows[drawn], minlength=len(self.y))
            return score(method, times) - score(other, times)

        return luck(lead, self._families[rows], draws=100)

    def _terms_of_fold(self, number: int) -> Terms:
        seen = self._folds[number][0]
        ranked = trees.ranked_features(self.examples.task, self.X[seen], self.y[seen])
        return Terms.among(self.X[seen], ranked)

    def terms(self, fold: Fold, degree: int) -> Terms:
        """Where only some features are multiplied, held-out rows must have no say in which."""
        if fold is self.given or self.X.shape[1] <= FEATURES_BY_DEGREE.get(degree, np.inf):
            return self.study.terms
        return self._own_terms(next(k for k, other in enumerate(self._folds) if other is fold))

    def _fit(
        self, fold: Fold, seen: Array, degree: int, lambdas: Sequence[float]
    ) -> list[Callable[[Array], Array]]:
        terms, examples = self.terms(fold, degree), self.examples
        X = terms.of(self.X[seen], degree)
        models = fitting.fit(examples.task, X, self.y[seen], lambdas, examples.classes)
        return [model.predict for model in models]

    def _choose(self) -> tuple[int, float]:
        is_quick = self.examples.task is Task.REGRESSION or len(self.rounds[0]) == 1
        folds = self._folds if is_quick else self.rounds[0]
        contest = Contest(self.examples.task, _LADDER, _SLACK)
        for degree in self.study.terms.degrees:
            if degree > max(contest.degree + 1, self.study.search.degree):
                break
            found = []
            for fold in folds:
                seen, held = fold
                X = self.terms(fold, degree).of(self.X[held], degree)
                hs = (predict(X) for predict in self._fit(fold, seen, degree, _LADDER))
                found.append([losses(self.examples.task, h, self.y[held]) for h in hs])
            # A row that is held out in several rounds is still only one piece of evidence.
            by_row = pd.DataFrame(np.hstack(found).T).groupby(held_out(folds)).mean()
            contest.enter(degree, by_row.to_numpy().T)
        return contest.degree, contest.lam

    def _retrained(self, folds: list[Fold], degree: int, lam: float, halve: bool = False) -> Round:
        on_seen: list[Array] = []
        on_held: list[Array] = []
        for fold in folds:
            seen = self.examples.plan.half_of(fold[0]) if halve else fold[0]
            (predict,) = self._fit(fold, seen, degree, [lam])
            for hs, rows in zip((on_seen, on_held), fold, strict=True):
                hs.append(predict(self.terms(fold, degree).of(self.X[rows], degree)))
        threshold = self.metric.threshold(np.concatenate(on_held), self.y[held_out(folds)])
        train = [
            self.metric.score(self.metric.decide(h, threshold), self.y[seen])
            for h, (seen, _) in zip(on_seen, folds, strict=True)
        ]
        return self.scored(folds, on_held, train)

    def _without_extremes(self, found: Round) -> float:
        y = self.y[found.rows]
        kept = np.argsort(np.abs(found.predictions - y))
        if self.examples.task is Task.REGRESSION:
            kept = kept[: len(kept) * 99 // 100]
        return self.metric.score(found.predictions[kept], y[kept])


def held_out(folds: list[Fold]) -> Array:
    return np.concatenate([held for _, held in folds])


def _mean(values: Iterable[float]) -> float:
    return float(np.mean(list(values) or 0))
