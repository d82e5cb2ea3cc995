"""Week 8's task needs scaling, the right K, and a map that is as good as PCA's."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.decomposition import PCA

from coursekit.exercises.tasks import week08
from coursekit.models import features, kmeans
from tools.support.own_tasks import objection, praise, solved

NAME = "wine_cellar"
raw = week08.load().to_numpy()
scaled = features.scale_features(raw)[0]
groups, flat = kmeans.fit(scaled, 3)[0], PCA(2).fit_transform(scaled)


def test_the_solution_passes_and_so_does_the_library_with_scaling_by_range():
    done = solved(NAME)
    assert "55%" in praise(NAME, (done["wine_groups"], done["wine_map"]))
    by_range = raw / np.ptp(raw, axis=0)
    numbered_from_one = KMeans(3, n_init=10, random_state=0).fit_predict(by_range) + 1
    praise(NAME, (numbered_from_one, -3 * PCA(2).fit_transform(by_range)[:, ::-1]))


def test_another_kind_of_clustering_passes():
    praise(NAME, (AgglomerativeClustering(3).fit_predict(scaled), flat))


def test_the_librarys_defaults_fail_with_or_without_scaling():
    for X in (raw, scaled):
        objection(NAME, (KMeans(random_state=0).fit_predict(X), PCA(2).fit_transform(X)))


def test_no_two_columns_make_a_good_enough_map():
    for pair in combinations(range(13), 2):
        assert "your map explains" in objection(NAME, (groups, scaled[:, pair]))


def test_three_arbitrary_groups_fail():
    assert "own kind" in objection(NAME, (np.arange(178) // 60, flat))


def test_a_local_minimum_is_named():
    runs = [kmeans.fit(scaled, 3, restarts=1, seed=seed) for seed in range(60)]
    worst, _ = max(runs, key=lambda run: kmeans.distortion(scaled, *run))
    assert "restart" in objection(NAME, (worst, flat))


@pytest.mark.parametrize("K", [2, 3, 4])
def test_unscaled_clusters_are_known_at_any_likely_k(K):
    assert "proline" in objection(NAME, (kmeans.fit(raw, K, restarts=5)[0], flat))


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ((kmeans.fit(scaled, 2)[0], flat), "mixes different grapes"),
        ((kmeans.fit(scaled, 4)[0], flat), "lacks some bottles"),
        ((groups, PCA(2).fit_transform(raw)), "standardized first"),
        ((groups, scaled), "(178, 13)"),
        ((flat[:, 0], flat), "whole number"),
    ],
)
def test_a_slip_is_named(result, said):
    assert said in objection(NAME, result)
