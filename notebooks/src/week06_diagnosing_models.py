# %% [markdown]
r"""
# Week 6: Diagnosing models

Your model for house prices is finished, and on new houses it is not good enough. What now? You could collect more houses, or measure more things about each. You could add features or drop some, raise λ or lower it. Some of these take a minute and some take
six months, and some will hardly help at all. This week is about finding out which, *before* you spend the six months. By the end you will be able to:

- choose between models without fooling yourself, using a **validation set** or **cross-validation**;
- tell **high bias** from **high variance** with a **learning curve**, and pick the remedy that fits;
- let a model's mistakes tell you what to work on;
- judge a detector of something rare by its **precision** and **recall**, and set its threshold.

This is a double week. Part A finds out what is wrong with a model. Part B asks whether you are measuring the right thing.

| Sitting | Sections | You write | Time |
|---|---|---|---|
| 1 | 1–2: choosing fairly | `split_rows`, `choose_lambda`, `cross_validation_error` | 60 minutes |
| 2 | 3–7: bias, variance and their cures | `learning_curve` | 70 minutes |
| 3 | 8–10: mistakes, and rare classes | `precision_recall`, `f1_score` | 50 minutes |
| 4 | 11–14: thresholds, more data, the quiz; on your own | `best_threshold` | 75 minutes |
"""

# %%
from functools import partial

import numpy as np
import pandas as pd

from coursekit import check, datasets, hint, quiz, show_source, solution
from coursekit.labs import week06 as labs
from coursekit.models import (
    features,
    logistic,
    metrics,
    network,
    ridge,
    selection,
    simple,
    vocabulary,
)
from coursekit.plots import charts
from coursekit.plots import week06 as plots

# %% [markdown]
r"""
# Part A: What is wrong with my model?

## 1. Three sets

Since week 2 we have held some examples back, because a model's error on its own training set is too kind. The usual cut is 70% for training and 30% for the test. That is enough as long as there is one model. But soon there are twelve, one for each degree of polynomial, and it is tempting to score
them all on the test set and report the winner.

To see what that does we need to know the truth, so for now the data is generated: a smooth wave, plus random **noise** with a [standard deviation](math_primer.ipynb#7.-Mean,-variance-and-the-Gaussian) of 1. A model's **error on a set** is week 1's cost: half the mean of its squared errors there. Even the true wave misses by the noise, whose squares average $1^2$, so its own error is 0.5. No model can do better in the long run.

`ridge.fit(X, y, lam)` is week 3's regularized linear regression, with the scaling and the column of ones handled inside. `ridge.error(theta, X, y)` is the error.
"""


# %%
def wave(x):
    return 3 * np.sin(2.6 * x + 0.6)


def measure(m, rng):
    x = rng.uniform(-1, 1, m)
    return x, wave(x) + rng.normal(size=m)


x_all, y_all = measure(10_000, np.random.default_rng(0))
powers = features.polynomial_features(x_all, 12)  # its first d columns make a model of degree d

line, sample = np.linspace(-1, 1, 100), (x_all[:50], y_all[:50])
alt = "Fifty points scattered around a wave that dips, then rises to a crest."
charts.curves(line, {"the wave": wave(line)}, ("x", "y"), alt, points=sample)

# %% [markdown]
r"""
Here is the tempting procedure, carried out 100 times on different examples. Each time we train twelve models on 35 examples, pick the best on 15 more, and then try the winner on 2,000 that played no part. We report the **median** of the 100 results, which is the middle one.

**Predict first:** the 15 were never trained on. Is the winner's error on them a fair estimate?
"""

# %%
reported, actual = [], []
fresh = np.arange(8000, 10_000)
for start in range(0, 5000, 50):
    seen, held = np.arange(start, start + 35), np.arange(start + 35, start + 50)
    thetas = {d: ridge.fit(powers[seen, :d], y_all[seen]) for d in range(1, 13)}
    on_held = {d: ridge.error(thetas[d], powers[held, :d], y_all[held]) for d in thetas}
    winner = sorted(on_held, key=on_held.get)[0]
    reported.append(on_held[winner])
    actual.append(ridge.error(thetas[winner], powers[fresh, :winner], y_all[fresh]))

print(f"the winner's median error where it was chosen: {np.median(reported):.2f}")
print(f"its median error on fresh examples:            {np.median(actual):.2f}")

# %% [markdown]
r"""
No. We would report a model as good as the true wave, and deliver one that is a fifth worse. On only 15 examples, some models score well by luck. Picking the lowest of twelve errors favors the lucky ones, and their luck does not last. In effect, we fitted the degree to the test set.

So the examples are dealt into three sets, usually 60/20/20:

| Set | Its job | Its error |
|---|---|---|
| **training** | fit $\theta$ | $J_\text{train}$ |
| **validation** (also called the dev set) | choose everything else: degree, λ, features, threshold | $J_\text{val}$ |
| **test** | score the final model, once | $J_\text{test}$ |

A setting that you choose, such as the degree or λ, is called a **hyperparameter**, to tell it from the parameters $\theta$ that training fits. The "new" tumors and digits on which we tried out settings in weeks 3 to 5 were validation sets without the name.

### Exercise: split the rows

Tables often arrive sorted by date or by class, so shuffle before you cut. `rng.permutation(m)` gives the numbers 0 to $m - 1$ in a random order. Cut that array in two places, so that no row is left over, and `round` the two positions, since a slice needs whole numbers. Return row numbers and not the rows themselves, so that one split serves both `X[train]` and `y[train]`.
"""


# %%
def split_rows(m, rng):
    """Deal the row numbers 0 … m - 1 at random into 60%, 20% and 20%.

    m:       the number of examples
    rng:     a NumPy random generator
    returns: three arrays of row numbers: training, validation, test
    """
    raise NotImplementedError


check(split_rows)

# %% [markdown]
r"""
## 2. Choosing the degree and λ

Our generated rows are in random order already, so we can simply cut. To make things hard, we train on only the first 50 of the training rows, and keep the rest for when we want to buy more data.
"""

# %%
x, y = x_all[:6000], y_all[:6000]
x_val, y_val = x_all[6000:8000], y_all[6000:8000]
X_50, y_50, X_val = powers[:50], y[:50], powers[6000:8000]

by_degree = {}
for d in [1, 2, 3, 4, 6, 9, 12]:
    theta = ridge.fit(X_50[:, :d], y_50)
    by_degree[d] = ridge.error(theta, X_50[:, :d], y_50), ridge.error(theta, X_val[:, :d], y_val)
    print(f"degree {d:2}: training {by_degree[d][0]:.2f}, validation {by_degree[d][1]:.2f}")

# %% [markdown]
r"""
The training error only ever falls, since each polynomial can do all that the one before it could. So it cannot choose the degree for us. The validation error falls and then rises again, and we take the bottom of that U, at degree 3 or 4. (The training error starts out the higher because these 50 happen to be noisy: the wave itself scores 0.57 on them.)

The other way is to keep degree 12 and choose λ. Try 0, then 0.01, and keep doubling up to 10.24. If the winner is at the top of the ladder, add more rungs. The regularization penalty is there to steer the training, and nobody who uses the predictions cares how large your weights are. So we **train with the penalty and measure without it**:

$$J_\text{val}(\theta) = \frac{1}{2 m_\text{val}} \sum_{i=1}^{m_\text{val}} \left( h_\theta(x_\text{val}^{(i)}) - y_\text{val}^{(i)} \right)^2$$

The same goes for $J_\text{train}$ and $J_\text{test}$. For a classifier, the error can be the log loss or the share of wrong answers.

### Exercise: choose λ

Your function is handed `fit` and `error` as arguments, so it will work for any model. `np.argmin` gives the position of the smallest entry in a list.
"""


