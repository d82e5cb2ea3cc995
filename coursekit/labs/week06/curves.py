"""Training and validation error against the amount of data, the degree and λ."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs.week06.survey import LAMBDAS, Setting, Survey
from coursekit.live import Lab, Reading, Slider
from coursekit.live.code import Code
from coursekit.models import ridge
from coursekit.models.selection import TOLERANCE, Verdict, well_above
from coursekit.models.types import Array
from coursekit.plots.parts import dots, exact, key, literal, log_axis, number, padded
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, RED, styled

_NAMES = {
    Verdict.GOOD_FIT: "Good fit",
    Verdict.HIGH_BIAS: "High bias",
    Verdict.HIGH_VARIANCE: "High variance",
    Verdict.BOTH: "High bias and high variance",
}
_LIMIT = 1 + TOLERANCE


def _ratio(error: float, level: float) -> str:
    """With enough digits to show on which side of the limit it lies."""
    if error > 1000 * level:
        return f"more than 1,000, above {_LIMIT}"
    ratio = error / level if level else 1.0
    decimals = next((k for k in range(2, 9) if round(ratio, k) != _LIMIT), 2)
    return f"{ratio:.{decimals}f}, {'above' if well_above(error, level) else 'not above'} {_LIMIT}"


def diagnosis(survey: Survey, at: Setting) -> str:
    """The verdict, and the two ratios that decide it."""
    train, val = survey.errors(at)
    shown = number(train) if train > survey.baseline / 1000 else "almost 0"
    return (
        f"{_NAMES[survey.verdict(at)]}. The training error is {shown}, and the validation error "
        f"{number(val)}. Training / baseline is {_ratio(train, survey.baseline)}. "
        f"Validation / training is {_ratio(val, train)}."
    )


class _ErrorPanel:
    """The training error, the validation error and the baseline."""

    def __init__(self, ax: Axes, survey: Survey, xlabel: str) -> None:
        lowest = min(survey.medians(degree)[1].min() for degree in (1, survey.degrees[-1]))
        most_bias = survey.medians(1)[0].max()  # a line's training error, under the largest λ
        self.ax, self._top = ax, max(4 * survey.baseline, 2 * lowest, 1.15 * most_bias)
        ax.set(ylim=(0, self._top), xlabel=xlabel, ylabel="error")
        ax.plot([], [], color=RED, label="validation error")
        ax.plot([], [], "--", color=BLUE, label="training error")
        ax.axhline(survey.baseline, color=GREEN, linewidth=1.2, label="baseline")

    def curves(self, x: ArrayLike, train: Array, val: Array, **style: Any) -> None:
        for errors, dashes, color in ((train, "--", BLUE), (val, "-", RED)):
            self.ax.plot(x, np.minimum(errors, 100 * self._top), dashes, color=color, **style)

    def mark(self, x: float, train: float, val: float) -> None:
        """A dot on each curve, or a triangle for an error that is off the chart."""
        for error, color in ((train, BLUE), (val, RED)):
            marker = "o" if error <= self._top else "^"
            dots(self.ax, x, min(error, self._top), color, marker, markersize=9, clip_on=False)


def _fit_panel(ax: Axes, survey: Survey, labels: Sequence[str]) -> Callable[[Setting], None]:
    """One feature gets its fitted curve. Several get predictions against the truth."""
    x_label, y_label = map(literal, labels)
    span = padded(survey.y)

    def predictions(at: Setting) -> None:
        X, y, X_val, y_val = survey.data(at.degree)
        theta = ridge.fit(X[: at.m], y[: at.m], at.lam)
        dots(ax, y_val[:200], ridge.predict(theta, X_val[:200]).clip(*span), RED, markersize=4)

    if survey.X.shape[1] > 1:
        ax.plot(span, span, color=GRAY, linewidth=1)
        ax.set(xlim=span, ylim=span, xlabel=f"actual {y_label}", ylabel=f"predicted {y_label}")
        ax.set_title("Validation examples")
        return predictions

    x = survey.X[:, 0]
    grid = np.linspace(x.min(), x.max(), 160)
    grid_terms = survey.terms(grid[:, None])
    ax.set(xlim=padded(x, 0.02), ylim=span, xlabel=x_label, ylabel=y_label)
    ax.set_title("One training set, and its fit")

    def fit(at: Setting) -> None:
        X, y, *_ = survey.data(at.degree)
        theta = ridge.fit(X[: at.m], y[: at.m], at.lam)
        h = ridge.predict(theta, grid_terms[:, : survey.width(at.degree)])
        dots(ax, x[: at.m], y[: at.m], BLUE, markersize=5 if at.m <= 100 else 3)
        ax.plot(grid, h.clip(*padded(survey.y, 3)), color=INK)

    return fit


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
        height=3.9,
        code=lab_code(learning_curve=learning_curve),
    )
    show_fit = _fit_panel(lab.axes[0], survey, labels)
    ax, sizes = lab.axes[1], survey.sizes
    panel = _ErrorPanel(ax, survey, "training examples m (log scale)")
    log_axis(ax.xaxis)
    ax.set_xticks([10, 30, 100, 300, 1000])
    ax.set_xlim(sizes[0] / 1.15, sizes[-1] * 1.15)
    ax.plot([], [], color=GRAY, linewidth=0.8, label="pale: one training set")
    key(lab.figure, columns=4)

    @lru_cache(maxsize=64)
    def one_shuffle(degree: int, lam: float, code: Code) -> tuple[Array, Array]:
        X, y, X_val, y_val = survey.data(degree)
        fit, most = partial(ridge.fit, lam=lam), sizes[-1]
        return code.learning_curve(fit, ridge.error, X[:most], y[:most], X_val, y_val, sizes)

    @lab.draws(
        lam=Slider("λ", LAMBDAS, readout=exact),
        degree=Slider("degree", survey.degrees, start=survey.degrees[-1]),
        m=Slider("m", sizes, start=max(s for s in sizes if s <= 60 * survey.X.shape[1])),
    )
    def draw(lam: float, degree: int, m: int, code: Code) -> Reading:
        at = Setting(degree, m, lam)
        i, k = sizes.index(m), LAMBDAS.index(lam)
        (train, val), verdict = survey.errors(at), survey.verdict(at)
        show_fit(at)
        single = one_shuffle(degree, lam, code)
        panel.curves(sizes, *single, linewidth=0.8, alpha=0.3)
        panel.curves(sizes, *survey.medians(degree)[:, :, k], linewidth=2.4)
        panel.mark(m, train, val)
        ax.text(0.98, 0.92, _NAMES[verdict], transform=ax.transAxes, ha="right", weight="bold")
        return Reading(
            diagnosis(survey, at),
            measured=f"At m = {m} the pale lines show a training error of {number(single[0][i])} "
            f"and a validation error of {number(single[1][i])}.",
            train=train,
            val=val,
            verdict=verdict,
            single=single,
        )

    return lab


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
    """Both errors against the degree and λ, for m examples."""
    survey = Survey(X, y, X_val, y_val, baseline, shuffles, only_size=m)
    lab = Lab(
        "The training and validation errors against the degree, and against λ.",
        panels=2,
        code=lab_code(choose_lambda=choose_lambda),
    )
    degrees, powers = survey.degrees, np.log10(LAMBDAS)
    by_degree = _ErrorPanel(lab.axes[0], survey, "degree")
    by_lambda = _ErrorPanel(lab.axes[1], survey, "λ (log scale)")
    by_degree.ax.set(xlim=(0.5, degrees[-1] + 0.5), xticks=degrees)
    by_degree.ax.set_title("Every degree, at your λ")
    by_lambda.ax.set_xticks([-6, -3, 0, 3], ["0.000001", "0.001", "1", "1000"])
    by_lambda.ax.set(xlim=(-6.25, 3.25), title="Every λ, at your degree")
    key(lab.figure)

    @lru_cache(maxsize=64)
    def chosen(degree: int, code: Code) -> float:
        X, y, X_val, y_val = survey.data(degree)
        return code.choose_lambda(ridge.fit, ridge.error, X[:m], y[:m], X_val, y_val, LAMBDAS)

    @lab.draws(
        degree=Slider("degree", degrees, start=degrees[-1]), lam=Slider("λ", LAMBDAS, readout=exact)
    )
    def draw(lam: float, degree: int, code: Code) -> Reading:
        at, pick = Setting(degree, m, lam), chosen(degree, code)
        errors = np.stack([survey.medians(d)[:, 0] for d in degrees], axis=1)
        (train, val), verdict = survey.errors(at), survey.verdict(at)
        by_degree.curves(degrees, *errors[:, :, LAMBDAS.index(lam)])
        by_degree.mark(degree, train, val)
        by_lambda.curves(powers, *errors[:, degrees.index(degree)])
        by_lambda.mark(np.log10(lam), train, val)
        return Reading(
            f"{diagnosis(survey, at)} On one training set, choose_lambda picks λ = {exact(pick)}.",
            measured=f"choose_lambda picks λ = {exact(pick)}.",
            train=train,
            val=val,
            verdict=verdict,
            pick=pick,
        )

    return lab
