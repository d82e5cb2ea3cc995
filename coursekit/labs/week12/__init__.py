"""Softmax, the choice of activation, Adam and transfer learning."""

from coursekit.labs.week12.adam_race import race
from coursekit.labs.week12.layers import depth, spirals
from coursekit.labs.week12.logits import shares
from coursekit.labs.week12.pretraining import head_start

__all__ = ["depth", "head_start", "race", "shares", "spirals"]
