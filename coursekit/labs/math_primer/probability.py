"""Spread, and probability."""

import numpy as np

from coursekit.labs.math_primer.drawing import in_key, square_paper
from coursekit.live import Lab, Reading, Slider
from coursekit.models import anomaly
from coursekit.plots.parts import dots, key, number, rings
from coursekit.plots.style import BLUE, FAINT, INK, ORANGE, RED, SKY, styled


@styled
def bell() -> Lab:
    """A Gaussian density, over 200 numbers drawn from it."""
    lab = Lab("A bell curve above a strip of random numbers that follow it.", height=3.2)
    (ax,) = lab.axes
    rng = np.random.default_rng(0)
    draws, heights = rng.normal(size=200), rng.uniform(-0.2, -0.04, 200)
    ax.set(xlim=(-8, 8), ylim=(-0.24, 1.7), yticks=[0, 0.5, 1, 1.5], xlabel="x", ylabel="density")
    ax.axhline(0, color=FAINT, linewidth=0.8)
    in_key(ax, {"the Gaussian": BLUE, "within σ of μ": SKY})
    dots(ax, [], [], INK, markersize=3, label="200 random draws")
    key(lab.figure)

    @lab.draws(
        mu=Slider.linear("mean μ", -2, 2, 0.5, start=0),
        sigma=Slider.linear("standard deviation σ", 0.25, 2, 0.25, start=1),
    )
    def draw(mu: float, sigma: float) -> Reading:
        steps = np.arange(-80, 81) / 20
        x, near, sample = mu + sigma * steps, abs(steps) <= 1, mu + sigma * draws
        density = np.exp(anomaly.log_density(x[:, None], np.array([mu]), np.array([sigma**2])))
        ax.fill_between(x[near], density[near], color=SKY, alpha=0.6, linewidth=0)
        ax.plot(x, density, color=BLUE)
        dots(ax, sample, heights, INK, markersize=2.5)
        inside = int(np.sum(abs(sample - mu) <= sigma))
        return Reading(
            f"The peak is {density.max():.2f} high. Of the 200 draws, {inside} lie between "
            f"{number(mu - sigma)} and {number(mu + sigma)}.",
            peak=density.max(),
            inside=inside,
        )

    return lab


@styled
def cloud() -> Lab:
    """Two features, each of variance 1, with the covariance on a slider."""
    lab = Lab("A cloud of points, colored by the sign of their two features' product.", height=3.4)
    (ax,) = lab.axes
    draws = np.random.default_rng(0).normal(size=(200, 2))
    # Made exactly uncorrelated, so that the slider's value is the covariance of these very points.
    x, unrelated = np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(len(draws))
    square_paper(ax, 5, 4.2)
    ax.set(xlabel="x, minus its mean", ylabel="y, minus its mean")
    dots(ax, [], [], BLUE, label="product above 0")
    dots(ax, [], [], ORANGE, "^", label="product below 0")
    key(lab.figure)

    @lab.draws(covariance=Slider.linear("covariance", -1, 1, 0.1, start=0))
    def draw(covariance: float) -> Reading:
        y = covariance * x + np.sqrt(1 - covariance**2) * unrelated
        agree = x * y > 0
        dots(ax, x[agree], y[agree], BLUE, markersize=4)
        dots(ax, x[~agree], y[~agree], ORANGE, "^", markersize=5)
        return Reading(
            f"{agree.sum()} products are positive and {np.sum(~agree)} are negative. "
            f"Their mean, the covariance, is {number(np.mean(x * y), 2)}.",
            x=x,
            y=y,
        )

    return lab


@styled
def screening() -> Lab:
    """A test that is right about nine in ten of the ill, and nine in ten of the healthy."""
    lab = Lab("A thousand people, ill or healthy, with a ring around each who tests positive.")
    (ax,) = lab.axes
    column, row = np.divmod(np.arange(1000), 25)
    places = np.column_stack([column, row])
    ax.set(xlim=(-1, 40), ylim=(-1, 25))
    ax.set_axis_off()
    dots(ax, [], [], RED, "s", label="ill")
    dots(ax, [], [], SKY, label="healthy")
    rings(ax, places[:0], label="tests positive")
    key(lab.figure)
    counts = (10, 20, 30, 50, *range(100, 501, 50))

    @lab.draws(ill=Slider("ill, out of 1,000", counts, start=500))
    def draw(ill: int) -> Reading:
        person = np.arange(1000)
        is_ill, test_errs = person < ill, person % 10 == 9
        positive = is_ill != test_errs
        dots(ax, column[is_ill], row[is_ill], RED, "s")
        dots(ax, column[~is_ill], row[~is_ill], SKY)
        rings(ax, places[positive])
        caught, alarms = np.sum(positive & is_ill), np.sum(positive & ~is_ill)
        share = caught / positive.sum()
        return Reading(
            f"{caught} ill and {alarms} healthy people test positive. "
            f"P(ill | positive) = {caught} ÷ {positive.sum()} = {share:.2f}.",
            share=share,
        )

    return lab


@styled
def likelihood() -> Lab:
    """How probable heads, heads, tails, heads is, for each bias of the coin."""
    lab = Lab("The likelihood of three heads and a tail, drawn as far as the slider.", height=2.8)
    (ax,) = lab.axes
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.005, 0.12), ylabel="likelihood")
    ax.set_xlabel("p, the coin's chance of heads")

    @lab.draws(p=Slider.linear("p", 0, 1, 0.05, start=0.2))
    def draw(p: float) -> Reading:
        tried = np.linspace(0, p, 60)
        chances = tried**3 * (1 - tried)
        ax.plot(tried, chances, color=BLUE, marker="o", markevery=[-1])
        return Reading(
            f"Heads, heads, tails, heads has probability {p:g} × {p:g} × {1 - p:g} × {p:g} "
            f"= {chances[-1]:.4f}.",
            likelihood=chances[-1],
        )

    return lab