# %%
def choose_lambda(fit, error, X, y, X_val, y_val, lambdas):
    """The λ whose model has the lowest validation error.

    fit:     fit(X, y, lam) gives theta
    error:   error(theta, X, y) gives one number
    lambdas: a list of values to try
    returns: one of them
    """
    raise NotImplementedError


check(choose_lambda)

# %%
LADDER = [0] + [0.01 * 2**k for k in range(11)]
lam_50 = selection.choose_lambda(ridge.fit, ridge.error, X_50, y_50, X_val, y_val, LADDER)

theta = ridge.fit(X_50, y_50, lam_50)
print(f"λ = {lam_50}: validation error {ridge.error(theta, X_val, y_val):.2f}")

# %% [markdown]
r"""
With the right λ, degree 12 is as good as the best degree was.

### Cross-validation: when examples are few

We have been spoiled, with 2,000 validation examples. Suppose that 50 examples are all we have for training and choosing. Set aside 10, and the choice rests on those 10. Set aside more, and little is left to train on.

The way out is to take turns. Cut the examples into $k$ parts, called **folds**. Each fold serves once as the validation set, while a new model trains on the others.
"""

# %%
plots.folds(5, alt="Five rounds. In each, a different fold validates and the other four train.")

# %% [markdown]
r"""
This is **k-fold cross-validation**, and its result is the mean of the $k$ validation errors. If five rounds give 0.4, 0.9, 0.5, 0.6 and 0.6, it is 0.6. Every example has now been predicted once, by a model that never saw it. The price is $k$ trainings, so $k$ is usually 5 or 10.

Do this for each setting, choose the one with the lowest result, and train a last model with it on *all* the folds. The test set stays out of it.

### Exercise: cross-validate

The rows arrive shuffled, so keep their order. `np.array_split(np.arange(5), 2)` cuts row numbers into folds, here `[0, 1, 2]` and `[3, 4]`. `np.delete(np.arange(5), fold)` gives the row numbers outside a fold.
"""


# %%
def cross_validation_error(fit, error, X, y, k):
    """The mean, over k folds, of the error on a fold after training on the other rows.

    fit:     fit(X, y) gives theta
    error:   error(theta, X, y) gives one number
    returns: one number
    """
    raise NotImplementedError


check(cross_validation_error)

# %% [markdown]
r"""
Is it worth it? We choose the degree both ways, on each of 50 different sets of 50 examples.

**Predict first:** which way will find the bottom of the U, degree 3 or 4, more often?
"""


# %%
def one_split(X, y):
    return ridge.error(ridge.fit(X[:40], y[:40]), X[40:], y[40:])


five_folds = partial(selection.cross_validation_error, ridge.fit, ridge.error, k=5)
picks = {"one split": [], "five folds": []}
for name, judge in zip(picks, [one_split, five_folds], strict=True):
    for rows in np.split(np.arange(2500), 50):
        errors = {d: judge(powers[rows, :d], y[rows]) for d in range(1, 10)}
        picks[name].append(sorted(errors, key=errors.get)[0])
    print(f"{name:>10}: degree 3 or 4 in {np.isin(picks[name], [3, 4]).sum()} sets of 50")

# %% [markdown]
r"""
Five folds find it more than twice as often, from the very same examples. (`partial` makes a copy of a function with some arguments filled in.)
"""

# %% [markdown]
r"""
---

**End of sitting 1.** You can now choose a setting fairly: fit on some examples, choose on others, and keep the test set for last. When examples are few, let them take turns. Next we ask why the validation error makes a U at all. <not-on-web>When you come back, click the next cell and choose **Kernel → Restart Kernel and Run up to Selected Cell**.</not-on-web>
"""

# %% [markdown]
r"""
## 3. Bias and variance

Imagine 500 people who each take their own measurements of the wave and fit their own polynomial. Their fits can miss the truth in two ways. They can all be off *in the same direction*, so that even their average is wrong. That is **bias**. Or they can *disagree with each other*, because each has followed the noise in their own measurements. That is **variance**.

### Lab: five hundred training sets

Everyone measures at the same $m$ evenly spaced points, and gets different noise. On the right, each bar splits their error on new examples into noise, bias and variance. Raise the degree to 12. Then raise $m$.

**Predict first:** which of the three parts will more examples shrink?
"""

# %%
labs.many_training_sets(wave).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

The variance. At degree 1 it all but vanishes as $m$ goes from 20 to 300, and the bias hardly moves. Three hundred points tell you very precisely where the best straight line is, and it is still a straight line.

</details>

At degree 1 the fits agree closely, and are all wrong together. From degree 3 on, their average lies almost on the truth, and each further degree only adds scatter. A falling bias plus a rising variance makes the U.

Write $f$ for the truth, $h$ for one person's fit, and $\bar{h}$ for the average of all the fits. Take each mean over every $x$ and every person. For squared error, the three parts add up exactly:

$$\text{error on new examples} = \text{noise} + \underbrace{\tfrac{1}{2}\,\text{mean of } (\bar{h} - f)^2}_{\text{bias}^2} + \underbrace{\tfrac{1}{2}\,\text{mean of } (h - \bar{h})^2}_{\text{variance}}$$

Try it at one $x$, with no noise. The truth is 5, and three people predict 6, 7 and 8. Their average, 7, is off by 2, so bias² is $\frac{1}{2} \cdot 2^2 = 2$. They differ from that average by −1, 0 and 1, so the variance is $\frac{1}{2} \cdot \frac{1 + 0 + 1}{3} = \frac{1}{3}$. Their errors are 1, 2 and 3, and indeed $\frac{1}{2} \cdot \frac{1 + 4 + 9}{3} = 2\frac{1}{3}$.

Remember what you saw when you raised $m$: **for a fixed model, more examples mainly remove variance.**

## 4. High compared with what?

In real life you have one training set and no true curve. What you can measure is $J_\text{train}$ and $J_\text{val}$, and you need one more number to read them by.

Suppose that a speech recognizer gets 12% of its training clips wrong. That sounds like underfitting, until you learn that the clips are so noisy that people get 11% wrong. A **baseline** is an error that you have reason to think is within reach. It can come from **people** doing the same task, from a **rival** method, or from an **earlier model**.
For the wave we know it exactly: 0.5. Think of a staircase with two steps. The first leads from the baseline up to the training error, and the second from there up to the validation error:

$$\text{baseline} \quad \xrightarrow{\text{ bias step }} \quad J_\text{train} \quad \xrightarrow{\text{ variance step }} \quad J_\text{val}$$

| Baseline | Training | Validation | Verdict | Because |
|---|---|---|---|---|
| 11% | 12% | 13% | **good fit** | both errors are close to the baseline |
| 11% | 19% | 20% | **high bias** | it cannot even do the examples it has seen |
| 11% | 10% | 20% | **high variance** | what it learned does not carry over |
| 11% | 19% | 30% | **both** | it misses the pattern and still fits noise |

"Both" is no contradiction. A model can have a hundred useless features to overfit with, and lack the one that matters.

The labs draw the bias step as an orange bar, and the variance step as a purple one. They call a step large when the error rises by more than a quarter, which is our own convention. A model that only overfits should beat the baseline on its own examples. So beside a large purple bar, even a little orange counts as "both".

### Lab: validation curves

A **validation curve** plots both errors against one setting of the model. On the left the degree varies, and in the middle λ does, always with 50 examples. The green band marks a good fit, and the map on the right gives the verdict for each pair. One training set gives jumpy curves, so the lab plots the median over 101 of them.

