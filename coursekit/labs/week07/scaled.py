"""What the margin and kernel labs need of their plane: scaled features, and right angles."""

from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.labs.plane import two_features
from coursekit.models.types import Array
from coursekit.plots.parts import padded


def scaled_examples(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    points = two_features(X)
    if abs(points).max() > 20:
        raise CourseError("The sliders of this lab suit scaled features: scale X first.")
    return points, inputs.labels("y", y, points)


def make_square(ax: Axes, points: Array) -> None:
    """One unit is as long across as up, so that right angles look right."""
    ax.set(xlim=padded(points), ylim=padded(points), aspect="equal")
