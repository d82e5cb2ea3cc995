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
from coursekit.models import ensemble, tree
from coursekit.models.types import Array
from coursekit.plots.parts import (
    class_dots,
    dots,
    key,
    literal,
)
from coursekit.plots.style import FAINT, GRAY, GREEN, RED, styled

_COUNTS = (1, 3, 5, 7, 9, 13, 17, 21, 27, 35, 43, 51)
_LINES = {
    "average tree, validation": (":", GRAY),
    "vote, out of bag": ("--", GREEN),
    "vote, validation": ("-", RED),
}


def _grown(
    X: Array, y: Array, X_val: Array, y_val: Array, features: int, code: Code
) -> tuple[Array, Array]:
    """Each tree's votes on the validation set, and the errors of `_LINES` at each count."""
    rng = np.random.default_rng(0)
    samples = code.bootstrap_rows(len(y), _COUNTS[-1], rng).astype(int) % len(y)
    trees = [tree.grow(X[rows], y[rows], features=features, rng=rng) for rows in samples]
    both = np.array([tree.predict(one, np.vstack([X, X_val])) >= 0.5 for one in trees], dtype=int)
    own, votes = np.split(both, [len(y)], axis=1)
    unseen = np.array([np.isin(np.arange(len(y)), rows, invert=True) for rows in samples])
    errors = [
        (
            np.mean(votes[:b] != y_val),
            ensemble.out_of_bag_error(own[:b], samples[:b], y) if unseen[:b].any() else np.nan,
            np.mean(code.majority_vote(votes[:b]) != y_val),
        )
        for b in _COUNTS
    ]
    return votes, np.transpose(errors)


def _frame(shares: Axes, scores: Axes, names: Sequence[str], highest: float) -> None:
    shares.axvline(0.5, color=FAINT, linewidth=1)
    shares.set(xlim=(-0.05, 1.05), ylim=(-0.5, 1.5))
    shares.set_xlabel(literal(f"share of the trees that vote {names[1]}"))
    shares.set_yticks([0, 1], list(map(literal, names)), rotation=90, va="center")
    scores.set(xlim=(-1, _COUNTS[-1] + 2), ylim=(0, 1.1 * highest + 0.01))
    scores.set(xlabel="trees", ylabel="error rate")
    for label, (dashes, color) in _LINES.items():
        scores.plot([], [], dashes, color=color, label=label)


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
    offers = [k for k in (1, 5) if k < n] + [n]
    forests = [grown(k, choice.trusted) for k in progress_bar(offers, "Growing forests")]

    lab = Lab(
        "Each validation example's share of the votes, and the errors as trees are added.",
        panels=2,
        height=3.5,
        code=choice,
    )
    shares, scores = lab.axes
    _frame(shares, scores, names, np.nanmax([errors for _, errors in forests]))
    key(lab.figure)
    heights = truth + np.random.default_rng(0).uniform(-0.35, 0.35, len(truth))

    @lab.draws(
        trees=Slider("trees", _COUNTS, start=35, plays=True),
        features=Slider("features per split", offers, start=n),
    )
    def draw(trees: int, features: int, code: Code) -> Reading:
        (votes, errors), notch = grown(features, code), _COUNTS.index(trees)
        share = votes[:trees].mean(axis=0)
        class_dots(shares, np.column_stack([share, heights]), truth, names, markersize=4.5)
        for curve, (dashes, color) in zip(errors, _LINES.values(), strict=True):
            scores.plot(_COUNTS, curve, dashes, color=color)
            dots(scores, trees, curve[notch], color, markersize=7)
        alone, out_of_bag, vote = errors[:, notch]
        measured = (
            f"The vote of {trees} has a validation error of {vote:.3f}, and its average tree "
            f"has {alone:.3f}."
        )
        if np.isfinite(out_of_bag):
            measured += f" The out-of-bag error is {out_of_bag:.3f}."
        return Reading(measured, measured=measured, vote=vote, alone=alone, out_of_bag=out_of_bag)

    return lab
