"""Week 6's experiments, pooled over the folds. Nothing here is ever shown a test row."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from coursekit.diagnosis.judging.scoring import Metric, clearly_lower, losses, score
from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.training.encode import CALENDAR
from coursekit.diagnosis.training.folds import Fold
from coursekit.models.types import Array
from coursekit.tables.columns import Kind

Progress = Callable[[str, float], None]

LAMBDAS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 100_000)
_SEARCH_ROWS = {Goal.REGRESSION: 10_000, Goal.BINARY: 6000, Goal.MULTICLASS: 4000}
_PICTURED_ROWS = 600
_SLACK = 0.01  # a gap that a larger λ closes at no real cost is no fault of the method


@dataclass(frozen=True)
class Search:
    """Every degree against every λ. The arrays start with those two axes."""

    degrees: list[int]
    term_counts: list[int]
    rows: int
    train_cost: Array
    val_cost: Array
    val_score: Array
    pictured: Array
    """h for some validation rows; with many classes, the h of each row's true class."""
    pictured_y: Array
    degree: int
    lam: float


@dataclass(frozen=True)
class LearningCurve:
    sizes: Array
    train: Array
    val: Array


def with_winning_date_features(examples: Examples) -> Examples:
    """Each feature of a date must win on the held-out rows, with a model of degree 1."""
    dates = [column.name for column in examples.features if column.kind is Kind.DATE]
    candidates = [(name, "trend") for name in examples.clocks if name not in dates]
    candidates += [(name, group) for group in CALENDAR for name in dates]
    if not candidates:
        return examples
    folds = [Fold(examples, seen[:5000], held) for seen, held in examples.split.folds]

    def losses_without(groups: set[tuple[str, str]]) -> Array:
        left_out, hs = {(name, part) for name, group in groups for part in CALENDAR[group]}, []
        for fold in folds:
            kept = [feature not in left_out for feature in fold.features]
            (model,) = fold.fit(fold.X[:, kept], fold.y, [1])
            hs.append(model.predict(fold.X_held[:, kept]))
        return losses(examples.task, np.concatenate(hs), examples.y[examples.held])

    present = {feature for fold in folds for feature in fold.features}
    testable = [(n, g) for n, g in candidates if any((n, p) in present for p in CALENDAR[g])]
    # A trend and a season can each look useless while the other is left out.
    tried = [{each} for each in testable] + [
        {(n, "trend"), (n, g)} for n, g in testable if g == "season"
    ]
    unused, families = set(candidates), examples.plan.families[examples.held]
    best = losses_without(unused)
    for _ in range(2):  # a small effect may show only once a large one is accounted for
        before = best
        for added in tried:
            if added <= unused and clearly_lower(
                found := losses_without(unused - added), best, families
            ):
                unused, best = unused - added, found
        if best is before:
            break
    return replace(examples, unused=frozenset(unused))


def search_settings(folds: list[Fold], progress: Progress) -> Search:
    """The lowest held-out cost wins, but a higher degree must win by more than luck."""
    examples, metric = folds[0].examples, Metric.suited_to(folds[0].examples)
    task, y_val = examples.task, examples.y[examples.held]
    families = examples.plan.families[examples.held]
    m = _SEARCH_ROWS[task] * (2 if metric is Metric.F1 else 1) // (2 if len(folds) > 2 else 1)
    shown = np.arange(len(y_val))[:: len(y_val) // _PICTURED_ROWS + 1]
    counts: list[int] = []
    tables, chosen, tie, best = [], (0, 0.0), 0.0, np.empty(0)
    for degree in (1, 2, 3, 4):
        progress(f"Trying every λ at degree {degree}", 0.2 + degree / 20)
        if (count := len(folds[-1].terms(degree))) in counts:
            break
        counts.append(count)
        train_costs, on_held = zip(*(_ladder(fold, degree, m) for fold in folds), strict=True)
        hs = np.concatenate(on_held, axis=1)
        row_losses = np.array([losses(task, h, y_val) for h in hs])
        costs = row_losses.mean(axis=1)
        scores = [score(examples, metric.decide(h, metric.threshold(h, y_val)), y_val) for h in hs]
        pictured = hs[:, shown] if hs.ndim == 2 else hs[:, shown, y_val[shown]]
        tables.append((np.mean(train_costs, axis=0), costs, scores, pictured))
        if degree == 1 and task is not Goal.REGRESSION:
            # A few held-out rows can all happen to be right, and log loss then rewards
            # overconfidence without end. So one row's worth of it counts as a tie.
            tie = costs[-1] / len(y_val)
        rung = np.flatnonzero(costs <= costs.min() + max(tie, _SLACK * costs.min()))[-1]
        if degree == 1 or clearly_lower(row_losses[rung] + 2 * tie, best, families):
            chosen, best = (degree, LAMBDAS[rung]), row_losses[rung]
    train, val, val_score, pictured = map(np.array, zip(*tables, strict=True))
    degrees = list(range(1, len(counts) + 1))
    return Search(degrees, counts, m, train, val, val_score, pictured, y_val[shown], *chosen)


def _ladder(fold: Fold, degree: int, m: int) -> tuple[list[float], Array]:
    """For each λ, the training cost and the held-out rows' h."""
    terms, y = fold.terms(degree), fold.y[:m]
    X, X_held = terms.of(fold.X[:m]), terms.of(fold.X_held)
    models = fold.fit(X, y, LAMBDAS)
    costs = [losses(fold.examples.task, model.predict(X), y).mean() for model in models]
    return costs, np.array([model.predict(X_held) for model in models])


def learning_curve(folds: list[Fold], search: Search, end: tuple[float, float]) -> LearningCurve:
    """`end` holds the two scores with all the rows. Subsets are of whole entities."""
    examples, metric = folds[0].examples, Metric.suited_to(folds[0].examples)
    y_val, most = examples.y[examples.held], np.mean([len(fold.y) for fold in folds])
    fewest = 5 / examples.y.mean() if metric is Metric.F1 else 10  # F₁ needs some positives
    sizes = np.unique(np.geomspace(min(max(most / 64, fewest), most), most, 7).round())
    fits = []
    for fold in folds:
        terms = fold.terms(search.degree)
        order = np.argsort(pd.factorize(examples.plan.units[fold.seen])[0], kind="stable")
        X_held, row = terms.of(fold.X_held), []
        for size in sizes[:-1]:
            rows = order[: max(round(len(order) * size / most), 2)]
            (model,) = fold.fit(X := terms.of(fold.X[rows]), fold.y[rows], [search.lam])
            row.append((model.predict(X), fold.y[rows], model.predict(X_held)))
        fits.append(row)
    points = []
    for by_fold in zip(*fits, strict=True):
        h, y, h_val = map(np.concatenate, zip(*by_fold, strict=True))
        cut = metric.threshold(h_val, y_val)
        pairs = ((h, y), (h_val, y_val))
        points.append([score(examples, metric.decide(a, cut), b) for a, b in pairs])
    return LearningCurve(sizes, *np.transpose([*points, end]))
