# %% [markdown]
r"""
# Worked solution 1: Loans

This is one way to do [Project 1](project1_loans.ipynb), including ideas that did not help. Read it after you have your own final score. It takes about 65 minutes, and running it does not change your results.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import projects

project = projects.start("loans", rehearsal=True)
past = pd.read_csv("project_files/loans_past.csv")
new = pd.read_csv("project_files/loans_new.csv")

# %% [markdown]
r"""
## 1. The cost and the baseline

Before we build a model, we write down how it will be judged. Then we score the two policies that need no model.
"""


# %%
def cost(refused, bad):
    """Per applicant: 5 for approving a bad loan, and 1 for refusing a good one."""
    return np.mean(5 * (~refused & bad) + (refused & ~bad))


bad = (past["outcome"] == "bad").to_numpy()
everybody = np.ones(len(past), dtype=bool)

print(f"{len(past)} loans, of which {bad.mean():.0%} went bad")
print(f"approve everybody: {cost(~everybody, bad):.2f}")
print(f"refuse everybody:  {cost(everybody, bad):.2f}")

# %% [markdown]
r"""
Refusing everybody costs half as much as approving everybody. So 0.72 is the baseline, and a model that scores above it is worse than no model.

## 2. Explore and clean the data
"""

# %%
past.describe().T[["count", "min", "50%", "max"]].astype(int)

# %% [markdown]
r"""
`income` has a lower count than the other columns, so it has missing values. And somebody seems to own 99,999,999, and to owe it too. That is a code for "unknown", and it identifies the applicants of rule 1. If we left it in, it would dominate the standard deviation of its column, and scaling would give all real amounts almost the same value.

Before we impute the missing incomes, we check whose they are.
"""

# %%
UNKNOWN = 99_999_999
no_income = past["income"].isna()

print(f"assets unknown: {np.sum(past['assets'] == UNKNOWN)} rows")
print(f"income given:   {np.sum(~no_income)} rows, {bad[~no_income].mean():.0%} bad")
print(f"income missing: {np.sum(no_income):4} rows, {bad[no_income].mean():.0%} bad")
print(f"new applicants with no income: {new['income'].isna().sum()}")

# %% [markdown]
r"""
Applicants with no recorded income failed to repay more than twice as often. Imputing the median would make them look average. So we will impute it *and* add a feature that says that it was missing, which is what `add_indicator=True` does. We cannot drop such rows, because new applicants have missing values too, and each needs a decision.

## 3. A first model

Each row is a different person, and there are no dates, so shuffled folds imitate how the model will be used. `cross_val_predict` gives every past applicant a risk, the probability of a bad loan, from a model that was not trained on them. We leave out `application`, which is only a serial number.
"""

# %%
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler


def pipeline(classifier):
    numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
    words = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    routes = [
        ("numbers", numbers, make_column_selector(dtype_include="number")),
        ("words", words, make_column_selector(dtype_exclude="number")),
    ]
    return make_pipeline(ColumnTransformer(routes), classifier)


# %%
def cleaned(table):
    return table.drop(columns=["application", "outcome"], errors="ignore").replace(UNKNOWN, np.nan)


def risks(model, X):
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, X, bad, cv=folds, method="predict_proba")[:, 1]


logistic = pipeline(LogisticRegression(max_iter=1000))
first = risks(logistic, cleaned(past))
print(f"accuracy {np.mean((first > 0.5) == bad):.0%}, cost {cost(first > 0.5, bad):.2f}")

# %% [markdown]
r"""
Four decisions in five are right, and yet the cost is above the baseline. Accuracy counts both kinds of mistake equally, and the lender does not.

## 4. The threshold

Think of one applicant whose risk is $h$. Approving costs 5 with probability $h$, and refusing costs 1 with probability $1 - h$.

| Risk $h$ | Mean cost of approving, $5h$ | Mean cost of refusing, $1 - h$ | Cheaper |
|---|---|---|---|
| 0.1 | 0.5 | 0.9 | approve |
| 0.3 | 1.5 | 0.7 | refuse |

