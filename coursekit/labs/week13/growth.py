"""One tree, under two of the stopping rules."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.plane import CLASSES, FEATURES, draw_plane
from coursekit.labs.week13.examples import labeled
from coursekit.live import Lab, Reading, Slider, on_top
from coursekit.live.code import Code
from coursekit.models import metrics, tree
from coursekit.models.tree import Node
from coursekit.models.types import Array
from coursekit.plots.parts import (
    dots,
    key,
    log_axis,
)
from coursekit.plots.style import FAINT, GREEN, INK, styled
from coursekit.plots.week13 import diagram, regions
from coursekit.words import counted

_DEEPEST = 10
_MIN_EXAMPLES = (2, 4, 6, 10, 20, 30, 50, 80, 150)


def _grown_with(code: Code, X: Array, y: Array) -> Node:
    """`tree.grow`, with the exercises in place of its quick search."""
    questions = [
        (round(code.information_gain(y, x <= t), 10), j, t)
        for j, x in enumerate(X.T)
        if np.ptp(y) and np.ptp(x)
        for t in [code.split_threshold(x, y)]
        if x.min() <= t < x.max()
    ]
    if not questions:
        return Node(y.mean(), len(y))
    _, j, t = max(questions, key=lambda question: question[0])
    left = X[:, j] <= t
    children = tuple(_grown_with(code, X[side], y[side]) for side in (left, ~left))
    return Node(y.mean(), len(y), j, t, children)


def _questions(node: Node, depth: int = 0) -> list[tuple[int, int]]:
    """The size and the depth of every node that splits."""
    below = [place for child in node.children for place in _questions(child, depth + 1)]
    return [(node.size, depth), *below] if node.children else []


def _frame(drawn: Axes, rules: Axes, m: int) -> None:
    for ax in (drawn, rules):
        ax.set_ylim(_DEEPEST + 0.5, -0.7)
    drawn.set(xlim=(0, 1), xticks=[], xlabel="yes goes left, no goes right", ylabel="depth")
    drawn.spines["bottom"].set_visible(False)
    log_axis(rules.xaxis)
    rules.set(xlim=(1.3, 1.4 * max(m, *_MIN_EXAMPLES)), yticks=[], xlabel="examples")
    rules.fill([], [], color=GREEN, alpha=0.18, linewidth=0, label="allowed to split")
    dots(rules, [], [], INK, label="a question asked")
    dots(rules, [], [], FAINT, label="not asked")


def _draw_rules(ax: Axes, full: Node, root: Node, depth: int, min_examples: int) -> None:
    """Every question of the full tree, and the corner in which the two rules allow them."""
    across, down = (min_examples - 0.5, ax.get_xlim()[1]), (-0.7, depth - 0.5)
    ax.fill(np.repeat(across, 2), [*down, *down[::-1]], color=GREEN, alpha=0.18, linewidth=0)
    ax.axvline(across[0], color=GREEN, linewidth=1)
    ax.axhline(down[1], color=GREEN, linewidth=1)
    for node, color in ((full, FAINT), (root, INK)):
        sizes, depths = np.reshape(_questions(node), (-1, 2)).T
        dots(ax, sizes, depths, color)


def _what_stops(full: Node, depth: int, min_examples: int) -> str:
    """Which rule, if relaxed by itself, would let the tree grow."""
    root = tree.pruned(full, depth, min_examples)
    deeper = tree.pruned(full, depth + 1, min_examples) != root
    smaller = tree.pruned(full, depth) != root
    if deeper and smaller:
        return "Each of the two rules is holding back some branch."
    if deeper or smaller:
        return f"Only {'the depth' if deeper else 'min examples'} is holding it back."
    if root == full:
        return "It is fully grown."
    return "It can grow only if both rules give way."


@styled
def growing(
    X: ArrayLike,
    y: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    information_gain: Function | None = None,
    split_threshold: Function | None = None,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """A tree on two features, under two of the stopping rules."""
    table, target = labeled(X, y, 2)
    unseen, truth = labeled(X_val, y_val, 2, "_val")
    lab = Lab(
        "The rectangles into which a tree cuts the plane, the same tree as a diagram, and its "
        "questions by depth and size, inside or outside what the stopping rules allow.",
        panels=(4, 4, 1.5),
        code=lab_code(information_gain=information_gain, split_threshold=split_threshold),
    )
    plane, drawn, rules = lab.axes
    on_top(*draw_plane(plane, table, target, labels, names, zorder=1.5))
    _frame(drawn, rules, len(target))
    key(lab.figure)
    full = cache(lambda code: _grown_with(code, table, target))
    known = np.vstack([table, unseen])

    @lab.draws(
        depth=Slider("depth", range(_DEEPEST + 1), start=1, plays=True),
        min_examples=Slider("min examples", _MIN_EXAMPLES),
    )
    def draw(depth: int, min_examples: int, code: Code) -> Reading:
        root = tree.pruned(full(code), depth, min_examples)
        regions(plane, root)
        count = len(diagram(drawn, root, labels, spelled=2, X=known))
        _draw_rules(rules, full(code), root, depth, min_examples)
        seen = metrics.accuracy(tree.predict(root, table) >= 0.5, target)
        new = metrics.accuracy(tree.predict(root, unseen) >= 0.5, truth)
        measured = (
            f"{counted(count, 'leaf', 'leaves')}. Accuracy {seen:.2f} on the training "
            f"set and {new:.2f} on the validation set."
        )
        return Reading(
            f"{measured} {_what_stops(full(code), depth, min_examples)}",
            measured=measured,
            leaves=count,
            train=seen,
            validation=new,
        )

    return lab