The curves grow as you drag. Take **degree** slowly up to 12, and then take **λ** all the way to the right.

**Predict first:** at which end of the degree curve will you find high variance? And at which end of the λ curve?
"""

# %%
labs.validation_curves(x, y, x_val, y_val, 0.5, 50, choose_lambda).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

At the right of the degree curve, and at the left of the λ curve. On the map, no λ rescues degree 1 or 2, while every higher degree has a stretch of green. So if in doubt, take the more flexible model, and let λ restrain it.

</details>

A higher degree gives the model freedom and a larger λ takes it away, so the two pictures are roughly mirror images. Both ends of a U have a high validation error. To tell which end you are at, look at the training error: **low means variance, and high means bias.**

## 5. Learning curves

The expensive question is whether to collect more data. You cannot try data that you do not have, but you can try having *less*, and see where the trend points. A **learning curve** plots both errors against the number of training examples. For each size $m$:

1. train a new model on the first $m$ examples;
2. measure its training error on **those $m$ examples**;
3. measure its validation error on **the whole validation set**.

Expect the training error to *rise* with $m$. A line can pass exactly through two points, noise and all, but not through twenty. The validation error should fall, as the line gets harder to mislead.

### Exercise: the learning curve
"""


# %%
def learning_curve(fit, error, X, y, X_val, y_val, sizes):
    """Both errors, for a model trained on the first m examples, for each m in sizes.

    fit:     fit(X, y) gives theta
    error:   error(theta, X, y) gives one number
    returns: the training errors and the validation errors, each as long as sizes
    """
    raise NotImplementedError


check(learning_curve)

# %% [markdown]
r"""
### Lab: diagnose and cure

On the left is the fit to $m$ examples. On the right, the thin lines are what `learning_curve` gives for that one order of the rows. The thick lines, and the verdict, are medians over 101 shuffles. A triangle marks an error that is off the chart.

The model starts with high variance, and the caption offers three cures, which the lab found by trying them. Apply each, going back to the start in between. Then drag λ all the way to the right. Finally, put λ back, set the degree to 1, and try to cure *that* with $m$.

**Predict first:** with λ far too large, will the gap between the two curves be wider than now, or narrower?
"""

# %% notches={"λ": [1e-06, 0.001, 0.1, 1, 3, 10, 30, 1000], "degree": [1, 2, 3, 4, 8, 12], "m": [5, 20, 50, 100, 200, 500, 1000]}
clinic = labs.learning_curves(x, y, x_val, y_val, 0.5, learning_curve)
clinic.show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Narrower, and that is not good news. The gap closes because the training error climbs up to the validation error. On the way, λ passes through a good fit near 0.1, and then a notch of "both", where the fit is already too stiff and the gap is still open.

Look at the thin lines as well. Below about 50 examples, one shuffle can point the wrong way. With your own data, average a few before you believe a bump.

</details>

You have now seen the two shapes to look for:

- **High variance** is a wide gap, with the validation curve still falling. More examples will help.
- **High bias** is two curves that have met, well above the baseline. At degree 1, the validation error is about 1.4 with 50 examples, and still 1.4 with 1,000.

One exception is worth knowing. With a large λ, more examples lower *both* errors. The penalty is weighted by $\lambda/m$, so raising $m$ weakens it. Lowering λ would do the same for free.

### Take your cure with you

We gave this lab a name, so we can ask it: `clinic.settings` is a dictionary of where its sliders stand, and `clinic.reading` holds the numbers behind its picture. <in-jupyterlab>Leave the sliders on a λ that you like, and run the next cell to train that model for yourself. Until you move them, you get the overfitted model that the lab opens on.
"""

# %%
found, typical = clinic.settings, clinic.reading
lam, degree, m = found["lam"], found["degree"], found["m"]

terms = features.polynomial_features(x_all - x.mean(), degree)  # the lab centers x first
my_theta = ridge.fit(terms[:m], y[:m], lam)
my_error = ridge.error(my_theta, terms[6000:8000], y_val)

print(f"λ = {lam}, degree {degree}, m = {m}: {typical['verdict']}")
print(f"validation error: {my_error:.2f} for this model, {typical['val']:.2f} for the median one")

# %% [markdown]
r"""
The first error is the height of the thin red line at your $m$, and the second is the red dot on the thick one. They differ by the luck of which $m$ examples you drew. <in-jupyterlab>Run the cell again after each drag.

## 6. What to try next

The list from the top of the page now sorts itself:

| If you see | Try | Do not bother with |
|---|---|---|
| **high variance** | more examples; fewer features or a lower degree; a larger λ | a more flexible model |
| **high bias** | new features; a higher degree; a smaller λ | more examples |
| **both** | better features first, then the cures for variance | λ alone, which trades one for the other |

For a neural network, size plays the part of the degree. Here are three networks, trained briefly on 1,000 of week 4's digits, and validated on 1,000 more. `network.train` hands over the weights after every epoch, and `*_, weights =` keeps only the last.

**Predict first:** the largest has about 80 weights for every example. Will it do worse on new digits than the middle one?
"""

# %%
digits = datasets.load("digits")
pixels, digit = digits["pixels"][:2000] / 255, digits["labels"][:2000]

X_ink, Y_ink = pixels[:1000], network.one_hot(digit[:1000], classes=10)
settings = {"lam": 0.3, "alpha": 1, "epochs": 25, "batch_size": 50}
by_size = {}
for units in [3, 25, 100]:
    rng = np.random.default_rng(0)
    initial = network.initialize([784, units, 10], 0.12, rng)
    *_, weights = network.train(initial, X_ink, Y_ink, rng=rng, **settings)
    wrong = network.predict(weights, pixels) != digit
    on_seen, on_new = wrong[:1000].mean(), wrong[1000:].mean()
    by_size[units] = on_seen, on_new
    print(f"{units:3} hidden units: training error {on_seen:3.0%}, validation error {on_new:3.0%}")

# %% [markdown]
r"""
No. Three hidden units are too few, and fail even on the training set. The other two have high variance, but four times the size has done no harm. That is typical: a large network with a suitable λ is seldom worse than a small one, and mostly costs time. So with networks the recipe is to grow until the training error is
acceptable, and then add data until the validation error is.

### Lab: real houses

Back to Dean De Cock's houses in Ames, with prices in thousands of dollars. On his advice we leave out the five above 4,000 sq ft. Nobody knows the noise in house prices, so our baseline is a rival: scikit-learn's boosted trees, a strong all-purpose method that you will build in week 13. All that we need from it now is its validation error, rounded to the nearest ten.
"""

# %%
from sklearn.ensemble import HistGradientBoostingRegressor

houses = datasets.load("houses").query("area < 4000")
price = houses["price"].to_numpy() / 1000
train, val, test_set = selection.split(len(houses), np.random.default_rng(0))


def rival_error(columns):
    X = houses[columns].to_numpy()
    rival = HistGradientBoostingRegressor().fit(X[train], price[train])
    return round(np.mean((rival.predict(X[val]) - price[val]) ** 2) / 2, -1)


THREE = ["area", "year_built", "basement_area"]
homes, rival_on_three = houses[THREE].to_numpy(), rival_error(THREE)

# %% [markdown]
r"""
With three features there is no curve to draw, so the left panel sets predicted prices against actual ones. A perfect model would put every house on the diagonal. A prediction too wild to fit in the panel is drawn at its edge.

