"""Softmax and its loss, ReLU, and two ways to get by on few examples."""

from collections.abc import Iterator, Sequence

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    random_network,
)
from coursekit.inspection import Function
from coursekit.models import network
from coursekit.models.activations import relu, relu_gradient
from coursekit.models.logistic import sigmoid
from coursekit.models.softmax import cross_entropy, softmax
from coursekit.models.transfer import augment, swap_output_layer
from coursekit.models.types import Array

_SHIFT = "Subtract each row's largest logit first: `Z - Z.max(axis=1, keepdims=True)`."
_KEEPDIMS = "A sum or maximum along the rows needs `keepdims=True`, to stay a column."


def _logits(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([[0.0, 0.0], [1.0, 3.0]]),)
    yield (np.array([[2.0, 1.0, -1.0]]),)
    yield (rng.normal(0, 3, (5, 4)).round(1),)
    yield (np.zeros((3, 3)),)
    yield (np.array([[1000.0, -1000.0, 0.0], [-1000.0, -1000.0, -1001.0]]),)


def _labeled_logits(rng: np.random.Generator) -> Iterator[Case]:
    for (Z,) in _logits(rng):
        yield Z, network.one_hot((np.arange(len(Z)) + 1) % Z.shape[1], Z.shape[1])


def _over(top: Function, total: Function) -> Function:
    """Softmax with other ways to find the largest logit and the sum."""
    return lambda Z: np.exp(Z - top(Z)) / total(np.exp(Z - top(Z)))


def _row_max(Z: Array) -> Array:
    return Z.max(axis=1, keepdims=True)


def _row_sum(Z: Array) -> Array:
    return Z.sum(axis=1, keepdims=True)


def _loss_without_keepdims(Z: Array, Y: Array) -> float:
    shifted = Z - _row_max(Z)
    return -np.sum(Y * (shifted - np.log(np.exp(shifted).sum(axis=1)))) / len(Z)


def _scores(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([-2.0, 0.0, 0.5, 3.0]),)
    yield (rng.normal(0, 3, (3, 4)).round(1),)
    yield (np.array([-1000.0, 0.0, 1000.0]),)
    yield (np.array([[[-1e-9, 1e-9]]]),)


def _pictures(rng: np.random.Generator) -> Iterator[Case]:
    yield np.arange(1.0, 9).reshape(2, 2, 2), np.array([7, 3]), [(0, 1)]
    yield rng.random((3, 4, 5)).round(1), np.array([2, 0, 1]), [(1, 0), (0, -1), (-1, 2)]
    yield rng.random((4, 3, 3)).round(1), np.arange(4), [tuple(rng.normal(size=(2, 3, 3)).round(1))]
    yield rng.random((3, 2, 2)).round(1), np.array([0, 9, 0], np.uint8), []


def _augment_objection(
    answer: tuple[Array, Array], images: Array, y: Array, warps: Sequence[tuple[Array, Array]]
) -> str | None:
    """Any order will do, so long as each picture keeps its label."""
    pictures, labels = answer
    for picture, label in zip(*augment(images, y, warps), strict=True):
        same = np.isclose(pictures, picture).all(axis=(1, 2))
        if not same.any():
            return "A picture is missing. Keep each image, and each `distort(image, down, right)`."
        if label not in labels[same]:
            return "A picture has another picture's label. Build both lists in the same order."
    return None


def _trained(rng: np.random.Generator) -> Iterator[Case]:
    for sizes, classes in (([1, 2, 2], 3), ([3, 4, 5, 7], 2), ([2, 3, 4], 4), ([4, 2], 3)):
        yield random_network(rng, sizes, 1)[0], classes


