"""The cases that need weeks 11 to 15."""

from functools import partial
from typing import Any

import numpy as np

from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.review.case import case
from coursekit.exercises.tasks.running import ClassifierSpy, Round, run
from coursekit.models import fairness, linear, metrics
from coursekit.models.types import Array

_PICTURES = 100


def _origins(rows: Any) -> Array:
    """Each of our pictures is one flat shade, which no shift or warp changes."""
    return np.rint(_PICTURES * np.median(np.reshape(rows, (len(rows), -1)), axis=1)).astype(int)


def _look_up(answers: Array, rows: Any) -> Array:
    return answers[_origins(rows)]


def _handwriting(function: Any) -> str:
    numbers = np.arange(_PICTURES)
    pictures, labels = np.ones((1, 28, 28)) * numbers[:, None, None] / _PICTURES, numbers % 10
    for share in (0.3, 0.8):
        rounds: list[Round] = []
        is_read = np.random.default_rng(0).random(_PICTURES) < share
        answers = np.where(is_read, labels, (labels + 1) % 10)
        spy = ClassifierSpy(partial(_look_up, answers), rounds.append)
        answer = run(function, spy, pictures, labels, np.random.default_rng(0))
        said = results.number(answer, "the accuracy")
        if not rounds or any(one.trained_on is None for one in rounds):
            raise NotYet("The `model` that is passed in has to be trained, and then scored.")
        for one in rounds:
            seen, asked = _origins(one.trained_on), _origins(one.asked_about)
            if (familiar := np.isin(asked, seen).mean()) > 0:
                raise NotYet(
                    f"Of the pictures that the model is scored on, {familiar:.0%} come from the "
                    "same original as one of its training pictures."
                )
            if len(seen) < 2 * len(set(seen)):
                raise NotYet("The validation pictures are new. But training needs the copies too.")
        right = np.mean([is_read[_origins(one.asked_about)].mean() for one in rounds])
        if abs(said - right) > 0.02:
            raise NotYet(
                f"Another model's validation accuracy is {right:.0%}. You report {said:.0%}."
            )
    return "The model trains with copies, and is scored on handwriting that it has not seen."


def _faults(errors: Array, days: Array) -> str:
    """Split the errors into a level, a trend and a weekly pattern, and name each large part."""
    X = np.column_stack([days - days.mean(), np.eye(7)[days % 7]])
    theta = linear.least_squares(X, errors)
    level, trend, weekly = errors.mean(), theta[0] * np.ptp(days), np.std(theta[1:])
    faults = []
    if abs(level) > 4:
        faults.append(f" On average, it is {abs(level):.0f} too {'high' if level > 0 else 'low'}.")
    if abs(trend) > 15:
        faults.append(
            f" It does not follow the trend: forecast minus sales "
            f"{'rises' if trend > 0 else 'falls'} by {abs(trend):.0f} over the {len(days)} days."
        )
    if weekly > 5:
        faults.append(" The differences between the weekdays are wrong.")
    return "".join(faults)


def _orders(function: Any) -> str:
    rng, days = np.random.default_rng(0), np.arange(490)
    for start, growth in [(100, 0.6), (600, -0.5)]:
        sales = start + growth * days + rng.normal(0, 25, 7)[days % 7] + rng.normal(0, 3, 490)
        answer = run(function, days[:400], sales[:400], days[400:])
        said = results.numbers(answer, 90, "days ahead")
        if (error := metrics.mean_absolute_error(said, sales[400:])) > 8:
            raise NotYet(
                f"For another shop, whose sales steadily {'rise' if growth > 0 else 'fall'}, its "
                f"mean absolute error is {error:.0f}, and 3 is possible."
                f"{_faults(said - sales[400:], days[400:])}"
            )
    return "It follows the trend beyond the days that it has seen, and keeps the weekly pattern."


def _audit(function: Any) -> str:
    rng = np.random.default_rng(0)
    for count in (2, 3):
        groups = rng.integers(count, size=600)
        y = (rng.random(600) < 0.2 + 0.2 * groups).astype(int)
        chosen = (rng.random(600) < np.where(y, 0.35 + 0.25 * groups, 0.1)).astype(int)
        said = results.numbers(run(function, chosen, y, groups), count, "groups")
        right = fairness.rates_by_group(chosen, y, groups)[:, fairness.TRUE_POSITIVE]
        if not np.allclose(said, right, atol=0.006):
            group = np.abs(said - right).argmax()
            deserving = (groups == group) & (y == 1)
            raise NotYet(
                f"In another audit, group {group} has {deserving.sum()} people who qualify, and "
                f"{chosen[deserving].sum()} of them are chosen. You report {said[group]:.2f}."
            )
    return "In two other audits, it gives each group's true positive rate."


def _robot(function: Any) -> str:
    rng, squares = np.random.default_rng(0), np.arange(9)
    for prizes, gamma in [((6, 1), 0.9), ((2, 9), 0.6)]:
        names = rng.permutation(9)  # so that the squares' numbers say nothing about the way
        leads_to, rewards, is_end = np.zeros((9, 2), int), np.zeros((9, 2)), np.zeros(9, bool)
        leads_to[names] = names[np.clip(squares[:, None] + [-1, 1], 0, 8)]
        rewards[names[1], 0], rewards[names[7], 1] = prizes
        is_end[names[[0, 8]]] = True
        swapped = names[1::2]  # so that repeating one action leads nowhere
        leads_to[swapped], rewards[swapped] = leads_to[swapped, ::-1], rewards[swapped, ::-1]
        answer = run(function, leads_to, rewards, is_end, gamma, rng)
        said, inner = results.numbers(answer, 9, "squares"), squares[1:8]
        right = prizes[1] * gamma ** (7 - inner) > prizes[0] * gamma ** (inner - 1)
        if wrong := np.sum(said[names[inner]] != (right + inner) % 2):
            raise NotYet(
                f"In another corridor, γ = {gamma}, and action 0 goes left in some squares and "
                f"right in others. Your policy goes the wrong way from {wrong} of the 7 squares."
            )
    return "In two other corridors, it finds the best action in every square."


CASES = (
    case(
        "bug_few_forms",
        _handwriting,
        "The new digits come from the same source as the old, so they are no harder. Think of "
        "one validation picture. Which training picture is most similar to it?",
        "Two steps are in the wrong order, and you need both. The model takes rows of pixels, so "
        "reshape pictures that get no copies with `.reshape(-1, 784)`.",
    ),
    case(
        "bug_growing_shop",
        _orders,
        "Compare the forecast for day 500 with that for day 584, twelve weeks later. Which leaf "
        "of a tree does each day reach?",
        "A leaf predicts a mean of training sales. Fit a line to the growth, with "
        "`linear.normal_equation(add_ones(days), sales)`. Train the forest on the residuals, and "
        "add the two forecasts.",
    ),
    case(
        "bug_clean_audit",
        _audit,
        "Say in words which people are `counted`. Then read the function's docstring.",
        "Should the share be out of the people who were chosen, or out of the people who qualify?",
    ),
    case(
        "bug_corridor",
        _robot,
        "Print `Q` inside the function. Which states have values other than 0? Where should the "
        "other states get their values from?",
        "The target is the reward, plus γ times the best Q of one state. Which state should that "
        "be?",
    ),
)
