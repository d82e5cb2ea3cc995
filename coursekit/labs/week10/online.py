"""Online learning, while the truth drifts."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import large_scale, logistic
from coursekit.models.features import add_ones
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, log_axis, number
from coursekit.plots.style import BLUE, GRAY, INK, styled

_VISITS, _SHOWN = 4000, slice(None, None, 10)
_ALPHAS, _SPEEDS = (0.003, 0.01, 0.03, 0.1, 0.3, 1), (0, 1, 6)
_VISIBLE = 0.005  # the least difference in loss that shows on the curve


def _visitors(turns: float, count: int) -> tuple[Array, Array, Array]:
    """Generated offers, the true θ at each visit, and the clicks. Two weights go round a circle."""
    rng = np.random.default_rng(0)
    X = add_ones(rng.normal(size=(count, 2)))
    angle = 2 * np.pi * turns * np.arange(count) / count
    tastes = np.column_stack([np.full(count, -1), 2 * np.cos(angle), 2 * np.sin(angle)])
    clicks = rng.random(count) < logistic.sigmoid(np.sum(tastes * X, axis=1))
    return X, tastes, clicks.astype(float)


def _learned_online(turns: float, code: Code) -> tuple[Array, Array, Array]:
    """The true θ₁ over time; and for each α the learned θ₁, and the extra loss in the last half."""
    X, tastes, clicks = _visitors(turns, _VISITS)
    paths = [code.stochastic_epoch(np.zeros(3), X, clicks, alpha)[:-1] for alpha in _ALPHAS]
    unavoidable = large_scale.example_costs(tastes, X, clicks)
    extra = np.array([large_scale.example_costs(p, X, clicks) - unavoidable for p in paths])
    learned = np.array([path[_SHOWN, 1] for path in paths])
    return tastes[_SHOWN, 1], learned, extra[:, _VISITS // 2 :].mean(axis=1)


def _frame(weights: Axes, losses: Axes) -> None:
    weights.set(
        xlim=(0, _VISITS), ylim=(-5, 5), xlabel="visitor", ylabel="θ₁, weight of the discount"
    )
    weights.plot([], [], "--", color=INK, label="true")
    weights.plot([], [], color=BLUE, label="learned")
    log_axis(losses.xaxis)
    losses.set(xlim=(0.002, 1.4), ylim=(-0.01, 0.27), xlabel="α (log scale)")
    losses.set_ylabel("extra loss per visitor")


def _advice(alpha: float, extra: Array) -> str:
    best = _ALPHAS[extra.argmin()]
    if alpha == best:
        return "No α on the slider does better."
    if extra[_ALPHAS.index(alpha)] < extra.min() + _VISIBLE:
        return "No α on the slider does much better."
    if alpha < best:
        return "α is too small: the learned weight changes too slowly."
    return "α is too large: single visitors move the learned weight too far."


@styled
def drift(stochastic_epoch: Function | None = None) -> Lab:
    """Learn online from generated visitors whose tastes keep changing."""
    choice, learned_online = lab_code(stochastic_epoch=stochastic_epoch), cache(_learned_online)
    for turns in progress_bar(_SPEEDS, "Serving visitors"):
        learned_online(turns, choice.trusted)
    lab = Lab(
        "A true weight that drifts, the learned weight that follows it, and the loss for each α.",
        panels=(5, 3),
        code=choice,
    )
    weights, losses = lab.axes
    _frame(weights, losses)
    key(lab.figure)
    visits = np.arange(_VISITS)[_SHOWN]

    @lab.draws(
        alpha=Slider("α", _ALPHAS, start=0.03),
        turns=Slider("drift speed (cycles)", _SPEEDS, start=1),
    )
    def draw(alpha: float, turns: float, code: Code) -> Reading:
        (truth, learned, extra), chosen = learned_online(turns, code), _ALPHAS.index(alpha)
        weights.plot(visits, learned[chosen], color=BLUE, linewidth=1.2)
        weights.plot(visits, truth, "--", color=INK, linewidth=1.5)
        losses.plot(_ALPHAS, extra, color=GRAY)
        dots(losses, alpha, extra[chosen], BLUE, markersize=10)
        measured = (
            f"Over the last {_VISITS // 2:,} visitors, the average loss is "
            f"{number(extra[chosen], 3)} above that of the true θ."
        )
        return Reading(
            f"{measured} {_advice(alpha, extra)}",
            measured=measured,
            extra=extra[chosen],
            best=_ALPHAS[extra.argmin()],
        )

    return lab
