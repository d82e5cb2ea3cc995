"""Backpropagation, by hand."""

import numpy as np
from scipy.special import logit

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import network, numerical
from coursekit.models.logistic import sigmoid

_DELTA2, _W1, _DELTA3, _W2 = network.tiny_gradient(
    logit(0.8), 0, logit(0.6) - 2.5 * 0.8, 2.5, x=3, y=0
)
_BACK = np.array([[1, 2], [4, -3]]).T @ [0.5, -0.25]
_LOSS = -np.log(0.8) - np.log(1 - 0.5)

PROBLEMS = (
    Problem(
        "recall_unit_forward",
        "A sigmoid unit has bias −4, and weights 2 and 3. Its inputs are 0.5 and 1. Find its "
        "weighted input z, and its activation a.",
        (
            Blank("z", -4 + 2 * 0.5 + 3 * 1, {"Add the bias too.": 4.0}),
            Blank("a", float(sigmoid(0.0)), {"That is z. Apply the sigmoid to it.": 0.0}),
        ),
        ("z = −4 + 2 × 0.5 + 3 × 1 = 0.", "a = g(0) = 1 / (1 + e⁰) = 0.5."),
    ),
    Problem(
        "chain_rule_one_path",
        "Let u = 3w, v = u − 1 and loss = v². At w = 2, find the slope of the loss for v, and "
        "then for w.",
        (
            Blank(
                "slope for v",
                2.0 * (3 * 2 - 1),
                {"That is the loss. The local derivative of v² is 2v.": 25.0},
            ),
            Blank(
                "slope for w",
                2.0 * (3 * 2 - 1) * 1 * 3,
                {
                    "Multiply the local derivatives. Do not add them.": 14.0,
                    "Subtracting a fixed number has a local derivative of +1.": -30.0,
                    "The local derivative of 3w is 3, whatever w is.": 60.0,
                },
            ),
        ),
        (
            "Forward: u = 6, and v = 5.",
            "The slope for v is 2v = 10.",
            "Subtracting 1 has a local derivative of 1, so the slope for u is also 10.",
            "The slope for w is 3 × 10 = 30.",
        ),
    ),
    Problem(
        "chain_rule_two_paths",
        "A number u is used twice: p = 4u and q = −2u. The slope of the loss is 3 for p, and 5 "
        "for q. What is it for u?",
        (
            Blank(
                "slope for u",
                4.0 * 3 - 2 * 5,
                {
                    "Add the two paths. Do not multiply them.": -120.0,
                    "The path through q has a negative local derivative.": 22.0,
                    "First multiply each slope by its local derivative.": 8.0,
                    "The path through q counts too.": 12.0,
                },
            ),
        ),
        ("Through p: 4 × 3 = 12.", "Through q: −2 × 5 = −10.", "Together: 12 − 10 = 2."),
    ),
    Problem(
        "tiny_network_backward",
        "A network has one sigmoid unit per layer, and cross-entropy loss. The input is 3, the "
        "hidden activation 0.8, the output 0.6, and y = 0. The weight w₂ into the output is 2.5. "
        "Find both δ's, and the slopes for w₂ and the first weight w₁.",
        (
            Blank("output δ", _DELTA3, {"It is a − y, with no further g′.": 0.6 * 0.24}),
            Blank("slope for w₂", _W2, {"Multiply δ by the input of w₂, not by w₂.": 1.5}),
            Blank(
                "hidden δ",
                _DELTA2,
                {
                    "Multiply by the hidden unit's g′ = a(1 − a) too.": 1.5,
                    "Multiply by w₂ too.": 0.6 * 0.16,
                    "g′ comes from the hidden activation, 0.8.": 1.5 * 0.24,
                },
            ),
            Blank("slope for w₁", _W1, {"The input of w₁ is 3.": 0.24 * 0.8}),
        ),
        (
            "The output δ is 0.6 − 0 = 0.6.",
            "The input of w₂ is 0.8, so its slope is 0.6 × 0.8 = 0.48.",
            "The hidden unit's g′ is 0.8 × 0.2 = 0.16, so its δ is 0.6 × 2.5 × 0.16 = 0.24.",
            "The input of w₁ is 3, so its slope is 0.24 × 3 = 0.72.",
        ),
    ),
    Problem(
        "step_back_one_layer",
        "Two sigmoid hidden units have activations 0.2 and 0.5. The matrix Θ that leaves them "
        "has rows (7, 1, 2) and (9, 4, −3), biases first. The outputs' δ's are 0.5 and −0.25. "
        "Find the hidden δ's.",
        (
            Blank(
                "first δ",
                _BACK[0] * 0.2 * 0.8,
                {
                    "Multiply the sum by g′ = a(1 − a).": _BACK[0],
                    "This unit's weights are a column of Θ: 1 and 4.": 0.0,
                    "Column 0 holds the biases. Leave it out.": (7 * 0.5 - 9 * 0.25) * 0.16,
                },
            ),
            Blank(
                "second δ",
                _BACK[1] * 0.5 * 0.5,
                {
                    "Multiply the sum by g′ = a(1 − a).": _BACK[1],
                    "This unit's weights are a column of Θ: 2 and −3.": 2.75 * 0.25,
                },
            ),
        ),
        (
            "Leave out the biases. The first unit's weights are 1 and 4, the second's 2 and −3.",
            "First unit: 1 × 0.5 + 4 × (−0.25) = −0.5, and g′ = 0.16. So δ = −0.08.",
            "Second unit: 2 × 0.5 + (−3) × (−0.25) = 1.75, and g′ = 0.25. So δ = 0.4375.",
        ),
    ),
    Problem(
        "slopes_by_an_outer_product",
        "Two hidden units have δ₁ = 0.2 and δ₂ = −0.5. The inputs are x₁ = 3 and x₂ = 4. Find "
        "the slopes for Θ₂₁ (to unit 2, from input 1) and Θ₁₀.",
        (
            Blank("slope for Θ₂₁", -0.5 * 3, {"That is for Θ₁₂. Use δ₂ and x₁.": 0.2 * 4}),
            Blank(
                "slope for Θ₁₀",
                0.2 * 1,
                {"Column 0 belongs to the bias unit, whose value is 1.": 0.2 * 3},
            ),
        ),
        (
            "Θ₂₁ enters unit 2, and its input is x₁. Its slope is −0.5 × 3 = −1.5.",
            "Θ₁₀ is the bias of unit 1, and its input is 1. Its slope is 0.2 × 1 = 0.2.",
        ),
    ),
    Problem(
        "network_loss_two_outputs",
        "A network's two outputs are 0.8 and 0.5, and the label is (1, 0). What is the "
        "cross-entropy, summed over the outputs? Use natural logarithms.",
        (
            Blank(
                "loss",
                _LOSS,
                {
                    "The output whose label is 0 counts too.": -np.log(0.8),
                    "Add over the outputs. Do not average.": _LOSS / 2,
                    "Use the natural logarithm, ln on a calculator.": _LOSS / np.log(10),
                },
            ),
        ),
        (
            "The first label is 1, which gives −log 0.8 = 0.223.",
            "The second label is 0, which gives −log(1 − 0.5) = 0.693.",
            "The loss is their sum, 0.916.",
        ),
    ),
    Problem(
        "average_slope_with_a_penalty",
        "Four examples give one weight the slopes 0.5, −0.3, 0.8 and 0.2. The weight is −2, and "
        "λ = 3. What is the slope of the cost J? What would it be if this weight were a bias?",
        (
            Blank(
                "weight",
                (0.5 - 0.3 + 0.8 + 0.2) / 4 + 3 / 4 * -2,
                {
                    "The penalty's slope has λ/m, not λ/2m.": 0.3 + 3 / 8 * -2,
                    "Divide λ by m too.": 0.3 + 3 * -2,
                    "The weight is negative, and so is the penalty's slope.": 0.3 + 3 / 4 * 2,
                },
            ),
            Blank("bias", (0.5 - 0.3 + 0.8 + 0.2) / 4, {"Divide the sum by m.": 1.2}),
        ),
        (
            "The average slope is 1.2 / 4 = 0.3. A bias has no penalty, so that is its answer.",
            "The penalty adds 3/4 × (−2) = −1.5 for a weight, which makes −1.2.",
        ),
    ),
    Problem(
        "two_sided_difference_of_a_cube",
        "Measure the slope of J = θ³ at θ = 2 by a two-sided difference, with ε = 0.5.",
        (
            Blank(
                "slope",
                numerical.gradient(lambda theta: theta[0] ** 3, np.array([2.0]), 0.5)[0],
                {
                    "The two points are 2ε apart, so divide by 2ε.": 24.5,
                    "That is one-sided. Compare θ + ε with θ − ε.": 15.25,
                },
            ),
        ),
        (
            "J(2.5) = 15.625, and J(1.5) = 3.375.",
            "The slope is (15.625 − 3.375) / (2 × 0.5) = 12.25. The exact slope is 12.",
        ),
    ),
    Problem(
        "passes_for_a_numerical_gradient",
        "A network has 19,885 weights, and computing its cost takes 0.001 seconds. How many "
        "seconds does one two-sided numerical gradient take?",
        (Blank("seconds", 2 * 19_885 * 0.001, {"Each weight needs the cost twice.": 19.885}),),
        (
            "Each weight needs the cost twice, which makes 39,770 forward passes.",
            "They take 39,770 × 0.001 = 39.77 seconds.",
        ),
    ),
)
