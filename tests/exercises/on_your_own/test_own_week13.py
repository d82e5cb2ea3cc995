"""Week 13's task needs deep trees, more than one, and features for diagonal cuts."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor

from coursekit.exercises.tasks import week13
from tools.support.own_tasks import objection, praise

NAME = "lost_pixels"
pytestmark = pytest.mark.slow
kept, grays, every_pixel = week13.load()


def picture(model):
    return model.fit(kept, grays).predict(every_pixel)


def with_diagonals(model):
    more = np.array([[1, 0, 1, 1], [0, 1, 1, -1]])
    return model.fit(kept @ more, grays).predict(every_pixel @ more)


@pytest.mark.parametrize("seed", range(3))
def test_a_small_forest_with_diagonals_passes(seed):
    praise(NAME, with_diagonals(RandomForestRegressor(10, random_state=seed)).reshape(120, 180))


def test_deep_boosting_with_diagonals_passes():
    praise(NAME, with_diagonals(XGBRegressor(max_depth=8, learning_rate=0.1)))


def test_diagonals_do_not_save_one_tree():
    assert "variance" in objection(NAME, with_diagonals(DecisionTreeRegressor(random_state=0)))


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (RandomForestRegressor(random_state=0), "diagonal"),
        (XGBRegressor(), "diagonal"),
        (KNeighborsRegressor(), "diagonal"),
        (DecisionTreeRegressor(random_state=0), "variance"),
        (DecisionTreeRegressor(max_depth=6), "high bias"),
        (GradientBoostingRegressor(max_depth=3), "high bias"),
        (LinearRegression(), "high bias"),
    ],
)
def test_a_weaker_model_is_diagnosed(model, said):
    assert said in objection(NAME, picture(model))


def test_other_units_are_named():
    assert "0 to 255" in objection(NAME, picture(DecisionTreeRegressor()) / 255)
