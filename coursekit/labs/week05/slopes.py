"""Networks small enough to see every slope: following backpropagation, and checking it."""

from collections.abc import Iterable
from functools import cache
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from scipy.special import logit

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Lab, Reading, Slider, Switch
from coursekit.live.code import Code
from coursekit.models import network, numerical
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, links, log_axis, number, padded, sticks
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, RED, SKY, styled

_X, _Y = np.array([2, 0.5]), np.array([1.0, 0.0])
_LOWER_Z = logit(0.8)
_OUTGOING = np.array([[2, -1], [3, 0.5]])
# These biases make the outputs 0.4 and 0.8 when the hidden activations are 0.5 and 0.8.
_THETA2 = np.column_stack([logit([0.4, 0.8]) - _OUTGOING @ [0.5, 0.8], _OUTGOING])
_SIZES, _LAMBDA = [3, 4, 3], 1.0
_EPSILONS, _LIMIT = tuple(float(f"1e{power}") for power in range(-12, 1)), 1e-7


def _write(ax: Axes, spots: Array, texts: Iterable[str], color: str) -> None:
    for (left, up), text in zip(spots, texts, strict=True):
        ax.text(left, up, text, color=color, ha="center", va="center", size=11)


def _frame_network(ax: Axes) -> tuple[Array, Array]:
    """Draw what does not change, and give the places of the hidden units and of the outputs."""
    inputs, hidden, outputs = (np.array([[x, 1], [x, 0]]) for x in (0, 0.8, 2))
    wires = [*product(inputs, hidden), *product(hidden, outputs)]
    links(ax, *zip(*wires, strict=True), color=FAINT, linewidth=1)
    links(ax, hidden[[0, 0]], outputs, color=RED)
    x, y = np.vstack([inputs, hidden, outputs]).T
    dots(ax, x, y, BLUE, markersize=38)
    _write(ax, inputs, map(number, _X), "white")
    _write(ax, outputs + [0.42, 0], [f"y = {label:g}" for label in _Y], INK)
    _write(ax, np.array([[1.4, 1.09], [1.17, 0.81]]), map(number, _OUTGOING[:, 0]), RED)
    _write(ax, np.array([[1.12, 0.41], [1.4, -0.1]]), map(number, _OUTGOING[:, 1]), GRAY)
    ax.set(xlim=(-0.25, 2.65), ylim=(-0.5, 1.5), title="Activations, and each unit's δ")
    ax.set_axis_off()
    return hidden, outputs


@styled
def there_and_back(sigmoid_gradient: Function | None = None) -> Lab:
    """One example through a small network: activations forward, then δ backward."""
    lab = Lab(
        "A network of two inputs, two hidden units and two outputs, with each unit's activation "
        "and δ, and the upper hidden unit's place on the sigmoid.",
        panels=(6, 4),
        height=3.5,
        code=lab_code(sigmoid_gradient=sigmoid_gradient),
    )
    diagram, curve = lab.axes
    hidden, outputs = _frame_network(diagram)
    grid, reach = np.linspace(-8.5, 8.5, 150), np.array([-2, 2])
    curve.plot(grid, sigmoid(grid), color=GRAY)
    curve.set(xlim=(-8.5, 8.5), ylim=(-0.1, 1.1), xticks=range(-8, 9, 4))
    curve.set(xlabel="weighted input z", ylabel="activation a", title="The upper hidden unit")

    @lab.draws(z=Slider.linear("z of the upper hidden unit", -8, 8, 0.5, start=0))
    def draw(z: float, code: Code) -> Reading:
        z2 = np.array([z, _LOWER_Z])
        a2, g_prime = sigmoid(z2), code.sigmoid_gradient(z2)
        a3 = sigmoid(_THETA2 @ np.append(1, a2))
        delta3 = a3 - _Y
        sums = _OUTGOING.T @ delta3
        delta2 = sums * g_prime
        for spots, a, deltas in ((hidden, a2, delta2), (outputs, a3, delta3)):
            _write(diagram, spots, [f"{one:.2f}" for one in a], "white")
            beside = spots + [[0, 0.32], [0, -0.32]]
            _write(diagram, beside, [f"δ = {number(d, digits=2)}" for d in deltas], RED)
        curve.plot(z + reach, a2[0] + g_prime[0] * reach, color=INK, linestyle="--")
        dots(curve, z, a2[0], BLUE, markersize=9)
        upper, lower, delta = (number(d, digits=2) for d in (*delta3, delta2[0]))
        slope = number(g_prime[0], digits=2)
        return Reading(
            f"The two paths add up to 2 × ({upper}) + 3 × {lower} ≈ {number(sums[0], 1)}, "
            f"and g′ is {slope}, so the upper hidden unit's δ is {delta}.",
            measured=f"g′ is {slope}, so the upper hidden unit's δ is {delta}.",
            delta=delta2[0],
            loss=network.cost([_THETA2], a2[None], _Y[None]),
        )

    return lab


