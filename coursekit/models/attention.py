"""Scaled dot-product attention, for one query at a time."""

import numpy as np

from coursekit.models.types import Array


def attend(q: Array, K: Array, V: Array) -> Array:
    """The average of the values, weighted by how well each key matches the query."""
    scores = K @ q / np.sqrt(len(q))
    powers = np.exp(scores - scores.max())  # at most 1, so they cannot overflow
    return powers / powers.sum() @ V


def masked_attention(Q: Array, K: Array, V: Array) -> Array:
    """Attention for each position, over itself and the positions before it."""
    return np.array([attend(q, K[: i + 1], V[: i + 1]) for i, q in enumerate(Q)])
