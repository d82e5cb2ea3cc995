"""One split, one tree, a forest, and boosting."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import CLASSES, FEATURES, draw_plane
from coursekit.live import Choice, Lab, Reading, Slider, on_top, progress_bar
from coursekit.live.code import Code
from coursekit.models import metrics, tree
from coursekit.models.tree import Node
from coursekit.models.types import Array
from coursekit.plots.parts import class_dots, dots, key, literal, log_axis, number, padded, sticks
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, RED, styled
from coursekit.plots.week13 import diagram, regions
from coursekit.words import counted


def _labeled(
    X: ArrayLike, y: ArrayLike, columns: int | None = None, suffix: str = ""
) -> tuple[Array, Array]:
    table = inputs.matrix(f"X{suffix}", X, columns)
    return table, inputs.labels(f"y{suffix}", y, table)


@styled
def split(
    X: ArrayLike,
    y: ArrayLike,
    labels: Sequence[str],
    binary_entropy: Function | None = None,
    information_gain: Function | None = None,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """Choose one question by hand. `labels` names the columns of X."""
    table, target = _labeled(X, y)
    inputs.varying("X", table)
    if not len(set(labels)) == len(labels) == table.shape[1]:
        raise CourseError(f"labels must give {table.shape[1]} different names, one per column.")
    columns = dict(zip(labels, table.T, strict=True))
    choice = lab_code(binary_entropy=binary_entropy, information_gain=information_gain)
    lab = Lab(
        "Examples cut by a threshold, the entropy on each side, and the gain of every threshold.",
        panels=(4, 3, 4),
        height=3.5,
        code=choice,
    )
    data, sides, curve = lab.axes
    heights = target + np.random.default_rng(0).uniform(-0.3, 0.3, len(target))
    before = float(tree.binary_entropy(target.mean()))
    # Both axes run along the feature's range, so that another feature needs no new background.
    data.set(xlim=(-6, 106), ylim=(-0.5, 1.5))
    data.set_xticks([0, 100], ["", ""])
    data.set_yticks([0, 1], list(map(literal, names)), rotation=90, va="center")
    sides.axhline(before, color=INK, linestyle=":", linewidth=1.5, label="entropy before the split")
    sides.fill([], [], color=GRAY, alpha=0.6, label="left branch")
    sides.fill([], [], color=FAINT, alpha=0.6, label="right branch")
    sides.set(xlim=(0, 1), ylim=(0, 1.05), xlabel="share of the examples", ylabel="entropy (bits)")
    highest = tree.best_split(table, target, "entropy")[2]
    curve.set(ylim=(-0.005, 1.15 * highest + 0.01), ylabel="information gain (bits)")
    curve.set(xlim=(-6, 106), xlabel="threshold (% along)")
    key(lab.figure)

    @cache
    def gains(feature: str, code: Code) -> tuple[Array, Array]:
        x = columns[feature]
        cuts = np.linspace(x.min(), x.max(), 51).round(10)
        return cuts, np.array([code.information_gain(target, x <= t) for t in cuts])

    for label in labels:
        gains(label, choice.trusted)
    below: dict[str, Any] = {"transform": data.get_xaxis_transform(), "ha": "center", "va": "top"}

    @lab.draws(
        feature=Choice("feature", labels),
        threshold=Slider("threshold", range(0, 101, 2), 20, readout="{}% along".format),
    )
    def draw(feature: str, threshold: int, code: Code) -> Reading:
        x, (cuts, gain) = columns[feature], gains(feature, code)
        t, here = cuts[threshold // 2], gain[threshold // 2]
        data.text(0, -0.035, number(x.min()), **below)
        data.text(100, -0.035, number(x.max()), **below)
        data.text(50, -0.11, literal(feature), **below)
        along = 100 * (x - x.min()) / np.ptp(x)
        class_dots(data, np.column_stack([along, heights]), target, names, markersize=4)
        data.plot([threshold] * 2, [-0.5, 1.5], color=INK)
        curve.plot(np.linspace(0, 100, len(gain)), gain, color=GREEN)
        dots(curve, threshold, here, INK, markersize=8)
        left, said = x <= t, []
        for side, start, color in ((left, 0, GRAY), (~left, left.mean(), FAINT)):
            if side.any():
                H, end = code.binary_entropy(target[side].mean()), start + side.mean()
                sides.fill([start, start, end, end], [0, H, H, 0], color=color, alpha=0.6, lw=0)
                said.append(f"{side.sum()} with entropy {H:z.2f}")
            else:
                said.append("none")
        return Reading(
            f"Is {feature} ≤ {t:.4g}? Yes: {said[0]}. No: {said[1]}. The gain is {here:.3f} bits.",
            gain=here,
            threshold=t,
        )

    return lab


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
    table, target = _labeled(X, y, 2)
    unseen, truth = _labeled(X_val, y_val, 2, "_val")
    lab = Lab(
        "The rectangles into which a tree cuts the plane, and the same tree as a diagram.",
        panels=2,
        code=lab_code(information_gain=information_gain, split_threshold=split_threshold),
    )
    plane, drawn = lab.axes
    on_top(*draw_plane(plane, table, target, labels, names, zorder=1.5))
    deepest = 10
    drawn.set(xlim=(0, 1), ylim=(deepest + 0.5, -0.7), xticks=[], ylabel="depth")
    drawn.set_xlabel("yes goes left, no goes right")
    drawn.spines["bottom"].set_visible(False)
    key(lab.figure)
    full = cache(lambda code: _grown_with(code, table, target))

    @lab.draws(
        depth=Slider("depth", range(deepest + 1), start=deepest),
        min_examples=Slider("min examples", (2, 4, 6, 10, 20, 30, 50, 80, 150)),
    )
    def draw(depth: int, min_examples: int, code: Code) -> Reading:
        root = tree.pruned(full(code), depth, min_examples)
        regions(plane, root)
        count = len(diagram(drawn, root, labels, spelled=2))
        seen = metrics.accuracy(tree.predict(root, table) >= 0.5, target)
        new = metrics.accuracy(tree.predict(root, unseen) >= 0.5, truth)
        held_back = root == tree.pruned(full(code), depth + 1, min_examples)
        idle = min_examples > 2 and root == tree.pruned(full(code), depth)
        return Reading(
            f"{counted(count, 'leaf', 'leaves')}. Accuracy {seen:.2f} on the training "
            f"set and {new:.2f} on the validation set."
            + held_back * " More depth changes nothing: other rules have stopped every branch."
            + idle * " At this depth, every node that splits has enough examples.",
            leaves=count,
            train=seen,
            validation=new,
        )

    return lab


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
    table, target = _labeled(X, y)
    n, counts = table.shape[1], (1, 3, 5, 7, 9, 13, 17, 21, 27, 35, 45, 55, 67, 81, 101)
    if n < 2:
        raise CourseError("X needs at least two features for a forest to choose among.")
    unseen, truth = _labeled(X_val, y_val, n, "_val")
    choice = lab_code(bootstrap_rows=bootstrap_rows, majority_vote=majority_vote)
    lab = Lab(
        "Each example's share of the votes, the forest's accuracy, and the trees' first questions.",
        panels=(4, 4, 3),
        height=3.5,
        code=choice,
    )
    shares, scores, roots = lab.axes

    @cache
    def grown(features: int, code: Code) -> tuple[Array, Array, Array]:
        rng = np.random.default_rng(0)
        samples = code.bootstrap_rows(len(target), counts[-1], rng).astype(int) % len(target)
        trees = [tree.grow(table[r], target[r], features=features, rng=rng) for r in samples]
        votes = np.array([tree.predict(one, unseen) >= 0.5 for one in trees], dtype=int)
        together = [metrics.accuracy(code.majority_vote(votes[:b]), truth) for b in counts]
        return votes, np.array(together), np.array([one.feature for one in trees])

    offers = [k for k in (1, 2, 3, 5, 10, 20) if k < n] + [n]
    lowest = min(grown(k, choice.trusted)[1].min() for k in progress_bar(offers, "Growing forests"))
    heights = truth + np.random.default_rng(0).uniform(-0.35, 0.35, len(truth))
    shares.axvline(0.5, color=FAINT, linewidth=1)
    shares.set(xlim=(-0.05, 1.05), ylim=(-0.5, 1.5), xlabel=literal(f"share voting {names[1]}"))
    shares.set_yticks([0, 1], list(map(literal, names)), rotation=90, va="center")
    log_axis(scores.xaxis)
    scores.set(xlim=(0.85, 120), ylim=(lowest - 0.03, 1.005))
    scores.set(xlabel="trees", ylabel="validation accuracy")
    scores.plot([], [], color=GREEN, label="the vote")
    scores.plot([], [], "--", color=GRAY, label="its average tree, alone")
    roots.set(xlim=(-1, n), ylim=(0, 1.02), xlabel="feature at the root", ylabel="share of trees")
    key(lab.figure)

    @lab.draws(
        trees=Slider("trees", counts, start=5),
        features=Slider("features per split", offers, start=n),
    )
    def draw(trees: int, features: int, code: Code) -> Reading:
        votes, together, first = grown(features, code)
        upto = counts.index(trees) + 1
        share = votes[:trees].mean(axis=0)
        alone = np.cumsum(np.mean(votes == truth, axis=1)) / np.arange(1, len(votes) + 1)
        class_dots(shares, np.column_stack([share, heights]), truth, names, markersize=4.5)
        scores.plot(np.arange(1, trees + 1), alone[:trees], "--", color=GRAY)
        scores.plot(counts[:upto], together[:upto], color=GREEN)
        dots(scores, trees, together[upto - 1], GREEN, markersize=8)
        opened = np.mean(first[:trees, None] == np.arange(n), axis=0)
        sticks(roots, np.arange(n), 0, opened, color=GRAY, linewidth=3)
        return Reading(
            f"The vote of {trees} has accuracy {together[upto - 1]:.3f}; its average tree alone "
            f"has {alone[trees - 1]:.3f}. Features used at a root: {np.count_nonzero(opened)}.",
            vote=together[upto - 1],
            alone=alone[trees - 1],
            roots=np.count_nonzero(opened),
        )

    return lab


@styled
def boosting(
    x: ArrayLike,
    y: ArrayLike,
    x_val: ArrayLike,
    y_val: ArrayLike,
    boosting_step: Function | None = None,
    labels: Sequence[str] = ("x", "y"),
) -> Lab:
    """Add up small trees on one feature, each fitted to what the others still miss."""
    feature, unseen = inputs.varying("x", inputs.vector("x", x)), inputs.vector("x_val", x_val)
    target, truth = inputs.targets("y", y, feature), inputs.targets("y_val", y_val, unseen)
    choice = lab_code(boosting_step=boosting_step)
    lab = Lab(
        "A boosted fit, the residuals that it leaves, and its error round by round.",
        panels=3,
        height=3.5,
        code=choice,
    )
    fit, misses, errors = lab.axes
    grid = np.linspace(*padded(feature), 300)
    X, X_new = feature[:, None], np.concatenate([unseen, grid])[:, None]
    stops = (0, 1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300)

    @cache
    def boosted(alpha: float, code: Code) -> tuple[Array, Array, Array, Array]:
        stages = [(np.full(len(X), target.mean()), np.full(len(X_new), target.mean()))]
        for _ in range(stops[-1] + 1):
            h, h_new = stages[-1]
            stages.append(code.boosting_step(X, target, h, X_new, h_new, alpha))
        own, others = (np.array(part) for part in zip(*stages, strict=True))
        held_out, line = np.split(others, [len(unseen)], axis=1)
        seen = np.array([metrics.rmse(h, target) for h in own[:-1]])
        new = np.array([metrics.rmse(h, truth) for h in held_out[:-1]])
        return target - own, line.copy(), seen, new

    alphas = (0.01, 0.03, 0.1, 0.3, 1.0)
    worst = max(boosted(a, choice.trusted)[3].max() for a in progress_bar(alphas, "Boosting"))
    dots(fit, feature, target, GRAY, markersize=3.5)
    fit.set(xlim=padded(feature), ylim=padded(target), ylabel=literal(labels[1]))
    misses.axhline(0, color=FAINT, linewidth=1)
    misses.set(xlim=padded(feature), ylim=padded(target - target.mean()), ylabel="residual y − h")
    for ax in (fit, misses):
        ax.set_xlabel(literal(labels[0]))
    errors.set_xscale("symlog", linthresh=1, linscale=0.3)
    errors.set_xticks([0, 1, 10, 100], ["0", "1", "10", "100"])
    errors.set(xlim=(0, 360), ylim=(0, 1.1 * max(worst, target.std())))
    errors.set(xlabel="rounds", ylabel="RMSE")
    fit.plot([], [], color=INK, label="h")
    misses.plot([], [], color=GREEN, label="the next tree")
    errors.plot([], [], "--", color=BLUE, label="training")
    errors.plot([], [], color=RED, label="validation")
    key(lab.figure)

    @lab.draws(
        rounds=Slider("rounds", stops, start=1), alpha=Slider("learning rate α", alphas, start=0.3)
    )
    def draw(rounds: int, alpha: float, code: Code) -> Reading:
        residuals, line, seen, new = boosted(alpha, code)
        fit.plot(grid, line[rounds], color=INK, linewidth=1.5)
        dots(misses, feature, residuals[rounds], GRAY, markersize=3.5)
        misses.plot(grid, (line[rounds + 1] - line[rounds]) / alpha, color=GREEN)
        errors.plot(seen[: rounds + 1], "--", color=BLUE)
        errors.plot(new[: rounds + 1], color=RED)
        dots(errors, rounds, new[rounds], RED, markersize=7)
        best = int(np.argmin(new[: rounds + 1]))
        overfit = new[rounds] > 1.03 * new[best]
        return Reading(
            f"After round {rounds}, the RMSE is {number(seen[rounds])} on the training set and "
            f"{number(new[rounds])} on the validation set."
            + (f" Overfitting: round {best} had {number(new[best])}." if overfit else ""),
            train=seen[: rounds + 1],
            validation=new[: rounds + 1],
        )

    return lab
