"""Networks small enough to see every slope: following backpropagation, and checking it."""

from collections.abc import Iterable
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.notches import ones_and_threes
from coursekit.live import Lab, Reading, Slider, Switch
from coursekit.live.code import Code
from coursekit.models import network, numerical
from coursekit.models.features import add_ones
from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array
from coursekit.plots import networks
from coursekit.plots.parts import dots, key, log_axis, number, padded, sticks
from coursekit.plots.style import BLUE, GRAY, INK, RED, SKY, styled

_X, _Y = np.array([1, 0.5]), np.array([1.0, 0.0])
_THETA2 = np.array([[-1.0, 2.0, -1.0], [0.0, 3.0, 1.0]])
_SIZES, _LAMBDA = [3, 4, 3], 1.0
_EPSILONS, _PASS_MARK = ones_and_threes(-12, 0), 1e-7


def _loss(score: float) -> float:
    return network.cost([_THETA2], sigmoid(np.array([[score, 1.0]])), _Y[None])


class _Passes:
    """One example, forward and back, when the upper hidden unit has this score."""

    def __init__(self, score: float, code: Code) -> None:
        z2 = np.array([score, 1.0])
        self.a2 = sigmoid(z2)
        self.a3 = sigmoid(_THETA2 @ np.append(1, self.a2))
        self.delta3 = self.a3 - _Y
        self.passed_back = _THETA2[:, 1:].T @ self.delta3
        self.steepness = code.sigmoid_gradient(z2)
        self.delta2 = self.passed_back * self.steepness
        self.loss, self.nudged = _loss(score), (_loss(score + 1e-4) - _loss(score - 1e-4)) / 2e-4

    def caption(self, step: int) -> str:
        upper, lower = (number(delta, 3) for delta in self.delta3)
        delta = number(self.delta2[0], 4)
        return (
            "Forward: each hidden unit turns its score into an activation.",
            f"Forward: the outputs should be 1 and 0. The loss is {self.loss:.3f}.",
            "Backward: the δ of an output unit is its activation minus its y.",
            f"Backward: the upper hidden unit collects 2 × ({upper}) + 3 × {lower} "
            f"= {number(self.passed_back[0], 3)}, and multiplies by g′ = {self.steepness[0]:.4f} "
            f"to get {delta}. Really nudging its score measures {number(self.nudged, 4)}.",
            "The slope for the red weight is the δ at its end times the activation at its start: "
            f"{delta} × {_X[1]:g} = {number(self.delta2[0] * _X[1], 4)}.",
        )[step - 1]


class _Diagram:
    """The tiny network, with its numbers written in as the steps reach them."""

    def __init__(self, ax: Axes) -> None:
        self._ax, places = ax, networks.wiring(ax, [2, 2, 2], markersize=40)
        self._given, self._hidden, self._outputs = (spots[-2:] for spots in places)
        ax.set(xlim=(-0.12, 1.3), ylim=(-1.1, 1.9))
        ax.set_axis_off()
        self._write(self._given, map(number, _X))
        self._write(np.array([places[0][0], places[1][0]]), ["+1", "+1"], INK)
        self._write(self._outputs + [0.19, 0], [f"y = {value:g}" for value in _Y], INK)
        self._write(np.array([[0.67, 0.6], [0.67, 0.27]]), map(number, _THETA2[:, 1]), INK)

    def fill(self, passes: _Passes, step: int) -> None:
        self._write(self._hidden, [f"{a:.3f}" for a in passes.a2])
        if step >= 2:
            self._write(self._outputs, [f"{a:.3f}" for a in passes.a3])
        backward = (3, self._outputs, passes.delta3), (4, self._hidden, passes.delta2)
        for first, spots, deltas in backward:
            if step >= first:
                self._write(spots - [0, 0.42], [f"δ = {number(d, 3)}" for d in deltas], RED)
        if step == 5:
            link = self._given[1] + np.outer([0.14, 0.86], self._hidden[0] - self._given[1])
            self._ax.plot(*link.T, color=RED, linewidth=3)

    def _write(self, spots: Array, texts: Iterable[str], color: str = "white") -> None:
        for (left, up), text in zip(spots, texts, strict=True):
            self._ax.text(left, up - 0.04, text, color=color, ha="center", size=11)


