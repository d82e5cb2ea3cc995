"""Week 11 on your own: finding every 7 in a line of handwriting that nobody has cut up."""

from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results
from coursekit.models import metrics
from coursekit.models.types import Array
from coursekit.words import counted

LEAST_F1 = 0.8
NEAR = 6
_PRACTICE, _SEARCHED = slice(0, 1500), slice(1500, 2000)


def _line(which: slice) -> tuple[Array, Array, Array]:
    """Digits at uneven distances: the picture, the left edge of each one's square, its label."""
    digits = datasets.load("digits")
    squares, labels = digits["pixels"][which].reshape(-1, 28, 28) / 255, digits["labels"][which]
    lefts = np.cumsum(np.random.default_rng(which.start).integers(17, 25, len(labels)))
    line = np.zeros((28, lefts[-1] + 48))
    for square, left in zip(squares, lefts, strict=True):
        line[:, left : left + 28] = np.maximum(line[:, left : left + 28], square)
    return line, lefts, labels


def load() -> tuple[Array, Array, Array]:
    """A line to learn from, the column at which each of its 7s begins, and the line to search."""
    practice, lefts, labels = _line(_PRACTICE)
    return practice, lefts[labels == 7], _line(_SEARCHED)[0]


def _assess(result: Any) -> str:
    wanted = "one column number for each 7 that you find"
    columns = np.atleast_1d(results.array(result, wanted).squeeze())
    if columns.ndim != 1 or (columns.size and columns.max() <= 1):
        raise NotYet(f"Hand in {wanted}: where the windows are, and not their scores.")
    line, lefts, labels = _line(_SEARCHED)
    close = abs(columns[:, None] - lefts) <= NEAR  # a row for each find, a column for each digit
    sevens, on_seven = np.sum(labels == 7), close[:, labels == 7].any(axis=1)
    caught = close[:, labels == 7].any(axis=0).sum()
    repeats, false = on_seven.sum() - caught, np.sum(~on_seven)
    f1 = metrics.f1_score(caught / max(len(columns), 1), caught / sevens)
    centered = (abs(columns[:, None] - 14 - lefts[labels == 7]) <= NEAR).any(axis=0).sum()
    found = (
        f"You found {caught} of the {sevens} sevens, with {counted(false, 'false alarm')} and "
        f"{counted(repeats, 'repeat')}, so F₁ is {f1:.2f}."
    )
    if round(f1, 2) >= LEAST_F1:  # judged as shown
        return f"{found} That reaches the target of {LEAST_F1}."
    if len(columns) > 10 and columns.max() < 0.55 * line.shape[1]:
        advice = "They all lie toward the left. A window's column is its number times the stride."
    elif centered > max(2 * caught, sevens / 2):
        advice = "These are the middles of the 7s. Hand in the left edge of each one's square."
    elif repeats > max(false, sevens - caught):
        advice = "Several of your columns are on the same 7. Non-maximum suppression keeps one."
    elif sevens - caught >= false:
        advice = (
            "You miss many of the 7s. The threshold may be too strict, the stride too long, "
            "or the classifier too little trained."
        )
    elif (between := np.sum(~close.any(axis=1))) < false / 4:
        advice = (
            "Most of the false alarms are other digits. Raise the threshold, or train on more "
            "windows that hold no 7."
        )
    else:
        advice = (
            f"Of the false alarms, {between} lie between two digits. Has the classifier trained on "
            "windows like that, labeled 0? If it has, raise the threshold."
        )
    raise NotYet(f"{found} {advice}")


TASKS = (
    Task(
        "find_the_sevens",
        "week11_photo_ocr",
        _assess,
        hints=(
            "The training set should look like what the scan will meet, so make it by scanning: "
            "`sliding_windows(practice_line, (28, 28), 2)`. Window number i begins at column 2i.",
            "Label a window 1 if it begins within 2 columns of a 7. Label all the others 0, even "
            "those that hold part of a 7. `weights = fit_network(X, y, [30], 10, 0.5)` trains on "
            "that, and `network.forward(weights, X)[-1][:, 0]` gives the probabilities.",
            "Scan with a pyramid of one level, `[long_line]`. Keep the hits above 0.5, and use "
            "non-maximum suppression with a limit of 0.4. Hand in the left side of each box.",
        ),
    ),
)
