import numpy as np

from coursekit.exercises.tasks import week12 as task
from coursekit.models import adam, features, network, softmax
from coursekit.models.activations import RELU

stones, cut, new_stones = task.load()
graded, held_out = stones[:5000], stones[5000:]
Y_graded, Y_held_out = np.split(network.one_hot(cut, 5), [5000])
X_graded, mu, sigma = features.scale_features(graded.to_numpy())


def cut_logits(weights, table):
    return network.forward_pass(weights, (table.to_numpy() - mu) / sigma, RELU)[-1]


untrained = network.initialize_scaled([6, 32, 32, 5], np.random.default_rng(0))
graders, losses = {}, {}
for rate in [0.003, 0.01, 0.03]:
    graders[rate] = adam.fit(softmax.gradient, untrained, X_graded, Y_graded, rate, epochs=20)
    losses[rate] = softmax.cross_entropy(cut_logits(graders[rate], held_out), Y_held_out)
    print(f"α = {rate}: cross-entropy {losses[rate]:.2f} on the held-out stones")

cut_chances = softmax.softmax(cut_logits(graders[sorted(losses, key=losses.get)[0]], new_stones))
