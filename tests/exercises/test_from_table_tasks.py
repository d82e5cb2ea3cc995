"""The tasks of From a table to a model pass any right answer, and name the slips."""

import joblib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from sklearn.base import clone
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge
from sklearn.model_selection import (
    GridSearchCV,
    GroupKFold,
    GroupShuffleSplit,
    KFold,
    RandomizedSearchCV,
    TimeSeriesSplit,
    cross_val_predict,
    cross_val_score,
    train_test_split,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

from coursekit import datasets
from coursekit.exercises import tasks
from coursekit.exercises.judge import Status
from coursekit.exercises.tasks.from_table import TASKS, minutes_to_los_angeles
from coursekit.exercises.tasks.from_table.features import INPUTS, extended_tables
from coursekit.exercises.tasks.from_table.flights import KNOWN, tables
from coursekit.exercises.tasks.from_table.models import MAE, NEW_FLIGHT
from tools.support.own_tasks import objection, praise

pytestmark = pytest.mark.slow
flights, past, future = tables()
extended, extended_past, extended_future = extended_tables()
WITH_WIND = ("distance", "hour", "wind")


def pipeline(numbers=("distance", "hour"), words=("dest", "carrier"), fill=True, unknown="ignore"):
    steps = [SimpleImputer()] * fill + [StandardScaler()]
    routes = (make_pipeline(*steps), [*numbers]), (OneHotEncoder(handle_unknown=unknown), [*words])
    return make_pipeline(make_column_transformer(*routes), Ridge())


def fitted(table, columns=KNOWN, **choices):
    return pipeline(**choices).fit(table[columns], table["air_time"])


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
@pytest.mark.parametrize("junk", [3, "text", [1, 2], np.full(10, np.nan), past, Ridge(), len])
def test_anything_else_gets_a_sentence(task, junk):
    assert objection(task.name, junk)


def test_an_unwritten_function_is_not_attempted():
    def stub(*arguments):
        raise NotImplementedError

    for name in ("jfk_new_airports", "jfk_later_days", "jfk_importance", "jfk_recent_mean"):
        assert tasks.by_name()[name].judge(stub).status == Status.NOT_ATTEMPTED


def test_the_cleaned_file_holds_the_flights_that_the_other_lessons_use():
    columns = ["carrier", "dest", "month", "day", "hour", "distance", "air_time", "arr_delay"]
    others = datasets.load("flights").query("origin == 'JFK'")
    assert flights[columns].to_numpy().tolist() == others[columns].to_numpy().tolist()
    assert "another file" in objection("jfk_table", others.assign(date=flights["date"].to_numpy()))


def test_each_fault_that_is_left_in_the_table_is_named():
    raw = datasets.load("departures")
    reordered = flights.sort_values("date").drop(columns=["flight", "arr_delay"])
    assert "33,315" in praise("jfk_table", reordered.astype({"dest": "category", "hour": float}))
    praise("jfk_table", flights.convert_dtypes())
    guessed = pd.to_datetime(raw["date"], format="mixed")
    for slip, said in [
        (raw, "exact copies"),
        (raw.drop_duplicates(), "no `air_time`"),
        (raw.drop_duplicates().fillna(0), "do not fill"),
        (flights.dropna(), "Keep a row"),
        (flights.assign(distance=raw["distance"]), "`distance` holds text"),
        (flights.assign(distance=pd.to_numeric(raw["distance"], errors="coerce")), "the comma"),
        (flights.assign(dest=raw["dest"].str.strip()), "'lax'"),
        (flights.assign(dest=raw["dest"].str.upper()), "'PHX '"),
        (flights.assign(dep_delay=raw["dep_delay"]), "largest"),
        (flights.fillna({"dep_delay": 0}), "no gaps"),
        (flights.assign(dep_delay=raw["dep_delay"].mask(raw["dep_delay"] > 300)), "differ"),
        (flights.assign(date=raw["date"]), "real dates"),
        (flights.assign(date=guessed), "`.dt.month`"),
        (flights.assign(date=guessed, month=guessed.dt.month, day=guessed.dt.day), "day comes"),
        (flights.drop(columns="month"), "`month`"),
    ]:
        assert said in objection("jfk_table", slip)


def test_the_split():
    praise("jfk_split", [past.reset_index(), future.sample(frac=1)])
    late = flights["date"] > "2013-11-01"
    for slip, said in [
        ((future, past), "swapped"),
        (train_test_split(flights, random_state=0), "same months"),
        ((past, flights[late]), "`>=`"),
        ((flights[~late], flights[late]), "October 31"),
        ((flights, flights[:0]), "no rows"),
    ]:
        assert said in objection("jfk_split", slip)


def drawn(table=past, x="distance", y="air_time", how="scatter", labels=("Miles", "Minutes")):
    ax = Figure().subplots()
    ax.plot(table[x], table[y], ".") if how == "dots" else getattr(ax, how)(table[x], table[y])
    ax.set(xlabel=labels[0], ylabel=labels[1])
    return ax


def test_the_plot():
    praise("jfk_plot", drawn(past[::20], how="dots").figure)
    assert "swapped" in objection("jfk_plot", drawn(x="air_time", y="distance"))
    assert "test set" in objection("jfk_plot", drawn(flights))
    assert "units" in objection("jfk_plot", drawn(labels=("distance", "air_time")))
    assert "joins" in objection("jfk_plot", drawn(how="plot"))
    assert "are not the" in objection("jfk_plot", drawn(y="arr_delay"))
    assert "few dots" in objection("jfk_plot", Figure().subplots())


def test_the_speeds():
    def speeds(table):
        return (table["distance"] / (table["air_time"] / 60)).groupby(table["month"]).mean()

    for right in (
        speeds(past).round().tolist(),
        speeds(past).sort_values(),
        speeds(past).to_frame(),
    ):
        praise("jfk_speeds", right)
    sums = past.groupby("month")[["distance", "air_time"]].sum()
    assert "per minute" in objection("jfk_speeds", speeds(past) / 60)
    assert "divided by hours" in objection("jfk_speeds", speeds(past) / 3600)
    assert "test set" in objection("jfk_speeds", speeds(flights))
    assert "own speed" in objection("jfk_speeds", 60 * sums["distance"] / sums["air_time"])


def test_other_right_pipelines_pass():
    by_type = make_column_transformer(
        (SimpleImputer(), make_column_selector(dtype_include="number")),
        remainder=OneHotEncoder(handle_unknown="ignore", sparse_output=False),
    )
    codes = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)
    coded = make_column_transformer((codes, ["carrier", "dest"]), remainder="passthrough")
    praise("jfk_pipeline", make_pipeline(by_type, LinearRegression()))
    praise("jfk_pipeline", make_pipeline(coded, HistGradientBoostingRegressor(max_iter=50)))
    praise("jfk_pipeline", fitted(past, ["dest", "hour", "distance", "carrier"]))


