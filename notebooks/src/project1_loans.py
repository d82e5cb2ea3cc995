# %% [markdown]
r"""
# Project 1: Loans

A lender lends people money for purchases, and more than a quarter of its loans go bad: they are not repaid. It has sent you its records, and 1,500 new applications. **Which should it approve?**

You have a **brief**, which is the client's description of the job, two files and some empty cells. Use any library. Everything that you need is in weeks 1 to 6 and in [From a table to a model](from_table_to_model.ipynb). When you are stuck, try for ten minutes before you open a hint.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: the data and the baseline | cleaning, the cost | 50 minutes |
| 2 | 3–4: a first submission | a model, a threshold | 70 minutes |
| 3 | 5: a better model | features | 45 minutes |
| 4 | 6–7: the rules and the final score | an audit, a report | 75 minutes |

## The brief

> Give us "approve" or "refuse" for each new application. When we refuse somebody who would have repaid, we lose the profit on one loan. When we approve a loan that goes bad, we lose **five times** as much. We will judge you by the mean cost per applicant. Tell us beforehand what cost to expect.
>
> Your decisions on the 1,500 applications must also follow two rules.
>
> 1. **Refuse everybody whose assets or debt are unknown.** Our records are old, and an unknown amount is not always an empty cell.
> 2. **Approve applicants aged 25 or under at least four fifths as often as older ones.** If you approve 50% of the older applicants, approve at least 40% of the young. You may use age to achieve this.

| Cost | would repay (`good`) | would not (`bad`) |
|---|---|---|
| **approve** | 0 | 5 |
| **refuse** | 1 | 0 |

If, among ten applicants, you approve one bad loan and refuse two good ones, your score is $(5 + 2) / 10 = 0.7$. Lower is better.

| Column | Meaning |
|---|---|
| `application` | a serial number |
| `age`, `marital_status` | years; five categories |
| `home`, `job`, `years_in_job` | how the applicant is housed and employed, and for how long |
| `arrears_on_record` | whether earlier debts were paid late |
| `income`, `expenses`, `assets`, `debt` | amounts of money; assets are what the applicant owns |
| `amount`, `price`, `months` | the loan, the price of the purchase, and the time to repay |
| `outcome` | `good` or `bad`; only in the past file |

The applications are real, and we inferred these meanings from the columns' names. Some labels, such as `priv`, have no known meaning: treat them like any other category. The letter is invented.

### How you are scored

A hidden third of the new rows gives you **feedback**, as often as you ask. The other rows give your **final score**, once. They are a validation set and a test set whose answers you cannot see.

| Level | What it needs |
|---|---|
| baseline | no model: refuse everybody |
| good | a model, with a threshold that suits the costs |
| excellent | a model as good as logistic regression with its best threshold, both rules followed, and an estimate within 20% of your score |
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import projects

project = projects.start("loans")
past = pd.read_csv("project_files/loans_past.csv")
new = pd.read_csv("project_files/loans_new.csv")
past.head()

# %% [markdown]
r"""
## 1. Explore and clean the data

Is every value believable? Which values are missing, and do those applicants repay less often? Write your cleaning as a function, so that `past` and `new` get the same treatment. <in-jupyterlab>Add cells as you need them.

<details><summary>Hint 1 of 3</summary>

Try `past.describe()` and `past.isna().sum()`. Read the `max` row.

<details><summary>Hint 2 of 3</summary>

99,999,999 is a code for "unknown". `past.replace(99_999_999, np.nan)` turns it into a missing value.

<details><summary>Hint 3 of 3</summary>

Run `(past["outcome"] == "bad").groupby(past["income"].isna()).mean()`. What would be lost by imputing the median income?

</details>
</details>
</details>
"""

# %%
# Look at the data.

# %% [markdown]
r"""
## 2. The cost and the baseline

Write a function for the lender's cost, and test it on the ten applicants above. Then find the cost of approving everybody in `past`, and of refusing everybody.
"""

# %%
# The cost, and the two policies that need no model.

# %% [markdown]
r"""
---

**End of sitting 1.** <in-jupyterlab>Save the notebook, and when you come back, choose **Run → Run All Cells**. Why is refusing everybody cheaper than approving everybody, when most applicants repay?

## 3. A model and a threshold

Build a pipeline that predicts each applicant's *risk*, the probability of a bad loan. `cross_val_predict`, with `method="predict_proba"`, gives every past applicant a risk from a model that was not trained on them. It returns a column for each class, in sorted order, so check which column is the risk.

Refuse the applicants whose risk is above a threshold, and plot the cost against that threshold. Which threshold would you choose?

