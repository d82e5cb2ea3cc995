# %% [markdown]
r"""
# Worked solution 3: Riders

This is one way to do [Project 3](project3_riders.ipynb). Its main step is a choice between two models, where two common ways of validating both choose the worse one. Read it after you have your own final score. It takes about 75 minutes, and running it does not change your results.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import projects

project = projects.start("riders", rehearsal=True)
past = pd.read_csv("project_files/riders_past.csv", parse_dates=["date"])
new = pd.read_csv("project_files/riders_new.csv", parse_dates=["date"])

print("only in the past:", *past.columns.difference(new.columns))

# %% [markdown]
r"""
## 1. Explore the data

The weather is only in the past file, because nobody knows it two weeks ahead. So our model cannot use it. Next we plot the whole history.
"""

# %% alt="Daily riders from 2001 to 2014 form two bands, weekdays near 15 to 20 thousand and weekends near 2 to 7 thousand. Both rise over the years, unevenly, and a few weekdays fall far below their band."
weekend = past["date"].dt.day_of_week >= 5

fig, ax = plt.subplots(figsize=(9, 3.6))
for days, name in [(past[~weekend], "Monday to Friday"), (past[weekend], "weekend")]:
    ax.plot(days["date"], days["riders"], ".", markersize=2, label=name)
ax.set(xlabel="date", ylabel="riders")
ax.legend(markerscale=5, ncols=2, loc="upper left")
fig.tight_layout()

# %% [markdown]
r"""
Weekdays are far busier than weekends, but a few weekdays each year are as quiet as a Sunday. The counts also rise over the years, at an uneven rate. Such a slow change is called a **trend**.

## 2. The backtest

The job is to train once, and then forecast for two years. We imitate that: stop the history at some date, train on the days before it, and score the next 730 days. This is called a **backtest**. One period may be unusually easy or hard, so we use four.

In the code, a *forecaster* is a function that takes a history and some later days, and returns a forecast for each of those days.
"""

# %%
from sklearn.model_selection import KFold, TimeSeriesSplit

LAG = "riders_14_days_before"
forward = list(TimeSeriesSplit(4, test_size=730).split(past))
PERIODS = ["2006–08", "2008–10", "2010–12", "2012–14"]


def residuals(forecaster, folds=forward):
    """For each fold, the riders who came minus the riders forecast."""
    pairs = [(past.iloc[seen], past.iloc[held]) for seen, held in folds]
    return [days["riders"] - forecaster(history, days) for history, days in pairs]


def maes(by_fold):
    return [residual.abs().mean() for residual in by_fold]


def table(results):
    scores = pd.DataFrame({name: maes(r) for name, r in results.items()}, index=PERIODS).T
    return scores.assign(mean=scores.mean(axis=1)).round().astype(int)


# %% [markdown]
r"""
We begin with the naive forecast, and with boosted trees that see the lag and the calendar. We allow leaves of 5 days in place of the usual 20, because a day that comes once a year has few examples.
"""

# %%
from sklearn.ensemble import HistGradientBoostingRegressor


def calendar(days):
    date = days["date"].dt
    parts = {"weekday": date.day_of_week, "day_of_year": date.day_of_year, "year": date.year}
    return days[[LAG]].assign(**parts)


def trees_on(columns):
    def forecaster(history, days):
        model = HistGradientBoostingRegressor(min_samples_leaf=5)
        return model.fit(columns(history), history["riders"]).predict(columns(days))

    return forecaster


results = {"14 days before": residuals(lambda history, days: days[LAG])}
results["calendar"] = residuals(trees_on(calendar))
table(results)

# %% [markdown]
r"""
## 3. Error analysis

The trees beat the naive forecast in every period. To decide what to add, we list the days with the largest errors.
"""

# %%
residual = pd.concat(results["calendar"])
worst = past.loc[residual.abs().nlargest(10).index, ["date", "riders"]]
worst.assign(weekday=worst["date"].dt.day_name(), residual=residual.round().astype(int))

# %% [markdown]
r"""
Eight of these are public holidays: three Thanksgivings, two Labor Days, two New Year's Days and a Christmas. Some holidays change their date each year, so `day_of_year` cannot identify them. A leap year shifts even the fixed ones, so July 3, 2008 has the number that the July 4 holiday usually has. February 2, 2011 was a snowstorm.

Holidays are known years ahead, and pandas has the list. A holiday affects its own day and the days beside it. Two weeks later, it also makes the lag unusually low. So we add a feature for each of these cases.
"""

# %%
from pandas.tseries.holiday import USFederalHolidayCalendar

names = USFederalHolidayCalendar().holidays("2000", "2017", return_name=True)
holiday = pd.Series(pd.factorize(names)[0] + 1, index=names.index)  # a number for each kind


def with_holidays(days):
    X = calendar(days)
    for shift in [-15, -14, -1, 0, 1]:
        X[f"holiday {shift:+}"] = (days["date"] + pd.Timedelta(days=shift)).map(holiday).fillna(0)
    return X


results["holidays"] = residuals(trees_on(with_holidays))
table(results)

# %% [markdown]
r"""
## 4. Would a weather forecast help?