@pytest.mark.parametrize(
    ("model", "said"),
    [
        (Ridge(), "column of text"),
        (pipeline(numbers=["distance", "carrier"]), "column of text"),
        (pipeline(numbers=["distance", "arr_delay"]), "only the columns"),
        (make_pipeline(make_column_transformer((SimpleImputer(), "hour")), Ridge()), "a list"),
        (pipeline(fill=False), "SimpleImputer"),
        (pipeline(unknown="error"), "handle_unknown"),
        (pipeline(words=[]), "plain line"),
        (pipeline(numbers=["hour"]), "rely on `distance`"),
        (pipeline()[0], "cannot predict"),
        (make_pipeline(pipeline()[0], LogisticRegression()), "classifier"),
    ],
)
def test_a_faulty_pipeline_is_named(model, said):
    assert said in objection("jfk_pipeline", model)


def validator(cv, order=None, groups=None, columns=KNOWN, scoring=MAE, sign=-1, **options):
    def mae(model, table):
        table = table.sort_values(order).reset_index(drop=True) if order else table
        X, y, by = table[columns], table["air_time"], table[groups] if groups else None
        scores = cross_val_score(model, X, y, groups=by, cv=cv, scoring=scoring, **options)
        return sign * scores.mean()

    return mae


def test_new_airports():
    def pooled(model, table):
        y = table["air_time"]
        said = cross_val_predict(model, table[KNOWN], y, groups=table["dest"], cv=GroupKFold(4))
        return (said - y).abs().mean()

    praise("jfk_new_airports", pooled)
    praise("jfk_new_airports", validator(GroupShuffleSplit(3), groups="dest", n_jobs=2))
    by_airport = {"cv": GroupKFold(5), "groups": "dest"}
    for slip, said in [
        (validator(5), "both sides"),
        (validator(KFold(3), groups="dest"), "ignore the groups"),
        (validator(GroupKFold(3), groups="carrier"), "both sides"),
        (validator(GroupKFold(3)), "'groups'"),
        (validator(**by_airport, sign=1), "sign"),
        (validator(**by_airport, scoring=None), "scoring="),
        (validator(**by_airport, scoring="neg_root_mean_squared_error"), "scoring="),
        (validator(**by_airport, columns=[*KNOWN, "arr_delay"]), "table[KNOWN]"),
        (lambda model, table: validator(**by_airport)(model, past), "passed in"),
        (lambda model, table: 10.2, "never scored"),
    ]:
        assert said in objection("jfk_new_airports", slip)


