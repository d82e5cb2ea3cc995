"""Diagnosing models, by hand."""

import numpy as np

from coursekit.exercises.problem import Blank, Problem
from coursekit.models import logistic, metrics, selection
from coursekit.models.types import Array

_HALF = "The ½ is missing."


def _mean_of(X: Array, y: Array) -> float:
    return float(np.mean(y))


def _error(h: float, X: Array, y: Array) -> float:
    return float(np.mean((h - y) ** 2) / 2)


def _f1_at(threshold: float) -> float:
    h, y = np.array([0.1, 0.3, 0.5, 0.7, 0.9]), np.array([0, 1, 0, 0, 1])
    return metrics.f1_score(*metrics.precision_recall(h >= threshold, y))


_FOLDS, _FITS = np.array([1, 3, 5]), np.array([5, 7, 9])
_TRAIN, _VAL = np.array([1, 5, 9]), np.array([2, 8])
(_J_TRAIN,), (_J_VAL,) = selection.learning_curve(_mean_of, _error, _TRAIN, _TRAIN, _VAL, _VAL, [2])
_NOT_THE_AVERAGE = "That is the average of P and R. F₁ is 2PR / (P + R)."

PROBLEMS = (
    Problem(
        "error_with_and_without_penalty",
        "On two examples, a line with θ₀ = 5 and θ₁ = 2 has errors of 1 and −3. What is its "
        "squared-error cost J with λ = 0, and with λ = 3?",
        (
            Blank("λ = 0", (1 + 9) / 4, {"Divide the sum of squares by 2m, which is 4.": 5.0}),
            Blank(
                "λ = 3",
                (1 + 9 + 3 * 2**2) / 4,
                {
                    "θ₀ is not penalized.": (10 + 3 * 29) / 4,
                    "The penalty is also divided by 2m.": 2.5 + 12,
                    "That is only the penalty. Add the cost without it.": 3.0,
                    "The penalty uses the square of θ₁.": (10 + 6) / 4,
                },
            ),
        ),
        (
            "Without a penalty, J = (1 + 9) / (2 × 2) = 2.5.",
            "The penalty is λθ₁² / 2m = 3 × 4 / 4 = 3. It leaves out θ₀.",
            "With it, J = 2.5 + 3 = 5.5.",
        ),
    ),
    Problem(
        "choose_lambda_from_a_table",
        "For λ = 0, 1 and 10, the training errors are 2, 4 and 8. The validation errors are 9, 5 "
        "and 7. The test errors are 10, 6.5 and 6. Which λ do you choose, and which error do you "
        "report?",
        (
            Blank(
                "λ",
                (0, 1, 10)[np.argmin([9, 5, 7])],
                {
                    "The training error always prefers the smallest λ.": 0,
                    "That has the lowest test error, but the test set must not choose.": 10,
                },
            ),
            Blank(
                "error",
                6.5,
                {
                    "The validation set made the choice, so its error is probably too low.": 5.0,
                    "Report the test error of the λ that the validation set chose.": 6.0,
                    "That is the training error, which does not measure generalization.": 4.0,
                },
            ),
        ),
        (
            "Choose by the validation error. The lowest is 5, at λ = 1.",
            "Report that model's test error, 6.5. In real work you would not compute the others.",
        ),
    ),
    Problem(
        "three_folds_by_hand",
        "Three folds hold the targets 1, 3 and 5. The model predicts the mean of its training "
        "targets. A fold's error is ½ × (prediction − target)². What is the cross-validation "
        "error?",
        (
            Blank(
                "error",
                selection.cross_validation_error(_mean_of, _error, _FOLDS, _FOLDS, 3),
                {
                    "That is the sum of the three errors. Take their mean.": 9.0,
                    _HALF: 6.0,
                    "Each round must train without its own fold.": _error(3, _FOLDS, _FOLDS),
                },
            ),
        ),
        (
            "Without the 1, the prediction is 4, and the error is ½ × 3² = 4.5.",
            "Without the 3, the prediction is 3, and the error is 0.",
            "Without the 5, the prediction is 2, and the error is ½ × 3² = 4.5.",
            "The mean is 9 / 3 = 3.",
        ),
    ),
    Problem(
        "bias_and_variance_at_one_point",
        "At one x, the truth is 6. Three fits predict 5, 7 and 9. What are bias² and the variance, "
        "each with its ½?",
        (
            Blank("bias²", (_FITS.mean() - 6) ** 2 / 2, {_HALF: 1.0}),
            Blank(
                "variance",
                _FITS.var() / 2,
                {
                    _HALF: _FITS.var(),
                    "Compare each fit with the average fit, not the truth.": 11 / 6,
                    "Divide by the number of fits.": 4.0,
                },
            ),
        ),
        (
            "The average prediction is 7, which misses by 1. So bias² = ½ × 1² = 0.5.",
            "The fits differ from 7 by −2, 0 and 2. The variance is ½ × (4 + 0 + 4) / 3 = 1.33.",
            "They add up to the error, ½ × (1 + 1 + 9) / 3 = 1.83.",
        ),
    ),
    Problem(
        "two_ratios_of_a_diagnosis",
        "The baseline is 8, the training error is 12, and the validation error is 14.4. Find the "
        "ratio that tests for bias, and the one that tests for variance.",
        (
            Blank(
                "bias",
                12 / 8,
                {
                    "Use the training error, not the validation error.": 14.4 / 8,
                    "Divide the training error by the baseline.": 8 / 12,
                },
            ),
            Blank(
                "variance",
                14.4 / 12,
                {
                    "Divide by the training error, not the baseline.": 14.4 / 8,
                    "Divide the validation error by the training error.": 12 / 14.4,
                },
            ),
        ),
        (
            "Training / baseline is 12 / 8 = 1.5, which is above 1.25.",
            "Validation / training is 14.4 / 12 = 1.2, which is not.",
            "So the diagnosis is high bias.",
        ),
    ),
    Problem(
        "learning_curve_point_by_hand",
        "A model predicts the mean of its training targets. The training targets are 1, 5 and 9, "
        "and the validation targets are 2 and 8. What are the learning curve's two errors (half "
        "the mean square) at m = 2?",
        (
            Blank(
                "training",
                _J_TRAIN,
                {
                    "Score only the two examples that it trained on.": _error(3, _TRAIN, _TRAIN),
                    "Train only on the first two examples.": _error(5, _TRAIN, _TRAIN),
                    _HALF: 2 * _J_TRAIN,
                },
            ),
            Blank(
                "validation",
                _J_VAL,
                {"Train only on the first two examples.": _error(5, _VAL, _VAL), _HALF: 2 * _J_VAL},
            ),
        ),
        (
            "Train on the first two targets, 1 and 5. The prediction is 3.",
            "On those two, the error is (4 + 4) / (2 × 2) = 2.",
            "On the validation targets, it is (1 + 25) / (2 × 2) = 6.5.",
        ),
    ),
    Problem(
        "most_that_a_fix_can_gain",
        "A filter makes 60 mistakes on 2,000 messages. Of those mistakes, 24 are newsletters. What "
        "percentage would be wrong if you fixed every newsletter?",
        (
            Blank(
                "percent",
                100 * (60 - 24) / 2000,
                {
                    "That is the gain. How much is left?": 100 * 24 / 2000,
                    "Divide by all the messages, not by the mistakes.": 100 * 36 / 60,
                    "That is the share. Multiply it by 100.": 36 / 2000,
                },
            ),
        ),
        ("60 − 24 = 36 mistakes would remain.", "That is 100 × 36 / 2,000 = 1.8 percent."),
    ),
    Problem(
        "precision_and_recall_from_counts",
        "Of 500 patients, 20 are ill. A model predicts that 25 are ill, and 15 of those really "
        "are. What are its precision and recall?",
        (
            Blank(
                "precision",
                15 / 25,
                {"That is recall. Precision divides by the predicted positives.": 15 / 20},
            ),
            Blank(
                "recall",
                15 / 20,
                {
                    "That is precision. Recall divides by the actual positives.": 15 / 25,
                    "Divide by the ill patients, not by all patients.": 15 / 500,
                },
            ),
        ),
        (
            "TP = 15, FP = 25 − 15 = 10, and FN = 20 − 15 = 5.",
            "Precision is 15 / 25 = 0.6.",
            "Recall is 15 / 20 = 0.75.",
        ),
    ),
    Problem(
        "f1_at_two_thresholds",
        "Two ill patients have h = 0.3 and 0.9. Three healthy ones have 0.1, 0.5 and 0.7. Predict "
        "1 when h ≥ threshold. What is F₁ at thresholds of 0.3 and 0.5?",
        (
            Blank(
                "at 0.3",
                _f1_at(0.3),
                {_NOT_THE_AVERAGE: 0.75, "An h equal to the threshold predicts 1.": _f1_at(0.4)},
            ),
            Blank(
                "at 0.5",
                _f1_at(0.5),
                {_NOT_THE_AVERAGE: 5 / 12, "An h equal to the threshold predicts 1.": _f1_at(0.6)},
            ),
        ),
        (
            "At 0.3, four are predicted ill, and two of them are. P = 2/4 and R = 2/2.",
            "So F₁ = 2 × 0.5 × 1 / 1.5 = 0.667.",
            "At 0.5, three are predicted ill, and one of them is. P = 1/3 and R = 1/2.",
            "So F₁ = (1/3) / (5/6) = 0.4.",
        ),
    ),
    Problem(
        "auc_by_counting_pairs",
        "Two ill patients have h = 0.8 and 0.3. Four healthy ones have 0.7, 0.5, 0.4 and 0.1. What "
        "is the AUC?",
        (
            Blank(
                "AUC",
                sum(ill > well for ill in (0.8, 0.3) for well in (0.7, 0.5, 0.4, 0.1)) / 8,
                {
                    "That is the share of pairs in the wrong order.": 3 / 8,
                    "Divide by the number of pairs, which is 2 × 4.": 5 / 6,
                },
            ),
        ),
        (
            "There are 2 × 4 = 8 pairs of one ill and one healthy patient.",
            "0.8 is above all four healthy patients, and 0.3 is above one.",
            "So the AUC is 5 / 8 = 0.625.",
        ),
    ),
    Problem(
        "perceptron_and_logistic_step",
        "An example has y = 1 and θᵀx = 1. What is y − h for a perceptron, and for logistic "
        "regression?",
        (
            Blank("perceptron", 0, {"θᵀx is above 0, so the perceptron's h is 1.": 1}),
            Blank(
                "logistic",
                1 - float(logistic.sigmoid(np.array(1.0))),
                {"That is h. Subtract it from y.": float(logistic.sigmoid(np.array(1.0)))},
            ),
        ),
        (
            "The perceptron predicts h = 1, so y − h = 0, and θ does not change.",
            "Logistic regression predicts h = 1 / (1 + e⁻¹) = 0.731, so y − h = 0.269.",
        ),
    ),
)
