"""From words to features.

`counts` is a SciPy sparse array with a row for each message and a column for each of `words`.
"""

from collections.abc import Sequence

import numpy as np

from coursekit.models.mail import stem
from coursekit.models.types import Array, Sparse


def merge_stems(counts: Sparse, words: Array) -> tuple[Sparse, Array]:
    """Add up the columns of words that share a stem. Gives the new counts, and the stems."""
    from scipy.sparse import eye_array

    stems, column = np.unique([stem(str(word)) for word in words], return_inverse=True)
    stem_of_word = eye_array(len(stems), dtype=np.int32, format="csr")[column]
    return counts @ stem_of_word, stems


def choose(counts: Sparse, words: Array, min_messages: int = 1) -> list[str]:
    """The words found in at least `min_messages` of these rows, the most widespread first."""
    messages = (counts > 0).sum(axis=0)
    order = np.argsort(-messages, kind="stable")
    return words[order[messages[order] >= min_messages]].tolist()


def presence(counts: Sparse, words: Array, vocabulary: Sequence[str]) -> Sparse:
    """X, still sparse: entry [i, j] is 1 if message i holds word j of the vocabulary."""
    column = {word: j for j, word in enumerate(words.tolist())}
    return (counts[:, [column[word] for word in vocabulary]] > 0).astype(float)


def features(words: Sequence[str], vocabulary: Sequence[str]) -> Array:
    """One row of X: entry j is 1 if word j of the vocabulary is among the words, otherwise 0."""
    present = set(words)
    return np.array([word in present for word in vocabulary], dtype=float)
