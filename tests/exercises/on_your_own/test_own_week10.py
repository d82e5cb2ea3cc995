"""Week 10's task keeps the learner's function to its budget, and sees how it read."""

import numpy as np
import pytest
from sklearn.linear_model import SGDClassifier

from coursekit.models import large_scale, logistic
from tools.support.own_tasks import objection, praise, solved

NAME = "slow_archive"
pytestmark = pytest.mark.slow


def learner(alpha=0.1, b=10, count=10_000, seed=0, arrange=lambda rows: rows):
    def learn(read, m):
        rows, theta = arrange(np.random.default_rng(seed).permutation(m)[:count]), np.zeros(25)
        for start in range(0, count, b):
            theta -= alpha * logistic.gradient(theta, *read(list(rows[start : start + b])))
        return theta

    return learn


def batches(m):
    return np.split(np.random.default_rng(0).permutation(m)[:10_000], 100)


def hoarder(keep):
    def learn(read, m):
        kept, labels = [], []
        for rows in batches(m):
            X, y = read(rows)
            kept.append(keep(X))
            labels.append(y)
        return logistic.fit(np.vstack(kept), np.concatenate(labels), 1)

    return learn


def one_table(read, m):
    X, y = np.zeros((10_000, 25)), np.zeros(10_000)
    for k, rows in enumerate(batches(m)):
        X[100 * k : 100 * k + 100], y[100 * k : 100 * k + 100] = read(rows)
    return logistic.fit(X, y, 1)


def library(**settings):
    def learn(read, m):
        model = SGDClassifier(loss="log_loss", fit_intercept=False, random_state=0, **settings)
        for rows in batches(m):
            model.partial_fit(*read(rows), classes=[0, 1])
        return model.coef_[0]

    return learn


def test_keeping_every_theta_is_not_keeping_rows():
    def learn(read, m):
        path = [np.ones(25), np.zeros(25)]
        for rows in batches(m):
            X, y = read(rows)
            path.extend(large_scale.stochastic_epoch(path[-1], X, y, 0.01))
        return path[-1]

    praise(NAME, learn)


def test_the_library_passes_once_its_alpha_is_chosen():
    assert "above the minimum" in objection(NAME, library())
    praise(NAME, library(learning_rate="constant", eta0=0.01))


def test_the_solution_passes():
    assert "22%" in praise(NAME, solved(NAME)["learn_from_archive"])


@pytest.mark.parametrize(("alpha", "b", "seed"), [(0.01, 1, 1), (0.1, 10, 3), (1, 100, 4)])
def test_any_batch_size_passes_with_its_own_alpha(alpha, b, seed):
    praise(NAME, learner(alpha, b, seed=seed))


@pytest.mark.parametrize(
    ("learn", "said"),
    [
        (hoarder(np.asarray), "still held"),
        (hoarder(np.copy), "still held"),
        (hoarder(np.ndarray.tolist), "still held"),
        (one_table, "still held"),
        (lambda read, m: [read(rows) for rows in batches(m)], "still held"),
        (learner(alpha=0.03), "raise α"),
        (learner(alpha=3), "lower α"),
        (learner(arrange=np.sort), "in order"),
        (learner(arrange=np.argsort), "rows 0 to 9,999"),
        (learner(count=500), "only 500 rows"),
        (learner(count=10_010), "in all"),
        (lambda read, m: read(slice(0, 200)), "200 rows at once"),
        (lambda read, m: read([m]), "IndexError"),
        (lambda read, m: np.zeros(25), "never called"),
    ],
)
def test_a_slip_is_named(learn, said):
    assert said in objection(NAME, learn)
