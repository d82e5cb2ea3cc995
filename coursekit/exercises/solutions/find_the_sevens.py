import numpy as np

from coursekit.exercises.tasks import week11 as task
from coursekit.models import network, windows

practice_line, practice_sevens, long_line = task.load()
STRIDE = 2


def train_spotter():
    X = windows.sliding_windows(practice_line, (28, 28), STRIDE)
    lefts = STRIDE * np.arange(len(X))
    Y = np.abs(lefts[:, None] - practice_sevens).min(axis=1, keepdims=True) <= 2
    rng = np.random.default_rng(0)
    start = network.initialize([784, 30, 1], 0.1, rng)
    *_, weights = network.train(start, X, Y, lam=0.1, alpha=0.5, epochs=10, batch_size=32, rng=rng)
    return weights


def peaks(h, threshold):
    """The hits that no window within five steps can beat."""
    hits = np.flatnonzero(h >= threshold)
    return np.array([i for i in hits if h[i] == h[np.maximum(0, i - 5) : i + 6].max()])


scanned = windows.sliding_windows(long_line, (28, 28), STRIDE)
seven_columns = STRIDE * peaks(network.forward(train_spotter(), scanned)[-1][:, 0], 0.5)
