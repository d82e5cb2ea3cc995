"""Still pictures for linear regression with one feature."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from coursekit.models import linear
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import dots, name_axes, number, padded
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, RED, new_figure


@still
def errors(
    x: Sequence[float], y: Sequence[float], theta: Sequence[float], labels: Sequence[str]
) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.2)
    edges = np.array(padded(np.array(x), 0.3))
    ax.plot(edges, theta[0] + theta[1] * edges, color=RED, label="predictions h")
    dots(ax, np.array(x), np.array(y), BLUE, markersize=8, label="true prices y")
    for area, price in zip(x, y, strict=True):
        h = theta[0] + theta[1] * area
        ax.plot([area, area], [price, h], color=GRAY, zorder=1)
        offset, side = ((-9, 0), "right") if price > h else ((9, -10), "left")
        words = f"error {number(h - price)}"
        ax.annotate(words, (area, price), offset, textcoords="offset points", ha=side)
    name_axes(ax, labels)
    ax.legend(loc="lower right")
    return figure, "Each error is the vertical distance from a dot to the line, with a sign."


@still
def learning_rates() -> tuple[Figure, str]:
    figure, axes = new_figure(4, height=2.8)
    theta = np.linspace(-2.4, 2.4, 100)
    runs = {  # the cost is θ²/2, so each step multiplies θ by 1 − α
        "Too small:\nconverges slowly": (0.08, -2),
        "Good:\nconverges quickly": (0.5, -2),
        "Large: overshoots,\nbut converges": (1.7, -2),
        "Too large:\ndiverges": (2.25, -0.7),
    }
    for ax, (title, (alpha, start)) in zip(axes, runs.items(), strict=True):
        path = start * (1 - alpha) ** np.arange(6)
        ax.plot(theta, theta**2 / 2, color=BLUE)
        ax.plot(path, path**2 / 2, "o-", color=RED, linewidth=1, markersize=4)
        dots(ax, start, start**2 / 2, INK, "s", markersize=7, zorder=3)
        ax.set(title=title, xlabel="θ", xticks=[], yticks=[])
    axes[0].set_ylabel("cost J")
    return figure, (
        "Each run starts at the black square. From left to right, the learning rate α grows. "
        "In the last run, every step lands higher than the one before."
    )


@still
def bowl(X: Array, y: Array) -> tuple[Figure, str]:
    best = linear.normal_equation(X, y)
    T0, T1 = np.meshgrid(best[0] + np.linspace(-250, 250, 81), best[1] + np.linspace(-150, 150, 81))
    J = np.vectorize(lambda t0, t1: linear.squared_error(np.array([t0, t1]), X, y))(T0, T1)
    figure, (placeholder, flat) = new_figure(2, height=4)
    surface = figure.add_subplot(
        placeholder.get_subplotspec(), projection="3d", computed_zorder=False
    )
    placeholder.remove()
    surface.plot_surface(T0, T1, J / 1000, cmap="viridis", rcount=40, ccount=40, linewidth=0)
    surface.contour(T0, T1, J / 1000, [2, 4, 10, 25, 50], colors="white", linewidths=0.8)
    surface.plot(*best, J.min() / 1000, "*", color="white", markeredgecolor=INK, markersize=12)
    surface.set(xlabel="θ₀", ylabel="θ₁", zlabel="J (thousands)", title="The cost as a surface")
    surface.view_init(elev=24, azim=-62)
    for axis in (surface.xaxis, surface.yaxis, surface.zaxis):
        axis.set_major_locator(MaxNLocator(4))
    lines = flat.contour(T0, T1, J, [2000, 4000, 10000, 25000, 50000], cmap="viridis", vmax=J.max())
    flat.clabel(lines, fmt=number, fontsize=9)
    dots(flat, best[0], best[1], INK, "*", markersize=12)
    flat.set(xlabel="intercept θ₀", ylabel="slope θ₁", title="The same, seen from above")
    return figure, (
        "Left: J over the plane of θ₀ and θ₁ is a long, narrow bowl. "
        "Right: its contours are nested ellipses around the lowest point, marked with a star."
    )


@still
def convex_or_not() -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=2.8)
    theta, ends = np.linspace(-2, 2, 200), [55, 145]
    shapes = {"Convex": theta**2, "Not convex": 1.5 * (theta**2 - 1.7) ** 2 / 2 + 0.5 * theta}
    for ax, (title, J) in zip(axes, shapes.items(), strict=True):
        ax.plot(theta, J, color=BLUE)
        ax.plot(theta[ends], J[ends], "o--", color=RED, linewidth=1.5)
        ax.set(title=title, xlabel="θ", ylabel="cost", xticks=[], yticks=[])
        sides = {"global minimum": theta < 0.02, "local minimum": theta > 0.02}
        for name, side in list(sides.items())[: 1 if title == "Convex" else 2]:
            lowest = theta[side][J[side].argmin()], J[side].min()
            dots(ax, *lowest, INK)
            ax.annotate(name, lowest, (0, -15), textcoords="offset points", ha="center")
        ax.set_ylim(J.min() - 0.2 * np.ptp(J))
    return figure, (
        "Two made-up costs. The convex one stays below the dashed line. The other rises above it, "
        "and has a local minimum that is not the global minimum."
    )


@still
def three_penalties(prices: Array) -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=2.9)
    guesses = np.linspace(60, 280, 221)
    errors = guesses[:, None] - prices
    penalties = {"Plain error": errors, "Absolute error": abs(errors), "Squared error": errors**2}
    for ax, (title, penalty) in zip(axes, penalties.items(), strict=True):
        average = penalty.mean(axis=1)
        ax.plot(guesses, average, color=BLUE)
        ax.set(title=title, xlabel="one guess for all ($1,000s)", ylabel="average over the houses")
        if (lowest := average.argmin()) > 0:
            ax.axvline(guesses[lowest], color=FAINT, linewidth=1, zorder=0)
            ax.set_title(f"{title}: best at {number(guesses[lowest])}")
    return figure, (
        "The average plain error is a sloping line with no minimum. The absolute error has a "
        "corner at its minimum. The squared error is smooth."
    )
