"""Cleaning, joining, forecasting and comparing models, by hand."""

import numpy as np
import pandas as pd

from coursekit.exercises.problem import Blank, Problem

_ERRORS = np.array([-2, 4, -12, 6])
_ORDERS = pd.DataFrame({"customer": list("AABCC")})
_CUSTOMERS = pd.DataFrame({"customer": list("ABD")})
_SALES = pd.Series([10, 14, 12, 22, 17, 27])
_DIFFERENCES = np.array([9, 21, 34, 48]) - np.array([8, 16, 33, 43])


def _joined_rows(customers: pd.DataFrame, how: str) -> int:
    return len(_ORDERS.merge(customers, how=how))


PROBLEMS = (
    Problem(
        "mae_of_four_flights",
        "A model's errors on four flights are −2, 4, −12 and 6 minutes. What is its mean absolute "
        "error?",
        (
            Blank(
                "MAE",
                np.abs(_ERRORS).mean(),
                {
                    "Remove the signs before you add, or the errors cancel.": _ERRORS.mean(),
                    "That is the sum. Divide it by the number of flights.": 24.0,
                    "That is the mean squared error. Do not square.": np.mean(_ERRORS**2),
                },
            ),
        ),
        ("Without their signs, the errors are 2, 4, 12 and 6.", "Their mean is 24 / 4 = 6."),
    ),
    Problem(
        "missing_code_in_a_mean",
        "Four ages are recorded as 20, 30, 999 and 40, where 999 means unknown. What is their mean "
        "before cleaning, and after 999 becomes a missing value?",
        (
            Blank("before", (20 + 30 + 999 + 40) / 4),
            Blank(
                "after",
                pd.Series([20, 30, np.nan, 40]).mean(),
                {"A missing value is not a 0. Divide by the three known ages.": 90 / 4},
            ),
        ),
        (
            "Before cleaning, 999 counts as an age: 1,089 / 4 = 272.25.",
            "A missing value is left out of both the sum and the count: 90 / 3 = 30.",
        ),
    ),
    Problem(
        "pipeline_on_new_rows",
        "In training, a pipeline learned a median of 44, μ = 40 and σ = 8. Three new rows hold 56, "
        "60 and a gap. What does the gap become, after imputing and standardizing?",
        (
            Blank(
                "value",
                (44 - 40) / 8,
                {
                    "That is after imputing. Now standardize it.": 44.0,
                    "Use the training median. Nothing is learned from new rows.": (58 - 40) / 8,
                    "The gap is filled with the median, not with μ.": 0.0,
                },
            ),
        ),
        (
            "The gap gets the training median, 44. The other new rows play no part.",
            "Standardizing gives (44 − 40) / 8 = 0.5.",
        ),
    ),
    Problem(
        "rows_in_a_time_split",
        "TimeSeriesSplit(4) cuts 200 days into five equal blocks. How many days does round 3 train "
        "on? How many days are scored in all four rounds together?",
        (
            Blank("trained on", 3 * 40, {"It trains only on blocks before the scored one.": 160}),
            Blank("scored", 4 * 40, {"The first block has no past, so it is never scored.": 200}),
        ),
        (
            "A block has 200 / 5 = 40 days.",
            "Round 3 trains on blocks 1 to 3, which is 120 days, and scores block 4.",
            "The four rounds score blocks 2 to 5, which is 160 days.",
        ),
    ),
    Problem(
        "rows_after_a_join",
        "Five orders, the left table, have the customers A, A, B, C, C. The right table lists "
        "A, B, D. Count the rows of an inner join, of a left join, and of a left join if the right "
        "table lists A twice.",
        (
            Blank(
                "inner",
                _joined_rows(_CUSTOMERS, "inner"),
                {"Count orders, not customers. A has two orders.": 2},
            ),
            Blank(
                "left",
                _joined_rows(_CUSTOMERS, "left"),
                {"D has no order, so a left join gives it no row.": 6},
            ),
            Blank(
                "left, A twice",
                _joined_rows(_CUSTOMERS.iloc[[0, 0, 1, 2]], "left"),
                {
                    "An order gets a row for each match, and A now matches twice.": 5,
                    "Both of A's orders match twice.": 6,
                },
            ),
        ),
        (
            "The inner join keeps the orders that match: A, A and B. That is 3 rows.",
            "The left join also keeps C's two orders, with gaps. That is 5 rows.",
            "If A is listed twice, each of its two orders gets two rows: 4 + 1 + 2 = 7.",
        ),
    ),
    Problem(
        "naive_forecast_by_hand",
        "Sales on four days are 10, 14, 12 and 21. What is the MAE of the naive forecast, one day "
        "ahead, on days 2 to 4?",
        (
            Blank(
                "MAE",
                np.abs(np.diff([10, 14, 12, 21])).mean(),
                {
                    "Day 1 has no forecast, so divide by 3.": 15 / 4,
                    "Remove the signs before you add.": 11 / 3,
                },
            ),
        ),
        (
            "Each forecast is the day before: 10, 14 and 12.",
            "The absolute errors are 4, 2 and 9, and their mean is 15 / 3 = 5.",
        ),
    ),
    Problem(
        "rolling_mean_with_a_horizon",
        "Sales on days 1 to 6 are 10, 14, 12, 22, 17 and 27. With a horizon of 2 days and a window "
        "of 3, what is the rolling mean that forecasts day 6?",
        (
            Blank(
                "mean",
                _SALES.shift(2).rolling(3).mean().iloc[-1],
                {
                    "That includes day 6 itself, which is leakage.": _SALES[3:].mean(),
                    "Day 5 is not yet known, two days before day 6.": _SALES[2:5].mean(),
                    "Day 4 is known, so the window ends there.": _SALES[:3].mean(),
                },
            ),
        ),
        (
            "The latest known day is 6 − 2 = 4. So the window holds days 2, 3 and 4.",
            "Their mean is (14 + 12 + 22) / 3 = 16.",
        ),
    ),
    Problem(
        "paired_difference_by_hand",
        "On the same four rows, model A's absolute errors are 8, 16, 33, 43, and B's are "
        "9, 21, 34, 48. Find the mean of B − A, and its standard error.",
        (
            Blank("mean", _DIFFERENCES.mean()),
            Blank(
                "standard error",
                _DIFFERENCES.std() / np.sqrt(4),
                {
                    "That is σ. Divide it by √m.": _DIFFERENCES.std(),
                    "Divide σ by √m, not by m.": _DIFFERENCES.std() / 4,
                    "Here σ divides by m, not by m − 1.": _DIFFERENCES.std(ddof=1) / 2,
                },
            ),
        ),
        (
            "The differences are 1, 5, 1 and 5. Their mean is 3.",
            "Each is 2 away from that mean, so σ = 2.",
            "The standard error is 2 / √4 = 1.",
        ),
    ),
    Problem(
        "threshold_from_two_costs",
        "A false alarm costs 20 dollars, and a missed fault costs 180. Above which probability of "
        "a fault should you raise the alarm?",
        (
            Blank(
                "threshold",
                20 / (20 + 180),
                {
                    "A miss costs more, so the threshold must be low.": 180 / 200,
                    "Divide by the sum of the two costs.": 20 / 180,
                },
            ),
        ),
        (
            "On average, an alarm costs 20 × (1 − h), and silence costs 180 × h.",
            "These are equal at h = 20 / (20 + 180) = 0.1.",
        ),
    ),
)
