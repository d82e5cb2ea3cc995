"""The claims that week 8 makes."""

import io
import re
import subprocess
import sys
from contextlib import redirect_stdout

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from coursekit.models import color, kmeans, pca
from coursekit.plots.style import new_figure
from coursekit.plots.week08 import cluster_dots


def elbow_frames(lesson, which):
    lab = [lab for lab in lesson.shown.values() if "distortion at each K" in lab.alt][which]
    frames = [lab.at(K=K) for K in lab.controls["K"].values]
    J = np.array([frame["cost"] for frame in frames])
    return frames, np.round(100 * (1 - J[1:] / J[:-1])).tolist()


def test_a_cluster_can_empty_and_is_reseeded(lesson):
    X = lesson.seven
    labels = kmeans.assign(X, kmeans.move(X, kmeans.assign(X, X[[0, 1, 6]]), 3))
    assert 1 not in labels and kmeans.move(X, labels, 3)[1] == 19


def test_distortion_never_rises_but_half_the_starts_get_stuck(lesson):
    lab = lesson.lab("kmeans_steps")
    costs = np.array([lab.at(seed=seed, step=24)["costs"] for seed in range(20)])
    assert np.diff(costs).max() < 1e-12
    assert costs[[0, 2], -1].round(2).tolist() == [0.94, 2.53]
    assert 8 <= np.sum(costs[:, -1] < 1) <= 12
    assert lab.at(seed=2, step=24).caption.startswith("Converged")


def test_the_first_lab_draws_in_a_fresh_interpreter():
    draw = "from coursekit.labs import week08; week08.kmeans_steps([[0, 0], [1, 2], [5, 3]]).at()"
    subprocess.run([sys.executable, "-c", draw], check=True)


def test_random_starts_double_up_in_a_group_even_when_they_end_well(lesson):
    rngs = map(np.random.default_rng, range(20))
    starts = [kmeans.random_start(lesson.blobs, 5, rng) for rng in rngs]
    doubled = [len(set(kmeans.assign(start, lesson.true_centers))) < 5 for start in starts]
    assert doubled[0] and sum(doubled) >= 18


def test_restarts_matter_most_at_small_k(lesson):
    assert round(lesson.luck[5].max()) == 4
    assert lesson.luck[5].mean() > 2 and max(lesson.luck[K].mean() for K in (20, 50)) < 1.25


def test_only_the_generated_groups_have_a_clear_elbow(lesson):
    (blobs, blob_drops), (people, people_drops) = (elbow_frames(lesson, i) for i in (0, 1))
    assert [K for K, frame in enumerate(blobs, 1) if frame["elbow"]] == [5]
    assert blob_drops[3:5] == [64, 9]
    assert not any(frame["elbow"] for frame in people)
    assert people_drops[:3] == [60, 32, 19]


def test_the_elbow_caption_tells_only_what_the_curve_shows(lesson):
    frames, drops = elbow_frames(lesson, 0)
    for frame, drop in zip(frames[1:], drops, strict=True):
        assert re.findall(r"(\d+)%", frame.caption) == [f"{drop:.0f}"]
    assert [K for K, frame in enumerate(frames, 1) if "elbow" in frame.caption] == [6]
    assert "K = 5 was an elbow" in frames[5].caption


def test_the_penguins_split_in_two_before_they_split_in_three(lesson):
    frames, drops = elbow_frames(lesson, 2)
    species = lesson.my_table.dropna(subset="body_mass_g")["species"].to_numpy()
    two, three = (pd.crosstab(frames[K - 1]["clusters"], species) for K in (2, 3))
    assert drops[0] == max(drops) and not frames[2]["elbow"]
    assert [0, 0, 123] in two.to_numpy().tolist()
    assert three.max(axis=1).sum() > 0.9 * len(species)


def test_shirt_sizes(lesson):
    assert lesson.shirts[3] == approx(np.array([[162, 56], [171, 69], [181, 85]]), abs=0.55)
    assert np.all(lesson.misses[5] < lesson.misses[3])
    taller, heavier = np.abs(lesson.shirts[5][3] - lesson.shirts[5][2])
    assert taller < 2 and heavier > 15


