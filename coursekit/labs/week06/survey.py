"""The typical errors of polynomial regression at every degree, λ and training set size."""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.labs.notches import ones_and_threes
from coursekit.models import ridge_paths, selection
from coursekit.models.features import polynomial_terms, scale_features
from coursekit.models.selection import Verdict
from coursekit.models.types import Array

LAMBDAS = ones_and_threes(-6, 3)
_SIZES = (7, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)
_MOST_TERMS, _HIGHEST_DEGREE = 40, 12


class Setting(NamedTuple):
    degree: int
    m: int
    lam: float


class Survey:
    """Each error is the median over many shuffles of the training set, of which the first m rows
    are used. The first shuffle leaves the rows as they were given."""

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike,
        y_val: ArrayLike,
        baseline: float,
        shuffles: int,
        only_size: int | None = None,
    ) -> None:
        self.X = inputs.varying("X", _columns("X", X))
        self.y = inputs.targets("y", y, self.X)
        self.X_val = _columns("X_val", X_val, self.X.shape[1])
        self.y_val = inputs.targets("y_val", y_val, self.X_val)
        level = inputs.numbers("baseline", baseline)
        if level.ndim or level <= 0:
            raise CourseError("baseline must be one number above zero: an error within reach.")
        if not isinstance(shuffles, int) or shuffles < 1:
            raise CourseError("shuffles must be a whole number, 1 or more.")
        self.baseline = float(level)
        self.sizes = _sizes(len(self.y), only_size)
        n = self.X.shape[1]
        self.degrees = [
            d for d in range(1, _HIGHEST_DEGREE + 1) if d <= 2 or comb(n + d, d) <= _MOST_TERMS
        ]
        _, self._mu, self._sigma = scale_features(self.X)

        rng, rows, most = np.random.default_rng(0), len(self.y), self.sizes[-1]
        others = (rng.permutation(rows)[:most] for _ in range(shuffles - 1))
        self.orders = np.array([np.arange(most), *others])
        self._terms, self._val_terms = self.terms(self.X), self.terms(self.X_val)
        self.medians = cache(self._medians)

    def _medians(self, degree: int) -> Array:
        """The training errors and the validation errors, each of shape (sizes, λs)."""
        errors = ridge_paths.learning_curves(*self.data(degree), self.sizes, LAMBDAS, self.orders)
        return np.median(errors, axis=1)

    def terms(self, X: Array) -> Array:
        """The terms of the highest degree; a lower degree's are the first `width` of them."""
        return polynomial_terms((X - self._mu) / self._sigma, self.degrees[-1])

    def width(self, degree: int) -> int:
        return comb(self.X.shape[1] + degree, degree) - 1

    def data(self, degree: int) -> tuple[Array, Array, Array, Array]:
        """X, y, X_val and y_val for a polynomial of this degree."""
        width = self.width(degree)
        return self._terms[:, :width], self.y, self._val_terms[:, :width], self.y_val

    def errors(self, at: Setting) -> tuple[float, float]:
        train, val = self.medians(at.degree)[:, self.sizes.index(at.m), LAMBDAS.index(at.lam)]
        return train, val

    def verdict(self, at: Setting) -> Verdict:
        return selection.verdict(*self.errors(at), self.baseline)


def _columns(name: str, values: ArrayLike, columns: int | None = None) -> Array:
    array = inputs.numbers(name, values)
    X = inputs.matrix(name, array[:, None] if array.ndim == 1 else array, columns)
    if X.shape[1] > 20:
        raise CourseError(f"This lab takes up to 20 features, but {name} has {X.shape[1]}.")
    return X


def _sizes(rows: int, only: int | None) -> Sequence[int]:
    if rows < 10:
        raise CourseError(f"This lab needs at least 10 training examples, but y has {rows}.")
    if only is None:
        return sorted({min(size, rows) for size in _SIZES})
    if only not in range(3, rows + 1):
        raise CourseError(f"m must be a whole number from 3 to {rows}, the number of examples.")
    return [int(only)]