**Predict first:** is the best degree for 30 houses also the best for 1,000? Try each **degree** at both.
"""

# %% notches={"λ": [1e-06, 0.001, 0.3, 1, 3, 10, 30, 100, 300, 1000], "degree": [1, 2], "m": [5, 10, 30, 50, 150, 200, 300, 500, 1000]}
PRICE = ("", "price (thousands of dollars)")
home_sets = homes[train], price[train], homes[val], price[val]

labs.learning_curves(*home_sets, rival_on_three, learning_curve, PRICE, shuffles=31).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

No. Leave λ at its smallest. With 30 houses, degree 1 is the best of the four, and degree 4, with its 34 terms, is wildly wrong. With 1,000 houses, degree 1 is the only one that has high bias, and degree 4 is almost level with the rival.

</details>

So a verdict belongs to a model *and* an amount of data. The more examples you have, the more flexible a model you can afford.

### The loop

In practice you go around a loop: **choose** a model, **train** it, **diagnose** it, and let the diagnosis make the next choice. Here is the loop on all the training houses, against a rival that may use seven columns. `attempt` is one round: it builds the polynomial terms, picks the best of the λs on offer, trains, and prints the verdict.
"""

# %%
SEVEN = [*THREE, "garage_cars", "bedrooms", "fireplaces", "year_remodeled"]
goal = rival_error(SEVEN)


def attempt(columns, degree, lambdas=(0,)):
    _, mu, sigma = features.scale_features(houses[columns].to_numpy()[train])
    X = features.polynomial_terms((houses[columns].to_numpy() - mu) / sigma, degree)
    sets = X[train], price[train], X[val], price[val]
    lam = selection.choose_lambda(ridge.fit, ridge.error, *sets, lambdas)
    theta = ridge.fit(X[train], price[train], lam)
    J_train, J_val = (ridge.error(theta, X[rows], price[rows]) for rows in (train, val))
    verdict = selection.verdict(J_train, J_val, goal)
    print(f"{X.shape[1]:5} {lam:6} {J_train:9.0f} {J_val:11.0f}  {verdict}")
    return verdict, theta, X


# %%
print(f"terms      λ  training  validation  against a baseline of {goal:.0f}")
rounds = [
    attempt(["area"], degree=1),  # start simple
    attempt(SEVEN, degree=1),  # bias, so add features
    attempt(SEVEN, degree=4),  # still bias, so add powers and products
    attempt(SEVEN, degree=4, lambdas=[0.01 * 2**k for k in range(10, 18)]),  # variance, so raise λ
]

_, house_theta, house_terms = rounds[-1]
house_test_error = ridge.error(house_theta, house_terms[test_set], price[test_set])
print(f"test error of the last: {house_test_error:.0f}")

# %% [markdown]
r"""
Four rounds, and no guessing. The third made the validation error *worse*, and without a diagnosis we might have retreated to degree 1. But its training error was low, so the bias was gone. What remained was variance, which a larger λ cures. Only when all the choosing was over did we look at the test set.

## 7. Two questions to settle

### Is a wide gap bad news, and a narrow one good?

**Predict first:** at 30 examples, degree 1 has a narrow gap and degree 12 a wide one. Which gains more from 1,000?
"""

