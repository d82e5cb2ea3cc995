# %% [markdown]
r"""
# Project 1: Loans

A lender finances purchases that people pay off month by month, and more than a quarter of its loans go bad. It has sent you its records, and 1,500 applications that are waiting for an answer. **Which should it approve?**

This time nobody will tell you what to type. You have a brief, two files and some empty cells, and you may use any library. Everything that you need is in weeks 1 to 6 and in [From a table to a model](from_table_to_model.ipynb), and looking things up there is part of the job. Expect to be stuck now and then. Give it ten minutes before you open a hint, and open one at a time.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–3: from the file to a first submission | a score, a baseline, a model | 75 minutes |
| 2 | 4–6: improve it, audit it, stand by it | better columns, an audit, a short report | 60 minutes |

## The brief

> Give us "approve" or "refuse" for each new application. When we refuse somebody who would have repaid, we lose the profit on one loan. When we approve a loan that goes bad, we lose **five times** as much. We will judge you by the cost per applicant.
>
> We also need to know beforehand what cost to expect, and whether your rule is harder on some kinds of people than on others.

| | would repay (`good`) | would not (`bad`) |
|---|---|---|
| **approve** | 0 | 5 |
| **refuse** | 1 | 0 |

So if, among ten applicants, you approve one bad loan and refuse two good ones, your score is $(5 + 2) / 10 = 0.7$. Lower is better.

| Column | Meaning |
|---|---|
| `application` | a serial number |
| `age`, `marital_status` | years; five categories |
| `home`, `job`, `years_in_job` | how the applicant is housed and employed, and for how long |
| `arrears_on_record` | whether there is a record of trouble with earlier debts |
| `income`, `expenses`, `assets`, `debt` | amounts of money; the source gives no units |
| `amount`, `price`, `months` | the loan, the price of what it is to buy, and the time to repay it |
| `outcome` | `good` or `bad`; only in the past file |

The applications are real, and came without a guide: the meanings above are read from the names, and what a `home` of `priv` is, we can only guess. The lender's letter and its five to one are made up.

### How you are scored

The new rows have been divided in secret. A third of them give **feedback**, as often as you ask. The others give your **final score**, once. They are week 6's validation set and test set, with one difference: you cannot see the answers to either.

Each score is shown beside three levels. The *baseline* takes no skill. *Good* means that you have found what matters most. *Excellent* is about what the worked solution reaches.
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
## 1. Get to know the file

Is every value believable? Where are the gaps, and who has them? How often does a loan go bad, and for whom? <in-jupyterlab>Add cells as you need them.

<details><summary>Hint 1 of 3</summary>

`past.describe()`, `past.isna().sum()`, and `value_counts()` on the columns of words. Read the `max` row. Then ask the same of `new`.

<details><summary>Hint 2 of 3</summary>

Nobody owns 99,999,999. `past.replace(99_999_999, np.nan)` turns that code into an ordinary gap. Put such repairs in a function, so that `new` gets the same ones.

<details><summary>Hint 3 of 3</summary>

Compare the share of bad loans among those with an income and those without: `(past["outcome"] == "bad").groupby(past["income"].isna()).mean()`. What would be lost by filling those gaps with the median?

</details>
</details>
</details>
"""

# %%
# Look at the data.

# %% [markdown]
r"""
## 2. A score, a baseline and a model

Write a function for the lender's cost. Find what it costs to approve everybody, and to refuse everybody. Then build a model, and measure its cost on past applicants whom it was not trained on.

<details><summary>Hint 1 of 4</summary>

Use a `ColumnTransformer` with a route for numbers and one for words, followed by `LogisticRegression`. Leave out `application`. `SimpleImputer(add_indicator=True)` fills the gaps and also marks where they were.

<details><summary>Hint 2 of 4</summary>

With `bad = past["outcome"] == "bad"`, the call `cross_val_predict(model, X, bad, cv=5, method="predict_proba")[:, 1]`, from `sklearn.model_selection`, gives each past applicant a risk from a model that never saw them.

<details><summary>Hint 3 of 4</summary>

Is your model worse than refusing everybody? `predict` refuses at a risk of 0.5, as if both mistakes cost the same. Plot your cost against the threshold.

<details><summary>Hint 4 of 4</summary>

For an applicant whose risk is $h$, approving costs $5h$ on average, and refusing costs $1 - h$. At what $h$ are those equal?

</details>
</details>
</details>
</details>
"""

# %%
# The cost, and the two policies that need no model.

# %%
# A model, and its cross-validated cost.

