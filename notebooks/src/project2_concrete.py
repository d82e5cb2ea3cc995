# %% [markdown]
r"""
# Project 2: Concrete

To learn how strong a concrete is, you pour a cylinder of it, wait for days or months, and crush it. A lab has done that several hundred times, and would like to stop waiting. **How strong will a mix be that nobody has poured yet?**

As in [Project 1](project1_loans.ipynb), you have a brief, two files and any library that you like. You now know many more models, and part of the work is to find out how much that matters.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: a score that you can trust | a way to validate, a first model | 60 minutes |
| 2 | 4–5: improve it, and stand by it | better columns, a better model, a short report | 60 minutes |

## The brief

> Here are our test results, gathered from several sets of records. The second file lists **130 new mixes**, with the ages at which we need to know their strength. Give us a number for each row. One large miss is worse for us than several small ones, so we will judge you by the RMSE. Tell us beforehand what RMSE to expect.
>
> In case you are new to the trade: cement and water react to make a glue, which binds the sand and gravel. The reaction is quick at first, and goes on for months. Water beyond what the cement needs leaves pores behind, so a wetter mix is easier to pour and weaker when it sets. Slag and fly ash are cheap stand-ins for part of the cement. Plasticizer lets a mix flow with less water.

| Column | Meaning |
|---|---|
| `cement`, `slag`, `fly_ash`, `water`, `plasticizer`, `gravel`, `sand` | the recipe, in kilograms per cubic meter |
| `age` | days from pouring to crushing |
| `strength` | the pressure at which it broke, in megapascals (MPa); only in the past file |

The RMSE is the root of the mean squared error. Misses of 1, 1 and 5 MPa give $\sqrt{(1 + 1 + 25) / 3} = 3$. The tests are real, and the lab's letter is made up.

A third of the new mixes give **feedback**, as often as you ask. The others give your **final score**, once.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import projects

project = projects.start("concrete")
past = pd.read_csv("project_files/concrete_past.csv")
new = pd.read_csv("project_files/concrete_new.csv")
past.head()

# %% [markdown]
r"""
## 1. Get to know the file

There are no gaps and no words, so it is tempting to go straight to a model. First find out what one row is, and how the rows are related to each other. Draw how strength depends on age.

<details><summary>Hint 1 of 3</summary>

Sort the table by its recipe and then by age, and read fifty rows. How many different recipes are there?

<details><summary>Hint 2 of 3</summary>

One mix is crushed at several ages. Draw strength against age with a line for each of a few mixes. What scale for the age would make those lines straight?

<details><summary>Hint 3 of 3</summary>

`past.duplicated()` finds some repeats, but not all. Look at the rows whose `cement` is between 141 and 144.

</details>
</details>
</details>
"""

# %%
# Look at the data.

# %% [markdown]
r"""
## 2. Decide how to validate

Your folds should stand to each other as `new` stands to `past`. Set that up, and use it to score linear regression, which is the baseline, and one model from week 13. Score both with plain shuffled folds as well.

**Predict first:** will the choice of folds matter equally to the two models?

<details><summary>Hint 1 of 3</summary>

The new rows are of mixes that appear nowhere in `past`. With shuffled folds, is that true of the rows that you validate on?

<details><summary>Hint 2 of 3</summary>

Use `GroupKFold`, and pass `groups=`. If `RECIPE` lists the seven ingredients, `past.groupby(RECIPE).ngroup()` numbers the distinct recipes.

<details><summary>Hint 3 of 3</summary>

A recipe and its rounded copy are one mix. `fclusterdata(past[RECIPE], 2, criterion="distance", metric="chebyshev")`, from `scipy.cluster.hierarchy`, gives the same number to rows that differ by at most 2 kg in every ingredient.

</details>
</details>
</details>
"""

# %%
# Your folds, and two models scored on them.

# %% [markdown]
r"""
## 3. Get feedback

<in-jupyterlab>Train on all of `past`, predict each row of `new` in the order of the file, and say what you expect before you look.
"""

# %%
predictions = None  # a strength in MPa for each row of new
estimate = None  # the RMSE that you expect

project.submit(predictions, estimate)

# %% [markdown]
r"""
---

**End of sitting 1.** <in-jupyterlab>Save the notebook, and when you come back, choose **Run → Run All Cells**. A model that draws at random, as a forest does, needs a `random_state`, or each run will count as another submission.

## 4. Improve it

You can change the columns or the model. Try both, one change at a time, and keep a table of your cross-validated scores. The feedback comes from only 44 mixes, so use it to catch blunders and not to choose. <in-jupyterlab>When you have a better model, set `predictions` and `estimate` afresh in a new cell, and call `project.submit` again.

A challenge on the way: can you reach *good* with nothing but linear regression?

<details><summary>Hint 1 of 3</summary>

Read the second paragraph of the brief again. It describes a curve and a ratio, and neither is a column yet.

<details><summary>Hint 2 of 3</summary>

Try the logarithm of the age, the ratio of water to cement, and the ratio of water to cement, slag and fly ash together. Give each to a linear model and to trees. They do not profit from the same ones.

<details><summary>Hint 3 of 3</summary>

For *excellent*, give those columns to boosted trees that suit a small table: a depth of 3 or 4, a learning rate near 0.05, and a few hundred rounds.

</details>
</details>
</details>
"""

# %%
# Your experiments.

# %% [markdown]
r"""
## 5. Stand by it

Before you finish, plot your cross-validated predictions against the measured strengths. Where is the model least to be trusted? Which direction of error would worry a builder?
"""

# %%
# Where is it wrong?

# %% [markdown]
r"""
Make sure that `predictions` and `estimate` belong to the model that you chose. **Only your first final score counts.**
"""

# %%
ready = False  # change this to True when you have finished choosing

if ready:
    project.submit(predictions, estimate, final=True)

# %% [markdown]
r"""
<in-jupyterlab>Double-click this cell, and answer the lab.

- **How far off a prediction is likely to be:** …
- **The mixes for which I would not trust it:** …
- **What the lab should know about its own records:** …
"""

# %% [markdown] next="week14_content_recommenders_and_fairness"
r"""
Then compare your route with the [worked solution](solution2_concrete.ipynb).

The tests were collected by I-Cheng Yeh.

**Previous:** [Week 13: Trees and ensembles](week13_trees_and_ensembles.ipynb) · **Next:** [Week 14: Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb)
"""