A threshold of 0.5 would approve both. We should refuse whenever $5h > 1 - h$. Adding $h$ to both sides gives $6h > 1$, so the threshold is $1/6$. This argument assumes that the risks are accurate probabilities, so we check it on the data.
"""

# %% alt="The cost falls from 0.72 to about 0.46 near a threshold of one sixth, where the curve is almost flat. It is above 0.72 again at a threshold of 0.5."
thresholds = np.arange(0, 0.71, 0.01)
costs = np.array([cost(first > t, bad) for t in thresholds])

fig, ax = plt.subplots(figsize=(6.4, 3.4))
ax.plot(thresholds, costs, label="logistic regression")
ax.axhline(cost(everybody, bad), color="gray", linestyle="--", label="refuse everybody")
ax.axvline(1 / 6, color="black", linestyle=":", label="one sixth")
ax.set(xlabel="refuse above this risk", ylabel="cost per applicant")
ax.legend(loc="upper center")
fig.tight_layout()

# %%
THRESHOLD = 1 / 6
print(f"at one sixth: {cost(first > THRESHOLD, bad):.2f}")
print(f"the lowest point of the curve: {costs.min():.2f}, at {thresholds[costs.argmin()]:.2f}")

# %% [markdown]
r"""
The same model's cost falls from 0.75 to 0.46. The curve is almost flat near its minimum, and its small bumps depend on a few applicants. So we keep one sixth.

## 5. Would boosted trees help?

In week 6, boosted trees were a strong rival. We try them with their default settings.
"""

# %%
from sklearn.ensemble import HistGradientBoostingClassifier

trees = pipeline(HistGradientBoostingClassifier(random_state=0))
on_seen = trees.fit(cleaned(past), bad).predict_proba(cleaned(past))[:, 1]
on_unseen = risks(trees, cleaned(past))

print(f"on the rows that it was trained on: {cost(on_seen > THRESHOLD, bad):.2f}")
print(f"cross-validated:                    {cost(on_unseen > THRESHOLD, bad):.2f}")

# %% [markdown]
r"""
A cost of 0.14 on the training rows would be a badly wrong estimate. The trees have high variance: on other applicants, they do worse than logistic regression. Week 13 shows how to regularize them. For now we keep the simpler model, and give it better features.

## 6. Better features

A few applicants own dozens of times as much as most do. A [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) makes each doubling count the same, and `log1p`, the log of 1 plus the amount, also works for zero. We add two ratios as well: the share of the price that is borrowed, and the monthly payment relative to the income.

The cost changes only when an applicant crosses the threshold, so it is a noisy measure of small gains. The log loss responds to every applicant's risk.
"""

# %%
from sklearn.metrics import log_loss

SKEWED = ["years_in_job", "income", "expenses", "assets", "debt", "amount", "price"]


def with_logs(table):
    X = cleaned(table)
    X[SKEWED] = np.log1p(X[SKEWED])
    return X


def with_ratios(table):
    borrowed = table["amount"] / table["price"]
    burden = np.log(table["amount"] / table["months"] / table["income"])
    return with_logs(table).assign(borrowed=borrowed, burden=burden)


# %%
tried = {}
for columns in [cleaned, with_logs, with_ratios]:
    risk = risks(logistic, columns(past))
    tried[columns.__name__] = log_loss(bad, risk), cost(risk > THRESHOLD, bad)

pd.DataFrame(tried, index=["log loss", "cost"]).T.round(3)

# %% [markdown]
r"""
Each step lowers the log loss a little, so we keep both. These functions treat each row separately and learn nothing from the table, so they can safely run outside the pipeline.

## 7. The audit

For each age group, we compute the approval rate. We also compute the false positive rate, which is the share that we refuse among those who would have repaid.
"""


# %%
def audit(refused):
    group = np.where(past["age"] <= 25, "25 or under", "over 25")
    table = pd.DataFrame({"bad": bad, "approved": ~refused, "refused": refused}, index=group)
    report = table.groupby(level=0).agg(
        applicants=("bad", "size"), bad=("bad", "mean"), approval_rate=("approved", "mean")
    )
    return report.assign(false_positive_rate=table[~bad].groupby(level=0)["refused"].mean())


by_age = audit(risk > THRESHOLD)
by_age.round(2)

# %% [markdown]
r"""
We approve the young about three fifths as often as the older applicants, and rule 2 asks for four fifths. Loans to the young do go bad more often. But the last column shows the effect on young people who *would* repay: we refuse more than half of them.

