"""Week 5 on your own: a network trained on clothes, whose weights show what went wrong."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import network
from coursekit.models.types import Array

LEAST_RIGHT = 0.8
_KNOWN = 1300


def _clothes() -> tuple[Array, Array]:
    clothes = datasets.load("clothes")
    return clothes["pixels"] / 255, clothes["labels"]


def load() -> tuple[Array, Array]:
    """Pictures with pixels from 0 to 1, and the kind of each, from 0 to 9."""
    pictures, kinds = _clothes()
    return pictures[:_KNOWN], kinds[:_KNOWN]


def _diagnosis(weights: list[Array], pictures: Array, right: Array) -> str:
    hidden = network.forward(weights, pictures)[1]
    if hidden.shape[1] < 10:
        return "Its hidden layer is too narrow to tell ten kinds apart. Be generous with units."
    if np.ptp(hidden, axis=1).max() < 1e-6:
        return "All its hidden units say the same thing. They started equal, and so stayed equal."
    if (saturated := np.mean(abs(hidden - 0.5) > 0.49)) > 0.7:
        return (
            f"Its hidden units are saturated {saturated:.0%} of the time, so they hardly learn. "
            "The weights started too large, or too large an α threw them there."
        )
    if max(right[:100].mean(), right[-100:].mean()) > 0.96:  # either end may have been held out
        return (
            "It knows its training pictures far better than new ones. Train on all that you have, "
            "once the settings are chosen, and try a little λ."
        )
    return (
        "It has not finished learning even those. Print the accuracy after every epoch. If it "
        "jumps about, α is too large. If it is still climbing, go on for longer, and if it levels "
        "off low, try a smaller λ or more units."
    )


def _assess(result: Any) -> str:
    weights = results.network(result, inputs=784, outputs=10)
    if len(weights) == 1:
        raise NotYet("With one matrix, this is logistic regression. Give it a hidden layer.")
    pictures, kinds = _clothes()
    right = network.predict(weights, pictures) == kinds
    on_known, on_new = right[:_KNOWN].mean(), right[_KNOWN:].mean()
    found = f"Your network sorts {on_new:.1%} of the new pictures rightly"
    if on_new < LEAST_RIGHT:
        advice = _diagnosis(weights, pictures[:_KNOWN], right[:_KNOWN])
        raise NotYet(f"{found}, and {on_known:.1%} of those that you were given. {advice}")
    tops = np.isin(kinds[_KNOWN:], (0, 2, 4, 6))
    return (
        f"{found}. T-shirts, pullovers, coats and shirts make up {tops.mean():.0%} of them, and "
        f"account for {np.sum(tops & ~right[_KNOWN:])} of its {np.sum(~right[_KNOWN:])} mistakes."
    )


TASKS = (
    Task(
        "clothes_sorter",
        "week05_backpropagation",
        _assess,
        hints=(
            "The first cell of section 9 is the whole recipe. The labels have to be one-hot. Keep "
            "300 pictures out of training at first, so that you can judge a network yourself.",
            "`network.train` hands out the weights after every epoch. Score each on your 300. "
            "With the digits' α, does the score settle, or does it jump about?",
            "These pictures hold more ink than digits do, and that calls for shorter steps, as "
            "larger features did in week 2. Try α = 0.3, with 50 hidden units and 80 epochs.",
        ),
    ),
)
