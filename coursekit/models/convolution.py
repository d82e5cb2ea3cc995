"""Convolution and pooling: on one picture, and as operations of automatic differentiation."""

from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from coursekit.models.autodiff import Node, boxed
from coursekit.models.types import Array


def convolve(image: Array, weights: Array) -> Array:
    """The weighted sum of every window that fits, laid out as the windows are."""
    height, width = weights.shape
    scores = np.zeros((image.shape[0] - height + 1, image.shape[1] - width + 1))
    for top, left in np.ndindex(scores.shape):
        scores[top, left] = np.sum(weights * image[top : top + height, left : left + width])
    return scores


def max_pool(image: Array, size: int) -> Array:
    """The largest number in each block of size × size."""
    height, width = image.shape
    blocks = image.reshape(height // size, size, width // size, size)
    return blocks.max(axis=(1, 3))


def windows(maps: Any) -> Node:
    """Each pixel's 3 × 3 window, with padding: (m, H, W, channels) to (m·H·W, 9·channels)."""
    maps = boxed(maps)
    m, height, width, channels = maps.value.shape
    padded = np.pad(maps.value, ((0, 0), (1, 1), (1, 1), (0, 0)))
    cut = sliding_window_view(padded, (3, 3), axis=(1, 2)).transpose(0, 1, 2, 4, 5, 3)

    def back(s: Array) -> Array:
        slope, by_window = np.zeros(padded.shape), s.reshape(cut.shape)
        for i, j in np.ndindex(3, 3):  # a pixel is in nine windows, and their slopes add
            slope[:, i : i + height, j : j + width] += by_window[:, :, :, i, j]
        return slope[:, 1:-1, 1:-1]

    return Node(cut.reshape(m * height * width, 9 * channels), (maps, back))


def pool(maps: Node, size: int) -> Node:
    """`max_pool` of every channel of (m, H, W, channels). Equal maxima share the slope."""
    m, height, width, channels = maps.value.shape
    blocks = maps.value.reshape(m, height // size, size, width // size, size, channels)
    largest = blocks.max(axis=2, keepdims=True).max(axis=4, keepdims=True)

    def back(s: Array) -> Array:
        chosen = blocks == largest
        ties = chosen.sum(axis=2, keepdims=True).sum(axis=4, keepdims=True)
        return (chosen * (s.reshape(largest.shape) / ties)).reshape(maps.value.shape)

    return Node(largest[:, :, 0, :, 0], (maps, back))
