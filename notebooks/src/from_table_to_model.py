# %% [markdown]
r"""
# From a table to a model

For six weeks the data has arrived as a tidy `X` and `y`. Outside this course, somebody sends you a file. It has words in it, and holes, and columns that you must not use, and what they want back is something that works next month. This lesson goes the whole way, with **pandas** for tables and **scikit-learn** for models.

By the end you can clean a file, join it to another, forecast from earlier days, and say how wrong your model will be.

We work each step on a small example, usually 344 penguins. Then you take the same step on 33,000 flights, where copying will not always be enough.

| Sitting | Sections | Time |
|---|---|---|
| 1 | 1–3: read and clean | 65 minutes |
| 2 | 4–6: a first model | 75 minutes |
| 3 | 7: validation | 60 minutes |
| 4 | 8–9: a second table | 50 minutes |
| 5 | 10: forecasting | 65 minutes |
| 6 | 11–12: tune and test | 60 minutes |
| 7 | 13–14: release, classification, the quiz | 45 minutes |

<in-jupyterlab>Most exercises here have no function to fill in: write your code in place of `None`, and `check` judges the result. Each builds on the one before. If you cannot finish one, paste in the solution that is folded under its hints, and continue. First, recall week 2.
"""

# %%
import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import check, hint, problem, quiz, solution
from coursekit.exercises.tasks import from_table as task
from coursekit.labs import from_table as labs
from coursekit.paths import DATA  # the folder that holds the course's files
from coursekit.plots import from_table as plots

# %%
problem("mae_of_four_flights")

# %% [markdown]
r"""
## 1. Before any code: what is the question?

A penguin does not like being weighed. Could a biologist work out its mass from a few quick measurements? That is our job. Yours is at New York's JFK airport: when a plane takes off, predict how long it will be in the air. Every later choice follows from four questions.

| | Penguins | Flights |
|---|---|---|
| What is the target? | mass in grams | minutes in the air |
| What is known when we predict? | species, sex, island, bill (beak), flipper (wing) | see section 4 |
| Which rows come next? | more birds like these | flights on later days |
| What does an error cost? | the same for each gram | the same for each minute |

The last answer chooses the **metric**, the one number that judges all models. Ours is the mean absolute error, or MAE. If one large error were worse than several small ones, we would use the root of the mean squared error, or **RMSE**.

## 2. Read the file

A **CSV file** is plain text, with a line for each row and commas between the values. `pd.read_csv` turns it into a **DataFrame**, which is pandas' word for a table. Our files are in the folder `DATA`, and `/` joins a folder to a file's name.
"""

# %%
penguins = pd.read_csv(DATA / "penguins.csv.gz")  # .gz means compressed
penguins.head()

# %% [markdown]
r"""
Each column has a name and its own type. The bold numbers on the left are the **index**: labels that stay with their rows. One column, with the index, is a **Series**. `NaN` marks a **missing value**, or gap. These lines cover most daily needs:

```python
penguins["sex"]                           # one column
penguins[["sex", "island"]]               # several columns
penguins[penguins["island"] == "Dream"]   # the rows where this is true
penguins["body_mass_g"] / 1000            # arithmetic, as with an array
penguins.assign(checked=True)             # a copy with one more column
penguins.sort_values("body_mass_g")       # sorted rows
penguins["species"].value_counts()        # how often each value occurs
```

Each of these returns a new object, and leaves the table unchanged. Assigning to a column, as in `penguins["kg"] = ...`, changes the table.

## 3. Clean it

The penguin file is unusually tidy. These made-up notes of a biologist are more typical.

**Predict first:** which six faults can you find?
"""

# %%
text = """bird,seen,island,bill,mass
A1,03.11.2008,Dream,39.1,"3,750"
A2,21.11.2008,dream ,-999,"4,100"
A2,21.11.2008,dream ,-999,"4,100"
A3,02.12.2008,Biscoe,46.5,"5,200"
A4,02.12.2008,Dream,40.3,
"""
notes = pd.read_csv(io.StringIO(text))  # read the text as if it were a file
notes

# %% [markdown]
r"""
pandas read them without a warning. A large file is too long to check by eye, so learn the command that reveals each fault.

| Fault | Harm | Find it with |
|---|---|---|
| 1. A **duplicate** row | It can land in both training and test sets. | `notes.duplicated().sum()` |
| 2. No target | There is nothing to learn from. | `notes.isna().sum()` |
| 3. Numbers stored as text | No arithmetic works. | `notes.dtypes` |
| 4. Two spellings | One island becomes two categories. | `notes["island"].unique()` |
| 5. A code for "unknown" | −999 counts as a measurement. | `notes.describe()`: read `min` and `max` |
| 6. Dates stored as text | December 2 sorts before November 3. | `notes.dtypes` |

Each repair is one line. `.str` applies a text method to a whole column, and `.dt` takes dates apart.
"""

