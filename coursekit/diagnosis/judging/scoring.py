"""How predictions are judged, and how much of a judgment may be luck."""

from collections.abc import Sequence
from enum import StrEnum

import numpy as np
import pandas as pd

from coursekit.diagnosis.preparing.examples import Examples, Goal
from coursekit.diagnosis.splitting.plan import By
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
        if examples.task is Goal.REGRESSION:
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


def score(examples: Examples, predictions: Array, y: Array) -> float:
    if examples.is_skewed:
        return float(metrics.f1_score(*metrics.precision_recall(predictions, y)))
    if examples.classes:
        return float(metrics.accuracy(predictions, y))
    variance = examples.variance if examples.plan.by is By.TIME else y.var()
    return float(1 - np.mean((predictions - y) ** 2) / variance) if variance else 0.0


def best_threshold(h: Array, y: Array) -> float:
    """Rounded before it is used, so that the threshold in the report is the one that scored."""
    thresholds, _, _, f1 = metrics.precision_recall_curve(h, y)
    return rounded_down(float(thresholds[np.argmax(f1)]), h)


def losses(task: Goal, h: Array, y: Array) -> Array:
    """Each example's share of the cost J, with no penalty."""
    if task is Goal.REGRESSION:
        return (h - y) ** 2 / 2
    of_truth = h[np.arange(len(y)), y] if h.ndim == 2 else np.where(y == 1, h, 1 - h)
    return -np.log(np.maximum(of_truth, 1e-15))


def clearly_lower(row_losses: Array, others: Array, families: Array) -> bool:
    gains = np.bincount(pd.factorize(families)[0], others - row_losses)
    return bool(gains.sum() > max(1.5 * gains.std() * np.sqrt(len(gains)), 0.005 * others.sum()))


def luck(examples: Examples, rows: Array, predictions: Array, other: Array | None = None) -> float:
    """The bootstrap standard deviation of a score, or of its lead. Whole families are drawn."""
    rng, family = np.random.default_rng(0), pd.factorize(examples.plan.families[rows])[0]
    count, y, found = family.max() + 1, examples.y[rows], []
    for _ in range(200):
        times = np.bincount(rng.integers(count, size=count), minlength=count)
        drawn = np.repeat(np.arange(len(rows)), times[family])
        theirs = 0 if other is None else score(examples, other[drawn], y[drawn])
        found.append(score(examples, predictions[drawn], y[drawn]) - theirs)
    if other is not None or not examples.classes:
        return float(np.std(found))
    # The bootstrap sees no luck in twenty right answers of twenty, so Agresti and Coull's
    # interval, which imagines two more right and two more wrong, sets a floor.
    count = min(count, 2 * y.sum()) if examples.is_skewed else count
    share = (count * score(examples, predictions, y) + 2) / (count + 4)
    return float(max(np.std(found), np.sqrt(share * (1 - share) / (count + 4))))


def signal_strength(task: Goal, sets: Sequence[tuple[Array, Array, Array]]) -> float:
    """How well h ranks unseen examples, in standard deviations of what chance would give.

    Each set is the h of one model, and the y and the families of rows that it did not train on.
    Ranks serve even where a large λ has squeezed all the predictions together.
    """
    agreement = variance = 0.0
    for h, y, families in sets:
        truth = y[:, None] == np.arange(h.shape[1]) if task is Goal.MULTICLASS else y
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
