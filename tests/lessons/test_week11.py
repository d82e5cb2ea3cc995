"""The claims that week 11 makes. Fonts are drawn by a library, so the bounds leave some room."""

import re
from functools import partial
from itertools import product

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.exercises.learners_code import end_cell
from coursekit.labs import week11 as labs
from coursekit.models import logistic, network, windows
from coursekit.models.ceiling import character_accuracy, edit_distance
from coursekit.models.distortion import distort
from coursekit.models.features import add_ones
from coursekit.ocr import fonts, pipeline, scenes
from coursekit.plots.week11 import PEDESTRIAN_HITS, PEDESTRIAN_SCORES, edge_maps


def letters_right(lesson, made):
    pairs = [(lesson.reader.read(s.picture), s.text) for s in made]
    return character_accuracy(
        *([t.replace(" ", "") for t in ts] for ts in zip(*pairs, strict=True))
    )


def test_three_letters_in_four_are_read_on_unseen_fonts_and_an_unseen_wall(lesson):
    assert lesson.exam.accuracy() == approx(0.88, abs=0.03)
    assert lesson.test_accuracy == approx(0.75, abs=0.04)
    assert letters_right(lesson, scenes.make("test", 40, seed=1)) == approx(0.75, abs=0.06)


def test_the_lessons_code_reads_what_the_exam_scores(lesson):
    pictures = [scene.picture for scene in lesson.validation[:6]]
    assert lesson.exam.readings()[:6] == [lesson.reader.read(picture) for picture in pictures]
    for picture, reading in zip(pictures, lesson.exam.readings(), strict=False):
        assert lesson.read(picture).split() == reading.split()
    end_cell(report=False)


def test_the_worked_warp_and_scan():
    row = np.array([[0.0, 0, 1, 0]])
    assert distort(row, 0, 1)[0] == approx([0, 1, 0, 0])
    assert distort(row, 0, 0.5)[0] == approx([0, 0.5, 0.5, 0])
    pyramid = windows.image_pyramid(np.zeros((40, 100)), 1.25, 2)
    boxes, _ = windows.scan_picture(lambda X: X[:, 0], pyramid, 1.25, (16, 20), 2)
    assert [10, 50, 30, 75] in boxes.tolist()


def test_the_worked_suppression_and_merge():
    iou, (A, B, C, D) = windows.intersection_over_union, PEDESTRIAN_HITS
    assert iou((0, 0, 4, 5), (2, 1, 6, 6)) == 0.25
    assert [iou(B, A), iou(C, A), iou(D, A), iou(D, C)] == approx(
        [0.63, 0.09, 0.01, 0.64], abs=0.005
    )
    assert windows.non_maximum_suppression(PEDESTRIAN_HITS, PEDESTRIAN_SCORES, 0.5).tolist() == [
        0,
        2,
    ]
    P, Q, R, S = hits = np.array(
        [(10, 0, 26, 20), (12, 10, 28, 30), (11, 22, 27, 42), (11, 90, 27, 110)]
    )
    assert min(iou(P, Q), iou(Q, R)) > 0.1 and iou(P, R) == iou(R, S) == 0
    assert windows.merge_hits(hits, np.ones(4), 2).tolist() == [[11, 0, 27, 42]]


def test_the_hits_form_a_narrow_peak_on_each_word(lesson):
    rows = lesson.hit_boxes[:, [0, 2]].mean(axis=1)
    distance = np.abs(rows[:, None] - [(w.top + w.bottom) / 2 for w in lesson.scene.words])
    assert np.all(np.sum(distance < 3, axis=0) > 12) and distance.shape[1] == 3
    assert np.mean(distance.min(axis=1) < 3) > 0.85
    assert len(rows) < 0.03 * len(lesson.all_boxes)


def test_each_word_gets_one_box(lesson):
    for scene, boxes in zip(lesson.validation[:3], lesson.word_boxes, strict=True):
        for word, box in zip(scene.words, boxes, strict=True):
            assert windows.intersection_over_union(word.box, box) > 0.6


def test_words_need_some_overlap_to_be_left(lesson):
    lab = lesson.lab("suppression")
    assert lab.at()["words"] == approx(lesson.word_boxes[0])
    assert lab.at()["kept"] == len(lesson.survivors) < len(lesson.hit_boxes) / 3
    assert lab.at(limit=0)["kept"] > 3 and len(lab.at(limit=0)["words"]) == 0


@pytest.mark.parametrize("size", [(16, 20), (17, 300), (60, 60)])
def test_a_blank_picture_holds_no_text(lesson, size):
    assert [lesson.reader.read(np.full(size, shade)) for shade in (0, 0.6, 1)] == [""] * 3


