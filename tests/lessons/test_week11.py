"""The claims that week 11 makes. Fonts are drawn by a library, so the bounds leave some room."""

import re
from functools import partial
from itertools import pairwise, product

import numpy as np
import pytest
from pytest import approx

from coursekit.errors import CourseError
from coursekit.labs import week11 as labs
from coursekit.models import network, windows
from coursekit.models.ceiling import edit_distance
from coursekit.ocr import fonts, pipeline, scenes, signs
from coursekit.plots.week11 import edge_maps


def test_four_letters_in_five_are_read_on_unseen_fonts_and_an_unseen_wall(lesson):
    test = [scene for group in lesson.test_scenes.values() for scene in group]
    pairs = [
        (lesson.reader.read(s.picture).replace(" ", ""), "".join(s.text.split())) for s in test
    ]
    letters = sum(len(truth) for _, truth in pairs)
    accuracy = 1 - sum(edit_distance(*pair) for pair in pairs) / letters
    assert letters > 1000 and accuracy >= 0.80
    assert accuracy == approx(lesson.score(lesson.test_scenes)) == approx(0.85, abs=0.03)
    assert max(lesson.test_scenes, key=lambda font: lesson.score([font])) == "CM Sans"
    assert lesson.exam.accuracy() == approx(0.93, abs=0.025)


def test_the_exam_scores_what_the_reader_reads(lesson):
    assert lesson.exam.readings()[:8] == [
        lesson.reader.read(scene.picture) for scene in lesson.validation[:8]
    ]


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


def test_stride_and_threshold_lose_and_invent_words(lesson):
    lab, words = lesson.lab("window"), len(lesson.validation[0].words)
    assert lab.at()["boxes"] == words and 9000 < lab.at()["windows"] < 10_000
    assert 24 < lab.at()["hits"] / words < 120
    assert lab.at(stride=4)["windows"] == approx(lab.at()["windows"] / 4, rel=0.1)
    assert lab.at(stride=12)["boxes"] < words < lab.at(threshold=0.05)["boxes"]
    assert lab.at(threshold=0.999)["hits"] < lab.at()["hits"] / 3


def test_the_score_shown_is_on_the_side_of_the_threshold_that_the_verdict_says(lesson):
    lab = lesson.lab("window")
    across = lab.controls["across"].start
    for threshold, step in product((0.95, 0.98, 0.99, 0.997, 0.999), range(-20, 21, 2)):
        caption = lab.at(threshold=threshold, across=across + step).caption
        shown, verdict = re.search(r"gets (\S+): (a|no) hit", caption).groups()
        assert (float(shown) >= threshold) == (verdict == "a")


def test_every_threshold_moves_the_picture_even_with_no_hits(lesson):
    lab = labs.window(lesson.detector, np.full((32, 40), 0.6))
    frames = [lab.at(threshold=threshold) for threshold in lab.controls["threshold"].values]
    assert frames[-2]["hits"] == 0
    assert all(np.sum(a.pixels != b.pixels) > 200 for a, b in pairwise(frames))


