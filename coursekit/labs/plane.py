"""Examples with two features, as several weeks' labs check and draw them."""

from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.models.types import Array
from coursekit.plots.parts import class_dots, frame_points

CLASSES = ("y = 0", "y = 1")
FEATURES = ("x₁", "x₂")


def two_features(X: ArrayLike) -> Array:
    return inputs.varying("X", inputs.matrix("X", X, columns=2))


def draw_plane(
    ax: Axes, X: Array, y: Array, labels: Sequence[str], names: Sequence[str], **style: Any
) -> list[Artist]:
    classes = y.max() + 1
    if len(labels) < 2 or len(names) != classes:
        count = "two" if classes == 2 else classes
        raise CourseError(f"This lab needs two axis labels and {count} class names.")
    points = class_dots(ax, X, y, names, **style)
    frame_points(ax, X, labels)
    return points
