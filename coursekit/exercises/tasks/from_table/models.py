"""Tasks whose result is a model: it is trained again, and tried on awkward flights."""

from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone, is_classifier
from sklearn.compose import make_column_transformer
from sklearn.linear_model import Ridge
from sklearn.model_selection import check_cv, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from coursekit.exercises.task import NotYet
from coursekit.exercises.tasks import results
from coursekit.exercises.tasks.from_table.features import INPUTS, USUAL_MINUTES, extended_tables
from coursekit.exercises.tasks.from_table.flights import KNOWN, tables
from coursekit.exercises.tasks.from_table.validation import looks_ahead
from coursekit.exercises.trial import attempt
from coursekit.inspection import Function
from coursekit.models.metrics import mean_absolute_error, rmse
from coursekit.models.types import Array

MAE = "neg_mean_absolute_error"
NEW_FLIGHT = dict(zip(INPUTS, ["DL", "SEA", 1, 6, 9, 2422, 5, 48.5, 350, 970], strict=True))
_COLUMNS = "It may use only the columns in `KNOWN`, or in `INPUTS` from the search onward."
_CAUSES = {
    "could not convert string": "A column of text reached a step that needs numbers.",
    "non-numeric data": "A column of text reached a step that needs numbers.",
    "not a column of the dataframe": _COLUMNS,
    "not columns of the dataframe": _COLUMNS,
    "columns are missing": _COLUMNS,
    "unknown categories": 'The encoder needs `handle_unknown="ignore"`.',
    "contains NaN": "The numbers need a `SimpleImputer`.",
    "not fitted": "It has not been trained: call its `fit` first.",
    "2-dimensional container": 'Give a list of columns, even of one: `["distance"]`.',
    "Sparse data was passed": "Give the encoder `sparse_output=False`.",
}


def _tried(doing: str, function: Function) -> Any:
    trial = attempt(function, ())
    if trial.error is None:
        return trial.answer
    said = str(trial.error).strip().partition("\n")[0]
    cause = next((f"\n{words}" for sign, words in _CAUSES.items() if sign in said), "")
    raise NotYet(f"{doing} raised {type(trial.error).__name__}: {said}{cause}")


def _model(result: Any) -> Any:
    if not (isinstance(result, BaseEstimator) and hasattr(result, "predict")):
        raise NotYet(
            f"This is a {type(result).__name__}, which cannot predict. Hand in the whole pipeline: "
            "the preparation, and then a model such as `Ridge()`."
        )
    if is_classifier(result):
        raise NotYet("This is a classifier, and minutes are an amount. `Ridge` predicts amounts.")
    if not set(getattr(result, "feature_names_in_", KNOWN)) & set(KNOWN):
        raise NotYet("This model was trained on another table. Is it the penguins' one?")
    return getattr(result, "best_estimator_", result)


def _inputs(model: Any, table: pd.DataFrame) -> pd.DataFrame:
    """The known columns, in the order in which a trained model has met them."""
    names = getattr(model, "feature_names_in_", INPUTS)
    return table[[name for name in names if name in INPUTS and name in table]]


def _trained(model: Any, table: pd.DataFrame) -> Any:
    X, y = _inputs(model, table), table["air_time"]
    return _tried("Training your model", lambda: clone(model).fit(X, y))


def _minutes(model: Any, table: pd.DataFrame, doing: str = "Predicting") -> Array:
    said = _tried(doing, lambda: model.predict(_inputs(model, table)))
    return results.array(said, "a model that predicts minutes").ravel()


def _line_mae(seen: pd.DataFrame, held: pd.DataFrame) -> float:
    line = np.polyval(np.polyfit(seen["distance"], seen["air_time"], 1), held["distance"])
    return mean_absolute_error(line, held["air_time"].to_numpy())


def _highest_test_mae() -> float:
    return 0.8 * _line_mae(*tables()[1:])


