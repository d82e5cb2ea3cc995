import numpy as np
from scipy import special

from coursekit.models.distortion import distort


def powers(Z):
    return np.exp(Z - np.max(Z, axis=1)[:, None])


def row_by_row(Z):
    return np.array([np.exp(z - max(z)) / sum(np.exp(z - max(z))) for z in Z])


def shifted_once(Z):
    E = np.exp(Z - Z.max())
    return E / E.sum(axis=1)[:, None]


def losses(Z, Y):
    return -Y * special.log_softmax(Z, axis=1)


def flat_sums(S, Y):
    return -np.sum((S - np.log(np.exp(S).sum(axis=1))) * Y) / len(S)


def adam(
    ending=lambda theta, alpha, u, v: theta - alpha * u / (v**0.5 + 1e-8),
    share=lambda beta, t: 1 - beta**t,
    corrected=False,
):
    def step(theta, slope, mean, square, t, alpha, beta1=0.9, beta2=0.999):
        mean = mean + (1 - beta1) * (slope - mean)
        square = square + (1 - beta2) * (slope * slope - square)
        u, v = mean / share(beta1, t), square / share(beta2, t)
        return ending(theta, alpha, u, v), *((u, v) if corrected else (mean, square))

    return step


def adam_by_rate(theta, slope, mean, square, t, alpha, beta1=0.9, beta2=0.999):
    u = np.average([mean, slope], axis=0, weights=[beta1, 1 - beta1])
    v = np.average([square, slope**2], axis=0, weights=[beta2, 1 - beta2])
    rate = alpha / (1 - beta1**t) / (np.sqrt(v) / np.sqrt(1 - beta2**t) + 1e-8)
    return [theta - rate * u, u, v]


def adam_in_place(theta, *rest):
    theta[...], mean, square = adam()(theta, *rest)
    return theta, mean, square


def loop(order=lambda m, rng: rng.permutation(m), short=True, keeps=True, same_rows=True):
    def train_in_batches(gradient, optimizer, weights, X, Y, epochs, batch_size, rng):
        history = [weights]
        while len(history) <= epochs:
            waiting = list(order(len(X), rng))
            while len(waiting) >= (1 if short else batch_size):
                rows, waiting = waiting[:batch_size], waiting[batch_size:]
                X_batch = np.array([X[i] for i in rows])
                Y_batch = np.array([Y[i] for i in rows]) if same_rows else Y[: len(rows)]
                moved = optimizer.step(weights, gradient(weights, X_batch, Y_batch))
                weights = moved if keeps else weights
            history.append(weights)
        return history

    return train_in_batches


def by_sorting(gradient, optimizer, weights, X, Y, epochs, batch_size, rng):
    history, cuts = [[Theta.copy() for Theta in weights]], range(batch_size, len(X), batch_size)
    for _ in range(epochs):
        for rows in np.split(rng.random(len(X)).argsort(), cuts):
            weights = optimizer.step(weights, gradient(weights, X[rows], Y[rows]))
        history += [weights]
    return history


def shuffled_once(gradient, optimizer, weights, X, Y, epochs, batch_size, rng):
    order = rng.permutation(len(X))
    return loop(lambda *_: order)(gradient, optimizer, weights, X, Y, epochs, batch_size, rng)


def image_by_image(images, y, warps):
    pictures = [distort(image, *warp) for image in images for warp in [(0, 0), *warps]]
    return np.array(pictures), np.repeat(y, len(warps) + 1)


def copies(images, warps):
    return np.array([distort(image, *warp) for warp in warps for image in images])


def originals_last(images, y, warps):
    return np.array([*copies(images, warps), *images]), np.array(list(y) * (len(warps) + 1))


def swap_in_a_copy(weights, classes):
    new = [Theta.copy() for Theta in weights]
    new[-1] = np.zeros((classes, len(new[-1][0])))
    return new


def swap_in_place(weights, classes):
    weights[-1] = np.zeros((classes, weights[-1].shape[1]))
    return weights


