"""Boosting, one round at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.plots.parts import (
    dots,
    key,
    literal,
    number,
    padded,
)
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, RED, styled

_ROUNDS = (0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300)
_ALPHAS = (0.03, 0.1, 0.3, 1.0)


@dataclass(frozen=True, eq=False)
class _Run:
    """The two errors after every round, and for each of `_ROUNDS` what there is to draw."""

    train: Array
    validation: Array
    residuals: Array
    fits: Array
    next_trees: Array


def _boosted(
    x: Array, y: Array, x_val: Array, y_val: Array, grid: Array, alpha: float, code: Code
) -> _Run:
    X, X_new = x[:, None], np.concatenate([x_val, grid])[:, None]
    stages = [(np.full(len(X), y.mean()), np.full(len(X_new), y.mean()))]
    for _ in range(_ROUNDS[-1] + 1):
        h, h_new = stages[-1]
        stages.append(code.boosting_step(X, y, h, X_new, h_new, alpha))
    own, others = (np.array(part) for part in zip(*stages, strict=True))
    (held_out, fits), stops = np.split(others, [len(x_val)], axis=1), np.array(_ROUNDS)
    return _Run(
        np.array([metrics.rmse(h, y) for h in own[:-1]]),
        np.array([metrics.rmse(h, y_val) for h in held_out[:-1]]),
        y - own[stops],
        fits[stops],
        (fits[stops + 1] - fits[stops]) / alpha,
    )


def _frame(axes: Sequence[Axes], x: Array, y: Array, labels: Sequence[str], worst: float) -> None:
    fit, misses, errors = axes
    dots(fit, x, y, GRAY, markersize=3.5)
    fit.set(xlim=padded(x), ylim=padded(y), ylabel=literal(labels[1]))
    misses.axhline(0, color=FAINT, linewidth=1)
    misses.set(xlim=padded(x), ylim=padded(y - y.mean()), ylabel="residual y − h")
    for ax in (fit, misses):
        ax.set_xlabel(literal(labels[0]))
    errors.set_xscale("symlog", linthresh=1, linscale=0.3)
    errors.set_xticks([0, 1, 10, 100], ["0", "1", "10", "100"])
    errors.set(xlim=(0, 360), ylim=(0, 1.1 * max(worst, y.std())))
    errors.set(xlabel="rounds", ylabel="RMSE")
    fit.plot([], [], color=INK, label="h")
    misses.plot([], [], color=GREEN, label="the next tree")
    errors.plot([], [], "--", color=BLUE, label="training")
    errors.plot([], [], color=RED, label="validation")


def _reading(seen: Array, new: Array) -> Reading:
    """From the two errors, in each round so far."""
    measured = (
        f"After round {len(new) - 1}, the RMSE is {number(seen[-1])} on the training set and "
        f"{number(new[-1])} on the validation set."
    )
    caption = measured
    if new[-1] > 1.03 * new.min():
        caption += f" Overfitting: round {new.argmin()} had {number(new.min())}."
    return Reading(caption, measured=measured, train=seen, validation=new)


@styled
def boosting(
    x: ArrayLike,
    y: ArrayLike,
    x_val: ArrayLike,
    y_val: ArrayLike,
    boosting_step: Function | None = None,
    labels: Sequence[str] = ("x", "y"),
) -> Lab:
    """Add up small trees on one feature, each fitted to what the others still miss."""
    feature, unseen = inputs.varying("x", inputs.vector("x", x)), inputs.vector("x_val", x_val)
    target, truth = inputs.targets("y", y, feature), inputs.targets("y_val", y_val, unseen)
    choice = lab_code(boosting_step=boosting_step)
    # A leaf may hold a single example, which an even grid would step over.
    grid = np.union1d(np.linspace(*padded(feature), 300), feature)
    boosted = cache(partial(_boosted, feature, target, unseen, truth, grid))
    runs = [boosted(alpha, choice.trusted) for alpha in progress_bar(_ALPHAS, "Boosting")]

    lab = Lab(
        "A boosted fit, the residuals that it leaves, and its error round by round.",
        panels=3,
        height=3.5,
        code=choice,
    )
    fit, misses, errors = lab.axes
    _frame(lab.axes, feature, target, labels, max(run.validation.max() for run in runs))
    key(lab.figure)

    @lab.draws(
        rounds=Slider("rounds", _ROUNDS, start=2, plays=True),
        alpha=Slider("learning rate α", _ALPHAS, start=0.3),
    )
    def draw(rounds: int, alpha: float, code: Code) -> Reading:
        run, notch = boosted(alpha, code), _ROUNDS.index(rounds)
        seen, new = run.train[: rounds + 1], run.validation[: rounds + 1]
        fit.plot(grid, run.fits[notch], color=INK, linewidth=1.5)
        dots(misses, feature, run.residuals[notch], GRAY, markersize=3.5)
        misses.plot(grid, run.next_trees[notch], color=GREEN)
        errors.plot(run.train, "--", color=BLUE)
        errors.plot(run.validation, color=RED)
        dots(errors, rounds, new[-1], RED, markersize=7)
        return _reading(seen, new)

    return lab
