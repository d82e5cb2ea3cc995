# %% [markdown]
r"""
# Project 3: Riders

Clark/Lake is a busy train station in Chicago's office district. The people who plan its staff need to know, two weeks ahead: **how many riders will enter the station that day?**

In this last project, the plan is yours. Allow five sittings of about an hour. [From a table to a model](from_table_to_model.ipynb) has the tools: lags, rolling means, and validation forward in time.

## The brief

> It is the end of August 2014. Here is our count for every day since January 2001, with the weather and the home games of two teams. Build us a forecaster, which we will run **for the next two years without retraining**. Each time, it will know the date, the games scheduled, and our counts up to 14 days before. It will not know the weather.
>
> Most of our riders are office workers, so few come on a public holiday. Some also stay at home on the day before or after one. The station has grown over the years, and may grow further.
>
> We will judge you by the mean absolute error, the MAE. At present we use the count of 14 days before as our forecast. Tell us beforehand what MAE to expect from you.

| Column | Meaning |
|---|---|
| `date` | month/day/year |
| `riders_14_days_before` | a lag: the count on the same weekday, two weeks earlier |
| `bears_home`, `bulls_home` | 1 where the records list a home game of football or basketball |
| `temperature`, `wind`, `rain`, `snow` | the day's weather; only in the past file |
| `riders` | the number of people who entered; only in the past file |

The counts are real, and the letter is invented. You may add anything that was known two weeks ahead. For example, `USFederalHolidayCalendar().holidays("2000", "2017")`, from `pandas.tseries.holiday`, lists the holidays.

### The days in the new file

If the new file held every day, the answer for September 1 would be printed in the row for September 15. So it holds 14 days, skips 14, holds 14, and so on. These two-week periods contain half of the days, but about two thirds of the holidays.

The skipped days limit your lags. For every new day you can find the counts of 14, 42 and 70 days before, but not that of 28 days before. Look them up by date, because `shift(28)` moves by 28 rows, and here rows are not consecutive days. One lag can come from an unusual day, so older lags help. The count of 42 days before is the lag in the row of 28 days before. Once `date` holds real dates, this finds it:

```python
lag = pd.concat([past, new]).set_index("date")["riders_14_days_before"]
count_42_days_before = (new["date"] - pd.Timedelta(days=28)).map(lag)
```

**A day's forecast may use `past`, that day's own row, and earlier rows, but never a later row.** A real forecaster could not see the future. The scorer cannot check this rule, so you must.

### How you are scored

The first year gives **feedback**, as often as you ask. The second year gives your **final score**, once.

| Level | What usually reaches it |
|---|---|
| baseline | the naive forecast: the count of 14 days before |
| good | a model that knows the lag, the calendar and the holidays |
| excellent | a forecast that also follows growth, and an estimate within 25% of your score |
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import projects

project = projects.start("riders")
past = pd.read_csv("project_files/riders_past.csv")
new = pd.read_csv("project_files/riders_new.csv")
past.head()

# %% [markdown]
r"""
## 1. Your work

Before you write code, answer four questions.

1. What is known on the day when a forecast is made?
2. Which validation imitates training once and then forecasting for two years?
3. What does the naive forecast score in that validation, and on which days is it most wrong?
4. Trees cannot predict beyond the targets that they were trained on. What could they predict, in place of the count, that stays in the same range while the station grows?

If you change the target, write the validation loop yourself, so that you can turn each prediction back into a count before you score it. A splitter's `split` method gives the row numbers of each fold. Here `days` is the length of a validation period:

```python
for train, val in TimeSeriesSplit(4, test_size=days).split(past):
    history, future = past.iloc[train], past.iloc[val]
```

**On the data**

<details><summary>Hint 1 of 2</summary>

Convert the dates with `pd.to_datetime`. Plot all the years, and then a single one.

<details><summary>Hint 2 of 2</summary>

`.dt.day_of_week` and `.dt.day_of_year` turn a date into features.

</details>
</details>

**On validating**

<details><summary>Hint</summary>

With `test_size=730`, the loop repeats the job on four periods. Look at all four scores.

</details>

**On reaching good**

<details><summary>Hint 1 of 2</summary>

List the ten days with the largest validation errors. What do they have in common?

<details><summary>Hint 2 of 2</summary>

A holiday also changes the day before and the day after, and the lag of the day 14 days later.

</details>
</details>

**On reaching excellent**

<details><summary>Hint 1 of 2</summary>

Plot your validation residuals against the date. Do they keep the same sign for months?

<details><summary>Hint 2 of 2</summary>

Predict the *change* from 14 days before, without the year or the lag as features. Then add the lag back.

</details>
</details>
"""

# %%
# Look at the data.

# %%
# Validation, and the baseline.

# %%
# Models.

# %% [markdown]
r"""
## 2. Get feedback

Predict each row of `new`, in the order of the file.
"""

# %%
predictions = None  # a number of riders for each row of new
estimate = None  # the MAE that you expect

project.submit(predictions, estimate)

# %% [markdown]
r"""
## 3. The final score

The final days lie a year further from your training data than the feedback days. Does your validation look that far ahead? The station may have grown by then, so prefer a model that can follow growth. **Only your first final score counts.**
"""

# %%
ready = False  # change this to True when you have finished choosing

if ready:
    project.submit(predictions, estimate, final=True)

# %% [markdown]
r"""
<in-jupyterlab>Double-click this cell, and answer the planners.

- **How much better this is than what they do now:** …
- **The days on which they should not rely on it:** …
- **How they will know when it needs retraining:** …
"""

# %% [markdown] next="week16_deep_learning"
r"""
Then compare your route with the [worked solution](solution3_riders.ipynb).

## Where to go next

That is the end of the classical course. You began by fitting a line to house prices, and most of what followed used the same four steps: choose a hypothesis, define a cost, minimize it, and test on data that the model has never seen.

There is much more to learn. We said little about uncertainty. And a model fitted to records does not tell you what would happen if you *changed* something. For that you need experiments and causal inference.

To continue with deep learning, go on to the optional [week 16](week16_deep_learning.ipynb). For more theory, study linear algebra and probability, and then read *An Introduction to Statistical Learning, with Applications in Python* by James, Witten, Hastie, Tibshirani and Taylor.

But first, find a table that you care about, and a question whose answer you do not know. Set aside a test set. Beat the simplest baseline, and then look at the examples that you got wrong. [Your own data](your_own_data.ipynb) helps you to start.

The counts are the Chicago Transit Authority's, prepared by Max Kuhn and Kjell Johnson.

**Previous:** [Review: Find the bug](review.ipynb) · **Next:** [Week 16: Deep learning](week16_deep_learning.ipynb)
"""
