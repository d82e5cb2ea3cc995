"""The cases that need weeks 11 to 15."""

from functools import partial
from typing import Any

import numpy as np

from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.review.case import case
from coursekit.exercises.tasks.running import ClassifierSpy, Round, run
from coursekit.models import fairness, metrics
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
                    f"We followed each picture through your function. {familiar:.0%} of those that "
                    "the model is scored on are not really new to it."
                )
            if len(seen) < 2 * len(set(seen)):
                raise NotYet("The score is honest, but the model no longer gets copies to study.")
        right = np.mean([is_read[_origins(one.asked_about)].mean() for one in rounds])
        if abs(said - right) > 0.02:
            raise NotYet(f"Our model read {right:.0%} of its test right. You report {said:.0%}.")
    return "The model still studies the copies, and is scored on handwriting that it has not seen."


def _orders(function: Any) -> str:
    rng, days = np.random.default_rng(0), np.arange(490)
    for start, growth in [(100, 0.6), (600, -0.5)]:
        sales = start + growth * days + rng.normal(0, 25, 7)[days % 7] + rng.normal(0, 3, 490)
        answer = run(function, days[:400], sales[:400], days[400:])
        said = results.numbers(answer, 90, "days ahead")
        if (error := metrics.mean_absolute_error(said, sales[400:])) > 8:
            drift = np.mean(said - sales[400:])
            kind = f"{abs(drift):.0f} too {'high' if drift > 0 else 'low'} on average"
            raise NotYet(
                f"For another shop, whose sales steadily {'rise' if growth > 0 else 'fall'}, it is "
                f"off by {error:.0f} a day, where 3 is possible. It is "
                f"{kind if abs(drift) > error / 2 else 'missing the pattern of the week'}."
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
    return "It now answers the question that was asked: of those who qualify, how many are chosen?"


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
                f"In another corridor, where γ = {gamma} and the two actions trade places at every "
                f"square, the robot sets off the wrong way from {wrong} of the 7 squares."
            )
    return "News of a reward now travels back, square by square, to where the choice is made."


CASES = (
    case(
        "bug_few_forms",
        _handwriting,
        "The new digits come from the same source as the old, so they are no harder. Pick one "
        "validation picture: what is the most similar picture in the training set?",
        "Two steps are in the wrong order. Keep both.",
    ),
    case(
        "bug_growing_shop",
        _orders,
        "Compare the forecast for one day with that for the same weekday twelve weeks later. Which "
        "leaf does each of them land in?",
        "A leaf answers with a mean of sales that it has seen. Let a straight line carry the "
        "growth (`np.polyfit`), and give the forest what is left over.",
    ),
    case(
        "bug_clean_audit",
        _audit,
        "Say in words what the function takes the mean of, and among whom. Then read the question "
        "in its docstring.",
        "A share has a denominator. Should it be the people who were chosen, or the people who "
        "qualify?",
    ),
    case(
        "bug_corridor",
        _robot,
        "Print `Q`. Which squares have learned anything, and how should the others hear of it?",
        "Write out the Bellman equation, and compare it with the target, symbol by symbol.",
    ),
)
