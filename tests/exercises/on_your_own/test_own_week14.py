"""Week 14's task needs the right column, the right rate, and a gap that is closed honestly."""

import numpy as np
import pandas as pd
import pytest

from coursekit.exercises.tasks import week14
from coursekit.models import fairness
from tools.support.own_tasks import objection, praise, solved

NAME = "delay_warnings"
pytestmark = pytest.mark.slow
scored = week14.load()
delayed = scored[scored["late"] == 1]


def passing(share, rows=delayed, column="departure"):
    return rows.groupby(column)["h"].quantile(1 - share)


def test_the_solution_passes_and_catches_fewer_in_all():
    assert "catch 54%" in praise(NAME, solved(NAME)["new_thresholds"])
    assert 0.6 < (delayed["h"] >= week14.PRESENT_THRESHOLD).mean() < 2 / 3


@pytest.mark.parametrize("share", [0.53, 0.58, 0.62])
def test_other_levels_pass_as_a_series(share):
    praise(NAME, passing(share).round(3))


def test_the_lessons_search_passes_and_so_do_equal_selection_rates():
    groups, names = pd.factorize(scored["departure"])
    found = fairness.thresholds_for_tpr(*scored[["h", "late"]].to_numpy().T, groups, 0.55)
    praise(NAME, dict(zip(names, found, strict=True)))
    praise(NAME, passing(0.45, rows=scored))


def test_no_shared_threshold_meets_the_conditions():
    groups = pd.factorize(scored["departure"])[0]
    for threshold in np.linspace(0, 1, 51):
        warned = scored["h"].to_numpy() >= threshold
        caught = fairness.rates_by_group(warned, scored["late"].to_numpy(), groups)[:, 1]
        assert np.ptp(caught) > 0.1 or caught.min() < 0.4 or warned.mean() > 0.6


@pytest.mark.parametrize(
    ("thresholds", "said"),
    [
        (passing(0.55, column="airport"), "much wider gap"),
        (dict.fromkeys(["morning", "afternoon", "evening"], 0.25), "0.17 in the morning"),
        (passing(0.2), "must be at least 0.5"),
        (passing(0.9), "now get a warning"),
        ({"morning": 0.1}, "all the groups of one column"),
        (dict.fromkeys(["morning", "afternoon", "evening"], "low"), "a threshold for morning"),
        ([0.1, 0.2, 0.3], "dictionary"),
    ],
)
def test_a_slip_is_named(thresholds, said):
    assert said in objection(NAME, thresholds)
