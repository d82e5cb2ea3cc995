"""Bias and variance themselves: the fits to many training sets, around a known true curve."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, number, padded, sticks, strokes
from coursekit.plots.style import FAINT, GREEN, INK, ORANGE, PURPLE, SKY, styled

_SETS, _SHOWN = 500, 15
_DEGREES, _SIZES = range(1, 13), (20, 30, 50, 100, 300)
_GRID, _NOISE = np.linspace(-1, 1, 101), 0.5


@dataclass(frozen=True)
class _Fits:
    """What polynomials of one degree make of many training sets."""

    shown: Array
    average: Array
    bias: float
    variance: float


def _fit_each(x: Array, Y: Array, degree: int, true_curve: Array) -> _Fits:
    """Each column of Y is one training set."""
    h = np.vander(_GRID, degree + 1) @ (np.linalg.pinv(np.vander(x, degree + 1)) @ Y)
    average = h.mean(axis=1)
    bias, variance = np.mean((average - true_curve) ** 2) / 2, np.mean(h.var(axis=1)) / 2
    return _Fits(h[:, :_SHOWN].T.copy(), average, bias, variance)


def _frame_panels(curves: Axes, bars: Axes, true_curve: Array, ceiling: float) -> None:
    low, high = padded(true_curve)
    curves.set(xlim=(-1.03, 1.03), ylim=(low - 2, high + 2), xlabel="x", ylabel="y")
    curves.set_xticks([-1, -0.5, 0, 0.5, 1])
    curves.plot([], [], color=SKY, linewidth=0.8, label=f"{_SHOWN} of the {_SETS} fits")
    curves.plot([], [], color=INK, label="average fit")
    curves.plot([], [], "--", color=GREEN, label="truth")
    bars.fill([], [], color=FAINT, label="noise")
    bars.fill([], [], color=ORANGE, label="bias²")
    bars.fill([], [], color=PURPLE, label="variance")
    bars.set(xlim=(0.4, 12.6), ylim=(0, ceiling), xticks=_DEGREES, xlabel="degree")
    bars.set_ylabel("error on new examples")


def _caption(fits: _Fits) -> str:
    b, v = fits.bias, fits.variance
    larger = "Bias² is larger than variance" if b > v else "Variance is larger than bias²"
    parts = f"noise {_NOISE} + bias² {b:.3f} + variance {v:.3f}"
    return f"Error {number(_NOISE + b + v, 3)} = {parts}. {larger}."


@styled
def many_training_sets(truth: Callable[[Array], Array]) -> Lab:
    """Fit polynomials to truth(x) plus noise of size 1, at evenly spaced x from −1 to 1."""
    if not callable(truth):
        raise CourseError("truth must be a function, which gives y for an array of x.")
    true_curve = inputs.targets("truth(x)", truth(_GRID.copy()), _GRID)
    rng, fits = np.random.default_rng(0), {}
    for m in _SIZES:
        x = np.linspace(-1, 1, m)
        Y = inputs.vector("truth(x)", truth(x.copy()))[:, None] + rng.normal(size=(m, _SETS))
        fits[m] = [_fit_each(x, Y, degree, true_curve) for degree in _DEGREES]

    lab = Lab(
        "Fits to many training sets around the true curve, and the error split into three parts.",
        panels=2,
    )
    curves, bars = lab.axes
    ceiling = 1.12 * max(_NOISE + each.bias + each.variance for each in fits[_SIZES[0]])
    _frame_panels(curves, bars, true_curve, ceiling)
    key(lab.figure, columns=6)

    @lab.draws(degree=Slider("degree", _DEGREES, start=1), m=Slider("m", _SIZES, start=20))
    def draw(degree: int, m: int) -> Reading:
        here, places = fits[m][degree - 1], np.array(_DEGREES)
        strokes(curves, _GRID, here.shown, color=SKY, linewidth=0.8)
        curves.plot(_GRID, here.average, color=INK)
        curves.plot(_GRID, true_curve, "--", color=GREEN)
        middles = _NOISE + np.array([each.bias for each in fits[m]])
        tops = middles + [each.variance for each in fits[m]]
        sticks(bars, places, 0, _NOISE, color=FAINT, linewidth=15)
        sticks(bars, places, _NOISE, middles, color=ORANGE, linewidth=15)
        sticks(bars, places, middles, tops, color=PURPLE, linewidth=15)
        dots(bars, degree, tops[degree - 1] + 0.05 * ceiling, INK, "v", markersize=10)
        return Reading(_caption(here), bias=here.bias, variance=here.variance)

    return lab
