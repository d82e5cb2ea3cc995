# %% [markdown]
r"""
# Worked solution 2: Concrete

This is one way to do [Project 2](project2_concrete.ipynb). It begins with a common mistake, and then corrects it. Read it after you have your own final score. It takes about 60 minutes, and running it does not change your results.
"""

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from coursekit import projects

project = projects.start("concrete", rehearsal=True)
past = pd.read_csv("project_files/concrete_past.csv")
new = pd.read_csv("project_files/concrete_new.csv")

# %% [markdown]
r"""
## 1. A quick first attempt

All the columns are numbers, and no value is missing. So it is tempting to drop the exact duplicates, shuffle the rows, and cross-validate boosted trees at once.
"""

# %%
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from xgboost import XGBRegressor

past = past.drop_duplicates()
X, y = past.drop(columns="strength"), past["strength"]


def rmse(h):
    return np.sqrt(np.mean((h - y) ** 2))


shuffled = KFold(5, shuffle=True, random_state=0)
hasty = rmse(cross_val_predict(XGBRegressor(), X, y, cv=shuffled))
print(f"linear regression: {rmse(cross_val_predict(LinearRegression(), X, y, cv=shuffled)):.1f}")
print(f"boosted trees:     {hasty:.1f}")

# %% [markdown]
r"""
The trees seem to have half the error of the baseline. We submit them, with that score as our estimate.
"""

# %%
first_try = project.submit(XGBRegressor().fit(X, y).predict(new), estimate=hasty)

# %% [markdown]
r"""
We estimated 5.0 and scored 6.6, so the estimate is almost a quarter too low. With so few mixes, the cause could be chance. But we have not yet checked that our folds imitate the job.

## 2. What is one row?
"""

# %%
RECIPE = ["cement", "slag", "fly_ash", "water", "plasticizer", "gravel", "sand"]
in_order = past.sort_values([*RECIPE, "age"])
in_order.head(8)

# %% [markdown]
r"""
A row is one *test* of a mix, and the lab tests the same mix at several ages. With shuffled folds, a model that is asked about a mix at 28 days has often been trained on that mix at other ages. That is much easier than predicting a new mix, which is what the brief asks for.

So the folds must keep the rows of each mix together. The brief also warns of rounded copies, and here are three:
"""

# %%
in_order[in_order["cement"].between(141.5, 144)]

# %% [markdown]
r"""
Each of these tests appears twice, once with the amounts rounded to whole kilograms. `drop_duplicates` does not find such copies. Grouping by the exact recipe can put them in different folds, and the model is then validated on a test that it was trained on.

We need to join recipes that differ by at most 2 kg in every ingredient. This is clustering with a known distance and an unknown number of clusters, which SciPy's `fclusterdata` does. The **Chebyshev distance** between two rows is their largest difference in any column.

**Predict first:** how will the three ways of splitting change the trees' score? And linear regression's?
"""

# %%
from scipy.cluster.hierarchy import fclusterdata

recipe = past.groupby(RECIPE).ngroup()
mix = fclusterdata(past[RECIPE], 2, criterion="distance", metric="chebyshev")
print(f"{len(past)} rows, {recipe.nunique()} exact recipes, {len(set(mix))} mixes")


grouped = GroupKFold(5, shuffle=True, random_state=0)


def held_out(model, X, groups=mix):
    return cross_val_predict(model, X, y, cv=grouped, groups=groups)


splits = {}
for name, model in {"linear": LinearRegression(), "trees": XGBRegressor()}.items():
    at_random = rmse(cross_val_predict(model, X, y, cv=shuffled))
    splits[name] = at_random, rmse(held_out(model, X, recipe)), rmse(held_out(model, X, mix))
pd.DataFrame(splits, index=["shuffled", "by exact recipe", "by mix"]).round(1)

# %% [markdown]
r"""
On new mixes the trees score 6.8, close to the feedback. Linear regression hardly changes, because its nine parameters cannot memorize single mixes. **A leak between the folds helps a flexible model most**, so it distorts the comparison of models as well as the estimate. From now on, we always split by mix.

## 3. Better features

Each line below is one mix. We draw a sample of those that were tested at four ages or more.
"""

# %% alt="Against age, each mix's strength climbs steeply and then levels off. Against the logarithm of age, the same lines are nearly straight."
fig, axes = plt.subplots(1, 2, figsize=(9, 3.4), sharey=True)
well_tested = [tests for _, tests in past.groupby(mix) if tests["age"].nunique() >= 4]
for ax, scale in zip(axes, ["linear", "log"], strict=True):
    for tests in well_tested[::4]:
        curve = tests.groupby("age")["strength"].mean()
        ax.plot(curve.index, curve, ".-", color="tab:blue", alpha=0.6)
    ax.set(xscale=scale, xlabel=f"age (days, {scale} scale)")
axes[0].set_ylabel("strength (MPa)")
fig.tight_layout()

# %% [markdown]
r"""
On the left the lines bend sharply, so a model that is linear in `age` fits badly. Against the *logarithm* of age they are nearly straight: each doubling of the age adds about the same strength.

The brief suggests another feature, the ratio of water to cement. Slag and fly ash replace part of the cement, so we also divide the water by the sum of all three, which builders call the *binder*. Neither model can form a ratio by itself. A linear model only adds up its features, and a tree splits on one feature at a time.

**Predict first:** which model will the logarithm help, and which will the ratios help?
"""


