"""The λ lab: every model that the diagnosis tried."""

import numpy as np

from coursekit.diagnosis import Diagnosis, pictures
from coursekit.diagnosis.prepare import Task
from coursekit.diagnosis.study import LAMBDAS, Search
from coursekit.diagnosis.verdict import score_text
from coursekit.errors import CourseError
from coursekit.live import Lab, Reading, Slider
from coursekit.plots.parts import dots, literal, number
from coursekit.plots.style import BLUE, COLORS, GREEN, INK, RED, styled
from coursekit.tables.table import shortened
from coursekit.words import counted


def diagnosed(result: object) -> Diagnosis:
    if not isinstance(result, Diagnosis):
        raise CourseError("This lab takes the result of diagnose(table, target).")
    return result


@styled
def regularization(result: Diagnosis) -> Lab:
    """Predictions for validation rows, beside the validation curve, for any λ and degree."""
    examples, search = diagnosed(result).examples, result.study.search
    y = examples.y[examples.val][: search.pictured.shape[-1]]
    lab = Lab("One model's predictions for validation rows, and both costs against λ.", 2)
    fits, curves = lab.axes
    if examples.task is Task.REGRESSION:
        pictures.actual_against_predicted(fits, y, examples.target.name)
    else:
        labels = examples.target.labels
        heights = y + np.random.default_rng(0).uniform(-0.35, 0.35, len(y))
        names = [literal(shortened(label, 14)) for label in labels]
        fits.set_yticks(range(len(labels)), names, size=min(10, 200 / len(labels)))
        of = names[1] if examples.task is Task.BINARY else "the row's actual class"
        fits.set(xlim=(-0.03, 1.03), ylim=(-0.5, len(labels) - 0.5), ylabel="actual class")
        fits.set_xlabel(f"h, the probability of {of}")
    pictures.lambda_axis(curves)
    pictures.cost_axis(curves, result)
    pictures.both_curves(curves, *np.empty((3, 0)))
    curves.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    top = curves.get_ylim()[1]

    controls = {"lam": Slider("λ", LAMBDAS, search.lam, "{:,g}".format)}
    if len(search.degrees) > 1:
        controls["degree"] = Slider("degree", search.degrees, search.degree)

    @lab.draws(**controls)
    def draw(lam: float, degree: int = 1) -> Reading:
        row, rung = search.degrees.index(degree), LAMBDAS.index(lam)
        h, train, val = search.pictured[row, rung], search.train_cost[row], search.val_cost[row]
        if examples.task is Task.REGRESSION:
            dots(fits, y, h.clip(*fits.get_ylim()), BLUE, markersize=4, alpha=0.7)
        else:
            for k, color in enumerate(COLORS[:2]):
                dots(fits, h[y % 2 == k], heights[y % 2 == k], color, markersize=4, alpha=0.7)
        pictures.both_curves(curves, np.array(LAMBDAS), train, np.minimum(val, 10 * top))
        curves.plot([lam, lam], [0, top], color=INK, linewidth=1)
        dots(
            curves,
            lam,
            min(val[rung], 0.98 * top),
            RED,
            "^" if val[rung] > top else "o",
            markersize=9,
        )
        if degree == search.degree:
            dots(curves, search.lam, val[LAMBDAS.index(search.lam)], GREEN, "*", markersize=14)
        score = search.val_score[row, rung]
        return Reading(
            f"{counted(search.term_counts[row], 'term')}. "
            f"The cost is {number(train[rung])} in training and "
            f"{number(val[rung])} on validation, where {result.metric.spelled} is "
            f"{score_text(score)}. {_remark(search, row, rung)}",
            train=train[rung],
            val=val[rung],
            score=score,
        )

    return lab


def _remark(search: Search, row: int, rung: int) -> str:
    val = search.val_cost[row]
    if (search.degrees[row], LAMBDAS[rung]) == (search.degree, search.lam):
        return "This is the model that the diagnosis chose."
    if val[rung] <= 1.05 * val.min():
        return "No other λ does much better at this degree."
    best = int(val.argmin())
    fault = "small, and the model overfits" if rung < best else "large, and the model underfits"
    return f"λ is too {fault}: at {LAMBDAS[best]:,g} the validation cost is {number(val[best])}."
