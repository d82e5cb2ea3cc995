"""Week 4 on your own: a network wired by hand to know two fields, on a made-up farm."""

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
        return (
            f"{found}, with {len(network.unroll(weights))} weights, and you can say what each one "
            "is for. Next week the network has to find them itself."
        )
    if len(weights) == 1:
        raise NotYet(f"{found}. With no hidden layer, it can draw only one straight fence.")
    if 1 - right >= LEAST_RIGHT:
        raise NotYet("The collar has it exactly backward. It should say 1 where a sheep may be.")
    undecided = max(np.mean(abs(A - 0.5) < 0.4) for A in activations[1:-1])
    if undecided > 0.1:
        raise NotYet(
            f"{found}. In one hidden layer, {undecided:.0%} of the activations are between 0.1 and "
            "0.9, and a gate needs a clear yes or no. Multiplying a unit's whole row by 10 keeps "
            "its line where it is, and makes it sharper."
        )
    raise NotYet(
        f"{found}. It says yes in {says_yes[meadow].mean():.0%} of the meadow, "
        f"{says_yes[paddock].mean():.0%} of the paddock and {says_yes[~allowed].mean():.0%} of the "
        "rest. Send one place that it gets wrong through `network.forward`, and find the first "
        "unit that says something you did not intend."
    )


TASKS = (
    Task(
        "sheep_collar",
        "week04_neural_networks",
        _assess,
        hints=(
            "Say it in words first: a sheep may be here if it is on the right side of these three "
            "fences, or of those two. Each fence is a unit, and so is each AND and the OR. How "
            "many layers is that?",
            "The fence x₁ + x₂ < 9 is the same as 9 − x₁ − x₂ > 0, so its row is (9, −1, −1), "
            "times 50 to make it sharp. An AND of three inputs needs a debt that two cannot pay, "
            "and a weight of 0 makes a unit ignore an input.",
            "The layers have 2, 5, 2 and 1 units, so the shapes are (5, 3), (2, 6) and (1, 3). If "
            "the meadow's fences come first, its AND is (−50, 20, 20, 20, 0, 0).",
        ),
    ),
)
