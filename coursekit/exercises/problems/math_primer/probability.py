"""Spread, and probability."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem

_VALUES = np.array([1, 7, 9, 15])
_TRUE_ALARM, _FALSE_ALARM = 0.8 * 0.05, 0.1 * 0.95
_OF_ALL = "That is a share of all 200 messages. Divide by the size of the given group."
_REVERSED = "That is the reverse. Divide by the group that comes after the bar."

PROBLEMS = (
    Problem(
        "spread_of_four_numbers",
        "Find the mean, the variance and the standard deviation of 1, 7, 9 and 15.",
        (
            Blank("mean", _VALUES.mean(), {"That is the total. Divide it by the count.": 32}),
            Blank(
                "variance",
                _VALUES.var(),
                {
                    "That is the sum of the squares. Divide it by the count.": 100,
                    "This course divides by the count, which is 4.": _VALUES.var(ddof=1),
                    "Subtract the mean before you square.": np.mean(_VALUES**2),
                    "The square of a negative number is positive.": 0,
                },
            ),
            Blank(
                "standard deviation",
                _VALUES.std(),
                {
                    "That is the variance. Take its square root.": _VALUES.var(),
                    "That is the mean size of the deviations. Take the root of the variance.": 4,
                    "Divide the squares by the count, which is 4.": _VALUES.std(ddof=1),
                },
            ),
        ),
        (
            "The mean is 32 / 4 = 8.",
            "The deviations are −7, −1, 1 and 7. Their squares are 49, 1, 1 and 49.",
            "The variance is 100 / 4 = 25.",
            "The standard deviation is √25 = 5.",
        ),
    ),
    Problem(
        "share_in_a_gaussian_tail",
        "Heights are Gaussian, with mean 170 and variance 100. Standardize 150. If 95% are "
        "within 2σ of the mean, what percentage are shorter than 150?",
        (
            Blank(
                "standardized",
                (150 - 170) / np.sqrt(100),
                {
                    "Divide by the standard deviation, the root of the variance.": -20 / 100,
                    "That is the deviation. Divide it by the standard deviation.": -20,
                    "150 is below the mean, so the result is negative.": 2,
                },
            ),
            Blank(
                "percentage",
                (100 - 95) / 2,
                {
                    "That counts both sides. Only half of those people are short.": 5,
                    "That is the share within 2σ of the mean. Find the share outside.": 95,
                    "That is the share who are taller.": 97.5,
                    "That is for one standard deviation. Here there are two.": 16,
                    "Give it as a percentage: multiply by 100.": 0.025,
                },
            ),
        ),
        (
            "The standard deviation is √100 = 10, so 150 becomes (150 − 170) / 10 = −2.",
            "About 95% of a Gaussian is within 2σ of the mean, so 5% is outside.",
            "Half of that is on the low side: about 2.5%.",
        ),
    ),
    Problem(
        "covariance_of_three_pairs",
        "What is the covariance of x and y, for the points (1, 9), (2, 3) and (6, 3)?",
        (
            Blank(
                "covariance",
                np.cov([1, 2, 6], [9, 3, 3], bias=True)[0, 1],
                {
                    "That is the sum of the products. Divide it by the count.": -12,
                    "This course divides by the count, which is 3.": -12 / 2,
                    "Subtract the means before you multiply.": (9 + 6 + 18) / 3,
                    "Two negative deviations give a positive product.": (-8 - 2 - 6) / 3,
                    "Keep the signs of the deviations.": (8 + 2 + 6) / 3,
                },
            ),
        ),
        (
            "The mean of x is 3, so its deviations are −2, −1 and 3.",
            "The mean of y is 5, so its deviations are 4, −2 and −2.",
            "The products are −8, 2 and −6.",
            "Their mean is −12 / 3 = −4. A larger x tends to come with a smaller y.",
        ),
    ),
    Problem(
        "conditional_from_counts",
        "Of 200 messages, 40 are spam. 30 of the spam messages contain a link, and so do 20 of "
        "the others.",
        (
            Blank("P(link | spam)", 30 / 40, {_OF_ALL: 30 / 200, _REVERSED: 30 / 50}),
            Blank(
                "P(spam | link)",
                30 / (30 + 20),
                {
                    _OF_ALL: 30 / 200,
                    _REVERSED: 30 / 40,
                    "Count only the spam messages that contain a link.": 40 / 50,
                    "Divide by all the messages with a link, spam included.": 30 / 20,
                },
            ),
        ),
        (
            "Keep the 40 spam messages. The share with a link is 30 / 40 = 0.75.",
            "Keep the 30 + 20 = 50 messages with a link. The share of spam is 30 / 50 = 0.6.",
        ),
    ),
    Problem(
        "bayes_rule_for_an_alarm",
        "5% of machines are faulty. An alarm rings for 80% of the faulty ones, and for 10% of "
        "the others.",
        (
            Blank(
                "P(alarm)",
                _TRUE_ALARM + _FALSE_ALARM,
                {
                    "Add the alarms of the machines that are not faulty.": _TRUE_ALARM,
                    "Multiply each rate by the share of its own group.": 0.8 + 0.1,
                    "Add the alarms of the faulty machines.": _FALSE_ALARM,
                },
            ),
            Blank(
                "P(faulty | alarm)",
                _TRUE_ALARM / (_TRUE_ALARM + _FALSE_ALARM),
                {
                    "That is the reverse, P(alarm | faulty).": 0.8,
                    "That is the share with both. Divide it by P(alarm).": _TRUE_ALARM,
                    "Faulty machines are rare. Use their share, 0.05.": 0.8 / 0.9,
                    "Divide by all alarms, not only the false ones.": 0.04 / _FALSE_ALARM,
                    "The 10% is a share of the other 95%, not of all machines.": 0.04 / 0.14,
                },
            ),
        ),
        (
            "Faulty, with an alarm: 0.8 × 0.05 = 0.04.",
            "Not faulty, with an alarm: 0.1 × 0.95 = 0.095.",
            "Together, P(alarm) = 0.135.",
            "P(faulty | alarm) = 0.04 / 0.135 = 0.296.",
        ),
    ),
    Problem(
        "likelihood_of_a_bent_coin",
        "A coin shows tails, heads, tails, tails, heads. Its probability of heads is p. Find the "
        "likelihood of p = 0.2, and the p with the greatest likelihood.",
        (
            Blank(
                "likelihood",
                0.2**2 * 0.8**3,
                {
                    "Heads has probability 0.2, and tails 0.8.": 0.8**2 * 0.2**3,
                    "The tails count too. Each has probability 0.8.": 0.2**2,
                    "Multiply the five probabilities. Do not add them.": 2 * 0.2 + 3 * 0.8,
                    "The order is given, so do not count other orders.": 10 * 0.2**2 * 0.8**3,
                },
            ),
            Blank(
                "best p",
                2 / 5,
                {
                    "That is the share of tails.": 3 / 5,
                    "Divide the heads by all five tosses.": 2 / 3,
                    "The coin need not be fair. Use the share of heads.": 0.5,
                },
            ),
        ),
        (
            "Tails has probability 1 − 0.2 = 0.8.",
            "The likelihood is 0.8 × 0.2 × 0.8 × 0.8 × 0.2 = 0.02048.",
            "The best p is the share of heads, 2 / 5 = 0.4. Its likelihood is 0.03456.",
        ),
    ),
)
