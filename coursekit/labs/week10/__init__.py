"""Descent a few examples at a time: its steps and paths, watching it, and following a change."""

from coursekit.labs.week10.descents import three_descents
from coursekit.labs.week10.gradient_estimates import poll
from coursekit.labs.week10.online import drift
from coursekit.labs.week10.windowed_costs import monitoring

__all__ = ["drift", "monitoring", "poll", "three_descents"]
