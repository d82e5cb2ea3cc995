"""Margins, the hinge loss and kernels, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import svm

_LENGTH = float(np.linalg.norm([6, 8]))
_LOSSES = max(0, 1 - 0.25) + max(0, 1 + -3) + max(0, 1 + 0.5)
_A, _B = np.array([2, 1]), np.array([1, 4])
_PLACES, _WEIGHTS = np.array([0, 0.8, 1.6]), np.array([1, -1, 1])

PROBLEMS = (
    Problem(
        "recall_linear_score",
        "A linear classifier has θ₀ = −1, θ₁ = 2 and θ₂ = −3. What is the score z of x = (2, 1.5)? "
        "Does it predict 0 or 1?",
        (
            Blank("z", -1 + 2 * 2 - 3 * 1.5, {"Add θ₀.": -0.5, "θ₂ is negative.": 7.5}),
            Blank("prediction", 0, {"It predicts 1 only if z is at least 0.": 1}),
        ),
        ("z = −1 + 2 × 2 − 3 × 1.5 = −1.5.", "The score is below 0, so the prediction is 0."),
    ),
    Problem(
        "distance_from_score",
        "The score is z = 6x₁ + 8x₂. What is ‖θ‖? How far is x = (1, 3) from the boundary?",
        (
            Blank(
                "‖θ‖",
                _LENGTH,
                {"Take the square root.": 100.0, "Square, add, and take the root.": 14.0},
            ),
            Blank(
                "distance p",
                (6 * 1 + 8 * 3) / _LENGTH,
                {"That is the score. Divide it by ‖θ‖.": 30.0, "Divide the score by ‖θ‖.": 300.0},
            ),
        ),
        (
            "‖θ‖ = √(36 + 64) = 10.",
            "The score is 6 × 1 + 8 × 3 = 30.",
            "Each unit of distance adds 10 to the score, so p = 30 / 10 = 3.",
        ),
    ),
    Problem(
        "margin_from_weights",
        "The nearest examples score 1 and −1. What is the margin if the weights are (6, 8)? "
        "What length ‖θ‖ would give a margin of 4?",
        (
            Blank(
                "margin",
                1 / _LENGTH,
                {
                    "That is ‖θ‖. The margin is 1 divided by it.": _LENGTH,
                    "That is the whole band. The margin is half of it.": 2 / _LENGTH,
                },
            ),
            Blank("‖θ‖", 1 / 4, {"A large margin needs a short θ: solve 1/‖θ‖ = 4.": 4.0}),
        ),
        (
            "‖θ‖ = √(36 + 64) = 10, so the margin is 1/10 = 0.1.",
            "For a margin of 4, the score must rise by 1 in 4 units. So ‖θ‖ = 1/4 = 0.25.",
        ),
    ),
    Problem(
        "hinge_cost_by_hand",
        "Three examples have (y, z) = (1, 0.25), (0, −3) and (0, 0.5). The weights are (1, 2), and "
        "C = 4. Find the total hinge loss, and the SVM's cost J.",
        (
            Blank(
                "total loss",
                _LOSSES,
                {
                    "A loss is never below 0.": 0.75 - 2 + 1.5,
                    "For y = 0, the loss is max(0, 1 + z).": 0.75 + 4 + 0.5,
                    "The first example is right, but inside the margin, so it has a loss.": 1.5,
                },
            ),
            Blank(
                "J",
                4 * _LOSSES + (1 + 4) / 2,
                {
                    "Halve the sum of the squared weights.": 4 * _LOSSES + 5,
                    "Add the penalty.": 4 * _LOSSES,
                    "C multiplies only the losses.": 4 * (_LOSSES + 2.5),
                },
            ),
        ),
        (
            "The losses are max(0, 1 − 0.25) = 0.75, max(0, 1 − 3) = 0 and max(0, 1 + 0.5) = 1.5.",
            "They add up to 2.25.",
            "The penalty is ½ × (1 + 4) = 2.5.",
            "J = 4 × 2.25 + 2.5 = 11.5.",
        ),
    ),
    Problem(
        "which_margin_is_cheaper",
        "One SVM has ‖θ‖ = 10 and no loss. Another has ‖θ‖ = 2 and a total hinge loss of 3. "
        "At what C are their costs equal?",
        (
            Blank(
                "C",
                (10**2 / 2 - 2**2 / 2) / 3,
                {"The penalty is half of ‖θ‖².": 32.0, "Square ‖θ‖ in the penalty.": 4 / 3},
            ),
        ),
        (
            "The first costs ½ × 10² = 50.",
            "The second costs 3C + ½ × 2² = 3C + 2.",
            "They are equal at C = 48 / 3 = 16. For a smaller C, the larger margin is cheaper.",
        ),
    ),
    Problem(
        "lift_a_point",
        "The new feature is x₃ = x₁² + x₂², and the score is z = x₃ − 9. What is z for "
        "x = (−1, 2)? What is the radius of the boundary?",
        (
            Blank(
                "z",
                float((-1) ** 2 + 2**2 - 9),
                {"That is x₃. Subtract 9.": 5.0, "The square of −1 is +1.": -6.0},
            ),
            Blank("radius", 9**0.5, {"That is the squared distance from the center.": 9.0}),
        ),
        (
            "x₃ = 1 + 4 = 5, so z = 5 − 9 = −4.",
            "On the boundary, x₁² + x₂² = 9. That is a circle of radius √9 = 3.",
        ),
    ),
    Problem(
        "kernel_shortcut",
        "Let φ(x) = (x₁x₁, x₁x₂, x₂x₁, x₂x₂), a = (2, 1) and b = (1, 4). Find φ(a) · φ(b) by "
        "lifting both. Then find a · b.",
        (
            Blank(
                "φ(a) · φ(b)",
                int(np.outer(_A, _A).ravel() @ np.outer(_B, _B).ravel()),
                {"There are four terms: x₁x₂ and x₂x₁ both count.": 28},
            ),
            Blank("a · b", int(_A @ _B), {"That is its square, the kernel.": 36}),
        ),
        (
            "φ(a) = (4, 2, 2, 1) and φ(b) = (1, 4, 4, 16).",
            "Their dot product is 4 + 8 + 8 + 16 = 36.",
            "a · b = 2 + 4 = 6. Its square is the same number, with no lifting.",
        ),
    ),
    Problem(
        "kernel_score_by_hand",
        "An SVM has the kernel (a · b)², and θ₀ = 0.5. Its support vectors are (1, 2) with w = 1, "
        "and (2, 0) with w = −2. What is the score of x = (1, 1)?",
        (
            Blank(
                "z",
                float(0.5 + np.array([1, -2]) @ (np.array([[1, 2], [2, 0]]) @ [1, 1]) ** 2),
                {"Square each dot product.": -0.5, "Add θ₀.": 1.0},
            ),
        ),
        (
            "The dot products with x are 3 and 2.",
            "The kernel squares them: 9 and 4.",
            "z = 0.5 + 1 × 9 − 2 × 4 = 1.5.",
        ),
    ),
    Problem(
        "gaussian_kernel_by_hand",
        "Take a = (4, 1), b = (1, 5) and σ = 5. Find the squared distance, and the Gaussian kernel "
        "k(a, b). Use a calculator.",
        (
            Blank("squared distance", 3.0**2 + 4**2, {"That is the distance. Square it.": 5.0}),
            Blank(
                "k(a, b)",
                float(svm.gaussian_kernel(np.array([4, 1]), np.array([1, 5]), 5)),
                {
                    "The 2 is missing from 2σ².": np.exp(-1),
                    "Square σ.": np.exp(-2.5),
                    "The minus sign is missing.": np.exp(0.5),
                },
            ),
        ),
        (
            "a − b = (3, −4), so the squared distance is 9 + 16 = 25.",
            "2σ² = 50, and −25 / 50 = −0.5.",
            "k(a, b) = exp(−0.5) = 0.607.",
        ),
    ),
    Problem(
        "distance_before_scaling",
        "Two penguins differ by 10 mm in bill length and 400 g in mass. Find their squared "
        "distance. Then find it after dividing by the standard deviations, 5 mm and 800 g.",
        (
            Blank("raw", 10**2 + 400**2, {"Square each difference.": 410}),
            Blank("scaled", (10 / 5) ** 2 + (400 / 800) ** 2, {"Square each difference.": 2.5}),
        ),
        (
            "Raw: 10² + 400² = 100 + 160,000 = 160,100. Nearly all of it is the mass.",
            "Scaled, the differences are 10 / 5 = 2 and 400 / 800 = 0.5.",
            "4 + 0.25 = 4.25. Now the bills, which are very different, matter most.",
        ),
    ),
    Problem(
        "spam_score_by_hand",
        "A filter has θ₀ = −0.5, and three weights: click 0.75, free 0.5, wrote −1. Each feature "
        'is 0 or 1. What is the score of "Click now, click free"?',
        (
            Blank(
                "z",
                -0.5 + 0.75 + 0.5,
                {
                    "A token counts once, however often it appears.": 1.5,
                    "Add θ₀.": 1.25,
                    '"wrote" is not in the message, so its feature is 0.': -0.25,
                },
            ),
        ),
        (
            'The features are (1, 1, 0). "now" is not in the vocabulary.',
            "z = −0.5 + 0.75 + 0.5 = 0.75, so the message is called spam.",
        ),
    ),
    Problem(
        "other_kernels_by_hand",
        "For a = (2, 1) and b = (1, 4), find the polynomial kernel (a · b + 1)², and the "
        "histogram intersection Σ min(aⱼ, bⱼ).",
        (
            Blank("polynomial", int(_A @ _B + 1) ** 2, {"Add 1 before you square.": 37}),
            Blank("intersection", int(np.minimum(_A, _B).sum()), {"Take the smaller ones.": 6}),
        ),
        ("a · b = 6, and (6 + 1)² = 49.", "min(2, 1) + min(1, 4) = 1 + 1 = 2."),
    ),
    Problem(
        "mercer_by_hand",
        "Let k be 1 for points less than 1 apart, and otherwise 0. Three points on a line are at "
        "0, 0.8 and 1.6, with w = (1, −1, 1). Add up wᵢ wⱼ k over all nine pairs (i, j).",
        (
            Blank(
                "sum",
                int(_WEIGHTS @ (np.abs(_PLACES[:, None] - _PLACES) < 1) @ _WEIGHTS),
                {"Include each point paired with itself.": -4, "Count both (1, 2) and (2, 1).": 1},
            ),
        ),
        (
            "Each point with itself gives 1. That is 3 in all.",
            "The pairs (1, 2), (2, 1), (2, 3) and (3, 2) each give −1. The outer points give 0.",
            "The sum is 3 − 4 = −1. It is negative, so this similarity is not a kernel.",
        ),
    ),
)
