"""A network's cost and gradient on many examples."""

from collections.abc import Iterator

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import (
    ONLY_TWO_MATRICES,
    random_network,
    use_sigmoid,
    without_bias,
)
from coursekit.inspection import Function
from coursekit.models import network
from coursekit.models.features import add_ones
from coursekit.models.network import cost, forward, gradient
from coursekit.models.types import Array

_USE_LOGADDEXP = (
    "Work from the logits Z: −log h is `np.logaddexp(0, -Z)`, and −log(1 − h) is "
    "`np.logaddexp(0, Z)`."
)


def _problems(rng: np.random.Generator) -> Iterator[Case]:
    first, second = np.array([[1.0, -1.0]]), np.array([[-1.0, 2.0], [1.0, 2.0]])
    yield [first, second], np.array([[1.0]]), np.array([[1.0, 0.0]]), 0.0
    for sizes, m, lam in (
        ([2, 2, 2], 3, 0.0),
        ([2, 3, 2], 4, 2.0),
        ([3, 4], 5, 0.5),
        ([4, 5, 3, 4, 3], 20, 7.0),
    ):
        Y = network.one_hot(rng.integers(0, sizes[-1], m), sizes[-1])
        yield *random_network(rng, sizes, m), Y, lam
    zeros = [np.zeros((2, 2)), np.zeros((3, 3))]
    yield zeros, np.array([[0.5], [0.0]]), np.eye(3)[:2], 1
    yield [first, 1000 * second], np.array([[0.0], [3.0]]), np.eye(2), 0.0


def _cost_from_h(
    weights: list[Array], X: Array, Y: Array, lam: float, weight_of_zeros: int = 1
) -> float:
    H = forward(weights, X)[-1]
    losses = -Y * np.log(H) - weight_of_zeros * (1 - Y) * np.log(1 - H)
    return np.sum(losses) / len(X) + network.penalty(weights, lam, len(X))


def _cost_with_sigmoid_twice(weights: list[Array], X: Array, Y: Array, lam: float) -> float:
    H = forward(weights, X)[-1]
    losses = Y * np.logaddexp(0, -H) + (1 - Y) * np.logaddexp(0, H)
    return np.sum(losses) / len(X) + network.penalty(weights, lam, len(X))


def _cost_with(factor: Function) -> Function:
    """The loss times factor(m, K), with the right penalty."""
    return lambda w, X, Y, lam: cost(w, X, Y, lam) + (factor(*Y.shape) - 1) * cost(w, X, Y)


def _penalizing(part: Function) -> Function:
    return lambda w, X, Y, lam: (
        cost(w, X, Y) + lam / (2 * len(X)) * sum(np.sum(Theta**2) for Theta in part(w))
    )


def _stepping(
    back: Function = lambda delta, Theta, A: delta @ Theta[:, 1:] * A * (1 - A),
    slopes: Function = lambda delta, A: delta.T @ add_ones(A),
    penalize: Function = lambda D, extra: D + without_bias(extra),
    output: Function = lambda H: 1,
    into_inputs: bool = False,
) -> Function:
    """Backpropagation with one of its steps replaced."""

    def run(weights: list[Array], X: Array, Y: Array, lam: float) -> list[Array]:
        *layers, H = forward(weights, X)
        delta, found = (H - Y) * output(H), []
        for Theta, A in zip(weights[::-1], layers[::-1], strict=True):
            found.append(penalize(slopes(delta, A) / len(X), lam / len(X) * Theta))
            if len(found) < len(weights) or into_inputs:
                delta = back(delta, Theta, A)
        return found[::-1]

    return run


def _penalize_in_place(D: Array, extra: Array) -> Array:
    D[:, 1:] += extra[:, 1:]
    return D


_PENALTY_STEPS: tuple[Function, ...] = (
    _penalize_in_place,
    lambda D, extra: D + without_bias(extra),
    lambda D, extra: D,
)


def _each_matrix(combine: Function) -> Function:
    """combine(unpenalized slopes, Θ, λ, m) for every layer."""
    return lambda w, X, Y, lam: [
        combine(D, Theta, lam, len(X)) for D, Theta in zip(gradient(w, X, Y), w, strict=True)
    ]


