"""Still pictures for support vector machines."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from coursekit.models import svm
from coursekit.models.features import add_ones
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import Grid, class_dots, dots, frame_points, key, name_axes, padded
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, PURPLE, RED, new_figure

Lines = Mapping[str, Sequence[float]]
_CLASSES = ("y = 0", "y = 1")


def margin_band(grid: Grid, z: Array, edge: float) -> None:
    """The line z = 0, and the band that reaches `edge` to either side of it."""
    grid.shade(edge - np.abs(z), GRAY, alpha=0.15)
    grid.outline(z)
    for side in (-edge, edge):
        grid.outline(z - side, GRAY, linewidth=1, linestyle="--")


def _square_plane(
    ax: Axes, X: Array, y: Array, labels: Sequence[str], names: Sequence[str]
) -> Grid:
    class_dots(ax, X, y, names)
    name_axes(ax, labels)
    ax.set(xlim=padded(X), ylim=padded(X), aspect="equal")
    return Grid(ax, 200)


@still
def separating_lines(
    X: Array, y: Array, lines: Lines, labels: Sequence[str], names: Sequence[str]
) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=4.2)
    grid = _square_plane(ax, X, y, labels, names)
    for name, theta in lines.items():
        z = add_ones(grid.points) @ theta
        grid.outline(z, linewidth=1.3)
        on_line = grid.points[np.abs(z) < 0.01]
        end = on_line[on_line.sum(axis=1).argmax()]
        ax.annotate(name, tuple(end), (4, 2), textcoords="offset points", annotation_clip=False)
    key(figure)
    return figure, "Three lines. Each separates the two species without a mistake."


@still
def margins(
    X: Array, y: Array, lines: Lines, labels: Sequence[str], names: Sequence[str]
) -> tuple[Figure, str]:
    figure, axes = new_figure(len(lines), height=3.9)
    for ax, (name, theta) in zip(axes, lines.items(), strict=True):
        grid, unit = (
            _square_plane(ax, X, y, labels, names),
            np.array(theta) / np.hypot(theta[1], theta[2]),
        )
        margin = np.abs(add_ones(X) @ unit).min()
        margin_band(grid, add_ones(grid.points) @ unit, margin)
        ax.set_title(f"{name.capitalize()}: margin {margin:.2f}")
        ax.label_outer()
    key(figure)
    return figure, "The margin is the distance from the solid line to either dashed line."


@still
def score_and_distance() -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=4.6)
    ax.set(xlim=(-1.2, 1.7), ylim=(-0.9, 1.35), aspect="equal", xlabel="x₁", ylabel="x₂")
    grid = Grid(ax, 200)
    scores, across, along = grid.points @ [3, 4], np.array([0.6, 0.8]), np.array([0.8, -0.6])
    margin_band(grid, scores, 1)
    for z in range(-1, 6):
        if z > 1:
            grid.outline(scores - z, FAINT, linewidth=0.8)
        x1, x2 = z / 5 * across - 0.55 * along
        words, white = f"z = {z}".replace("-", "−"), {"color": "white", "pad": 1}
        ax.text(x1, x2, words, rotation=-37, ha="center", va="center", bbox=white)

    def arrow(start: Array, step: Array, color: str, words: str, offset: tuple[int, int]) -> None:
        look = {"arrowstyle": "-|>", "color": color, "lw": 2.2, "shrinkA": 0, "shrinkB": 0}
        end, box = tuple(start + step), {"facecolor": "white", "edgecolor": color}
        ax.annotate("", end, tuple(start), arrowprops=look)
        ax.annotate(words, end, offset, textcoords="offset points", bbox=box, va="center")

    arrow(np.zeros(2), along, PURPLE, "1 unit along the\nboundary: z stays 0", (10, -6))
    arrow(np.zeros(2), across, GREEN, "1 unit in the direction\nof θ: z rises by 5", (10, 6))
    arrow(0.45 * along, across / 5, RED, "1/5 of a unit: z rises by 1", (10, 8))
    dots(ax, 0, 0, INK, markersize=7, zorder=4)
    return figure, "Lines of equal score for z = 3x₁ + 4x₂. The solid line is the boundary."


@still
def hinge_and_log_loss() -> tuple[Figure, str]:
    figure, axes = new_figure(2, height=3.1)
    z = np.linspace(-3, 3, 121)
    for ax, y, sign in zip(axes, (1, 0), (1, -1), strict=True):
        ax.axvspan(-1, 1, color=GRAY, alpha=0.15, linewidth=0)
        ax.text(0, 4, "inside\nthe margin", va="top", ha="center")
        ax.plot(z, np.maximum(0, 1 - sign * z), color=RED, linewidth=2.5, label="hinge loss")
        ax.plot(z, np.logaddexp(0, -sign * z), "--", color=INK, linewidth=1.2, label="log loss")
        arrow = {"arrowstyle": "->", "color": RED}
        words, corner = "hinge loss is 0\nfrom here on", (sign, 0.05)
        ax.annotate(words, corner, (2.1 * sign, 1.2), ha="center", arrowprops=arrow)
        ax.set(title=f"An example with y = {y}", xlabel="score z", ylabel="loss")
    key(figure)
    return figure, "The hinge loss is 0 from z = 1 upward if y = 1, and from −1 downward if y = 0."


@still
def lifting_a_line() -> tuple[Figure, str]:
    figure, (before, after) = new_figure(2, height=2.9)
    x, curve = np.arange(-3, 4), np.linspace(-3.2, 3.2, 65)
    y = (np.abs(x) > 1).astype(int)
    before.axhline(0, color=FAINT)
    class_dots(before, np.column_stack([x, 0 * x]), y, _CLASSES, markersize=10)
    before.set(title="One feature", xlabel="x", yticks=[])
    before.spines["left"].set_visible(False)
    after.plot(curve, curve**2, color=FAINT)
    class_dots(after, np.column_stack([x, x**2]), y, _CLASSES, markersize=10)
    after.axhline(2.5, color=INK, label="boundary")
    after.set(title="Two features", xlabel="x", ylabel="new feature x²")
    key(figure)
    return figure, "The outer examples have a large x², so they rise above the line x² = 2.5."


@still
def lifting_a_plane() -> tuple[Figure, str]:
    rng, y = np.random.default_rng(0), np.repeat([0, 1], [30, 50])
    radius = np.where(y, rng.uniform(1.8, 2.2, 80), np.sqrt(rng.uniform(0, 1, 80)))
    angle = 2.4 * np.arange(80)
    X = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    figure, (before, placeholder, after) = new_figure((3, 5, 3), height=4)
    for ax, title in ((before, "1. No line separates them"), (after, "3. Seen from above")):
        grid = _square_plane(ax, X, y, ("x₁", "x₂"), _CLASSES)
        ax.set_title(title)
    grid.outline(np.sum(grid.points**2, axis=1) - 2)

    lifted = figure.add_subplot(placeholder.get_subplotspec(), projection="3d")
    placeholder.set(xticks=[], yticks=[], frame_on=False)
    placeholder.set_title("2. Lifted: a plane separates them", y=0.9)
    lifted.computed_zorder = False
    lifted.patch.set_visible(False)
    for k, color, marker in ((0, BLUE, "o"), (1, ORANGE, "^")):
        lifted.plot(*X[y == k].T, radius[y == k] ** 2, marker, color=color, ms=5, zorder=1 + 3 * k)
    corners, turn = np.meshgrid([-2.3, 2.3], [-2.3, 2.3]), np.linspace(0, 2 * np.pi, 60)
    r, t = np.meshgrid(np.linspace(0, 2.2, 12), np.linspace(0, 2 * np.pi, 49))
    bowl = r * np.cos(t), r * np.sin(t), r**2
    lifted.plot_wireframe(*bowl, rstride=4, cstride=11, color=FAINT, linewidth=0.7, zorder=0)
    lifted.plot_surface(*corners, np.full((2, 2), 2), color=GRAY, alpha=0.3, shade=False, zorder=2)
    lifted.plot(2**0.5 * np.cos(turn), 2**0.5 * np.sin(turn), 2, color=INK, zorder=3)
    lifted.set(xlabel="x₁", ylabel="x₂")
    lifted.text(2.6, 2.6, 5.4, "x₃")
    lifted.grid(False)
    lifted.set(xticks=[-2, 0, 2], yticks=[-2, 0, 2], zticks=[0, 2, 4])
    lifted.view_init(elev=14, azim=-60)
    lifted.set_box_aspect((1, 1, 0.95), zoom=1)
    key(figure)
    return figure, (
        "Each example is lifted to the height x₃ = x₁² + x₂². The gray plane at height 2 separates "
        "the classes. The points that are lifted to exactly that height form the black circle."
    )


@still
def kernel_widths(
    X: Array, y: Array, X_val: Array, y_val: Array, labels: Sequence[str], names: Sequence[str]
) -> tuple[Figure, str]:
    figure, axes = new_figure(3, height=3.7)
    widths = {"underfits": 10, "fits well": 1, "overfits": 0.05}
    for ax, (verdict, sigma) in zip(axes, widths.items(), strict=True):
        model = svm.fit_gaussian_svm(X, y, 10, sigma)
        class_dots(ax, X, y, names, markersize=4)
        frame_points(ax, X, labels)
        grid = Grid(ax, 140 if sigma < 1 else 50)
        z = model.decision_function(grid.points)
        grid.shade(z, ORANGE)
        grid.outline(z, linewidth=1.2)
        errors = f"{1 - model.score(X, y):.2f}, validation {1 - model.score(X_val, y_val):.2f}"
        ax.set_title(f"σ = {sigma}: {verdict}\ntraining error {errors}", size=10)
        ax.label_outer()
    key(figure)
    return figure, f"Three Gaussian SVMs with C = 10. They predict {names[1]} in the shaded region."