def test_single_precision_gives_the_networks_own_probabilities(lesson):
    X = pipeline.Strip(lesson.validation[0].picture, lesson.validation[0].words[0].box).windows
    for weights in (lesson.detector, lesson.segmenter):
        exact = network.forward(weights, pipeline.edges(X))[-1][:, 0]
        assert pipeline.probability(weights, X) == approx(exact, abs=1e-4)


def test_the_edge_maps_drawn_are_the_table_and_the_features(lesson):
    stroke = np.tile([0.8, 0.8, 0.8, 0.2, 0.2, 0.8, 0.8, 0.8], (3, 1))
    right, left, below, above = edge_maps(stroke)[:, 0]
    assert right == approx([0, 0, 0, 0.6, 0.6, 0]) and left == approx([0, 0.6, 0.6, 0, 0, 0])
    assert not below.any() and not above.any()
    assert edge_maps(stroke + 0.1) == approx(edge_maps(stroke))
    for letter in lesson.clean[::20]:
        totals = edge_maps(letter).reshape(4, 7, 2, 9, 2).sum(axis=(2, 4)).ravel()
        features = pipeline.edges(letter.reshape(1, -1))[0]
        assert np.corrcoef(totals, features)[0, 1] == approx(1)


def test_only_a_warp_changes_a_letters_shape(lesson):
    lab = lesson.lab("synthesis")
    plain, noisy, bent = lab.at(warp=0), lab.at(warp=0, noise=0.2), lab.at(warp=1)
    assert plain["made"] == approx(plain["clean"])
    assert np.std(noisy["made"] - noisy["clean"]) == approx(0.2, abs=0.01)
    assert np.abs(bent["made"] - bent["clean"]).max(axis=(1, 2)).min() > 0.5


def test_the_detector_minds_height_more_than_place_along_the_word(lesson):
    lab = lesson.lab("window")
    across, down = lab.controls["across"].start, lab.controls["down"].start
    assert min(lab.at(across=across + step)["h"] for step in (-6, 0, 6)) > 0.9
    assert lab.at(down=down - 6)["h"] < 0.1


def test_a_long_stride_steps_over_a_word(lesson):
    lab = lesson.lab("window")
    assert lab.at()["hits"] == len(lesson.hit_boxes)
    assert lab.at(stride=4)["windows"] == approx(lab.at()["windows"] / 4, rel=0.1)
    boxes, scores = pipeline.scan(lesson.detector, lesson.scene.picture, 12)
    rows = boxes[scores >= 0.95][:, [0, 2]].mean(axis=1)
    assert any(not np.any((w.top < rows) & (rows < w.bottom)) for w in lesson.scene.words)


def test_the_scale_reads_as_round_numbers(lesson):
    scale = lesson.lab("window").controls["scale"]
    assert list(map(scale.readout, scale.values)) == ["1", "1.25", "1.56", "1.95"]


def test_the_score_shown_is_on_the_side_of_the_threshold_that_the_verdict_says(lesson):
    lab = lesson.lab("window")
    across = lab.controls["across"].start
    for threshold, step in product((0.95, 0.98, 0.99), range(-20, 21, 4)):
        caption = lab.at(threshold=threshold, across=across + step).caption
        shown, verdict = re.search(r"scores (\S+): (a|no) hit", caption).groups()
        assert (float(shown) >= threshold) == (verdict == "a")


def test_a_failing_attempt_gets_its_own_figures(lesson):
    def mirrored(classify, pyramid, *rest):
        return windows.scan_picture(classify, [level[::-1] for level in pyramid], *rest)

    for lab in (
        labs.synthesis(lambda image, down, right: image),
        labs.window(lesson.detector, lesson.validation[0].picture, scan_picture=mirrored),
        labs.type_a_word(lesson.reader, scan_picture=mirrored),
        labs.ceiling(lesson.exam, lambda ladder: -np.diff(ladder)),
    ):
        settings = {"warp": 1} if "warp" in lab.controls else {}
        yours, right = lab.at(my_attempt=True, **settings).caption.split(
            " With correct code you would see: "
        )
        assert re.match(r"With your code: .*\d", yours)
        assert yours.removeprefix("With your code: ") not in right


def test_a_typed_word_is_read_only_at_sizes_that_the_pyramid_covers(lesson):
    lab = lesson.lab("type_a_word")
    assert edit_distance(lab.at()["read"], "PIPELINE") <= 1
    assert "found no text" in lab.at(size=6).caption
    assert "No training scene" in lab.at(size=32).caption


