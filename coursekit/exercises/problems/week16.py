"""Automatic differentiation and the parts of a convolutional network, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models.convolution import convolve
from coursekit.models.deep import matmul_backward
from coursekit.models.scalar import Value, add, backward, multiply

_P, _Q = Value(4), Value(1)
_R = add(_P, _Q)
_SLOPES = backward(multiply(multiply(_R, _P), _R), [_R, _P])
_FOR_A, _FOR_B = matmul_backward(np.array([[2, 1], [4, 3]]), np.array([[7], [5]]), np.c_[[3, -2]])
_SCORES = convolve(np.array([[1, 2, 0], [0, 3, 5]]), np.array([[1, -1], [2, 0]]))

PROBLEMS = (
    Problem(
        "recall_paths_add",
        "Let u = 3w and v = 5w, and let the loss be 2u + v. What is the slope of the loss for w?",
        (Blank("slope", 2 * 3 + 5, {"Add the two paths.": 30, "The loss has 2u, not u.": 8}),),
        (
            "Along the path through u, multiply the local derivatives: 2 × 3 = 6.",
            "The path through v gives 1 × 5 = 5. Paths add, so the slope is 6 + 5 = 11.",
        ),
    ),
    Problem(
        "local_derivatives_of_a_product",
        "p = 7 and q = −4. Which local derivative does p × q record for p? And p + q, for p?",
        (
            Blank("in p × q", -4, {"A change in p is multiplied by q.": 7}),
            Blank("in p + q", 1, {"Raise p by 1. How much does the sum rise?": -4}),
        ),
        (
            "Raise p to 8. The product goes from −28 to −32, which is a change of −4.",
            "The sum goes from 3 to 4, which is a change of 1.",
        ),
    ),
    Problem(
        "backward_pass_in_order",
        "p = 4 and q = 1. Then r = p + q, s = r × p, and loss = s × r. Draw the graph, and do the "
        "backward pass. What are the slopes for r and for p?",
        (
            Blank("slope for r", int(_SLOPES[0]), {"r is used twice. Add both slopes.": 20}),
            Blank(
                "slope for p",
                int(_SLOPES[1]),
                {"p also receives from r.": 25, "r must wait until its slope is complete.": 45},
            ),
        ),
        (
            "Forward: r = 5, s = 20 and loss = 100.",
            "The loss gives 5 to s, and 20 to r.",
            "s gives 5 × 4 = 20 to r, which now has 40. It gives 5 × 5 = 25 to p.",
            "r gives 40 × 1 to p, which now has 65.",
        ),
    ),
    Problem(
        "slopes_of_a_matrix_product",
        "A has the rows (2, 1) and (4, 3). B is the column (7, 5). The slopes for the two entries "
        "of A @ B are 3 and −2. What are the slopes for the 4 in A, and for the 7 in B?",
        (
            Blank("for the 4", int(_FOR_A[1, 0]), {"The 4 is used in the second entry.": 21}),
            Blank("for the 7", int(_FOR_B[0, 0]), {"The 7 is used in both entries.": 6}),
        ),
        (
            "The entries are 2 × 7 + 1 × 5 and 4 × 7 + 3 × 5.",
            "The 4 is only in the second, multiplied by 7. Its slope is −2 × 7 = −14.",
            "The 7 is in both, multiplied by 2 and by 4. Its slope is 3 × 2 − 2 × 4 = −2.",
        ),
    ),
    Problem(
        "two_windows_by_hand",
        "A picture has the rows (1, 2, 0) and (0, 3, 5). A filter has the rows (1, −1) and (2, 0). "
        "What are the two scores in the feature map?",
        (
            Blank("left", int(_SCORES[0, 0]), {"The 2 of the picture is multiplied by −1.": 3}),
            Blank("right", int(_SCORES[0, 1]), {"Add the second row's products too.": 2}),
        ),
        (
            "The left window is (1, 2) over (0, 3): 1 × 1 + 2 × (−1) + 0 × 2 + 3 × 0 = −1.",
            "The right window is (2, 0) over (3, 5): 2 × 1 + 0 × (−1) + 3 × 2 + 5 × 0 = 8.",
        ),
    ),
    Problem(
        "feature_map_width",
        "A picture is 27 pixels wide. The filter is 5 wide, the padding is 2, and the stride is 2. "
        "How wide is the feature map? How wide is it after 2 × 2 max pooling?",
        (
            Blank(
                "map",
                (27 + 2 * 2 - 5) // 2 + 1,
                {"Pad both sides, and add 1 for the first window.": 13, "Use the stride.": 27},
            ),
            Blank("pooled", 14 // 2, {"Pooling blocks do not overlap.": 13}),
        ),
        (
            "With padding, the picture is 27 + 2 × 2 = 31 wide. The filter can move 31 − 5 = 26.",
            "That is 26 / 2 = 13 moves. With the first window, there are 14.",
            "Pooling makes each two columns into one: 14 / 2 = 7.",
        ),
    ),
    Problem(
        "weights_of_a_convolutional_layer",
        "A convolutional layer reads a color photograph of 100 × 100 pixels, with 3 channels. It "
        "has 10 filters of 5 × 5, each with a bias. How many weights has it, with the biases?",
        (
            Blank(
                "weights",
                10 * (5 * 5 * 3 + 1),
                {"A filter reads all 3 channels.": 260, "Add one bias for each filter.": 750},
            ),
        ),
        (
            "One filter has 5 × 5 × 3 + 1 = 76 weights.",
            "Ten have 760. The size of the photograph does not matter.",
        ),
    ),
    Problem(
        "dropout_keeps_the_average",
        "An activation is 6, and the dropout rate is 0.25. What does it become in a training step "
        "that keeps it? What is it when the trained network predicts?",
        (
            Blank("kept", 6 / 0.75, {"Divide by 1 − rate.": 24.0, "Divide, not multiply.": 4.5}),
            Blank("predicting", 6.0, {"Dropout is off for predictions.": 8.0}),
        ),
        (
            "A kept activation is divided by 1 − 0.25, so it becomes 6 / 0.75 = 8.",
            "For predictions, dropout is off, and it stays 6. That is its average in training.",
        ),
    ),
    Problem(
        "batch_normalization_by_hand",
        "In a mini-batch of four, a unit's scores are 1, 1, 7 and 7. Batch normalization has "
        "learned γ = 2 and β = 5. What does a score of 1 become?",
        (
            Blank(
                "new score",
                2 * float((1 - 4) / np.std([1, 1, 7, 7])) + 5,
                {"Now multiply by γ, and add β.": -1.0, "Standardize the score first.": 7.0},
            ),
        ),
        (
            "The mean is 4. Every score is 3 away from it, so the standard deviation is 3.",
            "The standardized score is (1 − 4) / 3 = −1. It becomes 2 × (−1) + 5 = 3.",
        ),
    ),
)
