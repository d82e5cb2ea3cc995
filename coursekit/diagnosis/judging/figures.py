"""How one method did on its training rows, on the validation rows and on the test rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from coursekit.diagnosis.judging.scoring import Metric, luck, score, signal_strength
from coursekit.diagnosis.splitting.plan import By
from coursekit.diagnosis.training.folds import Fold
from coursekit.diagnosis.training.polynomial import Polynomial
from coursekit.diagnosis.training.trees import Boosted
from coursekit.models.types import Array

Predictor = Polynomial | Boosted

_SCORED = 10_000  # of a fold's training rows
_SHUFFLED = 2000  # validation rows; a few are shuffled several times over


@dataclass(frozen=True)
class Figures:
    """`h` and `predictions` are for the validation rows, each by its own fold's model."""

    models: list[Predictor]
    h: Array
    threshold: float
    predictions: Array
    train: float
    unseen: float
    luck: float
    signal: float
    test: float
    test_luck: float
    expected: float
    """The score to expect of the next rows."""
    rmse: float
    """The error that goes with it."""


def measure(method: Callable[[Fold], Predictor], folds: list[Fold], tests: list[Fold]) -> Figures:
    examples, models = folds[0].examples, list(map(method, folds))
    metric, families, y = Metric.suited_to(examples), examples.plan.families, examples.y
    y_val, test = y[examples.held], examples.split.test
    hs = [model.predict(fold.X_held) for model, fold in zip(models, folds, strict=True)]
    threshold = metric.threshold(h := np.concatenate(hs), y_val)

    def decided(model: Predictor, X: Array) -> Array:
        return metric.decide(model.predict(X), threshold)

    predictions = metric.decide(h, threshold)
    on_seen = np.concatenate(
        [decided(m, f.X[:_SCORED]) for m, f in zip(models, folds, strict=True)]
    )
    on_test = np.concatenate(
        [decided(models[0] if f.seen is folds[0].seen else method(f), f.X_held) for f in tests]
    )
    scored = [(on_test, y[test])]
    if examples.plan.by is By.TIME:  # two stretches can both be easy ones, so all have a say
        scored.append((np.append(predictions, on_test), np.append(y_val, y[test])))
        if not examples.classes:  # errors that grow with time show most in the last stretch
            scored.append((on_test[-len(tests[-1].held) :], y[tests[-1].held]))
    worse, truth = min(scored, key=lambda pair: score(examples, *pair))
    sets = [(h, y[fold.held], families[fold.held]) for h, fold in zip(hs, folds, strict=True)]
    return Figures(
        models,
        h,
        threshold,
        predictions,
        train=score(examples, on_seen, np.concatenate([fold.y[:_SCORED] for fold in folds])),
        unseen=score(examples, predictions, y_val),
        luck=luck(examples, examples.held, predictions),
        signal=signal_strength(examples.task, sets),
        test=score(examples, on_test, y[test]),
        test_luck=luck(examples, test, on_test),
        expected=score(examples, worse, truth),
        rmse=float(np.sqrt(np.mean((worse - truth) ** 2))),
    )


def importances(folds: list[Fold], figures: Figures, names: list[str]) -> dict[str, float]:
    """The score lost when a column is shuffled, for the first hundred names, largest first."""
    examples, rng, names = folds[0].examples, np.random.default_rng(0), names[:100]
    metric, found, truth = Metric.suited_to(examples), [], []
    share = _SHUFFLED * (2 if metric is Metric.F1 else 1) // len(folds)
    for fold, model in zip(folds, figures.models, strict=True):
        rows = np.resize(np.arange(len(fold.held)), min(share, 40 * len(fold.held)))
        X = fold.X_held[rows]
        shuffled = rng.permutation(X)
        hs = (
            model.predict(np.where([source == name for source, _ in fold.features], shuffled, X))
            for name in (None, *names)
        )
        found.append([metric.decide(h, figures.threshold) for h in hs])
        truth.append(examples.y[fold.held[rows]])
    intact, *scores = (score(examples, each, np.hstack(truth)) for each in np.hstack(found))
    lost = zip(names, (intact - each for each in scores), strict=True)
    return dict(sorted(lost, key=lambda item: -item[1]))
