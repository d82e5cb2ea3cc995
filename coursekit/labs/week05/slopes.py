"""Networks small enough to see every slope: following backpropagation, and checking it."""

from collections.abc import Sequence
from functools import cache

import numpy as np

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
from coursekit.plots.parts import dots, key, log_axis, padded, sticks
from coursekit.plots.style import BLUE, GRAY, INK, RED, SKY, styled


@styled
def there_and_back(sigmoid_gradient: Function | None = None) -> Lab:
    """One example through a tiny network: activations forward, then δ backward."""
    x, y = np.array([1, 0.5]), np.array([1.0, 0.0])
    Theta2 = np.array([[-1.0, 2.0, -1.0], [0.0, 3.0, 1.0]])
    lab = Lab(
        "A network of two inputs, two hidden units and two outputs, with each unit's activation "
        "and δ, and the upper hidden unit's place on the sigmoid.",
        panels=(6, 4),
        height=3.5,
        code=lab_code(sigmoid_gradient=sigmoid_gradient),
    )
    diagram, curve = lab.axes
    places = networks.wiring(diagram, [2, 2, 2], markersize=36)
    given, hidden, outputs = (spots[-2:] for spots in places)
    diagram.set(xlim=(-0.12, 1.3), ylim=(-1.1, 1.9))
    diagram.set_axis_off()

    def write(spots: Array, texts: Sequence[str], color: str = "white", drop: float = 0) -> None:
        for (left, up), text in zip(spots, texts, strict=True):
            signed = text.replace("-", "−")
            diagram.text(left, up - drop - 0.04, signed, color=color, ha="center", size=11)

    write(given, [f"{value:g}" for value in x])
    write(np.array([places[0][0], places[1][0]]), ["+1", "+1"], INK)
    write(outputs + [0.19, 0], [f"y = {value:g}" for value in y], INK)
    write(np.array([[0.67, 0.6], [0.67, 0.27]]), [f"{value:g}" for value in Theta2[:, 1]], INK)
    z = np.linspace(-8.5, 8.5, 150)
    curve.plot(z, sigmoid(z), color=GRAY)
    curve.set(xlim=(-8.5, 8.5), ylim=(-0.1, 1.1), xlabel="its score z", ylabel="its activation a")
    curve.set_title("The upper hidden unit")

    def loss(score: float) -> float:
        return network.cost([Theta2], sigmoid(np.array([[score, 1.0]])), y[None])

    @lab.draws(
        step=Slider("step", range(1, 6)),
        score=Slider.linear("score of the upper hidden unit", -8, 8, 0.5, start=0),
    )
    def draw(step: int, score: float, code: Code) -> Reading:
        z2 = np.array([score, 1.0])
        a2 = sigmoid(z2)
        a3 = sigmoid(Theta2 @ np.append(1, a2))
        delta3 = a3 - y
        passed_back, steepness = Theta2[:, 1:].T @ delta3, code.sigmoid_gradient(z2)
        delta2 = passed_back * steepness
        measured = (loss(score + 1e-4) - loss(score - 1e-4)) / 2e-4

        reach = np.array([-2, 2])
        curve.plot(score + reach, a2[0] + steepness[0] * reach, color=RED)
        dots(curve, score, a2[0], BLUE, markersize=9)
        write(hidden, [f"{a:.2f}" for a in a2])
        if step >= 2:
            write(outputs, [f"{a:.2f}" for a in a3])
        if step >= 3:
            write(outputs, [f"δ = {delta:.3f}" for delta in delta3], RED, drop=0.42)
        if step >= 4:
            write(hidden, [f"δ = {delta:.3f}" for delta in delta2], RED, drop=0.42)
        if step == 5:
            link = given[1] + np.outer([0.14, 0.86], hidden[0] - given[1])
            diagram.plot(*link.T, color=RED, linewidth=3)
        captions = (
            "Forward: each hidden unit turns its score into an activation.",
            f"Forward: the outputs should be 1 and 0. The loss is {loss(score):.3f}.",
            "Backward: the δ of an output unit is its activation minus its y.",
            f"Backward: the upper hidden unit collects 2 × ({delta3[0]:.3f}) + 3 × {delta3[1]:.3f} "
            f"= {passed_back[0]:.3f}, and multiplies by g′ = {steepness[0]:.4f} to get "
            f"{delta2[0]:.4f}. Really nudging its score measures {measured:.4f}.",
            "The slope for the red weight is the δ at its end times the activation at its start: "
            f"{delta2[0]:.4f} × {x[1]:g} = {delta2[0] * x[1]:.4f}.",
        )
        return Reading(captions[step - 1].replace("-", "−"), delta=delta2[0], measured=measured)

    return lab


