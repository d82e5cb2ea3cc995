"""Logistic regression: its curve, its cost, its boundaries and its regularization."""

from coursekit.labs.week03.boundaries import boundary, one_vs_all, overfitting
from coursekit.labs.week03.losses import loss_surfaces, s_curve

__all__ = ["boundary", "loss_surfaces", "one_vs_all", "overfitting", "s_curve"]
