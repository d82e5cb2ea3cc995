"""Many features: scaling them, choosing α, fitting curves, and Newton's method."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import FEATURES, two_features
from coursekit.live import Lab, Reading, Slider, Switch
from coursekit.live.code import Code
from coursekit.models import features, linear
from coursekit.models.optimize import gradient_descent
from coursekit.models.types import Array
from coursekit.plots.parts import (
    before_escape,
    cost_rings,
    dots,
    key,
    links,
    literal,
    log_axis,
    name_axes,
    number,
    padded,
    sticks,
)
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, RED, styled
from coursekit.words import counted

_RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
_ALPHAS = (*Slider.log("α", 0.001, 0.1).values, 0.15, 0.2, 0.25, 0.3, 0.5, 0.7, 1, 1.3, 1.5, 2)
_STEPS = 100


def _growth(X: Array, alpha: float) -> float:
    """The factor by which a step multiplies the distance across the valley. Above 1 it diverges."""
    return alpha * np.linalg.eigvalsh(linear.hessian(X)).max() - 1


def _safe_steps(X: Array, alpha: float, steps: int) -> int:
    """Fewer steps for a run that diverges: enough to leave the picture, and not to overflow."""
    growth = _growth(X, alpha)
    return min(steps, 1 + int(np.log(1e6) / np.log(growth))) if growth > 1 else steps


def _reading(costs: Array, lowest: float, diverges: bool, remark: str = "") -> Reading:
    near = np.flatnonzero(costs - lowest < 0.01 * max(lowest, 1e-3 * costs[0]))
    arrival = int(near[0]) if near.size and not diverges else None
    if diverges:
        story = "Diverging: α is too large, and J grows without limit."
    elif arrival is None:
        story = (
            f"Too slow: after {len(costs) - 1} steps J is {number(costs[-1])}, "
            f"and the lowest is {number(lowest)}."
        )
    else:
        story = f"Converging: J is within 1% of the lowest after {counted(arrival, 'step')}."
    return Reading(
        f"{story} {remark}".strip(),
        measured=f"J = {number(costs[-1])} at step {len(costs) - 1}. {remark}".strip(),
        diverges=diverges,
        arrival=arrival,
        costs=costs,
    )


def _frame_descent(
    contours: Axes, history: Axes, X: Array, y: Array, labels: Sequence[str]
) -> None:
    """Limits that hold the start, and the best θ both with and without scaling. X is centered."""
    best = linear.normal_equation(X, y)
    corners = np.array([[0, 0], best, best * X.std(axis=0)])
    middle = (corners.min(axis=0) + corners.max(axis=0)) / 2
    half = np.array([1.5, 1]) * (np.max(np.ptp(corners, axis=0) / [1.5, 1]) * 0.72 or 1)
    contours.set(xlim=(middle[0] - half[0], middle[0] + half[0]), aspect="equal")
    contours.set(ylim=(middle[1] - half[1], middle[1] + half[1]), title="Contours of J (★ lowest)")
    contours.set(xlabel=literal(f"θ₁, for {labels[0]}"), ylabel=literal(f"θ₂, for {labels[1]}"))
    history.set(xlim=(-2, _STEPS), ylim=(0, 0.75 * y.var()), xlabel="step", ylabel="cost J")
    history.set_title("J (dotted: lowest)")
    history.axhline(linear.squared_error(best, X, y), color=GRAY, ls=":", linewidth=1)


@styled
def scaling(
    X: ArrayLike,
    y: ArrayLike,
    scale_features: Function | None = None,
    labels: Sequence[str] = FEATURES,
) -> Lab:
    """Descend on two features, as they are or scaled. X has no column of ones."""
    raw = two_features(X)
    target = inputs.targets("y", y, raw)
    # With everything centered the best θ₀ is 0, and the whole problem fits on a flat picture.
    centered, target = raw - raw.mean(axis=0), target - target.mean()
    if np.linalg.matrix_rank(centered) < 2:
        raise CourseError("The two columns of X say the same thing; pick two that differ.")
    lab = Lab(
        "The path of gradient descent on the contours of J, and J at each step.",
        panels=(3, 2),
        code=lab_code(scale_features=scale_features),
    )
    contours, history = lab.axes
    _frame_descent(contours, history, centered, target, labels)
    heights = target.var() * np.array([0.005, 0.03, 0.08, 0.17, 0.3, 0.5, 0.9, 1.6])

    @cache
    def columns_of(scaled: bool, code: Code) -> Array:
        return code.scale_features(raw)[0] if scaled else centered

    @lab.draws(alpha=Slider("learning rate α", _ALPHAS, start=0.1), scaled=Switch("standardized"))
    def draw(alpha: float, scaled: bool, code: Code) -> Reading:
        columns = columns_of(scaled, code)
        steps = _safe_steps(columns, alpha, _STEPS)
        path = gradient_descent(linear.gradient, np.zeros(2), columns, target, alpha, steps)
        hessian, best = linear.hessian(columns), linear.normal_equation(columns, target)
        lowest = linear.squared_error(best, columns, target)
        # For a quadratic cost this equals J(θ), and it spares a pass over the data for each θ.
        costs = lowest + np.sum((path - best) @ hessian * (path - best), axis=1) / 2
        cost_rings(contours, best, hessian, heights)
        dots(contours, best[0], best[1], INK, "*", markersize=11)
        path = before_escape(path, 1e3 * (1 + np.abs(best).max()))
        contours.plot(*path.T, ".-", color=RED, linewidth=1, markersize=4)
        history.plot(costs, color=RED)
        stretch = np.sqrt(np.linalg.cond(hessian))
        remark = f"The contours are {stretch:.1f} times as long as they are wide."
        return _reading(costs, lowest, _growth(columns, alpha) > 1, remark)

    return lab


@styled
def alpha_ladder(X: ArrayLike, y: ArrayLike, train_linear: Function | None = None) -> Lab:
    """Train with α = 0.001, 0.003, 0.01, … X is scaled and has its column of ones."""
    design = inputs.matrix("X", X)
    target = inputs.targets("y", y, design)
    lab = Lab(
        "J at each step for eight learning rates, and J after 20 steps against the learning rate.",
        panels=(3, 2),
        code=lab_code(train_linear=train_linear),
    )
    history, endings = lab.axes

    @cache
    def run(alpha: float, code: Code) -> Array:
        return code.train_linear(design, target, alpha, _safe_steps(design, alpha, 200))[1]

    course = lab_code(train_linear=None).trusted
    lowest = linear.squared_error(linear.normal_equation(design, target), design, target)
    start = run(1, course)[0]
    bottom, top = max(lowest, 1e-6 * start) / 1.5, 10 * start
    for ax in lab.axes:
        log_axis(ax.yaxis)
        ax.axhline(lowest, color=GRAY, linestyle=":", linewidth=1)
        ax.set(ylim=(bottom, top), ylabel="cost J (log scale)")
    history.set(xlim=(-4, 200), xlabel="step", title="J at each step (dotted: lowest)")
    endings.set(xlim=(-0.5, 7.5), xlabel="learning rate α", title="J after 20 steps (▲ higher)")
    endings.set_xticks(range(len(_RATES)), [f"{alpha:g}" for alpha in _RATES], rotation=45)

    def mark(alpha: float, costs: Array, color: str, size: int) -> None:
        J, ceiling = costs[:21][-1], top / 1.2
        marker = "^" if ceiling < J else "o"
        dots(endings, _RATES.index(alpha), min(J, ceiling), color, marker, markersize=size)

    endings.plot([min(run(a, course)[:21][-1], top / 1.2) for a in _RATES], color=FAINT)
    for alpha in _RATES:
        history.plot(run(alpha, course), color=FAINT, linewidth=1)
        mark(alpha, run(alpha, course), GRAY, 7)

    @lab.draws(alpha=Slider("learning rate α", _RATES, start=0.03))
    def draw(alpha: float, code: Code) -> Reading:
        costs = run(alpha, code)
        history.plot(costs, color=RED)
        mark(alpha, costs, RED, 11)
        return _reading(costs, lowest, _growth(design, alpha) > 1)

    return lab


def _fit_curve(
    x: Array, y: Array, grid: Array, degree: int, root: bool, code: Code
) -> tuple[Array, float]:
    """The fitted curve's height over the grid, and its cost."""

    def columns(values: Array) -> Array:
        powers = code.polynomial_features(values, degree)
        return np.column_stack([powers, np.sqrt(values)]) if root else powers

    scaled, mu, sigma = code.scale_features(columns(x))
    design = features.add_ones(scaled)
    theta = code.normal_equation(design, y)
    curve = features.add_ones((columns(grid) - mu) / sigma) @ theta
    return curve, linear.squared_error(theta, design, y)


