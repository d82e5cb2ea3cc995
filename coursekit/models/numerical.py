"""Measuring slopes by small changes, to check a gradient that was derived."""

from collections.abc import Callable

import numpy as np

from coursekit.models.types import Array


def gradient(J: Callable[[Array], float], theta: Array, epsilon: float = 1e-4) -> Array:
    """(J(θ + ε) − J(θ − ε)) / 2ε, changing one entry of θ at a time."""
    slopes = np.zeros(len(theta))
    for k in range(len(theta)):
        change = np.zeros(len(theta))
        change[k] = epsilon
        slopes[k] = (J(theta + change) - J(theta - change)) / (2 * epsilon)
    return slopes


def relative_difference(a: Array, b: Array) -> float:
    """‖a − b‖ / (‖a‖ + ‖b‖): 0 for equal vectors, and 1 for opposite ones."""
    size = np.linalg.norm(a) + np.linalg.norm(b)
    return float(np.linalg.norm(a - b) / size) if size else 0.0
