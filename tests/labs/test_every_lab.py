"""Every lab that a notebook shows, swept over its controls."""

import random
import re
from functools import partial
from importlib import import_module
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest

from coursekit.exercises import catalog, handover
from coursekit.exercises.answers import is_finite
from coursekit.live import time_limit
from coursekit.plots.style import styled
from tools.support.lesson_runner import code_cells, in_group, lab_name, run_lesson, short_name
from tools.support.sources import SOURCES

EVERY_LAB = [
    in_group(short_name(source), (short_name(source), n), id=f"{short_name(source)}-{name}")
    for source in SOURCES
    for n, cell in enumerate(code_cells(source))
    if (name := lab_name(cell))
]


@pytest.fixture(params=EVERY_LAB)
def place(request):
    name, number = request.param
    return run_lesson(name), number


@pytest.fixture
def lab(place):
    lesson, number = place
    return lesson.shown[number]


def spread(values):
    picks = np.linspace(0, len(values) - 1, min(len(values), 25)).round().astype(int)
    return [values[i] for i in picks]


def corners(lab):
    ends = [(control.values[0], control.values[-1]) for control in lab.controls.values()]
    return [dict(zip(lab.controls, corner, strict=True)) for corner in product(*ends)]


def sample(lab, count):
    rng = random.Random(0)
    return [{n: rng.choice(c.values) for n, c in lab.controls.items()} for _ in range(count)]


def sound_frame(lab, settings):
    frame = lab.at(**settings)
    assert frame.caption, settings
    assert not re.search(r"\b(nan|inf)\b", frame.caption), (settings, frame.caption)
    for name, value in frame.numbers.items():
        assert value is None or is_finite(value), (settings, name)
    return frame


def test_each_control_changes_the_picture(lab):
    for name, control in lab.controls.items():
        pictures = {sound_frame(lab, {name: v}).pixels.tobytes() for v in spread(control.values)}
        assert len(pictures) > 1, f"{name} does nothing"


def test_corners_and_random_settings_draw(lab):
    for settings in corners(lab) + sample(lab, 20):
        sound_frame(lab, settings)


def test_a_blitted_frame_equals_a_full_redraw(lab):
    for settings in corners(lab) + sample(lab, 3):
        blitted = lab.at(**settings).pixels
        assert np.array_equal(blitted, styled(lab.canvas.redraw)()), settings
    assert np.array_equal(styled(lab.canvas.blit)(2), styled(lab.canvas.redraw)(2))


def test_nothing_is_cut_off_at_the_edge(lab):
    for settings in corners(lab):
        lab.at(**settings)
        drawn, page = styled(lab.figure.get_tightbbox)(), lab.figure.bbox_inches.padded(0.02)
        assert page.contains(*drawn.min) and page.contains(*drawn.max), settings


def test_the_picture_depends_on_neither_the_path_nor_later_cells(place, lab):
    lesson, number = place
    (rerun,) = lesson.run(lesson.cells[number])
    settings = sample(lab, 4)
    forward = [lab.at(**s) for s in settings]
    backward = [rerun.at(**s) for s in reversed(settings)]
    for one, other in zip(forward, reversed(backward), strict=True):
        assert one.caption == other.caption
        assert np.array_equal(one.pixels, other.pixels)


def test_nothing_that_slow_code_computed_is_shown_as_the_courses(place, lab, monkeypatch):
    """The loop answers break ties and use `rng` in their own way, and are stopped part way."""
    (lesson, number), calls = place, []
    answers = {
        exercise.name: getattr(import_module(f"tools.support.loop_answers.{week}"), exercise.name)
        for week, exercises in catalog.by_week().items()
        for exercise in exercises
        if exercise.name in lesson.variables
    }

    def counted(function, *arguments):
        calls.append(function)
        return function(*arguments)

    monkeypatch.setattr(handover, "examine", lambda *_: ([], None))
    monkeypatch.setattr(time_limit, "perf_counter", lambda: len(calls) * time_limit.SECONDS / 2)
    with patch.dict(lesson.variables, {name: partial(counted, f) for name, f in answers.items()}):
        (slow,) = lesson.run(lesson.cells[number])
    is_stopped = "too slow for this lab" in slow.at().credit
    assert is_stopped == (len(calls) > 1)
    for settings in sample(lab, 3 if is_stopped else 0):
        frame, unsolved = slow.at(**settings), lab.at(**settings)
        assert frame.caption == unsolved.caption
        assert np.array_equal(frame.pixels, unsolved.pixels)
