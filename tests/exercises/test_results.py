"""Reading a result in the forms that learners hand in."""

import numpy as np
import pandas as pd
import pytest

from coursekit.exercises.task import NotStarted, NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.running import run

FORMS = [list, tuple, np.array, pd.Series, pd.DataFrame, lambda v: np.array([v])]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_vector_reads_alike(form):
    assert results.predictions(form([1, 2.5, 3]), 3, "cats").tolist() == [1, 2.5, 3]
    assert results.decisions(form([True, False, True]), 3, "cats").tolist() == [1, 0, 1]
    assert results.labels(form([2.0, 0.0, 2.0]), 3, "cats", range(3)).tolist() == [2, 0, 2]
    assert results.labels(form(["b", "a", "b"]), 3, "cats", ["a", "b"]).tolist() == list("bab")


@pytest.mark.parametrize(
    ("result", "said"),
    [
        ([0, 1], "each of the 3 cats. You have 2."),
        (1, "You have 1."),
        (np.ones((3, 2)), "Each row has to become one answer"),
        (["yes", "no", "no"], "text"),
        ([[0, 1], [1]], "different lengths"),
        ({"a": 1}, "dict"),
        ([0, np.nan, None], "NaN or infinity in 2 places"),
        (len, "function or a model"),
        ([0.2, 0.9, 1], "probabilities"),
        ([-1, 1, 1], "from -1 to 1"),
        ([1, 1, 1], "same answer"),
    ],
)
def test_a_slip_in_decisions_is_named(result, said):
    with pytest.raises(NotYet, match=said):
        results.decisions(result, 3, "cats")


def test_a_label_that_is_no_class_is_quoted():
    with pytest.raises(NotYet, match="'a' and 'b', but one of your answers is 'apple'"):
        results.labels(["a", "apple"], 2, "cats", ["a", "b"])


def test_one_number_may_come_wrapped():
    assert results.number(np.array([[2]]), "λ") == 2
    with pytest.raises(NotYet, match="you have 2"):
        results.number([1, 2], "λ")


def test_parts_are_not_started_until_one_is_filled_in():
    assert results.parts([1, 2], "a", "b") == (1, 2)
    with pytest.raises(NotStarted, match="`a` and `b`"):
        results.parts((None, None), "a", "b")
    with pytest.raises(NotYet, match="own `b`"):
        results.parts((1, None), "a", "b")
    with pytest.raises(NotYet, match=r"\(a, b\)"):
        results.parts(np.ones(2), "a", "b")


@pytest.mark.parametrize(
    ("function", "said"),
    [(3, "function itself"), (lambda x: 1 / x, "ZeroDivisionError"), (lambda x: None, "return")],
)
def test_a_function_that_gives_no_answer_is_explained(function, said):
    with pytest.raises(NotYet, match=said):
        run(function, 0)


def test_an_objection_from_the_tasks_own_function_comes_through_unchanged():
    def read():
        raise NotYet("Too many rows.")

    with pytest.raises(NotYet, match=r"^Too many rows\.$"):
        run(lambda read: read(), read)