# %%
tidy = notes.drop_duplicates()  # 1
tidy = tidy.dropna(subset="mass")  # 2
tidy["mass"] = pd.to_numeric(tidy["mass"].str.replace(",", ""))  # 3
tidy["island"] = tidy["island"].str.strip().str.upper()  # 4: strip removes outer spaces
tidy["bill"] = tidy["bill"].replace(-999, np.nan)  # 5
tidy["seen"] = pd.to_datetime(tidy["seen"], format="%d.%m.%Y")  # 6: day.month.year
tidy["month"] = tidy["seen"].dt.month  # also .dt.day, .dt.day_of_week, .dt.year
tidy

# %% [markdown]
r"""
Bird A2 stays, with a gap, because its other values are useful. We do not fill that gap yet: the value to fill it with must come from training rows only. Always state the date's `format`, or pandas may read 03.11 as March 11.

A repair needs a reason. We removed the second A2 because one bird has one name. In a table without names, two equal rows may be two real examples. And we replaced −999 because no bill has that length. A value that is rare but possible should stay.
"""

# %%
problem("missing_code_in_a_mean")

# %% [markdown]
r"""
### Exercise: clean the flights

These flights are real, and so are the gaps, where a flight was canceled or diverted. We added the other five faults. Find and repair all six, and add the columns `month` and `day`. The check names one remaining fault at a time.

| Column | Meaning |
|---|---|
| `date`, `hour` | when the flight was scheduled to leave |
| `carrier`, `flight` | the airline's code, and the flight's number |
| `dest`, `distance` | the destination's code, in three capital letters, and the miles to it |
| `dep_delay`, `arr_delay` | minutes late in leaving, and in arriving |
| `air_time` | minutes in the air: the target |
"""

# %%
departures = pd.read_csv(DATA / "departures.csv.gz")
departures.head()

# %%
flights = None  # the cleaned table

check("jfk_table", flights)

# %% [markdown]
r"""
---

**End of sitting 1.** The table is clean. But may a model use all of its rows, and all of its columns?

<not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 4. Set the test set aside

Split before you look for patterns, because whatever you notice will shape your model. The test set should resemble the rows that come next. For penguins, a random fifth does that. `stratify` gives both parts the same mix of species.
"""

# %%
from sklearn.model_selection import train_test_split

weighed = penguins.dropna(subset="body_mass_g")
bird_train, bird_test = train_test_split(
    weighed, test_size=0.2, stratify=weighed["species"], random_state=0
)
print(len(bird_train), "birds to learn from, and", len(bird_test), "for the test")

# %% [markdown]
r"""
### Exercise: split the flights

Your model will be used on later days, so test it on later days. Put the flights before `"2013-11-01"` in `past`, and the rest in `future`. You can compare a column of dates directly with that text.
"""

# %%
past, future = None, None

check("jfk_split", (past, future))

# %% [markdown]
r"""
### Which columns may you use?

A flight that left on time and arrived late was probably slow in the air. So the arrival delay, `arr_delay`, would improve your score. But nobody knows it at takeoff.

A feature that will not be known when you predict is a **leak**, and using it is **data leakage**. A test set cannot warn you, because its rows contain the leak too. So ask of each column: *when is this written down?* These are known at takeoff:
"""

# %%
KNOWN = ["carrier", "dest", "month", "day", "hour", "distance", "dep_delay"]

# %% [markdown]
r"""
## 5. Look

`plt.subplots()` gives a figure and its **axes**, the area that you draw on. `scatter` draws a dot for each row.
"""

# %% alt="Mass rises with flipper length, close to a straight line."
fig, ax = plt.subplots(figsize=(6, 3.4))
ax.scatter(bird_train["flipper_length_mm"], bird_train["body_mass_g"], s=14)
ax.set(xlabel="flipper length (mm)", ylabel="body mass (g)")
fig.tight_layout()

# %% [markdown]
r"""
The trend is nearly straight, so a linear model is a good start. But birds with the same flipper length can differ by a kilogram. What else matters? `groupby` cuts a table into groups. Name the groups, then a column, then what to compute for each group:
"""

