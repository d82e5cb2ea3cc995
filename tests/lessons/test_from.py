"""What From a table to a model says is true, of its own cells and of its tasks' solutions."""

import re
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.base import clone
from sklearn.neighbors import KNeighborsRegressor

from coursekit.exercises.tasks.from_table import TASKS, features, flights
from coursekit.labs import from_table
from tools.support.habits import prose
from tools.support.sources import NOTEBOOKS


@pytest.fixture(scope="module")
def solved(lesson):
    variables = dict(lesson.variables)
    for task in TASKS:
        if task.name not in ("jfk_plot", "jfk_release"):
            exec(task.solution, variables)
    return variables


def test_the_penguins(lesson):
    assert (len(lesson.penguins), len(lesson.bird_test)) == (344, 69)
    by_flipper = lesson.bird_train.groupby("flipper_length_mm")["body_mass_g"]
    assert (by_flipper.max() - by_flipper.min()).max() > 1000
    means = lesson.bird_train.groupby(["species", "sex"])["body_mass_g"].mean().unstack()
    assert (means["male"] - means["female"]).between(300, 900).all()
    by_island = lesson.bird_train.groupby("island")["body_mass_g"].mean()
    assert by_island["Biscoe"] - by_island.drop("Biscoe").mean() == approx(1000, abs=100)
    assert set(lesson.bird_train.query("species == 'Gentoo'")["island"]) == {"Biscoe"}


def test_the_notes(lesson):
    assert lesson.tidy["bird"].tolist() == ["A1", "A2", "A3"]
    assert lesson.tidy["bill"].isna().tolist() == [False, True, False]
    assert sorted(lesson.notes["seen"])[0] == "02.12.2008"
    assert pd.to_datetime(lesson.notes["seen"][0]).month == 3


def test_each_model_beats_the_one_before(lesson):
    median, line, pipeline = (
        -lesson.cross_val_score(
            model, lesson.X_birds, lesson.y_birds, cv=lesson.folds, scoring=lesson.MAE
        ).mean()
        for model in lesson.rivals.values()
    )
    assert [line / median, pipeline / line] == approx([0.5, 0.75], abs=0.02)


def test_the_search_finds_three_equal_settings(lesson):
    errors = -lesson.tried["mean_test_score"]
    assert np.ptp(errors[:3]) < 1 and errors[4] > errors.min() + 40


def test_importance_and_the_saved_model(lesson):
    assert list(lesson.rises.index[-3:]) == ["sex", "flipper_length_mm", "species"]
    assert abs(lesson.rises["island"]) < 2
    assert np.array_equal(
        lesson.loaded.predict(lesson.X_test), lesson.bird_winner.predict(lesson.X_test)
    )


def test_the_ranges_overlap_and_the_paired_difference_is_clear(lesson):
    def limits(values):
        return values.mean() + np.array([-2, 2]) * np.std(values) / np.sqrt(len(values))

    assert limits(lesson.ours).round(-1).tolist() == [190, 270]
    assert limits(lesson.ours)[1] > limits(lesson.lines)[0]
    assert limits(lesson.lines - lesson.ours).round(-1).tolist() == [30, 130]


def test_the_worked_join_and_lags(lesson):
    twice = lesson.islands.iloc[[0, 1, 1]]
    assert len(lesson.birds.merge(twice, how="left")) == 5
    days = lesson.minutes_by_day
    assert days.diff().abs().mean() == 15
    assert [days.shift(n).rolling(2).mean().iloc[-1] for n in range(3)] == [350, 345, 340]


def test_the_naive_forecast_wins_only_at_a_short_horizon(lesson):
    lab = lesson.lab("rolling_forecast")
    near, far = (
        {w: lab.at(window=w, horizon=horizon)["mae"] for w in lab.controls["window"].values}
        for horizon in (1, 7)
    )
    assert min(near, key=near.get) == 1 and far[7] < far[1] - 1
    assert all(far[window] > near[window] for window in near)
    assert near[1] == approx(lesson.past_to_la.diff()["2013-02-04":].abs().mean())
    assert len(lesson.to_la) == 365 and lesson.past_to_la.mean() == approx(330, abs=5)