# %%
gains = {}
for d in [1, 12]:
    curves = []
    for start in range(0, 5000, 200):  # 25 training sets, of which we take the median
        rows = np.arange(start, start + 1000)
        sets = powers[rows, :d], y[rows], X_val[:, :d], y_val
        curves.append(selection.learning_curve(ridge.fit, ridge.error, *sets, [30, 1000]))
    gains[d] = np.median(curves, axis=0)
    for m, J_train, J_val in zip([30, 1000], *gains[d], strict=True):
        print(f"degree {d:2}, m = {m:4}: training {J_train:.1f}, validation {J_val:.1f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Degree 12 does. It goes from the worse of the two to nearly perfect, while degree 1 stays well above the baseline.

</details>

A wide gap is exactly when more data helps. A narrow gap is good news only if both errors are low.

### Does high variance just mean a wiggly curve?

We fit each of two models to 50 training sets. A *turn* is a place where the fit changes from rising to falling, or back.

**Predict first:** which changes more from one training set to the next: degree 12 through 2,000 points of a fast ripple, or a straight line through 4 points of it?
"""

# %%
rng, grid = np.random.default_rng(0), np.linspace(-0.95, 0.95, 200)

shapes = {}
for d, m in [(12, 2000), (1, 4)]:
    fits = []
    for _ in range(50):
        where = rng.uniform(-1, 1, m)
        ripple = np.sin(9 * where) + rng.normal(0, 0.5, m)
        theta = ridge.fit(features.polynomial_features(where, d), ripple)
        fits.append(ridge.predict(theta, features.polynomial_features(grid, d)))
    rising = np.diff(fits[0]) > 0  # each value minus the one before it
    turns = np.sum(rising[1:] != rising[:-1])
    shapes[d] = turns, np.var(fits, axis=0).mean() / 2
    print(f"degree {d:2}, m = {m:4}: {turns} turns, variance {shapes[d][1]:.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The straight line, by hundreds of times. The polynomial wiggles because the truth does, and it makes the *same* wiggles every time.

</details>

Variance is how much the fit changes when the training set changes. Wiggles are a common symptom of that, and no more.
"""

# %% [markdown]
r"""
---

**End of sitting 2.** You can read three numbers in order: baseline, training error, validation error. A large first step is bias, and wants a more flexible model. A large second step is variance, and wants more data or more regularization. But one error can hide which examples go wrong, and that is our next question.
"""

# %% [markdown]
r"""
# Part B: Am I measuring the right thing?

## 8. Start simple

Suppose that you have to build a spam filter. You could count exclamation marks, study the sender's address, or hunt for misspellings, and it is hard to guess which will matter. So build the simplest thing that works, today. Plot its learning curve, look at its mistakes, and let those choose the next step.

We have 5,710 real e-mails from about 2002, collected by the SpamAssassin project, which calls the wanted ones *ham*. They come as counts of words, without the text. (Next week shows how a message becomes words.) For features, take the 500 words that occur in the most training messages as a **vocabulary**, and record only **word presence**:

$$x_j = \begin{cases} 1 & \text{if word } j \text{ occurs in the message} \\ 0 & \text{otherwise} \end{cases}$$

With the vocabulary *buy, deal, meeting, now*, the message "Buy now, buy!" becomes $(1, 0, 0, 1)$. The model is logistic regression, and the error is the share of wrong answers.
"""

# %%
spam = datasets.load("spam")
is_spam = spam["labels"]
mail_train, mail_val, _ = selection.split(len(is_spam), np.random.default_rng(0))


def word_features(counts, words):
    chosen = vocabulary.choose(counts[mail_train], words)[:500]
    return features.add_ones(vocabulary.presence(counts, words, chosen).toarray()), chosen


def share_wrong(theta, X, y):
    return np.mean((X @ theta > 0) != y)


mails, vocab = word_features(spam["counts"], spam["words"])
mail_sets = mails[mail_train], is_spam[mail_train], mails[mail_val], is_spam[mail_val]

# %%
SIZES = [30, 100, 300, 1000, 3400]
spam_curve = selection.learning_curve(partial(logistic.fit, lam=1), share_wrong, *mail_sets, SIZES)

plots.learning_curve(
    SIZES,
    train=100 * spam_curve[0],
    val=100 * spam_curve[1],
    labels=("training messages m (log scale)", "wrong answers (%)"),
    alt="The training error stays near zero. "
    "The validation error falls to about 3%, and is still falling.",
)

# %% [markdown]
r"""
People sort their own mail almost perfectly, so the baseline is near zero, and this is high variance. More mail would help. The curve cannot say what *kind* of mail.

## 9. Error analysis

For that, go through the validation examples that the model got wrong, sort them into kinds, and count. This is **error analysis**. Normally you would read them, up to a hundred or so, and invent the categories as you go. Having no text, we use what we do have: the folder in which the collectors filed each message, and its words.
"Hard ham" is their name for wanted mail that looks like spam, and the word MONEY stands for any currency sign. The categories may overlap.
"""

# %%
spam_theta = logistic.fit(mails[mail_train], is_spam[mail_train], lam=1)
mistaken = ((mails @ spam_theta > 0) != is_spam)[mail_val]

kinds = {
    "everything": np.ones(len(is_spam), dtype=bool),
    "easy ham": np.char.startswith(spam["folders"], "easy"),
    "hard ham": np.char.startswith(spam["folders"], "hard"),
    "spam": is_spam == 1,
    "mentions money": mails[:, 1 + vocab.index("MONEY")] == 1,
    "under 20 words": spam["counts"].sum(axis=1) < 20,
}
tally = {}
for name, kind in kinds.items():
    mistakes, messages = mistaken[kind[mail_val]].sum(), kind[mail_val].sum()
    tally[name] = mistakes, messages
    print(f"{name:>14}: {mistakes:2} wrong of {messages:4} ({mistakes / messages:.0%})")

# %% [markdown]
r"""
Hard ham is 4% of the mail and a third of the mistakes, and each of those loses somebody a message that they wanted. So collect more hard ham, and look for features that tell it from spam. Very short messages go wrong often too, but there are few of them. A perfect cure would remove 3 mistakes of the 35: the count sets a ceiling on what an idea can gain.

Do this on the validation set, and never on the test set. A fix that you design for some examples will look better on them than it really is.

### Judge each idea by one number

Some ideas cannot be judged by looking. **Stemming** trims words to a common root, so that *offer*, *offers* and *offered* become one feature. That pools their evidence, and also merges some words that should stay apart. Do not debate it. Fix one number, here the validation error, and try it both ways. (`~` swaps true and false in an array, and `&` is true where both sides are.)
"""

# %%
stemmed, _ = word_features(*vocabulary.merge_stems(spam["counts"], spam["words"]))
stemmed_theta = logistic.fit(stemmed[mail_train], is_spam[mail_train], lam=1)
still_mistaken = ((stemmed @ stemmed_theta > 0) != is_spam)[mail_val]
mended, broken = np.sum(mistaken & ~still_mistaken), np.sum(~mistaken & still_mistaken)

print(f"validation error: {mistaken.mean():.1%} without stemming, {still_mistaken.mean():.1%} with")
print(f"stemming mends {mended} messages and breaks {broken}")

# %% [markdown]
r"""
Stemming wins, but narrowly. The two models differ on only 15 messages, and 15 tosses of a coin often come out 9 to 6. So it makes little difference here.

## 10. Rare classes

An underactive thyroid makes people tired, cold and slow, and is easily treated once somebody notices. These records of patients tested for it come from the Garavan Institute in Sydney, by way of Ross Quinlan. Fewer than one in twenty has it. Classes as unequal as that are called **skewed**.

The table needs two repairs, and their order matters. Some rows are duplicates, and we drop those *before* splitting, or a patient could be in the training set and the test set at once. Many blood tests are missing, and we fill each gap with its column's median, computed *after* splitting, from the training rows alone.
"""

# %%
thyroid = datasets.load("thyroid").drop_duplicates()
sick = thyroid.pop("hypothyroid").to_numpy()  # pop takes the column out of the table
thyroid["sex"] = thyroid["sex"].map({"M": 0, "F": 1})
p_train, p_val, p_test = selection.split(len(thyroid), np.random.default_rng(0))

medians = thyroid.iloc[p_train].median()  # iloc picks rows by their numbers
filled = thyroid.fillna(medians).to_numpy(dtype=float)
_, mu, sigma = features.scale_features(filled[p_train])
patients = features.add_ones((filled - mu) / sigma)
risk = logistic.sigmoid(patients @ logistic.fit(patients[p_train], sick[p_train], lam=1))
h_val, sick_val = risk[p_val], sick[p_val]

print(f"{len(p_val)} validation patients, of whom {sick_val.sum()} are hypothyroid")
print(f"accuracy of logistic regression: {metrics.accuracy(h_val >= 0.5, sick_val):.3f}")
print(f'accuracy of always saying "no":  {metrics.accuracy(0, sick_val):.3f}')

# %% [markdown]
r"""
A doctor who tells everybody that they are well scores 95%, and finds nobody. Accuracy mostly counts the healthy majority. So we go back to week 3's confusion matrix, with the rare class as $y = 1$:

| | predicted 0 | predicted 1 |
|---|---|---|
| **actually 0** | true negative (TN) | false positive (FP): a false alarm |
| **actually 1** | false negative (FN): a miss | true positive (TP): a catch |

We ask two questions of it, and neither involves the true negatives. *When the alarm rings, how often is it right?* That is **precision**. *Of the people who are ill, how many do we find?* That is **recall**.

$$P = \frac{TP}{\text{predicted positives}} = \frac{TP}{TP + FP} \qquad\qquad R = \frac{TP}{\text{actual positives}} = \frac{TP}{TP + FN}$$

Say that 8 patients are ill, and we flag 4, of whom 2 really are. Then $TP = 2$, $FP = 2$ and $FN = 6$. Half of our alarms are right, so $P = 0.5$. We found a quarter of the ill, so $R = 0.25$.

### Exercise: precision and recall

`(predictions == 1) & (y == 1)` is true where both conditions hold (the parentheses are needed), and `np.sum` counts the trues. If a denominator is zero, give 0 for that score.
"""


# %%
def precision_recall(predictions, y):
    """Precision and recall, each 0 if its denominator is 0.

    predictions, y: (m,) of 0s and 1s
    returns:        two numbers: precision, recall
    """
    raise NotImplementedError


check(precision_recall)

# %% [markdown]
r"""
To choose between models we want a single number. The plain average will not do, because a useless model can be perfect at one of the two: flag everybody, and recall is 1. We want a score that is high only when *both* are. Here is the usual one, $F_1$, beside the average, for a model whose recall is 1.
"""

# %%
precisions = np.linspace(0, 1, 101)
both = {"average": (precisions + 1) / 2, "F₁": [metrics.f1_score(P, 1) for P in precisions]}
alt = "As precision falls to 0, the average falls only to 0.5, while F₁ falls to 0."
charts.curves(precisions, both, ("precision", "score when recall is 1"), alt)

# %% [markdown]
r"""
$F_1$ is the **harmonic mean** of $P$ and $R$: turn both upside down, average them, and turn the result back over.

$$\frac{1}{F_1} = \frac{1}{2}\left(\frac{1}{P} + \frac{1}{R}\right) \qquad \text{which rearranges to} \qquad F_1 = \frac{2PR}{P + R}$$

Our 0.5 and 0.25 turn into 2 and 4, which average 3, so $F_1 = \frac{1}{3}$. A tiny score turns into a huge number, which swamps the average. That is why $F_1$ stays near the smaller of the two.

### Exercise: F₁
"""


# %%
def f1_score(precision, recall):
    """2PR / (P + R), or 0 if both are 0.

    returns: one number
    """
    raise NotImplementedError


check(f1_score)

# %% [markdown]
r"""
---

**End of sitting 3.** You can sort a model's mistakes into kinds, and score a detector of something rare. Precision says how many alarms are right, recall says how many cases are found, and $F_1$ is high only when both are. Next we trade one for the other.
"""

# %% [markdown]
r"""
## 11. Choosing the threshold

We predict 1 when $h$ reaches some threshold, which need not be 0.5. The threshold is a hyperparameter like λ, so it is chosen on the validation set. Nothing has to be retrained. The predictions change only when the threshold passes some patient's $h$, so those values are the only ones worth trying, and `np.unique(h)` lists them in order.

### Exercise: the best threshold
"""


# %%
def best_threshold(h, y):
    """The threshold at which predicting 1 for h >= threshold has the highest F1.

    h:       (m,) of probabilities
    y:       (m,) of 0s and 1s
    returns: one number; if several tie, any of them
    """
    raise NotImplementedError


check(best_threshold)

# %% [markdown]
r"""
### Lab: precision against recall

At the top left are the validation patients, sorted by the $h$ that the model gave them: the ill above the line, the healthy below. Everyone to the right of the threshold is flagged. Precision compares the *caught* with the *false alarms* below them, and recall compares them with the *missed* beside them. (Count from the matrix, since the bars are on a log scale.)
Below, the scores leave trails: against the threshold on the left, and against each other on the right, which is the **precision-recall curve**.

The threshold starts at 0, where everybody is flagged. Raise it. Find one for a screening program that must miss nobody, and another for starting treatment, where there must be no false alarms.

**Predict first:** as the threshold rises, can recall ever go up? Can precision ever go down?
"""

# %%
STATES = ("healthy", "hypothyroid")
scoring_code = precision_recall, f1_score, best_threshold

labs.precision_and_recall(h_val, sick_val, *scoring_code, STATES, from_zero=True).show()

# %% [markdown]
r"""
<details><summary><b>What to notice</b></summary>

Recall can only fall, since its denominator is fixed and catches can only be lost. Precision tends to rise, but it can dip when the next patient to be dropped is really ill, which gives the curves their teeth.

At 0.5 the model is too cautious: 21 of its 23 alarms are right, but it misses 11 of the 32 who are ill. At 0.234 it catches 28 for 6 false alarms, and $F_1$ goes from 0.76 to 0.85. Meanwhile accuracy hardly stirs. To miss nobody, go down to 0.027 and accept 55 false alarms. To raise no false alarm, go up to 0.69 and find only 17.

</details>

Raising the threshold gives up recall, and usually gains precision. It only moves you *along* the curve: to push the curve toward the top right corner takes a better model. And $F_1$ counts a miss and a false alarm alike. If a miss is ten times worse, choose the threshold with the lowest $10 \cdot FN + FP$.

The best $F_1$ on the validation set is the winner of several hundred tries, and section 1 showed what that is worth. So we fix the threshold, and ask the test set.

`best_threshold` returns one patient's own $h$, here 0.23485…, and we would like something shorter to write down. Round it **down**. At 0.235 that very patient, who is ill, would no longer be flagged.
"""

# %%
threshold = np.floor(1000 * metrics.best_threshold(h_val, sick_val)) / 1000
P, R = metrics.precision_recall(risk[p_test] >= threshold, sick[p_test])
test_f1 = metrics.f1_score(P, R)

print(f"threshold {threshold}, on {len(p_test)} test patients ({sick[p_test].sum()} ill):")
print(f"precision {P:.2f}, recall {R:.2f}, F₁ {test_f1:.2f}")

# %% [markdown]
r"""
It holds up, with some luck. With 28 ill patients, each one is worth nearly 0.04 of recall. A hundred other splits give an $F_1$ anywhere from about 0.6 to 0.9, with a median near 0.8. With a rare class, what counts is the number of *positives* in the test set.

### The ROC curve

You will often meet a second picture of the same trade. The **ROC curve** (*receiver operating characteristic*, a name from radar) plots recall, here called the **true positive rate**, against the **false positive rate**: the share of the healthy who are flagged, $FP / (FP + TN)$.
"""

# %%
alt = "Precision falls steeply as recall nears 1, but the ROC curve hugs its top left corner."
plots.two_curves(h_val, sick_val, threshold, alt)

# %% [markdown]
r"""
The red dot is our threshold. It flags 28 of the 32 ill and 6 of the 585 healthy, so on the right it stands 0.875 up and 0.01 across. A perfect model would reach the top left corner. Guessing flags the same share of both groups, which gives the diagonal.

The **area under the curve**, or **AUC**, sums up all thresholds at once: 1 is perfect, and 0.5 is guessing. It has a plain meaning too. Pick one ill and one healthy patient at random, and the AUC is the chance that the ill one has the higher $h$. If two ill patients get 0.9 and 0.4, and two healthy ones 0.6 and 0.2, then three of the four pairs are in the right order, for an AUC of 0.75. Let us compute ours both ways.
"""

# %%
across, up = metrics.roc_curve(h_val, sick_val)
area = np.trapezoid(up, across)  # adds up the strips under the curve
in_order = [ill > well for ill in h_val[sick_val == 1] for well in h_val[sick_val == 0]]

print(f"area under the curve {area:.3f}, share of pairs in the right order {np.mean(in_order):.3f}")

# %% [markdown]
r"""
That looks almost perfect, and with a rare class it flatters. To miss nobody we needed 55 false alarms. That is a false positive rate of only 0.09, yet most of the 87 alarms are false. With ten times as many healthy patients of the same kind, the ROC curve would not move, while precision at our threshold would fall from 0.82 to 0.32. Use the AUC to compare how well models *rank*, and precision to see what an alarm is worth.

## 12. When more data wins

You may hear that whoever has the most data wins. Part A tells us when to believe it. Here is the spam filter again, beside one that sees only the 10 most widespread words, such as *to*, *the* and *and*.

**Predict first:** which is better: 10 words with 3,400 messages, or 500 words with 100?
"""

# %%
few_words = mails[mail_train, :11], is_spam[mail_train], mails[mail_val, :11], is_spam[mail_val]
_, few_val = selection.learning_curve(partial(logistic.fit, lam=1), share_wrong, *few_words, SIZES)

charts.curves(
    SIZES,
    {"10 words": 100 * few_val, "500 words": 100 * spam_curve[1]},
    labels=("training messages m (log scale)", "validation error (%)"),
    log="x",
    alt="With 10 words the error stays near 29%. With 500 it falls to about 3%.",
)

# %% [markdown]
r"""
The 500 words, easily. With 10 words, a hundred times the data buys next to nothing. For a fixed model, more data mainly removes variance, so it wins when the bias is low, and that takes two things. The model must be flexible. And the features must hold the answer: ask whether a person, given only $x$, could say what $y$ is. From the words of an e-mail, yes. From the area of a house, only roughly, and a million houses will not change that.

## 13. Two more questions to settle

### Which lazy classifier has recall 1?

**Predict first:** 1% of 1,000 examples are positive. What are the error and the recall of always answering 0? And of always answering 1?
"""

# %%
rare = (np.arange(1000) < 10).astype(int)

lazy = {}
for answer in [0, 1]:
    always = np.full(1000, answer)
    share = np.mean(always != rare)
    P, R = metrics.precision_recall(always, rare)
    lazy[answer] = share, P, R
    print(f"always {answer}: error {share:.0%}, precision {P:.2f}, recall {R:.0f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Always answering 0 has the flattering 1% error, and recall **0**: it finds nobody. It is always answering 1 that has recall 1, and its precision is just the share of positives.

</details>

If you mix the two scores up, look at the denominators: **pre**cision divides by the **pre**dicted positives, and **re**call by the **re**al ones.

### Would the average of precision and recall really choose differently?

**Predict first:** three classifiers have a precision and recall of (0.5, 0.4), (0.7, 0.1) and (0.02, 1). Which will each score put first?
"""

# %%
candidates = [(0.5, 0.4), (0.7, 0.1), (0.02, 1.0)]
for P, R in candidates:
    print(f"P = {P:<4} R = {R}:  average {(P + R) / 2:.2f}, F₁ {metrics.f1_score(P, R):.3f}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The average puts the last one first, though it is what you would get by flagging everybody when 2% are ill. $F_1$ puts it last, by a long way, and prefers the only one that is passable at both jobs.

</details>

## 14. The same in scikit-learn

scikit-learn's tools for choosing use cross-validation, and `cv=5` asks for five folds. This one tries 25 thresholds. A pipeline makes sure that the filling and scaling are redone in each round, from its training rows alone.
"""

# %%
from sklearn import model_selection
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

model = make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), LogisticRegression())
rows = np.concatenate([p_train, p_val])
tuned = model_selection.TunedThresholdClassifierCV(model, scoring="f1", cv=5, thresholds=25)
tuned.fit(thyroid.iloc[rows], sick[rows])