# %%
bird_train.groupby(["species", "sex"])["body_mass_g"].mean().round()

# %% [markdown]
r"""
In every species, the males are heavier by several hundred grams. So the model will need those text columns.

### Exercise: look at the flights

Draw `air_time` against `distance` for `past`, with units on both axes. Then compute each flight's speed in miles per hour, and each month's mean speed, again in `past`.
"""

# %%
flight_ax = None  # the axes that you drew on

check("jfk_plot", flight_ax)

# %%
speeds = None

check("jfk_speeds", speeds)

# %% [markdown]
r"""
Each vertical stripe in your plot is one destination. On the long routes, times within a stripe differ by over an hour. And January's flights are 8% slower than September's. Most long flights go west, against a wind that is strongest in winter. We will return to that.

## 6. A pipeline for mixed columns

A linear model multiplies features by weights, and neither a word nor a gap can be multiplied. So we prepare the two kinds of column differently:

```text
          ┌─ numbers → fill gaps → standardize ─┐
a table ──┤                                     ├─→ Ridge → grams
          └─ categories → one-hot encode ───────┘
```

Filling gaps is called **imputing**. One-hot encoding gives each category its own column of 0s and 1s, and treats a gap as one more category. `Ridge` is regularized linear regression, and calls λ `alpha`.

Each preparation step is a **transformer**. Its `fit` learns something from the training rows: the median, or μ and σ, or the list of categories. Its `transform` applies that to any rows, and learns nothing from them. With made-up numbers:

1. `fit` learns that flippers have median 197, μ = 200 and σ = 15.
2. A new bird has a gap. Imputing makes it 197.
3. Standardizing makes that (197 − 200) / 15 = −0.2.
"""

# %%
problem("pipeline_on_new_rows")

# %% [markdown]
r"""
`make_pipeline` puts steps one after another. A `ColumnTransformer` puts them side by side. Each of its parts has a name, a transformer and a list of columns. Unlisted columns are dropped.
"""

# %%
from sklearn.compose import ColumnTransformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

BIRD_NUMBERS = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm"]
BIRD_WORDS = ["species", "sex", "island"]

for_numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
for_words = OneHotEncoder(handle_unknown="ignore")  # a category that fit never saw becomes all 0s
parts = [("numbers", for_numbers, BIRD_NUMBERS), ("words", for_words, BIRD_WORDS)]
bird_model = make_pipeline(ColumnTransformer(parts), Ridge())

# %% [markdown]
r"""
A score means little alone, so we also score two **baselines**, simple models that ours must beat. One always predicts the median, and the other is a line through flipper length. `KFold` cuts the rows into folds, and `cross_val_score` returns each round's score. scikit-learn treats higher scores as better, so it reports *minus* the MAE.
"""

# %%
from sklearn.dummy import DummyRegressor
from sklearn.model_selection import KFold, cross_val_score

MAE = "neg_mean_absolute_error"
X_birds, y_birds = bird_train[BIRD_NUMBERS + BIRD_WORDS], bird_train["body_mass_g"]
folds = KFold(5, shuffle=True, random_state=0)
line = make_pipeline(ColumnTransformer([("one", for_numbers, ["flipper_length_mm"])]), Ridge())

rivals = {"the median": DummyRegressor(strategy="median"), "a line": line, "pipeline": bird_model}
for name, rival in rivals.items():
    errors = -cross_val_score(rival, X_birds, y_birds, cv=folds, scoring=MAE)
    print(f"{name:<10}  MAE {errors.mean():.0f} g   rounds: {errors.round()}")

# %% [markdown]
r"""
The line halves the error, and the pipeline removes another quarter. Cross-validation refits the whole pipeline in each round, so no median or σ comes from the rows being scored. **Whatever learns from the data belongs inside the pipeline.**

### Exercise: a pipeline for the flights

Build a model that takes `past[KNOWN]`, and beats a line through `distance` by 5%. It must accept gaps, new airports and new airlines.

Choose the columns yourself. A column of numbers is not always an amount: months and weekdays are better treated as categories. Flights got faster from January to September, so a line through `month` would extrapolate, and make December the fastest month. As a category, a month that training never saw becomes all 0s. The model then knows nothing about it, but does not extrapolate.
"""

# %%
flight_model = None

check("jfk_pipeline", flight_model)

# %% [markdown]
r"""
---

**End of sitting 2.** We shuffled the penguins into folds. When would shuffling give a wrong score?
"""

