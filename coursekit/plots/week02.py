"""Still pictures for linear regression with many features."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from coursekit.models import features, linear
from coursekit.models.optimize import gradient_descent
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import cost_rings, dots, key, number
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, ORANGE, RED, new_figure


def _draw_table(ax: Axes, values: Array, left: float, name: str, tinted: range) -> None:
    """A matrix or a column of numbers, centered on height 0, with some of its rows tinted."""
    table = values.reshape(len(values), -1)
    for (row, column), value in np.ndenumerate(table):
        x, y = left + column, len(table) / 2 - row - 1
        color = (ORANGE, 0.35) if row in tinted else "white"
        ax.add_patch(Rectangle((x, y), 1, 1, facecolor=color, edgecolor=FAINT))
        ax.text(x + 0.5, y + 0.5, number(value), ha="center", va="center", size=12)
    middle = left + table.shape[1] / 2
    ax.text(middle, len(table) / 2 + 0.2, name, ha="center", size=13)
    ax.text(middle, -len(table) / 2 - 0.5, f"shape {values.shape}", ha="center", color=GRAY)


def _working(row: Array, v: Array) -> str:
    factors = [f"({number(b)})" if b < 0 else number(b) for b in v]
    return " + ".join(f"{number(a)}×{b}" for a, b in zip(row, factors, strict=True))


@still
def product(
    A: Array, v: Array, names: tuple[str, str, str], row_names: Sequence[str] = ()
) -> tuple[Figure, str]:
    """A @ v in numbers, with each row's arithmetic. `names` are for A, v and the result."""
    figure, (ax,) = new_figure(height=2.6)
    figure.set_figwidth(9)
    (rows, columns), result = A.shape, A @ v
    last = range(rows - 1, rows)
    _draw_table(ax, A, 0, names[0], last)
    _draw_table(ax, v, columns + 1, names[1], range(columns))
    _draw_table(ax, result, columns + 3, names[2], last)
    for x, sign in ((columns + 0.5, "@"), (columns + 2.5, "=")):
        ax.text(x, 0, sign, ha="center", va="center", size=15)
    heights, half = (rows - 1) / 2 - np.arange(rows), max(A.shape) / 2
    for height, row in zip(heights, A, strict=True):
        ax.text(columns + 4.2, height, f"= {_working(row, v)}", va="center", size=11)
    for height, name in zip(heights, row_names, strict=False):
        ax.text(-0.2, height, name, ha="right", va="center", size=11)
    ax.set(xlim=(-2, 2.4 * columns + 4.6), ylim=(-half - 0.7, half + 0.8))
    ax.set_axis_off()
    return figure, (
        f"Each row of {names[0]} is multiplied by the vector of {len(v)} numbers, pair by pair, "
        f"and the products are added. The last row gives {number(result[-1])}."
    )


def _draw_descent(ax: Axes, X: Array, y: Array, alpha: float, labels: Sequence[str]) -> None:
    """Fifteen steps on the contours of two centered features, with equal units on both axes."""
    y = y - y.mean()
    best, hessian = linear.normal_equation(X, y), linear.hessian(X)
    path = gradient_descent(linear.gradient, np.zeros(2), X, y, alpha, 15)
    cost_rings(ax, best, hessian, best @ hessian @ best / 2 * (np.arange(1, 6) / 5) ** 2)
    ax.plot(*path.T, ".-", color=RED, linewidth=1, markersize=5)
    dots(ax, 0, 0, INK, "s", markersize=7)
    dots(ax, best[0], best[1], INK, "*", markersize=12)
    ax.annotate("start", (0, 0), (-7, 5), textcoords="offset points", ha="right")
    half = 0.85 * np.linalg.norm(best) * np.array([1, 0.75])
    low, high = 0.7 * best - 1.15 * half, 0.7 * best + 1.15 * half
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set(xlabel=f"θ₁, for {labels[0]}", ylabel=f"θ₂, for {labels[1]}")


@still
def before_and_after_scaling(X: Array, y: Array, labels: Sequence[str]) -> tuple[Figure, str]:
    """X has two columns, and no column of ones."""
    figure, (before, after) = new_figure(2, height=3.6)
    centered = X - X.mean(axis=0)
    nearly_too_large = 1.85 / np.linalg.eigvalsh(linear.hessian(centered)).max()
    _draw_descent(before, centered, y, nearly_too_large, labels)
    _draw_descent(after, features.scale_features(X)[0], y, 0.5, labels)
    before.set_title("Different spreads: a narrow valley")
    after.set_title("Equal spreads: nearly circles")
    return figure, (
        "Fifteen steps of gradient descent. Left: they zigzag, and end far from the minimum, "
        "which is the star. Right: they go almost straight to it."
    )


