"""Someone who has not read the lesson should do no better at a quiz than by throwing a die."""

import re
from difflib import SequenceMatcher

import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from coursekit.exercises import lookup
from coursekit.live.quiz import Option, Question

QUESTIONS = [q for name in lookup.quizzes() for q in lookup.questions(name)]


def words(text):
    return set(re.findall(r"\w+", text.lower()))


def says(pattern):
    return lambda text, question: bool(re.search(rf"\b({pattern})\b", text, re.IGNORECASE))


def number(text, question):
    """The first number in an option, where every option has one."""
    texts = [text, *(option.text for option in question.options)]
    found = [re.search(r"−?\d[\d,]*(\.\d+)?", each) for each in texts]
    return float(found[0][0].replace("−", "-").replace(",", "")) if all(found) else 0


def in_between(measure):
    def cue(text, question):
        values = [measure(option.text, question) for option in question.options]
        return min(values) < measure(text, question) < max(values)

    return cue


CUES = {
    "length": lambda text, _: len(text),
    "middling length": in_between(lambda text, _: len(text)),
    "words": lambda text, _: len(text.split()),
    "number": number,
    "middling number": in_between(number),
    "digits": says(r"\d+"),
    "comma": lambda text, _: ", " in text,
    "reason": says("since|because|so that|in case"),
    "absolute": says("always|never|all|every|only|exactly|any|must|cannot|none|nothing|no"),
    "hedge": says("about|may|might|probably|somewhat|could|little|hardly|often"),
    "but": says("but|though|yet"),
    "or": says("or"),
    "and": says("and"),
    "no change": says("same|nothing|stay|remain|keep"),
    "gives up": says("no telling|cannot|bug"),
    "more": says("more|larger|raise|higher|better|add"),
    "echoes the question": lambda text, question: len(words(text) & words(question.text)),
    "resembles the others": lambda text, question: sum(
        SequenceMatcher(None, text, option.text).ratio() for option in question.options
    ),
}


def scores(cue, questions):
    return [np.array([cue(o.text, q) for o in q.options], dtype=float) for q in questions]


def edge(ratings, questions):
    """How far picking the top-rated option beats chance, in standard deviations of pure luck."""
    gain = variance = 0.0
    for rating, question in zip(ratings, questions, strict=True):
        picks = np.isclose(rating, rating.max())
        chances = picks / picks.sum()
        gain += chances @ [option.right for option in question.options] - chances.mean()
        variance += chances.var()
    return gain / np.sqrt(variance) if variance else 0.0


@pytest.mark.parametrize("cue", CUES)
def test_no_cue_gives_the_answer_away(cue):
    """Doing badly is a tell too: it says which option to cross out."""
    most = scores(CUES[cue], QUESTIONS)
    assert abs(edge(most, QUESTIONS)) < 2
    assert abs(edge([-rating for rating in most], QUESTIONS)) < 2


def learned_ratings(questions):
    """From all the cues and words together, by a guesser who has studied the other questions."""
    ranks = {
        name: [np.sign(s[:, None] - s).mean(axis=1) for s in scores(cue, questions)]
        for name, cue in CUES.items()
    }
    rows, right, groups = zip(
        *(
            (
                dict.fromkeys(words(o.text), 1) | {f"[{name}]": ranks[name][i][j] for name in CUES},
                o.right,
                i,
            )
            for i, question in enumerate(questions)
            for j, o in enumerate(question.options)
        ),
        strict=True,
    )
    X = DictVectorizer(sparse=False).fit_transform(rows)
    rated = cross_val_predict(
        LogisticRegression(), X, right, groups=groups, cv=GroupKFold(10), method="decision_function"
    )
    return np.split(rated, np.flatnonzero(np.diff(groups)) + 1)


def test_the_style_of_the_answers_cannot_be_learned():
    assert edge(learned_ratings(QUESTIONS), QUESTIONS) < 2


def test_a_planted_tell_is_found():
    def planted(question):
        options = [
            Option(o.text + ", since" * (not o.right), o.why, o.right) for o in question.options
        ]
        return Question(question.text, tuple(options))

    questions = [planted(q) if n % 2 else q for n, q in enumerate(QUESTIONS)]
    assert edge([-rating for rating in scores(CUES["reason"], questions)], questions) > 3
    assert edge(learned_ratings(questions), questions) > 3


def test_nothing_depends_on_the_order_of_the_options():
    placed = r"of the (above|below)|(first|second|third|last|previous) (option|answer|choice)"
    texts = [text for q in QUESTIONS for o in q.options for text in (q.text, o.text, o.why)]
    assert [text for text in texts if re.search(placed, text, re.IGNORECASE)] == []
