"""Automatic differentiation on single numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from coursekit.models.types import Array


@dataclass(frozen=True, eq=False)
class Value:
    """A number, and a pair (input, local derivative) for each Value that it was computed from."""

    number: float
    inputs: Sequence[tuple["Value", float]] = ()

    def __float__(self) -> float:
        return float(self.number)

    def __deepcopy__(self, _: object) -> Self:
        """A copy would be another node, and no longer part of the graph."""
        return self

    def __repr__(self) -> str:
        return f"Value({self.number})"


def add(a: Value, b: Value) -> Value:
    return Value(a.number + b.number, [(a, 1), (b, 1)])


def multiply(a: Value, b: Value) -> Value:
    return Value(a.number * b.number, [(a, b.number), (b, a.number)])


def topological_order(loss: Value) -> list[Value]:
    """Every Value of the graph once, each after its inputs."""
    order: list[Value] = []

    def visit(value: Value) -> None:
        if value not in order:
            for source, _ in value.inputs:
                visit(source)
            order.append(value)

    visit(loss)
    return order


def backward(loss: Value, weights: Sequence[Value]) -> Array:
    """The slope of the loss for each of the weights."""
    order = topological_order(loss)
    slopes = dict.fromkeys(order, 0.0)
    slopes[loss] = 1.0
    for value in reversed(order):
        for source, local_derivative in value.inputs:
            slopes[source] += slopes[value] * local_derivative
    return np.array([slopes[weight] for weight in weights])
