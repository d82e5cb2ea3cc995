"""The parts of the OCR pipeline that need no training."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from coursekit.errors import CourseError
from coursekit.models import network
from coursekit.ocr import fonts, pipeline, scenes, scoring, signs


@pytest.mark.parametrize("font", fonts.FILES)
def test_every_font_has_26_different_capitals_on_the_same_line(font):
    glyphs = fonts.glyphs(font)
    assert len({glyph.tobytes() for glyph in glyphs.values()}) == 26
    inked = np.flatnonzero(glyphs["H"].max(axis=1) > 0.3)
    assert (inked[0], inked[-1]) == (4, 27)


@pytest.mark.parametrize("part", scenes.SOURCES)
def test_the_truth_says_where_the_ink_is(part):
    made = scenes.make(part, 8)
    assert np.array_equal(made[0].picture, scenes.make(part, 1)[0].picture)
    contrasts = []
    for scene in made:
        for word in scene.words:
            assert len(word.cuts) == len(word.text) + 1 >= 4
            line, cuts = scene.picture[word.top : word.bottom], word.cuts.astype(int)
            contrasts += [line[:, a].mean() - line[:, a:b].mean() for a, b in pairwise(cuts)]
    assert np.mean(np.array(contrasts) > 0) > 0.85


def test_edges_tell_directions_apart_and_ignore_brightness():
    step = np.tile(np.arange(20) >= 10, (16, 1)) * 0.5
    floor = np.tile(np.arange(16)[:, None] >= 8, (1, 20)) * 0.5
    X = np.array([step, 0.5 - step, floor, 0.5 - floor]).reshape(4, -1)
    assert pipeline.edges(X).reshape(4, 4, -1).sum(axis=2).argmax(axis=1).tolist() == [0, 1, 2, 3]
    assert pipeline.edges(X + 0.25) == approx(pipeline.edges(X))


@given(st.integers(0, 1000), st.integers(1, 5))
def test_the_quick_edges_are_the_plain_ones(seed, count):
    X = np.random.default_rng(seed).random((count, 320))
    assert pipeline.quick_edges(X) == approx(pipeline.edges(X), abs=1e-5)


@pytest.fixture(scope="module")
def untrained():
    rng = np.random.default_rng(0)
    sizes = ([pipeline.FEATURES, outputs] for outputs in (1, 1, 27))
    return pipeline.Reader(*(network.initialize(size, 0.01, rng) for size in sizes))


def test_only_the_truth_at_every_stage_rescues_an_untrained_pipeline(untrained):
    exam = scoring.Exam(untrained, scenes.make("validation", 3))
    assert exam.accuracy(scoring.STAGES) == 1
    assert exam.accuracy(scoring.STAGES[1:]) == 0
    assert exam.accuracy(scoring.STAGES[:2]) < 0.3
    with pytest.raises(CourseError, match="did you mean 'detection'"):
        exam.accuracy(["detecton"])


@pytest.mark.parametrize(
    ("picture", "message"),
    [
        ("sign.jpg", "not an array of numbers"),
        (np.zeros((30, 30, 3)), r"shape \(30, 30, 3\)"),
        (np.full((30, 30), 200), "divide by 255"),
        (np.full((30, 30), np.nan), "from 0 to 1"),
        (np.zeros((15, 30)), "at least 16"),
        (np.zeros((600, 600)), "shrink it"),
    ],
)
def test_a_bad_picture_gets_one_sentence(untrained, picture, message):
    with pytest.raises(CourseError, match=message):
        untrained.read(picture)


def test_a_test_font_cannot_be_used_for_training():
    with pytest.raises(CourseError, match="no train font"):
        scenes.make("train", 1, "CM Sans")


@given(st.text(max_size=40) | st.text("MWQi é", max_size=40), st.sampled_from([6, 18, 32]))
def test_any_text_makes_a_sign_and_every_change_is_noted(typed, size):
    sign = signs.make(typed, "DejaVu Serif Bold", "brick", size)
    assert sign.picture.shape == signs.SIZE and set(sign.text) <= set(fonts.ALPHABET)
    assert bool(sign.notes) == (sign.text != typed)
