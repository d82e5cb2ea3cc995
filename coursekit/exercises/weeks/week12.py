"""Softmax and its loss, ReLU, the training loop, Adam, augmentation and transfer."""

from collections.abc import Iterator, Sequence

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    ONLY_TWO_MATRICES,
    random_network,
)
from coursekit.exercises.weeks.training_loop import TRAIN_IN_BATCHES
from coursekit.inspection import Function
from coursekit.models import network
from coursekit.models.activations import relu, relu_gradient
from coursekit.models.adam import adam_step
from coursekit.models.logistic import sigmoid
from coursekit.models.softmax import cross_entropy, softmax
from coursekit.models.transfer import augment, swap_output_layer
from coursekit.models.types import Array

_SHIFT = "Subtract each row's largest logit first: `Z - Z.max(axis=1, keepdims=True)`."
_KEEPDIMS = "A sum or maximum along the rows needs `keepdims=True`, to stay a column."
_BETAS = 0.9, 0.999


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


def _steps(rng: np.random.Generator) -> Iterator[Case]:
    yield np.ones(2), np.array([4.0, 0.02]), np.zeros(2), np.zeros(2), 1, 0.1, *_BETAS
    yield *np.array([[1.0, 2], [-4, 1], [1, 0], [2, 1]]), 2, 0.5, *_BETAS
    theta, slope, mean, root = rng.normal(size=(4, 2, 3)).round(1)
    yield theta, slope, mean, root**2, 30, 0.3, *_BETAS
    yield theta, slope, mean, root**2, 3, 0.3, 0.5, 0.8
    yield np.ones(3), np.array([0, 1e-8, -1e6]), np.zeros(3), np.zeros(3), 1, 1.0, *_BETAS


def _adam_but(
    *,
    corrected: tuple[int, int] = (1, 1),
    clock: Function = lambda t: t,
    divisor: Function = lambda square: np.sqrt(square) + 1e-8,
    keeps_corrected: bool = False,
    sign: int = -1,
) -> Function:
    """Adam's step with one part changed."""

    def step(
        theta: Array, slope: Array, mean: Array, square: Array, t: int, alpha: float, *betas: float
    ) -> tuple[Array, Array, Array]:
        _, mean, square = adam_step(theta, slope, mean, square, t, alpha, *betas)
        shares = (1 - np.array(betas) ** clock(t)) ** corrected
        u, v = mean / shares[0], square / shares[1]
        moved = theta + sign * alpha * u / divisor(v)
        return (moved, u, v) if keeps_corrected else (moved, mean, square)

    return step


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
                "class has a loss.",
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
            Mistake("Negative entries should become 0, and yours became positive.", np.abs),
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
            "The slope is 1 where z is positive, and 0 everywhere else.",
            "`np.where(condition, 1.0, 0.0)` turns a condition into those two numbers.",
        ),
        mistakes=(
            Mistake(
                "At exactly 0 the slope must be 0, so use `>`. Backpropagation will pass in "
                "activations, and those are 0 for every unit that is off.",
                lambda z: np.where(z >= 0, 1.0, 0.0),
            ),
            Mistake("That is the height of ReLU. Its slope is 1 for every positive z.", relu),
            Mistake("Below zero ReLU is flat, so its slope there is 0 and not −1.", np.sign),
            Mistake("That is the sigmoid's slope.", lambda z: sigmoid(z) * sigmoid(-z)),
        ),
    ),
    TRAIN_IN_BATCHES,
    Exercise(
        "adam_step",
        adam_step,
        _steps,
        hints=(
            "Update the averages first. The new `mean` is `beta1 * mean + (1 - beta1) * slope`, "
            "and the new `square` is made in the same way from `beta2` and `slope**2`.",
            "Under two new names, divide `mean` by `1 - beta1**t`, and `square` by `1 - beta2**t`.",
            "Divide the first of those by the square root of the second, with 1e-8 added to the "
            "root. Take α times that from θ, and return the result, `mean` and `square`.",
        ),
        mistakes=(
            Mistake(
                "Both averages began at 0, so they are too small at first. For the step, divide "
                "`mean` by `1 - beta1**t`, and `square` by `1 - beta2**t`.",
                *(_adam_but(corrected=which) for which in [(0, 0), (1, 0), (0, 1)]),
            ),
            Mistake(
                "The correction is 1 − β to the power of `t`, which already counts from 1. "
                "Write `1 - beta1**t`, and likewise for `beta2`.",
                _adam_but(clock=lambda t: 1),
                _adam_but(clock=lambda t: t + 1),
            ),
            Mistake(
                "Your θ is right, but you return the corrected averages, which the next step "
                "would correct again. Give those new names, and return the plain ones.",
                _adam_but(keeps_corrected=True),
            ),
            Mistake(
                "The square root is missing. `square` averages the slope squared, so its root is "
                "the slope's usual size.",
                _adam_but(divisor=lambda square: square + 1e-8),
            ),
            Mistake(
                "The 1e-8 goes outside the square root. Inside, it counts as a slope of 0.0001.",
                _adam_but(divisor=lambda square: np.sqrt(square + 1e-8)),
            ),
            Mistake(
                "A weight that has never had a slope gets 0 / 0. Add 1e-8 to the square root.",
                _adam_but(divisor=np.sqrt),
            ),
            Mistake("That step goes uphill. Subtract it from θ.", _adam_but(sign=1)),
            Mistake(
                "Return the two new averages as well as θ: the next step needs them.",
                lambda *case: adam_step(*case)[0],
            ),
            Mistake(
                "Use the parameters `beta1` and `beta2`, in place of 0.9 and 0.999.",
                lambda *case: adam_step(*case[:6]),
            ),
        ),
    ),
    Exercise(
        "augment_images",
        augment,
        _pictures,
        needs="SciPy and Pillow",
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
            ONLY_TWO_MATRICES,
        ),
    ),
)
