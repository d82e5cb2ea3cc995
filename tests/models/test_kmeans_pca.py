"""K-means and PCA against scikit-learn, and the properties that they must have on any data."""

from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from pytest import approx
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from coursekit import datasets
from coursekit.errors import CourseError
from coursekit.models import kmeans, pca
from coursekit.models.features import scale_features

STARTS = [kmeans.random_start, kmeans.farthest_first_start, kmeans.plus_plus_start]
# Few possible values, so that ties, duplicates and constant columns are common.
tables = arrays(
    float,
    st.tuples(st.integers(1, 14), st.integers(1, 4)),
    elements=st.sampled_from([-7.3, -1, 0, 0.1, 2, 50]),
)


def measurements(name, columns=slice(None)):
    table = datasets.load(name).select_dtypes("number").loc[:, columns].dropna()
    return scale_features(table.to_numpy())[0]


@pytest.mark.parametrize("k", [2, 3, 5, 8])
@pytest.mark.parametrize(
    "source", [("bodies", ["height", "weight"]), ("bodies",), ("penguins", slice("body_mass_g"))]
)
def test_best_of_restarts_is_within_one_percent_of_scikit_learn(source, k):
    X = measurements(*source)
    theirs = KMeans(k, n_init=50, random_state=0).fit(X).inertia_ / len(X)
    assert kmeans.distortion(X, *kmeans.fit(X, k)) == approx(theirs, rel=0.01)


def test_one_run_ends_where_scikit_learn_does_from_the_same_start():
    X = measurements("bodies")
    theirs = KMeans(4, init=X[:4], n_init=1, tol=0).fit(X)
    labels, centroids = kmeans.run(X, X[:4])
    assert list(labels) == list(theirs.labels_)
    assert centroids == approx(theirs.cluster_centers_)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", ["scaled", "far from the origin", "bytes"])
def test_the_quick_run_ends_where_the_plain_one_does(kind, seed, monkeypatch):
    X = {
        "scaled": measurements("bodies"),
        "far from the origin": measurements("bodies") + 1e9,
        "bytes": datasets.load("photo").reshape(-1, 3)[::200],
    }[kind]
    start = kmeans.random_start(X, 8, np.random.default_rng(seed))
    labels, centroids = kmeans.run(X, start)
    monkeypatch.setattr(kmeans, "move", Mock(wraps=kmeans.move))
    quick_labels, quick_centroids = kmeans.quick_run(X, start)
    assert np.array_equal(quick_labels, labels) and np.array_equal(quick_centroids, centroids)
    assert kmeans.move.call_count == 2  # the plain rounds at the end found nothing left to do


def test_the_quick_run_parts_close_clusters_that_lie_far_from_the_rest():
    X = np.array([[0], [1e12], [1e12 + 1], [1e12 + 2], [1e12 + 10], [1e12 + 11]])
    labels, centroids = kmeans.quick_run(X, X[:3])
    assert labels.tolist() == [0, 1, 1, 1, 2, 2]
    assert centroids[:, 0].tolist() == [0, 1e12 + 1, 1e12 + 10.5]


@pytest.mark.parametrize("start", [[0, 2, 19], [1, 500, 600]])
def test_the_quick_run_mends_an_empty_cluster_as_the_plain_one_does(start):
    X, start = np.array([[0.0], [2], [10], [11], [12], [13], [19]]), np.array(start)[:, None]
    for quick, plain in zip(kmeans.quick_run(X, start), kmeans.run(X, start), strict=True):
        assert np.array_equal(quick, plain)


def test_fit_is_the_best_of_its_restarts():
    X, rng = measurements("bodies"), np.random.default_rng(4)
    starts = np.array([kmeans.random_start(X, 6, rng) for _ in range(10)])
    labels, centroids = kmeans.fit(X, 6, restarts=10, seed=4)
    assert centroids == approx(kmeans.best_of_restarts(X, starts))
    assert np.array_equal(labels, kmeans.assign(X, centroids))


@given(tables)
def test_one_cluster_sits_on_the_mean(X):
    labels, centroids = kmeans.fit(X, 1, restarts=1)
    assert centroids[0] == approx(X.mean(axis=0))
    assert kmeans.distortion(X, labels, centroids) == approx(X.var(axis=0).sum())