@styled
def curves(
    x: ArrayLike,
    y: ArrayLike,
    polynomial_features: Function | None = None,
    scale_features: Function | None = None,
    normal_equation: Function | None = None,
    labels: Sequence[str] = ("x", "y"),
) -> Lab:
    """Fit powers of one feature, with or without its square root."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target = inputs.targets("y", y, feature)
    if feature.min() < 0:
        raise CourseError("x has negative values, which have no square root; shift it first.")
    lab = Lab(
        "A fitted curve through the data, and the training cost at each degree.",
        panels=(3, 2),
        code=lab_code(
            polynomial_features=polynomial_features,
            scale_features=scale_features,
            normal_equation=normal_equation,
        ),
    )
    data, errors = lab.axes
    grid, degrees = np.linspace(0, 1.12 * feature.max(), 250), range(1, 7)
    dots(data, feature, target, BLUE, markersize=3, alpha=0.45)
    data.set(xlim=(0, grid[-1]), ylim=padded(target, 0.2), title="The data and the curve")
    name_axes(data, labels)
    fit = cache(partial(_fit_curve, feature, target, grid))
    course = lab_code(polynomial_features=None, scale_features=None, normal_equation=None).trusted
    costs = np.array([[fit(d, root, course)[1] for d in degrees] for root in (False, True)])
    errors.set(xlim=(0.6, 6.4), ylim=padded(costs, 0.3), xlabel="degree", ylabel="cost J")
    errors.set(xticks=degrees, title="Cost on the training data")
    errors.plot(degrees, costs[0], "o-", color=FAINT, label="powers only")
    errors.plot(degrees, costs[1], "s--", color=GRAY, linewidth=1, markersize=4, label="with √x")
    key(lab.figure)

    @lab.draws(degree=Slider("degree", degrees, start=3), root=Switch("add √x"))
    def draw(degree: int, root: bool, code: Code) -> Reading:
        curve, J = fit(degree, root, code)
        data.plot(grid, curve, color=RED)
        dots(errors, degree, J, RED, markersize=10)
        return Reading(
            f"{degree + root + 1} parameters, J = {number(J)}. At the right edge, beyond all the "
            f"data (x = {number(grid[-1])}), this curve predicts {number(curve[-1])}.",
            measured=f"J = {number(J)}, and the curve ends at {number(curve[-1])}.",
            cost=J,
            at_edge=curve[-1],
        )

    return lab


def _rounded_v(theta: Array) -> tuple[Array, Array, Array]:
    """The cost √(1 + θ²), its slope and its curvature."""
    J = np.sqrt(1 + theta**2)
    return J, theta / J, 1 / J**3


def _describe_newton(start: float) -> str:
    if start < 1:
        return "Converging: each tangent ends nearer to the minimum than the last."
    if start == 1:
        return "Not converging: each tangent leads back to the place before."
    return "Diverging: the curvature is so small here that each tangent ends farther away."


@styled
def newton() -> Lab:
    """Three steps of Newton's method on a made-up cost whose curvature varies."""
    lab = Lab(
        "Newton's steps on a cost, and on its slope with the tangents that set them.", panels=2
    )
    costs, slopes = lab.axes
    grid = np.linspace(-4, 4, 200)
    for ax, curve in zip(lab.axes, _rounded_v(grid), strict=False):
        ax.plot(grid, curve, color=BLUE)
    slopes.axhline(0, color=GRAY, linewidth=1)
    costs.set(xlim=(-4, 4), ylim=(0.8, 4.2), xlabel="θ", ylabel="cost J", title="The cost")
    slopes.set(xlim=(-4, 4), ylim=(-1.1, 1.1), xlabel="θ", ylabel="slope of J")
    slopes.set_title("Its slope, and the tangents (red)")

    @lab.draws(start=Slider.linear("starting θ", 0.5, 1.5, 0.05, start=0.7))
    def draw(start: float) -> Reading:
        path = np.full(4, start, dtype=float)
        for step in range(3):
            _, slope, curvature = _rounded_v(path[step])
            path[step + 1] = path[step] - slope / curvature
        seen = before_escape(path, 6)
        J, slope, _ = _rounded_v(seen)
        costs.plot(seen, J, "o-", color=RED, linewidth=1, markersize=5)
        sticks(slopes, seen, 0, slope, color=GRAY, linestyle=":", linewidth=1)
        landings = np.column_stack([seen[1:], np.zeros(len(seen) - 1)])
        links(slopes, np.column_stack([seen, slope])[:-1], landings, color=RED, linewidth=1.3)
        dots(slopes, seen, slope, RED)
        for ax, height in ((costs, J[0]), (slopes, slope[0])):
            dots(ax, start, height, INK, markersize=9)
        visits = " → ".join(number(theta, 2) for theta in path)
        return Reading(f"θ goes {visits}. {_describe_newton(start)}", path=path)

    return lab