<details><summary>Hint 1 of 3</summary>

Use a `ColumnTransformer` that imputes and scales the numbers and one-hot encodes the categories, then `LogisticRegression`. Leave out `application`. `SimpleImputer(add_indicator=True)` also marks which values were missing.

<details><summary>Hint 2 of 3</summary>

With `bad = past["outcome"] == "bad"`, the risks are `cross_val_predict(model, X, bad, cv=5, method="predict_proba")[:, 1]`.

<details><summary>Hint 3 of 3</summary>

For an applicant whose risk is $h$, approving costs $5h$ on average, and refusing costs $1 - h$. At what $h$ are those equal?

</details>
</details>
</details>
"""

# %%
# A model, and its cross-validated cost.

# %% [markdown]
r"""
## 4. Get feedback

<in-jupyterlab>Train on all of `past`, and decide on each row of `new`, in the order of the file. `np.where(risk > threshold, "refuse", "approve")` gives the words. Your `estimate` is your cross-validated cost at that threshold. The feedback also checks the two rules, which you have not applied yet.
"""

# %%
decisions = None  # "approve" or "refuse" for each row of new
estimate = None  # the cost per applicant that you expect

project.submit(decisions, estimate)

# %% [markdown]
r"""
---

**End of sitting 2.** Submitting the same decisions again does not count as another submission, so give a `random_state` to anything random. How close was your estimate?

## 5. Try better features

What would a lender calculate from these columns before deciding? Try two or three such features, and compare them by cross-validation, which has six times as many applicants as the feedback. Expect only a small gain.

<details><summary>Hint 1 of 2</summary>

Try the share of the price that is borrowed, the monthly payment divided by the income, and `np.log1p` of the amounts.

<details><summary>Hint 2 of 2</summary>

`sklearn.metrics.log_loss` of the risks shows a small gain more reliably than the cost does.

</details>
</details>
"""

# %%
# Your experiments.

# %% [markdown]
r"""
---

**End of sitting 3.** Whom do you expect your model to refuse most often?

## 6. Audit the decisions, and follow the rules

An **audit** measures a model separately for each group of people. Audit your cross-validated decisions for applicants aged 25 or under, and for the older ones. Give each group's size, and two rates:

- the **approval rate**, which is the share of the group that you approve;
- the false positive rate, which is the share that you refuse among those who would have repaid.

**Predict first:** if you train without `age`, will the two groups get the same rates? Try it.

<details><summary>Hint</summary>

If `refused`, `bad` and `young` are true-or-false Series, the two rates are `(~refused).groupby(young).mean()` and `refused[~bad].groupby(young).mean()`.

</details>
"""

# %%
# The two rates for each age group, with and without age as a feature.

# %% [markdown]
r"""
Removing a column does not remove its information. Young people have had fewer years in a job and own less, so the model can still tell them apart. A feature that reveals another is called a **proxy**.

So the rules need a step of their own, between the risks and the decisions. Write it, and find its cross-validated cost. The two age groups may have different thresholds: a higher one approves more people. The rules do not depend on the outcomes, so check them directly on `new`, whose young applicants differ a little from those in `past`. <in-jupyterlab>Then set `decisions` and `estimate` again, and call `project.submit` to confirm that both rules are met.

<details><summary>Hint 1 of 2</summary>

For rule 1, refuse wherever `assets` or `debt` is unknown, whatever the risk.

<details><summary>Hint 2 of 2</summary>

For rule 2, use `np.where(young, higher, usual)` as the threshold. Raise `higher` in small steps until the rule holds on `new`.

</details>
</details>
"""

# %%
# Decisions that follow both rules, and their cost.

# %% [markdown]
r"""
## 7. The final score

Make sure that `decisions` and `estimate` belong to the model that you chose. **Only your first final score counts.** Later ones are marked as practice, because you have then seen the test set's result.
"""

# %%
ready = False  # change this to True when you have finished choosing

if ready:
    project.submit(decisions, estimate, final=True)

# %% [markdown]
r"""
Last, answer the lender. <in-jupyterlab>Double-click this cell, and write a few sentences for somebody who has never heard of a threshold.

- **The rule, and what it will cost:** …
- **Whom it refuses most often:** …
- **What would make me distrust it:** …
"""

# %% [markdown] next="week07_support_vector_machines"
r"""
Now compare your work with the [worked solution](solution1_loans.ipynb).

The applications were published by Lluís Belanche Muñoz and Gaston Sanchez.

**Previous:** [From a table to a model](from_table_to_model.ipynb) · **Next:** [Week 7: Support vector machines](week07_support_vector_machines.ipynb)
"""
