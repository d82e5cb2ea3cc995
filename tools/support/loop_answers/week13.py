import math

import numpy as np

from tools.support.answers import week13

grow_tree = week13.grower()
tree_predictions = week13.follower()
out_of_bag_error = week13.bag_error()
boosting_step = week13.step()


@np.vectorize(otypes=[float])
def binary_entropy(p):
    if p in (0, 1):
        return 0
    return -p * math.log2(p) - (1 - p) * math.log2(1 - p)


def information_gain(y, left):
    gain = binary_entropy(sum(y) / len(y))
    for side in (True, False):
        labels = [y[i] for i in range(len(y)) if left[i] == side]
        if labels:
            gain -= len(labels) / len(y) * binary_entropy(sum(labels) / len(labels))
    return gain


def split_threshold(x, y):
    best, highest = None, -1
    for t in week13.midpoints(x):
        gain = information_gain(y, [value <= t for value in x])
        if gain > highest:
            best, highest = t, gain
    return best


def one_hot_columns(values, categories):
    return np.array([[int(value == category) for category in categories] for value in values])


def bootstrap_rows(m, trees, rng):
    return np.array([[rng.integers(m) for _ in range(m)] for _ in range(trees)])


def majority_vote(votes):
    return np.array([int(2 * sum(column) >= len(column)) for column in votes.T])
