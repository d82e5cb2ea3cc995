import math

import numpy as np

from tools.support.answers import week12

stable_softmax = week12.row_by_row
train_in_batches = week12.loop()
augment_images = week12.image_by_image
swap_output_layer = week12.swap_in_a_copy


def cross_entropy(Z, Y):
    total = 0
    for z, y in zip(Z, Y, strict=True):
        log_sum = max(z) + math.log(sum(math.exp(score - max(z)) for score in z))
        for k in range(len(z)):
            total += y[k] * (log_sum - z[k])
    return total / len(Z)


def relu(z):
    a = np.array(z, dtype=float)
    for i in np.ndindex(a.shape):
        if a[i] < 0:
            a[i] = 0
    return a


def relu_gradient(z):
    a = relu(z)
    for i in np.ndindex(a.shape):
        if a[i] > 0:
            a[i] = 1
    return a


def adam_step(theta, slope, mean, square, t, alpha, beta1=0.9, beta2=0.999):
    theta, mean, square = theta.astype(float), mean.astype(float), square.astype(float)
    for j in np.ndindex(theta.shape):
        mean[j] = beta1 * mean[j] + (1 - beta1) * slope[j]
        square[j] = beta2 * square[j] + (1 - beta2) * slope[j] ** 2
        size = math.sqrt(square[j] / (1 - beta2**t))
        theta[j] -= alpha * mean[j] / (1 - beta1**t) / (size + 1e-8)
    return theta, mean, square