@pytest.mark.parametrize("K", [None, 3, 10])
def test_the_order_follows_the_slider(lesson, monkeypatch, K):
    if K:
        monkeypatch.setattr(type(lesson.sizing), "settings", {"K": K})
    variables, printed = dict(lesson.variables), io.StringIO()
    with redirect_stdout(printed):
        exec(next(cell for cell in lesson.cells if "sizing.settings" in cell), variables)
    title, *lines = printed.getvalue().splitlines()
    order = np.array([re.findall(r"\d+", line) for line in lines], dtype=int)
    assert f"K = {K or 2}," in title and len(order) == (K or 2)
    assert order[:, 0].sum() == approx(100, abs=2)
    if K == 3:
        assert sorted(order[:, 1:].tolist()) == approx(lesson.shirts[3], abs=1)
    if K == 10:
        assert order[:, 0].min() <= 5 and order[:, 0].max() >= 3 * order[:, 0].min()


def test_no_lab_opens_on_its_answer(lesson):
    assert not any(lab.at().numbers.get("elbow") for lab in lesson.shown.values())
    assert lesson.lab("projection").settings["angle"] == 0
    assert lesson.lab("reconstruction").settings["k"] < 3


@pytest.mark.parametrize(
    ("name", "control", "value"),
    [("elbow", "K", 4), ("projection", "angle", 10), ("reconstruction", "k", 3)],
)
def test_a_curve_is_drawn_only_as_far_as_its_slider(lesson, name, control, value):
    lab = lesson.lab(name)
    lab.at(**{control: value})
    curves = [line.get_xdata() for line in lab.axes[-1].lines if len(line.get_xdata()) > 1]
    assert {max(x) for x in curves} == {value}


def test_the_five_numbers_worked_by_hand():
    X = np.array([[0.0], [2], [3], [9], [14]])
    labels = kmeans.assign(X, X[:2])
    moved = kmeans.move(X, labels, 2)
    assert moved.ravel().tolist() == [0, 7]
    assert [kmeans.distortion(X, labels, mu) for mu in (X[:2], moved)] == approx([38.8, 18.8])
    assert kmeans.run(X, X[:2])[1].ravel() == approx([5 / 3, 11.5])


def test_the_four_points_make_the_rising_ellipse():
    X = np.array([[3, 3], [-3, -3], [1, -1], [-1, 1]])
    assert np.cov(X.T, bias=True).tolist() == [[5, 4], [4, 5]]
    U, S = pca.fit(X)
    assert approx([9, 1]) == S and U[0, 0] == approx(U[1, 0])


def test_a_tenth_of_the_features_cluster_as_well(lesson):
    assert pca.choose_k(lesson.S_clothes, 0.9) == 72
    assert {n: round(J, 1) for n, J in lesson.pile_costs.items()} == {784: 31.6, 72: 31.6}


def test_the_photo_in_sixteen_colors(lesson):
    lab = lesson.lab("compression")
    frames = {K: lab.at(K=K) for K in lab.controls["K"].values}
    copy = frames[16]["copy"]
    assert len(np.unique(copy @ [65536, 256, 1])) == 16
    assert 10 * np.log10(255**2 / np.mean((copy - lesson.photo.astype(float)) ** 2)) >= 29
    assert color.psnr(lesson.pixels, lesson.repainted) >= 29
    assert (frames[16]["bits"], frames[10]["bits"]) == (960_384, 960_240)
    assert np.all(np.diff([frame["psnr"] for frame in frames.values()]) > 0)


def test_a_centroid_each_only_copies_the_data(lesson):
    assert lesson.own_shirt[lesson.one_each] == approx(lesson.scaled_people)


def test_farthest_first_chases_outliers_and_plus_plus_does_not_always(lesson):
    success = lesson.success
    assert success["farthest-first", "clean"] > 0.95 and success["farthest-first", "strays"] == 0
    assert success["k-means++", "clean"] > 0.85 > 0.6 > success["random", "clean"]
    assert success["k-means++", "strays"] == approx(success["random", "strays"], abs=0.1)
    assert success["k-means++", "strays"] > 0.35


