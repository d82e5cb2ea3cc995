"""Model selection, the verdict, ridge regression in bulk, thresholds and the simple learners."""

from functools import partial
from statistics import harmonic_mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import metrics as sk_metrics
from sklearn import model_selection
from sklearn.linear_model import Perceptron, Ridge
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from coursekit.models import logistic, metrics, ridge, ridge_paths, selection, simple
from coursekit.models.features import add_ones

seeds, errors = st.integers(0, 10**6), st.floats(1e-3, 1e3)


def regression(seed, m=60, n=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n)) * rng.uniform(0.1, 50, n) + 7
    return X, X @ rng.normal(size=n) + rng.normal(0, 20, m)


def library_ridge(lam):
    return make_pipeline(StandardScaler(), Ridge(alpha=lam))


@given(seeds, st.integers(5, 500))
def test_a_split_uses_every_row_once(seed, m):
    parts = selection.split(m, np.random.default_rng(seed))
    assert sorted(np.concatenate(parts)) == list(range(m))
    assert_allclose([len(part) for part in parts], np.array([0.6, 0.2, 0.2]) * m, atol=1)


@given(seeds, st.sampled_from([0, 0.01, 1, 50]))
def test_ridge_matches_scikit_learn(seed, lam):
    X, y = regression(seed)
    expected = library_ridge(lam).fit(X[:30], y[:30]).predict(X)
    assert_allclose(ridge.predict(ridge.fit(X[:30], y[:30], lam), X), expected, atol=1e-6)


@pytest.mark.parametrize("seed", range(3))
def test_the_learning_curve_matches_scikit_learn(seed):
    (X, y), sizes = regression(seed), [3, 10, 40]
    _, *scores = model_selection.learning_curve(
        library_ridge(2),
        X,
        y,
        train_sizes=sizes,
        cv=[(np.arange(40), np.arange(40, 60))],
        scoring="neg_mean_squared_error",
    )
    sets = X[:40], y[:40], X[40:], y[40:]
    own = selection.learning_curve(partial(ridge.fit, lam=2), ridge.error, *sets, sizes)
    assert_allclose(own, -np.array(scores)[:, :, 0] / 2)


@given(seeds)
def test_curves_in_bulk_match_curves_one_at_a_time(seed):
    X, y = regression(seed)
    X[:20, 0] = 3  # constant in some of the subsets
    orders, sizes, lambdas = np.array([np.arange(40), np.arange(40)[::-1]]), [3, 15, 40], [0.01, 30]
    bulk = np.array(
        ridge_paths.learning_curves(X[:40], y[:40], X[40:], y[40:], sizes, lambdas, orders)
    )
    for i, k in np.ndindex(2, 2):
        sets, fit = (X[orders[i]], y[orders[i]], X[40:], y[40:]), partial(ridge.fit, lam=lambdas[k])
        one = selection.learning_curve(fit, ridge.error, *sets, sizes)
        assert_allclose(bulk[:, i, :, k], one, rtol=1e-6)


@pytest.mark.parametrize(
    ("baseline", "train", "val", "expected"),
    [
        (11, 12, 13, "good fit"),
        (11, 19, 20, "high bias"),
        (11, 10, 20, "high variance"),
        (11, 19, 30, "both"),
        (10, 0, 11, "high variance"),
        (10, 20, 11, "high bias"),
        (8, 10, 12.5, "good fit"),
        (8, 10.01, 12.5, "high bias"),
        (8, 10, 12.51, "high variance"),
        (400, 257, 414, "high variance"),
        (0, 0, 0, "good fit"),
        (0, 0, 0.1, "high variance"),
    ],
)
def test_the_verdict_on_clear_numbers(baseline, train, val, expected):
    assert selection.verdict(train, val, baseline) == expected


def test_the_caller_can_say_what_well_above_means():
    def beyond_luck(error, level):
        return error - level > 0.02

    assert selection.verdict(0, 0.01, 0, beyond_luck) == "good fit"
    assert selection.verdict(0, 0.05, 0, beyond_luck) == "high variance"


@given(errors, errors, errors)
def test_each_problem_depends_on_its_own_ratio_alone(train, val, baseline):
    said = selection.verdict(train, val, baseline)
    assert (said in ("high bias", "both")) == (train > 1.25 * baseline)
    assert (said in ("high variance", "both")) == (val > 1.25 * train)


@given(errors, errors, errors)
def test_bias_is_never_found_in_a_model_that_beats_the_baseline_in_training(a, b, val):
    train, baseline = sorted((a, b))
    assert selection.verdict(train, val, baseline) in ("good fit", "high variance")


@given(errors, errors, errors, st.sampled_from([2**-20, 2**20]))
def test_the_verdict_does_not_depend_on_the_units(train, val, baseline, unit):
    rescaled = selection.verdict(train * unit, val * unit, baseline * unit)
    assert rescaled == selection.verdict(train, val, baseline)


