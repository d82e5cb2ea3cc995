"""Vectors, matrices and eigenvectors."""

from math import dist

import numpy as np

from coursekit.exercises.problem import Blank, Problem

_A, _B = np.array([[1, 2], [3, 4]]), np.array([[6, 5], [2, -1]])
_X = np.array([[1, 4], [2, 0], [3, 5]])
_UNDONE = np.linalg.solve([[4, 1], [2, 3]], [7, 11])
_USE_ROWS = "You used a column of the matrix. Use a row."
_ENTRY_BY_ENTRY = "That multiplies two matching entries. Use a whole row and a whole column."
_WRONG_ORDER = "That is BA. Take the row from A, and the column from B."
_FORWARD = "That applies A again. Multiply by the inverse."
_NOT_DIVIDED = "Divide by the determinant."
_NOT_SPLIT = "The eigenvalues multiply the two parts, not the two entries. Split the arrow first."
_SWAPPED = "Multiply each part by its own eigenvalue."

PROBLEMS = (
    Problem(
        "dot_product_of_three_entries",
        "What is the dot product of (2, −1, 3) and (4, 5, 1)?",
        (
            Blank(
                "dot product",
                int(np.dot([2, -1, 3], [4, 5, 1])),
                {
                    "The second product is negative: −1 × 5.": 8 + 5 + 3,
                    "Multiply in pairs first, and add afterward.": 4 * 10,
                    "Multiply the two entries of each pair.": 4 + 10,
                    "Add the three products. Do not multiply them.": 8 * -5 * 3,
                },
            ),
        ),
        ("The products are 2 × 4 = 8, −1 × 5 = −5 and 3 × 1 = 3.", "Their sum is 8 − 5 + 3 = 6."),
    ),
    Problem(
        "distance_between_points",
        "What is the distance between the points (3, −1, 2) and (1, 2, 8)?",
        (
            Blank(
                "distance",
                dist([3, -1, 2], [1, 2, 8]),
                {
                    "That is the squared distance. Take its square root.": 49,
                    "Square the differences, add them, and take the root.": 2 + 3 + 6,
                    "The second difference is −1 − 2 = −3.": np.sqrt(4 + 1 + 36),
                    "Subtract the vectors, not their lengths.": np.sqrt(69) - np.sqrt(14),
                },
            ),
        ),
        (
            "Subtract: (3 − 1, −1 − 2, 2 − 8) = (2, −3, −6).",
            "Square and add: 4 + 9 + 36 = 49.",
            "The distance is √49 = 7.",
        ),
    ),
    Problem(
        "projection_onto_a_vector",
        "Let a = (8, −6) and b = (1, 3). What is the projection of b onto a?",
        (
            Blank(
                "projection",
                np.dot([8, -6], [1, 3]) / np.hypot(8, -6),
                {
                    "That is the dot product. Divide it by the length of a.": -10,
                    "Divide by the length of a, not that of b.": -10 / np.hypot(1, 3),
                    "Divide by the length of a, not by its square.": -10 / 100,
                    "Keep the minus sign: b points partly against a.": 1,
                    "The second product is negative: −6 × 3.": (8 + 18) / 10,
                },
            ),
        ),
        (
            "The dot product is 8 × 1 − 6 × 3 = −10.",
            "The length of a is √(64 + 36) = 10.",
            "The projection is −10 / 10 = −1. So b goes one unit against the direction of a.",
        ),
    ),
    Problem(
        "matrix_times_vector",
        "A has the rows (1, 2) and (3, 4). Find Av for v = (5, −1).",
        (
            Blank(
                "first entry",
                int(_A[0] @ [5, -1]),
                {
                    _USE_ROWS: 5 - 3,
                    "The second product is negative: 2 × (−1).": 5 + 2,
                    "Pair the row with both entries of v, not only the 5.": (1 + 2) * 5,
                },
            ),
            Blank(
                "second entry",
                int(_A[1] @ [5, -1]),
                {_USE_ROWS: 10 - 4, "The second product is negative: 4 × (−1).": 15 + 4},
            ),
        ),
        ("The first row gives 1 × 5 + 2 × (−1) = 3.", "The second gives 3 × 5 + 4 × (−1) = 11."),
    ),
    Problem(
        "entries_of_a_matrix_product",
        "A has the rows (1, 2) and (3, 4). B has the rows (6, 5) and (2, −1). Find these entries "
        "of AB.",
        tuple(
            Blank(
                f"row {i + 1} with column {j + 1}",
                int((_A @ _B)[i, j]),
                {
                    _ENTRY_BY_ENTRY: int((_A * _B)[i, j]),
                    _WRONG_ORDER: int((_B @ _A)[i, j]),
                    "You used a row of B. Use a column.": int((_A @ _B.T)[i, j]),
                    "The row's number comes first, and the column's second.": int((_A @ _B)[j, i]),
                },
            )
            for i, j in ((0, 1), (1, 0))
        ),
        (
            "The columns of B are (6, 2) and (5, −1).",
            "Row 1 of A with column 2 of B: 1 × 5 + 2 × (−1) = 3.",
            "Row 2 of A with column 1 of B: 3 × 6 + 4 × 2 = 26.",
        ),
    ),
    Problem(
        "transpose_times_vector",
        "X has the rows (1, 4), (2, 0) and (3, 5), and v = (2, 1, −1). Find these for Xᵀv.",
        (
            Blank(
                "number of entries",
                len(_X.T),
                {"Xᵀv has one entry for each column of X, not for each row.": len(_X)},
            ),
            Blank(
                "last entry",
                int((_X.T @ [2, 1, -1])[-1]),
                {
                    "That is the first entry. Use the last column of X.": 2 + 2 - 3,
                    "Use the last column of X, not its last row.": 3 * 2 + 5 * 1,
                    "The third product is negative: 5 × (−1).": 8 + 5,
                },
            ),
        ),
        (
            "The rows of Xᵀ are (1, 2, 3) and (4, 0, 5). So Xᵀv has 2 entries.",
            "The last is 4 × 2 + 0 × 1 + 5 × (−1) = 3.",
        ),
    ),
    Problem(
        "undo_a_matrix",
        "A has the rows (4, 1) and (2, 3). It sends (x, y) to (7, 11). Find its determinant, "
        "x and y.",
        (
            Blank("determinant", 4 * 3 - 1 * 2, {"Subtract bc from ad.": 4 * 3 + 1 * 2}),
            Blank(
                "x",
                _UNDONE[0],
                {_FORWARD: 39, _NOT_DIVIDED: 10, "In the inverse, a and d change places.": 1.7},
            ),
            Blank(
                "y",
                _UNDONE[1],
                {_FORWARD: 47, _NOT_DIVIDED: 30, "In the inverse, b and c change sign.": 5.8},
            ),
        ),
        (
            "The determinant is 4 × 3 − 1 × 2 = 10.",
            "The inverse has the rows (3, −1) and (−2, 4), divided by 10.",
            "x = (3 × 7 − 1 × 11) / 10 = 1, and y = (−2 × 7 + 4 × 11) / 10 = 3.",
            "To check, multiply: A sends (1, 3) to (4 + 3, 2 + 9) = (7, 11).",
        ),
    ),
    Problem(
        "eigenvalue_of_an_arrow",
        "A has the rows (7, 2) and (2, 4). One of (1, 1) and (4, 2) is an eigenvector. What is "
        "its eigenvalue?",
        (
            Blank(
                "λ",
                np.linalg.eigvalsh([[7, 2], [2, 4]])[1],
                {
                    "(1, 1) goes to (9, 6). Its entries grow by different factors.": 9,
                    "(1, 1) goes to (9, 6), so it is turned. Try the other arrow.": 6,
                    "That is the first entry of Av. Divide it by the first entry of v.": 32,
                    "That is the second entry of Av. Divide it by the second entry of v.": 16,
                },
            ),
        ),
        (
            "A sends (1, 1) to (9, 6). The factors differ, so it is not an eigenvector.",
            "A sends (4, 2) to (28 + 4, 8 + 8) = (32, 16).",
            "Both entries grew by the same factor: λ = 32 / 4 = 16 / 2 = 8.",
        ),
    ),
    Problem(
        "second_eigenvector",
        "A has the rows (3, 2) and (2, 6). One eigenvector is (1, 2). Another, at a right angle, "
        "is (x, 1). Find x, and the second eigenvector's eigenvalue.",
        (
            Blank("x", -2, {"Swapping the entries is not enough. One must change its sign.": 2}),
            Blank(
                "λ",
                np.linalg.eigvalsh([[3, 2], [2, 6]])[0],
                {
                    "That is the eigenvalue of (1, 2).": 7,
                    "That is the first entry of Av. Divide it by the first entry of v.": -4,
                },
            ),
        ),
        (
            "Turn (1, 2) by a right angle, to (−2, 1). So x = −2.",
            "A sends (−2, 1) to (−6 + 2, −4 + 6) = (−4, 2).",
            "Both entries have doubled, so λ = 2.",
        ),
    ),
    Problem(
        "stretch_along_eigenvectors",
        "A matrix has eigenvalue 4 along (1, 1), and eigenvalue 2 along (−1, 1). Where does it "
        "send (1, 5)?",
        (
            Blank(
                "first entry",
                4 * 3 - 2 * 2,
                {_NOT_SPLIT: 4 * 1, _SWAPPED: 2 * 3 - 4 * 2},
            ),
            Blank(
                "second entry",
                4 * 3 + 2 * 2,
                {_NOT_SPLIT: 2 * 5, _SWAPPED: 2 * 3 + 4 * 2},
            ),
        ),
        (
            "Split (1, 5) as p(1, 1) + q(−1, 1). Then p − q = 1 and p + q = 5, so p = 3 and q = 2.",
            "Multiply each part by its eigenvalue: 4 × (3, 3) = (12, 12), 2 × (−2, 2) = (−4, 4).",
            "Add the parts: (8, 16).",
        ),
    ),
)
