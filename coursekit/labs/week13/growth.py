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
from coursekit.plots.parts import dots, key
from coursekit.plots.style import BLUE, RED, styled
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


def _frame(drawn: Axes, scores: Axes) -> None:
    drawn.set(xlim=(0, 1), ylim=(_DEEPEST + 0.5, -0.7), xticks=[], ylabel="depth")
    drawn.set_xlabel("yes goes left, no goes right")
    drawn.spines["bottom"].set_visible(False)
    scores.set(xlim=(-0.5, _DEEPEST + 0.5), ylim=(0.4, 1.02), xlabel="depth", ylabel="accuracy")
    scores.plot([], [], "--", color=BLUE, label="training")
    scores.plot([], [], color=RED, label="validation")


def _by_depth(full: Node, min_examples: int, X: Array, y: Array) -> list[float]:
    trees = (tree.pruned(full, depth, min_examples) for depth in range(_DEEPEST + 1))
    return [metrics.accuracy(tree.predict(root, X) >= 0.5, y) for root in trees]


def _what_stops(full: Node, depth: int, min_examples: int) -> str:
    """Which rule, if relaxed by itself, would let the tree grow."""
    root = tree.pruned(full, depth, min_examples)
    deeper = tree.pruned(full, depth + 1, min_examples) != root
    smaller = tree.pruned(full, depth) != root
    if deeper and smaller:
        return "Each of the two rules stops some branch."
    if deeper or smaller:
        return f"Only {'the depth' if deeper else 'min examples'} stops it from growing."
    if root == full:
        return "It is fully grown."
    return "It can grow only if you relax both rules."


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
        "training and validation accuracy at every depth.",
        panels=(4, 4, 3),
        code=lab_code(information_gain=information_gain, split_threshold=split_threshold),
    )
    plane, drawn, scores = lab.axes
    on_top(*draw_plane(plane, table, target, labels, names, zorder=1.5))
    _frame(drawn, scores)
    key(lab.figure)
    full = cache(lambda code: _grown_with(code, table, target))
    known = np.vstack([table, unseen])

    @cache
    def curves(min_examples: int, code: Code) -> list[list[float]]:
        sets = ((table, target), (unseen, truth))
        return [_by_depth(full(code), min_examples, *examples) for examples in sets]

    @lab.draws(
        depth=Slider("depth", range(_DEEPEST + 1), start=3, plays=True),
        min_examples=Slider("min examples", _MIN_EXAMPLES),
    )
    def draw(depth: int, min_examples: int, code: Code) -> Reading:
        root = tree.pruned(full(code), depth, min_examples)
        regions(plane, root)
        count = len(diagram(drawn, root, labels, spelled=1, X=known))
        train, validation = curves(min_examples, code)
        for curve, dashes, color in ((train, "--", BLUE), (validation, "-", RED)):
            scores.plot(curve, dashes, color=color)
            dots(scores, depth, curve[depth], color, markersize=7)
        seen, new = train[depth], validation[depth]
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
