"""Week 6's experiments. Nothing here is ever shown a test row."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from coursekit.diagnosis import fitting, trees
from coursekit.diagnosis.encode import Terms
from coursekit.diagnosis.fitting import Model
from coursekit.diagnosis.prepare import Task
from coursekit.diagnosis.scoring import Metric, losses, resampled, signal_strength
from coursekit.models.types import Array

Progress = Callable[[str, float], None]

LAMBDAS = (0.001, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 100_000)
_SEARCH_ROWS = {Task.REGRESSION: 10_000, Task.BINARY: 6000, Task.MULTICLASS: 4000}
_ENOUGH_VALIDATION_ROWS = 700
_QUICK_TO_RETRAIN = 500_000  # entries of X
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
    """The chosen model, and the scores that its verdict rests on."""

    ranked: Array
    terms: Terms
    search: Search
    model: Model
    threshold: float
    h_val: Array
    curve: LearningCurve
    train: float
    val: float
    unseen: float
    """The validation score, pooled with cross-validation where there are few validation rows."""
    without_extremes: float
    """The same without the worst hundredth of the rows, where the target is an amount."""
    y_unseen: Array
    guess: float
    rival: float
    rival_rows: int
    rival_is_better: bool
    signal: float


@dataclass(frozen=True)
class _Unseen:
    h_val: Array
    threshold: float
    predictions: Array
    y: Array
    signal: float


class Experiments:
    def __init__(
        self, task: Task, metric: Metric, X: Array, y: Array, X_val: Array, y_val: Array
    ) -> None:
        self._task, self._metric = task, metric
        self._X, self._y, self._X_val, self._y_val = X, y, X_val, y_val

    def run(self, progress: Progress) -> Study:
        task, metric, y, y_val = self._task, self._metric, self._y, self._y_val
        progress("Ranking the features", 0.2)
        ranked = trees.ranked_features(task, self._X, y)
        terms = Terms(self._X, ranked)
        search = self._search(terms, progress)

        progress("Training the chosen model", 0.6)
        X, X_val = (terms.of(part, search.degree) for part in (self._X, self._X_val))
        (model,) = self._fit(X, y, [search.lam])
        train, val = self._scores(model, X, y, X_val)
        ours = self._on_unseen_rows(
            model.predict(X_val),
            lambda seen: self._fit(X[seen], y[seen], [search.lam])[0].predict(X[~seen]),
            folds=10,
        )
        progress("Drawing the learning curve", 0.7)
        curve = self._learning_curve(X, X_val, search.lam, (train, val))

        progress("Training boosted trees as a rival", 0.85)
        h_rival, rival_rows = trees.boosted_predictions(task, self._X, y, self._X_val)
        theirs = self._on_unseen_rows(
            h_rival,
            lambda seen: trees.boosted_predictions(task, self._X[seen], y[seen], self._X[~seen])[0],
            folds=5,
        )

        def lead(rows: Array) -> float:
            ahead, behind = (metric.score(u.predictions[rows], u.y[rows]) for u in (theirs, ours))
            return ahead - behind

        unseen, rival = (metric.score(u.predictions, u.y) for u in (ours, theirs))
        return Study(
            ranked,
            terms,
            search,
            model,
            ours.threshold,
            ours.h_val,
            curve,
            train,
            val,
            unseen,
            without_extremes=self._without_extremes(ours),
            y_unseen=ours.y,
            guess=metric.score(np.full(len(y_val), metric.guess(y)), y_val),
            rival=rival,
            rival_rows=rival_rows,
            rival_is_better=bool(np.mean(resampled(lead, len(ours.y)) > 0) > 0.93),
            signal=max(ours.signal, theirs.signal),
        )

    def _without_extremes(self, unseen: _Unseen) -> float:
        kept = np.argsort(np.abs(unseen.predictions - unseen.y))
        if self._task is Task.REGRESSION:
            kept = kept[: len(kept) * 99 // 100]
        return self._metric.score(unseen.predictions[kept], unseen.y[kept])

    def _fit(self, X: Array, y: Array, lambdas: Sequence[float]) -> list[Model]:
        classes = 0 if self._task is Task.REGRESSION else self._y.max() + 1
        return fitting.fit(self._task, X, y, lambdas, classes)

    def _scores(self, model: Model, X: Array, y: Array, X_val: Array) -> tuple[float, float]:
        metric, h_val = self._metric, model.predict(X_val)
        threshold = metric.threshold(h_val, self._y_val)
        return (
            metric.score(metric.decide(model.predict(X), threshold), y),
            metric.score(metric.decide(h_val, threshold), self._y_val),
        )

    def _search(self, terms: Terms, progress: Progress) -> Search:
        """The lowest validation cost wins, but a higher degree must win by more than luck."""
        task, metric, y_val = self._task, self._metric, self._y_val
        m = min(len(self._y), _SEARCH_ROWS[task] * (2 if metric is Metric.F1 else 1))
        y, shown = self._y[:m], np.arange(min(len(y_val), _PICTURED_ROWS))
        train_cost, val_cost, val_score, pictured = [], [], [], []
        best: tuple[int, float, Array] | None = None
        for degree in terms.degrees:
            progress(f"Trying every λ at degree {degree}", 0.15 + degree / 10)
            X, X_val = terms.of(self._X[:m], degree), terms.of(self._X_val, degree)
            models = self._fit(X, y, LAMBDAS)
            hs = [model.predict(X_val) for model in models]
            val_losses = np.array([losses(task, h, y_val) for h in hs])
            train_cost.append([losses(task, model.predict(X), y).mean() for model in models])
            val_cost.append(val_losses.mean(axis=1))
            decided = (metric.decide(h, metric.threshold(h, y_val)) for h in hs)
            val_score.append([metric.score(predictions, y_val) for predictions in decided])
            pictured.append([h[shown] if h.ndim == 1 else h[shown, y_val[shown]] for h in hs])
            # A few validation rows can all happen to be right, and log loss then rewards
            # overconfidence without end. So one row's worth of it counts as a tie.
            tie = 0 if task is Task.REGRESSION else val_cost[0][-1] / len(y_val)
            rung = np.flatnonzero(val_cost[-1] <= val_cost[-1].min() + tie)[-1]
            if best is None or _clearly_lower(val_losses[rung] + 2 * tie, best[2]):
                best = degree, LAMBDAS[rung], val_losses[rung]
        assert best
        counts = [terms.count(degree) for degree in terms.degrees]
        return Search(
            terms.degrees,
            counts,
            m,
            np.array(train_cost),
            np.array(val_cost),
            np.array(val_score),
            np.array(pictured),
            *best[:2],
        )

    def _on_unseen_rows(
        self, h_val: Array, retrained: Callable[[Array], Array], folds: int
    ) -> _Unseen:
        """The validation rows, steadied if they are few by cross-validation in the training rows.

        retrained(seen) trains on the rows marked True, and gives h for the others.
        """
        y, sets = self._y, [(h_val, self._y_val)]
        h, truth = h_val, self._y_val
        if len(h_val) < _ENOUGH_VALIDATION_ROWS and self._X.size < _QUICK_TO_RETRAIN:
            # Dealing out the rows class by class leaves every fold its share of a rare one.
            dealt = (
                np.arange(len(y))
                if self._task is Task.REGRESSION
                else y.argsort(kind="stable").argsort()
            )
            held_out = np.empty((len(y), *h_val.shape[1:]))
            for out in (dealt % folds == fold for fold in range(folds)):
                held_out[out] = retrained(~out)
                sets.append((held_out[out], y[out]))
            h, truth = np.concatenate([h_val, held_out]), np.append(truth, y)
        threshold = self._metric.threshold(h_val, self._y_val)
        predictions = self._metric.decide(h, threshold)
        return _Unseen(h_val, threshold, predictions, truth, signal_strength(self._task, sets))

    def _learning_curve(
        self, X: Array, X_val: Array, lam: float, at_the_end: tuple[float, float]
    ) -> LearningCurve:
        """Small subsets are jumpy, so each of their points is the median of several."""
        fewest = 5 / self._y.mean() if self._metric is Metric.F1 else 10  # F₁ needs some positives
        sizes = np.unique(np.geomspace(max(len(X) // 64, fewest), len(X), 7).round().astype(int))
        rng, points = np.random.default_rng(0), []
        for m in sizes[:-1]:
            scores = []
            for _ in range(5 if m < 500 else 1):
                rows = rng.choice(len(X), m, replace=False)
                (model,) = self._fit(X[rows], self._y[rows], [lam])
                scores.append(self._scores(model, X[rows], self._y[rows], X_val))
            points.append(np.median(scores, axis=0))
        return LearningCurve(sizes, *np.transpose([*points, at_the_end]))


def _clearly_lower(losses: Array, others: Array) -> bool:
    gains = others - losses
    margin = max(1.5 * gains.std() / np.sqrt(len(gains)), 0.005 * others.mean())
    return bool(gains.mean() > margin)
