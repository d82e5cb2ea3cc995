import numpy as np

from coursekit.models import logistic


def learn_from_archive(read, m):
    chosen = np.random.default_rng(0).permutation(m)[:10_000]  # from everywhere, in no order
    theta = np.zeros(25)
    for t, rows in enumerate(np.split(chosen, 1000)):
        X_batch, y_batch = read(rows)
        alpha = 150 / (t + 300)  # from 0.5 down to about 0.1
        theta = theta - alpha * logistic.gradient(theta, X_batch, y_batch)
    return theta
