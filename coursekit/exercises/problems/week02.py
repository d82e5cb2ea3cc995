"""Linear regression with many features, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import features, linear, metrics

_X = np.array([[1, 2, 1], [1, 1, 3]])
_PREDICTIONS = linear.predict(np.array([40.0, 60, 20]), _X)
_SLOPES = linear.gradient(np.zeros(3), _X, -np.array([30, -10]))  # at θ = 0 the errors are −y
_, (_MU,), (_SIGMA,) = features.scale_features(np.array([[10], [10], [50], [50]]))
_LINE = linear.least_squares(features.add_ones(np.array([0, 1, 2])), np.array([90, 100, 170]))
_H, _PRICES = np.array([130, 160, 230]), np.array([100, 200, 300])
_NO_AVERAGE = "That is the sum. Divide it by the number of houses."
_NO_INTERCEPT = "Add the intercept θ₀."

PROBLEMS = (
    Problem(
        "recall_slope_and_step",
        "Two houses have areas 1 and 3, and errors 20 and −10. What is the slope of the cost for "
        "θ₁? If θ₁ = 100 and α = 0.2, what is θ₁ after one step?",
        (
            Blank(
                "slope",
                (20 * 1 - 10 * 3) / 2,
                {_NO_AVERAGE: -10.0, "The second error is negative.": (20 + 30) / 2},
            ),
            Blank(
                "new θ₁",
                100 - 0.2 * -5,
                {"Subtracting a negative number adds.": 99.0, "Multiply the slope by α.": 105.0},
            ),
        ),
        (
            "The slope is the average of error times area: (20 × 1 − 10 × 3) / 2 = −5.",
            "A step subtracts α times the slope: 100 − 0.2 × (−5) = 101.",
        ),
    ),
    Problem(
        "two_predictions_by_matrix",
        "The rows of X are (1, 2, 1) and (1, 1, 3), and θ = (40, 60, 20). What is Xθ?",
        (
            Blank("first house", _PREDICTIONS[0], {_NO_INTERCEPT: 140}),
            Blank("second house", _PREDICTIONS[1], {_NO_INTERCEPT: 120}),
        ),
        (
            "The first row gives 1 × 40 + 2 × 60 + 1 × 20 = 180.",
            "The second row gives 1 × 40 + 1 × 60 + 3 × 20 = 160.",
        ),
    ),
    Problem(
        "gradient_by_transpose",
        "The rows of X are (1, 2, 1) and (1, 1, 3). The errors are 30 and −10. Write down Xᵀ, "
        "and compute the gradient.",
        (
            Blank("slope for θ₀", _SLOPES[0], {_NO_AVERAGE: 2 * _SLOPES[0]}),
            Blank("slope for θ₁", _SLOPES[1], {_NO_AVERAGE: 2 * _SLOPES[1]}),
            Blank("slope for θ₂", _SLOPES[2], {"The second error is negative.": (30 + 30) / 2}),
        ),
        (
            "The rows of Xᵀ are the columns of X: (1, 1), (2, 1) and (1, 3).",
            "Their dot products with the errors are 30 − 10 = 20, 60 − 10 = 50 and 30 − 30 = 0.",
            "Divide by m = 2. The gradient is (10, 25, 0).",
        ),
    ),
    Problem(
        "standardize_four_ages",
        "The training houses are 10, 10, 50 and 50 years old. Find μ and σ. Then standardize the "
        "age of a new house, which is 20.",
        (
            Blank("μ", _MU, {_NO_AVERAGE: 4 * _MU}),
            Blank(
                "σ",
                _SIGMA,
                {
                    "That is the average of the squares. Take its square root.": _SIGMA**2,
                    "Average the squares before you take the root.": 2 * _SIGMA,
                },
            ),
            Blank(
                "new house",
                (20 - _MU) / _SIGMA,
                {"Now divide by σ.": 20 - _MU, "Subtract μ before you divide.": 20 / _SIGMA},
            ),
        ),
        (
            "μ = (10 + 10 + 50 + 50) / 4 = 30.",
            "Subtracting μ gives −20, −20, 20 and 20. Each square is 400, so their average is 400.",
            "σ is the square root of 400, which is 20.",
            "The new house becomes (20 − 30) / 20 = −0.5.",
        ),
    ),
    Problem(
        "normal_equation_by_hand",
        "Three houses have x = 0, 1 and 2, and prices 90, 100 and 170. Solve the normal equation "
        "for the best line.",
        (
            Blank(
                "θ₀",
                _LINE[0],
                {
                    "That is the mean price. The first equation also contains θ₁.": 120.0,
                    "The best line need not pass through the first house.": 90.0,
                },
            ),
            Blank("θ₁", _LINE[1], {"That is 2θ₁. Divide it by 2.": 2 * _LINE[1]}),
        ),
        (
            "The columns of X are (1, 1, 1) and (0, 1, 2). So XᵀX has the rows (3, 3) and (3, 5).",
            "Xᵀy is (90 + 100 + 170, 0 + 100 + 340) = (360, 440).",
            "The equations are 3θ₀ + 3θ₁ = 360 and 3θ₀ + 5θ₁ = 440.",
            "Subtracting gives 2θ₁ = 80, so θ₁ = 40. Then 3θ₀ = 360 − 120, so θ₀ = 80.",
        ),
    ),
    Problem(
        "polynomial_prediction",
        "A polynomial of degree 2 has θ = (10, 90, −10). What does it predict at x = 3, and at "
        "x = 10?",
        (
            Blank(
                "at 3",
                10 + 90 * 3 - 10 * 3**2,
                {"The last feature is 3² = 9.": 10 + 270 - 60, _NO_INTERCEPT: 180},
            ),
            Blank(
                "at 10",
                10 + 90 * 10 - 10 * 10**2,
                {"The last feature is 10² = 100.": 10 + 900 - 200, _NO_INTERCEPT: -100},
            ),
        ),
        (
            "At x = 3 the features are 1, 3 and 9. So h = 10 + 270 − 90 = 190.",
            "At x = 10 they are 1, 10 and 100. So h = 10 + 900 − 1,000 = −90.",
            "For a large x, the highest power decides the prediction.",
        ),
    ),
    Problem(
        "r_squared_by_hand",
        "Three houses sold for 100, 200 and 300. A model predicts 130, 160 and 230. What are its "
        "MAE and R²?",
        (
            Blank(
                "MAE",
                metrics.mean_absolute_error(_H, _PRICES),
                {_NO_AVERAGE: 140.0, "Drop the errors' signs before you average.": -80 / 3},
            ),
            Blank(
                "R²",
                metrics.r_squared(_H, _PRICES),
                {"That is the ratio of the two sums. Subtract it from 1.": 0.37},
            ),
        ),
        (
            "The errors are 30, −40 and −70. So the MAE is (30 + 40 + 70) / 3 = 46.67.",
            "Their squares add up to 900 + 1,600 + 4,900 = 7,400.",
            "The baseline always predicts 200. Its squared errors add up to 20,000.",
            "R² = 1 − 7,400 / 20,000 = 0.63.",
        ),
    ),
    Problem(
        "one_hot_neighborhood",
        "A model has θ₀ = 50, and the coefficient 80 for area. Three one-hot neighborhood columns "
        "have the coefficients 30, −10 and 5. Price a house of area 2 in the second neighborhood.",
        (
            Blank(
                "h",
                linear.predict(np.array([50.0, 80, 30, -10, 5]), np.array([[1, 2, 0, 1, 0]]))[0],
                {
                    "Only its own neighborhood's column is 1. The others are 0.": 235,
                    "The second neighborhood's column holds 1, not 2.": 190,
                    _NO_INTERCEPT: 150,
                },
            ),
        ),
        (
            "The house's row is (1, 2, 0, 1, 0): x₀, the area, and the three neighborhoods.",
            "h = 50 + 80 × 2 + 30 × 0 − 10 × 1 + 5 × 0 = 200.",
        ),
    ),
    Problem(
        "learning_rate_from_curvature",
        "The cost is J = 5θ². Which α reaches the minimum in one step? Above which α does "
        "gradient descent diverge?",
        (
            Blank("one step", 1 / 10, {"Write the cost as ½cθ². Then c is 10, not 5.": 1 / 5}),
            Blank("limit", 2 / 10, {"Write the cost as ½cθ². Then c is 10, not 5.": 2 / 5}),
        ),
        (
            "5θ² is ½ × 10 × θ², so the curvature is c = 10.",
            "A step multiplies θ by 1 − αc. That is zero when α = 1/10 = 0.1.",
            "It is −1 when α = 2/10 = 0.2. With a larger α, each step ends farther from zero.",
        ),
    ),
    Problem(
        "newton_step_on_a_parabola",
        "At θ = 7, a cost has the slope −12 and the curvature 4. Where does one step of Newton's "
        "method end?",
        (
            Blank(
                "new θ",
                7 - -12 / 4,
                {"Subtracting a negative number adds.": 4.0, "Divide by the curvature.": 19.0},
            ),
        ),
        ("The slope divided by the curvature is −12 / 4 = −3.", "θ becomes 7 − (−3) = 10."),
    ),
)
