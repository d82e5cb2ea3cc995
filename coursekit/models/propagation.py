"""Forward propagation in its plain form. `network.forward` does the same for many examples."""

import numpy as np

from coursekit.models.logistic import sigmoid
from coursekit.models.types import Array


def network_output(weights: list[Array], x: Array) -> Array:
    """The activations of the output layer, for the one example x."""
    a = x
    for Theta in weights:
        z = Theta @ np.append(1, a)
        a = sigmoid(z)
    return a