def test_a_failing_attempt_gets_its_own_figures(lesson):
    def mirrored(image, shape, stride):
        return windows.sliding_windows(image[::-1], shape, stride)

    for lab in (
        labs.synthesis(lambda image, down, right: image),
        labs.window(lesson.detector, lesson.validation[0].picture, mirrored),
        labs.type_a_word(lesson.reader, mirrored),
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
    for size in (6, 32):
        frame = lab.at(size=size)
        assert edit_distance(frame["read"], frame["painted"]) > len(frame["painted"]) / 2
        assert "No training scene" in frame.caption


def test_the_hard_words_are_misread_and_a_giant_one_can_reach_the_later_stages(lesson):
    read = partial(lesson.lab("type_a_word").at, font="STIX", wall="grass")
    assert all(read(word=word, size=12)["read"] not in ("", word) for word in ("HUMMING", "SWIM"))
    assert "found no text" in read(word="SWIM", size=6).caption
    assert "found no text" in read(word="SWIM", size=32, wall="brick").caption
    assert read(word="SWIM", size=32)["read"] not in ("", "SWIM")
    picture = signs.make("SWIM", "STIX", "grass", 32).picture
    ((*_, bottom, _),) = pipeline.merge(*pipeline.scan(lesson.detector, picture))
    feet = (len(picture) + 32) / 2
    assert bottom < feet - 5


def test_the_word_labs_labels_are_clear_of_the_edge(lesson):
    assert np.all(np.asarray(lesson.lab("type_a_word").at().pixels)[:, :2] == 255)


def test_the_halves_of_an_h_are_read_as_two_letters(lesson):
    halves = []
    for scene in lesson.validation:
        for word in (word for word in scene.words if "H" in word.text):
            strip, k = pipeline.Strip(scene.picture, word.box), word.text.index("H")
            cuts = np.linspace(*strip.columns(word.cuts[k : k + 2]), 3)
            halves.append("".join(pipeline.recognize(lesson.recognizer, strip, cuts)))
    assert halves.count("II") > 0.7 * len(halves)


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
    last = {name: curve[-1] for name, curve in lesson.errors.items()}
    assert (last["logistic, training"], last["logistic, validation"]) == approx((6, 6), abs=1.3)
    assert last["network, training"] < 1 and last["network, validation"] > 2.5
    assert lesson.full_error == approx(2, abs=0.8)
    assert lesson.full_error < last["network, validation"] < last["logistic, validation"]
    assert len(lesson.y_letter) == approx(18_000, rel=0.05)


def test_the_ceiling_analysis(lesson):
    lab = lesson.lab("ceiling")
    everything = lab.at(segmentation=True, recognition=True)
    assert everything["accuracy"] == 1 and everything["gains"] == approx(lesson.gains)
    detection, segmentation, recognition = lesson.gains
    assert segmentation / lesson.gains.sum() == approx(0.5, abs=0.17)
    assert 0 < recognition < min(segmentation, 2.5) and detection > 0
    (alone,) = lab.at(detection=False, recognition=True)["gains"]
    assert alone > 2 * recognition


def test_true_boxes_make_some_scenes_worse(lesson):
    readings = lesson.exam.readings(), lesson.exam.readings(["detection"])
    assert any(
        unaided == scene.text != helped
        for scene, unaided, helped in zip(lesson.validation, *readings, strict=True)
    )


def test_warps_help_and_pixel_noise_does_not(lesson):
    assert list(lesson.noisy.values()) == approx([lesson.plain] * 3, abs=0.03)
    assert min(lesson.warped.values()) > max(lesson.noisy.values())
    assert (1 - max(lesson.warped.values())) / (1 - lesson.plain) == approx(0.5, abs=0.15)


def test_one_window_gets_different_answers_from_different_classifiers(lesson):
    assert min(lesson.answers["text?"]) > 0.9
    on_gap, on_letter = lesson.answers["gap?"]
    assert on_letter < 0.1 < 0.9 < on_gap


def test_the_library_does_about_as_well(lesson):
    assert lesson.library.score(lesson.X_cut, lesson.y_cut) == approx(lesson.ours, abs=0.04)


def test_the_test_scenes_share_no_family_and_no_wall_with_the_rest(lesson):
    train, validation, test = scenes.SOURCES.values()
    families = [{fonts.FILES[font][:2] for font in s.fonts} for s in (train, validation, test)]
    assert families == [{"De"}, {"ST"}, {"cm"}] and tuple(lesson.test_scenes) == test.fonts
    assert not set(test.textures) & {*train.textures, *validation.textures}
    assert train.rows[1] <= validation.rows[0]


def test_labs_refuse_the_wrong_things(lesson):
    picture = lesson.validation[0].picture
    for message, make in {
        "list of weight matrices": lambda: labs.window(None, picture),
        "size 1, not 27": lambda: labs.window(lesson.recognizer, picture),
        "32 pixels high": lambda: labs.window(lesson.detector, picture[:20]),
        "needs a Reader": lambda: labs.type_a_word(lesson.detector),
        "needs an Exam": lambda: labs.ceiling(lesson.reader),
    }.items():
        with pytest.raises(CourseError, match=message):
            make()
