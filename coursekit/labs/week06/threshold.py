"""Precision and recall as the threshold moves through a classifier's probabilities."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.artist import Artist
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
from coursekit.plots.parts import ConfusionPanel, dots, exact, literal, rounded_down
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, PURPLE, RED, styled

_REACH, _STEP = 6.0, 0.4  # in units of the score z, which spreads out the h near 0 and 1
_EDGE = _REACH + _STEP
_MARGIN = 0.15  # beyond the edge, where the examples with h = 1 stand
_NEAR_BEST = 0.02
_NOT_YET = "Keep raising the threshold: a star will mark the best F₁ when you reach it."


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
            said = literal(f"actually {names[k]} ({counts[k].sum():,})")
            ax.text(0.975, height, said, transform=ax.transAxes, ha="right", va=va, size=9)
        self._looks = {  # (class, flagged): color and name
            (1, True): (GREEN, "caught"),
            (1, False): (RED, "missed"),
            (0, True): (ORANGE, "false alarm"),
            (0, False): (FAINT, "cleared"),
        }
        keys = [ax.fill([], [], color=color, label=name)[0] for color, name in self._looks.values()]
        _legend_above(ax, keys)

    def cut(self, threshold: float) -> None:
        edges = np.append(_position(self._notches), _EDGE + _MARGIN)
        notch = np.searchsorted(self._notches, threshold)
        for (k, flagged), (color, _) in self._looks.items():
            x = edges[notch:] if flagged else edges[: notch + 1]
            heights = self._heights[k][notch:] if flagged else self._heights[k][:notch]
            outline = np.concatenate([[0], np.repeat(heights, 2), [0]])
            self._ax.fill(np.repeat(x, 2), outline, color=color, linewidth=0)


def _legend_above(ax: Axes, handles: Sequence[Artist]) -> None:
    ax.legend(handles=handles, loc="lower center", bbox_to_anchor=(0.5, 0.97), ncols=4)


def _curve_panels(trends: Axes, tradeoff: Axes, h: Array, y: Array) -> Callable[[float], None]:
    """Gives a function that draws precision, recall and F₁ from 0 up to a threshold."""
    thresholds, P, R, F1 = metrics.precision_recall_curve(h, y)
    looks = ((P, "--", BLUE, "precision"), (R, "-.", PURPLE, "recall"), (F1, "-", INK, "F₁"))
    lines = [
        trends.plot([], [], dashes, color=color, label=name, lw=1.6)[0]
        for _, dashes, color, name in looks
    ]
    _legend_above(
        trends, [*lines, dots(trends, [], [], GREEN, "*", markersize=12, label="best F₁")]
    )
    trends.set(ylim=(-0.04, 1.04), xlabel="h and the threshold (stretched near 0 and 1)")

    for level in (0.2, 0.4, 0.6, 0.8):
        recall = np.linspace(level / (2 - level), 1, 60)
        tradeoff.plot(recall, level * recall / (2 * recall - level), color=FAINT, linewidth=0.8)
        tradeoff.text(1.03, level / (2 - level), f"F₁ {level}", size=8, color=GRAY, va="center")
    tradeoff.set(xlim=(-0.04, 1.17), ylim=(-0.04, 1.06), xlabel="recall", ylabel="precision")

    def trace(threshold: float) -> None:
        end = np.searchsorted(thresholds, threshold) + 1
        z = np.append(-_EDGE, _position(np.minimum(thresholds[:end], threshold)))
        for values, dashes, color, _ in looks:
            trends.step(z, np.append(values[0], values[:end]), dashes, color=color, lw=1.6)
        tradeoff.plot(R[:end], P[:end], color=INK, linewidth=1.5)

    return trace


def _judgment(counts: Array, threshold: float, f1: float, best: float, best_f1: float) -> str:
    if not counts[:, 1].any():
        return "With nothing flagged, precision is 0/0 and counts as 0. Lower the threshold."
    if f1 >= best_f1 - _NEAR_BEST:
        rank = "The best F₁" if f1 >= best_f1 - 1e-12 else "Close to the best F₁"
        more = " Much more of both would take a better model." if best_f1 < 0.97 else ""
        return f"{rank} that any threshold gives.{more}"
    fault, move = ("eager", "Raise") if threshold < best else ("cautious", "Lower")
    return (
        f"Too {fault}, if your aim is the highest F₁. "
        f"{move} the threshold to {exact(best)} for F₁ = {best_f1:.2f}."
    )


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


class _Panels:
    """The four views of one classifier."""

    def __init__(
        self, lab: Lab, h: Array, y: Array, notches: list[float], names: Sequence[str]
    ) -> None:
        lab.figure.clear()
        lab.axes = list(lab.figure.subplots(2, 2, width_ratios=(5, 3)).flat)
        self._spread, table, self._trends, self._tradeoff = lab.axes
        self._histograms = _Histograms(self._spread, h, y, np.array(notches), names)
        self._confusion = ConfusionPanel(table, names)
        self.trace = _curve_panels(self._trends, self._tradeoff, h, y)
        ticks = np.array([0, 0.01, 0.03, 0.1, 0.25, 0.5, 0.75, 0.9, 0.97, 0.99, 1])
        for ax in (self._spread, self._trends):
            ax.set_xticks(_position(ticks), map(exact, ticks))
            ax.set_xlim(-_EDGE - _MARGIN, _EDGE + _MARGIN)

    def mark(self, here: _Rates, peak: _Rates | None, counts: Array) -> None:
        z = float(_position(here.threshold))
        self._histograms.cut(here.threshold)
        self._confusion.fill(counts)
        for ax in (self._spread, self._trends):
            ax.plot([z, z], ax.get_ylim(), color=INK, linewidth=1.2)
        if peak:
            dots(self._trends, _position(peak.threshold), peak.f1, GREEN, "*", markersize=14)
            dots(self._tradeoff, peak.recall, peak.precision, GREEN, "*", markersize=14)
        for value, color in ((here.precision, BLUE), (here.recall, PURPLE), (here.f1, INK)):
            dots(self._trends, z, value, color, markersize=7)
        dots(self._tradeoff, here.recall, here.precision, RED, markersize=9)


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

    With `from_zero` it starts at 0, and the curves and their peak appear only as it gets there.
    """
    scores, truth = _checked(h, y, names)
    thresholds, _, _, f1 = metrics.precision_recall_curve(scores, truth)
    best = rounded_down(float(thresholds[f1.argmax()]), scores)
    notches = _notches(scores, best)
    lab = Lab(
        "Histograms of h for each class, cut by the threshold; the confusion matrix; precision, "
        "recall and F₁ against the threshold; and the precision-recall curve.",
        panels=2,
        height=5.4,
        code=lab_code(
            precision_recall=precision_recall, f1_score=f1_score, best_threshold=best_threshold
        ),
    )
    panels = _Panels(lab, scores, truth, notches, names)
    if not from_zero:
        panels.trace(1)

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
        here = _, P, R, F1 = rates(threshold, code)
        counts = metrics.confusion_matrix(scores >= threshold, truth)
        if from_zero:
            panels.trace(threshold)
        peak_ahead = from_zero and threshold < best
        panels.mark(here, None if peak_ahead else peak(code), counts)
        advice = _NOT_YET if peak_ahead else _judgment(counts, threshold, F1, best, f1.max())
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
