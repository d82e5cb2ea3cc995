"""The λ lab: every model that the diagnosis tried."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from coursekit.diagnosis import Diagnosis
from coursekit.diagnosis.preparing.examples import Goal
from coursekit.diagnosis.reporting import pictures
from coursekit.diagnosis.reporting.lettering import Lettering
from coursekit.diagnosis.training.study import LAMBDAS, Search
from coursekit.labs.own_data.signing import diagnosed, signed
from coursekit.live import Lab, Reading, Slider
from coursekit.models.types import Array
from coursekit.plots.parts import dots, exact, literal, number
from coursekit.plots.style import BLUE, COLORS, GREEN, INK, RED, styled
from coursekit.words import counted


def _predictions_panel(
    ax: Axes, result: Diagnosis, lettering: Lettering
) -> Callable[[Array], None]:
    """Amounts are set against the truth. Each class gets a strip of probabilities."""
    examples = result.examples
    y = result.search.pictured_y

    def amounts(h: Array) -> None:
        dots(ax, y, h.clip(*ax.get_ylim()), BLUE, markersize=4, alpha=0.7)

    if examples.task is Goal.REGRESSION:
        pictures.actual_against_predicted(ax, y, *lettering([examples.target.name], 24))
        return amounts

    labels = examples.target.labels
    heights = y + np.random.default_rng(0).uniform(-0.35, 0.35, len(y))
    names = list(map(literal, lettering(labels, 14)))
    ax.set_yticks(range(len(labels)), names, size=min(10, 200 / len(labels)))
    of = names[1] if examples.task is Goal.BINARY else "the row's actual class"
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.5, len(labels) - 0.5), ylabel="actual class")
    ax.set_xlabel(f"h, the probability of {of}")

    def strips(h: Array) -> None:
        for k, color in enumerate(COLORS[:2]):
            dots(ax, h[y % 2 == k], heights[y % 2 == k], color, markersize=4, alpha=0.7)

    return strips


def _draw_costs(ax: Axes, search: Search, row: int, rung: int) -> None:
    lam, val, top = LAMBDAS[rung], search.val_cost[row], ax.get_ylim()[1]
    pictures.both_curves(ax, np.array(LAMBDAS), search.train_cost[row], np.minimum(val, 10 * top))
    ax.plot([lam, lam], [0, top], color=INK, linewidth=1)
    dots(ax, lam, min(val[rung], 0.98 * top), RED, "^" if val[rung] > top else "o", markersize=9)
    if search.degrees[row] == search.degree:
        dots(ax, search.lam, val[LAMBDAS.index(search.lam)], GREEN, "*", markersize=14)


@styled
def regularization(result: Diagnosis) -> Lab:
    """Predictions for validation rows, beside the validation curve, for any λ and degree."""
    search = diagnosed(result).search
    lab = Lab("One model's predictions for validation rows, and both costs against λ.", 2)
    lettering = Lettering()
    show_predictions, curves = _predictions_panel(lab.axes[0], result, lettering), lab.axes[1]
    pictures.lambda_axis(curves)
    pictures.cost_axis(curves, result)
    pictures.both_curves(curves, *np.empty((3, 0)))
    curves.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)

    controls = {"lam": Slider("λ", LAMBDAS, search.lam, exact)}
    if len(search.degrees) > 1:
        controls["degree"] = Slider("degree", search.degrees, search.degree)

    tuned = " at its best threshold" if result.examples.is_skewed else ""

    @lab.draws(**controls)
    def draw(lam: float, degree: int = 1) -> Reading:
        at = row, rung = search.degrees.index(degree), LAMBDAS.index(lam)
        show_predictions(search.pictured[at])
        _draw_costs(curves, search, row, rung)
        train, val, score = search.train_cost[at], search.val_cost[at], search.val_score[at]
        return Reading(
            f"{counted(search.term_counts[row], 'term')}. The cost is {number(train)} in training "
            f"and {number(val)} on validation, where {result.metric.spelled} is "
            f"{number(score, 3)}{tuned}. {_remark(search, row, rung)}",
            train=train,
            val=val,
            score=score,
        )

    return signed(lab, result, lettering)


def _remark(search: Search, row: int, rung: int) -> str:
    val = search.val_cost[row]
    if (search.degrees[row], LAMBDAS[rung]) == (search.degree, search.lam):
        return "This is the model that the diagnosis chose."
    if val[rung] <= 1.05 * val.min():
        return "No other λ does much better at this degree."
    best = int(val.argmin())
    fault = "small, and the model overfits" if rung < best else "large, and the model underfits"
    return (
        f"λ is too {fault}: at {exact(LAMBDAS[best])} the validation cost is {number(val[best])}."
    )
