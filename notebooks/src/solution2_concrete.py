# %% [markdown]
r"""
# Worked solution 2: Concrete

This is one way through [Project 2](project2_concrete.ipynb), to be read after you have your own final score. It starts with a result that is too good, and spends a while finding out why.

It takes about 40 minutes. Running it is a *rehearsal*, and leaves your own results alone.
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
## 1. Done in five minutes?

The columns are all numbers, there are no gaps, and last week we learned that boosted trees are the thing for tables. So we drop the exact duplicates, as week 6 did, shuffle, and cross-validate.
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
Half the error of the baseline. Let us see what the feedback says.
"""

# %%
first_try = project.submit(XGBRegressor().fit(X, y).predict(new), estimate=hasty)

# %% [markdown]
r"""
We promised 5.0 and got 6.6. With so few mixes that could be bad luck, and it would be comfortable to think so. But we have not even looked at the rows yet.

## 2. What is one row?
"""

# %%
RECIPE = ["cement", "slag", "fly_ash", "water", "plasticizer", "gravel", "sand"]
in_order = past.sort_values([*RECIPE, "age"])
in_order.head(8)

# %% [markdown]
r"""
A row is not a mix. It is one *test* of a mix, and the lab crushes the same mix at several ages. In shuffled folds, a model that is asked about a mix at 28 days has usually seen it at 7 and at 90, and only has to fill in between. The brief asks about mixes that nobody has ever poured.

So the folds must keep each recipe together. Before we trust that, we scroll on through the sorted table, and come upon this:
"""

# %%
in_order[in_order["cement"].between(141.5, 144)]

# %% [markdown]
r"""
Some tests are in the file *twice*, once with the amounts rounded to whole kilograms. The strengths give them away. `drop_duplicates` does not see these twins, and grouping by the exact recipe would put them in different folds, where one hands the model the answer to the other.

We want rows to count as one mix if no ingredient differs by more than 2 kg. That is a clustering, though not week 8's kind, since we know how close is close and not how many clusters there are. SciPy's `fclusterdata` joins all rows that lie within a given distance, and the *Chebyshev* distance between two rows is their largest difference in any column.

**Predict first:** how will the trees score under each of the three ways of splitting? And linear regression?
"""

# %%
from scipy.cluster.hierarchy import fclusterdata

recipe = past.groupby(RECIPE).ngroup()
mix = fclusterdata(past[RECIPE], 2, criterion="distance", metric="chebyshev")
print(f"{len(past)} rows, {recipe.nunique()} exact recipes, {len(set(mix))} mixes")


def held_out(model, X, groups=mix):
    folds = GroupKFold(5, shuffle=True, random_state=0)
    return cross_val_predict(model, X, y, cv=folds, groups=groups)


splits = {}
for name, model in {"linear": LinearRegression(), "trees": XGBRegressor()}.items():
    at_random = rmse(cross_val_predict(model, X, y, cv=shuffled))
    splits[name] = at_random, rmse(held_out(model, X, recipe)), rmse(held_out(model, X, mix))
pd.DataFrame(splits, index=["shuffled", "by exact recipe", "by mix"]).round(1)

# %% [markdown]
r"""
The trees' honest score is 6.8, close to what the feedback said. Linear regression hardly notices the split, because nine parameters cannot memorize anybody. **A leak flatters the flexible model most**, so it spoils the comparison as well as the estimate. From here on, every score is by mix.

## 3. Draw it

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
No wonder that a straight line in `age` did badly. In the *logarithm* of age, the curves are nearly straight: each doubling of the wait adds about the same strength.

The brief held a second clue. Builders go by the ratio of water to cement, and slag and fly ash stand in for part of the cement. A ratio is hard work for both of our models. A linear one can only add columns up, and a tree has to build a slanted boundary out of many small steps.

**Predict first:** which model will the logarithm help, and which the ratios?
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
One logarithm takes linear regression from 10.2 to 7.1, almost level with a hundred boosted trees. It does nothing at all for the trees, which ask only whether the age is above some value, and so care only about order. The ratios go the other way: they help the trees, and add next to nothing to the linear model. **A feature is good for a particular model**, when it says what that model could not say for itself.

## 4. A dead end: curves everywhere

If one curve did so much for the linear model, why not give it all the squares and products?
"""

