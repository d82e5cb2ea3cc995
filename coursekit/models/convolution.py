"""One small filter, applied at every position of a picture."""

import numpy as np

from coursekit.models.types import Array


def convolve(image: Array, weights: Array) -> Array:
    """The weighted sum of every window that fits, laid out as the windows are."""
    height, width = weights.shape
    scores = np.zeros((image.shape[0] - height + 1, image.shape[1] - width + 1))
    for top, left in np.ndindex(scores.shape):
        scores[top, left] = np.sum(weights * image[top : top + height, left : left + width])
    return scores
