"""Week 2 on your own: a function that prices diamonds, for which features have to be built."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.running import run
from coursekit.models import metrics
from coursekit.models.types import Array

MOST_MAE = 600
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
                "carat and on two carats alike. The jeweler disagrees. What feature would let a "
                "grade count for more on a larger stone?"
            )
    if abs(middle - (small + large) / 2) < 1:
        return (
            "Your prices for 0.5, 1.25 and 2 carats lie on a straight line, but the picture "
            "curves upward. What feature would let your model curve?"
        )
    return (
        "Your prices curve with weight, and a grade's value depends on the weight. Is the error "
        "as large on the training stones? If so, train for longer or try other features. If not, "
        "check that new stones go through the same steps, or try a simpler model."
    )


def _assess(appraise: Any) -> str:
    stones, prices = (part[2000:] for part in _stones())
    quotes = results.predictions(_prices(appraise, stones), len(stones), "stones")
    if not np.allclose(_prices(appraise, stones[:5]), quotes[:5]):
        raise NotYet(
            "Five stones get other prices alone than among a thousand. A common cause is to scale "
            "new stones by their own μ and σ. Keep those of the training set, and use them."
        )
    mae = metrics.mean_absolute_error(quotes, prices)
    found = f"On {len(stones):,} other stones your MAE is {mae:,.0f} dollars"
    if metrics.r_squared(quotes, prices) < 0:
        raise NotYet(
            f"{found}, and R² is below 0. Check that you answer in dollars, and "
            "take new stones through the same steps as the old: compute, scale, add the ones."
        )
    if mae > MOST_MAE:
        raise NotYet(f"{found}. {_what_is_missing(appraise)}")
    return f"{found}, and R² is {metrics.r_squared(quotes, prices):.2f}. The jeweler can use it."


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
