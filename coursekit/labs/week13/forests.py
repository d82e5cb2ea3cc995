"""More and more trees, and their vote."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.plane import CLASSES
from coursekit.labs.week13.examples import labeled
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import metrics, tree
from coursekit.models.types import Array
from coursekit.plots.parts import (
    class_dots,
    dots,
    key,
    literal,
    log_axis,
    sticks,
)
from coursekit.plots.style import FAINT, GRAY, GREEN, styled

_COUNTS = (1, 3, 5, 7, 9, 13, 17, 21, 27, 35, 45, 55, 67, 81, 101)


def _grown(
    X: Array, y: Array, X_val: Array, y_val: Array, features: int, code: Code
) -> tuple[Array, Array, Array]:
    """Each tree's votes, the accuracy of each count of them, and each tree's first feature."""
    rng = np.random.default_rng(0)
    samples = code.bootstrap_rows(len(y), _COUNTS[-1], rng).astype(int) % len(y)
    trees = [tree.grow(X[rows], y[rows], features=features, rng=rng) for rows in samples]
    votes = np.array([tree.predict(one, X_val) >= 0.5 for one in trees], dtype=int)
    together = [metrics.accuracy(code.majority_vote(votes[:b]), y_val) for b in _COUNTS]
    return votes, np.array(together), np.array([one.feature for one in trees])


def _frame(axes: Sequence[Axes], names: Sequence[str], n: int, lowest: float) -> None:
    shares, scores, roots = axes
    shares.axvline(0.5, color=FAINT, linewidth=1)
    shares.set(xlim=(-0.05, 1.05), ylim=(-0.5, 1.5), xlabel=literal(f"share voting {names[1]}"))
    shares.set_yticks([0, 1], list(map(literal, names)), rotation=90, va="center")
    log_axis(scores.xaxis)
    scores.set(xlim=(0.85, 120), ylim=(lowest - 0.03, 1.005))
    scores.set(xlabel="trees", ylabel="validation accuracy")
    scores.plot([], [], color=GREEN, label="the vote")
    scores.plot([], [], "--", color=GRAY, label="its average tree, alone")
    roots.set(xlim=(-1, n), ylim=(0, 1.02), xlabel="feature at the root", ylabel="share of trees")


@styled
def forest(
    X: ArrayLike,
    y: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    bootstrap_rows: Function | None = None,
    majority_vote: Function | None = None,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Let more and more trees vote on the validation set."""
    table, target = labeled(X, y)
    n = table.shape[1]
    if n < 2:
        raise CourseError("X needs at least two features for a forest to choose among.")
    unseen, truth = labeled(X_val, y_val, n, "_val")
    choice = lab_code(bootstrap_rows=bootstrap_rows, majority_vote=majority_vote)
    grown = cache(partial(_grown, table, target, unseen, truth))
    offers = [k for k in (1, 2, 3, 5, 10, 20) if k < n] + [n]
    lowest = min(grown(k, choice.trusted)[1].min() for k in progress_bar(offers, "Growing forests"))

    lab = Lab(
        "Each example's share of the votes, the forest's accuracy, and the trees' first questions.",
        panels=(4, 4, 3),
        height=3.5,
        code=choice,
    )
    shares, scores, roots = lab.axes
    _frame(lab.axes, names, n, lowest)
    key(lab.figure)
    heights = truth + np.random.default_rng(0).uniform(-0.35, 0.35, len(truth))

    @lab.draws(
        trees=Slider("trees", _COUNTS, start=5, plays=True),
        features=Slider("features per split", offers, start=n),
    )
    def draw(trees: int, features: int, code: Code) -> Reading:
        votes, together, first = grown(features, code)
        upto = _COUNTS.index(trees) + 1
        share = votes[:trees].mean(axis=0)
        alone = np.cumsum(np.mean(votes == truth, axis=1)) / np.arange(1, len(votes) + 1)
        class_dots(shares, np.column_stack([share, heights]), truth, names, markersize=4.5)
        scores.plot(np.arange(1, trees + 1), alone[:trees], "--", color=GRAY)
        scores.plot(_COUNTS[:upto], together[:upto], color=GREEN)
        dots(scores, trees, together[upto - 1], GREEN, markersize=8)
        opened = np.mean(first[:trees, None] == np.arange(n), axis=0)
        sticks(roots, np.arange(n), 0, opened, color=GRAY, linewidth=3)
        measured = (
            f"The vote of {trees} has accuracy {together[upto - 1]:.3f}; its average tree alone "
            f"has {alone[trees - 1]:.3f}. Features used at a root: {np.count_nonzero(opened)}."
        )
        return Reading(
            measured,
            measured=measured,
            vote=together[upto - 1],
            alone=alone[trees - 1],
            roots=np.count_nonzero(opened),
        )

    return lab
