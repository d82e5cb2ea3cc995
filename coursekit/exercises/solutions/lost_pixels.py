from coursekit.exercises.tasks import week13 as task
from coursekit.models import ensemble

kept_pixels, grays, every_pixel = task.load()

# Deep trees have little bias, and averaging them takes away much of their variance.
painters = ensemble.grow_forest(kept_pixels, grays, trees=15, criterion="variance")
restored = ensemble.predict_forest(painters, every_pixel)
