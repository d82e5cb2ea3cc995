"""Descent a few examples at a time: its steps and paths, watching it, and following a change."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider, on_top, progress_bar
from coursekit.live.code import Code
from coursekit.models import large_scale, logistic
from coursekit.models.features import add_ones, scale_features
from coursekit.models.optimize import gradient_descent, newton
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, dots, key, log_axis, padded
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, ORANGE, RED, styled

_EPOCHS = 3
_DESCENTS = {"stochastic": (ORANGE, 0.8), "mini-batch": (BLUE, 1.4), "batch": (INK, 2.0)}


def _costs(thetas: Array, X: Array, y: Array) -> Array:
    """The log loss over all the examples, for each row of thetas."""
    signed = X * np.where(y == 1, -1, 1)[:, None]
    return np.array([np.logaddexp(0, signed @ theta).mean() for theta in thetas])


def _lowest(X: Array, y: Array) -> tuple[Array, float]:
    """The bottom of the log loss. The trace of λ is for columns that depend on each other."""
    start = np.zeros(X.shape[1])
    best = newton(logistic.cost, logistic.gradient, logistic.hessian, start, X, y, 1e-6)
    return best, logistic.log_loss(best, X, y)


@styled
def poll(x: ArrayLike, y: ArrayLike) -> Lab:
    """The way downhill from θ = 0, on one feature, according to random samples of the examples."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target, m = inputs.labels("y", y, feature), len(feature)
    X = add_ones(scale_features(feature[:, None])[0])
    opinions = (target - logistic.sigmoid(0))[:, None] * X
    downhill, rng = opinions.mean(axis=0), np.random.default_rng(0)
    sizes, polls = (1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000), 300
    answers = {size: opinions[rng.integers(m, size=(size, polls))].mean(axis=0) for size in sizes}
    misses = {size: np.sqrt(np.sum((answers[size] - downhill) ** 2) / polls) for size in sizes}

    lab = Lab(
        "The steps that random samples recommend, around the true one, and how far off they are.",
        panels=2,
    )
    plane, errors = lab.axes
    reach = 1.1 * np.abs(answers[1]).max()
    plane.set(xlim=(-reach, reach), ylim=(-reach, reach))
    plane.set(xlabel="step in θ₀, for α = 1", ylabel="step in θ₁")
    grid = Grid(plane, 2)
    grid.shade(-grid.points @ downhill, GRAY)
    plane.fill([], [], color=GRAY, alpha=0.18, linewidth=0, label="uphill")
    dots(plane, [], [], ORANGE, label="one poll's step")
    (exact,) = plane.plot([0, downhill[0]], [0, downhill[1]], color=INK, label=f"asking all {m:,}")
    on_top(exact, dots(plane, downhill[0], downhill[1], INK, markersize=6, zorder=3))
    errors.plot(sizes, list(misses.values()), color=GRAY)
    log_axis(errors.xaxis)
    errors.set(ylim=(0, 1.1 * misses[1]), xlabel="voters in a poll (log scale)")
    errors.set_ylabel("typical distance from the exact step")
    key(lab.figure)

    @lab.draws(voters=Slider("voters", sizes, readout="{:,}".format))
    def draw(voters: int) -> Reading:
        dots(plane, answers[voters][:, 0], answers[voters][:, 1], ORANGE, alpha=0.5, zorder=1)
        dots(errors, voters, misses[voters], ORANGE, markersize=10)
        uphill = np.mean(answers[voters] @ downhill < 0)
        return Reading(
            f"Of {polls} polls, {uphill:.0%} point uphill. A typical one is off by "
            f"{misses[voters]:.3f}, and the exact step is {np.linalg.norm(downhill):.3f} long.",
            uphill=uphill,
            miss=misses[voters],
            average=answers[voters].mean(axis=0),
        )

    return lab


