"""Week 2's task needs built features, and a μ and σ that are kept."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

from coursekit.exercises.tasks import week02
from coursekit.models import features, linear, ridge
from tools.support.own_tasks import objection, praise, solved

NAME = "diamond_appraiser"
stones, prices = week02.load()


def appraiser(more):
    def columns(rows):
        return np.column_stack([rows, *more(*rows.T)])

    theta = ridge.fit(columns(stones), prices)
    return lambda rows: ridge.predict(theta, columns(rows))


def scaling_afresh(rows):
    def design(table):
        return features.add_ones(features.scale_features(features.polynomial_terms(table, 2))[0])

    return design(rows) @ linear.least_squares(design(stones), prices)


def test_the_solution_and_a_library_model_pass():
    praise(NAME, solved(NAME)["appraise"])
    model = make_pipeline(PolynomialFeatures(3), LinearRegression())
    praise(NAME, model.fit(stones, prices[:, None]).predict)


def test_trees_pass_and_are_not_called_linear():
    forest = RandomForestRegressor(10, random_state=0).fit(stones, prices)
    assert "linear" not in praise(NAME, forest.predict)


@pytest.mark.parametrize(
    ("appraise", "said"),
    [
        (LinearRegression().fit(stones, prices).predict, "MAE is 909"),
        (lambda rows: rows[:, 0] * prices.sum() / stones[:, 0].sum(), "grade of color"),
        (lambda rows: prices[: len(rows)], "below 0"),
        (lambda rows: 0.8 * appraiser(lambda w, a, b: [w**2, w * a, w * b])(rows), "for longer"),
        (appraiser(lambda w, color, clarity: [w**2, w**3]), "grade of color"),
        (appraiser(lambda w, color, clarity: [w**2, w * color]), "grade of clarity"),
        (appraiser(lambda w, color, clarity: [w * color, w * clarity]), "straight line"),
        (scaling_afresh, "their own μ and σ"),
        (lambda rows: rows[:, 0] * 7.7, "in dollars"),
        (lambda rows: rows @ np.ones(4), "ValueError"),
        (prices, "function itself"),
    ],
)
def test_a_slip_is_named(appraise, said):
    assert said in objection(NAME, appraise)