# %% [markdown]
r"""
## 7. Which rows come next?

Shuffled folds measure how a model does on rows that are *mixed in among* its training rows. For the penguins, that is the right question. Here are two common cases in which it is not.

### Lab: rows that come in groups

Here are generated records of 15 patients, with 8 visits each. The model is **k-nearest neighbors**: it predicts the mean blood pressure of the $k$ training rows closest in age. The clinic wants it for *new* patients.

The left panel shows one split. The right shows each split's estimate and the true error, averaged over 200 clinics.

**Predict first:** will a random split estimate too much error, or too little? Run the cell, and then split **by patient**.
"""

# %%
labs.grouped_rows().show()

# %% [markdown]
r"""
Far too little. At $k = 4$, the random split estimates an error of 2, but new patients get 11. Each validation visit has training visits *by the same person* beside it, so the model only has to recognize that person. A **group split** keeps each patient's rows on one side, and its estimate is close to the truth. It also chooses a better model: drag $k$ to 40, where new patients get an error of about 9.

### Lab: rows that come in order

Now the same model predicts a generated bakery's sales from the day.

**Predict first:** what will it predict beyond its last training day? Split **by time** to see.
"""

# %%
labs.dated_rows().show()

# %% [markdown]
r"""
A flat line. The random split estimates 4 loaves, and the true error is over 11. Shuffling lets the model see the days before *and after* a validation day, but a forecast never sees the days after. A **time split** trains on earlier rows and scores later ones.

In scikit-learn, you choose the split with `cv`:
"""

# %%
from sklearn.model_selection import GroupKFold, TimeSeriesSplit

plots.three_splits()

# %% [markdown]
r"""
`GroupKFold` needs each row's group, as in `cross_val_score(model, X, y, cv=GroupKFold(5), groups=patient, scoring=MAE)`. `TimeSeriesSplit` never sees a date: it assumes that the rows are in order, so sort by date first. Here it cuts four blocks, and round 2 trains on the first two and scores the third.
"""

# %%
problem("rows_in_a_time_split")

# %% [markdown]
r"""
### Exercise: new airports, and later days

Write two estimates of a model's error. In both, `table` is like `past`, and the model takes `table[KNOWN]`.
"""


# %%
def mae_on_new_airports(model, table):
    """The cross-validated MAE, in minutes, on destinations that the model has not trained on."""
    raise NotImplementedError


check("jfk_new_airports", mae_on_new_airports)


# %%
def mae_on_later_days(model, table):
    """The cross-validated MAE, in minutes, on days after those that the model has trained on."""
    raise NotImplementedError


check("jfk_later_days", mae_on_later_days)

# %%
# Score your flight_model on past with both functions, and with shuffled folds.

# %% [markdown]
r"""
The solution's pipeline has an MAE of 8.8 minutes with shuffled folds, 9.7 on later days, and 10.3 on new airports. One model has a different error for each use, so **the split must imitate the use**.

---

**End of sitting 3.** Your model is wrong by about ten minutes. What does it not know?
"""

# %% [markdown]
r"""
## 8. What does it rely on?

Take a trained model, and rows that it has not seen. Shuffle one column, so that each bird gets another bird's value, and score again. If the MAE rises from 230 to 400 grams, that column's **permutation importance** is 170.
"""

# %% alt="Shuffling species raises the error the most, then flipper length and sex. Shuffling island changes almost nothing."
from sklearn.base import clone
from sklearn.inspection import permutation_importance

X_fit, X_val, y_fit, y_val = train_test_split(X_birds, y_birds, test_size=0.3, random_state=0)
trial = clone(bird_model).fit(X_fit, y_fit)  # clone makes an untrained copy
shuffled = permutation_importance(trial, X_val, y_val, scoring=MAE, random_state=0)
rises = pd.Series(shuffled.importances_mean, index=X_birds.columns).sort_values()

fig, ax = plt.subplots(figsize=(6, 2.6))
ax.barh(rises.index, rises)
ax.set(xlabel="rise in MAE when the column is shuffled (g)")
fig.tight_layout()

# %% [markdown]
r"""
`island` scores almost 0, although birds on Biscoe are a kilogram heavier. The large Gentoo species lives there, and the model already knows the species. So importance shows what *this model* uses, not what is related to the target. If a column is far ahead and you cannot say why, suspect a leak.

A second way to find what a model lacks is error analysis. Put the absolute validation errors in a column, sort the table by it, and ask what the worst rows share.

### Exercise: importances for the flights
"""


