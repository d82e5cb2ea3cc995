"""The course's model: a weighted sum of the features and their products."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from coursekit.diagnosis.training.fitting import Model
from coursekit.models.types import Array

FEATURES_BY_DEGREE = {2: 24, 3: 8, 4: 5}
"""How many of the most useful features each degree multiplies together: 490 terms in all."""


@dataclass(frozen=True)
class Terms:
    """The features and their products. Beyond `low` and `high` a product follows its tangent."""

    low: Array
    high: Array
    products: list[list[int]]

    @classmethod
    def among(cls, X_train: Array, ranked: list[int], degree: int) -> "Terms":
        """`ranked` lists the features that may be multiplied, most useful first."""
        # One mistyped value, raised to the fourth power, would outweigh every other row.
        low, high = np.quantile(X_train[:5000], [0.001, 0.999], axis=0, method="nearest")
        least, most = X_train.min(axis=0), X_train.max(axis=0)
        is_flag = np.all((X_train == least) | (X_train == most), axis=0)
        products = [
            list(factors)
            for size in range(2, degree + 1)
            for factors in combinations_with_replacement(ranked[: FEATURES_BY_DEGREE[size]], size)
            if not any(is_flag[j] and factors.count(j) > 1 for j in factors)  # its square is itself
        ]
        return cls(np.where(low == high, least, low), np.where(low == high, most, high), products)

    def __len__(self) -> int:
        return len(self.low) + len(self.products)

    def of(self, X: Array) -> Array:
        if not self.products:
            return X
        terms = np.empty((len(self), len(X)))
        terms[: X.shape[1]] = X.T
        inside = terms[: X.shape[1]].clip(self.low[:, None], self.high[:, None])
        outside = [np.flatnonzero(rows) for rows in inside != X.T]
        for row, factors in zip(terms[X.shape[1] :], self.products, strict=True):
            row[:] = inside[factors].prod(axis=0)
            for k, j in enumerate(factors):
                if len(rows := outside[j]):
                    slope = inside[:, rows][factors[:k] + factors[k + 1 :]].prod(axis=0)
                    row[rows] += slope * (X[rows, j] - inside[j, rows])
        return terms.T


@dataclass(frozen=True)
class Polynomial:
    terms: Terms
    model: Model

    def predict(self, X: Array) -> Array:
        return self.model.predict(self.terms.of(X))
