import numpy as np
from scipy import signal

from coursekit.models.scalar import Value
from coursekit.models.windows import sliding_windows


def depth_first(loss):
    order = []
    for source, _ in loss.inputs:
        order += [value for value in depth_first(source) if value not in order]
    return [*order, loss]


def by_depth(loss):
    depths, waiting = {loss: 0}, [loss]
    while waiting:
        value = waiting.pop()
        for source, _ in value.inputs:
            if depths.get(source, 0) <= depths[value]:
                depths[source] = depths[value] + 1
                waiting.append(source)
    return tuple(sorted(depths, key=depths.get, reverse=True))


def with_repeats(loss):
    return [value for source, _ in loss.inputs for value in with_repeats(source)] + [loss]


def walk(update=lambda old, slope, local: old + slope * local, order=reversed, first=1):
    def backward(loss, weights):
        values = depth_first(loss)
        slopes = dict.fromkeys(values, 0) | {loss: first}
        for value in order(values):
            for source, local in value.inputs:
                slopes[source] = update(slopes[source], slopes[value], local)
        return [slopes[weight] for weight in weights]

    return backward


def path_by_path(loss, weights):
    slopes, waiting = {}, [(loss, 1)]
    while waiting:
        value, slope = waiting.pop()
        slopes[value] = slopes.get(value, 0) + slope
        waiting += [(source, slope * local) for source, local in value.inputs]
    return np.array([slopes[weight] for weight in weights])


def by_windows(image, weights):
    scores = sliding_windows(image, weights.shape, 1) @ weights.ravel()
    return scores.reshape(len(image) - len(weights) + 1, -1)


def looped(score=lambda window, weights: (window * weights).sum(), extra=1, kind=lambda _: float):
    def convolve(image, weights):
        (H, W), (h, w) = image.shape, weights.shape
        scores = np.zeros((H - h + extra, W - w + extra), kind(image))
        for r in range(H - h + extra):
            for c in range(W - w + extra):
                scores[r, c] = score(image[r : r + h, c : c + w], weights)
        return scores

    return convolve


def block_by_block(image, size, stride=None, start=-np.inf):
    stride = stride or size
    pooled = np.zeros((image.shape[0] // size, image.shape[1] // size))
    for r, c in np.ndindex(pooled.shape):
        pooled[r, c] = max(start, image[r * stride :, c * stride :][:size, :size].max())
    return pooled


def by_slices(image, size):
    return np.max([image[i::size, j::size] for i, j in np.ndindex(size, size)], axis=0)


RIGHT = {
    "add": [
        lambda a, b: Value(b.number + a.number, ((b, 1.0), (a, 1.0))),
        lambda a, b: Value(np.add(a.number, b.number), inputs=[[v, 1] for v in (a, b)]),
    ],
    "multiply": [
        lambda a, b: Value(b.number * a.number, ((b, a.number), (a, b.number))),
        lambda a, b: Value(float(a) * float(b), inputs=[[a, float(b)], [b, float(a)]]),
    ],
    "topological_order": [depth_first, by_depth],
    "backward": [walk(), path_by_path],
    "matmul_backward": [
        lambda A, B, S: [np.dot(S, B.T), np.dot(A.T, S)],
        lambda A, B, S: ((B @ S.T).T, (S.T @ A).T),
    ],
    "convolve": [looped(), by_windows, lambda image, w: signal.correlate2d(image, w, "valid")],
    "max_pool": [block_by_block, by_slices],
    "dropout": [
        lambda A, rate, rng: np.where(rng.random(A.shape) < 1 - rate, A / (1 - rate), 0),
        lambda A, rate, rng: A * rng.binomial(1, 1 - rate, A.shape) / (1 - rate),
    ],
}
WRONG = {
    "add": [
        ("Return a `Value`", lambda a, b: a.number + b.number),
        ("number should be 8", lambda a, b: Value(a.number - b.number, [(a, 1), (b, 1)])),
        ("number should be 8", lambda a, b: Value([(a, 1), (b, 1)], a.number + b.number)),
        ("two pairs", lambda a, b: Value(a.number + b.number)),
        ("two pairs", lambda a, b: Value(a.number + b.number, [a, b])),
        ("two pairs", lambda a, b: Value(a.number + b.number, [(a.number, 1), (b.number, 1)])),
        ("themselves", lambda a, b: Value(a.number + b.number, [(Value(a.number), 1), (b, 1)])),
        ("are 1", lambda a, b: Value(a.number + b.number, [(a, a.number), (b, b.number)])),
    ],
    "multiply": [
        ("Return a `Value`", lambda a, b: a.number * b.number),
        ("two pairs", lambda a, b: Value(a.number * b.number, [(a, b), (b, a)])),
        ("other's", lambda a, b: Value(a.number * b.number, [(a, a.number), (b, b.number)])),
    ],
    "topological_order": [
        ("not their numbers", lambda loss: [value.number for value in depth_first(loss)]),
        ("twice", with_repeats),
        ("every Value", lambda loss: depth_first(loss)[:-1]),
        ("before one of its inputs", lambda loss: depth_first(loss)[::-1]),
    ],
    "backward": [
        ("`+=`", walk(lambda old, slope, local: slope * local)),
        ("Multiply the local", walk(lambda old, slope, local: old + local)),
        ("from its start", walk(order=list)),
        ("start at 1", walk(first=0)),
    ],
    "matmul_backward": [
        ("`.T` is missing", lambda A, B, S: (S.dot(B), A.T.dot(S))),
        ("wrong order", lambda A, B, S: (A.T @ S, S @ B.T)),
    ],
    "convolve": [
        ("upside down", lambda image, weights: signal.convolve2d(image, weights, "valid")),
        ("last row and column", looped(extra=0)),
        ("one long row", lambda image, w: sliding_windows(image, w.shape, 1) @ w.ravel()),
        ("do not average", looped(lambda window, weights: (window * weights).mean())),
        ("matrix product", looped(lambda window, weights: (window @ weights).sum())),
        ("negative scores", looped(lambda window, weights: max(0, np.vdot(window, weights)))),
        ("whole numbers", looped(kind=lambda image: image.dtype)),
    ],
    "max_pool": [
        ("one pixel apart", lambda image, size: block_by_block(image, size, stride=1)),
        ("start from 0", lambda image, size: block_by_block(image, size, start=0)),
    ],
    "dropout": [
        ("divided by", lambda A, rate, rng: A * (rng.random(A.shape) > rate)),
        ("its own random", lambda A, rate, rng: A * (rng.random(A.shape[1]) > rate) / (1 - rate)),
        ("share to drop", lambda A, rate, rng: A * (rng.random(A.shape) < rate) / (1 - rate)),
    ],
}