def assess_pipeline(result: Any) -> str:
    past = tables()[1]
    seen, held = past.iloc[::2], past.iloc[1::2]
    held = held[held["dest"].isin(seen["dest"])]
    model, y = _trained(_model(result), seen), held["air_time"].to_numpy()
    mae = mean_absolute_error(_minutes(model, held), y)
    if mae > 0.95 * (to_beat := _line_mae(seen, held)):
        raise NotYet(
            f"It runs, with an MAE of {mae:.1f} minutes. A plain line through `distance` has "
            f"{to_beat:.1f}, and yours must be 5% lower. Does `dest` reach the model, one-hot? "
            "A `ColumnTransformer` drops the columns that it is not told about."
        )
    strangers = held.assign(dest="XXX", carrier="XX")
    far_off = _minutes(model, strangers, "A flight by a new airline to a new airport")
    if (lost := mean_absolute_error(far_off, y)) > 4 * mae:
        raise NotYet(
            f"On new airports its MAE is {lost:.0f} minutes. Their names tell it nothing, so it "
            "has to rely on `distance`: is that among its numbers?"
        )
    for column in ("distance", "hour", "dep_delay", "carrier"):
        blanked = held.head(20).assign(**{column: held[column].mask(held.index == held.index[0])})
        _minutes(model, blanked, f"A flight whose `{column}` is missing")
    return (
        f"Trained on half of `past`, it has an MAE of {mae:.1f} minutes on the other half, where a "
        f"plain line has {to_beat:.1f}. Gaps and new airports do not stop it."
    )


def _replay(search: Any, table: pd.DataFrame) -> list[tuple[Array, Array]] | None:
    """The search's rounds, if running its winner on this table gives the scores that it got."""
    X, y = _inputs(search, table), table["air_time"]
    winner = clone(search.estimator).set_params(**search.best_params_)
    rounds = attempt(lambda: list(check_cv(search.cv).split(X, y, table["dest"])), ()).answer
    scores = attempt(lambda: cross_val_score(winner, X, y, cv=rounds, scoring=MAE), ()).answer
    got = [search.cv_results_[f"split{n}_test_score"] for n in range(search.n_splits_)]
    if scores is None or len(scores) != len(got):
        return None
    return rounds if np.allclose(scores, np.array(got)[:, search.best_index_], rtol=0.03) else None


def _mae_without_wind(table: pd.DataFrame, rounds: list[tuple[Array, Array]]) -> float:
    prepare = make_column_transformer(
        (StandardScaler(), ["distance", "hour"]),
        (OneHotEncoder(handle_unknown="ignore"), ["carrier", "dest"]),
    )
    model, y = make_pipeline(prepare, Ridge()), table["air_time"]
    return -float(cross_val_score(model, table, y, cv=rounds, scoring=MAE).mean())


def _uses_yesterday(model: Any, table: pd.DataFrame) -> bool:
    calm = table.assign(la_yesterday=USUAL_MINUTES, wind=0)
    return not np.allclose(_minutes(model, table), _minutes(model, calm))


