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


def find_sevens(classify, threshold=0.5, limit=0.4):
    boxes, scores = windows.scan_picture(classify, [long_line], 1, (28, 28), STRIDE)
    boxes, scores = boxes[scores >= threshold], scores[scores >= threshold]
    return boxes[windows.non_maximum_suppression(boxes, scores, limit), 1]


spotter = train_spotter()
seven_columns = find_sevens(lambda X: network.forward(spotter, X)[-1][:, 0])
