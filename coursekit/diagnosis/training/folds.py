"""Learning from some rows to predict others. The held-out rows have no say in anything."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from coursekit.diagnosis.preparing.examples import Examples
from coursekit.diagnosis.training import fitting, trees
from coursekit.diagnosis.training.encode import Feature, learn_encoder
from coursekit.diagnosis.training.polynomial import FEATURES_BY_DEGREE, Polynomial, Terms
from coursekit.models.types import Array


class Fold:
    def __init__(
        self, examples: Examples, seen: Array, held: Array, like: "Fold | None" = None
    ) -> None:
        """`like` is a fold whose ranking of the features will do, to save making one."""
        self.examples, self.seen, self.held = examples, seen, held
        columns = [column.take(seen) for column in examples.features]
        self.encoder = learn_encoder(columns, examples.unused)
        self.features = self.encoder.features
        self.X, self.y = self.encoder(columns), examples.y[seen]
        self.X_held = self.encoder(column.take(held) for column in examples.features)
        self._trends = [(name, "value") for name in examples.clocks]
        if like:
            self.ranked = like.ranked

    @cached_property
    def ranked(self) -> list[Feature]:
        """The features, most useful first."""
        order = trees.ranked_features(self.examples.task, self.X, self.y)
        return [self.features[j] for j in order]

    @property
    def multiplied(self) -> list[Feature]:
        """A trend stays a straight line, since every next row lies beyond it."""
        return [f for f in self.ranked if f not in self._trends and f in self.features]

    def terms(self, degree: int) -> Terms:
        best = self.multiplied[: FEATURES_BY_DEGREE[2]] if degree > 1 else []
        return Terms.among(self.X, list(map(self.features.index, best)), degree)

    def fit(self, X: Array, y: Array, lambdas: Sequence[float]) -> list[fitting.Model]:
        return fitting.fit(self.examples.task, X, y, lambdas, self.examples.classes)

    def polynomial(self, degree: int, lam: float) -> Polynomial:
        terms = self.terms(degree)
        return Polynomial(terms, *self.fit(terms.of(self.X), self.y, [lam]))

    def boosted(self) -> trees.Boosted:
        is_trend = np.array([feature in self._trends for feature in self.features])
        return trees.boost(self.examples.task, self.X, self.y, self.examples.classes, is_trend)