# %% [markdown]
r"""
## 3. Get feedback

<in-jupyterlab>Train on all of `past`, and decide on each row of `new`, in the order of the file. Write down your `estimate` *before* you run the cell. At work there is no answer sheet, and knowing how good your model is matters as much as making it good.
"""

# %%
decisions = None  # "approve" or "refuse" for each row of new
estimate = None  # the cost per applicant that you expect

project.submit(decisions, estimate)

# %% [markdown]
r"""
---

**End of sitting 1.** <in-jupyterlab>Save the notebook. When you come back, choose **Run → Run All Cells**. Your submissions are remembered, and handing in the same decisions again does not count as another. Give a `random_state` to anything that shuffles, so that they *are* the same.

## 4. Improve it

Try two or three ideas, and judge each by your own cross-validation. It has six times as many applicants as the feedback, so it is the better judge. The step from good to excellent is small here, and no larger than the luck in a score, so do not spend all day on it. <in-jupyterlab>When you have a better model, set `decisions` and `estimate` afresh in a new cell, and call `project.submit` again.

<details><summary>Hint 1 of 3</summary>

Think as a loan officer would. What would you work out from these columns before deciding?

<details><summary>Hint 2 of 3</summary>

Try the share of the price that is borrowed, and the monthly payment beside the income. Amounts of money are lopsided, so a linear model may prefer `np.log1p` of them.

<details><summary>Hint 3 of 3</summary>

The cost jumps about from one model to the next. The log loss of the cross-validated risks, from `sklearn.metrics.log_loss`, shows a small gain more reliably.

</details>
</details>
</details>
"""

# %%
# Your experiments.

# %% [markdown]
r"""
## 5. Audit it

Your cost is an average, and an average does not say who pays. Each false alarm is a person who would have repaid and was turned away. An **audit** works out the same rate for each group of people separately. Week 14 goes into this properly, and for now one rate will do: **among the applicants who would have repaid, what share do you refuse?** It is week 6's false positive rate, group by group.

Say that 100 young applicants would have repaid and you refuse 30 of them, while among 400 older ones you refuse 80. The rates are 0.30 and 0.20. Could that be luck? A share $p$ measured on $m$ people is seldom off by more than

$$2 \sqrt{\frac{p\,(1 - p)}{m}}$$

which is 0.09 for the young and 0.04 for the others. The ranges just overlap, so you would suspect a gap and not be sure of it. Always give the counts.

Audit your cross-validated decisions by age, with those of 25 or under as one group, and by marital status. Then train the model without those two columns, and audit it again.

**Predict first:** if the model is not told anyone's age, will it treat the ages alike?

<details><summary>Hint 1 of 2</summary>

`pd.cut(past["age"], [17, 25, 35, 50, 70])` sorts the ages into groups.

<details><summary>Hint 2 of 2</summary>

If `refused` and `bad` are true-or-false Series with a row for each past applicant, then `refused[~bad].groupby(groups).agg(["mean", "size"])` gives $p$ and $m$.

</details>
</details>
"""

# %%
# The share of good applicants refused in each group, with its ±.

# %% [markdown]
r"""
<details><summary><b>What to notice, when you have both audits</b></summary>

With a model like the worked solution's, good applicants of 25 or under are refused about twice as often as those over 50. Hiding their age does not change that. Years in the job, assets and housing all go with age, and the model uses those.

</details>

Leaving a column out does not keep its information out, because other columns can stand in for it. They are called **proxies**. So the only way to know how a model treats a group is to measure it. Whether a gap is acceptable is not a question that the data can answer, but the lender cannot even ask it unless you report the gap.

## 6. Stand by it

When you have finished choosing, make sure that `decisions` and `estimate` belong to the model that you chose, and ask for your final score. **Only the first one counts**, and it goes into your progress. You can go on experimenting afterward, but those scores are marked as practice, since a test set that you have seen is no longer a test.
"""

# %%
ready = False  # change this to True when you have finished choosing

if ready:
    project.submit(decisions, estimate, final=True)

# %% [markdown]
r"""
Last, answer the lender. <in-jupyterlab>Double-click this cell, and write a few sentences for somebody who has never heard of a threshold.

- **The rule, and what it will cost:** …
- **Whom it is hardest on:** …
- **What would make me distrust it:** …
"""

# %% [markdown] next="week07_support_vector_machines"
r"""
Now compare your route with the [worked solution](solution1_loans.ipynb), which takes a wrong turn or two of its own.

The applications were published by Lluís Belanche Muñoz and Gaston Sanchez.

**Previous:** [From a table to a model](from_table_to_model.ipynb) · **Next:** [Week 7: Support vector machines](week07_support_vector_machines.ipynb)
"""
