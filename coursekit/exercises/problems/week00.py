"""The start page's problem."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import metrics

PROBLEMS = (
    Problem(
        "accuracy_by_hand",
        "Five penguins have flippers of 190, 198, 207, 209 and 220 mm. The last three are Gentoos. "
        "The rule is “Gentoo if longer than 208 mm”. What is its accuracy?",
        (
            Blank(
                "accuracy",
                metrics.accuracy(np.array([190, 198, 207, 209, 220]) > 208, np.arange(5) >= 2),
                {
                    "That is the number of right predictions. Divide it by the number of birds.": 4,
                    "That is the share of wrong predictions. Count the right ones.": 1 / 5,
                    "Saying “not Gentoo” about another species is a right prediction too.": 2 / 5,
                    "Count all five birds, not only the Gentoos.": 2 / 3,
                },
            ),
        ),
        (
            "Only 209 and 220 are longer than 208, so the predictions are 0, 0, 0, 1, 1.",
            "The truth is 0, 0, 1, 1, 1. Only the third prediction is wrong.",
            "Four of five are right, so the accuracy is 4/5 = 0.8.",
        ),
    ),
)