def test_later_days():
    def month_by_month(model, table):
        errors = []
        for month in (8, 9, 10):
            seen, held = table[table["month"] < month], table[table["month"] == month]
            said = model.fit(seen[KNOWN], seen["air_time"]).predict(held[KNOWN])
            errors.append(np.mean(np.abs(said - held["air_time"])))
        return np.mean(errors)

    praise("jfk_later_days", month_by_month)
    for slip in (validator(TimeSeriesSplit()), validator(KFold(), order="date")):
        assert "order of date" in objection("jfk_later_days", slip)


def test_importance():
    def by_hand(model, table):
        def error(X):
            return np.mean(np.abs(model.predict(X) - table["air_time"]))

        X, rng = table[KNOWN], np.random.default_rng(5)
        rises = {c: error(X.assign(**{c: rng.permutation(X[c])})) - error(X) for c in KNOWN}
        return pd.Series(rises).sort_values()

    def by_r_squared(model, table):
        found = permutation_importance(model, table[KNOWN], table["air_time"], n_repeats=1)
        return pd.Series(found.importances_mean, index=KNOWN)

    praise("jfk_importance", by_hand)
    for slip, said in [
        (by_r_squared, "R²"),
        (lambda model, table: -by_hand(model, table), "signs"),
        (lambda model, table: by_hand(model, table).to_numpy(), "Series"),
        (lambda model, table: by_hand(model.fit(table[KNOWN], None), table), "arrives trained"),
    ]:
        assert said in objection("jfk_importance", slip)


def test_the_join():
    airports = datasets.load("airports").rename(columns={"code": "dest"})

    def joined(right=airports, how="left"):
        table = flights.merge(right, how=how)
        return table.assign(west=-73.8 - table["lon"])

    assert "1,851" in praise("jfk_join", joined().sample(frac=1))
    for slip, said in [
        (joined(how="inner"), 'how="left"'),
        (joined(how="outer"), "only once"),
        (joined(pd.concat([airports, airports])), "only once"),
        (joined().eval("west = -west"), "sign"),
        (joined().fillna({"west": 0}), "as a gap"),
        (joined().eval("west = lon"), "minus the `lon`"),
        (flights.assign(west=0), "minus the `lon`"),
    ]:
        assert said in objection("jfk_join", slip)


def test_the_recent_mean():
    def by_loop(daily, horizon, window):
        def mean(date):
            days_before = (date - daily.index).days
            return daily[(days_before >= horizon) & (days_before < horizon + window)].mean()

        return pd.Series({date: mean(date) for date in daily.index})

    praise("jfk_recent_mean", by_loop)
    praise("jfk_recent_mean", lambda s, h, w: s.asfreq("D").rolling(w).mean().shift(h))
    praise("jfk_recent_mean", lambda s, h, w: s.shift(h, freq="D").rolling(f"{w}D").mean())
    for slip, said in [
        (lambda s, h, w: s.rolling(w).mean(), "leakage"),
        (lambda s, h, w: s.shift(h).rolling(w).mean(), "count rows"),
        (lambda s, h, w: s.asfreq("D").shift(1).rolling(w).mean(), "horizon 7"),
        (lambda s, h, w: s.asfreq("D").shift(-h).rolling(w).mean(), "ending on"),
        (lambda s, h, w: s.asfreq("D").shift(h), "3 days"),
        (lambda s, h, w: s * np.nan, "you have nan"),
        (lambda s, h, w: by_loop(s, h, w).to_numpy(), "Series"),
    ]:
        assert said in objection("jfk_recent_mean", slip)


