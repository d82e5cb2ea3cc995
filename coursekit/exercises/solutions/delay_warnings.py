import numpy as np

from coursekit.exercises.tasks import week14 as task

scored = task.load()
delayed = scored[scored["late"] == 1]

for grouping in ["airport", "departure", "length"]:
    print((delayed["h"] >= 0.25).groupby(delayed[grouping]).agg(TPR="mean", late="size").round(2))

# The widest gap is by departure. In each group, let 55% of the late flights pass the threshold.
new_thresholds = {name: np.percentile(own["h"], 45) for name, own in delayed.groupby("departure")}
