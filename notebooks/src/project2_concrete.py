# %% [markdown]
r"""
# Project 2: Concrete

To learn how strong a concrete is, a lab pours a cylinder of it, waits for days or months, and crushes it. The lab would like to stop waiting. **How strong will a mix be that nobody has poured yet?**

As in [Project 1](project1_loans.ipynb), you have a brief and two files, and may use any library.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1: the data | a plot, an ID for each mix | 55 minutes |
| 2 | 2–3: validation | folds, two models | 70 minutes |
| 3 | 4–5: the final score | features, a report | 75 minutes |

## The brief

> Here are our results. We test many mixes at several ages. The file combines several sets of records, so some tests appear twice, with the amounts rounded differently. Recipes that differ by at most 2 kg in every ingredient are the same mix.
>
> The second file lists **130 new mixes**. Predict the strength for each row. One large error is worse for us than several small ones, so we will judge you by the RMSE. Tell us beforehand what RMSE to expect.
>
> Cement and water react to make a glue, which binds the sand and gravel. The reaction is quick at first, and continues slowly for months. The more water there is for each kilogram of cement, the weaker the concrete. Slag and fly ash also make glue, and can replace part of the cement. Plasticizer lets a mix flow with less water.

| Column | Meaning |
|---|---|
| `cement`, `slag`, `fly_ash`, `water`, `plasticizer`, `gravel`, `sand` | the recipe, in kilograms per cubic meter |
| `age` | days from pouring to crushing |
| `strength` | the pressure at which it broke, in megapascals (MPa); only in the past file |

The **RMSE** is the root of the mean squared error. Errors of 1, 1 and 5 MPa give $\sqrt{(1 + 1 + 25) / 3} = 3$. The tests are real, and the letter is invented.

A third of the new mixes give **feedback**, as often as you ask. The others give your **final score**, once.

| Level | What usually reaches it |
|---|---|
| baseline | linear regression on the given columns |
| good | better features, or a better model |
| excellent | better features and trees, folds that keep each mix together, and an estimate within 25% of your score |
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
## 1. Explore the data

Plot strength against age for a few mixes. Then give each row the ID of its mix: 0, 1, 2 and so on. One way is a loop: compare each recipe with the earlier ones, and reuse the ID of any that is within 2 kg in every ingredient. How many mixes are there?

Rows with the same mix and age, whose strengths differ only by rounding, are copies of one test. You may drop the copies. Rows with clearly different strengths are separate tests, so keep them.

<details><summary>Hint 1 of 2</summary>

Sort the table by recipe and age. Look at the rows whose `cement` is between 141 and 144.

<details><summary>Hint 2 of 2</summary>

If `RECIPE` lists the seven ingredients, `fclusterdata(past[RECIPE], 2, criterion="distance", metric="chebyshev")`, from `scipy.cluster.hierarchy`, numbers the mixes.

</details>
</details>
"""

# %%
# Look at the data.

# %% [markdown]
r"""
---

**End of sitting 1.** <in-jupyterlab>Save the notebook, and when you come back, choose **Run → Run All Cells**. Which scale for the age would make your curves straight?

## 2. Choose the folds

No mix in `new` appears in `past`. Choose folds that imitate this, as in [From a table to a model](from_table_to_model.ipynb). Use them to score linear regression, and one model from week 13. Score both with shuffled folds as well.

The scorer checks the folds that you choose. For that it needs your table of past tests, with one more column, `fold`: the number of the fold in which each row is validated. A splitter's `split` method gives the row numbers of each fold, so with your mix IDs in `mix`, this makes it:

```python
splits = splitter.split(past, groups=mix)
fold = np.zeros(len(past), dtype=int)
for number, (train, val) in enumerate(splits):
    fold[val] = number
folds = past.assign(fold=fold)
```

**Predict first:** will the choice of folds matter equally to the two models?

<details><summary>Hint 1 of 2</summary>

With shuffled folds, can one mix be in both the training rows and the validation rows?

<details><summary>Hint 2 of 2</summary>

Use `GroupKFold`, and pass your mix IDs as `groups=`.

</details>
</details>
"""

# %%
# Your folds, and two models scored on them.
folds = None  # your table of past tests, with the column fold

# %% [markdown]
r"""
## 3. Get feedback

<in-jupyterlab>Train on all of `past`, and predict each row of `new`, in the order of the file. Give a `random_state` to any random model, or each run will count as another submission.
"""

# %%
predictions = None  # a strength in MPa for each row of new
estimate = None  # the RMSE that you expect

project.submit(predictions, estimate, folds=folds)

# %% [markdown]
r"""
---

**End of sitting 2.** Which of your two ways of splitting came closer to the feedback?

## 4. Improve the features and the model

Turn the brief's third paragraph into new features. Then tune boosted trees for a small table: a depth of 2 to 4, a learning rate near 0.05, and several hundred rounds. Make one change at a time, and compare by cross-validation, because the feedback has only 44 mixes. A difference of 0.2 MPa can be chance, so repeat a close comparison with other folds: give the splitter `shuffle=True` and another `random_state`. If it stays close, keep the features that the brief supports. <in-jupyterlab>Then set `predictions` and `estimate` again in a new cell, and call `project.submit` as above.

<details><summary>Hint 1 of 2</summary>

Try the logarithm of the age, the ratio of water to cement, and the ratio of water to cement, slag and fly ash together.

<details><summary>Hint 2 of 2</summary>

Try `XGBRegressor` with `subsample=0.7`, which trains each tree on a random 70% of the rows.

</details>
</details>
"""

# %%
# Your experiments.

# %% [markdown]
r"""
## 5. The final score

First plot your cross-validated predictions against the measured strengths. Where are the errors largest? Which direction of error would worry a builder?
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
    project.submit(predictions, estimate, folds=folds, final=True)

# %% [markdown]
r"""
<in-jupyterlab>Double-click this cell, and answer the lab.

- **How large the error of a prediction is likely to be:** …
- **The mixes for which I would not trust it:** …
- **What the lab should know about its own records:** …
"""

# %% [markdown] next="week14_content_recommenders_and_fairness"
r"""
Then compare your route with the [worked solution](solution2_concrete.ipynb).

The tests were collected by I-Cheng Yeh.

**Previous:** [Week 13: Trees and ensembles](week13_trees_and_ensembles.ipynb) · **Next:** [Week 14: Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb)
"""
