import numpy as np

from coursekit.exercises.tasks import week01 as task
from coursekit.models import linear, optimize

distance, minutes = task.load()
X_flights = np.column_stack([np.ones(len(distance)), distance])


def descend(alpha, steps):
    return optimize.gradient_descent(linear.gradient, np.zeros(2), X_flights, minutes, alpha, steps)


for alpha in [0.3, 0.1, 0.03, 0.01, 0.003]:  # ten steps are enough to see which way J goes
    costs = [linear.cost(visited, X_flights, minutes) for visited in descend(alpha, 10)]
    print(f"α = {alpha}: J goes from {costs[0]:.3g} to {costs[-1]:.3g}")

flight_path = descend(0.01, 1000)  # the largest α at which it fell
