"""Logistic regression and regularization, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import linear, logistic

_H = float(logistic.sigmoid(-1 + 4 * 0.5))
_J = logistic.plain_log_loss(np.array([0.8, 0.7]), np.array([1, 0]))
_ERRORS, _RADII = np.array([0.7, 0.1]) - [1, 0], np.array([1, -2])
_CALLED, _MALIGNANT = np.array([0.1, 0.2, 0.35, 0.45, 0.9]) >= 0.3, np.array([0, 1, 0, 0, 1]) == 1
_LOGITS = np.array([[1, -2], [-1, 0], [-4, 1]]) @ [1, 2]
_RIDGE = linear.normal_equation(np.array([[1, -1], [1, 1]]), np.array([2, 8]), lam=10)
_NO_AVERAGE = "That is the sum. Divide it by the number of tumors."
_OLD_THRESHOLD = "That is the count at 0.5. The threshold here is 0.3."

PROBLEMS = (
    Problem(
        "standardize_a_radius",
        "A feature has mean 14 and standard deviation 4. Standardize the value 20, and call the "
        "result x₁. With θ₀ = −1 and θ₁ = 2, what is θᵀx?",
        (
            Blank(
                "x₁",
                (20 - 14) / 4,
                {"Now divide by the standard deviation.": 6.0, "Subtract the mean first.": 5.0},
            ),
            Blank(
                "θᵀx",
                -1 + 2 * 1.5,
                {"Add θ₀, which multiplies x₀ = 1.": 3.0, "Use the standardized value.": 39.0},
            ),
        ),
        ("x₁ = (20 − 14) / 4 = 1.5.", "θᵀx = θ₀ + θ₁x₁ = −1 + 2 × 1.5 = 2."),
    ),
    Problem(
        "sigmoid_by_hand",
        "Logistic regression has θ₀ = −1 and θ₁ = 4. For x = 0.5, find the logit and both "
        "probabilities. Use a calculator.",
        (
            Blank("z", -1 + 4 * 0.5, {"Add the intercept θ₀.": 2.0}),
            Blank("P(y = 1)", _H, {"The exponent is −z, and not z.": 1 - _H}),
            Blank("P(y = 0)", 1 - _H, {"That is h. The other class has 1 − h.": _H}),
        ),
        (
            "z = −1 + 4 × 0.5 = 1.",
            "e⁻¹ is 0.368, so P(y = 1) = h = 1 / 1.368 = 0.731.",
            "P(y = 0) = 1 − 0.731 = 0.269.",
        ),
    ),
    Problem(
        "log_loss_by_hand",
        "A tumor with y = 1 gets h = 0.8. A tumor with y = 0 gets h = 0.7. What is the log loss J? "
        "(On a calculator, use ln.)",
        (
            Blank(
                "J",
                _J,
                {
                    _NO_AVERAGE: 2 * _J,
                    "The log loss has no ½. Divide by m only.": _J / 2,
                    "For y = 0, the probability of the true label is 1 − h.": -np.log(0.56) / 2,
                    "Use the natural logarithm, ln.": _J / np.log(10),
                },
            ),
        ),
        (
            "The true labels have the probabilities 0.8 and 1 − 0.7 = 0.3.",
            "The losses are −log 0.8 = 0.223 and −log 0.3 = 1.204.",
            "J = (0.223 + 1.204) / 2 = 0.714.",
        ),
    ),
    Problem(
        "logistic_gradient_by_hand",
        "One tumor has x₁ = 1, y = 1 and h = 0.7. Another has x₁ = −2, y = 0 and h = 0.1. What is "
        "the gradient of the log loss?",
        (
            Blank("slope for θ₀", _ERRORS.mean(), {_NO_AVERAGE: _ERRORS.sum()}),
            Blank(
                "slope for θ₁",
                _ERRORS @ _RADII / 2,
                {_NO_AVERAGE: _ERRORS @ _RADII, "The second radius is negative.": -0.05},
            ),
        ),
        (
            "The errors h − y are 0.7 − 1 = −0.3 and 0.1 − 0 = 0.1.",
            "For θ₀, average the errors: (−0.3 + 0.1) / 2 = −0.1.",
            "For θ₁, average error times x₁: (−0.3 − 0.2) / 2 = −0.25.",
        ),
    ),
    Problem(
        "loss_from_a_large_logit",
        "A tumor has y = 1 and the logit z = −60. Without a calculator, what is its log loss?",
        (
            Blank(
                "loss",
                float(logistic.losses(np.array(-60), np.array(1))),
                {"That is the loss for y = 0. This prediction is confidently wrong.": 0.0},
            ),
        ),
        (
            "For y = 1 the loss is log(1 + e⁻ᶻ), which here is log(1 + e⁶⁰).",
            "The 1 is tiny beside e⁶⁰, so the loss is almost exactly log e⁶⁰ = 60.",
        ),
    ),
    Problem(
        "decision_boundary_by_hand",
        "A model's logit is z = −4 + x₁ + 2x₂. Where x₁ = 1, which x₂ gives h = 0.5?",
        (
            Blank(
                "x₂",
                (4 - 1) / 2,
                {"h is 0.5 where z is 0, not where z is 0.5.": 1.75, "That is 2x₂.": 3.0},
            ),
        ),
        ("h = 0.5 where z = 0, so −4 + 1 + 2x₂ = 0.", "Then 2x₂ = 3, and x₂ = 1.5."),
    ),
    Problem(
        "count_mistakes_at_a_threshold",
        "Benign tumors (y = 0) get h = 0.1, 0.35 and 0.45. Malignant ones get 0.2 and 0.9. Count "
        "the mistakes at a threshold of 0.3.",
        (
            Blank("false positives", int(np.sum(_CALLED & ~_MALIGNANT)), {_OLD_THRESHOLD: 0}),
            Blank(
                "false negatives",
                int(np.sum(~_CALLED & _MALIGNANT)),
                {"Count only the malignant tumors that are below the threshold.": 2},
            ),
        ),
        (
            "The benign tumors at 0.35 and 0.45 are called malignant: 2 false positives.",
            "The malignant tumor at 0.2 is called benign: 1 false negative.",
        ),
    ),
    Problem(
        "l2_penalty_by_hand",
        "Let θ = (5, 3, −4), λ = 2 and m = 10. Find the L2 penalty, and what it adds to the "
        "slopes for θ₀ and θ₂.",
        (
            Blank(
                "penalty",
                2 / (2 * 10) * (3**2 + 4**2),
                {"That includes θ₀, or divides by m in place of 2m.": 5.0, "Multiply by λ.": 1.25},
            ),
            Blank("for θ₀", 0.0, {"θ₀ is not penalized.": 2 / 10 * 5}),
            Blank("for θ₂", 2 / 10 * -4, {"The slope has λ/m, with no ½.": -0.4}),
        ),
        (
            "Leave out θ₀. The squares add up to 9 + 16 = 25.",
            "The penalty is 2 / (2 × 10) × 25 = 2.5.",
            "The slope for θ₀ gains 0.",
            "The slope for θ₂ gains (2 / 10) × (−4) = −0.8.",
        ),
    ),
    Problem(
        "ridge_by_hand",
        "XᵀX has 2 and 2 on its diagonal, and zeros elsewhere. Xᵀy = (10, 6). What θ does ridge "
        "regression give with λ = 10?",
        (
            Blank("θ₀", _RIDGE[0], {"θ₀ is not penalized, so its entry stays 2.": 10 / 12}),
            Blank("θ₁", _RIDGE[1], {"Add λ to the diagonal entry before you divide.": 3.0}),
        ),
        ("Adding λL makes the diagonal 2 and 12.", "θ₀ = 10 / 2 = 5, and θ₁ = 6 / 12 = 0.5."),
    ),
    Problem(
        "one_vs_all_by_hand",
        "Classes 0, 1 and 2 have the logits 1 − 2x, −1 and −4 + x. Which class does one-vs-all "
        "predict for x = 2?",
        (
            Blank(
                "class",
                int(_LOGITS.argmax()),
                {"Its logit is −3, which is the lowest. Take the highest.": 0},
            ),
        ),
        (
            "The logits are −3, −1 and −2. All are negative, so no classifier says yes.",
            "We still take the highest, −1. It belongs to class 1.",
        ),
    ),
    Problem(
        "odds_from_a_coefficient",
        "A tumor has h = 0.2. A change in one feature multiplies its odds by 6. What is h now?",
        (
            Blank(
                "h",
                1.5 / (1 + 1.5),
                {"Multiply the odds, not h.": 1.2, "Those are the odds. Turn them into h.": 1.5},
            ),
        ),
        (
            "The odds were 0.2 / 0.8 = 0.25, and become 6 × 0.25 = 1.5.",
            "h / (1 − h) = 1.5 gives h = 1.5 / 2.5 = 0.6.",
        ),
    ),
)
