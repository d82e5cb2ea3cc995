"""Week 4's task takes any wiring that knows the fields."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from coursekit.exercises.tasks.week04 import load
from tools.support.own_tasks import objection, praise, solved

NAME = "sheep_collar"
fences, fields, either = solved(NAME)["collar"]


def test_the_solution_passes_and_so_does_one_hidden_layer_in_plain_lists():
    assert "30 weights" in praise(NAME, [fences, fields, either])
    # The meadow's three units outweigh the bias. In the paddock one of them is off, and it takes
    # both of the paddock's units to replace it.
    one_layer = [[-250, 100, 100, 100, 30, 30]]
    praise(NAME, (fences.tolist(), one_layer))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_librarys_defaults_and_a_constant_fail():
    line = LogisticRegression().fit(*load())
    assert "one straight line" in objection(NAME, [np.c_[line.intercept_, line.coef_]])
    mlp = MLPClassifier(activation="logistic", random_state=0).fit(*load())
    trained = [np.c_[b, W.T] for b, W in zip(mlp.intercepts_, mlp.coefs_, strict=True)]
    assert "is right in" in objection(NAME, trained)
    assert "0% of the meadow" in objection(NAME, [fences, fields, [[-10, 0, 0]]])


@pytest.mark.parametrize(
    ("weights", "said"),
    [
        ([np.array([[9, -1, -1]])], "one straight line"),
        ([fences / 50, fields, either], "sharper"),
        ([fences, fields, -either], "reversed"),
        ([fences, fields, [[-10, 20, 0]]], "100% of the meadow, 0% of the paddock"),
        ([fences, fields[:, 1:], either], "Matrix 2 has the shape (2, 5)"),
        ([fences, fields, either[0]], "Matrix 3 has the shape (3,)"),
        ([fences, fields], "needs 1 row"),
        (fences, "a list"),
    ],
)
def test_a_slip_is_named(weights, said):
    assert said in objection(NAME, weights)
