"""Linear regression with one feature, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import linear
from coursekit.models.features import add_ones

_THETA, _X, _Y = np.array([20, 80]), add_ones(np.array([1, 2])), np.array([110, 160])
_COST = linear.cost(_THETA, _X, _Y)
_SLOPES = linear.gradient(_THETA, _X, _Y)
_TWO_HOUSES = (
    "A house of area 1 sold for 110, and a house of area 2 sold for 160. The line is h = 20 + 80x."
)
_NO_AVERAGE = "That is the sum. Divide it by the number of houses."

PROBLEMS = (
    Problem(
        "line_through_two_points",
        "A straight line passes through the points (x, y) = (1, 5) and (3, 11). What is its "
        "slope? What is y where x = 0?",
        (
            Blank(
                "slope",
                (11 - 5) / (3 - 1),
                {
                    "That is the change in y. Divide it by the change in x.": 6.0,
                    "Divide the change in y by the change in x, not the other way.": 2 / 6,
                },
            ),
            Blank("y at 0", 5 - 3.0 * 1, {"Going left from x = 1, the line gets lower.": 8.0}),
        ),
        (
            "Between the points, x rises by 3 − 1 = 2, and y rises by 11 − 5 = 6.",
            "The slope is the change in y for each unit of x: 6 / 2 = 3.",
            "x = 0 is one unit to the left of (1, 5). So there y = 5 − 3 = 2.",
        ),
    ),
    Problem(
        "predict_by_hand",
        "A line has θ₀ = 20 and θ₁ = 80, with area in thousands of square feet. What does it "
        "predict for 1,500 square feet, in thousands of dollars?",
        (
            Blank(
                "h",
                linear.predict(_THETA, add_ones(np.array([1.5])))[0],
                {
                    "Add the intercept θ₀.": 80 * 1.5,
                    "θ₁ multiplies the area, and θ₀ is added.": 80 + 20 * 1.5,
                    "Multiply first, and then add θ₀.": (20 + 80) * 1.5,
                    "The area is in thousands, so x is 1.5.": 20 + 80 * 1500.0,
                    "That is in dollars. Give it in thousands.": 140_000.0,
                },
            ),
        ),
        ("In thousands of square feet, x = 1.5.", "h = θ₀ + θ₁x = 20 + 80 × 1.5 = 140."),
    ),
    Problem(
        "cost_by_hand",
        f"{_TWO_HOUSES} What is the squared-error cost J?",
        (
            Blank(
                "J",
                _COST,
                {
                    "That is the mean squared error. J is half of it.": 2 * _COST,
                    "That is the sum of the squares. Divide it by 2m.": 4 * _COST,
                    "Square each error before you add them.": (-10 + 20) ** 2 / 4,
                    "The errors must be squared.": (-10 + 20) / 4,
                    "The square of a negative number is positive.": (-100 + 400) / 4,
                },
            ),
        ),
        (
            "The predictions are 20 + 80 × 1 = 100 and 20 + 80 × 2 = 180.",
            "The errors are 100 − 110 = −10 and 180 − 160 = 20.",
            "Their squares add up to 100 + 400 = 500.",
            "With m = 2 houses, J = 500 / (2 × 2) = 125.",
        ),
    ),
    Problem(
        "slope_by_a_small_change",
        "One house has area x = 3 and an error of 4. Its cost is ½ × error². Raise θ₁ by 0.01. "
        "What is the new error, and the slope of the cost?",
        (
            Blank(
                "new error",
                4 + 0.01 * 3,
                {"The prediction rises by 0.01 times the area.": 4.01},
            ),
            Blank(
                "slope",
                ((4 + 0.01 * 3) ** 2 / 2 - 4**2 / 2) / 0.01,
                {
                    "That is the change in cost. Divide it by the change in θ₁.": 0.12045,
                    "The ½ is missing from both costs.": 24.09,
                    "Subtract the old cost before you divide.": 812.045,
                },
            ),
        ),
        (
            "Before the change, the cost is ½ × 4² = 8.",
            "The prediction rises by 0.01 × 3, so the error becomes 4.03.",
            "The cost becomes ½ × 4.03² = 8.12045.",
            "The slope is 0.12045 / 0.01 = 12.045. That is close to 4 × 3.",
        ),
    ),
    Problem(
        "gradient_by_hand",
        f"{_TWO_HOUSES} What is the gradient of the cost J?",
        (
            Blank(
                "slope for θ₀",
                _SLOPES[0],
                {_NO_AVERAGE: 2 * _SLOPES[0], "The slope has no ½.": _SLOPES[0] / 2},
            ),
            Blank(
                "slope for θ₁",
                _SLOPES[1],
                {
                    _NO_AVERAGE: 2 * _SLOPES[1],
                    "Multiply each error by its own area, average, and do not halve.": 5 * 1.5,
                    "The first error is negative: it is 100 − 110.": (10 + 40) / 2,
                },
            ),
        ),
        (
            "The predictions are 100 and 180, so the errors are −10 and 20.",
            "For θ₀, average the errors: (−10 + 20) / 2 = 5.",
            "For θ₁, average error times area: (−10 × 1 + 20 × 2) / 2 = 15.",
        ),
    ),
    Problem(
        "descent_step_by_hand",
        "At θ₀ = 30 and θ₁ = 70, the gradient is (5, −20). Take one step of gradient descent, "
        "with α = 0.1.",
        (
            Blank(
                "new θ₀",
                30 - 0.1 * 5,
                {"Subtract α times the slope.": 30.5, "Multiply the slope by α.": 25.0},
            ),
            Blank(
                "new θ₁",
                70 - 0.1 * -20,
                {"Subtracting a negative number adds.": 68.0, "Multiply the slope by α.": 90.0},
            ),
        ),
        (
            "θ₀ becomes 30 − 0.1 × 5 = 29.5. Its slope is positive, so it falls.",
            "θ₁ becomes 70 − 0.1 × (−20) = 72. Its slope is negative, so it rises.",
        ),
    ),
    Problem(
        "outlier_mean_and_median",
        "Five houses cost 100, 120, 140, 160 and 980. Which one guess for all five has the lowest "
        "squared error? Which has the lowest absolute error?",
        (
            Blank(
                "squared",
                float(np.mean([100, 120, 140, 160, 980])),
                {"That is the median. Squared error picks the mean.": 140.0},
            ),
            Blank(
                "absolute",
                float(np.median([100, 120, 140, 160, 980])),
                {"That is the mean. Absolute error picks the median.": 300.0},
            ),
        ),
        (
            "Squared error picks the mean: 1,500 / 5 = 300.",
            "Absolute error picks the middle value, 140, however large the outlier is.",
        ),
    ),
)
