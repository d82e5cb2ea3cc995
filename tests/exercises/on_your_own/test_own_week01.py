"""Week 1's task passes a well-chosen α, and says what is wrong with the others."""

import numpy as np
import pytest

from coursekit.exercises.tasks import week01
from coursekit.models import features, linear, optimize
from tools.support.own_tasks import objection, praise, solved

distance, minutes = week01.load()
BEST = np.polyfit(distance, minutes, 1)[::-1]


def descent(alpha, steps=1000, x=distance, y=minutes, start=(0, 0)):
    with np.errstate(all="ignore"):
        X = features.add_ones(x)
        return optimize.gradient_descent(linear.gradient, np.array(start), X, y, alpha, steps)


def test_the_solution_finds_the_speed_that_polyfit_does():
    path = solved("flight_time")["flight_path"]
    assert path[-1, 1] == pytest.approx(np.polyfit(distance, minutes, 1)[0], rel=0.01)
    assert f"{6000 / path[-1, 1]:.0f} miles an hour" in praise("flight_time", path)
    assert 100 * distance.sum() / minutes.sum() < 100 / path[-1, 1]


@pytest.mark.parametrize("alpha", [0.007, 0.011])
def test_other_rates_pass_as_lists(alpha):
    praise("flight_time", descent(alpha).tolist())


def test_a_descent_that_searches_for_each_steps_length_passes():
    X, path = features.add_ones(distance), [np.zeros(2)]
    for _ in range(1000):
        slopes = linear.gradient(path[-1], X, minutes)
        path.append(path[-1] - 0.9 * slopes @ slopes / np.mean((X @ slopes) ** 2 + 1e-30) * slopes)
    praise("flight_time", path)


@pytest.mark.parametrize(
    ("path", "said"),
    [
        (descent(0.3), "diverges"),
        (descent(0.03, 10), "diverges"),
        (descent(0.003), "too small"),
        (descent(0.01, 100), "still falling"),
        (descent(0.003, 5000), "took 5,000 steps"),
        (descent(0.3, x=distance / 10), "Step 1 is not a step"),
        (descent(0.01, y=minutes / 60), "Step 2 is not a step"),
        ([[0, 0], BEST], "Step 1 is not a step"),
        ([*descent(0.01, 5), BEST], "Step 6 is not a step"),
        (np.linspace([0, 0], BEST, 500), "Step 1 is not a step"),
        (descent(-0.01, 5), "does not go downhill"),
        (descent(0.01, start=(18, 12)), "Start from"),
        (descent(0.01)[-1], "shape (2,)"),
    ],
)
def test_a_slip_is_named(path, said):
    assert said in objection("flight_time", path)
