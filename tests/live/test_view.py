"""The kernel's end of a lab: wishes in, frames out."""

import asyncio
import gc
import io
import weakref
from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

import numpy as np
import pytest
from ipywidgets.widgets import widget as widget_module
from PIL import Image

from coursekit.errors import CourseError
from coursekit.live import Choice, Lab, Reading, Slider, Switch, Text, cells, turns, view
from tools.support.page import Page


def small_lab():
    lab = Lab("A test.")
    (ax,) = lab.axes
    ax.set(xlim=(0, 1), ylim=(0, 50))

    @lab.draws(
        k=Slider("k", [10, 20, 30, 40]),
        flip=Switch("flip"),
        word=Choice("word", ["a", "b"]),
        text=Text("text", ["<b>", "other"]),
    )
    def draw(k, flip, word, text):
        if k == 40 and flip:
            raise ZeroDivisionError("on purpose")
        ax.plot([0, 1], [0, k], linewidth=9)
        return Reading(f"{k} {flip} {word} {text}", double=2 * k)

    return lab


def pixels(frame):
    return np.asarray(Image.open(io.BytesIO(frame["jpeg"])), dtype=float)


def test_each_wish_gets_its_own_picture_and_caption():
    lab = small_lab()
    page = Page(lab)
    page.wish(*(page.setting(k=notch, word=1, text="typed") for notch in range(4)))
    frames = page.frames()
    assert [frame["caption"] for frame in frames] == [f"{k}0 False b typed" for k in range(1, 5)]
    true = [lab.at(k=k).pixels[..., :3] for k in (10, 20, 30, 40)]
    nearest = [np.argmin([np.abs(pixels(f) - one).mean() for one in true]) for f in frames]
    assert nearest == [0, 1, 2, 3]


def test_the_present_setting_is_sent_without_waiting_for_others():
    page = Page(small_lab())
    page.wish(page.setting(k=1), page.setting(k=2))
    assert page.view.draw_slice()
    assert [frame["setting"] for frame in page.batches[0]["frames"]] == [page.setting(k=1)]


def test_a_dense_frame_has_twice_the_pixels_and_disturbs_no_other():
    page = Page(small_lab())
    before = page.frame(k=1)
    assert pixels(page.frame(density=2, k=1)).shape == (760, 1280, 3)
    assert page.frame(k=1)["jpeg"] == before["jpeg"]


def test_a_frame_is_sent_again_only_once_the_page_has_had_time_to_get_it():
    page = Page(small_lab())
    page.frame(k=1)
    page.wish(page.setting(k=1), seen=0)
    assert page.frames() == []
    page.wish(page.setting(k=1))
    assert len(page.frames()) == 1


def test_slow_code_is_not_run_ahead(monkeypatch):
    page = Page(small_lab())
    times = iter([0, 0, 2, 2])
    monkeypatch.setattr(view, "perf_counter", lambda: next(times, 2))
    page.wish(*(page.setting(k=notch) for notch in range(4)))
    assert len(page.frames()) == 1 and page.batches[-1]["slow"]
    page.wish(*(page.setting(k=notch) for notch in range(4)), density=2)  # sent during the wait
    assert len(page.frames()) == 1 and page.batches[-1]["slow"]
    page.frame(k=1)
    assert not page.batches[-1]["slow"]


def test_a_fault_is_shown_in_the_page_and_raised_in_code():
    lab = small_lab()
    assert "ZeroDivisionError: on purpose" in Page(lab).frame(k=3, flip=1)["caption"]
    with pytest.raises(ZeroDivisionError):
        lab.at(**lab.settings)


def test_a_setting_that_was_interrupted_is_not_tried_again(monkeypatch):
    lab = small_lab()
    page = Page(lab)
    with monkeypatch.context() as stop_button:
        stop_button.setattr(lab, "at", Mock(side_effect=KeyboardInterrupt))
        page.frame(k=1)
    assert "Interrupted" in page.frame(density=2, k=1)["caption"]
    assert page.frame(k=2)["caption"].startswith("30")


def test_settings_and_reading_follow_the_page_and_not_what_is_drawn_ahead():
    lab = small_lab()
    page = Page(lab)
    assert lab.settings == {"k": 10, "flip": False, "word": "a", "text": "<b>"}
    page.wish(page.setting(k=2, flip=1, text="mine"), page.setting(k=1))
    page.frames()
    assert lab.settings == {"k": 30, "flip": True, "word": "a", "text": "mine"}
    assert lab.reading["double"] == 60 and repr(lab.reading) == "30 True a mine\ndouble: 60"
    with pytest.raises(CourseError, match="did you mean 'double'"):
        lab.reading["doubel"]


def test_a_typed_number_is_compared_with_the_one_shown():
    def numbers(values, readout):
        return Slider("s", values, readout=readout).for_page()["numbers"]

    assert numbers([0, 1], lambda k: f"{0.8**k:.2f}") == [1, 0.8]
    assert numbers([0, 2000], lambda c: f"c₂ {c:,}" if c else "none") == [0, 2000]
    assert numbers([-3, 1e-5], lambda v: f"{v:g}°".replace("-", "−")) == [-3, 1e-5]
    assert numbers(["low", np.inf], str) == [None, None]


def test_where_widgets_cannot_show_there_is_a_picture_and_the_caption_stays_text(monkeypatch):
    shown = []
    monkeypatch.setattr(cells, "display", lambda bundle, **_: shown.append(bundle))
    small_lab().show()
    (bundle,) = shown
    assert bundle["image/png"] in bundle["text/html"] and "a &lt;b&gt;" in bundle["text/html"]


def test_rerunning_a_cell_leaks_no_widget_or_figure(monkeypatch):
    def run(cell_id, run_id):
        request = {
            "metadata": {"cellId": cell_id},
            "header": {"msg_id": run_id},
            "content": {"code": ""},
        }
        monkeypatch.setattr(cells, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        labs = [small_lab(), small_lab()]
        for lab in labs:
            lab.show()
        return [weakref.ref(lab.figure) for lab in labs]

    elsewhere, first = run("other", "0"), run("this", "1")
    widgets = len(widget_module._instances)
    second = run("this", "2")
    gc.collect()
    assert len(widget_module._instances) == widgets
    assert [figure() is None for figure in first + second + elsewhere] == [True] * 2 + [False] * 4


def test_every_job_gets_one_turn_and_then_the_newest_finishes(capsys):
    order = []

    def job(name):
        done = count(1)

        def work():
            print("from no cell")
            order.append(name)
            return next(done) < 3

        return work

    async def run():
        for name in "ab":
            turns.kernel_turns().add(job(name))
        while len(order) < 6:
            await asyncio.sleep(0.001)

    asyncio.run(asyncio.wait_for(run(), 60))
    assert "".join(order) == "babbaa" and capsys.readouterr().out == ""
