"""From logits to probabilities, and on to the loss."""

import numpy as np
from matplotlib.axes import Axes

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.plots.parts import dots, number, sticks
from coursekit.plots.style import COLORS, GRAY, RED, styled
from coursekit.words import listed


def _frame(chances: Axes, losses: Axes) -> None:
    chances.set_xticks(range(3), ["A (true)", "B", "C"])
    chances.set(xlim=(-0.6, 2.6), ylim=(0, 1.03), xlabel="class", ylabel="probability")
    losses.set(xlim=(-5.3, 5.3), ylim=(-0.4, 11.4), xlabel="logit of A", ylabel="cross-entropy")


@styled
def shares(stable_softmax: Function | None = None, cross_entropy: Function | None = None) -> Lab:
    """Three logits, their probabilities, and the loss when the first class is the true one."""
    lab = Lab(
        "The softmax probabilities of three classes, and the loss as a curve over the logit of the "
        "true class.",
        panels=(2, 3),
        height=3.3,
        code=lab_code(stable_softmax=stable_softmax, cross_entropy=cross_entropy),
    )
    chances, losses = lab.axes
    _frame(chances, losses)
    sweep, truth = np.linspace(-5, 5, 21), np.array([[1.0, 0.0, 0.0]])

    @lab.draws(
        a=Slider.linear("logit of A", -5, 5, 0.5, start=2),
        b=Slider.linear("logit of B", -5, 5, 0.5, start=1),
        c=Slider.linear("logit of C", -5, 5, 0.5, start=-1),
        temperature=Slider("temperature", (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10, 30), 1),
    )
    def draw(a: float, b: float, c: float, temperature: float, code: Code) -> Reading:
        def loss_at(logit: float) -> float:
            return code.cross_entropy(np.array([[logit, b, c]]) / temperature, truth)

        z = np.array([a, b, c])
        p, loss = code.stable_softmax(z[None] / temperature)[0], loss_at(a)
        for k in range(3):
            sticks(chances, np.array([k]), 0, p[k], color=COLORS[k], linewidth=44)
        losses.plot(sweep, [loss_at(logit) for logit in sweep], color=GRAY)
        dots(losses, a, min(loss, 11), RED, "o" if loss <= 11 else "^", markersize=9)
        beyond = ", which is off the top of the picture" if loss > 11 else ""
        measured = (
            f"The probabilities are {listed(number(share, 3) for share in p)}. "
            f"The loss is {number(loss, 3)}{beyond}."
        )
        return Reading(measured, measured=measured, p=p, loss=loss)

    return lab
