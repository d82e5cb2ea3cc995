import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.metrics import hinge_loss
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from coursekit.models import svm
from coursekit.models.features import add_ones

seeds, sizes = st.integers(0, 10_000), st.floats(0.1, 10)


def examples(seed, m=30):
    rng = np.random.default_rng(seed)
    y = np.arange(m) % 2
    return rng.normal(size=(m, 3)) + y[:, None], y, rng


@given(seeds, sizes)
def test_cost_matches_scikit_learns_hinge_loss(seed, C):
    X, y, rng = examples(seed)
    theta = rng.normal(size=4)
    expected = C * len(y) * hinge_loss(y, add_ones(X) @ theta) + theta[1:] @ theta[1:] / 2
    assert svm.cost(theta, add_ones(X), y, C) == approx(expected)


@given(seeds, sizes)
def test_the_cost_is_convex_and_the_solver_finds_its_bottom(seed, C):
    X, y, rng = examples(seed)
    design = add_ones(X)
    best = svm.fit_linear(design, y, C)
    lowest = svm.cost(best, design, y, C)
    for step in rng.normal(0, 0.1, (20, 4)):
        near, far = (svm.cost(best + k * step, design, y, C) for k in (1, 2))
        assert lowest - 1e-3 <= near <= (lowest + far) / 2 + 1e-9


@given(seeds, sizes)
def test_the_kernel_matches_scikit_learns_and_meets_mercers_condition(seed, sigma):
    X, _, _ = examples(seed)
    K = svm.landmark_features(X, X, sigma)
    assert approx(rbf_kernel(X, gamma=0.5 / sigma**2)) == K
    assert svm.gaussian_kernel(X[0], X[1], sigma) == approx(K[0, 1])
    assert np.linalg.eigvalsh(K).min() > -1e-9


@given(seeds, sizes)
def test_the_gaussian_svm_scores_by_similarity_to_its_support_vectors(seed, sigma):
    X, y, _ = examples(seed)
    model = svm.fit_gaussian_svm(X, y, 1, sigma)
    F = svm.landmark_features(X, model.support_vectors_, sigma)
    assert F @ model.dual_coef_[0] + model.intercept_ == approx(model.decision_function(X))


def test_the_search_agrees_with_scikit_learns():
    X, y, _ = examples(0, m=120)
    Cs, sigmas = [0.01, 1, 100], [0.1, 1, 10]
    grid = {"C": Cs, "gamma": [0.5 / sigma**2 for sigma in sigmas]}
    oracle = GridSearchCV(SVC(), grid, cv=PredefinedSplit([-1] * 60 + [0] * 60)).fit(X, y)
    C, sigma = svm.choose_c_and_sigma(X[:60], y[:60], X[60:], y[60:], Cs, sigmas)
    assert {"C": C, "gamma": 0.5 / sigma**2} == oracle.best_params_
