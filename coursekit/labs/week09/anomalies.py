"""Where to put ε, and how to make a feature more Gaussian."""

from collections.abc import Sequence
from dataclasses import dataclass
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
from coursekit.live import Choice, Lab, Reading, Slider, on_top
from coursekit.live.code import Code
from coursekit.live.controls import Control
from coursekit.models import anomaly, metrics
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, dots, key, literal, padded, sticks
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, PURPLE, RED, SKY, styled
from coursekit.words import counted

_INDEPENDENT, _MULTIVARIATE = "independent", "multivariate"
_OUTCOMES = {"false alarm": (ORANGE, "s"), "caught": (GREEN, "^"), "missed": (RED, "v")}
_SCORES = {"precision": (BLUE, "--"), "recall": (PURPLE, "-."), "F₁": (INK, "-")}


class _Ladder:
    """The slider's values of log ε: close together near the peak, and far apart in the tails."""

    def __init__(self, log_ps: Sequence[Array], y: Array) -> None:
        top = max(log_p.max() for log_p in log_ps)
        best = [anomaly.select_epsilon(log_p, y)[0] for log_p in log_ps]
        low = min(*best, *(np.quantile(log_p[y == 1], 0.1) for log_p in log_ps))
        deepest = max(1.5 * (top - low), 5)
        shallowest = np.clip(top - np.quantile(log_ps, 0.8), 0.4, deepest / 10)
        rungs = top - np.geomspace(deepest, shallowest, 48)
        replaced = [np.argmin(np.abs(rungs - value)) for value in best]
        self.values = np.union1d(np.delete(rungs, replaced).round(3), np.round(best, 9))

    def place(self, log_p: Array | float) -> Array:
        """Where on an axis that gives each notch the same room."""
        return np.asarray(np.interp(log_p, self.values, np.arange(len(self.values))))

    def mark(self, axis: Axis) -> None:
        notches = np.linspace(0, len(self.values) - 1, 6).round().astype(int)
        axis.set_ticks(notches, [_signed(value, 1) for value in self.values[notches]])


@dataclass(frozen=True)
class _Detector:
    """One fitted model, and how it does at every notch."""

    log_p: Array
    on_grid: Array | None
    scores: Array
    best_log_epsilon: float
    best_f1: float


def _signed(value: float, digits: int = 2) -> str:
    return f"{value:,.{digits}f}".replace("-", "−")


def _from_log(log_value: float) -> str:
    """eˣ in scientific notation, even where it is too small for a float."""
    power, rest = divmod(log_value / np.log(10), 1)
    digits, carry = f"{10**rest:.1e}".split("e")
    return f"{digits}e{int(power) + int(carry)}".replace("-", "−")


def _scores(flagged: Array, y: Array) -> tuple[float, float, float]:
    precision, recall = metrics.precision_recall(flagged, y)
    return precision, recall, metrics.f1_score(precision, recall)


def _window(x: Array, y: Array) -> tuple[float, float]:
    """Limits with room for the ring, which a few wild values cannot stretch."""
    normal = np.quantile(x[y == 0], [0.001, 0.999], method="nearest")
    flawed = np.quantile(x[y == 1], [0.01, 0.99], method="nearest")
    kept = x[y == 0].clip(*normal)
    ring = kept.mean() + 3.5 * kept.std() * np.array([-1, 1])
    return padded(np.concatenate([normal, flawed, ring]))


def _pinned(ax: Axes, points: Array) -> Array:
    """The points, with those beyond the limits moved to just inside them."""
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    return points.clip(low + (high - low) / 100, high - (high - low) / 100)


def _thinned(ax: Axes, points: Array) -> Array:
    """One point from each marker-sized cell, so that a large set costs no more than a small one."""
    low, high = np.transpose([ax.get_xlim(), ax.get_ylim()])
    column, row = ((points - low) / (high - low) * (110, 75)).astype(int).T
    owner = np.full((110, 75), -1)
    owner[column, row] = np.arange(len(points))
    return points[owner[owner >= 0]]


def _scatter(ax: Axes, points: Array, color: str, marker: str, size: float) -> None:
    dots(ax, points[:, 0], points[:, 1], color, marker, markersize=size)


