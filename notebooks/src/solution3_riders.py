# %% [markdown]
r"""
# Worked solution 3: Riders

This is one way through [Project 3](project3_riders.ipynb), to be read after you have your own final score. Its turning point is a choice between two models, where two reasonable-looking ways of validating both pick the wrong one.

It takes about 45 minutes. Running it is a *rehearsal*, and leaves your own results alone.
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
## 1. Look at both files, and then at time

Comparing the columns of the two files takes one line, and can save an afternoon. The weather is in the history and not in the days to be forecast, because nobody knows it two weeks ahead. Whatever it could explain, our model cannot use it.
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
This is a station for office workers. There is a weekly rhythm, a yearly one, and a sprinkling of weekdays that look like Sundays. And the whole thing drifts upward, in fits and starts. Remember the drift.

## 2. Build the exam before the model

We are to train once, and then forecast through two more years. So we imitate that: stop the history at some date, train on all that came before, and score the next 730 days. This is called a **backtest**. Two years are a single draw of the city's luck, so we do it four times.

A *forecaster* here is a function that takes a history and some later days, and returns a number for each of those days.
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
    return [misses.abs().mean() for misses in by_fold]


def table(results):
    scores = pd.DataFrame({name: maes(r) for name, r in results.items()}, index=PERIODS).T
    return scores.assign(mean=scores.mean(axis=1)).round().astype(int)


# %% [markdown]
r"""
The first contestants are the baseline, and boosted trees that see the old count and the calendar. A date means nothing to a model until it is taken apart.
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
(We let a leaf be as small as five days, and not the usual twenty, since a day that comes once a year has few examples.)

## 3. Read the worst days

A good start. Instead of guessing what to add, we do week 6's error analysis, and list the largest misses.
"""

# %%
misses = pd.concat(results["calendar"])
worst = past.loc[misses.abs().nlargest(10).index, ["date", "riders"]]
worst.assign(weekday=worst["date"].dt.day_name(), residual=misses.round().astype(int))

# %% [markdown]
r"""
Three Thanksgivings, two Labor Days, two New Year's Days and a Christmas. Some holidays move around the calendar, so `day_of_year` cannot pin them down, and a leap year shifts even the fixed ones: the model took July 3, 2008 for the Fourth. Only February 2, 2011 has another cause, which was a blizzard. Holidays are known years ahead, and pandas has the list.

A holiday matters more than once. It empties the station on the day, and thins the days on either side. And two weeks later it spoils the old count on which we lean.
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
## 4. A dead end: the weather

That helped in every period. Now, it is galling to leave the weather unused. Should we buy forecasts, or try to predict it ourselves? Week 11's ceiling analysis says: before you build a stage, give the model that stage's *true* output, and see what perfection would be worth.
"""


# %%
def with_true_weather(days):
    return with_holidays(days).join(days[["temperature", "wind", "rain", "snow"]])


cheating = {"true weather": residuals(trees_on(with_true_weather))}
table({"holidays": results["holidays"]} | cheating)

# %% [markdown]
r"""
Perfect knowledge of the weather would be worth about 20 riders of 880. People go to work in the rain. A real forecast, two weeks out, would deliver only a sliver of that, so we let it go.

Here the forbidden columns happen to be weak ones. At a beach, training on them would have given a superb backtest, for a model that could never be run.

## 5. Why are the periods so different?

The same model scores far better in the last period than in the first. It would be pleasant to put that down to more training data, and to report the last figure. But an MAE hides the *direction* of the misses, so let us look at that.
"""

# %% alt="The monthly median residual of the holiday model. It climbs to three thousand riders in 2008, lies below zero for most of the next period and above it in the third, and stays near zero only in the last."
misses = pd.concat(results["holidays"]).set_axis(past["date"].iloc[-4 * 730 :])
monthly = misses.resample("MS").median()

fig, ax = plt.subplots(figsize=(9, 3.2))
ax.plot(monthly.index, monthly)
ax.axhline(0, color="gray")
for _, held in forward:
    ax.axvline(past["date"].iloc[held[0]], color="black", linestyle=":")
ax.set(xlabel="date (dotted: the model is trained afresh)", ylabel="riders − forecast")
fig.tight_layout()

# %% [markdown]
r"""
Noise would hop from side to side. These misses stay on one side for months. Whenever the station grows or shrinks, the model is left behind, and the last period is good only because it happened to do neither. This is week 13's warning: **a tree cannot predict beyond what it has seen.** To the trees, every later year is the last year of their history, and a record count 14 days ago is just "high".