# %%
def importances(model, table):
    """For each column in KNOWN, how many minutes the MAE rises when that column is shuffled.

    model:   already trained
    table:   flights that it has not seen
    returns: a Series, with the columns' names as its index
    """
    raise NotImplementedError


check("jfk_importance", importances)

# %%
# Train a clone of your model on January to August. Get its importances on September and October.

# %% [markdown]
r"""
The solution's model relies on `distance` (115 minutes), a little on `dest`, and on almost nothing else. It knows nothing about the wind. To help it we need two new facts: each flight's direction, and how strong the wind is now.

## 9. Join a second table

The airports' positions are in another file. A **join** combines two tables by matching a column that they share, the **key**. Here is a made-up example, whose key is `island`.
"""

# %%
birds = pd.DataFrame({"bird": [1, 2, 3], "island": ["Dream", "Anvers", "Dream"]})
islands = pd.DataFrame({"island": ["Biscoe", "Dream"], "nests": [900, 400]})

birds.merge(islands, on="island", how="left")

# %% [markdown]
r"""
For each row of the left table, `birds`, `merge` looks up the key in the right table, `islands`. There are three cases:

1. **One match.** The match's columns are copied. Birds 1 and 3 both get 400.
2. **No match.** A **left join** keeps the row, with a gap, like bird 2. The default is an **inner join**, which drops the row without a warning.
3. **Several matches.** The row is repeated for each. If Dream were listed twice, we would get five rows. `validate="many_to_one"` makes that an error.

So **count the rows before and after every join**.
"""

# %%
problem("rows_after_a_join")

# %% [markdown]
r"""
### Exercise: join the airports

Join `airports` to all of `flights`. The key has two names, so replace `on` with `left_on` and `right_on`. Then add a column `west`: JFK's longitude, −73.8, minus the destination's, `lon`. It says how many degrees west the flight goes.
"""

# %%
airports = pd.read_csv(DATA / "airports.csv.gz")
airports.head(3)

# %%
located = None

check("jfk_join", located)

# %% [markdown]
r"""
The file lacks four airports, in Puerto Rico and the Virgin Islands. An inner join would have lost their 1,851 flights.

---

**End of sitting 4.** You have each flight's direction. No column measures the wind. Could earlier flights reveal it?
"""

# %% [markdown]
r"""
## 10. Features from earlier days

Flights to Los Angeles all go the same distance west, so their air time reflects the wind. Grouping them by date gives a **time series**: one value for each day, with the dates as its index.
"""

# %%
# The same as flights[flights["dest"] == "LAX"].groupby("date")["air_time"].mean()
to_la = task.minutes_to_los_angeles()
past_to_la = to_la[:"2013-10-31"]  # we still do not look at the test months

# %% [markdown]
r"""
### Draw it yourself

Plot `past_to_la` with `plt.plot`, and label the axes. Does one day tell you anything about the next?
"""

# %%
# Your turn: plot the daily air time against the date.

# %% [markdown]
r"""
<details><summary><b>Compare with this</b></summary>

```python
plt.plot(past_to_la)
plt.xlabel("date")
plt.ylabel("air time (minutes)")
plt.show()
```

Yes. Slow days come together, and so do fast days.

</details>

### Lags and the naive forecast

The simplest forecast repeats the latest known value. This **naive forecast** is the baseline for any time series. A value from an earlier day is a **lag**, and `shift(1)` makes one by moving every value down a row.

One day's value is noisy, so we may prefer to average the last few days. That is a **rolling mean**, and the number of days is its **window**. Here are five made-up days:
"""

# %%
minutes_by_day = pd.Series([320, 330, 350, 340, 360], pd.date_range("2013-01-01", periods=5))

pd.DataFrame(
    {
        "actual": minutes_by_day,
        "shift(1)": minutes_by_day.shift(1),
        "rolling(2)": minutes_by_day.rolling(2).mean(),
        "shift(1), then rolling(2)": minutes_by_day.shift(1).rolling(2).mean(),
    }
)

# %% [markdown]
r"""
The column `shift(1)` is the naive forecast. Its absolute errors are 10, 20, 10 and 20, so its MAE is 15.
"""

# %%
problem("naive_forecast_by_hand")

# %% [markdown]
r"""
**The next step is the hardest of the lesson**, because a mistake in it makes your score *better*. Your table holds all the days at once, but in use you will know only the earlier ones. So every feature must be computed **as of** the moment of predicting: from what was known then.
"""

# %%
plots.windows()

