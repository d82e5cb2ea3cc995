"""Σ and Π, one term at a time."""

import numpy as np

from coursekit.live import Choice, Lab, Reading, Slider
from coursekit.models.types import Array
from coursekit.plots.parts import number
from coursekit.plots.style import FAINT, INK, ORANGE, styled

_X = np.array([3, -1, 2, 4])
_FORMULAS: dict[str, tuple[Array, np.ufunc, str, str]] = {
    "Σ xᵢ": (_X, np.add, " + ", "sum"),
    "Σ xᵢ²": (_X**2, np.add, " + ", "sum"),
    "Π xᵢ": (_X, np.multiply, " × ", "product"),
}


@styled
def unrolled() -> Lab:
    """The loop that a Σ or a Π stands for, as a table with a column for each turn."""
    lab = Lab("A table of four numbers, each one's term, and the result so far.", height=2)
    (ax,) = lab.axes
    ax.set(xlim=(-0.9, 4.5), ylim=(3.5, -0.5))
    ax.set_axis_off()
    ax.axhline(1.5, color=FAINT, linewidth=1)

    def write(i: int, row: int, value: float, color: str = INK) -> None:
        ax.text(i, row, number(value), ha="center", va="center", size=14, color=color)

    def name_row(row: int, name: str) -> None:
        ax.text(0.4, row, name, ha="right", va="center", size=12)

    for row, name in enumerate(("counter i", "xᵢ", "term")):
        name_row(row, name)
    for i, value in enumerate(_X, 1):
        write(i, 0, i)
        write(i, 1, value)

    @lab.draws(
        formula=Choice("formula", _FORMULAS),
        last=Slider("i, from 1 to", range(1, len(_X) + 1), start=len(_X), plays=True),
    )
    def draw(formula: str, last: int) -> Reading:
        terms, combine, sign, outcome = _FORMULAS[formula]
        name_row(3, f"{outcome} so far")
        results = combine.accumulate(terms)
        ax.bar(last, 4, 0.8, -0.5, color=ORANGE, alpha=0.2)
        for i, result in enumerate(results, 1):
            color = INK if i <= last else FAINT
            write(i, 2, terms[i - 1], color)
            write(i, 3, result, color)
        spelled = sign.join(f"({number(t)})" if t < 0 else number(t) for t in terms[:last])
        total = f" = {number(results[last - 1])}" if last > 1 else ""
        return Reading(
            f"{formula}, for i from 1 to {last}, is {spelled}{total}.", result=results[last - 1]
        )

    return lab
