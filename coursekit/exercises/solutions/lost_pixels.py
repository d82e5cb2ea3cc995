import numpy as np

from coursekit.exercises.tasks import week13 as task
from coursekit.models import ensemble

kept_pixels, grays, every_pixel = task.load()


def with_diagonals(pixels):
    """A threshold on the sum or on the difference is a diagonal cut."""
    down, across = pixels.T
    return np.column_stack([down, across, down + across, down - across])


# Deep trees have little bias, and averaging them takes away much of their variance.
painters = ensemble.grow_forest(with_diagonals(kept_pixels), grays, trees=15, criterion="variance")
restored = ensemble.predict_forest(painters, with_diagonals(every_pixel))
