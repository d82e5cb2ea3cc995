"""Softmax, deep layers, the training loop, Adam and fine-tuning, by hand."""

from math import ceil, exp, log, log10, sqrt

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import adam, softmax

_P = softmax.softmax(np.array([[1.0, 0, 2]]))[0]
_HUGE_LOSS = softmax.cross_entropy(np.array([[500.0, 500, 496]]), np.array([[0, 0, 1]]))
_AVERAGES = adam.adam_step(np.zeros(1), np.array([5.0]), np.zeros(1), np.zeros(1), 1, 0.2)[1:]
_MOVE, _U = np.ravel(adam.adam_step(np.zeros(1), -np.ones(1), *_AVERAGES, 2, 0.2)[:2]).tolist()

PROBLEMS = (
    Problem(
        "recall_hidden_delta",
        "A hidden sigmoid unit has the activation a = 0.8. A weight of 3 joins it to the only "
        "output, whose δ is 0.5. Find g′ = a(1 − a), and the hidden unit's δ.",
        (
            Blank("g′", 0.8 * 0.2, {"Multiply 1 − a by a.": 0.2}),
            Blank("δ", 0.5 * 3 * 0.16, {"Multiply by g′ too.": 1.5, "Use the weight too.": 0.08}),
        ),
        ("g′ = 0.8 × 0.2 = 0.16.", "δ = the output's δ × the weight × g′ = 0.5 × 3 × 0.16 = 0.24."),
    ),
    Problem(
        "softmax_by_hand",
        "Classes A, B and C have the logits 1, 0 and 2. Find the softmax probabilities of B and C. "
        "Use e = 2.718.",
        (
            Blank("B", float(_P[1]), {"e⁰ is 1, not 0.": 0.0}),
            Blank(
                "C",
                float(_P[2]),
                {"e⁰ = 1 belongs in the total.": exp(2) / (exp(1) + exp(2))},
            ),
        ),
        (
            "The powers are 2.718, 1 and 7.389. Their total is 11.107.",
            "B gets 1 / 11.107 = 0.090, and C gets 7.389 / 11.107 = 0.665.",
        ),
    ),
    Problem(
        "cross_entropy_and_delta",
        "Softmax gives A, B and C the probabilities 0.7, 0.2 and 0.1. The true class is B. Find "
        "the cross-entropy, with the natural log, and δ for A and B.",
        (
            Blank(
                "loss",
                -log(0.2),
                {
                    "Use the true class, not the most probable one.": -log(0.7),
                    "Use the natural log, ln on a calculator.": -log10(0.2),
                },
            ),
            Blank("δ for A", 0.7 - 0, {"A is not the true class, so its y is 0.": -0.3}),
            Blank("δ for B", 0.2 - 1, {"B is the true class, so subtract 1.": 0.2}),
        ),
        (
            "The loss is −log 0.2 = 1.61.",
            "The label is (0, 1, 0). So A's δ is 0.7 − 0 = 0.7, and B's is 0.2 − 1 = −0.8.",
        ),
    ),
    Problem(
        "log_sum_exp_by_hand",
        "The logits are 500, 500 and 496, and the third class is true. Subtract the largest logit. "
        "Then find the log-sum-exp and the cross-entropy.",
        (
            Blank(
                "log-sum-exp",
                log(2 + exp(-4)),
                {"That is the sum. Take its natural log.": 2 + exp(-4)},
            ),
            Blank(
                "loss",
                float(_HUGE_LOSS),
                {"log p is −4 minus the log-sum-exp, not plus.": 4 - log(2 + exp(-4))},
            ),
        ),
        (
            "s = (0, 0, −4). The powers add up to 1 + 1 + 0.018 = 2.018, whose log is 0.702.",
            "log p = −4 − 0.702, so the loss is 4.70.",
        ),
    ),
    Problem(
        "delta_through_three_units",
        "A δ of 5 goes back through three hidden units in a chain, with every weight 1. What is "
        "left if they are sigmoids with g′ = 0.2? If they are ReLUs with z = 3, 1 and 2? With "
        "z = 3, −1 and 2?",
        (
            Blank("sigmoids", 5 * 0.2**3, {"Multiply by g′ once for each unit.": 1.0}),
            Blank("z = 3, 1, 2", 5 * 1**3, {"The slope of a ReLU that is on is 1, not z.": 30}),
            Blank("z = 3, −1, 2", 5 * 0, {"A ReLU with a negative z has the slope 0.": -5}),
        ),
        (
            "Sigmoids: 5 × 0.2 × 0.2 × 0.2 = 0.04.",
            "Three ReLUs that are on: 5 × 1 × 1 × 1 = 5.",
            "One ReLU is off: 5 × 1 × 0 × 1 = 0.",
        ),
    ),
    Problem(
        "he_initialization_by_hand",
        "ReLU units have 50 inputs each, and random weights with σ = 0.4. By what factor does the "
        "layer multiply the mean square? Which σ does He initialization choose?",
        (
            Blank("factor", 50 * 0.4**2 / 2, {"ReLU halves it.": 8.0, "Square σ.": 10.0}),
            Blank("σ", sqrt(2 / 50), {"That is σ². Take its square root.": 0.04}),
        ),
        ("The factor is nσ² / 2 = 50 × 0.16 / 2 = 4.", "σ = √(2 / 50) = 0.2."),
    ),
    Problem(
        "steps_in_a_training_run",
        "You train on 1,030 examples for 4 epochs, with a batch size of 100. How many examples are "
        "in an epoch's last batch? How many steps are there in all?",
        (
            Blank("last batch", 1030 % 100, {"The last batch takes what is left.": 100}),
            Blank(
                "steps",
                4 * ceil(1030 / 100),
                {"The short batch gives a step too.": 40, "That is one epoch.": 11},
            ),
        ),
        (
            "Ten full batches use 1,000 examples, which leaves 30.",
            "Each epoch has 11 batches, so there are 4 × 11 = 44 steps.",
        ),
    ),
    Problem(
        "adam_second_step_by_hand",
        "A weight's first two slopes are 5 and −1. Adam has β₁ = 0.9 and α = 0.2. Find u and û "
        "after step 2. The root of the corrected v is then 3.6. What is added to the weight in "
        "step 2?",
        (
            Blank("u", _U, {"That is u after step 1.": 0.5, "The second slope is −1.": 0.55}),
            Blank("û", _U / (1 - 0.9**2), {"At t = 2, divide by 1 − 0.9².": _U / 0.1}),
            Blank("move", _MOVE, {"Divide by 3.6 too.": -0.2 * _U / 0.19}),
        ),
        (
            "After step 1, u = 0.1 × 5 = 0.5. After step 2, u = 0.9 × 0.5 + 0.1 × (−1) = 0.35.",
            "û = 0.35 / (1 − 0.81) = 1.84.",
            "The move is −0.2 × 1.84 / 3.6 = −0.102.",
        ),
    ),
    Problem(
        "weights_left_to_fine_tune",
        "A pretrained network has layers of 100, 20, 10 and 7 units, from input to output. Your "
        "new task has 4 classes. Counting biases, how many weights do you train with both hidden "
        "layers frozen? With only the first frozen?",
        (
            Blank("both frozen", 4 * 11, {"Add the biases.": 40, "There are now 4 outputs.": 77}),
            Blank("first frozen", 10 * 21 + 4 * 11, {"The output layer is trained too.": 210}),
        ),
        (
            "The new output layer has 4 × (10 + 1) = 44 weights.",
            "The second hidden layer has 10 × (20 + 1) = 210 more, which makes 254.",
        ),
    ),
    Problem(
        "dividing_logits_by_their_sum",
        "Classes A, B and C have the logits −1, −3 and −6. Divide each logit by their sum. What "
        "shares do A and C get?",
        (
            Blank("A", -1 / -10, {"The sum is negative too, so the signs cancel.": -0.1}),
            Blank("C", -6 / -10),
        ),
        ("The sum is −10.", "A gets −1 / −10 = 0.1, and C gets −6 / −10 = 0.6."),
    ),
)
