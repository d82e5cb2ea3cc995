"""The Gaussian kernel: first three landmarks, then one on every example."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike
from sklearn.svm import SVC

from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.labs.plane import CLASSES, FEATURES, draw_plane
from coursekit.labs.week07.scaled import scaled_examples
from coursekit.live import Lab, Reading, Slider, progress_bar
from coursekit.live.code import Code
from coursekit.models import svm
from coursekit.models.types import Array
from coursekit.plots.parts import Grid, class_dots, dots, exact, key, number
from coursekit.plots.style import BLUE, GRAY, INK, ORANGE, RED, styled

_LANDMARKS = np.array([[-1.4, 0.9], [1.4, 0.9], [0.0, -0.8]])
_CS = (0.1, 1, 10, 100, 1000)
_SIGMAS = (0.03, 0.1, 0.3, 1, 3, 10)
_GRID_SIZE = 110
_BOX: dict[str, Any] = {"markeredgewidth": 2.5, "fillstyle": "none"}

Pair = tuple[float, float]


@styled
def landmarks(gaussian_kernel: Function | None = None) -> Lab:
    """The boundary of z = −0.5 + f₁ + f₂ + w₃f₃, where each f is the similarity to a landmark."""
    lab = Lab(
        "The region where three landmarks give a positive score, and the score along a line.",
        panels=2,
        code=lab_code(gaussian_kernel=gaussian_kernel),
    )
    plane, section = lab.axes
    section.set(
        xlim=(-4, 4), ylim=(-1.6, 2.6), xlabel="x₁, along the dotted line", ylabel="score z"
    )
    section.axhline(0, color=GRAY, linewidth=0.8)
    dots(section, _LANDMARKS[:2, 0], [0, 0], INK, "P", markersize=8)
    plane.axhline(0.9, color=BLUE, linewidth=1, linestyle=":")
    plane.set(xlim=(-4, 4), ylim=(-4, 4), xlabel="x₁", ylabel="x₂", aspect="equal")
    dots(plane, _LANDMARKS[:, 0], _LANDMARKS[:, 1], INK, "P", markersize=8, label="landmark")
    for j, (x1, x2) in enumerate(_LANDMARKS, 1):
        plane.text(x1 + 0.2, x2 + 0.1, str(j))
    plane.fill([], [], color=ORANGE, alpha=0.3, label="predicted y = 1")
    key(lab.figure)
    grid, across = Grid(plane, 64), np.linspace(-4, 4, 161)
    places = np.vstack([np.column_stack([across, np.full(161, 0.9)]), grid.points])

    @cache
    def similarities(sigma: float, code: Code) -> Array:
        return np.column_stack([code.gaussian_kernel(places, at, sigma) for at in _LANDMARKS])

    @lab.draws(
        sigma=Slider.linear("σ", 0.3, 1.8, 0.05, start=0.6),
        w3=Slider.linear("w₃", -2, 2, 0.25, start=1),
    )
    def draw(sigma: float, w3: float, code: Code) -> Reading:
        on_line, z = np.split(similarities(sigma, code) @ [1, 1, w3] - 0.5, [len(across)])
        section.plot(across, on_line, color=BLUE)
        section.fill_between(across, np.maximum(on_line, 0), color=ORANGE, alpha=0.3, linewidth=0)
        grid.shade(z, ORANGE, alpha=0.3)
        grid.outline(z)
        f = code.gaussian_kernel(_LANDMARKS, np.array([0, 0.9]), sigma)
        between = f @ [1, 1, w3] - 0.5
        return Reading(
            f"Halfway between landmarks 1 and 2, f = ({f[0]:.2f}, {f[1]:.2f}, {f[2]:.2f}), so "
            f"z = {number(between, 3)} and the prediction is {int(between >= 0)}.",
            measured=f"f = ({', '.join(number(value, 2) for value in f)}) halfway between 1 and 2.",
            between=between,
            area=np.mean(z >= 0),
        )

    return lab


def _scores_on(grid: Grid, model: SVC, sigma: float) -> Array:
    """A Gaussian is one factor for each axis, so the whole grid takes one matrix product."""
    ticks = grid.points[:_GRID_SIZE, 0], grid.points[::_GRID_SIZE, 1]
    across, up = (
        np.exp(-np.minimum(np.subtract.outer(t, at) ** 2 / (2 * sigma**2), 200))  # tiny is slow
        for t, at in zip(ticks, model.support_vectors_.T, strict=True)
    )
    return ((up * model.dual_coef_) @ across.T + model.intercept_).ravel()


class _Search:
    """An SVM for every C and σ, with its training and validation errors."""

    def __init__(self, X: Array, y: Array, X_val: Array, y_val: Array) -> None:
        pairs = progress_bar(list(product(_CS, _SIGMAS)), "Training")
        self.models = {pair: svm.fit_gaussian_svm(X, y, *pair) for pair in pairs}
        self.train = {pair: 1 - model.score(X, y) for pair, model in self.models.items()}
        self.val = {pair: 1 - model.score(X_val, y_val) for pair, model in self.models.items()}
        self.best = min(self.val, key=self.val.__getitem__)

    def verdict(self, at: Pair) -> str:
        train, val, lowest = self.train[at], self.val[at], self.val[self.best]
        if val <= lowest + 0.03:
            return "good fit"
        if train > lowest + 0.05:
            return "high bias"
        return "high variance" if val - train > 0.08 else "between"

    def remedy(self, at: Pair) -> str:
        """The moves that suit the verdict, and really lead to a lower error in the table."""
        C, sigma = at
        ways = {
            "high bias": {
                "lower σ": [(C, s) for s in _SIGMAS if s < sigma],
                "raise C": [(c, sigma) for c in _CS if c > C],
            },
            "high variance": {
                "raise σ": [(C, s) for s in _SIGMAS if s > sigma],
                "lower C": [(c, sigma) for c in _CS if c < C],
            },
        }.get(self.verdict(at), {})
        enough = self.val[at] - (self.val[at] - self.val[self.best]) / 3
        moves = [move for move, way in ways.items() if any(self.val[p] <= enough for p in way)]
        if not moves:
            return " Move toward the star." if ways else ""
        said = " or ".join(moves)
        return f" {said[0].upper()}{said[1:]}."


_VERDICTS = {
    "high bias": "High bias: it cannot fit even the training examples.",
    "high variance": "High variance: it fits noise in the training set.",
    "good fit": "About as good as any setting here.",
    "between": "Other settings do a little better.",
}


def _draw_table(chart: Axes, errors: dict[Pair, float]) -> None:
    table = np.array([[errors[C, sigma] for sigma in _SIGMAS] for C in _CS])
    chart.imshow(table, "Greys", vmax=table.min() + 0.25, origin="lower", aspect="auto", alpha=0.45)
    for (row, column), error in np.ndenumerate(table):
        chart.text(column, row, f"{error:.2f}", ha="center", va="center", size=9)
    chart.set_xticks(range(len(_SIGMAS)), map(exact, _SIGMAS))
    chart.set_yticks(range(len(_CS)), map(exact, _CS))
    chart.set(xlabel="σ", ylabel="C", title="Validation error")
    dots(chart, [], [], RED, "s", label="this setting", markersize=9, **_BOX)
    dots(chart, [], [], BLUE, "*", markersize=12, label="chosen by the search")


def _cell(C: float, sigma: float) -> tuple[np.intp, np.intp]:
    return np.abs(np.subtract(_SIGMAS, sigma)).argmin(), np.abs(np.subtract(_CS, C)).argmin()


@styled
def kernel(
    X: ArrayLike,
    y: ArrayLike,
    X_val: ArrayLike,
    y_val: ArrayLike,
    choose_c_and_sigma: Function | None = None,
    labels: Sequence[str] = FEATURES,
    names: Sequence[str] = CLASSES,
) -> Lab:
    """An SVM with the Gaussian kernel, on two scaled features, for every C and σ."""
    points, target = scaled_examples(X, y)
    held = inputs.matrix("X_val", X_val, columns=2)
    held_y = inputs.labels("y_val", y_val, held)
    lab = Lab(
        "A curved boundary with its support vectors, and a table of validation error over C and σ.",
        panels=(5, 4),
        code=lab_code(choose_c_and_sigma=choose_c_and_sigma),
    )
    plane, chart = lab.axes
    for examples in draw_plane(plane, points, target, labels, names):
        examples.set_alpha(0.3)
    class_dots(plane, points[:0], target[:0], names)  # full colors for the legend
    grid = Grid(plane, _GRID_SIZE)
    search = _Search(points, target, held, held_y)
    _draw_table(chart, search.val)
    key(lab.figure)

    @cache
    def chosen(code: Code) -> Pair:
        if code.choose_c_and_sigma is svm.choose_c_and_sigma:  # it would train them all again
            return search.best
        return code.choose_c_and_sigma(points, target, held, held_y, list(_CS), list(_SIGMAS))

    @lab.draws(C=Slider("C", _CS, start=10), sigma=Slider("σ", _SIGMAS, start=1))
    def draw(C: float, sigma: float, code: Code) -> Reading:
        at = C, sigma
        model, train, validation = search.models[at], search.train[at], search.val[at]
        z, verdict = _scores_on(grid, model, sigma), search.verdict(at)
        grid.shade(z, ORANGE)
        grid.outline(z, linewidth=1.5)
        class_dots(plane, points[model.support_], target[model.support_], names)
        column, row = _cell(*chosen(code))
        dots(chart, column, row + 0.27, BLUE, "*", markersize=11)
        dots(chart, *_cell(*at), RED, "s", markersize=33, **_BOX)
        return Reading(
            f"Training error {train:.3f}, validation error {validation:.3f} (the lowest is "
            f"{search.val[search.best]:.3f}); {len(model.support_)} of the {len(points)} examples "
            f"are support vectors. {_VERDICTS[verdict]}{search.remedy(at)}",
            measured="The search chooses C = {} and σ = {}.".format(*map(exact, chosen(code))),
            train=train,
            validation=validation,
            support=len(model.support_),
            verdict=verdict,
            points=grid.points,
            scores=z,
        )

    return lab
