"""The later labs, on small tables: what they say of a failing attempt, and which sliders play."""

import re

import numpy as np
import pytest

from coursekit.labs import week08, week09, week10, week12, week13, week14
from coursekit.models import (
    ensemble,
    kmeans,
    large_scale,
    network,
    pca,
    recommender,
    retrieval,
    towers,
)

rng = np.random.default_rng(0)
POINTS, WIDE = rng.normal(size=(40, 2)), rng.normal(size=(24, 4))
CLASSES = (POINTS.sum(axis=1) > 0).astype(int)
HOURS, LATE = rng.normal(size=1000), rng.integers(2, size=1000)
STARS, RATED = rng.integers(1, 6, (24, 24)), rng.random((24, 24)) < 0.3
NETS = {name: network.initialize_scaled([2, 4, 4, 2], rng) for name in "ab"}
MODEL = towers.initialize(3, 3, (4, 2), rng)
BOTH = POINTS, CLASSES, POINTS, CLASSES


def idle(theta, X, y, alpha):
    return np.tile(theta, (len(X) + 1, 1))


def doubled(X, U, k):
    return [2 * part for part in pca.project_and_recover(X, U, k)]


def uphill(*arguments):
    return [-slopes for slopes in recommender.gradients(*arguments)]


def spread(X):
    return X.mean(axis=0), X.var(axis=0) / 9


def timid(X, y, h, X_new, h_new, alpha):
    return ensemble.boosting_step(X, y, h, X_new, h_new, alpha / 2)


def summed(X, labels, centroids):
    return len(X) * kmeans.distortion(X, labels, centroids)


def one_film(*arguments):
    return 0 * retrieval.retrieve_and_rank(*arguments)


def windowed(costs, window):
    return window * large_scale.windowed_cost(costs, window)


ATTEMPTS = {
    "kmeans_steps": lambda: week08.kmeans_steps(POINTS, cluster_distortion=summed),
    "elbow": lambda: week08.elbow(POINTS[:5], lambda X, starts: starts[0]),
    "projection": lambda: week08.projection(POINTS, doubled),
    "reconstruction": lambda: week08.reconstruction(WIDE, WIDE, project_and_recover=doubled),
    "threshold": lambda: week09.threshold(POINTS, POINTS, CLASSES, spread),
    "transform": lambda: week09.transform(np.exp(HOURS), spread),
    "fill_in": lambda: week09.fill_in(STARS[:3, :3], np.eye(3), collaborative_gradients=uphill),
    "factorization": lambda: week09.factorization(
        STARS, RATED, ~RATED, lambda Y, R: (Y, np.ones(len(Y)))
    ),
    "three_descents": lambda: week10.three_descents(HOURS[:200], LATE[:200], idle),
    "monitoring": lambda: week10.monitoring(np.ones((1000, 1)), LATE, windowed),
    "drift": lambda: week10.drift(idle),
    "shares": lambda: week12.shares(lambda Z: Z / Z.sum(axis=1, keepdims=True)),
    "depth": lambda: week12.depth(relu_gradient=lambda z: 0.0 * z),
    "race": lambda: week12.race(lambda theta, slope, u, v, *_: (theta - slope / 1000, u, v)),
    "head_start": lambda: week12.head_start(
        NETS, *BOTH, lambda weights, k: [0 * T for T in [*weights[:-1], weights[-1][[0] * k]]]
    ),
    "split": lambda: week13.split(POINTS, CLASSES, ["a", "b"], lambda p: p * (1 - p)),
    "growing": lambda: week13.growing(*BOTH, split_threshold=lambda x, y: float(x.mean())),
    "forest": lambda: week13.forest(*BOTH, majority_vote=lambda votes: votes.min(axis=0)),
    "boosting": lambda: week13.boosting(*POINTS[:6].T, *POINTS[6:12].T, timid),
    "taste": lambda: week14.taste(
        MODEL, WIDE[:, :3], range(24), "ab", 3, lambda user, film, X_user, X_film: X_film[:, 0]
    ),
    "shortlist": lambda: week14.shortlist(WIDE, WIDE, STARS, RATED, retrieve_and_rank=one_film),
    "audit": lambda: week14.audit(
        np.linspace(0, 1, 40),
        CLASSES,
        np.arange(40) % 2,
        lambda predictions, y, groups: np.zeros((groups.max() + 1, 3)),
    ),
}
SLOW = {"drift", "depth", "boosting"}
SETTINGS = {"depth": {"activation": "ReLU"}}
PLAYS = {
    "growing": ["depth"],
    "kmeans_steps": ["step"],
    "fill_in": ["step"],
    "forest": ["trees"],
    "boosting": ["rounds"],
}
VERDICTS = r"too |best|elbow|Overfit|Underfit|lags|thrown|learned|Converged|holding|smallest"


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW)) for name in ATTEMPTS],
)
def built(request):
    return request.param, ATTEMPTS[request.param]()


def test_a_failing_attempt_gets_its_own_figures_and_no_verdict(built):
    name, lab = built
    caption = lab.at(my_attempt=True, **SETTINGS.get(name, {})).caption
    yours, right = caption.split(" With correct code you would see: ")
    assert yours.startswith("With your code: ") and not re.search(VERDICTS, yours)
    figures = [set(re.findall(r"−?\d+(?:\.\d+)?", said)) for said in (yours, right)]
    assert figures[0] - figures[1]


def test_only_the_sliders_that_are_time_play(built):
    name, lab = built
    playing = [key for key, control in lab.controls.items() if getattr(control, "plays", False)]
    assert playing == PLAYS.get(name, [])
