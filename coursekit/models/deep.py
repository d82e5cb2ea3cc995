"""Two parts of a deep network: the backward step of a matrix product, and dropout."""

import numpy as np

from coursekit.models.types import Array


def matmul_backward(A: Array, B: Array, S: Array) -> tuple[Array, Array]:
    """The slopes for A and for B, from the slopes S for A @ B."""
    return S @ B.T, A.T @ S


def dropout(A: Array, rate: float, rng: np.random.Generator) -> Array:
    """Each entry becomes 0 with probability `rate`, and the rest grow to keep the average."""
    kept = rng.random(A.shape) >= rate
    return A * kept / (1 - rate)
