"""Week 2 on your own: a function that prices diamonds, for which features have to be built."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.running import run
from coursekit.models import metrics
from coursekit.models.types import Array

MOST_MISS = 600
_GRADES = {
    "color": ["J", "I", "H", "G", "F", "E", "D"],
    "clarity": ["I1", "SI2", "SI1", "VS2", "VS1", "VVS2", "VVS1", "IF"],
}


def _stones() -> tuple[Array, Array]:
    diamonds = datasets.load("diamonds").drop_duplicates()
    table = diamonds.query("x > 0 and y > 0 and z > 0 and carat <= 2.5").sample(
        3000, random_state=0
    )
    grades = [table[column].map(order.index) + 1 for column, order in _GRADES.items()]
    return np.column_stack([table["carat"], *grades]), table["price"].to_numpy(float)


def load() -> tuple[Array, Array]:
    """A row of carats, color and clarity for each stone, and its price in dollars."""
    stones, prices = _stones()
    return stones[:2000], prices[:2000]


def _prices(appraise: Any, stones: Array) -> Array:
    return results.numbers(run(appraise, stones), len(stones), "stones")


def _what_is_missing(appraise: Any) -> str:
    """Ask for a few made-up stones, to see what shapes the model can take."""
    sizes = [[0.5, 4, 3], [1.25, 4, 3], [2, 4, 3]]
    small, middle, large = plain = _prices(appraise, np.array(sizes))
    for column, grade in enumerate(_GRADES, start=1):
        gains = _prices(appraise, sizes + np.eye(3)[column]) - plain
        if np.ptp(gains) < 1:
            return (
                f"By your model, one grade of {grade} is worth {gains[0]:,.0f} dollars, on half a "
                "carat and on two carats alike. No dealer would agree. What feature would let a "
                "grade count for more on a larger stone?"
            )
    if abs(middle - (small + large) / 2) < 1:
        return "Your price rises with weight in a straight line, and the picture curves upward."
    return (
        "Your model bends, and it links grade to size, so see whether it is really fitted. Is it "
        "as good on the stones that it learned from? Are new stones scaled as those were?"
    )


def _assess(appraise: Any) -> str:
    stones, prices = (part[2000:] for part in _stones())
    quotes = results.predictions(_prices(appraise, stones), len(stones), "stones")
    if not np.allclose(_prices(appraise, stones[:5]), quotes[:5]):
        raise NotYet(
            "A stone's price changes with the company that it comes in. That happens when new "
            "stones are scaled by their own μ and σ. Keep those of the training set, and use them."
        )
    miss = metrics.mean_absolute_error(quotes, prices)
    found = f"On {len(stones):,} other stones you miss by {miss:,.0f} dollars on average"
    if metrics.r_squared(quotes, prices) < 0:
        raise NotYet(
            f"{found}, which is no better than quoting one price for all. Answer in dollars, and "
            "take new stones through the same steps as the old: build, scale, add the ones."
        )
    if miss > MOST_MISS:
        raise NotYet(f"{found}. {_what_is_missing(appraise)}")
    return (
        f"{found}, and R² is {metrics.r_squared(quotes, prices):.2f}. It is still linear "
        "regression: all that you changed was the columns."
    )


TASKS = (
    Task(
        "diamond_appraiser",
        "week02_multivariate_regression",
        _assess,
        hints=(
            "Write one function that turns rows of stones into rows of features, and use it twice: "
            "to train, and inside your appraiser. Begin with the three columns as they are, and "
            "see what the check says.",
            "A feature can be computed from more than one column. With `carat * clarity` among "
            "them, what a grade adds to the price grows with the weight.",
            "Try the three columns, `carat**2`, `carat * color` and `carat * clarity`. Scale them, "
            "add the ones, and solve the normal equation. Your appraiser then needs that μ, σ and "
            "θ, and must not compute any of its own.",
        ),
    ),
)