# %% [markdown]
r"""
Follow the row for January 5, in the picture and in the table.

1. `rolling(2)` gives (340 + 360) / 2 = 350. It includes 360, the value that we want to predict. That is leakage.
2. Shifting first gives (350 + 340) / 2 = 345. It uses only January 3 and 4, so it is safe.
3. Suppose that the forecast is needed two days ahead. How far ahead we predict is called the **horizon**. Now January 4 is unknown too, so we need `shift(2)`, which gives (330 + 350) / 2 = 340.

**Shift by the horizon, and then roll.** The result is a forecast by itself, and it can also be a feature for a model.

Many series, such as a shop's sales, have a weekly pattern. Then last Monday says more about this Monday than Sunday does. Repeating the latest known value from the same weekday, as `shift(7)` does, is the **seasonal naive forecast**.
"""

# %%
problem("rolling_mean_with_a_horizon")

# %% [markdown]
r"""
### Exercise: a rolling mean, as of a date

`shift` and `rolling` count rows, not days. If a date is missing, the row above is not yesterday. `daily.asfreq("D")` gives every day a row, with a gap where there is no value.
"""


# %%
def recent_mean(daily, horizon, window):
    """For each date, the mean of the `window` days that end `horizon` days before it.

    daily:   a Series whose index holds dates, in order; some dates may be missing
    returns: a Series with dates as its index; NaN will do where the window is incomplete
    """
    raise NotImplementedError


check("jfk_recent_mean", recent_mean)

# %% [markdown]
r"""
### Lab: choose the window

The left panel shows a rolling mean as a forecast of the flights to Los Angeles. The right shows its MAE from February to October, for each window. A window of 1 is the naive forecast.

**Predict first:** does any window beat the naive forecast, one day ahead? And seven days ahead?
"""

# %%
labs.rolling_forecast(past_to_la).show()

# %% [markdown]
r"""
One day ahead, none does: a long window reacts late when the wind changes. Seven days ahead, every forecast is worse, and a week's mean beats the single day. By morning, yesterday's flights have landed, so our horizon is one day. We will use yesterday's value.

### Exercise: add the wind

Give each flight in `located` the previous day's value of `to_la`, in a column `la_yesterday`. Make the lag first, while there is one row for each day. Turn it into a table with `.reset_index(name="la_yesterday")`, and join that by date. Use the whole year. This is not leakage, because on a day in December, the day before is known too.

The wind matters more, the farther west a flight goes. A linear model needs such an interaction as a product. So add `wind` = `west` × (`la_yesterday` − 330), where 330 minutes is a usual day. After a slow day of 340 minutes, a flight that goes 45 degrees west gets 45 × 10 = 450. One that goes straight south gets 0.
"""

# %%
INPUTS = [*KNOWN, "west", "la_yesterday", "wind"]

# %%
extended = None  # all the flights, with every column of INPUTS

check("jfk_wind", extended)

# %% [markdown]
r"""
---

**End of sitting 5.** Which will help more: your new columns, or a better λ?
"""

# %% [markdown]
r"""
## 11. Search

A **grid search** cross-validates every combination of the hyperparameters that you list. Then it trains the best one on all its rows. Inside a pipeline, a hyperparameter's name is its step, two underscores, and its own name. `make_pipeline` names each step after its class, in lowercase.
"""

# %%
from sklearn.model_selection import GridSearchCV

grid = {"ridge__alpha": [0.01, 0.1, 1, 10, 100, 1000]}
bird_search = GridSearchCV(bird_model, grid, cv=folds, scoring=MAE).fit(X_birds, y_birds)

tried = pd.DataFrame(bird_search.cv_results_)  # "test" here means the validation folds
tried[["param_ridge__alpha", "mean_test_score"]].round(2)

# %% [markdown]
r"""
Each score is minus an MAE. Read the whole table, and not only the winner. The first three values are within a gram of each other, so any of them will do, while 100 is too large. If the scores were still improving at one end, we would extend the grid there.

### Exercise: tune the flight model

Build a pipeline that also uses your new columns. Search at least four settings, with a time split, on the rows of `extended` before November. It must beat the pipeline without those columns by 5%.
"""

# %%
flight_search = None  # the search, after its fit

check("jfk_search", flight_search)

