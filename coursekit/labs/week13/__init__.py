"""One split, one tree, a forest, and boosting."""

from coursekit.labs.week13.growth import growing
from coursekit.labs.week13.questions import split
from coursekit.labs.week13.residuals import boosting
from coursekit.labs.week13.voting import forest

__all__ = ["boosting", "forest", "growing", "split"]