def test_the_wind():
    to_la, dates = minutes_to_los_angeles(), extended["date"]
    by_lookup = (dates - pd.Timedelta(days=1)).map(to_la)
    praise("jfk_wind", extended.assign(la_yesterday=by_lookup).sort_values("dest"))
    for slip, said in [
        (extended.assign(la_yesterday=dates.map(to_la)), "leakage"),
        (extended.assign(la_yesterday=dates.map(to_la).shift(1)), "not the table"),
        (extended.assign(la_yesterday=dates.map(to_la.shift(-1))), "one day before"),
        (extended.eval("wind = west * la_yesterday"), "330"),
        (extended_past, "all the flights"),
    ]:
        assert said in objection("jfk_wind", slip)


def searched(table, cv=None, scoring=MAE, alphas=(1, 10, 100, 1000), numbers=WITH_WIND):
    grid = {"ridge__alpha": list(alphas)}
    search = GridSearchCV(pipeline(numbers), grid, cv=cv or TimeSeriesSplit(2), scoring=scoring)
    return search.fit(table[INPUTS], table["air_time"])


def test_the_search():
    in_order = extended_past.sort_values(["month", "day", "hour"])
    grid = {"ridge__alpha": np.logspace(-2, 1)}
    other = RandomizedSearchCV(
        pipeline(WITH_WIND), grid, n_iter=4, cv=TimeSeriesSplit(2), scoring=MAE, random_state=0
    )
    praise("jfk_search", other.fit(in_order, in_order["air_time"]))
    for slip, said in [
        (GridSearchCV(pipeline(), {}), "not run"),
        (searched(in_order, TimeSeriesSplit(3), numbers=("distance", "month")), "Neither `wind`"),
        (searched(in_order, alphas=(1e4, 1e5, 1e6, 1e7)), "5% lower"),
        (searched(extended_past), "sorted"),
        (searched(in_order, cv=2), "later days"),
        (searched(extended.sort_values("date")), "test set"),
        (searched(in_order[::9], scoring=None), "one metric"),
        (searched(in_order[::9], alphas=[1]), "four settings"),
        (searched(in_order[::9], scoring="r2"), "other scores"),
    ]:
        assert said in objection("jfk_search", slip)


def test_the_test_score():
    def errors(model, table=extended_future):
        return model.predict(table[model.feature_names_in_]) - table["air_time"]

    def with_its_mae(model):
        return model, round(errors(model).abs().mean(), 1)

    model = fitted(extended_past, INPUTS, numbers=WITH_WIND)
    praise("jfk_test", with_its_mae(model))
    trees = HistGradientBoostingRegressor(max_iter=50, random_state=0)
    trees.fit(extended_past[["distance", "west", "la_yesterday"]], extended_past["air_time"])
    praise("jfk_test", with_its_mae(trees))
    for slip, said in [
        (with_its_mae(fitted(past)), "airport needs 10.2"),
        (with_its_mae(fitted(past, numbers=["distance", "month"])), "airport needs"),
        (with_its_mae(fitted(extended, INPUTS, numbers=WITH_WIND)), "trained on November"),
        ((model, np.sqrt(np.mean(errors(model) ** 2))), "RMSE"),
        ((model, errors(model, extended_past).abs().mean()), "training set"),
        ((model, errors(model).mean()), "signs"),
        ((clone(model), 10), "not been trained"),
    ]:
        assert said in objection("jfk_test", slip)


def test_the_release(tmp_path):
    model = fitted(extended_past, INPUTS, numbers=WITH_WIND)
    minutes = model.predict(pd.DataFrame([NEW_FLIGHT]))
    files = {"whole": model, "last": model[-1], "blank": clone(model), "first": fitted(past)}
    for name, content in files.items():
        joblib.dump(content, name)
    joblib.dump(Ridge().fit(pd.DataFrame({"flipper": [180, 220]}), [3500, 5500]), "birds")
    (tmp_path / "text").write_text("no model")
    praise("jfk_release", (tmp_path / "whole", minutes))
    assert "column by column" in objection("jfk_release", ("whole", minutes + 5))
    for name, said in [
        ("first", "one that passed"),
        ("last", "last step"),
        ("blank", "not been trained"),
        ("birds", "another table"),
        ("absent", "no file"),
        ("text", "Loading"),
        (model, "name of the file"),
    ]:
        assert said in objection("jfk_release", (name, minutes))
