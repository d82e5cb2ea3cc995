"""Reading formulas."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem

_X = np.array([5, 2, -3, 4])

PROBLEMS = (
    Problem(
        "sum_and_product_signs",
        "Let x = (5, 2, −3, 4). Find Σ xᵢ² for i from 2 to 4, and Π xᵢ for i from 1 to 3.",
        (
            Blank(
                "sum",
                int(np.sum(_X[1:] ** 2)),
                {
                    "Square each term before you add.": (2 - 3 + 4) ** 2,
                    "The last value, i = 4, is included.": 4 + 9,
                    "Count from 1: x₂ is the second entry, which is 2.": 9 + 16,
                    "Start at i = 2.": 25 + 4 + 9 + 16,
                    "The square of −3 is positive.": 4 - 9 + 16,
                },
            ),
            Blank(
                "product",
                int(np.prod(_X[:3])),
                {
                    "Π multiplies the terms.": 5 + 2 - 3,
                    "Stop at i = 3.": 5 * 2 * -3 * 4,
                    "The last value, i = 3, is included.": 5 * 2,
                    "Count from 1: x₁ is the first entry, which is 5.": 2 * -3 * 4,
                },
            ),
        ),
        ("x₂² + x₃² + x₄² = 4 + 9 + 16 = 29.", "x₁ × x₂ × x₃ = 5 × 2 × (−3) = −30."),
    ),
    Problem(
        "min_and_argmin",
        "Let J(θ) = (θ + 2)² + 5.",
        (
            Blank(
                "arg min J",
                -2,
                {
                    "That is the smallest value. arg min is the θ that gives it.": 5,
                    "At θ = 2 the bracket is 4. Which θ makes it 0?": 2,
                },
            ),
            Blank(
                "min J",
                (-2 + 2) ** 2 + 5,
                {
                    "That is where the minimum is. min is the value of J there.": -2,
                    "That is J at θ = 0. Another θ gives less.": 9,
                    "The square can be 0, but the 5 remains.": 0,
                },
            ),
        ),
        ("The square is smallest when θ + 2 = 0. So arg min J = −2.", "There, J = 0 + 5 = 5."),
    ),
    Problem(
        "read_a_new_formula",
        "Work out (1/m) Σ |h⁽ⁱ⁾ − y⁽ⁱ⁾| x⁽ⁱ⁾ for h = (4, 1), y = (2, 6) and x = (3, 2). The bars "
        "remove a minus sign.",
        (
            Blank(
                "result",
                np.mean(np.abs(np.subtract([4, 1], [2, 6])) * [3, 2]),
                {
                    "That is the sum. Divide it by m, the number of examples.": 16,
                    "The bars turn −5 into 5.": (6 - 10) / 2,
                    "Multiply each difference by its own x, before you add.": 7 * 5 / 2,
                    "The x is part of the term. Multiply by it.": 7 / 2,
                    "This formula divides by m, not by 2m.": 16 / 4,
                    "The raised (i) is not a power.": (2 * 3 + 35 * 4) / 2,
                },
            ),
        ),
        (
            "There are m = 2 examples.",
            "The first term is |4 − 2| × 3 = 6. The second is |1 − 6| × 2 = 10.",
            "Add them, and divide by m: 16 / 2 = 8.",
        ),
    ),
)
