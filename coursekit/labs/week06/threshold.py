"""Precision and recall as the threshold moves through a classifier's probabilities."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from scipy.special import expit, logit

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import CLASSES
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.plots.parts import ConfusionPanel, dots, exact, key, literal, rounded_down
from coursekit.plots.style import FAINT, GRAY, GREEN, INK, ORANGE, PURPLE, RED, styled

_REACH, _STEP = 6.0, 0.4  # in units of the score z, which spreads out the h near 0 and 1
_EDGE = _REACH + _STEP
_MARGIN = 0.15  # beyond the edge, where the examples with h = 1 stand
_NEAR_BEST = 0.02


def _position(h: Array | float) -> Array:
    return np.clip(logit(h), -_EDGE, _EDGE)


def _notches(scores: Array, best: float) -> list[float]:
    """Even steps in z across the scores, with the best threshold in place of the nearest."""
    lower = [float(f"{h:.2g}") for h in expit(np.arange(-_REACH, -_STEP / 2, _STEP))]
    inner = [*lower, 0.5, *(round(1 - h, 6) for h in lower[::-1])]
    nearest = min(inner, key=lambda h: abs(_position(h) - _position(best)))
    low, high = _position(scores.min()) - 1.2 * _STEP, _position(scores.max()) + 1.2 * _STEP
    kept = [h for h in inner if h != nearest and low < _position(h) < high]
    return sorted({0.0, *kept, 0.5, best, 1.0})


class _Histograms:
    """Positives above the line and negatives below, with a bar between each pair of notches."""

    def __init__(self, ax: Axes, h: Array, y: Array, notches: Array, names: Sequence[str]) -> None:
        self._ax, self._notches = ax, notches
        counts = [np.histogram(h[y == k], np.append(notches, 2))[0] for k in (0, 1)]
        self._heights = -np.log1p(counts[0]), np.log1p(counts[1])
        bottom, top = self._heights[0].min(), self._heights[1].max()
        room = 0.16 * (top - bottom)
        ticks = np.array([-10_000, -1000, -100, -10, -1, 1, 10, 100, 1000, 10_000])
        ax.set_yticks(np.sign(ticks) * np.log1p(np.abs(ticks)), [f"{abs(t):,}" for t in ticks])
        ax.set(ylim=(bottom - room / 2, top + room), ylabel="examples (log scale)")
        ax.axhline(0, color=GRAY, linewidth=0.8)
        for k, height, va in ((0, 0.02, "bottom"), (1, 0.99, "top")):
            said = literal(f"{names[k]} ({counts[k].sum():,})")
            ax.text(0.975, height, said, transform=ax.transAxes, ha="right", va=va, size=9)
        self._looks = {  # (class, flagged): color and name
            (0, False): (FAINT, "true negative"),
            (0, True): (ORANGE, "false positive"),
            (1, False): (PURPLE, "false negative"),
            (1, True): (GREEN, "true positive"),
        }
        for color, name in self._looks.values():
            ax.fill([], [], color=color, label=name)
        marks = np.array([0.01, 0.1, 0.5, 0.9, 0.99])
        ax.set_xticks(_position(marks), map(exact, marks))
        ax.set(xlim=(-_EDGE - _MARGIN, _EDGE + _MARGIN), xlabel="h (stretched near 0 and 1)")

    def cut(self, threshold: float) -> None:
        edges = np.append(_position(self._notches), _EDGE + _MARGIN)
        notch = np.searchsorted(self._notches, threshold)
        for (k, flagged), (color, _) in self._looks.items():
            x = edges[notch:] if flagged else edges[: notch + 1]
            heights = self._heights[k][notch:] if flagged else self._heights[k][:notch]
            outline = np.concatenate([[0], np.repeat(heights, 2), [0]])
            self._ax.fill(np.repeat(x, 2), outline, color=color, linewidth=0)
        self._ax.plot(edges[[notch, notch]], self._ax.get_ylim(), color=INK, linewidth=1.2)


def _judgment(counts: Array, threshold: float, f1: float, best: float, best_f1: float) -> str:
    if not counts[:, 1].any():
        return "With no predicted positives, precision is 0/0 and counts as 0. Lower the threshold."
    if f1 >= best_f1 - _NEAR_BEST:
        rank = "The best F₁" if f1 >= best_f1 - 1e-12 else "Close to the best F₁"
        more = " Much more of both would take a better model." if best_f1 < 0.97 else ""
        return f"{rank} that any threshold gives.{more}"
    move = "Raise" if threshold < best else "Lower"
    return f"{move} the threshold to {exact(best)} for the best F₁, {best_f1:.2f}."


def _checked(h: ArrayLike, y: ArrayLike, names: Sequence[str]) -> tuple[Array, Array]:
    scores = inputs.vector("h", h)
    truth = inputs.labels("y", y, scores)
    if scores.min() < 0 or scores.max() > 1:
        raise CourseError("h must hold probabilities from 0 to 1; apply the sigmoid to scores.")
    if len(names) != 2:
        raise CourseError(f"names must hold the names of 2 classes, not {len(names)}.")
    return scores, truth


class _Rates(NamedTuple):
    threshold: float
    precision: float
    recall: float
    f1: float


@styled
def precision_and_recall(
    h: ArrayLike,
    y: ArrayLike,
    precision_recall: Function | None = None,
    f1_score: Function | None = None,
    best_threshold: Function | None = None,
    names: Sequence[str] = CLASSES,
    from_zero: bool = False,
) -> Lab:
    """Move the threshold through the probabilities h that a classifier gave to examples y.

    It starts at 0.5, or with `from_zero` at 0.
    """
    scores, truth = _checked(h, y, names)
    thresholds, precisions, recalls, f1 = metrics.precision_recall_curve(scores, truth)
    best = rounded_down(float(thresholds[f1.argmax()]), scores)
    notches = _notches(scores, best)
    lab = Lab(
        "Histograms of h for each class, cut by the threshold; the confusion matrix; and the "
        "precision-recall curve.",
        panels=(4, 3, 3.2),
        height=3.5,
        code=lab_code(
            precision_recall=precision_recall, f1_score=f1_score, best_threshold=best_threshold
        ),
    )
    spread, table, curve = lab.axes
    histograms = _Histograms(spread, scores, truth, np.array(notches), names)
    confusion = ConfusionPanel(table, names)
    curve.plot(recalls, precisions, color=INK, linewidth=1.5)
    curve.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.07), xlabel="recall", ylabel="precision")
    dots(curve, [], [], RED, markersize=8, label="your threshold")
    dots(curve, [], [], GREEN, "*", markersize=13, label="best F₁")
    key(lab.figure)

    def rates(threshold: float, code: Code) -> _Rates:
        P, R = code.precision_recall((scores >= threshold).astype(int), truth)
        return _Rates(threshold, P, R, code.f1_score(P, R))

    @lru_cache(maxsize=2)
    def peak(code: Code) -> _Rates:
        if code.best_threshold is metrics.best_threshold:  # its loop would only find `best` again
            return rates(best, code)
        found = float(np.clip(code.best_threshold(scores, truth), 0, 1))
        return rates(rounded_down(found, scores), code)

    @lab.draws(threshold=Slider("threshold", notches, start=0 if from_zero else 0.5, readout=exact))
    def draw(threshold: float, code: Code) -> Reading:
        _, P, R, F1 = rates(threshold, code)
        counts = metrics.confusion_matrix(scores >= threshold, truth)
        histograms.cut(threshold)
        confusion.fill(counts)
        dots(curve, peak(code).recall, peak(code).precision, GREEN, "*", markersize=16)
        dots(curve, R, P, RED, markersize=9)
        advice = _judgment(counts, threshold, F1, best, f1.max())
        caught, flagged, actual = counts[1, 1], counts[:, 1].sum(), counts[1].sum()
        return Reading(
            f"Precision {caught}/{flagged} = {P:.2f}, recall {caught}/{actual} = {R:.2f}, "
            f"F₁ = {F1:.2f}, accuracy {np.trace(counts) / len(truth):.3f}. {advice}",
            measured=f"Precision {P:.2f}, recall {R:.2f}, F₁ = {F1:.2f}, "
            f"and the star is at {exact(peak(code).threshold)}.",
            precision=P,
            recall=R,
            f1=F1,
            counts=counts,
            best=peak(code).threshold,
        )

    return lab
