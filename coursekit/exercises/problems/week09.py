"""Anomaly detection and collaborative filtering, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import anomaly, metrics, recommender

_MU, _VAR = anomaly.fit_gaussian(np.array([[2.0], [4], [5], [6], [8]]))
_DENSITY = np.exp(anomaly.log_density(np.array([[9.0]]), _MU, _VAR))[0]
_LOG_P = anomaly.log_density(np.array([[12, 1]]), np.array([10, 5]), np.ones(2))[0]
_BEST_F1 = anomaly.select_epsilon(
    np.array([-12.0, -10, -7, -5, -4, -2]), np.array([1, 0, 1, 1, 0, 0])
)[1]

_X, _THETA = np.array([[2, 1]]), np.array([[1, 3], [2, 0]])
_COST = recommender.cost(_X, _THETA, np.array([[3, 0]]), np.array([[True, False]]), 0.2)
_SLOPES = recommender.gradients(_X, _THETA, np.array([[3, 5]]), np.ones((1, 2)), 0.2)[0][0]
_FILM = "A film has x = (2, 1). One user has θ = (1, 3), and gave it 3 stars."
_NO_PENALTY = "Add λ times the film's own entry."

PROBLEMS = (
    Problem(
        "scores_of_an_alarm",
        "An alarm rings 20 times, and 12 of those are real faults. It misses 3 other faults. "
        "What are its precision, recall and F₁?",
        (
            Blank("precision", 12 / 20, {"That is the recall. Divide by the alarms.": 12 / 15}),
            Blank("recall", 12 / 15, {"That is the precision. Divide by all the faults.": 12 / 20}),
            Blank("F₁", metrics.f1_score(0.6, 0.8), {"F₁ is 2PR / (P + R). Double that.": 12 / 35}),
        ),
        (
            "Precision P is the share of the alarms that are real: 12 / 20 = 0.6.",
            "Recall R is the share of the faults that are caught: 12 / 15 = 0.8.",
            "F₁ = 2PR / (P + R) = 0.96 / 1.4 = 0.686.",
        ),
    ),
    Problem(
        "density_of_a_reading",
        "Fit a Gaussian to the readings 2, 4, 5, 6 and 8. What is its variance, and its density "
        "at x = 9?",
        (
            Blank(
                "σ²",
                _VAR[0],
                {"That is σ. Square it.": 2.0, "Divide the sum of the squares by m = 5.": 20.0},
            ),
            Blank(
                "p(9)",
                _DENSITY,
                {
                    "Multiply by the fraction in front.": np.exp(-2),
                    "The ½ is missing from the exponent.": _DENSITY * np.exp(-2),
                },
            ),
        ),
        (
            "The mean is 25 / 5 = 5.",
            "The variance is (9 + 1 + 0 + 1 + 9) / 5 = 4, so σ = 2.",
            "The reading is (9 − 5) / 2 = 2 standard deviations away. The exponent is −2² / 2.",
            "The fraction in front is 1 / √(2π × 4) = 0.1995.",
            "p(9) = 0.1995 × exp(−2) = 0.027.",
        ),
    ),
    Problem(
        "log_density_of_two_sensors",
        "Two independent features have means 10 and 5. Both have variance 1, and −½ log 2π is "
        "−0.92. What is log p(x) for x = (12, 1)?",
        (
            Blank(
                "log p",
                _LOG_P,
                {
                    "Divide each squared distance by 2σ².": _LOG_P - 10,
                    "Each of the two features also adds −0.92.": -10.0,
                    "Add the logarithms. Do not multiply them.": 2.92 * 8.92,
                },
            ),
        ),
        (
            "Feature 1 gives −0.92 − (12 − 10)² / 2 = −2.92.",
            "Feature 2 gives −0.92 − (1 − 5)² / 2 = −8.92.",
            "Their sum is −11.84.",
        ),
    ),
    Problem(
        "best_threshold_of_six",
        "Anomalies have log p of −12, −7 and −5. Normal readings have −10, −4 and −2. How many "
        "readings does the best threshold flag, and what is its F₁?",
        (
            Blank("flagged", 4, {"To flag −7 and −5, it must flag −10 too.": 3}),
            Blank("F₁", _BEST_F1, {"That is the precision. F₁ is 2PR / (P + R).": 0.75}),
        ),
        (
            "Flagging the lowest one, two or three gives an F₁ of 0.5, 0.4 or 0.67.",
            "Flagging the lowest 4 gives precision 3/4 and recall 1, so F₁ = 1.5 / 1.75 = 0.857.",
            "Flagging more only adds false alarms.",
        ),
    ),
    Problem(
        "mahalanobis_by_hand",
        "A cloud has variance 16 along its long axis, and 4 along its short one. A point is 8 from "
        "the mean along the first, and 6 along the second. What is its squared Mahalanobis "
        "distance?",
        (
            Blank(
                "squared distance",
                8**2 / 16 + 6**2 / 4,
                {
                    "Divide each square by the variance along its axis.": 100.0,
                    "Square each distance before you divide.": 2.0,
                    "Divide by the variances, and not by the standard deviations.": 34.0,
                },
            ),
        ),
        (
            "The long axis gives 8² / 16 = 4.",
            "The short axis gives 6² / 4 = 9.",
            "Their sum is 13.",
        ),
    ),
    Problem(
        "rating_from_two_vectors",
        "A film has the features x = (0.2, 0.8), and a user has θ = (1, 4). What is the predicted "
        "rating?",
        (
            Blank(
                "stars",
                float(np.dot([0.2, 0.8], [1, 4])),
                {"Multiply first entry by first, and second by second.": 1.6},
            ),
        ),
        ("The dot product is 1 × 0.2 + 4 × 0.8 = 3.4.",),
    ),
    Problem(
        "cost_with_a_missing_rating",
        f"{_FILM} Another has θ = (2, 0), and has not rated it. With λ = 0.2, what is the "
        "collaborative cost J?",
        (
            Blank(
                "J",
                _COST,
                {
                    "A missing rating has no error. It is not a rating of 0.": _COST + 8,
                    "The second user's θ is penalized too.": _COST - 0.4,
                    "Add the penalty.": 2.0,
                    "The penalty is λ/2 times the sum of the squares.": _COST + 1.9,
                },
            ),
        ),
        (
            "The first prediction is 1 × 2 + 3 × 1 = 5, so its error is 2. The second has none.",
            "The squares of all the entries add up to 4 + 1 + 1 + 9 + 4 + 0 = 19.",
            "J = ½ × 2² + 0.1 × 19 = 3.9.",
        ),
    ),
    Problem(
        "slopes_for_a_film",
        f"{_FILM} Another has θ = (2, 0), and gave it 5. With λ = 0.2, what are the slopes of the "
        "collaborative cost for x?",
        (
            Blank(
                "slope for x₁",
                _SLOPES[0],
                {_NO_PENALTY: 0.0, "The second error is negative: 4 − 5.": 4.4},
            ),
            Blank(
                "slope for x₂",
                _SLOPES[1],
                {_NO_PENALTY: 6.0, "Multiply each error by the user's θ, and not by x.": 1.2},
            ),
        ),
        (
            "The predictions are 5 and 4, so the errors are 2 and −1.",
            "Error times θ is (2, 6) for the first user, and (−2, 0) for the second.",
            "The penalty adds 0.2 × (2, 1).",
            "For x₁ the sum is 2 − 2 + 0.4 = 0.4. For x₂ it is 6 + 0 + 0.2 = 6.2.",
        ),
    ),
    Problem(
        "center_a_films_ratings",
        "Three of five users rated a film, with 5, 4 and 0 stars. What does the 0 become after "
        "mean normalization? What do we predict for a new user?",
        (
            Blank(
                "the 0 becomes",
                0 - 9 / 3,
                {
                    "Average only the three ratings that exist.": -1.8,
                    "This 0 is a real rating, so subtract the mean from it.": 0.0,
                },
            ),
            Blank(
                "prediction",
                9 / 3,
                {"Add the film's mean back.": 0.0, "The 0 counts in the mean too.": 4.5},
            ),
        ),
        (
            "The mean is (5 + 4 + 0) / 3 = 3.",
            "The 0 becomes 0 − 3 = −3.",
            "A new user's θ is zero, so the prediction is 0 + 3 = 3.",
        ),
    ),
    Problem(
        "shrink_a_user_bias",
        "A user gave 5, 4 and 5 stars to films with means of 4, 3 and 3. What is their bias, with "
        "5 added to the count?",
        (
            Blank(
                "bias",
                (1 + 1 + 2) / (3 + 5),
                {"Add 5 to the count.": 4 / 3, "Subtract each film's mean first.": 14 / 8},
            ),
        ),
        ("The ratings lie 1, 1 and 2 above the means.", "The bias is 4 / (3 + 5) = 0.5."),
    ),
)
