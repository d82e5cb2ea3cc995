"""Trying a change to the course's model on held-out rows before recommending it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations

import numpy as np
import pandas as pd

from coursekit.diagnosis.judging.scoring import Metric, losses, luck, score
from coursekit.diagnosis.preparing.cautions import has_long_tail
from coursekit.diagnosis.splitting.plan import By
from coursekit.diagnosis.training.folds import Fold
from coursekit.diagnosis.training.study import Search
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


class Trials:
    """A change helps if it gains more than luck on the validation rows."""

    def __init__(self, folds: list[Fold], search: Search) -> None:
        self._folds, self._search, self._examples = folds, search, folds[0].examples
        self._columns = {column.name: column for column in self._examples.features}

    def logarithms(self, best: list[str]) -> Iterator[Trial]:
        examples, columns = self._examples, dict(self._columns)
        if names := [n for n in best if has_long_tail(columns[n], examples.split.train)]:
            for name in names:
                values = columns[name].values.clip(0)
                logs = np.log(values + (np.nanmin(values) == 0))
                columns[name] = replace(columns[name], values=logs)
            yield self._try(f"the logarithm of {listed(map(quoted, names))}", columns)
        if has_long_tail(examples.target, examples.split.train):
            change = f"predicting the logarithm of {quoted(examples.target.name)}"
            yield self._try(f"{change} as well" if names else change, columns, in_logs=True)

    def ratios(self, best: list[str]) -> Iterator[Trial]:
        numbers = {n: self._columns[n].values for n in best if self._columns[n].kind is Kind.NUMBER}
        if pairs := [(a, b) for a, b in permutations(numbers, 2) if np.nanmin(numbers[b]) > 0]:
            ratios = np.column_stack([numbers[a] / numbers[b] for a, b in pairs])
            yield self._adding(f"adding the ratios among {listed(map(quoted, numbers))}", ratios)

    def leaving_out(self, names: list[str]) -> Iterator[Trial]:
        if names:
            rest = {name: column for name, column in self._columns.items() if name not in names}
            yield self._try(f"leaving out {listed(map(quoted, names), 8)}", rest)

    def words(self, column: Column) -> Iterator[Trial]:
        from sklearn.feature_extraction.text import CountVectorizer

        texts = [column.spell(value)[:2000] for value in column.values]
        counter = CountVectorizer(binary=True, min_df=2, max_features=_MOST_WORDS, dtype=np.int8)
        try:
            counter.fit([texts[i] for i in self._examples.split.train[:5000]])
        except ValueError:  # no word comes up twice
            return
        change = f"a column for each common word of {quoted(column.name)}, as in week 7"
        yield self._adding(change, counter.transform(texts).toarray())

    def last_value(self) -> Iterator[Trial]:
        examples = self._examples
        if examples.plan.by is By.TIME:
            Y = one_hot(examples.y, examples.classes) if examples.classes else examples.y
            before = pd.DataFrame(Y).groupby(examples.plan.units).mean().shift()
            change = (
                f"a column with the previous value of {quoted(examples.target.name)}, if you will "
                "know that when you predict"
            )
            yield self._adding(change, before.bfill().loc[examples.plan.units].to_numpy())

    def _adding(self, said: str, extra: Array) -> Trial:
        added = [Column(f"{said} {j}", Kind.NUMBER, values) for j, values in enumerate(extra.T)]
        return self._try(said, self._columns | {column.name: column for column in added})

    @cached_property
    def _unchanged(self) -> Array:
        return self._predictions(self._columns, in_logs=False)

    def _try(self, said: str, columns: dict[str, Column], in_logs: bool = False) -> Trial:
        examples, found = self._examples, (self._unchanged, self._predictions(columns, in_logs))
        before, after = (score(examples, each, examples.y[examples.held]) for each in found)
        needed = max(_WORTHWHILE, 1.5 * luck(examples, examples.held, *found))
        return Trial(said, before, after, after - before > needed)

    def _predictions(self, columns: dict[str, Column], in_logs: bool) -> Array:
        examples, search = replace(self._examples, features=list(columns.values())), self._search
        shift = 1 - examples.y.min() if examples.y.min() <= 0 else 0
        by_fold = []
        for old in self._folds:
            fold = Fold(examples, old.seen[: search.rows * 4 // 3], old.held, like=old)
            terms, y = fold.terms(search.degree), np.log(fold.y + shift) if in_logs else fold.y
            models = fold.fit(terms.of(fold.X), y, sorted({0.3, 3, 30, 300, search.lam}))
            X_held = terms.of(fold.X_held)
            hs = np.array([model.predict(X_held) for model in models])
            by_fold.append(np.exp(np.minimum(hs, y.max() + 1)) - shift if in_logs else hs)
        y, metric = examples.y[examples.held], Metric.suited_to(examples)
        h = min(np.concatenate(by_fold, axis=1), key=lambda h: losses(examples.task, h, y).mean())
        return metric.decide(h, metric.threshold(h, y))
