"""Pictures of decision trees: their diagrams, and the regions that they carve out."""

from collections.abc import Iterator, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from coursekit.models import ensemble, tree
from coursekit.models.tree import Node
from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import Grid, class_dots, dots, exact, key, literal, padded, strokes
from coursekit.plots.style import COLORS, GRAY, GREEN, INK, MARKERS, ORANGE, new_figure

_BOX = {"facecolor": "white", "edgecolor": GRAY, "linewidth": 0.6, "pad": 2.5}


def _boxes(node: Node, limits: Array) -> Iterator[tuple[Node, Array]]:
    """Each leaf with its rectangle, as a (low, high) row for each of the two features."""
    if not node.children:
        yield node, limits
    for child, end in zip(node.children, (1, 0), strict=False):
        narrower = limits.copy()
        narrower[node.feature, end] = node.threshold
        yield from _boxes(child, narrower)


def regions(ax: Axes, root: Node) -> None:
    """Outline each leaf's rectangle, and tint it by the class that it predicts."""
    boxes = list(_boxes(root, np.array([ax.get_xlim(), ax.get_ylim()])))
    for k in (0, 1):
        corners = [
            [(left, low), (right, low), (right, high), (left, high)]
            for leaf, ((left, right), (low, high)) in boxes
            if (leaf.value >= 0.5) == k
        ]
        if corners:
            outline = Path.make_compound_path_from_polys(np.array(corners))
            ax.add_artist(PathPatch(outline, facecolor=(COLORS[k], 0.16), edgecolor=GRAY, lw=0.5))


def short_threshold(t: float, x: Array) -> float:
    """t, to four digits or as many more as it takes to stay put and pick the same examples."""
    rounded = (float(f"{t:.{digits}g}") for digits in range(4, 18))
    close = (short for short in rounded if abs(short - t) <= np.ptp(x) / 1000)
    return next(short for short in close if np.array_equal(x <= short, x <= t))


def diagram(
    ax: Axes, root: Node, labels: Sequence[str], spelled: int, X: Array | None = None
) -> list[tuple[float, int]]:
    """Draw a tree with yes to the left and the top levels spelled out. Gives the leaves' places.

    Thresholds are shortened only as far as the examples in X would not notice.
    """
    edges: list[tuple[float, float]] = []
    places: list[tuple[float, int]] = []
    classes = np.array([leaf.value >= 0.5 for leaf in tree.leaves(root)])

    def place(node: Node, depth: int) -> float:
        if not node.children:
            places.append(((len(places) + 0.5) / len(classes), depth))
            return places[-1][0]
        yes, no = (place(child, depth + 1) for child in node.children)
        edges.extend([(yes, depth + 1), (yes, depth), (no, depth), (no, depth + 1)])
        if depth < spelled:
            t = node.threshold
            t = float(f"{t:.15g}") if X is None else short_threshold(t, X[:, node.feature])
            question = literal(f"{labels[node.feature]} ≤ {exact(t)}")
            x = float(np.clip((yes + no) / 2, 0.2, 0.8))
            ax.text(x, depth, question, ha="center", va="center", size=8, bbox=_BOX)
        return (yes + no) / 2

    place(root, 0)
    strokes(ax, *np.transpose(edges).reshape(2, -1, 4), color=GRAY, linewidth=1)
    for k in (0, 1):
        across, down = np.array(places)[classes == k].T
        dots(ax, across, down, COLORS[k], MARKERS[k], markersize=7)
    return places


@still
def small_tree(
    root: Node, labels: Sequence[str], names: Sequence[str], alt: str
) -> tuple[Figure, str]:
    """A tree of a few leaves, with every question and count written out."""
    figure, (ax,) = new_figure(height=2.8)
    places = diagram(ax, root, labels, spelled=tree.DEEPEST)
    for (x, depth), leaf in zip(places, tree.leaves(root), strict=True):
        k = int(leaf.value >= 0.5)
        agreeing = round(leaf.size * max(leaf.value, 1 - leaf.value))
        text = literal(f"{names[k]}\n{agreeing} of {leaf.size}")
        ax.text(x, depth + 0.15, text, ha="center", va="top", size=9)
    ax.set_title("yes goes left, no goes right", size=9, color=GRAY)
    ax.set(xlim=(0, 1), ylim=(max(depth for _, depth in places) + 0.7, -0.3))
    ax.set_axis_off()
    return figure, alt


@still
def entropy_curve(names: Sequence[str], alt: str) -> tuple[Figure, str]:
    """Entropy and Gini impurity, with five groups of ten examples drawn below them."""
    figure, (ax,) = new_figure(height=3.6)
    p = np.linspace(0, 1, 201)
    ax.plot(p, tree.binary_entropy(p), color=GREEN)
    ax.plot(p, 2 * p * (1 - p), "--", color=INK)
    ax.text(0.63, 1.0, "entropy H", color=GREEN)
    ax.text(0.56, 0.54, "Gini impurity G", color=INK)
    across, up = np.divmod(np.arange(10), 5)
    group = np.column_stack([0.03 * across - 0.015, 0.065 * up - 0.38])
    for count in (0, 1, 5, 8, 10):
        share = count / 10
        H = float(tree.binary_entropy(np.array(share)))
        class_dots(ax, group + [share, 0], (np.arange(10) < count).astype(int), names)
        ax.plot([share, share], [-0.07, H], ":", color=GRAY, linewidth=1)
        dots(ax, share, H, INK, markersize=7)
        side = np.sign(share - 0.5)
        ax.text(share + 0.035 * side, H + 0.04, f"{H:.2g}", ha="center")
    ax.set(xlim=(-0.08, 1.08), ylim=(-0.44, 1.15), yticks=[0, 0.5, 1], ylabel="impurity")
    ax.set(xticks=np.arange(11) / 10, xlabel=literal(f"p, the fraction that is {names[1]}"))
    key(figure)
    return figure, alt


