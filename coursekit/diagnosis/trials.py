"""Trying a change on held-out rows before recommending it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations

import numpy as np
import pandas as pd

from coursekit.diagnosis import fitting
from coursekit.diagnosis.cautions import has_long_tail
from coursekit.diagnosis.encode import Encoded, Terms
from coursekit.diagnosis.examples import Task
from coursekit.diagnosis.repeats import Figures, Repeats, Round
from coursekit.diagnosis.scoring import losses
from coursekit.diagnosis.splitting import By, Fold
from coursekit.models.features import scale_features
from coursekit.models.network import one_hot
from coursekit.models.types import Array
from coursekit.tables.columns import Column, Kind
from coursekit.tables.table import quoted
from coursekit.words import listed

_WORTHWHILE = 0.01
_MOST_WORDS = 300


@dataclass(frozen=True)
class Trial:
    change: str
    """What was done, as it would follow the word "Try"."""
    before: float
    after: float
    helps: bool


@dataclass(frozen=True)
class _Change:
    X: Array
    extra: Array | None = None
    in_logs: bool = False


class Trials:
    """A change helps if it gains more than luck on the splits, and loses nothing on validation."""

    def __init__(self, repeats: Repeats, figures: Figures, encoded: Encoded) -> None:
        self._repeats, self._figures, self._encoded = repeats, figures, encoded
        self._examples = repeats.examples
        self._by_name = {column.name: column for column in self._examples.features}

    def logarithms(self, best: list[str]) -> Iterator[Trial]:
        examples, X = self._examples, self._encoded.X.copy()
        if names := [n for n in best if has_long_tail(self._by_name[n], examples.train)]:
            for name in names:
                values = self._filled(name)
                j = self._encoded.encoder.features.index((name, "value"))
                X[:, j] = scale_features(np.log(values.clip(0) + (values.min() <= 0)))[0]
            yield self._try(f"the logarithm of {listed(map(quoted, names))}", _Change(X))
        if examples.task is Task.REGRESSION and has_long_tail(examples.target, examples.train):
            change = f"predicting the logarithm of {quoted(examples.target.name)}"
            yield self._try(change + " as well" * bool(names), _Change(X, in_logs=True))

    def ratios(self, best: list[str]) -> Iterator[Trial]:
        numbers = {n: self._filled(n) for n in best if self._by_name[n].kind is Kind.NUMBER}
        train = self._examples.train
        pairs = [(a, b) for a, b in permutations(numbers, 2) if numbers[b][train].min() > 0]
        if pairs:
            extra = np.column_stack(
                [numbers[a] / numbers[b].clip(numbers[b][train].min()) for a, b in pairs]
            )
            change = f"adding the ratios among {listed(map(quoted, numbers))}"
            yield self._try(change, _Change(self._encoded.X, extra))

    def leaving_out(self, names: list[str]) -> Iterator[Trial]:
        if names:
            X = self._encoded.X * ~np.isin(self._encoded.sources, names)
            yield self._try(f"leaving out {listed(map(quoted, names), 8)}", _Change(X))

    def words(self, column: Column) -> Iterator[Trial]:
        from sklearn.feature_extraction.text import CountVectorizer

        texts = [column.spell(value)[:2000] for value in column.values]
        counter = CountVectorizer(binary=True, min_df=2, max_features=_MOST_WORDS, dtype=np.int8)
        try:
            counter.fit([texts[i] for i in self._examples.train[:5000]])
        except ValueError:  # no word comes up twice
            return
        change = (
            f"a column for each common word of {quoted(column.name)}, as in week 7's spam filter"
        )
        yield self._try(change, _Change(self._encoded.X, counter.transform(texts).toarray()))

    def last_value(self) -> Iterator[Trial]:
        examples = self._examples
        if examples.plan.by is By.TIME:
            Y = one_hot(examples.y, examples.classes) if examples.classes else examples.y
            means = pd.DataFrame(Y).groupby(examples.plan.units).mean()
            before = means.shift().fillna(means.iloc[0]).loc[examples.plan.units].to_numpy()
            change = (
                f"a column with the previous value of {quoted(examples.target.name)}, if you will "
                "know that when you predict"
            )
            yield self._try(change, _Change(self._encoded.X, before))

    def _filled(self, name: str) -> Array:
        return np.nan_to_num(self._by_name[name].values, nan=self._encoded.encoder.medians[name])

    @cached_property
    def _unchanged(self) -> list[Round]:
        return self._scored(_Change(self._encoded.X))

    def _try(self, said: str, change: _Change) -> Trial:
        before, after = self._unchanged, self._scored(change)
        needed = max(_WORTHWHILE, self._repeats.luck(after[:1], before[:1]))
        helps = (
            after[0].unseen - before[0].unseen > needed and after[-1].unseen >= before[-1].unseen
        )
        return Trial(said, before[0].unseen, after[0].unseen, helps)

    def _scored(self, change: _Change) -> list[Round]:
        """On the first round of splits, and last on the validation rows."""
        repeats, found = self._repeats, []
        rounds = [repeats.rounds[0]]
        for folds in rounds + [[repeats.given]] * (rounds[0][0] is not repeats.given):
            by_lambda = list(zip(*(self._predictions(change, fold) for fold in folds), strict=True))
            y = np.concatenate([repeats.y[held] for _, held in folds])
            costs = [losses(self._examples.task, np.concatenate(hs), y).mean() for hs in by_lambda]
            found.append(repeats.scored(folds, list(by_lambda[np.argmin(costs)])))
        return found

    def _predictions(self, change: _Change, fold: Fold) -> list[Array]:
        examples, degree = self._examples, self._figures.degree
        seen, held = fold[0][: self._repeats.study.search.rows * 4 // 3], fold[1]
        bounds = Terms.among(change.X[seen], np.arange(0))
        terms = Terms(bounds.low, bounds.high, self._repeats.terms(fold, degree).products)
        X, X_held = (terms.of(change.X[rows], degree) for rows in (seen, held))
        if change.extra is not None:
            X, X_held = np.hstack([X, change.extra[seen]]), np.hstack([X_held, change.extra[held]])
        y = examples.y[seen]
        shift = 1 - y.min() if y.min() <= 0 else 0
        learned = np.log(y + shift) if change.in_logs else y
        lambdas = sorted({0.3, 3, 30, 300, self._figures.lam})
        models = fitting.fit(examples.task, X, learned, lambdas, examples.classes)
        hs = [model.predict(X_held) for model in models]
        if change.in_logs:
            return [np.exp(np.minimum(h, learned.max() + 1)) - shift for h in hs]
        return hs