# %% [markdown]
r"""
In the solution, the new columns lower the MAE from 9.7 to 8.0 minutes. Tuning λ gains less than 0.1. That is common: better features usually help more than a search.

## 12. The test, once

A score from 69 birds is partly luck: other birds would give another MAE. The mean of $m$ independent numbers typically differs from the true mean by their **standard error**:

$$\text{standard error} = \frac{\sigma}{\sqrt{m}}$$

Here σ is their standard deviation. With dozens of rows or more, the truth is within two standard errors about 95% of the time.

Comparing two models needs one more idea. A bird that is hard for one model is usually hard for both, so they share much of their luck. Subtracting their errors *bird by bird* removes the shared part. These are **paired differences**:

| Absolute error | Bird 1 | Bird 2 | Bird 3 | Bird 4 | Mean | σ | σ / √4 |
|---|--:|--:|--:|--:|--:|--:|--:|
| Model A | 100 | 100 | 500 | 500 | 300 | 200 | 100 |
| Model B | 120 | 140 | 520 | 540 | 330 | 200 | 100 |
| B − A | 20 | 40 | 20 | 40 | **30** | 10 | **5** |

Each MAE has a standard error of 100, yet A wins on every bird. The difference, 30, is six times *its own* standard error.
"""

# %%
problem("paired_difference_by_hand")

# %% [markdown]
r"""
All our choices are made, so we can use the test birds. The search's trained winner is its `best_estimator_`. We compare it with the line, and print each mean ± two standard errors.
"""

# %%
bird_winner = bird_search.best_estimator_
X_test, y_test = bird_test[BIRD_NUMBERS + BIRD_WORDS], bird_test["body_mass_g"]
ours = (bird_winner.predict(X_test) - y_test).abs()
lines = (clone(line).fit(X_birds, y_birds).predict(X_test) - y_test).abs()

for name, values in {"pipeline": ours, "line": lines, "line − pipeline": lines - ours}.items():
    two_errors = 2 * np.std(values) / np.sqrt(len(values))
    print(f"{name:<16} {values.mean():3.0f} ± {two_errors:.0f} g")

# %% [markdown]
r"""
Report "about 230 grams, plus or minus 40". The two models' ranges overlap, but that does not settle which is better. The paired difference does. Its range, about 30 to 130, does not include 0, so the pipeline's advantage is unlikely to be luck.

The formula needs independent rows. Flights on one day share their weather, so for them it would give too narrow a range.

### Exercise: test on November and December

Hand in your final model, and its MAE on the last two months of `extended`. The airport uses a line through `distance` today, and will switch only for an MAE that is 20% lower.
"""

# %%
final_model, test_mae = None, None

check("jfk_test", (final_model, test_mae))

# %% [markdown]
r"""
Here are the MAEs of four models, in minutes. We tested them all only for this comparison.

| Model | Time split | Test |
|---|--:|--:|
| a line through `distance` | 10.2 | 12.7 |
| the first pipeline | 9.7 | 10.8 |
| the same, with `month` as a number | 9.4 | 16.8 |
| the solution, with `west` and `wind` | 8.0 | **8.1** |

Winter returned, and only the model that follows the wind kept its score. The time split even favored `month` as a number, because the flights really did get faster during most of its rounds. Validation can only test situations that the past contains.

If a test disappoints, report it anyway. You may then change the model, but an unbiased score needs new rows.

---

**End of sitting 6.** Your model works in this notebook. How does it reach the people who need it?
"""

# %% [markdown]
r"""
## 13. Save, load, predict

A trained pipeline holds its medians, scales, categories and weights. `joblib` saves them all in one file. Loading such a file can run code, so **load only files that you trust**, with the scikit-learn version that wrote them.
"""

# %%
import joblib

joblib.dump(bird_winner, "penguin_mass.joblib")

loaded = joblib.load("penguin_mass.joblib")
new_bird = pd.DataFrame([[38.0, np.nan, 187, "Adelie", "female", "Anvers"]], columns=X_test.columns)
print(loaded.predict(new_bird).round(-1), "grams")

# %% [markdown]
r"""
This bird has a gap and an unknown island, and still gets an answer. So a model with broken inputs gives no warning. After release, watch the share of gaps in the inputs, and plot the errors over time. Retrain when the pattern changes, which is called **drift**.

### Exercise: release it

Save your model, and load it again. Your cleaning and joins are not in the file, so a new row must be prepared in the same way. Predict the flight described in the cell, and hand in the file's name and the minutes.
"""

# %%
# Carrier "DL" to "SEA" on January 6 at hour 9: 2,422 miles, 48.5 degrees west, 5 minutes late.
# Yesterday's flights to Los Angeles took 350 minutes.
file_name, minutes = None, None

check("jfk_release", (file_name, minutes))