@still
def standardized_pairs(pairs: Mapping[tuple[str, str], Array], y: Array) -> tuple[Figure, str]:
    """Each key names the two columns of its matrix."""
    figure, axes = new_figure(len(pairs), height=3.6)
    for ax, (labels, X) in zip(axes, pairs.items(), strict=True):
        _draw_descent(ax, features.scale_features(X)[0], y, 0.5, labels)
        ax.set_title(f"{labels[0]} and {labels[1]}, standardized")
    return figure, (
        "Fifteen steps with the same α. Weakly correlated features give nearly round contours. "
        "Strongly correlated ones give a diagonal valley, and the steps do not reach the star."
    )


@still
def zero_slopes(X: Array, y: Array) -> tuple[Figure, str]:
    """The contours of a line's cost, and the two rows of its normal equation."""
    figure, (ax,) = new_figure(height=3.7)
    best = linear.normal_equation(X, y)
    theta_0 = best[0] + np.array([-60, 60])
    cost_rings(ax, best, linear.hessian(X), np.array([20, 80, 180, 320]))
    looks = (("θ₀", BLUE, "-"), ("θ₁", RED, "--"))
    for (a, b), total, (name, color, dashes) in zip(X.T @ X, X.T @ y, looks, strict=True):
        label = f"the slope for {name} is zero"
        ax.plot(theta_0, (total - a * theta_0) / b, dashes, color=color, label=label)
    dots(ax, best[0], best[1], INK, "*", markersize=14, label="both are zero: the minimum")
    ax.set(xlim=theta_0, ylim=best[1] + np.array([-40, 40]), xlabel="θ₀", ylabel="θ₁")
    ax.legend(loc="upper right")
    return figure, "Two straight lines cross at the center of the contours of J."


@still
def curve_becomes_line() -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=2.9)
    width, grid = np.arange(2, 21, 2), np.linspace(0, 21, 100)
    prices = 5 + 0.1 * width**2 + np.random.default_rng(0).normal(0, 1, len(width))
    theta = linear.normal_equation(features.add_ones(width**2), prices)
    panels = ((1, "x: the width (meters)", "A curve in x"), (2, "x²", "A straight line in x²"))
    for ax, (power, xlabel, title) in zip(axes, panels, strict=True):
        ax.plot(grid**power, theta[0] + theta[1] * grid**2, color=RED)
        dots(ax, width**power, prices, BLUE, markersize=7)
        ax.set(xlabel=xlabel, ylabel="price ($1,000s)", title=title)
    return figure, "Both panels show the same ten gardens, and the same model, h = θ₀ + θ₁x²."


@still
def curvatures(X: Array) -> tuple[Figure, str]:
    """The bowl of a line's squared error, and a cut along each of its eigenvectors."""
    H = X.T @ X / len(X)
    eigenvalues, eigenvectors = np.linalg.eigh(H)
    figure, (rings, cuts) = new_figure(2, height=3.9)
    distance = np.linspace(-100, 100, 101)
    cost_rings(rings, np.zeros(2), H, eigenvalues[0] / 2 * np.array([40, 80, 120, 160, 220]) ** 2)
    looks = (("along the valley", BLUE, "--"), ("across the valley", RED, "-"))
    for c, direction, (name, color, dashes) in zip(eigenvalues, eigenvectors.T, looks, strict=True):
        rings.plot(*np.outer(direction, distance), dashes, color=color)
        label = f"{name}: curvature {number(c, 2)}"
        cuts.plot(distance, c * distance**2 / 2, dashes, color=color, label=label)
    dots(rings, 0, 0, INK, "*", markersize=12)
    rings.set(xlim=(-200, 200), ylim=(-140, 140), aspect="equal", title="Two directions")
    rings.set(xlabel="θ₀ minus the best θ₀", ylabel="θ₁ minus the best θ₁")
    cuts.set(xlabel="distance from the minimum", ylabel="J minus the lowest J")
    cuts.set_title("The cost in each direction")
    key(figure)
    return figure, (
        "Left: long, tilted contours, with one line along them and one across, at right angles. "
        "Right: along the first the cost is almost flat, and along the second it is a narrow U."
    )
