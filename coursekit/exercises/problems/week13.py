"""Trees, forests and boosting, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import tree

_H = float(tree.binary_entropy(np.array(1 / 4)))
_H_RIGHT = float(tree.binary_entropy(np.array(1 / 6)))
_TREE = (0, 3.5, 0.2, (1, 10, 0.9, 0.4))
_RESIDUAL = float(np.mean(np.array([7, 9]) - 6.5))

PROBLEMS = (
    Problem(
        "error_of_predicting_the_mean",
        "Three prices are 2, 4 and 9. A model predicts their mean for all three. What is its "
        "mean squared error?",
        (
            Blank(
                "MSE",
                float(np.var([2, 4, 9])),
                {
                    "That is the sum of the squares. Divide it by 3.": 26.0,
                    "That is the cost J. The mean squared error is not halved.": 13 / 3,
                    "That is the prediction. Now find its errors.": 5.0,
                },
            ),
        ),
        (
            "The mean is (2 + 4 + 9) / 3 = 5, so the errors are 3, 1 and −4.",
            "MSE = (9 + 1 + 16) / 3 = 8.67. This is also the variance of the prices.",
        ),
    ),
    Problem(
        "entropy_and_gini_of_a_group",
        "A group has 2 males and 6 females. What are its entropy and its Gini impurity? "
        "(log₂ 0.25 = −2 and log₂ 0.75 = −0.415.)",
        (
            Blank(
                "entropy",
                _H,
                {
                    "Multiply each surprise by its probability before you add.": 2.415,
                    "Add the term for the females.": 0.5,
                    "The formula's minus signs make the entropy positive.": -_H,
                },
            ),
            Blank("Gini", 2 * 0.25 * 0.75, {"There are two orders, so multiply by 2.": 0.1875}),
        ),
        (
            "The fraction of males is p = 2/8 = 0.25.",
            "H = 0.25 × 2 + 0.75 × 0.415 = 0.811 bits.",
            "G = 2 × 0.25 × 0.75 = 0.375.",
        ),
    ),
    Problem(
        "gain_of_a_split",
        "A node has 5 males and 5 females. A question sends 4 males left, and the other birds "
        "right. What is its information gain? (H(1/6) = 0.65.)",
        (
            Blank(
                "gain",
                tree.information_gain(np.repeat([1, 0], 5), np.arange(10) < 4),
                {
                    "Weight each branch by its share of the birds.": 1 - _H_RIGHT / 2,
                    "That is the entropy that remains. Subtract it from 1.": 0.6 * _H_RIGHT,
                    "The right branch has 6 of the 10 birds.": 1 - 0.4 * _H_RIGHT,
                },
            ),
        ),
        (
            "Before the split, H = 1. The left branch is pure, and has weight 0.4.",
            "The right branch has 1 male in 6, so its entropy is 0.65. Its weight is 0.6.",
            "The gain is 1 − (0.4 × 0 + 0.6 × 0.65) = 0.61 bits.",
        ),
    ),
    Problem(
        "follow_a_tree",
        "A question (j, t, yes, no) asks whether x[j] ≤ t. Which leaf of the tree "
        "(0, 3.5, 0.2, (1, 10, 0.9, 0.4)) does x = [5, 12] reach?",
        (
            Blank(
                "leaf",
                float(tree.tree_predictions(_TREE, np.array([[5, 12]]))[0]),
                {
                    "x[0] is 5, which is above 3.5. So the first answer is no.": 0.2,
                    "The second question is about x[1], which is 12.": 0.9,
                },
            ),
        ),
        (
            "Is x[0] ≤ 3.5? It is 5, so no. Move to (1, 10, 0.9, 0.4).",
            "Is x[1] ≤ 10? It is 12, so no. The leaf is 0.4.",
        ),
    ),
    Problem(
        "variance_gain_of_a_split",
        "The prices 2, 4, 6 and 12 have variance 14. A regression tree sends 2, 4 and 6 left. "
        "What does the left leaf predict? What is the gain?",
        (
            Blank("left leaf", float(np.mean([2, 4, 6])), {"Use only the left prices.": 6.0}),
            Blank(
                "gain",
                float(np.var([2, 4, 6, 12]) - 0.75 * np.var([2, 4, 6])),
                {
                    "That is the variance that remains. Subtract it from 14.": 2.0,
                    "Weight the left variance by its share, 3/4.": 14 - 8 / 3,
                },
            ),
        ),
        (
            "The left leaf predicts the mean, (2 + 4 + 6) / 3 = 4.",
            "Its variance is (4 + 0 + 4) / 3 = 8/3. The right leaf has one price, and variance 0.",
            "The gain is 14 − (3/4 × 8/3 + 1/4 × 0) = 12.",
        ),
    ),
    Problem(
        "vote_of_three_trees",
        "Each of three trees is wrong with probability 0.1, independently. With what "
        "probability is their majority vote wrong?",
        (
            Blank(
                "probability",
                0.1**3 + 3 * 0.1**2 * 0.9,
                {
                    "The vote is also wrong when exactly two trees are.": 0.001,
                    "There are three ways for exactly two to be wrong.": 0.01,
                },
            ),
        ),
        (
            "All three are wrong with probability 0.1³ = 0.001.",
            "Exactly two are wrong with probability 3 × 0.1² × 0.9 = 0.027.",
            "Together that is 0.028.",
        ),
    ),
    Problem(
        "out_of_bag_voters",
        "Three trees have the bootstrap samples [0, 0, 1, 3], [1, 2, 2, 3] and [0, 1, 1, 1]. For "
        "example 2 they predict 0, 1 and 0. How many trees take part in its out-of-bag vote? "
        "Which class wins?",
        (
            Blank(
                "trees",
                sum(2 not in rows for rows in ([0, 0, 1, 3], [1, 2, 2, 3], [0, 1, 1, 1])),
                {
                    "Count the trees whose sample does not hold row 2.": 1,
                    "A tree that was grown on row 2 may not vote.": 3,
                },
            ),
            Blank("class", 0, {"The tree that predicts 1 saw this example.": 1}),
        ),
        (
            "Row 2 is only in the second sample. So 2 trees vote: the first and the third.",
            "Both predict class 0.",
        ),
    ),
    Problem(
        "second_round_of_boosting",
        "Two examples have y = 7 and y = 9, and both have h = 6.5. The next boosting tree puts "
        "just these two in one leaf. What does that leaf predict? With α = 0.5, what is the new h?",
        (
            Blank(
                "leaf",
                _RESIDUAL,
                {
                    "The tree is fitted to the residuals, not to y.": 8.0,
                    "The residual is y − h, not h − y.": -_RESIDUAL,
                },
            ),
            Blank("new h", 6.5 + 0.5 * _RESIDUAL, {"Add only α times the leaf's value.": 8.0}),
        ),
        (
            "The residuals are 7 − 6.5 = 0.5 and 9 − 6.5 = 2.5. The leaf predicts their mean, 1.5.",
            "The new h is 6.5 + 0.5 × 1.5 = 7.25.",
        ),
    ),
)
