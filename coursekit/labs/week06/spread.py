"""Bias and variance themselves: the fits to many training sets, around a known true curve."""

from collections.abc import Callable

import numpy as np

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider
from coursekit.models.types import Array
from coursekit.plots.parts import dots, key, number, padded, sticks, strokes
from coursekit.plots.style import BLUE, GRAY, GREEN, INK, ORANGE, PURPLE, styled

_SETS, _SHOWN = 500, 15
_DEGREES, _SIZES = range(13), (15, 20, 30, 50, 100, 300)


@styled
def many_training_sets(truth: Callable[[Array], Array]) -> Lab:
    """Fit polynomials to truth(x) plus noise of size 1, at evenly spaced x from −1 to 1."""
    if not callable(truth):
        raise CourseError("truth must be a function, which gives y for an array of x.")
    grid = np.linspace(-1, 1, 101)
    true_curve = inputs.targets("truth(x)", truth(grid.copy()), grid)
    rng = np.random.default_rng(0)
    samples, fits, bias, variance = {}, {}, {}, {}
    for m in _SIZES:
        x = np.linspace(-1, 1, m)
        Y = inputs.vector("truth(x)", truth(x.copy()))[:, None] + rng.normal(size=(m, _SETS))
        samples[m] = x, Y[:, 0]
        for degree in _DEGREES:
            h = np.vander(grid, degree + 1) @ (np.linalg.pinv(np.vander(x, degree + 1)) @ Y)
            average = h.mean(axis=1)
            fits[m, degree] = h[:, :_SHOWN].T.copy(), average
            bias[m, degree] = np.mean((average - true_curve) ** 2) / 2
            variance[m, degree] = np.mean(h.var(axis=1)) / 2

    lab = Lab(
        "Fits to many training sets around the true curve, and the error split into three parts.",
        panels=2,
    )
    curves, bars = lab.axes
    low, high = padded(true_curve)
    curves.set(xlim=(-1.03, 1.03), ylim=(low - 3, high + 3), xlabel="x", ylabel="y")
    curves.set_xticks([-1, -0.5, 0, 0.5, 1])
    dots(curves, [], [], BLUE, label="one training set")
    curves.plot([], [], color=PURPLE, linewidth=0.8, label=f"{_SHOWN} of the {_SETS} fits")
    curves.plot([], [], color=INK, label="average fit")
    curves.plot([], [], "--", color=GREEN, label="truth")
    noise = 0.5
    bars.bar(_DEGREES, noise, 0.72, color=GRAY, alpha=0.4, label="noise")
    bars.fill([], [], color=ORANGE, label="bias²")
    bars.fill([], [], color=PURPLE, label="variance")
    ceiling = 1.1 * (noise + bias[_SIZES[0], 0] + variance[_SIZES[0], 0])
    bars.set(xlim=(-0.6, 12.6), ylim=(0, ceiling), xlabel="degree")
    bars.set_ylabel("average error on new examples")
    key(lab.figure, columns=7)

    @lab.draws(degree=Slider("degree", _DEGREES, start=1), m=Slider("m", _SIZES, start=20))
    def draw(degree: int, m: int) -> Reading:
        shown, average = fits[m, degree]
        strokes(curves, grid, shown, color=PURPLE, linewidth=0.7)
        dots(curves, *samples[m], BLUE, markersize=4 if m < 100 else 2.5)
        curves.plot(grid, average, color=INK)
        curves.plot(grid, true_curve, "--", color=GREEN)
        middles = noise + np.array([bias[m, d] for d in _DEGREES])
        tops = middles + [variance[m, d] for d in _DEGREES]
        sticks(bars, np.array(_DEGREES), noise, middles, color=ORANGE, linewidth=15)
        sticks(bars, np.array(_DEGREES), middles, tops, color=PURPLE, linewidth=15)
        dots(bars, degree, noise / 2, INK, "^", markersize=10)
        b, v = bias[m, degree], variance[m, degree]
        if b + v < noise / 4:
            story = "The fits agree with each other and with the truth."
        elif b > v:
            story = "Mostly bias: the fits miss the truth in the same way."
        else:
            story = "Mostly variance: each fit misses the truth in a way of its own."
        if tops.max() > ceiling:
            story += f" The tallest bar runs off the chart, to {number(tops.max())}."
        return Reading(
            f"Error {number(noise + b + v)} = noise {noise} + bias² {b:.3f} + variance {v:.3f}. "
            + story,
            bias=b,
            variance=v,
        )

    return lab
