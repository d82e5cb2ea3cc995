import numpy as np

from coursekit.exercises.tasks import week02 as task
from coursekit.models import features, linear

stones, stone_prices = task.load()


def describe(rows):
    carat, color, clarity = rows.T
    return np.column_stack([rows, carat**2, carat * color, carat * clarity])


described, stone_mu, stone_sigma = features.scale_features(describe(stones))
stone_theta = linear.normal_equation(features.add_ones(described), stone_prices)


def appraise(rows):
    return features.add_ones((describe(rows) - stone_mu) / stone_sigma) @ stone_theta