def test_rgb_distance_is_not_how_different_colors_look(lesson):
    one, other = lesson.pairs[:, 0], lesson.pairs[:, 1]
    assert np.linalg.norm(one - other, axis=1).tolist() == [60, 60]
    assert color.delta_e(one, other).round().tolist() == [4, 43]
    pixels, (rgb, cielab) = lesson.pixels, lesson.copies.values()
    assert color.psnr(pixels, rgb) > color.psnr(pixels, cielab) + 0.5
    assert color.delta_e(pixels, cielab).mean() < color.delta_e(pixels, rgb).mean() - 0.3


def test_keeping_the_most_is_losing_the_least(lesson):
    lab = lesson.lab("projection")
    frames = {angle: lab.at(angle=angle) for angle in lab.controls["angle"].values}
    assert {round(frame["kept"] + frame["lost"], 1) for frame in frames.values()} == {118.4}
    assert [a for a, frame in frames.items() if frame["best"]] == [round(lesson.first_angle)]
    assert "97.7%" in frames[22].caption and round(frames[0]["kept"] / 118.4, 2) == 0.85


def test_the_countries_are_development_and_size(lesson):
    assert (lesson.S_world[:2] / 5).round(2).tolist() == [0.68, 0.2]
    assert lesson.U_world[:, 0] == approx([-0.5, 0.5, -0.5, 0.5, 0], abs=0.06)
    assert lesson.U_world[4, 1] > 0.99


def test_ninety_nine_percent_in_training_is_less_on_new_pictures(lesson):
    lab = lesson.lab("reconstruction")
    frame = lab.at(k=364)
    assert "smallest k" in frame.caption
    assert (round(frame["kept"], 2), round(frame["kept_new"], 2)) == (0.99, 0.97)
    X = lesson.wardrobe - lesson.mean_picture
    copies = [pca.project_and_recover(X, lesson.U_clothes, k)[1] for k in (363, 364)]
    too_few, enough = (np.sum((X - copy) ** 2) / np.sum(X**2) for copy in copies)
    assert too_few > 0.01 >= enough
    assert lab.at(k=784)["rebuilt"] == approx(lesson.new_clothes[:9], abs=1e-9)


def test_pca_is_not_regression(lesson):
    assert lesson.slopes["regression"] == approx(np.polyfit(lesson.height, lesson.weight, 1)[0])
    assert lesson.slopes["PCA"] == approx(1)
    assert lesson.slopes["PCA"] > lesson.slopes["regression"] + 0.25


def test_a_deep_cut_reduces_overfitting_but_lambda_does_as_well_and_sees_y(lesson):
    plain, reduced, deep_cut, regularized = lesson.accuracy.values()
    assert plain[0] == reduced[0] == 1 and reduced[1] <= plain[1] + 0.01
    assert min(deep_cut[1], regularized[1]) > plain[1] + 0.02
    assert regularized[1] == approx(deep_cut[1], abs=0.02)
    scores = [validation for _, validation in lesson.accuracy.values()]
    assert scores == approx([0.84, 0.84, 0.89, 0.88], abs=0.011)
    assert (lesson.m_tops, len(lesson.tops) - lesson.m_tops) == (647, 183)
    assert lesson.S_thin[0] > 0.99 * lesson.S_thin.sum()
    assert lesson.thin_accuracy == approx({2: 1, 1: 0.5}, abs=0.06)


def test_the_covariance_is_the_mean_outer_product(lesson):
    assert lesson.by_examples == approx(lesson.at_once)
    assert lesson.at_once == approx(np.cov(lesson.world.T, bias=True))


def test_the_first_component_runs_along_the_cloud(lesson):
    assert lesson.along_first > lesson.spreads.max() > lesson.spreads.min() > lesson.along_last


def test_the_library_agrees(lesson):
    assert lesson.our_J == approx(lesson.library_kmeans.inertia_ / 507, rel=0.01)
    assert lesson.library_pca.n_components_ == 364 and lesson.agreement == approx(1)


def test_ten_clusters_get_ten_colors():
    _, (ax,) = new_figure()
    cluster_dots(ax, np.zeros((10, 2)), np.arange(10))
    assert len({line.get_color() for line in ax.lines}) == 10
