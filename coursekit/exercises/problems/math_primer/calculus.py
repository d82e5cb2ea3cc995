"""Slopes, the chain rule, exponentials and logarithms."""

from math import log, log2, log10, sqrt

from coursekit.exercises.problem import Blank, Problem

_RISE = 3.1**2 - 3**2
_NATURAL = "That is the log to base 10. A plain log has base e: use the two values given."

PROBLEMS = (
    Problem(
        "rise_over_run",
        "Measure the slope of f(x) = x² at x = 3, with a run of 0.1.",
        (
            Blank(
                "rise",
                _RISE,
                {
                    "That is the new height. Subtract the old height.": 3.1**2,
                    "Square the new x, which is 3.1, and not the run.": 0.1**2,
                    "Subtract the old height, 3², and not the old x.": 3.1**2 - 3,
                },
            ),
            Blank(
                "rise ÷ run",
                _RISE / 0.1,
                {
                    "Divide the rise by the run, not the other way.": 0.1 / _RISE,
                    "Dividing by 0.1 makes a number 10 times larger.": _RISE * 0.1,
                    "Divide the change in height, not the new height.": 3.1**2 / 0.1,
                    "Shorter runs approach 6. This run gives a little more.": 6,
                },
            ),
        ),
        (
            "The old height is 3² = 9. The new height is 3.1² = 9.61.",
            "The rise is 9.61 − 9 = 0.61.",
            "Rise ÷ run is 0.61 / 0.1 = 6.1. Shorter runs would approach 6.",
        ),
    ),
    Problem(
        "derivative_by_the_rules",
        "What is the slope of f(x) = 2x³ − 4x + 5 at x = 2?",
        (
            Blank(
                "slope",
                2 * 3 * 2**2 - 4,
                {
                    "That is the height f(2). Find the derivative first.": 2 * 2**3 - 4 * 2 + 5,
                    "The constant 5 has slope 0.": 24 - 4 + 5,
                    "The line −4x has slope −4, not 0.": 24,
                    "The slope of −4x is −4, with no x left.": 24 - 4 * 2,
                    "The power falls by one: x³ gives 3x².": 2 * 3 * 2**3 - 4,
                    "The slope of 2x³ is 2 × 3x². Keep the 2.": 3 * 2**2 - 4,
                    "In 6x², square x before you multiply by 6.": (6 * 2) ** 2 - 4,
                },
            ),
        ),
        (
            "2x³ gives 2 × 3x² = 6x². −4x gives −4. The constant 5 gives 0.",
            "So the derivative is 6x² − 4.",
            "At x = 2, that is 6 × 4 − 4 = 20.",
        ),
    ),
    Problem(
        "two_partial_derivatives",
        "Find the gradient of f(x, y) = 2x² + y² − 5y at the point (3, 1).",
        (
            Blank(
                "∂f/∂x",
                2 * 2 * 3,
                {
                    "While y is fixed, y² − 5y is a constant. Its slope is 0.": 12 + 1 - 5,
                    "Change only x. The slope for y is a separate number.": 12 + 2 - 5,
                    "That is the value of 2x². Its slope is 4x.": 2 * 3**2,
                    "The factor 2 stays: 2x² has slope 2 × 2x.": 2 * 3,
                },
            ),
            Blank(
                "∂f/∂y",
                2 * 1 - 5,
                {
                    "While x is fixed, 2x² is a constant. Its slope is 0.": 18 + 2 - 5,
                    "The term −5y also changes with y.": 2,
                    "The slope of y² is 2y.": 1 - 5,
                    "Put in y = 1. The 3 is x.": 2 * 3 - 5,
                },
            ),
        ),
        (
            "Change only x. Then y² − 5y is constant, so ∂f/∂x = 4x = 4 × 3 = 12.",
            "Change only y. Then 2x² is constant, so ∂f/∂y = 2y − 5 = 2 − 5 = −3.",
        ),
    ),
    Problem(
        "rates_multiply",
        "du/dx is 4, and dy/du is −3. Find dy/dx, and the change in y when x rises by 0.02.",
        (
            Blank("dy/dx", 4 * -3, {"Multiply the slopes. Do not add them.": 4 - 3}),
            Blank(
                "change in y",
                0.02 * 4 * -3,
                {
                    "That is the change in u. It still has to pass to y.": 0.02 * 4,
                    "The change passes through both steps, so use both slopes.": 0.02 * -3,
                },
            ),
        ),
        (
            "The slopes multiply: dy/dx = 4 × (−3) = −12.",
            "u changes by 4 × 0.02 = 0.08, so y changes by −3 × 0.08 = −0.24. It falls.",
        ),
    ),
    Problem(
        "chain_of_two_steps",
        "Split y = (3x − 1)² into u = 3x − 1 and y = u². Find these slopes at x = 2.",
        (
            Blank(
                "dy/du",
                2 * (3 * 2 - 1),
                {
                    "The square receives u, not x. Work out u first.": 2 * 2,
                    "That is the value u². Its slope is 2u.": 5**2,
                    "That is u. The slope of u² is 2u.": 5,
                },
            ),
            Blank(
                "dy/dx",
                3 * 2 * (3 * 2 - 1),
                {
                    "That is only the second step. Multiply by the slope of the first.": 10,
                    "Multiply the slopes. Do not add them.": 3 + 10,
                    "Take the square's slope at u, not at x.": 3 * 2 * 2,
                    "The first step has the value 5, but its slope is 3.": 5 * 10,
                },
            ),
        ),
        (
            "Go forward: u = 3 × 2 − 1 = 5.",
            "The line has slope 3. The square has slope 2u = 10.",
            "Multiply: dy/dx = 3 × 10 = 30.",
        ),
    ),
    Problem(
        "chain_with_two_paths",
        "Let a = 2x + 1, b = x² and y = ab. What is dy/dx at x = 3?",
        (
            Blank(
                "dy/dx",
                2 * 3**2 + (2 * 3) * (2 * 3 + 1),
                {
                    "That is only the path through a. Add the path through b.": 2 * 9,
                    "That is only the path through b. Add the path through a.": 6 * 7,
                    "Multiply along each path, but add the two paths.": 18 * 42,
                    "When only a changes, the slope of ab is b, not a.": 2 * 7 + 6 * 9,
                    "The slope of ab is not the product of the slopes of a and b.": 2 * 6,
                    "Each path has two steps. Multiply by the slope of the second too.": 2 + 6,
                    "That is the value of y, not its slope.": 7 * 9,
                },
            ),
        ),
        (
            "Go forward: a = 7 and b = 9.",
            "Through a: 2x + 1 has slope 2, and y = 9a has slope 9. That gives 2 × 9 = 18.",
            "Through b: x² has slope 2x = 6, and y = 7b has slope 7. That gives 6 × 7 = 42.",
            "Add the paths: 18 + 42 = 60.",
        ),
    ),
    Problem(
        "powers_and_logs_of_two",
        "Work out these three without a calculator.",
        (
            Blank(
                "2⁻³",
                2**-3,
                {
                    "A negative power halves. The result stays positive.": -8,
                    "Start at 1 and halve three times. Do not multiply 2 by −3.": -6,
                    "Three halvings divide by 2 × 2 × 2.": 1 / 6,
                },
            ),
            Blank(
                "log₂ 32",
                round(log2(32)),
                {
                    "Count the doublings from 1 to 32. Do not divide by 2.": 16,
                    "Start at 1, so that reaching 2 is the first step.": 4,
                },
            ),
            Blank("log₂ 1", round(log2(1)), {"You start at 1. How many steps are needed?": 1}),
        ),
        (
            "Halve 1 three times: 1/2, 1/4, 1/8. So 2⁻³ = 0.125.",
            "Double 1 until you reach 32: 2, 4, 8, 16, 32. That is 5 steps.",
            "You start at 1, so it takes 0 steps. The log of 1 is 0 in every base.",
        ),
    ),
    Problem(
        "halfway_on_a_log_scale",
        "On a log scale, which number lies halfway between 0.04 and 4?",
        (
            Blank(
                "halfway",
                sqrt(0.04 * 4),
                {
                    "That is halfway on an ordinary scale. Use equal factors.": (0.04 + 4) / 2,
                    "Each half is a factor of √100, not of 100 / 2.": 0.04 * 50,
                    "That is the factor for each half. Multiply 0.04 by it.": 10,
                },
            ),
        ),
        (
            "The whole distance is a factor of 4 / 0.04 = 100.",
            "Each half is a factor of √100 = 10.",
            "So halfway is 0.04 × 10 = 0.4.",
        ),
    ),
    Problem(
        "logs_by_the_rules",
        "Use log 2 ≈ 0.7 and log 3 ≈ 1.1 to find these natural logarithms.",
        (
            Blank(
                "log 6",
                log(6),
                {"When numbers multiply, their logs add.": 0.7 * 1.1, _NATURAL: log10(6)},
            ),
            Blank(
                "log 9",
                log(9),
                {
                    "log(3²) is 2 times log 3. Do not square the log.": 1.1**2,
                    "9 is 3 × 3, so add log 3 twice, not three times.": 3 * 1.1,
                    _NATURAL: log10(9),
                },
            ),
            Blank(
                "log(1/12)",
                log(1 / 12),
                {
                    "That is log 12. A number below 1 has a negative log.": log(12),
                    "log(1/12) is log 1 − log 12. Do not divide by the log.": 1 / log(12),
                    "log 1 is 0, not 1.": 1 - 2.5,
                    "12 is 6 × 2, so add log 2. Do not double log 6.": -2 * 1.8,
                },
            ),
        ),
        (
            "6 = 2 × 3, so log 6 ≈ 0.7 + 1.1 = 1.8.",
            "9 = 3², so log 9 ≈ 2 × 1.1 = 2.2.",
            "12 = 6 × 2, so log 12 ≈ 1.8 + 0.7 = 2.5. Then log(1/12) ≈ 0 − 2.5 = −2.5.",
        ),
    ),
)