flagged = tuned.predict(thyroid.iloc[p_test])
library_f1 = metrics.f1_score(*metrics.precision_recall(flagged, sick[p_test]))
print(f"threshold near {tuned.best_threshold_:.1f}, test F₁ {library_f1:.1f}")

# %% [markdown]
r"""
The same module has `train_test_split`, `cross_val_score`, `learning_curve`, `validation_curve`, and `GridSearchCV` for choosing λ. The AUC is `roc_auc_score` in `sklearn.metrics`. These tools report *scores*, for which higher is better, so their curves are ours upside down.

## Quiz
"""

# %%
quiz("week06")

# %% [markdown]
r"""
## Summary

Fit on the training set, choose on the validation set, and look at the test set once. With few examples, choose by cross-validation. Then read three numbers in order. A large step from the baseline to the training error is **bias**, and calls for a more flexible model or better features. A large step from there to the validation error is **variance**, and calls for more data or
a more restrained model. A learning curve shows whether more data is worth its price.

Start simple, sort the mistakes into kinds, and judge each idea by one number. When a class is rare, that number should not be accuracy.

To put this week to work on a CSV or Excel file of yours, open [Your own data](your_own_data.ipynb).

| Symbol | Meaning |
|---|---|
| $J_\text{train}$, $J_\text{val}$, $J_\text{test}$ | the error on each set, always without the penalty |
| $f$, $\bar{h}$ | the true function; the average fit over many training sets |
| TP, FP, FN, TN | catches, false alarms, misses, and negatives rightly left alone |
| $P$ | precision, $TP / (TP + FP)$ |
| $R$ | recall, $TP / (TP + FN)$ |
| $F_1$ | their harmonic mean, $2PR / (P + R)$ |
| AUC | the area under the ROC curve, which plots $R$ against $FP / (FP + TN)$ |
"""

