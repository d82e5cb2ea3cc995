"""The engine, on small labs made here."""

import matplotlib as mpl
import numpy as np
import pytest

from coursekit.errors import CourseError
from coursekit.inspection import frozen
from coursekit.labs import week00, week01, week02, week03
from coursekit.live import Choice, Lab, Slider, Switch, on_top
from coursekit.live.code import LearnerError
from coursekit.plots.style import styled
from tools.support.notebook_code import cell
from tools.support.page import Page

x, y = np.array([1.0, 2.0, 3.0, 4.0]), np.array([2.0, 3.0, 5.0, 9.0])


def careless_lab():
    """No limits set, default colors, a legend, bars, and kept artists changed in place."""
    lab = Lab("A test.", panels=2)
    left, right = lab.axes
    (kept,) = left.plot(x, y)
    (lifted,) = left.plot(x, -y)
    on_top(lifted)

    @lab.draws(k=Slider("k", range(1, 5)), flip=Switch("flip"), word=Choice("word", ["a", "b"]))
    def draw(k, flip, word):
        if k == 4 and flip:
            raise ZeroDivisionError("on purpose")
        left.plot(x, k * x, label=word)
        left.legend(loc="upper left")
        kept.set_ydata(y * (-1 if flip else 1))
        lifted.set_ydata(y / k)
        right.bar([0, 1], [k, 1])
        right.set_title(word)
        return f"k is {k} <b>"

    return lab


def test_even_a_careless_lab_is_exact_and_forgets_its_path():
    lab = careless_lab()
    for settings in ({"k": 4}, {"flip": True}, {"word": "b", "k": 2}, {"word": "b"}, {}):
        pixels = lab.at(**settings).pixels
        assert np.array_equal(pixels, styled(lab.canvas.redraw)())
        assert np.array_equal(styled(lab.canvas.blit)(2), styled(lab.canvas.redraw)(2))
        assert np.array_equal(pixels, careless_lab().at(**settings).pixels)


def test_moves_repaint_no_background_and_pile_up_no_artists(monkeypatch):
    lab = week01.fit_by_hand(x, y)
    lab.at()
    artists = len(lab.figure.findobj())
    monkeypatch.setattr(lab.figure, "draw", None)
    for value in lab.controls["theta1"].values:
        lab.at(theta1=value)
    assert len(lab.figure.findobj()) == artists


def test_the_learners_plot_style_and_the_labs_stay_apart():
    lab = week01.fit_by_hand(x, y)
    before = lab.at().pixels
    with mpl.rc_context({"lines.linewidth": 9}):
        assert np.array_equal(lab.at().pixels, before)
        assert mpl.rcParams["lines.linewidth"] == 9


@pytest.mark.parametrize(
    "mine",
    [{"text.usetex": True}, {"xtick.labelsize": 30, "axes.xmargin": 0.4, "path.sketch": (2, 9, 2)}],
)
def test_no_setting_of_the_learners_reaches_a_lab(mine):
    with mpl.rc_context(mine):
        pixels = week01.fit_by_hand(x, y).at().pixels
    assert np.array_equal(pixels, week01.fit_by_hand(x, y).at().pixels)


def test_a_lab_keeps_its_own_data():
    mine = y.copy()
    lab = week01.fit_by_hand(x, mine)
    before = lab.at()["cost"]
    mine *= 10
    assert lab.at()["cost"] == before


def test_labels_stay_text():
    lab = week01.fit_by_hand(x, y, labels=(r"from $5 to \nonsense{$", "$"))
    assert lab.at().pixels.shape == (380, 900, 4)  # parsed as math, the label would raise


NOTEBOOK = """
calls = []
def predict(theta, X):
    calls.append(1)
    return [row @ theta for row in X]
def linear_cost(theta, X, y):
    return np.mean((predict(theta, X) - y) ** 2) / 2
"""


