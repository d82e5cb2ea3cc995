"""What From a table to a model says is true, of its own cells and of its tasks' solutions."""

import numpy as np
import pytest
from pytest import approx
from sklearn.base import clone
from sklearn.neighbors import KNeighborsRegressor

from coursekit.exercises.tasks.from_table import TASKS, flights
from coursekit.labs import from_table


@pytest.fixture(scope="module")
def solved(lesson):
    variables = dict(lesson.variables)
    for task in TASKS:
        if task.name not in ("jfk_plot", "jfk_release"):
            exec(task.solution, variables)
    return variables


def test_the_penguins(lesson):
    assert (len(lesson.penguins), len(lesson.bird_test)) == (342, 69)
    by_flipper = lesson.bird_train.groupby("flipper_length_mm")["body_mass_g"]
    assert (by_flipper.max() - by_flipper.min()).max() > 1000
    means = lesson.bird_train.groupby(["species", "sex"])["body_mass_g"].mean().unstack()
    assert (means["male"] - means["female"]).between(300, 900).all()
    by_island = lesson.bird_train.groupby("island")["body_mass_g"].mean()
    assert by_island["Biscoe"] - by_island.drop("Biscoe").mean() == approx(1000, abs=100)
    assert set(lesson.bird_train.query("species == 'Gentoo'")["island"]) == {"Biscoe"}


def test_each_model_earns_its_keep(lesson):
    assert lesson.line.mean() / lesson.lazy.mean() == approx(0.5, abs=0.02)
    assert lesson.errors.mean() / lesson.line.mean() == approx(0.75, abs=0.02)
    assert lesson.errors.max() < lesson.line.mean()
    assert any("could not convert string" in text for text in lesson.printed)


def test_the_search_finds_a_plateau(lesson):
    errors, scatter = -lesson.tried["mean_test_score"], lesson.tried["std_test_score"]
    assert np.ptp(errors[:3]) < 1 and scatter[:3].tolist() == approx([20] * 3, abs=2)
    assert errors[4] > errors.min() + 2 * scatter[2]
    assert round(errors.min()) == 237


def test_importance_and_the_test(lesson):
    assert list(lesson.rises.index[-3:]) == ["sex", "flipper_length_mm", "species"]
    assert abs(lesson.rises["island"]) < 2
    assert (round(lesson.misses.mean(), -1), round(lesson.margin, -1)) == (230, 40)
    assert np.array_equal(lesson.loaded.predict(lesson.bird_test), lesson.predicted)


def test_newark_drifts_while_its_inputs_do_not(lesson):
    assert lesson.weekly[:"2013-10-13"].abs().max() < 6
    assert lesson.weekly["2013-12":].between(-20, -9).all()
    assert lesson.off_by[lesson.newark["month"] == 12].mean() < -10
    distances = lesson.newark.groupby("month")["distance"].mean()
    assert distances.max() / distances.min() < 1.07


def test_the_flights(lesson, solved):
    assert lesson.KNOWN == flights.KNOWN
    assert 1 - solved["speeds"][1] / solved["speeds"][9] == approx(0.08, abs=0.005)
    long_routes = solved["past"].query("dest in ['LAX', 'SFO', 'SEA']").groupby("dest")["air_time"]
    assert (long_routes.max() - long_routes.min()).min() > 60


def test_the_flight_model_has_an_error_for_each_use(lesson, solved):
    model, past, future = solved["flight_model"], solved["past"], solved["future"]
    X, y = past[lesson.KNOWN], past["air_time"]
    shuffled = -lesson.cross_val_score(model, X, y, cv=lesson.folds, scoring=lesson.MAE).mean()
    later, new = (solved[f"mae_on_{use}"](model, past) for use in ("later_days", "new_airports"))
    assert [shuffled, later, new, solved["test_mae"]] == approx([8.8, 9.7, 10.3, 10.8], abs=0.05)
    assert round(solved["mae_on_later_days"](lesson.DummyRegressor(strategy="median"), past)) == 95
    assert round((solved["final_model"].predict(future) - future["air_time"]).mean()) == -8

    early = past["month"] <= 8
    rises = solved["importances"](clone(model).fit(X[early], y[early]), past[~early])
    assert (round(rises.pop("distance")), round(rises.pop("dest")), rises["day"]) == (115, 2, 0)
    assert rises.abs().max() < 0.1


def test_month_as_a_number_wins_the_search_and_fails_the_winter(solved):
    cells, variables = {task.name: task.solution for task in TASKS}, dict(solved)
    exec(cells["jfk_pipeline"].replace('"hour",', '"hour", "month",'), variables)
    exec(cells["jfk_search"] + cells["jfk_test"], variables)
    assert variables["flight_search"].best_score_ > solved["flight_search"].best_score_
    assert round(variables["test_mae"]) == 17
    one_flight = solved["past"].iloc[[0] * 12].assign(month=range(1, 13))
    assert variables["final_model"].predict(one_flight).argmin() == 11


def sweep(lab, split):
    frames = {k: lab.at(k=k, split=split) for k in lab.controls["k"].values}
    return ({k: frame[name] for k, frame in frames.items()} for name in ("promised", "truth"))


def test_a_random_split_flatters_grouped_rows_and_picks_the_wrong_model(lesson):
    promised, truth = sweep(lesson.lab("grouped_rows"), "at random")
    assert min(promised, key=promised.get) == 4
    assert (round(promised[4]), round(truth[4])) == (2, 11)
    assert truth[40] == approx(min(truth.values()), abs=0.05)
    fair, _ = sweep(lesson.lab("grouped_rows"), "by patient")
    assert fair == approx(truth, rel=0.08)


def test_a_random_split_flatters_dated_rows(lesson):
    promised, truth = sweep(lesson.lab("dated_rows"), "at random")
    best = min(promised, key=promised.get)
    assert round(promised[best]) == 4 and 11 < truth[best] < 12
    assert truth[best] / promised[best] > truth[40] / promised[40] > 1.5
    fair, _ = sweep(lesson.lab("dated_rows"), "by time")
    assert fair == approx(truth, rel=0.05)


def test_the_labs_neighbors_are_scikit_learns():
    x, y, at = np.random.default_rng(0).normal(size=(3, 60))
    for k, said in zip(from_table._KS, from_table._neighbor_means(x, y, at), strict=True):
        assert said == approx(KNeighborsRegressor(k).fit(x[:, None], y).predict(at[:, None]))
