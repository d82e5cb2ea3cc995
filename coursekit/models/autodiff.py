"""Automatic differentiation: arrays that remember how they were made."""

from collections.abc import Callable
from typing import Any

import numpy as np

from coursekit.models import activations, logistic
from coursekit.models import softmax as plain
from coursekit.models.types import Array

Route = tuple["Node", Callable[[Array], Array]]


class Node:
    """A box of the computation graph: a value, and a route back to each box that it came from.

    A route is a pair: that box, and a function that turns this box's slope into a slope there.
    """

    __array_ufunc__ = None  # so that NumPy leaves `array * node` to us

    def __init__(self, value: Any, *routes: Route) -> None:
        self.value, self.routes = np.asarray(value, dtype=float), routes
        self.depth: int = 1 + max((source.depth for source, _ in routes), default=0)

    def __repr__(self) -> str:
        return f"Node({self.value})"

    def __add__(self, other: Any) -> "Node":
        a, b = self, boxed(other)
        return Node(a.value + b.value, (a, lambda s: s), (b, lambda s: s))

    def __mul__(self, other: Any) -> "Node":
        a, b = self, boxed(other)
        return Node(a.value * b.value, (a, lambda s: s * b.value), (b, lambda s: s * a.value))

    def __matmul__(self, other: Any) -> "Node":
        a, b = self, boxed(other)
        A, B = a.value, b.value
        if A.ndim < 2 or B.ndim < 2:
            raise ValueError("@ needs two matrices. For a vector, use .reshape(-1, 1).")
        return Node(A @ B, (a, lambda s: s @ _flipped(B)), (b, lambda s: _flipped(A) @ s))

    def __pow__(self, n: float) -> "Node":
        return Node(self.value**n, (self, lambda s: s * n * self.value ** (n - 1)))

    def __neg__(self) -> "Node":
        return self * -1

    def __sub__(self, other: Any) -> "Node":
        return self + -boxed(other)

    def __rsub__(self, other: Any) -> "Node":
        return -self + other

    def __truediv__(self, other: Any) -> "Node":
        return self * boxed(other) ** -1

    def __rtruediv__(self, other: Any) -> "Node":
        return boxed(other) / self

    def __rmatmul__(self, other: Any) -> "Node":
        return boxed(other) @ self

    __radd__, __rmul__ = __add__, __mul__

    def __getitem__(self, index: Any) -> "Node":
        def back(s: Array) -> Array:
            slope = np.zeros(self.value.shape)  # what was left out has no effect
            np.add.at(slope, index, s)
            return slope

        return Node(self.value[index], (self, back))

    @property
    def T(self) -> "Node":
        return Node(self.value.T, (self, lambda s: s.T))

    @property
    def mT(self) -> "Node":
        """The transpose of each matrix in a stack, as in NumPy."""
        return Node(_flipped(self.value), (self, _flipped))

    def reshape(self, *shape: int) -> "Node":
        return Node(self.value.reshape(shape), (self, lambda s: s.reshape(self.value.shape)))

    def sum(self, axis: int | tuple[int, ...] | None = None) -> "Node":
        total = self.value.sum(axis, keepdims=True)
        return Node(
            total.squeeze(axis),
            (self, lambda s: np.broadcast_to(s.reshape(total.shape), self.value.shape)),
        )


def _flipped(stack: Array) -> Array:
    return stack.swapaxes(-1, -2)


def boxed(value: Any) -> Node:
    return value if isinstance(value, Node) else Node(value)


def exp(x: Any) -> Node:
    x = boxed(x)
    power = np.exp(x.value)
    return Node(power, (x, lambda s: s * power))


def log(x: Any) -> Node:
    x = boxed(x)
    return Node(np.log(x.value), (x, lambda s: s / x.value))


def sigmoid(z: Any) -> Node:
    z = boxed(z)
    a = logistic.sigmoid(z.value)
    return Node(a, (z, lambda s: s * a * (1 - a)))


def relu(z: Any) -> Node:
    z = boxed(z)
    return Node(activations.relu(z.value), (z, lambda s: s * (z.value > 0)))


def softmax(Z: Any) -> Node:
    """Softmax along the last axis. A logit of −∞ gets a probability of 0."""
    Z = boxed(Z)
    P = plain.softmax(Z.value.reshape(-1, Z.value.shape[-1])).reshape(Z.value.shape)
    return Node(P, (Z, lambda s: P * (s - np.sum(s * P, axis=-1, keepdims=True))))


def cross_entropy(Z: Any, Y: Array) -> Node:
    Z = boxed(Z)
    delta = plain.softmax(Z.value) - Y
    return Node(plain.cross_entropy(Z.value, Y), (Z, lambda s: s * delta / len(Y)))


def gradient(cost: Callable[..., Node], weights: list[Array], *data: Any) -> list[Array]:
    """The slope of the one number cost(weights, *data), for every weight."""
    starts = [Node(Theta) for Theta in weights]
    end = cost(starts, *data)
    if not isinstance(end, Node) or end.value.shape:
        raise ValueError("The cost must be a Node that holds one number, such as a .sum().")
    slopes, waiting = {end: np.ones(())}, [end]
    while waiting:
        node = max(waiting, key=lambda box: box.depth)
        waiting.remove(node)
        for source, back in node.routes:
            if source not in slopes:
                waiting.append(source)
            arriving = back(slopes[node])  # along a route, slopes multiply
            arriving = summed_to(source.value.shape, arriving)
            slopes[source] = slopes.get(source, 0) + arriving  # across routes, they add
    return [slopes.get(start, np.zeros(start.value.shape)) for start in starts]


def summed_to(shape: tuple[int, ...], slope: Array) -> Array:
    """A number that NumPy has repeated to fill a larger shape gets the slopes of all its copies."""
    padded = (1,) * (slope.ndim - len(shape)) + shape
    repeated = tuple(axis for axis, size in enumerate(padded) if size < slope.shape[axis])
    return slope.sum(repeated).reshape(shape) if repeated else slope