# %% [markdown]
r"""
## On your own

Imagine a survey whose only scale broke after 35 people. The tape measure still worked, so for everybody you have 24 other facts: girths, widths, height, age and sex. (The people are real, and were measured by Grete Heinz, Louis Peterson, Roger Johnson and Carter Kerk. We have only hidden their weights.)
"""

# %%
from coursekit.exercises.tasks import week06 as task

taped, kg, only_taped = task.load()

print(f"weighed: {taped.shape}, from {kg.min():.0f} to {kg.max():.0f} kg")
print(f"not weighed: {only_taped.shape}")

# %% [markdown]
r"""
Guess the missing weights, with an error no more than a quarter above the best that these 35 allow. That is half of the job. Whoever uses your guesses will ask how good they are, so also **promise an error**: the value of $J$, half the mean squared miss, that you expect on those people. It must be right to within a factor of 1.7, either way. You can hardly spare anyone for a validation set. Allow 20 minutes.
"""

# %%
guessed_kg = None  # one weight for each row of only_taped
promised_error = None  # one number

check("tape_measure", (guessed_kg, promised_error))

# %% [markdown]
r"""
So far the data has been handed to you as arrays, ready to fit. Before week 7, [From a table to a model](from_table_to_model.ipynb) does a whole job with the everyday tools, from reading the file to saving the model. Then [Project 1](project1_loans.ipynb) gives you a file and a question, and leaves the rest to you.

## Going deeper

Nothing later in the course needs this section. Take whichever topics interest you.

### The rule behind the verdicts

One error is *well above* another when it is more than a quarter higher. The rule asks three questions:

1. Is either error well above the baseline? If not, it is a good fit.
2. Is the training error well above the baseline? That is bias.
3. Is the validation error well above the training error? That is variance.

Try a baseline of 11, with errors of 10 and 20. A quarter above 11 is 13.75, and 20 is past that, so it is not a good fit. The 10 is not past it, so there is no bias. And 20 is well above 10, so there is variance.
"""

# %%
show_source(selection.well_above, selection.verdict)

# %% [markdown]
r"""
The last `if` breaks a tie. With 11, 13 and 14, the model is not a good fit, and yet neither step is large. The step of 2 gets the blame.

The labs add section 4's stricter test: where this rule says high variance, and yet the training error is more than 2% above the baseline, they say "both".

### Which examples does each curve use?

Learning curves are easy to get subtly wrong. Here is the right recipe beside two wrong ones, for degree 6 on the wave.

**Predict first:** what becomes of the gap if you train once on everything, or if you score "training" error on all the training rows?
"""

# %%
X_6, X_6_val = powers[:6000, :6], X_val[:, :6]
small, full = ridge.fit(X_6[:10], y[:10]), ridge.fit(X_6, y)

