"""From a table to a model: each step of a project, on the flights from JFK."""

from collections.abc import Callable
from typing import Any

from coursekit.exercises.task import Task
from coursekit.exercises.tasks.from_table import flights, models, validation


def _task(name: str, assess: Callable[[Any], str], *hints: str) -> Task:
    return Task(name, "from_table_to_model", assess, hints)


TASKS = (
    _task(
        "jfk_table",
        flights.assess_table,
        "Three steps: read the file, pick the rows, add the column. Look at `flights.head()` after "
        "each. The airport that a flight leaves from is in `origin`.",
        "`pd.to_datetime` wants columns called year, month and day. The file has two of them, and "
        "`flights.assign(year=2013)` adds the third.",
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
        "The amounts need filling and scaling. The categories need an encoder that puts up with "
        "names that it has not seen. The penguins' pipeline has both routes.",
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
        "jfk_search",
        models.assess_search,
        "`flight_model.get_params().keys()` lists the names that you can put in a grid.",
        "A search takes the same `cv` and `scoring` as your `mae_on_later_days`, and it too needs "
        "the rows in order of date.",
    ),
    _task(
        "jfk_importance",
        validation.assess_importance,
        "`permutation_importance` takes the model, X and y, and the same `scoring` as ever.",
        "Its result has `importances_mean`, a plain array in the order of the columns. "
        "`pd.Series(..., index=KNOWN)` puts the names on.",
    ),
    _task(
        "jfk_test",
        models.assess_test,
        "The search has already trained its winner on all of `past`: it is `best_estimator_`.",
        "Predict for `future[KNOWN]`, and give the true minutes and the predictions to "
        "`mean_absolute_error`.",
    ),
    _task(
        "jfk_release",
        models.assess_release,
        "`joblib.dump(final_model, file_name)` saves, and `joblib.load(file_name)` gives it back.",
        "One flight is a table with one row: `pd.DataFrame([{...}])`, with an entry for each name "
        "in `KNOWN`.",
    ),
)
