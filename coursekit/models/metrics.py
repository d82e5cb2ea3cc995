"""Scores that compare predictions with the true answers y."""

import numpy as np

from coursekit.models.types import Array


def mean_absolute_error(predictions: Array, y: Array) -> float:
    """How far off the predictions are on average, whichever the direction."""
    return np.mean(np.abs(predictions - y))


def rmse(predictions: Array, y: Array) -> float:
    """The root of the mean squared error."""
    return np.sqrt(np.mean((predictions - y) ** 2))


def r_squared(predictions: Array, y: Array) -> float:
    """1 for perfect predictions, 0 for ones no better than the mean of y."""
    return 1 - np.sum((predictions - y) ** 2) / np.sum((y.mean() - y) ** 2)


def accuracy(predictions: Array, y: Array) -> float:
    """The share of labels predicted correctly."""
    return np.mean(predictions == y)


def confusion_matrix(predictions: Array, y: Array, classes: int = 2) -> Array:
    """Entry [i, j] counts the examples of class i that were predicted to be of class j."""
    labels = range(classes)
    return np.array([[np.sum((y == i) & (predictions == j)) for j in labels] for i in labels])


def precision_recall(predictions: Array, y: Array) -> tuple[float, float]:
    """The true positives as a share of the predicted positives, and of the actual ones."""
    true_positives = np.sum((predictions == 1) & (y == 1))
    predicted, actual = np.sum(predictions == 1), np.sum(y == 1)
    precision = true_positives / predicted if predicted else 0.0
    recall = true_positives / actual if actual else 0.0
    return precision, recall


def f1_score(precision: float, recall: float) -> float:
    """2PR / (P + R), their harmonic mean, which is high only when both are."""
    if precision + recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


def best_threshold(h: Array, y: Array) -> float:
    """The value in h that, used as the threshold, gives the highest F₁; the lowest if they tie."""
    thresholds = np.unique(h)
    scores = []
    for threshold in thresholds:
        precision, recall = precision_recall(h >= threshold, y)
        scores.append(f1_score(precision, recall))
    return thresholds[np.argmax(scores)]


def precision_recall_curve(h: Array, y: Array) -> tuple[Array, Array, Array, Array]:
    """Every value in h as the threshold, lowest first, with its precision, recall and F₁.

    These are the scores of `best_threshold`'s loop, found in one sort. The labs need the speed.
    """
    thresholds = np.unique(h)
    # In a sorted array, searchsorted counts the entries below each threshold.
    flagged = len(h) - np.searchsorted(np.sort(h), thresholds)
    caught = np.sum(y) - np.searchsorted(np.sort(h[y == 1]), thresholds)
    f1 = 2 * caught / (flagged + np.sum(y))  # 2PR / (P + R), with the fractions cleared
    return thresholds, caught / flagged, caught / np.sum(y), f1


def roc_curve(h: Array, y: Array) -> tuple[Array, Array]:
    """The false and true positive rates, as the threshold comes down from above every h."""
    thresholds = np.append(np.inf, np.unique(h)[::-1])
    false_positive_rates = [np.mean(h[y == 0] >= threshold) for threshold in thresholds]
    true_positive_rates = [np.mean(h[y == 1] >= threshold) for threshold in thresholds]
    return np.array(false_positive_rates), np.array(true_positive_rates)