# y depends on columns 0 and 1 alone, so any others are there only to be overfitted.
@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("columns", "m", "lam", "expected"),
    [
        (slice(0, 2), 1000, 0, "good fit"),
        (slice(0, 100), 3000, 0, "good fit"),
        (slice(1, 2), 1000, 0, "high bias"),
        (slice(0, 2), 1000, 5000, "high bias"),
        (slice(0, 100), 150, 0, "high variance"),
        (slice(0, 100), 60, 0.01, "high variance"),
        (slice(1, 100), 200, 0, "both"),
    ],
)
def test_the_verdict_on_regressions_built_to_have_a_fault(seed, columns, m, lam, expected):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m + 2000, 100))
    y, X = 3 * X[:, 0] + X[:, 1] + rng.normal(size=len(X)), X[:, columns]
    theta = ridge.fit(X[:m], y[:m], lam)
    train, val = ridge.error(theta, X[:m], y[:m]), ridge.error(theta, X[m:], y[m:])
    assert selection.verdict(train, val, baseline=0.5) == expected


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(
    ("columns", "m", "expected"),
    [
        (slice(0, 2), 2000, "good fit"),
        (slice(1, 2), 2000, "high bias"),
        (slice(0, 60), 80, "high variance"),
        (slice(1, 60), 250, "both"),
    ],
)
def test_the_verdict_on_classifiers_built_to_have_a_fault(seed, columns, m, expected):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m + 3000, 60))
    z = 4 * X[:, 0] + 2 * X[:, 1]
    y, X = rng.random(len(z)) < logistic.sigmoid(z), add_ones(X[:, columns])
    best = sk_metrics.log_loss(y, logistic.sigmoid(z))
    theta = logistic.fit(X[:m], y[:m].astype(int), lam=0.1)
    train, val = (logistic.log_loss(theta, X[k], y[k] * 1) for k in (slice(m), slice(m, None)))
    assert selection.verdict(train, val, best) == expected


@given(seeds)
def test_the_best_threshold_matches_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y = rng.permutation(40) < 8
    h = logistic.sigmoid(y + rng.normal(size=40)).round(1)
    P, R, _ = sk_metrics.precision_recall_curve(y, h)
    reached = sk_metrics.f1_score(y, h >= metrics.best_threshold(h, y))
    assert reached == pytest.approx(np.max(2 * P * R / np.maximum(P + R, 1e-12)))


def messages(seed, m=80, n=30):
    """Class 1 is "holds any of the first three words"."""
    words = np.random.default_rng(seed).random((m, n)) < 0.2
    return add_ones(words), words[:, :3].any(axis=1).astype(int)


@given(seeds)
def test_naive_bayes_matches_scikit_learn(seed):
    X, y = messages(seed)
    prior = (np.bincount(y) + 1) / (len(y) + 2)
    logs = MultinomialNB(class_prior=prior).fit(X[:, 1:], y).predict_log_proba(X[:, 1:])
    assert_allclose(X @ simple.naive_bayes(X, y), logs[:, 1] - logs[:, 0], atol=1e-9)


@given(seeds)
def test_the_perceptron_and_the_neighbor_match_scikit_learn(seed):
    X, y = messages(seed)
    X, y[0] = X + np.random.default_rng(seed).normal(0, 0.1, X.shape), 1  # so that nothing ties
    library = Perceptron(fit_intercept=False, shuffle=False, tol=None, max_iter=5).fit(X, y)
    assert_allclose(simple.perceptron(X, y), library.coef_[0], atol=1e-9)
    neighbor = KNeighborsClassifier(1, metric="cosine").fit(X[:50], y[:50])
    assert list(simple.nearest_neighbor(X[:50], y[:50], X[50:])) == list(neighbor.predict(X[50:]))


@pytest.mark.parametrize("seed", range(3))
def test_winnow_finds_the_few_words_that_matter(seed):
    X, y = messages(seed, m=900)
    theta = simple.winnow(X[:600], y[:600])
    assert set(np.argsort(theta)[-3:]) == {1, 2, 3}
    assert metrics.accuracy(X[600:] @ theta > 0, y[600:]) > 0.97


@given(seeds, st.integers(2, 7))
def test_cross_validation_matches_the_library(seed, k):
    X, y = regression(seed, m=31)
    scores = model_selection.cross_val_score(
        library_ridge(1), X, y, cv=k, scoring="neg_mean_squared_error"
    )
    ours = selection.cross_validation_error(partial(ridge.fit, lam=1), ridge.error, X, y, k)
    assert ours == pytest.approx(-scores.mean() / 2)


@given(seeds)
def test_the_roc_curve_matches_the_library_with_ties(seed):
    rng = np.random.default_rng(seed)
    h, y = rng.random(30).round(1), rng.permutation(30) < rng.integers(1, 30)
    assert_allclose(
        metrics.roc_curve(h, y), sk_metrics.roc_curve(y, h, drop_intermediate=False)[:2]
    )


@given(errors, errors)
def test_f1_is_the_harmonic_mean(P, R):
    assert metrics.f1_score(P, R) == pytest.approx(harmonic_mean([P, R]))
