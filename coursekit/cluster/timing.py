"""Racing a cluster against this one process, over the same generated rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from time import perf_counter

import numpy as np
from distributed import Client

from coursekit.cluster.partitions import Partitions
from coursekit.errors import CourseError
from coursekit.models import network
from coursekit.models.features import add_ones
from coursekit.models.large_scale import Examples, map_gradient, reduce_gradient
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array

_AT_ONCE = 128  # rows whose activations fit in a core's own cache, and so need not queue for memory


@dataclass(frozen=True)
class Timing:
    """Median seconds for one gradient, and the largest difference between the two gradients."""

    rows: int
    alone: float
    shared: float
    gap: float

    @property
    def speedup(self) -> float:
        """Above 1 where the cluster wins."""
        return self.alone / self.shared


def generated_examples(rows: int, features: int, seed: int) -> Examples:
    """Random features, with labels drawn from a logistic model of them."""
    rng = np.random.default_rng(seed)
    X = add_ones(rng.uniform(-1, 1, (rows, features)))
    return X, (rng.random(rows) < sigmoid(X @ np.linspace(-1, 1, features + 1))).astype(float)


def map_network_gradient(weights: list[Array], X: Array, y: Array) -> tuple[Array, int]:
    """`map_gradient` for a network with one output. The sum comes unrolled."""
    total = np.zeros(sum(Theta.size for Theta in weights))
    for start in range(0, len(y), _AT_ONCE):
        inputs, Y = X[start : start + _AT_ONCE, 1:], y[start : start + _AT_ONCE, None]
        total += len(Y) * network.unroll(network.gradient(weights, inputs, Y))
    return total, len(y)


def time_one_step(
    client: Client, rows: int, features: int = 5, repeats: int = 5, hidden: int = 0
) -> Timing:
    """Time the gradient here and on the cluster, with the rows already in place on both sides.

    The model is logistic regression or, given a number of `hidden` units, a network.
    """
    if hidden < 0:
        raise CourseError(f"hidden is a number of units, so it cannot be {hidden}.")
    threads = sum(client.nthreads().values())
    if rows < threads or features < 1 or repeats < 1:
        raise CourseError(f"Timing needs at least {threads} rows, one feature and one repeat.")
    recipes = [
        partial(generated_examples, (rows + k) // threads, features, seed=k) for k in range(threads)
    ]
    there, here = Partitions(client, recipes), [recipe() for recipe in recipes]
    alone, shared, gap, rng = [], [], 0.0, np.random.default_rng(0)
    for _ in range(repeats + 1):
        job = (
            partial(map_network_gradient, network.initialize([features, hidden, 1], 0.1, rng))
            if hidden
            else partial(map_gradient, rng.normal(size=features + 1))
        )
        start = perf_counter()
        own = reduce_gradient([job(X, y) for X, y in here])
        middle = perf_counter()
        theirs = reduce_gradient(there.run(job))
        shared.append(perf_counter() - middle)
        alone.append(middle - start)
        gap = max(gap, np.abs(own - theirs).max())
    return Timing(sum(there.sizes), median(alone[1:]), median(shared[1:]), gap)  # [0] warms up


def verdict(timings: Sequence[Timing]) -> str:
    """The size below which distributing loses, as far as these timings show it."""
    sizes = sorted(timing.rows for timing in timings)
    lost = [timing.rows for timing in timings if timing.speedup <= 1]
    if not lost:
        return f"Distributing won at every size tried, down to {sizes[0]:,} rows."
    if len(lost) == len(sizes):
        return f"Distributing lost at every size tried, up to {sizes[-1]:,} rows."
    first_win = min(rows for rows in sizes if rows not in lost)
    if max(lost) > first_win:
        return (
            f"Distributing first won at {first_win:,} rows but lost again at {max(lost):,}, "
            "so these timings show no clear break-even."
        )
    return f"Distributing lost up to {max(lost):,} rows, and won from {first_win:,} rows on."
