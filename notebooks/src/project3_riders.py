# %% [markdown]
r"""
# Project 3: Riders

Clark/Lake is one of the busiest stations of Chicago's elevated railway, in the middle of the office district. The people who plan its staff need to know, two weeks ahead: **how many riders will come through the gates that day?**

This is the last project, and it comes with the least guidance. There is a brief, and there are hints if you want them, but the plan is yours. Allow about three hours, in two or three sittings. Your submissions are remembered between them.

## The brief

> It is the end of August 2014. Here is our count for every day since January 2001, with the weather and the home games of two of the city's teams. Build us a forecaster, which we will run **for the next two years without retraining**. Each time, it will be told the date, the games scheduled, and the latest count that we have, which is that of 14 days before.
>
> Every rider too many or too few costs us about the same, so we will judge you by the mean absolute error, the MAE. At present we simply use the count of 14 days before. Tell us beforehand what MAE to expect from you.

| Column | Meaning |
|---|---|
| `date` | month/day/year |
| `riders_14_days_before` | the count on the same weekday, two weeks earlier |
| `bears_home`, `bulls_home` | 1 where the records list a home game of football or basketball |
| `temperature`, `wind` | the day's typical values, in degrees Fahrenheit and miles an hour |
| `rain`, `snow` | how much of the day had any, from 0 to 1 |
| `riders` | the number of people who entered the station; only in the past file |

The counts are real, and the planners' letter is made up. You may bring in anything that could have been known two weeks ahead.

### Why the new file has holes

Each row carries the count of 14 days before. If the file held every day, then the answer for September 1 would be printed in the row for September 15. So it holds only **every second fortnight**: 14 days that you forecast, then 14 that you are not asked about. The old counts in the file all come from days that are not asked about, and no answer is anywhere in it. As it happens, the fortnights that you forecast hold half of the days and about two thirds of the holidays.

One way to cheat remains. Later rows tell you about the weeks *after* the day that you are forecasting, which no real forecaster knows. The scorer cannot tell whether you have used them, so this rule is on your honor: **a day's forecast may use `past`, that day's own row, and earlier rows. Never a later one.**

The first year's 13 fortnights give **feedback**, as often as you ask. The second year's give your **final score**, once.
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

Before you write code, write down your answers to three questions. What is known on the day when a forecast is made? How will you validate, so that the score means what the planners need it to mean? What is the score to beat?

**On the data**

<details><summary>Hint 1 of 3</summary>

The dates are text until you convert them, with `pd.to_datetime` or with `parse_dates=["date"]` in `read_csv`. Plot all the years, and then a single one.

<details><summary>Hint 2 of 3</summary>

Compare the columns of `past` with those of `new`. Why are some missing? A model that is trained on them cannot be run.

<details><summary>Hint 3 of 3</summary>

A model cannot use a date as it is. `.dt.day_of_week`, `.dt.day_of_year` and `.dt.year` take it apart.

</details>
</details>
</details>

**On validating**

<details><summary>Hint 1 of 2</summary>

Your model will be trained once and then used on two later years. Shuffled folds ask it about days whose neighbors it has seen.

<details><summary>Hint 2 of 2</summary>

`TimeSeriesSplit(4, test_size=730)` replays the job four times. Look at all four scores, and not only at their mean or at the last.

</details>
</details>

**On getting to good**

<details><summary>Hint 1 of 3</summary>

List the ten days on which your model is furthest off in validation. What do they have in common?

<details><summary>Hint 2 of 3</summary>

`USFederalHolidayCalendar().holidays("2000", "2017")`, from `pandas.tseries.holiday`, lists the holidays.

<details><summary>Hint 3 of 3</summary>

A holiday also changes the days beside it. And what does it do to the forecast that is made from its count, 14 days later?

</details>
</details>
</details>

**On getting to excellent**

<details><summary>Hint 1 of 3</summary>

Plot your validation residuals against the date. Are they scattered around zero, or do they stay on one side for months?

<details><summary>Hint 2 of 3</summary>

Ridership drifts, and trees go flat where their data ends. The baseline has no trouble with drift. Why not?

<details><summary>Hint 3 of 3</summary>

Have the model predict the *change* from 14 days before, without being told the year or the old count. Then add the old count back.

</details>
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
## 3. Stand by it

The final rows lie a year further from your training data than the feedback rows do. Think about what that means for your `estimate`. **Only your first final score counts.**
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

# %% [markdown] next="your_own_data"
r"""
Then compare your route with the [worked solution](solution3_riders.ipynb).

## Where to go next

That is the end of the course. You began by fitting a line to house prices, and most of what followed was the same three moves: choose a hypothesis, say what a mistake costs, and go downhill. The fourth move, checking on data that the model has never seen, is the one that you will be most tempted to skip.

There is plenty that you have not learned. We only glimpsed convolutional networks, and did not touch transformers or the language models built from them. We were informal about uncertainty. And a model that is fitted to records predicts what happened, which does not tell you what would happen if you *changed* something. For that you need experiments and causal inference.

If you want deep learning, install PyTorch, run the code at the end of week 12, and check its gradients against your own. If you want firmer ground, study linear algebra and probability, and then read *An Introduction to Statistical Learning, with Applications in Python* by James, Witten, Hastie, Tibshirani and Taylor.

But first, find a table that you care about, and a question whose answer you do not know. Lock away a test set. Beat the simplest baseline that you can think of, and then go and look at the examples that you got wrong. The next notebook will get you started.

The counts are the Chicago Transit Authority's, prepared by Max Kuhn and Kjell Johnson.

**Previous:** [Review: Find the bug](review.ipynb) · **Next:** [Your own data](your_own_data.ipynb)
"""