EXERCISES = (
    Exercise(
        "stable_softmax",
        softmax,
        _logits,
        hints=(
            _SHIFT,
            "Let `powers` be `np.exp` of that. Divide it by `powers.sum(axis=1, keepdims=True)`.",
        ),
        on_overflow=_SHIFT,
        mistakes=(
            Mistake(
                "Your whole table adds up to 1. Each row must, so sum with `axis=1`.",
                _over(np.max, np.sum),
                _over(_row_max, np.sum),
            ),
            Mistake(
                "Your columns add up to 1. An example is a row, so use `axis=1`.",
                lambda Z: softmax(Z.T).T,
            ),
            Mistake(
                "You subtracted the largest logit of the whole table, which can turn a whole row "
                "into 0 / 0. Each row needs its own.",
                _over(np.max, _row_sum),
            ),
            Mistake(
                _KEEPDIMS,
                _over(_row_max, lambda E: E.sum(axis=1)),
                _over(lambda Z: Z.max(axis=1), lambda E: E.sum(axis=1)),
                _over(lambda Z: Z.max(axis=1), _row_sum),
            ),
        ),
    ),
    Exercise(
        "cross_entropy",
        cross_entropy,
        _labeled_logits,
        hints=(
            "Begin as in softmax, with `shifted = Z - Z.max(axis=1, keepdims=True)`.",
            "The log of every probability is `shifted` minus the log of each row's sum of "
            "`np.exp(shifted)`.",
            "Multiply that by `Y` to keep the true classes. Add up, negate, and divide by m.",
        ),
        on_overflow=_SHIFT,
        mistakes=(
            Mistake("The minus sign is missing.", lambda Z, Y: -cross_entropy(Z, Y)),
            Mistake("The 1/m is missing.", lambda Z, Y: cross_entropy(Z, Y) * len(Z)),
            Mistake(_KEEPDIMS, _loss_without_keepdims),
            Mistake(
                "A tiny number inside the log hides the infinity, but puts a cap on the loss. "
                "Skip the probabilities, and work from the shifted logits.",
                *(
                    lambda Z, Y, tiny=10.0**-power: -np.sum(Y * np.log(softmax(Z) + tiny)) / len(Z)
                    for power in range(7, 17)
                ),
            ),
            Mistake(
                "You averaged over the classes too, as `np.mean` does. Add up, and divide by m.",
                lambda Z, Y: cross_entropy(Z, Y) / Z.shape[1],
            ),
            Mistake(
                "A probability was rounded to 0, and you took its log. Skip the probabilities, "
                "and work from the shifted logits.",
                lambda Z, Y: -np.sum(Y * np.log(softmax(Z))) / len(Z),
                lambda Z, Y: -np.mean(np.log(softmax(Z)[Y == 1])),
            ),
            Mistake(
                "That is week 5's cost, with a sigmoid for each output. Here only the true "
                "class pays.",
                lambda Z, Y: np.sum(np.logaddexp(0, Z) - Y * Z) / len(Z),
            ),
        ),
    ),
    Exercise(
        "relu",
        relu,
        _scores,
        hints=(
            "Each entry is compared with 0, and the larger of the two is kept.",
            "`np.maximum` does that entry by entry. `np.max` and Python's `max` do not.",
        ),
        mistakes=(
            Mistake("Negative scores should become 0, and yours became positive.", np.abs),
            Mistake("ReLU has no ceiling: 3 stays 3.", lambda z: np.clip(z, 0, 1)),
            Mistake(
                "`np.max` picks the largest entry of an array. You want `np.maximum`.",
                lambda z: np.max(z, 0),
            ),
        ),
    ),
    Exercise(
        "relu_gradient",
        relu_gradient,
        _scores,
        hints=(
            "The slope is 1 on the ramp, and 0 on the flat part and at the corner.",
            "`np.where(condition, 1.0, 0.0)` turns a condition into those two numbers.",
        ),
        mistakes=(
            Mistake(
                "At exactly 0 the slope must be 0, so use `>`. Backpropagation will pass in "
                "activations, and those are 0 for every unit that is off.",
                lambda z: np.where(z >= 0, 1.0, 0.0),
            ),
            Mistake("That is the height of the ramp. Its slope is 1 all the way up.", relu),
            Mistake("Below zero ReLU is flat, so its slope there is 0 and not −1.", np.sign),
            Mistake("That is the sigmoid's slope.", lambda z: sigmoid(z) * sigmoid(-z)),
        ),
    ),
    Exercise(
        "augment_images",
        augment,
        _pictures,
        hints=(
            "Start two lists, `list(images)` and `list(y)`.",
            "Loop `for down, right in warps`, and inside that over `zip(images, y)`. Append the "
            "distorted image to one list, and its label to the other.",
            "Return both lists as arrays, the pictures first.",
        ),
        objection=_augment_objection,
        mistakes=(
            Mistake(
                "The originals are missing. Return them as well as the copies.",
                lambda images, y, warps: tuple(a[len(y) :] for a in augment(images, y, warps)),
            ),
            Mistake(
                "The copies need labels too: one for every picture that you return.",
                lambda images, y, warps: (augment(images, y, warps)[0], y),
            ),
        ),
    ),
    Exercise(
        "swap_output_layer",
        swap_output_layer,
        _trained,
        hints=(
            "`weights[:-1]` is a new list that holds every matrix but the last.",
            "The new matrix has `classes` rows, and as many columns as the one that it replaces.",
        ),
        mistakes=(
            Mistake(
                "The new matrix has no column for the bias.",
                lambda w, K: [*w[:-1], np.zeros((K, w[-1].shape[1] - 1))],
            ),
            Mistake(
                "That is the new matrix alone. Return a list: the hidden layers, and then it.",
                lambda w, K: np.zeros((K, w[-1].shape[1])),
            ),
            Mistake(
                "The new matrix is on its side. It needs a row for each class.",
                lambda w, K: [*w[:-1], np.zeros((w[-1].shape[1], K))],
            ),
            Mistake(
                "The old output layer is still there. Replace it.",
                lambda w, K: [*w, np.zeros((K, w[-1].shape[1]))],
                lambda w, K: [*w, np.zeros((K, len(w[-1]) + 1))],
            ),
        ),
    ),
)