RIGHT = {
    "stable_softmax": [row_by_row, lambda Z: special.softmax(Z, axis=1)],
    "cross_entropy": [
        lambda Z, Y: losses(Z, Y).sum(axis=1).mean(),
        lambda Z, Y: float(np.mean(np.logaddexp.reduce(Z, axis=1) - Z[Y == 1])),
    ],
    "relu": [lambda z: z * (z > 0), lambda z: (z + abs(z)) / 2],
    "relu_gradient": [lambda z: z > 0, lambda z: (z > 0).astype(int), lambda z: np.heaviside(z, 0)],
    "adam_step": [adam(), adam_by_rate],
    "augment_images": [image_by_image, originals_last],
    "train_in_batches": [loop(), by_sorting],
    "swap_output_layer": [swap_in_a_copy, lambda w, K: [*w[:-1], np.tile(0 * w[-1][0], (K, 1))]],
}
WRONG = {
    "stable_softmax": [
        ("overflowed", lambda Z: np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)),
        ("whole table adds up", special.softmax),
        ("columns add up", lambda Z: special.softmax(Z, axis=0)),
        ("needs its own", shifted_once),
        ("keepdims", lambda Z: powers(Z) / powers(Z).sum(axis=1)),
    ],
    "cross_entropy": [
        ("minus sign", lambda Z, Y: -losses(Z, Y).sum() / len(Z)),
        ("1/m", lambda Z, Y: losses(Z, Y).sum()),
        ("over the classes too", lambda Z, Y: losses(Z, Y).mean()),
        ("rounded to 0", lambda Z, Y: -(Y * np.log(row_by_row(Z))).sum() / len(Z)),
        ("week 5", lambda Z, Y: -special.log_expit(Z * (2 * Y - 1)).sum() / len(Z)),
        ("keepdims", lambda Z, Y: flat_sums(Z - Z.max(axis=1)[:, None], Y)),
        ("cap on the loss", lambda Z, Y: -np.log(special.softmax(Z, axis=1) + 1e-9)[Y == 1].mean()),
    ],
    "relu": [
        ("became positive", lambda z: abs(z)),
        ("no ceiling", lambda z: np.minimum(1, np.maximum(0, z))),
        ("np.maximum", lambda z: z.max(0)),
    ],
    "relu_gradient": [
        ("not −1", lambda z: 1.0 * (z > 0) - (z < 0)),
        ("At exactly 0", lambda z: np.heaviside(z, 1)),
        ("height", lambda z: np.where(z > 0, z, 0)),
        ("sigmoid", lambda z: special.expit(z) * (1 - special.expit(z))),
    ],
    "adam_step": [
        ("too small at first", adam(share=lambda beta, t: 1)),
        ("power of `t`", adam(share=lambda beta, t: 1 - beta)),
        ("counts from 1", adam(share=lambda beta, t: 1 - beta ** (t + 1))),
        ("correct again", adam(corrected=True)),
        ("root is missing", adam(lambda theta, alpha, u, v: theta - alpha * u / (v + 1e-8))),
        ("outside", adam(lambda theta, alpha, u, v: theta - alpha * u / (v + 1e-8) ** 0.5)),
        ("0 / 0", adam(lambda theta, alpha, u, v: theta - alpha * u / v**0.5)),
        ("uphill", adam(lambda theta, alpha, u, v: theta + alpha * u / (v**0.5 + 1e-8))),
        ("as well as θ", lambda *case: adam()(*case)[0]),
        ("in place of 0.9", lambda *case: adam()(*case[:6])),
        ("in place", adam_in_place),
    ],
    "augment_images": [
        ("originals are missing", lambda X, y, w: (copies(X, w), np.tile(y, len(w)))),
        ("need labels", lambda X, y, w: (np.concatenate([X, copies(X, w)]), y)),
        ("another picture's", lambda *a: (image_by_image(*a)[0], originals_last(*a)[1])),
        ("picture is missing", lambda X, y, w: image_by_image(X, y, [pair[::-1] for pair in w])),
    ],
    "train_in_batches": [
        ("Shuffle again", loop(lambda m, _: range(m))),
        ("Shuffle again", shuffled_once),
        ("last batch is missing", loop(short=False)),
        ("unchanged", loop(keeps=False)),
        ("same rows of X and Y", loop(same_rows=False)),
        ("every example once", loop(lambda m, rng: rng.integers(m, size=m))),
        ("starting weights", lambda *case: [by_sorting(*case)[-1]] * (case[5] + 1)),
        ("each epoch", lambda *case: by_sorting(*case)[-1]),
        ("each epoch", lambda *case: by_sorting(*case)[1:]),
    ],
    "swap_output_layer": [
        ("one hidden layer", lambda w, K: [w[0], np.zeros((K, len(w[0]) + 1))]),
        ("in place", swap_in_place),
        ("bias", lambda w, K: [*w[:-1], np.zeros((K, w[-1][:, 1:].shape[1]))]),
        ("on its side", lambda w, K: [*w[:-1], swap_in_a_copy(w, K)[-1].T]),
        ("still there", lambda w, K: [*w, swap_in_a_copy(w, K)[-1]]),
        ("matrix alone", lambda w, K: np.zeros((K, len(w[-1].T)))),
    ],
}
