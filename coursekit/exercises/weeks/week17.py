"""TF-IDF, cosine similarity, n-gram models, sampling and attention."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.exercises.exercise import Case, Exercise, Mistake
from coursekit.models import language
from coursekit.models.attention import attend, masked_attention
from coursekit.models.language import ngram_probabilities, tf_idf
from coursekit.models.types import Array

_SCALE = "Divide the scores by √d, where d is the number of entries in one key."
_OVERFLOW = "Subtract the largest score from all the scores before `np.exp`."


def _bags(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[1.0, 3]]), np.array([[2.0, 0], [1, 4]])
    training = np.triu(rng.integers(1, 6, (5, 4))).astype(float)
    yield rng.integers(1, 9, (3, 4)).astype(float), training
    yield training[:4], training[:4].copy()


def _vectors(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[3.0, 4], [0, 2], [-8, -6]]), np.array([4.0, 3])
    yield rng.normal(size=(5, 3)), rng.normal(size=3)
    yield rng.normal(size=(4, 4)), rng.normal(size=4) / 100


def _tables(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[11.0, 7], [6, 0], [0, 0]]), 2
    yield np.triu(rng.integers(1, 30, (4, 5))).astype(float), 0.5
    yield np.array([[0.0, 3, 1]]), 1


def _given(rng: np.random.Generator) -> Iterator[Case]:
    yield (np.array([0.125, 0.25, 0.5]),)
    yield (rng.uniform(0.01, 1, 7),)
    yield (rng.uniform(0.001, 0.1, 1000),)


@dataclass(repr=False)
class _Model:
    """Fixed probabilities, or with none given, the letter that came two places back."""

    p: tuple[float, ...] = ()

    def __call__(self, text: str) -> Array:
        return np.array(self.p or [c == text[-2] for c in "abc"], dtype=float)

    def __repr__(self) -> str:
        return f"always gives {self.p}" if self.p else "repeats the letter from two places back"


def _prompts(rng: np.random.Generator) -> Iterator[Case]:
    yield _Model(), list("abc"), "bca", 5, 1.0, rng
    yield _Model((0.8, 0.2)), list("xy"), "y", 600, 3.0, rng
    yield _Model((0.4, 0.6)), list("no"), "on", 600, 0.25, rng


def _text_objection(answer: Any, *case: Any) -> str | None:
    model, alphabet, text, length, temperature, _ = case
    if not isinstance(answer, str) or not answer.startswith(text):
        return "Return one string, which begins with the text that you were given."
    if len(answer) != len(text) + length or not set(answer) <= set(alphabet):
        return f"Add exactly {length} characters from the alphabet to the text."
    if not model.p:
        again = "Call `model` again in each step, on all the text so far."
        return None if answer[3:] == answer[1:-2] else again
    powers = np.array(model.p) ** (1 / temperature)
    share, wanted = answer[len(text) :].count(alphabet[0]) / length, powers[0] / powers.sum()
    if abs(share - wanted) < 0.09:
        return None
    return (
        f"{share:.0%} of your characters are {alphabet[0]!r}, and about {wanted:.0%} should be. "
        "Raise the probabilities to the power `1 / temperature`, and draw at random with them."
    )


def _sequences(rng: np.random.Generator) -> Iterator[Case]:
    yield np.array([[1.0, 0], [0, 2], [1, 1]]), np.tri(3, 2), np.array([[10.0], [50], [20]])
    yield rng.normal(size=(5, 3)), rng.normal(size=(5, 3)), rng.normal(size=(5, 2))
    yield rng.normal(size=(4, 4)), rng.normal(size=(4, 4)), rng.normal(size=(4, 4))
    yield np.array([[40.0], [41]]), np.array([[50.0], [-50]]), rng.normal(size=(2, 3))


EXERCISES = (
    Exercise(
        "tf_idf",
        tf_idf,
        _bags,
        hints=(
            "For tf, divide each row by its total: `counts.sum(axis=1, keepdims=True)`.",
            "`np.sum(training_counts > 0, axis=0)` counts the passages that have each word. Divide "
            "`len(training_counts)` by that, take `np.log`, and multiply by tf.",
        ),
        mistakes=(
            Mistake("Compute the idf from `training_counts`.", lambda C, _: tf_idf(C, C)),
            Mistake(
                "Divide each count by the number of words in its passage.",
                lambda C, T: tf_idf(C, T) * C.sum(axis=1, keepdims=True),
            ),
            Mistake(
                "The idf counts the passages that have a word, not how often the word occurs.",
                lambda C, T: C / C.sum(axis=1, keepdims=True) * np.log(len(T) / T.sum(axis=0)),
            ),
        ),
    ),
    Exercise(
        "cosine_similarities",
        language.cosine_similarities,
        _vectors,
        hints=(
            "`E @ v` gives the dot product of v with every row.",
            "Divide that by `np.linalg.norm(E, axis=1) * np.linalg.norm(v)`, in parentheses.",
        ),
        mistakes=(
            Mistake(
                "Divide by both lengths: that of v, and that of each row (`axis=1`).",
                lambda E, v: E @ v,
                lambda E, v: E @ v / np.linalg.norm(v),
                lambda E, v: E @ v / np.linalg.norm(E, axis=1),
                lambda E, v: E @ v / np.linalg.norm(E) / np.linalg.norm(v),
            ),
        ),
    ),
    Exercise(
        "ngram_probabilities",
        ngram_probabilities,
        _tables,
        hints=(
            "Start with `p = np.ones(size) / size`, where `size` is `counts.shape[1]`.",
            "For each `row`, set `p = (row + lam * p) / (row.sum() + lam)`, and append `p` to a "
            "list. Return the list as an array.",
        ),
        mistakes=(
            Mistake(
                "Smooth each row with the result for the row before it. Only the first row uses "
                "equal probabilities.",
                lambda C, lam: (C + lam / C.shape[1]) / (C.sum(axis=1, keepdims=True) + lam),
            ),
            Mistake(
                "Return the probabilities for every row, and not only for the last.",
                lambda C, lam: ngram_probabilities(C, lam)[-1],
            ),
        ),
    ),
    Exercise(
        "perplexity",
        language.perplexity,
        _given,
        hints=("The bits are `np.mean(-np.log2(p))`.", "Return 2 to the power of those bits."),
        mistakes=(
            Mistake("That is the cross-entropy. Raise 2 to it.", lambda p: np.mean(-np.log2(p))),
            Mistake("Use `np.log2`, to match the base 2.", lambda p: 2 ** np.mean(-np.log(p))),
        ),
        on_overflow="Take the mean of the logarithms, and do not multiply the probabilities.",
    ),
    Exercise(
        "generate_text",
        language.generate_text,
        _prompts,
        hints=(
            "Loop `length` times. Begin each step with `p = model(text) ** (1 / temperature)`.",
            "Divide `p` by its sum. Then add `alphabet[rng.choice(len(p), p=p)]` to `text`.",
        ),
        objection=_text_objection,
        any_form=True,
    ),
    Exercise(
        "attend",
        attend,
        lambda rng: ((Q[-1], K, V) for Q, K, V in _sequences(rng)),
        hints=(
            "The scores are `K @ q / np.sqrt(len(q))`.",
            "Let `powers = np.exp(scores - scores.max())`. The weights are `powers` divided by "
            "their sum, and the answer is `weights @ V`.",
        ),
        mistakes=(
            Mistake(
                _SCALE,
                lambda q, K, V: attend(q * np.sqrt(len(q)), K, V),
                lambda q, K, V: attend(q / np.sqrt(len(q)), K, V),
                lambda q, K, V: attend(q * np.sqrt(len(q) / len(K)), K, V),
            ),
            Mistake("Apply softmax to the scores.", lambda q, K, V: K @ q / np.sqrt(len(q)) @ V),
        ),
        on_overflow=_OVERFLOW,
    ),
    Exercise(
        "masked_attention",
        masked_attention,
        _sequences,
        hints=(
            "Position `i` may use `K[: i + 1]` and `V[: i + 1]`. A slice stops before its end.",
            "Collect `attend(Q[i], K[: i + 1], V[: i + 1])` for each `i`, and return an array.",
        ),
        mistakes=(
            Mistake(_SCALE, lambda Q, K, V: masked_attention(Q * np.sqrt(Q.shape[1]), K, V)),
            Mistake(
                "Your positions see later ones. Position i may use only the rows 0 to i.",
                lambda Q, K, V: np.array([attend(q, K, V) for q in Q]),
                lambda Q, K, V: masked_attention(Q[::-1], K[::-1], V[::-1])[::-1],
            ),
        ),
        on_overflow=_OVERFLOW,
    ),
)