@styled
def gradient_check(
    network_cost: Function | None = None,
    backpropagate: Function | None = None,
    numerical_gradient: Function | None = None,
) -> Lab:
    """Compare backpropagation with measured slopes, on a small network and generated examples."""
    sizes, lam, rng = [3, 4, 3], 1.0, np.random.default_rng(0)
    weights = network.initialize(sizes, 1, rng)
    X, Y = rng.normal(size=(5, 3)), network.one_hot(np.arange(5) % 3, 3)
    epsilons = ones_and_threes(-12, 0)
    lab = Lab(
        "Each weight's slope by backpropagation and by nudging, and how far they differ at each ε.",
        panels=2,
        code=lab_code(
            network_cost=network_cost,
            backpropagate=backpropagate,
            numerical_gradient=numerical_gradient,
        ),
    )

    @cache
    def measured(code: Code) -> list[Array]:
        def J(theta: Array) -> float:
            return code.network_cost(network.roll(theta, sizes), X, Y, lam)

        return [code.numerical_gradient(J, network.unroll(weights), e) for e in epsilons]

    # What leaving out g′ adds to the slopes of the first matrix.
    _, A, H = network.forward(weights, X)
    excess = ((H - Y) @ weights[1][:, 1:] * (1 - A * (1 - A))).T @ add_ones(X) / len(X)
    damage = network.unroll([excess, np.zeros_like(weights[1])])

    each, errors = lab.axes
    place = np.arange(len(damage))
    true = network.unroll(network.gradient(weights, X, Y, lam))
    each.set(xlim=padded(place, 0.03), ylim=padded(np.append(true, true + damage)), ylabel="slope")
    each.set_xticks([excess.size / 2, (excess.size + len(place)) / 2], ["Θ⁽¹⁾", "Θ⁽²⁾"])
    each.set_xlabel("the weights, unrolled")
    each.axvline(excess.size - 0.5, color=GRAY, linewidth=0.8, linestyle=":")
    each.plot([], [], color=SKY, linewidth=6, label="backpropagation")
    dots(each, [], [], INK, label="measured by nudging")
    for axis in (errors.xaxis, errors.yaxis):
        log_axis(axis)
    errors.set(xlim=(3e-13, 3), ylim=(1e-12, 2), xlabel="ε", ylabel="relative difference")
    errors.set_xticks([1e-12, 1e-8, 1e-4, 1], ["10⁻¹²", "10⁻⁸", "10⁻⁴", "1"])
    errors.set_yticks([1e-10, 1e-7, 1e-4, 0.1], ["10⁻¹⁰", "10⁻⁷", "10⁻⁴", "0.1"])
    errors.axhline(1e-7, color=GRAY, linewidth=1, linestyle="--", label="the pass mark")
    key(lab.figure)

    @lab.draws(
        epsilon=Slider("ε", epsilons, start=1.0), bug=Switch("bug: leave g′ out of the hidden δ")
    )
    def draw(epsilon: float, bug: bool, code: Code) -> Reading:
        slopes = network.unroll(code.backpropagate(weights, X, Y, lam)) + bug * damage
        gaps = np.array([numerical.relative_difference(slopes, one) for one in measured(code)])
        k = epsilons.index(epsilon)
        sticks(each, place, 0, slopes, color=SKY, linewidth=6)
        dots(each, place, measured(code)[k], INK)
        errors.plot(epsilons, np.maximum(gaps, 1e-12), color=BLUE)
        dots(errors, epsilon, max(gaps[k], 1e-12), RED, markersize=9)
        if gaps.min() > 1e-7:
            verdict = "bug"
        elif gaps[k] <= 1e-7:
            verdict = "pass"
        else:
            verdict = "coarse" if k > gaps.argmin() else "rounding"
        return Reading(
            f"The relative difference is {gaps[k]:.0e}. {_CHECKS[verdict]}",
            difference=gaps[k],
            verdict=verdict,
            misses=np.abs(slopes - measured(code)[k]),
        )

    return lab


_CHECKS = {
    "pass": "The check passes.",
    "coarse": "ε is too large: the ground curves between the two points.",
    "rounding": "ε is too small: the change in the cost is getting lost in rounding.",
    "bug": "No ε makes the two agree, so there is a bug.",
}
