"""The two kinds of model that can be taken away, as plain numbers. Each turns X into h."""

from dataclasses import dataclass

import numpy as np

from coursekit.diagnosis.encode import Terms
from coursekit.diagnosis.examples import Task
from coursekit.diagnosis.fitting import TO_H, Model
from coursekit.models.types import Array


@dataclass(frozen=True)
class Polynomial:
    task: Task
    terms: Terms
    degree: int
    theta: Array

    def predict(self, X: Array) -> Array:
        return Model(self.task, self.theta).predict(self.terms.of(X, self.degree))


@dataclass(frozen=True)
class Tree:
    """An entry for each node, parents first. A row goes left if its feature is at most `value`.

    A leaf has the feature −1, and adds its value to the output with this number.
    """

    output: int
    feature: Array
    value: Array
    left: Array
    right: Array

    def predict(self, X: Array) -> Array:
        nodes, rows = np.zeros(len(X), int), np.arange(len(X))
        while len(rows := rows[self.feature[nodes[rows]] >= 0]):
            at = nodes[rows]
            goes_left = X[rows, self.feature[at]] <= self.value[at]
            nodes[rows] = np.where(goes_left, self.left[at], self.right[at])
        return self.value[nodes]


@dataclass(frozen=True)
class Ensemble:
    task: Task
    bias: Array
    trees: list[Tree]

    def predict(self, X: Array) -> Array:
        Z = np.tile(self.bias, (len(X), 1))
        for tree in self.trees:
            Z[:, tree.output] += tree.predict(X)
        return TO_H[self.task](Z if self.task is Task.MULTICLASS else Z[:, 0])
