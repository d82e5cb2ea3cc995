import numpy as np

from coursekit.exercises.tasks import week09 as task
from coursekit.models import anomaly

well, diagnosed, is_ill, waiting = task.load()


def blood_density(rows, tests):
    bells = anomaly.fit_gaussian(np.log(well[:, tests] + 1))
    return anomaly.log_density(np.log(rows[:, tests] + 1), *bells)


def epsilon_and_f1(tests):
    return anomaly.select_epsilon(blood_density(diagnosed, tests), is_ill)


panels = [[0, 1, 2, 3, 4], [0, 1, 2, 4], [0, 2, 4], [0, 4], [0]]
panel = sorted(panels, key=lambda tests: epsilon_and_f1(tests)[1], reverse=True)[0]
print("the columns that do best on the diagnosed patients:", panel)

blood_log_p = blood_density(waiting, panel)
blood_log_epsilon, _ = epsilon_and_f1(panel)
