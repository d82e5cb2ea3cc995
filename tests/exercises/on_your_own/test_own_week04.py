"""Week 4's task takes any wiring that knows the fields."""

import numpy as np
import pytest

from tools.support.own_tasks import objection, praise, solved

NAME = "sheep_collar"
fences, fields, either = solved(NAME)["collar"]


def test_the_solution_passes_and_so_does_one_hidden_layer_in_plain_lists():
    assert "30 weights" in praise(NAME, [fences, fields, either])
    # Inside the meadow, its three fences pay the debt. The paddock is past one of them, and its own
    # two make up for that only together.
    one_layer = [[-250, 100, 100, 100, 30, 30]]
    praise(NAME, (fences.tolist(), one_layer))


@pytest.mark.parametrize(
    ("weights", "said"),
    [
        ([np.array([[9, -1, -1]])], "one straight fence"),
        ([fences / 50, fields, either], "sharper"),
        ([fences, fields, -either], "backward"),
        ([fences, fields, [[-10, 20, 0]]], "100% of the meadow, 0% of the paddock"),
        ([fences, fields[:, 1:], either], "Matrix 2 has the shape (2, 5)"),
        ([fences, fields, either[0]], "Matrix 3 has the shape (3,)"),
        ([fences, fields], "needs 1 row"),
        (fences, "a list"),
    ],
)
def test_a_slip_is_named(weights, said):
    assert said in objection(NAME, weights)
