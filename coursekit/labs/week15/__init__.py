"""Planning in a small world, learning in it, and a cart that learns to balance a pole."""

from coursekit.labs.week15.cart_pole import replay
from coursekit.labs.week15.q_learning import one_mouse
from coursekit.labs.week15.value_iteration import small_world, sweeps

__all__ = ["one_mouse", "replay", "small_world", "sweeps"]