# %%
def as_given(table):
    return table[[*RECIPE, "age"]]


def log_age(table):
    return as_given(table).assign(age=np.log(table["age"]))


def with_ratios(table):
    binder = table["cement"] + table["slag"] + table["fly_ash"]
    water = table["water"]
    return log_age(table).assign(to_cement=water / table["cement"], to_binder=water / binder)


# %%
by_columns = pd.DataFrame()
for columns in [as_given, log_age, with_ratios]:
    for name, model in {"linear": LinearRegression(), "trees": XGBRegressor()}.items():
        by_columns.loc[columns.__name__, name] = rmse(held_out(model, columns(past)))
by_columns.round(1)

# %% [markdown]
r"""
The logarithm lowers the error of linear regression from 10.2 to 7.1, close to that of the boosted trees. It does nothing for the trees. They ask only whether the age is above some value, and the logarithm does not change the order of the ages. The ratios help the trees, and add almost nothing to the linear model. **Whether a feature helps depends on the model.**

## 4. Tune the trees

XGBoost's defaults are deep trees and a large learning rate, which suit larger tables than ours. We use a small learning rate and more rounds, and train each tree on a random 70% of the rows. We try only three depths, because with 181 mixes a long search would mostly fit chance.
"""


# %%
def boosted(depth):
    return XGBRegressor(max_depth=depth, n_estimators=300, learning_rate=0.05, subsample=0.7)


by_depth = {depth: held_out(boosted(depth), with_ratios(past)) for depth in [2, 4, 6]}
for depth, h in by_depth.items():
    print(f"depth {depth}: {rmse(h):.1f}")

# %% [markdown]
r"""
All three are better than the default settings. The depth matters little, so we take the middle one.

## 5. Where are the errors?

A builder needs to know more than the average error, so we look at the cross-validated predictions one by one.
"""

# %% alt="Predicted against measured strength for held-out mixes. The dots follow the diagonal, and spread more widely among the strong mixes."
h = by_depth[4]
estimate = rmse(h)

fig, ax = plt.subplots(figsize=(4.6, 4.2))
ax.scatter(h, y, s=12, alpha=0.6)
ax.axline((0, 0), slope=1, color="gray")
ax.set(xlabel="predicted strength (MPa)", ylabel="measured strength (MPa)")
fig.tight_layout()

# %%
residual = y - h
bands = residual.groupby(pd.cut(h, [0, 25, 50, 100]), observed=True)
print(bands.agg(rows="size", rmse=lambda r: np.sqrt(np.mean(r**2))).round(1))
print(f"one test in twenty is weaker than predicted by over {-residual.quantile(0.05):.0f} MPa")

# %% [markdown]
r"""
The errors are larger for stronger mixes. Their direction matters too, although the RMSE ignores it. Concrete that is stronger than predicted wastes some cement, but concrete that is weaker may crack. So an engineer will want the last line of this output.

## 6. Submit
"""

# %%
fold = np.zeros(len(past), dtype=int)
for number, (_, val) in enumerate(grouped.split(past, groups=mix)):
    fold[val] = number
folds = past.assign(fold=fold)

predictions = boosted(4).fit(with_ratios(past), y).predict(with_ratios(new))
feedback = project.submit(predictions, estimate, folds=folds)

# %%
final = project.submit(predictions, estimate, folds=folds, final=True)

# %% [markdown]
r"""
The feedback was better than our estimate, and the final score is worse. Is our validation still wrong, or can chance explain a difference of this size?

We can measure that without new data. The final score comes from 86 mixes. So we draw 86 of our own mixes at random, with replacement, and compute the RMSE of their cross-validated predictions. Repeating this 2,000 times shows how much such a score varies. The method is called the **bootstrap**.
"""

# %%
rng, scores = np.random.default_rng(0), []
squares = (residual**2).groupby(mix).agg(["sum", "size"]).to_numpy()  # a row for each mix
for _ in range(2000):
    total, rows = rng.choice(squares, 86).sum(axis=0)  # with replacement, as in week 13's bagging
    scores.append(np.sqrt(total / rows))

low, high = np.percentile(scores, [2.5, 97.5])
print(f"95% of such sets score between {low:.1f} and {high:.1f}")

# %% [markdown]
r"""
Our final score is inside this range, so chance can explain it. The scorer computes its intervals in the same way. We draw whole mixes because the errors for one mix tend to be alike.

## What we would tell the lab

> For a new mix within the range of your old ones, expect an RMSE of 6 or 7 MPa, and more for strong mixes. About one test in twenty will be at least 9 MPa weaker than predicted. Use the model to choose which mixes to pour, and then test those before anybody builds with them.
>
> Please give each mix a number in your records, so that copies of a test are easy to find.

Our first model was reasonable, but its estimate was much too low. **Find out what one row is before you split the data.** And plot the data before you choose a model: one logarithm made linear regression almost as good as the default trees.

The tests were collected by I-Cheng Yeh.

**Back to:** [Project 2: Concrete](project2_concrete.ipynb) · **Next:** [Week 14: Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb)
"""
