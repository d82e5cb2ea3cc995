import numpy as np

from coursekit.exercises.tasks import week09 as task
from coursekit.models import anomaly

well, diagnosed, is_ill, waiting = task.load()


def blood_features(rows):
    agreement = rows[:, 2] / (rows[:, 3] * rows[:, 4])  # near 1 in a correct report
    return np.log(np.column_stack([rows, agreement]) + 1)  # the log, because TSH is skewed


gaussians = anomaly.fit_gaussian(blood_features(well))
diagnosed_log_p = anomaly.log_density(blood_features(diagnosed), *gaussians)

blood_log_epsilon, _ = anomaly.select_epsilon(diagnosed_log_p, is_ill)
blood_log_p = anomaly.log_density(blood_features(waiting), *gaussians)
