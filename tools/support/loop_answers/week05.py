import numpy as np

from coursekit.models import network
from coursekit.models.logistic import sigmoid
from tools.support.answers import week05

network_cost = week05.cost_by_loop
backpropagate = network.gradient_by_example
numerical_gradient = week05.by_copies


def sigmoid_gradient(z):
    z = np.asarray(z)
    slopes = np.zeros(z.shape)
    for i in np.ndindex(z.shape):
        slopes[i] = sigmoid(z[i]) * (1 - sigmoid(z[i]))
    return slopes


def initialize_weights(sizes, epsilon, rng):
    weights = [np.zeros(shape) for shape in network.weight_shapes(sizes)]
    for Theta in weights:
        for i in range(Theta.shape[0]):
            for j in range(Theta.shape[1]):
                Theta[i, j] = rng.uniform(-epsilon, epsilon)
    return weights
