"""What every lab of the first half promises: honest readouts, play buttons, and own figures."""

import re
from ast import literal_eval
from contextlib import suppress
from importlib import import_module
from unittest.mock import patch

import pytest

from coursekit.live import Slider
from coursekit.live.code import LearnerError
from tools.support.lesson_runner import in_group, run_lesson

WEEKS = ["00", *(f"week0{n}" for n in range(1, 8))]


def each_of(names):
    return pytest.mark.parametrize("name", [in_group(name, name, id=name) for name in names])


def sliders(name):
    for lab in run_lesson(name).shown.values():
        yield from ((key, c) for key, c in lab.controls.items() if isinstance(c, Slider))


@each_of([*WEEKS, "your"])
def test_a_readout_typed_into_python_is_the_sliders_value(name):
    for key, slider in sliders(name):
        typed = [literal_eval(slider.readout(value).removesuffix("°")) for value in slider.values]
        assert typed == list(slider.values), key


@each_of(WEEKS)
def test_the_sliders_that_are_time_play(name):
    for key, slider in sliders(name):
        assert slider.plays == (key in ("step", "epoch")), key


def caption_of_an_attempt(lesson, cell, wrong):
    """For the first wrong answer that the cell's lab can draw; None if it takes no code."""
    for exercise in sorted(wrong.keys() & set(re.findall(r"(?<![\w.])\w+", cell))):
        for _, function in wrong[exercise]:
            with patch.dict(lesson.variables, {exercise: function}), suppress(LearnerError):
                return lesson.run(cell)[0].at(my_attempt=True).caption
    return None


@each_of([name for name in WEEKS if name != "week05"])  # its own tests spare it 56 trainings
def test_a_failing_attempt_is_given_its_own_figures(name):
    lesson = run_lesson(name)
    wrong = import_module(f"tools.support.answers.week{name[-2:]}").WRONG
    captions = [caption_of_an_attempt(lesson, lesson.cells[n], wrong) for n in lesson.shown]
    assert any(captions)
    for caption in filter(None, captions):
        assert re.match(r"With your code: .*\d.*\. With correct code", caption)