recipes = {
    "right": (ridge.error(small, X_6[:10], y[:10]), ridge.error(small, X_6_val, y_val)),
    "not retrained": (ridge.error(full, X_6[:10], y[:10]), ridge.error(full, X_6_val, y_val)),
    "scored on all rows": (ridge.error(small, X_6, y), ridge.error(small, X_6_val, y_val)),
}
for name, errors in recipes.items():
    said = selection.verdict(*errors, baseline=0.5)
    print(f"m = 10, {name:>18}: training {errors[0]:5.2f}, validation {errors[1]:5.2f}, {said}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

Seven parameters on ten points is a plain case of high variance, and both mistakes hide it. Without retraining, every point on the curve describes the same model, which has seen 6,000 examples. And rows that a model never saw are a second validation set, whatever you call them, so the gap vanishes and you would
treat the model for bias.

</details>

Retrain at every size, and score the training error on just the rows that were used. Keep the validation set whole, so that every model takes the same exam.

### Do capitals matter?

Should *FREE* and *free* be one word? Our counts have lost their capitals, so here are sixteen messages made up for the course (model-written). With so few, we let each take a turn as a validation set of one, and train on the other fifteen. `vocabulary.features` turns a list of words into the 0s and 1s of section 8.
"""

# %%
junk = [
    "WIN a FREE phone NOW", "FREE pills, order NOW", "claim your CASH prize NOW",
    "you WIN, call TODAY", "FREE CASH for you", "order cheap pills TODAY",
    "cheap loans, call NOW", "claim your FREE prize",
]  # fmt: skip
wanted = [
    "are you free for lunch today", "call me when you are free", "did we win the game",
    "we are at lunch now", "the order is on my desk", "bring me cash for the game",
    "the meeting is now at two", "my phone is on your desk",
]  # fmt: skip


# %%
def wrong_in_turn(messages, labels):
    """Leave out each message in turn, train on the rest, and count the wrong answers."""
    texts = [message.replace(",", "").split() for message in messages]
    words = sorted({word for text in texts for word in text})
    X = features.add_ones([vocabulary.features(text, words) for text in texts])
    wrong = 0
    for i in range(len(X)):
        others = np.arange(len(X)) != i
        theta = logistic.fit(X[others], labels[others], lam=1)
        wrong += (X[i] @ theta > 0) != labels[i]
    return wrong


# %%
samples = junk + wanted
is_junk = np.array([1] * len(junk) + [0] * len(wanted))
by_case = {
    "capitals kept": wrong_in_turn(samples, is_junk),
    "all lower case": wrong_in_turn([message.lower() for message in samples], is_junk),
}
for name, count in by_case.items():
    print(f"{name:>14}: {count} of {len(samples)} wrong")

# %% [markdown]
r"""
Capitals help here, but only because these messages were written with spam that shouts. <in-jupyterlab>Put some from your own inbox into the two lists and see whether it holds. The method is what to keep: one change, one number, a decision.

### When a narrower model is better

Error analysis sometimes shows that the cases you care about are a small corner of the data. Suppose that your clients buy only houses under 1,000 sq ft. A model fitted to the whole town spends most of its effort on houses that they will never see.

**Predict first:** can a model get better by losing 85% of its training set?
"""

# %%
is_small = houses["area"].to_numpy() < 1000
small_train, small_val = train[is_small[train]], val[is_small[val]]

reach = {}
for name, rows in [("all houses", train), ("small houses", small_train)]:
    theta = ridge.fit(homes[rows], price[rows])
    on_small = ridge.error(theta, homes[small_val], price[small_val])
    on_all = ridge.error(theta, homes[val], price[val])
    reach[name] = on_small, on_all
    print(f"trained on {len(rows):4} ({name}): error {on_small:.0f} on small, {on_all:.0f} on all")

# %% [markdown]
r"""
Yes, where it counts. One flat plane cannot suit both cottages and mansions, and giving up the mansions lowers the bias on the cottages. It pays when the model has high bias and the corner still holds enough examples to keep the variance down. Make sure that your validation set holds the cases that matter, or it will
recommend the wrong model.

### Can a model be better than its labels?

We spoil the labels of week 3's tumors in two ways. A careless labeler flips a quarter of them at random. A mistaken one calls every tumor benign unless it is among the very largest.

**Predict first:** trained on each, how often will a model agree with the *true* diagnosis of new tumors?
"""

# %%
tumors, rng = datasets.load("tumors"), np.random.default_rng(0)
truth, size = tumors.pop("malignant").to_numpy(), tumors["mean_radius"].to_numpy()
known, unknown = np.split(rng.permutation(len(truth)), [400])  # cut after 400 rows
_, mu, sigma = features.scale_features(tumors.to_numpy()[known])
cells = features.add_ones((tumors.to_numpy() - mu) / sigma)

careless = np.where(rng.random(len(truth)) < 0.25, 1 - truth, truth)
pupils = {}
for name, given in [("careless", careless), ("mistaken", (size > 19).astype(int))]:
    theta = logistic.fit(cells[known], given[known], lam=10)
    model_right = metrics.accuracy(cells[unknown] @ theta >= 0, truth[unknown])
    labels_right = metrics.accuracy(given[known], truth[known])
    pupils[name] = labels_right, model_right
    print(f"{name}: labels {labels_right:.0%} right, model {model_right:.0%} right")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

The first model is right far more often than its careless teacher. Random errors point in no particular direction, so a model too stiff to memorize them follows the majority, which is right. The second learns its teacher's mistake faithfully, like any other pattern.

</details>

A model can beat its labels if their errors are random, but you need true labels to see it. If you can afford to check only some of yours, check the validation and test sets.

### Four simple learners in a race

How much does the choice of algorithm matter? In 2001, Michele Banko and Eric Brill trained four simple learners to choose between easily confused words, such as *then* and *than*, on up to a billion words of text. We can stage a small version of their race on the spam.

- The **perceptron** predicts 1 if $\theta^T x > 0$. After each example it updates $\theta := \theta + (y - h)\,x$, where $h$ is its 0-or-1 answer.
- **Winnow** also learns from its mistakes, but *multiplies* or divides the weights of the words present by a fixed factor.
- **Naive Bayes** only counts. It treats each word as separate evidence, with weight $\theta_j = \log \frac{\text{share of word } j \text{ in spam}}{\text{share of word } j \text{ in ham}}$.
- **Nearest neighbor** does not train at all. It copies the label of the most similar training message.
"""

# %%
for learner in [simple.perceptron, simple.winnow, simple.naive_bayes, simple.nearest_neighbor]:
    show_source(learner)

# %% [markdown]
r"""
**Predict first:** would you rather have the best of the four with 100 messages, or the worst with 3,000?
"""


# %%
def race(rows):
    X, y, X_new = mails[rows], is_spam[rows], mails[mail_val]
    answers = {
        "perceptron": X_new @ simple.perceptron(X, y) > 0,
        "winnow": X_new @ simple.winnow(X, y) > 0,
        "naive Bayes": X_new @ simple.naive_bayes(X, y) > 0,
        "nearest neighbor": simple.nearest_neighbor(X, y, X_new),
    }
    return {name: 100 * np.mean(said != is_spam[mail_val]) for name, said in answers.items()}


rng = np.random.default_rng(0)
shuffles = [rng.permutation(mail_train) for _ in range(3)]
results = pd.DataFrame()  # a row for each learner, and a column for each m
for m in [10, 30, 100, 300, 1000, 3000]:
    races = [race(rows[:m]) for rows in shuffles]
    results[m] = pd.DataFrame(races).mean()

# %%
charts.curves(
    results.columns,
    {name: results.loc[name] for name in results.index},
    labels=("training messages m (log scale)", "validation error (%)"),
    log="x",
    alt="Averaged over three shuffles, all four errors fall from 21–24% with 10 messages to "
    "4–5% with 3,000.",
)

# %% [markdown]
r"""
The worst learner with 3,000 messages beats the best with 100. Naive Bayes leads while data is scarce. Then it levels off, because treating words as separate evidence is a bias, and the others catch up. A ranking made on a small sample need not survive a large one.

### Is a perceptron logistic regression?

Both compute $\theta^T x$, and both nudge $\theta$ by $(y - h)\,x$.

**Predict first:** on four points that are easy to separate, does more training change either of them?
"""

# %%
X_apart, y_apart = features.add_ones(np.array([-2, -1, 1, 2])), np.array([0, 0, 1, 1])

smooth = np.zeros(2)
for passes in range(1, 1001):
    smooth = smooth - logistic.gradient(smooth, X_apart, y_apart)
    if passes in (10, 1000):
        hard = simple.perceptron(X_apart, y_apart, passes)
        print(f"{passes:4} passes: perceptron θ₁ = {hard[1]:.1f}, h = {(X_apart @ hard > 0) * 1}")
        h = logistic.sigmoid(X_apart @ smooth)
        print(f"{'logistic':>23} θ₁ = {smooth[1]:.1f}, h = {h.round(3)}")

# %% [markdown]
r"""
<details><summary><b>The answer</b></summary>

More training changes only logistic regression, so they are different models. The perceptron's $h$ is a hard step, 0 or 1, so $y - h$ is zero whenever it is right. It learns only from mistakes, and stops at the first boundary that makes none, however narrowly. Logistic regression is never quite satisfied, so every example keeps pulling. And only logistic regression gives probabilities.

</details>

A perceptron is not logistic regression: it takes a hard step, learns only from mistakes, and gives no probabilities.
"""

# %% [markdown] next="from_table_to_model"
r"""
The digits are from MNIST, by Yann LeCun and Corinna Cortes. The tumors were measured by William Wolberg, Nick Street and Olvi Mangasarian.

**Previous:** [Week 5: Backpropagation](week05_backpropagation.ipynb) · **Next:** [From a table to a model](from_table_to_model.ipynb) · [Glossary](glossary.ipynb) · [Formulas](formula_sheet.ipynb)
"""
