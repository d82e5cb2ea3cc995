"""A name that another cell has replaced is blamed, and the line that uses it is not."""

import re

import pytest

from coursekit import check
from coursekit.exercises import tasks
from tools.support.notebook_code import cell

PREDICT = "def predict(theta, X): return X @ theta"
COST = "def linear_cost(theta, X, y): return sum(np.square(predict(theta, X) - y)) / len(y) / 2"
RELU = "def relu(z): return np.vectorize(lambda v: max(0.0, v))(z)"
SPLIT = (
    "def split_rows(m, rng): return np.split(rng.permutation(m), [round(m * 0.6), round(m * 0.8)])"
)
PYRAMID = """
from coursekit.models.windows import resize
def image_pyramid(image, f, levels):
    return [resize(image, [int(n / f**k + 0.5) for n in image.shape]) for k in range(levels)]
"""
RESTARTS = """
from coursekit.models import kmeans
def best_of_restarts(X, starts):
    return min((kmeans.run(X, s) for s in starts), key=lambda r: kmeans.distortion(X, *r))[1]
"""
STAR = "from numpy import *"


def verdict(answer, replacing):
    notebook = cell(replacing, cell(answer, cell(PREDICT)))
    function = notebook[re.search(r"def (\w+)", answer)[1]]
    before = dict(notebook)
    result = check(function)
    assert notebook.keys() == before.keys() and all(notebook[n] is before[n] for n in before)
    return result, function


@pytest.mark.parametrize(
    ("answer", "replacing", "names"),
    [
        (COST, "len = 60", {"len"}),
        (COST, "sum = 0", {"sum"}),
        (COST, "np = 3", {"np"}),
        (COST, "len = 60; sum = np.zeros(2); np = 3; max = 1", {"len", "sum", "np"}),
        (COST, "predict = np.ones(3)", {"predict"}),
        (COST, "def sum(a, b): return a + b", {"sum"}),
        (COST, "def predict(t, X): return X[: len(X)] @ t\nlen = 60", {"len"}),
        (RELU, STAR, {"max"}),
        (SPLIT, STAR, {"round"}),
        (PYRAMID, STAR, {"resize"}),
        (RESTARTS, "kmeans = object()", {"kmeans"}),
    ],
)
def test_the_name_is_given_with_a_way_back_that_works(answer, replacing, names):
    result, function = verdict(answer, replacing)
    assert result.status == "incorrect" and result.message.startswith("Your function is right")
    assert set(re.findall(r"`(\w+)` is now", result.message)) == names
    assert (STAR in result.message) == (replacing == STAR)
    for way_back in re.findall(r"back, run (?:the cell with )?`(.+?)`", result.message):
        cell(PREDICT if way_back == "def predict" else way_back, function.__globals__)
    assert check(function)


@pytest.mark.parametrize(
    ("answer", "replacing", "name"),
    [
        (COST.replace("/ 2", ""), "len = 60", "len"),
        (COST.replace("/ 2", "/ m"), "len = 60", "len"),
        (RELU.replace("0.0", "1.0"), STAR, "max"),
    ],
)
def test_a_function_with_a_mistake_of_its_own_is_not_called_right(answer, replacing, name):
    message = verdict(answer, replacing)[0].message
    assert message.startswith("Your function cannot run") and f"`{name}` is now" in message


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("sum((X @ theta - y) ** 2, axis=0) / len(y)", "The ½ is missing"),
        ("sum((X @ theta - y) ** 2, axis=4) / len(y)", "AxisError"),
        ("sum((X @ theta - y) ** 2, axis=0) / len(y) / 2", "is right on all"),
    ],
)
def test_numpys_sum_is_not_blamed_where_it_is_meant(body, said):
    assert said in verdict(f"def linear_cost(theta, X, y): return {body}", STAR)[0].message


def test_a_task_that_runs_a_function_names_it_too():
    notebook = cell(tasks.by_name()["bug_bad_report"].solution)
    cell("from coursekit.models import linear", notebook)
    cell("from coursekit.models.features import add_ones\nnp = 3", notebook)
    message = check("bug_bad_report", notebook["average_miss"]).message
    assert message.startswith("Your function is right") and "`np` is now a value" in message
