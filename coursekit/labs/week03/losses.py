"""One feature: the sigmoid, each example's loss, and descent on two costs."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import CLASSES
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import logistic
from coursekit.models.features import add_ones
from coursekit.models.optimize import gradient_descent
from coursekit.models.types import Array
from coursekit.plots.parts import (
    class_dots,
    dots,
    key,
    literal,
    number,
    padded,
)
from coursekit.plots.style import BLUE, INK, RED, styled

_STEPS = 200
_LOOKS = ((BLUE, "--"), (RED, "-"))


@styled
def s_curve(
    x: ArrayLike,
    y: ArrayLike,
    sigmoid: Function | None = None,
    plain_log_loss: Function | None = None,
    label: str = "x",
) -> Lab:
    """Fit the sigmoid to one scaled feature by hand."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target, X = inputs.labels("y", y, feature), add_ones(feature)
    lowest = logistic.log_loss(logistic.fit(X, target), X, target)
    lab = Lab(
        "A sigmoid through examples labeled 0 and 1, and the loss of each example.",
        panels=2,
        code=lab_code(sigmoid=sigmoid, plain_log_loss=plain_log_loss),
    )
    fit, losses = lab.axes
    jitter = np.random.default_rng(0).uniform(-0.03, 0.03, len(target))
    class_dots(fit, np.column_stack([feature, target + jitter]), target, CLASSES, alpha=0.6)
    fit.set(xlim=padded(feature), ylim=(-0.08, 1.08), xlabel=literal(label), ylabel="y and h(x)")
    losses.set(xlim=padded(feature), ylim=(-0.2, 8.3), xlabel=literal(label))
    losses.set_ylabel("each loss (shown up to 8)")
    key(lab.figure)
    grid = np.linspace(*padded(feature), 150)

    @lab.draws(
        theta0=Slider.linear("θ₀", -4, 4, 0.1, start=0),
        theta1=Slider.linear("θ₁", -4, 12, 0.25, start=1),
    )
    def draw(theta0: float, theta1: float, code: Code) -> Reading:
        theta = np.array([theta0, theta1])
        z = X @ theta
        h = code.sigmoid(z).clip(1e-15, 1 - 1e-15)  # rounding can make it exactly 1
        J = code.plain_log_loss(h, target)
        fit.plot(grid, code.sigmoid(add_ones(grid) @ theta), color=INK)
        each = logistic.losses(z, target)
        class_dots(losses, np.column_stack([feature, np.minimum(each, 8)]), target, CLASSES)
        return Reading(
            f"J = {J:.3f}; the lowest possible is {lowest:.3f}. "
            f"The largest single loss is {each.max():.2f}.",
            measured=f"J = {number(J, 3)}.",
            cost=J,
            largest=each.max(),
        )

    return lab


def _squared_gradient(theta: Array, X: Array, y: Array) -> Array:
    h = logistic.sigmoid(X @ theta)
    return X.T @ ((h - y) * h * (1 - h)) / len(y)


def _descents(X: Array, y: Array, start: float) -> list[tuple[Array, Array]]:
    """For each of the two costs, the path of descent with α = 1, and the accuracy along it."""
    paths = [
        gradient_descent(gradient, np.array([0.0, start]), X, y, 1.0, _STEPS)
        for gradient in (_squared_gradient, logistic.log_loss_gradient)
    ]
    return [(path, np.mean((path @ X.T >= 0) == y, axis=1)) for path in paths]


def _draw_surfaces(surfaces: list[Axes], scores: Axes, X: Array, y: Array) -> None:
    T0, T1 = np.meshgrid(np.linspace(-8, 8, 50), np.linspace(-13, 9, 50))
    Z = np.column_stack([T0.ravel(), T1.ravel()]) @ X.T
    heights = {
        "Squared error": np.mean((logistic.sigmoid(Z) - y) ** 2, axis=1) / 2,
        "Log loss": np.mean(logistic.losses(Z, y), axis=1),
    }
    for ax, (title, J), (color, dashes) in zip(surfaces, heights.items(), _LOOKS, strict=True):
        ax.contourf(T0, T1, J.reshape(T0.shape), 14, cmap="Greys", alpha=0.55)
        dots(ax, T0.flat[J.argmin()], T1.flat[J.argmin()], INK, "*", markersize=11)
        ax.set(xlim=(-8, 8), ylim=(-13, 9), xlabel="θ₀", ylabel="θ₁")
        ax.set_title(f"{title} (darker is higher)", size=10)
        scores.plot([], [], dashes, color=color, label=title.lower())
    dots(scores, [], [], INK, "*", markersize=11, label="lowest cost")
    scores.set(xlim=(-5, _STEPS + 5), ylim=(0, 1), xlabel="step", ylabel="accuracy")


@styled
def loss_surfaces(x: ArrayLike, y: ArrayLike) -> Lab:
    """Run the same descent on squared error and on log loss, on one scaled feature."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target, X = inputs.labels("y", y, feature), add_ones(feature)
    runs = {start: _descents(X, target, start) for start in range(-12, 9)}
    lab = Lab(
        "Paths of descent on the squared error and on the log loss, and the accuracy of each.",
        panels=3,
        height=3.5,
    )
    *surfaces, scores = lab.axes
    _draw_surfaces(surfaces, scores, X, target)
    key(lab.figure)

    @lab.draws(
        start=Slider("starting θ₁", runs, start=-12),
        step=Slider("step", range(0, _STEPS + 1, 5), start=_STEPS, plays=True),
    )
    def draw(start: int, step: int) -> Reading:
        for ax, (path, accuracy), (color, dashes) in zip(
            surfaces, runs[start], _LOOKS, strict=True
        ):
            ax.plot(*path[step:].T, color=color, alpha=0.3)
            scores.plot(accuracy, dashes, color=color, alpha=0.3)
            ax.plot(*path[: step + 1].T, color=color)
            dots(ax, path[step, 0], path[step, 1], color, markersize=8)
            scores.plot(accuracy[: step + 1], dashes, color=color)
            dots(scores, step, accuracy[step], color, markersize=6)
        squared, log = (accuracy[step] for _, accuracy in runs[start])
        stuck = " Squared error still gets most examples wrong." if squared < 0.5 < log else ""
        return Reading(
            f"After {step} steps the accuracy is {squared:.2f} with squared error "
            f"and {log:.2f} with log loss.{stuck}",
            squared=squared,
            log=log,
        )

    return lab
