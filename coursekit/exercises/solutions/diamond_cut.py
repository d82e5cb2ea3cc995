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
grader_adam, shuffler = adam.Adam(untrained, 0.01), np.random.default_rng(0)
graders = adam.train_in_batches(
    softmax.gradient, grader_adam, untrained, X_graded, Y_graded, 50, 50, shuffler
)
losses = [softmax.cross_entropy(cut_logits(grader, held_out), Y_held_out) for grader in graders]
best_epoch = np.argmin(losses)
print(f"epoch {best_epoch}: cross-entropy {losses[best_epoch]:.2f} on the held-out stones")

cut_chances = softmax.softmax(cut_logits(graders[best_epoch], new_stones))
