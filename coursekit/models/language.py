"""Texts and words as vectors, and a language model that counts."""

from collections.abc import Callable, Sequence

import numpy as np

from coursekit.models.types import Array


def tf_idf(counts: Array, training_counts: Array) -> Array:
    """Each word's share of its passage, times the log of how rare it is among training passages."""
    tf = counts / counts.sum(axis=1, keepdims=True)
    idf = np.log(len(training_counts) / np.sum(training_counts > 0, axis=0))
    return tf * idf


def cosine_similarities(E: Array, v: Array) -> Array:
    """The cosine of the angle between v and each row of E."""
    return E @ v / (np.linalg.norm(E, axis=1) * np.linalg.norm(v))


def ngram_probabilities(counts: Array, lam: float) -> Array:
    """Each row of counts as probabilities, smoothed with those of the row before it."""
    p = np.ones(counts.shape[1]) / counts.shape[1]
    rows = []
    for row in counts:
        p = (row + lam * p) / (row.sum() + lam)
        rows.append(p)
    return np.array(rows)


def perplexity(p: Array) -> float:
    """2 to the power of the cross-entropy in bits."""
    return 2 ** np.mean(-np.log2(p))


def generate_text(
    model: Callable[[str], Array],
    alphabet: Sequence[str],
    text: str,
    length: int,
    temperature: float,
    rng: np.random.Generator,
) -> str:
    """The text, followed by `length` characters that are sampled one after another."""
    for _ in range(length):
        p = model(text) ** (1 / temperature)
        text += alphabet[rng.choice(len(p), p=p / p.sum())]
    return text
