"""How to make a skewed feature more Gaussian."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.exercises.handover import lab_code
from coursekit.inspection import Function
from coursekit.labs import inputs
from coursekit.live import Lab, Reading, Slider, on_top
from coursekit.live.code import Code
from coursekit.models import anomaly
from coursekit.models.types import Array
from coursekit.plots.parts import dots, exact, literal, number, padded, sticks
from coursekit.plots.style import GRAY, INK, RED, SKY, styled


def _raised(x: Array, power: float) -> Array:
    """x to this power, but for a shift and a stretch that keep large values on the right."""
    logs = np.log(x) - np.log(x).mean()
    return np.expm1(power * logs) / power if power else logs


def _name(power: float) -> str:
    if power < 0:
        return f"Power {exact(power)}, negated so that large values stay on the right,"
    return f"Power {exact(power)}" if power else "The logarithm"


def _draw_gaussian(ax: Axes, label: str) -> None:
    z = np.linspace(-5, 5, 200)
    on_top(*ax.plot(z, np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), color=INK, zorder=3))
    ax.set(xlim=(-5.1, 5.1), ylim=(0, 1), ylabel="density")
    ax.set_xlabel(literal(f"transformed {label} (standard deviations from the mean)"))


def _draw_histogram(ax: Axes, z: Array) -> None:
    heights, edges = np.histogram(z.clip(-5, 5), np.linspace(-5, 5, 41), density=True)
    sticks(ax, (edges[:-1] + edges[1:]) / 2, 0, heights, color=SKY, linewidth=8)
    far = z[np.abs(z) > 3].clip(-5, 5)
    dots(ax, far, np.full(len(far), 0.07), RED, "|", markeredgewidth=1, markersize=9)


@styled
def transform(x: ArrayLike, fit_gaussian: Function | None = None, label: str = "x") -> Lab:
    """Raise a positive feature to a power, with 0 standing for the logarithm."""
    feature = inputs.varying("x", inputs.vector("x", x))
    if feature.min() <= 0:
        raise CourseError("Logs and roots need x above 0, so add a constant to it first.")
    powers = Slider.linear("power", -1, 1.5, 0.1, start=1)
    gaps = {power: anomaly.gaussian_gap(_raised(feature, power)) for power in powers.values}
    closest = min(gaps, key=gaps.__getitem__)

    lab = Lab(
        "A histogram of the transformed feature under its fitted Gaussian, and the KS distance "
        "between the two for every power.",
        panels=(5, 3),
        code=lab_code(fit_gaussian=fit_gaussian),
    )
    shape, scores = lab.axes
    _draw_gaussian(shape, label)
    scores.set_xlim(padded(np.array(powers.values)))
    scores.set_ylim(0, 1.1 * max(gaps.values()))
    scores.set(xlabel="power (0 stands for log)", ylabel="KS distance")
    scores.plot(list(gaps), list(gaps.values()), color=GRAY)

    @lab.draws(power=powers)
    def draw(power: float, code: Code) -> Reading:
        version = _raised(feature, power)
        (mu,), (var,) = code.fit_gaussian(version[:, None])
        dots(scores, power, gaps[power], INK, markersize=9)
        if not var > 0:
            refusal = f"A variance of {number(var)} describes no Gaussian."
            return Reading(refusal, measured=refusal)
        z = (version - mu) / np.sqrt(var)
        _draw_histogram(shape, z)
        low, high = np.sum(z < -3), np.sum(z > 3)
        tails = f"More than 3σ away (red ticks): {low} below the mean and {high} above"
        best = ", the smallest of all" if power == closest else ""
        return Reading(
            f"{_name(power)} gives a KS distance of {gaps[power]:.3f}{best}. {tails}, "
            f"where a Gaussian would have about {0.00135 * len(z):.0f} on each side.",
            measured=f"{tails}.",
            gap=gaps[power],
            low=low,
            high=high,
        )

    return lab
