"""Stochastic and mini-batch descent, and computing in parallel, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import large_scale, logistic
from coursekit.models.features import add_ones

_SLOPE = logistic.gradient(np.zeros(2), add_ones(np.array([3.0, 1.0])), np.array([1.0, 0.0]))[1]
_STEP = large_scale.stochastic_epoch(np.array([2.0, -1.0]), np.array([[1, 2]]), np.zeros(1), 0.4)[1]
_WINDOWS = large_scale.windowed_cost(np.array([0.9, 0.3, 1.2, 0.2, 0.7, 0.6, 1.3]), 3)
_REDUCED = large_scale.reduce_gradient([(np.array([8.0]), 10), (np.array([12.0]), 40)])[0]

PROBLEMS = (
    Problem(
        "recall_gradient_of_two_flights",
        "A logistic regression has θ = (0, 0). One flight has x₁ = 3 and y = 1, and another has "
        "x₁ = 1 and y = 0. What is h for both? What is the slope of the cost for θ₁?",
        (
            Blank("h", 0.5, {"That is θᵀx. Apply the sigmoid to it.": 0.0}),
            Blank(
                "slope",
                _SLOPE,
                {
                    "That is the sum. Divide it by the number of flights.": 2 * _SLOPE,
                    "The error is h − y, not y − h.": -_SLOPE,
                },
            ),
        ),
        (
            "θᵀx = 0 for both flights, and the sigmoid of 0 is h = 0.5.",
            "The errors h − y are −0.5 and 0.5. Times x₁, they are −1.5 and 0.5.",
            "The slope is their average: (−1.5 + 0.5) / 2 = −0.5.",
        ),
    ),
    Problem(
        "stochastic_step_by_hand",
        "A logistic regression has θ = (2, −1). The next example has x = (1, 2) and y = 0. What "
        "is θ after one stochastic step with α = 0.4?",
        (
            Blank(
                "θ₀",
                _STEP[0],
                {"Subtract α × error × x.": 2.2, "Multiply the gradient by α.": 1.5},
            ),
            Blank(
                "θ₁",
                _STEP[1],
                {"Subtract α × error × x.": -0.6, "Multiply the error by x₁ = 2.": -1.2},
            ),
        ),
        (
            "θᵀx = 2 × 1 − 1 × 2 = 0, so h = 0.5. The error is 0.5 − 0 = 0.5.",
            "α × error × x = 0.4 × 0.5 × (1, 2) = (0.2, 0.4).",
            "Subtract that from θ: θ₀ = 2 − 0.2 = 1.8, and θ₁ = −1 − 0.4 = −1.4.",
        ),
    ),
    Problem(
        "count_mini_batch_steps",
        "You train on 1,020 examples with a batch size of 50. How many steps are in 3 epochs?",
        (
            Blank(
                "steps",
                3 * len(range(0, 1020, 50)),
                {
                    "The 20 examples that are left make one more step in each epoch.": 60,
                    "That is one epoch. There are 3.": 21,
                    "Each epoch ends with its own shorter mini-batch.": 62,
                },
            ),
        ),
        (
            "1,020 examples make 20 mini-batches of 50, and one of 20. That is 21 steps.",
            "Three epochs have 3 × 21 = 63 steps.",
        ),
    ),
    Problem(
        "alpha_for_a_larger_batch",
        "Mini-batch descent works well with b = 20 and α = 0.06. What is α / b? Which α keeps "
        "that the same with b = 80?",
        (
            Blank("α / b", 0.06 / 20, {"Divide α by b.": 0.06 * 20}),
            Blank("new α", 0.06 / 20 * 80, {"A larger b needs a larger α.": 0.06 / 4}),
        ),
        ("α / b = 0.06 / 20 = 0.003.", "With b = 80, α = 0.003 × 80 = 0.24."),
    ),
    Problem(
        "rounds_on_a_gpu",
        "A GPU has 2,000 cores, and each computes one entry of a matrix product per round. A "
        "layer has 500 units. How many rounds does a mini-batch of 64 examples need? How many "
        "cores have work if b = 1?",
        (
            Blank(
                "rounds",
                64 * 500 // 2000,
                {"That is the number of entries. Divide it among the cores.": 64 * 500},
            ),
            Blank("cores with work", 500, {"One example gives one entry for each unit.": 2000}),
        ),
        (
            "The product has 64 × 500 = 32,000 entries, so it needs 32,000 / 2,000 = 16 rounds.",
            "One example gives only 500 entries. So 500 cores have work, and the others wait.",
        ),
    ),
    Problem(
        "average_losses_in_windows",
        "Stochastic descent records the losses 0.9, 0.3, 1.2, 0.2, 0.7, 0.6, 1.3. What are the "
        "averages for a window of 3?",
        (
            Blank("first", _WINDOWS[0], {"That is the sum. Divide it by 3.": 2.4}),
            Blank(
                "second",
                _WINDOWS[1],
                {
                    "Windows do not overlap. The second starts at the fourth loss.": 1.7 / 3,
                    "The last loss does not fill a window. Leave it out.": 0.7,
                },
            ),
        ),
        (
            "The first window gives (0.9 + 0.3 + 1.2) / 3 = 0.8.",
            "The second gives (0.2 + 0.7 + 0.6) / 3 = 0.5. The last loss is left out.",
        ),
    ),
    Problem(
        "decayed_learning_rate",
        "The learning rate is α = c₁ / (t + c₂). It should start at 0.2, and be half of that at "
        "step 300. What is c₁? What is α at step 1,200?",
        (
            Blank("c₁", 0.2 * 300, {"That is c₂. The starting α is c₁ / c₂.": 300.0}),
            Blank("α", 60 / (1200 + 300), {"Add c₂ to t before you divide.": 60 / 1200}),
        ),
        (
            "α has halved at step c₂, so c₂ = 300.",
            "It starts at c₁ / c₂ = 0.2, so c₁ = 0.2 × 300 = 60.",
            "At step 1,200, α = 60 / (1,200 + 300) = 0.04.",
        ),
    ),
    Problem(
        "reduce_unequal_partitions",
        "For one entry of the gradient, a worker with 10 rows sends the sum 8, and a worker with "
        "40 rows sends the sum 12. What is that entry of the gradient?",
        (
            Blank(
                "gradient",
                _REDUCED,
                {
                    "That is the average of two averages. Add first, and divide once.": 0.55,
                    "Divide by the number of rows, not the number of workers.": 10.0,
                    "That is the total. Divide it by the number of rows.": 20.0,
                },
            ),
        ),
        ("The sums add up to 20, and the rows to 50.", "The gradient is 20 / 50 = 0.4."),
    ),
    Problem(
        "speedup_of_a_cluster",
        "A step takes 600 ms on one computer. A cluster has 6 workers, and a communication "
        "overhead of 50 ms. How long does the step take there? What is the speedup?",
        (
            Blank(
                "time (ms)",
                50 + 600 / 6,
                {
                    "Add the communication overhead.": 100.0,
                    "Only the arithmetic is divided among the workers.": 650 / 6,
                },
            ),
            Blank("speedup", 600 / 150, {"Divide the time alone by the cluster's time.": 0.25}),
        ),
        ("The cluster takes 50 + 600 / 6 = 150 ms.", "The speedup is 600 / 150 = 4."),
    ),
)
