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
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, ORANGE, PURPLE, styled

_SETS, _SHOWN = 500, 15
_DEGREES, _SIZES = range(13), (15, 20, 30, 50, 100, 300)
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
    curves.set(xlim=(-1.03, 1.03), ylim=(low - 3, high + 3), xlabel="x", ylabel="y")
    curves.set_xticks([-1, -0.5, 0, 0.5, 1])
    dots(curves, [], [], BLUE, label="one training set")
    curves.plot([], [], color=PURPLE, linewidth=0.8, label=f"{_SHOWN} of the {_SETS} fits")
    curves.plot([], [], color=INK, label="average fit")
    curves.plot([], [], "--", color=GREEN, label="truth")
    bars.bar(_DEGREES, _NOISE, 0.72, color=GRAY, alpha=0.4, label="noise")
    bars.fill([], [], color=ORANGE, label="bias²")
    bars.fill([], [], color=PURPLE, label="variance")
    bars.set(xlim=(-0.6, 12.6), ylim=(0, ceiling), xlabel="degree")
    bars.set_ylabel("average error on new examples")


def _caption(fits: _Fits, tallest: float, ceiling: float) -> str:
    b, v = fits.bias, fits.variance
    if b + v < _NOISE / 4:
        story = "The fits agree with each other and with the truth."
    elif b > v:
        story = "Mostly bias: the fits miss the truth in the same way."
    else:
        story = "Mostly variance: each fit misses the truth in a way of its own."
    if tallest > ceiling:
        story += f" The tallest bar runs off the chart, to {number(tallest)}."
    parts = f"noise {_NOISE} + bias² {b:.3f} + variance {v:.3f}"
    return f"Error {number(_NOISE + b + v, 3)} = {parts}. {story}"


@styled
def many_training_sets(truth: Callable[[Array], Array]) -> Lab:
    """Fit polynomials to truth(x) plus noise of size 1, at evenly spaced x from −1 to 1."""
    if not callable(truth):
        raise CourseError("truth must be a function, which gives y for an array of x.")
    true_curve = inputs.targets("truth(x)", truth(_GRID.copy()), _GRID)
    rng, samples, fits = np.random.default_rng(0), {}, {}
    for m in _SIZES:
        x = np.linspace(-1, 1, m)
        Y = inputs.vector("truth(x)", truth(x.copy()))[:, None] + rng.normal(size=(m, _SETS))
        samples[m] = x, Y[:, 0]
        fits[m] = [_fit_each(x, Y, degree, true_curve) for degree in _DEGREES]

    lab = Lab(
        "Fits to many training sets around the true curve, and the error split into three parts.",
        panels=2,
    )
    curves, bars = lab.axes
    flat = fits[_SIZES[0]][0]
    ceiling = 1.1 * (_NOISE + flat.bias + flat.variance)
    _frame_panels(curves, bars, true_curve, ceiling)
    key(lab.figure, columns=7)

    @lab.draws(degree=Slider("degree", _DEGREES, start=1), m=Slider("m", _SIZES, start=20))
    def draw(degree: int, m: int) -> Reading:
        here = fits[m][degree]
        strokes(curves, _GRID, here.shown, color=PURPLE, linewidth=0.7)
        dots(curves, *samples[m], BLUE, markersize=4 if m < 100 else 2.5)
        curves.plot(_GRID, here.average, color=INK)
        curves.plot(_GRID, true_curve, "--", color=GREEN)
        so_far, places = fits[m][: degree + 1], np.arange(degree + 1)
        middles = _NOISE + np.array([each.bias for each in so_far])
        tops = middles + [each.variance for each in so_far]
        sticks(bars, places, _NOISE, middles, color=ORANGE, linewidth=15)
        sticks(bars, places, middles, tops, color=PURPLE, linewidth=15)
        dots(bars, degree, _NOISE / 2, INK, "^", markersize=10)
        return Reading(_caption(here, tops.max(), ceiling), bias=here.bias, variance=here.variance)

    return lab
