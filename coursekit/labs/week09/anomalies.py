"""Where to put ε."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import FEATURES
from coursekit.labs.week09 import detectors
from coursekit.labs.week09.detectors import INDEPENDENT, MULTIVARIATE, Detector, Thresholds
from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.live.controls import Control
from coursekit.models import anomaly
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, dots, exact, key, literal, padded
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, PURPLE, RED, styled
from coursekit.words import counted

_OUTCOMES = {"false alarm": (ORANGE, "s"), "caught": (GREEN, "^"), "missed": (RED, "v")}
_SCORES = {"precision": (BLUE, "--"), "recall": (PURPLE, "-."), "F₁": (INK, "-")}


def _window(x: Array, y: Array) -> tuple[float, float]:
    """Limits with room for the ellipse, which a few wild values cannot stretch."""
    normal = np.quantile(x[y == 0], [0.001, 0.999], method="nearest")
    flawed = np.quantile(x[y == 1], [0.01, 0.99], method="nearest")
    kept = x[y == 0].clip(*normal)
    ring = kept.mean() + 3.5 * kept.std() * np.array([-1, 1])
    return padded(np.concatenate([normal, flawed, ring]))


def _scatter(ax: Axes, points: Array, color: str, marker: str, size: float) -> None:
    """One point from each marker-sized cell, so that a large set costs no more than a small one.

    Points beyond the limits are drawn just inside them.
    """
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    points = points.clip(low + (high - low) / 100, high - (high - low) / 100)
    column, row = ((points - low) / (high - low) * (110, 75)).astype(int).T
    owner = np.full((110, 75), -1)
    owner[column, row] = np.arange(len(points))
    x, y = points[owner[owner >= 0]].T
    dots(ax, x, y, color, marker, markersize=size)


def _mark(axis: Axis, thresholds: Thresholds) -> None:
    ticks = thresholds.spaced[np.linspace(0, len(thresholds.spaced) - 1, 6).round().astype(int)]
    axis.set_ticks(thresholds.place(ticks), map(exact, ticks))


class _Examples:
    """The validation set: a plane if it has two features, and else log p against the first."""

    def __init__(self, ax: Axes, X: Array, y: Array, labels: Sequence[str]) -> None:
        self._ax, self._X, self._y, self._grid = ax, X, y, None
        is_plane = X.shape[1] == 2
        if len(labels) < (2 if is_plane else 1):
            raise CourseError(
                "labels must name the features that are drawn: the first two, or one."
            )
        ax.set(xlim=_window(X[:, 0], y), xlabel=literal(labels[0]))
        if is_plane:
            ax.set(ylim=_window(X[:, 1], y), ylabel=literal(labels[1]))
            _scatter(ax, X[y == 0], FAINT, "o", 4)
            self._grid = Grid(ax)
        self.grid_points = self._grid.points if self._grid else None
        dots(ax, [], [], FAINT, label="normal")
        for name, (color, marker) in _OUTCOMES.items():
            dots(ax, [], [], color, marker, label=name)

    def scale_by(self, thresholds: Thresholds) -> None:
        if self._grid is None:
            _mark(self._ax.yaxis, thresholds)
            self._ax.set_ylim(padded(thresholds.place(thresholds.values), 0.03))
            self._ax.set_ylabel("log p(x) (compressed scale)")

    def cut(self, detector: Detector, log_epsilon: float, thresholds: Thresholds) -> list[int]:
        """Draw the line and what it flags. Gives the false alarms, the catches and the misses."""
        ax, points, flagged = self._ax, self._X, detector.log_p < log_epsilon
        if self._grid and detector.on_grid is not None:
            self._grid.outline(detector.on_grid - log_epsilon, linewidth=1.5, zorder=3)
        else:
            points = np.column_stack([points[:, 0], thresholds.place(detector.log_p)])
            _scatter(ax, points[~flagged & (self._y == 0)], FAINT, "s", 4)
            ax.axhline(float(thresholds.place(log_epsilon)), color=INK, linewidth=1.5, zorder=3)
        outcomes = (flagged & (self._y == 0), flagged & (self._y == 1), ~flagged & (self._y == 1))
        for chosen, (color, marker) in zip(outcomes, _OUTCOMES.values(), strict=True):
            _scatter(ax, points[chosen], color, marker, 3.5 if marker == "s" else 6.5)
        return [int(chosen.sum()) for chosen in outcomes]


def _frame_scores(ax: Axes, thresholds: Thresholds) -> None:
    for name, (color, dashes) in _SCORES.items():
        ax.plot([], [], dashes, color=color, label=name)
    _mark(ax.xaxis, thresholds)
    ax.set(xlim=padded(thresholds.place(thresholds.values), 0.03), ylim=(-0.03, 1.05))
    ax.set(xlabel="log ε (compressed scale)", ylabel="score on the validation set")


def _draw_scores(ax: Axes, scores: Array, notch: int, flags_any: Array) -> None:
    scores = scores.copy()
    scores[~flags_any, 0] = np.nan  # with no alarms there is no precision to draw
    for line, (color, dashes) in zip(scores.T, _SCORES.values(), strict=True):
        ax.plot(line, dashes, color=color)
    ax.plot([notch] * 3, scores[notch], "o", color=GRAY)
    ax.axvline(notch, color=GRAY, linewidth=1)


def _missing_ellipse(on_grid: Array | None, log_epsilon: float) -> str:
    if on_grid is None or on_grid.min() < log_epsilon < on_grid.max():
        return ""
    if log_epsilon <= on_grid.min():
        return " The ellipse is larger than the picture."
    return " The ellipse has shrunk to nothing."


def _reading(
    detector: Detector, log_epsilon: float, counts: list[int], scores: Array, aside: str
) -> Reading:
    (false_alarms, caught, missed), (precision, recall, f1) = counts, scores
    figures = (
        f"log ε = {exact(log_epsilon)} catches {caught:,} of {caught + missed:,} anomalies, "
        f"with {counted(false_alarms, 'false alarm')}. "
        f"Precision {precision:.3f}, recall {recall:.3f}, F₁ {f1:.3f}."
    )
    chosen = f"log ε = {exact(detector.best_log_epsilon)} and F₁ {detector.best_f1:.3f}"
    return Reading(
        f"{figures} {detectors.verdict(detector, log_epsilon, f1)}"
        f"{_missing_ellipse(detector.on_grid, log_epsilon)}{aside}",
        measured=f"{figures} The selection gives {chosen}.",
        precision=precision,
        recall=recall,
        f1=f1,
        best_f1=detector.best_f1,
        caught=caught,
        false_alarms=false_alarms,
    )


def _models(train: Array, multivariate: bool) -> tuple[dict[str, tuple[Array, Array] | None], str]:
    """Each model on offer with its (μ, Σ), if it has one, and why any other is not."""
    anomaly.require_variation(train)
    if not multivariate:
        return {INDEPENDENT: None}, ""
    try:
        return {INDEPENDENT: None, MULTIVARIATE: anomaly.fit_multivariate(train)}, ""
    except CourseError as error:
        return {INDEPENDENT: None}, f" The multivariate model is not available. {error}"


@styled
def threshold(
    X_train: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    fit_gaussian: Function | None = None,
    gaussian_log_density: Function | None = None,
    select_epsilon: Function | None = None,
    multivariate_log_density: Function | None = None,
    labels: Sequence[str] = FEATURES,
    multivariate: bool = True,
) -> Lab:
    """Fit to the normal examples in X_train, and flag those of X_val with p(x) < ε.

    Two features are drawn as a plane. With any other number, all are used, and log p is drawn
    against the first. `multivariate=False` leaves out the choice of model.
    """
    train = inputs.matrix("X_train", X_train)
    X = inputs.matrix("X_val", X_val, columns=train.shape[1])
    y = inputs.labels("y_val", y_val, X)
    models, aside = _models(train, multivariate)
    choice = lab_code(
        fit_gaussian=fit_gaussian,
        gaussian_log_density=gaussian_log_density,
        select_epsilon=select_epsilon,
        **({"multivariate_log_density": multivariate_log_density} if len(models) > 1 else {}),
    )
    lab = Lab(
        "Validation examples, marked as caught, missed or false alarms by the line where the "
        "density equals ε; and precision, recall and F₁ for every ε.",
        panels=(5, 4),
        code=choice,
    )
    examples, curves = _Examples(lab.axes[0], X, y, labels), lab.axes[1]

    @cache
    def fitted(model: str, code: Code) -> Detector:
        return detectors.fit(train, X, y, examples.grid_points, models[model], code)

    @cache
    def scored(model: str, code: Code) -> Array:
        return detectors.scores(fitted(model, code).log_p, y, thresholds.values)

    thresholds = Thresholds([fitted(model, choice.trusted) for model in models], y)
    examples.scale_by(thresholds)
    _frame_scores(curves, thresholds)
    if len(models) > 1:
        curves.plot([], [], color=FAINT, label="other model's F₁")
    key(lab.figure, columns=4 if len(models) > 1 else 7)
    slider = Slider("log ε", thresholds.values, thresholds.start, exact)
    menu: dict[str, Control] = {"model": Choice("model", models)} if len(models) > 1 else {}

    @lab.draws(log_epsilon=slider, **menu)
    def draw(log_epsilon: float, code: Code, model: str = INDEPENDENT) -> Reading:
        detector, scores = fitted(model, code), scored(model, code)
        notch = slider.values.index(log_epsilon)
        for other in models.keys() - {model}:
            curves.plot(scored(other, code)[:, 2], color=FAINT)
        _draw_scores(curves, scores, notch, thresholds.values > detector.log_p.min())
        counts = examples.cut(detector, log_epsilon, thresholds)
        return _reading(detector, log_epsilon, counts, scores[notch], aside)

    return lab
