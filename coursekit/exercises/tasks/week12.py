"""Week 12 on your own: probabilities for a diamond's cut, which depends on ratios of columns."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import metrics
from coursekit.models.types import Array

CUTS = ("Fair", "Good", "Very Good", "Premium", "Ideal")
GOAL = 0.72
_KNOWN, _NEW = 6000, 2000


@cache
def _stones() -> tuple[pd.DataFrame, Array]:
    # `depth` is left out. It is the ratio that matters most, and the model has to find it.
    measures = ["carat", "price", "table", "x", "y", "z"]
    # A size of 0 is a missing measurement, and twins would let a new stone be looked up.
    usable = datasets.load("diamonds").query("x > 0 and y > 0 and z > 0").drop_duplicates(measures)
    chosen = usable.sample(_KNOWN + _NEW, random_state=0, ignore_index=True)
    return chosen[measures], chosen["cut"].map(CUTS.index).to_numpy(int)


def load() -> tuple[pd.DataFrame, Array, pd.DataFrame]:
    """The graded stones, their cuts as places in `CUTS`, and the stones to be graded."""
    stones, cut = _stones()
    return stones[:_KNOWN].copy(), cut[:_KNOWN].copy(), stones[_KNOWN:].reset_index(drop=True)


def _read_chances(result: Any) -> Array:
    wanted = f"a row for each of the {_NEW:,} new stones, with a probability for each of the 5 cuts"
    P = results.array(result, wanted)
    if P.shape != (_NEW, len(CUTS)):
        decided = " One cut for each stone does not say how sure you are." if P.size == _NEW else ""
        raise NotYet(f"Hand in {wanted}. Yours has the shape {P.shape}.{decided}")
    if P.min() < 0 or P.max() > 1:
        raise NotYet(
            f"Your numbers run from {P.min():.3g} to {P.max():.3g}, so they are not probabilities. "
            "If they are logits, pass them through softmax."
        )
    if not np.allclose(totals := P.sum(axis=1), 1, atol=0.03):  # leaves room for rounding
        raise NotYet(
            f"Your rows add up to between {totals.min():.3g} and {totals.max():.3g}. A stone has "
            "exactly one cut, so each row must add up to 1: use softmax, along the rows."
        )
    return P / totals[:, None]


def _likely_cause(P: Array, cut: Array, loss: float, guessing: float) -> str:
    right, sure = metrics.accuracy(P.argmax(axis=1), cut), P.max(axis=1).mean()
    if right > 0.65 and sure < right - 0.2:
        return (
            "Your most probable cut is often right, but its probability is too low. Was softmax "
            "applied twice?"
        )
    if right > 0.6 and sure > right + 0.05:
        return (
            "Your probabilities are too sure. If the cause is overfitting, stop earlier or use a "
            "smaller model, and watch the cross-entropy on stones that you hold out."
        )
    if loss > 0.97 * guessing:
        return (
            "So the measurements are not helping yet. Scale the columns, with the same means and "
            "spreads for both tables. Keep the rows and the cuts in order, and try a smaller α."
        )
    if loss > 1:
        return (
            "That is about what straight boundaries reach. A good stone is neither too deep nor "
            "too shallow. A network can learn that with ReLU layers and scaled columns."
        )
    return (
        "The cut depends on small differences between x, y and z, which hidden layers can learn. "
        "With a network, try two ReLU layers, Adam, and more epochs or another α."
    )


def _assess(result: Any) -> str:
    P, (known, cut) = _read_chances(result), np.split(_stones()[1], [_KNOWN])
    given = P[np.arange(_NEW), cut]
    if ruled_out := np.count_nonzero(given == 0):
        raise NotYet(
            f"The true cut has a probability of exactly 0 in {ruled_out:,} of your rows, so the "
            "cross-entropy is infinite. Hand in softmax's own output, without rounding it or "
            "picking a winner. If you did, the logits are huge: are both tables scaled alike?"
        )
    loss = -np.log(given).mean()
    guessing = -np.log(np.bincount(known)[cut] / _KNOWN).mean()
    found = (
        f"The cross-entropy is {loss:.3f}. Knowing only how common each cut is would give "
        f"{guessing:.3f}."
    )
    if loss >= GOAL:
        raise NotYet(f"{found} {_likely_cause(P, cut, loss, guessing)} The goal is {GOAL}.")
    return (
        f"{found} On average you give your most probable cut {P.max(axis=1).mean():.0%}, and "
        f"it is the right one for {metrics.accuracy(P.argmax(axis=1), cut):.0%} of the stones."
    )


TASKS = (
    Task(
        "diamond_cut",
        "week12_modern_networks",
        _assess,
        hints=(
            "`.to_numpy()` makes a table into a matrix. Hold out 1,000 of the graded stones for "
            "validation. Scale the rest with week 2's `features.scale_features`, and use its μ "
            "and σ on the held-out and the new stones too.",
            "The network has 6 inputs and 5 outputs, and two hidden layers of 32 are enough. "
            "Train it as in section 7, with Adam at an α near 0.01, for about 50 epochs.",
            "`network.forward_pass(weights, X, RELU)[-1]` gives the logits. Your `cross_entropy` "
            "on the validation stones chooses the best epoch, and your `stable_softmax` turns the "
            "new stones' logits into probabilities.",
        ),
    ),
)
