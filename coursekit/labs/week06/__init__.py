"""Diagnosing models: bias and variance, learning curves, and the threshold for a rare class."""

from coursekit.labs.week06.bias_and_variance import many_training_sets
from coursekit.labs.week06.curves import learning_curves, validation_curves
from coursekit.labs.week06.threshold import precision_and_recall

__all__ = ["learning_curves", "many_training_sets", "precision_and_recall", "validation_curves"]
