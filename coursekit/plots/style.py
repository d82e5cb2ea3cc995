"""The course's look. It is applied while drawing, and never to the learner's own plots."""

import warnings
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of color blindness. The red
# is Paul Tol's, because theirs looks orange, and the lessons name these colors.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY = (
    "#0072B2", "#E69F00", "#009E73", "#CC3311", "#CC79A7", "#56B4E9",
)  # fmt: skip
INK, GRAY, FAINT = "#222222", "#777777", "#C4C4C4"
COLORS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY)
MARKERS = ("o", "^", "s", "D", "v", "P")

_STYLE: dict[Any, Any] = {
    "axes.edgecolor": GRAY,
    "axes.facecolor": "white",
    "axes.grid": False,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=COLORS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.constrained_layout.wspace": 0.05,
    "figure.facecolor": "white",
    "font.family": "DejaVu Sans",
    "font.size": 10,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "lines.markersize": 6,
    "savefig.bbox": None,
    "savefig.facecolor": "white",
    "text.color": INK,
    "xtick.color": INK,
    "ytick.color": INK,
}

# Everything else is Matplotlib's default, whatever the learner has set for their own plots.
_LOOK: dict[Any, Any] = {
    key: value for key, value in mpl.rcParamsDefault.items() if key != "backend"
}
_LOOK |= mpl.RcParams(_STYLE)

P = ParamSpec("P")
R = TypeVar("R")


def styled(function: Callable[P, R]) -> Callable[P, R]:
    """Run a function that draws in the course's style."""

    @wraps(function)
    def in_style(*args: P.args, **kwargs: P.kwargs) -> R:
        changes = {key: value for key, value in _LOOK.items() if mpl.rcParams[key] != value}
        with mpl.rc_context(changes), warnings.catch_warnings():
            # A learner's column names can be in any script; the font shows a box for what it lacks.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            return function(*args, **kwargs)

    return in_style


@styled
def new_figure(panels: int | Sequence[float] = 1, height: float = 3.8) -> tuple[Figure, list[Axes]]:
    """Axes side by side, in a figure that pyplot does not know and so cannot keep alive."""
    widths = [1.0] * panels if isinstance(panels, int) else list(panels)
    figure = Figure((9 if len(widths) > 1 else 6.4, height), dpi=100, layout="constrained")
    axes = figure.subplots(1, len(widths), width_ratios=widths, squeeze=False)
    return figure, list(axes[0])