@given(tables, st.sampled_from(STARTS), st.integers(0, 99))
def test_enough_clusters_leave_no_distortion_even_with_duplicates(X, start, seed):
    for k in (len(X), len(np.unique(X, axis=0))):
        labels, centroids = kmeans.fit(X, k, 1, seed, start)
        assert centroids.shape == (k, X.shape[1])
        assert centroids[labels] == approx(X)


@given(tables, st.integers(1, 6), st.integers(0, 99))
def test_no_step_raises_the_distortion(X, k, seed):
    centroids, J = np.random.default_rng(seed).normal(0, 30, (k, X.shape[1])), []
    for _ in range(5):
        labels = kmeans.assign(X, centroids)
        J.append(kmeans.distortion(X, labels, centroids))
        centroids = kmeans.move(X, labels, k)
        J.append(kmeans.distortion(X, labels, centroids))
    assert np.all(np.diff(J) < 1e-9)


def test_empty_clusters_start_again_on_the_examples_that_fit_worst():
    X = np.array([[0], [1], [2], [9]])
    assert kmeans.move(X, np.array([1, 1, 1, 1]), 3).tolist() == [[9], [3], [0]]
    labels, _ = kmeans.run(X, np.array([[1], [500], [600]]))
    assert set(labels) == {0, 1, 2}


def test_bytes_do_not_wrap_around():
    X = np.array([[0], [250], [254]], dtype=np.uint8)
    labels, centroids = kmeans.run(X, X[:2])
    assert centroids.tolist() == [[0], [252]]
    assert kmeans.distortion(X, labels, X[[1, 2]]) == approx((250**2 + 4**2) / 3)


def test_plus_plus_draws_in_proportion_to_squared_distance():
    X, rng = np.array([[0.0], [1.0], [3.0]]), np.random.default_rng(0)
    starts = np.array([kmeans.plus_plus_start(X, 2, rng)[:, 0] for _ in range(1500)])
    assert np.mean(starts[starts[:, 0] == 0, 1] == 3) == approx(9 / 10, abs=0.04)


@pytest.mark.parametrize(
    ("X", "k", "restarts", "phrase"),
    [
        (np.eye(3), 0, 1, "K must be from 1"),
        (np.eye(3), 4, 1, "K must be from 1"),
        (np.eye(3), 2, 0, "at least one start"),
        ([[1.0], [np.nan]], 1, 1, "NaN"),
        ([1.0, 2.0], 1, 1, "shape"),
    ],
)
def test_impossible_requests_are_refused(X, k, restarts, phrase):
    with pytest.raises(CourseError, match=phrase):
        kmeans.fit(X, k, restarts)


def test_pca_matches_scikit_learn_up_to_sign():
    X = measurements("bodies")
    U, S = pca.fit(X)
    theirs = PCA().fit(X)
    signs = np.sign(np.sum(U * theirs.components_.T, axis=0))
    assert U * signs == approx(theirs.components_.T, abs=1e-8)
    assert theirs.explained_variance_ * (len(X) - 1) / len(X) == approx(S)
    for share in (0.5, 0.9, 0.99):
        theirs, k = PCA(share).fit(X), pca.choose_k(S, share)
        Z, recovered = pca.project_and_recover(X, U, k)
        assert k == theirs.n_components_
        assert Z * signs[:k] == approx(theirs.transform(X), abs=1e-8)
        assert recovered == approx(theirs.inverse_transform(theirs.transform(X)), abs=1e-8)


@given(tables, st.sampled_from([0.1, 0.9, 1]))
def test_the_error_is_the_variance_that_was_dropped(X, share):
    X = X - X.mean(axis=0)
    U, S = pca.fit(X)
    k = pca.choose_k(S, share)
    error = np.sum((X - pca.project_and_recover(X, U, k)[1]) ** 2) / len(X)
    assert 1 <= k <= len(S)
    assert error == approx(S[k:].sum(), abs=1e-8)
    assert error <= (1 - share) * S.sum() + 1e-8
