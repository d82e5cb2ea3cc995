"""Many features: scaling them, choosing α, bending the line, and Newton's method."""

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

_LADDER = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
_ALPHAS = (*Slider.log("α", 0.001, 0.1).values, 0.15, 0.2, 0.25, 0.3, 0.5, 0.7, 1, 1.3, 1.5, 2)
_STEPS = 100


class _Run:
    """Gradient descent from θ = 0, and how it went."""

    def __init__(self, X: Array, y: Array, alpha: float, steps: int) -> None:
        self.best = linear.normal_equation(X, y)
        self.lowest = linear.squared_error(self.best, X, y)
        self.diverges = alpha * np.linalg.eigvalsh(linear.hessian(X)).max() > 2
        with np.errstate(over="ignore", invalid="ignore"):
            start = np.zeros(X.shape[1])
            path = gradient_descent(linear.squared_error_gradient, start, X, y, alpha, steps)
        self.path = before_escape(path, 1e3 * (1 + np.abs(self.best).max()))
        # For a quadratic cost this equals J(θ), and it spares a pass over the data for each θ.
        offsets = self.path - self.best
        self.costs = self.lowest + np.sum(offsets @ linear.hessian(X) * offsets, axis=1) / 2
        near = np.flatnonzero(self.costs - self.lowest < 0.01 * max(self.lowest, 1e-3 * y.var()))
        self.arrival = int(near[0]) if near.size and not self.diverges else None
        self.steps = steps

    def reading(self, remark: str = "") -> Reading:
        if self.diverges:
            story = "Diverging: α is too large, and J grows without limit."
        elif self.arrival is None:
            story = (
                f"Too slow: after {self.steps} steps J is {number(self.costs[-1])}, "
                f"and the lowest is {number(self.lowest)}."
            )
        else:
            story = (
                f"Converging: J is within 1% of the lowest after {counted(self.arrival, 'step')}."
            )
        ending = f"J = {number(self.costs[-1])} at step {len(self.costs) - 1}."
        return Reading(
            f"{story} {remark}".strip(),
            measured=f"{ending} {remark}".strip(),
            diverges=self.diverges,
            arrival=self.arrival,
            costs=self.costs,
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
    def run(alpha: float, scaled: bool, code: Code) -> tuple[Array, _Run]:
        columns = code.scale_features(raw)[0] if scaled else centered
        return linear.hessian(columns), _Run(columns, target, alpha, _STEPS)

    @lab.draws(alpha=Slider("learning rate α", _ALPHAS, start=0.1), scaled=Switch("scaled"))
    def draw(alpha: float, scaled: bool, code: Code) -> Reading:
        hessian, descent = run(alpha, scaled, code)
        cost_rings(contours, descent.best, hessian, heights)
        dots(contours, descent.best[0], descent.best[1], INK, "*", markersize=11)
        contours.plot(*descent.path.T, ".-", color=RED, linewidth=1, markersize=4)
        history.plot(descent.costs, color=RED)
        stretch = np.sqrt(np.linalg.cond(hessian))
        return descent.reading(f"The contours are {stretch:.1f} times as long as they are wide.")

    return lab


@styled
def alpha_ladder(X: ArrayLike, y: ArrayLike) -> Lab:
    """Try each rung of 0.001, 0.003, 0.01, … X is scaled and has its column of ones."""
    design = inputs.matrix("X", X)
    target = inputs.targets("y", y, design)
    runs = {alpha: _Run(design, target, alpha, 400) for alpha in _LADDER}
    start, lowest = runs[1].costs[0], runs[1].lowest
    lab = Lab(
        "J at each step for the learning rates so far, and the J that each ends on.", panels=(3, 2)
    )
    history, endings = lab.axes
    limits = (max(lowest, 1e-6 * start) / 1.5, 10 * start)
    for ax in lab.axes:
        log_axis(ax.yaxis)
        ax.axhline(lowest, color=GRAY, linestyle=":", linewidth=1)
        ax.set(ylim=limits, ylabel="cost J (log scale)")
    ends = {a: limits[1] / 1.2 if run.diverges else run.costs[-1] for a, run in runs.items()}
    history.set(xlim=(-8, 400), xlabel="step", title="J at each step (dotted: lowest)")
    endings.set(xlim=(-0.5, 7.5), xlabel="learning rate α", title="J at step 400 (▲ off the chart)")
    endings.set_xticks(range(len(_LADDER)), [f"{alpha:g}" for alpha in _LADDER], rotation=45)

    @lab.draws(alpha=Slider("learning rate α", _LADDER))
    def draw(alpha: float) -> Reading:
        for rung, tried in enumerate(_LADDER[: _LADDER.index(alpha) + 1]):
            run, now = runs[tried], tried == alpha
            history.plot(run.costs, color=RED if now else FAINT, linewidth=2 if now else 1)
            color, size = (RED, 11) if now else (GRAY, 7)
            dots(endings, rung, ends[tried], color, "^" if run.diverges else "o", markersize=size)
        return runs[alpha].reading()

    return lab


def _draw_costs(ax: Axes, costs: Array) -> None:
    """Two rows of costs, without √x and with it, for degree 1 and up."""
    degrees = range(1, costs.shape[1] + 1)
    ax.plot(degrees, costs[0], "o-", color=FAINT, label="powers only")
    ax.plot(degrees, costs[1], "s--", color=GRAY, linewidth=1, markersize=4, label="with √x")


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
    _draw_costs(errors, costs[:, :0])  # no points yet, but the key needs the labels
    key(lab.figure)

    @lab.draws(degree=Slider("degree", degrees), root=Switch("add √x"))
    def draw(degree: int, root: bool, code: Code) -> Reading:
        curve, J = fit(degree, root, code)
        data.plot(grid, curve, color=RED)
        _draw_costs(errors, costs[:, :degree])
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
        return "Converging: each tangent lands nearer to the root than the last."
    if start == 1:
        return "Bouncing: each tangent leads back to the place before."
    return "Diverging: the slope is so flat out here that each tangent lands farther away."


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
