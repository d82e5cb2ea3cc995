"""The claims that week 8 makes."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from coursekit.exercises.tasks import week08 as task
from coursekit.models import color, features, kmeans, logistic, pca
from coursekit.plots.style import new_figure
from coursekit.plots.week08 import cluster_dots
from tools.support.own_tasks import praise


def elbow_lab(lesson, which):
    return [lab for lab in lesson.shown.values() if "distortion at each K" in lab.alt][which]


def elbow_frames(lesson, which):
    lab = elbow_lab(lesson, which)
    frames = [lab.at(K=K) for K in lab.controls["K"].values]
    return frames, np.array([frame["cost"] for frame in frames])


def single_runs(X, K, count):
    return np.array([kmeans.distortion(X, *kmeans.fit(X, K, 1, seed)) for seed in range(count)])


def test_the_five_examples_worked_by_hand(lesson):
    X = np.array(list(lesson.five.values()))
    start = X[[0, 2]]
    table = np.sum((X[:, None] - start) ** 2, axis=2)
    assert table.T.tolist() == [[0, 4, 4, 40, 65], [4, 8, 0, 20, 41]]
    first = kmeans.assign(X, start)
    moved = kmeans.move(X, first, 2)
    second = kmeans.assign(X, moved)
    assert moved.tolist() == [[1, 2], [6, 3]]
    assert (first.tolist(), second.tolist()) == ([0, 0, 1, 1, 1], [0, 0, 0, 1, 1])
    assert np.array_equal(kmeans.assign(X, kmeans.move(X, second, 2)), second)
    steps = [(first, start), (first, moved), (second, moved)]
    squares = [np.sum((X - mu[c]) ** 2, axis=1).tolist() for c, mu in steps]
    assert squares == [[0, 4, 0, 20, 41], [1, 1, 13, 1, 8], [1, 1, 5, 1, 8]]
    assert [kmeans.distortion(X, *step) for step in steps] == approx([13, 4.8, 3.2])


def test_distortion_never_rises_but_a_run_can_stop_in_a_local_minimum(lesson):
    lab = lesson.lab("kmeans_steps")
    ends = [lab.at(seed=seed, step=16) for seed in range(20)]
    costs = np.array([frame["costs"] for frame in ends])
    assert np.diff(costs).max() < 1e-12
    assert costs[[0, 3], -1].round(2).tolist() == [0.85, 4]
    assert all(frame.caption.startswith("Converged") for frame in ends)
    shared = np.bincount(kmeans.assign(ends[3]["centroids"], lesson.true_centers))
    covered = np.bincount(kmeans.assign(lesson.true_centers, ends[3]["centroids"]))
    assert shared.max() == covered.max() == 2


def test_the_first_lab_draws_in_a_fresh_interpreter():
    draw = "from coursekit.labs import week08; week08.kmeans_steps([[0, 0], [1, 2], [5, 3]]).at()"
    subprocess.run([sys.executable, "-c", draw], check=True)


def test_four_starts_in_ten_fail_and_restarts_mend_that(lesson):
    assert np.mean(single_runs(lesson.blobs, 4, 500) > 1) == approx(0.4, abs=0.05)
    assert round(kmeans.distortion(lesson.blobs, *lesson.find_clusters(lesson.blobs, 4)), 2) == 0.85


def test_a_centroid_each_only_copies_the_data(lesson):
    assert kmeans.distortion(lesson.blobs, *kmeans.fit(lesson.blobs, 60, restarts=1)) == 0


def test_the_generated_groups_have_an_elbow_and_the_lab_opens_on_it(lesson):
    frames, J = elbow_frames(lesson, 0)
    assert [K for K, frame in enumerate(frames, 1) if "elbow" in frame.caption] == [4]
    assert (-np.diff(J)[2:4]).round(1).tolist() == [3.2, 0.2]
    assert pd.crosstab(frames[4]["clusters"], np.arange(60) // 15).gt(0).sum().sum() == 5
    assert elbow_lab(lesson, 0).settings["K"] == 4


@pytest.mark.parametrize(
    ("name", "points"),
    [("elbow", 10), ("projection", 91), ("reconstruction", 784), ("kmeans_steps", 16)],
)
def test_a_lab_opens_with_its_whole_curve(lesson, name, points):
    lab = lesson.lab(name)
    lab.at()
    assert max(len(line.get_xdata()) for line in lab.axes[-1].lines) == points


def test_the_learners_curve_bends_at_the_hidden_number_of_groups(lesson):
    X = lesson.hidden
    own = [kmeans.distortion(X, *lesson.find_clusters(X, K)) for K in range(1, 9)]
    best = [kmeans.distortion(X, *kmeans.fit(X, K, seed=1)) for K in range(1, 9)]
    assert len(lesson.hidden_centers) == 5 and X.shape[1] == 6
    for drops in (-np.diff(own), -np.diff(best)):
        assert drops[:4].min() > 8 * drops[4:].max()


def test_the_people_have_no_elbow_and_five_sizes_fit_a_third_better(lesson):
    frames, J = elbow_frames(lesson, 1)
    assert not any(frame["elbow"] for frame in frames)
    assert J[4] / J[2] == approx(2 / 3, abs=0.02)


def test_the_shirt_sizes_hardly_depend_on_the_start(lesson):
    sizes = np.array([[162, 56], [171, 69], [181, 85]])
    others = [kmeans.fit(lesson.scaled_people, 3, 3, seed)[1] for seed in range(10)]
    for centroids in [lesson.centroids, lesson.library_kmeans.cluster_centers_, *others]:
        shirts = np.sort(centroids, axis=0) * lesson.body_std + lesson.body_mean
        assert shirts == approx(sizes, abs=1.5)
    assert np.bincount(lesson.shirt_of) / 507 == approx(1 / 3, abs=0.05)


def test_the_photo_in_sixteen_colors(lesson):
    lab = lesson.lab("compression")
    frames = {K: lab.at(K=K) for K in lab.controls["K"].values}
    assert len(np.unique(frames[16]["copy"] @ [65536, 256, 1])) == 16
    assert frames[16]["psnr"] >= 29 and color.palette_bits(1000, 16) == 4384
    assert frames[16]["bits"] / (8 * lesson.photo.size) == approx(1 / 6, abs=0.001)
    assert np.all(np.diff([frame["psnr"] for frame in frames.values()]) > 0)


def test_the_projection_worked_by_hand():
    x = np.array([[5, 0]])
    Z, copy = pca.project_and_recover(x, np.array([[0.6, -0.8], [0.8, 0.6]]), 1)
    assert [*Z[0], *copy[0], np.sum((x - copy) ** 2)] == approx([3, 1.8, 2.4, 16])


def test_keeping_the_most_is_losing_the_least(lesson):
    lab = lesson.lab("projection")
    frames = {angle: lab.at(angle=angle) for angle in lab.controls["angle"].values}
    assert {round(frame["kept"] + frame["lost"], 1) for frame in frames.values()} == {118.4}
    assert [a for a, frame in frames.items() if frame["best"]] == [22] == [round(lesson.angle)]
    assert "97.7%" in frames[22].caption and round(frames[0]["kept"] / 118.4, 2) == 0.85


def test_the_four_examples_worked_by_hand(lesson):
    X, Sigma = lesson.four, np.cov(lesson.four.T, bias=True)
    assert Sigma.tolist() == [[5, 4], [4, 5]] == lesson.by_examples.tolist()
    directions = np.array([[1, 0], [0.8, 0.6], [0.707, 0.707], [0.707, -0.707]])
    assert np.var(X @ directions.T, axis=0) == approx([5, 8.84, 9, 1], abs=0.005)
    assert (Sigma @ [[1, 1, 1], [1, -1, 0]]).T.tolist() == [[9, 9], [1, -1], [5, 4]]
    assert lesson.S_four == approx([9, 1])
    assert np.abs(lesson.U_four[:, 0].sum()) == approx(2**0.5)


def test_the_countries_are_development_and_population(lesson):
    assert lesson.world.shape == (166, 5) and lesson.S_world[:2].round(1).tolist() == [3.4, 1]
    assert round(lesson.S_world[:2].sum() / 5, 2) == 0.88
    assert lesson.U_world[:, 0] == approx([-0.5, 0.5, -0.5, 0.5, 0], abs=0.06)
    assert lesson.U_world[4, 1] > 0.99


def test_the_variance_that_is_not_kept_is_the_mean_squared_error(lesson):
    for k in range(1, 6):
        copy = pca.project_and_recover(lesson.world, lesson.U_world, k)[1]
        assert np.sum((lesson.world - copy) ** 2) / 166 == approx(lesson.S_world[k:].sum())


def test_the_first_component_of_the_clothes_separates_tops_from_shoes(lesson):
    z = (lesson.train_clothes - lesson.mean_picture) @ lesson.U_clothes[:, 0]
    kinds = lesson.clothes["labels"][:1500]
    tops, shoes = z[np.isin(kinds, [0, 2, 4, 6])], z[np.isin(kinds, [5, 7, 9])]
    side = np.sign(tops.mean())
    assert np.mean(side * tops > 0) > 0.75 and np.mean(side * shoes < 0) > 0.9


def test_trousers_need_few_components_and_the_sandal_needs_hundreds(lesson):
    lab, pictures = lesson.lab("reconstruction"), lesson.new_clothes[:9]
    trousers, sandal = 6, 3
    assert lesson.clothes["labels"][1500:][[trousers, sandal]].tolist() == [1, 5]
    errors = {
        k: np.sum((lab.at(k=k)["rebuilt"] - pictures) ** 2, axis=1) for k in (1, 2, 101, 364, 784)
    }
    assert errors[2][trousers] < 0.6 * errors[1][trousers]
    assert errors[101][sandal] > 3 * errors[364][sandal]
    assert errors[784] == approx(0, abs=1e-9) and "smallest k" in lab.at(k=364).caption


def test_pca_is_not_regression(lesson):
    assert lesson.u_people[1] / lesson.u_people[0] == approx(1)
    assert round(lesson.regression_slope, 2) == 0.72


def test_pca_can_delete_the_direction_that_separates_the_classes(lesson):
    assert lesson.S_thin[0] > 0.99 * lesson.S_thin.sum()
    scores = []
    for k in (2, 1):
        X = features.add_ones(lesson.thin @ lesson.U_thin[:, :k])
        scores.append(np.mean((X @ logistic.fit(X, lesson.y_thin, 1) >= 0) == lesson.y_thin))
    assert scores[0] == 1 and scores[1] < 0.6


def test_the_library_agrees(lesson):
    own = kmeans.distortion(lesson.scaled_people, lesson.shirt_of, lesson.centroids)
    assert lesson.library_kmeans.inertia_ / 507 == approx(own, rel=0.002)
    assert lesson.library_pca.explained_variance_ratio_ == approx(lesson.S_world[:2] / 5)


def test_the_lessons_own_function_solves_the_task(lesson):
    X = features.scale_features(task.load().to_numpy())[0]
    praise("wine_cellar", (lesson.find_clusters(X, 3)[0], X @ pca.fit(X)[0][:, :2]))


def test_the_penguins_split_in_two_before_they_split_in_three(lesson):
    frames, _ = elbow_frames(lesson, 2)
    species = lesson.my_table.dropna(subset="body_mass_g")["species"].to_numpy()
    two, three = (pd.crosstab(frames[K - 1]["clusters"], species) for K in (2, 3))
    assert [0, 0, 123] in two.to_numpy().tolist() and not frames[2]["elbow"]
    assert three.max(axis=1).sum() > 0.9 * len(species)


def test_restarts_help_most_at_the_number_of_groups_and_not_at_a_small_k(lesson):
    ratio = lesson.worst_over_best
    assert [round(ratio["people", K], 2) for K in (3, 5, 20, 50)] == [1, 1.05, 1.17, 1.36]
    assert ratio["groups", 4] > 2 * max(ratio["groups", 2], ratio["groups", 20])
    grid = 6 * np.indices((4, 4)).reshape(2, -1).T
    X = np.repeat(grid, 10, axis=0) + np.random.default_rng(0).normal(0, 0.7, (160, 2))
    few, one_each = single_runs(X, 4, 30), single_runs(X, 16, 30)
    assert one_each.max() / one_each.min() > 1.5 * few.max() / few.min()


def test_farthest_first_chooses_outliers_and_plus_plus_does_not_always(lesson):
    success = lesson.success
    assert success["farthest-first", "without"] == 1 and success["farthest-first", "with"] == 0
    assert success["k-means++", "without"] > 0.9 > 0.75 > success["random", "without"]
    assert success["k-means++", "with"] == approx(success["random", "with"], abs=0.1)


def test_rgb_distance_is_not_how_different_colors_look(lesson):
    one, other = lesson.pairs[:, 0], lesson.pairs[:, 1]
    assert np.linalg.norm(one - other, axis=1).tolist() == [60, 60]
    assert color.delta_e(one, other).round().tolist() == [4, 43]
    pixels, (rgb, cielab) = lesson.pixels, lesson.copies.values()
    assert color.psnr(pixels, rgb) > color.psnr(pixels, cielab) + 0.5
    assert color.delta_e(pixels, cielab).mean() < color.delta_e(pixels, rgb).mean() - 0.3


def test_fewer_components_can_reduce_overfitting_but_lambda_does_as_well(lesson):
    plain, most, fewer, regularized = lesson.accuracy.values()
    assert plain[0] == most[0] == 1 and most[1] <= plain[1] + 0.01
    assert fewer[0] - fewer[1] < (plain[0] - plain[1]) / 2
    assert regularized[1] >= fewer[1] > plain[1]


def test_ten_clusters_get_ten_colors():
    _, (ax,) = new_figure()
    cluster_dots(ax, np.zeros((10, 2)), np.arange(10))
    assert len({line.get_color() for line in ax.lines}) == 10


def test_k_means_cuts_across_two_long_groups(lesson):
    left = lesson.stripes[:, 0] < lesson.stripes[:, 0].mean()
    agreement = np.mean(lesson.stripe_labels == left)
    assert max(agreement, 1 - agreement) > 0.9