@still
def one_split(y: Array, left: Array, names: Sequence[str]) -> tuple[Figure, str]:
    """A small group above its two branches, each with its entropy."""
    figure, (ax,) = new_figure(height=2.7)
    for x, height, group in ((0, 1, y), (-1, 0, y[left]), (1, 0, y[~left])):
        across = x + 0.11 * (np.arange(len(group)) - (len(group) - 1) / 2)
        places = np.column_stack([across, np.full(len(group), height)])
        class_dots(ax, places, group, names, markersize=11)
        text = f"p = {group.sum()}/{len(group)},  H = {tree.binary_entropy(group.mean()):.2g}"
        ax.text(x, 1.25 if height else -0.27, text, ha="center", va="center")
    for x, answer, side in ((-1, "yes", left), (1, "no", ~left)):
        ax.annotate("", (0.9 * x, 0.16), (0.1 * x, 0.84), arrowprops={"arrowstyle": "->"})
        share = f"{answer}: {side.sum()} of {len(y)}"
        ax.text(0.6 * x, 0.56, share, ha="left" if x > 0 else "right")
    ax.set(xlim=(-2, 2), ylim=(-0.45, 1.4))
    ax.set_axis_off()
    key(figure)
    return figure, "A question divides a group into two branches, each with its own entropy."


@still
def boosting_rounds(x: Array, y: Array, labels: Sequence[str]) -> tuple[Figure, str]:
    """The model above, and below it the tree that is fitted to its residuals, for three rounds."""
    figure, _ = new_figure(3, height=4.8)
    figure.clear()
    axes = figure.subplots(2, 3, sharex=True, sharey="row")
    X, grid = x[:, None], np.linspace(*padded(x), 400)[:, None]
    model = ensemble.boost(X, y, rounds=3, alpha=1, depth=1)
    titles = ("h = mean", "h = mean + tree 1", "h = mean + tree 1 + tree 2")
    rounds = zip(axes.T, titles, model.stages(X), model.stages(grid), model.trees, strict=False)
    for count, ((above, below), title, h, fit, correction) in enumerate(rounds, 1):
        dots(above, x, y, GRAY, markersize=2.5)
        above.plot(grid, fit, color=INK)
        above.set_title(title)
        dots(below, x, y - h, GRAY, markersize=2.5)
        below.plot(grid, tree.predict(correction, grid), color=GREEN)
        below.set(title=f"tree {count} fits the residuals", xlabel=literal(labels[0]))
    axes[0, 0].set_ylabel(literal(labels[1]))
    axes[1, 0].set_ylabel("residual y − h")
    return figure, "Three rounds of boosting. Each tree fits the residuals, and adds a step to h."


@still
def trees_and_vote(
    forest: Sequence[Node],
    X: Array,
    y: Array,
    labels: Sequence[str],
    names: Sequence[str],
    alt: str,
) -> tuple[Figure, str]:
    """Where the first three trees predict class 1, and where the whole forest does."""
    figure, axes = new_figure(4, height=3)
    panels = {f"tree {i + 1}": forest[i : i + 1] for i in range(3)}
    panels[f"the vote of {len(forest)}"] = forest
    for ax, (title, voters) in zip(axes, panels.items(), strict=True):
        class_dots(ax, X, y, names, markersize=3)
        ax.set(xlim=padded(X[:, 0]), ylim=padded(X[:, 1]), xlabel=literal(labels[0]), title=title)
        ax.tick_params(labelleft=ax is axes[0])
        grid = Grid(ax, 130)
        grid.shade(ensemble.predict_forest(voters, grid.points) - 0.5, ORANGE, alpha=0.25)
    axes[0].set_ylabel(literal(labels[1]))
    axes[0].fill([], [], color=ORANGE, alpha=0.25, label=literal(f"predicted {names[1]}"))
    key(figure)
    return figure, alt


@still
def pixels(places: Array, grays: Array, alt: str = "A gray picture.") -> tuple[Figure, str]:
    """Grays from 0 to 255, each at its (row, column). Any other pixel is left blank."""
    rows, columns = np.transpose(places).astype(int)
    picture = np.full((rows.max() + 1, columns.max() + 1), np.nan)
    picture[rows, columns] = np.ravel(grays)
    figure, (ax,) = new_figure(height=3.6)
    ax.imshow(picture, cmap="gray", vmin=0, vmax=255, interpolation="nearest")
    ax.set(xlabel="column", ylabel="row")
    ax.grid(False)
    return figure, alt
