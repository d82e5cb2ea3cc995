"""Week 7 on your own: a class in a thin band, which needs scaling and a tuned kernel."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models.types import Array

LEAST_RIGHT = 0.68
_GRADED = 1000


def _stones() -> tuple[Array, Array]:
    diamonds = datasets.load("diamonds").drop_duplicates()
    table = diamonds.query("x > 0 and y > 0 and z > 0").sample(2000, random_state=0)
    width = (table["x"] + table["y"]) / 2
    stones = np.column_stack([width, table["z"], table["carat"], table["price"]])
    return stones, (table["cut"] == "Ideal").to_numpy(int)


def load() -> tuple[Array, Array]:
    """Every stone's width, height, carats and price; and for the first half, 1 if it is Ideal."""
    stones, ideal = _stones()
    return stones, ideal[:_GRADED]


def _assess(result: Any) -> str:
    _, ideal = _stones()
    said = results.numbers(result, len(ideal), "stones, graded or not")
    if not said.any():
        raise NotYet(
            "No stone is called Ideal. An SVM can do that if its boundary is straight, if C is too "
            "small, or if σ does not suit the distances. Scale the features, and tune both."
        )
    right = results.decisions(said, len(ideal), "stones") == ideal
    on_graded, on_new = right[:_GRADED].mean(), right[_GRADED:].mean()
    found = f"You agree with the grader on {on_new:.1%} of the new stones"
    always_no = np.mean(ideal[_GRADED:] == 0)
    if on_new >= LEAST_RIGHT:
        return (
            f"{found}, where always saying no would get {always_no:.0%}. The grader also looks at "
            "things that are not in these four numbers, so many mistakes remain."
        )
    if on_graded - on_new > 0.08:
        advice = (
            "The gap suggests high variance. With a Gaussian kernel, check that the features are "
            "scaled, and then try a larger σ or a smaller C."
        )
    else:
        advice = (
            "Both are low, which suggests high bias. A thin band needs a boundary that can bend "
            "sharply. With a Gaussian kernel on scaled features, try a larger C or a smaller σ."
        )
    raise NotYet(f"{found}, and on {on_graded:.1%} of the graded ones. {advice}")


TASKS = (
    Task(
        "ideal_cut",
        "week07_support_vector_machines",
        _assess,
        hints=(
            "Four features and a thousand examples: which row of section 9's table is that? Then "
            "compare the sizes of the four columns.",
            "Train on 700 of the graded stones, and keep 300 for validation. Scale all 2,000 with "
            "the μ and σ of the 700.",
            "Give `choose_c_and_sigma` values of C from 1 to 1,000, and of σ from 0.1 to 3. Train "
            "`svm.fit_gaussian_svm` on all the graded stones with the best pair, and `predict`.",
        ),
    ),
)
