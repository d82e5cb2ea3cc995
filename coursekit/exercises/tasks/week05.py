"""Week 5 on your own: a network trained on clothes, whose weights show what went wrong."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import network
from coursekit.models.types import Array

LEAST_RIGHT = 0.8
MOST_UNITS = 50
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
        return "Its first hidden layer has fewer units than there are kinds. Try more units."
    if np.ptp(hidden, axis=1).max() < 1e-6:
        return "Its hidden units are copies of each other. Did they all start with equal weights?"
    if (saturated := np.mean(abs(hidden - 0.5) > 0.49)) > 0.7:
        return (
            f"Its hidden units are saturated {saturated:.0%} of the time, and then hardly learn. "
            "The usual causes are starting weights that are too large, or too large an α."
        )
    if max(right[:100].mean(), right[-100:].mean()) > 0.96:  # either end may have been held out
        return (
            "It does far better on some of your pictures than on new ones, so it may overfit. "
            "Train on all that you have, once the settings are chosen, and try a little λ."
        )
    return (
        "Plot the accuracy after every epoch. If it goes up and down, lower α. If it is still "
        "rising, train for longer. If it is flat, try a smaller λ or more units. The check runs "
        "your weights with sigmoid units, so train them with sigmoid units too."
    )


def _assess(result: Any) -> str:
    weights = results.network(result, inputs=784, outputs=10)
    if len(weights) == 1:
        raise NotYet("With one matrix, this is logistic regression. Give it a hidden layer.")
    if (widest := max(len(Theta) for Theta in weights[:-1])) > MOST_UNITS:
        raise NotYet(f"A hidden layer has {widest} units, and the limit is {MOST_UNITS}.")
    pictures, kinds = _clothes()
    right = network.predict(weights, pictures) == kinds
    on_known, on_new = right[:_KNOWN].mean(), right[_KNOWN:].mean()
    found = f"Your network sorts {on_new:.1%} of the new pictures correctly"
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
            "Start from the training cell of section 10. The labels have to be one-hot. Keep "
            "300 pictures out of training at first, so that you can judge a network yourself.",
            "Measure the accuracy on your 300 after every epoch. With the digits' α, does it "
            "become steady, or does it keep going up and down?",
            "These pictures have more pixels and more ink than the small digits, so they need "
            "a smaller α. Try 0.3, with mini-batches of 50, 50 hidden units and 80 epochs.",
        ),
    ),
)
