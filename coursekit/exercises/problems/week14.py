"""Content-based recommenders and fairness, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import fairness

_SELECTED = np.repeat([1, 0, 1, 0], [8, 2, 6, 34])
_QUALIFIES = np.repeat([1, 0], [10, 40])
_RATES = fairness.rates_by_group(_SELECTED, _QUALIFIES, np.zeros(50, dtype=int))[0]
_SCORES = np.array([0.35, 0.85, 0.15, 0.6, 0.45])
_THRESHOLD = fairness.thresholds_for_tpr(_SCORES, np.ones(5), np.zeros(5), 0.7)[0]

PROBLEMS = (
    Problem(
        "recall_collaborative_score",
        "Collaborative filtering has learned (2, −1) for a user and (0.5, 0.4) for a film. What "
        "is their dot product? An unrated film gets (0, 0). What is the dot product then?",
        (
            Blank("rated film", 2 * 0.5 - 1 * 0.4, {"Keep the minus sign of −1.": 1.4}),
            Blank("unrated film", 0, {"Multiply the entries in pairs, and then add.": 1}),
        ),
        (
            "Multiply the entries in pairs, and add: 2 × 0.5 − 1 × 0.4 = 0.6.",
            "For the unrated film it is 2 × 0 − 1 × 0 = 0, and it would be 0 for any user.",
        ),
    ),
    Problem(
        "taste_with_shrinkage",
        "A user usually gives 3 stars. Their five war films got 4, 5, 4, 5 and 2. What is their "
        "taste for war films, with shrinkage that adds 20 to the count?",
        (
            Blank(
                "taste",
                (1 + 2 + 1 + 2 - 1) / (5 + 20),
                {
                    "That is the plain average. Add 20 to the count.": 1.0,
                    "Subtract the usual 3 stars from each rating first.": 20 / 25,
                    "Divide by the count plus 20, not by 20.": 5 / 20,
                },
            ),
        ),
        (
            "The differences from 3 are 1, 2, 1, 2 and −1. Their sum is 5.",
            "The taste is 5 / (5 + 20) = 0.2.",
        ),
    ),
    Problem(
        "film_tower_by_hand",
        "A film tower's hidden ReLU units have the weighted inputs −2 and 3. Its outputs are "
        "a₁ + 0.5a₂ and a₁ − a₂. The user's embedding is (0.4, 0.1), and μ = 3.6. What rating is "
        "predicted?",
        (
            Blank(
                "rating",
                np.dot([0 + 0.5 * 3, 0 - 3], [0.4, 0.1]) + 3.6,
                {
                    "That is the dot product. Add μ.": 0.3,
                    "ReLU turns the −2 into 0.": 2.9,
                    "The output layer has no ReLU, so the −3 stays.": 4.2,
                },
            ),
        ),
        (
            "ReLU gives a₁ = 0 and a₂ = 3.",
            "The film's embedding is (0 + 1.5, 0 − 3) = (1.5, −3).",
            "The dot product is 0.4 × 1.5 + 0.1 × (−3) = 0.3. With μ, the rating is 3.9.",
        ),
    ),
    Problem(
        "film_tower_delta",
        "A user's embedding is (2, −1), and a film's is (0.5, 0.5). The predicted rating is 4.1, "
        "and the true one is 3.5. What are the two entries of the film tower's δ?",
        (
            Blank(
                "first",
                (4.1 - 3.5) * 2,
                {
                    "Multiply the error by the user's embedding, not the film's.": 0.3,
                    "The error is the prediction minus the true rating.": -1.2,
                },
            ),
            Blank("second", (4.1 - 3.5) * -1, {"Check the signs of the error and of −1.": 0.6}),
        ),
        (
            "The error is 4.1 − 3.5 = 0.6.",
            "δ is the error times the user's embedding: 0.6 × (2, −1) = (1.2, −0.6).",
        ),
    ),
    Problem(
        "nearest_embedding",
        "A film's embedding is (1, 2). Film P is at (3, 4), and film Q is at (1, −1). What is the "
        "squared distance to the nearer one?",
        (
            Blank(
                "squared distance",
                min(2**2 + 2**2, 0**2 + 3**2),
                {
                    "That is the squared distance to Q. P is nearer.": 9,
                    "Square each difference before you add.": 3,
                    "From 2 to −1, the difference is 3.": 1,
                },
            ),
        ),
        ("To P it is 2² + 2² = 8. To Q it is 0² + 3² = 9.", "So P is nearer, at 8."),
    ),
    Problem(
        "rank_the_candidates",
        "Films 1 to 5 have the scores 0.9, 0.2, 0.7, 0.4 and 0.8 for a user, who has seen film 5. "
        "Retrieval returns the lists (2, 5, 3) and (3, 4). Which film is recommended first? "
        "Which second?",
        (
            Blank(
                "first",
                3,
                {"Film 1 was not retrieved.": 1, "The user has already seen film 5.": 5},
            ),
            Blank("second", 4, {"Each film is recommended only once.": 3}),
        ),
        (
            "Without the duplicate and film 5, the candidates are films 2, 3 and 4.",
            "Their scores are 0.2, 0.7 and 0.4. So film 3 is first, and film 4 is second.",
            "Film 1 has the best score, but ranking never sees it.",
        ),
    ),
    Problem(
        "audit_one_group",
        "Of 50 people, 10 qualify. A model selects 8 of those, and 6 of the others. What are its "
        "selection rate, true positive rate and false positive rate?",
        (
            Blank("selection rate", _RATES[0], {"Count everyone who is selected.": 8 / 50}),
            Blank(
                "TPR",
                _RATES[1],
                {
                    "That is the precision. Divide by the number who qualify.": 8 / 14,
                    "Divide by the number who qualify, not by everyone.": 8 / 50,
                },
            ),
            Blank(
                "FPR",
                _RATES[2],
                {
                    "Divide by the 40 who do not qualify, not by everyone.": 6 / 50,
                    "Divide by the 40 who do not qualify, not by those selected.": 6 / 14,
                },
            ),
        ),
        (
            "8 + 6 = 14 of the 50 are selected: 0.28.",
            "8 of the 10 who qualify are selected: TPR = 0.8.",
            "6 of the 40 who do not qualify are selected: FPR = 0.15.",
        ),
    ),
    Problem(
        "uncertainty_of_a_tpr",
        "A group has 400 people, of whom 25 qualify. Its true positive rate is 0.8. What is twice "
        "the standard error of that rate?",
        (
            Blank(
                "two standard errors",
                2 * np.sqrt(0.8 * 0.2 / 25),
                {
                    "That is one standard error. Double it.": 0.08,
                    "The TPR is measured only on the 25 who qualify.": 0.04,
                    "Take the square root before you double.": 0.0128,
                },
            ),
        ),
        (
            "The TPR is measured on those who qualify, so m = 25.",
            "0.8 × 0.2 / 25 = 0.0064, whose square root is 0.08. Twice that is 0.16.",
        ),
    ),
    Problem(
        "tpr_of_calibrated_scores",
        "A perfectly calibrated model gives 100 people a score of 0.1, and 20 people a score of "
        "0.7. How many qualify? With a threshold of 0.5, what is the true positive rate?",
        (
            Blank(
                "qualify",
                round(0.1 * 100 + 0.7 * 20),
                {"Some of those who score 0.1 qualify too.": 14},
            ),
            Blank(
                "TPR",
                0.7 * 20 / (0.1 * 100 + 0.7 * 20),
                {
                    "That is the selection rate.": 20 / 120,
                    "That is the precision. Divide by all who qualify.": 0.7,
                },
            ),
        ),
        (
            "0.1 × 100 = 10 and 0.7 × 20 = 14 qualify, which is 24 in all.",
            "Of those, only the 14 with the high score are selected: TPR = 14 / 24 = 0.583.",
        ),
    ),
    Problem(
        "threshold_for_a_target",
        "The qualified people in a group score 0.35, 0.85, 0.15, 0.6 and 0.45. What is the "
        "highest threshold that gives a true positive rate of at least 0.7?",
        (
            Blank(
                "threshold",
                _THRESHOLD,
                {
                    "That selects 3 of the 5, and 0.6 is below the target.": 0.45,
                    "That reaches the target, but so does a higher threshold.": 0.15,
                },
            ),
        ),
        (
            "From the highest, the scores are 0.85, 0.6, 0.45, 0.35 and 0.15.",
            "Three of five is 0.6, which is too few. Four of five is 0.8.",
            "The fourth score is 0.35, so that is the threshold.",
        ),
    ),
    Problem(
        "precision_under_equalized_odds",
        "Groups C and D have 100 people each. In C 20 qualify, and in D 60. In both, the true "
        "positive rate is 0.5 and the false positive rate is 0.1. What is each precision?",
        (
            Blank(
                "C",
                0.5 * 20 / (0.5 * 20 + 0.1 * 80),
                {
                    "The false positives are a tenth of the 80 who do not qualify.": 10 / 20,
                    "That is the selection rate.": 18 / 100,
                },
            ),
            Blank(
                "D",
                0.5 * 60 / (0.5 * 60 + 0.1 * 40),
                {
                    "That is the TPR. Divide by the number selected.": 0.5,
                    "Apply the false positive rate to the 40 who do not qualify.": 30 / 40,
                },
            ),
        ),
        (
            "C has 0.5 × 20 = 10 true positives and 0.1 × 80 = 8 false ones: 10 / 18 = 0.556.",
            "D has 0.5 × 60 = 30 true positives and 0.1 × 40 = 4 false ones: 30 / 34 = 0.882.",
        ),
    ),
)