@styled
def three_descents(
    x: ArrayLike,
    y: ArrayLike,
    stochastic_epoch: Function | None = None,
    mini_batches: Function | None = None,
) -> Lab:
    """Give batch, mini-batch and stochastic descent three epochs each, on one feature."""
    feature = inputs.varying("x", inputs.vector("x", x))
    target, m = inputs.labels("y", y, feature), len(feature)
    if not 200 <= m <= 10_000:
        raise CourseError(f"This lab takes 200 to 10,000 examples, but x has {m:,}.")
    X = add_ones(scale_features(feature[:, None])[0])
    (best, lowest), start = _lowest(X, target), np.array([2.0, -2.0])
    choice = lab_code(stochastic_epoch=stochastic_epoch, mini_batches=mini_batches)
    lab = Lab(
        "The paths of three kinds of descent, and their costs against the examples read.",
        panels=2,
        code=choice,
    )
    plane, costs = lab.axes
    xlim, ylim = (padded(ends, 0.4) for ends in np.column_stack([start, best]))
    T0, T1 = np.meshgrid(np.linspace(*xlim, 32), np.linspace(*ylim, 32))
    heights = _costs(np.column_stack([T0.ravel(), T1.ravel()]), X, target).reshape(T0.shape)
    levels = lowest + 0.02 * np.arange(1, 11) ** 2
    plane.contour(T0, T1, heights, levels, colors=FAINT, linewidths=1)
    plane.set(xlim=xlim, ylim=ylim, xlabel="θ₀", ylabel="θ₁")
    log_axis(costs.yaxis)
    costs.set(xlim=(0, _EPOCHS * m * 1.02), ylim=(7e-5, 5), xlabel="examples read")
    costs.set_ylabel("J above its minimum (log scale)")
    for name, (color, width) in _DESCENTS.items():
        costs.plot([], [], color=color, linewidth=width + 0.5, label=name)
    dots(plane, [], [], RED, "*", markersize=11, label="minimum")
    key(lab.figure)
    read = np.linspace(0, _EPOCHS * m, 20 * _EPOCHS + 1).round()

    def summary(path: Array, batch_sizes: list[int]) -> tuple[Array, Array]:
        """Few enough points of the path to draw quickly, and J's excess at each of `read`."""
        steps_done = np.searchsorted(np.cumsum(batch_sizes), read, side="right")
        shown = np.unique(np.geomspace(1, len(path), 180).round().astype(int)) - 1
        return path[shown], _costs(path[steps_done], X, target) - lowest

    @cache
    def dealt(b: int, code: Code) -> list[large_scale.Examples]:
        shuffles = (np.random.default_rng(epoch) for epoch in range(_EPOCHS))
        return [batch for rng in shuffles for batch in code.mini_batches(X, target, b, rng)]

    @cache
    def descend(b: int, alpha: float, code: Code) -> tuple[Array, Array]:
        batches = dealt(b, code)
        if b == m:
            path = gradient_descent(logistic.gradient, start, X, target, alpha, _EPOCHS)
        else:
            path = large_scale.mini_batch_epoch(start, batches, alpha)
        return summary(path, [len(labels) for _, labels in batches])

    @cache
    def one_by_one(alpha: float, code: Code) -> tuple[Array, Array]:
        rows, labels = (np.concatenate(part) for part in zip(*dealt(m, code), strict=True))
        return summary(code.stochastic_epoch(start, rows, labels, alpha), [1] * len(labels))

    alphas, sizes = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3), (2, 5, 10, 20, 50, 100)
    for alpha in progress_bar(alphas, "Descending"):
        one_by_one(alpha, choice.trusted)
        for b in (*sizes, m):
            descend(b, alpha, choice.trusted)

    @lab.draws(alpha=Slider("α", alphas, start=0.03), b=Slider("batch size b", sizes, start=10))
    def draw(alpha: float, b: int, code: Code) -> Reading:
        runs = one_by_one(alpha, code), descend(b, alpha, code), descend(m, alpha, code)
        for (path, excess), (color, width) in zip(runs, _DESCENTS.values(), strict=True):
            is_batch = color == INK
            plane.plot(*path.T, "o-" if is_batch else "-", color=color, lw=width, markersize=4)
            style = "steps-post" if is_batch else "default"
            costs.plot(read, np.maximum(excess, 1e-4), color=color, lw=width + 0.5, ds=style)
        dots(plane, best[0], best[1], RED, "*", markersize=11)
        stochastic, mini, batch = (excess[-1] for _, excess in runs)
        return Reading(
            f"J ends {stochastic:.4f} above its minimum after {_EPOCHS * m:,} stochastic steps, "
            f"{mini:.4f} above after {len(dealt(b, code)):,} mini-batch steps, "
            f"and {batch:.4f} above after {_EPOCHS} batch steps.",
            stochastic=runs[0][1],
            mini=runs[1][1],
            batch=runs[2][1],
        )

    return lab