The holidays helped in every period. Should we also buy weather forecasts? We can find out with a ceiling analysis, as in week 11: give the model the *true* weather, and see how much a perfect forecast would gain.
"""


# %%
def with_true_weather(days):
    return with_holidays(days).join(days[["temperature", "wind", "rain", "snow"]])


with_weather = {"true weather": residuals(trees_on(with_true_weather))}
table({"holidays": results["holidays"]} | with_weather)

# %% [markdown]
r"""
Perfect knowledge of the weather would lower an MAE of 880 by about 20. A real forecast, two weeks ahead, would gain even less, so we do not need one.

## 5. Follow the trend

The model scores far better in the last period than in the first. Is that because it has more training data? The MAE hides the *direction* of the errors, so we plot the median residual of each month.
"""

# %% alt="The monthly median residual of the holiday model. It climbs to three thousand riders in 2008, lies below zero for most of the next period and above it in the third, and stays near zero only in the last."
residual = pd.concat(results["holidays"]).set_axis(past["date"].iloc[-4 * 730 :])
monthly = residual.resample("MS").median()

fig, ax = plt.subplots(figsize=(9, 3.2))
ax.plot(monthly.index, monthly)
ax.axhline(0, color="gray")
for _, held in forward:
    ax.axvline(past["date"].iloc[held[0]], color="black", linestyle=":")
ax.set(xlabel="date (dotted: the model is trained again)", ylabel="riders − forecast")
fig.tight_layout()

# %% [markdown]
r"""
The residuals keep the same sign for months. When the number of riders rises or falls after training, the model does not follow. The last period is good because the number happened to change little. The cause is that **trees cannot extrapolate**. They treat every later year as the last year of their training data, and a record lag as the highest lag that they have seen.

The naive forecast does follow the trend, because it starts from a recent count. We can keep that advantage by predicting only the *change* from 14 days before. This is called **differencing**. If the lag is 20,000 and the trees predict a change of −500, the forecast is 19,500. We remove the year and the lag from the features, since those leave the range of the training data.
"""


# %%
def calendar_only(days):
    return with_holidays(days).drop(columns=[LAG, "year"])


def change_on(columns):
    def forecaster(history, days):
        model = HistGradientBoostingRegressor(min_samples_leaf=5)
        model.fit(columns(history), history["riders"] - history[LAG])
        return days[LAG] + model.predict(columns(days))

    return forecaster


# %% [markdown]
r"""
We compare the two models in the backtest, and also with shuffled folds.

**Predict first:** will both methods choose the same model?
"""

# %%
count_model, change_model = trees_on(with_holidays), change_on(calendar_only)
results["change"] = residuals(change_model)

shuffled = list(KFold(4, shuffle=True, random_state=0).split(past))
at_random = [np.mean(maes(residuals(f, shuffled))) for f in (count_model, change_model)]
table(results).loc[["holidays", "change"]].assign(shuffled=np.round(at_random).astype(int))

# %% [markdown]
r"""
Shuffled folds strongly prefer the model that predicts the count, because they never ask about a year that it has not seen. The last period alone prefers it too. Only the whole backtest shows that it is worse in three periods out of four. We choose differencing.

## 6. More lags

Differencing has a weakness. If the day two weeks ago was unusual, as in a snowstorm, its low count goes directly into the forecast. Older lags can reveal this. If the counts of 14, 42 and 70 days before are 9,000, 20,000 and 21,000, their median is 20,000, and the latest is 11,000 below it. We give the trees that difference.

The count of 42 days before is the lag in the row of 28 days before. `shift` with `freq="D"` moves values by days and not by rows, so the skipped days do no harm. It brings only earlier values to each date.
"""

# %%
lag_by_date = pd.concat([past, new]).set_index("date")[LAG]
lags = pd.DataFrame({14 + k: lag_by_date.shift(k, freq="D") for k in [0, 28, 56]})
unusual = lags[14] - lags.median(axis=1)


def with_lags(days):
    return calendar_only(days).assign(unusual=days["date"].map(unusual))


results["more lags"] = residuals(change_on(with_lags))
table(results)

# %% [markdown]
r"""
That is clearly better in three periods, and about equal in the first.

## 7. Submit

Our estimate is the mean of the four periods. It may be a little low, since we chose the model on these same periods, and the new days include many holidays.
"""

# %%
estimate = np.mean(maes(results["more lags"]))
predictions = change_on(with_lags)(past, new)
feedback = project.submit(predictions, estimate)

# %%
final = project.submit(predictions, estimate, final=True)

# %% [markdown]
r"""
The final score is above our estimate, but the estimate is inside the interval. One year of forecasts gives an uncertain score.

Now that our result is recorded, we can try the model that shuffled folds would have chosen, with the estimate that they gave.
"""

# %%
rejected = project.submit(count_model(past, new), at_random[0], final=True)

# %% [markdown]
r"""
Its estimate was 461, and its error is nearly three times that. The station grew again, and this model could not follow.

## What we would tell the planners

> Two weeks ahead, expect the forecast to be wrong by about 800 riders on an average day. That is less than half the error of your present method. It cannot foresee a snowstorm or a parade. Retrain it every few months, and watch the sign of its errors. A month of errors with the same sign means that something has changed.

In real use, a count arrives every day. We could then add more lags and rolling means, as in [From a table to a model](from_table_to_model.ipynb). For any forecast, the order of work is the same. **Ask what is known on the day, build the backtest first, and run it on several periods.**

The counts are the Chicago Transit Authority's, prepared by Max Kuhn and Kjell Johnson.

**Back to:** [Project 3: Riders](project3_riders.ipynb) · **Next:** [Week 16: Deep learning](week16_deep_learning.ipynb)
"""
