# %% [markdown]
r"""
# Worked solution 1: Loans

This is one way through [Project 1](project1_loans.ipynb), in the order in which the work was done, wrong turns included. Read it after you have your own final score. What is worth comparing is less the model than the moments of doubt: what was checked before it was believed.

It takes about 40 minutes. Running it is a *rehearsal*, and leaves your own results alone.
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
## 1. The score comes first

Before any model, we write down how it will be judged, and try that on the two policies that need no thought.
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
Closing the office costs half as much as lending to all comers. So 0.72 is the score to beat, and a model that scores above it is worse than no model.

## 2. What is in the file?
"""

# %%
past.describe().T[["count", "min", "50%", "max"]].astype(int)

# %% [markdown]
r"""
Two things stand out. `income` has a lower count than the rest, so it has gaps. And somebody seems to own 99,999,999, and to owe it too. That is an old way of writing "unknown". Left in, it would set the scale of its column, and every real amount would be squeezed to the same value.

It is tempting to drop the incomplete rows. First, who is in them?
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
Those who gave no income went bad more than twice as often. The gap is itself a fact about the applicant, and filling it with the median would disguise the riskiest people as average ones. So we will fill it *and* add a column that says that it was filled, which is what `add_indicator=True` does. Dropping the rows was never an option, since the new applicants have gaps too, and each of them needs an answer.

## 3. A first model, and a bad surprise

Each row is another person, and there are no dates, so shuffled folds imitate the use. `cross_val_predict` gives every past applicant a risk from a model that never saw them. We will get a lot out of that one array.

`application` stays out. It is a serial number, and the new ones are all higher than any that the model has seen.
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
Four decisions in five are right, and the lender would do better to refuse everybody. Had we looked only at accuracy, we would have been pleased.

**Predict first:** is it the model that is poor, or something else?

## 4. The threshold

Think of one applicant whose risk is $h$. Approving costs 5 with probability $h$, so $5h$ on average. Refusing costs 1 with probability $1 - h$. We should refuse when

$$5h > 1 - h, \qquad \text{that is, when} \qquad h > \tfrac{1}{6}$$

At a risk of 0.3, approving costs 1.5 and refusing 0.7, and yet `predict` would approve. Its threshold of 0.5 is right only when both mistakes cost the same. The argument needs risks that can be taken at their word, so let us see whether the data agrees with it.
"""

# %% alt="The cost falls from 0.72 to a flat valley near 0.46 around a threshold of one sixth, and is back above 0.72 by a threshold of 0.5."
thresholds = np.arange(0, 0.71, 0.01)
costs = np.array([cost(first > t, bad) for t in thresholds])

fig, ax = plt.subplots(figsize=(6.4, 3.4))
ax.plot(thresholds, costs, label="logistic regression")
ax.axhline(cost(everybody, bad), color="gray", linestyle="--", label="refuse everybody")
ax.axvline(1 / 6, color="black", linestyle=":", label="one sixth")
ax.set(xlabel="refuse above this risk", ylabel="cost per applicant")
ax.legend()
fig.tight_layout()

# %%
THRESHOLD = 1 / 6
print(f"at one sixth: {cost(first > THRESHOLD, bad):.2f}")
print(f"the lowest point of the curve: {costs.min():.2f}, at {thresholds[costs.argmin()]:.2f}")

# %% [markdown]
r"""
The same model goes from 0.75 to 0.46. Nothing else that we do will come near that. The valley has a flat, slightly bumpy floor, and we keep one sixth and do not chase the deepest bump. Section 7 shows why.

## 5. A dead end: a stronger model

Week 6 used boosted trees as a rival that was hard to beat. Surely they will help.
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
For a moment, 0.14 looks like a triumph. It is a textbook case of high variance: on applicants that they have not memorized, the trees do worse than logistic regression. Restrained, they could catch up, and week 13 shows how. But a lender has to explain its refusals, so we go back to the simple model and give it better columns.

## 6. Think like a loan officer

Amounts of money are lopsided: a few people own dozens of times what most do. A [logarithm](math_primer.ipynb#3.-Exponentials-and-logarithms) makes each doubling count the same, and `log1p`, the log of 1 plus the amount, copes with zeros. And an officer would ask two things that no single column answers. How much of the price is borrowed? How heavy is the monthly payment beside the income?

We need a finer instrument to judge such changes. The cost moves only when somebody crosses the threshold, and then by a jump, so it is noisy. Week 3's log loss responds to every applicant's risk.
"""

# %%
from sklearn.metrics import log_loss

LOPSIDED = ["years_in_job", "income", "expenses", "assets", "debt", "amount", "price"]


def with_logs(table):
    X = cleaned(table)
    X[LOPSIDED] = np.log1p(X[LOPSIDED])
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
Each step helps a little, and both measures agree, so we keep them. These functions work on one row at a time and learn nothing from the table, which is why they may stand outside the pipeline.

## 7. A temptation: let the feedback choose

