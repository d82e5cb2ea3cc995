"""From a table to a model: each step of a project, on the flights from JFK."""

from collections.abc import Callable
from typing import Any

from coursekit.exercises.task import Task
from coursekit.exercises.tasks.from_table import features, flights, models, validation
from coursekit.exercises.tasks.from_table.features import minutes_to_los_angeles

__all__ = ["TASKS", "minutes_to_los_angeles"]


def _task(name: str, assess: Callable[[Any], str], *hints: str) -> Task:
    return Task(name, "from_table_to_model", assess, hints)


TASKS = (
    _task(
        "jfk_table",
        flights.assess_table,
        "Look before you repair: `departures.dtypes`, `.describe()`, `.isna().sum()`, "
        '`.duplicated().sum()` and `departures["dest"].unique()` each show a fault.',
        "Remove the duplicates, and the rows with no `air_time`. Then repair `distance`, `dest`, "
        "`dep_delay` and `date`, one line each, as in the penguin notes.",
        'When `date` holds real dates, `flights["date"].dt.month` gives the months.',
    ),
    _task(
        "jfk_split",
        flights.assess_split,
        'A column of dates can be compared with text: `flights["date"] < "2013-03-15"`.',
        "Keep that column of trues and falses under a name. It picks one part, and `~` turns it "
        "into the other.",
    ),
    _task(
        "jfk_plot",
        flights.assess_plot,
        "Start from the penguins' plot. You need no loop, since there is only one kind of dot.",
        "`ax.scatter` takes the two columns of `past`, and `ax.set` the two labels. With so many "
        "dots, `s=4, alpha=0.2` makes them small and faint.",
    ),
    _task(
        "jfk_speeds",
        flights.assess_speeds,
        "Speed is distance over time. Arithmetic on two columns gives a new column, which "
        "`past.assign(speed=...)` adds to the table.",
        "Then group by `month`, pick the column `speed`, and take the mean.",
    ),
    _task(
        "jfk_pipeline",
        models.assess_pipeline,
        "Make two lists of names from `KNOWN`: the amounts, and the categories. You need not use "
        "every column.",
        "The amounts need filling and scaling. The categories need an encoder that accepts "
        "names that it has not seen. The penguins' pipeline has both.",
    ),
    _task(
        "jfk_new_airports",
        validation.assess_by_airport,
        "One call of `cross_val_score` does it. X is `table[KNOWN]`, and y is the column "
        "`air_time`.",
        "Beside `cv=GroupKFold(5)` it needs `groups=`, the column that says which rows belong "
        "together. Remember the scoring, the mean, and the sign.",
    ),
    _task(
        "jfk_later_days",
        validation.assess_by_time,
        "`TimeSeriesSplit` never looks at a date. It trusts the order of the rows.",
        'Begin with `table = table.sort_values("date")`, and take X and y from that.',
    ),
    _task(
        "jfk_importance",
        validation.assess_importance,
        "`permutation_importance` takes the model, X and y, and `scoring=MAE`.",
        "Its result has `importances_mean`, a plain array in the order of the columns. "
        "`pd.Series(..., index=KNOWN)` puts the names on.",
    ),
    _task(
        "jfk_join",
        features.assess_join,
        "The key is called `dest` in one table and `code` in the other, so use `left_on` and "
        "`right_on`. Compare the number of rows before and after.",
        'After the join, each flight has a `lon`. Then `west` is `-73.8 - located["lon"]`.',
    ),
    _task(
        "jfk_recent_mean",
        features.assess_recent_mean,
        "Three steps, in one chain: give every day a row, move the values later, and average.",
        "The methods are `asfreq`, `shift` and `rolling`. Which takes `horizon`, and which takes "
        "`window`? Finish with `.mean()`.",
    ),
    _task(
        "jfk_wind",
        features.assess_wind,
        "Yesterday's value is `to_la.shift(1)`. Make the lag first, and join it afterward.",
        '`to_la.shift(1).reset_index(name="la_yesterday")` is a table with the key `date`. Join it '
        "to `located` as you joined the airports.",
    ),
    _task(
        "jfk_search",
        models.assess_search,
        "Copy your pipeline, and add `west` and `wind` to its numbers. X is now the columns in "
        "`INPUTS`, from the rows of `extended` before November.",
        "A search takes the same `cv` and `scoring` as your `mae_on_later_days`, and it too needs "
        "the rows in order of date.",
    ),
    _task(
        "jfk_test",
        models.assess_test,
        "The search has already trained its winner on all of its rows: it is `best_estimator_`.",
        "Predict for the rows of `extended` from November 1 on, with the columns in `INPUTS`. Then "
        "take the mean of the absolute errors.",
    ),
    _task(
        "jfk_release",
        models.assess_release,
        "`joblib.dump(final_model, file_name)` saves, and `joblib.load(file_name)` gives it back.",
        "One flight is a table with one row: `pd.DataFrame([{...}])`, with an entry for each name "
        "in `INPUTS`. Work out `wind` by the same formula as in training.",
    ),
)