An obvious idea is to remove `age` from the features. We remove `marital_status` too, since many countries restrict its use in lending.

**Predict first:** will that close the gap?
"""


# %%
def blinded(table):
    return with_ratios(table).drop(columns=["age", "marital_status"])


blind_risk = risks(logistic, blinded(past))
print(f"cost {cost(blind_risk > THRESHOLD, bad):.2f}")

blind_by_age = audit(blind_risk > THRESHOLD)
blind_by_age.round(2)

# %% [markdown]
r"""
The gap remains. The young have had fewer years in a job, own less and often live with their parents. These features are **proxies** for age: they reveal it to the model. We still leave the two columns out, because the cost is about the same without them.

## 8. Follow the two rules

We apply the rules after the model, when we turn risks into decisions. For rule 1, we refuse everybody with unknown assets or debt. For rule 2, the young get a higher threshold.
"""


# %%
def refuse(table, risk, young_threshold):
    threshold = np.where(table["age"] <= 25, young_threshold, THRESHOLD)
    unknown = (table["assets"] == UNKNOWN) | (table["debt"] == UNKNOWN)
    return (risk > threshold) | unknown.to_numpy()


def approval_ratio(table, refused):
    young = table["age"] <= 25
    return np.mean(~refused[young]) / np.mean(~refused[~young])


# %% [markdown]
r"""
How much higher? For each candidate, we compute the cross-validated cost and the ratio of the two approval rates, which must reach 0.8. The rule concerns the new applications, so we compute their ratio too. That uses none of their outcomes.
"""

# %%
logistic.fit(blinded(past), bad)
new_risk = logistic.predict_proba(blinded(new))[:, 1]

options = pd.DataFrame()
for t in [0.17, 0.20, 0.23, 0.26, 0.29]:
    refused = refuse(past, blind_risk, t)
    options.loc[t, "cost"] = cost(refused, bad)
    options.loc[t, "ratio in past"] = approval_ratio(past, refused)
    options.loc[t, "ratio in new"] = approval_ratio(new, refuse(new, new_risk, t))
options.round(2)

# %% [markdown]
r"""
A threshold of 0.26 is the first here that follows the rule in both files, and it hardly changes the cost. The reason is in section 4: near one sixth, approving and refusing cost almost the same.

This lender allows a threshold that depends on age. Real laws differ, and some forbid it. Week 14 returns to such choices.

## 9. Submit

Our estimate is the cross-validated cost of the whole procedure, with both rules.
"""

# %%
estimate = options.loc[0.26, "cost"]
decisions = np.where(refuse(new, new_risk, 0.26), "refuse", "approve")

feedback = project.submit(decisions, estimate)

# %% [markdown]
r"""
The score is above our estimate, but the estimate is inside the interval. Among 500 applicants, one more bad loan adds 0.01, so the difference is about five loans. Tuning on so few rows would mostly fit chance, so we change nothing.
"""

# %%
final = project.submit(decisions, estimate, final=True)

# %% [markdown]
r"""
## What we would tell the lender

> Refuse applicants whose estimated risk is above 17%, or above 26% if they are 25 or under. Also refuse anybody whose assets or debt are unknown. Expect a cost of about 0.45 per applicant, against 0.72 for refusing everybody. You will refuse about half of all applicants, including nearly two in five of those who would have repaid. Even with your second rule, young people who would repay are refused somewhat more often than older ones.
>
> The thresholds depend on your figure of five to one, and must change if it does. Also, the model has seen only people who were given a loan. It may be wrong about the kinds of applicant whom you have always refused.

Nearly all of the gain over our first model came from the threshold, and only a little from the features. **Work out what each mistake costs before you try a stronger model.**

The applications were published by Lluís Belanche Muñoz and Gaston Sanchez.

**Back to:** [Project 1: Loans](project1_loans.ipynb) · **Next:** [Week 7: Support vector machines](week07_support_vector_machines.ipynb)
"""
