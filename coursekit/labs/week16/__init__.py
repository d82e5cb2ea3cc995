"""The labs of week 16."""

from coursekit.labs.week16.filters import sliding_filter
from coursekit.labs.week16.graph import backward_pass
from coursekit.labs.week16.networks import dropout_rates, layers

__all__ = ["backward_pass", "dropout_rates", "layers", "sliding_filter"]
