"""Backpropagation: following it, checking it, and training with it."""

from coursekit.labs.week05.graph import computation_graph
from coursekit.labs.week05.runs import symmetry, training
from coursekit.labs.week05.slopes import gradient_check, there_and_back

__all__ = ["computation_graph", "gradient_check", "symmetry", "there_and_back", "training"]
