"""Spread, and probability."""

import numpy as np

from coursekit.labs.math_primer.drawing import in_key, square_paper
from coursekit.live import Lab, Reading, Slider
from coursekit.models import anomaly
from coursekit.plots.parts import dots, key, number
from coursekit.plots.style import BLUE, FAINT, GRAY, INK, ORANGE, RED, SKY, styled


@styled
def bell() -> Lab:
    """A Gaussian density, over 200 numbers drawn from it."""
    lab = Lab("A bell curve above a strip of random numbers that follow it.", height=3.2)
    (ax,) = lab.axes
    rng = np.random.default_rng(0)
    draws, heights = rng.normal(size=200), rng.uniform(-0.13, -0.03, 200)
    ax.set(xlim=(-5, 5), ylim=(-0.16, 1.4), yticks=[0, 0.5, 1], xlabel="x", ylabel="density")
    ax.axhline(0, color=FAINT, linewidth=0.8)
    in_key(ax, {"the Gaussian": BLUE, "within σ of μ": SKY})
    dots(ax, [], [], INK, markersize=3, label="200 random draws")
    key(lab.figure)

    @lab.draws(
        mu=Slider.linear("mean μ", -1, 1, 0.5, start=0),
        sigma=Slider.linear("standard deviation σ", 0.3, 1.4, 0.1, start=0.6),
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
    lab = Lab("A cloud of points, colored by the sign of their deviations' product.", height=3.4)
    (ax,) = lab.axes
    draws = np.random.default_rng(0).normal(size=(200, 2))
    # Made exactly uncorrelated, so that the slider's value is the covariance of these very points.
    x, unrelated = np.linalg.qr(draws - draws.mean(axis=0))[0].T * np.sqrt(len(draws))
    square_paper(ax, 5, 4.2)
    ax.set(xlabel="x, minus its mean", ylabel="y, minus its mean")
    dots(ax, [], [], BLUE, label="product above 0")
    dots(ax, [], [], ORANGE, "^", label="product below 0")
    key(lab.figure)

    @lab.draws(covariance=Slider.linear("covariance", -1, 1, 0.1, start=0.7))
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
    """A test that is positive for 90% of the ill, and for 20% of the healthy."""
    lab = Lab(
        "Bars of the ill and the healthy people, split by their test result. Beside them, the "
        "share of the positive who are ill, which rises as the illness becomes more common.",
        panels=2,
        height=3.2,
    )
    people, shares = lab.axes
    people.set(xlim=(-0.6, 1.6), ylim=(0, 1000), ylabel="people")
    people.set_xticks([0, 1], ["ill", "healthy"])
    dots(people, [], [], RED, "s", markersize=9, label="test positive")
    dots(people, [], [], FAINT, "s", markersize=9, label="test negative")
    counts = np.arange(501)
    shares.plot(counts, 0.9 * counts / (0.9 * counts + 0.2 * (1000 - counts)), color=GRAY)
    shares.set(ylim=(0, 1), xlabel="ill, out of 1,000", ylabel="P(ill | positive)")
    key(lab.figure)

    @lab.draws(ill=Slider("ill, out of 1,000", (10, 20, 30, *range(50, 501, 50)), start=100))
    def draw(ill: int) -> Reading:
        groups = np.array([ill, 1000 - ill])
        found, false_alarms = positive = groups * [9, 2] // 10
        share = found / positive.sum()
        people.bar([0, 1], groups, 0.6, color=FAINT)
        people.bar([0, 1], positive, 0.6, color=RED)
        for place, count in enumerate(positive):
            people.text(place + 0.33, count / 2, str(count), color=RED, va="bottom")
        dots(shares, ill, share, INK, markersize=8)
        return Reading(
            f"{found} ill and {false_alarms} healthy people test positive. "
            f"P(ill | positive) = {found} ÷ {positive.sum()} = {share:.2f}.",
            share=share,
        )

    return lab


@styled
def likelihood() -> Lab:
    """How probable heads, heads, tails, heads is, for each bias of the coin."""
    lab = Lab("The likelihood of three heads and a tail, with its peak at 0.75.", height=2.8)
    (ax,) = lab.axes
    every_p = np.linspace(0, 1, 101)
    ax.plot(every_p, every_p**3 * (1 - every_p), color=BLUE)
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.005, 0.12), ylabel="likelihood")
    ax.set_xlabel("p, the coin's probability of heads")

    @lab.draws(p=Slider.linear("p", 0, 1, 0.05, start=0.6))
    def draw(p: float) -> Reading:
        chance = p**3 * (1 - p)
        dots(ax, p, chance, INK, markersize=8)
        return Reading(
            f"Heads, heads, tails, heads has probability {p:g} × {p:g} × {1 - p:g} × {p:g} "
            f"= {chance:.4f}.",
            likelihood=chance,
        )

    return lab
