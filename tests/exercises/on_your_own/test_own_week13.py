"""Week 13's task needs deep trees, and more than one."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.tree import DecisionTreeRegressor

from coursekit.exercises.tasks import week13
from tools.support.own_tasks import objection, praise

NAME = "lost_pixels"
pytestmark = pytest.mark.slow
kept, grays, every_pixel = week13.load()


def picture(model):
    return model.fit(kept, grays).predict(every_pixel)


def error_in(message):
    return float(message.split("RMSE is ")[1].split(",")[0])


@pytest.mark.parametrize("seed", range(3))
def test_a_small_forest_passes_flat_or_folded(seed):
    praise(NAME, picture(RandomForestRegressor(10, random_state=seed)).reshape(120, 180))


def test_deep_boosting_passes():
    praise(NAME, picture(GradientBoostingRegressor(max_depth=8, random_state=0)))


def test_slanted_features_help_as_the_praise_says():
    forest, slant = (
        RandomForestRegressor(15, random_state=0),
        np.array([[1, 0, 1, 1], [0, 1, 1, -1]]),
    )
    plain = error_in(praise(NAME, picture(forest)))
    slanted = forest.fit(kept @ slant, grays).predict(every_pixel @ slant)
    assert error_in(praise(NAME, slanted)) < plain - 1


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (DecisionTreeRegressor(random_state=0), "variance"),
        (DecisionTreeRegressor(max_depth=6), "too coarse"),
        (GradientBoostingRegressor(max_depth=3), "too coarse"),
        (LinearRegression(), "too coarse"),
    ],
)
def test_a_weaker_model_is_diagnosed(model, said):
    assert said in objection(NAME, picture(model))


def test_other_units_are_named():
    assert "0 to 255" in objection(NAME, picture(DecisionTreeRegressor()) / 255)
