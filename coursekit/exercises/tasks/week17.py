"""Week 17 on your own: restoring vowels, which needs the text on both sides."""

import re
from functools import cache
from typing import Any

import numpy as np

from coursekit import datasets
from coursekit.exercises.task import NotYet, Task
from coursekit.exercises.tasks import results

GOAL = 0.88
_VOWELS, _SIDE = "aeiou", 20


@cache
def _texts() -> tuple[str, list[str]]:
    novels = datasets.load("austen").groupby("novel")["text"].agg(" ".join)
    cleaned = {name: re.sub("[^a-z,.']+", " ", text.lower()) for name, text in novels.items()}
    known, emma = cleaned["Sense and Sensibility"], cleaned["Emma"]
    places = [i for i in range(_SIDE, len(emma) - _SIDE) if emma[i] in _VOWELS]
    chosen = np.random.default_rng(0).choice(places, 500, replace=False)
    return known, [emma[i - _SIDE : i + _SIDE + 1] for i in chosen]


def load() -> tuple[str, list[str]]:
    """One novel, and 500 lines from another. The middle character of each line is `?`."""
    known, lines = _texts()
    return known, [f"{line[:_SIDE]}?{line[_SIDE + 1 :]}" for line in lines]


def _assess(result: Any) -> str:
    vowels = [line[_SIDE] for line in _texts()[1]]
    given = list(result) if isinstance(result, str) else result
    right = np.mean(results.labels(given, len(vowels), "lines", list(_VOWELS)) == vowels)
    found = f"You restore {right:.1%} of the vowels."
    if right < 0.4:
        raise NotYet(f"{found} That is near guessing. Are your answers in the order of the lines?")
    if right < GOAL:
        raise NotYet(f"{found} The goal is {GOAL:.0%}. Do you use several characters on each side?")
    return found


TASKS = (
    Task(
        "missing_vowels",
        "week17_language",
        _assess,
        hints=(
            'After "the h", several vowels are likely. What tells you which one is in "the h?use"?',
            "Put each vowel into the gap in turn. A wrong one makes the characters after it "
            "unlikely. So score the vowel and the next five characters with a 6-gram model.",
            "Use `count_ngrams(clean_text)`. For each of those six places, take the probability of "
            "its character, given the text before it. Keep the vowel with the lowest perplexity.",
        ),
    ),
)