def test_a_lab_runs_passing_code_as_it_was_when_handed_over():
    notebook = cell(NOTEBOOK)
    lab = week01.fit_by_hand(x, y, notebook["predict"], notebook["linear_cost"])
    cell("def predict(theta, X): return 0", notebook)
    notebook["calls"].clear()
    frame = lab.at()
    assert notebook["calls"] and frame.credit == "Running your predict and linear_cost."
    assert frame["cost"] == pytest.approx(week01.fit_by_hand(x, y).at()["cost"])
    assert "my_attempt" not in lab.controls


def test_a_frozen_function_can_trigger_imports():
    """C code that imports on its first call, as NumPy's does, looks in the caller's globals."""
    parse = frozen(
        cell("import time\ndef parse(): return time.strptime('7', '%H').tm_hour")["parse"]
    )
    assert parse() == 7


def test_a_failing_attempt_runs_only_when_asked():
    lab = week01.fit_by_hand(x, y, linear_cost=lambda theta, X, y: np.mean((X @ theta - y) ** 2))
    safe, own = lab.at(), lab.at(my_attempt=True)
    assert "the course's" in safe.credit and "your failing linear_cost" in own.credit
    assert own.caption.endswith(f"With correct code you would see: {safe.caption}")
    assert own["cost"] == pytest.approx(2 * safe["cost"])


@pytest.mark.parametrize(
    ("body", "said"),
    [("y *= 0; return y[99]", "IndexError"), ("return y", "shape (4,)"), ("return np.nan", "NaN")],
)
def test_an_attempts_failure_is_shown_in_the_lab(body, said):
    attempt = cell(f"def linear_cost(theta, X, y): {body}")["linear_cost"]
    lab = week01.fit_by_hand(x, y, linear_cost=attempt)
    with pytest.raises(LearnerError):
        lab.at(my_attempt=True)
    page = Page(lab)
    assert said in page.frame(my_attempt=1)["caption"]
    assert page.frame(my_attempt=0)["caption"] == page.view.link.shown["caption"]


@pytest.mark.parametrize(
    ("build", "sentence"),
    [
        (lambda: week01.descent(x[:, None], y), r"x must have shape \(m,\)"),
        (lambda: week01.fit_by_hand(x, y[:3]), "3 values, but there are 4"),
        (lambda: week01.fit_by_hand(x, [1, 2, np.nan, 4]), "y has NaN"),
        (lambda: week01.fit_by_hand([], []), "nothing to learn"),
        (lambda: week01.fit_by_hand(x * 0, y), "never varies"),
        (lambda: week01.fit_by_hand(x, y, 3), "expects the function predict"),
        (lambda: week00.flipper_rule(list("abcd"), y), "only numbers"),
        (lambda: week02.scaling(x, y), r"shape \(m, 2\)"),
        (lambda: week02.scaling(np.c_[x, 2 * x], y), "say the same thing"),
        (lambda: week02.curves(-x, y), "no square root"),
        (lambda: week03.boundary(np.c_[x, y], [1, 2, 1, 2]), "labels 0, 1"),
        (lambda: careless_lab().at(flop=True), "did you mean 'flip'"),
        (lambda: careless_lab().at(k=9), "cannot be set to 9"),
        (lambda: Lab("Empty.").at(), "nothing to draw"),
    ],
)
def test_bad_input_gets_one_sentence(build, sentence):
    with pytest.raises(CourseError, match=sentence):
        build()


@pytest.mark.parametrize("unit", [1e-4, 1, 1e5])
def test_regression_labs_take_other_data_in_any_unit(unit):
    rng = np.random.default_rng(0)
    X = rng.uniform(1, 2, (30, 2)) * unit
    target = 5 - X[:, 0] / unit + rng.normal(0, 0.1, 30)
    one_feature = (week01.fit_by_hand, week01.descent, week02.curves)
    labs = [build(X[:, 0], target) for build in one_feature]
    for lab in [*labs, week02.scaling(X, target), week02.alpha_ladder(X, target)]:
        for end in (0, -1):
            frame = lab.at(**{name: c.values[end] for name, c in lab.controls.items()})
            assert not {"nan", "inf"} & set(frame.caption.replace(".", " ").split())