EXERCISES = (
    Exercise(
        "network_cost",
        cost,
        _problems,
        hints=(
            "The last hidden layer is `forward(weights[:-1], X)[-1]`. Add ones and multiply by "
            "`weights[-1].T` to get the logits Z.",
            "`Y * np.logaddexp(0, -Z) + (1 - Y) * np.logaddexp(0, Z)` is an (m, K) table of "
            "losses. Add up all of it, and divide by m.",
            "For the penalty, add up `np.sum(Theta[:, 1:] ** 2)` over every `Theta` in `weights`.",
        ),
        on_overflow=_USE_LOGADDEXP,
        mistakes=(
            Mistake(
                "You averaged over the outputs too, as `np.mean` does. Add up, and divide by m.",
                _cost_with(lambda m, K: 1 / K),
            ),
            Mistake("The 1/m is missing from the loss.", _cost_with(lambda m, K: m)),
            Mistake("The biases are penalized. Leave out column 0 of every Θ.", _penalizing(list)),
            Mistake(
                "The penalty skips the first row of Θ. The biases are its first column, `[:, 0]`.",
                _penalizing(lambda w: [Theta[1:] for Theta in w]),
            ),
            Mistake(
                "The penalty covers only one matrix. Add up the squares of every Θ in `weights`.",
                _penalizing(lambda w: [w[0][:, 1:]]),
                _penalizing(lambda w: [w[-1][:, 1:]]),
            ),
            Mistake(
                "You gave `np.logaddexp` the output activations. It takes the logits Z, from "
                "before the last sigmoid.",
                _cost_with_sigmoid_twice,
            ),
            Mistake(
                "Only the outputs with y = 1 count. Add the other term, times `1 - Y`.",
                lambda w, X, Y, lam: _cost_from_h(w, X, Y, lam, weight_of_zeros=0),
            ),
            Mistake(
                "The ½ is missing from the penalty.", lambda w, X, Y, lam: cost(w, X, Y, 2 * lam)
            ),
            Mistake(
                "The penalty is not divided by m. Its factor is `lam / (2 * m)`, with parentheses.",
                lambda w, X, Y, lam: cost(w, X, Y, lam * len(X)),
                lambda w, X, Y, lam: cost(w, X, Y, lam * len(X) ** 2),
            ),
            Mistake("The penalty is missing.", lambda w, X, Y, lam: cost(w, X, Y)),
            Mistake(
                f"An output was rounded to 0 or 1, and you took the log of zero. {_USE_LOGADDEXP}",
                _cost_from_h,
            ),
            ONLY_TWO_MATRICES,
        ),
    ),
    Exercise(
        "backpropagate",
        gradient,
        _problems,
        hints=(
            "Begin with `activations = forward(weights, X)` and `delta = activations[-1] - Y`. "
            "Then loop over `reversed(range(len(weights)))`.",
            "For each `layer`, let `Theta = weights[layer]` and `A = activations[layer]`. The "
            "slopes are `D = delta.T @ add_ones(A) / m`, and `D[:, 1:]` gains the penalty's.",
            "Append `D` to a list, which you will reverse at the end. Only then step back, with "
            "`delta = (delta @ Theta[:, 1:]) * A * (1 - A)`.",
        ),
        on_overflow=use_sigmoid(),
        mistakes=(
            Mistake(
                "The hidden δ is missing its factor g′, which is `A * (1 - A)`.",
                _stepping(lambda delta, Theta, A: delta @ Theta[:, 1:]),
            ),
            Mistake(
                "You gave `sigmoid_gradient` the activations, but it takes z. "
                "From activations, g′ is `A * (1 - A)`.",
                _stepping(lambda d, Theta, A: d @ Theta[:, 1:] * network.sigmoid_gradient(A)),
            ),
            Mistake(
                "The output δ is A − Y and no more. It already includes the output's g′.",
                _stepping(output=lambda H: H * (1 - H)),
            ),
            Mistake(
                "Column 0 of Θ is still there when you step back. It belongs to the bias unit, "
                "which has no δ, so use `Theta[:, 1:]`.",
                *(
                    _stepping(back, penalize=penalize, into_inputs=into_inputs)
                    for into_inputs in (False, True)
                    for penalize in _PENALTY_STEPS
                    for back in (
                        lambda d, Theta, A: d @ Theta * A * (1 - A),
                        lambda d, Theta, A: d @ Theta * add_ones(A) * (1 - add_ones(A)),
                    )
                ),
            ),
            Mistake(
                "You dropped the last column of Θ when stepping back. The bias is the first, so "
                "keep `Theta[:, 1:]`.",
                _stepping(lambda delta, Theta, A: delta @ Theta[:, :-1] * A * (1 - A)),
                _stepping(lambda d, T, A: (d @ T * add_ones(A) * (1 - add_ones(A)))[:, :-1]),
            ),
            Mistake(
                "The ones are left out, so the biases get no slopes and D is a column short. "
                "Multiply `delta.T` by `add_ones(A)`.",
                *(
                    _stepping(slopes=lambda delta, A: delta.T @ A, penalize=penalize)
                    for penalize in _PENALTY_STEPS
                ),
                _stepping(
                    slopes=lambda delta, A: delta.T @ A, penalize=lambda D, extra: D + extra[:, 1:]
                ),
            ),
            Mistake(
                "The penalty's slope has λ/m, not λ/2m: the 2 from the square cancels the ½.",
                lambda w, X, Y, lam: gradient(w, X, Y, lam / 2),
            ),
            Mistake(
                "The penalty's slope skips the first row of Θ. The biases are its first column.",
                _stepping(penalize=lambda D, extra: D + without_bias(extra.T).T),
            ),
            Mistake(
                "Your list is backward. The slopes for `weights[0]` come first.",
                lambda *problem: gradient(*problem)[::-1],
            ),
            Mistake(
                "The sign is flipped. The output δ is prediction minus truth, A − Y.",
                _each_matrix(lambda D, Theta, lam, m: -D + lam / m * without_bias(Theta)),
            ),
            Mistake(
                "A 1/m is missing. Both the sum over the examples and the penalty need it.",
                _each_matrix(lambda D, Theta, lam, m: m * D + lam / m * without_bias(Theta)),
                _each_matrix(lambda D, Theta, lam, m: m * D + lam * without_bias(Theta)),
                _each_matrix(lambda D, Theta, lam, m: D + lam * without_bias(Theta)),
            ),
            Mistake(
                "The biases are penalized. Add the penalty's slope to `D[:, 1:]` only.",
                _each_matrix(lambda D, Theta, lam, m: D + lam / m * Theta),
            ),
            Mistake("The penalty's slope is missing.", lambda w, X, Y, lam: gradient(w, X, Y)),
            ONLY_TWO_MATRICES,
        ),
    ),
)
