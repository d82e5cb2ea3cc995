import numpy as np

from tools.support.answers import week04

network_output = week04.output_by_loop
forward_propagate = week04.layers_by_loop


def xnor_weights():
    return [np.array(week04.HIDDEN), np.array([[-10, 20, 20]])]


def weight_shapes(sizes):
    shapes = []
    for j in range(len(sizes) - 1):
        shapes.append((sizes[j + 1], sizes[j] + 1))
    return shapes


def network_predict(weights, X):
    return np.array([h.index(max(h)) for h in forward_propagate(weights, X)[-1]])
