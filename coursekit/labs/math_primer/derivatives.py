"""Curves and their slopes."""

import math

import numpy as np
from matplotlib.axes import Axes

from coursekit.labs.math_primer.drawing import arrow, in_key, pair, square_paper
from coursekit.live import Lab, Reading, Slider
from coursekit.plots.parts import cost_rings, dots, key, number
from coursekit.plots.style import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, PURPLE, RED, SKY, styled


def _draw_tangent(ax: Axes, x: float, y: float, slope: float, reach: float) -> None:
    """A line of this slope through the point (x, y)."""
    run = np.array([-reach, reach])
    ax.plot(x + run, y + slope * run, color=RED, linewidth=2)
    dots(ax, x, y, INK, markersize=7)


@styled
def tangent() -> Lab:
    """Measure the slope of x² by rise over run, with a run that shrinks."""
    lab = Lab(
        "The curve x², a line through two nearby points of it, and its slope at every x.",
        panels=2,
        height=3.4,
    )
    curve, slopes = lab.axes
    xs, ends = np.linspace(-3, 3.2, 100), np.array([-2.2, 2.2])
    curve.plot(xs, xs**2, color=BLUE, label="f(x) = x²")
    curve.set(xlim=(-3, 3.2), ylim=(-2, 10), xlabel="x", ylabel="f(x)")
    slopes.axhline(0, color=FAINT, linewidth=0.8)
    in_key(slopes, {"rise ÷ run": PURPLE})
    slopes.plot(ends, 2 * ends, "--", color=GRAY, linewidth=1.2, label="2x")
    slopes.set(xlim=(-2.2, 2.2), ylim=(-5.5, 5.5), xlabel="x", ylabel="rise ÷ run")
    in_key(curve, {"run and rise": GREEN, "line through both points": RED})
    key(lab.figure)

    @lab.draws(
        run=Slider("run", (1, 0.75, 0.5, 0.25, 0.1, 0.01)),
        x=Slider.linear("x", -2, 2, 0.25, start=1),
    )
    def draw(run: float, x: float) -> Reading:
        rise = (x + run) ** 2 - x**2
        slope = rise / run
        _draw_tangent(curve, x, x**2, slope, 2)
        curve.plot([x, x + run, x + run], [x**2, x**2, x**2 + rise], color=GREEN)
        dots(curve, x + run, x**2 + rise, INK, markersize=7)
        slopes.plot(ends, 2 * ends + run, color=PURPLE)
        dots(slopes, x, slope, INK, markersize=7)
        return Reading(
            f"From x = {number(x)}, a run of {run:g} gives a rise of {number(rise, digits=5)}. "
            f"Rise ÷ run = {number(slope)}.",
            slope=slope,
        )

    return lab


@styled
def gradient() -> Lab:
    """The two partial derivatives of x² + 3y², as one arrow on its contour map."""
    lab = Lab("The contours of a bowl, with the gradient as an arrow at a movable point.")
    (ax,) = lab.axes
    hessian = np.diag([2.0, 6.0])
    square_paper(ax, 5.2, 3.4)
    ax.set(xlabel="x", ylabel="y")
    cost_rings(ax, np.zeros(2), hessian, np.arange(1, 6) ** 2)
    dots(ax, 0, 0, INK, "*", markersize=12, label="bottom")
    in_key(ax, {"gradient, at ⅕ of its length": RED, "the opposite way": BLUE})
    key(lab.figure)

    @lab.draws(
        x=Slider.linear("x", -3, 3, 0.5, start=2), y=Slider.linear("y", -1.5, 1.5, 0.25, start=1)
    )
    def draw(x: float, y: float) -> Reading:
        point = np.array([x, y])
        slopes = hessian @ point
        arrow(ax, slopes / 5, RED, point)
        arrow(ax, -slopes / 5, BLUE, point)
        dots(ax, x, y, INK, markersize=7)
        flat = "" if slopes.any() else " Both slopes are 0: this is the bottom."
        return Reading(
            f"At {pair(point)} the slope is {number(slopes[0])} along x and {number(slopes[1])} "
            f"along y, so the gradient is {pair(slopes)}.{flat}",
            gradient=slopes,
        )

    return lab


@styled
def chain() -> Lab:
    """u = 2x + 1 feeds y = u², and the two slopes multiply."""
    lab = Lab(
        "Three curves with their tangents: u against x, y against u, and y against x.",
        panels=3,
        height=3,
    )
    inner, outer, whole = lab.axes
    xs = np.linspace(-2.5, 1.5, 100)
    us = 2 * xs + 1
    inner.plot(xs, us, color=SKY)
    outer.plot(us, us**2, color=SKY)
    whole.plot(xs, us**2, color=SKY)
    inner.set(title="First step: u = 2x + 1", xlabel="x", ylabel="u", ylim=(-4.5, 4.5))
    outer.set(title="Second step: y = u²", xlabel="u", ylabel="y")
    whole.set(title="Both: y = (2x + 1)²", xlabel="x", ylabel="y")
    for ax in (outer, whole):  # one scale for both, so that twice as steep looks it
        ax.set(xlim=(-4, 4), ylim=(-2, 16), yticks=range(0, 17, 4))

    @lab.draws(x=Slider.linear("x", -2, 1, 0.25, start=1))
    def draw(x: float) -> Reading:
        u = 2 * x + 1
        slope = 2 * (2 * u)
        _draw_tangent(inner, x, u, 2, 0.4)
        _draw_tangent(outer, u, u**2, 2 * u, 0.8)
        _draw_tangent(whole, x, u**2, slope, 0.4)
        return Reading(
            f"x = {number(x)} gives u = {number(u)} and y = {number(u**2)}. The first step has "
            f"slope 2, and the second has slope {number(2 * u)}. Together they have slope "
            f"{number(slope)}.",
            slope=slope,
        )

    return lab


@styled
def powers() -> Lab:
    """bˣ with its slope, which is the same curve only when b is e."""
    lab = Lab("An exponential curve, and its slope as a dashed curve.", height=3.2)
    (ax,) = lab.axes
    xs = np.linspace(-3, 3, 80)
    ax.set(xlim=(-3, 3), ylim=(0, 10), xlabel="x", ylabel="height, and slope")
    in_key(ax, {"baseˣ": BLUE})
    ax.plot([], [], "--", color=ORANGE, label="its slope")
    key(lab.figure)
    bases = sorted([*np.arange(15, 41) / 10, math.e])

    @lab.draws(base=Slider("base", bases, start=2, readout="{:.4g}".format))
    def draw(base: float) -> Reading:
        ratio = np.log(base)
        ax.plot(xs, base**xs, color=BLUE)
        ax.plot(xs, ratio * base**xs, "--", color=ORANGE)
        found = " This base is e, and the curve is its own slope." if base == math.e else ""
        return Reading(
            f"Each step of 1 to the right multiplies the height by {base:.4g}. "
            f"The slope is everywhere {ratio:.3f} times the height.{found}",
            ratio=ratio,
        )

    return lab
