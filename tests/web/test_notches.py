"""What a lesson or a caption asks of a lab can be done with the notches that the site offers."""

import random
import re
from copy import deepcopy
from itertools import product
from math import prod

import numpy as np
import pytest

from coursekit.live import Slider
from tools.support.lesson_runner import EVERY_SOURCE, lab_name, run_lesson, short_name
from tools.support.sources import SOURCES, read_source
from tools.web import drawing
from tools.web.course import Page
from tools.web.notches import MOST_FRAMES
from tools.web.prose import for_the_web
from tools.web.recording import Dial

LETTERS = {"alpha": "α", "gamma": "γ", "lambda": "λ", "sigma": "σ", "theta": "θ", "epsilon": "ε"}


def labs_on_the_web(source):
    page, lesson = Page(source.stem, read_source(source).cells, []), run_lesson(short_name(source))
    for number, lab in zip(page.lab_cells, lesson.shown.values(), strict=True):
        dials = drawing.dials_of(deepcopy(lab.controls), page.notches(number))
        yield page, number, lab, dials, drawing.offered(page, number, dials)


def values_on_the_web(week, name):
    (source,) = (source for source in SOURCES if short_name(source) == week)
    for page, number, lab, _, offered in labs_on_the_web(source):
        if lab_name(page.code[number]) == name:
            controls = zip(lab.controls.values(), offered, strict=False)
            return [[control.values[n] for n in notches] for control, notches in controls]


def named_but_lacking(text, dial, notches):
    """The notebook's values that the text gives this slider, as in "λ = 3" or "a slip of 0.2"."""
    text = re.sub(r"\\(?:var)?([a-z]+)", lambda word: LETTERS.get(word[1], ""), text)
    text = re.sub(r"[$*]|,(?=\d{3})", "", text).replace("−", "-")
    text = text.replace("_0", "₀").replace("_1", "₁")
    last_word = re.escape(dial.label.split()[-1])
    pattern = rf"(?i)(?<!\w){last_word} (?:=|of|to|at|is|near)? ?(-?\d+(?:\.\d+)?)"
    named = {float(number) for number in re.findall(pattern, text)}
    return named & set(dial.numbers) - {dial.numbers[n] for n in notches}


@pytest.mark.parametrize(
    "text", ["Try **λ** = 3000.", r"at $\lambda = 3000$", "a λ of 3,000, or λ = 1", "Set λ to 3000"]
)
def test_a_lacking_notch_is_noticed(text):
    dial = Dial.of(Slider("penalty λ", [1, 30, 3000]))
    assert named_but_lacking(text, dial, [0, 1]) == {3000}
    assert not named_but_lacking(text, dial, [0, 2])


@pytest.mark.parametrize("source", EVERY_SOURCE)
def test_no_prose_or_caption_names_a_notch_that_the_page_lacks(source):
    for page, number, lab, dials, offered in labs_on_the_web(source):
        assert prod(map(len, offered)) <= MOST_FRAMES
        if sum(map(len, offered)) == sum(len(dial.readouts) for dial in dials):
            continue
        before, after = (for_the_web(page.cells[number + step], []) for step in (-1, 1))
        texts = [before.split("\n#")[-1], after.split("\n#")[0]]
        for setting in random.Random(0).sample(list(product(*offered)), 12):
            pairs = zip(lab.controls.items(), setting, strict=False)
            texts.append(lab.at(**{name: c.values[n] for (name, c), n in pairs}).caption)
        for text, (dial, notches) in product(texts, zip(dials, offered, strict=True)):
            if dial.kind == "slider":
                assert not named_but_lacking(text, dial, notches), (dial.label, text)


@pytest.mark.xdist_group("week01")
def test_the_fit_by_hand_has_an_improving_move_until_it_is_within_one_percent():
    lesson = run_lesson("week01")
    intercepts, slopes = values_on_the_web("week01", "fit_by_hand")
    x, y = np.asarray(lesson.area), np.asarray(lesson.y)
    J = np.array([[np.mean((a + b * x - y) ** 2) for b in slopes] for a in intercepts])
    lowest = np.mean((np.polyval(np.polyfit(x, y, 1), x) - y) ** 2)
    is_stuck = (J.min(axis=0) == J) & (J.min(axis=1, keepdims=True) == J)
    assert J[is_stuck].max() < 1.01 * lowest

    start = lesson.lab("fit_by_hand").controls["theta0"].start
    after_slope = J[intercepts.index(start)].argmin()
    assert J[:, after_slope].min() > 2 * lowest  # the answer to "Predict first"


@pytest.mark.xdist_group("week15")
def test_every_checkpoint_can_be_chosen():
    checkpoints, _ = run_lesson("week15").lab("replay").controls.values()
    assert values_on_the_web("week15", "replay")[0] == list(checkpoints.values)