@styled
def monitoring(X: ArrayLike, y: ArrayLike, windowed_cost: Function | None = None) -> Lab:
    """Watch one stochastic epoch through its windowed cost. X is scaled, and has its ones."""
    design = inputs.matrix("X", X)
    target, m = inputs.labels("y", y, design), len(design)
    if not 1000 <= m <= 200_000:
        raise CourseError(f"This lab takes 1,000 to 200,000 examples, but X has {m:,}.")
    if np.any(design[:, 0] != 1):
        raise CourseError("The first column of X must be all ones; use features.add_ones.")
    _, lowest = _lowest(design, target)
    lab = Lab(
        "The cost before each update, averaged over windows, and the learning rate at each step.",
        panels=(5, 2),
        code=lab_code(windowed_cost=windowed_cost),
    )
    curve, rate = lab.axes
    curve.axhline(lowest, color=GRAY, linestyle="--", linewidth=1, label="lowest possible J")
    curve.plot([], [], color=BLUE, label="average cost in each window")
    curve.set(xlim=(0, m), ylim=(lowest - 0.16, 0.85), xlabel="examples read", ylabel="log loss")
    log_axis(rate.yaxis)
    rate.set(xlim=(0, m), ylim=(1e-7, 1), xlabel="step t", ylabel="α (log scale)")
    rate.set_xticks([0, m // 2, m])
    rate.set_yticks([1e-6, 1e-4, 0.01, 1], ["0.000001", "0.0001", "0.01", "1"])
    key(lab.figure)

    def schedule(alpha: float, c2: float, t: Array) -> Array:
        return alpha / (1 + t / c2) if c2 else np.full(len(t), alpha)

    alphas = (0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.5)
    decays = (0, 30_000, 10_000, 3000, 1000, 300, 100)
    runs = list(product(alphas, decays))
    schedules = np.column_stack([schedule(*run, np.arange(m)) for run in runs])
    Theta, before = large_scale.stochastic_race(design, target, schedules)
    before = before.astype(np.float32, order="C")  # the lab keeps these, so halve their size
    finals = _costs(Theta, design, target)
    windows = [w for w in (100, 200, 500, 1000, 2000, 5000, 10_000) if w <= m // 2]
    t = np.append(0, np.geomspace(1, m, 80))

    @lab.draws(
        window=Slider("window", windows, readout="{:,}".format),
        alpha=Slider("starting α", alphas, start=0.001),
        c2=Slider("decay", decays, readout=lambda c2: f"c₂ {c2:,}" if c2 else "none"),
    )
    def draw(window: int, alpha: float, c2: int, code: Code) -> Reading:
        run = runs.index((alpha, c2))
        averages = code.windowed_cost(before[run].astype(float), window)
        middles = (np.arange(len(averages)) + 0.5) * window
        curve.plot(middles, averages, color=BLUE, linewidth=0.8 if window < 500 else 2)
        rates = schedule(alpha, c2, t)
        rate.plot(t, rates, color=RED)
        change = f"falls from {alpha:g} to {rates[-1]:.2g}" if c2 else f"stays at {alpha:g}"
        above = np.count_nonzero(averages > curve.get_ylim()[1])
        return Reading(
            f"α {change}. The last window averages {averages[-1]:.3f}. Over all the examples, "
            f"the last θ has J = {finals[run]:.3f}, and the lowest possible is {lowest:.3f}."
            + (f" Windows above the top of the picture: {above}." if above else ""),
            averages=averages,
            excess=finals[run] - lowest,
        )

    return lab


def _visitors(turns: float, count: int) -> tuple[Array, Array, Array]:
    """Generated offers, the true θ at each visit, and the clicks. Two weights go round a circle."""
    rng = np.random.default_rng(0)
    X = add_ones(rng.normal(size=(count, 2)))
    angle = 2 * np.pi * turns * np.arange(count) / count
    tastes = np.column_stack([np.full(count, -1), 2 * np.cos(angle), 2 * np.sin(angle)])
    clicks = rng.random(count) < logistic.sigmoid(np.sum(tastes * X, axis=1))
    return X, tastes, clicks.astype(float)


@styled
def drift(stochastic_epoch: Function | None = None) -> Lab:
    """Learn online from generated visitors whose tastes keep changing."""
    count, alphas = 4000, (0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)
    speeds = (0, 0.25, 0.5, 1, 2, 4, 8)
    choice = lab_code(stochastic_epoch=stochastic_epoch)
    lab = Lab(
        "A true weight that drifts, the learned weight that follows it, and the loss for each α.",
        panels=(5, 3),
        code=choice,
    )
    weights, losses = lab.axes
    weights.set(xlim=(0, count), ylim=(-5, 5), xlabel="visitor", ylabel="θ₁, taste for discounts")
    weights.plot([], [], "--", color=INK, label="true")
    weights.plot([], [], color=BLUE, label="learned")
    log_axis(losses.xaxis)
    losses.set(xlim=(0.0015, 1.3), ylim=(-0.01, 0.4), xlabel="α (log scale)")
    losses.set_ylabel("extra loss per visitor")
    key(lab.figure)
    shown = np.arange(0, count, 10)

    @cache
    def followed(turns: float, code: Code) -> tuple[Array, list[Array], Array]:
        X, tastes, clicks = _visitors(turns, count)
        paths = [code.stochastic_epoch(np.zeros(3), X, clicks, alpha)[:-1] for alpha in alphas]
        unavoidable = large_scale.example_costs(tastes, X, clicks)
        extra = np.array([large_scale.example_costs(p, X, clicks) - unavoidable for p in paths])
        return tastes[shown, 1], [p[shown, 1] for p in paths], extra[:, count // 2 :].mean(axis=1)

    for turns in progress_bar(speeds, "Serving visitors"):
        followed(turns, choice.trusted)

    @lab.draws(
        alpha=Slider("α", alphas, start=0.01), turns=Slider("drift speed (cycles)", speeds, start=1)
    )
    def draw(alpha: float, turns: float, code: Code) -> Reading:
        truth, learned, extra = followed(turns, code)
        chosen, best = alphas.index(alpha), alphas[extra.argmin()]
        weights.plot(shown, learned[chosen], color=BLUE, linewidth=1.2)
        weights.plot(shown, truth, "--", color=INK, linewidth=1.5)
        losses.plot(alphas, extra, color=GRAY)
        dots(losses, alpha, extra[chosen], BLUE, markersize=10)
        if alpha == best:
            advice = "No α on the slider does better."
        else:
            trouble = "lags behind" if alpha < best else "is thrown about by single visitors"
            advice = f"It {trouble}: α = {best:g} pays only {extra.min():.3f}."
        return Reading(
            f"Over the last {count // 2:,} visitors, the model pays {extra[chosen]:.3f} more log "
            f"loss per visitor than one that knew the true tastes. {advice}",
            extra=extra[chosen],
            best=best,
        )

    return lab
