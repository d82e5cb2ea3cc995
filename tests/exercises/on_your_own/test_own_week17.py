"""Week 17's task passes methods that read both sides of the gap, and not one that reads one."""

import re
from collections import Counter

import pytest

from coursekit.exercises.tasks import week17
from tools.support.own_tasks import objection, praise, solved

pytestmark = pytest.mark.slow
NAME = "missing_vowels"


def by_windows(*windows):
    """The most common vowel in the first window, as (before, after), that the novel has."""
    known, lines = week17.load()
    places = [found.start() for found in re.finditer("[aeiou]", known)]
    seen = {(a, b): Counter(known[i - a : i + b + 1] for i in places) for a, b in windows}

    def counts(line, vowel):
        whole = line.replace("?", vowel)
        return [seen[a, b][whole[20 - a : 21 + b]] for a, b in windows]

    return [max("aeiou", key=lambda vowel: counts(line, vowel)) for line in lines]


def test_the_solution_passes_but_not_in_another_order():
    answers = solved(NAME)["restored"]
    assert praise(NAME, answers) == praise(NAME, "".join(answers))
    assert "in the order" in objection(NAME, answers[::-1])
    assert "one label for each" in objection(NAME, answers[1:])


def test_counting_windows_around_the_gap_passes_too():
    praise(NAME, by_windows((3, 3), (2, 2), (1, 1)))


def test_predicting_from_the_left_or_from_two_neighbors_fails():
    for answers in by_windows((5, 0), (4, 0), (3, 0), (2, 0), (1, 0)), by_windows((1, 1)):
        assert "The goal is 88%" in objection(NAME, answers)
    assert "same answer" in objection(NAME, ["e"] * 500)
