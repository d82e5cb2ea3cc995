"""What the kitchen's labs must be sure of before they draw."""

from coursekit.errors import CourseError
from coursekit.live.code import LearnerError
from coursekit.models.kitchen import ACTIONS, Kitchen
from coursekit.models.types import Array


def checked(kitchen: Kitchen) -> Kitchen:
    if not isinstance(kitchen, Kitchen):
        raise CourseError("This lab expects a kitchen first, as made by Kitchen(plan).")
    return kitchen


def actions(exercise: str, a: Array) -> Array:
    """A failing attempt can have the right shape, and still hold moves that do not exist."""
    if a.dtype.kind != "i" or a.min() < 0 or a.max() >= len(ACTIONS):
        raise LearnerError(f"Your {exercise} returned an action other than 0, 1, 2 or 3.")
    return a
