import numpy as np

from coursekit.exercises.tasks import week05 as task
from coursekit.models import metrics, network

garments, kinds = task.load()


def trained_on(count, alpha):
    """The weights after each epoch, from the first `count` pictures."""
    rng = np.random.default_rng(0)
    start = network.initialize([784, 50, 10], epsilon=0.12, rng=rng)
    X, Y = garments[:count], network.one_hot(kinds[:count], classes=10)
    return list(network.train(start, X, Y, lam=1, alpha=alpha, epochs=80, batch_size=50, rng=rng))


def held_out_score(weights):
    return metrics.accuracy(network.predict(weights, garments[1000:]), kinds[1000:])


for step_size in [1, 0.3, 0.1]:
    last_ten = [held_out_score(weights) for weights in trained_on(1000, step_size)[-10:]]
    print(
        f"α = {step_size}: from {min(last_ten):.2f} to {max(last_ten):.2f} in the last ten epochs"
    )

sorter = trained_on(len(garments), alpha=0.3)[-1]  # high and steady
