"""Inputs and mistakes that the exercises of several weeks share."""

from collections.abc import Callable, Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Mistake
from coursekit.inspection import Function
from coursekit.models import metrics, network
from coursekit.models.features import add_ones
from coursekit.models.types import Array

BROADCAST = (
    "An (m, 1) column was broadcast against an (m,) vector, which pairs every prediction with "
    "every y in an m × m table. Keep both one-dimensional: no `reshape(-1, 1)`, no `[:, None]`."
)
_ONE_HIDDEN_LAYER = (
    "Your function is right so far, on networks with one hidden layer. This network has another "
    "number of layers. Write a loop over the layers, in place of a name for each one."
)
ONLY_TWO_MATRICES = Mistake(_ONE_HIDDEN_LAYER, right_only_if=lambda weights, *_: len(weights) == 2)
ONLY_THREE_SIZES = Mistake(_ONE_HIDDEN_LAYER, right_only_if=lambda sizes, *_: len(sizes) == 3)


def use_sigmoid(called: str = "`sigmoid`") -> str:
    """The advice on overflow, with the sigmoid under the name that the week's notebook has."""
    return f"Call {called}, which is safe for any z, in place of a bare `np.exp`."


def random_design(rng: np.random.Generator, m: int, n: int) -> tuple[Array, Array]:
    """θ and X for n features, X with its column of ones."""
    return rng.normal(size=n + 1).round(2), add_ones(rng.normal(size=(m, n)).round(2))


def logistic_examples(rng: np.random.Generator) -> Iterator[Case]:
    """θ, X and labels of several sizes; all of one class; and last with |z| = 1000."""
    for m, n in ((1, 1), (4, 3), (40, 6)):
        yield *random_design(rng, m, n), rng.integers(0, 2, m).astype(float)
    yield np.zeros(3), random_design(rng, 5, 2)[1], np.zeros(5)
    yield np.array([0.0, 1000.0]), add_ones(np.array([-1.0, 1.0, 1.0])), np.array([1.0, 1.0, 0.0])


def random_network(rng: np.random.Generator, sizes: list[int], m: int) -> tuple[list[Array], Array]:
    """Weights and m examples, rounded so that they are easy to read in a message."""
    weights = [Theta.round(1) for Theta in network.initialize(sizes, 3, rng)]
    return weights, rng.normal(size=(m, sizes[0])).round(1)


def without_bias(weights: Array) -> Array:
    """A vector with its first entry set to 0, or a matrix with its first column."""
    return weights * (np.arange(weights.shape[-1]) > 0)


def last_best(scores: Array) -> Array:
    """`argmax` along each row, with a tie going to the last and not to the first."""
    return scores.shape[1] - 1 - np.argmax(scores[:, ::-1], axis=1)


def not_a_best_choice(choices: Array, scores: Array, noun: str, better: str) -> str | None:
    """Each example needs a column with its row's highest score. Rounding may decide a tie."""
    count = scores.shape[1]
    if not np.isin(choices, range(count)).all():
        return f"Here a {noun} is a whole number from 0 to {count - 1}."
    for example, (choice, row) in enumerate(zip(choices, scores, strict=True)):
        if row[choice] < row.max() - 1e-12 * np.abs(row).max():
            return (
                f"You give example {example} {noun} {choice}, but {noun} {row.argmax()} {better}."
            )
    return None


def drawn_without(is_ambiguous: Callable[..., bool], draw: Function, *arguments: object) -> Case:
    """draw(*arguments), again and again until the case has only one right answer."""
    case = draw(*arguments)
    while is_ambiguous(*case):
        case = draw(*arguments)
    return case


def f1_of(predictions: Array, y: Array) -> float:
    return metrics.f1_score(*metrics.precision_recall(predictions, y))


def scaled(function: Function, factor: Callable[[int], float]) -> Function:
    """A function of (θ, X, ...) times a factor that may depend on the number of examples."""
    return lambda theta, X, *rest: function(theta, X, *rest) * factor(len(X))


def gradient_mistakes(gradient: Function, h: Callable[[Array], Array]) -> tuple[Mistake, ...]:
    """The slips that suit any gradient of the form Xᵀ(h(Xθ) − y)/m."""
    return (
        Mistake("The 1/m is missing: average over the examples.", scaled(gradient, lambda m: m)),
        Mistake(
            "Your gradient is half the right size. It has 1/m, not 1/2m.",
            scaled(gradient, lambda m: 0.5),
        ),
        Mistake(
            "The sign is flipped. The error is prediction minus truth, h − y.",
            scaled(gradient, lambda m: -1),
        ),
        Mistake(
            "Each error must be multiplied by its example's xⱼ before you add them up.",
            lambda theta, X, y: np.full(len(theta), np.mean(h(X @ theta) - y)),
            lambda theta, X, y: np.mean(h(X @ theta) - y),
        ),
        Mistake(
            "You added up over the features too. Each θⱼ gets a sum of its own, over the examples.",
            lambda theta, X, y: np.sum(gradient(theta, X, y)),
        ),
        Mistake(
            BROADCAST,
            lambda theta, X, y: X.T @ (h(X @ theta)[:, None] - y) / len(y),
            lambda theta, X, y: X.T @ (h(X @ theta) - y[:, None]) / len(y),
        ),
    )
