"""Checking the networks that this week's labs are handed."""

from coursekit.errors import CourseError
from coursekit.labs import inputs
from coursekit.ocr import pipeline
from coursekit.ocr.pipeline import Weights


def checked(name: str, weights: Weights, outputs: int = 1) -> Weights:
    """A checked copy of the weights of a network that looks at one window."""
    if not isinstance(weights, list) or not weights:
        raise CourseError(f"{name} must be a network's list of weight matrices.")
    layers, units = [], pipeline.FEATURES
    for number, Theta in enumerate(weights):
        layers.append(inputs.matrix(f"{name}[{number}]", Theta, columns=units + 1))
        units = len(Theta)
    if units != outputs:
        raise CourseError(f"The last layer of {name} must have size {outputs}, not {units}.")
    return layers
