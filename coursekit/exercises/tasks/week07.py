"""Week 7 on your own: a class that lies in the middle of its features, whose units differ."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models.types import Array

LEAST_RIGHT = 0.84
_GRADED = 1000


def _stones() -> tuple[Array, Array]:
    diamonds = datasets.load("diamonds").drop_duplicates()
    table = diamonds.query("x > 0 and y > 0 and z > 0").sample(2000, random_state=0)
    columns = ["depth", "table", "carat", "price"]
    return table[columns].to_numpy(float), (table["cut"] == "Ideal").to_numpy(int)


def load() -> tuple[Array, Array]:
    """Every stone's depth, table, carats and price; and for the first half, 1 if it is Ideal."""
    stones, ideal = _stones()
    return stones, ideal[:_GRADED]


def _assess(result: Any) -> str:
    _, ideal = _stones()
    said = results.numbers(result, len(ideal), "stones, graded or not")
    if not said.any():
        raise NotYet(
            "No stone is called Ideal: the model has settled for the commoner class. It does that "
            "when C is tiny, or σ is far from the distances between stones. Did you scale them?"
        )
    right = results.decisions(said, len(ideal), "stones") == ideal
    on_graded, on_new = right[:_GRADED].mean(), right[_GRADED:].mean()
    found = f"You agree with the grader on {on_new:.1%} of the new stones"
    if on_new >= LEAST_RIGHT:
        return (
            f"{found}, where always saying no would get {np.mean(ideal[_GRADED:] == 0):.0%}. The "
            "grader also looks at things that are not in the table, so nobody gets them all."
        )
    if on_new < 0.72:
        advice = (
            "The first is little better than always saying no. If the features are not scaled, the "
            "kernel sees nothing but the price. If they are, σ or C is far too small or too large."
        )
    elif on_graded - on_new > 0.06:
        advice = "The gap means high variance: the model has built islands around single stones."
    else:
        advice = (
            "Both are low, which means high bias. Ideal stones are neither too deep nor too "
            "shallow, and a boundary that is straight, or nearly so, cannot say that."
        )
    raise NotYet(f"{found}, and on {on_graded:.1%} of the graded ones. {advice}")


TASKS = (
    Task(
        "ideal_cut",
        "week07_support_vector_machines",
        _assess,
        hints=(
            "Four features and a thousand examples: which row of section 5's table is that? Then "
            "compare the sizes of the four columns.",
            "Train on 700 of the graded stones, and keep 300 for validation. Scale all 2,000 with "
            "the μ and σ of the 700.",
            "Give `choose_c_and_sigma` a few values of each, about 3 or 10 times apart, with 1 in "
            "the middle. Train `svm.fit_gaussian_svm` with the winners, and `predict` every stone.",
        ),
    ),
)