def assess_search(search: Any) -> str:
    if not hasattr(search, "scoring") or not hasattr(search, "estimator"):
        raise NotYet("Hand in the search itself: the `GridSearchCV`, after its `fit`.")
    if not hasattr(search, "cv_results_"):
        raise NotYet("The search has been set up, but not run. Call its `fit`.")
    if "mean_test_score" not in search.cv_results_ or search.scoring is None:
        raise NotYet(f'Judge the settings by our one metric: `scoring="{MAE}"`.')
    if (tried := len(search.cv_results_["params"])) < 4:
        raise NotYet(f"Try at least four settings. This search has {tried}.")
    flights, past, _ = extended_tables()
    for table in (past.sort_values("date"), past, flights.sort_values("date"), flights):
        if rounds := _replay(search, table):
            break
    else:
        raise NotYet(
            "Running the winner again gives other scores. Fit the search on the rows of `extended` "
            f'before November, sorted by date, with `cv=TimeSeriesSplit(5)` and `scoring="{MAE}"`.'
        )
    if len(table) > len(past):
        raise NotYet("The search has seen November and December, which are the test set.")
    if any(looks_ahead(table.iloc[seen], table.iloc[held]) for seen, held in rounds):
        raise NotYet(
            "In some round, the search trained on later days than it scored. It needs rows sorted "
            "by date, and `cv=TimeSeriesSplit(5)`."
        )
    if not hasattr(search, "best_estimator_"):
        raise NotYet("Leave out `refit=False`, because the test needs the trained winner.")
    if not _uses_yesterday(search.best_estimator_, past):
        raise NotYet(
            "Neither `wind` nor `la_yesterday` changes this model's predictions. Add the new "
            "columns to its numbers, and fit the search on the columns in `INPUTS`."
        )
    errors = -search.cv_results_["mean_test_score"]
    best, before = np.nanmin(errors), _mae_without_wind(table, rounds)
    if best > 0.95 * before:
        raise NotYet(
            f"The search is sound, and its best MAE is {best:.1f} minutes. On the same folds, a "
            f"pipeline without the new columns has {before:.1f}, and yours must be 5% lower. Does "
            "the model still get `distance` and `dest`? Does the grid include a weak penalty?"
        )
    return (
        f"Your {tried} settings have MAEs from {best:.2f} to {np.nanmax(errors):.2f} minutes. On "
        f"the same folds, a pipeline without the new columns has {before:.2f}."
    )


def assess_test(result: Any) -> str:
    given, reported = results.parts(result, "final_model", "test_mae")
    model, reported = _model(given), results.number(reported, "the MAE on the test set")
    flights, past, future = extended_tables()
    said, y = _minutes(model, future), future["air_time"].to_numpy()
    gaps = [
        mean_absolute_error(_minutes(_trained(model, table), future), said)
        for table in (past, flights, future)
    ]
    if np.argmin(gaps) != 0:
        raise NotYet("This model has trained on November and December. Fit it on earlier rows.")
    mae = mean_absolute_error(said, y)
    if abs(reported - mae) > 0.051:
        slips = {
            "That is the RMSE.": rmse(said, y),
            "That is the error on the training set.": mean_absolute_error(
                _minutes(model, past), past["air_time"].to_numpy()
            ),
            "The errors have kept their signs.": abs(np.mean(said - y)),
        }
        slip = next((w for w, value in slips.items() if abs(abs(reported) - value) < 0.051), "")
        raise NotYet(f"{slip} Hand in this model's mean absolute error on the test set.".strip())
    line = _line_mae(past, future)
    if mae > _highest_test_mae():
        raise NotYet(
            f"You measured correctly: {mae:.1f} minutes. But a line through `distance` has "
            f"{line:.1f}, and the airport needs {_highest_test_mae():.1f} or less. Does `wind` "
            "reach the model? Is `month` among its numbers? If you change the model now, report "
            "that the test set was used twice."
        )
    return f"{mae:.1f} minutes on November and December. A line through `distance` has {line:.1f}."


def assess_release(result: Any) -> str:
    name, minutes = results.parts(result, "file_name", "minutes")
    if not isinstance(name, str | Path):
        raise NotYet('First comes the name of the file, such as "air_time.joblib".')
    if not Path(name).is_file():
        raise NotYet(f"There is no file called {name}. Write it with `joblib.dump`.")
    model = _model(_tried("Loading the file", lambda: joblib.load(name)))
    if not hasattr(model, "feature_names_in_") and hasattr(model, "n_features_in_"):
        raise NotYet("The file holds only the last step. Save the whole pipeline.")
    future = extended_tables()[2]
    mae = mean_absolute_error(_minutes(model, future), future["air_time"].to_numpy())
    if mae > _highest_test_mae():
        raise NotYet(f"The model in the file has a test MAE of {mae:.1f}. Save one that passed.")
    (right,) = _minutes(model, pd.DataFrame([NEW_FLIGHT]))
    if abs((minutes := results.number(minutes, "the predicted minutes")) - right) > 0.51:
        raise NotYet(
            f"For the flight to Seattle, the model in the file does not say {minutes:.0f} minutes. "
            "Compare your row with the description, column by column."
        )
    return f"The file holds a working model, and it gives the flight {right:.0f} minutes."