def test_the_folded_plot_draws_the_series(lesson):
    text = prose(NOTEBOOKS / "src" / "from_table_to_model.py")
    (answer,) = re.findall(r"(?s)<details.*?```python\n(.*?)```", text)
    with patch.object(plt, "show"):
        exec(answer, dict(lesson.variables))
    assert plt.gca().lines[-1].get_ydata().tolist() == lesson.past_to_la.tolist()
    plt.close("all")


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


def test_the_join_lacks_four_airports(lesson, solved):
    unmatched = solved["located"].query("west.isna()")["dest"]
    assert (len(unmatched), set(unmatched)) == (1851, {"SJU", "BQN", "PSE", "STT"})
    assert lesson.INPUTS == features.INPUTS


def test_the_flight_model_has_an_error_for_each_use(lesson, solved):
    model, past = solved["flight_model"], solved["past"]
    X, y = past[lesson.KNOWN], past["air_time"]
    shuffled = -lesson.cross_val_score(model, X, y, cv=lesson.folds, scoring=lesson.MAE).mean()
    assert [shuffled, solved["mae_on_new_airports"](model, past)] == approx([8.8, 10.3], abs=0.05)

    early = past["month"] <= 8
    rises = solved["importances"](clone(model).fit(X[early], y[early]), past[~early])
    assert (round(rises.pop("distance")), round(rises.pop("dest"))) == (115, 2)
    assert rises.abs().max() < 0.1


def test_the_table_of_four_models(lesson, solved):
    past, future, first = solved["past"], solved["future"], solved["flight_model"]

    def scores(model):
        said = model.fit(past[lesson.KNOWN], past["air_time"]).predict(future[lesson.KNOWN])
        return [solved["mae_on_later_days"](model, past), (said - future["air_time"]).abs().mean()]

    def with_numbers(columns, categories):
        parts = [("numbers", lesson.for_numbers, columns), *categories]
        return clone(first).set_params(columntransformer__transformers=parts)

    (_, _, numbers), categories = solved["flight_parts"]
    with_month = with_numbers([*numbers, "month"], [categories])
    assert scores(with_numbers(["distance"], [])) == approx([10.2, 12.7], abs=0.05)
    assert scores(clone(first)) == approx([9.7, 10.8], abs=0.05)
    assert scores(with_month) == approx([9.4, 16.8], abs=0.05)
    one_flight = past[lesson.KNOWN].iloc[[0] * 12].assign(month=range(1, 13))
    assert with_month.predict(one_flight).argmin() == 11

    tuned = -solved["flight_search"].cv_results_["mean_test_score"]
    assert [tuned.min(), solved["test_mae"]] == approx([8.0, 8.1], abs=0.05)
    assert tuned[solved["penalties"]["ridge__alpha"].index(1)] - tuned.min() < 0.1


def sweep(lab, split):
    frames = {k: lab.at(k=k, split=split) for k in lab.controls["k"].values}
    return ({k: frame[name] for k, frame in frames.items()} for name in ("estimate", "truth"))


def test_a_random_split_underestimates_on_grouped_rows_and_picks_the_wrong_model(lesson):
    estimate, truth = sweep(lesson.lab("grouped_rows"), "at random")
    assert min(estimate, key=estimate.get) == 4
    assert (round(estimate[4]), round(truth[4])) == (2, 11)
    assert round(truth[40]) == 9
    assert truth[40] == approx(min(truth.values()), abs=0.05)
    fair, _ = sweep(lesson.lab("grouped_rows"), "by patient")
    assert fair == approx(truth, rel=0.08) and min(fair, key=fair.get) == 40


def test_a_random_split_underestimates_on_dated_rows(lesson):
    estimate, truth = sweep(lesson.lab("dated_rows"), "at random")
    best = min(estimate, key=estimate.get)
    assert round(estimate[best]) == 4 and 11 < truth[best] < 12
    fair, _ = sweep(lesson.lab("dated_rows"), "by time")
    assert fair == approx(truth, rel=0.05)


def test_the_labs_neighbors_are_scikit_learns():
    x, y, at = np.random.default_rng(0).normal(size=(3, 60))
    for k, said in zip(from_table._KS, from_table._neighbor_means(x, y, at), strict=True):
        assert said == approx(KNeighborsRegressor(k).fit(x[:, None], y).predict(at[:, None]))
