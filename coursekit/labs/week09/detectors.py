"""The anomaly detectors behind the ε lab: their fits, the thresholds on offer, and the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coursekit.live.code import Code
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.plots.parts import exact, roundest

INDEPENDENT, MULTIVARIATE = "independent", "multivariate"
NEAR_BEST = 0.02
"""A difference in F₁ that is too small to see on the curve."""
USELESS = 0.2
"""A best F₁ so low that it is no help to say which way ε should move."""


@dataclass(frozen=True, eq=False)
class Detector:
    """One fitted model, on the validation set and on a grid over the picture."""

    log_p: Array
    on_grid: Array | None
    best_log_epsilon: float
    best_f1: float


def fit(
    train: Array,
    X: Array,
    y: Array,
    grid: Array | None,
    gaussian: tuple[Array, Array] | None,
    code: Code,
) -> Detector:
    """The multivariate model with this (μ, Σ), or without one the independent model."""
    density = code.gaussian_log_density if gaussian is None else code.multivariate_log_density
    parameters = gaussian or code.fit_gaussian(train)
    log_p = density(X, *parameters)
    best, f1 = code.select_epsilon(log_p, y)
    on_grid = None if grid is None else density(grid, *parameters)
    return Detector(log_p, on_grid, _easy_to_type(best, log_p), f1)


def _easy_to_type(log_epsilon: float, log_p: Array) -> float:
    """A short number that flags the same examples."""
    flagged = log_p < log_epsilon
    low = log_p[flagged].max() if flagged.any() else log_p.min() - 2
    return roundest(low, log_p[~flagged].min() if not flagged.all() else low + 2)


def scores(log_p: Array, y: Array, log_epsilons: Array) -> Array:
    """A row of precision, recall and F₁ for each threshold."""
    rates = [metrics.precision_recall(log_p < value, y) for value in log_epsilons]
    return np.array([(P, R, metrics.f1_score(P, R)) for P, R in rates])


class Thresholds:
    """The slider's values of log ε: close together near the peak, and far apart in the tails."""

    def __init__(self, detectors: Sequence[Detector], y: Array) -> None:
        log_ps = [detector.log_p for detector in detectors]
        best = [detector.best_log_epsilon for detector in detectors]
        top = max(log_p.max() for log_p in log_ps)
        low = min(*best, *(np.quantile(log_p[y == 1], 0.1) for log_p in log_ps))
        deepest = max(1.5 * (top - low), 5)
        shallowest = np.clip(top - np.quantile(log_ps, 0.8), 0.4, deepest / 10)
        ideal = top - np.geomspace(deepest, shallowest, 48)
        leeway = np.gradient(ideal) / 5
        spaced = np.array(list(map(roundest, ideal - leeway, ideal + leeway)))
        self.spaced = np.delete(spaced, [np.argmin(np.abs(spaced - value)) for value in best])
        self.values = np.union1d(self.spaced, best)
        self.start = best[0]

    def place(self, log_p: Array | float) -> Array:
        """Where on an axis that gives each notch the same room."""
        return np.asarray(np.interp(log_p, self.values, np.arange(len(self.values))))


def verdict(detector: Detector, log_epsilon: float, f1: float) -> str:
    """Which way to move ε, if that would help."""
    if detector.best_f1 < USELESS:
        return (
            f"No ε works with this model: the best F₁ is only {detector.best_f1:.3f}. "
            "It needs other features, or another model."
        )
    if f1 > detector.best_f1 - 1e-9:
        return "No ε does better with this model."
    if not np.any(detector.log_p < log_epsilon):
        return "Nothing is flagged, so precision counts as 0. Raise ε."
    if f1 >= detector.best_f1 - NEAR_BEST:
        return (
            f"No ε does much better with this model: the best F₁ is {detector.best_f1:.3f}, "
            f"at log ε = {exact(detector.best_log_epsilon)}."
        )
    return f"ε is too {'low' if log_epsilon < detector.best_log_epsilon else 'high'}."
