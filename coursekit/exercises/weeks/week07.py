"""Support vector machines and the spam pipeline."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.exercises.weeks.common import random_design
from coursekit.inspection import Function
from coursekit.models import mail, svm, vocabulary
from coursekit.models.features import add_ones
from coursekit.models.types import Array


def _examples(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([0.5, 2.0]), add_ones(np.array([-1.0, 0.0, 1.0])), np.array([0, 1, 0]), 10.0
    for m, n, C in ((1, 1, 1.0), (5, 3, 0.1), (40, 6, 3.0)):
        yield *random_design(rng, m, n), rng.integers(0, 2, m), C
    X, y = add_ones(np.array([-2.0, 1.0, 40.0])), np.array([0, 1, 1])
    yield np.array([0.0, 1.0]), X, y, 100  # no example is inside the margin
    yield np.zeros(2), X / 3, y, 0.01


def _hinges(theta: Array, X: Array, y: Array) -> Array:
    return np.maximum(0, 1 - (2 * y - 1) * (X @ theta))


def _penalty(theta: Array) -> float:
    return np.sum(theta[1:] ** 2) / 2


def _pairs(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([3.0, 0.0]), np.array([0.0, 4.0]), 5.0
    yield np.array([[1.0, 1.0], [2.0, 1.0], [3.0, 3.0]]), np.ones(2), 2.0
    yield rng.normal(size=(4, 4)).round(2), rng.normal(size=4).round(2), 1.5
    yield np.array([[0.1], [1000.0]]), np.zeros(1), 0.2
    yield np.array([[0.0, 0.03]]), np.zeros(2), 0.03
    yield np.array([1300.0]), np.array([1000.0]), 200


def _kernel_with(exponent: Callable[[Array, float], Array]) -> Function:
    return lambda a, b, sigma: np.exp(-exponent(np.sum((a - b) ** 2, axis=-1), sigma))


def _searches(rng: np.random.Generator) -> Iterator[Case]:
    for stripes, Cs, sigmas in (
        (2, [0.01, 10.0], [0.02, 0.5]),
        (6, [30.0, 3.0, 0.01], [0.01, 0.2, 5.0, 20.0]),
        (1, [0.001, 0.01, 2.0], [0.01, 1.0]),
    ):
        X = rng.uniform(-2, 2, (120, 1)).round(2)
        y = ((np.sin(stripes * X[:, 0]) > 0) ^ (rng.random(120) < 0.1)).astype(int)
        yield X[:60], y[:60], X[60:], y[60:], Cs, sigmas
    X, y = np.c_[np.linspace(-1, 1, 10), np.full(10, 0.5)], (np.arange(10) > 2).astype(int)
    yield X, y, X, 1 - y, [100, 0.001], [1]  # every pair is wrong more often than right


def _error(pair: Sequence[float], X: Array, y: Array, X_val: Array, y_val: Array) -> float:
    return np.mean(svm.fit_gaussian_svm(X, y, *pair).predict(X_val) != y_val)


def _not_the_best(answer: tuple[float, float], *case: Array) -> str | None:
    *data, Cs, sigmas = case
    if answer[0] not in Cs or answer[1] not in sigmas:
        return "Return a value from `Cs` and then a value from `sigmas`."
    best = svm.choose_c_and_sigma(*case)  # type: ignore[arg-type]
    own, lowest = _error(answer, *data), _error(best, *data)
    if own > lowest:
        return f"Your pair has validation error {own:.3f}, but {best} reaches {lowest:.3f}."
    return None


def _searches_with(pick: Function, on_training: bool = False) -> list[Function]:
    """One search for each usual way of breaking a tie: first, last, smallest or largest pair."""

    def search(order: Function, *case: Array) -> Case:
        X, y, X_val, y_val, Cs, sigmas = case
        scored = (X, y) if on_training else (X_val, y_val)
        return pick(order(list(product(Cs, sigmas))), key=lambda pair: _error(pair, X, y, *scored))

    orders: list[Function] = [list, reversed, sorted, partial(sorted, reverse=True)]
    return [partial(search, order) for order in orders]


def _texts(rng: np.random.Generator) -> Iterator[Case]:
    yield ("Win $500 NOW!",)
    yield ("See https://example.com/a1 or WWW.EXAMPLE.ORG, or write to desk@example.com.",)
    yield ("A well-known café:\n2 teas\tfor €3.50, or £££ @noon",)
    yield ("no_reply mp3player, again and again http://desk@example.com",)
    yield ("Awww, yeww. Yes//no :/ (www.example.org) ftp://files us$dollars 3.14 a I me@home",)
    yield ("",)
    yield (" \n",)


def _normalize_with(
    lower: Callable[[str], str] = str.lower,
    money: str = " MONEY ",
    number: str = " NUMBER ",
    address: str = "@.",
    digits: str = r"\d+",
    word: str = r"[^\W\d_]{2,}",
) -> Callable[[str], list[str]]:
    def words(piece: str) -> list[str]:
        if "://" in piece or "www." in piece:
            return ["LINK"]
        if all(sign in piece for sign in address):
            return ["ADDRESS"]
        piece = re.sub(r"[$€£]+", money, piece)
        return re.findall(word, re.sub(digits, number, piece))

    return lambda text: [w for piece in lower(text).split() for w in words(piece)]


def _messages(rng: np.random.Generator) -> Iterator[Case]:
    yield ["free", "tea", "free", "zebra"], ["tea", "click", "free"]
    yield ["offer", "NUMBER"], ["off", "number", "offer", "NUMBER", "the"]
    yield ["zebra"], ["tea", "click"]
    yield [], ["tea", "click", "free"]


EXERCISES = (
    Exercise(
        "svm_cost",
        svm.cost,
        _examples,
        hints=(
            "With `z = X @ theta`, the two branches are `np.maximum(0, 1 - z)` and "
            "`np.maximum(0, 1 + z)`.",
            "Switch between them with `y` and `1 - y`, add them up, multiply by C, and then add "
            "half the sum of `theta[1:] ** 2`.",
        ),
        mistakes=(
            Mistake(
                "The losses are added up, not averaged: this cost has no 1/m.",
                lambda t, X, y, C: C * _hinges(t, X, y).mean() + _penalty(t),
                lambda t, X, y, C: svm.cost(t, X, y, C) / len(y),
            ),
            Mistake(
                "θ₀ is penalized. Leave it out of the sum with `theta[1:]`.",
                lambda t, X, y, C: svm.cost(t, X, y, C) + t[0] ** 2 / 2,
            ),
            Mistake(
                "The ½ is missing from the penalty.",
                lambda t, X, y, C: svm.cost(t, X, y, C) + _penalty(t),
            ),
            Mistake(
                "C multiplies the losses, and only the losses.",
                lambda t, X, y, C: _hinges(t, X, y).sum() + C * _penalty(t),
                lambda t, X, y, C: C * svm.cost(t, X, y, 1),
            ),
            Mistake(
                "The two branches are swapped: for y = 1, the loss is max(0, 1 − z).",
                lambda t, X, y, C: svm.cost(t, X, 1 - y, C),
            ),
            Mistake(
                "max(0, 1 − yz) is for labels of −1 and 1. Here they are 0 and 1.",
                lambda t, X, y, C: C * np.maximum(0, 1 - y * (X @ t)).sum() + _penalty(t),
            ),
        ),
    ),
    Exercise(
        "gaussian_kernel",
        svm.gaussian_kernel,
        _pairs,
        hints=(
            "`a - b` subtracts b from every row of a. Square that, and sum with `axis=-1`.",
            "Divide the squared distance by `(2 * sigma**2)`, negate it, and take `np.exp`.",
        ),
        on_overflow="The exponent is never positive: is the minus sign missing?",
        mistakes=(
            Mistake(
                "The distance must be squared: add up the squared differences, and take no root.",
                _kernel_with(lambda d2, s: np.sqrt(d2) / (2 * s**2)),
            ),
            Mistake(
                "Square each difference first, and add up afterward.",
                lambda a, b, sigma: np.exp(-(np.sum(a - b, axis=-1) ** 2) / (2 * sigma**2)),
            ),
            Mistake("The minus sign is missing.", _kernel_with(lambda d2, s: -d2 / (2 * s**2))),
            Mistake("The 2 is missing from 2σ².", _kernel_with(lambda d2, s: d2 / s**2)),
            Mistake(
                "The denominator is 2σ²: square σ, and only σ.",
                _kernel_with(lambda d2, s: d2 / (2 * s)),
                _kernel_with(lambda d2, s: d2 / (2 * s) ** 2),
            ),
            Mistake(
                "`/ 2 * sigma**2` multiplies by σ². Put the denominator in parentheses.",
                _kernel_with(lambda d2, s: d2 / 2 * s**2),
            ),
            Mistake(
                "You added up over all the rows at once. Each gets its own sum, with `axis=-1`.",
                lambda a, b, sigma: np.exp(-np.sum((a - b) ** 2) / (2 * sigma**2)),
            ),
        ),
    ),
    Exercise(
        "choose_c_and_sigma",
        svm.choose_c_and_sigma,
        _searches,
        needs="scikit-learn",
        hints=(
            "Put a loop over `sigmas` inside a loop over `Cs`. Train on X and y every time.",
            "The error is `np.mean(model.predict(X_val) != y_val)`. Remember the lowest so far, "
            "and the pair that gave it.",
        ),
        objection=_not_the_best,
        mistakes=(
            Mistake(
                "You scored on the training set, which favors memorizing. Use X_val and y_val.",
                *_searches_with(min, on_training=True),
            ),
            Mistake(
                "You picked the worst pair. Keep the lowest error, or the highest accuracy.",
                *_searches_with(max),
            ),
            Mistake(
                "C and σ are swapped. Return C first.",
                lambda *case: svm.choose_c_and_sigma(*case)[::-1],
            ),
            Mistake(
                "That is the last pair tried. Return the best one that you met on the way.",
                lambda *case: (case[4][-1], case[5][-1]),
            ),
        ),
    ),
    Exercise(
        "normalize_email",
        mail.normalize,
        _texts,
        hints=(
            "Loop over `text.lower().split()`, with `if`, `elif` and `else` for the rules.",
            'In the `else`, start with `piece = re.sub(r"[$€£]+", " MONEY ", piece)`. Do the same '
            "for digits, and then add all that `re.findall` finds to your list with `+=`.",
        ),
        mistakes=(
            Mistake("The text must be put in lower case first.", _normalize_with(lower=str)),
            Mistake(
                'Every piece became LINK. `"://" or ...` is always true: write `in piece` twice.',
                lambda text: ["LINK" for _ in text.split()],
            ),
            Mistake(
                '`"@" and "." in piece` looks only for the dot: write `in piece` twice.',
                _normalize_with(address="."),
            ),
            Mistake(
                "`+=` with a string adds its letters one by one. Use `append` for a placeholder.",
                lambda text: [
                    part
                    for word in mail.normalize(text)
                    for part in (word if word in ("LINK", "ADDRESS") else [word])
                ],
            ),
            Mistake(
                "`append` puts the whole list from `re.findall` in as one item. Use `+=`.",
                lambda text: [
                    words[0] if words in (["LINK"], ["ADDRESS"]) else words
                    for words in map(mail.normalize, text.split())
                ],
            ),
            Mistake(
                "The placeholders lost their capitals. Lower the case before you put them in.",
                lambda text: [word.lower() for word in mail.normalize(text)],
            ),
            Mistake(
                'Placeholders stick to their neighbors. Put spaces around them: `" MONEY "`.',
                _normalize_with(money="MONEY", number="NUMBER"),
                _normalize_with(number="NUMBER"),
            ),
            Mistake(
                "A whole run of digits is one NUMBER: the pattern needs its `+`.",
                _normalize_with(digits=r"\d"),
            ),
            Mistake(
                "`[a-z]` knows neither the capitals of a placeholder nor letters such as é.",
                _normalize_with(word="[a-z]{2,}"),
                _normalize_with(word="[a-zA-Z]{2,}"),
            ),
        ),
    ),
    Exercise(
        "email_features",
        vocabulary.features,
        _messages,
        hints=(
            "There is one entry for each word of the vocabulary, so loop over that.",
            "`word in words` is True or False, and `np.array(..., dtype=float)` makes it 1 or 0.",
        ),
        mistakes=(
            Mistake(
                "You counted the words. An entry is 1 however often its word appears.",
                lambda words, known: np.array([words.count(word) for word in known]),
            ),
            Mistake(
                "You made an entry for each word of the message. Make one for each word of the "
                "vocabulary, so that every message gets the same length.",
                lambda words, known: np.array([word in known for word in words], dtype=float),
            ),
            Mistake(
                'Only whole words count: "off" is not in a message that says "offer".',
                lambda words, known: np.array([word in " ".join(words) for word in known]),
            ),
        ),
    ),
)
