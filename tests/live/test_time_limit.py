"""The rule for slow code, on a clock that only the code under test moves."""

import sys
import threading
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from coursekit.exercises import lookup
from coursekit.exercises.handover import lab_code
from coursekit.live import Lab, Reading, Slider, time_limit
from tools.support.page import Page

LIMIT, ROWS = 1000, 777  # no case of the checker's has so many rows
X, y = np.ones((ROWS, 2)), np.zeros(ROWS)
YOURS = "Running your linear_cost."
TOO_SLOW = "Your linear_cost is correct, but too slow for this lab, so the course's code drew"


class Clock:
    now = 0.0

    def cost(self, seconds, mark=0.0):
        """A right linear_cost. On the lab's data it takes so long, and adds the mark."""

        def linear_cost(theta, X, y):
            if len(y) == ROWS:
                self.now += seconds(theta[0]) if callable(seconds) else seconds
            return np.mean((X @ theta - y) ** 2) / 2 + (mark if len(y) == ROWS else 0)

        return linear_cost


@pytest.fixture
def clock(monkeypatch, no_time_limit):
    """The course's linear_cost takes 10 of its seconds."""
    clock, find = Clock(), lookup.find
    cost = replace(find("linear_cost"), reference=clock.cost(10))
    monkeypatch.setattr(lookup, "find", lambda name: cost if name == cost.name else find(name))
    monkeypatch.setattr(time_limit, "perf_counter", lambda: clock.now)
    monkeypatch.setattr(time_limit, "SECONDS", LIMIT)
    return clock


def cost_lab(ahead, notches=200, **written):
    """With `ahead` it computes every setting while it is built, and else in `draw`."""
    choice = lab_code(**written)

    @cache
    def cost(k, code):
        return code.linear_cost(np.array([k, 0.0]), X, y)

    for k in range(notches if ahead else 0):
        cost(k, choice.trusted)
    lab = Lab("A test.", code=choice)

    @lab.draws(k=Slider("k", range(notches), start=1))
    def draw(k, code):
        return Reading(f"k is {k}.", mark=cost(k, code) - k**2 / 2)

    return lab


def marks_and_credits(lab, **settings):
    frames = [lab.at(k=k, **settings) for k in (0, 1, 2, 7, 9)]
    return {frame["mark"] for frame in frames}, {frame.credit for frame in frames}


either_way = pytest.mark.parametrize("ahead", [True, False])


@either_way
@pytest.mark.parametrize(
    ("seconds", "notches"), [(10, 200), (19, 200), (90, 10)], ids=["equal", "near", "little work"]
)
def test_code_that_is_quick_enough_draws_every_picture(clock, ahead, seconds, notches):
    lab = cost_lab(ahead, notches, linear_cost=clock.cost(seconds, mark=1))
    assert marks_and_credits(lab) == ({1}, {YOURS})
    assert "my_attempt" not in lab.controls


@either_way
def test_slow_code_draws_no_picture_until_it_is_asked_to(clock, ahead):
    lab = cost_lab(ahead, linear_cost=clock.cost(100, mark=1))
    marks, (credit,) = marks_and_credits(lab)
    assert marks == {0} and credit.startswith(TOO_SLOW)
    assert lab.controls["my_attempt"].label == "run my slow code"
    assert marks_and_credits(lab, my_attempt=True) == ({1}, {YOURS})
    assert lab.at(my_attempt=True).caption == "k is 1."
    assert marks_and_credits(lab) == ({0}, {credit})


def test_slow_code_is_called_only_until_its_time_is_spent(clock):
    calls = []
    cost_lab(True, linear_cost=clock.cost(lambda k: calls.append(k) or 100)).at()
    assert calls == [*range(10), 9]


def test_code_that_is_slow_only_at_a_sliders_end_is_found_before_the_first_picture(clock):
    page = Page(cost_lab(False, linear_cost=clock.cost(lambda k: k)))
    assert page.view.link.shown["credit"].startswith(TOO_SLOW)
    assert page.frame(my_attempt=1)["credit"] == YOURS


def test_one_call_that_was_held_up_is_not_blamed_on_the_code(clock):
    delays = [LIMIT]
    lab = cost_lab(True, linear_cost=clock.cost(lambda k: delays.pop() if delays else 10))
    assert lab.at().credit == YOURS


def test_the_choice_does_not_change_after_the_first_picture(clock):
    lab = cost_lab(False, linear_cost=clock.cost(lambda k: 9 * LIMIT if k == 7 else 1, mark=1))
    assert marks_and_credits(lab) == ({1}, {YOURS})


@pytest.fixture
def forever(monkeypatch, no_time_limit):
    """An event that is set only after the test. Code that waits for it meets the real clock."""
    monkeypatch.setattr(time_limit, "SECONDS", 1)
    event = threading.Event()
    yield event
    event.set()


@either_way
@pytest.mark.parametrize("in_python", [True, False])
def test_a_call_that_never_finishes_is_stopped(forever, ahead, in_python):
    threads = []

    def linear_cost(theta, X, y):
        while len(y) == ROWS and not forever.is_set():
            threads[:] = [threading.current_thread()]
            if not in_python:
                forever.wait()
        return np.mean((X @ theta - y) ** 2) / 2

    marks, (credit,) = marks_and_credits(cost_lab(ahead, linear_cost=linear_cost))
    assert marks == {0} and credit.startswith(TOO_SLOW)
    if in_python:
        threads[0].join(60)
        assert not threads[0].is_alive()


def test_a_loop_that_never_ends_is_stopped_after_many_quick_calls_too(forever):
    def linear_cost(theta, X, y):
        while theta[0] == 150 and not forever.is_set():
            pass
        return np.mean((X @ theta - y) ** 2) / 2

    assert cost_lab(True, linear_cost=linear_cost).at().credit.startswith(TOO_SLOW)


@pytest.mark.parametrize(("divisor", "credit"), [(2, YOURS), (1, "Running your failing")])
def test_code_that_could_not_be_checked_is_judged_when_it_is_asked_for(forever, divisor, credit):
    def linear_cost(theta, X, y):
        forever.wait()
        return np.mean((X @ theta - y) ** 2) / divisor

    lab = cost_lab(True, linear_cost=linear_cost)
    assert lab.at().credit.startswith("Your linear_cost took too long to check, so the course's")
    forever.set()
    assert lab.at(my_attempt=True).credit.startswith(credit)


def test_a_call_stopped_inside_another_leaves_printing_as_it_was(forever):
    threads, stdout = [], sys.stdout

    def linear_gradient(theta, X, y):
        if len(y) == ROWS:
            threads.append(threading.current_thread())
            forever.wait()
        return X.T @ (X @ theta - y) / len(y)

    descend = lookup.find("gradient_descent").reference
    choice = lab_code(linear_gradient=linear_gradient, gradient_descent=descend)
    code = choice.trusted
    path = code.gradient_descent(code.linear_gradient, np.ones(2), X, y, 0.25, 1)
    assert path.tolist() == [[1, 1], [0.5, 0.5]] and "too slow" in choice.trusted.credit
    forever.set()
    for thread in threads:
        thread.join(60)
    assert sys.stdout is stdout
