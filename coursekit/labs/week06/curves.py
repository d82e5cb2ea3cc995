"""Training and validation error against the amount of data, the degree and λ."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week06.advice import NAMES, diagnosis, prescription, remedies
from coursekit.labs.week06.survey import LAMBDAS, Setting, Survey
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import ridge, ridge_paths
from coursekit.models.selection import TOLERANCE, Verdict
from coursekit.models.types import Array
from coursekit.plots.parts import (
    dots,
    exact,
    key,
    literal,
    log_axis,
    number,
    padded,
    sticks,
    strokes,
)
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, ORANGE, PURPLE, RED, styled

_COLORS = {
    Verdict.GOOD_FIT: GREEN,
    Verdict.HIGH_BIAS: ORANGE,
    Verdict.HIGH_VARIANCE: PURPLE,
    Verdict.BOTH: GRAY,
}
_OTHER_FITS = 6


class _ErrorPanel:
    """Errors on a log scale, where equal ratios look equal, above a band for a good fit."""

    def __init__(self, ax: Axes, survey: Survey, xlabel: str) -> None:
        self.ax, self._baseline = ax, survey.baseline
        flat_line = np.var(survey.y_val) / 2
        self._low = min(survey.baseline, survey.val.min() + survey.baseline / 100) / 3
        self._high = max(8 * survey.baseline, 2.2 * flat_line)
        log_axis(ax.yaxis)
        powers = range(int(np.log10(self._low)) - 1, int(np.log10(self._high)) + 2)
        digits = (1, 2, 5) if len(powers) < 7 else (1,)
        ax.set_yticks([digit * 10.0**power for power in powers for digit in digits])
        ax.set(ylim=(self._low, self._high), xlabel=xlabel)
        ax.axhspan(
            survey.baseline, (1 + TOLERANCE) * survey.baseline, color=GREEN, alpha=0.15, lw=0
        )
        ax.axhline(survey.baseline, color=GREEN, linewidth=1.2, label="baseline")
        ax.plot([], [], "--", color=BLUE, label="training error")
        ax.plot([], [], color=RED, label="validation error")

    def curves(self, x: ArrayLike, train: Array, val: Array, **style: Any) -> None:
        for errors, dashes, color in ((train, "--", BLUE), (val, "-", RED)):
            near = np.clip(errors, self._low / 100, self._high * 100)
            self.ax.plot(x, near, dashes, color=color, **style)

    def mark(self, x: float, train: float, val: float, verdict: Verdict) -> None:
        """The two errors, and the two steps up from the baseline. An arrow means off the scale."""
        low, high = np.clip([train, val], self._low * 1.05, self._high / 1.05)
        look = {"linewidth": 7, "zorder": 1, "alpha": 0.3 if verdict is Verdict.GOOD_FIT else 1}
        for bottom, top, color in ((self._baseline, low, ORANGE), (low, high, PURPLE)):
            if top > bottom:
                sticks(self.ax, np.array([x]), bottom, top, color=color, **look)
        for error, shown, color in ((train, low, BLUE), (val, high, RED)):
            marker = "o" if shown == error else "^" if error > shown else "v"
            dots(self.ax, x, shown, color, marker, markersize=8)

    def stamp(self, verdict: Verdict) -> None:
        box = {"facecolor": to_rgba(_COLORS[verdict], 0.35), "linewidth": 0, "pad": 4}
        where: dict[str, Any] = {"transform": self.ax.transAxes, "ha": "right", "va": "bottom"}
        self.ax.text(0.98, 0.04, NAMES[verdict], size=12, weight="bold", bbox=box, **where)


def _fit_panel(ax: Axes, survey: Survey, labels: Sequence[str]) -> Callable[[Setting], None]:
    """One feature gets its fitted curves. Several get predictions against the truth."""
    x_label, y_label = map(literal, labels)
    span = padded(survey.y)
    dots(ax, [], [], BLUE, label="training examples")

    def predictions(at: Setting) -> None:
        X, y, X_val, y_val = survey.data(at.degree)
        theta = ridge.fit(X[: at.m], y[: at.m], at.lam)
        dots(ax, y_val[:400], ridge.predict(theta, X_val[:400]).clip(*span), RED, "^", markersize=4)
        dots(ax, y[: at.m], ridge.predict(theta, X[: at.m]), BLUE, markersize=3.5)

    if survey.X.shape[1] > 1:
        ax.plot(span, span, color=GRAY, linewidth=1)
        dots(ax, [], [], RED, "^", label="validation examples")
        ax.set(xlim=span, ylim=span, xlabel=f"actual {y_label}", ylabel=f"predicted {y_label}")
        return predictions

    x = survey.X[:, 0]
    grid = np.linspace(x.min(), x.max(), 120)
    grid_terms = survey.terms(grid[:, None])
    dots(ax, survey.X_val[:600, 0], survey.y_val[:600], "#E2E2E2", markersize=3.5)
    ax.plot([], [], color=INK, label="their fit")
    ax.plot([], [], color=GRAY, linewidth=0.7, label="fits to other examples")
    ax.set(xlim=padded(x, 0.02), ylim=span, xlabel=x_label, ylabel=y_label)

    def fits(at: Setting) -> None:
        rows = survey.orders[: 1 + _OTHER_FITS, : at.m]
        terms = survey.data(at.degree)[0][rows]
        thetas = ridge_paths.fit_many(terms, survey.y[rows], [at.lam])[:, :, 0]
        h = thetas[:, :1] + thetas[:, 1:] @ grid_terms[:, : survey.width(at.degree)].T
        h = h.clip(*padded(survey.y, 3))
        strokes(ax, grid, h[1:], color=GRAY, linewidth=0.6)
        dots(ax, x[: at.m], survey.y[: at.m], BLUE, markersize=5 if at.m <= 100 else 3)
        ax.plot(grid, h[0], color=INK)

    return fits


@styled
def learning_curves(
    X: ArrayLike,
    y: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    baseline: float,
    learning_curve: Function | None = None,
    labels: Sequence[str] = ("x", "y"),
    shuffles: int = 101,
) -> Lab:
    """Diagnose polynomial regression on one feature or several. X has no column of ones."""
    survey = Survey(X, y, X_val, y_val, baseline, shuffles)
    lab = Lab(
        "A fit to m examples, and its training and validation errors as m grows, with a verdict.",
        panels=(4, 5),
        height=4.2,
        code=lab_code(learning_curve=learning_curve),
    )
    show_fit = _fit_panel(lab.axes[0], survey, labels)
    ax, sizes = lab.axes[1], survey.sizes
    panel = _ErrorPanel(ax, survey, "training examples m")
    log_axis(ax.xaxis)
    ax.set_xticks([5, 10, 20, 50, 100, 200, 500, 1000])
    ax.set(xlim=(sizes[0] / 1.15, sizes[-1] * 1.15), ylabel="error (log scale)")
    ax.set_title(f"Thick: median of {shuffles} shuffles. Thin: the one on the left.", size=9)
    ax.fill([], [], color=ORANGE, label="bias step")
    ax.fill([], [], color=PURPLE, label="variance step")
    key(lab.figure, columns=4)

    @lru_cache(maxsize=64)
    def one_shuffle(degree: int, lam: float, code: Code) -> tuple[Array, Array]:
        X, y, X_val, y_val = survey.data(degree)
        fit, most = partial(ridge.fit, lam=lam), sizes[-1]
        return code.learning_curve(fit, ridge.error, X[:most], y[:most], X_val, y_val, sizes)

    @lab.draws(
        lam=Slider("λ", LAMBDAS, readout=exact),
        degree=Slider("degree", survey.degrees, start=survey.degrees[-1]),
        m=Slider("m", sizes, start=max(s for s in sizes if s <= 50 * survey.X.shape[1])),
    )
    def draw(lam: float, degree: int, m: int, code: Code) -> Reading:
        at = Setting(degree, m, lam)
        d, i, k = survey.index(at)
        (train, val), verdict = survey.errors(at), survey.verdict(at)
        found = remedies(survey, at)
        show_fit(at)
        single = one_shuffle(degree, lam, code)
        panel.curves(sizes, *single, linewidth=0.7, alpha=0.55)
        panel.curves(sizes, survey.train[d, :, k], survey.val[d, :, k], linewidth=2.4)
        panel.mark(m, train, val, verdict)
        panel.stamp(verdict)
        return Reading(
            f"{diagnosis(survey, at)} {prescription(survey, at, found)}",
            measured=f"At m = {m} the thin lines show a training error of {number(single[0][i])} "
            f"and a validation error of {number(single[1][i])}.",
            train=train,
            val=val,
            verdict=verdict,
            helps=[name for name, there in found.items() if there],
            single=single,
        )

    return lab


def _verdict_map(ax: Axes, survey: Survey, m: int) -> Callable[[int, int], None]:
    """Gives a function that uncovers the map as far as a row and a column."""
    verdicts = [[survey.verdict(Setting(d, m, lam)) for lam in LAMBDAS] for d in survey.degrees]
    colors = np.array([[to_rgba(_COLORS[verdict], 0.6) for verdict in row] for row in verdicts])
    across, up = np.linspace(-6.25, 3.25, len(LAMBDAS) + 1), np.arange(len(colors) + 1) + 0.5
    ax.set(xlabel="λ", ylabel="degree", yticks=survey.degrees[1::2], ylim=(up[0], up[-1]))
    for verdict, color in _COLORS.items():
        ax.fill([], [], color=color, alpha=0.6, linewidth=0, label=verdict.value)

    def uncover(d: int, k: int) -> None:
        ax.pcolormesh(across[: k + 2], up[: d + 2], colors[: d + 1, : k + 1])

    return uncover


@styled
def validation_curves(
    X: ArrayLike,
    y: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    baseline: float,
    m: int,
    choose_lambda: Function | None = None,
    shuffles: int = 101,
) -> Lab:
    """Both errors against the degree and λ, for m examples, drawn as far as the sliders stand."""
    survey = Survey(X, y, X_val, y_val, baseline, shuffles, only_size=m)
    lab = Lab(
        "Both errors against the degree and against λ, and a map of the verdict at every pair.",
        panels=3,
        code=lab_code(choose_lambda=choose_lambda),
    )
    degrees, powers, chart = survey.degrees, np.log10(LAMBDAS), lab.axes[2]
    by_degree = _ErrorPanel(lab.axes[0], survey, "degree")
    by_lambda = _ErrorPanel(lab.axes[1], survey, "λ")
    by_degree.ax.set(xlim=(0.5, degrees[-1] + 0.5), xticks=degrees[1::2])
    by_degree.ax.set_ylabel("error (log scale)")
    uncover = _verdict_map(chart, survey, m)
    for ax in (by_lambda.ax, chart):
        ax.set_xticks([-6, -3, 0, 3], ["10⁻⁶", "0.001", "1", "1000"])
        ax.set_xlim(-6.25, 3.25)
    dots(by_lambda.ax, [], [], INK, "*", markersize=11, label="choose_lambda's pick")
    key(lab.figure, columns=4)

    @lru_cache(maxsize=64)
    def chosen(degree: int, code: Code) -> float:
        X, y, X_val, y_val = survey.data(degree)
        return code.choose_lambda(ridge.fit, ridge.error, X[:m], y[:m], X_val, y_val, LAMBDAS)

    @lab.draws(degree=Slider("degree", degrees), lam=Slider("λ", LAMBDAS, readout=exact))
    def draw(lam: float, degree: int, code: Code) -> Reading:
        at, pick = Setting(degree, m, lam), chosen(degree, code)
        d, _, k = survey.index(at)
        (train, val), verdict = survey.errors(at), survey.verdict(at)
        by_degree.curves(degrees[: d + 1], survey.train[: d + 1, 0, k], survey.val[: d + 1, 0, k])
        by_degree.mark(degree, train, val, verdict)
        by_lambda.curves(powers[: k + 1], survey.train[d, 0, : k + 1], survey.val[d, 0, : k + 1])
        by_lambda.mark(powers[k], train, val, verdict)
        uncover(d, k)
        dots(chart, powers[k], degree, INK, markersize=9)
        said = f"{diagnosis(survey, at)} These are medians over {shuffles} training sets of {m}."
        if 0 < pick <= lam:
            said += f" On the first of them, choose_lambda picks λ = {exact(pick)} at this degree."
            floor = by_lambda.ax.get_ylim()[0] * 1.15
            dots(by_lambda.ax, np.log10(pick), floor, INK, "*", markersize=11)
        return Reading(
            said,
            measured=f"choose_lambda picks λ = {exact(pick)}.",
            train=train,
            val=val,
            verdict=verdict,
            pick=pick,
        )

    return lab
