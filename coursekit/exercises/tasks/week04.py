"""Week 4 on your own: weights set by hand, for a network that knows two fields."""

from typing import Any

import numpy as np

from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import network
from coursekit.models.types import Array

LEAST_RIGHT = 0.99


def _places(count: int, seed: int) -> tuple[Array, Array, Array]:
    """Random places, and whether each is in the meadow and in the paddock."""
    places = np.random.default_rng(seed).uniform(0, 10, (count, 2))
    east, north = places.T
    return places, (east > 1) & (north > 1) & (east + north < 9), (east > 6) & (north > 6)


def load() -> tuple[Array, Array]:
    """Places on the farm, as east and north, and 1 for each where a sheep may be."""
    places, meadow, paddock = _places(1000, seed=0)
    return places, (meadow | paddock).astype(int)


def _assess(result: Any) -> str:
    weights = results.network(result, inputs=2, outputs=1)
    places, meadow, paddock = _places(5000, seed=1)
    allowed = meadow | paddock
    *_, h = activations = network.forward(weights, places)
    says_yes = h[:, 0] >= 0.5
    right = np.mean(says_yes == allowed)
    found = f"The collar is right in {right:.1%} of {len(places):,} places"
    if right >= LEAST_RIGHT:
        return f"{found}, with {len(network.unroll(weights)):,} weights."
    if len(weights) == 1:
        raise NotYet(f"{found}. With no hidden layer, its boundary is one straight line.")
    if 1 - right >= LEAST_RIGHT:
        raise NotYet("The outputs are reversed. They should be 1 where a sheep may be.")
    undecided = max(np.mean(abs(A - 0.5) < 0.4) for A in activations[1:-1])
    if undecided > 0.1:
        raise NotYet(
            f"{found}. In one hidden layer, {undecided:.0%} of the activations are between 0.1 and "
            "0.9. If those units feed a gate, it needs inputs near 0 or 1. Multiplying a unit's "
            "whole row by 10 keeps its boundary where it is, and makes it sharper."
        )
    raise NotYet(
        f"{found}. It predicts 1 in {says_yes[meadow].mean():.0%} of the meadow, "
        f"{says_yes[paddock].mean():.0%} of the paddock and {says_yes[~allowed].mean():.0%} of the "
        "rest. Send one place that it gets wrong through `network.forward`, and find the first "
        "unit whose activation is not what you intended."
    )


TASKS = (
    Task(
        "sheep_collar",
        "week04_neural_networks",
        _assess,
        hints=(
            "Say it in words first: a sheep may be here if it meets the meadow's three "
            "conditions, or the paddock's two. Each condition, AND and OR is one unit. How "
            "many layers is that?",
            "The condition x₁ + x₂ < 9 is the same as 9 − x₁ − x₂ > 0, so its row is (9, −1, −1), "
            "times 50 to make it sharp. An AND of three inputs must stay off when only two are 1, "
            "and a weight of 0 makes a unit ignore an input.",
            "The layers have 2, 5, 2 and 1 units, so the shapes are (5, 3), (2, 6) and (1, 3). If "
            "the meadow's conditions come first, its AND is (−50, 20, 20, 20, 0, 0).",
        ),
    ),
)
