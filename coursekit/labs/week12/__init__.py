"""Softmax, the choice of activation, and transfer learning."""

from coursekit.labs.week12.layers import depth
from coursekit.labs.week12.logits import shares
from coursekit.labs.week12.pretraining import head_start

__all__ = ["depth", "head_start", "shares"]