# %% [markdown]
r"""
## 14. When the answer is yes or no

Your first project is a classification. The last step becomes a classifier, and `StratifiedKFold` gives each fold the same share of each class. To judge a threshold, you need each row's probability $h$ from a model that did not train on it. `cross_val_predict` collects those. Here we predict a penguin's sex:
"""

# %%
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

sexed = bird_train.dropna(subset="sex")
is_male = sexed["sex"] == "male"
sex_parts = [("numbers", for_numbers, BIRD_NUMBERS), ("words", for_words, ["species"])]
classifier = make_pipeline(ColumnTransformer(sex_parts), LogisticRegression())

even_folds = StratifiedKFold(5, shuffle=True, random_state=0)
chances = cross_val_predict(classifier, sexed, is_male, cv=even_folds, method="predict_proba")
h = chances[:, 1]  # column 0 is the probability of False, and column 1 of True
pd.crosstab(sexed["sex"], h >= 0.5, colnames=["predicted male"])  # the confusion matrix

# %% [markdown]
r"""
A threshold of 0.5 suits mistakes that cost the same. Suppose that a false positive costs 1, and a false negative costs 3. On average, saying yes costs $1 \times (1 - h)$, and saying no costs $3 \times h$. So, if $h$ is accurate, yes is cheaper above $h = 1 / (1 + 3) = 0.25$.
"""

# %%
problem("threshold_from_two_costs")

# %% [markdown]
r"""
## Quiz
"""

# %%
quiz("from_table_to_model")

# %% [markdown]
r"""
## Summary

Follow this order in the projects.

1. **Ask** what is known when, which rows come next, and what an error costs.
2. **Clean** duplicates, types, spellings, codes and dates.
3. **Split** off a test set that resembles the future.
4. **Look**, and score a baseline.
5. **Build** a pipeline that holds everything that learns.
6. **Validate** with folds that imitate the use. That score estimates the error to come.
7. **Add features.** Count rows after a join. Shift before you take a rolling mean.
8. **Search**, and compare models on the same rows.
9. **Test** once.
10. **Release** the model, and watch it.

## Going deeper

Nothing later in the course needs this section.

### Watch a model drift

Suppose that Newark, another of New York's airports, fitted a line to its summer flights, and released it on September 1. We follow its mean error week by week. We keep the sign, so that errors in one direction become visible. When the index holds dates, `resample("W")` is a `groupby` with a group for each week.

**Predict first:** nobody changes the model. What will its error do?
"""

# %% alt="The weekly error stays within 6 minutes of zero until mid-October. In December the predictions are 10 to 20 minutes too short."
newark = pd.read_csv(DATA / "flights.csv.gz").query("origin == 'EWR' and month >= 6")
newark.index = pd.to_datetime(newark[["month", "day"]].assign(year=2013))
summer = newark[newark["month"] <= 8]

released = Ridge().fit(summer[["distance"]], summer["air_time"])
off_by = released.predict(newark[["distance"]]) - newark["air_time"]
weekly = off_by.resample("W").mean()

fig, ax = plt.subplots(figsize=(7, 3.2))
ax.plot(weekly, marker="o")
ax.axhline(0, color="gray", linewidth=1)
ax.axvline(pd.Timestamp("2013-09-01"), color="black", linestyle=":", label="release")
ax.set(xlabel="week", ylabel="predicted − actual (minutes)")
ax.legend()
fig.tight_layout()

# %% [markdown] next="project1_loans"
r"""
For six weeks it stays small. By December, the average flight takes over ten minutes longer than predicted. Newark's distances hardly changed, so watching the inputs would not have shown this drift. Only the errors do.

Decide before release how large an error is too large. When that happens, retrain on recent rows, compare the new model with the old one on the latest days, and keep the old file.

### Other metrics in scikit-learn

| If | Judge by | `scoring=` |
|---|---|---|
| one large error is worse than several small ones | RMSE | `"neg_root_mean_squared_error"` |
| the answer is a class, and all mistakes cost the same | accuracy | `"accuracy"` |
| the class that matters is rare | $F_1$ | `"f1"` |
| the cases only have to be put in order | AUC | `"roc_auc"` |

The penguins were measured by Kristen Gorman and the Palmer Station Long Term Ecological Research program, and packaged by Allison Horst, Alison Hill and Kristen Gorman. The flights are from the US Bureau of Transportation Statistics, and the airports from OpenFlights.

**Previous:** [Week 6: Diagnosing models](week06_diagnosing_models.ipynb) · **Next:** [Project 1: Loans](project1_loans.ipynb)
"""