def test_the_hard_words_are_misread(lesson):
    read = partial(lesson.lab("type_a_word").at, font="STIX", wall="grass")
    for word in ("HUMMING", "SWIM"):
        assert read(word=word, size=12)["read"] not in ("", word)
        assert "found no text" in read(word=word, size=6).caption


def test_the_word_labs_labels_are_clear_of_the_edge(lesson):
    assert np.all(np.asarray(lesson.lab("type_a_word").at().pixels)[:, :2] == 255)


def test_the_halves_of_an_h_are_read_as_two_letters(lesson):
    halves = []
    for scene in lesson.validation:
        for word in (word for word in scene.words if "H" in word.text):
            strip, k = pipeline.Strip(scene.picture, word.box), word.text.index("H")
            cuts = np.linspace(*strip.columns(word.cuts[k : k + 2]), 3)
            halves.append("".join(pipeline.recognize(lesson.recognizer, strip, cuts)))
    assert halves.count("II") > 0.5 * len(halves)


@pytest.mark.parametrize(
    ("typed", "painted", "said"),
    [
        ("", "", "nothing to paint"),
        ("wall", "WALL", "Changed to capitals"),
        ("CAFE\u0301", "CAFE", "accents"),
        ("Привет 你好", "", "Left out 9 characters"),
        ("$\\frac<b>", "FRACB", "Left out 4 characters"),
        ("I" * 5000, "I" * 12, "first 12 of 5,000"),
    ],
    ids=range(6),
)
def test_the_word_lab_says_what_it_did_with_the_text(lesson, typed, painted, said):
    frame = lesson.lab("type_a_word").at(word=typed)
    assert frame["painted"] == painted and said in frame.caption


def test_more_data_helps_the_network_and_not_logistic_regression(lesson):
    straight, flexible = (curve[-1] for curve in lesson.errors.values())
    assert straight == approx([6, 6], abs=1)
    assert flexible[0] < 1 and flexible[1] > 3
    X, y = lesson.X_gap_val, lesson.y_gap_val
    theta = logistic.fit(add_ones(lesson.X_gap), lesson.y_gap, lam=10)
    assert 100 * np.mean((add_ones(X) @ theta >= 0) != y) == approx(straight[1], abs=1)
    wrong = (network.forward(lesson.segmenter, X)[-1][:, 0] >= 0.5) != y
    assert 100 * np.mean(wrong) < flexible[1] < straight[1]
    assert len(lesson.y_letter) == approx(3500, rel=0.1)


def test_the_ceiling_analysis(lesson):
    lab = lesson.lab("ceiling")
    assert lab.at()["accuracy"] == 1
    detection, segmentation, recognition = lab.at()["gains"]
    assert min(detection, segmentation) > 3 and abs(detection - segmentation) < 3
    assert recognition == approx(2, abs=0.8)
    (alone,) = lab.at(detection=False, segmentation=False)["gains"]
    assert alone > 3 * recognition


def test_warps_help_and_pixel_noise_does_not(lesson):
    plain, weak, strong, warped = lesson.letters_right.values()
    assert (weak, strong) == approx((plain, plain), abs=0.035)
    assert (1 - warped) / (1 - plain) == approx(0.5, abs=0.15)


def test_the_library_does_about_as_well(lesson):
    assert lesson.library.score(lesson.X_cut, lesson.y_cut) == approx(lesson.ours, abs=0.04)


def test_the_test_scenes_share_no_family_and_no_wall_with_the_rest(lesson):
    train, validation, test = scenes.SOURCES.values()
    families = [{fonts.FILES[font][:2] for font in s.fonts} for s in (train, validation, test)]
    assert families == [{"De"}, {"ST"}, {"cm"}]
    assert not set(test.textures) & {*train.textures, *validation.textures}
    assert train.rows[1] <= validation.rows[0]


def test_labs_refuse_the_wrong_things(lesson):
    picture = lesson.validation[0].picture
    for message, make in {
        "list of weight matrices": lambda: labs.window(None, picture),
        "size 1, not 27": lambda: labs.window(lesson.recognizer, picture),
        "32 pixels high": lambda: labs.window(lesson.detector, picture[:20]),
        "finds no text": lambda: labs.suppression(lesson.detector, np.ones((30, 30))),
        "needs a Reader": lambda: labs.type_a_word(lesson.detector),
        "needs an Exam": lambda: labs.ceiling(lesson.reader),
    }.items():
        with pytest.raises(CourseError, match=message):
            make()
