"""Units, shapes and forward propagation, by hand."""

from math import comb

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import network
from coursekit.models.logistic import sigmoid

_SIGMOID = "g(z) = 1 / (1 + e^(−z))"
_WEIGHTS = [np.array([[-1.0, 3, -1], [2, 2, -1.5]]), np.array([[1.0, -4, 2]])]
_, _HIDDEN, _OUTPUT = (A[0] for A in network.forward(_WEIGHTS, np.array([[1.0, 2]])))
_ROWS, _COLUMNS = network.weight_shapes([6, 8, 3])[1]
_LOGITS = np.array([[-2, 1, 2], [1, -3, 2], [-4, 2, 1]]) @ np.array([1, 1, 0.5])


def _g(z: float) -> float:
    return float(sigmoid(z))


PROBLEMS = (
    Problem(
        "logistic_output_recalled",
        "A logistic regression has θ₀ = −1, θ₁ = 2 and θ₂ = −3. For x₁ = 3 and x₂ = 1, find "
        f"z = θ₀ + θ₁x₁ + θ₂x₂, and then the sigmoid {_SIGMOID}.",
        (
            Blank("z", -1.0 + 2 * 3 - 3 * 1, {"Add the intercept θ₀.": 3.0}),
            Blank("g(z)", _g(2), {"The power of e is −z, not z.": _g(-2)}),
        ),
        ("z = −1 + 2 × 3 − 3 × 1 = 2.", "e^(−2) = 0.135, so g(z) = 1 / 1.135 = 0.88."),
    ),
    Problem(
        "pairs_of_pixels",
        "A small picture has 10 × 10 pixels. How many pairs of two different pixels are there?",
        (
            Blank(
                "pairs",
                comb(100, 2),
                {
                    "That counts each pair twice, once in each order.": 100 * 99,
                    "A pixel has 99 partners, because it is not paired with itself.": 5000,
                    "The picture has 100 pixels, not 10.": comb(10, 2),
                },
            ),
        ),
        (
            "Each of the 100 pixels has 99 partners.",
            "That counts each pair twice, so there are 100 × 99 / 2 = 4,950.",
        ),
    ),
    Problem(
        "gate_with_three_inputs",
        "A unit has the bias −50, and three inputs with a weight of 20 each. What is z for the "
        "inputs (1, 0, 1)? How many inputs must be 1 to turn the unit on?",
        (
            Blank("z", -50.0 + 20 + 20, {"Add the bias.": 40.0, "One input is 0.": 10.0}),
            Blank("inputs", 50 // 20 + 1, {"With two, z is still negative.": 2}),
        ),
        (
            "z = −50 + 20 × 1 + 20 × 0 + 20 × 1 = −10, so the unit is off.",
            "With all 3 inputs at 1, z = 10. This unit is an AND of three inputs.",
        ),
    ),
    Problem(
        "forward_propagation_by_hand",
        "Θ⁽¹⁾ has the rows (−1, 3, −1) and (2, 2, −1.5). Θ⁽²⁾ has the row (1, −4, 2). Biases come "
        f"first, and {_SIGMOID}. For x = (1, 2), find both hidden activations and the output.",
        (
            Blank(
                "hidden unit 1",
                _HIDDEN[0],
                {"That is z. Apply the sigmoid.": 0.0, "Add the bias, −1.": _g(1)},
            ),
            Blank(
                "hidden unit 2",
                _HIDDEN[1],
                {"That is z. Apply the sigmoid.": 1.0, "Add the bias, 2.": _g(-1)},
            ),
            Blank(
                "output",
                _OUTPUT[0],
                {
                    "That is the logit. Apply the sigmoid.": 1 + _HIDDEN @ [-4, 2],
                    "The output unit has a bias too.": _g(_HIDDEN @ [-4, 2]),
                    "The output unit reads the hidden activations, not their z.": _g(3),
                },
            ),
        ),
        (
            "Hidden unit 1 has z = −1 + 3 × 1 − 1 × 2 = 0, so a = g(0) = 0.5.",
            "Hidden unit 2 has z = 2 + 2 × 1 − 1.5 × 2 = 1, so a = g(1) = 0.73.",
            "The output unit has z = 1 − 4 × 0.5 + 2 × 0.73 = 0.46, so a = g(0.46) = 0.61.",
        ),
    ),
    Problem(
        "shape_of_a_weight_matrix",
        "A network has 6 inputs, 8 hidden units and 3 outputs. What is the shape of Θ⁽²⁾?",
        (
            Blank(
                "rows",
                _ROWS,
                {
                    "Θ⁽²⁾ leads to the output layer, so each output unit has a row.": 8,
                    "A bias unit adds a column, but no row.": 4,
                },
            ),
            Blank(
                "columns",
                _COLUMNS,
                {"Add a column for the bias.": 8, "That is Θ⁽¹⁾. Θ⁽²⁾ reads layer 2.": 7},
            ),
        ),
        (
            "Θ⁽²⁾ leads to the output layer, so it has a row for each output unit: 3 rows.",
            "Each row has a bias, and a weight for each hidden unit: 1 + 8 = 9 columns.",
        ),
    ),
    Problem(
        "class_from_hidden_activations",
        "The hidden activations are (1, 0.5). The output units for classes 0, 1 and 2 have the "
        "rows (−2, 1, 2), (1, −3, 2) and (−4, 2, 1), bias first. What is the largest logit, and "
        "which class is predicted?",
        (
            Blank("logit", _LOGITS.max(), {"Add each unit's bias.": 2.5}),
            Blank(
                "class",
                int(_LOGITS.argmax()),
                {"Add the biases, and remember that −1.5 is below 0.": 2},
            ),
        ),
        (
            "Class 0 has z = −2 + 1 × 1 + 2 × 0.5 = 0.",
            "Class 1 has z = 1 − 3 + 1 = −1, and class 2 has z = −4 + 2 + 0.5 = −1.5.",
            "The largest logit gives the largest output, so the prediction is class 0.",
        ),
    ),
    Problem(
        "shape_of_the_activations",
        "You send 200 examples, one in each row, through layers of 30, 12 and 4 units. What is "
        "the shape of the hidden layer's activations, after the column of ones is added?",
        (
            Blank("rows", 200, {"Every layer keeps one row for each example.": 12}),
            Blank(
                "columns",
                12 + 1,
                {"Count the column of ones too.": 12, "That is the input layer.": 31},
            ),
        ),
        (
            "With its ones, the input is 200 × 31. The transpose of Θ⁽¹⁾ is 31 × 12.",
            "Their product is 200 × 12. With a column of ones it is 200 × 13.",
        ),
    ),
    Problem(
        "bias_unit_of_zero",
        "The AND unit has θ = (−30, 20, 20). Suppose that its bias unit outputs 0, not 1. What is "
        "z for the inputs (1, 0)? What is the activation for (0, 0)?",
        (
            Blank("z", -30 * 0 + 20.0, {"The −30 is now multiplied by 0.": -10.0}),
            Blank("activation", _g(0), {"z is 0, but g(0) is not.": 0.0}),
        ),
        (
            "For (1, 0), z = −30 × 0 + 20 × 1 + 20 × 0 = 20. The unit is on, so it is not AND.",
            "For (0, 0), every product is 0. So the activation is g(0) = 0.5.",
        ),
    ),
)