# %%
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

quadratic = make_pipeline(StandardScaler(), PolynomialFeatures(2), Ridge(alpha=10))
curved = held_out(quadratic, with_ratios(past))
curved_shuffled = rmse(cross_val_predict(quadratic, with_ratios(past), y, cv=shuffled))

print(f"shuffled {curved_shuffled:.1f}, by mix {rmse(curved):.1f}")
print(f"its worst miss on a new mix: {np.abs(curved - y).max():.0f} MPa")

# %% [markdown]
r"""
Shuffled folds would have called this a step forward. By mix, it is a step back, and the worst miss says why. Some mixes are unlike all the others, and beyond the examples a polynomial shoots off. Since RMSE squares the errors, a few wild answers outweigh many small gains. Trees go flat where the data ends, which here is a virtue.

## 5. Tune a little

XGBoost's defaults are deep trees and large steps, which suit larger tables than ours. Week 13's recipe was a small learning rate, and more rounds. We also show each tree a random 70% of the rows, and try a few depths. With 181 mixes, a long search would mostly find luck.
"""


# %%
def boosted(depth):
    return XGBRegressor(max_depth=depth, n_estimators=300, learning_rate=0.05, subsample=0.7)


guesses = {depth: held_out(boosted(depth), with_ratios(past)) for depth in [2, 4, 6]}
for depth, h in guesses.items():
    print(f"depth {depth}: {rmse(h):.1f}")

# %% [markdown]
r"""
The depth matters little, so we stop, and take the middle one. All that tuning gained about as much as the two ratios did.

## 6. Where is it wrong?

One number is not enough for somebody who is going to build with this.
"""

# %% alt="Predicted against measured strength for held-out mixes. The dots follow the diagonal, and spread more widely among the strong mixes."
h = guesses[4]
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
The misses grow with the strength. And the two directions are not alike in life, though they are in RMSE: concrete that is stronger than promised wastes some cement, and concrete that is weaker may crack. The last line is the one that an engineer will want.

## 7. Hand it in
"""

# %%
predictions = boosted(4).fit(with_ratios(past), y).predict(with_ratios(new))
feedback = project.submit(predictions, estimate)

# %%
final = project.submit(predictions, estimate, final=True)

# %% [markdown]
r"""
The feedback was better than our estimate, and the final score is worse. Did we fool ourselves again? The remark asks whether our folds kept the mixes together, and this time they did. Choosing the best of a dozen models flattered us a little. But mostly, the final mixes are harder for everybody: the levels are all higher there. We can see how much a few dozen mixes vary without any new data, by scoring random sets of 86 of our own.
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
Our final score is inside that range, so luck is explanation enough. This is the **bootstrap**, and it is how the project works out its own intervals. Note that it draws whole mixes, for the same reason that the folds do.

## What we would tell the lab

> For a new mix within the range of your old ones, expect the prediction to be off by 6 or 7 MPa as an RMSE, and by more for strong mixes. About one test in twenty will come out some 9 MPa weaker than predicted, or worse. Use the model to choose which mixes are worth pouring, and then test those. It is no substitute for the test.
>
> Some results are in your file twice, once rounded.

The five-minute model was not a bad one. What was bad was the promise that came with it. **Find out what one row is before you split**, and draw the data before you choose a model: one logarithm brought a straight line almost level with the trees.

The tests were collected by I-Cheng Yeh.

**Back to:** [Project 2: Concrete](project2_concrete.ipynb) · **Next:** [Week 14: Content recommenders and fairness](week14_content_recommenders_and_fairness.ipynb)
"""