def _verdict(flagged: Array, log_epsilon: float, f1: float, detector: _Detector) -> str:
    if f1 > detector.best_f1 - 1e-9:
        return "No ε does better with this model."
    best = f"the best F₁ is {detector.best_f1:.3f}, at log ε = {_signed(detector.best_log_epsilon)}"
    if not flagged.any():
        return f"Nothing is flagged, so precision counts as 0; {best}."
    return f"ε is too {'low' if log_epsilon < detector.best_log_epsilon else 'high'}: {best}."


def _missing_ring(on_grid: Array | None, log_epsilon: float) -> str:
    if on_grid is None or on_grid.min() < log_epsilon < on_grid.max():
        return ""
    if log_epsilon <= on_grid.min():
        return " The ring has outgrown the picture."
    return " The ring has shrunk to nothing."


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
    is_plane = X.shape[1] == 2
    if len(labels) < (2 if is_plane else 1):
        raise CourseError("labels must name the features that are drawn: the first two, or one.")
    log_ps = {_INDEPENDENT: anomaly.log_density(X, *anomaly.fit_gaussian(train))}
    written = {
        "fit_gaussian": fit_gaussian,
        "gaussian_log_density": gaussian_log_density,
        "select_epsilon": select_epsilon,
    }
    aside = ""
    if multivariate:
        try:
            bell = anomaly.fit_multivariate(train)
        except CourseError as error:
            aside = f" The multivariate model is not on offer. {error}"
        else:
            log_ps[_MULTIVARIATE] = anomaly.multivariate_log_density(X, *bell)
            written["multivariate_log_density"] = multivariate_log_density
    ladder, choice = _Ladder(list(log_ps.values()), y), lab_code(**written)

    lab = Lab(
        "Validation examples, marked as caught, missed or false alarms by the line where the "
        "density equals ε; and precision, recall and F₁ for every ε.",
        panels=(5, 4),
        code=choice,
    )
    data, curves = lab.axes
    notches = np.arange(len(ladder.values))
    data.set(xlim=_window(X[:, 0], y), xlabel=literal(labels[0]))
    if is_plane:
        data.set(ylim=_window(X[:, 1], y), ylabel=literal(labels[1]))
        _scatter(data, _pinned(data, X[y == 0][:20_000]), FAINT, "o", 4)
    else:
        ladder.mark(data.yaxis)
        data.set(ylim=padded(notches, 0.03), ylabel="log p(x) (compressed scale)")
    grid = Grid(data)
    dots(data, [], [], FAINT, label="normal")
    for name, (color, marker) in _OUTCOMES.items():
        dots(data, [], [], color, marker, label=name)
    for name, (color, dashes) in _SCORES.items():
        curves.plot([], [], dashes, color=color, label=name)
    ladder.mark(curves.xaxis)
    curves.set(xlim=padded(notches, 0.03), ylim=(-0.03, 1.05))
    curves.set(xlabel="log ε (compressed scale)", ylabel="score on the validation set")
    key(lab.figure, columns=7)

    @cache
    def fitted(model: str, code: Code) -> _Detector:
        if model == _INDEPENDENT:
            density, parameters = code.gaussian_log_density, code.fit_gaussian(train)
        else:
            density, parameters = code.multivariate_log_density, bell
        log_p = density(X, *parameters)
        on_grid = density(grid.points, *parameters) if is_plane else None
        scores = np.array([_scores(log_p < value, y) for value in ladder.values])
        return _Detector(log_p, on_grid, scores, *code.select_epsilon(log_p, y))

    start = ladder.values[len(notches) * 2 // 3]
    controls: dict[str, Control] = {"log_epsilon": Slider("log ε", ladder.values, start, _signed)}
    if len(log_ps) > 1:
        controls["model"] = Choice("model", log_ps)
    for model in log_ps:
        fitted(model, choice.trusted)

    @lab.draws(**controls)
    def draw(log_epsilon: float, code: Code, model: str = _INDEPENDENT) -> Reading:
        detector, notch = fitted(model, code), ladder.place(log_epsilon)
        flagged = detector.log_p < log_epsilon
        if detector.on_grid is not None:
            points = _pinned(data, X)
            grid.outline(detector.on_grid - log_epsilon, linewidth=1.5, zorder=3)
        else:
            points = _pinned(data, np.column_stack([X[:, 0], ladder.place(detector.log_p)]))
            _scatter(data, _thinned(data, points[~flagged & (y == 0)]), FAINT, "s", 4)
            data.plot(data.get_xlim(), [notch, notch], color=INK, linewidth=1.5, zorder=3)
        outcomes = (flagged & (y == 0), flagged & (y == 1), ~flagged & (y == 1))
        for chosen, (color, marker) in zip(outcomes, _OUTCOMES.values(), strict=True):
            size = 3.5 if marker == "s" else 6.5
            _scatter(data, _thinned(data, points[chosen]), color, marker, size)
        for line, (color, dashes) in zip(detector.scores.T, _SCORES.values(), strict=True):
            curves.plot(line, dashes, color=color)
        precision, recall, f1 = detector.scores[int(notch)]
        curves.plot([notch] * 5, [-1, precision, recall, f1, 2], "o-", color=GRAY, linewidth=1)
        false_alarms, caught, missed = (int(chosen.sum()) for chosen in outcomes)
        return Reading(
            f"ε = {_from_log(log_epsilon)} catches {caught:,} of {caught + missed:,} anomalies, "
            f"with {counted(false_alarms, 'false alarm')}. "
            f"Precision {precision:.3f}, recall {recall:.3f}, F₁ {f1:.3f}. "
            f"{_verdict(flagged, log_epsilon, f1, detector)}"
            f"{_missing_ring(detector.on_grid, log_epsilon)}{aside}",
            precision=precision,
            recall=recall,
            f1=f1,
            best_f1=detector.best_f1,
            caught=caught,
            false_alarms=false_alarms,
        )

    return lab


@styled
def transform(x: ArrayLike, fit_gaussian: Function | None = None, label: str = "x") -> Lab:
    """Raise a positive feature to a power, with 0 standing for the logarithm."""
    feature = inputs.varying("x", inputs.vector("x", x))
    if feature.min() <= 0:
        raise CourseError("Logs and roots need x above 0, so add a constant to it first.")
    logs = np.log(feature) - np.log(feature).mean()
    powers = Slider.linear("power", -1, 1.5, 0.1, start=1)
    # Dividing by the power keeps large values on the right when the power is negative.
    versions = {p: np.expm1(p * logs) / p if p else logs for p in powers.values}
    gaps = {p: anomaly.gaussian_gap(version) for p, version in versions.items()}
    closest = min(gaps, key=gaps.__getitem__)

    lab = Lab(
        "A histogram of the transformed feature under its fitted Gaussian, and the gap between "
        "the two for every power.",
        panels=(5, 3),
        code=lab_code(fit_gaussian=fit_gaussian),
    )
    shape, scores = lab.axes
    edges, z = np.linspace(-5, 5, 41), np.linspace(-5, 5, 200)
    on_top(*shape.plot(z, np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), color=INK, zorder=3))
    shape.set(xlim=(-5.1, 5.1), ylim=(0, 1), ylabel="density")
    shape.set_xlabel(literal(f"transformed {label} (standard deviations from the mean)"))
    scores.plot(list(gaps), list(gaps.values()), color=GRAY)
    scores.set(ylim=(0, 1.1 * max(gaps.values())), xlabel="power (0 stands for log)", ylabel="gap")

    @lab.draws(power=powers)
    def draw(power: float, code: Code) -> Reading:
        (mu,), (var,) = code.fit_gaussian(versions[power][:, None])
        if not var > 0:
            return Reading(f"A variance of {var:g} describes no Gaussian.")
        scaled = (versions[power] - mu) / np.sqrt(var)
        heights = np.histogram(scaled.clip(-5, 5), edges, density=True)[0]
        sticks(shape, (edges[:-1] + edges[1:]) / 2, 0, heights, color=SKY, linewidth=8)
        low, high = np.sum(scaled < -3), np.sum(scaled > 3)
        far = scaled[np.abs(scaled) > 3].clip(-5, 5)
        dots(shape, far, np.full(len(far), 0.07), RED, "|", markeredgewidth=1, markersize=9)
        dots(scores, power, gaps[power], INK, markersize=9)
        name = f"Power {_signed(power, 1)}" if power else "The logarithm"
        return Reading(
            f"{name} leaves a gap of {gaps[power]:.3f}"
            f"{', the smallest on offer' * (power == closest)}. More than 3σ out (red ticks): "
            f"{low} below the mean and {high} above, where a Gaussian would put about "
            f"{0.00135 * len(scaled):.0f} on each side.",
            gap=gaps[power],
            low=low,
            high=high,
        )

    return lab
