"""K-means and principal component analysis, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import color, kmeans, pca

_POINTS = np.array([[0.0, 0], [2, 2], [5, 1], [7, 5]])
_LABELS = kmeans.assign(_POINTS, _POINTS[[0, 2]])
_MOVED = kmeans.move(_POINTS, _LABELS, 2)
_J = kmeans.distortion(_POINTS, _LABELS, _MOVED)

_X, _U = np.array([[2.0, 1]]), np.array([[0.6, -0.8], [0.8, 0.6]])
_Z, _X_APPROX = pca.project_and_recover(_X, _U, 1)

_SIGMA = np.cov(np.array([[0, 4], [2, 4], [4, 2], [6, 2]]).T, bias=True)
_RISING, _FALLING = np.array([0.8, 0.6]), np.array([0.8, -0.6])
_S = np.array([10.0, 6, 3, 1])

_NOT_DIVIDED = "That is the sum. Divide it by the number of examples."
_WRONG_CLUSTER = "(2, 2) is nearer to μ₀, so it is not in this cluster."
_NOT_CENTERED = "Subtract each feature's mean first."
_DIVIDED_BY_THREE = "Divide by m = 4, not by 3."

PROBLEMS = (
    Problem(
        "standardize_a_height",
        "Heights have a mean of 170 cm and a standard deviation of 10 cm. What does a height "
        "of 155 cm become when the feature is standardized?",
        (
            Blank(
                "standardized height",
                (155 - 170) / 10,
                {"Now divide by the standard deviation.": -15.0, "Subtract the mean first.": 15.5},
            ),
        ),
        (
            "Subtract the mean: 155 − 170 = −15. This person is 15 cm below the mean.",
            "Divide by the standard deviation: −15 / 10 = −1.5.",
        ),
    ),
    Problem(
        "kmeans_round_by_hand",
        "The examples are (0, 0), (2, 2), (5, 1) and (7, 5). The centroids are μ₀ = (0, 0) and "
        "μ₁ = (5, 1). Assign, and then move. Where is μ₁ now?",
        (
            Blank("x₁", _MOVED[1, 0], {_WRONG_CLUSTER: 14 / 3, _NOT_DIVIDED: 12.0}),
            Blank("x₂", _MOVED[1, 1], {_WRONG_CLUSTER: 8 / 3, _NOT_DIVIDED: 6.0}),
        ),
        (
            "The squared distances to μ₀ are 0, 8, 26 and 74.",
            "The squared distances to μ₁ are 26, 10, 0 and 20.",
            "So (5, 1) and (7, 5) are nearer to μ₁.",
            "Their mean has x₁ = (5 + 7) / 2 = 6 and x₂ = (1 + 5) / 2 = 3.",
        ),
    ),
    Problem(
        "distortion_by_hand",
        "(0, 0) and (2, 2) have the centroid (1, 1). (5, 1) and (7, 5) have the centroid (6, 3). "
        "What are the inertia and the distortion?",
        (
            Blank(
                "inertia",
                len(_POINTS) * _J,
                {
                    "That is the mean. The inertia is the sum.": _J,
                    "Add the squared distances. Take no square root.": 2 * (2**0.5 + 5**0.5),
                },
            ),
            Blank(
                "distortion J",
                _J,
                {_NOT_DIVIDED: 14.0, "Divide by the 4 examples.": 7.0, "J has no ½.": _J / 2},
            ),
        ),
        (
            "In the first cluster, each squared distance is 1² + 1² = 2.",
            "In the second, each is 1² + 2² = 5.",
            "The inertia is their sum: 2 + 2 + 5 + 5 = 14.",
            "The distortion is their mean: 14 / 4 = 3.5.",
        ),
    ),
    Problem(
        "all_restarts_fail",
        "One run of K-means misses the best clustering with probability 0.6. What is the "
        "probability that three runs, from separate random starts, all miss it?",
        (
            Blank(
                "probability",
                0.6**3,
                {
                    "Multiply the probabilities. Do not add them.": 1.8,
                    "That is the probability that all three succeed.": 0.4**3,
                    "That is the probability that at least one succeeds.": 1 - 0.6**3,
                },
            ),
        ),
        (
            "One start does not affect another, so the probabilities multiply.",
            "0.6 × 0.6 × 0.6 = 0.216.",
        ),
    ),
    Problem(
        "palette_bits_by_hand",
        "A picture of 2,000 pixels is stored with a palette of 8 colors, each of 24 bits. How "
        "many bits does one pixel take, and the whole picture with its palette?",
        (
            Blank("one pixel", 3, {"b bits can tell 2ᵇ colors apart. Which b gives 8?": 8}),
            Blank(
                "whole picture",
                color.palette_bits(2000, 8),
                {"Add the palette.": 6000, "The palette has 8 colors of 24 bits each.": 6024},
            ),
        ),
        (
            "2³ = 8, so each pixel takes 3 bits.",
            "The pixels take 2,000 × 3 = 6,000 bits, and the palette 8 × 24 = 192.",
            "Together they take 6,192.",
        ),
    ),
    Problem(
        "project_one_example",
        "Project x = (2, 1) on the direction u = (0.6, 0.8). What is z? What is the squared "
        "distance from x to its reconstruction?",
        (
            Blank("z", _Z[0, 0], {"Multiply first by first, and second by second.": 2.2}),
            Blank(
                "squared error",
                float(np.sum((_X - _X_APPROX) ** 2)),
                {
                    "That is z². Measure from x to its reconstruction, z × u.": 4.0,
                    "Square each difference before you add.": 0.2,
                },
            ),
        ),
        (
            "z = 0.6 × 2 + 0.8 × 1 = 2.",
            "The reconstruction is 2 × (0.6, 0.8) = (1.2, 1.6).",
            "x minus the reconstruction is (0.8, −0.6).",
            "The squared error is 0.64 + 0.36 = 1.",
        ),
    ),
    Problem(
        "covariance_matrix_by_hand",
        "The examples are (0, 4), (2, 4), (4, 2) and (6, 2). Center them. Then find the entries "
        "of their covariance matrix.",
        (
            Blank(
                "variance of x₁",
                _SIGMA[0, 0],
                {_NOT_CENTERED: 14.0, _NOT_DIVIDED: 20.0, _DIVIDED_BY_THREE: 20 / 3},
            ),
            Blank(
                "variance of x₂",
                _SIGMA[1, 1],
                {_NOT_CENTERED: 10.0, _NOT_DIVIDED: 4.0, _DIVIDED_BY_THREE: 4 / 3},
            ),
            Blank(
                "covariance",
                _SIGMA[0, 1],
                {_NOT_CENTERED: 7.0, _NOT_DIVIDED: -8.0, _DIVIDED_BY_THREE: -8 / 3},
            ),
        ),
        (
            "Both means are 3. The centered examples are (−3, 1), (−1, 1), (1, −1) and (3, −1).",
            "The mean of x₁² is (9 + 1 + 1 + 9) / 4 = 5.",
            "The mean of x₂² is (1 + 1 + 1 + 1) / 4 = 1.",
            "The mean of x₁x₂ is (−3 − 1 − 1 − 3) / 4 = −2. It is negative: the cloud falls.",
        ),
    ),
    Problem(
        "variance_along_a_direction",
        "x₁ has variance 5, x₂ has variance 1, and their covariance is −2. What is the variance "
        "along each of these directions?",
        (
            Blank(
                "u = (0.8, 0.6)",
                _RISING @ _SIGMA @ _RISING,
                {
                    "The covariance counts twice: 2u₁u₂ times −2.": 2.6,
                    "The covariance is negative, so the middle term is too.": 5.48,
                    "Add the middle term, with the covariance.": 3.56,
                },
            ),
            Blank(
                "u = (0.8, −0.6)",
                _FALLING @ _SIGMA @ _FALLING,
                {
                    "The covariance counts twice: 2u₁u₂ times −2.": 4.52,
                    "u₂ and the covariance are both negative. Their product is positive.": 1.64,
                },
            ),
        ),
        (
            "The variance along u is 5u₁² + 2u₁u₂ × (−2) + 1u₂².",
            "For (0.8, 0.6), that is 3.2 − 1.92 + 0.36 = 1.64.",
            "For (0.8, −0.6), it is 3.2 + 1.92 + 0.36 = 5.48.",
            "The cloud falls to the right, so the falling direction keeps more.",
        ),
    ),
    Problem(
        "explained_variance_by_hand",
        "PCA gives the variances S = (10, 6, 3, 1). What share do the first two components "
        "explain? How many are needed to explain at least 90%?",
        (
            Blank(
                "share",
                _S[:2].sum() / _S.sum(),
                {
                    "Divide by the total variance.": 16.0,
                    "That is the second component alone. Add the first.": 0.3,
                    "That is the share that is lost.": 0.2,
                },
            ),
            Blank(
                "components",
                pca.choose_k(_S, 0.9),
                {"Two explain less than 90%.": 2, "Fewer are enough.": 4},
            ),
        ),
        (
            "The total is 10 + 6 + 3 + 1 = 20.",
            "Two components explain 16 / 20 = 0.8, or 80%. That is too little.",
            "With 3, the share is 19 / 20, or 95%.",
        ),
    ),
)
