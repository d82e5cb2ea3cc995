"""A learning curve that stands still, in the colors and dashes of the labs."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from coursekit.models.types import Array
from coursekit.plots.output import still
from coursekit.plots.parts import key, log_axis, name_axes
from coursekit.plots.style import BLUE, RED, new_figure


@still
def learning_curve(
    sizes: Sequence[int], train: Array, val: Array, labels: Sequence[str], alt: str
) -> tuple[Figure, str]:
    figure, (ax,) = new_figure(height=3.4)
    ax.plot(sizes, train, "--", color=BLUE, label="training error")
    ax.plot(sizes, val, color=RED, label="validation error")
    log_axis(ax.xaxis)
    ax.set_xticks(sizes)
    name_axes(ax, labels)
    key(figure)
    return figure, alt
