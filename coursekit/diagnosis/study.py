"""Week 6's experiments on one split. Nothing here is ever shown a test row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from coursekit.diagnosis import fitting, trees
from coursekit.diagnosis.encode import Terms
from coursekit.diagnosis.examples import Examples, Task
from coursekit.diagnosis.fitting import Model
from coursekit.diagnosis.scoring import Metric, losses
from coursekit.models.types import Array

Progress = Callable[[str, float], None]

LAMBDAS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 100_000)
_SEARCH_ROWS = {Task.REGRESSION: 10_000, Task.BINARY: 6000, Task.MULTICLASS: 4000}
_PICTURED_ROWS = 600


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
    """h for the first validation rows; with many classes, the h of each row's true class."""
    degree: int
    lam: float


@dataclass(frozen=True)
class LearningCurve:
    sizes: Array
    train: Array
    val: Array


@dataclass(frozen=True)
class Study:
    """The model that the validation rows chose, and how it was found."""

    ranked: Array
    terms: Terms
    search: Search
    model: Model
    threshold: float
    h_val: Array
    train: float
    val: float

    def predict(self, X: Array) -> Array:
        return self.model.predict(self.terms.of(X, self.search.degree))


class Contest:
    """The lowest held-out cost wins, but a higher degree must win by more than luck."""

    def __init__(self, task: Task, lambdas: Sequence[float], slack: float = 0) -> None:
        """The largest λ is taken whose cost is within this share of the lowest."""
        self._task, self._lambdas, self._slack = task, lambdas, slack
        self.degree, self.lam = 0, 0.0
        self._tie, self._best = 0.0, np.empty(0)

    def enter(self, degree: int, row_losses: Array) -> None:
        """`row_losses` has a row for each λ, and a column for each held-out example."""
        costs = row_losses.mean(axis=1)
        if not self.degree and self._task is not Task.REGRESSION:
            # A few held-out rows can all happen to be right, and log loss then rewards
            # overconfidence without end. So one row's worth of it counts as a tie.
            self._tie = costs[-1] / row_losses.shape[1]
        rung = np.flatnonzero(costs <= costs.min() + max(self._tie, self._slack * costs.min()))[-1]
        if not self.degree or _clearly_lower(row_losses[rung] + 2 * self._tie, self._best):
            self.degree, self.lam, self._best = degree, self._lambdas[rung], row_losses[rung]


class Experiments:
    def __init__(self, examples: Examples, X: Array) -> None:
        self._task, self._classes = examples.task, examples.classes
        self._metric = Metric.suited_to(examples)
        self._X, self._y = X[examples.train], examples.y[examples.train]
        self._X_val, self._y_val = X[examples.val], examples.y[examples.val]

    def run(self, progress: Progress) -> Study:
        progress("Ranking the features", 0.2)
        ranked = trees.ranked_features(self._task, self._X, self._y)
        terms = Terms.among(self._X, ranked)
        search = self._search(terms, progress)
        progress("Training the chosen model", 0.45)
        X, X_val = (terms.of(part, search.degree) for part in (self._X, self._X_val))
        (model,) = self._fit(X, self._y, [search.lam])
        h_val = model.predict(X_val)
        threshold = self._metric.threshold(h_val, self._y_val)
        scores = self._scores(model, X, self._y, X_val)
        return Study(ranked, terms, search, model, threshold, h_val, *scores)

    def _fit(self, X: Array, y: Array, lambdas: Sequence[float]) -> list[Model]:
        return fitting.fit(self._task, X, y, lambdas, self._classes)

    def _scores(self, model: Model, X: Array, y: Array, X_val: Array) -> tuple[float, float]:
        metric, h_val = self._metric, model.predict(X_val)
        threshold = metric.threshold(h_val, self._y_val)
        return (
            metric.score(metric.decide(model.predict(X), threshold), y),
            metric.score(metric.decide(h_val, threshold), self._y_val),
        )

    def _search(self, terms: Terms, progress: Progress) -> Search:
        task, metric, y_val = self._task, self._metric, self._y_val
        m = min(len(self._y), _SEARCH_ROWS[task] * (2 if metric is Metric.F1 else 1))
        y, shown = self._y[:m], np.arange(min(len(y_val), _PICTURED_ROWS))
        train_cost, val_cost, val_score, pictured = [], [], [], []
        contest = Contest(task, LAMBDAS)
        for degree in terms.degrees:
            progress(f"Trying every λ at degree {degree}", 0.2 + degree / 20)
            X, X_val = terms.of(self._X[:m], degree), terms.of(self._X_val, degree)
            models = self._fit(X, y, LAMBDAS)
            hs = [model.predict(X_val) for model in models]
            val_losses = np.array([losses(task, h, y_val) for h in hs])
            train_cost.append([losses(task, model.predict(X), y).mean() for model in models])
            val_cost.append(val_losses.mean(axis=1))
            decided = (metric.decide(h, metric.threshold(h, y_val)) for h in hs)
            val_score.append([metric.score(predictions, y_val) for predictions in decided])
            pictured.append([h[shown] if h.ndim == 1 else h[shown, y_val[shown]] for h in hs])
            contest.enter(degree, val_losses)
        counts = [terms.count(degree) for degree in terms.degrees]
        return Search(
            terms.degrees,
            counts,
            m,
            np.array(train_cost),
            np.array(val_cost),
            np.array(val_score),
            np.array(pictured),
            contest.degree,
            contest.lam,
        )

    def learning_curve(self, study: Study) -> LearningCurve:
        """Small subsets are jumpy, so each of their points is the median of several."""
        X, X_val = (study.terms.of(part, study.search.degree) for part in (self._X, self._X_val))
        fewest = 5 / self._y.mean() if self._metric is Metric.F1 else 10  # F₁ needs some positives
        fewest = min(max(len(X) // 64, fewest), len(X))
        sizes = np.unique(np.geomspace(fewest, len(X), 7).round().astype(int))
        rng, points = np.random.default_rng(0), []
        for m in sizes[:-1]:
            scores = []
            for _ in range(5 if m < 500 else 1):
                rows = rng.choice(len(X), m, replace=False)
                (model,) = self._fit(X[rows], self._y[rows], [study.search.lam])
                scores.append(self._scores(model, X[rows], self._y[rows], X_val))
            points.append(np.median(scores, axis=0))
        return LearningCurve(sizes, *np.transpose([*points, (study.train, study.val)]))


def _clearly_lower(losses: Array, others: Array) -> bool:
    gains = others - losses
    margin = max(1.5 * gains.std() / np.sqrt(len(gains)), 0.005 * others.mean())
    return bool(gains.mean() > margin)
