"""Windows, pyramids, merging, distortion and edit distance, against independent answers."""

from functools import cache
from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.feature_extraction.image import extract_patches_2d

from coursekit.models import ceiling, distortion, windows

sides, words = st.integers(1, 6), st.text("ABC", max_size=7)


@given(st.tuples(sides, sides), st.tuples(sides, sides), sides)
def test_windows_boxes_and_count_agree(shape, room, stride):
    image = np.random.default_rng(0).random(np.add(shape, room) - 1)
    X = windows.sliding_windows(image, shape, stride)
    boxes = windows.window_boxes(image.shape, shape, stride)
    every = extract_patches_2d(image, shape).reshape(*room, -1)
    assert np.array_equal(X, np.vstack(list(every[::stride, ::stride])))
    assert np.array_equal(X, [image[t:b, left:r].ravel() for t, left, b, r in boxes])
    assert len(X) == windows.count_windows(image.shape, shape, stride)


def test_counting_pedestrian_windows():
    assert windows.count_windows((240, 320), (82, 36), 4) == 2880
    assert windows.count_windows((10, 10), (82, 36), 4) == 0


def test_a_pyramid_averages_detail_away_and_keeps_things_in_place():
    stripes = np.tile([0.0, 1.0], (24, 24))
    levels = windows.image_pyramid(stripes, 2, 3)
    assert [level.shape for level in levels] == [(24, 48), (12, 24), (6, 12)]
    assert np.array_equal(levels[0], stripes) and levels[2][:, 1:-1] == approx(0.5)
    spot = np.zeros((24, 48))
    spot[8:12, 36:40] = 1
    assert np.unravel_index(windows.image_pyramid(spot, 2, 3)[2].argmax(), (6, 12)) == (2, 9)


def test_resize_can_cut_out_a_box():
    image = np.arange(48.0).reshape(6, 8)
    assert np.array_equal(windows.resize(image, (2, 4), np.array([1, 3, 3, 7])), image[1:3, 3:7])


def test_each_score_of_a_scan_belongs_to_its_box():
    pyramid = windows.image_pyramid(np.random.default_rng(0).random((24, 36)), 2, 3)
    boxes, scores = windows.scan_picture(lambda X: X.sum(axis=1), pyramid, 2, (4, 5), 3)
    assert len(boxes) == sum(windows.count_windows(level.shape, (4, 5), 3) for level in pyramid)
    for box, score in zip(boxes, scores, strict=True):
        scale = (box[2] - box[0]) // 4
        top, left, bottom, right = box // scale
        assert pyramid[int(np.log2(scale))][top:bottom, left:right].sum() == approx(score)


@given(*[st.tuples(sides, sides, sides, sides)] * 2)
def test_iou_counts_pixels(one, other):
    boxes = [(top, left, top + height, left + width) for top, left, height, width in (one, other)]
    a, b = ({*product(range(t, b), range(left, r))} for t, left, b, r in boxes)
    assert windows.intersection_over_union(*boxes) == approx(len(a & b) / len(a | b))


@given(st.integers(0, 1000), st.floats(0, 1))
def test_a_box_is_kept_exactly_if_no_better_kept_box_overlaps_it(seed, limit):
    rng = np.random.default_rng(seed)
    boxes, scores = np.tile(rng.uniform(0, 20, (12, 2)), 2) + [0, 0, 10, 10], rng.random(12)
    kept = windows.non_maximum_suppression(boxes, scores, limit)
    for i, box in enumerate(boxes):
        better = [boxes[j] for j in kept if scores[j] > scores[i]]
        assert (i in kept) == all(windows.intersection_over_union(box, b) <= limit for b in better)


def run_of_hits(top, lefts):
    return [(top, left, top + 16, left + 20) for left in lefts]


@given(st.integers(0, 1000))
def test_each_run_of_hits_becomes_one_box_and_strays_are_dropped(seed):
    runs = [(40, range(0, 60, 4)), (0, range(10, 30, 5)), (0, range(100, 112, 4)), (80, [5, 7])]
    rng = np.random.default_rng(seed)
    boxes = rng.permutation([hit for run in runs for hit in run_of_hits(*run)]).astype(float)
    merged = windows.merge_hits(boxes, rng.uniform(0.5, 1, len(boxes)), fewest=3)
    assert sorted(merged.round(6).tolist()) == [[0, 10, 16, 45], [0, 100, 16, 128], [40, 0, 56, 76]]
    assert np.all(np.diff(merged[:, 0]) >= 0)


def test_merging_weighs_hits_by_their_scores():
    boxes = np.array(run_of_hits(0, [0]) + run_of_hits(4, [2]), dtype=float)
    assert windows.merge_hits(boxes, np.array([0.9, 0.3]), 2)[0] == approx([1, 0, 17, 22])
    assert windows.merge_hits(boxes[:0], np.empty(0), 1).shape == (0, 4)


@given(st.integers(0, 1000), st.floats(0, 5))
def test_distorting_a_ramp_reads_off_the_places(seed, amount):
    rows, columns = np.indices((9, 14))
    down, right = distortion.random_warp((9, 14), amount, np.random.default_rng(seed))
    expected = 100 * np.clip(rows + down, 0, 8) + np.clip(columns + right, 0, 13)
    assert distortion.distort(100.0 * rows + columns, down, right) == approx(expected)


def test_neighbors_wobble_together():
    offsets = distortion.wobble((32, 200), 1, np.random.default_rng(0))
    assert 0.5 < offsets.std() < 1 and np.diff(offsets).std() < 0.2


@cache
def by_recursion(a, b):
    if not a or not b:
        return len(a + b)
    swap = by_recursion(a[1:], b[1:]) + (a[0] != b[0])
    return min(swap, 1 + by_recursion(a[1:], b), 1 + by_recursion(a, b[1:]))


@given(words, words)
def test_edit_distance(a, b):
    assert ceiling.edit_distance(a, b) == by_recursion(a, b) == ceiling.edit_distance(b, a)


def test_missed_and_invented_text_both_count():
    assert ceiling.edit_distance("KITTEN", "SITTING") == 3
    assert ceiling.character_accuracy(["ABCDEFGH", "", "XYZ"], ["ABCDEFGH", "IJ", ""]) == 0.5


def test_the_classic_ceiling_analysis():
    assert ceiling.ceiling_gains(np.array([72, 89, 90, 100])).tolist() == [17, 1, 10]
