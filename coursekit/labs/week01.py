"""Fitting a line: with one parameter, with two, and then by gradient descent."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import linear
from coursekit.models.features import add_ones
from coursekit.models.types import Array
from coursekit.plots.parts import (
    before_escape,
    cost_rings,
    dots,
    exact,
    name_axes,
    number,
    padded,
    sticks,
)
from coursekit.plots.style import BLUE, GRAY, INK, RED, styled

_STEPS, _PALE_RED = 200, "#F0C2B8"


class _Line:
    """The problem of fitting one line, and the two views of it that the labs show."""

    def __init__(self, x: ArrayLike, y: ArrayLike) -> None:
        self.x = inputs.varying("x", inputs.vector("x", x))
        self.y = inputs.targets("y", y, self.x)
        self.X = add_ones(self.x)
        self.best = linear.normal_equation(self.X, self.y)
        self.lowest = self.cost(self.best)
        slope_reach = 1.05 * self.y.std() / self.x.std()
        reach = (1.7 * slope_reach * np.sqrt(np.mean(self.x**2)), 1.2 * slope_reach)
        self.intercepts, self.slopes = (
            _round_values(middle - side, middle + side, 110)
            for middle, side in zip(self.best, reach, strict=True)
        )
        self.flat = np.array([_nearest(self.intercepts, self.y.mean()), _nearest(self.slopes, 0)])
        self.near_enough = 0.01 * max(self.lowest, 1e-3 * self.y.var())

    def cost(self, theta: Array) -> float:
        return linear.squared_error(theta, self.X, self.y)

    def advice(self, theta: Array) -> str:
        errors = self.X @ theta - self.y
        height, tilt = errors.mean(), (theta[1] - self.best[1]) * self.x.std()
        if self.cost(theta) - self.lowest < self.near_enough:
            return "You are within 1% of it."
        if abs(height) > min(abs(tilt), 0.3 * errors.std()):
            return f"On the whole the line runs too {'high' if height > 0 else 'low'}."
        change = "smaller" if tilt > 0 else "larger"
        return f"Its height is about right, but it needs a {change} slope."

    def draw_data(self, ax: Axes, labels: Sequence[str]) -> None:
        dots(ax, self.x, self.y, BLUE)
        ax.set(xlim=padded(self.x), ylim=padded(self.y, 0.15), title="The data and the line")
        name_axes(ax, labels)

    def draw_contours(self, ax: Axes) -> None:
        heights = self.y.var() * np.array([0.01, 0.06, 0.2, 0.5, 1.2, 2.5, 5, 9, 15])
        cost_rings(ax, self.best, linear.hessian(self.X), heights)
        dots(ax, self.best[0], self.best[1], INK, "*", markersize=11)
        ax.set(xlim=padded(self.intercepts, 0.03), ylim=padded(self.slopes, 0.03))
        ax.set(xlabel="intercept θ₀", ylabel="slope θ₁", title="Contours of J (★ lowest)")


def _draw_line(ax: Axes, x: Array, h: Array) -> None:
    """The line or, if it misses the chart altogether, arrowheads at the edge that point to it."""
    ax.plot(x, h, color=RED)
    bottom, top = ax.get_ylim()
    if h.min() > top or h.max() < bottom:
        share, marker = (0.97, "^") if h.min() > top else (0.03, "v")
        height = np.full(5, bottom + share * (top - bottom))
        dots(ax, np.linspace(x[0], x[-1], 7)[1:-1], height, RED, marker, markersize=10)


def _nearest(values: Array, target: float) -> float:
    return float(values[np.argmin(np.abs(values - target))])


def _round_values(low: float, high: float, most: int) -> Array:
    return np.round(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high), 12) + 0.0


@styled
def one_parameter(
    x: ArrayLike,
    y: ArrayLike,
    linear_cost: Function | None = None,
    labels: Sequence[str] = ("x", "y"),
) -> Lab:
    """Turn the line h = θ₁x about the origin, and move a tangent along its cost."""
    line = _Line(x, y)
    best = line.x @ line.y / (line.x @ line.x)
    reach = np.copysign(np.linalg.norm(line.y) / np.linalg.norm(line.x) or 1, best)
    notches = _round_values(min(0, 2 * reach), max(0, 2 * reach), 60)
    gap, top = notches[1] - notches[0], max(line.cost(np.array([0, t])) for t in notches)
    lab = Lab(
        "A line through the origin with its errors, and its cost as a curve with a tangent.",
        panels=2,
        code=lab_code(linear_cost=linear_cost),
    )
    data, curve = lab.axes
    line.draw_data(data, labels)
    data.set(xlim=padded(np.append(line.x, 0)), ylim=padded(np.append(line.y, 0), 0.1))
    curve.set(xlim=padded(notches), ylim=(-0.05 * top, 1.15 * top), xlabel="θ₁", ylabel="cost J")
    curve.set_title("The cost, and its tangent (dashed)")
    edges, arms = np.array(data.get_xlim()), np.array([-7, 7]) * gap

    @cache
    def cost(theta1: float, code: Code) -> float:
        return code.linear_cost(np.array([0, theta1]), line.X, line.y)

    @lab.draws(theta1=Slider("θ₁", notches, _nearest(notches, 0.4 * best), exact))
    def draw(theta1: float, code: Code) -> Reading:
        J = cost(theta1, code)
        slope = (cost(theta1 + gap, code) - cost(theta1 - gap, code)) / (2 * gap)
        sticks(data, line.x, line.y, theta1 * line.x, color=GRAY, linewidth=0.8)
        _draw_line(data, edges, theta1 * edges)
        curve.plot(notches, [cost(t, code) for t in notches], color=BLUE)
        curve.plot(theta1 + arms, J + slope * arms, "--", color=INK, linewidth=1.3)
        dots(curve, theta1, J, RED, markersize=9)
        measured = f"J = {number(J)}, and the tangent's slope is {number(slope)}."
        if theta1 == _nearest(notches, best):
            advice = "No setting of this slider is closer to the minimum."
        elif theta1 < best:
            advice = "It is negative, so downhill is to the right: raise θ₁."
        else:
            advice = "It is positive, so downhill is to the left: lower θ₁."
        return Reading(f"{measured} {advice}", measured=measured, cost=J, slope=slope)

    return lab


@styled
def fit_by_hand(
    x: ArrayLike,
    y: ArrayLike,
    predict: Function | None = None,
    linear_cost: Function | None = None,
    labels: Sequence[str] = ("x", "y"),
) -> Lab:
    """Set θ₀ and θ₁ yourself."""
    line = _Line(x, y)
    lab = Lab(
        "A line through the data with its errors, and the same line as a point on J's contours.",
        panels=2,
        code=lab_code(predict=predict, linear_cost=linear_cost),
    )
    data, contours = lab.axes
    line.draw_data(data, labels)
    line.draw_contours(contours)
    edges = np.array(data.get_xlim())

    @lab.draws(
        theta0=Slider("intercept θ₀", line.intercepts, line.flat[0], exact),
        theta1=Slider("slope θ₁", line.slopes, line.flat[1], exact),
    )
    def draw(theta0: float, theta1: float, code: Code) -> Reading:
        theta = np.array([theta0, theta1])
        h, J = code.predict(theta, line.X), code.linear_cost(theta, line.X, line.y)
        sticks(data, line.x, line.y, h, color=GRAY, linewidth=0.8)
        _draw_line(data, edges, code.predict(theta, add_ones(edges)))
        dots(contours, theta0, theta1, RED, markersize=9)
        return Reading(
            f"J = {number(J)}; the lowest possible is {number(line.lowest)}. {line.advice(theta)}",
            measured=f"J = {number(J)}.",
            cost=J,
        )

    return lab


def _learning_rates(limit: float) -> Slider:
    """Coarse steps while α is safe, and fine ones around the limit past which descent diverges."""
    shares = (0.4, 0.48, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 1.02, 1.1, 1.3)
    near_limit = [float(f"{limit * share:.2g}") for share in shares]
    alphas = sorted({*Slider.log("α", limit / 600, limit / 2).values, *near_limit})
    return Slider("learning rate α", alphas, _nearest(np.array(alphas), limit * 0.48))


class _DescentPanels:
    """The line, the path on the contours, and the cost at each step."""

    def __init__(self, axes: list[Axes], line: _Line, start: Array, labels: Sequence[str]) -> None:
        self._axes = data, contours, history = axes
        line.draw_data(data, labels)
        line.draw_contours(contours)
        ends = np.array([start, line.best])
        spans = np.array([np.ptp(line.intercepts), np.ptp(line.slopes)])
        if np.all(np.ptp(ends, axis=0) > 0.1 * spans):
            contours.set(xlim=padded(ends[:, 0], 0.4), ylim=padded(ends[:, 1], 0.65))
        self._reach, self._top = 50 * spans.max(), 2 * line.cost(start)
        history.axhline(line.lowest, color=GRAY, linestyle=":", linewidth=1)
        history.set(xlim=(-5, _STEPS + 5), ylim=(-0.02 * self._top, self._top))
        history.set(xlabel="step", ylabel="cost J", title="J (dotted: lowest)")

    def draw(self, path: Array, costs: Array, step: int) -> None:
        (data, contours, history), top = self._axes, self._top
        contours.plot(*before_escape(path, self._reach)[step:].T, color=_PALE_RED, linewidth=2)
        history.plot(np.minimum(costs, 10 * top), color=_PALE_RED)
        path, costs = path[: step + 1], costs[: step + 1]
        seen, edges = before_escape(path, self._reach), np.array(data.get_xlim())
        _draw_line(data, edges, add_ones(edges) @ seen[-1])
        contours.plot(*seen.T, ".-", color=RED, linewidth=1, markersize=4)
        dots(contours, seen[-1, 0], seen[-1, 1], RED, markersize=8)
        history.plot(np.minimum(costs, 10 * top), color=RED)
        marker = "o" if costs[-1] < top else "^"
        dots(history, len(costs) - 1, min(costs[-1], 0.98 * top), RED, marker, markersize=8)


@styled
def descent(
    x: ArrayLike,
    y: ArrayLike,
    linear_gradient: Function | None = None,
    gradient_descent: Function | None = None,
    labels: Sequence[str] = ("x", "y"),
) -> Lab:
    """Watch gradient descent from a flat line, at learning rates from too small to too large."""
    line = _Line(x, y)
    start = np.array([_nearest(line.intercepts, line.y.mean() + line.y.std()), line.flat[1]])
    limit = 2 / np.linalg.eigvalsh(linear.hessian(line.X)).max()
    lab = Lab(
        "Gradient descent: the current line, the path on the contours of J, and J at each step.",
        panels=3,
        height=3.5,
        code=lab_code(linear_gradient=linear_gradient, gradient_descent=gradient_descent),
    )
    panels = _DescentPanels(lab.axes, line, start, labels)

    @cache
    def run(alpha: float, code: Code) -> tuple[Array, Array]:
        path = code.gradient_descent(code.linear_gradient, start, line.X, line.y, alpha, _STEPS)
        return path, np.array([line.cost(theta) for theta in path])

    @lab.draws(
        alpha=_learning_rates(limit),
        step=Slider("step", [*range(20), *range(20, _STEPS + 1, 5)], 30, plays=True),
    )
    def draw(alpha: float, step: int, code: Code) -> Reading:
        path, costs = run(alpha, code)
        panels.draw(path, costs, step)
        verdict, story = _describe_run(costs - line.lowest, line.near_enough, alpha / limit)
        return Reading(
            f"Step {step}: J = {number(costs[step])}. {verdict.capitalize()}: {story}",
            measured=f"J = {number(costs[step])} at step {step}.",
            verdict=verdict,
            path=path,
            costs=costs,
        )

    return lab


def _describe_run(excess: Array, near_enough: float, share_of_limit: float) -> tuple[str, str]:
    if share_of_limit > 1:
        return "diverging", "α is too large. Each step across the valley is longer than the last."
    arrived = np.flatnonzero(excess < near_enough)
    outcome = (
        f"J is within 1% of the lowest from step {arrived[0]} on."
        if arrived.size
        else f"{_STEPS} steps are not enough to get J within 1% of the lowest."
    )
    if share_of_limit > 0.5:
        return "overshooting", f"the steps cross the valley, but J falls each time. {outcome}"
    if arrived.size:
        return "converging", f"J falls at every step. {outcome}"
    return "converging slowly", f"α is small. {outcome}"
