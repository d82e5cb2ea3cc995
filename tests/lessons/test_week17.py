"""The claims that week 17 makes. Those about trained networks leave room for another machine."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

from coursekit.models import attention, language
from tools.support.lesson_runner import run_lesson

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("week17")]


@pytest.fixture(scope="module")
def lesson():
    return run_lesson("week17")


def test_the_worked_examples():
    training = np.arange(100)[:, None] < [100, 25, 10, 100]
    found = language.tf_idf(np.array([[10, 2, 2, 186]]), training)
    assert list(found[0, :3].round(3)) == [0, 0.014, 0.023]
    similar = language.cosine_similarities(np.array([[12, 5], [0, 5]]), np.array([4, 3]))
    assert list(similar.round(2)) == [0.97, 0.6]
    smoothed = language.ngram_probabilities(np.array([[11, 7], [6, 0], [0, 0]]), 2)
    assert_allclose(smoothed[:, 0], [0.6, 0.9, 0.9])
    assert language.perplexity(1 / np.array([8, 4, 2])) == 4
    keys = np.array([(2, 1, 0, 0), (0, 1, 0, 2), (0, 0, 2, 1)])
    weights = attention.attend(np.array([2, 0, 1, 0]), keys, np.eye(3))
    assert list(weights.round(3)) == [0.665, 0.09, 0.245]
    assert round(weights @ [10, 50, 20], 2) == 16.05


def test_whole_chapters_are_held_out(lesson):
    assert list(lesson.austen.groupby("novel", sort=False).size()) == [50, 61, 55]
    parts = lesson.training, lesson.validation, lesson.test_chapters
    assert sorted(i for part in parts for i in part.index) == list(range(166))
    assert len(lesson.alphabet) == 30 and round(len(lesson.book), -4) == 400_000


def test_names_give_the_novel_away(lesson):
    assert lesson.novel_scores == pytest.approx({"all words": 0.97, "no names": 0.73}, abs=0.005)
    assert "['elinor', 'elizabeth', 'emma']" in "".join(lesson.printed)
    assert np.bincount(lesson.y_test).max() / len(lesson.y_test) < 0.4


def test_neighbors_need_more_than_two_dimensions(lesson):
    lab, family = lesson.lab("word_neighbors"), {"father", "mother", "brother"}
    assert family == set(lab.at()["nearest"][:3]) and not family & set(lab.at(d=2)["nearest"])
    assert {"evening", "night"} <= set(lab.at(word="morning")["nearest"])
    assert {"three", "four", "five"} <= set(lab.at(word="two")["nearest"])
    assert lab.at(word="good")["nearest"][:2] == ["and", "of"]


def test_three_analogies_work_and_two_fail(lesson):
    asked = "he his she", "go went come", "is was are", "see saw know", "he husband she"
    answers = [lesson.analogy(*question.split()) for question in asked]
    assert answers == ["her", "came", "were", "lost", "father"]
    assert {"knew", "wife"} <= set(lesson.vocabulary)


@pytest.mark.parametrize("d", [20, 50, 100])
def test_the_stereotypes_do_not_depend_on_the_dimensions(lesson, d):
    E, column = lesson.coordinates[:, :d], lesson.column
    for word, closer in {"elegance": "woman", "smile": "woman", "income": "man"}.items():
        similarity = language.cosine_similarities(E, E[column[word]])
        assert max("man", "woman", key=lambda other: similarity[column[other]]) == closer


def test_a_long_context_overfits(lesson):
    assert np.all(np.diff(lesson.on_training) < 0)
    assert lesson.ns[lesson.on_validation.argmin()] == 6
    assert np.all(np.diff((lesson.on_validation - lesson.on_training)[3:]) > 0)


def test_what_n_and_the_temperature_do_to_the_samples(lesson):
    def frames(**settings):
        return [lesson.lab("sampling").at(seed=seed, **settings) for seed in range(1, 6)]

    def real(**settings):
        return np.mean([frame["real"] for frame in frames(**settings)])

    def variety(**settings):
        return len({word for frame in frames(**settings) for word in frame["sample"].split()})

    assert real(n=2) < 0.5 and real() > 0.9 and real(temperature=3) < 0.6
    assert variety(temperature=0.1) < 0.6 * variety(temperature=1)


def test_a_short_text_is_copied(lesson):
    lab = list(lesson.shown.values())[2]
    samples = [lab.at(n=8, seed=seed)["sample"] for seed in range(1, 6)]
    assert np.mean([s[i : i + 12] in lesson.own for s in samples for i in range(14, 160)]) > 0.6
    contexts = Counter(lesson.own[i : i + 7] for i in range(len(lesson.own) - 7))
    assert np.mean(np.array([*contexts.values()]) == 1) > 0.8


def test_attention_learns_to_look_up_and_a_dense_network_does_not(lesson):
    lab = lesson.lab("lookup_attention")
    for query in range(8):
        assert_allclose(lab.at(epoch=0, query=query)["weights"], 1 / 8, atol=0.02)
        assert lab.at(epoch=10, query=query)["weights"][query] > 0.95
    most_common = np.mean(lesson.X_new[:, :8, 26:].sum(axis=1).argmax(axis=1) == lesson.y_new)
    assert lesson.accuracies["attention"][-1] == 1
    assert 0.2 < lesson.accuracies["dense"][-1] < min(0.3, most_common)
    small, large = (sum(w.value.size for w in run[0]) for run in (lesson.lookups, lesson.rivals))
    assert round(large / small) == 14


def test_the_transformer_cannot_see_ahead(lesson):
    tokens = lesson.cut[:1, :-1]
    changed = np.where(np.arange(16) < 9, tokens, (tokens + 1) % 30)
    before, after = (lesson.transformer(lesson.learned, t).value for t in (tokens, changed))
    assert list(np.isclose(before, after).all(axis=1)) == [True] * 9 + [False] * 7
    assert "the same as masked_attention: True" in "".join(lesson.printed)


def test_counting_wins(lesson):
    assert lesson.by_attention == pytest.approx(lesson.by_counting[2], rel=0.1)
    assert lesson.by_counting[5] < 4 and lesson.by_attention > 5.5
    assert sum(w.value.size for w in lesson.learned) == 9600
    runs = {lesson.book[i : i + n] for n in range(1, 7) for i in range(len(lesson.book))}
    assert len(runs) > 100_000