We could now submit a few dozen thresholds and keep whichever the feedback likes best. What would that buy? We can find out at home. Let 500 past applicants play the feedback rows, and the others the final ones, and repeat that 200 times.

**Predict first:** on the other rows, will the tuned threshold beat plain one sixth?
"""

# %%
rng, games = np.random.default_rng(0), []
for _ in range(200):
    few, others = np.split(rng.permutation(len(past)), [500])
    tuned = thresholds[np.argmin([cost(risk[few] > t, bad[few]) for t in thresholds])]
    games.append([[cost(risk[r] > t, bad[r]) for r in (few, others)] for t in (THRESHOLD, tuned)])

means = np.mean(games, axis=0)
pd.DataFrame(means, index=["one sixth", "tuned"], columns=["on the 500", "on the others"]).round(2)

# %% [markdown]
r"""
No. Tuning makes the score that we can see better, and the score that counts worse. It is the first experiment of week 6 over again: the winner of 71 tries is mostly the luckiest.

## 8. Who pays for our mistakes?

At this threshold we refuse a lot of people who would have repaid. The audit asks how they are spread. For each age group, the table gives the share that went `bad` and the mean `risk`. Then it counts the `good` applicants, and gives the share of *them* that we refuse, give or take twice its standard error.
"""


# %%
def audit(risk, groups):
    table = pd.DataFrame({"bad": bad, "risk": risk, "refused": risk > THRESHOLD})
    report = table.groupby(groups, observed=True)[["bad", "risk"]].mean()
    good = table[~bad].groupby(groups, observed=True)["refused"]
    p, m = good.mean(), good.size()
    return report.assign(good=m, good_refused=p, give_or_take=2 * np.sqrt(p * (1 - p) / m))


ages = pd.cut(past["age"], [17, 25, 35, 50, 70])
by_age = audit(risk, ages)
by_age.round(2)

# %% [markdown]
r"""
Someone of 25 or under who would repay is refused 57% of the time, and someone over 50 only 29%. That is far beyond luck. The model is not making it up: the first two columns show that its mean risk for each group is close to the share that really went bad. But it is the good young applicants who pay for the bad ones.

The obvious remedy is to hide age from the model, and marital status with it. Many countries restrict the use of both in lending.

**Predict first:** will that close the gap?
"""


# %%
def blinded(table):
    return with_ratios(table).drop(columns=["age", "marital_status"])


blind_risk = risks(logistic, blinded(past))
estimate = cost(blind_risk > THRESHOLD, bad)
print(f"cost {estimate:.2f}")

blind_by_age = audit(blind_risk, ages)
blind_by_age.round(2)

# %% [markdown]
r"""
Not at all. The young have had fewer years in a job, own less and often live with their parents, so the other columns tell the model what we tried to hide. They are **proxies** for age.

We leave the two columns out all the same, since they buy nothing: the cost is no higher without them. But we must not tell the lender that the model is therefore even-handed. The same audit by marital status shows another limit:
"""

# %%
by_status = audit(blind_risk, past["marital_status"])
by_status.round(2)

# %% [markdown]
r"""
Good single applicants are refused more often than married ones, 53% against 36%. For the divorced there are 13 people to go on, and the honest report is that we cannot tell. Week 14 takes up what can be done about such gaps, and at what price.

## 9. Hand it in

We train on all the past rows, and state our estimate before we see any score.
"""

# %%
logistic.fit(blinded(past), bad)
new_risk = logistic.predict_proba(blinded(new))[:, 1]
decisions = np.where(new_risk > THRESHOLD, "refuse", "approve")

feedback = project.submit(decisions, estimate)

# %% [markdown]
r"""
That is above our estimate, and the urge is to go back and fix something. But look at the interval. One bad loan more or less among 500 moves the cost by 0.01, so the gap is about five unlucky loans. Our own estimate rests on six times as many applicants. The feedback has told us what it can, which is that nothing is broken.
"""

# %%
final = project.submit(decisions, estimate, final=True)

# %% [markdown]
r"""
## What we would tell the lender

> Refuse anyone whose estimated risk is above one in six. Expect a cost of about 0.45 per applicant, against 0.72 for refusing everybody. That means turning away a little over half of all applicants, among them two in five of those who would have repaid. The burden falls hardest on the young, although the model is not told anyone's age. Consider having a person review their refusals.
>
> All this rests on the figure of five to one, which is yours: if it changes, move the threshold. And the model has seen only people who were given a loan. It knows nothing about the kind of applicant whom you have always turned away.

Nearly all of the gain came from one line of algebra about the costs. The stronger model gave nothing, and an hour on the columns gave a little. That is a common pattern: **get the question right before you improve the answer.**

The applications were published by Lluís Belanche Muñoz and Gaston Sanchez.

**Back to:** [Project 1: Loans](project1_loans.ipynb) · **Next:** [Week 7: Support vector machines](week07_support_vector_machines.ipynb)
"""