The baseline has no such trouble, since it carries today's level along with it. So let us keep that, and have the trees predict only the *change* from 14 days before. The changes of 2014 look much like those of 2004. We take away the year and the old count, so that the trees cannot tie themselves to a level again.
"""


# %%
def change(history, days):
    X, X_later = (with_holidays(part).drop(columns=[LAG, "year"]) for part in (history, days))
    model = HistGradientBoostingRegressor(min_samples_leaf=5)
    return days[LAG] + model.fit(X, history["riders"] - history[LAG]).predict(X_later)


level = trees_on(with_holidays)
results["change"] = residuals(change)

shuffled = list(KFold(4, shuffle=True, random_state=0).split(past))
at_random = [np.mean(maes(residuals(forecaster, shuffled))) for forecaster in (level, change)]
table(results).loc[["holidays", "change"]].assign(shuffled=np.round(at_random).astype(int))

# %% [markdown]
r"""
Here is the choice. Shuffled folds prefer the old model by a wide margin, because they never ask it about a year that it has not seen. The last period, taken alone, prefers it too. Only the whole backtest shows that the old model is a bet on the city standing still, which it has lost three times out of four.

The new model has a weakness of its own: any accident of 14 days ago, such as a blizzard, goes straight into its forecast. When two models go wrong for different reasons, their mean is worth a try.
"""


# %%
def both(history, days):
    return (level(history, days) + change(history, days)) / 2


results["both"] = [(a + b) / 2 for a, b in zip(results["holidays"], results["change"], strict=True)]
table(results)

# %% [markdown]
r"""
The mean is slightly the best overall, and it is never the worst of the three in any period. Its lead is too small to be sure of, but not knowing whether the city will move, we like a forecast that does well either way.

## 6. Hand it in

What should we promise? The backtest covers all days alike, but the brief says that our fortnights hold more than their share of holidays. So for the estimate we keep only the backtest's days that fall at the same times of year as the new ones.
"""

# %%
both_misses = pd.concat(results["both"]).abs()
is_alike = past["date"].dt.day_of_year.isin(new["date"].dt.day_of_year)
estimate = both_misses[is_alike].mean()

predictions = both(past, new)
feedback = project.submit(predictions, estimate)

# %%
final = project.submit(predictions, estimate, final=True)

# %% [markdown]
r"""
Even so, the final score is above our estimate. A backtest can tell us how the past would have gone, and no more: these days lie in the second year after training, and half of our forecast still comes from a model that cannot follow growth.

Now that our score is fixed, we may look at the road not taken. This is the model that shuffled folds would have chosen, with the promise that they would have made for it:
"""

# %%
regret = project.submit(level(past, new), at_random[0], final=True)

# %% [markdown]
r"""
It promised 461 and delivered nearly three times that. The station did grow again, and the bet was lost. The same trees and almost the same columns gave both results. The difference was made by the way that we validated.

## What we would tell the planners

> Two weeks ahead, expect the forecast to be off by about 900 riders on an average day, which is half the error of using the count from 14 days before. It cannot foresee a blizzard or a parade. Retrain it every few months, and watch the sign of its misses: a month of misses on one side means that the station has changed.

We trained once because the project demanded it. In service, new counts arrive every day, and the level model would never fall two years behind. We could also use the counts of 21, 28 and 364 days before, to smooth away a single odd day. The file could not hold those without giving answers away.

What carries over to any forecast is the order of work. **Ask what is known on the day, build the backtest first, and run it over more than one stretch of the past.**

The counts are the Chicago Transit Authority's, prepared by Max Kuhn and Kjell Johnson.

**Back to:** [Project 3: Riders](project3_riders.ipynb) · **Next:** [Your own data](your_own_data.ipynb)
"""
