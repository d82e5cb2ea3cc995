"""How predictions are judged, and how much of a judgment may be luck."""

from collections.abc import Callable, Sequence
from enum import StrEnum

import numpy as np
import pandas as pd

from coursekit.diagnosis.examples import Examples, Task
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.plots.parts import rounded_down


class Metric(StrEnum):
    """All three are 1 for perfect predictions, so 1 − score serves as the error."""

    R_SQUARED = "r2"
    ACCURACY = "accuracy"
    F1 = "f1"

    @classmethod
    def suited_to(cls, examples: Examples) -> "Metric":
        if examples.task is Task.REGRESSION:
            return cls.R_SQUARED
        return cls.F1 if examples.is_skewed else cls.ACCURACY

    @property
    def spelled(self) -> str:
        return {"r2": "R²", "f1": "F₁"}.get(self, self.value)

    def threshold(self, h_val: Array, y_val: Array) -> float:
        return best_threshold(h_val, y_val) if self is Metric.F1 else 0.5

    def decide(self, h: Array, threshold: float) -> Array:
        """The predicted amounts or classes."""
        if self is Metric.R_SQUARED:
            return h
        return h.argmax(axis=1) if h.ndim == 2 else (h >= threshold).astype(int)

    def score(self, predictions: Array, y: Array) -> float:
        if self is Metric.R_SQUARED:
            return float(metrics.r_squared(predictions, y)) if np.ptp(y) else 0.0
        if self is Metric.ACCURACY:
            return float(metrics.accuracy(predictions, y))
        return float(metrics.f1_score(*metrics.precision_recall(predictions, y)))

    def guess(self, y_train: Array) -> float:
        """The best prediction that ignores the features."""
        if self is Metric.R_SQUARED:
            return y_train.mean()
        return 1 if self is Metric.F1 else int(np.bincount(y_train).argmax())


def best_threshold(h: Array, y: Array) -> float:
    """Rounded before it is used, so that the threshold in the report is the one that scored."""
    thresholds, _, _, f1 = metrics.precision_recall_curve(h, y)
    return rounded_down(float(thresholds[np.argmax(f1)]), h)


def losses(task: Task, h: Array, y: Array) -> Array:
    """Each example's share of the cost J, with no penalty."""
    if task is Task.REGRESSION:
        return (h - y) ** 2 / 2
    of_truth = h[np.arange(len(y)), y] if h.ndim == 2 else np.where(y == 1, h, 1 - h)
    return -np.log(np.maximum(of_truth, 1e-15))


def luck(measure: Callable[[Array], float], families: Array, draws: int = 200) -> float:
    """The standard deviation of measure(rows) under the bootstrap, which draws whole families."""
    rng, family = np.random.default_rng(0), pd.factorize(families)[0]
    count, rows = family.max() + 1, np.arange(len(family))
    times = (np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(draws))
    return float(np.std([measure(np.repeat(rows, each[family])) for each in times]))


def score_luck(metric: Metric, predictions: Array, y: Array, families: Array) -> float:
    """The bootstrap sees no luck in twenty right answers of twenty, so Agresti and Coull's
    interval, which imagines two more right and two more wrong, sets a floor."""
    spread = luck(lambda rows: metric.score(predictions[rows], y[rows]), families)
    if metric is Metric.R_SQUARED:
        return spread
    count = min(len(np.unique(families)), 2 * y.sum() if metric is Metric.F1 else len(y))
    share = (count * metric.score(predictions, y) + 2) / (count + 4)
    return max(spread, float(np.sqrt(share * (1 - share) / (count + 4))))


def signal_strength(task: Task, sets: Sequence[tuple[Array, Array, Array]]) -> float:
    """How well h ranks unseen examples, in standard deviations of what chance would give.

    Each set is the h of one model, and the y and the families of rows that it did not train on.
    Ranks serve even where a large λ has squeezed all the predictions together.
    """
    agreement = variance = 0.0
    for h, y, families in sets:
        truth = y[:, None] == np.arange(h.shape[1]) if task is Task.MULTICLASS else y
        H, Y = _centered_ranks(h), _centered_ranks(truth)
        agreement += np.sum(H * Y)
        # Relatives agree by chance all together, so they count for less than so many strangers.
        each = np.sum(H * Y, axis=1)
        kinship = np.sum(np.bincount(families, each) ** 2) / (np.sum(each**2) or 1)
        variance += max(kinship, 1) * np.sum((H.T @ H) * (Y.T @ Y)) / max(len(y) - 1, 1)
    return agreement / np.sqrt(variance) if variance else 0.0


def _centered_ranks(values: Array) -> Array:
    ranks = pd.DataFrame(values).rank(pct=True).to_numpy()
    return ranks - ranks.mean(axis=0)
