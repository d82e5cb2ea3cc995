"""Planning in a small world, learning in it, and a cart that learns to balance a pole."""

from coursekit.labs.week15.balancing import replay
from coursekit.labs.week15.exploring import explore
from coursekit.labs.week15.plans import small_world, sweeps

__all__ = ["explore", "replay", "small_world", "sweeps"]
