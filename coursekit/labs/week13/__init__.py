"""One split, one tree, a forest, and boosting."""

from coursekit.labs.week13.forests import forest
from coursekit.labs.week13.growth import growing
from coursekit.labs.week13.residuals import boosting
from coursekit.labs.week13.splits import split

__all__ = ["boosting", "forest", "growing", "split"]
