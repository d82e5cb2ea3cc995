from functools import partial

import numpy as np

from coursekit.exercises.tasks import week16 as task
from coursekit.models import adam, autodiff, network
from coursekit.models.convolution import pool, windows

belt, belt_kinds, belt_new = task.load()


def belt_cnn(weights, images):
    maps = autodiff.Node(images[..., None])
    for Theta, block in zip(weights[:2], [2, 14], strict=True):  # 14 is a whole map
        scores = windows(maps) @ Theta[:, 1:].T + Theta[:, 0]
        maps = autodiff.relu(pool(scores.reshape(*maps.value.shape[:3], -1), block))
    return maps.reshape(len(images), -1) @ weights[2][:, 1:].T + weights[2][:, 0]


def belt_cost(weights, images, Y):
    return autodiff.cross_entropy(belt_cnn(weights, images), Y)


belt_rng = np.random.default_rng(0)
belt_start = [network.initialize_scaled(s, belt_rng)[0] for s in [(9, 8), (72, 48), (48, 10)]]
belt_slopes, belt_Y = partial(autodiff.gradient, belt_cost), network.one_hot(belt_kinds, 10)
belt_weights = adam.fit(belt_slopes, belt_start, belt, belt_Y, 0.01, epochs=8, batch_size=25)

belt_logits = [belt_cnn(belt_weights, part).value for part in np.array_split(belt_new, 20)]
belt_answers = np.vstack(belt_logits).argmax(axis=1)