@styled
def there_and_back(sigmoid_gradient: Function | None = None) -> Lab:
    """One example through a tiny network: activations forward, then δ backward."""
    lab = Lab(
        "A network of two inputs, two hidden units and two outputs, with each unit's activation "
        "and δ, and the upper hidden unit's place on the sigmoid.",
        panels=(6, 4),
        height=3.5,
        code=lab_code(sigmoid_gradient=sigmoid_gradient),
    )
    diagram, curve = _Diagram(lab.axes[0]), lab.axes[1]
    z = np.linspace(-8.5, 8.5, 150)
    curve.plot(z, sigmoid(z), color=GRAY)
    curve.set(xlim=(-8.5, 8.5), ylim=(-0.1, 1.1), xlabel="its score z", ylabel="its activation a")
    curve.set_title("The upper hidden unit")

    @lab.draws(
        step=Slider("step", range(1, 6), plays=True),
        score=Slider.linear("score of the upper hidden unit", -8, 8, 0.5, start=0),
    )
    def draw(step: int, score: float, code: Code) -> Reading:
        passes, reach = _Passes(score, code), np.array([-2, 2])
        diagram.fill(passes, step)
        curve.plot(score + reach, passes.a2[0] + passes.steepness[0] * reach, color=RED)
        dots(curve, score, passes.a2[0], BLUE, markersize=9)
        return Reading(
            passes.caption(step),
            measured=f"g′ = {number(passes.steepness[0], 4)}, where the curve's slope is "
            f"{network.sigmoid_gradient(score):.4f}.",
            delta=passes.delta2[0],
            nudged=passes.nudged,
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

    def nudged(self, code: Code) -> list[Array]:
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
    dots(each, [], [], INK, label="measured by nudging")
    for axis in (errors.xaxis, errors.yaxis):
        log_axis(axis)
    errors.set(xlim=(3e-13, 3), ylim=(1e-12, 2), xlabel="ε", ylabel="relative difference")
    errors.set_xticks([1e-12, 1e-8, 1e-4, 1], ["10⁻¹²", "10⁻⁸", "10⁻⁴", "1"])
    errors.set_yticks([1e-10, 1e-7, 1e-4, 0.1], ["10⁻¹⁰", "10⁻⁷", "10⁻⁴", "0.1"])
    errors.axhline(_PASS_MARK, color=GRAY, linewidth=1, linestyle="--", label="the pass mark")


def _verdict(gaps: Array, k: int) -> str:
    if gaps.min() > _PASS_MARK:
        return "bug"
    if gaps[k] <= _PASS_MARK:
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
        "Each weight's slope by backpropagation and by nudging, and how far they differ at each ε.",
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
    nudged, place = cache(net.nudged), np.arange(len(net.damage))

    @lab.draws(
        epsilon=Slider("ε", _EPSILONS, start=1.0), bug=Switch("bug: leave g′ out of the hidden δ")
    )
    def draw(epsilon: float, bug: bool, code: Code) -> Reading:
        slopes, k = net.slopes(code.backpropagate) + bug * net.damage, _EPSILONS.index(epsilon)
        gaps = np.array([numerical.relative_difference(slopes, one) for one in nudged(code)])
        sticks(each, place, 0, slopes, color=SKY, linewidth=6)
        dots(each, place, nudged(code)[k], INK)
        errors.plot(_EPSILONS[k:], np.maximum(gaps[k:], 1e-12), color=BLUE)
        dots(errors, epsilon, max(gaps[k], 1e-12), RED, markersize=9)
        verdict, measured = _verdict(gaps, k), f"The relative difference is {gaps[k]:.1e}."
        return Reading(
            f"{measured} {_CHECKS[verdict]}",
            measured=measured,
            difference=gaps[k],
            verdict=verdict,
            misses=np.abs(slopes - nudged(code)[k]),
        )

    return lab


_CHECKS = {
    "pass": "The check passes.",
    "coarse": "ε is too large: the ground curves between the two points.",
    "rounding": "ε is too small: the change in the cost is getting lost in rounding.",
    "bug": "No ε makes the two agree, so there is a bug.",
}
