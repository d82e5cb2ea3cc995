"""Softmax, the choice of activation, Adam, convolution and transfer learning."""

from coursekit.labs.week12.adam_race import race
from coursekit.labs.week12.filters import sliding_filter
from coursekit.labs.week12.layers import depth, spirals
from coursekit.labs.week12.logits import shares
from coursekit.labs.week12.pretraining import head_start

__all__ = ["depth", "head_start", "race", "shares", "sliding_filter", "spirals"]
