"""Week 12's training loop. Any shuffle is right, so each epoch is matched by trying them all."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from coursekit.exercises.answers import WrongForm, conform
from coursekit.exercises.exercise import Case, Exercise
from coursekit.exercises.weeks.common import random_network
from coursekit.inspection import Function
from coursekit.models import network
from coursekit.models.adam import Adam, Optimizer, train_in_batches
from coursekit.models.types import Array

Batches = tuple[tuple[int, ...], ...]


@dataclass
class PlainDescent:
    alpha: float

    def step(self, weights: list[Array], slopes: list[Array]) -> list[Array]:
        return [Theta - self.alpha * D for Theta, D in zip(weights, slopes, strict=True)]


def _runs(rng: np.random.Generator) -> Iterator[Case]:
    for sizes, m, epochs, batch_size in (
        ([1, 2], 2, 1, 2),
        ([2, 3], 4, 2, 2),
        ([2, 2, 3], 3, 16, 2),
        ([2, 3], 2, 2, 5),
    ):
        weights, X = random_network(rng, sizes, m)
        if epochs == 1:  # whole numbers, so that this case is tried with integers too
            weights, X = [Theta.round() for Theta in weights], np.array([[1.0], [-2.0]])
        Y = network.one_hot(np.arange(m) % sizes[-1], sizes[-1])
        optimizer = Adam(weights, 0.05) if batch_size > m else PlainDescent(0.2)
        shuffler = np.random.default_rng(rng.integers(1000))
        yield network.gradient, optimizer, weights, X, Y, epochs, batch_size, shuffler


def _cut(order: Sequence[int], size: int) -> Batches:
    return tuple(tuple(sorted(order[k : k + size])) for k in range(0, len(order), size))


def _same(a: list[Array], b: list[Array]) -> bool:
    return np.allclose(network.unroll(a), network.unroll(b), rtol=0, atol=1e-9)


def _objection(
    answer: Any,
    gradient: Function,
    optimizer: Optimizer,
    weights: list[Array],
    X: Array,
    Y: Array,
    epochs: int,
    batch_size: int,
    _: Any,
) -> str | None:
    try:
        history = conform(answer, [[Theta.astype(float) for Theta in weights]] * (epochs + 1))
    except WrongForm:
        return "Return a list that holds the starting weights, and then those after each epoch."

    def replay(batches: Batches, epoch: int) -> Optimizer | None:
        """The optimizer after these batches, if they give this epoch's weights."""
        latest, copy = history[epoch], deepcopy(optimizer)
        for rows in map(list, batches):
            latest = copy.step(latest, gradient(latest, X[rows], Y[rows]))
        return copy if _same(latest, history[epoch + 1]) else None

    if not _same(history[0], weights):
        return "The first item of your list must be the starting weights."
    choices = {_cut(order, batch_size) for order in permutations(range(len(X)))}
    used: set[Batches] = set()
    for epoch in range(epochs):
        matches = {b: after for b in choices if (after := replay(b, epoch))}
        if not matches:
            if _same(history[epoch], history[epoch + 1]):
                return "An epoch left the weights unchanged. Keep what `optimizer.step` returns."
            if any(replay(batches[:-1], epoch) for batches in choices):
                return "An epoch's last batch is missing. It gets a step even if it is short."
            return (
                f"No shuffle gives your weights after epoch {epoch + 1}. Use every example once, "
                "take the same rows of X and Y, and call `optimizer.step` after each batch."
            )
        used |= matches.keys()
        optimizer = next(iter(matches.values()))
    if epochs > 10 and len(used) == 1:
        return "Every epoch has the same batches. Shuffle again at the start of each epoch."
    return None


TRAIN_IN_BATCHES = Exercise(
    "train_in_batches",
    train_in_batches,
    _runs,
    hints=(
        "Start with `history = [weights]`. Each epoch begins with `order = "
        "rng.permutation(len(X))`, and ends with `history.append(weights)`.",
        "Inside an epoch, loop `for first in range(0, len(X), batch_size)`. The batch's row "
        "numbers are `order[first:first + batch_size]`.",
        "For each batch, `slopes = gradient(weights, X[rows], Y[rows])`, and then "
        "`weights = optimizer.step(weights, slopes)`.",
    ),
    objection=_objection,
    any_form=True,
)