class _SmallNetwork:
    """Random weights and generated examples, and their slopes by both methods."""

    def __init__(self) -> None:
        rng = np.random.default_rng(0)
        self.weights = weights = network.initialize(_SIZES, 1, rng)
        X, Y = rng.normal(size=(5, 3)), network.one_hot(np.arange(5) % 3, 3)
        self._data = X, Y, _LAMBDA
        # What leaving out g′ adds to the slopes of the first matrix.
        _, A, H = network.forward(weights, X)
        excess = ((H - Y) @ weights[1][:, 1:] * (1 - A * (1 - A))).T @ add_ones(X) / len(X)
        self.damage = network.unroll([excess, np.zeros_like(weights[1])])

    def slopes(self, backpropagate: Function) -> Array:
        return network.unroll(backpropagate(self.weights, *self._data))

    def numerically(self, code: Code) -> list[Array]:
        def J(theta: Array) -> float:
            return code.network_cost(network.roll(theta, _SIZES), *self._data)

        return [code.numerical_gradient(J, network.unroll(self.weights), e) for e in _EPSILONS]


def _frame_check(each: Axes, errors: Axes, net: _SmallNetwork) -> None:
    true, first = net.slopes(network.gradient), net.weights[0].size
    each.set(xlim=padded(np.arange(len(true)), 0.03), xlabel="the weights, unrolled")
    each.set(ylim=padded(np.append(true, true + net.damage)), ylabel="slope")
    each.set_xticks([first / 2, (first + len(true)) / 2], ["Θ⁽¹⁾", "Θ⁽²⁾"])
    each.axvline(first - 0.5, color=GRAY, linewidth=0.8, linestyle=":")
    each.plot([], [], color=SKY, linewidth=6, label="backpropagation")
    dots(each, [], [], INK, label="numerical gradient")
    for axis in (errors.xaxis, errors.yaxis):
        log_axis(axis)
    errors.set(xlim=(3e-13, 3), ylim=(1e-12, 2), xlabel="ε", ylabel="relative difference")
    errors.set_xticks([1e-12, 1e-8, 1e-4, 1], ["10⁻¹²", "10⁻⁸", "10⁻⁴", "1"])
    errors.set_yticks([1e-10, 1e-7, 1e-4, 0.1], ["10⁻¹⁰", "10⁻⁷", "10⁻⁴", "0.1"])
    errors.axhline(_LIMIT, color=GRAY, linewidth=1, linestyle="--", label="limit for a pass")


def _verdict(gaps: Array, k: int) -> str:
    if gaps.min() > _LIMIT:
        return "bug"
    if gaps[k] <= _LIMIT:
        return "pass"
    return "coarse" if k > gaps.argmin() else "rounding"


@styled
def gradient_check(
    network_cost: Function | None = None,
    backpropagate: Function | None = None,
    numerical_gradient: Function | None = None,
) -> Lab:
    """Compare backpropagation with measured slopes, on a small network and generated examples."""
    lab = Lab(
        "Each weight's slope by backpropagation and numerically, and their difference at each ε.",
        panels=2,
        code=lab_code(
            network_cost=network_cost,
            backpropagate=backpropagate,
            numerical_gradient=numerical_gradient,
        ),
    )
    (each, errors), net = lab.axes, _SmallNetwork()
    _frame_check(each, errors, net)
    key(lab.figure)
    numerically, place = cache(net.numerically), np.arange(len(net.damage))

    @lab.draws(
        epsilon=Slider("ε", _EPSILONS, start=1e-4), bug=Switch("bug: leave g′ out of the hidden δ")
    )
    def draw(epsilon: float, bug: bool, code: Code) -> Reading:
        slopes, k = net.slopes(code.backpropagate) + bug * net.damage, _EPSILONS.index(epsilon)
        gaps = np.array([numerical.relative_difference(slopes, one) for one in numerically(code)])
        sticks(each, place, 0, slopes, color=SKY, linewidth=6)
        dots(each, place, numerically(code)[k], INK)
        errors.plot(_EPSILONS, np.maximum(gaps, 1e-12), color=BLUE)
        dots(errors, epsilon, max(gaps[k], 1e-12), RED, markersize=9)
        verdict, found = _verdict(gaps, k), f"A relative difference of {gaps[k]:.1e}"
        outcome = "passes on this network" if verdict == "pass" else "fails"
        return Reading(
            f"{found}, {_REMARKS[verdict]}.",
            measured=f"{found}, so the check {outcome}.",
            difference=gaps[k],
            verdict=verdict,
            misses=np.abs(slopes - numerically(code)[k]),
        )

    return lab


_REMARKS = {
    "pass": "which is below the limit",
    "coarse": "which is above the limit because ε is too large",
    "rounding": "which is above the limit because of rounding errors",
    "bug": "and no ε that brings it below the limit",
}
